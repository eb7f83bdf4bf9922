// Whatever has any cost can be brought into view, and stays there.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { randomFrom, sh, stacks } from "../program.js";
import { assertSameAsStill } from "../still.js";

const { tab } = see;

/**
 * Shaped like a profile of pandoc: hundreds of callees on one frame, many of them alike, weights
 * that span ten powers of ten, and some stacks deeper than a window is tall.
 */
function wideStacks() {
  const random = randomFrom(19);
  const paths = ["main"];
  const lines = ["main;hot 40000000000"];
  for (let i = 0; i < 450; i++) lines.push(`main;table;caf${i} 1`);
  for (let i = 0; i < 350; i++) {
    paths.push(`${paths[i % 70 ? paths.length - 1 - random(2) * random(2) : 0] ?? "main"};f${i}`);
    lines.push(`${paths.at(-1)} ${10 ** random(10)}`);
  }
  return stacks("wide.folded", lines);
}

const WIDE = wideStacks();
const levels = Array.from({ length: 300 }, (_, level) => `level${level}`);
const DEEP = stacks("deep.folded", [`${levels.join(";")} 60`, "level0;shallow 40"]);

// PROFILE gives the words that read another profile in place of the generated one.
test("every function with any cost can be brought into view", async () => {
  const words = process.env.PROFILE ?? WIDE;
  const { rows } = JSON.parse(sh(`flamefold top ${words} --limit 0 --format json`));
  const costly = rows.filter(({ total }) => total > 0).length;
  await see.explore(words);
  while (await see.isShown("#more")) await see.press("show more");
  const names = (await see.tableRows()).map((cells) => cells[4]);
  assert.ok(costly > 600);
  assert.equal(names.length, costly);

  await see.explore(words);
  const isOutOfView = (name) => {
    const [field, canvas] = ["search", "canvas"].map((id) => document.getElementById(id));
    field.value = name;
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    const { left, top, height } = canvas.getBoundingClientRect();
    return !window.painted.texts.some(({ x, y, bold }) => {
      if (!bold || y < 12 || y > height) return false;
      const pointer = { clientX: left + x, clientY: top + y - 4 };
      canvas.dispatchEvent(new PointerEvent("pointermove", pointer));
      return document.getElementById("tooltip").textContent.startsWith(`${name}\n`);
    });
  };
  for (let first = 0; first < names.length; first += 100) {
    const some = JSON.stringify(names.slice(first, first + 100));
    assert.deepEqual(await tab.evaluate(`${some}.filter(${isOutOfView})`), []);
  }
});

test("thin frames open, also if they are all alike or fill no pixel", async () => {
  await see.explore(WIDE, "#view=icicle");
  await see.press("open ");
  while (!(await see.labels()).includes("table")) await see.press("open ");
  await see.clickBox("table");
  await see.clickBox("450 thin frames");
  assert.equal(await see.textOf("#shown"), "Zoomed in on 450 thin frames of table.");
  await see.clickBox("56 thin frames");
  const opened = (await see.boxes()).filter(({ name }) => name.startsWith("caf"));
  assert.equal(opened.length, 56);
  await see.clickBox(opened[55].name);
  assert.equal(await see.textOf("#shown"), `Zoomed in on ${opened[55].name}.`);
  await see.back();
  assert.equal(await see.textOf("#shown"), "Zoomed in on 56 thin frames of table.");
  await assertSameAsStill();
  await see.press("zoom out");
  assert.equal(await see.textOf("#shown"), "Zoomed in on table.");
});

test("typing zooms only as far as it must, and deleting zooms back", async () => {
  await see.explore(WIDE);
  await see.search("hot");
  assert.equal(await see.fragment(), "#search=hot");
  await see.search("caf449");
  assert.ok((await see.labels()).includes("caf449"));
  await see.search("");
  assert.equal(await see.fragment(), "");
});

test("a search finds a thin caller too", async () => {
  const lines = ["big;work 1000000", "rare;start;work 1"];
  await see.explore(stacks("rare.folded", lines), "#view=callers");
  await see.search("rare");
  assert.deepEqual((await see.boxes()).at(-1).lines, ["rare", "total 1 samples (<0.1%)"]);
});

test("in a deep profile a match is scrolled to, and stays when the window changes", async () => {
  for (const view of ["flame", "icicle"]) {
    await see.explore(DEEP, `#view=${view}`);
    assert.ok((await see.labels()).includes("level0"));
    await see.search("level200");
    assert.ok((await see.labels()).includes("level200"));
    await tab.setViewport({ width: 900, height: 450 });
    await see.settle();
    assert.ok((await see.labels()).includes("level200"));
    assert.ok((await see.box("level200")).width < 600);
  }
});

test("a resize keeps the rows that were scrolled to, and the tooltip follows the scrolling", async () => {
  await see.explore(DEEP);
  const { x, y } = await see.box("level10");
  await tab.mouse.move(x, y);
  assert.match(await see.textOf("#tooltip"), /^level10\n/);
  await tab.$eval("#chart", (chart, px) => (chart.scrollTop -= px), 100 * see.ROW_HEIGHT);
  await see.settle();
  assert.match(await see.textOf("#tooltip"), /^level110\n/);
  await tab.setViewport({ width: 1000, height: 800 });
  await see.settle();
  assert.equal((await see.boxes()).at(-1).name, "level100");
});

test("a chart that loses most of its rows has nothing left to scroll", async () => {
  await see.explore(DEEP);
  const baselines = await tab.evaluate(() => {
    history.pushState(null, "", "#zoom=level0;shallow");
    dispatchEvent(new Event("popstate"));
    const names = window.painted.texts.filter(({ text }) => /^[a-z]/.test(text));
    return names.map(({ text, y }) => [text, y]);
  });
  assert.deepEqual(baselines, [
    ["shallow", 13],
    ["level0", 32],
  ]);
});
