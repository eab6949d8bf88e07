//! Reads a `step` event. Only recorders write these, so they are taken in their one form.

use super::fields::{Fields, Member, integer, name, one_of};
use super::json::{Json, Kind};
use crate::step::{CodeStep, NewObject, Shape, StepKind, Write};

const KINDS: [(&str, StepKind); 9] = [
    ("line", StepKind::Line),
    ("call", StepKind::Call),
    ("return", StepKind::Return),
    ("yield", StepKind::Yield),
    ("throw", StepKind::Throw),
    ("unwind", StepKind::Unwind),
    ("end", StepKind::End),
    ("limit", StepKind::Limit),
    ("input", StepKind::Input),
];

const SHAPES: [(&str, Shape); 6] = [
    ("list", Shape::List),
    ("tuple", Shape::Tuple),
    ("map", Shape::Map),
    ("set", Shape::Set),
    ("struct", Shape::Struct),
    ("statics", Shape::Statics),
];

pub(super) fn step<'a>(fields: &Fields<'a>) -> Option<CodeStep<'a>> {
    let whole = fields.object();
    let kind = one_of(member(whole, "kind")?.text(), &KINDS)?;
    let frame = member(whole, "frame").and_then(integer);
    let items = |key| member(whole, key).into_iter().flat_map(Json::items);
    (kind != StepKind::Call || frame.is_some()).then_some(())?;
    Some(CodeStep {
        kind,
        frame,
        function: fields.text(Member::Fn),
        is_body: member(whole, "body").is_some_and(|flag| flag.text() == "true"),
        text: fields.text(Member::Text),
        new: items("new").map(object).collect::<Option<_>>()?,
        writes: items("writes").map(write).collect::<Option<_>>()?,
        out: member(whole, "out").map(Json::text),
        typed: items("typed").filter_map(span).collect(),
        test: fields.flag(Member::Test).ok()?,
    })
}

fn span(json: Json<'_>) -> Option<[u32; 2]> {
    let mut bounds = json.items().map(integer);
    Some([bounds.next()??, bounds.next()??])
}

fn object(json: Json<'_>) -> Option<NewObject<'_>> {
    Some(NewObject {
        id: integer(member(json, "id")?)?,
        kind: member(json, "type")?.text(),
        shape: member(json, "shape").and_then(|shape| one_of(shape.text(), &SHAPES)).unwrap_or(Shape::Object),
        entity: member(json, "entity").map(name),
    })
}

fn write(json: Json<'_>) -> Option<Write<'_>> {
    let mut write = Write {
        owner: integer(member(json, "in")?)?,
        name: member(json, "name")?.text(),
        ..Write::default()
    };
    for value in json.items().filter(|value| value.kind() != Kind::Null) {
        match value.key() {
            "text" => write.text = Some(value.text()),
            "to" => write.to = integer(value),
            "gone" => write.is_gone = value.text() == "true",
            "def" => write.is_definition = value.text() == "true",
            "id" => write.id = integer(value),
            "copy" => write.copy = integer(value),
            "moved" => write.has_moved = value.text() == "true",
            "by" => write.by = Some(value.text()),
            "from" => write.from = value.items().filter_map(integer).collect(),
            _ => {}
        }
    }
    Some(write)
}

fn member<'a>(json: Json<'a>, key: &str) -> Option<Json<'a>> {
    let mut values = (json.kind() == Kind::Object).then(|| json.items())?;
    values.find(|value| value.key_bytes() == key.as_bytes() && value.kind() != Kind::Null)
}
