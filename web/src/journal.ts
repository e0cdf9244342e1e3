// The browser's history. A browser refuses or ignores writes that come too fast (Safari after 100
// in 30 s), so the page never depends on one: the last is tried again until it holds.

import type { Field } from "./address";
import type { Move } from "./protocol";

/** Milliseconds between two tries. */
const RETRY = 1000;

/** What one entry of the history holds. Only the fragment is in the address. */
export interface Entry {
  fragment: string;
  lent: Field[];
  /** The turns that had followed, if the position is one that the user went back to look at. */
  later: Move[] | null;
  section: string;
  /** The key of a visit to a page of a proof. */
  visit: number | null;
}

const read = (): Entry => ({ lent: [], later: null, section: "play", visit: null, ...history.state, fragment: location.hash });
const isSame = (one: Entry, other: Entry): boolean => JSON.stringify(one) === JSON.stringify(other);

class Journal {
  /** Where the page is, even while the browser's own entry lags behind. */
  entry = read();
  /** Called after Back, Forward or a change to the address by hand. */
  onTravel: ((from: Entry) => void) | undefined;
  onCaughtUp: (() => void) | undefined;

  private owed: "pushState" | "replaceState" | undefined;
  private retry: number | undefined;

  constructor() {
    addEventListener("popstate", () => {
      const from = this.entry;
      clearTimeout(this.retry);
      [this.entry, this.owed] = [read(), undefined];
      this.onTravel?.(from);
    });
  }

  get isBehind(): boolean {
    return this.owed !== undefined;
  }

  /** Makes a new entry or rewrites this one. Writes that have to wait become one. */
  write(change: Partial<Entry>, how: "push" | "replace"): void {
    const entry = { ...this.entry, ...change };
    if (isSame(entry, this.entry)) return;
    this.entry = entry;
    if (this.owed !== "pushState") this.owed = `${how}State`;
    this.settle();
  }

  private settle(): void {
    clearTimeout(this.retry);
    const { fragment, ...state } = this.entry;
    const address = new URL(fragment || "#", location.href);
    try {
      if (this.owed) history[this.owed](state, "", address);
    } catch {
      // A refusal is found below, like a write that was ignored.
    }
    if (isSame(read(), { ...this.entry, fragment: address.hash })) {
      this.owed = undefined;
      return;
    }
    this.retry = setTimeout(() => {
      this.settle();
      if (!this.isBehind) this.onCaughtUp?.();
    }, RETRY);
  }
}

export const journal = new Journal();
