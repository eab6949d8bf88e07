//! Writes an event as one JSON object.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::context::{Context, Definition};
use crate::event::{
    Branch, Check, Declare, Despawn, End, Event, Field, Follows, Header, Hold, Id, Outcome, Release,
    TRACE_VERSION, Use, Value, is_integer,
};
use crate::limits;
use crate::step::{CodeStep, NewObject, Write};
use crate::text::PrintableJson;

/// Appends `event` to `out`, with no line end.
pub fn write_event(event: &Event<'_>, context: &Context<'_>, out: &mut String) {
    write_line(event, context, event.has_addition(), out);
}

/// Appends a trace's header. It says if the trace `has_additions`, so that an older reader refuses the file and
/// does not pass it unchecked.
pub fn write_header(header: &Header<'_>, context: &Context<'_>, has_additions: bool, out: &mut String) {
    write_line(&Event::Header(header.clone()), context, has_additions, out);
}

/// Appends the lines of `definition`, each with its line end.
pub fn write_definition(definition: Definition<'_>, out: &mut String) {
    // An escape takes six bytes at most, so a part of this size is within the limit of a line.
    const PART: usize = limits::EVENT_BYTES.most as usize / 8;
    if let Definition::Source { path, text, append } = definition
        && text.len() > PART
    {
        let (first, rest) = text.split_at(text.floor_char_boundary(PART));
        write_definition(Definition::Source { path, text: first, append }, out);
        return write_definition(Definition::Source { path, text: rest, append: true }, out);
    }
    out.push_str(&PrintableJson::to_string(&DefinitionJson(definition)));
    out.push('\n');
}

fn write_line(event: &Event<'_>, context: &Context<'_>, has_additions: bool, out: &mut String) {
    let version = if has_additions { TRACE_VERSION } else { 1 };
    let line = PrintableJson::to_string(&Line { event, context, version });
    match event {
        // A scenario within its own limit can pass the limit of an event, and the trace must still open.
        Event::Header(header)
            if header.scenario.is_some() && line.len() as u64 > limits::EVENT_BYTES.most =>
        {
            let header = Header { scenario: None, ..header.clone() };
            write_line(&Event::Header(header), context, has_additions, out)
        }
        _ => out.push_str(&line),
    }
}

struct Line<'a> {
    event: &'a Event<'a>,
    context: &'a Context<'a>,
    version: u32,
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Object(serializer.serialize_map(None)?);
        let &Context { at, stack, thread, inferred } = self.context;
        object.event(self.event, self.version)?;
        object.maybe("at", at)?.maybe("stack", stack)?.maybe("thread", thread)?.flag("inferred", inferred)?;
        object.0.end()
    }
}

struct DefinitionJson<'a>(Definition<'a>);

impl Serialize for DefinitionJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Object(serializer.serialize_map(None)?);
        match self.0 {
            Definition::Frame { id, function, at, caller } => {
                object.put("ev", "frame")?.put("id", id)?.put("fn", function)?;
                object.maybe("at", at)?.maybe("caller", caller)?
            }
            Definition::Source { path, text, append } => {
                object.put("ev", "source")?.put("path", path)?.flag("append", append)?.put("text", text)?
            }
        };
        object.0.end()
    }
}

/// A JSON object that leaves out what is absent.
struct Object<M>(M);

impl<M: SerializeMap> Object<M> {
    fn event(&mut self, event: &Event<'_>, version: u32) -> Result<&mut Self, M::Error> {
        match event {
            Event::Header(header) => self.header(header, version),
            Event::Declare(declare) => self.declare(declare),
            Event::Tick(number) => self.put("ev", "tick")?.maybe("n", *number),
            Event::Spawn(spawn) => {
                self.put("ev", "spawn")?.id(Some(spawn.id))?.maybe("space", spawn.space)?;
                self.flag("replaces", spawn.replaces)?.flag("resumes", spawn.resumes)?;
                self.maybe("label", spawn.label)?.fields("set", &spawn.set)
            }
            Event::Despawn(despawn) => self.despawn(despawn),
            Event::Hold(hold) => self.hold(hold),
            Event::Take { name } => self.put("ev", "take")?.put("ref", name),
            Event::Use(used) => self.used(used),
            Event::Release(release) => self.release(release),
            Event::Check(check) => self.check(check),
            Event::Call { function, args } => {
                self.put("ev", "call")?.put("fn", function)?.list("args", args.iter().map(ValueJson))
            }
            Event::Return { function, result } => self
                .put("ev", "return")?
                .maybe("fn", *function)?
                .maybe("result", result.as_ref().map(ValueJson)),
            Event::Value(value) => self.put("ev", "value")?.put("value", ValueJson(value)),
            Event::State(state) => {
                self.put("ev", "state")?.maybe("owner", state.owner)?.put("path", state.path)?;
                self.put(if state.write { "write" } else { "read" }, Scalar(state.value))
            }
            Event::List(list) => {
                self.put("ev", "list")?.put("name", list.name)?;
                self.put(if list.remove { "remove" } else { "insert" }, Scalar(list.item))?;
                self.maybe("rank", Some(list.rank).filter(|&rank| rank != 0))
            }
            Event::Branch(branch) => self.branch(branch),
            Event::Command { line, text } => self.put("ev", "command")?.put("line", line)?.put("text", text),
            Event::Refused { line, reason, expected } => {
                self.put("ev", "refused")?.put("line", line)?.put("reason", reason)?.put("expected", expected)
            }
            Event::Expect { line, text, ok, actual } => {
                self.put("ev", "expect")?.put("line", line)?.put("text", text)?;
                self.put("ok", ok)?.put("actual", Scalar(actual))
            }
            Event::Log { text } => self.put("ev", "log")?.put("text", text),
            Event::Rewind { to } => self.put("ev", "rewind")?.put("to", to),
            Event::Line { set } => self.put("ev", "line")?.fields("set", set),
            Event::Step(step) => self.step(step),
        }
    }

