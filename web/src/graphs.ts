// The ways to choose a graph: an example, a family's name, pasted text, a file, or a drawing.

import { type Position, fromFragment } from "./address";
import type { Backend } from "./backend";
import { attempt, byId, element, html, onClick } from "./dom";
import { Editor } from "./editor";
import type { Game } from "./game";
import type { Source } from "./protocol";

/** A file is held in memory twice, and the reader's own limits lie below this. */
const MAX_MEGABYTES = 100;

type Taker = (name: string, bytes: Uint8Array) => Promise<boolean>;

export class GraphForm {
  /** Is offered each file first. If it declines, the file is read as a graph. */
  takeFile: Taker | undefined;
  /** Called before a file is read as a graph. */
  onGraphFile: (() => void) | undefined;

  private readonly game: Game;
  private readonly clerk: Backend;
  private readonly family = byId("family", HTMLInputElement);
  private readonly examples = byId("examples", HTMLSelectElement);
  private readonly format = byId("format", HTMLSelectElement);
  private readonly header = byId("header", HTMLSelectElement);
  private readonly weights = byId("weights", HTMLSelectElement);
  private readonly arcs = byId("arcs", HTMLSelectElement);
  private readonly reading = [this.format, this.header, this.weights, this.arcs];
  private readonly number = byId("number", HTMLInputElement);
  /** The last file or pasted text, which is read again for another reading or number. */
  private input: { name: string | null; bytes: Uint8Array } | undefined;
  private filled: Source | undefined;

  constructor(game: Game, clerk: Backend) {
    this.game = game;
    this.clerk = clerk;
    const act = (work: () => Promise<unknown>): Promise<void> => attempt(element("graph-error"), work);
    this.examples.addEventListener("change", () => act(() => this.go(fromFragment(`#v=1&graph=${this.examples.value}`))));
    element("family-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void act(() => this.choose({ graph: this.family.value.trim(), data: "" }));
    });
    const text = byId("text", HTMLTextAreaElement);
    onClick("read", () => this.offer(null, new TextEncoder().encode(text.value)));
    for (const control of [...this.reading, this.number]) control.addEventListener("change", () => this.read());

    const chooser = byId("file", HTMLInputElement);
    onClick("open", () => chooser.click());
    chooser.addEventListener("change", () => void this.open([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
    this.acceptDrops();

    const editor = new Editor(async (sketch) => this.choose({ graph: "drawn graph", data: await clerk.call("pack", sketch) }));
    onClick("draw", () => editor.open(game.shown?.scene.isHypergraph ? undefined : game.shown?.drawing));
  }

  async listFormats(): Promise<void> {
    const formats = await this.clerk.call("formats", null);
    this.format.append(...formats.map(([value]) => html("option", { value }, value)));
  }

  fill(source: Source): void {
    if (source === this.filled) return;
    this.filled = source;
    this.family.value = source.data ? "" : source.graph;
    if (source.data || this.examples.value.split("&")[0] !== source.graph) this.examples.value = "";
    if (!source.data) element("summary").textContent = "";
  }

  /** Opens a file as if it were dropped on the page. */
  async open(files: File[], take = this.takeFile): Promise<void> {
    await attempt(element("address-error"), async () => {
      const [file, another] = files;
      if (!file) return;
      if (another) throw new Error("Drop one file at a time.");
      if (file.size > MAX_MEGABYTES << 20) throw new Error(`${file.name}: the page reads at most ${MAX_MEGABYTES} MiB`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (await take?.(file.name, bytes)) return;
      this.onGraphFile?.();
      // What was stated for the last input says nothing of this one.
      if (this.input) for (const control of this.reading) control.value = "";
      await this.offer(file.name, bytes);
    });
  }

  /** The rules stay, but the marks and moves belonged to the old graph. */
  private choose(source: Source): Promise<void> {
    return this.go({ ...this.game.position, source, dominator: "", staller: "", dominated: "", moves: [] });
  }

  /** On a phone this form lies far below the board. */
  private async go(position: Position): Promise<void> {
    await this.game.go(position);
    if (element("board").getBoundingClientRect().bottom < 0) element("table").scrollIntoView();
  }

  private offer(name: string | null, bytes: Uint8Array): Promise<void> {
    this.input = { name, bytes };
    this.number.value = "1";
    element("number-row").hidden = true;
    byId("own", HTMLDetailsElement).open = true;
    return this.read();
  }

  private read(): Promise<void> {
    return attempt(element("read-error"), async () => {
      if (!this.input) return;
      element("summary").textContent = "";
      const number = Math.min(Math.max(Math.trunc(this.number.valueAsNumber) || 1, 1), 1e9);
      const request = {
        name: this.input.name,
        format: this.format.value || null,
        header: this.header.value ? this.header.value === "yes" : null,
        weights: this.weights.value || null,
        undirected: this.arcs.value !== "",
        number,
      };
      const { source, graphs, summary } = await this.clerk.call("read", request, this.input.bytes);
      element("number-row").hidden = graphs === 1;
      element("number-of").textContent = `of ${graphs}`;
      this.number.max = `${graphs}`;
      await this.choose(source);
      element("summary").textContent = summary;
    });
  }

  private acceptDrops(): void {
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.open([...event.dataTransfer.files]);
      });
    }
  }
}
