// Which boxes there are, and where. With no zoom they are those of src/layout/flame/boxes.c;
// tests/data/vectors.json holds the two to the same results.

/** Among thin frames that were opened, no new bunch takes more of the width than this. */
const WIDEST_BUNCH = 1 / 8;

/**
 * @typedef {{ from: number, to: number }} Bunch  some children of a branch, by their places
 * @typedef {{ tree: Tree, branch: Branch, bunch: ?Bunch, span?: Span }} Place  a branch, a bunch on
 *   it, or in a flame chart one span of it
 * @typedef {Place & { offset: number, left: number, right: number }} Box  left and right are px
 * @typedef {{ width: number, minWidth: number, byName: boolean }} Geometry
 * @typedef {{ first: number, end: number }} Sight  the rows in it
 */

/**
 * The branches that a place stands for.
 * @param {Place} place
 */
function branchesOf({ tree, branch, bunch }) {
  return bunch ? tree.childrenOf(branch).slice(bunch.from, bunch.to) : [branch];
}

/**
 * Whether a box shows a branch, or the start of its span.
 * @param {Box} box
 * @param {Place} place
 */
function isBoxOf(box, { branch, span }) {
  if (!box.span || !span) return box.branch === branch && !box.bunch;
  const { lane, node, start, end } = box.span;
  return lane === span.lane && node === span.node && start <= span.start && span.start < end;
}

/** @param {Place} place */
function widthOf(place) {
  return branchesOf(place).reduce((sum, branch) => sum + branch.width, 0);
}

/**
 * The places of the next row: the children that are wide enough, and then the rest in bunches.
 * Thin frames make one bunch. Those that are still thin once it is open make several, or a
 * thousand equal frames would never come any closer.
 * @param {Place} place
 * @param {number} whole  the weight that fills the chart's width
 * @param {Geometry} geometry
 * @returns {Place[]}
 */
function placesOn({ tree, branch, bunch }, whole, geometry) {
  const children = tree.childrenOf(branch);
  const { from, to } = bunch ?? { from: 0, to: children.length };
  const least = Math.max(Math.min(geometry.minWidth, geometry.width), 1);
  const places = [];
  let next = from;
  for (; next < to && (children[next].width / whole) * geometry.width >= least; next++) {
    places.push({ tree, branch: children[next], bunch: null });
  }
  while (next < to) {
    const first = next;
    let room = bunch ? whole * WIDEST_BUNCH : Infinity;
    do room -= children[next++].width;
    while (next < to && children[next].width <= room);
    places.push({ tree, branch, bunch: { from: first, to: next } });
  }
  return places;
}

/**
 * Both edges are rounded from the exact offsets, so children stay inside their parent.
 * @param {Profile} profile
 * @param {Box} box
 * @param {number} whole
 * @param {Geometry} geometry
 * @returns {Box[]}
 */
function boxesOn({ frames }, box, whole, geometry) {
  const places = placesOn(box, whole, geometry);
  const rankOf = (/** @type {Place} */ { branch, bunch }) =>
    bunch ? frames.length : frames[branch.frame].rank;
  if (geometry.byName) places.sort((a, b) => rankOf(a) - rankOf(b));
  const pixel = (/** @type {number} */ weight) => Math.round((weight / whole) * geometry.width);
  const boxes = [];
  let { offset } = box;
  for (const place of places) {
    const end = offset + widthOf(place);
    if (pixel(end) > pixel(offset)) {
      boxes.push({ ...place, offset, left: pixel(offset), right: pixel(end) });
    }
    offset = end;
  }
  return boxes;
}

/**
 * The rows of boxes from the top of the tree on. The way to `zoom` spans the whole width.
 * @param {Profile} profile
 * @param {Place} zoom
 * @param {Geometry} geometry
 * @returns {Box[][]}
 */
function arrangeRows(profile, zoom, geometry) {
  const { tree } = zoom;
  const spanning = { offset: 0, left: 0, right: geometry.width };
  const way = [tree.root, ...pathTo(zoom.branch)].slice(topOf(tree).depth);
  /** @type {Box[][]} */
  const rows = way.map((branch) => [{ tree, branch, bunch: null, ...spanning }]);
  const whole = widthOf(zoom);
  let row = boxesOn(profile, { ...zoom, ...spanning }, whole, geometry);
  while (row.length > 0) {
    rows.push(row);
    row = row.flatMap((box) => (box.bunch ? [] : boxesOn(profile, box, whole, geometry)));
  }
  return rows;
}
