// The worker. It is handed the compiled module, and then answers one request at a time.

import { call, initSync } from "../generated/mbd_web.js";
import type { FromWorker, ToWorker } from "./protocol";

function reply(message: FromWorker): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) initSync(data);
    else reply({ answer: JSON.parse(call(data.name, JSON.stringify(data.request), data.bytes)) });
  } catch (thrown) {
    reply(typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) });
  }
});
