// Starts the program that BROWSER names: chromium, which is the default, firefox-esr, or a path to
// either.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { folder, sh } from "./program.js";

export const downloads = join(folder, "downloads");
mkdirSync(downloads);

const chromium = {
  args: ["--no-sandbox"],
  downloadBehavior: { policy: "allow", downloadPath: downloads },
};
const firefox = {
  browser: "firefox",
  extraPrefsFirefox: {
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
  },
};

export function launch() {
  const executablePath = sh(`command -v '${process.env.BROWSER ?? "chromium"}'`).trim();
  return puppeteer.launch({
    executablePath,
    ...(executablePath.includes("firefox") ? firefox : chromium),
  });
}
