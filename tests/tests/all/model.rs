//! The judge and the recording against a plain model, on random traces.
//!
//! The model looks through everything at each event, and rewinds by taking up a copy of itself. So a rewound run
//! must stand, after each event, as one with the undone ticks removed does.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use tickscope_engine::recording::{Recording, Step};
use tickscope_systems::random::Random;

use crate::traces::open;

const SLOTS: usize = 4;
const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
const CONTAINERS: [&str; 2] = ["p", "q"];

#[derive(Clone, Default)]
struct Life {
    slot: usize,
    label: String,
    is_seen: bool,
    spawned_at: Option<i64>,
    ended_at: Option<i64>,
    is_requested: bool,
    values: BTreeMap<String, String>,
    fields: BTreeSet<String>,
}

#[derive(Clone, Default)]
struct Entry {
    event: Value,
    life: usize,
    owner: Option<usize>,
    stored_at: i64,
    is_released: bool,
    used_at: Option<i64>,
    succeeded_at: Option<i64>,
    was_early: bool,
    reported: BTreeSet<&'static str>,
}

impl Entry {
    fn container(&self) -> String {
        self.event["in"].as_str().unwrap().to_owned()
    }
}

#[derive(Clone, Default)]
struct Model {
    tick: i64,
    lives: Vec<Life>,
    entries: Vec<Entry>,
    /// By container, or `""` for the space, and by name. Each has the tick since which it has had that value.
    rules: BTreeMap<(String, String), (Value, i64)>,
    reported: BTreeSet<(String, &'static str)>,
    /// The occupant that last wrote each field of each slot, or none if a dead life did.
    writers: BTreeMap<(usize, String), Option<usize>>,
    found: Vec<&'static str>,
}

impl Model {
    fn new() -> Self {
        let unseen = |slot| Life { slot, label: format!("id {slot}"), ..Life::default() };
        Self { lives: (0..SLOTS).map(unseen).collect(), ..Self::default() }
    }

    fn rule(&self, container: &str, name: &str) -> Value {
        self.rules.get(&(container.to_owned(), name.to_owned())).map_or(Value::Null, |rule| rule.0.clone())
    }

    fn latest(&self, slot: usize) -> usize {
        self.lives.iter().rposition(|life| life.slot == slot).unwrap()
    }

    fn named(&self, id: &Value) -> Option<usize> {
        Some(self.latest(id.as_u64()? as usize))
    }

