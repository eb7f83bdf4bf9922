// Drives a batch's index in Chromium. FLAMEFOLD and CHROMIUM are as for pages.test.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const FUNCTION = "Network.HTTP.Client.Connection.readHeaders";
const folder = mkdtempSync(join(tmpdir(), "flamefold-index-"));
let browser;

before(async () => {
  const sides = {
    old: { a: 90000, b: 100000, c: 9000, same: 500 },
    new: { a: 99000, b: 50000, c: 18000, same: 500 },
  };
  for (const [side, weights] of Object.entries(sides)) {
    mkdirSync(join(folder, side));
    for (const [name, weight] of Object.entries(weights)) {
      writeFileSync(join(folder, side, `${name}.folded`), `main;${FUNCTION} ${weight}\n`);
    }
  }
  const words = ["batch", "new", "--baseline", "old", "--out-dir", "out", "--quiet"];
  execFileSync(resolve(process.env.FLAMEFOLD), words, { cwd: folder });
  browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function visit(options) {
  const page = await browser.newPage(options);
  await page.goto(pathToFileURL(join(folder, "out/index.html")).href);
  return page;
}

test("the table is ranked by change, and sorts by name and by amount", async () => {
  const page = await visit();
  const order = async () =>
    (await page.locator("td.profile").allTextContents()).map((name) => name[0]).join("");
  assert.equal(await order(), "cba");
  assert.equal(await page.getByRole("heading", { name: "same.folded" }).isVisible(), false);
  await page.getByRole("button", { name: "Profile" }).click();
  assert.equal(await order(), "abc");
  await page.getByRole("button", { name: "Before" }).click();
  assert.equal(await order(), "bac");
  await page.getByRole("button", { name: "Before" }).click();
  assert.equal(await order(), "cab");
});

test("on a phone, every function's name and figure is in sight", async () => {
  const page = await visit({ viewport: { width: 390, height: 800 } });
  const cells = await page.locator("td:visible", { hasText: FUNCTION }).all();
  assert.equal(cells.length, 6);
  for (const cell of cells) {
    const box = await cell.boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= 390 && box.width > 300);
  }
  const figures = page.locator(".facts td.figure:visible");
  assert.ok(
    await figures.evaluateAll((all) => all.every((td) => td.scrollWidth <= td.clientWidth)),
  );
});

test("thumbnails are turned dark only on a dark page", async () => {
  const filterIn = async (colorScheme) =>
    (await visit({ colorScheme })).evaluate(() => getComputedStyle(document.images[0]).filter);
  assert.equal(await filterIn("light"), "none");
  assert.match(await filterIn("dark"), /invert/);
});
