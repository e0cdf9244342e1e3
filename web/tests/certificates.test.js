// Checking certificates, walking through a theorem's proof, and playing against it.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { PHONE, drop, enter, launch, mbd, says } from "./harness.js";

const { visit, close } = await launch();
const cwd = mkdtempSync(join(tmpdir(), "mbd-web-"));
after(close);
after(() => rmSync(cwd, { recursive: true }));

const file = (path) => readFileSync(join(import.meta.dirname, path));
const LADDER = file("../../reproduce/theorems/ladder.cert");
const rows = (page) => page.locator("#statements :is(dt, dd)").allTextContents();
const claimed = (page) => page.locator("#duel-board .vertex:not(.free)");

async function example(page, name) {
  await page.getByRole("button", { name: "Certificates" }).click();
  await page.getByRole("button", { name }).click();
  await page.locator("#duel-board svg").waitFor();
}

/** Claims a free vertex after another, and returns the last words. */
async function playOut(page) {
  const playable = page.locator("#duel-board .playable");
  for (let free = await playable.count(); free > 0; free = await playable.count()) {
    const before = await claimed(page).count();
    await playable.nth(free >> 1).dispatchEvent("click");
    await claimed(page).nth(before).waitFor({ state: "attached" });
  }
  return page.textContent("#duel-status");
}

test("the release's certificates of values and of percolation are read", () =>
  visit("", async (page) => {
    await drop(page, "unnamed", file("certificates/biased.cert"));
    await says(page, "#accepted", "unnamed is accepted");
    assert.deepEqual((await rows(page)).slice(0, 2), ["cycle:9 (game total; bias 2:1), Dominator first", "Dominator wins in 3 turns"]);
    await page.setInputFiles("#certificate-file", join(import.meta.dirname, "certificates/perc.cert"));
    await says(page, "#accepted", "perc.cert is accepted");
    assert.deepEqual(await rows(page), ["percolation 1:3", "Breaker wins in round 4"]);
    assert(await page.isHidden("#theorem"));
  }));

test("a bad certificate is rejected for the command line's cause, and leaves nothing standing", () =>
  visit("", async (page) => {
    const forged = (bytes, from, to) => gzipSync(gunzipSync(bytes).toString().replace(from, to));
    const bad = {
      "theorem.cert": forged(LADDER, '"lower":1,', '"lower":2,'),
      "value.cert": forged(file("certificates/biased.cert"), '"value":3', '"value":2'),
      "newer.cert": forged(LADDER, '"version":4', '"version":6'),
      "cut.cert": LADDER.subarray(0, 5000),
      "text.cert": "a b\n",
      "empty.cert": "",
    };
    await example(page, "Cycles");
    for (const [name, content] of Object.entries(bad)) {
      writeFileSync(join(cwd, name), content);
      await drop(page, name, content);
      await says(page, "#rejection", name);
      const message = mbd(["check", name], { cwd }).stderr.trim();
      const worded = message.replace(/cannot unpack the file: .*/, "the file is damaged or cut short, or is no certificate");
      assert.equal(`error: ${await page.textContent("#rejection")}`, worded);
      assert((await page.isHidden("#proved")) && (await page.isHidden("#theorem")));
    }
  }));

test("a file's name is not confirmed, and its labels stay text", () =>
  visit("", async (page) => {
    writeFileSync(join(cwd, "ladder.txt"), "<b>x&amp y\ny y+\n");
    writeFileSync(join(cwd, "graph.txt"), "<b>x y\n");
    mbd(["solve", "graph.txt", "--dominator", "<b>x", "--certificate", "graph.cert"], { cwd });
    mbd(["prove", "strip(ladder.txt,n)", "--certificate", "strip.cert"], { cwd });
    for (const [name, stated] of [["graph.cert", "stated graph 1 (dominator <b>x)"], ["strip.cert", "stated strip 1"]]) {
      await drop(page, name, readFileSync(join(cwd, name)));
      await says(page, "#statements", stated);
      assert.equal(await page.textContent("#unconfirmed"), mbd(["check", name], { cwd }).stdout.trim().split("\n").at(-1));
    }
    await page.locator("#duel-board .label", { hasText: "<b>x&amp.1" }).first().waitFor();
    assert.equal(await page.locator("#certificates b").count(), 0);
  }));

