//! Takes the events of a trace until it has the part that was asked for.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashSet};
use tickscope_format::context::{Context, Definition};
use tickscope_format::event::{Event, Header};
use tickscope_format::jsonl::{Consumer, Reader, write_header, write_notices};
use tickscope_format::message::Message;
use tickscope_format::{Error, limits, message};

use super::cast::Cast;
use super::prelude::Prelude;
use super::window::{Lines, Window};
use crate::analysis::story::{self, FindingReport};
use crate::check::{Budget, Check, Detail, Index, Numbered, Wanted};
use crate::judge::Subject;
use crate::table::Step;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The finding with this number, from 1.
    Finding(u32),
    /// The first stretch of events whose ticks are in this range.
    Ticks(RangeInclusive<i64>),
    /// All from this tick on, and before it the story of each cause of findings.
    Since(i64),
}

/// Give it to a `Reader`, feed that until [`Cut::is_done`] or the end, then ask for its [`Cut::excerpt`].
pub struct Cut {
    check: Check,
    part: Part,
    /// The step at which each recent tick began, and its number.
    ticks: Vec<(Step, i64)>,
    window: Option<Window>,
    is_done: bool,
}

pub struct Excerpt {
    pub trace: String,
    pub events: u64,
    /// It does not tell every finding as the whole trace does.
    pub differs: bool,
    /// What its user should know of it.
    pub notices: Vec<Message>,
}

impl Cut {
    pub fn new(part: Part) -> Self {
        Self::within(Budget::default(), part)
    }

    pub fn within(budget: Budget, part: Part) -> Self {
        let mut check = Check::within(budget, Detail::Groups);
        if let Part::Finding(number @ 1..) = part {
            check.ledger.keeps_all_from = number;
        }
        Self { check, part, ticks: vec![(0, 0)], window: None, is_done: false }
    }

    /// Whether later events would add nothing.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// How many events it has judged.
    pub fn events(&self) -> u64 {
        self.check.events()
    }

    /// The small trace, or why the events so far have no such part.
    pub fn excerpt(&self) -> Result<Excerpt, Message> {
        let window = self.window.as_ref().ok_or_else(|| self.missing())?;
        let findings = self.findings_in(window);
        let index = Index::new(&self.check.notebook, findings, self.wanted_by(window));
        let mut cast = Cast::new(&index, window);
        let mut stories = Vec::new();
        for Numbered { finding, number } in findings {
            let report = story::tell(&index, finding, *number);
            cast.add_story(finding, &report);
            stories.push(fingerprint(&report));
        }
        cast.complete();
        let mut out = Lines::default();
        Prelude { evidence: &index, window, cast: &cast, ticks: &self.ticks }.write(&mut out);
        out.append(&window.events);
        self.put_header_before(&mut out);
        let differing = count_untold(&out.text, &stories);
        write_notices(&self.check.notices, &mut out.text);
        let mut notices: Vec<_> = self.check.notices.iter().cloned().chain(self.check.forgetting()).collect();
        notices.extend((differing > 0).then(|| message!("cut-differs", count = differing)));
        Ok(Excerpt { trace: out.text, events: out.count, differs: differing > 0, notices })
    }

    fn put_header_before(&self, out: &mut Lines) {
        let title = self.title();
        let only_dead_uses = self.check.notebook.judge.only_dead_uses;
        let root = self.check.root.as_deref();
        let header = Header { title: Some(&title), only_dead_uses, root, ..Header::default() };
        let definitions = out.definitions(&self.check.notebook.program);
        let has_additions = out.has_additions || only_dead_uses || root.is_some() || !definitions.is_empty();
        let mut line = String::new();
        write_header(&header, &Context::default(), has_additions, &mut line);
        out.text.insert_str(0, &format!("{line}\n{definitions}"));
        out.count += 1;
    }

    fn findings_in(&self, window: &Window) -> &[Numbered] {
        let untold = &self.check.ledger.untold;
        let inside = &untold[untold.partition_point(|numbered| numbered.finding.step < window.start)..];
        match self.part {
            Part::Finding(number) => &inside[inside.partition_point(|other| other.number < number)..][..1],
            Part::Ticks(_) => inside,
            Part::Since(_) => untold,
        }
    }

    fn wanted_by(&self, window: &Window) -> Wanted {
        let mut wanted = Wanted::default();
        wanted
            .slots
            .extend(window.lives.iter().map(|&life| self.check.notebook.judge.lives.lives[life].slot));
        wanted.holds.extend(window.holds.iter().copied());
        wanted
    }

    fn title(&self) -> String {
        let part = match &self.part {
            Part::Finding(number) => format!("#{number}"),
            Part::Ticks(ticks) => format!("T{}–T{}", ticks.start(), ticks.end()),
            Part::Since(first) => format!("T{first}–T{}", self.check.tick()),
        };
        self.check.title.as_ref().map_or(part.clone(), |title| format!("{title} ({part})"))
    }

