// Which frames are picked out: by a search, the legend, or the options the page was made with.

/**
 * @typedef {object} Choice
 * @property {Uint8Array} matches  by frame
 * @property {string[]} words  the option that picks out the same in a still picture
 */

/**
 * @typedef {object} Matching
 * @property {Uint8Array} matches  by frame
 * @property {Choice[]} parts
 * @property {boolean} asPattern
 */

/** @param {string} text */
function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Null for one that is invalid or that every name would match, which is a half-typed name.
 * @param {string} text
 * @param {string} flags
 */
function usablePattern(text, flags) {
  try {
    const regex = new RegExp(text, flags);
    return regex.test("") ? null : regex;
  } catch {
    return null;
  }
}

/**
 * The ways to read a search, from the most literal on. An ellipsis, as in a label that was cut
 * short, stands for any text. Copying from a page changes spaces, so any run of them is as another.
 * @param {string} text
 * @returns {{ test: (frame: Frame) => boolean, regex?: RegExp, asPattern?: boolean }[]}
 */
function readingsOf(text) {
  const flags = text === text.toLowerCase() ? "i" : "";
  const literal = escapePattern(text).replaceAll("…", ".*?").replace(/\s+/g, "\\s+");
  const pattern = usablePattern(text, flags);
  const spellings = (/** @type {Frame} */ frame) => [frame.full, frame.name, ...frame.labels];
  /** @param {RegExp} regex */
  const anywhere = (regex) => ({
    regex,
    test: (/** @type {Frame} */ frame) => spellings(frame).some((name) => regex.test(name)),
  });
  return [
    { test: (frame) => frame.handle === text },
    { test: (frame) => spellings(frame).includes(text) },
    anywhere(new RegExp(literal, flags)),
    anywhere(new RegExp(literal, "i")),
    ...(pattern ? [{ ...anywhere(pattern), asPattern: true }] : []),
  ];
}

/**
 * What --highlight needs to choose the same frames. Its patterns see only full names.
 * @param {Frame[]} frames
 * @param {Uint8Array} matches
 * @param {RegExp} [regex]
 */
function highlightFor(frames, matches, regex) {
  const names = [...new Set(frames.filter((_, id) => matches[id]).map((frame) => frame.full))];
  if (names.length === 1) return names[0];
  if (regex && frames.every((frame, id) => regex.test(frame.full) === Boolean(matches[id]))) {
    return (regex.ignoreCase ? "(?i)" : "") + regex.source;
  }
  return `^(${names.map(escapePattern).join("|")})$`;
}

/**
 * @param {Profile} profile
 * @param {string} text
 * @returns {Matching}
 */
function searchFor({ frames }, text) {
  for (const { test, regex, asPattern = false } of readingsOf(text)) {
    if (!frames.some(test)) continue;
    const matches = Uint8Array.from(frames, (frame) => Number(test(frame)));
    const words = ["--highlight", highlightFor(frames, matches, regex)];
    return { matches, parts: [{ matches, words }], asPattern };
  }
  return { matches: new Uint8Array(frames.length), parts: [], asPattern: false };
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {State} state
 * @returns {?Matching}
 */
function matchingOf(profile, { packed, places }, state) {
  const text = state.search.trim();
  if (text) return searchFor(profile, text);

  const place = packed.legend.findIndex(({ name }) => name === state.pick);
  if (state.pick && places && place > 0) {
    const matches = Uint8Array.from(places, (each) => Number(each === place));
    const words = [packed.legendOption ?? "", state.pick];
    return { matches, parts: [{ matches, words }], asPattern: false };
  }

  const parts = profile.highlights;
  if (parts.length === 0 || state.highlight === "off") return null;
  const matches = Uint8Array.from(profile.frames, (_, id) =>
    Number(parts.some((part) => part.matches[id])),
  );
  return { matches, parts, asPattern: false };
}

/**
 * The matching frame whose function has the largest total, or -1.
 * @param {Metric} metric
 * @param {Uint8Array} matches
 */
function heaviestMatch(metric, matches) {
  let best = -1;
  let most = 0;
  matches.forEach((matched, frame) => {
    const weight = matched ? weightOfFunction(metric, frame) : 0;
    if (weight > most) [best, most] = [frame, weight];
  });
  return best;
}

/**
 * Its total, on both sides of a diff together.
 * @param {Metric} metric
 * @param {number} frame
 */
function weightOfFunction({ after, diff }, frame) {
  return after.costs[2 * frame + 1] + (diff ? diff.before.costs[2 * frame + 1] : 0);
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {Matching} matching
 */
function describeMatching(profile, { after, diff, packed }, { matches, asPattern }) {
  const nodes = outermostNodes(profile, (frame) => matches[frame] === 1);
  if (nodes.length === 0) return "No match";
  const matched = asPattern ? "Matched as a pattern" : "Matched";
  const to = sumOver(nodes, after.total);
  const from = diff ? sumOver(nodes, diff.before.total) : 0;
  if (from + to === 0) return `${matched}, but only under other metrics than ${packed.name}`;
  if (diff) return `${matched}: ${showSides(diff, from, to)} (${showDifference(diff, from, to)})`;
  return `${matched}: ${showShare(shareOf(after, to))} (${showAmount(after.unit, to)})`;
}
