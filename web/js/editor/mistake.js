// Marks one line, with a message below it, until the next edit.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** Scrolling leaves this much room, so that the message is in view too. */
const MARGIN_PX = 72;

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setMarks = StateEffect.define();

export const mistakes = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((effect) => effect.is(setMarks));
    if (effect) return effect.value;
    return change.docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {EditorView} view @param {number} number The line's, or 0 for none. @param {string} message
 * @param {boolean} goesThere Not while the person is typing somewhere else.
 */
export function showMistake(view, number, message, goesThere) {
  if (number < 1) return view.dispatch({ effects: setMarks.of(Decoration.none) });
  // Python can put an error just past the last line.
  const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
  const marks = Decoration.set([
    Decoration.line({ class: "cm-mistake" }).range(line.from),
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(line.to),
  ]);
  const scroll = EditorView.scrollIntoView(line.from, { yMargin: MARGIN_PX });
  view.dispatch({ effects: [setMarks.of(marks), ...(goesThere ? [scroll, EditorView.announce.of(message)] : [])] });
}

class Message extends WidgetType {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
  }

  toDOM() {
    const element = document.createElement("div");
    element.className = "cm-mistake-message";
    element.textContent = this.text;
    return element;
  }
}
