// Joins the parts of the page, and shows the position that its address holds.

import { Backend } from "./backend";
import { CertificateView } from "./certificates";
import { Game } from "./game";
import { GraphForm } from "./graphs";
import { linkHelp, listFamilies } from "./help";
import { PlayView } from "./play";
import { ReasonsView } from "./reasons";
import { RulesForm } from "./rules";
import { showSection } from "./sections";

/** The worker for quick requests. It never searches, so it is always free. */
const clerk = new Backend();
const game = new Game(clerk, () => {
  if (!game.shown) return;
  graphs.fill(game.shown.position.source);
  rules.fill(game.shown.position);
  view.render();
  reasons.follow(game.shown);
});
const view = new PlayView(game, clerk);
const reasons = new ReasonsView();
const rules = new RulesForm(game);
const graphs = new GraphForm(game, clerk);
graphs.onGraphFile = () => showSection("play");
const certificates = new CertificateView(clerk, graphs);
graphs.takeFile = (name, bytes) => certificates.take(name, bytes);

function followAddress(): Promise<void> {
  showSection("play");
  return game.followAddress();
}

linkHelp();
addEventListener("popstate", followAddress);
void followAddress().then(() => game.shown && Promise.all([graphs.listFormats(), listFamilies(clerk)]));
