//! Finds the cells that a line's text leads through, as `grid[i][0]` does through three.

use tickscope_format::step::Shape;

use super::statement::{Statement, begins_store};
use super::uses::is_name_letter;
use crate::recording::{Content, Memory, ObjectId, Recording, Step, WriteId};

/// What a method calls its own object.
pub(super) const RECEIVERS: [&str; 2] = ["self", "this"];
const QUOTES: [char; 2] = ['"', '\''];

pub(super) struct Mention {
    /// What each cell has, from the variable on.
    pub writes: Vec<WriteId>,
    pub is_stored_to: bool,
}

struct Scope<'a> {
    memory: &'a Memory,
    frame: ObjectId,
    outermost: ObjectId,
    /// The step of the line's changes.
    step: Step,
}

/// Those of the line at step `line`, whose changes are at `step`.
pub(super) fn mentions(recording: &Recording, line: Step, step: Step) -> Vec<Mention> {
    let execution = recording.execution();
    let Some(text) = Statement::at(recording, line).map(Statement::line) else { return Vec::new() };
    let Some(call) = execution.stack(line).next() else { return Vec::new() };
    let outermost = execution.moments.first().and_then(|first| first.activation);
    let outermost = outermost.map_or(call.frame, |first| execution.activations[first].frame);
    let scope = Scope { memory: execution.memory(), frame: call.frame, outermost, step };
    let is_start = |&(start, letter): &(usize, char)| {
        is_name_letter(letter) && !text[..start].ends_with(|before| is_name_letter(before) || before == '.')
    };
    text.char_indices().filter(is_start).filter_map(|(start, _)| scope.mention(&text[start..])).collect()
}

impl Scope<'_> {
    fn mention(&self, text: &str) -> Option<Mention> {
        let (name, mut rest) = split_name(text);
        let mut writes = self.variable(name)?;
        while let Some((write, after)) = self.member(*writes.last()?, rest) {
            writes.push(write);
            rest = after;
        }
        Some(Mention { writes, is_stored_to: begins_store(after_path(rest)) })
    }

    /// A local, a field of the method's own object, a global or a static field.
    fn variable(&self, name: &str) -> Option<Vec<WriteId>> {
        let own_field = || {
            let receiver = self.cell(self.frame, "this")?;
            Some(vec![receiver, self.cell(self.memory.target(receiver)?, name)?])
        };
        let mut outer = std::iter::once(&self.outermost).chain(&self.memory.statics);
        let local = self.cell(self.frame, name).map(|write| vec![write]);
        local.or_else(own_field).or_else(|| Some(vec![outer.find_map(|&owner| self.cell(owner, name))?]))
    }

    /// The field or the element that `text` starts with, and the text after that.
    fn member<'t>(&self, holder: WriteId, text: &'t str) -> Option<(WriteId, &'t str)> {
        let object = self.memory.target(holder)?;
        if let Some(field) = text.strip_prefix('.') {
            let (name, rest) = split_name(field);
            return Some((self.cell(object, name)?, rest));
        }
        let (keys, rest) = text.strip_prefix('[')?.split_once(']')?;
        let values: Vec<_> = keys.split(',').map(|key| self.value(key.trim())).collect();
        Some((self.element(object, &values.join(", "))?, rest))
    }

    /// That of a variable. Any other key is taken for a literal.
    fn value<'t>(&'t self, key: &'t str) -> &'t str {
        let write = self.variable(key).and_then(|writes| writes.last().copied());
        match write.map(|write| self.memory.writes[write].content) {
            Some(Content::Text(text)) => self.memory.text(text),
            _ => key,
        }
    }

    fn element(&self, object: ObjectId, key: &str) -> Option<WriteId> {
        let is_ordered = matches!(self.memory.objects[object].shape, Shape::List | Shape::Tuple);
        if let Some(from_end) = key.strip_prefix(['-', '^']).filter(|_| is_ordered) {
            let index = from_end.parse::<usize>().ok()?.checked_sub(1)?;
            return self.memory.contents(object, self.step.saturating_sub(1)).into_iter().nth_back(index);
        }
        let quoted = |quote| self.cell(object, &format!("{quote}{}{quote}", key.trim_matches(QUOTES)));
        self.cell(object, key)
            .or_else(|| QUOTES.into_iter().filter(|_| key.starts_with(QUOTES)).find_map(quoted))
    }

    /// What the line found there, or else what it put there.
    fn cell(&self, owner: ObjectId, name: &str) -> Option<WriteId> {
        let before = self.memory.find(owner, name, self.step.saturating_sub(1));
        before.or_else(|| self.memory.find(owner, name, self.step))
    }
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_name_letter(letter)).unwrap_or(text.len()))
}

/// Passes over the fields and keys that could not be followed.
fn after_path(text: &str) -> &str {
    let mut depth = 0;
    text.trim_start_matches(|letter| {
        let was_inside = depth > 0;
        depth += i32::from(letter == '[') - i32::from(was_inside && letter == ']');
        was_inside || is_name_letter(letter) || ".[".contains(letter)
    })
}
