// The flame chart: zooming and panning along time.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { randomFrom, stacks, writeTrace } from "../program.js";
import { stillBoxes } from "../still.js";

const { tab } = see;

// For 100 s one thread serves a request every 10 ms, of which one stalls; another sweeps at times.
const STALL = 7342;
const events = [{ name: "main", tid: 1, ts: 0, dur: 100e6 }];
for (let i = 0; i < 10000; i++) {
  events.push({ name: "serve", tid: 1, ts: i * 10000 + 1000, dur: 8000 });
  events.push({ name: i === STALL ? "stall" : "parse", tid: 1, ts: i * 10000 + 2000, dur: 4000 });
}
for (const second of [20, 50, 80]) {
  events.push({ name: "sweep", tid: 2, ts: second * 1e6, dur: second === 50 ? 3e6 : 1e6 });
}
const LONG = `${writeTrace("long.trace.json", ["server", "janitor"], events)} --order time`;

/** Waits for the end of a gesture, and returns the range in seconds. */
async function range() {
  await tab.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  const address = new URLSearchParams((await see.fragment()).slice(1));
  return [parseFloat(address.get("from") ?? 0), parseFloat(address.get("to") ?? 100)];
}

async function assertRange(from, to) {
  const found = await range();
  const isNear = (time, place) => Math.abs(time - found[place]) <= (to - from) / 100;
  assert.ok([from, to].every(isNear), `${found} is not ${from},${to}`);
}

/** The point at a part of an element's width, near its top. */
const pointIn = (selector, part) =>
  tab.$eval(
    selector,
    (element, part) => {
      const { left, top, width } = element.getBoundingClientRect();
      return [Math.round(left + part * width), Math.round(top + 30)];
    },
    part,
  );

async function drag(selector, from, to) {
  await tab.mouse.move(...(await pointIn(selector, from)));
  await tab.mouse.down();
  await tab.mouse.move(...(await pointIn(selector, to)), { steps: 3 });
  await tab.mouse.up();
}

test("one moment of a long trace is found, with its start and length", async () => {
  await see.explore(LONG);
  assert.doesNotMatch(await see.textOf("main"), /--limit/);
  assert.match((await see.box("serve")).lines[1], /^in short calls, (79|80|81)\.\d% of the time$/);
  await see.search("stall");
  await tab.keyboard.press("Enter");
  assert.deepEqual((await see.box("stall")).lines, ["stall", "start 73.42200 s", "length 4 ms"]);
  assert.match(await see.textOf("#axis"), /73\.42\d* s/);
});

test("each thread has a lane, which a click on its title shuts", async () => {
  await see.explore(LONG);
  const order = async () => [...new Set((await see.boxes()).map(({ name }) => name))];
  const [server, ...rest] = await order();
  assert.match([server, ...rest].join(), /server.*,main,serve,parse,.*janitor.*,sweep$/);
  assert.deepEqual((await see.box("sweep")).lines, ["sweep", "start 50.00 s", "length 3.00 s"]);
  await see.clickBox(server);
  assert.deepEqual(await order(), [server, ...rest.slice(3)]);
});

test("the mouse zooms and pans, and Back undoes a whole gesture", async () => {
  await see.explore(LONG);
  await drag("#overview", 0.2, 0.6);
  await assertRange(20, 60);
  await drag("#canvas", 0.75, 0.25);
  await assertRange(40, 80);
  await drag("#overview", 0.5, 0.4);
  await assertRange(30, 70);
  await see.back();
  await assertRange(40, 80);

  await tab.mouse.move(...(await pointIn("#canvas", 0.25)));
  await tab.keyboard.down("Control");
  await tab.mouse.wheel({ deltaY: -120 });
  await tab.keyboard.up("Control");
  const length = 40 * Math.exp(-0.4);
  await assertRange(50 - length / 4, 50 + (3 * length) / 4);
  await see.clickBox("sweep");
  await assertRange(49.88, 53.12);
  await see.press("show all");
  await assertRange(0, 100);
});

test("keys zoom and pan", async () => {
  await see.explore(LONG);
  await tab.focus("#canvas");
  for (const [key, from, to] of [
    ["+", 25, 75],
    ["ArrowRight", 35, 85],
    ["d", 45, 95],
    ["d", 50, 100],
    ["-", 0, 100],
  ]) {
    await tab.keyboard.press(key);
    await assertRange(from, to);
  }
});

