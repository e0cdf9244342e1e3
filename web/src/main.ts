// Joins the parts of the page, and shows the position that its address holds.

import { Backend } from "./backend";
import { CertificateView } from "./certificates";
import { Game } from "./game";
import { GraphForm } from "./graphs";
import { linkHelp, listFamilies } from "./help";
import { journal } from "./journal";
import { PlayView } from "./play";
import { ReasonsView } from "./reasons";
import { RulesForm } from "./rules";
import { enterSection, showSection } from "./sections";

/** The worker for quick requests. It never searches, so it is always free. */
const clerk = new Backend();
/** The lists need the module, which may load only at a later try. */
let lists: Promise<unknown> | undefined;
const game = new Game(clerk, () => {
  if (!game.shown) return;
  lists ??= Promise.all([graphs.reader.listFormats(), listFamilies(clerk)]);
  graphs.fill(game.shown.position);
  rules.fill(game.shown);
  view.render();
  reasons.follow(game.shown);
});
const view = new PlayView(game, clerk);
const reasons = new ReasonsView();
const rules = new RulesForm(game);
const graphs = new GraphForm(game, clerk);
graphs.onGraphFile = () => enterSection("play");
const certificates = new CertificateView(clerk, graphs);
graphs.takeFile = (name, bytes, wait) => certificates.take(name, bytes, wait);

linkHelp();
journal.onCaughtUp = () => view.render();
journal.onTravel = (from) => {
  const { section, visit, fragment, later } = journal.entry;
  showSection(section);
  certificates.tour.returnTo(visit);
  if (fragment !== from.fragment || later?.length !== from.later?.length) void game.followAddress();
};
showSection(journal.entry.section);
void game.followAddress();
