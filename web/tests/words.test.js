// The reasons for a value, the help, and the words of messages and theorems.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, drop, enter, launch, mbd, says, solved, vertex } from "./harness.js";

const { visit, close } = await launch();
after(close);

async function paragraphs(page) {
  await page.locator("#why-steps").waitFor();
  const all = [await page.textContent("#why-text")];
  while ((await page.getAttribute("#why-next", "aria-disabled")) === "false") {
    await page.click("#why-next");
    all.push(await page.textContent("#why-text"));
  }
  return all;
}

test("the reasons are the command line's, with the moves so far as marks", async () => {
  for (const [address, words] of [
    ["cycle:9&first=staller", "cycle:9 --first staller"],
    ["ladder:5&moves=u3,v2", "ladder:5 --dominator u3 --staller v2 --first dominator"],
    ["kinarow:3x3,3&count=staller&first=staller&moves=b2,a1", "kinarow:3x3,3 --count maker --maker b2 --breaker a1 --first maker"],
    ["cycle:6&game=resolving&moves=0", "cycle:6 --game resolving --resolver 0 --first spoiler"],
  ]) {
    const { stdout } = mbd(["explain", ...words.split(" "), "--why", "--threads=1", "--memory=64M"]);
    const told = stdout.slice(stdout.indexOf("\nWhy "), stdout.indexOf("\nTerms:")).replace(/^Why .*:$/gm, "");
    await visit(`#v=1&you=both&graph=${address}`, async (page) => {
      await page.click("#why > summary");
      assert.equal((await paragraphs(page)).join(" "), told.trim().replace(/\s+/g, " "));
    });
  }
});

test("each step has its board, and the reasons follow the position", () =>
  visit("#v=1&graph=cycle:9&first=staller&you=both", async (page) => {
    await page.click("#why > summary");
    await says(page, "#why-statement", "Why Dominator wins within 4 moves");
    assert.deepEqual((await page.locator("#why-board .bold .note").allTextContents()).join(""), "aabbcc");
    await vertex(page, "0").click();
    await vertex(page, "1").click();
    await says(page, "#why-statement", "Why Dominator wins within 3 moves");
    await page.selectOption("#skip", "must");
    await says(page, "#why-none", "no reasons are given");
    assert(await page.isHidden("#why-steps"));
  }));

test("a long search for reasons leaves the page free, and ends with its position or on request", () =>
  visit("#v=1&graph=grid:8x8", async (page) => {
    await page.click("#why > summary");
    await page.click("#why-stop");
    await page.click("#why > summary");
    await page.locator("#why-search").waitFor();
    await enter(page, "#family", "path:4");
    await says(page, "#why-statement", "Why Dominator wins within 2 moves");
    await solved(page);
    assert(await page.isHidden("#why-search"));
  }));

test("the help is linked, and lists every family that needs no file", () =>
  visit("", async (page) => {
    await says(page, "header .for-domination", "plays to delay");
    await page.getByRole("button", { name: "the list of families" }).click();
    await page.locator("#families table").first().waitFor();
    const known = /families are (.*), and no file/.exec(mbd(["solve", "lader:3"]).stderr)[1].split(", ");
    const listed = await page.locator("#families td:first-child code").allTextContents();
    assert.deepEqual(listed.toSorted(), known.filter((usage) => !usage.includes("FILE")).toSorted());
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.getByRole("button", { name: "how to play" }).click();
    assert(await page.isVisible("#help-title"));
  }, PHONE));

test("messages name the page's controls, and leave the user's text alone", () =>
  visit("", async (page) => {
    const packed = gzipSync("a b\nb c\n".repeat(9));
    for (const [name, content, words] of [
      ["a.dat", "a b\nb c\n", "name one with “Format”, such as edgelist"],
      ["b.edges", "4 2\n0 1\n1 2\n", "“Format” set to listg or metis reads a line `N M` as the counts, “Header” set to yes"],
      ["c.dot", "digraph { a -> b }", "“Arcs” set to undirected takes"],
      ["d.csv", "source,target,weight\na,b,0\n", "“Weights” set to ignore"],
      ["cut.edges.gz", packed.subarray(0, 14), "the file is damaged or cut short"],
      ["sum.edges.gz", Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)]), "the file is damaged or cut short"],
      ["head.edges.gz", Buffer.from([31, 139, ...Array(20).fill(7)]), "the file is damaged or cut short"],
    ]) {
      await drop(page, name, content);
      await says(page, "#read-error", name);
      await says(page, "#read-error", words);
      assert.doesNotMatch(await page.textContent("#read-error"), /--|gzip|deflate/);
    }
    await enter(page, "#family", "ladder:3..5");
    await says(page, "#graph-error", "name one of its graphs");
    await page.click("#marks summary");
    await enter(page, "#staller", "--header");
    await says(page, "#rules-error", "`--header`");
  }));

test("a theorem of who wins is a sentence too", () =>
  visit("", async (page) => {
    await drop(page, "winner.cert", readFileSync(join(import.meta.dirname, "../../results/theorems/grid3-winner.cert")));
    await says(page, "#accepted", "winner.cert");
    const sentences = await page.locator("#statements dd").allTextContents();
    assert(sentences.length > 1);
    for (const sentence of sentences) assert.match(sentence, /^For .*n.*, (Dominator|Staller) wins.*\.$/);
  }));
