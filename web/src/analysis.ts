// Keeps a worker searching, one slice of time after another, until all of a position's values are known.

import { Aborted, Backend, Crash } from "./backend";
import type { Findings, Report, Setup } from "./protocol";

/** A slice lasts this many milliseconds, or a fifth of the time that its search has taken, if that is more. */
const SLICE = 50;
/** A slice that is no longer wanted has this long to end. After that its worker goes, and the table too. */
const GRACE = 400;
/** The table's megabytes at first, and once one search has taken `LONG` milliseconds. */
const SMALL = 16;
const LARGE = 256;
const LONG = 1000;

function subjectOf({ source, game, count, bias, skip, dominator, staller, dominated }: Setup): string {
  return JSON.stringify([source.graph, source.data, game, count, bias, skip, dominator, staller, dominated]);
}

export class Analysis {
  report: Report | undefined;
  isRunning = false;
  /** When the running analysis began, by `performance.now`. */
  began = 0;
  /** Why it ended early, unless it was told to. */
  failure = "";

  private readonly backend = new Backend();
  private readonly onChange: () => void;
  private run: AbortController | undefined;
  private findings: Findings = null;
  /** The graph and the rules that the findings are about. */
  private subject = "";
  private megabytes = SMALL;
  private mayGrow = true;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  /** What is known so far, if it is about this graph under these rules. */
  findingsFor(setup: Setup): Findings {
    return subjectOf(setup) === this.subject ? this.findings : null;
  }

  /** Turns to a new position, of which `report` tells what is known, or goes on with the old one. */
  start(setup: Setup, report: Report): void {
    this.run?.abort();
    this.run = new AbortController();
    [this.report, this.findings, this.subject] = [report, report.findings, subjectOf(setup)];
    [this.isRunning, this.began, this.failure] = [report.task !== null, performance.now(), ""];
    void this.search(setup, this.run.signal);
    this.onChange();
  }

  stop(): void {
    this.run?.abort();
    this.isRunning = false;
    this.onChange();
  }

  private async search(setup: Setup, signal: AbortSignal): Promise<void> {
    let since = performance.now();
    while (this.isRunning && !signal.aborted) {
      const spent = performance.now() - since;
      if (spent > LONG && this.mayGrow) this.megabytes = LARGE;
      try {
        const report = await this.slice(setup, Math.round(Math.max(SLICE, spent / 5)), signal);
        if (signal.aborted) return;
        if (report.task !== this.report?.task) since = performance.now();
        [this.report, this.findings, this.isRunning] = [report, report.findings, report.task !== null];
      } catch (error) {
        // A slice that waited behind an unwanted one is ended with it, and is simply asked again.
        if (signal.aborted || error instanceof Aborted) continue;
        if (error instanceof Crash) [this.megabytes, this.mayGrow] = [SMALL, false];
        [this.isRunning, this.failure] = [false, error instanceof Error ? error.message : String(error)];
      }
      this.onChange();
    }
  }

  private async slice(setup: Setup, milliseconds: number, signal: AbortSignal): Promise<Report> {
    let timer: number | undefined;
    const abandon = (): void => {
      timer = setTimeout(() => {
        this.megabytes = SMALL;
        this.backend.abort();
      }, GRACE);
    };
    signal.addEventListener("abort", abandon);
    try {
      const budget = { milliseconds, megabytes: this.megabytes };
      return await this.backend.call("search", { setup, findings: this.findings, budget });
    } finally {
      signal.removeEventListener("abort", abandon);
      clearTimeout(timer);
    }
  }
}
