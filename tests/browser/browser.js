// One browser with one tab, and the ways in which the tests use it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";
import { folder, pageOf } from "./program.js";

export const ROW_HEIGHT = 19;

const browser = await launch();
after(() => browser.close());

export const tab = await browser.newPage();
tab.setDefaultTimeout(30000);

const problems = [];
tab.on("pageerror", (error) => problems.push(error.message));
tab.on("dialog", (dialog) => problems.push(dialog.message()));
tab.on("console", (message) => message.type() === "error" && problems.push(message.text()));
afterEach(() => assert.deepEqual(problems.splice(0), []));

// A canvas cannot be asked what it shows, so note what was last painted on one.
await tab.evaluateOnNewDocument(() => {
  const { prototype } = CanvasRenderingContext2D;
  const watch = (method, note) => {
    const original = prototype[method];
    prototype[method] = function (...values) {
      if (this.canvas.id !== "strip") note(this, ...values);
      return original.apply(this, values);
    };
  };
  watch("scale", () => (window.painted = { rects: [], texts: [], hatched: [] }));
  watch("stroke", () => window.painted.hatched.push({ ...window.painted.rects.at(-1) }));
  watch("fillRect", ({ fillStyle }, x, y, width, height) =>
    window.painted?.rects.push({ x, y, width, height, fill: fillStyle }),
  );
  watch("fillText", ({ font }, text, x, y) =>
    window.painted?.texts.push({ text, x, y, font, bold: /^(bold|700)/.test(font) }),
  );
});

export async function visit(file, fragment = "", viewport = { width: 1280, height: 900 }) {
  await tab.goto("about:blank");
  await tab.setViewport(viewport);
  await tab.goto(pathToFileURL(join(folder, file)) + fragment);
}

/** Opens the page that flamefold makes from `words`. */
export async function explore(words, ...rest) {
  await visit(pageOf(words), ...rest);
  await tab.waitForFunction(() => document.body.dataset.ready, { polling: 10 });
}

/** Waits until scrolling and resizing have been dealt with. */
export const settle = () =>
  tab.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

export const textOf = (selector) => tab.$eval(selector, (element) => element.textContent);
export const isShown = (selector) => tab.$eval(selector, (element) => !element.hidden);
export const fragment = () => tab.evaluate(() => decodeURIComponent(location.hash));
export const painted = () => tab.evaluate(() => window.painted);
export const labels = async () => (await painted()).texts.map(({ text }) => text);

export const tableRows = () =>
  tab.$$eval("#functions tr", (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

/** Clicks the button that reads `name`, or else the first that starts so. */
export async function press(name) {
  const middle = await tab.$$eval(
    "button",
    (buttons, name) => {
      const button =
        buttons.find((each) => each.textContent === name) ??
        buttons.find((each) => each.textContent.startsWith(name));
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },
    name,
  );
  await tab.mouse.click(...middle);
}

/** As if it were pasted. */
export const search = (text) =>
  tab.$eval(
    "#search",
    (field, text) => {
      field.focus();
      field.value = text;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );

export const back = () =>
  tab.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        history.back();
      }),
  );

/** The boxes in sight, from the top down, with their places in the window and their tooltips. */
export const boxes = () =>
  tab.evaluate((boxHeight) => {
    const canvas = document.getElementById("canvas");
    canvas.scrollIntoView({ block: "nearest" });
    const { left, top, bottom } = canvas.getBoundingClientRect();
    const found = new Map();
    for (const rect of window.painted.rects) {
      const [x, y] = [left + rect.x + Math.floor(rect.width / 2), top + rect.y + 9];
      const isBox = rect.height === boxHeight && y > top && y < bottom;
      const within = [...found.values()].some(
        (box) => box.y === y && x >= left + box.left && x < left + box.left + box.width,
      );
      if (!isBox || within) continue;
      canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
      const lines = document.getElementById("tooltip").textContent.split("\n");
      const { width, fill } = rect;
      found.set(rect, { name: lines[0], lines, x, y, left: rect.x, top: rect.y, width, fill });
    }
    canvas.dispatchEvent(new PointerEvent("pointerleave"));
    return [...found.values()];
  }, ROW_HEIGHT - 1);

/** The widest box with this name. */
export async function box(name) {
  const named = (await boxes()).filter((each) => each.name === name);
  assert.ok(named.length > 0, `no box is called ${name}`);
  return named.sort((a, b) => b.width - a.width)[0];
}

export async function clickBox(name) {
  const { x, y } = await box(name);
  await tab.mouse.click(x, y);
}

/** The size of a PNG, and its colours at some [x, y]. */
export const readPng = (base64, places) =>
  tab.evaluate(
    async (base64, places) => {
      const image = new Image();
      image.src = `data:image/png;base64,${base64}`;
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const colours = places.map(([x, y]) => {
        const channels = [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
        return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
      });
      return { width, height, colours };
    },
    base64,
    places,
  );
