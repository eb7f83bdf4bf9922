// Fits a name to its box, by the rules of src/layout/label.c. tests/data/vectors.json holds the two
// to the same results.

const FEWEST_CHARACTERS = 3;
const FEWEST_WITH_ENDING = 10;

/**
 * Accents and joined emoji stay whole.
 * @param {string} text
 */
function charactersOf(text) {
  return text.match(/.(?:\u200d.|[\p{Mn}\p{Me}\p{Cf}])*/gsu) ?? [];
}

/**
 * `text` whole, or else with an ellipsis; "" where that would leave only a letter or two.
 * @param {(text: string) => number} measure
 * @param {string} text
 * @param {number} room
 */
function fitText(measure, text, room) {
  if (text.length <= 16 * room && measure(text) <= room) return text;
  const characters = charactersOf(text);
  let best = "";
  let high = Math.min(characters.length - 1, Math.floor(room));
  for (let low = FEWEST_CHARACTERS; low <= high;) {
    const kept = (low + high) >> 1;
    const ending = kept >= FEWEST_WITH_ENDING ? Math.floor(kept / 3) : 0;
    const end = characters.slice(characters.length - ending);
    const candidate = [...characters.slice(0, kept - ending), "…", ...end].join("");
    if (measure(candidate) > room) high = kept - 1;
    else [best, low] = [candidate, kept + 1];
  }
  return best;
}

/**
 * The first name that fits whole, or else the last, shortened.
 * @param {(text: string) => number} measure
 * @param {string[]} names
 * @param {number} room
 */
function fitLabel(measure, names, room) {
  const whole = names.find((name) => name.length <= 4 * room && measure(name) <= room);
  return whole ?? fitText(measure, names[names.length - 1], room);
}
