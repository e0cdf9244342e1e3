// Walking through a theorem's proof, one lemma at a time.

import type { Backend } from "./backend";
import { attempt, byId, element, onClick, setAvailable } from "./dom";
import type { ProofPage } from "./protocol";

export class TourView {
  private readonly backend: Backend;
  private readonly page = element("proof-page");
  private readonly number = byId("lemma", HTMLInputElement);
  /** The pages that led here, and last the one that is shown. */
  private trail: ProofPage[] = [];

  constructor(backend: Backend) {
    this.backend = backend;
    onClick("proof-back", () => this.trail.length > 1 && this.visit(this.trail.slice(0, -1)));
    onClick("proof-start", () => this.visit([...this.trail, "start"]));
    onClick("proof-method", () => this.visit([...this.trail, "method"]));
    element("lemma-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.visit([...this.trail, { lemma: this.number.valueAsNumber }]);
    });
    this.page.addEventListener("click", async ({ target }) => {
      const lemma = target instanceof HTMLElement && target.dataset.lemma;
      if (!lemma) return;
      await this.visit([...this.trail, { lemma: Number(lemma) }]);
      this.page.focus({ preventScroll: true });
      element("proof").scrollIntoView();
    });
    this.page.addEventListener("pointerover", ({ target }) => target instanceof Element && this.light(target));
  }

  open(lemmas: number): Promise<void> {
    this.number.max = `${lemmas}`;
    element("lemma-form").hidden = lemmas === 0;
    element("lemmas").textContent = `of ${lemmas}`;
    return this.show(["start"]);
  }

  private visit(trail: ProofPage[]): Promise<void> {
    return attempt(element("proof-error"), () => this.show(trail));
  }

  private async show(trail: ProofPage[]): Promise<void> {
    const page = trail.at(-1) ?? "start";
    // The library writes this markup from numbers and its own words. No name or label is in it.
    this.page.innerHTML = await this.backend.call("proofPage", page);
    this.trail = trail;
    this.number.value = typeof page === "string" ? "" : `${page.lemma}`;
    setAvailable("proof-back", trail.length > 1);
  }

  /** Picks out the set under the pointer, in its picture and in the list beneath. */
  private light(target: Element): void {
    const number = target.closest("[data-set]")?.getAttribute("data-set");
    for (const set of this.page.querySelectorAll("[data-set]")) {
      const isOther = number && set.closest("figure")?.contains(target) && set.getAttribute("data-set") !== number;
      set.classList.toggle("faint", Boolean(isOther));
    }
  }
}
