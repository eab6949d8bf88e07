//! Everything that can be done to a [`Debugger`](crate::Debugger).

use std::rc::Rc;

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, Step, WriteId};
use tickscope_engine::view::motion::Motion;
use tickscope_format::Error;
use tickscope_systems::systems::Settings;

use crate::Text;
use crate::compared::Compared;
use crate::setup::PanelChange;
use crate::shared::Shared;

#[derive(Clone)]
pub enum Action {
    Open(Text),
    /// Opens a scenario at its first finding.
    OpenAtFinding(Text),
    OpenTrace(Text, Shared<Recording>),
    /// A named recording that more events may be added to, as it is now.
    Grew(Text, Shared<Recording>),
    GrowthEnded,
    /// Whether the cursor keeps to the newest event.
    FollowEnd(bool),
    /// The whole text, after a keystroke.
    Edit(Text),
    Append(String),
    SetSwitch(&'static str, String),
    Undo,
    Redo,
    /// The text has run, and these commands could come next.
    Ran(Shared<Recording>, Rc<[String]>),
    Broke(Error),
    SetOther(Settings),
    Compared(Option<Compared>),
    Seek(Step),
    /// Moves the scrubber, which counts steps, or in Compare, positions.
    Scrub(usize),
    /// An action from one side of Compare.
    Side(usize, Box<Action>),
    Move(Motion),
    /// To the next step of the followed value, or the previous one.
    Follow {
        forward: bool,
    },
    Play(bool),
    PlayOn(usize),
    Ask(Question),
    /// Moves the cursor, then asks.
    AskAt(Step, Question),
    Select(Option<Subject>),
    /// Follows the value of a variable, a field or an element.
    FollowWrite(Option<WriteId>),
    Dismiss,
    Panel(PanelChange),
    ToggleBreakpoint(Breakpoint),
    /// On the line that the cursor is on.
    ToggleBreakpointHere,
    /// Runs to one breakpoint, or with none, to any that is set.
    RunTo {
        stop: Option<Breakpoint>,
        forward: bool,
    },
    /// The stop that was looked for is at this step.
    Stopped(Step),
    /// No stop was found in that direction.
    NoStop {
        forward: bool,
    },
}

impl Action {
    /// Whether it stops play and following, and ends a remark, as does all that a person does to the text or the
    /// cursor.
    pub(crate) fn interrupts(&self) -> bool {
        match self {
            Self::Panel(_) | Self::PlayOn(_) | Self::Grew(..) | Self::GrowthEnded => false,
            Self::Side(_, action) => action.interrupts(),
            _ => true,
        }
    }
}
