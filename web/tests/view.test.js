// What stays in sight, what the board marks, and looking back at a game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launch, saved, says, solved, vertex } from "./harness.js";

const { visit, close } = await launch();
after(close);

const LAPTOP = { width: 1280, height: 800 };
const played = (page) => page.locator("#played button").allTextContents();
const labels = (page, kind) => page.locator(`#board ${kind}`).evaluateAll((all) => all.map((one) => one.getAttribute("aria-label")));

/** Asserts that each element is wholly on the screen, with nothing over it. */
async function inSight(page, ...selectors) {
  const unseen = await page.evaluate(
    (all) =>
      all.filter((selector) => {
        const target = document.querySelector(selector);
        const { x, width, top, bottom } = target.getBoundingClientRect();
        return top < 0 || bottom > innerHeight || !target.contains(document.elementFromPoint(x + width / 2, (top + bottom) / 2));
      }),
    selectors,
  );
  assert.deepEqual(unseen, []);
}

for (const screen of [LAPTOP, PHONE]) {
  test(`at width ${screen.width} a long search keeps its buttons in sight, and bounds both starts`, () =>
    visit("#v=1&graph=grid:8x8", async (page) => {
      for (const start of ["#value-0", "#value-1"]) await says(page, start, /\d/);
      await page.locator("#stop").waitFor();
      await inSight(page, "#status", "#undo", "#stop");
      assert.equal(await page.getAttribute("#table", "data-search"), "running");
      await page.locator("#save-svg").scrollIntoViewIfNeeded();
      await inSight(page, "#status", "#undo", "#stop");
    }, screen));

  test(`at width ${screen.width} a long ladder is wrapped, and its game ends in sight`, () =>
    visit("#v=1&graph=ladder:40&you=both&first=staller&staller=u39,v40", async (page) => {
      const [picture, board] = await Promise.all(["#board svg", "#board"].map((part) => page.locator(part).boundingBox()));
      assert(picture.width <= board.width && picture.width > 0.7 * board.width, `${picture.width} of ${board.width}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
      await vertex(page, "u40").click();
      await says(page, "#status", "Game over: Staller wins. She has cut off u40.");
      await inSight(page, "#status", "#undo", "#board .cut-off");
    }, screen));
}

test("a board has a shadow on a side where it goes on", () =>
  visit("#v=1&graph=ladder:60&you=both&first=staller&staller=u2,v1&moves=u1", async (page) => {
    const board = page.locator("#board .board");
    await page.locator("#board svg").evaluate((picture) => (picture.style.visibility = "hidden"));
    const upperSide = async (top) => {
      await board.evaluate((box, to) => box.scrollTo(0, to), top);
      const { x, y } = await board.boundingBox();
      return (await page.screenshot({ clip: { x: x + 100, y: y + 2, width: 2, height: 2 } })).toString("hex");
    };
    assert.notEqual(await upperSide(0), await upperSide(300));
    assert.equal(await upperSide(300), await upperSide(500));
  }, PHONE));

test("the solver waits at an earlier position, and keeps its reply", () =>
  visit("#v=1&graph=ladder:5&moves=u3,u1,v3,u5", async (page) => {
    await page.locator("#played button").first().click();
    await says(page, "#status", "The solver waits, as Staller");
    await solved(page);
    // A timer of the page that ends after any reply of the solver would have.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 800)));
    assert.match(page.url(), /moves=u3$/);
    assert.equal(await page.locator("#played .later").count(), 3);
    await page.click("#resume");
    await says(page, "#status", "Staller played u1. Your move");
    assert.deepEqual(await played(page), ["u3", "u1", "v3", "u5"]);
    await vertex(page, "v2").click();
    await says(page, "#status", /Staller played (?!u1)/);
    assert.deepEqual((await played(page)).slice(0, 3), ["u3", "u1", "v2"]);
  }));

test("Back, Forward and Reload return to a pause, with its later moves", () =>
  visit("#v=1&graph=ladder:5&moves=u3,u1,v3,u5", async (page) => {
    await page.locator("#played button").first().click();
    await page.click("#resume");
    await says(page, "#status", "Staller played u1. Your move");
    const [waits, replied] = ["Dominator played u3. The solver waits", "Staller played u1. Your move"];
    for (const [travel, status] of [["goBack", waits], ["goForward", replied], ["goBack", waits], ["reload", waits]]) {
      await page[travel]();
      await says(page, "#status", status);
      assert.deepEqual(await played(page), ["u3", "u1", "v3", "u5"]);
    }
  }));

test("the moves stay under the pointer while the reasons follow them", () =>
  visit("#v=1&graph=ladder:5&moves=u3,u1,v3,u5", async (page) => {
    const top = async () => Math.round((await page.locator("#played-row").boundingBox()).y);
    await page.click("#why summary");
    await page.locator("#why-steps").waitFor();
    await page.evaluate((by) => scrollBy(0, by), (await top()) - 200);
    const before = await top();
    // A click on a locator may itself scroll.
    const { x, y } = await page.locator("#played button").nth(1).boundingBox();
    await page.mouse.click(x + 9, y + 9);
    await says(page, "#status", "Staller played u1");
    await page.locator("#why-steps").waitFor();
    assert(Math.abs((await top()) - before) <= 1, `from ${before} to ${await top()}`);
  }, LAPTOP));

test("Staller's openings can be seen, and one tried for her", () =>
  visit("#v=1&graph=ladder:5&first=staller", async (page) => {
    await page.click("#beginning");
    await says(page, "#status", "The solver waits, as Staller");
    await solved(page);
    assert.equal((await labels(page, ".free")).filter((label) => /value \d/.test(label)).length, 10);
    await vertex(page, "v5").click();
    await says(page, "#status", "Staller played v5. Your move");
    assert.deepEqual(await played(page), ["v5"]);
  }));

test("a saved figure has the pick, and the values that go with it", () =>
  visit("#v=1&graph=grid:3x4&bias=2:1", async (page) => {
    await solved(page);
    const notes = () => page.locator("#board .note").allTextContents();
    const before = await notes();
    await vertex(page, "1.1").click();
    await page.waitForFunction((old) => `${[...document.querySelectorAll("#board .note")].map((note) => note.textContent)}` !== old, `${before}`);
    const [{ text: svg }, { text: tex }] = [await saved(page, "#save-svg"), await saved(page, "#save-tikz")];
    assert.deepEqual([...svg.matchAll(/>(\d)<\/text>/g)].map(([, note]) => note), await notes());
    assert.deepEqual([...tex.matchAll(/\(n\d+\) at \S+ \{(\d)\}/g)].map(([, note]) => note), await notes());
    assert(svg.includes("ringed: 1.1.") && svg.includes('r="18"'), svg);
    assert.match(tex, /double.*\(n0\)/);
  }));

test("only an undominated vertex is cut off, and in the total game it may be free", () =>
  visit("#v=1&graph=path:5&game=total&first=staller&you=both&moves=1", async (page) => {
    assert.deepEqual(await labels(page, ".cut-off"), ["0, free, cut off"]);
    assert.match((await saved(page, "#save-svg")).text, /Cut off, and ringed: 0\./);
    await page.goto(`${page.url()}&dominated=0`);
    await says(page, "#status", "Dominator to move");
    assert.deepEqual(await labels(page, ".cut-off"), []);
  }));

test("with only the winner, a free vertex has no player's initial", () =>
  visit("#v=1&graph=path:5&count=none&you=both&first=staller&moves=1", async (page) => {
    await page.click("#undo");
    await says(page, "#status", "Staller to move");
    await solved(page);
    assert.deepEqual(await page.locator("#board .note").allTextContents(), ["L", "W", "L", "W", "L"]);
    await says(page, "#caption", "With W Staller wins");
  }));
