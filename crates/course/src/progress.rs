//! How far a learner has got, as plain data that any two copies of can merge.
//!
//! Several tabs change it at once, so nothing is ever taken out of a copy: sets and counts grow, and a value
//! gives way to one with a later stamp. A reset begins a new round, which replaces the earlier ones whole.
//! Stamps count changes, so no clock is needed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::code::Code;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    lessons: BTreeMap<String, LessonProgress>,
}

/// The first five fields are all that the first release stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonProgress {
    /// Where it was left.
    page: usize,
    pub seed: u64,
    /// How many pages it had, to tell when it has been rewritten.
    pages: usize,
    /// The pages that are done, under any seed.
    done: BTreeSet<usize>,
    /// How many questions were answered in the first release.
    solved: u32,
    /// Those of them that are known by name.
    #[serde(skip_serializing_if = "is_default")]
    inherited: BTreeSet<String>,
    /// The stamp of `page` and `seed`.
    #[serde(skip_serializing_if = "is_default")]
    visited: u64,
    #[serde(skip_serializing_if = "is_default")]
    resets: u64,
    #[serde(skip_serializing_if = "is_default")]
    accepted: BTreeMap<String, Stamped<Answer>>,
    /// With none, the learner has started over.
    #[serde(skip_serializing_if = "is_default")]
    drafts: BTreeMap<String, Stamped<Option<Answer>>>,
    #[serde(skip_serializing_if = "is_default")]
    efforts: BTreeMap<String, Effort>,
    /// The questions whose answers were shown, in either language.
    #[serde(skip_serializing_if = "is_default")]
    revealed: BTreeSet<String>,
    /// The language that an assignment was begun in.
    #[serde(skip_serializing_if = "is_default")]
    pub code: Option<Code>,
    /// Of a lesson that is not built in.
    #[serde(skip_serializing_if = "is_default")]
    text: Option<Stamped<String>>,
}

/// What it took to answer one question of an assignment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    first: Option<Stamped<Answer>>,
    last: Option<Stamped<Answer>>,
    /// The first answer was found right.
    pub was_first_right: bool,
    pub tries: u32,
    pub hints: u32,
}

/// The greater of two is the later. Two tabs may use one stamp, and then the value settles it alike for both.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Stamped<T> {
    stamp: u64,
    value: T,
}

/// One page of a lesson, under one seed.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// The name under which the lesson's progress is kept.
    pub lesson: &'a str,
    pub page: usize,
    pub seed: u64,
    /// Whether another seed gives other questions.
    pub is_seeded: bool,
    pub code: Option<Code>,
}

