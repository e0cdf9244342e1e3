// The controls for the rules, the marks and the sides.

import type { Position } from "./address";
import { attempt, byId, element } from "./dom";
import type { Game } from "./game";

const CHOICES = ["you", "first", "game", "count", "skip"] as const;
const TEXTS = ["bias", "dominator", "staller", "dominated"] as const;

export class RulesForm {
  private readonly controls = [
    ...CHOICES.map((field) => [field, byId(field, HTMLSelectElement)] as const),
    ...TEXTS.map((field) => [field, byId(field, HTMLInputElement)] as const),
  ];
  private filled: Position | undefined;

  constructor(game: Game) {
    for (const [field, control] of this.controls) {
      const place = element(field === "you" || field === "first" ? "play-error" : "rules-error");
      control.addEventListener("change", () => {
        // Changing sides keeps the game. Any other change begins a new one.
        const { position } = game;
        const values = Object.fromEntries(this.controls.map(([name, { value }]) => [name, value.trim()]));
        const changed = field === "you" ? { you: control.value } : { ...values, moves: [] };
        // A refused choice is taken back. Refused text stays to be corrected, and so does its error.
        void attempt(place, () => game.go({ ...position, ...changed })).then(() =>
          CHOICES.forEach((choice) => (byId(choice, HTMLSelectElement).value = game.position[choice])),
        );
      });
    }
  }

  /** Shows the rules of a new position. What the user is typing stays while the solver moves. */
  fill(position: Position): void {
    if (position === this.filled) return;
    for (const [field, control] of this.controls) {
      if (control !== document.activeElement || position[field] !== this.filled?.[field]) control.value = position[field];
    }
    if (this.controls.every(([field, { value }]) => value.trim() === position[field])) element("rules-error").textContent = "";
    const hasMarks = (of?: Position): boolean => Boolean(of?.dominator || of?.staller || of?.dominated);
    if (hasMarks(position) && !hasMarks(this.filled)) byId("marks", HTMLDetailsElement).open = true;
    this.filled = position;
  }
}
