// The index of a batch that has a baseline.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { tab } from "../browser.js";
import { sh, stacks } from "../program.js";

const FUNCTION = "Network.HTTP.Client.Connection.readHeaders";
const INDEX = "compared/index.html";

const sides = {
  old: { a: 90000, b: 100000, c: 9000, same: 500 },
  new: { a: 99000, b: 50000, c: 18000, same: 500 },
};
for (const [side, weights] of Object.entries(sides)) {
  sh(`mkdir samples/${side}`);
  for (const [name, weight] of Object.entries(weights)) {
    stacks(`${side}/${name}.folded`, [`main;${FUNCTION} ${weight}`]);
  }
}
sh("flamefold batch samples/new --baseline samples/old --out-dir compared --quiet");

/** The elements that are shown, each with its text and its extent. */
const shown = (selector) =>
  tab.$$eval(selector, (elements) =>
    elements
      .filter((element) => element.checkVisibility())
      .map((element) => {
        const { left, right } = element.getBoundingClientRect();
        const isCut = element.scrollWidth > element.clientWidth;
        return { text: element.textContent, left, right, isCut };
      }),
  );

test("an index is ranked by change, and sorts by name and by amount", async () => {
  await see.visit(INDEX);
  const order = async () => (await shown("td.profile")).map(({ text }) => text[0]).join("");
  assert.equal(await order(), "cab");
  const headings = (await shown("h2, h3")).map(({ text }) => text).join();
  assert.match(headings, /c\.folded/);
  assert.doesNotMatch(headings, /same\.folded/);
  await see.press("Profile");
  assert.equal(await order(), "abc");
  await see.press("Before");
  assert.equal(await order(), "bac");
  await see.press("Before");
  assert.equal(await order(), "cab");
});

test("on a phone, an index has every function's name and figure in sight", async () => {
  await see.visit(INDEX, "", { width: 390, height: 800 });
  const names = (await shown("td")).filter(({ text }) => text.includes("readHeaders"));
  assert.equal(names.length, 6);
  for (const { left, right } of names) assert.ok(left >= 0 && right <= 390 && right - left > 300);
  const figures = await shown(".facts td.figure");
  assert.ok(figures.length > 0);
  assert.ok(figures.every(({ isCut }) => !isCut));
});

test("an index's thumbnails are turned dark only on a dark page", async () => {
  const filterIn = async (scheme) => {
    sh(`echo '<iframe style=color-scheme:${scheme} src=${INDEX}></iframe>' >framed.html`);
    await see.visit("framed.html");
    const frame = await (await tab.$("iframe")).contentFrame();
    return frame.$eval("img", (image) => getComputedStyle(image).filter);
  };
  assert.equal(await filterIn("light"), "none");
  assert.match(await filterIn("dark"), /invert/);
});

test("in a batch with two metrics, a row's link leads to that metric's picture", async () => {
  sh(`mkdir -p two/old two/new && cp samples/interp.prof two/old/a.prof
      cp samples/interp-slower.prof two/new/a.prof
      flamefold batch two/new --baseline two/old --metric time,alloc --out-dir two/out --quiet`);
  await see.visit("two/out/index.html", "", { width: 1280, height: 500 });
  const links = await tab.$$("td.profile a");
  assert.equal(links.length, 2);
  for (const link of links) {
    const [metric] = (await link.evaluate((a) => a.closest("tr").innerText)).match(
      /\b(time|alloc)/,
    );
    await link.click();
    const picture = await tab.evaluate(() => {
      const { top } = document.querySelector(":target").getBoundingClientRect();
      return [...document.images].find((image) => image.getBoundingClientRect().top >= top).src;
    });
    assert.ok(picture.includes(`a.prof.${metric}.`), `${metric}: ${picture}`);
  }
});

test("with no gate, regressions come before improvements, and −0.0% is no change", async () => {
  const weights = { faster: [9e6, 1e6], slower: [1e6, 1.1e6], steady: [9e8, 9e8 - 2e5] };
  sh("mkdir samples/earlier samples/later");
  for (const [name, [before, after]] of Object.entries(weights)) {
    stacks(`earlier/${name}.folded`, [`main;work ${before}`]);
    stacks(`later/${name}.folded`, [`main;work ${after}`]);
  }
  sh("flamefold batch samples/later --baseline samples/earlier --out-dir ranked --quiet");
  await see.visit("ranked/index.html");
  const names = (await shown("td.profile")).map(({ text }) => text.replace(/\..*/s, ""));
  assert.deepEqual(names, ["slower", "faster"]);
  assert.doesNotMatch(await tab.$eval("body", (body) => body.innerText), /−0\.0%/);
});
