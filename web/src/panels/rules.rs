//! A lesson's limits on the panels.

use yew::prelude::*;

/// What a lesson lets the learner do in the panels. Outside a lesson there are none, and all is allowed.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub may_edit: bool,
    pub may_switch: bool,
    pub names_bugs: bool,
    /// The file of which a line is asked for, and where to send its number.
    pub picking: Option<(AttrValue, Callback<u32>)>,
    pub picked: Option<u32>,
}
