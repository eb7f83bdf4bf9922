// What the reader has chosen, kept in the URL's fragment; and the command that draws it.

/**
 * @typedef {object} State
 * @property {string} metric
 * @property {string} view  flame, icicle or callers
 * @property {string} of  among callers, the function whose they are
 * @property {string} zoom  a stack
 * @property {string} search
 * @property {string} pick  the name of a legend entry
 * @property {string} sort  a column of the table; with "-" before it, the other way round
 */

/**
 * @param {Settings} settings
 * @returns {State}
 */
function initialState(settings) {
  const view = settings.icicle ? "icicle" : "flame";
  return {
    metric: settings.metric,
    view,
    of: "",
    zoom: "",
    search: settings.search,
    pick: "",
    sort: "",
  };
}

/**
 * @param {Settings} settings
 * @returns {State}
 */
function readState(settings) {
  const state = {
    ...initialState(settings),
    ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  };
  if (!viewsOf(settings).includes(state.view)) state.view = initialState(settings).view;
  if (state.view !== "callers" || !settings.canFocus) state.of = "";
  return state;
}

/**
 * @param {Settings} settings
 * @param {State} state
 */
function fragmentOf(settings, state) {
  const changed = Object.entries(initialState(settings))
    .map(([key, initial]) => [key, state[/** @type {keyof State} */ (key)], initial])
    .filter(([, value, initial]) => value !== initial)
    .map(([key, value]) => [key, value]);
  return `#${new URLSearchParams(changed)}`;
}

/**
 * Where the tree is reversed already, or cut off by a --zoom, no command could draw its callers.
 * @param {Settings} settings
 */
function viewsOf(settings) {
  return settings.reversed || settings.zoom ? ["flame", "icicle"] : ["flame", "icicle", "callers"];
}

/** @param {string} text */
function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Like --highlight: a name as it stands means that function, and anything else is a pattern. One
 * that is invalid, or that every name would match, is a half-typed name.
 * @param {Profile} profile
 * @param {string} text
 * @returns {{ test: (frame: Frame) => boolean, pattern: string }}
 */
function parseSearch(profile, text) {
  const exact = (/** @type {Frame} */ frame) => frame.full === text || frame.name === text;
  if (profile.frames.some(exact)) return { test: exact, pattern: text };
  let source = text;
  try {
    if (new RegExp(text).test("")) source = escapePattern(text);
  } catch {
    source = escapePattern(text);
  }
  const anyCase = text === text.toLowerCase();
  const regex = new RegExp(source, anyCase ? "i" : "");
  return { test: (frame) => regex.test(frame.full), pattern: anyCase ? `(?i)${source}` : source };
}

/** @param {string} word */
function shellQuoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The options that keep only the zoomed branch: --focus where that comes to the same, being shorter.
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {Branch} zoomed
 */
function zoomOptions(profile, metric, zoomed) {
  const { zoom, canFocus } = profile.settings;
  const names = pathTo(zoomed).map((branch) => profile.frames[branch.frame].folded);
  if (zoom) return ["--zoom", [zoom, ...names.slice(1)].join(";")];
  if (names.length === 0) return [];
  if (canFocus && zoomed.node > 0) {
    const { full } = profile.frames[zoomed.frame];
    const { test } = parseSearch(profile, full);
    const places = outermostNodes(profile, (frame) => test(profile.frames[frame]));
    if (places.every((node) => node === zoomed.node || !metric.width[node]))
      return ["--focus", full];
  }
  return ["--zoom", names.join(";")];
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {State} state
 * @param {Branch} zoomed
 * @param {string[]} highlight  the options for what is picked out
 */
function commandOf(profile, metric, state, zoomed, highlight) {
  const words = [...profile.settings.command, "--metric", metric.packed.name];
  if (state.view !== "flame") words.push("--icicle");
  if (state.of) words.push("--focus", state.of);
  if (state.view === "callers") words.push("--reverse");
  words.push(...zoomOptions(profile, metric, zoomed), ...highlight, "-o", "view.png");
  return words.map(shellQuoted).join(" ");
}
