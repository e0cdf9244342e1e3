// Playing, the values, the address, saving and the keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, launch, mbd, saved, says, solved, values, vertex } from "./harness.js";

const { visit, close } = await launch();
after(close);

const played = (page) => page.locator("#played button").allTextContents();
const fragment = (page) => new URL(page.url()).hash;

test("it opens on a ladder, where optimal moves win in as many as its value", () =>
  visit("", async (page) => {
    await solved(page);
    assert.deepEqual(await values(page), ["4", "5"]);
    assert.equal(await vertex(page, "u3").getAttribute("aria-label"), "u3, free, value 5");
    assert.equal(await page.locator("#line button").count(), 7);
    for (let turn = 0; turn < 4; turn += 1) {
      await solved(page);
      await page.locator("#board .bold.playable").first().click();
      await page.locator("#played button").nth(Math.min(2 * turn + 1, 6)).waitFor();
    }
    await says(page, "#status", "Game over: Dominator wins in 4 moves");
  }));

test("both values are the command line's, under every kind of rule", () =>
  visit("", async (page) => {
    for (const [graph, rules] of [
      ["ladder:13", {}],
      ["star:3", {}],
      ["W:6", { staller: "v2", skip: "must" }],
      ["prism:5", { game: "total" }],
      ["petersen:5,2", { game: "resolving", staller: "u1" }],
      ["path:9", { count: "staller", bias: "1:2" }],
      ["grid:3x4", { skip: "staller", dominator: "1.1", dominated: "3.4,2.4" }],
      ["hex:3", { count: "staller" }],
    ]) {
      const options = Object.entries(rules);
      const { stdout } = mbd(["solve", graph, "--format", "json", ...options.flatMap(([name, value]) => [`--${name}`, value])]);
      const expected = stdout.trim().split("\n").map((row) => `${JSON.parse(row).value}`.replace("inf", "∞"));
      await page.goto(new URL(`#v=1&graph=${graph}${options.map(([name, value]) => `&${name}=${value}`).join("")}`, page.url()).href);
      await says(page, "#name", graph);
      await solved(page);
      assert.deepEqual(await values(page), expected, graph);
    }
  }));

test("the resolving game has its own players, and no dominated vertices", () =>
  visit("#v=1&graph=petersen:5,2&you=both", async (page) => {
    await page.selectOption("#game", "resolving");
    await says(page, "#verdict-1", "Resolver wins in 3 moves");
    await solved(page);
    assert.deepEqual(await values(page), ["3", "3"]);
    assert.match(fragment(page), /&game=resolving/);
    await vertex(page, "u1").click();
    await says(page, "#status", "Spoiler to move");
    assert.equal(await page.locator("#board .dominated").count(), 0);
    assert.equal(await page.locator(".with-domination:visible").count(), 0);
    assert.doesNotMatch(await page.locator("body").innerText(), /Dominator|Staller/);
  }));

test("undo, back, forward and reloading keep to the address", () =>
  visit("#v=1&graph=ladder:4&you=staller", async (page) => {
    await says(page, "#status", "Your move, as Staller");
    const before = fragment(page);
    await page.locator("#board .playable").first().click();
    await page.locator("#played button").nth(2).waitFor();
    const moves = await played(page);
    assert.equal(fragment(page), `#v=1&graph=ladder:4&you=staller&moves=${moves.join(",")}`);
    await page.goBack();
    await page.locator("#played button").nth(1).waitFor({ state: "detached" });
    assert.equal(fragment(page), before);
    await page.goForward();
    await page.reload();
    await page.locator("#played button").nth(2).waitFor();
    assert.deepEqual(await played(page), moves);
    await page.click("#undo");
    await page.waitForURL((url) => url.hash === before);
  }));

