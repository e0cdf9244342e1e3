// Reading pasted text or a file as a graph. The options, the graph's number and the summary belong
// to one input, and leave with it.

import { isSameSource } from "./address";
import type { Backend } from "./backend";
import { attempt, byId, element, html, onClick } from "./dom";
import { loading } from "./latest";
import type { Source } from "./protocol";

/** A file, or whatever is in the box for text. */
type Input = { name: string; bytes: Uint8Array } | "text";

export class Reader {
  private readonly clerk: Backend;
  private readonly choose: (source: Source) => Promise<void>;
  private readonly text = byId("text", HTMLTextAreaElement);
  private readonly format = byId("format", HTMLSelectElement);
  private readonly header = byId("header", HTMLSelectElement);
  private readonly weights = byId("weights", HTMLSelectElement);
  private readonly arcs = byId("arcs", HTMLSelectElement);
  private readonly options = [this.format, this.header, this.weights, this.arcs];
  private readonly number = byId("number", HTMLInputElement);
  /** What is read again for other options or another number. */
  private input: Input | undefined;
  private last: Source | undefined;
  private readsUnderWay = 0;

  constructor(clerk: Backend, choose: (source: Source) => Promise<void>) {
    this.clerk = clerk;
    this.choose = choose;
    onClick("read", () => this.offer("text"));
    for (const control of [...this.options, this.number]) control.addEventListener("change", () => this.read());
    this.text.addEventListener("beforeinput", () => {
      // A correction keeps the options, but a new text does not.
      const { value, selectionStart, selectionEnd } = this.text;
      const kept = value.slice(0, selectionStart) + value.slice(selectionEnd);
      if (this.input !== "text" || !kept.trim()) this.forget();
    });
  }

  async listFormats(): Promise<void> {
    const formats = await this.clerk.call("formats", null);
    this.format.append(...formats.map(([value]) => html("option", { value }, value)));
  }

  offer(input: Input): Promise<void> {
    if (input !== this.input) this.forget();
    this.input = input;
    this.number.value = "1";
    element("number-row").hidden = true;
    byId("own", HTMLDetailsElement).open = true;
    return this.read();
  }

  /** Hears that another graph is on the board. */
  follow(source: Source): void {
    if (this.last && isSameSource(source, this.last)) return;
    element("summary").textContent = "";
    if (this.readsUnderWay === 0) this.forget();
  }

  /** Options that were chosen with no input are meant for the next one, and stay. */
  private forget(): void {
    if (this.input) for (const control of this.options) control.value = "";
    this.input = undefined;
    element("number-row").hidden = true;
  }

  private async read(): Promise<void> {
    const { input } = this;
    if (!input) return;
    const wait = loading.begin();
    await attempt(element("read-error"), async () => {
      element("summary").textContent = "";
      this.readsUnderWay += 1;
      const { source, graphs, summary } = await wait(this.ask(input).finally(() => (this.readsUnderWay -= 1)));
      this.last = source;
      element("number-row").hidden = graphs === 1 || input !== this.input;
      element("number-of").textContent = `of ${graphs}`;
      this.number.max = `${graphs}`;
      await wait(this.choose(source));
      element("summary").textContent = summary;
    });
  }

  private async ask(input: Input): Promise<{ source: Source; graphs: number; summary: string }> {
    const { name, bytes } = input === "text" ? { name: null, bytes: new TextEncoder().encode(this.text.value) } : input;
    const request = {
      name,
      format: this.format.value || null,
      header: this.header.value ? this.header.value === "yes" : null,
      weights: this.weights.value || null,
      undirected: this.arcs.value !== "",
      number: Math.min(Math.max(Math.trunc(this.number.valueAsNumber) || 1, 1), 1e9),
    };
    // Some formats take nearly any text, so a wrong choice of one need not fail.
    const [stated, unstated] = await Promise.all([
      this.clerk.call("read", request, bytes),
      request.format ? this.clerk.call("read", { ...request, format: null }, bytes).catch(() => undefined) : undefined,
    ]);
    if (!unstated || unstated.source.data === stated.source.data) return stated;
    const doubt = `Format is set to ${request.format}. Without that it gives another graph: “${unstated.summary}”`;
    return { ...stated, summary: `${stated.summary} ${doubt}` };
  }
}
