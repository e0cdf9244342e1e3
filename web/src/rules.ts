// The controls for the rules, the marks and the sides, and the note of unusual rules beside the board.

import { type Position, reset, unusual } from "./address";
import { attempt, byId, element, onClick, setText } from "./dom";
import type { Game, Shown } from "./game";

const CHOICES = ["you", "first", "game", "count", "skip"] as const;
const TEXTS = ["bias", "dominator", "staller", "dominated"] as const;
/** The sides and the first move are left out, since their own controls stand by the board. */
const RULES = ["game", "count", "skip", ...TEXTS] as const;

function unusualRules({ position, scene: { names } }: Shown): string[] {
  const { game, count, skip, bias, dominator, staller, dominated } = position;
  const words = {
    game: game === "total" ? "total domination" : "the resolving game",
    count: count === "none" ? "only the winner is asked" : `${names.staller}'s moves are counted`,
    skip: skip === "must" ? `${names.dominator} must pass once` : `${skip === "staller" ? names.staller : names.dominator} may pass`,
    bias: `bias ${bias}`,
    dominator: `${names.dominator} starts with ${dominator}`,
    staller: `${names.staller} starts with ${staller}`,
    dominated: `${dominated} dominated before play`,
  };
  return RULES.filter((field) => unusual(position).includes(field)).map((field) => words[field]);
}

export class RulesForm {
  private readonly controls = [
    ...CHOICES.map((field) => [field, byId(field, HTMLSelectElement)] as const),
    ...TEXTS.map((field) => [field, byId(field, HTMLInputElement)] as const),
  ];
  private filled: Position | undefined;

  constructor(game: Game) {
    onClick("reset-rules", () => {
      element("status").focus({ preventScroll: true });
      return attempt(element("play-error"), () => game.go(reset(game.position, RULES)));
    });
    for (const [field, control] of this.controls) {
      const place = element(field === "you" || field === "first" ? "play-error" : "rules-error");
      control.addEventListener("change", () => {
        // Changing sides keeps the game. Any other change begins a new one.
        const { position } = game;
        const values = Object.fromEntries(this.controls.map(([name, { value }]) => [name, value.trim()]));
        const changed = field === "you" ? { you: control.value } : { ...values, moves: [] };
        const lent = position.lent.filter((other) => other !== field);
        // A refused choice is taken back. Refused text stays to be corrected, and so does its error.
        void attempt(place, () => game.go({ ...position, ...changed, lent })).then(() =>
          CHOICES.forEach((choice) => (byId(choice, HTMLSelectElement).value = game.position[choice])),
        );
      });
    }
  }

  /** Shows the rules of a new position. What the user is typing stays while the solver moves. */
  fill(shown: Shown): void {
    const { position } = shown;
    if (position === this.filled) return;
    const named = unusualRules(shown);
    element("unusual").hidden = named.length === 0;
    setText(element("unusual-rules"), `Rules in force: ${named.join("; ")}.`);
    for (const [field, control] of this.controls) {
      if (control !== document.activeElement || position[field] !== this.filled?.[field]) control.value = position[field];
    }
    if (this.controls.every(([field, { value }]) => value.trim() === position[field])) element("rules-error").textContent = "";
    const hasMarks = (of?: Position): boolean => Boolean(of?.dominator || of?.staller || of?.dominated);
    if (hasMarks(position) && !hasMarks(this.filled)) byId("marks", HTMLDetailsElement).open = true;
    this.filled = position;
  }
}
