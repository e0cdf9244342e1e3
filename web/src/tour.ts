// Walking through a theorem's proof, one lemma at a time.

import type { Backend } from "./backend";
import { attempt, byId, element, onClick, setAvailable } from "./dom";
import { journal } from "./journal";
import { Latest } from "./latest";
import type { ProofPage } from "./protocol";

/** A page as it was left. With its markup it can be back before the browser scrolls to it. */
interface Visit {
  /** Random, since the history outlives a reload. */
  key: number;
  page: ProofPage;
  markup: string;
  scroll: number;
  before: Visit | undefined;
}

export class TourView {
  private readonly backend: Backend;
  private readonly page = element("proof-page");
  private readonly number = byId("lemma", HTMLInputElement);
  private readonly requests = new Latest();
  private readonly visits = new Map<number | null, Visit>();
  private shown: Visit | undefined;

  constructor(backend: Backend) {
    this.backend = backend;
    onClick("proof-back", () => {
      const before = this.shown?.before;
      if (!before) return;
      journal.write({ visit: before.key }, "push");
      this.returnTo(before.key);
    });
    onClick("proof-start", () => this.visit("start"));
    onClick("proof-method", () => this.visit("method"));
    element("lemma-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.visit({ lemma: this.number.valueAsNumber });
    });
    this.page.addEventListener("click", async ({ target }) => {
      const lemma = target instanceof HTMLElement && target.dataset.lemma;
      if (!lemma) return;
      await this.visit({ lemma: Number(lemma) });
      this.page.focus({ preventScroll: true });
      element("proof").scrollIntoView();
    });
    this.page.addEventListener("pointerover", ({ target }) => target instanceof Element && this.light(target));
    addEventListener("scroll", () => this.notePlace());
  }

  open(lemmas: number): Promise<void> {
    this.number.max = `${lemmas}`;
    element("lemma-form").hidden = lemmas === 0;
    element("lemmas").textContent = `of ${lemmas}`;
    this.visits.clear();
    this.shown = undefined;
    return this.load("start");
  }

  /** Shows an earlier page at the place where it was left, if it is of this certificate. */
  returnTo(key: number | null): void {
    const visit = this.visits.get(key);
    if (!visit) return;
    this.requests.begin();
    this.show(visit);
    if (this.page.offsetParent) scrollTo(scrollX, visit.scroll);
  }

  private visit(page: ProofPage): Promise<void> {
    return attempt(element("proof-error"), () => this.load(page));
  }

  private async load(page: ProofPage): Promise<void> {
    const markup = await this.requests.begin()(this.backend.call("proofPage", page));
    if (markup === this.shown?.markup) return;
    this.notePlace();
    const visit = { key: Math.random(), page, markup, scroll: scrollY, before: this.shown };
    this.visits.set(visit.key, visit);
    journal.write({ visit: visit.key }, visit.before ? "push" : "replace");
    this.show(visit);
  }

  private show(visit: Visit): void {
    this.shown = visit;
    // The library writes this markup from numbers and its own words. No name or label is in it.
    this.page.innerHTML = visit.markup;
    this.number.value = typeof visit.page === "string" ? "" : `${visit.page.lemma}`;
    setAvailable("proof-back", visit.before !== undefined);
  }

  private notePlace(): void {
    if (this.shown && this.page.offsetParent) this.shown.scroll = scrollY;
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
