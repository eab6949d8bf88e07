//! What the bar under the controls shows.

use tickscope_format::message::Message;

use crate::browser::files::SourceFile;

#[derive(Clone, PartialEq)]
pub enum Status {
    /// With the part that is done, if that is known.
    Busy(Message, Option<f64>),
    /// With the file and the label of a button, if it could be opened despite its mistakes.
    Failed(Message, Option<(SourceFile, &'static str)>),
    Note(Message),
}
