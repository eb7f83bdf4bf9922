// What someone who has only the page gets from it.
import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as see from "../browser.js";
import { downloads } from "../launch.js";
import { folder, INTERP, pageOf, read, sh, stacks } from "../program.js";

/** Presses the button, and returns the file in base64 once the browser has written it. */
async function save(name) {
  await see.press("save as PNG");
  const path = join(downloads, name);
  for (let tries = 0; tries < 600 && !(existsSync(path) && statSync(path).size); tries++) {
    await setTimeout(50);
  }
  return read(`downloads/${name}`, "base64");
}

test("the view is saved as a PNG, with its heading and legend", async () => {
  await see.explore(INTERP, "#zoom=MAIN.MAIN;Main.main&search=variable");
  const { fill } = await see.box("Lang.Eval.variable");
  const png = await save("interp-time.png");
  const { rects, texts } = await see.painted();
  const words = texts.map(({ text }) => text).join("");
  for (const part of ["interp time, 2.12 s", "Zoomed in on Main.main", "26.5%", "Data.Env 33.2%"]) {
    assert.ok(words.includes(part), part);
  }
  const { x, y } = rects.find((rect) => rect.fill === fill && rect.width > 100);
  const places = [
    [0, 0],
    [2 * (16 + x + 1), 2 * (8 + y + 1)],
  ];
  const { width, colours } = await see.readPng(png, places);
  assert.equal(width, 2 * (32 + (await see.tab.$eval("#chart", (chart) => chart.clientWidth))));
  assert.deepEqual(colours, ["#ffffff", fill]);
});

test("a flame chart is saved with its axis, and with the rows that are out of sight", async () => {
  await see.explore("samples/render.cpuprofile --order time", "#from=0.3s&to=0.4s", {
    width: 1280,
    height: 200,
  });
  assert.ok(!(await see.labels()).includes("render"));
  await save("render.cpuprofile-time.png");
  const labels = await see.labels();
  assert.ok(labels.includes("350 ms") && labels.includes("render"));
});

test("of a view too tall for a PNG, the part around what is in sight is saved", async () => {
  const levels = Array.from({ length: 2000 }, (_, level) => `level${level}`);
  await see.explore(stacks("tall.folded", [`${levels.join(";")} 1`]), "#search=level1000");
  const png = await save("tall.folded-samples.png");
  const labels = await see.labels();
  assert.ok(labels.includes("level1000"));
  assert.match(labels.join(""), /\d+ of 2,000 rows are shown/);
  const { width, height } = await see.readPng(png, []);
  assert.ok(height > 4000 && width * height <= 16e6);
});

test("the page names none of the sender's folders", async () => {
  sh(`mkdir -p secret/old secret/new && echo '{}' > secret/colours.json
      cp ${INTERP} secret/old/a.prof && head -c 30000 ${INTERP} > secret/new/a.prof`);
  const options = `--palette ${folder}/secret/colours.json`;
  const one = `${folder}/secret/new/a.prof ${options}`;
  const two = `diff secret/old/a.prof ${folder}/secret/new/a.prof ${options}`;
  sh("flamefold batch secret/new --baseline secret/old --formats html --out-dir report");
  const pages = [read(pageOf(one)), read(pageOf(two)), sh("cat report/a.prof*.html")];
  for (const text of pages) assert.doesNotMatch(text, /.{0,40}(secret|flamefold-pages)/);

  await see.explore(one);
  assert.match(await see.textOf("#command"), /^flamefold a\.prof .*--palette colours\.json/);
  await see.explore(two);
  assert.equal(await see.textOf("#subtitle"), "from old/a.prof to new/a.prof");
});

test("the page asks for nothing but itself", async () => {
  const requests = [];
  const note = (request) => requests.push(request.url());
  see.tab.on("request", note);
  await see.explore(INTERP);
  await see.press("callers");
  see.tab.off("request", note);
  assert.deepEqual(
    requests.filter((url) => !/^(data|about):/.test(url) && !url.endsWith(pageOf(INTERP))),
    [],
  );
  assert.match(read(pageOf(INTERP)), /Content-Security-Policy" content="default-src 'none'/);
});
