//! Makes an event of an object's fields.

use super::fields::{Fields, Member, Unfit, integer, name, one_of};
use super::json::Json;
use crate::context::{Context, Definition};
use crate::event::{
    Branch, Check, Declare, Despawn, End, Event, Follows, Header, Hold, Id, List, Outcome, Packing, Release,
    Spawn, State, Use,
};
use crate::message;
use crate::message::code;

/// Stands for a name that the game left out.
const UNNAMED: &str = "?";

/// The event whose `ev` is `kind`. One that could make a finding must fit the format, since losing it could
/// make a false one. `None` is for any other that cannot be understood.
pub(super) fn event<'a>(kind: &str, fields: &Fields<'a>) -> Result<Option<Event<'a>>, Unfit> {
    Ok(Some(match kind.as_bytes() {
        b"use" => Event::Use(used(fields)?),
        b"hold" => Event::Hold(hold(fields)?),
        b"release" => Event::Release(release(fields)?),
        b"spawn" => Event::Spawn(spawn(fields)?),
        b"despawn" => Event::Despawn(despawn(fields)?),
        b"tick" => Event::Tick(fields.integer(Member::N)?),
        b"check" => Event::Check(check(fields)?),
        b"declare" => Event::Declare(declare(fields)?),
        b"rewind" => {
            Event::Rewind { to: fields.integer(Member::To)?.ok_or_else(|| lacks("rewind", "needs-to"))? }
        }
        b"trace" => Event::Header(header(fields)),
        other if other.iter().any(u8::is_ascii_uppercase) || other != other.trim_ascii() => {
            return event(&kind.trim_ascii().to_ascii_lowercase(), fields);
        }
        _ => return Ok(panel_event(kind, fields)),
    }))
}

#[inline(always)]
pub(super) fn context<'a>(fields: &Fields<'a>) -> Context<'a> {
    Context {
        at: fields.given(Member::At).map(Json::text),
        stack: fields.get(Member::Stack).and_then(integer),
        thread: fields.name(Member::Thread),
        inferred: fields.is_true(Member::Inferred),
    }
}

pub(super) fn definition<'a>(kind: &str, fields: &Fields<'a>) -> Option<Definition<'a>> {
    Some(match kind.trim_ascii().to_ascii_lowercase().as_str() {
        "frame" => Definition::Frame {
            id: fields.get(Member::Id).and_then(integer)?,
            function: fields.text(Member::Fn)?,
            at: fields.given(Member::At).map(Json::text),
            caller: fields.get(Member::Caller).and_then(integer),
        },
        "source" => Definition::Source {
            path: fields.name(Member::Path)?,
            text: fields.text(Member::Text)?,
            append: fields.is_true(Member::Append),
        },
        _ => return None,
    })
}

#[cold]
fn lacks(kind: &str, wanted: &'static str) -> Unfit {
    Box::new(message!("broken-incomplete", kind = code(kind), wanted = message!(wanted)))
}

/// The name `""`, which counts only where an event would be incomplete without it.
fn blank<'a>(fields: &Fields<'a>, key: Member) -> Option<&'a str> {
    fields.text(key).filter(|text| text.is_empty())
}

fn blank_id<'a>(fields: &Fields<'a>) -> Option<Id<'a>> {
    blank(fields, Member::Id).map(|slot| Id { slot, generation: fields.name(Member::Gen) })
}

fn header<'a>(fields: &Fields<'a>) -> Header<'a> {
    Header {
        title: fields.text(Member::Title),
        system: fields.text(Member::System),
        switches: fields.pairs(Member::Switches).unwrap_or_default(),
        scenario: fields.text(Member::Scenario),
        source_hash: fields.text(Member::SourceHash),
        only_dead_uses: fields.text(Member::Uses).is_some_and(|uses| uses.eq_ignore_ascii_case("dead")),
        root: fields.name(Member::Root),
        options: fields.name(Member::Options),
    }
}

/// The fields of a `declare`, after those that any event may have.
const DECLARED: &[&str] = &[
    "ev",
    "at",
    "stack",
    "thread",
    "inferred",
    "in",
    "once",
    "deliver",
    "max_age",
    "on_time",
    "unique",
    "every_tick",
    "max_dead",
    "space",
    "pooled",
    "capacity",
    "prefix",
    "watch",
    "hold_live",
    "touches",
    "slot_bits",
    "gen_bits",
];

