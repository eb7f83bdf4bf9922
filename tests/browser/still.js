// Holds the chart against the still picture that the command under it draws.
import assert from "node:assert/strict";
import { boxes, readPng, textOf } from "./browser.js";
import { read, sh } from "./program.js";

const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", "#39": "'" };

/** The boxes of the picture that is both NAME.svg and NAME.png. */
async function boxesIn(name) {
  const rects = /<rect x="(\d+)" y="(\d+)" width="(\d+)"[^>]*><title>([^<]*)</g;
  const found = [...read(`samples/${name}.svg`).matchAll(rects)].map(([, x, y, width, title]) => {
    const lines = title.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]).split("\n");
    return { name: lines[0], lines, width: Number(width), corner: [Number(x) + 1, Number(y) + 1] };
  });
  const corners = found.map(({ corner }) => corner);
  const { colours } = await readPng(read(`samples/${name}.png`, "base64"), corners);
  return found.map((each, place) => ({ ...each, fill: colours[place] }));
}

/** Runs the page's command where the profiles are, and returns the boxes of its pictures. */
export async function stillBoxes() {
  const command = await textOf("#command");
  const outputs = / -o (\w+)\.png/g;
  sh(`cd samples && ${command.replace(outputs, "$& -o $1.svg")}`);
  const found = [];
  for (const [, name] of command.matchAll(outputs)) found.push(...(await boxesIn(name)));
  return found;
}

/** A still picture's tooltip cuts a longer name short. */
const startOfName = ({ name }) => name.slice(0, 100);

/** A box's name and total. Shares are left out, since a still picture's are of what it shows. */
export const nameAndTotal = (box) =>
  `${startOfName(box)} ${box.lines.findLast((line) => line.startsWith("total")).replace(/ \(.*/, "")}`;

/** The two pictures differ in width, so their thinnest boxes need not be the same. */
const isFrame = ({ name, width }) => width >= 6 && !/thin frames?$/.test(name);

function splitOffSpanning(all) {
  const widest = Math.max(...all.map(({ width }) => width));
  const spans = ({ width }) => width >= widest - 1;
  return [all.filter(spans), all.filter((box) => !spans(box))];
}

/**
 * Each wide box of either must be in the other. In a zoomed chart, the boxes that span the width
 * may be the way there, which a still picture leaves out or gives only the zoom's weight.
 */
export async function assertSameAsStill({ describe = nameAndTotal } = {}) {
  const [chart, still] = [await boxes(), await stillBoxes()];
  const context = `${await textOf("#shown")}\n${await textOf("#command")}`;
  const assertAmong = (these, others, by) => {
    const known = others.filter(({ name }) => !/thin frames?$/.test(name)).map(by);
    const missing = these.filter(isFrame).map(by);
    assert.deepEqual(
      missing.filter((each) => !known.includes(each)),
      [],
      context,
    );
  };
  assert.ok(chart.some(isFrame), context);
  if (!context.includes("Zoomed in")) {
    assertAmong(chart, still, describe);
    assertAmong(still, chart, describe);
    return;
  }
  const [way, onChart] = splitOffSpanning(chart);
  const [stem, onStill] = splitOffSpanning(still);
  assertAmong(onChart, still, describe);
  assertAmong(onStill, chart, describe);
  const named = stem.filter(({ name }) => name !== "all");
  assertAmong(named, way, startOfName);
  if (!/Zoomed in on [\d,]+ thin/.test(context)) {
    assert.ok(
      named.some((box) => way.map(describe).includes(describe(box))),
      context,
    );
  }
}
