// Drawing a graph: undoing, removing an edge, and edges that bend.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launch, says } from "./harness.js";

const { visit, close } = await launch();
after(close);

const holds = (page, vertices, edges) => says(page, "#sketch", `Vertices: ${vertices}. Edges: ${edges}.`);
const drawn = (page, label) => page.locator(`#canvas [aria-label^="${label},"]`);
const picture = (page) => page.locator("#canvas").evaluate((canvas) => canvas.getAttribute("viewBox") + canvas.innerHTML);

async function click(page, ...points) {
  for (const [x, y] of points) await page.click("#canvas", { position: { x, y } });
}

/** Three vertices in a row, of which the outer two are joined. */
async function drawRow(page, y) {
  await page.click("#draw");
  await click(page, ...[60, 140, 220, 60, 220].map((x) => [x, y]));
  await holds(page, 3, 1);
}

/** The middle of a picture's one edge, from the corner of the picture, and whether that is clear of vertex 2. */
const middle = (page, selector) =>
  page.locator(selector).evaluate((sheet) => {
    const edge = sheet.querySelector(".edge");
    const { x, y } = edge.getPointAtLength(edge.getTotalLength() / 2);
    const vertex = sheet.querySelector('[aria-label^="2,"]');
    const { e, f } = vertex.transform.baseVal.getItem(0).matrix;
    return { x, y, isClear: Math.hypot(x - e, y - f) > vertex.querySelector(".disc").r.baseVal.value + 2 };
  });

test("every change to a drawing is undone in one step, and a mere choice is none", () =>
  visit("", async (page) => {
    await page.click("#draw");
    const { x, y } = await page.locator("#canvas").boundingBox();
    const drag = async () => {
      await page.mouse.move(x + 200, y + 200);
      await page.mouse.down();
      await page.mouse.move(x + 300, y + 100, { steps: 4 });
      await page.mouse.up();
    };
    const before = [];
    for (const change of [
      () => click(page, [100, 200]),
      () => click(page, [200, 200]),
      () => click(page, [100, 200], [200, 200]),
      drag,
      () => drawn(page, 1).press("ArrowDown"),
      () => drawn(page, 1).press("Delete"),
      () => page.click("#copy"),
      () => page.click("#clear"),
    ]) {
      before.push(await picture(page));
      await change();
      assert.notEqual(await picture(page), before.at(-1));
    }
    while (before.length > 0) {
      await (before.length % 2 ? page.click("#undo-edit") : page.keyboard.press("Control+z"));
      assert.equal(await picture(page), before.pop());
    }
    assert.equal(await page.getAttribute("#undo-edit", "aria-disabled"), "true");
  }));

test("an edge bends around a vertex, in the drawing and on the board", () =>
  visit("", async (page) => {
    await drawRow(page, 100);
    assert((await middle(page, "#canvas")).isClear);
    for (const key of ["ArrowUp", "ArrowUp"]) await drawn(page, 2).press(key);
    assert.equal(Math.round((await middle(page, "#canvas")).y), 100, "with nothing in its way it is straight");
    for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
    await page.click("#finish");
    await says(page, "#counts", "3 vertices, 1 edge");
    assert((await middle(page, "#board")).isClear);
  }));

test("a click on an edge removes that edge alone", () =>
  visit("", async (page) => {
    await drawRow(page, 100);
    const { x, y } = await middle(page, "#canvas");
    await click(page, [60, 100], [140, 100], [Math.round(x), Math.round(y) + 4]);
    await holds(page, 3, 1);
    assert.equal(await drawn(page, 1).getAttribute("aria-label"), "1, joined to 2");
    await click(page, [100, 100]);
    await holds(page, 3, 0);
    await page.click("#undo-edit");
    await holds(page, 3, 1);
  }, PHONE));
