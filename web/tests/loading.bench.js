// Times the page from the request for it until a graph is solved. The target for ladder:13 is one second.

import { launch, solved } from "./harness.js";

const RUNS = 9;
const graph = process.argv[2] ?? "ladder:13";
const { visit, close } = await launch();
const times = [];
for (let run = 0; run < RUNS; run += 1) {
  // Each visit has an empty cache.
  await visit(`#v=1&graph=${graph}`, async (page) => {
    await solved(page);
    times.push(await page.evaluate(() => performance.now() / 1000));
  });
}
await close();
const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((place) => times.toSorted((a, b) => a - b)[place].toFixed(2));
console.log(`${graph}, with both values and every opening: ${median} s (${least} to ${most})`);
