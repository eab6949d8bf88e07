//! A place in the page as a URL fragment: `v1.`, `v2.` or `v3.`, then JSON, deflated and in URL-safe base64.
//!
//! A link comes from anywhere, so its size is bounded and its numbers are checked against the recording.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tickscope_course::{Code, Job};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{Recording, RowId, Step};
use tickscope_engine::view::selection::Selection;
use tickscope_format::text::normalise;
use tickscope_format::{Error, limits, message};

/// The newest version that this build reads. It writes the oldest that can hold the link.
const VERSION: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    /// The text, whose `set` lines are its switches. With a lesson, its page's text as it was changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<LessonPlace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Program>,
    /// The text of a small line trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    pub view: String,
    pub language: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparing>,
}

/// Python, and all that makes a run of it the same again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Program {
    pub text: String,
    pub options: String,
    pub inputs: Vec<String>,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonPlace {
    #[serde(flatten)]
    pub source: LessonSource,
    pub page: u32,
    pub seed: u64,
    /// The language of its programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// It is set as homework, under this number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LessonSource {
    /// Of a built-in lesson.
    Name(String),
    /// Of a teacher's own.
    Text(String),
}

/// The second run of Compare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparing {
    pub switches: BTreeMap<String, String>,
    /// Among the steps of both runs.
    pub position: Position,
}

/// A step, or a position of Compare. Version 1 had none for the line on which a switch takes effect, so those are
/// numbered apart, and all others keep the numbers that they had.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Position {
    Plain(u32),
    Switch { switch: u32 },
}

impl Default for Position {
    fn default() -> Self {
        Self::Plain(0)
    }
}

impl Position {
    /// `switches` has the indexes that are numbered apart, rising.
    pub(crate) fn new(index: u32, switches: &[u32]) -> Self {
        match switches.binary_search(&index) {
            Ok(number) => Self::Switch { switch: number as u32 },
            Err(earlier) => Self::Plain(index - earlier as u32),
        }
    }

    pub(crate) fn index(self, switches: &[u32]) -> Option<u32> {
        match self {
            Self::Plain(number) => {
                switches.iter().try_fold(number, |index, &switch| index.checked_add((switch <= index).into()))
            }
            Self::Switch { switch } => switches.get(switch as usize).copied(),
        }
    }
}

/// The cursor and the selection, as bare numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    cursor: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    life: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    follow: Option<Followed>,
    /// With the step at which it was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    ask: Option<(Asked, Position)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    write: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Followed {
    Item(u32),
    Value(u32),
    Event(Position),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Field(u32, String),
    History(u32, String),
    Item(u32),
    Event(Position),
    Life(u32),
    Holders(u32),
    Finding(u32),
}

impl Program {
    pub(crate) fn of(job: &Job) -> Self {
        Self { text: job.files[0].1.clone(), ..Self::default() }
    }
}

impl Link {
    /// A game's trace is in no link, so its address has nothing but a view.
    pub fn is_bare(&self) -> bool {
        let has_text = self.scenario.is_some() || self.program.is_some() || self.trace.is_some();
        !has_text && self.lesson.is_none() && !["lessons", "build", "marks"].contains(&self.view.as_str())
    }

    /// The fragment, without its `#`.
    pub fn encode(&self) -> Result<String, Error> {
        let json = serde_json::to_vec(self).expect("a link is plain data");
        limits::LINK_BYTES.check(json.len() as u64, 0)?;
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(&json).and_then(|()| packer.finish()).expect("a Vec takes any bytes");
        Ok(format!("v{}.{}", self.version(), URL_SAFE_NO_PAD.encode(packed)))
    }

    fn version(&self) -> u64 {
        // An earlier release would open an assignment with its key.
        let is_assigned = self.lesson.as_ref().is_some_and(|lesson| lesson.assignment.is_some());
        if self.program.is_some() || self.trace.is_some() || is_assigned {
            return 3;
        }
        let steps = self.place.iter().flat_map(Moment::steps);
        let mut positions = steps.chain(self.compare.as_ref().map(|compare| compare.position));
        if positions.any(|position| matches!(position, Position::Switch { .. })) { 2 } else { 1 }
    }

