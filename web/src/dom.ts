// Finding and making elements. Text always goes in as text, never as markup.

import { Superseded } from "./latest";

type Attributes = Record<string, string | number>;
type Child = Node | string;

export function byId<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);

function filled<T extends Element>(made: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Leaves the same text alone, so that a screen reader does not repeat it. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", action);
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action has to check for itself. */
export function setAvailable(id: string, isAvailable: boolean): void {
  element(id).setAttribute("aria-disabled", String(!isAvailable));
}

/** Does `work`, and shows in `place` why it failed, if it did. Other errors go, but for those that last. */
export async function attempt(place: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  for (const old of [place, ...document.querySelectorAll(".error:not(.lasting)")]) old.textContent = "";
  try {
    await work();
  } catch (error) {
    if (error instanceof Superseded) return;
    place.textContent = error instanceof Error ? error.message : String(error);
    place.scrollIntoView({ block: "nearest" });
  }
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
