//! A question as its author wrote it.

use tickscope_engine::recording::FindingKind;
use tickscope_format::Error;

use crate::moment::{Kind, Moment};
use crate::words::{Word, Words};
use crate::written::{Text, Written};

#[derive(Clone, Debug)]
pub struct Question {
    pub hints: Vec<Text>,
    pub explanation: Written,
    pub(crate) ask: Ask,
    /// The word that names its kind.
    pub(crate) place: Word,
    pub(crate) prompt: Written,
    pub(crate) choices: Vec<Word>,
    /// A wrong answer and what to say to it; with none, to any other.
    pub(crate) wrongs: Vec<(Option<Word>, Written)>,
    pub(crate) options: Vec<WrittenChoice>,
    pub(crate) solution: Option<String>,
}

/// One `@option`.
#[derive(Clone, Debug, Default)]
pub(crate) struct WrittenChoice {
    pub right: bool,
    pub text: Written,
    pub because: Written,
}

#[derive(Clone, Debug)]
pub(crate) enum Ask {
    Value(Word),
    State(Word),
    Count(Kind, Word),
    Findings,
    Entries(Word),
    Result(Word),
    Branch(Word),
    Line,
    Owner(Word),
    Writer(Word),
    Printer(Word),
    Entry,
    Caller,
    Order,
    Finding,
    Reached,
    Meant,
    Origin,
    Least(Word),
    Fail(FindingKind),
    Fix(Vec<Word>),
    Heard,
    Sink(bool),
    Choice,
    Stop(Moment),
    Guilty(Vec<Word>),
}

type ParseAsk = fn(&mut Words) -> Result<Ask, Error>;

pub(crate) const SINK_STATES: &[(&str, bool)] = &[("attached", true), ("detached", false)];

const ASKS: &[(&str, ParseAsk)] = &[
    ("value", |words| words.need("PATH").map(Ask::Value)),
    ("state", |words| words.need("\"PATH\"").map(Ask::State)),
    ("count", |words| words.need("calls, logs, findings, entries")?.among(COUNTS)?(words)),
    ("result", |words| words.need("FUNCTION").map(Ask::Result)),
    ("branch", |words| words.need("\"TEXT\"").map(Ask::Branch)),
    ("line", |_| Ok(Ask::Line)),
    ("owner", |words| words.need("\"PATH\"").map(Ask::Owner)),
    ("writer", |words| words.need("\"PATH\"").map(Ask::Writer)),
    ("printer", |words| words.need("\"TEXT\"").map(Ask::Printer)),
    ("entry", |_| Ok(Ask::Entry)),
    ("caller", |_| Ok(Ask::Caller)),
    ("order", |_| Ok(Ask::Order)),
    ("finding", |_| Ok(Ask::Finding)),
    ("reached", |_| Ok(Ask::Reached)),
    ("meant", |_| Ok(Ask::Meant)),
    ("origin", |_| Ok(Ask::Origin)),
    ("least", |words| words.need("SWITCH").map(Ask::Least)),
    ("fail", |words| {
        words.need("KIND")?.among(&FindingKind::ALL.map(|kind| (kind.name(), kind))).map(Ask::Fail)
    }),
    ("fix", |words| Ok(Ask::Fix(words.all()))),
    ("heard", |_| Ok(Ask::Heard)),
    ("sink", |words| words.need("attached, detached")?.among(SINK_STATES).map(Ask::Sink)),
    ("choice", |_| Ok(Ask::Choice)),
    ("stop", |words| Moment::parse(words).map(Ask::Stop)),
    ("guilty", |words| Ok(Ask::Guilty(words.all()))),
];

const COUNTS: &[(&str, ParseAsk)] = &[
    ("calls", |words| Ok(Ask::Count(Kind::Call, words.need("FUNCTION")?))),
    ("logs", |words| Ok(Ask::Count(Kind::Log, words.need("\"TEXT\"")?))),
    ("findings", |_| Ok(Ask::Findings)),
    ("entries", |words| words.need("\"CONTAINER\"").map(Ask::Entries)),
];

impl Question {
    pub(crate) fn parse(words: &mut Words) -> Result<Self, Error> {
        let place = words.need("KIND")?;
        Ok(Self {
            ask: place.among(ASKS)?(words)?,
            place,
            hints: Vec::new(),
            explanation: Written::default(),
            prompt: Written::default(),
            choices: Vec::new(),
            wrongs: Vec::new(),
            options: Vec::new(),
            solution: None,
        })
    }

    /// The word after `@ask`.
    pub fn kind(&self) -> String {
        self.place.text.to_lowercase()
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &Written> {
        let hints = self.hints.iter().filter_map(|hint| match hint {
            Text::Written(text) => Some(text),
            Text::Said(_) => None,
        });
        [&self.prompt, &self.explanation]
            .into_iter()
            .chain(hints)
            .chain(self.wrongs.iter().map(|(_, text)| text))
            .chain(self.options.iter().flat_map(|option| [&option.text, &option.because]))
    }
}
