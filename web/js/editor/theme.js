// The editor's looks. Every colour is a variable of web/style/base.css, and code is coloured as it is there.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const code = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.className, color: "var(--accent)" },
  { tag: [tags.string, tags.escape, tags.number, tags.bool, tags.null], color: "var(--good)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "600" },
]);

const parts = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  // An outline on the editor itself would be behind the line numbers.
  "&.cm-focused::after": { content: '""', position: "absolute", inset: "0", border: "2px solid var(--accent)", pointerEvents: "none" },
  ".cm-scroller": { overflow: "auto", font: "14px/24px var(--mono)", scrollbarWidth: "thin" },
  // A phone zooms in on smaller text when it gets the focus.
  "@media (max-width: 560px), (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" } },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 8px" },
  ".cm-gutters": { border: "none", color: "var(--muted)", backgroundColor: "var(--surface)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "40px", padding: "0 8px" },
  ".cm-specialChar": { color: "var(--bad)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--accent-tint)", outline: "1px solid var(--border)" },
  "&.cm-focused .cm-nonmatchingBracket": { backgroundColor: "var(--bad-tint)" },
  ".cm-mistake, .cm-mistake-message": { backgroundColor: "var(--bad-tint)", boxShadow: "inset 3px 0 var(--bad)" },
  // Containment makes a long message wrap, where it would widen the code.
  ".cm-mistake-message": { padding: "0 8px 4px", color: "var(--bad)", whiteSpace: "pre-wrap", overflowWrap: "anywhere", contain: "inline-size" },
});

export const theme = [parts, syntaxHighlighting(code)];