    fn entry(&self, name: &Value) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.event["ref"] == *name)
    }

    fn occupant(&self, slot: usize) -> Option<usize> {
        Some(self.latest(slot)).filter(|&life| self.lives[life].is_seen && !self.is_dead(life))
    }

    fn is_dead(&self, life: usize) -> bool {
        self.lives[life].ended_at.is_some()
    }

    fn meant(&self, entry: &Entry) -> usize {
        if entry.event["follows"] == "slot" { self.latest(self.lives[entry.life].slot) } else { entry.life }
    }

    fn reach(&self, entry: &Entry) -> usize {
        let occupant = self.occupant(self.lives[entry.life].slot);
        occupant.filter(|_| entry.event["follows"] != "object").unwrap_or(self.meant(entry))
    }

    fn apply(&mut self, event: &Value) {
        match event["ev"].as_str().unwrap() {
            "tick" => self.advance(event["n"].as_i64().unwrap()),
            "spawn" => self.spawn(event),
            "hold" => self.hold(event),
            "release" => self.release(Vec::from_iter(self.entry(&event["ref"]))),
            "declare" => self.declare(event),
            _ => self.follow(event),
        }
    }

    fn declare(&mut self, event: &Value) {
        let container = event["in"].as_str().unwrap_or_default();
        for (name, value) in event.as_object().unwrap() {
            if self.rule(container, name) != *value {
                self.rules.insert((container.to_owned(), name.clone()), (value.clone(), self.tick));
            }
        }
    }

    fn spawn(&mut self, event: &Value) {
        let mut life = self.named(&event["id"]).unwrap();
        let slot = self.lives[life].slot;
        if event["resumes"] == true && self.lives[life].is_seen {
            let resumed = &mut self.lives[life];
            resumed.is_requested &= resumed.ended_at.take().is_none();
            if let Some(set) = event["set"].as_object() {
                let had = std::mem::take(&mut resumed.fields);
                self.found.extend(had.iter().any(|field| !set.contains_key(field)).then_some("lost-field"));
            }
            return self.write(life, event);
        }
        if let Some(occupant) = self.occupant(slot) {
            self.found.extend((event["replaces"] != true).then_some("id-collision"));
            self.end(occupant);
        }
        if self.lives[life].is_seen {
            life = self.lives.len();
            self.lives.push(Life::default());
        }
        let label = event["label"].as_str().unwrap().to_owned();
        self.lives[life] =
            Life { slot, label, is_seen: true, spawned_at: Some(self.tick), ..Life::default() };
        self.write(life, event);
    }

    fn write(&mut self, life: usize, event: &Value) {
        for (field, value) in event["set"].as_object().into_iter().flatten() {
            self.lives[life].values.insert(field.clone(), value.to_string());
            self.lives[life].fields.insert(field.clone());
            let writer = Some(life).filter(|&life| !self.is_dead(life));
            self.writers.insert((self.lives[life].slot, field.clone()), writer);
        }
    }

    fn end(&mut self, life: usize) {
        self.lives[life].ended_at = Some(self.tick);
        self.release(
            (0..self.entries.len()).filter(|&entry| self.entries[entry].owner == Some(life)).collect(),
        );
    }

    fn release(&mut self, entries: Vec<usize>) {
        let mut losing = BTreeSet::new();
        for index in entries {
            let was_stored = !std::mem::replace(&mut self.entries[index].is_released, true);
            let entry = &self.entries[index];
            if was_stored && entry.used_at.is_none() && self.rule(&entry.container(), "deliver") == true {
                losing.insert(entry.container());
            }
        }
        self.found.extend(losing.iter().map(|_| "lost-entry"));
    }

    fn hold(&mut self, event: &Value) {
        self.release(Vec::from_iter(self.entry(&event["ref"])));
        let life = self.named(&event["id"]).unwrap();
        let owner = self.named(&event["owner"]);
        let entry = Entry { event: event.clone(), life, owner, stored_at: self.tick, ..Entry::default() };
        let is_twin = |other: &Entry| {
            let is_alike = other.container() == entry.container() && other.event["label"] == event["label"];
            is_alike && !other.is_released && self.reach(other) == self.reach(&entry)
        };
        if self.rule(&entry.container(), "unique") == true && self.entries.iter().any(is_twin) {
            self.found.push("held-twice");
        }
        if self.rule("", "hold_live") == true && self.is_dead(life) {
            self.found.push("stored-dead");
        }
        self.entries.push(entry);
    }

    /// A use or a despawn.
    fn follow(&mut self, event: &Value) {
        let is_despawn = event["ev"] == "despawn";
        let index = self.entry(&event[if is_despawn { "via" } else { "ref" }]);
        let succeeds = event["outcome"] == "ok";
        let life = match index.map(|index| &self.entries[index]) {
            Some(entry) if succeeds => self.reach(entry),
            Some(entry) => self.meant(entry),
            None => self.named(&event["id"]).unwrap(),
        };
        self.lives[life].is_seen |= succeeds;
        let kind = self.finding(event, index.map(|index| &self.entries[index]), life);
        self.found.extend(kind);
        if let Some(entry) = index.map(|index| &mut self.entries[index]) {
            entry.reported.extend(kind.filter(|&kind| kind == "used-twice"));
            entry.used_at = Some(self.tick);
            entry.succeeded_at = entry.succeeded_at.or(succeeds.then_some(self.tick));
            entry.was_early |= event["outcome"] == "skipped" && !is_despawn && !self.lives[life].is_seen;
        }
        if succeeds && !is_despawn {
            self.write(life, event);
        } else if succeeds && !self.is_dead(life) {
            if event["pending"] == true { self.lives[life].is_requested = true } else { self.end(life) }
        }
    }

    fn finding(&self, event: &Value, entry: Option<&Entry>, life: usize) -> Option<&'static str> {
        let succeeds = event["outcome"] == "ok";
        let breaks = |rule, test: &dyn Fn(&Entry) -> bool| {
            succeeds && entry.is_some_and(|entry| self.rule(&entry.container(), rule) == true && test(entry))
        };
        let is_again = |entry: &Entry| {
            entry.succeeded_at.is_some_and(|tick| tick < self.tick) && !entry.reported.contains("used-twice")
        };
        let writer = event["get"][0]
            .as_str()
            .and_then(|field| self.writers.get(&(self.lives[life].slot, field.into())));
        let inherits = self.rule("", "pooled") == true && writer.is_some_and(|&writer| writer != Some(life));
        let ranked = [
            ("wrong-occupant", entry.is_some_and(|entry| self.meant(entry) != life)),
            (if event["ev"] == "use" { "use-after-despawn" } else { "double-despawn" }, self.is_dead(life)),
            ("used-twice", breaks("once", &is_again)),
            ("inherited-state", succeeds && inherits),
            ("failed-use", !succeeds),
            ("fired-early", breaks("on_time", &|entry| Some(self.tick) < entry.event["due"].as_i64())),
            ("requested-twice", event["pending"] == true && self.lives[life].is_requested),
        ];
        ranked.iter().find(|(_, fits)| *fits && event["outcome"] != "skipped").map(|(kind, _)| *kind)
    }

    fn advance(&mut self, tick: i64) {
        for index in 0..self.entries.len() {
            let entry = self.entries[index].clone();
            for kind in self.overdue(&entry, tick) {
                let is_first = match kind {
                    "not-drained" | "stale-reference" => self.reported.insert((entry.container(), kind)),
                    _ => self.entries[index].reported.insert(kind),
                };
                let retry = &self.entries[self.entry(&entry.event["ref"]).unwrap()];
                let is_excused =
                    kind == "use-before-spawn" && retry.life == entry.life && retry.succeeded_at.is_some();
                self.found.extend((is_first && !is_excused).then_some(kind));
            }
        }
        self.tick = tick;
    }

    fn overdue(&self, entry: &Entry, tick: i64) -> Vec<&'static str> {
        let container = entry.container();
        let life = &self.lives[entry.life];
        let is_past = |since: Option<i64>, most: Value| {
            since.zip(most.as_i64()).is_some_and(|(since, most)| tick > since + most)
        };
        let ended_at = life.ended_at.filter(|_| entry.event["follows"] != "slot");
        let own_limit = self.rule(&container, "max_dead");
        let turns = self.rules.get(&(container.clone(), "every_tick".into()));
        let takes_turns =
            turns.is_some_and(|(rule, since)| *rule == true && entry.stored_at.max(*since) < self.tick);
        let of_stored = [
            ("not-drained", is_past(Some(entry.stored_at), self.rule(&container, "max_age"))),
            ("missed-turn", takes_turns && entry.used_at != Some(self.tick)),
            ("stale-reference", own_limit.is_null() && is_past(ended_at, self.rule("", "max_dead"))),
            ("dead-entry", is_past(ended_at, own_limit)),
        ];
        let was_dropped =
            entry.was_early && entry.succeeded_at.is_none() && is_past(life.spawned_at, json!(30));
        let kinds =
            of_stored.into_iter().filter(|(_, fits)| *fits && !entry.is_released).map(|(kind, _)| kind);
        kinds.chain(was_dropped.then_some("use-before-spawn")).collect()
    }

    fn state(&self) -> Value {
        let occupant = |slot| {
            self.occupant(slot).map(|life| json!([self.lives[life].label, self.lives[life].values.get("hp")]))
        };
        let entries = |name: &str| -> Vec<_> {
            let stored = self.entries.iter().filter(|entry| !entry.is_released && entry.container() == name);
            stored.map(|entry| &entry.event["ref"]).collect()
        };
        json!([self.tick, Vec::from_iter((0..SLOTS).map(occupant)), CONTAINERS.map(entries)])
    }
}

