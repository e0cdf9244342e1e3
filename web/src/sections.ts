// The page's sections, of which one shows at a time. Each is a child of <main> with a `data-title`.

import { element, html } from "./dom";
import { journal } from "./journal";

const sections = [...document.querySelectorAll<HTMLElement>("main > [data-title]")];
const buttons = sections.map((section) => {
  const button = html("button", { type: "button" }, section.dataset.title ?? "");
  button.addEventListener("click", () => enterSection(section.id));
  return button;
});
element("sections").replaceChildren(...buttons);
element("sections").hidden = sections.length < 2;

/** Shows a section, so that the browser's Back returns to the one before. */
export function enterSection(id: string): void {
  journal.write({ section: id }, "push");
  showSection(id);
}

export function showSection(id: string): void {
  sections.forEach((section, index) => {
    section.hidden = section.id !== id;
    buttons[index]?.setAttribute("aria-current", String(section.id === id));
    if (!section.hidden) document.body.dataset.game = section.dataset.rules ?? "domination";
  });
}

/** Names the game whose rules the header states while this section shows. */
export function setGame(id: string, game: string): void {
  element(id).dataset.rules = game;
  if (!element(id).hidden) document.body.dataset.game = game;
}
