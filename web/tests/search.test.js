// Searches that are long, deep, or short of memory.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BROWSER, enter, launch, says, solved, values } from "./harness.js";

const { visit, close } = await launch();
after(close);

async function solvesAnother(page) {
  await enter(page, "#family", "ladder:13");
  await says(page, "#name", "ladder:13");
  await solved(page);
  assert.deepEqual(await values(page), ["11", "13"]);
}

test("a long search shows its bounds, stops, goes on, and gives way", () =>
  visit("#v=1&graph=grid:8x8&you=staller", async (page) => {
    await says(page, "#value-0", /^\d+–\d+$/);
    await page.click("#stop");
    await says(page, "#progress", "Stopped");
    assert.match(await page.textContent("#value-0"), /^\d+–\d+$/);
    await page.click("#stop");
    await says(page, "#progress", "Searching");
    await page.click("#guess");
    await says(page, "#status", "Your move, as Staller");
    await solvesAnother(page);
  }));

test("the stack holds a game on the largest board", () =>
  visit("#v=1&graph=copies(128,path:2)", async (page) => {
    await says(page, "#value-0", /^128$/);
    await page.locator("#line button").nth(254).waitFor();
  }));

test("running out of memory gives a message and a fresh worker", { skip: BROWSER !== "chromium" && "a flag of V8 limits the memory" }, async (t) => {
  // The solver's small table fits in 128 MiB, and its large one does not.
  const cramped = await launch(["--js-flags=--wasm-max-mem-pages=2048"]);
  t.after(cramped.close);
  await cramped.visit("#v=1&graph=grid:8x8", async (page) => {
    await says(page, "#failure", "ran out of memory");
    await solvesAnother(page);
    assert.equal(await page.textContent("#failure"), "");
  });
});
