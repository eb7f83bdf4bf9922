// Runs flamefold in a folder of its own, which has the samples. FLAMEFOLD names the program.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const sourcePath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "flamefold-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
symlinkSync(resolve(process.env.FLAMEFOLD ?? "build/flamefold"), join(folder, "flamefold"));
cpSync(sourcePath("samples"), join(folder, "samples"), { recursive: true });
// A page's command names its inputs without the folder that they share.
for (const side of ["before", "after"]) symlinkSync(`runs/${side}`, join(folder, "samples", side));

/** Runs a line of bash that must succeed, and returns its output. */
export function sh(line) {
  return execFileSync("bash", ["-o", "pipefail", "-c", line], {
    cwd: folder,
    env: { ...process.env, PATH: `${folder}:${process.env.PATH}` },
    stdio: "pipe",
    maxBuffer: Infinity,
  }).toString();
}

export const read = (file, encoding = "utf8") => readFileSync(join(folder, file), encoding);

/** Writes folded stacks where the samples are, and returns the file's path. */
export function stacks(name, lines) {
  writeFileSync(join(folder, "samples", name), `${lines.join("\n")}\n`);
  return `samples/${name}`;
}

/** Writes a Chrome trace of complete events, whose `tid` counts `threads` from 1. */
export function writeTrace(name, threads, events) {
  const titles = threads.map((title, i) => ({
    ph: "M",
    name: "thread_name",
    tid: i + 1,
    args: { name: title },
  }));
  const all = [...titles, ...events].map((event) => JSON.stringify({ ph: "X", pid: 1, ...event }));
  return stacks(name, [`[${all.join(",\n")}]`]);
}

/** A seeded source of whole numbers below a limit. */
export function randomFrom(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

const made = new Map();

/** The file of the page that flamefold makes from these arguments. */
export function pageOf(words) {
  if (!made.has(words)) {
    made.set(words, `page-${made.size}.html`);
    sh(`flamefold ${words} -o ${made.get(words)}`);
  }
  return made.get(words);
}

export const INTERP = "samples/interp.prof";
export const DIFF = "diff samples/interp.prof samples/interp-slower.prof";
export const REPEATS = "diff samples/runs/before samples/runs/after";