fn declare<'a>(fields: &Fields<'a>) -> Result<Declare<'a>, Unfit> {
    let mut declare = Declare {
        container: fields.name(Member::In),
        once: fields.flag(Member::Once)?,
        deliver: fields.flag(Member::Deliver)?,
        max_age: fields.count(Member::MaxAge)?,
        on_time: fields.flag(Member::OnTime)?,
        unique: fields.flag(Member::Unique)?,
        every_tick: fields.flag(Member::EveryTick)?,
        max_dead: fields.count(Member::MaxDead)?,
        space: fields.name(Member::Space),
        pooled: fields.flag(Member::Pooled)?,
        capacity: fields.get(Member::Capacity).and_then(integer),
        prefix: fields.text(Member::Prefix),
        watch: fields.text(Member::Watch),
        hold_live: fields.flag(Member::HoldLive)?,
        touches: fields.flag(Member::Touches)?,
        packing: packing(fields)?,
        unknown: fields.others(DECLARED),
    };
    let flags = [declare.once, declare.deliver, declare.on_time, declare.unique, declare.every_tick];
    let has_rule = flags.contains(&Some(true)) || declare.max_age.is_some();
    if has_rule && declare.container.is_none() {
        declare.container = Some(blank(fields, Member::In).ok_or_else(|| lacks("declare", "needs-in"))?);
    }
    Ok(declare)
}

fn packing(fields: &Fields<'_>) -> Result<Option<Packing>, Unfit> {
    let bits = |key, wanted, range: std::ops::RangeInclusive<u32>| {
        fields.read(key, wanted, |json| integer(json).filter(|bits| range.contains(bits)))
    };
    let slot_bits = bits(Member::SlotBits, "wanted-slot-bits", 1..=u64::BITS)?;
    let rest = u64::BITS - slot_bits.unwrap_or(0);
    match (slot_bits, bits(Member::GenBits, "wanted-gen-bits", 0..=rest)?) {
        (Some(slot_bits), gen_bits) => Ok(Some(Packing { slot_bits, gen_bits: gen_bits.unwrap_or(rest) })),
        (None, Some(_)) => Err(lacks("declare", "needs-slot-bits")),
        (None, None) => Ok(None),
    }
}

#[inline(always)]
fn outcome(fields: &Fields<'_>) -> Result<Outcome, Unfit> {
    let outcomes = [("ok", Outcome::Ok), ("skipped", Outcome::Skipped), ("failed", Outcome::Failed)];
    Ok(fields
        .read(Member::Outcome, "wanted-outcome", |json| one_of(json.text(), &outcomes))?
        .unwrap_or_default())
}

#[inline(always)]
fn detail<'a>(fields: &Fields<'a>) -> Option<&'a str> {
    fields.given(Member::Detail).map(|json| json.text())
}

fn spawn<'a>(fields: &Fields<'a>) -> Result<Spawn<'a>, Unfit> {
    Ok(Spawn {
        space: fields.name(Member::Space),
        id: fields.id()?.or_else(|| blank_id(fields)).ok_or_else(|| lacks("spawn", "needs-id"))?,
        label: fields.text(Member::Label),
        set: fields.pairs(Member::Set)?,
        replaces: fields.flag(Member::Replaces)?.unwrap_or(false),
        resumes: fields.flag(Member::Resumes)?.unwrap_or(false),
    })
}

fn despawn<'a>(fields: &Fields<'a>) -> Result<Despawn<'a>, Unfit> {
    let mut id = fields.id()?;
    let via = fields.name(Member::Via);
    let all = fields.flag(Member::All)?.unwrap_or(false);
    if id.is_none() && via.is_none() && !all {
        id = Some(blank_id(fields).ok_or_else(|| lacks("despawn", "needs-id-via-or-all"))?);
    }
    Ok(Despawn {
        space: fields.name(Member::Space),
        id,
        via,
        all,
        set: fields.pairs(Member::Set)?,
        outcome: outcome(fields)?,
        pending: fields.flag(Member::Pending)?.unwrap_or(false),
        detail: detail(fields),
        end: end(fields),
        checked: fields.is_true(Member::Checked),
    })
}

#[inline(always)]
fn end(fields: &Fields<'_>) -> End {
    let ends = [("collected", End::Collected), ("unloaded", End::Unloaded)];
    fields.text(Member::End).and_then(|end| one_of(end, &ends)).unwrap_or_default()
}

fn hold<'a>(fields: &Fields<'a>) -> Result<Hold<'a>, Unfit> {
    let follows = [("slot", Follows::Slot), ("life", Follows::Life), ("object", Follows::Object)];
    let name = fields.name(Member::Ref).or_else(|| blank(fields, Member::Ref));
    Ok(Hold {
        space: fields.name(Member::Space),
        name: name.ok_or_else(|| lacks("hold", "needs-ref"))?,
        id: fields.id()?,
        from: fields.name(Member::From),
        container: fields.name(Member::In),
        owner: fields.owner()?,
        // Few containers judge it, so one that is no tick is not worth a refusal.
        due: fields.get(Member::Due).and_then(integer),
        label: fields.text(Member::Label),
        follows: fields
            .read(Member::Follows, "wanted-follows", |json| one_of(json.text(), &follows))?
            .unwrap_or_default(),
        value: fields.value(Member::Value),
    })
}

