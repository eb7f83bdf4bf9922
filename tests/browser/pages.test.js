// Drives the HTML pages in Chromium. FLAMEFOLD names the program, and CHROMIUM the browser if it is
// not `chromium` on the PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROW_HEIGHT = 20;
const folder = mkdtempSync(join(tmpdir(), "flamefold-pages-"));
const shellOptions = {
  cwd: folder,
  env: { ...process.env, PATH: `${folder}:${process.env.PATH}` },
};
const sh = (line) =>
  execFileSync("sh", ["-c", line], { ...shellOptions, stdio: "pipe" }).toString();
let browser;
let problems = [];
let requests = [];

before(async () => {
  symlinkSync(resolve(process.env.FLAMEFOLD), join(folder, "flamefold"));
  cpSync(fileURLToPath(new URL("../../samples", import.meta.url)), join(folder, "samples"), {
    recursive: true,
  });
  sh("flamefold samples/interp.prof -o interp.html");
  sh("flamefold diff samples/interp.prof samples/interp-slower.prof -o diff.html");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? sh("command -v chromium").trim(),
  });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const seen = problems;
  [problems, requests] = [[], []];
  assert.deepEqual(seen, []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function visit(file, fragment = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(20000);
  page.on("console", (message) => {
    // Chromium's advice on reading pixels is about these tests, not the page.
    if (!message.text().includes("getImageData")) problems.push(message.text());
  });
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(folder, file)) + fragment);
  return page;
}

async function explore(...where) {
  const page = await visit(...where);
  await page.waitForSelector("body[data-ready]");
  return page;
}

/** A place in the chart, by its share of the width and its row from the root. */
async function spot(page, across, row, downwards = false) {
  const { width, height } = await page.locator("#canvas").boundingBox();
  const y = (row + 0.5) * ROW_HEIGHT;
  return { position: { x: width * across, y: downwards ? y : height - y } };
}

async function tooltipAt(page, ...place) {
  await page.hover("#canvas", await spot(page, ...place));
  return (await page.textContent("#tooltip")).split("\n");
}

