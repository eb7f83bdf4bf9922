// The pages that have a still picture above their command's table.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { pageOf, sh } from "../program.js";

const { tab } = see;
const HEAP = "heap samples/till.hp";
const LATENCY = "latency samples/quotes.eventlog";
const TIMELINE = "timeline samples/server.eventlog";
const TREND = "trend samples/history/*";
const PHONE = { width: 390, height: 800 };

/** The words in the picture that is shown, each with its place and its size on the screen. */
const pictureWords = (frame = tab) =>
  frame.$$eval("figure text", (texts) =>
    texts
      .map((text) => ({ text, rect: text.getBoundingClientRect() }))
      .filter(({ rect }) => rect.width > 0)
      .map(({ text, rect }) => ({
        text: text.textContent,
        x: rect.x + rect.width / 2,
        y: rect.y + rect.height / 2,
        size: text.getAttribute("font-size") * text.getScreenCTM().a,
      })),
  );

const lowest = async (text) => (await pictureWords()).findLast((each) => each.text.includes(text));

for (const words of [HEAP, LATENCY, TIMELINE, TREND]) {
  test(`the page of ${words} has the command's table`, async () => {
    const lines = sh(`flamefold ${words} --format markdown`).match(/^\| (?!---).*/gm);
    const printed = lines.map((line) => line.split("|").slice(1, -1));
    await see.visit(pageOf(words));
    const shown = await tab.$$eval("tr", (rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
    const plain = (cell) => cell.replace(/[`\\]/g, "").trim();
    assert.deepEqual(
      shown,
      printed.map((cells) => cells.map(plain)),
    );
  });

  test(`the page of ${words} can be read on a phone`, async () => {
    await see.visit(pageOf(words), "", PHONE);
    const sizes = (await pictureWords()).map(({ size }) => size);
    assert.ok(sizes.length > 10 && Math.min(...sizes) >= 10, `${Math.min(...sizes)} px`);
    const right = await tab.$$eval("td, figure", (all) =>
      Math.max(...all.map((each) => each.getBoundingClientRect().right)),
    );
    assert.ok(right <= PHONE.width, `${right} px`);
  });

  test(`the picture of ${words} follows a dark browser, unless a theme was chosen`, async () => {
    for (const [options, expected] of [
      ["", "#14171c"],
      [" --theme light", "#ffffff"],
    ]) {
      const page = pageOf(words + options);
      sh(`echo '<iframe width=1240 style=color-scheme:dark src=${page}></iframe>' > framed.html`);
      await see.visit("framed.html");
      // Beside the picture, and in its margin.
      const places = [
        [12, 60],
        [34, 60],
      ];
      const { colours } = await see.readPng(await tab.screenshot({ encoding: "base64" }), places);
      assert.deepEqual(colours, [expected, expected]);
    }
  });
}

test("the timeline's page states the longest GC pause", async () => {
  const { generations } = JSON.parse(
    sh("flamefold latency samples/server.eventlog --format json"),
  ).gc;
  const longest = Math.max(...generations.map((each) => each.longest)) / 1e6;
  await see.visit(pageOf(TIMELINE));
  assert.ok((await see.textOf("body")).includes(`the longest took ${longest.toFixed(2)} ms`));
});

test("a band has its tooltip also far from its name, and so has each row", async () => {
  for (const [words, name, aside] of [
    [HEAP, "catalogue", 300],
    [TREND, "price", -150],
    [TIMELINE, "warm-up", 500],
    [LATENCY, "import at", 500],
  ]) {
    await see.visit(pageOf(words), "", { width: 1280, height: 1500 });
    const { x, y } = await lowest(name);
    await tab.mouse.move(x + aside, y);
    assert.ok(await see.isShown("#tooltip"), words);
    assert.ok((await see.textOf("#tooltip")).split("\n")[0].includes(name), words);
    await tab.mouse.move(1, 1);
    assert.equal(await see.isShown("#tooltip"), false);
  }
});

test("a click on a finding goes to its band or row", async () => {
  for (const [words, sentence, name] of [
    [HEAP, "sales", "sales"],
    [TREND, "validate", "validate"],
    [TIMELINE, "stops", "GC"],
  ]) {
    await see.visit(pageOf(words), "", { width: 1280, height: 400 });
    const { x, y } = (await pictureWords()).find(({ text }) => text.includes(sentence));
    await tab.mouse.click(x, y);
    await see.settle();
    const { left, right, top, bottom } = await tab.$eval(":target", (target) =>
      target.getBoundingClientRect().toJSON(),
    );
    assert.ok(top < 400 && bottom > 0);
    const isWithin = ({ x, y }) => x > left && x < right && y > top && y < bottom;
    assert.ok(
      (await pictureWords()).filter(isWithin).some(({ text }) => text.includes(name)),
      words,
    );
  }
});
