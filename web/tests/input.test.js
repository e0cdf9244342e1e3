// The ways in which a graph comes in, and the messages for bad ones.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { drop, enter, launch, mbd, says, solved, values, vertex } from "./harness.js";

const { visit, close } = await launch();
const folder = mkdtempSync(join(tmpdir(), "mbd-web-"));
after(close);
after(() => rmSync(folder, { recursive: true }));

const refusal = (...words) => mbd(["solve", ...words], { cwd: folder }).stderr.trim().replace(/^error: |, and no file has that name$|; --.*/g, "");

test("every example opens, and a board game is drawn as its board", () =>
  visit("", async (page) => {
    const cells = { "kinarow:3x3,3": 9, "hex:4": 16, "progressions:9,3": 9 };
    for (const example of await page.locator("#examples optgroup option").evaluateAll((all) => all.map(({ value }) => value))) {
      const [graph] = example.split("&");
      await page.selectOption("#examples", example);
      await says(page, "#name", graph);
      assert.equal(await page.locator("#board .cell").count(), cells[graph] ?? 0, graph);
    }
  }));

test("a file's bytes are read undecoded, and its graph lives on in the address", () =>
  visit("", async (page) => {
    for (const [name, content, counts] of [
      ["wide.csv", Buffer.from("\ufeffsource;target\r\nä;b\r\nb;c\r\n", "utf16le"), "3 vertices, 2 edges"],
      ["packed.dot.gz", gzipSync("graph { a -- b -- c -- d -- a }"), "4 vertices, 4 edges"],
      ["triangle.pc", Buffer.from(">>planar_code<<\x03\x02\x03\0\x03\x01\0\x01\x02\0"), "3 vertices, 3 edges"],
      ["game.pg", "#positions\na1 a2 b1 b2\n#blackinitials\na1\n#blackwins\na1 a2 b1\nb1 b2\n", "4 vertices, 2 sets"],
    ]) {
      await drop(page, name, content);
      await says(page, "#summary", `Read ${name} as`);
      await page.reload();
      await says(page, "#name", name);
      assert.equal(await page.textContent("#counts"), counts);
    }
    assert.equal(await vertex(page, "a1").getAttribute("aria-label"), "a1, Maker's");
  }));

test("the reader's doubts are settled on the page", () =>
  visit("", async (page) => {
    await page.click("#own summary");
    await page.fill("#text", "person friend weight\nann -> bob 1\nbob -> cy 0\n");
    await page.selectOption("#header", "yes");
    await page.selectOption("#weights", "nonzero");
    await page.selectOption("#arcs", "undirected");
    await page.click("#read");
    await says(page, "#summary", "3 vertices, 1 edge");
  }));

test("pasted text may hold several graphs, and may need its format stated", () =>
  visit("", async (page) => {
    await page.click("#own summary");
    await page.fill("#text", "Bw\nC~\n");
    await page.click("#read");
    await says(page, "#number-of", "of 2");
    await enter(page, "#number", "2");
    await says(page, "#counts", "4 vertices, 6 edges");
    await page.fill("#text", "3 2\n2\n1 3\n2\n");
    await page.selectOption("#format", "metis");
    await page.click("#read");
    await says(page, "#summary", "as METIS: 3 vertices, 2 edges");
    await page.getByRole("button", { name: "Certificates" }).click();
    await drop(page, "x.g6", "DQc\n");
    await says(page, "#summary", "as graph6: 5 vertices");
  }));

test("bad input gets the command line's cause, and the game stays", () =>
  visit("", async (page) => {
    for (const name of ["lader:3", "ladder:200", "petersen:5,3", "product(path:2"]) {
      await enter(page, "#family", name);
      await says(page, "#graph-error", refusal(name));
    }
    for (const [name, content] of [["loop.edges", "a b\nb b\n"], ["arcs.dot", "digraph { a -> b }"], ["empty.g6", ""]]) {
      writeFileSync(join(folder, name), content);
      await drop(page, name, content);
      await says(page, "#read-error", refusal(name));
    }
    await enter(page, "#family", "network.gml");
    await says(page, "#graph-error", "network.gml: this is no family");
    await page.click("#marks summary");
    await enter(page, "#staller", "w1");
    await says(page, "#rules-error", "w1");
    assert(refusal("ladder:5", "--staller", "w1").endsWith(await page.textContent("#rules-error")));
    assert.equal(await page.textContent("#name"), "ladder:5");
  }));

test("labels stay text, on the board and in the address", () =>
  visit("#v=1&you=both", async (page) => {
    const labels = ["<img src=x>", "a,b+c", "@pass", "50%&x=#", "{D}$&"];
    const edges = labels.slice(1).map((label, index) => `"${labels[index]}","${label}"\n`);
    await drop(page, "<i>.csv", `source,target\n${edges.join("")}"{D}$&",y\ny,z\nz,w\nw,v\nv,"<img src=x>"\n`);
    await says(page, "#name", "<i>.csv");
    const order = [0, 3, 1, 4, 2].map((index) => labels[index]);
    for (const label of order) {
      await vertex(page, label).click();
      await says(page, "#status", `played ${label}.`);
    }
    await page.reload();
    await says(page, "#status", "played @pass.");
    assert.deepEqual(await page.locator("#played button").allTextContents(), order);
    assert.equal(await page.locator("img, i").count(), 0);
  }));

test("a graph is drawn with the pointer and the keyboard", () =>
  visit("", async (page) => {
    await page.click("#draw");
    const click = (x, y) => page.click("#canvas", { position: { x, y } });
    for (const [x, y] of [[100, 200], [200, 200], [100, 200], [200, 200], [200, 200], [300, 200], [400, 300]]) await click(x, y);
    await says(page, "#sketch", "Vertices: 4. Edges: 2.");
    const drawn = (label) => page.locator(`#canvas [aria-label^="${label},"]`);
    await drawn(4).press("Delete");
    await page.keyboard.press("Enter");
    for (const label of [3, 4]) await drawn(label).press("Enter");
    await drawn(4).press("ArrowDown");
    await page.click("#finish");
    await says(page, "#name", "drawn graph");
    await page.reload();
    await says(page, "#counts", "4 vertices, 3 edges");
    await solved(page);
    assert.deepEqual(await values(page), ["2", "2"]);
    const [first, last] = await Promise.all(["1", "4"].map((label) => vertex(page, label).boundingBox()));
    assert(last.y < first.y && last.x < first.x, "the vertices stay where they were drawn");
  }));
