// A branch as text, in the URL and in a command: names between semicolons, or ranks. Where siblings
// share a name, a step is NAME@SOURCE or NAME@MODULE.

/**
 * As `fold` spells it.
 * @param {string} text
 */
function folded(text) {
  return text.replaceAll(";", ":").replaceAll("\n", " ");
}

/**
 * @param {Profile} profile
 * @param {Tree} tree
 * @param {Branch} branch
 */
function stepOf({ frames }, tree, branch) {
  const { full, source, module } = frames[branch.frame];
  const namesakes = (branch.parent ? tree.childrenOf(branch.parent) : [])
    .filter((other) => other !== branch && frames[other.frame].full === full)
    .map((other) => frames[other.frame]);
  if (namesakes.length === 0) return folded(full);
  const sourceTells = namesakes.every((other) => other.source !== source);
  return folded(`${full}@${sourceTells ? source : module}`);
}

/**
 * @param {Profile} profile
 * @param {Tree} tree
 * @param {Branch} branch
 */
function stepsTo(profile, tree, branch) {
  return pathTo(branch).map((step) => stepOf(profile, tree, step));
}

/**
 * Follows a stack as far as the tree has it.
 * @param {Profile} profile
 * @param {Tree} tree
 * @param {string} stack
 */
function branchAt({ frames }, tree, stack) {
  if (!stack) return topOf(tree);
  let branch = tree.root;
  for (const step of stack.split(";")) {
    const next = tree.childrenOf(branch).find((child) => {
      const { full, source, module } = frames[child.frame];
      const spellings = [full, `${full}@${source}`, `${full}@${module || source}`];
      return spellings.some((spelling) => folded(spelling) === step);
    });
    if (!next) break;
    branch = next;
  }
  return branch === tree.root ? topOf(tree) : branch;
}

/**
 * The names from the tree's first frame to a branch, or null if they could mean another too.
 * @param {Profile} profile
 * @param {Tree} tree
 * @param {Branch} branch
 */
function plainStackOf({ frames, functions }, tree, branch) {
  const nameOf = (/** @type {Branch} */ { frame }) => folded(frames[frame].full);
  const way = [tree.root, ...pathTo(branch)].filter(({ frame }) => frame >= 0);
  const hasNamesake = (/** @type {Branch} */ step) =>
    step.parent &&
    tree.childrenOf(step.parent).some((other) => other !== step && nameOf(other) === nameOf(step));
  // The frames of the function at the root become one, which may have the name of any.
  const merged = functions.get(frames[tree.root.frame]?.function) ?? [];
  return merged.length > 1 || way.some(hasNamesake) ? null : way.map(nameOf).join(";");
}

/**
 * Calls `show` for each run of items in which every one follows from the one before.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item, previous: Item) => boolean} follows
 * @param {(first: Item, last: Item, count: number) => string} show
 */
function showRuns(items, follows, show) {
  const runs = [];
  for (let first = 0, end = 1; first < items.length; end++) {
    if (end < items.length && follows(items[end], items[end - 1])) continue;
    runs.push(show(items[first], items[end - 1], end - first));
    first = end;
  }
  return runs;
}

/**
 * A place as ff_zoom_by_rank() in src/transform/zoom.c reads it. Any box but the heaviest has half
 * its parent's weight at most, so the text is short however deep the stack is.
 * @param {Profile} profile
 * @param {Place} place
 */
function ranksOf({ frames }, place) {
  const { tree, branch, bunch } = place;
  /** @type {(a: Branch, b: Branch) => number} */
  const heavierFirst = (a, b) =>
    b.after + b.before - a.after - a.before || frames[a.frame].rank - frames[b.frame].rank;
  /** @type {(parent: Branch, chosen: Set<Branch>) => string} */
  const among = (parent, chosen) => {
    const ranked = [...tree.childrenOf(parent)].sort(heavierFirst);
    return showRuns(
      ranked.flatMap((child, place) => (chosen.has(child) ? place + 1 : [])),
      (rank, previous) => rank === previous + 1,
      (first, last) => (first === last ? `${first}` : `${first}-${last}`),
    ).join(",");
  };
  const rows = [
    ...(tree.root.frame < 0 ? [] : ["1"]),
    ...pathTo(branch).map((step) => among(step.parent ?? step, new Set([step]))),
    ...(bunch ? [among(branch, new Set(branchesOf(place)))] : []),
  ];
  return showRuns(
    rows,
    (row, previous) => row === previous,
    (row, _, count) => (count === 1 ? row : `${row}x${count}`),
  ).join(".");
}
