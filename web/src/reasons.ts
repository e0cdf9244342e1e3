// Why the position on the board has its value, one step at a time.

import { Aborted, Backend } from "./backend";
import { Board, type VertexView } from "./board";
import { byId, element, html, onClick, setAvailable, setText } from "./dom";
import type { Shown } from "./game";
import type { Look, Picture } from "./protocol";
import { reworded } from "./wording";

export class ReasonsView {
  /** The search for reasons hears nothing until it ends, so it has a worker of its own. */
  private readonly backend = new Backend();
  private readonly board = new Board(() => {});
  private readonly panel = byId("why", HTMLDetailsElement);
  private readonly depth = byId("why-depth", HTMLSelectElement);
  private shown: Shown | undefined;
  private steps: Picture[] = [];
  private step = 0;
  /** How many searches have begun. Only the last one may show anything. */
  private searches = 0;

  constructor() {
    element("why-board").replaceChildren(this.board.element);
    this.panel.addEventListener("toggle", () => this.search());
    this.depth.addEventListener("change", () => this.search());
    onClick("why-stop", () => {
      this.panel.open = false;
      this.panel.querySelector("summary")?.focus();
    });
    onClick("why-back", () => this.turnTo(this.step - 1));
    onClick("why-next", () => this.turnTo(this.step + 1));
  }

  /** Drops the reasons of any other position. */
  follow(shown: Shown): void {
    if (shown === this.shown) return;
    this.shown = shown;
    void this.search();
  }

  private async search(): Promise<void> {
    const [{ shown }, number] = [this, ++this.searches];
    this.backend.abort();
    this.steps = [];
    // A page that got shorter would move the list of moves from under the pointer.
    this.panel.style.minHeight = this.panel.open ? `${this.panel.offsetHeight}px` : "";
    element("why-steps").hidden = element("why-search").hidden = true;
    setText(element("why-none"), shown?.scene.ending ? "The game is over." : "");
    if (!shown || shown.scene.ending || !this.panel.open) return;
    element("why-search").hidden = false;
    try {
      const { steps, terms } = await this.backend.call("reasons", { setup: shown.position, depth: Number(this.depth.value) });
      if (number !== this.searches) return;
      this.steps = steps;
      element("why-terms").replaceChildren(...terms.map((term) => html("li", {}, reworded(term))));
      element("why-steps").hidden = false;
      this.turnTo(0);
    } catch (error) {
      if (number !== this.searches || error instanceof Aborted) return;
      setText(element("why-none"), error instanceof Error ? error.message : String(error));
    }
    element("why-search").hidden = true;
    // The table's memory goes with the worker.
    this.backend.abort();
  }

  private turnTo(step: number): void {
    const [{ shown }, picture] = [this, this.steps[step]];
    if (!shown || !picture) return;
    this.step = step;
    const [statement = "", text = ""] = picture.caption;
    setText(element("why-statement"), statement);
    setText(element("why-text"), text);
    setText(element("why-count"), `Step ${step + 1} of ${this.steps.length}`);
    setAvailable("why-back", step > 0);
    setAvailable("why-next", step + 1 < this.steps.length);
    this.board.show(shown.drawing, picture.vertices.map((look) => view(shown, look)));
  }
}

function view({ scene }: Shown, look: Look): VertexView {
  const { owner, dominated, note, bold } = look;
  const facts = [owner ? `${scene.names[owner]}'s` : "free", dominated && "dominated", note && `${bold ? "group" : "turn"} ${note}`];
  return { ...look, description: facts.filter(Boolean).join(", "), isPlayable: false };
}
