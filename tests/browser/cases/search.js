// A search is a name before it is a pattern.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as see from "../browser.js";
import { INTERP, sh, stacks } from "../program.js";
import { stillBoxes } from "../still.js";

async function found(text) {
  await see.search(text);
  return (await see.tableRows()).map((cells) => cells[4]);
}

test("operators are searched for as they stand", async () => {
  await see.explore(INTERP);
  for (const [text, share] of [
    ["Env.|>", "10.1%"],
    ["Parser.<*>", "7.5%"],
    ["Lang.Parser.<*>", "5.8%"],
    ["!?", "23.1%"],
  ]) {
    await see.search(text);
    const matched = await see.textOf("#matched");
    assert.ok(matched.startsWith(`Matched: ${share} (`), `${text}: ${matched}`);
    await stillBoxes();
    const words = sh(`cd samples; ${await see.textOf("#command")} -o a.pdf; pdftotext a.pdf -`);
    assert.ok(words.includes(`with a total of ${matched.replace("Matched: ", "")}`), words);
  }
});

test("a pattern is said to be one, and a half-typed one matches nothing", async () => {
  await see.explore(INTERP);
  assert.deepEqual(await found("eval\\.(arith|apply)$"), ["Lang.Eval.arith", "Lang.Eval.apply"]);
  assert.equal(await see.textOf("#matched"), "Matched as a pattern: 15.7% (333 ms)");
  for (const text of ["no such (name", "zzz|"]) {
    assert.deepEqual(await found(text), []);
    assert.equal(await see.textOf("#matched"), "No match");
  }
});

test("a name is found as the chart shows it, and as it was pasted", async () => {
  const closure = "app::run::_$u7b$$u7b$closure$u7d$$u7d$::h0123456789abcdef";
  const andThen = "core::result::Result<T,E>::and_then";
  const netty = "io/netty/channel/nio/AbstractNioByteChannel$NioByteUnsafe.read";
  const lines = [closure, andThen, netty].map((name) => `main;${name} 30`);
  await see.explore(stacks("names.folded", lines));
  for (const [text, name] of [
    ["{{closure}}", closure],
    ["Result::and_then", andThen],
    ["AbstractNioByteChannel$NioByteUnsafe", netty],
    [" Result::and_then\u00a0", andThen],
    ["AbstractNio…afe.read", netty],
    ["RESULT::AND_THEN", andThen],
  ]) {
    assert.deepEqual(await found(text), [name], text);
    assert.equal(await see.textOf("#matched"), "Matched: 33.3% (30 samples)");
    const still = await stillBoxes();
    const grey = still.find((box) => box.name === "main").fill;
    const coloured = still.filter(({ fill }) => fill !== grey).map((box) => box.name);
    assert.deepEqual(coloured, [name]);
  }
});

test("a function with no cost in this metric is said to have some in another", async () => {
  await see.explore(INTERP);
  await see.search("Data.Env.emptyEnv");
  assert.equal(await see.textOf("#matched"), "Matched, but only under other metrics than time");
  await see.press("entries");
  await see.box("Data.Env.emptyEnv");
});

test("a name with a no-break space or two spaces is found as the page shows it", async () => {
  const names = ["load\u00a0rows", "save  rows", "plain rows"];
  await see.explore(
    stacks(
      "spaces.folded",
      names.map((name, i) => `main;${name} ${9 - i}`),
    ),
  );
  for (const name of names) {
    for (const copied of [name, name.replace(/\s+/, " "), name.replace(/\s/, "\u00a0")]) {
      assert.deepEqual(await found(copied), [name], copied);
    }
  }
});
