// The ways to choose a graph: an example, a family's name, pasted text, a file, or a drawing.

import { type Position, fromFragment, isSameSource, reset, toFragment, unusual } from "./address";
import type { Backend } from "./backend";
import { attempt, byId, element, onClick } from "./dom";
import { Editor } from "./editor";
import type { Game } from "./game";
import { type Wait, loading } from "./latest";
import type { Source } from "./protocol";
import { Reader } from "./reader";

/** A file is held in memory twice, and the reader's own limits lie below this. */
const MAX_MEGABYTES = 100;

type Taker = (name: string, bytes: Uint8Array, wait: Wait) => Promise<boolean>;

function example(fields: string): Position {
  const position = fromFragment(`#v=1&graph=${fields}`);
  return { ...position, lent: unusual(position) };
}

export class GraphForm {
  /** Is offered each file first. If it declines, the file is read as a graph. */
  takeFile: Taker | undefined;
  /** Called before a file is read as a graph. */
  onGraphFile: (() => void) | undefined;
  readonly reader: Reader;

  private readonly game: Game;
  private readonly family = byId("family", HTMLInputElement);
  private readonly examples = byId("examples", HTMLSelectElement);
  private filled: Position | undefined;
  /** Whether Family holds a name that is still being written. */
  private isTyping = false;

  constructor(game: Game, clerk: Backend) {
    this.game = game;
    this.reader = new Reader(clerk, (source) => this.choose(source));
    const act = (work: () => Promise<unknown>): Promise<void> => attempt(element("graph-error"), () => loading.begin()(work()));
    this.examples.addEventListener("change", () => act(() => this.go(example(this.examples.value))));
    this.family.addEventListener("input", () => (this.isTyping = true));
    element("family-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.isTyping = false;
      void act(() => this.choose({ graph: this.family.value.trim(), data: "" }));
    });

    const chooser = byId("file", HTMLInputElement);
    onClick("open", () => chooser.click());
    chooser.addEventListener("change", () => void this.open([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
    this.acceptDrops();

    const editor = new Editor(async (sketch) => this.choose({ graph: "drawn graph", data: await loading.begin()(clerk.call("pack", sketch)) }));
    onClick("draw", () => editor.open(game.shown?.scene.isHypergraph ? undefined : game.shown?.drawing));
  }

  fill(position: Position): void {
    const [old, { source }] = [this.filled, position];
    if (position === old) return;
    this.filled = position;
    if (toFragment(example(this.examples.value)) !== toFragment({ ...position, moves: [] })) this.examples.value = "";
    if (old && isSameSource(source, old.source)) return;
    if (!this.isTyping || document.activeElement !== this.family) this.family.value = source.data ? "" : source.graph;
    this.reader.follow(source);
  }

  /** Opens a file as if it were dropped on the page. */
  async open(files: File[], take = this.takeFile): Promise<void> {
    await attempt(element("address-error"), async () => {
      const [file, another] = files;
      if (!file) return;
      if (another) throw new Error("Drop one file at a time.");
      if (file.size > MAX_MEGABYTES << 20) throw new Error(`${file.name}: the page reads at most ${MAX_MEGABYTES} MiB`);
      const wait = loading.begin();
      const bytes = new Uint8Array(await wait(file.arrayBuffer()));
      if (await take?.(file.name, bytes, wait)) return;
      this.onGraphFile?.();
      await this.reader.offer({ name: file.name, bytes });
    });
  }

  /** The visitor's own rules stay. An example's rules, the marks and the moves belonged to the old graph. */
  private choose(source: Source): Promise<void> {
    return this.go({ ...reset(this.game.position, ["dominator", "staller", "dominated"]), source });
  }

  /** On a phone this form lies far below the board. */
  private async go(position: Position): Promise<void> {
    await this.game.go(position);
    if (element("board").getBoundingClientRect().bottom < 0) element("table").scrollIntoView();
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
