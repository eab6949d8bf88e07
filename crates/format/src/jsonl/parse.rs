//! Makes an event of an object's fields.

use super::fields::{Fields, Key, Unfit, integer, name, one_of};
use crate::event::{
    Branch, Check, Declare, Despawn, Event, Header, Hold, Id, List, Outcome, Release, Spawn, State, Use,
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
        b"tick" => Event::Tick(fields.integer(Key::N)?),
        b"check" => Event::Check(check(fields)?),
        b"declare" => Event::Declare(declare(fields)?),
        b"trace" => Event::Header(header(fields)),
        other if other.iter().any(u8::is_ascii_uppercase) || other != other.trim_ascii() => {
            return event(&kind.trim_ascii().to_ascii_lowercase(), fields);
        }
        _ => return Ok(panel_event(kind, fields)),
    }))
}

#[cold]
fn lacks(kind: &str, wanted: &'static str) -> Unfit {
    Box::new(message!("broken-incomplete", kind = code(kind), wanted = message!(wanted)))
}

/// The name `""`, which counts only where an event would be incomplete without it.
fn blank<'a>(fields: &Fields<'a>, key: Key) -> Option<&'a str> {
    fields.text(key).filter(|text| text.is_empty())
}

fn blank_id<'a>(fields: &Fields<'a>) -> Option<Id<'a>> {
    blank(fields, Key::Id).map(|slot| Id { slot, generation: fields.name(Key::Gen) })
}

fn header<'a>(fields: &Fields<'a>) -> Header<'a> {
    Header {
        title: fields.text(Key::Title),
        system: fields.text(Key::System),
        switches: fields.pairs(Key::Switches).unwrap_or_default(),
        scenario: fields.text(Key::Scenario),
        source_hash: fields.text(Key::SourceHash),
    }
}

fn declare<'a>(fields: &Fields<'a>) -> Result<Declare<'a>, Unfit> {
    let mut declare = Declare {
        container: fields.name(Key::In),
        once: fields.flag(Key::Once)?,
        deliver: fields.flag(Key::Deliver)?,
        max_age: fields.count(Key::MaxAge)?,
        space: fields.name(Key::Space),
        pooled: fields.flag(Key::Pooled)?,
        capacity: fields.get(Key::Capacity).and_then(integer),
        prefix: fields.text(Key::Prefix),
        watch: fields.text(Key::Watch),
    };
    let has_rule = declare.once == Some(true) || declare.deliver == Some(true) || declare.max_age.is_some();
    if has_rule && declare.container.is_none() {
        declare.container = Some(blank(fields, Key::In).ok_or_else(|| lacks("declare", "needs-in"))?);
    }
    Ok(declare)
}

fn spawn<'a>(fields: &Fields<'a>) -> Result<Spawn<'a>, Unfit> {
    Ok(Spawn {
        space: fields.name(Key::Space),
        id: fields.id()?.or_else(|| blank_id(fields)).ok_or_else(|| lacks("spawn", "needs-id"))?,
        label: fields.text(Key::Label),
        set: fields.pairs(Key::Set)?,
    })
}

fn despawn<'a>(fields: &Fields<'a>) -> Result<Despawn<'a>, Unfit> {
    let mut id = fields.id()?;
    let via = fields.name(Key::Via);
    let all = fields.flag(Key::All)?.unwrap_or(false);
    if id.is_none() && via.is_none() && !all {
        id = Some(blank_id(fields).ok_or_else(|| lacks("despawn", "needs-id-via-or-all"))?);
    }
    Ok(Despawn { space: fields.name(Key::Space), id, via, all, set: fields.pairs(Key::Set)? })
}

fn hold<'a>(fields: &Fields<'a>) -> Result<Hold<'a>, Unfit> {
    let follows = [("slot", true), ("life", false)];
    let name = fields.name(Key::Ref).or_else(|| blank(fields, Key::Ref));
    Ok(Hold {
        space: fields.name(Key::Space),
        name: name.ok_or_else(|| lacks("hold", "needs-ref"))?,
        id: fields.id()?,
        from: fields.name(Key::From),
        container: fields.name(Key::In),
        owner: fields.owner()?,
        // It is only drawn, so one that is no tick is not worth a refusal.
        due: fields.get(Key::Due).and_then(integer),
        label: fields.text(Key::Label),
        follows_slot: fields.read(Key::Follows, "wanted-follows", |json| one_of(json.text(), &follows))?
            == Some(true),
        value: fields.value(Key::Value),
    })
}

