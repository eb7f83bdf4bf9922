// What the reader has chosen, kept in the URL's fragment.

/**
 * @typedef {object} State
 * @property {string} metric
 * @property {string} view  time order, flame, icicle or callers
 * @property {string} of  in the callers view, the function in the middle
 * @property {string} half  with `of`, whether the zoom is among its callers or its callees
 * @property {string} zoom  a stack
 * @property {string} thin  FROM-TO: the thin frames on that stack that were opened
 * @property {string} from  in time order, where the range starts
 * @property {string} to
 * @property {string} shut  the numbers of the lanes that show only their titles, between dots
 * @property {string} search
 * @property {string} match  in time order, the number of the match that the reader is at
 * @property {string} pick  the name of a legend entry
 * @property {string} highlight  "off" sets aside those that the page was made with
 * @property {string} libraries  "folded", or ""
 * @property {string} sort  a column of the table; with "-" before it, the other way round
 */

const TIME_ORDER = "time order";
const NO_ZOOM = { half: "", zoom: "", thin: "", from: "", to: "" };

/**
 * @param {Settings} settings
 * @returns {State}
 */
function initialState({ metric, icicle, ordered }) {
  const summed = icicle ? "icicle" : "flame";
  const view = ordered ? TIME_ORDER : summed;
  const choices = { search: "", match: "", pick: "", highlight: "", libraries: "", sort: "" };
  return { metric, view, of: "", ...NO_ZOOM, shut: "", ...choices };
}

/**
 * A tree that is reversed already has no callers to show.
 * @param {Settings} settings
 */
function viewsOf({ ordered, reversed }) {
  return [...(ordered ? [TIME_ORDER] : []), "flame", "icicle", ...(reversed ? [] : ["callers"])];
}

/**
 * @param {Settings} settings
 * @param {string} fragment
 * @returns {State}
 */
function stateOf(settings, fragment) {
  const initial = initialState(settings);
  const state = { ...initial, ...Object.fromEntries(new URLSearchParams(fragment.slice(1))) };
  if (!viewsOf(settings).includes(state.view)) state.view = initial.view;
  if (state.view !== "callers") state.of = "";
  if (settings.reversed) state.libraries = "";
  return state;
}

/**
 * @param {Settings} settings
 * @param {State} state
 */
function fragmentOf(settings, state) {
  const changed = new URLSearchParams();
  for (const [key, initial] of Object.entries(initialState(settings))) {
    const value = state[/** @type {keyof State} */ (key)];
    if (value !== initial) changed.set(key, value);
  }
  return `#${changed}`;
}