/// What a learner has done about one question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work<'a> {
    Untouched,
    /// Given, but not found right.
    Draft(&'a Answer),
    /// The first release did not keep the answer.
    Solved(Option<&'a Answer>),
}

impl Progress {
    /// Commutative, associative and idempotent.
    pub fn merge(&mut self, other: Self) {
        for (name, theirs) in other.lessons {
            self.lessons.entry(name).or_default().merge(theirs);
        }
    }

    /// `None` for a lesson that has not been opened since its last reset.
    pub fn lesson(&self, name: &str) -> Option<&LessonProgress> {
        self.lessons.get(name).filter(|lesson| lesson.pages > 0)
    }

    pub fn resets(&self, name: &str) -> u64 {
        self.lessons.get(name).map_or(0, |lesson| lesson.resets)
    }

    /// The texts of the lessons that are not built in, the one added last first.
    pub fn own_lessons(&self) -> Vec<&str> {
        let texts: BTreeSet<_> = self.lessons.values().filter_map(|lesson| lesson.text.as_ref()).collect();
        texts.into_iter().rev().map(|text| text.value.as_str()).collect()
    }

    pub fn work(&self, case: Case<'_>) -> Work<'_> {
        let Some(lesson) = self.lessons.get(case.lesson) else { return Work::Untouched };
        let key = case.key();
        let accepted = lesson.accepted.get(&key);
        let is_later = |draft: &&Stamped<_>| accepted.is_none_or(|accepted| draft.stamp > accepted.stamp);
        let draft = lesson.drafts.get(&key).filter(is_later).and_then(|draft| draft.value.as_ref());
        match (draft, accepted) {
            (Some(draft), _) => Work::Draft(draft),
            (None, Some(accepted)) => Work::Solved(Some(&accepted.value)),
            (None, None) if lesson.inherited.contains(&key) => Work::Solved(None),
            (None, None) => Work::Untouched,
        }
    }

    /// Opens a page of a lesson of `pages` pages. It comes before any other use of that case.
    pub fn visit(&mut self, case: Case<'_>, pages: usize) {
        if self.lesson(case.lesson).is_some_and(|lesson| lesson.pages != pages) {
            self.reset(case.lesson);
        }
        let (lesson, stamp) = self.change(case.lesson);
        if lesson.visited == 0 {
            let key = |&page| Case { page, seed: lesson.seed, ..case }.key();
            lesson.inherited = lesson.done.iter().map(key).collect();
        }
        lesson.pages = pages;
        lesson.page = case.page;
        lesson.seed = case.seed;
        lesson.visited = stamp;
    }

    /// Ticks a page that has no question.
    pub fn finish(&mut self, case: Case<'_>) {
        self.change(case.lesson).0.done.insert(case.page);
    }

    pub fn draft(&mut self, case: Case<'_>, answer: Option<Answer>) {
        let (lesson, stamp) = self.change(case.lesson);
        lesson.drafts.insert(case.key(), Stamped { stamp, value: answer });
    }

    pub fn reveal(&mut self, case: Case<'_>) {
        self.change(case.lesson).0.revealed.insert(case.question());
    }

    pub fn is_revealed(&self, case: Case<'_>) -> bool {
        self.lessons.get(case.lesson).is_some_and(|lesson| lesson.revealed.contains(&case.question()))
    }

    pub fn effort(&self, case: Case<'_>) -> Option<&Effort> {
        self.lessons.get(case.lesson)?.efforts.get(&case.key())
    }

    pub fn note_try(&mut self, case: Case<'_>, answer: Answer, is_right: bool) {
        let (lesson, stamp) = self.change(case.lesson);
        lesson.code = lesson.code.or(case.code);
        let effort = lesson.efforts.entry(case.key()).or_default();
        effort.last = Some(Stamped { stamp, value: answer });
        effort.tries = effort.tries.saturating_add(1);
        if effort.first.is_none() {
            effort.first = effort.last.clone();
            effort.was_first_right = is_right;
        }
    }

    pub fn note_hints(&mut self, case: Case<'_>, taken: u32) {
        let (lesson, _) = self.change(case.lesson);
        lesson.code = lesson.code.or(case.code);
        let effort = lesson.efforts.entry(case.key()).or_default();
        effort.hints = effort.hints.max(taken);
    }

    /// An answer that was shown is not the learner's own, however it is given afterwards.
    pub fn accept(&mut self, case: Case<'_>, answer: Answer) {
        if self.is_revealed(case) {
            return;
        }
        let (lesson, stamp) = self.change(case.lesson);
        lesson.done.insert(case.page);
        lesson.accepted.insert(case.key(), Stamped { stamp, value: answer });
    }

    /// Lists a lesson that is not built in.
    pub fn add_own(&mut self, name: &str, text: &str) {
        let (lesson, stamp) = self.change(name);
        lesson.text.get_or_insert_with(|| Stamped { stamp, value: text.to_owned() });
    }

    /// Forgets the ticks and the answers.
    pub fn reset(&mut self, name: &str) {
        let (lesson, _) = self.change(name);
        let resets = lesson.resets.saturating_add(1);
        *lesson = LessonProgress { resets, text: lesson.text.take(), ..LessonProgress::default() };
    }

    /// Resets a lesson that is not built in, and takes it off the list.
    pub fn remove(&mut self, name: &str) {
        self.reset(name);
        self.change(name).0.text = None;
    }

    /// A lesson's progress, with a stamp that is later than any so far.
    fn change(&mut self, name: &str) -> (&mut LessonProgress, u64) {
        let latest = self.lessons.values().flat_map(LessonProgress::stamps).max().unwrap_or(0);
        (self.lessons.entry(name.to_owned()).or_default(), latest.saturating_add(1))
    }
}

impl LessonProgress {
    /// The pages that are done, if the lesson still has as many as it had.
    pub fn done(&self, pages: usize) -> impl Iterator<Item = usize> {
        self.done.range(..if pages == self.pages { pages } else { 0 }).copied()
    }

    /// Where it was left, or its first page if it was read to its end.
    pub fn page_to_resume(&self) -> usize {
        let is_finished = self.done.len() >= self.pages && self.page >= self.pages.saturating_sub(1);
        if is_finished { 0 } else { self.page }
    }

    /// The pages of one case that have been answered, in either language.
    pub fn solved_in(&self, seed: u64) -> BTreeSet<usize> {
        let seed = seed.to_string();
        let is_of_case = |key: &&String| key.split('/').nth(1) == Some(&seed);
        self.accepted
            .keys()
            .filter(is_of_case)
            .filter_map(|key| key.split('/').next()?.parse().ok())
            .collect()
    }

    /// How many questions have been answered. Each counts once for each case.
    pub fn solved(&self) -> usize {
        let since = self.accepted.keys().filter(|key| !self.inherited.contains(*key)).count();
        since.saturating_add(self.solved as usize)
    }

    fn stamps(&self) -> impl Iterator<Item = u64> {
        let accepted = self.accepted.values().map(|answer| answer.stamp);
        let drafts = self.drafts.values().map(|draft| draft.stamp);
        let tries = self.efforts.values().filter_map(|effort| Some(effort.last.as_ref()?.stamp));
        accepted
            .chain(drafts)
            .chain(tries)
            .chain(self.text.as_ref().map(|text| text.stamp))
            .chain([self.visited])
    }

    fn merge(&mut self, mut other: Self) {
        let round = |lesson: &Self| (lesson.resets, lesson.pages);
        if round(&other) > round(self) {
            std::mem::swap(self, &mut other);
        }
        if other.resets == self.resets {
            self.text = self.text.take().max(other.text.take());
        }
        if round(&other) < round(self) {
            return;
        }
        if (other.visited, other.page, other.seed) > (self.visited, self.page, self.seed) {
            self.visited = other.visited;
            self.page = other.page;
            self.seed = other.seed;
        }
        self.solved = self.solved.max(other.solved);
        self.done.extend(other.done);
        self.inherited.extend(other.inherited);
        self.revealed.extend(other.revealed);
        self.code = self.code.max(other.code);
        other
            .efforts
            .into_iter()
            .for_each(|(key, theirs)| self.efforts.entry(key).or_default().merge(theirs));
        keep_later(&mut self.accepted, other.accepted);
        keep_later(&mut self.drafts, other.drafts);
    }
}

impl Effort {
    pub fn first(&self) -> Option<&Answer> {
        self.first.as_ref().map(|own| &own.value)
    }

    pub fn last(&self) -> Option<&Answer> {
        self.last.as_ref().map(|own| &own.value)
    }

    fn merge(&mut self, other: Self) {
        let order = |effort: &Self| (effort.first.is_none(), effort.first.clone(), effort.was_first_right);
        if order(&other) < order(self) {
            self.first = other.first;
            self.was_first_right = other.was_first_right;
        }
        self.last = self.last.take().max(other.last);
        self.tries = self.tries.max(other.tries);
        self.hints = self.hints.max(other.hints);
    }
}

impl Case<'_> {
    /// Answers differ by language.
    fn key(self) -> String {
        self.code.map_or_else(|| self.question(), |code| format!("{}/{}", self.question(), code.tag()))
    }

    fn question(self) -> String {
        if self.is_seeded { format!("{}/{}", self.page, self.seed) } else { self.page.to_string() }
    }
}

fn keep_later<T: Ord>(ours: &mut BTreeMap<String, Stamped<T>>, theirs: BTreeMap<String, Stamped<T>>) {
    for (key, value) in theirs {
        if ours.get(&key).is_none_or(|own| *own < value) {
            ours.insert(key, value);
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
