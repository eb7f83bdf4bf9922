// Chooses what a box says, by the rules of src/layout/label.c, naming.c and flame/frame_boxes.c.
// tests/data/vectors.json holds the two to the same results.

/** Places among a frame's labels, which src/profile/spellings.c makes. */
const SPELT_INNER = 3;
const SPELT_BARE = 4;

const LABEL_PADDING = 4;
const FEWEST_CHARACTERS = 3;
const FEWEST_WITH_ENDING = 10;
const SMALL_TYPE = 0.85;
const SMALLEST_TYPE = 11;

/**
 * @typedef {(text: string) => number} Measure  gives px
 *
 * @typedef {object} Rivalry  how a bare name stands to the others in the chart
 * @property {number} common  the most leading characters that another has too, short of all
 * @property {boolean} shared  another class or scope has a function of that name
 */

/**
 * No character is narrower than a pixel, so a huge name need not be measured.
 * @param {Measure} measure
 * @param {string} text
 * @param {number} room
 */
function fits(measure, text, room) {
  return text.length <= 16 * room && measure(text) <= room;
}

/**
 * As much of `text` as fits with an ellipsis, before `ending`; with none, a third comes after the
 * ellipsis. "" where that would leave only a letter or two. Accents and joined emoji stay whole.
 * @param {Measure} measure
 * @param {string} text
 * @param {?string} ending
 * @param {number} room
 */
function cutText(measure, text, ending, room) {
  const characters = text.match(/.(?:\u200d.|[\p{Mn}\p{Me}\p{Cf}])*/gsu) ?? [];
  let best = "";
  let high = Math.min(characters.length - 1, Math.floor(room));
  for (let low = FEWEST_CHARACTERS; low <= high;) {
    const kept = (low + high) >> 1;
    const after = ending === null && kept >= FEWEST_WITH_ENDING ? Math.floor(kept / 3) : 0;
    const end = ending ?? characters.slice(characters.length - after).join("");
    const candidate = `${characters.slice(0, kept - after).join("")}…${end}`;
    if (fits(measure, candidate, room)) [best, low] = [candidate, kept + 1];
    else high = kept - 1;
  }
  return best;
}

/**
 * @param {Measure} measure
 * @param {string} text
 * @param {number} room
 */
function fitText(measure, text, room) {
  return fits(measure, text, room) ? text : cutText(measure, text, null, room);
}

/** @param {string[]} labels */
function stemOf(labels) {
  return labels[SPELT_BARE].replace(/^_+/, "");
}

/**
 * 0 if all of `stem` is common, since no part of it then tells it from the other.
 * @param {string} stem
 * @param {string} other
 */
function commonLength(stem, other = "") {
  let length = 0;
  while (length < stem.length && stem[length] === other[length]) length++;
  return length < stem.length ? length : 0;
}

/**
 * Sorted, a name has most in common with the one before or after it.
 * @param {Iterable<string[]>} names  the labels of each frame that has room for words
 * @returns {Map<string, Rivalry>} by stem
 */
function compareNames(names) {
  const groups = groupBy(names, stemOf);
  const stems = [...groups.keys()].sort();
  return new Map(
    stems.map((stem, i) => {
      const common = Math.max(commonLength(stem, stems[i - 1]), commonLength(stem, stems[i + 1]));
      const scopes = new Set(groups.get(stem)?.map((labels) => labels[SPELT_INNER]));
      return [stem, { common, shared: scopes.size > 1 }];
    }),
  );
}

/**
 * Where the last word starts that does so no later than at `offset`.
 * @param {string} stem
 * @param {number} offset
 */
function wordStart(stem, offset) {
  const startsWord = /[a-z0-9][A-Z]|[^\P{ASCII}A-Za-z0-9][A-Za-z0-9]/u;
  let start = offset;
  while (start > 0 && !startsWord.test(stem.slice(start - 1, start + 1))) start--;
  return start;
}

/**
 * A stem that starts as another does becomes "low…Alpha", "…Alpha" or "…Alp…".
 * @param {Measure} measure
 * @param {string} stem
 * @param {number} common
 * @param {number} room
 */
function fitStem(measure, stem, common, room) {
  const head = cutText(measure, stem, "", room);
  const start = wordStart(stem, common);
  if (!head || head.length - 1 > common || start === 0) return head;
  const word = stem.slice(start);
  const bothEnds = cutText(measure, stem.slice(0, start), word, room);
  if (bothEnds) return bothEnds;
  if (word.length > 2 && fits(measure, `…${word}`, room)) return `…${word}`;
  const middle = cutText(measure, word, "", room - measure("…"));
  return middle ? `…${middle}` : head;
}

/**
 * The longest label, up to the one at `shortest`, that fits whole.
 * @param {Measure} measure
 * @param {string[]} labels
 * @param {number} shortest
 * @param {number} room
 */
function wholeName(measure, labels, shortest, room) {
  return labels.slice(0, shortest + 1).find((label) => fits(measure, label, room));
}

/**
 * A whole label, or else the part of the name that tells most.
 * @param {Measure} measure
 * @param {string[]} labels
 * @param {Rivalry} rivalry
 * @param {number} room
 */
function fitName(measure, labels, { common, shared }, room) {
  const whole = wholeName(measure, labels, SPELT_INNER, room);
  if (whole !== undefined) return whole;
  const bare = labels[SPELT_BARE];
  if (!fits(measure, bare, room)) return fitStem(measure, stemOf(labels), common, room);
  const scope = labels[SPELT_INNER].slice(0, -bare.length);
  return (shared && cutText(measure, scope, bare, room)) || bare;
}

/** @param {number} width  of a box */
function roomIn(width) {
  return width - LABEL_PADDING - 2;
}

/**
 * The figure counts for more than the module, and on a bold box for more than the class too.
 * Smaller letters are easier to read than missing ones.
 * @param {(size: number) => Measure} measureAt
 * @param {number} size  of the font
 * @param {number} width  of the box
 * @param {{ names: string[], figure: string, bold?: boolean }} look
 * @param {Map<string, Rivalry>} rivalries
 * @returns {{ name: string, figure: string, size: number }}
 */
function chooseLabel(measureAt, size, width, { names, figure, bold }, rivalries) {
  const measure = measureAt(size);
  const besideFigure = width - 2 * LABEL_PADDING - measure(figure) - size * 0.6;
  const whole = figure && wholeName(measure, names, bold ? SPELT_BARE : SPELT_INNER, besideFigure);
  if (whole) return { name: whole, figure, size };

  const room = roomIn(width);
  const small = Math.min(size, Math.max(Math.round(size * SMALL_TYPE), SMALLEST_TYPE));
  const chosen = wholeName(measure, names, SPELT_BARE, room) === undefined ? small : size;
  const rivalry = rivalries.get(stemOf(names)) ?? { common: 0, shared: false };
  return { name: fitName(measureAt(chosen), names, rivalry, room), figure: "", size: chosen };
}
