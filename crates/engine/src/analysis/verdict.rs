//! What a whole trace or run comes to, in one word.

use serde::{Serialize, Serializer};

use crate::recording::Counts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is an error finding, a failed expectation or an unexpected refusal.
    Failed,
    /// Every finding is a warning.
    Warnings,
    NoFaults,
    /// Nothing was found, but no use and no check was there to be judged.
    NothingChecked,
}

impl Verdict {
    pub(crate) fn of(has_failed: bool, has_findings: bool, counts: Counts) -> Self {
        if has_failed {
            Self::Failed
        } else if has_findings {
            Self::Warnings
        } else if counts.uses == 0 && counts.checks == 0 {
            Self::NothingChecked
        } else {
            Self::NoFaults
        }
    }

    /// What the exit status and `ok` say.
    pub fn passed(self) -> bool {
        self != Self::Failed
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Warnings => "warnings",
            Self::NoFaults => "no-faults",
            Self::NothingChecked => "nothing-checked",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
