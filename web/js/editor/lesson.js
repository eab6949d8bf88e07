// What the editor does for a lesson's text: it marks the directives, wraps the prose, and tells where the caret is.

import { StreamLanguage } from "@codemirror/language";
import { EditorView } from "@codemirror/view";

const FENCE = /^\s*(```|~~~)/;

/** @type {import("@codemirror/language").StreamParser<{ isInCode: boolean }>} */
const parser = {
  startState: () => ({ isInCode: false }),
  token(stream, state) {
    const isFence = FENCE.test(stream.string);
    if (isFence) state.isInCode = !state.isInCode;
    if (!state.isInCode && stream.sol() && stream.match(/^@\w+/)) return "keyword";
    stream.skipToEnd();
    if (isFence) return "comment";
    return !state.isInCode && stream.string.startsWith("# ") ? "className" : null;
  },
};

/** @param {(line: number) => void} onCaret @returns {import("@codemirror/state").Extension} */
export function lesson(onCaret) {
  const follow = EditorView.updateListener.of(({ selectionSet, state }) => {
    if (selectionSet) onCaret(state.doc.lineAt(state.selection.main.head).number);
  });
  return [StreamLanguage.define(parser), EditorView.lineWrapping, follow];
}