test("a finger pans, and two zoom", async () => {
  await see.explore(LONG, "#from=20s&to=60s", { width: 390, height: 800, hasTouch: true });
  const touch = async (part) => tab.touchscreen.touchStart(...(await pointIn("#canvas", part)));
  const move = async (finger, part) => finger.move(...(await pointIn("#canvas", part)));
  const finger = await touch(0.75);
  for (const part of [0.5, 0.25]) await move(finger, part);
  await finger.end();
  await assertRange(40, 80);

  const [left, right] = [await touch(0.25), await touch(0.5)];
  for (const part of [0.625, 0.75]) await move(right, part);
  await right.end();
  await left.end();
  await assertRange(45, 65);
});

test("a search steps from match to match, and the address keeps the place", async () => {
  await see.explore(LONG);
  await see.search("sweep");
  const place = async () => `${await see.textOf("#steps span")}: ${await see.textOf("#status")}`;
  assert.equal(await place(), "2 of 3: sweep · start 50.00 s · length 3.00 s");
  await see.press("next");
  assert.equal(await place(), "3 of 3: sweep · start 80.00 s · length 1.00 s");
  await tab.focus("#search");
  await tab.keyboard.press("Enter");
  assert.equal(await place(), "1 of 3: sweep · start 20.00 s · length 1.00 s");
  const [before, fragment] = [await see.boxes(), await tab.evaluate(() => location.hash)];
  await see.explore(LONG, fragment);
  assert.deepEqual(await see.boxes(), before);
  assert.match(await place(), /^1 of 3/);
});

test("the axis stays in sight above many lanes, and a match is scrolled to", async () => {
  const threads = Array.from({ length: 60 }, (_, i) => `worker${i}`);
  const work = threads.map((_, i) => ({ name: `job${i}`, tid: i + 1, ts: i, dur: 1000 - i }));
  await see.explore(`${writeTrace("many.trace.json", threads, work)} --order time`);
  await see.search("job59");
  await see.settle();
  assert.ok((await see.labels()).includes("job59"));
  const { top, bottom } = await tab.$eval("#axis", (axis) => axis.getBoundingClientRect().toJSON());
  assert.ok(top > 0 && bottom < (await see.box("job59")).y);
  await assertSameCalls();
});

/** Each long call must be in the still picture, and each wide box of that must be on the screen. */
async function assertSameCalls({ bothWays = false } = {}) {
  const [chart, still] = [await see.boxes(), await stillBoxes()];
  const command = await see.textOf("#command");
  const isCall = ({ lines }) => lines.at(-1).startsWith("length");
  const isLong = ({ width, lines }) => width >= 60 && !lines.join().includes("short calls");
  const missing = (these, others) =>
    these.filter(isLong).filter(({ name }) => !others.some((other) => other.name === name));
  assert.deepEqual(missing(chart.filter(isCall), still), [], command);
  if (bothWays) assert.deepEqual(missing(still, chart), [], command);
}

[
  LONG,
  "samples/grid.trace.json --order time --from 100ms",
  "samples/render.cpuprofile --order time",
  "samples/grid.perf --order time",
  `${stacks("ordered.folded", ["a;b 40", "a;c 30", "d 50", "a;b 20", "e;f 60"])} --order time`,
].forEach((words, number) => {
  test(`the command draws random ranges of ${words}`, async () => {
    const random = randomFrom(Number(process.env.SEED ?? 1) * 100 + number);
    await see.explore(words, "", { width: 1232, height: 2400 });
    for (let step = 0; step < Number(process.env.STEPS ?? 4); step++) {
      const calls = (await see.boxes()).filter(({ lines }) => lines.at(-1).startsWith("length"));
      const { x, y } = calls[random(calls.length)];
      if (step % 4 < 2) await tab.mouse.click(x, y);
      else await see.press(step % 4 === 2 ? "zoom out" : "show all");
      if (step % 4 === 3 && (await see.isShown("#libraries"))) await see.press("fold libraries");
      await assertSameCalls({ bothWays: true });
    }
  });
});

test("the same page has the summed views", async () => {
  await see.explore(LONG, "#from=20s&to=21s");
  await see.press("flame");
  assert.equal(await see.isShown("#ruler"), false);
  assert.equal((await see.box("sweep")).lines.at(-1), "total 5.00 s (4.8%)");
  assert.doesNotMatch(await see.textOf("#command"), /--order|--from/);
});