    fn missing(&self) -> Message {
        let no_ticks =
            |from: i64, to: i64| message!("cut-no-ticks", from = from, to = to, last = self.check.tick());
        match &self.part {
            Part::Finding(number) => {
                message!("cut-no-finding", number = i64::from(*number), count = self.check.findings())
            }
            Part::Ticks(ticks) => no_ticks(*ticks.start(), *ticks.end()),
            Part::Since(first) => no_ticks(*first, *first),
        }
    }

    /// Opens the window before an event of the ticks that were asked for, and closes it before the next that is not.
    fn watch_ticks(&mut self, event: &Event<'_>) {
        let ticks = match &self.part {
            Part::Ticks(ticks) => ticks.clone(),
            Part::Since(first) if self.window.is_none() => *first..=i64::MAX,
            _ => return,
        };
        let judge = &self.check.notebook.judge;
        let tick = match *event {
            Event::Tick(number) => judge.now.next_number(number),
            Event::Rewind { to } => to,
            _ => judge.now.number,
        };
        if !ticks.contains(&tick) {
            self.is_done = self.window.is_some();
        } else if self.window.is_none() {
            self.window = Some(Window::open(judge, judge.step, (judge.now.step, judge.now.number)));
            self.check.ledger.keeps_all_from = 1;
            self.check.stop_making_room();
        }
    }

    /// If the latest event made the finding that was asked for, that event alone is the window.
    fn watch_findings(&mut self, tick_before: (Step, i64)) {
        let Part::Finding(number @ 1..) = self.part else { return };
        if self.check.findings() >= number.into() {
            let judge = &self.check.notebook.judge;
            let mut window = Window::open(judge, judge.step - 1, tick_before);
            let finding = self.findings_in(&window)[0].finding;
            window.mention(Subject { life: finding.life, hold: finding.hold });
            self.window = Some(window);
            self.is_done = true;
        }
    }

    fn note_tick(&mut self) {
        const MOST: usize = 1 << 22;
        let judge = &self.check.notebook.judge;
        if self.ticks.len() == MOST {
            self.ticks.drain(..MOST / 2);
        }
        self.ticks.push((judge.step - 1, judge.now.number));
    }
}

impl Consumer for Cut {
    const MOST_BYTES: u64 = u64::MAX;

    fn event(&mut self, event: &Event<'_>, context: &Context<'_>, line: u32) -> Result<(), Error> {
        if !self.is_done {
            self.watch_ticks(event);
        }
        if self.is_done {
            return Ok(());
        }
        limits::EVENTS.check(self.window.as_ref().map_or(0, |window| window.events.count), line)?;
        let judge = &self.check.notebook.judge;
        let tick_before = (judge.now.step, judge.now.number);
        // A name that is held again takes its space from the earlier hold, released or not.
        let earlier = if let Event::Hold(hold) = event { judge.references.named(hold.name) } else { None };
        let subject = self.check.take(event, context, line)?;
        self.watch_findings(tick_before);
        let judge = &self.check.notebook.judge;
        let Some(window) = &mut self.window else {
            if judge.now.number != tick_before.1 {
                self.note_tick();
            }
            return Ok(());
        };
        window.mention(subject);
        window.holds.extend(earlier.filter(|&hold| judge.references.name_of(hold).is_some()));
        if let Part::Ticks(_) | Part::Since(_) = self.part {
            window.mention_changes(judge);
            judge
                .findings
                .iter()
                .for_each(|found| window.mention(Subject { life: found.life, hold: found.hold }));
        }
        // The cut has a header of its own.
        if judge.step > 1 || !matches!(event, Event::Header(_)) {
            window.events.push(event, *context);
        }
        Ok(())
    }

    fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error> {
        self.check.define(definition, line)
    }

    fn end(&mut self, notices: Vec<Message>) {
        self.check.end(notices);
    }
}

/// Of a finding's words and source places, which a cut should keep. Its lines and steps are bound to change.
fn fingerprint(report: &FindingReport) -> u64 {
    let story: Vec<_> = report.story.iter().map(|clause| (clause.message.to_string(), &clause.at)).collect();
    FxBuildHasher.hash_one((report.message.to_string(), story))
}

/// Checks `trace`, and counts the `stories` that it does not tell word for word.
fn count_untold(trace: &str, stories: &[u64]) -> usize {
    if stories.is_empty() {
        return 0;
    }
    let mut reader = Reader::new(Check::new(Detail::All), false);
    // If it stops short, the stories that it did not get to are counted.
    _ = reader.feed(trace.as_bytes());
    let (check, _) = reader.finish_or_stop();
    let told: FxHashSet<_> = check.report().findings().map(|report| fingerprint(&report)).collect();
    stories.iter().filter(|story| !told.contains(story)).count()
}
