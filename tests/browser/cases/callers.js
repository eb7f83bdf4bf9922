// One function's callers and callees, and the command that draws each view.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { INTERP, stacks } from "../program.js";
import { assertSameAsStill, nameAndTotal } from "../still.js";

const VARIABLE = "The callers, above, and the callees, below, of Lang.Eval.variable.";

async function assertAroundVariable() {
  assert.equal(await see.textOf("#shown"), VARIABLE);
  const names = ["Lang.Eval.eval", "Lang.Eval.variable", "Data.Env.!?"];
  const boxes = await see.boxes();
  const [caller, middle, callee] = names.map((name) => boxes.find((box) => box.name === name));
  assert.deepEqual([middle.top - caller.top, callee.top - middle.top], [19, 19]);
  assert.equal(caller.width, middle.width);
  await assertSameAsStill();
}

test("callers are of the function that was searched for or picked", async () => {
  await see.explore(INTERP);
  await see.search("variabl");
  await see.press("callers");
  await assertAroundVariable();

  await see.explore(INTERP);
  await see.press("Lang.Eval.variable");
  await see.press("callers");
  assert.equal(await see.textOf("#shown"), VARIABLE);
  await see.press("Lang.Parser.token");
  assert.match(await see.textOf("#shown"), /of Lang\.Parser\.token\.$/);
  await assertSameAsStill();
});

test("of a search and a zoom, the later says whose callers are meant", async () => {
  await see.explore(INTERP);
  await see.search("Lang.Eval.eval");
  await see.clickBox("Lang.Eval.variable");
  await see.press("callers");
  assert.equal(await see.textOf("#shown"), VARIABLE);
  await see.press("flame");
  await see.clickBox("Main.main");
  await see.search("variable");
  await see.press("callers");
  assert.equal(await see.textOf("#shown"), VARIABLE);
});

for (const views of [
  "",
  "--focus Lang.Eval.run",
  "--merge-cafs",
  "--min-percent 1",
  "--zoom 'MAIN.MAIN;Main.main'",
]) {
  test(`each view has its command, on a page made with ${views || "no view"}`, async () => {
    await see.explore(`${INTERP} ${views}`, "#view=icicle");
    await see.clickBox("Lang.Eval.variable");
    await assertSameAsStill();

    await see.press("callers");
    await assertAroundVariable();
    await see.clickBox("Lang.Eval.eval");
    await assertSameAsStill();
    await see.back();
    await see.clickBox("Data.Env.!?");
    await assertSameAsStill();

    await see.press("show all");
    assert.match(await see.textOf("#shown"), /^All self cost/);
    await assertSameAsStill();
  });
}

test("a zoom, its link and its command leave out a sibling of the same name", async () => {
  const file = stacks("namesakes.prof", [
    "\tThu Jan  1 00:00 2026 Time and Allocation Profiling Report  (Final)",
    "\n\t   prog +RTS -P -RTS\n",
    "\ttotal time  =        0.10 secs   (100 ticks @ 1000 us, 1 processor)",
    "\ttotal alloc =         100 bytes  (excludes profiling overheads)\n",
    "COST CENTRE MODULE SRC        no. entries  %time %alloc   %time %alloc  ticks  bytes\n",
    "MAIN        MAIN   <built-in>   1       0   10.0   10.0   100.0  100.0     10     10",
    " go         Main   A.hs:4:1-9   2       1   20.0   20.0    60.0   60.0     20     20",
    "  left      Main   A.hs:5:1-9   3       1   40.0   40.0    40.0   40.0     40     40",
    " go         Main   A.hs:8:1-9   4       1   30.0   30.0    30.0   30.0     30     30",
  ]);
  for (const [place, total] of ["60 ms", "30 ms"].entries()) {
    await see.explore(file);
    const { x, y } = (await see.boxes()).filter(({ name }) => name === "Main.go")[place];
    await see.tab.mouse.click(x, y);
    await see.explore(file, await see.tab.evaluate(() => location.hash));
    assert.equal(nameAndTotal(await see.box("Main.go")), `Main.go total ${total}`);
    await assertSameAsStill();
  }
});
