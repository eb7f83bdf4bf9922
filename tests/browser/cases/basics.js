// The page's figures, colours and options are those of the still picture and the tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { INTERP, pageOf, read, sh, sourcePath, stacks } from "../program.js";
import { assertSameAsStill, stillBoxes } from "../still.js";

const { tab } = see;
const withColour = { describe: ({ lines, fill }) => `${lines} ${fill}` };
const background = (frame) => frame.$eval("body", (body) => getComputedStyle(body).backgroundColor);
const DARK = "rgb(20, 23, 28)";

test("the heading, tooltips and colours are the still picture's", async () => {
  await see.explore(INTERP);
  assert.equal(await see.textOf("h1"), "interp time, 2.12 s");
  await assertSameAsStill(withColour);
  await see.press("entries");
  await see.press("icicle");
  assert.equal((await see.boxes())[0].name, "MAIN.MAIN");
  await assertSameAsStill(withColour);
});

test("a palette pins a colour", async () => {
  sh(`echo '{"Lang.Eval": "#123456"}' > samples/palette.json`);
  await see.explore(`${INTERP} --palette samples/palette.json`);
  assert.equal((await see.box("Lang.Eval.eval")).fill, "#123456");
  await assertSameAsStill(withColour);
});

test("the table equals top's for every metric", async () => {
  await see.explore(INTERP);
  for (const metric of ["alloc", "entries", "time"]) {
    await see.press(metric);
    while (await see.isShown("#more")) await see.press("show more");
    const expected = sh(`flamefold top ${INTERP} --metric ${metric} --limit 0`)
      .split("\n")
      .filter((line) => /^ *\d/.test(line))
      .map((line) => line.trim().split(/ {2,}/).slice(0, 5))
      .filter((cells) => cells.length === 5 && cells[3] !== "0%");
    const shown = (await see.tableRows()).map((cells) => cells.slice(0, 5));
    assert.ok(expected.length > 50);
    assert.deepEqual(shown[0], expected[0]);
    assert.deepEqual(shown.map(String).sort(), expected.map(String).sort());
  }
});

test("the table sorts by a click on a heading", async () => {
  await see.explore(INTERP);
  await see.press("total");
  assert.equal((await see.tableRows())[0][4], "MAIN.MAIN");
  await see.press("function");
  const names = (await see.tableRows()).map((cells) => cells[4]);
  assert.deepEqual(names, [...names].sort());
});

test("a legend entry picks out its module", async () => {
  await see.explore(INTERP);
  await see.press("Data.Env ");
  assert.equal(await see.textOf("#matched"), "Matched: 33.2% (703 ms)");
  assert.notEqual((await see.box("Data.Env.!?")).fill, (await see.box("Main.main")).fill);
  await assertSameAsStill(withColour);
});

test("every highlight that the page was made with applies", async () => {
  const options = "--highlight variable --highlight tokenise --highlight-module Lang.Pretty";
  await see.explore(`${INTERP} ${options}`);
  const grey = (await see.box("Lang.Eval.eval")).fill;
  for (const name of ["Lang.Eval.variable", "Lang.Lexer.tokenise", "Lang.Pretty.pretty"]) {
    assert.notEqual((await see.box(name)).fill, grey, name);
  }
  assert.ok((await see.textOf("#command")).includes(options));
  await assertSameAsStill(withColour);

  await see.clickBox("Lang.Eval.eval");
  assert.match(await see.textOf("#command"), /--highlight variable -o/);
  await stillBoxes();
  await see.press("highlight variable, tokenise, Lang.Pretty");
  assert.notEqual((await see.box("Lang.Eval.eval")).fill, grey);
});

test("the theme, font and row height that the page was made with apply", async () => {
  await see.explore(`${INTERP} --theme dark`);
  assert.equal(await background(tab), DARK);
  await assertSameAsStill(withColour);

  await see.explore(`${INTERP} --font 'DejaVu Sans Mono' --font-size 16 --row-height 30`);
  const { rects, texts } = await see.painted();
  assert.equal(rects[0].height, 29);
  assert.match(texts.find(({ text }) => text === "MAIN.MAIN").font, /16px "DejaVu Sans Mono"/);
});

test("with no theme, or auto, the page follows the browser", async () => {
  // A frame prefers the colour scheme of its element, in a browser that prefers light too.
  const frames = ["", " --theme auto", " --theme light"].map(
    (theme) => `<iframe style=color-scheme:dark src=${pageOf(INTERP + theme)}></iframe>`,
  );
  sh(`echo '${frames.join("")}' > frames.html`);
  await see.visit("frames.html");
  const colours = await Promise.all(tab.mainFrame().childFrames().map(background));
  assert.deepEqual(colours, [DARK, DARK, "rgb(255, 255, 255)"]);
});

test("a box that a call graph does not prove is hatched", async () => {
  const hatched = async () => {
    const [all, { hatched }] = [await see.boxes(), await see.painted()];
    return all.filter(({ left, top }) => hatched.some(({ x, y }) => x === left && y === top));
  };
  await see.explore(INTERP);
  assert.deepEqual(await hatched(), []);
  await see.explore(sourcePath("tests/data/decorator.pstats"));
  const names = (await hatched()).map(({ name }) => name).join();
  assert.match(names, /price/);
  assert.doesNotMatch(names, /<module>/);
  assert.match(await see.textOf("#shown"), /^Hatched: a guess/);
});

test("locations are links with --source-url", async () => {
  await see.explore(`${INTERP} --source-url 'https://example.org/{file}#L{line}'`);
  const hrefOf = (selector) => tab.$eval(selector, (link) => link.href);
  assert.equal(await hrefOf("#functions a"), "https://example.org/Lang/Eval.hs#L16");
  await see.clickBox("Lang.Eval.variable");
  assert.equal(await hrefOf("#status a"), "https://example.org/Lang/Eval.hs#L26");
});

test("names that look like markup or commands stay text", async () => {
  const names = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(2)>",
    "<!--<script>",
    "'\"$(touch owned)`id`",
    "__proto__",
  ];
  const file = stacks(
    "<b>.folded",
    names.map((name, i) => `main;${name} ${9 - i}`),
  );
  const nonsense = "#view=nonsense&metric=%3Cb%3E&zoom=x;y&thin=9-1&sort=z&half=q&of=r&pick=s";
  await see.explore(`'${file}' --title '</title><i>'`, nonsense);
  assert.equal(await tab.title(), "</title><i>");
  const listed = (await see.tableRows()).map((cells) => cells[4]);
  assert.deepEqual(listed, [...names, "main"]);
  await see.clickBox(names[3]);
  await assertSameAsStill();
  assert.equal(await tab.$("img"), null);
  assert.equal(sh("find . -name owned"), "");
});

test("a batch's index shows its thumbnails and leads to the explorer", async () => {
  sh(`mkdir -p 'in/a b' && cp ${INTERP} 'in/a b/#1?<i>.prof' && touch in/empty.prof`);
  sh("flamefold batch in --formats svg,html --out-dir out; test $? = 1");
  assert.doesNotMatch(read("out/index.html"), /(href|src)="(\/|\w+:\/)/);
  await see.visit("out/index.html");
  await tab.waitForFunction(() => document.querySelector("img").naturalWidth > 0);
  assert.match(await see.textOf("body"), /a b\/#1\?<i>\.prof/);
  await Promise.all([tab.waitForNavigation(), tab.click("a[href$='.html']")]);
  await tab.waitForSelector("body[data-ready]");
});