fn used<'a>(fields: &Fields<'a>) -> Result<Use<'a>, Unfit> {
    let mut name = fields.name(Key::Ref);
    let mut id = fields.id()?;
    if name.is_none() && id.is_none() {
        name = blank(fields, Key::Ref);
        id = blank_id(fields);
    }
    if name.is_none() && id.is_none() {
        return Err(lacks("use", "needs-ref-or-id"));
    }
    let outcomes = [("ok", Outcome::Ok), ("skipped", Outcome::Skipped), ("failed", Outcome::Failed)];
    let outcome = fields.read(Key::Outcome, "wanted-outcome", |json| one_of(json.text(), &outcomes))?;
    Ok(Use {
        space: fields.name(Key::Space),
        name,
        id,
        outcome: outcome.unwrap_or_default(),
        get: fields.names(Key::Get),
        set: fields.pairs(Key::Set)?,
    })
}

fn release<'a>(fields: &Fields<'a>) -> Result<Release<'a>, Unfit> {
    let mut name = fields.name(Key::Ref);
    let mut container = fields.name(Key::In);
    if name.is_none() && container.is_none() {
        name = blank(fields, Key::Ref);
        container = blank(fields, Key::In);
    }
    if name.is_none() && container.is_none() {
        return Err(lacks("release", "needs-ref-or-in"));
    }
    Ok(Release { space: fields.name(Key::Space), name, container, owner: fields.owner()? })
}

fn check<'a>(fields: &Fields<'a>) -> Result<Check<'a>, Unfit> {
    Ok(Check {
        space: fields.name(Key::Space),
        name: fields.text(Key::Name).unwrap_or(UNNAMED),
        ok: fields.flag(Key::Ok)?.ok_or_else(|| lacks("check", "needs-ok"))?,
        detail: fields.text(Key::Detail),
        ids: fields.ids()?,
    })
}

fn panel_event<'a>(kind: &str, fields: &Fields<'a>) -> Option<Event<'a>> {
    let text = |key| fields.text(key).unwrap_or_default();
    let line = || fields.get(Key::Line).and_then(integer);
    let flag = |key| fields.flag(key).ok().flatten();
    Some(match kind {
        // Without its `call`, a `return` would end the wrong one.
        "call" => Event::Call { function: fields.text(Key::Fn).unwrap_or(UNNAMED), args: fields.arguments() },
        "return" => Event::Return { function: fields.text(Key::Fn), result: fields.value(Key::Result) },
        "value" => Event::Value(fields.value(Key::Value)?),
        "take" => Event::Take { name: fields.name(Key::Ref).or(blank(fields, Key::Ref))? },
        "state" => Event::State(State {
            owner: fields.text(Key::Owner),
            path: fields.text(Key::Path)?,
            write: fields.has(Key::Write),
            value: fields.text(Key::Write).or(fields.text(Key::Read))?,
        }),
        "list" => Event::List(List {
            name: fields.text(Key::Name)?,
            item: fields.get(Key::Remove).or(fields.get(Key::Insert)).map(name)?,
            remove: fields.has(Key::Remove),
            rank: fields.integer(Key::Rank).ok()?.unwrap_or(0),
        }),
        "branch" => Event::Branch(Branch {
            test: fields.text(Key::Test)?,
            values: text(Key::Values),
            taken: fields.text(Key::Taken)?,
            not_taken: fields.names(Key::NotTaken),
            space: fields.name(Key::Space),
            id: fields.id().ok()?,
        }),
        "command" => Event::Command { line: line()?, text: text(Key::Text) },
        "refused" => Event::Refused {
            line: line()?,
            reason: text(Key::Reason),
            expected: flag(Key::Expected).unwrap_or(false),
        },
        "expect" => Event::Expect {
            line: line()?,
            text: text(Key::Text),
            ok: flag(Key::Ok)?,
            actual: text(Key::Actual),
        },
        "log" => Event::Log { text: fields.text(Key::Text)? },
        _ => return None,
    })
}
