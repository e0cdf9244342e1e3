// The game on the page: its position, the address that holds it, and the turns of the user and the solver.

import { OPENING, type Position, fromFragment, isSameSource, toFragment } from "./address";
import { Analysis } from "./analysis";
import { type Backend, Crash } from "./backend";
import { attempt, element } from "./dom";
import { journal } from "./journal";
import { Superseded, loading } from "./latest";
import type { Drawing, Move, Scene } from "./protocol";

/** The solver waits this many milliseconds, so that its turn is seen to follow the user's. */
const PAUSE = 350;
/** Browsers refuse much longer addresses. */
const MAX_ADDRESS = 500_000;

/** A position that the module has accepted. */
export interface Shown {
  position: Position;
  scene: Scene;
  drawing: Drawing;
}

/** What becomes of the browser's history: a new entry, the same one rewritten, or nothing. */
type Entry = "push" | "replace" | "keep";

export class Game {
  shown: Shown | undefined;
  /** The part of a turn that the user has chosen, under a bias. */
  picked: number[] = [];
  /** Whether the address holds the position. */
  link: "held" | "tooLarge" | "refused" = "held";
  readonly analysis = new Analysis(() => this.changed());

  private readonly clerk: Backend;
  private readonly onChange: () => void;
  /** The position that is being posed. Until it shows, no turn is taken on the old one. */
  private wanted: Position | undefined;
  private reply: number | undefined;
  /** The positions that the user has gone back to look at, each with the turns that had followed it. */
  private readonly reviewed = new WeakMap<Position, Move[]>();

  constructor(clerk: Backend, onChange: () => void) {
    this.clerk = clerk;
    this.onChange = onChange;
  }

  /** The latest position that was asked for, and not refused. */
  get position(): Position {
    return this.wanted ?? this.shown?.position ?? OPENING;
  }

  /** The turns that had followed, if the user is looking at an earlier position. */
  get later(): Move[] | undefined {
    return this.shown && this.reviewed.get(this.shown.position);
  }

  /** Whether the solver holds back its turn, which the user may then make. */
  get isPaused(): boolean {
    return this.shown?.scene.ending === null && this.later !== undefined && !this.isUsers(this.shown.scene.mover);
  }

  get isUsersTurn(): boolean {
    return this.isPaused || (this.shown?.scene.ending === null && this.isUsers(this.shown.scene.mover));
  }

  get isSolversTurn(): boolean {
    return this.shown?.scene.ending === null && !this.isUsersTurn;
  }

  /** How many turns came before the user's last one, or −1. */
  get undoPoint(): number {
    return this.shown?.scene.history.findLastIndex(({ player }) => this.isUsers(player)) ?? -1;
  }

  /** Shows `position`. If the module refuses it, this throws and the old one stays. */
  async go(position: Position, entry: Entry = "push"): Promise<void> {
    const wanted = (this.wanted = { ...position });
    const old = this.shown;
    const isDrawn = old && isSameSource(old.position.source, position.source);
    try {
      const [scene, drawing, report] = await Promise.all([
        this.clerk.call("pose", position),
        isDrawn ? old.drawing : this.clerk.call("draw", position.source),
        this.clerk.call("search", { setup: position, findings: this.analysis.findingsFor(position), budget: null }),
      ]);
      if (wanted !== this.wanted) return;
      clearTimeout(this.reply);
      [this.shown, this.picked, this.reply] = [{ position, scene, drawing }, [], undefined];
      this.record(position, entry);
      this.analysis.start(position, report);
    } finally {
      if (wanted === this.wanted) this.wanted = undefined;
    }
  }