fn used<'a>(fields: &Fields<'a>) -> Result<Use<'a>, Unfit> {
    let mut name = fields.name(Member::Ref);
    let mut id = fields.id()?;
    if name.is_none() && id.is_none() {
        name = blank(fields, Member::Ref);
        id = blank_id(fields);
    }
    let outcome = outcome(fields)?;
    let detail = detail(fields);
    // An engine's own report says what was thrown, and seldom by whom.
    if name.is_none() && id.is_none() && (outcome != Outcome::Failed || detail.is_none()) {
        return Err(lacks("use", "needs-ref-or-id"));
    }
    Ok(Use {
        space: fields.name(Member::Space),
        name,
        id,
        outcome,
        detail,
        checked: fields.is_true(Member::Checked),
        tested: fields.is_true(Member::Tested),
        get: fields.names(Member::Get),
        set: fields.pairs(Member::Set)?,
    })
}

fn release<'a>(fields: &Fields<'a>) -> Result<Release<'a>, Unfit> {
    let mut name = fields.name(Member::Ref);
    let mut container = fields.name(Member::In);
    if name.is_none() && container.is_none() {
        name = blank(fields, Member::Ref);
        container = blank(fields, Member::In);
    }
    if name.is_none() && container.is_none() {
        return Err(lacks("release", "needs-ref-or-in"));
    }
    Ok(Release { space: fields.name(Member::Space), name, container, owner: fields.owner()? })
}

fn check<'a>(fields: &Fields<'a>) -> Result<Check<'a>, Unfit> {
    Ok(Check {
        space: fields.name(Member::Space),
        name: fields.text(Member::Name).unwrap_or(UNNAMED),
        ok: fields.flag(Member::Ok)?.ok_or_else(|| lacks("check", "needs-ok"))?,
        detail: fields.text(Member::Detail),
        ids: fields.ids()?,
    })
}

fn panel_event<'a>(kind: &str, fields: &Fields<'a>) -> Option<Event<'a>> {
    let text = |key| fields.text(key).unwrap_or_default();
    let line = || fields.get(Member::Line).and_then(integer);
    let flag = |key| fields.flag(key).ok().flatten();
    Some(match kind {
        // Without its `call`, a `return` would end the wrong one.
        "call" => {
            Event::Call { function: fields.text(Member::Fn).unwrap_or(UNNAMED), args: fields.arguments() }
        }
        "return" => Event::Return { function: fields.text(Member::Fn), result: fields.value(Member::Result) },
        "value" => Event::Value(fields.value(Member::Value)?),
        "take" => Event::Take { name: fields.name(Member::Ref).or(blank(fields, Member::Ref))? },
        "state" => Event::State(State {
            owner: fields.text(Member::Owner),
            path: fields.text(Member::Path)?,
            write: fields.has(Member::Write),
            value: fields.text(Member::Write).or(fields.text(Member::Read))?,
        }),
        "list" => Event::List(List {
            name: fields.text(Member::Name)?,
            item: fields.get(Member::Remove).or(fields.get(Member::Insert)).map(name)?,
            remove: fields.has(Member::Remove),
            rank: fields.integer(Member::Rank).ok()?.unwrap_or(0),
        }),
        "branch" => Event::Branch(Branch {
            test: fields.text(Member::Test)?,
            values: text(Member::Values),
            taken: fields.text(Member::Taken)?,
            not_taken: fields.names(Member::NotTaken),
            space: fields.name(Member::Space),
            id: fields.id().ok()?,
        }),
        "command" => Event::Command { line: line()?, text: text(Member::Text) },
        "refused" => Event::Refused {
            line: line()?,
            reason: text(Member::Reason),
            expected: flag(Member::Expected).unwrap_or(false),
        },
        "expect" => Event::Expect {
            line: line()?,
            text: text(Member::Text),
            ok: flag(Member::Ok)?,
            actual: text(Member::Actual),
        },
        "line" if fields.has(Member::At) => Event::Line { set: fields.pairs(Member::Set).ok()? },
        "step" => Event::Step(super::steps::step(fields)?),
        "log" => Event::Log { text: fields.text(Member::Text)? },
        _ => return None,
    })
}