test("a biased turn is picked vertex by vertex, and ends early if it wins", () =>
  visit("#v=1&graph=path:6&you=both", async (page) => {
    await page.selectOption("#skip", "staller");
    await enter(page, "#bias", "3:1");
    await says(page, "#status", "claim 3 vertices");
    await vertex(page, "1").click();
    await says(page, "#status", "claim 2 more vertices");
    await vertex(page, "4").click();
    await says(page, "#status", "Dominator wins in 1 turn");
    await page.selectOption("#first", "staller");
    await says(page, "#status", "or pass");
    await page.click("#pass");
    await says(page, "#status", "Staller passed");
    assert.equal(fragment(page), "#v=1&graph=path:6&bias=3:1&skip=staller&first=staller&you=both&moves=@pass");
    await page.reload();
    await says(page, "#status", "Staller passed");
  }));

test("once a vertex is picked, the others show what they make of that turn", () =>
  visit("#v=1&graph=ladder:5&bias=2:1", async (page) => {
    await solved(page);
    assert.equal(await vertex(page, "u3").getAttribute("aria-label"), "u3, free, value 2, optimal");
    await vertex(page, "u2").click();
    await page.locator('#board [aria-label="u3, free, value 3"]').waitFor();
  }));

test("the rules on show are those in force, or an error says why not", () =>
  visit("", async (page) => {
    await enter(page, "#bias", "2");
    await says(page, "#rules-error", /./);
    await page.selectOption("#game", "total");
    await page.waitForFunction(() => document.querySelector("#game").value === "domination");
    await page.click("#save-svg");
    await says(page, "#rules-error", /./);
    await enter(page, "#bias", "2:1");
    await says(page, "#verdict-0", "2 turns");
    assert.equal(await page.textContent("#rules-error"), "");
  }));

test("a move of the line of best play leads to its position", () =>
  visit("#v=1&graph=cycle:7", async (page) => {
    await solved(page);
    await page.selectOption("#notes", "line");
    assert.equal(await page.locator("#board .vertex:not(.free)").count(), 5);
    await page.locator("#line button").last().click();
    await says(page, "#status", "Game over: Dominator wins in 3 moves");
  }));

test("a bad address is explained, and the page can still be played", () =>
  visit("#v=2&graph=path:3", async (page) => {
    await says(page, "#address-error", "its version is 2");
    for (const [bad, why] of [
      ["#section", "no version"],
      ["#v=1&moves=u1,u1", "move 2: `u1` is taken"],
      ["#v=1&moves=u9", "move 1: there is no vertex `u9`"],
      ["#v=1&moves=@pass", "Dominator may not pass"],
      ["#v=1&colour=red", "unknown field `colour`"],
      ["#v=1&skip=often", "`skip` is one of"],
      ["#v=1&bias=0:1", "two numbers from 1 to 255"],
      ["#v=1&graph=g&data=eJyrVspJ", "damaged or cut short"],
      ["#v=1&graph=%E0", "`graph` has a broken percent code"],
    ]) {
      await page.goto(new URL(bad, page.url()).href);
      await says(page, "#address-error", why);
    }
    await vertex(page, "u1").click();
    await says(page, "#status", "Staller played");
    assert.equal(await page.textContent("#address-error"), "");
  }));

test("the picture is saved as SVG and as TikZ", () =>
  visit("#v=1&graph=ladder:5&moves=u3,v3", async (page) => {
    await solved(page);
    for (const [button, name, mark] of [["#save-svg", "ladder-5.svg", "<svg"], ["#save-tikz", "ladder-5.tex", "tikzpicture"]]) {
      const file = await saved(page, button);
      assert.equal(file.name, name);
      assert(file.text.includes(mark) && file.text.includes("after D u3, S v3"), file.text);
    }
  }));

test("the board is played by keyboard, and every control has a name", () =>
  visit("#v=1&graph=ladder:5&you=both", async (page) => {
    await vertex(page, "u1").focus();
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await says(page, "#status", "Dominator played v2");
    for (const key of ["End", "Space"]) await page.keyboard.press(key);
    await says(page, "#status", "Staller played v5");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await says(page, "#status", "Dominator played v2");
    for (const id of ["#own", "#marks"]) await page.click(`${id} summary`);
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|combobox|textbox|spinbutton)(?! ")/);
  }));
