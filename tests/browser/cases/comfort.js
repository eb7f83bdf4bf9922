// On a phone, and by keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { DIFF, INTERP } from "../program.js";

const { tab } = see;
const focused = () =>
  tab.evaluate(() => document.activeElement.id || document.activeElement.textContent);

test("at 390 px nothing is cut off, and a finger can hit the buttons", async () => {
  for (const words of [INTERP, DIFF]) {
    await see.explore(words, "", { width: 390, height: 800 });
    const faults = await tab.evaluate(() => {
      const { clientWidth } = document.documentElement;
      const all = (selector) => [...document.querySelectorAll(selector)];
      const size = (element) => element.getBoundingClientRect();
      return [
        ...all("body *").filter((each) => size(each).right > clientWidth),
        ...all(".switch button, #search").filter(
          (each) => each.offsetParent && size(each).height < 44,
        ),
      ].map((each) => each.outerHTML.slice(0, 80));
    });
    assert.deepEqual(faults, []);
  }
});

test("the keyboard moves, zooms and searches", async () => {
  await see.explore(INTERP);
  await tab.focus("#canvas");
  for (const key of ["ArrowUp", "ArrowRight"]) await tab.keyboard.press(key);
  assert.match(await see.textOf("#status"), /^Main\.CAF:e1_rbMf/);
  await tab.keyboard.press("Enter");
  assert.match(await see.fragment(), /zoom=MAIN\.MAIN;Main\.CAF/);
  await tab.keyboard.press("Escape");
  await tab.keyboard.type("/arith");
  assert.equal(await see.fragment(), "#search=arith");
});

test("in the dark the cursor has a light ring and a dark one, so it shows on any box", async () => {
  await see.explore(`${INTERP} --theme dark`);
  await tab.focus("#search");
  while ((await focused()) !== "canvas") await tab.keyboard.press("Tab");
  await tab.keyboard.press("ArrowUp");
  const { left, top, fill } = await see.box("Main.main");
  const png = await tab.$eval("#canvas", (canvas) => canvas.toDataURL().split(",")[1]);
  const places = [0, 2, 4].map((down) => [left + 200, top + down]);
  assert.deepEqual((await see.readPng(png, places)).colours, ["#edf0f4", "#14171c", fill]);
});

test("no button drops the focus", async () => {
  await see.explore(INTERP, "#zoom=MAIN.MAIN;Main.main");
  for (const [selector, expected] of [
    ["#reset", "reset"],
    ["#out", "out"],
    ["[data-key='metrics alloc']", "alloc"],
    ["[data-key='function Data.Env.!?']", "Data.Env.!?"],
  ]) {
    await tab.focus(selector);
    await tab.keyboard.press("Enter");
    assert.equal(await focused(), expected);
  }
  await see.search("");
  await tab.focus("#more-button");
  await tab.keyboard.press("Enter");
  assert.equal(await focused(), (await see.tableRows())[25][4]);
});