    fn step(&mut self, step: &CodeStep<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "step")?.put("kind", step.kind)?.maybe("frame", step.frame)?;
        self.maybe("fn", step.function)?.flag("body", step.is_body)?;
        self.maybe("text", step.text)?.maybe("test", step.test)?;
        self.list("new", step.new.iter().map(NewObjectJson))?;
        self.list("writes", step.writes.iter().map(WriteJson))?.maybe("out", step.out)?;
        self.list("typed", step.typed.iter())
    }

    fn header(&mut self, header: &Header<'_>, version: u32) -> Result<&mut Self, M::Error> {
        self.put("ev", "trace")?
            .put("version", version)?
            .maybe("uses", header.only_dead_uses.then_some("dead"))?
            .maybe("title", header.title)?
            .maybe("root", header.root)?
            .maybe("options", header.options)?;
        self.maybe("system", header.system)?.fields("switches", &header.switches)?;
        self.maybe("source_hash", header.source_hash)?.maybe("scenario", header.scenario)
    }

    fn declare(&mut self, declare: &Declare<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "declare")?.maybe("in", declare.container)?.maybe("once", declare.once)?;
        self.maybe("deliver", declare.deliver)?.maybe("max_age", declare.max_age)?;
        self.maybe("on_time", declare.on_time)?.maybe("unique", declare.unique)?;
        self.maybe("every_tick", declare.every_tick)?.maybe("max_dead", declare.max_dead)?;
        self.maybe("space", declare.space)?.maybe("pooled", declare.pooled)?;
        self.maybe("hold_live", declare.hold_live)?.maybe("touches", declare.touches)?;
        if let Some(packing) = declare.packing {
            self.put("slot_bits", packing.slot_bits)?.put("gen_bits", packing.gen_bits)?;
        }
        for (name, value) in &declare.unknown {
            self.put(name, Scalar(value))?;
        }
        self.maybe("capacity", declare.capacity)?
            .maybe("prefix", declare.prefix)?
            .maybe("watch", declare.watch)
    }

    fn despawn(&mut self, despawn: &Despawn<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "despawn")?
            .id(despawn.id)?
            .maybe("via", despawn.via)?
            .maybe("space", despawn.space)?;
        self.flag("all", despawn.all)?.flag("pending", despawn.pending)?;
        let end = match despawn.end {
            End::Death => None,
            End::Collected => Some("collected"),
            End::Unloaded => Some("unloaded"),
        };
        self.maybe("end", end)?.flag("checked", despawn.checked)?;
        self.outcome(despawn.outcome, despawn.detail)?.fields("set", &despawn.set)
    }

    fn hold(&mut self, hold: &Hold<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "hold")?.put("ref", hold.name)?.id(hold.id)?.maybe("from", hold.from)?;
        self.maybe("space", hold.space)?
            .maybe("in", hold.container)?
            .maybe("owner", hold.owner.map(IdJson))?;
        self.maybe("due", hold.due)?.maybe("label", hold.label)?;
        match hold.follows {
            Follows::Life => self.maybe("follows", None::<&str>),
            Follows::Slot => self.put("follows", "slot"),
            Follows::Object => self.put("follows", "object"),
        }?;
        self.maybe("value", hold.value.as_ref().map(ValueJson))
    }

    fn outcome(&mut self, outcome: Outcome, detail: Option<&str>) -> Result<&mut Self, M::Error> {
        let outcome = match outcome {
            Outcome::Ok => None,
            Outcome::Skipped => Some("skipped"),
            Outcome::Failed => Some("failed"),
        };
        self.maybe("outcome", outcome)?.maybe("detail", detail)
    }

    fn used(&mut self, used: &Use<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "use")?.maybe("ref", used.name)?.id(used.id)?.maybe("space", used.space)?;
        self.flag("checked", used.checked)?.flag("tested", used.tested)?;
        self.outcome(used.outcome, used.detail)?.list("get", used.get.iter())?.fields("set", &used.set)
    }

    fn release(&mut self, release: &Release<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "release")?.maybe("ref", release.name)?.maybe("in", release.container)?;
        self.maybe("owner", release.owner.map(IdJson))?.maybe("space", release.space)
    }

    fn check(&mut self, check: &Check<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "check")?
            .put("name", check.name)?
            .put("ok", check.ok)?
            .maybe("detail", check.detail)?;
        self.list("ids", check.ids.iter().copied().map(IdJson))?.maybe("space", check.space)
    }

    fn branch(&mut self, branch: &Branch<'_>) -> Result<&mut Self, M::Error> {
        self.put("ev", "branch")?.put("test", branch.test)?.put("values", branch.values)?;
        self.put("taken", branch.taken)?.list("not_taken", branch.not_taken.iter())?;
        self.id(branch.id)?.maybe("space", branch.space)
    }

    fn put(&mut self, key: &str, value: impl Serialize) -> Result<&mut Self, M::Error> {
        self.0.serialize_entry(key, &value)?;
        Ok(self)
    }

    fn maybe(&mut self, key: &str, value: Option<impl Serialize>) -> Result<&mut Self, M::Error> {
        match value {
            Some(value) => self.put(key, value),
            None => Ok(self),
        }
    }

    fn flag(&mut self, key: &str, is_set: bool) -> Result<&mut Self, M::Error> {
        self.maybe(key, is_set.then_some(true))
    }

    fn list<T: Serialize>(
        &mut self,
        key: &str,
        items: impl Iterator<Item = T>,
    ) -> Result<&mut Self, M::Error> {
        self.maybe(key, Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty()))
    }

    fn fields(&mut self, key: &str, fields: &[Field<'_>]) -> Result<&mut Self, M::Error> {
        self.maybe(key, (!fields.is_empty()).then_some(Fields(fields)))
    }

    fn id(&mut self, id: Option<Id<'_>>) -> Result<&mut Self, M::Error> {
        self.maybe("id", id.map(|id| Scalar(id.slot)))?
            .maybe("gen", id.and_then(|id| id.generation).map(Scalar))
    }
}

