//! The events that a cut copies, and how things stood just before them.

use std::collections::{BTreeMap, BTreeSet};

use tickscope_format::context::{Context, Definition};
use tickscope_format::event::{Declare, Event};
use tickscope_format::jsonl::{write_definition, write_event};

use crate::judge::{Change, ContainerRules, Judge, Space, SpaceRules, Subject};
use crate::recording::{Place, Program};
use crate::table::{ContainerId, HoldId, LifeId, Step};

pub(super) struct Window {
    pub start: Step,
    /// The tick just before it.
    pub tick: i64,
    /// The step at which that began.
    pub tick_step: Step,
    /// The calls that were under way, with their steps.
    pub calls: Vec<(Step, String)>,
    /// A `declare` for each space that had rules.
    pub spaces: Lines,
    /// The same for the rules about dead targets, which a prelude could break.
    pub strict_spaces: Lines,
    /// The rules of each container that had any.
    pub rules: BTreeMap<ContainerId, Declare<'static>>,
    pub events: Lines,
    /// What its events are about.
    pub lives: BTreeSet<LifeId>,
    pub holds: BTreeSet<HoldId>,
}

/// Part of a trace.
#[derive(Default)]
pub(super) struct Lines {
    pub text: String,
    pub count: u64,
    pub has_additions: bool,
    /// What its events refer to.
    stacks: BTreeSet<u32>,
    files: BTreeSet<String>,
}

impl Lines {
    pub fn push<'a>(&mut self, event: &Event<'_>, context: impl Into<Context<'a>>) {
        let context = context.into();
        write_event(event, &context, &mut self.text);
        self.text.push('\n');
        self.count += 1;
        self.has_additions |= event.has_addition() || context.has_addition();
        self.stacks.extend(context.stack);
        let file = context.at.map(|at| Place::parse(at).file);
        self.files.extend(file.filter(|&file| !self.files.contains(file)).map(str::to_owned));
    }

    pub fn append(&mut self, more: &Self) {
        self.text.push_str(&more.text);
        self.count += more.count;
        self.has_additions |= more.has_additions;
        self.stacks.extend(&more.stacks);
        self.files.extend(more.files.iter().cloned());
    }

    /// The lines that define the frames and the files that its events refer to.
    pub fn definitions(&self, program: &Program) -> String {
        let frames: BTreeMap<_, _> =
            self.stacks.iter().flat_map(|&id| program.frame_definitions(id)).collect();
        let mut files: BTreeSet<_> = self.files.iter().map(String::as_str).collect();
        for frame in frames.values() {
            if let Definition::Frame { at: Some(at), .. } = frame {
                files.insert(Place::parse(at).file);
            }
        }
        let sources = files.into_iter().filter_map(|file| program.source_definition(file));
        let mut text = String::new();
        sources.chain(frames.into_values()).for_each(|definition| write_definition(definition, &mut text));
        text
    }
}

impl Window {
    /// The judge may have had the event at `start`, if that is no `declare`, `call` or `return`.
    pub fn open(judge: &Judge, start: Step, (tick_step, tick): (Step, i64)) -> Self {
        let calls = judge.stack.calls.iter();
        Self {
            start,
            tick,
            tick_step,
            calls: calls
                .map(|call| (call.step, judge.stack.functions.text(call.function).to_owned()))
                .collect(),
            spaces: space_rules(judge, |space| Declare {
                capacity: space.capacity,
                prefix: filled(&space.prefix),
                ..SpaceRules {
                    hold_live: space.rules.hold_live && space.rules.touches,
                    max_dead: None,
                    ..space.rules
                }
                .declaration()
            }),
            strict_spaces: space_rules(judge, |space| {
                SpaceRules { pooled: false, touches: false, packing: None, ..space.rules }.declaration()
            }),
            rules: container_rules(judge, start),
            events: Lines::default(),
            lives: BTreeSet::new(),
            holds: BTreeSet::new(),
        }
    }

    pub fn mention(&mut self, subject: Subject) {
        self.lives.extend(subject.life);
        self.holds.extend(subject.hold);
    }

    /// Takes in all that the judge's latest event changed.
    pub fn mention_changes(&mut self, judge: &Judge) {
        for change in &judge.changes {
            match *change {
                Change::Ticked => {}
                Change::Began(life) | Change::Ended(life) => _ = self.lives.insert(life),
                Change::Stored(hold)
                | Change::Followed(hold)
                | Change::Released(hold)
                | Change::Restored(hold)
                | Change::Lost(hold) => {
                    self.holds.insert(hold);
                }
            }
        }
    }
}

fn space_rules(judge: &Judge, rules_of: impl Fn(&Space) -> Declare<'_>) -> Lines {
    let mut lines = Lines::default();
    for (_, space) in judge.lives.spaces.iter() {
        let rules = rules_of(space);
        if rules != Declare::default() {
            lines.push(&Event::Declare(Declare { space: filled(&space.name), ..rules }), None);
        }
    }
    lines
}

fn container_rules(judge: &Judge, start: Step) -> BTreeMap<ContainerId, Declare<'static>> {
    let rules = judge.references.containers.iter().map(|(id, container)| {
        // A container is found undrained only once.
        let max_age =
            container.rules.max_age.filter(|_| container.undrained_at.is_none_or(|step| step >= start));
        (id, ContainerRules { max_age, ..container.rules }.declaration())
    });
    rules.filter(|(_, rules)| *rules != Declare::default()).collect()
}

/// The default space, and the container of entries that name none, are written as nothing.
pub(super) fn filled(name: &str) -> Option<&str> {
    (!name.is_empty()).then_some(name)
}
