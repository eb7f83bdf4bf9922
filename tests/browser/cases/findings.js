// Findings lead the explorer, and the libraries fold away.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { DIFF, REPEATS, sh } from "../program.js";
import { assertSameAsStill } from "../still.js";

const GO = "samples/logdigest.pprof";
const TALL = { width: 1232, height: 1400 };
const findings = () => see.tab.$$eval("#findings li", (all) => all.map((li) => li.textContent));
const findingsOf = (words) => JSON.parse(sh(`flamefold ${words} --format json`)).findings;

test("each metric is led by the findings of top", async () => {
  await see.explore("samples/shop.jfr.gz");
  for (const metric of ["alloc", "samples"]) {
    await see.press(metric);
    const printed = sh(`COLUMNS=999 flamefold top samples/shop.jfr.gz --metric ${metric}`);
    const lines = printed.match(/(?<=^[❶❷❸] ).*/gm).map((line) => line.replace(", at ", " "));
    assert.deepEqual(await findings(), lines);
  }
});

for (const [words, table] of [
  [GO, `top ${GO}`],
  ["samples/render.cpuprofile --order time", "top samples/render.cpuprofile"],
  [DIFF, DIFF],
  [REPEATS, REPEATS],
]) {
  test(`a click on a finding goes to its box, in ${words}`, async () => {
    const expected = findingsOf(table);
    assert.ok(expected.length > 0);
    await see.explore(words, "", TALL);
    assert.ok((await see.labels()).includes("1"));
    for (const [place, { name }] of expected.entries()) {
      await see.tab.click(`#findings li:nth-child(${place + 1}) button`);
      const [reached] = (await see.textOf("#status")).split(" · ");
      assert.ok(reached.includes(name), reached);
      assert.ok((await see.box(reached)).width >= 98);
    }
  });
}

test("one switch leaves the own code, and the library calls that it makes", async () => {
  await see.explore(GO, "", TALL);
  const [{ full_name: cause, through }] = findingsOf(`top ${GO}`);
  const before = await see.box(cause);
  await see.press("fold libraries");
  const names = (await see.boxes()).map(({ name }) => name);
  assert.ok(!names.includes("regexp.Compile") && !names.includes("runtime.main"));
  assert.deepEqual((await see.box(cause)).lines, before.lines);
  const [self, total] = (await see.box(through.full_name)).lines.slice(-2);
  assert.equal(self.replace("self", "total"), total);
  assert.equal((await see.tableRows())[0][4], through.full_name);
  await assertSameAsStill();
  await see.press("fold libraries");
  await see.box("regexp.Compile");
});
