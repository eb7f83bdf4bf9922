// What a state puts on show: its metric, its trees, the zoom and the matches. Nothing here touches
// the document.

/** A match that needed a zoom gets at least this much of the width. */
const REVEALED_SHARE = 0.15;

/**
 * @param {Tree} tree
 * @returns {Place}
 */
function wholeOf(tree) {
  return { tree, branch: topOf(tree), bunch: null };
}

class View {
  /**
   * @param {Profile} whole
   * @param {State} state
   * @param {View} [earlier]  whose trees and matches may serve again
   */
  constructor(whole, state, earlier) {
    const profile = state.libraries ? withLibrariesFolded(whole) : whole;
    this.profile = profile;
    this.state = state;
    /** @type {Metric} */
    this.metric =
      profile.metrics.find(({ packed }) => packed.name === state.metric) ?? profile.metrics[0];
    /** @type {number} the first frame of the function whose callers and callees are shown, or -1 */
    this.subject = profile.frames.findIndex(
      (frame, id) => frame.handle === state.of && weightOfFunction(this.metric, id) > 0,
    );
    if (!state.of) this.subject = -1;
    /** @type {string} */
    this.treesKey = [state.metric, state.libraries, state.view === "callers", this.subject].join();
    /** @type {Tree[]} */
    this.trees = earlier?.treesKey === this.treesKey ? earlier.trees : this.growTrees();
    /** @type {Place[]} what fills the width: one place, or a function's callers and callees */
    this.zooms = this.findZooms();
    /** @type {string} */
    this.matchingKey = JSON.stringify([state.metric, state.search, state.pick, state.highlight]);
    /** @type {?Matching} */
    this.matching =
      earlier?.matchingKey === this.matchingKey
        ? earlier.matching
        : matchingOf(profile, this.metric, state);
  }

  growTrees() {
    const { profile, metric, subject } = this;
    if (this.state.view !== "callers") return [calleesTree(profile, metric, -1)];
    if (subject < 0) return [callersTree(profile, metric, -1)];
    return [callersTree(profile, metric, subject), calleesTree(profile, metric, subject)];
  }

  findZooms() {
    const { half, zoom, thin } = this.state;
    const tree = this.subject < 0 ? this.trees[0] : this.trees.find(({ kind }) => kind === half);
    if (!tree) return this.trees.map(wholeOf);
    const branch = branchAt(this.profile, tree, zoom);
    const [from, to] = /^\d+-\d+$/.test(thin) ? thin.split("-").map(Number) : [0, 0];
    const exists = from < to && to <= tree.childrenOf(branch).length;
    return [{ tree, branch, bunch: exists ? { from, to } : null }];
  }

  /** @param {Tree} tree */
  growsUpwards(tree) {
    return this.state.view === "flame" || tree.kind === "callers";
  }

  /**
   * The rows from top to bottom, and the place among them of the row that the others grow from.
   * @param {Geometry} geometry
   * @param {Sight} [_sight]  a view may leave the other rows empty
   */
  arrange(geometry, _sight) {
    const [first, second] = this.zooms.map((zoom) => arrangeRows(this.profile, zoom, geometry));
    if (!this.growsUpwards(this.zooms[0].tree)) return { rows: first, base: 0 };
    const base = first.length - 1;
    first.reverse();
    return { rows: second ? [...first.slice(0, -1), ...second] : first, base };
  }

  /**
   * The part of a state that zooms to `place`.
   * @param {Place} place
   * @returns {Partial<State>}
   */
  zoomFor({ tree, branch, bunch }) {
    const atTop = branch.depth <= topOf(tree).depth;
    if (atTop && !bunch) return NO_ZOOM;
    return {
      half: this.subject < 0 ? "" : tree.kind,
      zoom: atTop ? "" : stepsTo(this.profile, tree, branch).join(";"),
      thin: bunch ? `${bunch.from}-${bunch.to}` : "",
    };
  }

  /** The same for one step out. */
  zoomOut() {
    const [{ tree, branch, bunch }] = this.zooms;
    return this.zoomFor({ tree, branch: bunch ? branch : (branch.parent ?? branch), bunch: null });
  }

  isZoomed() {
    return this.zoomFor(this.zooms[0]) !== NO_ZOOM;
  }

  /**
   * Whether some of the view's zooms have a match in them.
   * @param {Uint8Array} matches
   * @param {Place[]} zooms
   */
  shows(matches, zooms) {
    return zooms.some((zoom) =>
      branchesOf(zoom).some((branch) => zoom.tree.scentOf(matches)(branch)),
    );
  }

  /**
   * The best match within the zoom, or on the way to it, with its share of the width.
   * @returns {?(Place & { share: number })}
   */
  matchInView() {
    const matches = this.matching?.matches;
    if (!matches) return null;
    let best = null;
    for (const zoom of this.zooms) {
      const { tree } = zoom;
      const onTheWay = [tree.root, ...pathTo(zoom.branch)].filter(({ frame }) => matches[frame]);
      const branch = onTheWay.pop() ?? trackDown(tree, branchesOf(zoom), matches);
      const share = branch ? branch.width / widthOf(zoom) : 0;
      if (branch && share > (best?.share ?? 0)) best = { tree, branch, bunch: null, share };
    }
    return best;
  }

  /**
   * The change of state that gives a match at least `share` of the width, if any is needed. The
   * zoom stays as far out as it can, to show where the match is.
   * @param {number} share
   * @returns {Partial<State>}
   */
  reveal(share) {
    const matches = this.matching?.matches;
    if (!matches || (this.matchInView()?.share ?? 0) >= share) return {};
    for (const tree of this.trees) {
      const match = trackDown(tree, [tree.root], matches);
      if (!match) continue;
      const way = [tree.root, ...pathTo(match)];
      const needed = Math.max(share, REVEALED_SHARE);
      const fitsWhole = match.width >= share * tree.root.width;
      const branch = way.find(({ width }) => fitsWhole || match.width >= needed * width) ?? match;
      return this.zoomFor({ tree, branch, bunch: null });
    }
    const elsewhere = this.profile.frames[heaviestMatch(this.metric, matches)];
    return elsewhere ? { of: elsewhere.handle, ...NO_ZOOM } : {};
  }
}