/// Text that is written as a number or a boolean when any JSON reader would give the same text back.
struct Scalar<'a>(&'a str);

impl Serialize for Scalar<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const EXACT_DIGITS: usize = 15;
        let number = (is_integer(self.0) && self.0.len() <= EXACT_DIGITS).then(|| self.0.parse::<i64>().ok());
        match (number.flatten(), self.0.parse::<bool>()) {
            (Some(number), _) if number.to_string() == self.0 => serializer.serialize_i64(number),
            (_, Ok(flag)) => serializer.serialize_bool(flag),
            _ => serializer.serialize_str(self.0),
        }
    }
}

struct Fields<'a>(&'a [Field<'a>]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, Scalar(value))))
    }
}

/// An id in one piece, where there is no `gen` beside it.
struct IdJson<'a>(Id<'a>);

impl Serialize for IdJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.generation {
            Some(generation) if is_integer(self.0.slot) && is_integer(generation) => {
                serializer.collect_str(&format_args!("{}v{generation}", self.0.slot))
            }
            Some(generation) => {
                serializer.collect_map([("id", Scalar(self.0.slot)), ("gen", Scalar(generation))])
            }
            None => Scalar(self.0.slot).serialize(serializer),
        }
    }
}

struct ValueJson<'a>(&'a Value<'a>);

impl Serialize for ValueJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Object(serializer.serialize_map(None)?);
        object.maybe("name", self.0.name)?.maybe("identity", self.0.identity)?.maybe("type", self.0.kind)?;
        object.put("text", Scalar(self.0.text))?.list("from", self.0.from.iter())?;
        object.0.end()
    }
}

struct NewObjectJson<'a>(&'a NewObject<'a>);

impl Serialize for NewObjectJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Object(serializer.serialize_map(None)?);
        object.put("id", self.0.id)?.put("type", self.0.kind)?.put("shape", self.0.shape)?;
        object.maybe("entity", self.0.entity.map(Scalar))?;
        object.0.end()
    }
}

struct WriteJson<'a>(&'a Write<'a>);

impl Serialize for WriteJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let write = self.0;
        let mut object = Object(serializer.serialize_map(None)?);
        object
            .put("in", write.owner)?
            .put("name", write.name)?
            .maybe("text", write.text)?
            .maybe("to", write.to)?;
        object.flag("gone", write.is_gone)?.flag("def", write.is_definition)?.maybe("id", write.id)?;
        object.maybe("copy", write.copy)?.flag("moved", write.has_moved)?;
        object.maybe("by", write.by)?.list("from", write.from.iter())?;
        object.0.end()
    }
}
