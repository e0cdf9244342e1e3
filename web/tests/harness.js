// Serves the built page on the loopback address, under a path and with no special headers, and opens it in a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { startBrowser } from "./browsers.js";

export { BROWSER, saved } from "./browsers.js";

const FOLDER = "/some/paper/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** The hash of the style `body {}`, which Playwright adds before a screenshot in Firefox, and the page's policy blocks. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";
export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 360, height: 740 };

async function serve(request, response) {
  const name = request.url.slice(FOLDER.length) || "index.html";
  try {
    assert(request.url.startsWith(FOLDER) && !name.includes("/"));
    const content = await readFile(join(import.meta.dirname, "../dist", name));
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(content);
  } catch {
    response.writeHead(404).end();
  }
}

/** `flags` are Chromium's. */
export async function launch(flags = []) {
  const browser = await startBrowser(flags);
  const server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;

  return {
    /** Does `work` on a page, which must throw nothing, log no error, and ask for nothing outside its folder. */
    async visit(fragment, work, viewport = DESKTOP) {
      const page = await browser.newPage({ viewport });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      try {
        await page.goto(address + fragment);
        await page.locator("#table[data-search]:has(.board svg)").waitFor();
        await work(page);
        assert.deepEqual(faults.filter((fault) => !fault.includes(SCREENSHOT_STYLE)), []);
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Waits until an element has a string within its text, or its text matches a pattern. */
export async function says(page, selector, hasText) {
  try {
    await page.locator(selector, { hasText }).waitFor({ state: "attached" });
  } catch (cause) {
    throw new Error(`${selector} should say ${hasText}, but says: ${await page.textContent(selector)}`, { cause });
  }
}

export const solved = (page) => page.locator("#table[data-search=done]").waitFor();
export const values = (page) => page.locator(".value").allTextContents();
export const vertex = (page, label) => page.locator(`#board [aria-label^=${JSON.stringify(`${label}, `)}]`);

/** Runs the command line, which the variable MBD may name. */
export function mbd(words, options = {}) {
  const program = process.env.MBD ?? join(import.meta.dirname, "../../target/debug/mbd");
  const run = spawnSync(program, words, { encoding: "utf8", ...options });
  assert.ifError(run.error);
  return run;
}

/** Types key by key: in Firefox, `fill` keeps a number's old digits, and leads to no `change` event. */
export async function enter(page, selector, text) {
  await page.fill(selector, "");
  await page.locator(selector).pressSequentially(text);
  await page.press(selector, "Enter");
}

/** Drops a file on the page. */
export async function drop(page, name, content) {
  await page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: [...Buffer.from(content)] },
  );
}