test("a long check can be stopped", () =>
  visit("", async (page) => {
    await page.setInputFiles("#certificate-file", join(import.meta.dirname, "../../results/theorems/grid3-count.cert"));
    await page.click("#stop-checking");
    await says(page, "#rejection", "nothing is confirmed");
    await example(page, "Cycles");
  }));

test("the ladder's theorem is stated, and its lemmas lead to one another", () =>
  visit("", async (page) => {
    await example(page, "Ladders");
    assert.deepEqual(await page.locator("#statements > :first-child > *").allTextContents(), [
      "Theorem 1: ladder:n, Dominator first",
      "For 1 ≤ n ≤ 4, the value is n.",
      "For 5 ≤ n ≤ 12, the value is n−1.",
      "For every n ≥ 13, the value is n−2.",
    ]);

    const link = page.locator("#proof-page [data-lemma]").first();
    const lemma = await link.textContent();
    await link.press("Enter");
    await says(page, "#proof-page h4:first-child", lemma);
    assert(await page.isVisible("#proof-page svg"));
    await enter(page, "#lemma", "61");
    await says(page, "#proof-page h4:first-child", "Lemma 61");
    await page.click("#proof-back");
    await says(page, "#proof-page h4:first-child", lemma);
    await page.click("#proof-method");
    await says(page, "#proof-page", "The motif");
  }));

test("a theorem of the total game is played under that game's rules, and a double click is one move", () =>
  visit("", async (page) => {
    await drop(page, "total.cert", file("../../results/theorems/ladder-total.cert"));
    await page.locator("header .for-total").waitFor();
    await page.locator("#duel-board .playable").first().evaluate((free) => {
      for (const detail of [1, 2]) free.dispatchEvent(new MouseEvent("click", { detail, bubbles: true }));
    });
    await says(page, "#duel-promise", "so far: 2");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    assert(await page.isVisible("header .for-domination"));
    assert.equal(await page.textContent("#duel-error"), "");
  }));

test("each player's strategy keeps its bound", () =>
  visit("", async (page) => {
    await example(page, "Ladders");
    await says(page, "#duel-promise", "Dominator wins within 14 moves");
    assert(Number(/Dominator wins in (\d+) moves/.exec(await playOut(page))[1]) <= 14);
    await page.selectOption("#duel-you", "dominator");
    await says(page, "#duel-promise", "Dominator needs at least 14 moves");
    const ending = await playOut(page);
    const isCutOff = /Staller wins\. She has cut off [uv]\d+/.test(ending);
    assert(isCutOff || Number(/wins in (\d+)/.exec(ending)[1]) >= 14, ending);
    assert.equal(await page.locator("#duel-board .cut-off").first().isVisible(), isCutOff);
  }));

test("the longest ladder is played by keyboard on a phone, and a longer one is refused", () =>
  visit("", async (page) => {
    await example(page, "Ladders");
    await enter(page, "#duel-n", "2049");
    await says(page, "#duel-error", "4096");
    assert(await page.isHidden("#duel-game"));
    await enter(page, "#duel-n", "2048");
    await says(page, "#duel-promise", "within 2046 moves");
    await page.locator("#duel-board .playable").first().press("Enter");
    await says(page, "#duel-promise", "so far: 2");
    await page.locator("#duel-undo").press("Enter");
    await says(page, "#duel-promise", "so far: 1");
    assert.equal(await claimed(page).count(), 1);
    for (const number of ["1", "30", "61"]) {
      await enter(page, "#lemma", number);
      await says(page, "#proof-page h4:first-child", `Lemma ${number}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    }
  }, PHONE));
