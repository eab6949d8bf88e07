//! Writes the events from before a window again, from their notes and from what the judge knows.

use std::collections::BTreeSet;

use tickscope_format::event::{Declare, Despawn, Event, Hold, Id, Release, Spawn, Use};

use super::cast::Cast;
use super::window::{Lines, Window, filled};
use crate::evidence::Evidence;
use crate::table::{HoldId, LifeId, RowId, Step};

/// Those of one step are written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry<'a> {
    /// The `every_tick` rules, in the last tick but one: late enough that no omitted use breaks them.
    Turns,
    /// The tick with this number, which a later entry needs.
    Tick(i64),
    Rewind(i64),
    Call(&'a str),
    Release(HoldId),
    Hold(HoldId),
    /// A life ends, by an event that is not copied.
    End(LifeId),
    /// Any other event, from its note.
    Noted,
}

pub(super) struct Prelude<'a> {
    pub evidence: &'a dyn Evidence,
    pub window: &'a Window,
    pub cast: &'a Cast<'a>,
    /// The step at which each recent tick began, and its number.
    pub ticks: &'a [(Step, i64)],
}

impl<'a> Prelude<'a> {
    pub fn write(&self, out: &mut Lines) {
        out.append(&self.window.spaces);
        let mut now = 0;
        let move_clock = |out: &mut Lines, now: &mut i64, tick| {
            if std::mem::replace(now, tick) != tick {
                out.push(&Event::Tick(Some(tick)), None);
            }
        };
        for (step, entry) in self.entries() {
            match entry {
                Entry::Tick(tick) | Entry::Rewind(tick) => now = tick,
                _ if let Some(tick) = self.tick_of(step, entry) => move_clock(out, &mut now, tick),
                _ => {}
            }
            self.write_entry(step, entry, out);
        }
        move_clock(out, &mut now, self.window.tick);
        // These come last, since an entry whose use was left out would break them.
        out.append(&self.window.strict_spaces);
        self.rules().for_each(|rules| out.push(&Event::Declare(rules), None));
    }

