//! The `step` event of a line trace, as `docs/line-traces.md` describes it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct CodeStep<'a> {
    pub kind: StepKind,
    pub frame: Option<u64>,
    pub function: Option<&'a str>,
    /// The frame is the body of a class or a module, which nothing called.
    pub is_body: bool,
    pub text: Option<&'a str>,
    pub new: Vec<NewObject<'a>>,
    pub writes: Vec<Write<'a>>,
    pub out: Option<&'a str>,
    /// The start and the end, in characters, of each part of `out` that was input.
    pub typed: Vec<[u32; 2]>,
    pub test: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Line,
    Call,
    Return,
    Yield,
    Throw,
    Unwind,
    End,
    Limit,
    Input,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct NewObject<'a> {
    pub id: u64,
    pub kind: &'a str,
    pub shape: Shape,
    pub entity: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Object,
    List,
    Tuple,
    Map,
    Set,
    Struct,
    Statics,
    /// Only a `call` makes one.
    Frame,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Write<'a> {
    pub owner: u64,
    pub name: &'a str,
    pub text: Option<&'a str>,
    pub to: Option<u64>,
    pub is_gone: bool,
    pub is_definition: bool,
    pub id: Option<u64>,
    pub copy: Option<u64>,
    pub has_moved: bool,
    pub by: Option<&'a str>,
    pub from: Vec<u64>,
}

impl StepKind {
    /// Whether the innermost frame is left.
    pub fn leaves(self) -> bool {
        matches!(self, Self::Return | Self::Yield | Self::Unwind)
    }

    /// Whether nothing was recorded after it.
    pub fn is_last(self) -> bool {
        matches!(self, Self::End | Self::Limit | Self::Input)
    }
}
