// A branch as text, in the URL and after --zoom: names between semicolons. Where siblings share a
// name, a step is NAME@SOURCE or NAME@MODULE.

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
