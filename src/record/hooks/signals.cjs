// Preloaded into Node, so that a program that is stopped by a signal still writes its profile.
//
// Node writes it when a process kills itself, so a listener sends the signal again. A busy program
// would never get to that listener. So flamefold also leaves the signal's name in a file, for which
// a second thread watches, and that thread interrupts the first through the inspector.
"use strict";

const fs = require("fs");
const threads = require("worker_threads");

const SIGNAL_FILE = `${__dirname}/../signal`;
const WATCH_MS = 200;
const EVENT = "flamefold:signal";

function listen() {
  /** @type {Set<string>} */
  const awaited = new Set(["SIGINT", "SIGTERM"]);
  /** @param {string} signal */
  const passOn = (signal) => {
    awaited.delete(signal);
    process.off(signal, passOn);
    if (process.listenerCount(signal) > 0) return;
    // Otherwise Node's last words would be about waiting for a debugger.
    fs.closeSync(process.stderr.fd);
    process.kill(process.pid, signal);
  };
  for (const signal of awaited) process.on(signal, passOn);
  process.on(EVENT, (signal) => awaited.has(signal) && passOn(signal));
  new threads.Worker(__filename, { execArgv: [], workerData: EVENT }).unref();
}

function watch() {
  const timer = setInterval(() => {
    if (!fs.existsSync(SIGNAL_FILE)) return;
    clearInterval(timer);
    const session = new (require("inspector").Session)();
    session.connectToMainThread();
    const signal = fs.readFileSync(SIGNAL_FILE, "utf8");
    session.post("Runtime.evaluate", { expression: `process.emit("${EVENT}", "${signal}")` });
    session.disconnect();
  }, WATCH_MS);
}

if (threads.isMainThread) listen();
else if (threads.workerData === EVENT) watch();
