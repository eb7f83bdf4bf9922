// Holds the chart against the still picture that the command under it draws.
import assert from "node:assert/strict";
import { boxes, readPng, textOf } from "./browser.js";
import { read, sh } from "./program.js";

const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", "#39": "'" };

/** Runs the page's command where the profiles are, and returns the picture's boxes. */
export async function stillBoxes() {
  sh(`cd samples && ${await textOf("#command")} -o view.svg --max-depth 0`);
  const rects = /<rect x="(\d+)" y="(\d+)" width="(\d+)"[^>]*><title>([^<]*)</g;
  const found = [...read("samples/view.svg").matchAll(rects)].map(([, x, y, width, title]) => {
    const lines = title.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]).split("\n");
    return { name: lines[0], lines, width: Number(width), corner: [Number(x) + 1, Number(y) + 1] };
  });
  const corners = found.map(({ corner }) => corner);
  const { colours } = await readPng(read("samples/view.png", "base64"), corners);
  return found.map((each, place) => ({ ...each, fill: colours[place] }));
}

/** A box's name and total. Shares are left out, since a still picture's are of what it shows. */
export const nameAndTotal = ({ name, lines }) => `${name} ${lines.at(-1).replace(/ \(.*/, "")}`;

/**
 * Each wide box of either must be in the other; the two differ in width, so the thinnest need not.
 * The chart's first `skipped` rows, counted from its bottom if negative, lead to the zoom.
 */
export async function assertSameAsStill({ skipped = 0, describe = nameAndTotal } = {}) {
  const all = await boxes();
  const tops = [...new Set(all.map(({ top }) => top))];
  const kept = skipped < 0 ? tops.slice(0, skipped) : tops.slice(skipped);
  const chart = all.filter(({ top }) => kept.includes(top));
  const still = await stillBoxes();
  const isFrame = ({ name, width }) => width >= 6 && !/thin frames?$/.test(name);
  assert.ok(chart.filter(isFrame).length > 0);
  for (const [these, others] of [
    [chart, still],
    [still, chart],
  ]) {
    const known = others.map(describe);
    const missing = these.filter((each) => isFrame(each) && !known.includes(describe(each)));
    assert.deepEqual(missing.map(describe), [], await textOf("#command"));
  }
}
