//! The text that is open, or the name of the trace.

use std::rc::Rc;

use crate::Text;
use crate::history::History;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Rises with each document opened, so that an edit can be told from an opening.
    pub serial: u32,
    /// The person wrote some of it, so it is worth keeping.
    pub edited: bool,
    /// It came from a link and is not yet edited, so it must not take the draft's place.
    pub linked: bool,
    /// The name of the trace on screen. While there is one, the text is not run.
    pub trace: Option<Text>,
    text: Text,
    history: Rc<History>,
}

/// What made an edit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Editor {
    Keyboard,
    Button,
    /// A flipped switch alone does not make an example the person's own.
    Switch,
}

impl Document {
    pub(crate) fn new(text: Text) -> Self {
        Self { text, ..Self::default() }
    }

    /// Empty for a trace that came with no scenario.
    pub fn text(&self) -> &Text {
        &self.text
    }

    pub(crate) fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    pub(crate) fn edit(&mut self, text: Text, editor: Editor) {
        Rc::make_mut(&mut self.history).add(&self.text, &text, editor == Editor::Keyboard);
        if editor != Editor::Switch {
            self.edited = true;
            self.linked = false;
        }
        self.rewrite(text);
    }

    /// For an editor that has an undo history of its own.
    pub(crate) fn replace(&mut self, text: Text) {
        self.edited = true;
        self.linked = false;
        self.rewrite(text);
    }

    pub(crate) fn undo(&mut self) {
        if let Some(text) = Rc::make_mut(&mut self.history).undo(&self.text) {
            self.rewrite(text.into());
        }
    }

    pub(crate) fn redo(&mut self) {
        if let Some(text) = Rc::make_mut(&mut self.history).redo(&self.text) {
            self.rewrite(text.into());
        }
    }

    fn rewrite(&mut self, text: Text) {
        self.text = text;
        self.trace = None;
    }
}
