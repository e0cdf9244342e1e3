// Checking a certificate, and showing what it proves.

import ladders from "../../reproduce/theorems/ladder.cert";
import cycles from "../../results/theorems/cycle.cert";
import prisms from "../../results/theorems/prism.cert";
import { Backend } from "./backend";
import { attempt, byId, element, html, onClick } from "./dom";
import { DuelView } from "./duel";
import type { GraphForm } from "./graphs";
import { Latest, type Wait, loading } from "./latest";
import type { Proved } from "./protocol";
import { enterSection, setGame } from "./sections";
import { TourView } from "./tour";

const EXAMPLES = { ladder: ladders, prism: prisms, cycle: cycles };

export class CertificateView {
  /** It keeps the certificate that it has checked, and may take long over that. */
  private readonly backend = new Backend();
  private readonly clerk: Backend;
  private readonly checks = new Latest();
  readonly tour = new TourView(this.backend);
  private readonly duel = new DuelView(this.backend);

  /** `graphs` reads the files that are chosen here too. */
  constructor(clerk: Backend, graphs: GraphForm) {
    this.clerk = clerk;
    const chooser = byId("certificate-file", HTMLInputElement);
    onClick("open-certificate", () => chooser.click());
    chooser.addEventListener("change", () => {
      const take = (name: string, bytes: Uint8Array, wait: Wait): Promise<boolean> => this.take(name, bytes, wait, true);
      void graphs.open([...(chooser.files ?? [])], take).then(() => (chooser.value = ""));
    });
    onClick("stop-checking", () => this.backend.abort(new Error("The check was stopped, so nothing is confirmed.")));
    for (const [family, address] of Object.entries(EXAMPLES)) {
      onClick(`example-${family}`, () =>
        attempt(element("rejection"), async () => {
          const wait = loading.begin();
          const response = await wait(fetch(address));
          if (!response.ok) throw new Error(`The example could not be loaded (status ${response.status}).`);
          await this.check(`${family}.cert`, new Uint8Array(await wait(response.arrayBuffer())));
        }),
      );
    }
  }

  /** Checks a file, unless nothing suggests that it is meant as a certificate. */
  async take(name: string, bytes: Uint8Array, wait: Wait, isMeant = name.endsWith(".cert")): Promise<boolean> {
    if (!isMeant && !(await wait(this.clerk.call("isCertificate", null, bytes.slice(0, 1 << 16))))) return false;
    enterSection("certificates");
    await attempt(element("rejection"), () => this.check(name, bytes));
    return true;
  }

  private async check(name: string, bytes: Uint8Array): Promise<void> {
    const wait = this.checks.begin();
    this.backend.abort();
    setGame("certificates", "domination");
    for (const id of ["proved", "theorem"]) element(id).hidden = true;
    element("checking-name").textContent = `Checking ${name}…`;
    element("checking").hidden = false;
    const checked = this.backend.call("check", name, bytes);
    // A refusal ends the wait too, but a later file keeps the notice for itself.
    await wait(Promise.allSettled([checked]));
    element("checking").hidden = true;
    await wait(this.show(name, await checked));
  }

  private async show(name: string, { rows, legend, lemmas, count }: Proved): Promise<void> {
    element("accepted").textContent = `${name} is accepted. It proves:`;
    const statements = document.createDocumentFragment();
    for (const [index, [about, says]] of rows.entries()) {
      const title = lemmas === null ? about : `Theorem ${index + 1}: ${about}`;
      statements.append(html("div", {}, html("dt", {}, title), ...says.map((text) => html("dd", {}, text))));
    }
    element("statements").replaceChildren(statements);
    element("unconfirmed").replaceChildren(...legend.map((line) => html("li", {}, line)));
    const [counted, other] = count === "staller" ? ["Staller", "Dominator"] : ["Dominator", "Staller"];
    element("theorem-key").hidden = count !== "dominator" && count !== "staller";
    element("theorem-key").textContent = `A value is the number of moves in which ${counted} wins under best play, or ∞ if ${other} wins.`;
    element("proved").hidden = false;
    if (lemmas === null) return;
    await Promise.all([this.duel.open(rows.map(([about]) => about)), this.tour.open(lemmas)]);
    element("theorem").hidden = false;
  }
}
