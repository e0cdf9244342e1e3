// A game against a theorem's strategy.

import { Aborted, type Backend } from "./backend";
import { Board, type VertexView, cutOffWords } from "./board";
import { attempt, byId, element, html, onClick, setAvailable, setText } from "./dom";
import type { Challenge, Drawing, Round } from "./protocol";
import { setGame } from "./sections";

const NAMES = { dominator: "Dominator", staller: "Staller" };

export class DuelView {
  private readonly backend: Backend;
  private readonly board = new Board((vertex) => this.claim(vertex));
  private readonly theorem = byId("duel-theorem", HTMLSelectElement);
  private readonly length = byId("duel-n", HTMLInputElement);
  private readonly you = byId("duel-you", HTMLSelectElement);
  private shown: { challenge: Challenge; drawing: Drawing } | undefined;
  /** Each change waits for the one before, so that it starts from the game that is shown. */
  private queue = Promise.resolve();

  constructor(backend: Backend) {
    this.backend = backend;
    element("duel-board").replaceChildren(this.board.element);
    const form = element("duel-form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", () => this.enqueue(() => this.start()));
    onClick("duel-undo", () => this.change((moves) => moves.slice(0, -1)));
    onClick("duel-restart", () => this.change(() => []));
  }

  async open(theorems: string[]): Promise<void> {
    this.theorem.replaceChildren(...theorems.map((about, value) => html("option", { value }, about)));
    [this.length.value, this.you.value] = ["16", "staller"];
    // A theorem may promise only one of the players anything.
    await this.start().catch((error: unknown) => {
      if (error instanceof Aborted) throw error;
      this.you.value = "dominator";
      return attempt(element("duel-error"), () => this.start());
    });
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue.then(() => attempt(element("duel-error"), work));
  }

  /** A click is dropped if the game that it was meant for has gone on. */
  private claim(vertex: number): void {
    const { shown } = this;
    this.enqueue(async () => {
      if (shown && shown === this.shown) await this.play({ ...shown.challenge, moves: [...shown.challenge.moves, vertex] });
    });
  }

  private change(edit: (moves: number[]) => number[]): void {
    this.enqueue(async () => {
      if (this.shown) await this.play({ ...this.shown.challenge, moves: edit(this.shown.challenge.moves) });
    });
  }

  private async start(): Promise<void> {
    this.shown = undefined;
    const you = this.you.value === "staller" ? "staller" : "dominator";
    try {
      if (!this.length.validity.valid) throw new Error("n is a whole number, and the graph has at most 4096 vertices");
      await this.play({ theorem: Number(this.theorem.value), n: this.length.valueAsNumber, you, moves: [] });
    } finally {
      element("duel-game").hidden = !this.shown;
    }
  }

  private async play(challenge: Challenge): Promise<void> {
    const round = await this.backend.call("duel", challenge);
    const drawing = this.shown?.drawing ?? round.drawing;
    if (!drawing) return;
    this.shown = { challenge, drawing };
    element("duel-game").hidden = false;
    setGame("certificates", round.game);
    this.board.show(drawing, views(round));

    const [mover, vertex] = round.history.at(-1) ?? [challenge.you, 0];
    const answered = mover === challenge.you ? "" : `${NAMES[mover]} claims ${drawing.labels[vertex]}. `;
    const next = round.ending ?? `Your move, as ${NAMES[challenge.you]}`;
    setText(element("duel-status"), `${answered}${next}.${cutOffWords(round.cutOff, drawing)}`);
    const made = round.history.filter(([player]) => player === round.counted).length;
    setText(element("duel-promise"), `By the theorem, ${round.promise}. ${NAMES[round.counted]}'s moves so far: ${made}.`);
    for (const id of ["duel-undo", "duel-restart"]) setAvailable(id, challenge.moves.length > 0);
  }
}

/** Each player's vertices are numbered in the order of their claiming. */
function views({ owners, dominated, cutOff, history, ending }: Round): VertexView[] {
  const turns = new Map(history.map(([, vertex], turn) => [vertex, turn]));
  return owners.map((owner, vertex) => {
    const turn = turns.get(vertex);
    const state = owner ? `${NAMES[owner]}'s` : "free";
    return {
      owner,
      dominated: dominated[vertex] ?? false,
      bold: false,
      note: turn === undefined ? "" : `${Math.floor(turn / 2) + 1}`,
      description: dominated[vertex] && owner !== "dominator" ? `${state}, dominated` : state,
      isPlayable: !owner && !ending,
      isLast: turn === history.length - 1,
      isCutOff: cutOff.includes(vertex),
    };
  });
}
