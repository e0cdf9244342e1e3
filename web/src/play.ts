// The board with everything round it: whose turn it is, the values, the moves, and the buttons.

import type { Backend } from "./backend";
import { Board, type VertexView, cutOffWords } from "./board";
import { attempt, byId, download, element, html, onClick, setAvailable, setText } from "./dom";
import type { Game, Shown } from "./game";
import { journal } from "./journal";
import type { Look, Move, Notes, Picture, Report } from "./protocol";
import { setGame } from "./sections";

/** A search shows itself only after this many milliseconds, so that a quick one does not flicker. */
const QUIET = 400;
const LINKS = {
  held: "The page's address holds this position, so you can link to it.",
  tooLarge: "This graph is too large for the page's address.",
  refused: "",
  behind: "The browser has put off changing the address. It will soon hold this position.",
};

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const act = (work: () => Promise<unknown>): Promise<void> => attempt(element("play-error"), work);

export class PlayView {
  private readonly game: Game;
  private readonly clerk: Backend;
  private readonly board = new Board((vertex) => void act(() => this.game.pick(vertex)));
  private readonly notes = byId("notes", HTMLSelectElement);
  /** The values of the turns that hold the picked vertices, as far as `report` knew them. */
  private narrowed: { picked: number[]; report: Report; picture: Picture | undefined } | undefined;

  constructor(game: Game, clerk: Backend) {
    this.game = game;
    this.clerk = clerk;
    element("board").replaceChildren(this.board.element);
    this.notes.addEventListener("change", () => this.render());
    onClick("undo", () => act(() => game.undo()));
    onClick("restart", () => act(() => game.rewind(0)));
    onClick("beginning", () => act(() => game.review(0)));
    onClick("resume", () => act(() => game.resume()));
    onClick("pass", () => game.isUsersTurn && game.shown?.scene.mayPass && act(() => game.play([[]])));
    onClick("guess", () => act(() => game.answer()));
    onClick("stop", () => {
      const { analysis, shown } = game;
      if (analysis.isRunning) analysis.stop();
      else if (shown && analysis.report) analysis.start(shown.position, analysis.report);
    });
    onClick("save-svg", () => act(() => this.save("svg", "image/svg+xml")));
    onClick("save-tikz", () => act(() => this.save("tex", "text/x-tex")));
    setInterval(() => this.renderSearch(), QUIET / 2);
  }

  render(): void {
    const { shown, analysis, picked } = this.game;
    const { report } = analysis;
    if (!shown || !report) return;
    const { scene, position } = shown;
    document.title = `${scene.name} · mbd`;
    setGame("play", scene.isHypergraph ? "hypergraph" : position.game);
    for (const worded of document.querySelectorAll<HTMLElement>("[data-text]")) {
      const text = worded.dataset.text ?? "";
      setText(worded, text.replace("{D}", scene.names.dominator).replace("{S}", scene.names.staller));
    }
    setText(element("name"), scene.name);
    setText(element("counts"), scene.counts);
    setText(element("status"), this.status(shown));
    setText(element("outlook"), scene.ending || this.notes.value === "none" ? "" : outlook(report));
    report.starts.forEach(({ value, words }, index) => {
      setText(element(`value-${index}`), value);
      setText(element(`verdict-${index}`), capitalised(words));
    });
    const counted = position.count === "staller" ? scene.names.staller : scene.names.dominator;
    const unit = position.bias === "1:1" ? "moves" : "turns";
    const meaning = `A value is the number of ${unit} in which ${counted} wins the whole game under best play; ∞ is a loss.`;
    setText(element("meaning"), position.count === "none" ? "A value is the initial of the winner under best play. A free vertex has W if claiming it wins, and L if it loses." : meaning);

    const picture = { values: picked.length > 0 ? this.narrow(shown, report) : report.withValues, line: report.withLine }[this.notes.value];
    this.board.show(shown.drawing, this.views(shown, picture?.vertices ?? scene.vertices));
    setText(element("caption"), picture?.caption.join(" ") ?? "");
    this.renderMoves("played", [...scene.history, ...(this.game.later ?? [])], 0, (count) => this.game.review(count));
    element("played").querySelectorAll("button").forEach((button, turn) => button.classList.toggle("later", turn >= scene.history.length));
    const line = this.notes.value === "none" ? [] : report.line;
    this.renderMoves("line", line, scene.history.length, (count) =>
      this.game.play(line.slice(0, count).map(({ vertices }) => vertices)),
    );
    setAvailable("undo", this.game.undoPoint >= 0 || picked.length > 0);
    setAvailable("restart", scene.history.length > 0);
    setAvailable("pass", this.game.isUsersTurn && scene.mayPass);
    if (!this.game.isPaused && document.activeElement === element("resume")) element("status").focus({ preventScroll: true });
    element("resume").hidden = !this.game.isPaused;
    element("pass").hidden = position.skip === "none";
    setText(element("link"), LINKS[journal.isBehind ? "behind" : this.game.link]);
    this.renderSearch();
  }

