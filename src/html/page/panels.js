// The parts of the explorer that are elements: heading, switches and legend.

/**
 * `key` names the button across redraws, so that it can keep the keyboard's focus.
 * @param {string} key
 * @param {?boolean} pressed
 * @param {() => void} action
 * @param {...(string | Node)} content
 */
function button(key, pressed, action, ...content) {
  const made = element("button", "", ...content);
  made.dataset.key = key;
  if (pressed !== null) made.setAttribute("aria-pressed", String(pressed));
  made.addEventListener("click", action);
  return made;
}

/**
 * Runs `replace`, after which the focus is on the same button; or on the chart, if that is gone.
 * @param {() => void} replace
 */
function keepingFocus(replace) {
  const key = document.activeElement?.getAttribute("data-key");
  replace();
  if (!key) return;
  const same = [...document.querySelectorAll("button")].find((each) => each.dataset.key === key);
  (same ?? byId("canvas")).focus({ preventScroll: true });
}

/** @param {string} colour */
function swatch(colour) {
  const made = element("i", "");
  made.style.background = colour;
  return made;
}

/**
 * The frame's location, as a link if the page was made with --source-url.
 * @param {Frame} frame
 */
function sourceOf({ source, link }) {
  if (!link) return source;
  const made = element("a", "", source);
  made.setAttribute("href", link);
  made.setAttribute("rel", "noreferrer");
  return made;
}

/**
 * The colours come from the style sheet, which follows the browser unless a theme was chosen.
 * @param {Settings} settings
 * @returns {Theme}
 */
function readTheme({ theme, font, fontSize, rowHeight }) {
  const style = getComputedStyle(document.body);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  return {
    dark: theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches,
    background: colour("background"),
    ink: colour("ink"),
    quiet: colour("quiet"),
    warning: colour("warning"),
    neutral: colour("neutral"),
    grey: colour("grey"),
    family: [
      ...(font?.split(",") ?? []).map((name) => JSON.stringify(name.trim())),
      style.fontFamily,
    ].join(),
    fontSize,
    rowHeight,
  };
}

/**
 * One that is about a function is a button, which goes to its box.
 * @param {Finding} finding
 * @param {number} place
 * @param {(frame: number) => void} choose
 */
function findingItem({ parts, source, frame }, place, choose) {
  const words = parts.map((part, place) => (place % 2 ? element("b", "", part) : part));
  const sentence =
    frame === null
      ? element("span", "", ...words)
      : button(`finding ${place}`, null, () => choose(frame), ...words);
  return element("li", "", sentence, " ", element("span", "quiet", source ?? ""));
}

/**
 * @param {Heading} heading
 * @param {(frame: number) => void} choose
 */
function showHeading({ title, summary, findings, remark, footnote, subtitle, captions }, choose) {
  byId("title").textContent = title;
  byId("summary").textContent = summary;
  byId("findings").replaceChildren(
    ...findings.map((each, place) => findingItem(each, place, choose)),
  );
  byId("remark").textContent = remark;
  byId("footnote").textContent = footnote;
  byId("subtitle").textContent = subtitle;
  byId("captions").replaceChildren(
    ...captions.map(({ text, damage }) => element("p", damage ? "warning" : "quiet", text)),
  );
}

/**
 * @param {string} id
 * @param {HTMLElement[]} buttons
 */
function showButtons(id, buttons) {
  byId(id).hidden = buttons.length === 0;
  byId(id).replaceChildren(...buttons);
}

/**
 * @param {string} id
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
function showSwitch(id, choices, chosen, choose) {
  const buttons = choices.map((choice) =>
    button(`${id} ${choice}`, choice === chosen, () => choose(choice), choice),
  );
  showButtons(id, choices.length < 2 ? [] : buttons);
}

/** @param {Profile} profile */
function highlightNames({ highlights }) {
  return highlights.map(({ words }) => words[1]).join(", ");
}

/**
 * The switch for the --highlight options that the page was made with.
 * @param {View} view
 * @param {(change: Partial<State>) => void} go
 */
function showHighlights({ profile, matching }, go) {
  const pressed = matching?.parts === profile.highlights;
  const toggle = () => go({ highlight: pressed ? "off" : "", search: "", pick: "" });
  const made = button("highlight", pressed, toggle, `highlight ${highlightNames(profile)}`);
  showButtons("highlights", profile.highlights.length ? [made] : []);
}

/**
 * @param {View} view
 * @param {() => void} toggle
 */
function showLibrarySwitch({ profile, state }, toggle) {
  const made = button("libraries", state.libraries !== "", toggle, "fold libraries");
  showButtons("libraries", hasLibraries(profile) ? [made] : []);
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @param {(name: string) => void} pick
 */
function showLegend({ profile, metric, state }, theme, pick) {
  const picked = state.search ? "" : state.pick;
  const entries = metric.packed.legend.map(({ name, figure, swatches }, place) => {
    const content = [
      ...swatches.map((id) => swatch(swatchOf(profile, theme, id).fill)),
      name,
      " ",
      element("span", "quiet", figure),
    ];
    if (place === 0 || !metric.places?.includes(place)) {
      return element("span", metric.places && swatches.length > 1 ? "thin" : "", ...content);
    }
    const toggle = () => pick(name === picked ? "" : name);
    return button(`legend ${name}`, name === picked, toggle, ...content);
  });
  byId("legend").replaceChildren(...entries);
}

/**
 * The thinnest frames may not fill a pixel together, so each zoom has a button for them too.
 * @param {View} view
 * @param {Geometry} geometry
 * @param {(place: Place) => void} open
 */
function showThinButtons(view, geometry, open) {
  const zooms = view instanceof TimeView ? [] : view.zooms;
  const buttons = zooms.flatMap((zoom) => {
    const last = placesOn(zoom, widthOf(zoom), geometry).pop();
    if (!last?.bunch) return [];
    const among = zooms.length === 2 ? ` among ${zoom.tree.kind}` : "";
    const text = `open ${bunchName(last.bunch)}${among}`;
    return button(`thin ${zoom.tree.kind}`, null, () => open(last), text);
  });
  showButtons("thin", buttons);
}

/** @param {Chart} chart */
function showCommand({ view, rows }) {
  const { reading, withheld } = view.profile.settings.command;
  byId("command").textContent = commandOf(view, rows.length);
  byId("withheld").hidden = !reading.some((word) => word.endsWith(withheld));
}

/**
 * The buttons that go from match to match in a flame chart, and the reader's place among those.
 * @param {View} view
 * @param {(steps: number) => void} step
 */
function showMatchSteps(view, step) {
  const count = view instanceof TimeView ? view.matches().length : 0;
  const at = view instanceof TimeView && view.currentMatch() ? Number(view.state.match) : 0;
  const place = at ? `${grouped(at, 0)} of ${grouped(count, 0)}` : showCount(count, "call");
  const controls = [
    button("previous match", null, () => step(-1), "previous"),
    element("span", "", place),
    button("next match", null, () => step(1), "next"),
  ];
  showButtons("steps", count ? controls : []);
}

/** Selects the command too, so that it can be copied by hand where the clipboard is closed. */
function copyCommand() {
  getSelection()?.selectAllChildren(byId("command"));
  navigator.clipboard?.writeText(byId("command").textContent ?? "").catch(() => undefined);
}
