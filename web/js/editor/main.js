// The editor for Python and for lessons, as `tickscopeLoad("editor")` gives it.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { lesson } from "./lesson.js";
import { mistakes, showMistake } from "./mistake.js";
import { theme } from "./theme.js";

/**
 * @typedef {object} Options
 * @property {string} text
 * @property {string} label
 * @property {(text: string) => void} onChange
 * @property {() => void} onRun
 * @property {(line: number) => void} [onCaret] With this, the text is a lesson and not Python.
 */

/** How long after Esc a Tab still leaves the editor. */
const LEAVE_MS = 10_000;

/** Marks a change that the page made, and so need not hear of. */
const fromPage = Annotation.define();

/** @param {HTMLElement} host @param {Options} options */
export function mount(host, options) {
  const box = host.appendChild(newBox());
  // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds a <style>, which the policy refuses.
  const root = box.attachShadow({ mode: "open" });
  const view = new EditorView({ doc: options.text, extensions: extensions(options), parent: root, root });
  return {
    /** @param {string} text */
    setText: (text) => setText(view, text),
    /** @param {number} line From 1, or 0 for none. @param {string} message */
    setMistake: (line, message) => showMistake(view, line, message, !options.onCaret),
    focus: () => view.focus(),
    destroy() {
      view.destroy();
      box.remove();
    },
  };
}

/** @returns {HTMLElement} */
function newBox() {
  const box = document.createElement("div");
  box.style.height = "100%";
  // From outside the shadow root these do not look like typing, so the page would take them for its shortcuts.
  box.addEventListener("keydown", (event) => event.stopPropagation());
  return box;
}

/** @param {Options} options @returns {import("@codemirror/state").Extension} */
function extensions({ text, label, onChange, onRun, onCaret }) {
  return [
    onCaret ? lesson(onCaret) : pythonLanguage,
    // Python refuses spaces in a block that has tabs.
    indentUnit.of(/^\t/m.test(text) ? "\t" : "    "),
    indentOnInput(),
    bracketMatching(),
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    keys(onRun),
    mistakes,
    theme,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of(({ transactions, state }) => {
      const isEdit = transactions.some((change) => change.docChanged && !change.annotation(fromPage));
      if (isEdit) onChange(state.doc.toString());
    }),
  ];
}

/** @param {() => void} onRun @returns {import("@codemirror/state").Extension} */
function keys(onRun) {
  const run = () => {
    onRun();
    return true;
  };
  /** CodeMirror does this itself only while nothing is selected. @param {EditorView} view */
  const letTabLeave = (view) => {
    view.setTabFocusMode(LEAVE_MS);
    return true;
  };
  return keymap.of([
    { key: "Ctrl-Enter", run },
    { key: "Meta-Enter", run },
    { key: "Escape", run: letTabLeave },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
  ]);
}

/** @param {EditorView} view @param {string} text */
function setText(view, text) {
  const insert = view.state.toText(text);
  if (insert.eq(view.state.doc)) return;
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert },
    selection: { anchor: 0 },
    annotations: [fromPage.of(true), isolateHistory.of("full")],
  });
}
