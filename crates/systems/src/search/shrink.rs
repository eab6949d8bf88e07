//! Makes a failing scenario smaller, keeping its kind of finding, until no single line can go.

use serde::Serialize;
use tickscope_engine::analysis::report;
use tickscope_engine::recording::FindingKind;

use super::walk::heading;
use crate::scenario::Scenario;
use crate::systems::Settings;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Found {
    /// A whole `.tick` file, switches included.
    pub scenario: String,
    pub kind: FindingKind,
    pub commands: usize,
    /// How many commands it had when it was first found.
    pub original: usize,
}

pub(super) struct Shrinker {
    heading: String,
    lines: Vec<String>,
    kind: FindingKind,
    original: usize,
    /// The edits of this round that are yet to be tried, the next one last.
    edits: Vec<Edit>,
    /// Whether this round has changed anything. One that has not ends the work.
    improved: bool,
}

#[derive(Clone, Copy)]
enum Edit {
    Remove {
        start: usize,
        count: usize,
    },
    /// Lines that only make sense together, such as a spawn and its despawn, can only go together.
    RemovePair(usize, usize),
    /// Lowers the last number of a line, such as a delay or a count of ticks.
    Lower {
        line: usize,
        halve: bool,
    },
    /// Folds `tick` into a `tick` before it.
    JoinTicks(usize),
}

/// Pairs are many, so they wait until the scenario is short.
const PAIRS_BELOW: usize = 24;

impl Shrinker {
    pub fn new(settings: Settings, lines: Vec<String>, kind: FindingKind) -> Self {
        let original = commands(&lines);
        Self { heading: heading(&settings), lines, kind, original, edits: Vec::new(), improved: true }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Tries one edit. Gives the result once none helps.
    pub fn advance(&mut self) -> Option<Found> {
        let Some(edit) = self.edits.pop() else {
            if !std::mem::take(&mut self.improved) {
                return Some(self.result());
            }
            self.edits = self.plan();
            return None;
        };
        if let Some(lines) = self.apply(edit).and_then(|lines| self.still_fails(lines)) {
            self.lines = lines;
            self.improved = true;
            self.edits.push(edit);
        }
        None
    }

    /// Large cuts first, each from the end, where a cut disturbs the fewest later lines.
    fn plan(&self) -> Vec<Edit> {
        let length = self.lines.len();
        let mut edits = Vec::new();
        if length < PAIRS_BELOW {
            edits
                .extend((0..length).flat_map(|first| {
                    (first + 2..length).map(move |second| Edit::RemovePair(first, second))
                }));
        }
        edits.extend((0..length).map(Edit::JoinTicks));
        edits.extend((0..length).flat_map(|line| [false, true].map(|halve| Edit::Lower { line, halve })));
        for count in [1, 2, 3, 4, 8, 16, 32].into_iter().filter(|&count| count <= length) {
            let stride = if count > 4 { count / 2 } else { 1 };
            edits.extend((0..=length - count).step_by(stride).map(|start| Edit::Remove { start, count }));
        }
        edits
    }

    fn apply(&self, edit: Edit) -> Option<Vec<String>> {
        let mut lines = self.lines.clone();
        match edit {
            Edit::Remove { start, count } if start + count <= lines.len() => {
                drop(lines.drain(start..start + count))
            }
            Edit::RemovePair(first, second) if second < lines.len() => {
                lines.remove(second);
                lines.remove(first);
            }
            Edit::Lower { line, halve } => {
                let text = lines.get_mut(line)?;
                *text = lowered(text, halve)?;
            }
            Edit::JoinTicks(line) => {
                let total = ticks(lines.get(line)?)? + ticks(lines.get(line + 1)?)?;
                lines.splice(line..line + 2, [format!("tick {total}")]);
            }
            Edit::Remove { .. } | Edit::RemovePair(..) => return None,
        }
        Some(lines)
    }

    /// The lines, if they still give the finding. A refused command changes nothing, so it goes too.
    fn still_fails(&self, mut lines: Vec<String>) -> Option<Vec<String>> {
        let run = Scenario::parse(&self.text("", &lines)).and_then(Scenario::run_in_english).ok()?;
        run.recording.findings().all.iter().find(|fault| fault.kind == self.kind)?;
        let first_line = self.heading.lines().count() + 1;
        let refused: Vec<_> =
            report::refusals(&run.recording).map(|refusal| refusal.line as usize - first_line).collect();
        if refused.is_empty() {
            return Some(lines);
        }
        let mut index = 0..;
        lines.retain(|_| index.next().is_some_and(|index| !refused.contains(&index)));
        self.still_fails(lines)
    }

    fn text(&self, gap: &str, lines: &[String]) -> String {
        let (seed, body) = lines.split_at(usize::from(lines.first().is_some_and(|line| is_seed(line))));
        let join = |lines: &[String]| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>();
        format!("{}{}{gap}{}", self.heading, join(seed), join(body))
    }

    fn result(&self) -> Found {
        Found {
            scenario: self.text("\n", &self.lines),
            kind: self.kind,
            commands: commands(&self.lines),
            original: self.original,
        }
    }
}

fn is_seed(line: &str) -> bool {
    line.starts_with("seed ")
}

fn commands(lines: &[String]) -> usize {
    lines.iter().filter(|line| !is_seed(line)).count()
}

fn ticks(line: &str) -> Option<u64> {
    if line == "tick" { Some(1) } else { line.strip_prefix("tick ")?.parse().ok() }
}

/// Amounts such as hit points read better as they were, so only counts of time and repeats are lowered.
fn lowered(line: &str, halve: bool) -> Option<String> {
    const LARGEST_COUNT: u64 = 64;
    let (start, last) = line.rsplit_once(' ').filter(|_| !is_seed(line))?;
    let number = last.parse::<u64>().ok().filter(|number| (2..=LARGEST_COUNT).contains(number))?;
    let lower = if halve { number / 2 } else { number - 1 };
    Some(if start == "tick" && lower == 1 { start.to_owned() } else { format!("{start} {lower}") })
}
