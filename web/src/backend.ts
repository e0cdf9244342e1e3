// The page's end of a worker.

import moduleAddress from "../generated/mbd_web_bg.wasm";
import type { Calls, FromWorker, ToWorker } from "./protocol";
import { reworded } from "./wording";

/** The module did not load, panicked or ran out of memory. The next call gets a fresh one. */
export class Crash extends Error {}
/** The call was ended by `Backend.abort`. */
export class Aborted extends Error {}

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

// Compiling from a stream would need the host to know the module's media type.
async function compile(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(moduleAddress);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Crash(`The solver could not be loaded (${String(cause)}).`, { cause });
  }
}

/** One worker, started on demand, which answers calls in order. Long work needs a backend of its own. */
export class Backend {
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  /** Rejects with the module's message, in the page's words, if that refuses the request. */
  async call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]["request"],
    bytes: Uint8Array = new Uint8Array(),
  ): Promise<Calls[Name]["answer"]> {
    const module = await (compiled ??= compile());
    const worker = (this.worker ??= this.start(module));
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      worker.postMessage({ name, request, bytes } satisfies ToWorker);
    });
  }

  /** Ends the calls that are under way, and with them the solver's table. */
  abort(why: Error = new Aborted()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(why);
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker("worker.js");
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("answer" in data) this.waiting.shift()?.resolve(data.answer);
      else if ("refusal" in data) this.waiting.shift()?.reject(new Error(reworded(data.refusal)));
      else this.abort(new Crash(`The solver ran out of memory or failed (${data.crash}). A fresh one takes its place.`));
    });
    worker.addEventListener("error", () => this.abort(new Crash("The solver could not be started.")));
    worker.postMessage({ module } satisfies ToWorker);
    return worker;
  }
}
