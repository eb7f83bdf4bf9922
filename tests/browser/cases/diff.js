// Pages that compare two profiles.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { DIFF, REPEATS, pageOf, sh, stacks } from "../program.js";
import { assertSameAsStill } from "../still.js";

const withColour = { describe: ({ name, lines, fill }) => `${name} ${lines.at(-1)} ${fill}` };

// Under `work`, `swap` grows on one stack and falls on another, and `tip` changes by a little.
const before = stacks("before.folded", [
  "main;Parser.same 4000",
  "main;a;work;swap 3000",
  "main;b;work;swap 1000",
  "main;b;work;swap;tip 2000",
  "main;a;work;grows 1000",
  "main;b;work;dropped 900",
  "main;old;work 800",
  "main;Parser.jitter 1000",
]);
const after = stacks("after.folded", [
  "main;Parser.same 4000",
  "main;a;work;swap 1000",
  "main;b;work;swap 3900",
  "main;b;work;swap;tip 2020",
  "main;a;work;grows 5000",
  "main;fresh;work;added 700",
  "main;Parser.jitter 1010",
]);
const MADE = `diff ${before} ${after}`;

test("a diff leads to the change", async () => {
  await see.explore(DIFF);
  const [first] = await see.tableRows();
  assert.deepEqual(
    [first[0], first[1], first[2], first[6]],
    ["+5.34 s", "72 ms", "5.41 s", "Lang.Eval.variable"],
  );
  await assertSameAsStill(withColour);
});

test("callers in a diff have the still picture's colours", async () => {
  await see.explore(DIFF);
  const { fill } = await see.box("Lang.Eval.variable");
  await see.search("variable");
  await see.press("callers");
  const caller = await see.box("Lang.Eval.eval");
  assert.match(caller.lines.at(-1), /\(\+5\.\d\d s\)/);
  assert.equal(caller.fill, fill);
  await see.clickBox("Lang.Eval.eval");
  await assertSameAsStill(withColour);
  await see.press("show all");
  await assertSameAsStill(withColour);
});

test("so have merged callees, and what is new or gone", async () => {
  for (const words of [MADE, `${MADE} --normalize`]) {
    await see.explore(words, "#view=callers");
    await assertSameAsStill(withColour);
  }
  for (const half of ["callers", "callees"]) {
    await see.explore(MADE, `#view=callers&of=work&half=${half}`);
    await assertSameAsStill(withColour);
  }
});

test("the table has diff's marks, and sorts by them", async () => {
  for (const words of [DIFF, MADE]) {
    await see.explore(words);
    while (await see.isShown("#more")) await see.press("show more");
    const { rows } = JSON.parse(sh(`flamefold ${words} --limit 0 --format json`));
    const marks = (await see.tableRows()).map((cells) => cells[7]);
    assert.deepEqual(marks.sort(), rows.map(({ mark }) => mark ?? "").sort());
  }
  await see.press("mark");
  const marked = (await see.tableRows()).map((cells) => `${cells[6]} ${cells[7]}`);
  assert.deepEqual(marked.slice(0, 6).sort(), [
    "Parser.jitter noise",
    "added new",
    "dropped gone",
    "fresh new",
    "old gone",
    "tip noise",
  ]);
});

test("matches stand out though they did not change, and have both sides' figures", async () => {
  await see.explore(MADE);
  await see.search("Parser");
  assert.equal(await see.textOf("#matched"), "Matched: 5,000 to 5,010 (+10)");
  const { rects } = await see.painted();
  const isOutlined = ({ left, top, width }) =>
    rects.some(
      (rect) => [rect.x, rect.y, rect.width, rect.height].join() === [left, top, width, 1].join(),
    );
  const outlined = (await see.boxes()).filter(isOutlined).map(({ name }) => name);
  assert.deepEqual(outlined, ["Parser.same", "Parser.jitter"]);

  await see.search("dropped");
  assert.equal(await see.textOf("#matched"), "Matched: 900 to 0 (−900)");
});

test("a diff of repeats opens in the explorer, with each function's interval", async () => {
  await see.visit(pageOf(REPEATS));
  assert.ok(await see.tab.$("#canvas"), "the page is a still picture");
  await see.explore(REPEATS);
  const { rows, unit_ns: unit } = JSON.parse(sh(`flamefold ${REPEATS} --format json`));
  const tested = rows.filter(({ interval }) => interval);
  const shown = (await see.tableRows()).filter((cells) => cells[1]);
  assert.ok(tested.length > 3);
  assert.deepEqual(
    shown.map((cells) => cells[5]),
    tested.map((row) => row.full_name),
  );
  for (const [place, { interval }] of tested.entries()) {
    const ends = shown[place][1].replaceAll("−", "-").split(" to ");
    const ms = ends.map((text) => parseFloat(text) * (text.endsWith("µs") ? 1e-3 : 1));
    const isNear = (end, i) => Math.abs(end - (interval[i] * unit) / 1e6) <= Math.abs(end) / 100;
    assert.ok(ms.every(isNear), `${ends} is not ${interval}`);
  }
  const [[, interval, p, , , name]] = shown;
  assert.ok((await see.box(name)).lines.includes(`the function's blame ${interval} (p ${p})`));
  await assertSameAsStill(withColour);
  await see.press("callers");
  await assertSameAsStill(withColour);
});
