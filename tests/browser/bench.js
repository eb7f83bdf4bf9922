// Prints how fast the flame chart of a million events opens and pans. It runs as the tests do:
// FLAMEFOLD=build/flamefold BROWSER=firefox-esr node tests/browser/bench.js
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";
import { folder, pageOf, randomFrom, writeTrace } from "./program.js";

const EVENTS = 1_000_000;
const THREADS = ["main", "worker 1", "worker 2", "worker 3"];
const DEEPEST = 12;
const OPENINGS = 5;
const FRAMES = 60;

/** Calls among 300 functions, nested at random, with pauses between them. */
function randomEvents() {
  const random = randomFrom(1);
  const events = [];
  const call = (tid, start, depth, caller) => {
    const id = (caller * 7 + random(3)) % 300;
    const event = { name: `module${id % 17}::function${id}`, tid, ts: start };
    events.push(event);
    let now = start + 1 + random(40);
    for (let left = depth < DEEPEST ? random(4) : 0; left > 0 && events.length < EVENTS; left--) {
      now = call(tid, now, depth + 1, id) + 1 + random(10);
    }
    event.dur = now - start;
    return now;
  };
  const clocks = THREADS.map(() => 0);
  for (let i = 0; events.length < EVENTS; i = (i + 1) % THREADS.length) {
    clocks[i] = call(i + 1, clocks[i], 1, 0) + random(500);
  }
  return events;
}

const quantile = (values, part) =>
  [...values].sort((a, b) => a - b)[Math.floor(part * (values.length - 1))];

async function open(tab, url) {
  await tab.goto("about:blank");
  await tab.goto(url);
  await tab.waitForFunction(() => document.body.dataset.ready);
  return tab.evaluate(() => {
    const [{ startTime, duration }] = performance.getEntriesByName("redraw");
    return startTime + duration;
  });
}

/** Turns the wheel once in each frame, and returns the ms from each frame to the next. */
const turnWheel = (tab, turn, frames) =>
  tab.evaluate(
    async (turn, frames) => {
      const nextFrame = () => new Promise(requestAnimationFrame);
      const intervals = [];
      performance.clearMeasures("glide");
      for (let last = await nextFrame(); intervals.length < frames; last += intervals.at(-1)) {
        const event = new WheelEvent("wheel", { clientX: innerWidth / 3, ...turn });
        document.getElementById("canvas").dispatchEvent(event);
        intervals.push((await nextFrame()) - last);
      }
      const scripts = performance.getEntriesByName("glide").map(({ duration }) => duration);
      return { intervals, scripts };
    },
    turn,
    frames,
  );

const page = join(folder, pageOf(`${writeTrace("a.json", THREADS, randomEvents())} --order time`));
const browser = await launch();
const tab = await browser.newPage();
await tab.setViewport({ width: 1280, height: 900 });
const openings = [];
while (openings.length < OPENINGS) openings.push(await open(tab, pathToFileURL(page).href));
console.log(`${await browser.version()}, a page of ${(statSync(page).size / 1e6).toFixed(1)} MB`);
console.log(`opens in ${quantile(openings, 0.5).toFixed(0)} ms (the median of ${OPENINGS})`);
for (let zoom = 1; zoom <= 5; zoom++) {
  await turnWheel(tab, { deltaY: -40, ctrlKey: true }, zoom === 1 ? 2 : 6);
  const { intervals, scripts } = await turnWheel(tab, { deltaX: 8 }, FRAMES);
  const show = (values) => [0.5, 0.95].map((part) => quantile(values, part).toFixed(1)).join(" / ");
  const axis = await tab.$$eval("#axis span", (ticks) => ticks.map((tick) => tick.textContent));
  console.log(
    `pans from ${axis[0]} to ${axis.at(-1)}: script ${show(scripts)} ms,`,
    `frame ${show(intervals)} ms (median / 95th percentile)`,
  );
}
await browser.close();
