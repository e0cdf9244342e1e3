// The page shows what the visitor chose last: no rule, option or late answer stays behind to replace it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { drop, enter, launch, says, solved, values, vertex } from "./harness.js";

const { visit, close } = await launch();
after(close);

const fragment = (page) => new URL(page.url()).hash;
const certificates = (page) => page.getByRole("button", { name: "Certificates" }).click();

async function paste(page, text) {
  if (await page.isHidden("#text")) await page.click("#own summary");
  await page.press("#text", "ControlOrMeta+a");
  await page.keyboard.type(text);
  await page.click("#read");
}

/** A move goes through the worker, and so comes after every answer that was under way. */
async function move(page, label) {
  await vertex(page, label).click();
  await says(page, "#played", label);
}

test("an example's rules leave with it, even after a reload, and the visitor's own stay", () =>
  visit("", async (page) => {
    await page.selectOption("#examples", { label: "Tic-tac-toe" });
    await says(page, "#unusual", "Maker's moves are counted");
    await page.reload();
    await says(page, "#name", "kinarow");
    await enter(page, "#family", "ladder:13");
    await says(page, "#name", "ladder:13");
    await solved(page);
    assert.deepEqual(await values(page), ["11", "13"]);
    assert(await page.isHidden("#unusual"));

    await page.selectOption("#examples", { label: "Cube, in the total game" });
    await says(page, "#unusual", "total domination");
    await enter(page, "#bias", "2:1");
    await says(page, "#unusual", "total domination; bias 2:1");
    await paste(page, "Bw");
    await says(page, "#name", "pasted graph");
    assert.equal(await page.textContent("#unusual-rules"), "Rules in force: bias 2:1.");
  }));

test("unusual rules are named, and one click resets them", () =>
  visit("#v=1&graph=path:4&game=total&skip=must&staller=1&you=both", async (page) => {
    await says(page, "#unusual", "total domination; Dominator must pass once; Staller starts with 1.");
    await page.click("#reset-rules");
    await page.locator("#unusual").waitFor({ state: "hidden" });
    assert.equal(fragment(page), "#v=1&graph=path:4&you=both");
  }));

test("a paste, its options and its summary leave with its graph", () =>
  visit("#v=1&you=both", async (page) => {
    await paste(page, "Bw\nC~\n");
    await says(page, "#summary", "3 vertices");
    await enter(page, "#family", "ladder:4");
    await says(page, "#name", "ladder:4");
    assert(await page.isHidden("#number-row"));
    await page.selectOption("#format", "graph6");
    await move(page, "u1");
    assert.equal(await page.textContent("#name"), "ladder:4");

    await drop(page, "x.g6", "DQc\n");
    await says(page, "#summary", "Read x.g6");
    await page.click("#draw");
    await page.click("#add-vertex");
    await page.click("#finish");
    await says(page, "#name", "drawn graph");
    assert.equal(await page.textContent("#summary"), "");
    assert.equal(await page.inputValue("#format"), "");
  }));

test("a format holds for one text and its corrections, and a doubtful one is pointed out", () =>
  visit("", async (page) => {
    await page.click("#own summary");
    await page.selectOption("#format", "adjlist");
    await paste(page, "IheA@GUAo");
    await says(page, "#summary", /1 vertex.*Format is set to adjlist.*graph6: 10 vertices/);
    await page.press("#text", "End");
    await page.keyboard.type(" a b c");
    await page.click("#read");
    await says(page, "#counts", "4 vertices, 3 edges");
    await paste(page, "IheA@GUAo");
    await says(page, "#counts", "10 vertices, 15 edges");
  }));

test("a slow file does not replace a later choice", () =>
  visit("#v=1&you=both", async (page) => {
    await page.evaluate(() => {
      const { promise, resolve } = Promise.withResolvers();
      window.release = resolve;
      File.prototype.arrayBuffer = () => promise.then(() => new TextEncoder().encode("Bw\n").buffer);
    });
    await drop(page, "slow.g6", "");
    await enter(page, "#family", "ladder:4");
    await says(page, "#name", "ladder:4");
    await page.evaluate(() => window.release());
    await move(page, "u1");
    assert.equal(await page.textContent("#name"), "ladder:4");
  }));

test("an example that is still loading does not replace the visitor's certificate", () =>
  visit("", async (page) => {
    const held = [];
    await page.route("**/*.cert", (route) => held.push(route));
    await certificates(page);
    await page.click("#example-cycle");
    await drop(page, "mine.cert", readFileSync(join(import.meta.dirname, "certificates/biased.cert")));
    await says(page, "#accepted", "mine.cert");
    await Promise.all([page.waitForResponse("**/*.cert"), held[0].continue()]);
    await page.goBack();
    await move(page, "u1");
    assert.doesNotMatch(await page.textContent("#checking-name"), /cycle/);
  }));

test("the browser's Back returns to the lemma before, at the same place", () =>
  visit("", async (page) => {
    await certificates(page);
    await page.click("#example-ladder");
    await page.locator("#proof-page [data-lemma]").first().click();
    await says(page, "#proof-page h4:first-child", "Lemma");
    const title = () => page.textContent("#proof-page h4:first-child");
    const [first, link] = [await title(), page.locator("#proof-page [data-lemma]").filter({ hasNotText: await page.inputValue("#lemma") }).last()];
    await link.scrollIntoViewIfNeeded();
    const [place, second] = [await page.evaluate(() => scrollY), await link.textContent()];
    await link.click();
    await says(page, "#proof-page h4:first-child", second);
    assert.notEqual(await page.evaluate(() => scrollY), place);
    await page.goBack();
    await says(page, "#proof-page h4:first-child", first);
    await page.waitForFunction((y) => Math.abs(scrollY - y) < 2, place);
    await page.goForward();
    await says(page, "#proof-page h4:first-child", second);
    await page.evaluate(() => history.go(-3));
    await page.locator("#board").waitFor();
    await page.goForward();
    await page.locator("#proof-page").waitFor();
  }));

for (const how of ["refuses", "ignores"]) {
  test(`while the browser ${how} writes to its history the board goes on, and the address catches up`, () =>
    visit("#v=1&graph=ladder:4&you=both", async (page) => {
      await page.evaluate((throws) => {
        history.pushState = history.replaceState = () => {
          if (throws) throw new DOMException("more than 100 times per 30 seconds", "SecurityError");
        };
      }, how === "refuses");
      for (const label of ["u1", "v2"]) await move(page, label);
      await says(page, "#link", "put off");
      await page.evaluate(() => delete history.pushState && delete history.replaceState);
      await says(page, "#link", "you can link to it");
      assert.equal(fragment(page), "#v=1&graph=ladder:4&you=both&moves=u1,v2");
      await page.goBack();
      await page.locator("#played-row").waitFor({ state: "hidden" });
    }));
}

test("a solver that fails to load is not blamed on the address", () =>
  visit("#v=1&graph=path:3", async (page) => {
    await page.route("**/*.wasm", (route) => route.fulfill({ body: "cut short" }), { times: 1 });
    await page.reload();
    await says(page, "#address-error", /^The solver could not be loaded/);
    await page.reload();
    await says(page, "#name", "path:3");
  }));