fn state(recording: &Recording, cursor: Step) -> Value {
    let occupant = |slot: usize| {
        let life =
            recording.occupant(recording.find_slot(recording.find_space("")?, &slot.to_string())?, cursor)?;
        Some(json!([recording.label(life), recording.field(life, "hp", cursor)]))
    };
    let entries =
        |name| Vec::from_iter(recording.entries(name, cursor).map(|hold| recording.hold_event(hold).name));
    json!([recording.tick_at(cursor), Vec::from_iter((0..SLOTS).map(occupant)), CONTAINERS.map(entries)])
}

fn any(random: &mut Random, choices: Value) -> Value {
    random.pick(choices.as_array().unwrap()).unwrap().clone()
}

/// Any event but a tick or a rewind.
fn random_event(random: &mut Random) -> Value {
    let id = random.below(SLOTS as u64);
    let number = random.below(1000);
    let name = any(random, json!(NAMES));
    let container = any(random, json!(CONTAINERS));
    let outcome = any(random, json!(["ok", "ok", "ok", "skipped", "skipped", "failed"]));
    let set = any(random, json!([null, {"hp": number}, {"x": 1}, {"hp": number, "x": 1}]));
    let flag = random.one_in(2);
    let rule = any(random, json!(["once", "deliver", "on_time", "unique", "every_tick"]));
    let limit = any(random, json!(["max_age", "max_dead"]));
    let label = format!("life {number}");
    let hold = json!({"ev": "hold", "ref": name, "id": id, "in": container, "due": random.below(9),
        "label": any(random, json!([null, "x"])), "owner": any(random, json!([null, null, 0, 3])),
        "follows": any(random, json!(["life", "life", "slot", "object"]))});
    let choices = json!([
        {"ev": "spawn", "id": id, "label": label, "set": set, "replaces": flag},
        {"ev": "spawn", "id": id, "label": label, "set": set, "resumes": true},
        {"ev": "despawn", "id": id, "outcome": outcome, "pending": flag},
        {"ev": "despawn", "via": name, "outcome": outcome, "pending": flag},
        {"ev": "use", "ref": name, "outcome": outcome, "set": set},
        {"ev": "use", "ref": name, "outcome": outcome, "get": ["hp"]},
        {"ev": "use", "id": id, "outcome": outcome, "set": set},
        hold, hold,
        {"ev": "release", "ref": name},
        {"ev": "declare", "in": container, rule.as_str().unwrap(): !random.one_in(4)},
        any(random, json!([
            {"ev": "declare", "in": container, limit.as_str().unwrap(): number % 4},
            {"ev": "declare", "max_dead": number % 4},
            {"ev": "declare", "hold_live": flag},
        ])),
    ]);
    any(random, choices)
}

