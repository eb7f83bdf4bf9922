// Holds the page's script to tests/data/vectors.json, as tests/test_vectors.c holds the C. It needs
// no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { sh, sourcePath, stacks } from "./program.js";

const vectors = JSON.parse(readFileSync(sourcePath("tests/data/vectors.json"), "utf8"));

// The scripts' functions become globals. The last of them acts on a document as soon as it loads.
const scripts = readFileSync(sourcePath("src/html/page.mk"), "utf8").match(/src\S*\.js/g);
for (const path of scripts.slice(0, scripts.indexOf("src/html/page/main.js"))) {
  runInThisContext(readFileSync(sourcePath(path), "utf8"), path);
}
const page = globalThis;

function profileOf(lines) {
  const html = sh(`flamefold ${stacks("vector.folded", lines)} --format html`);
  const part = (id) => html.match(new RegExp(`id="${id}">([^<]*)<`))[1];
  return page.unpackProfile(part("data"), part("arrays"));
}

/** As in the C tests, each character is half the font's size wide. */
const measureAt = (size) => (text) => ([...text].length * size) / 2;

test("weights read as the vectors say", () => {
  for (const { unit, texts } of vectors.weights) {
    for (const [digits, text] of Object.entries(texts)) {
      const show = digits.startsWith("-") ? page.showChange : page.showWeight;
      assert.equal(show(unit, Number(digits)), text);
    }
  }
});

test("fractions read as the vectors say", () => {
  for (const { fraction, share, fall } of vectors.fractions) {
    assert.equal(page.showShare(fraction), share);
    assert.equal(page.showPoints(-fraction), fall);
  }
});

test("boxes lie where the vectors say", async () => {
  for (const { stacks, geometry, boxes } of vectors.layouts) {
    const profile = await profileOf(stacks);
    const tree = page.calleesTree(profile, profile.metrics[0], -1);
    const nameOf = ({ branch, bunch }) =>
      bunch ? `${bunch.to - bunch.from} thin` : (profile.frames[branch.frame]?.full ?? "all");
    const found = page
      .arrangeRows(profile, page.wholeOf(tree), geometry)
      .flatMap((row, place) =>
        row.map((box) => `${place}: ${box.left}-${box.right} ${nameOf(box)}`),
      );
    assert.deepEqual(found, boxes);
  }
});

test("texts are cut as the vectors say", () => {
  for (const { text, room, cut } of vectors.cuts) {
    assert.equal(page.fitText(measureAt(10), text, room), cut);
  }
});

test("boxes say what the vectors say", async () => {
  for (const { names, rows } of vectors.labels) {
    const { frames } = await profileOf(names.map((name) => `${name} 1`));
    const all = names.map((name) => frames.find(({ full }) => full === name).labels);
    const rivalries = page.compareNames(all);
    for (const { width, bold, texts } of rows) {
      const found = all.flatMap((labels) => {
        const look = { names: labels, figure: "12.5%", bold };
        const { name, figure } = page.chooseLabel(measureAt, 13, width, look, rivalries);
        return [name, figure].filter(Boolean);
      });
      assert.deepEqual(found, texts);
    }
  }
});
