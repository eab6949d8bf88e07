//! Follows the open document into the drafts.

use super::drafts::Shelf;
use super::replica::{Replica, Store};
use crate::Text;
use crate::document::Document;

#[derive(Default)]
pub struct DraftKeeper {
    serial: Option<u32>,
    /// The draft that is the open document, and so is replaced by its next edit.
    own: Option<Text>,
}

impl DraftKeeper {
    /// False if the person wrote some of the text and it will last only for this visit.
    pub fn keep(
        &mut self,
        document: &Document,
        drafts: &mut Replica<impl Shelf>,
        store: &impl Store,
    ) -> bool {
        if document.trace.is_some() || document.linked {
            return true;
        }
        let text = document.text();
        let is_opening = self.serial.replace(document.serial) != Some(document.serial);
        let replaces = self.own.take().filter(|_| !is_opening);
        // Typing may pass through the very text of another draft, which must still be there afterwards.
        let is_another =
            !is_opening && replaces.as_ref() != Some(text) && drafts.load(store).drafts().has(text);
        self.own = (!is_another).then(|| text.clone());
        let is_saved =
            drafts.change(store, |shelf| shelf.drafts().keep(text, document.edited, replaces.as_deref()));
        is_saved || !document.edited
    }
}