async function colourAt(page, ...place) {
  const { x, y } = (await spot(page, ...place)).position;
  const read = (canvas, at) => [...canvas.getContext("2d").getImageData(at.x, at.y - 8, 1, 1).data];
  return (await page.$eval("#canvas", read, { x, y })).slice(0, 3);
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const tableOf = (page) =>
  page.$$eval("#functions tr", (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

/** Runs the command that the page shows, and returns the words in its picture. */
async function stillPicture(page) {
  sh((await page.textContent("#command")).replace(/view\.png$/, "view.pdf"));
  return sh("pdftotext view.pdf -");
}

test("the page asks for nothing but itself", async () => {
  const page = await explore("interp.html");
  await press(page, "callers");
  assert.deepEqual(requests, [pathToFileURL(join(folder, "interp.html")).href]);
});

test("the heading and tooltip give the profile's figures", async () => {
  const page = await explore("interp.html");
  assert.equal(await page.textContent("h1"), "interp time, 2.12 s");
  assert.match(await page.textContent("#lead"), /Lang\.Eval\.eval 19\.1% \(404 ms\)/);
  const tooltip = await tooltipAt(page, 0.1, 5);
  assert.equal(tooltip[0], "Lang.Eval.variable");
  assert.ok(sh("flamefold samples/interp.prof").includes(`<title>${tooltip.join("\n")}</title>`));
});

test("a box has the colour that it has in the still picture", async () => {
  writeFileSync(join(folder, "palette.json"), '{"Lang.Eval": "#123456"}');
  sh("flamefold samples/interp.prof --palette palette.json -o pinned.html");
  assert.deepEqual(await colourAt(await explore("pinned.html"), 0.2, 4), [0x12, 0x34, 0x56]);
});

test("the table equals top's for every metric", async () => {
  const page = await explore("interp.html");

  for (const metric of ["alloc", "entries", "time"]) {
    await press(page, metric);
    while (await page.isVisible("#more")) await page.click("#more-button");
    const expected = sh(`flamefold top samples/interp.prof --metric ${metric} --limit 0`)
      .split("\n")
      .slice(3, -1)
      .map((line) => line.trim().split(/ {2,}/).slice(0, 5))
      .filter((cells) => cells[3] !== "0%");
    const shown = (await tableOf(page)).map((cells) => cells.slice(0, 5));
    assert.ok(expected.length > 50);
    assert.deepEqual(shown[0], expected[0]);
    assert.deepEqual(shown.map(String).sort(), expected.map(String).sort());
  }
});

test("the table sorts by a click on a heading", async () => {
  const page = await explore("interp.html");
  await page.click("[data-key='sort total']");
  assert.equal((await tableOf(page))[0][4], "MAIN.MAIN");
  await page.click("[data-key='sort name']");
  const names = (await tableOf(page)).map((cells) => cells[4]);
  assert.deepEqual(names, [...names].sort());
});

test("zoom has a way back, a link, and a command", async () => {
  const page = await explore("interp.html");
  await page.click("#canvas", await spot(page, 0.1, 5));
  assert.equal((await tooltipAt(page, 0.99, 5))[0], "Lang.Eval.variable");
  assert.match(await stillPicture(page), /Shown: 26\.4%/);

  const linked = await explore("interp.html", new URL(page.url()).hash);
  assert.equal((await tooltipAt(linked, 0.99, 5))[0], "Lang.Eval.variable");
  await press(linked, "zoom out");
  assert.equal((await tooltipAt(linked, 0.99, 4))[0], "Lang.Eval.eval");
  await press(linked, "show all");
  assert.equal(new URL(linked.url()).hash, "");

  await page.goBack();
  await page.waitForSelector("#out:disabled");
  assert.equal((await tooltipAt(page, 0.7, 5))[0], "Lang.Parser.expr");
});

test("frames too thin to draw appear on zooming", async () => {
  sh("printf 'a;wide 98000\\na;narrow 1800\\na;narrow;tiny 200\\n' | flamefold -o thin.html");
  const page = await explore("thin.html");
  assert.match((await tooltipAt(page, 0.9812, 2))[0], /too thin/);
  await page.click("#canvas", await spot(page, 0.995, 1));
  assert.equal((await tooltipAt(page, 0.05, 2))[0], "tiny");
});

test("search gives the share that --highlight does", async () => {
  const page = await explore("interp.html");
  for (const text of ["data\\.env", "Lang.Parser.<|>"]) {
    await page.fill("#search", text);
    const share = (await page.textContent("#matched")).replace("Matched: ", "");
    assert.ok((await stillPicture(page)).includes(`with a total of ${share}`), share);
  }
  assert.deepEqual(
    (await tableOf(page)).map((cells) => cells[4]),
    ["Lang.Parser.<|>"],
  );
  await page.fill("#search", "no such (name");
  assert.equal(await page.textContent("#matched"), "No match");
});

test("a legend entry picks out its module", async () => {
  const page = await explore("interp.html");
  const [evaluator, environment] = [await colourAt(page, 0.2, 4), await colourAt(page, 0.1, 6)];
  await page.click("[data-key='legend Data.Env']");
  assert.notDeepEqual(await colourAt(page, 0.2, 4), evaluator);
  assert.deepEqual(await colourAt(page, 0.1, 6), environment);
  assert.match(await page.textContent("#matched"), /33\.2%/);
  assert.match(await stillPicture(page), /Highlighted: Data\.Env, with a total of 33\.2%/);
});

test("icicle and callers turn the tree", async () => {
  const page = await explore("interp.html");
  await press(page, "icicle");
  assert.equal((await tooltipAt(page, 0.5, 0, true))[0], "MAIN.MAIN");
  await press(page, "callers");
  const hottest = await tooltipAt(page, 0.05, 1, true);
  assert.deepEqual([hottest[0], hottest[2]], ["Lang.Eval.eval", "total 404 ms (19.1%)"]);
  assert.match(await stillPicture(page), /Reversed/);

  await press(page, "flame");
  await page.click("#canvas", await spot(page, 0.1, 6));
  await press(page, "callers");
  assert.equal((await tooltipAt(page, 0.5, 0, true))[2], "total 490 ms (23.1%)");
  assert.equal((await tooltipAt(page, 0.5, 1, true))[0], "Lang.Eval.variable");
  assert.match(await stillPicture(page), /490 ms/);
});

test("the keyboard moves, zooms and searches", async () => {
  const page = await explore("interp.html");
  await page.focus("#canvas");
  for (const key of ["ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#status"), /^Main\.CAF:e1_rbMf/);
  await page.keyboard.press("Enter");
  assert.match(page.url(), /zoom=MAIN\.MAIN%3BMain\.CAF/);
  await page.keyboard.press("Escape");
  await page.keyboard.type("/arith");
  assert.equal(new URL(page.url()).hash, "#search=arith");
});

test("a diff leads to the change", async () => {
  const page = await explore("diff.html");
  const [first] = await tableOf(page);
  assert.deepEqual(
    [first[0], first[1], first[2], first[6]],
    ["+5.34 s", "72 ms", "5.41 s", "Lang.Eval.variable"],
  );
  const [red, , blue] = await colourAt(page, 0.5, 5);
  assert.ok(red > 2 * blue);
  await page.click("#canvas", await spot(page, 0.5, 5));
  assert.match(await stillPicture(page), /Largest change/);
  await press(page, "callers");
  assert.equal((await tooltipAt(page, 0.5, 1, true))[0], "Lang.Eval.eval");
});

test("dark follows the system, and a phone needs no sideways scrolling", async () => {
  for (const file of ["interp.html", "diff.html"]) {
    const page = await explore(file, "", {
      colorScheme: "dark",
      viewport: { width: 360, height: 700 },
    });
    assert.equal(
      await page.$eval("body", (body) => getComputedStyle(body).backgroundColor),
      "rgb(20, 23, 28)",
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

test("hostile names are shown as text", async () => {
  const names = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(2)>",
    "<!--<script>",
    "'\"$(touch owned)`id`",
    "__proto__",
  ];
  writeFileSync(
    join(folder, "<b>.folded"),
    names.map((name, i) => `main;${name} ${9 - i}\n`).join(""),
  );
  sh("flamefold '<b>.folded' --title '</title><i>' -o hostile.html");
  const page = await explore("hostile.html", "#view=nonsense&metric=%3Cb%3E&zoom=x;y&sort=z");
  assert.equal(await page.title(), "</title><i>");
  assert.deepEqual(
    (await tableOf(page)).map((cells) => cells[4]),
    [...names, "main"],
  );
  await page.click("#canvas", await spot(page, 0.75, 1));
  assert.ok((await stillPicture(page)).includes(names[3]));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(sh("ls owned 2>/dev/null || true"), "");
});

test("a batch's index shows its thumbnails and leads to the explorer", async () => {
  sh("mkdir -p 'in/a b' && cp samples/interp.prof 'in/a b/#1?<i>.prof' && touch in/empty.prof");
  spawnSync(
    "flamefold",
    ["batch", "in", "--formats", "svg,html", "--out-dir", "out"],
    shellOptions,
  );
  assert.doesNotMatch(
    readFileSync(join(folder, "out/index.html"), "utf8"),
    /(href|src)="(\/|\w+:\/)/,
  );
  const page = await visit("out/index.html");
  await page.waitForFunction(() => document.querySelector("img").naturalWidth === 1200);
  assert.match(await page.textContent("body"), /empty\.prof[^]*a b\/#1\?<i>\.prof/);
  await page.getByRole("link", { name: "explore" }).click();
  await page.waitForSelector("body[data-ready]");
});