    pub fn decode(fragment: &str) -> Result<Self, Error> {
        let damaged = || Error::unplaced(message!("link-damaged"));
        let versioned =
            fragment.trim_start_matches('#').strip_prefix('v').and_then(|rest| rest.split_once('.'));
        let (version, data) = versioned.ok_or_else(damaged)?;
        match version.parse() {
            Ok(1..=VERSION) => {}
            Ok(later) if later > VERSION => {
                return Err(Error::unplaced(message!("link-version", found = later, known = VERSION)));
            }
            _ => return Err(damaged()),
        }
        // A link that is copied out of a sentence brings along what follows it. The checksum finds a cut one.
        let is_base64 = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let data = data.split(|letter| !is_base64(letter)).next().unwrap_or_default();
        let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
        let mut json = Vec::new();
        let mut unpacker = ZlibDecoder::new(&packed[..]).take(limits::LINK_BYTES.most + 1);
        unpacker.read_to_end(&mut json).map_err(|_| damaged())?;
        limits::LINK_BYTES.check(json.len() as u64, 0)?;
        let link: Self = serde_json::from_slice(&json).map_err(|_| damaged())?;
        // An editor's text has only one kind of line end, and the page counts on that.
        let scenario = link.scenario.as_deref().map(normalise);
        let program = link.program.map(|own| Program { text: normalise(&own.text), ..own });
        Ok(Self { scenario, program, ..link })
    }
}

impl Moment {
    pub fn new(recording: &Recording, cursor: Step, selection: &Selection) -> Self {
        let position = |step| Position::new(step, &recording.switch_reads().steps);
        let follow = selection.subject.map(|subject| match subject {
            Subject::Item(hold) => Followed::Item(number(hold)),
            Subject::Value(value) => Followed::Value(number(value)),
            Subject::Event(step) => Followed::Event(position(step)),
        });
        let asked = |question| match question {
            Question::Field(life, field) => Asked::Field(number(life), field),
            Question::History(life, field) => Asked::History(number(life), field),
            Question::Item(hold) => Asked::Item(number(hold)),
            Question::Event(step) => Asked::Event(position(step)),
            Question::Life(life) => Asked::Life(number(life)),
            Question::Holders(life) => Asked::Holders(number(life)),
            Question::Finding(index) => Asked::Finding(index as u32),
        };
        let ask = selection.question.clone().map(|(question, step)| (asked(question), position(step)));
        Self {
            cursor: position(cursor),
            life: selection.life.map(number),
            follow,
            ask,
            write: selection.write.map(number),
        }
    }

    fn steps(&self) -> Vec<Position> {
        let mut steps = vec![self.cursor];
        if let Some(Followed::Event(step)) = self.follow {
            steps.push(step);
        }
        if let Some((Asked::Event(step), _)) = self.ask {
            steps.push(step);
        }
        steps.extend(self.ask.as_ref().map(|(_, step)| *step));
        steps
    }

    /// The cursor and the selection in `recording`, or `None` if it lacks anything that they name.
    pub fn within(&self, recording: &Recording) -> Option<(Step, Selection)> {
        let step = |position: Position| {
            position.index(&recording.switch_reads().steps).filter(|&step| step <= recording.last_step())
        };
        let life = |number: u32| recording.lives().id(number as usize);
        let hold = |number: u32| recording.holds().id(number as usize);
        let subject = |followed| match followed {
            Followed::Item(number) => hold(number).map(Subject::Item),
            Followed::Value(number) => recording.values().id(number as usize).map(Subject::Value),
            Followed::Event(number) => step(number).map(Subject::Event),
        };
        let question = |asked| match asked {
            Asked::Field(number, field) => Some(Question::Field(life(number)?, field)),
            Asked::History(number, field) => Some(Question::History(life(number)?, field)),
            Asked::Item(number) => hold(number).map(Question::Item),
            Asked::Event(number) => step(number).map(Question::Event),
            Asked::Life(number) => life(number).map(Question::Life),
            Asked::Holders(number) => life(number).map(Question::Holders),
            Asked::Finding(index) => {
                recording.findings().all.get(index as usize).map(|_| Question::Finding(index as usize))
            }
        };
        let selection = Selection {
            life: checked(self.life, life)?,
            subject: checked(self.follow, subject)?,
            question: checked(self.ask.clone(), |(asked, at)| question(asked).zip(step(at)))?,
            write: checked(self.write, |number| recording.execution().memory().write_id(number as usize))?,
        };
        Some((step(self.cursor)?, selection))
    }
}

fn number(id: impl RowId) -> u32 {
    id.index() as u32
}

/// `None` if something is given and `find` does not know it.
fn checked<T, U>(given: Option<T>, find: impl FnOnce(T) -> Option<U>) -> Option<Option<U>> {
    given.map_or(Some(None), |given| find(given).map(Some))
}
