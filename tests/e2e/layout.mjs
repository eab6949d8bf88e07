// Finds text that is cut off or that lies over other text, by measuring the page.
//
//   const faults = await layoutFaults(page);                 // at the window's present size
//   const faults = await layoutFaultsAt(page, SCREENS);      // at each size; the window keeps the last
//
// Each fault is one line. Text that a person can scroll to is not cut off, with two exceptions: a sentence that
// must be read at a glance, and anything but a table, code or the drawing of variables that scrolls sideways.

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** @type {Size[]} */
export const SCREENS = [
  { width: 360, height: 740 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
  { width: 1440, height: 900 },
];

const RULES = {
  /** Not for the eye at all. */
  unseen: ".sr-only, .skip-links:not(:focus-within), title, option, textarea, noscript",
  /** The label of a menu, which may end in an ellipsis since the menu has it in full. */
  shortened: ".menu > button > .clip, .document .clip",
  sideways: ".slots, .container-entries, .log:has(.unwrapped), .source, .editor, pre, .diagram-scroller, .file-tabs",
  atAGlance: ".narration, .clause.answer",
};

/**
 * Runs in the page.
 * @param {typeof RULES} rules
 * @returns {string[]}
 */
function measure(rules) {
  /** In pixels, for rounding and for the side bearings of letters. */
  const SLACK = 1.5;
  const AXES = [
    { start: "left", end: "right", overflow: "overflowX" },
    { start: "top", end: "bottom", overflow: "overflowY" },
  ];
  const faults = new Set();

  const describe = (element) => [element.localName, ...element.classList].join(".");
  const quote = ({ node }) => `"${node.data.trim().slice(0, 50)}" (${describe(node.parentElement)})`;
  const common = (a, b, { start, end }) => Math.min(a[end], b[end]) - Math.max(a[start], b[start]);
  const sticksOut = (inner, outer, { start, end }) => inner[start] < outer[start] - SLACK || inner[end] > outer[end] + SLACK;

  /** What an element does to the text in it. */
  const frames = new Map();
  function frameOf(element) {
    if (!frames.has(element)) {
      const style = getComputedStyle(element);
      const hasBox = !["inline", "contents"].includes(style.display) && !(element instanceof SVGElement && element.localName !== "svg");
      const isDrawn = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderRightStyle !== "none";
      frames.set(element, { element, style, hasBox, isDrawn, box: element.getBoundingClientRect() });
    }
    return frames.get(element);
  }

  /** The boxes around a text, from the inside out, up to one that is fixed to the window. */
  function framesAround(node) {
    const around = [];
    for (let element = node.parentElement; element !== document.body; element = element.parentElement) {
      const frame = frameOf(element);
      if (frame.hasBox || element.localName === "svg") around.push(frame);
      if (frame.style.position === "fixed") break;
    }
    return around;
  }

  /** @returns {Box[]} The ink of each line. A font's own box is taller, and those of tight lines overlap. */
  function linesOf(node) {
    const range = document.createRange();
    // Spaces hang past the end of a wrapped line, so where they are kept, each word is measured.
    const keepsSpaces = frameOf(node.parentElement).style.whiteSpaceCollapse !== "collapse";
    return [...node.data.matchAll(keepsSpaces ? /\S+/g : /\S(.*\S)?/gs)].flatMap((words) => {
      range.setStart(node, words.index);
      range.setEnd(node, words.index + words[0].length);
      const ink = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height * 0.15, bottom: bottom - height * 0.15 });
      return [...range.getClientRects()].filter((line) => line.width > 0).map(ink);
    });
  }

  /** Reports a line that cannot be read in full, and gives the part of it that is on show. */
  function visiblePart(text, line) {
    const shown = { ...line };
    for (const axis of AXES) {
      const isAcross = axis === AXES[0];
      let isSettled = false;
      for (const { element, style, isDrawn, box } of text.around) {
        const overflow = style[axis.overflow];
        const scrolls = overflow === "auto" || overflow === "scroll";
        const mayScroll = isAcross ? element.matches(rules.sideways) : !element.matches(rules.atAGlance);
        const isExcused = scrolls ? mayScroll : element.matches(rules.shortened);
        if (!isSettled && !isExcused && (overflow !== "visible" || isDrawn) && sticksOut(line, box, axis)) {
          faults.add(`${quote(text)} ${overflow === "visible" ? "runs out of" : "is cut off by"} ${describe(element)}`);
          isSettled = true;
        }
        isSettled ||= isExcused && overflow !== "visible";
        if (overflow !== "visible") {
          shown[axis.start] = Math.max(shown[axis.start], box[axis.start]);
          shown[axis.end] = Math.min(shown[axis.end], box[axis.end]);
        }
      }
      const screen = { left: 0, right: document.documentElement.clientWidth };
      if (isAcross && !isSettled && sticksOut(line, screen, axis)) faults.add(`${quote(text)} runs out of the window`);
    }
    return shown;
  }

  /** A sticky bar or a popup hides what is under it, on purpose. */
  const layerOf = (text) => text.around.find(({ style }) => ["sticky", "fixed"].includes(style.position))?.element;

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const isSeen = node.data.trim() && !node.parentElement.closest(rules.unseen) && frameOf(node.parentElement).style.visibility === "visible";
    if (!isSeen) continue;
    const text = { node, around: framesAround(node) };
    lines.push(...linesOf(node).map((line) => ({ ...visiblePart(text, line), node, layer: layerOf(text) })));
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; lines[next]?.top < line.bottom; next++) {
      const other = lines[next];
      const overlaps = other.node !== line.node && other.layer === line.layer && AXES.every((axis) => common(line, other, axis) > SLACK);
      if (overlaps) faults.add(`${quote(line)} overlaps ${quote(other)}`);
    }
  });
  return [...faults];
}

/** Waits until the page has stopped changing for a frame: a panel draws itself again once it knows its new size. */
async function settle() {
  let hasChanged = true;
  const observer = new MutationObserver(() => (hasChanged = true));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  while (hasChanged) {
    hasChanged = false;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
  observer.disconnect();
}

/** @param {import("playwright-core").Page} page @returns {Promise<string[]>} */
export async function layoutFaults(page) {
  await page.evaluate(settle);
  return page.evaluate(measure, RULES);
}

/** @param {import("playwright-core").Page} page @param {Size[]} screens @returns {Promise<string[]>} */
export async function layoutFaultsAt(page, screens = SCREENS) {
  // Resizing is the slow part, so it starts with the size that the window has.
  const isPresent = (screen) => screen.width === page.viewportSize().width;
  const faults = [];
  for (const screen of screens.toSorted((a, b) => isPresent(b) - isPresent(a))) {
    await page.setViewportSize(screen);
    faults.push(...(await layoutFaults(page)).map((fault) => `at ${screen.width} px, ${fault}`));
  }
  return faults;
}

/**
 * Whether all of an element can be seen as the page stands: nothing is scrolled away, and nothing lies over it.
 * @param {import("playwright-core").Locator} locator
 * @returns {Promise<boolean>}
 */
export async function isInView(locator) {
  await locator.waitFor();
  await locator.page().evaluate(settle);
  return locator.evaluate((element) => {
    const INSET = 3;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + INSET, right - INSET].flatMap((x) => [top + INSET, bottom - INSET].map((y) => [x, y]));
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}
