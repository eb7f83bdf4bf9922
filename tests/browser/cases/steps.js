// Zooming, links, and the browser's Back.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { INTERP } from "../program.js";

const { tab } = see;
const ZOOM = "zoom=MAIN.MAIN;Main.main;Main.runSource;Lang.Eval.run;Lang.Eval.eval";

test("a zoom has a link and a way out", async () => {
  await see.explore(INTERP, `#${ZOOM};Lang.Eval.variable`);
  assert.equal((await see.box("Lang.Eval.variable")).width, (await see.box("MAIN.MAIN")).width);
  await see.press("zoom out");
  assert.equal(await see.fragment(), `#${ZOOM}`);
  await see.press("show all");
  assert.equal(await see.fragment(), "");
});

test("Back undoes a zoom, a search and a change of metric, one at a time", async () => {
  await see.explore(INTERP);
  await see.clickBox("Lang.Eval.eval");
  await tab.keyboard.type("/apply");
  await see.press("alloc");
  await see.press("alloc");
  assert.equal(await see.fragment(), `#metric=alloc&${ZOOM}&search=apply`);

  await see.back();
  assert.equal(await see.fragment(), `#${ZOOM}&search=apply`);
  assert.match(await see.textOf("h1"), /time/);
  await see.back();
  assert.equal(await see.fragment(), `#${ZOOM}`);
  assert.equal(await tab.$eval("#search", (field) => field.value), "");
  assert.equal(await see.textOf("#shown"), "Zoomed in on Lang.Eval.eval.");
  await see.back();
  assert.equal(await see.fragment(), "");
  assert.equal(await see.textOf("#shown"), "");
});

test("Back from a first search stays on the page, and Enter ends a search", async () => {
  await see.explore(INTERP);
  await tab.keyboard.type("/Env\n.!?");
  await see.back();
  assert.equal(await see.fragment(), "#search=Env");
  await see.back();
  assert.equal(await see.textOf("#matched"), "");
});
