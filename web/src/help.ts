// The section Help: the links that lead to it, and its list of families.

import type { Backend } from "./backend";
import { element, html } from "./dom";
import { enterSection } from "./sections";

/** A cell of the manual, whose names stand between backticks. */
function cell(tag: "th" | "td", text: string): HTMLElement {
  return html(tag, {}, ...text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece)));
}

export async function listFamilies(clerk: Backend): Promise<void> {
  const tables = (await clerk.call("families", null)).map((rows) =>
    html("table", {}, ...rows.map((row, index) => html("tr", {}, ...row.map((text) => cell(index ? "td" : "th", text))))),
  );
  element("families").replaceChildren(...tables);
}

/** They are buttons, since the address is kept for the position. */
export function linkHelp(): void {
  for (const link of document.querySelectorAll<HTMLElement>("[data-help]")) {
    link.addEventListener("click", () => {
      enterSection("help");
      const heading = element(link.dataset.help ?? "");
      heading.focus();
      heading.scrollIntoView();
    });
  }
}