/// Each slot and each name is met before the first tick, so no later event can name what a rewind has undone.
fn opening(seed: u64) -> Vec<Value> {
    let hold = |(index, name)| json!({"ev": "hold", "ref": name, "id": index % SLOTS, "in": "p"});
    let pooled = json!({"ev": "declare", "pooled": seed.is_multiple_of(2)});
    NAMES.iter().enumerate().map(hold).chain([pooled]).collect()
}

#[test]
fn the_findings_and_the_state_after_each_event_are_the_models() {
    let mut kinds = BTreeSet::new();
    for seed in 0..std::env::var("SOUPS").map_or(300, |count| count.parse().unwrap()) {
        let mut random = Random::new(seed);
        let mut events = opening(seed);
        let mut model = Model::new();
        let mut standing: Vec<Model> = Vec::new();
        let mut expected = Vec::new();
        for step in 0..100 {
            if step == events.len() {
                events.push(match random.below(12) {
                    0 | 1 => json!({"ev": "tick", "n": model.tick + if random.one_in(6) { 30 } else { 1 }}),
                    2 if let Some(earlier) = random.pick(&standing) => {
                        json!({"ev": "rewind", "to": earlier.tick})
                    }
                    _ => random_event(&mut random),
                });
            }
            let event = &events[step];
            if let Some(to) = event["to"].as_i64() {
                standing.retain(|earlier| earlier.tick <= to);
                model = standing.last().unwrap().clone();
            } else {
                model.apply(event);
            }
            let mut found = std::mem::take(&mut model.found);
            found.sort_unstable();
            kinds.extend(found.clone());
            expected.push((found, model.state()));
            standing.extend((event["ev"] == "tick").then(|| model.clone()));
        }
        let lines: Vec<_> = events.iter().map(|event| format!("{event}\n")).collect();
        let recording = open(&lines.concat());
        for (step, expected) in (0..).zip(expected) {
            let findings = recording.findings();
            let mut found: Vec<_> = findings.at(step).map(|index| findings.all[index].kind.name()).collect();
            found.sort_unstable();
            assert_eq!(
                (found, state(&recording, step)),
                expected,
                "seed {seed}:\n{}",
                lines[..=step as usize].concat()
            );
        }
    }
    // All but `wrong-space` and `failed-check`.
    assert_eq!(kinds.len(), 18, "{kinds:?}");
}