  /** Shows the address's position or, if it has none that is legal, says why. */
  followAddress(): Promise<void> {
    return attempt(element("address-error"), async () => {
      const [{ fragment, lent, later }, wait] = [journal.entry, loading.begin()];
      try {
        const position = { ...fromFragment(fragment), lent };
        if (later) this.reviewed.set(position, later);
        await wait(this.go(position, "keep"));
      } catch (cause) {
        if (cause instanceof Superseded) return;
        if (!this.shown && !(cause instanceof Crash)) await this.go(OPENING, "keep");
        if (!this.shown) element("name").textContent = "The solver is not running";
        this.link = "refused";
        this.onChange();
        if (cause instanceof Crash) throw new Error(`${cause.message} Reload the page to try again.`, { cause });
        throw new Error(`This address holds no position: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
      }
    });
  }

  /** Adds a vertex to the user's turn, or takes it out again. */
  async pick(vertex: number): Promise<void> {
    const { shown, picked } = this;
    if (!shown || this.wanted || !this.isUsersTurn) return;
    const vertices = picked.includes(vertex) ? picked.filter((other) => other !== vertex) : [...picked, vertex];
    if (vertices.length >= shown.scene.width) return this.play([vertices]);
    this.picked = vertices;
    this.onChange();
    const isWhole = vertices.length > 0 && (await this.clerk.call("isWholeTurn", { setup: shown.position, vertices }));
    if (isWhole && vertices === this.picked) await this.play([vertices]);
  }

  /** Plays these turns, whoever's they are. */
  async play(turns: number[][], entry: Entry = "push"): Promise<void> {
    if (!this.shown || this.wanted) return;
    const { position, drawing } = this.shown;
    const moves = turns.map((turn) => turn.map((vertex) => drawing.labels[vertex] ?? ""));
    await this.go({ ...position, moves: [...position.moves, ...moves] }, entry);
  }

  /** Goes back to the position after so many turns. */
  async rewind(turns: number): Promise<void> {
    await this.go({ ...this.position, moves: this.position.moves.slice(0, turns) });
  }

  /** Shows the position after so many turns of the game so far. The solver waits there, and the later turns are kept. */
  async review(turns: number): Promise<void> {
    if (!this.shown || this.wanted) return;
    const { position, scene, drawing } = this.shown;
    const all = [...scene.history, ...(this.later ?? [])];
    const moves = all.slice(0, turns).map(({ vertices }) => vertices.map((vertex) => drawing.labels[vertex] ?? ""));
    const earlier = { ...position, moves };
    this.reviewed.set(earlier, all.slice(turns));
    await this.go(earlier);
  }

  /** Ends a pause: the solver makes the turn that it made before, if there is one. */
  async resume(): Promise<void> {
    if (!this.shown || !this.isPaused) return;
    await (this.later?.length ? this.review(this.shown.scene.history.length + 1) : this.go({ ...this.shown.position }));
  }

  /** Takes back the vertices that were picked, or else the user's last turn and the reply to it. */
  async undo(): Promise<void> {
    if (this.picked.length > 0) {
      this.picked = [];
      this.onChange();
    } else if (this.undoPoint >= 0) await this.rewind(this.undoPoint);
  }

  /** Makes the solver's turn with the best that it has. It shares the user's entry, so Back undoes both. */
  async answer(): Promise<void> {
    const { report } = this.analysis;
    if (report && this.isSolversTurn) await this.play([report.turn], "replace");
  }

  private isUsers(player: string): boolean {
    return [player, "both"].includes(this.shown?.position.you ?? "");
  }

  private record(position: Position, entry: Entry): void {
    const fragment = toFragment(position);
    const isHeld = fragment.length <= MAX_ADDRESS;
    this.link = isHeld ? "held" : "tooLarge";
    const later = isHeld && this.later && (this.later.length > 0 || this.isPaused) ? this.later : null;
    if (entry !== "keep") journal.write({ fragment: isHeld ? fragment : "", lent: position.lent, later }, entry);
  }

  private changed(): void {
    if (this.isSolversTurn && this.analysis.report?.isBest) {
      this.reply ??= setTimeout(() => {
        this.reply = undefined;
        // Another position is on its way, but may yet be refused.
        if (this.wanted) this.changed();
        else this.answer().catch((error: Error) => (element("play-error").textContent = error.message));
      }, PAUSE);
    }
    this.onChange();
  }
}
