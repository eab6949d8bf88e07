//! Makes events of the CSV that Unity's Entities Journaling exports, one record a line.

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::{Value, json};

use crate::event::Id;
use crate::message;
use crate::message::{Message, code};
use crate::text::excerpt;

const COLUMNS: [&str; 8] = [
    "RecordType",
    "FrameIndex",
    "World",
    "ExecutingSystem",
    "OriginSystem",
    "Entities",
    "ComponentTypes",
    "Data",
];

pub(super) struct Journal {
    csv: csv_core::Reader,
    /// Where each of `COLUMNS` is in a row.
    columns: [usize; COLUMNS.len()],
    frame: Option<i64>,
}

struct Entity<'a> {
    id: &'a str,
    label: Option<&'a str>,
}

impl Journal {
    /// A spreadsheet may have saved it again, with another delimiter or order.
    pub fn with_heading(line: &[u8]) -> Option<Self> {
        memchr::memmem::find(line, b"ExecutingSystem")?;
        let delimiter = *b",;\t".iter().find(|delimiter| line.contains(delimiter))?;
        let mut csv = ReaderBuilder::new().delimiter(delimiter).build();
        let names = cells(&mut csv, line);
        let mut columns = [0; COLUMNS.len()];
        for (column, wanted) in columns.iter_mut().zip(COLUMNS) {
            *column = names.iter().position(|name| name.eq_ignore_ascii_case(wanted))?;
        }
        Some(Self { csv, columns, frame: None })
    }

    /// The events of one row, or what is wrong with it.
    pub fn row(&mut self, line: &[u8]) -> Result<Vec<Value>, Message> {
        let cells = cells(&mut self.csv, line);
        if cells.iter().all(String::is_empty) {
            return Ok(Vec::new());
        }
        if self.columns.iter().any(|&column| column >= cells.len()) {
            return Err(message!("broken-row-short"));
        }
        let [kind, frame, world, executing, origin, entities, components, data] =
            self.columns.map(|column| cells[column].as_str());
        if kind == COLUMNS[0] {
            return Ok(Vec::new());
        }
        let frame = frame.parse().map_err(|_| unfit("FrameIndex", "wanted-integer", frame))?;
        let entities = entities_in(entities)?;
        // A command buffer is played back by another system than the one that filled it.
        let system = if origin.is_empty() { executing } else { origin };
        let writes = writes(kind, components, Some(data).filter(|_| entities.len() == 1));
        let about = |Entity { id, label }: &Entity<'_>| match kind {
            // Nothing records when a destroyed entity is really gone, until its index is given out again.
            "CreateEntity" => {
                json!({"ev": "spawn", "id": id, "label": label, "replaces": true, "space": world, "at": system})
            }
            "DestroyEntity" => {
                json!({"ev": "despawn", "id": id, "pending": true, "space": world, "at": system})
            }
            _ => json!({"ev": "use", "id": id, "set": writes, "space": world, "at": system}),
        };
        let tick = (self.frame.replace(frame) != Some(frame)).then(|| json!({"ev": "tick", "n": frame}));
        let end = (kind == "WorldDestroyed")
            .then(|| json!({"ev": "despawn", "all": true, "end": "unloaded", "space": world}));
        Ok(tick.into_iter().chain(entities.iter().map(about)).chain(end).collect())
    }
}

/// The export sorts a row's entities but not its values, so `data` is given only for a single entity.
fn writes(kind: &str, components: &str, data: Option<&str>) -> Value {
    let value = match kind {
        "AddComponent" => Some("added"),
        "RemoveComponent" => Some("removed"),
        _ if components.contains(';') => None,
        _ => data.and_then(|data| data.strip_prefix('[')?.strip_suffix(']')),
    };
    let names = components.split(';').filter(|name| !name.is_empty());
    names.filter_map(|name| Some((name, value?))).collect()
}

/// `Entity(9:1);Turret (12:1)`. A name may itself have a `;` or brackets.
fn entities_in(cell: &str) -> Result<Vec<Entity<'_>>, Message> {
    let mut entities = Vec::<Entity<'_>>::new();
    let mut start = 0;
    for end in cell.match_indices(';').map(|(at, _)| at).chain([cell.len()]) {
        let text = cell[start..end].trim();
        let entity = entity(text);
        if entity.is_some() || text.is_empty() || text == "Entity.Null" {
            start = (end + 1).min(cell.len());
        }
        entities.extend(entity);
    }
    if start < cell.len() {
        return Err(unfit("Entities", "wanted-entities", &cell[start..]));
    }
    entities.dedup_by_key(|entity| entity.id);
    Ok(entities)
}

fn entity(text: &str) -> Option<Entity<'_>> {
    let (name, id) = text.strip_suffix(')')?.rsplit_once('(')?;
    Id::parse(id).generation?;
    Some(Entity { id, label: Some(name.trim_end()).filter(|&name| name != "Entity") })
}

fn unfit(column: &str, wanted: &'static str, found: &str) -> Message {
    message!("broken-field", field = code(column), wanted = message!(wanted), found = code(excerpt(found)))
}

fn cells(csv: &mut csv_core::Reader, mut line: &[u8]) -> Vec<String> {
    csv.reset();
    let mut cells = Vec::new();
    let mut cell = vec![0; line.len() + 1];
    let mut length = 0;
    loop {
        let (result, read, written) = csv.read_field(line, &mut cell[length..]);
        line = &line[read..];
        length += written;
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                cells.push(String::from_utf8_lossy(&cell[..std::mem::take(&mut length)]).trim().to_owned());
            }
            ReadFieldResult::End | ReadFieldResult::OutputFull => return cells,
        }
    }
}