    /// Those of each container that has an entry in the cast.
    fn rules(&self) -> impl Iterator<Item = Declare<'a>> {
        let references = &self.evidence.judge().references;
        let containers: BTreeSet<_> =
            self.cast.holds.iter().map(|&hold| references.all[hold].container).collect();
        let rules = self.window.rules.iter().filter(move |(id, _)| containers.contains(id));
        rules.map(|(&id, rules)| Declare { container: Some(references.container_name(id)), ..rules.clone() })
    }

    /// Adds each rewind that undid an entry, with the tick that it returned to. It does again what it did then.
    fn add_rewinds(&self, entries: &mut BTreeSet<(Step, Entry<'a>)>) {
        let journal = &self.evidence.judge().journal;
        entries.retain(|&(step, _)| journal.rewind_at(step).is_none());
        let undoings = entries.iter().filter_map(|&(step, _)| journal.undoing(step));
        let mut rewinds: Vec<_> = undoings.collect();
        while let Some(rewind) = rewinds.pop() {
            if rewind.step < self.window.start && entries.insert((rewind.step, Entry::Rewind(rewind.to))) {
                entries.insert((rewind.tick_step, Entry::Tick(rewind.to)));
                rewinds.extend(journal.undoing(rewind.tick_step));
            }
        }
    }

    fn entries(&self) -> BTreeSet<(Step, Entry<'a>)> {
        let mut entries = BTreeSet::new();
        entries.extend(self.window.calls.iter().map(|(step, function)| (*step, Entry::Call(function))));
        entries.extend(self.cast.steps.keys().map(|&step| (step, Entry::Noted)));
        for &hold in &self.cast.holds {
            let reference = &self.evidence.judge().references.all[hold];
            entries.extend([(reference.step, Entry::Hold(hold)), (reference.released, Entry::Release(hold))]);
        }
        let is_earlier = |step| step < self.window.start;
        for &life in &self.cast.lives {
            let entry = self.evidence.life(life);
            if is_earlier(entry.began) && self.evidence.subject(entry.began).life == Some(life) {
                entries.insert((entry.began, Entry::Noted));
            }
            if is_earlier(entry.ended) {
                // That is its own despawn, or the spawn that displaced it.
                let is_copied =
                    self.evidence.subject(entry.ended).life.is_some_and(|by| self.cast.lives.contains(&by));
                entries.insert((entry.ended, if is_copied { Entry::Noted } else { Entry::End(life) }));
            }
        }
        if self.rules().any(|rules| rules.every_tick.is_some()) {
            let began = self.window.tick_step;
            let before = self.ticks.iter().rfind(|&&(step, _)| step < began);
            entries.insert((before.map_or(0, |&(step, _)| step + 1), Entry::Turns));
            entries.insert((began, Entry::Tick(self.window.tick)));
        }
        entries.retain(|&(step, _)| is_earlier(step));
        self.add_rewinds(&mut entries);
        entries
    }

    fn tick_of(&self, step: Step, entry: Entry<'_>) -> Option<i64> {
        let by_clock = |step| {
            let earlier = &self.ticks[..self.ticks.partition_point(|&(began, _)| began <= step)];
            earlier.last().map(|&(_, number)| number)
        };
        match entry {
            Entry::Turns => by_clock(step.saturating_sub(1)),
            Entry::Call(_) | Entry::Release(_) => by_clock(step),
            _ => Some(self.evidence.tick_at(step)),
        }
    }

    fn write_entry(&self, step: Step, entry: Entry<'_>, out: &mut Lines) {
        match entry {
            Entry::Turns => {
                for Declare { container, every_tick, .. } in
                    self.rules().filter(|rules| rules.every_tick.is_some())
                {
                    out.push(&Event::Declare(Declare { container, every_tick, ..Declare::default() }), None);
                }
            }
            Entry::Tick(number) => out.push(&Event::Tick(Some(number)), None),
            Entry::Rewind(to) => out.push(&Event::Rewind { to }, self.evidence.context(step)),
            Entry::Call(function) => out.push(&Event::Call { function, args: Vec::new() }, None),
            Entry::Release(hold) => {
                out.push(
                    &Event::Release(Release { name: Some(&self.name(hold)), ..Release::default() }),
                    None,
                );
            }
            Entry::Hold(hold) => self.write_hold(hold, out),
            Entry::End(life) => {
                let despawn =
                    Despawn { space: self.space(life), id: Some(self.id(life)), ..Despawn::default() };
                out.push(&Event::Despawn(despawn), self.evidence.context(step));
            }
            Entry::Noted => self.write_noted(step, out),
        }
    }

    fn write_hold(&self, hold: HoldId, out: &mut Lines) {
        let judge = self.evidence.judge();
        let reference = &judge.references.all[hold];
        let name = self.name(hold);
        let source = judge.references.copied(hold).map(|copied| {
            self.name(if self.cast.holds.contains(&copied.source) { copied.source } else { copied.original })
        });
        let owner = reference.owner.filter(|owner| self.cast.lives.contains(owner));
        let event = Hold {
            space: owner.map_or(filled(&judge.lives.spaces[reference.space].name), |owner| self.space(owner)),
            name: &name,
            id: reference.life.filter(|_| source.is_none()).map(|life| self.id(life)),
            from: source.as_deref(),
            container: filled(judge.references.container_name(reference.container)),
            owner: owner.map(|owner| self.id(owner)),
            label: Some(self.evidence.hold_label(hold)).filter(|&label| label != name),
            follows: reference.follows,
            due: judge
                .references
                .due(hold)
                .filter(|_| judge.references.containers[reference.container].rules.on_time),
            ..Hold::default()
        };
        out.push(&Event::Hold(event), self.evidence.context(reference.step));
    }

    fn write_noted(&self, step: Step, out: &mut Lines) {
        let subject = self.evidence.subject(step);
        let hold = subject.hold.filter(|_| self.cast.steps.get(&step) == Some(&true));
        let name = hold.map(|hold| self.name(hold));
        let life = subject.life.filter(|life| self.cast.lives.contains(life));
        let space = life.and_then(|life| self.space(life));
        // A bare id names its slot's latest life, while a reference can still reach an earlier one.
        let meant = hold.and_then(|hold| self.evidence.judge().references.all[hold].life);
        let id = life.map(|life| self.id(life)).filter(|id| id.generation.is_some() || life != meant);
        let event = match (self.evidence.event(step), id) {
            (Event::Spawn(spawn), Some(id)) => Event::Spawn(Spawn { space, id, ..spawn }),
            (Event::Despawn(despawn), _) => {
                Event::Despawn(Despawn { space, id, via: name.as_deref(), ..despawn })
            }
            (Event::Use(used), _) => {
                Event::Use(Use { space, id, name: name.as_deref(), get: Vec::new(), ..used })
            }
            (event, _) => event,
        };
        out.push(&event, self.evidence.context(step));
    }

    /// If its own was forgotten, one that is not likely to be in use.
    fn name(&self, hold: HoldId) -> String {
        let name = self.evidence.judge().references.name_of(hold);
        name.map_or_else(|| format!("{} #{}", self.evidence.hold_label(hold), hold.index()), str::to_owned)
    }

    fn id(&self, life: LifeId) -> Id<'a> {
        let lives = &self.evidence.judge().lives;
        Id { slot: lives.slot_name(lives.lives[life].slot), generation: lives.generation(life) }
    }

    fn space(&self, life: LifeId) -> Option<&'a str> {
        let lives = &self.evidence.judge().lives;
        filled(&lives.space_of(lives.lives[life].slot).name)
    }
}