  /** Once part of a turn is picked, a vertex is worth what it makes of that part. */
  private narrow({ position }: Shown, report: Report): Picture | undefined {
    const [{ picked }, old] = [this.game, this.narrowed];
    if (old?.picked === picked && old.report === report) return old.picture;
    const asked = (this.narrowed = { picked, report, picture: old?.picked === picked ? old.picture : undefined });
    this.clerk
      .call("narrow", { setup: position, findings: report.findings, vertices: picked })
      .then((picture) => {
        asked.picture = picture;
        return this.render();
      })
      .catch((error: Error) => setText(element("play-error"), error.message));
    return asked.picture;
  }

  private status({ scene, position, drawing }: Shown): string {
    const { names, mover, width, history, ending } = scene;
    const last = history.at(-1);
    const action = last?.vertices.length ? `played ${last.text}` : "passed";
    const before = last ? `${names[last.player]} ${action}. ` : "";
    if (ending) return `${before}Game over: ${ending}.${cutOffWords(scene.cutOff, drawing)}`;
    if (this.game.isSolversTurn) return `${before}The solver is to move, as ${names[mover]}.`;
    const left = width - this.game.picked.length;
    const more = left < width ? " more" : "";
    const task = width === 1 ? "claim a vertex" : `claim ${left}${more} ${left === 1 ? "vertex" : "vertices"}`;
    const yours = position.you === "both" ? `${names[mover]} to move` : `Your move, as ${names[mover]}`;
    const who = this.game.isPaused ? `The solver waits, as ${names[mover]}` : yours;
    const owed = scene.owesPass ? ` ${names.dominator} still has to pass.` : "";
    return `${before}${who}: ${task}${scene.mayPass ? ", or pass" : ""}.${owed}`;
  }

  private views({ scene }: Shown, looks: Look[]): VertexView[] {
    return looks.map((look, vertex) => {
      const owner = scene.vertices[vertex]?.owner;
      const isPicked = this.game.picked.includes(vertex);
      const value = { "?": "not known", "∞": "infinite", W: "a win", L: "a loss" }[look.note] ?? look.note;
      const planned = look.owner && `${scene.names[look.owner]}'s at turn ${look.note} of best play`;
      const facts = owner
        ? [`${scene.names[owner]}'s`]
        : ["free", look.dominated && "dominated", planned || (value && `value ${value}`), look.bold && "optimal"];
      return {
        ...look,
        note: owner ? scene.names[owner].charAt(0) : look.note,
        description: [...facts, isPicked && "picked"].filter(Boolean).join(", "),
        isPlayable: !owner && this.game.isUsersTurn,
        isPicked,
        isCutOff: scene.cutOff.includes(vertex),
        isLast: scene.history.at(-1)?.vertices.includes(vertex) ?? false,
      };
    });
  }

  /** Each move is a button that leads to the position after it. */
  private renderMoves(id: string, moves: Move[], before: number, go: (count: number) => Promise<void>): void {
    const [list, names] = [element(id), this.game.shown?.scene.names];
    const key = JSON.stringify([moves, before, names]);
    if (list.dataset.key === key) return;
    list.dataset.key = key;
    const hadFocus = list.contains(document.activeElement);
    const items = moves.map(({ player, text }, index) => {
      const name = `Turn ${before + index + 1}: ${names?.[player]}, ${text}`;
      const button = html("button", { type: "button", class: player, "aria-label": name }, text);
      button.addEventListener("click", () => void act(() => go(index + 1)));
      return html("li", {}, button);
    });
    list.replaceChildren(...items);
    element(`${id}-row`).hidden = moves.length === 0;
    if (hadFocus) element("status").focus();
  }

  private renderSearch(): void {
    const { report, isRunning, began, failure } = this.game.analysis;
    if (!report) return;
    const elapsed = performance.now() - began;
    const bar = element("search");
    const hides = !report.task || (isRunning && elapsed < QUIET && bar.hidden);
    if (hides && bar.contains(document.activeElement)) element("status").focus();
    bar.hidden = hides;
    element("table").dataset.search = isRunning ? "running" : report.task ? "stopped" : "done";
    const running = `Searching for ${Math.floor(elapsed / 1000)}\u00a0s: ${report.task}`;
    setText(element("progress"), isRunning ? running : "Stopped. What is shown is proven; ? is not known.");
    setText(element("failure"), failure);
    setText(element("stop"), isRunning ? "Stop" : "Continue");
    element("guess").hidden = !this.game.isSolversTurn || report.isBest;
  }

  private async save(extension: "svg" | "tex", type: string): Promise<void> {
    const { shown, analysis, picked } = this.game;
    if (!shown) return;
    const setup = shown.position;
    const request = { setup, findings: analysis.findingsFor(setup), vertices: picked, notes: this.notes.value as Notes };
    const files = await this.clerk.call("figure", request);
    download(`${setup.source.graph.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.${extension}`, files[extension], type);
  }
}

function outlook({ now }: Report): string {
  const bound = now.value.startsWith("≥") ? ` The value is ${now.value}.` : "";
  return `${now.winner ? `With best play, ${now.words}` : capitalised(now.words)}.${bound}`;
}
