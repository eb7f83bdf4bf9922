// The command under the chart draws what is on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { DIFF, REPEATS, INTERP, randomFrom, sh, stacks } from "../program.js";
import { assertSameAsStill, nameAndTotal } from "../still.js";

/** Tall enough to have every row of the samples in sight. */
const TALL = { width: 1232, height: 2400 };

const perfSample = (time, stack) => [
  `app 7 ${time}.000000: 1 cycles:`,
  ...stack.map(([name, binary]) => `\t1000 ${name}+0x1 (${binary})`),
  "",
];
const MAIN = ["main", "/srv/app/app"];
const NAMESAKES = stacks(
  "namesakes.perf",
  [
    [["init", "/usr/lib/liba.so"], ["first", "/srv/app/app"], MAIN],
    [["init", "/usr/lib/liba.so"], ["first", "/srv/app/app"], MAIN],
    [["deep", "/usr/lib/libb.so"], ["init", "/usr/lib/libb.so"], ["second", "/srv/app/app"], MAIN],
    [["init", "/usr/lib/libb.so"], ["first", "/srv/app/app"], MAIN],
  ].flatMap((stack, i) => perfSample(i + 1, stack)),
);

test("the command draws the callers of a count of calls", async () => {
  await see.explore(INTERP, "#metric=entries&view=callers&of=Lang.Eval.variable", TALL);
  await assertSameAsStill();
});

test("the command draws one of two functions with the same name", async () => {
  for (const half of ["", "&half=callers", "&half=callees"]) {
    await see.explore(NAMESAKES, `#view=callers&of=libb.so.init${half}`);
    assert.equal(nameAndTotal(await see.box("init")).slice(0, 12), "init total 2");
    await assertSameAsStill();
  }
});

test("the command draws a page that was made with --min-percent, in each metric it has", async () => {
  for (const view of ["", "&view=callers&of=Lang.Eval.variable"]) {
    await see.explore(`${INTERP} --min-percent 3`, `#metric=alloc${view}`, TALL);
    await assertSameAsStill();
  }
});

test("the command for a zoom far into a deep stack can be pasted", async () => {
  const levels = Array.from({ length: 600 }, (_, level) => `Deep.Parser.rule${level % 7}`);
  const way = levels.join(";");
  const lines = [`${way};left 30`, `${way};right 10`, `${levels.slice(0, 300).join(";")};other 90`];
  await see.explore(stacks("recursive.folded", lines), "#search=right");
  await see.tab.focus("#canvas");
  await see.tab.keyboard.press("ArrowDown");
  await see.tab.keyboard.press("Enter");
  assert.equal((await see.fragment()).split(";").length, 600);
  assert.ok((await see.textOf("#command")).length < 200);
  await assertSameAsStill();
});

test("the picture of a reversed, zoomed view is headed by the function that ran", async () => {
  const file = stacks("reversed.folded", ["main;caller;leaf 900", "main;leaf 50", "other 50"]);
  await see.explore(file, "#view=callers&zoom=leaf;caller");
  const words = sh(
    `cd samples; ${await see.textOf("#command")} -o a.pdf; pdftotext -layout a.pdf -`,
  );
  const [, named] = words.match(/(\w+)(?: takes)? 100%/);
  assert.equal(named, "leaf");
});

test("a private pattern has a placeholder, and the page says so", async () => {
  await see.explore(INTERP);
  assert.equal(await see.isShown("#withheld"), false);
  await see.explore(`${INTERP} --hide 'Hush|^Data.Env'`, "", TALL);
  assert.match(await see.textOf("#withheld"), /in place of PATTERN/);
  assert.ok(await see.isShown("#withheld"));
  await see.tab.$eval("#command", (code) => {
    code.textContent = code.textContent.replace("--hide PATTERN", "--hide '^Data.Env'");
  });
  await assertSameAsStill();
});

/** Clicks a box, a switch or a function in the table. */
async function takeRandomStep(pick) {
  const names = (selector) =>
    see.tab.$$eval(selector, (all) => all.map((button) => button.textContent));
  const clickBox = async () => {
    const { x, y } = pick(await see.boxes());
    await see.tab.mouse.click(x, y);
  };
  const pressAmong = (selector) => async () => {
    const choices = await names(selector);
    await (choices.length ? see.press(pick(choices)) : clickBox());
  };
  const switches = ["#metrics", "#views", "#views", "#libraries", "#thin", "#functions"];
  await pick([clickBox, clickBox, clickBox, ...switches.map((id) => pressAmong(`${id} button`))])();
}

// SEED and STEPS ask for other and longer walks.
[
  INTERP,
  `${INTERP} --min-percent 1 --max-depth 3`,
  `${INTERP} --zoom 'MAIN.MAIN;Main.main' --merge-cafs`,
  `${INTERP} --focus Lang.Eval.eval --reverse`,
  "samples/logdigest.pprof --collapse-recursion",
  "samples/render.cpuprofile",
  NAMESAKES,
  DIFF,
  REPEATS,
  `${DIFF} --focus Lang.Eval.run --min-percent 0.5`,
].forEach((words, number) => {
  test(`the command draws random views of ${words}`, async () => {
    const random = randomFrom(Number(process.env.SEED ?? 1) * 100 + number);
    await see.explore(words, "", TALL);
    for (let step = 0; step < Number(process.env.STEPS ?? 8); step++) {
      await takeRandomStep((choices) => choices[random(choices.length)]);
      await assertSameAsStill();
    }
  });
});
