//! The ways in which engines and libraries spell an id that has a generation.

use crate::event::{Event, Id, is_integer};

impl<'a> Id<'a> {
    /// Reads each spelling in `docs/trace-format.md` as slot and generation; anything else is a bare slot.
    pub fn parse(text: &'a str) -> Self {
        pair(text).or_else(|| wrapped(text)).unwrap_or(Self { slot: text, generation: None })
    }
}

/// `3v1` or `3:1`, with or without the bits that Bevy adds, as in `3v1#4294967299`.
#[inline]
fn pair(text: &str) -> Option<Id<'_>> {
    let (slot, rest) = leading_integer(text)?;
    let (generation, bits) = leading_integer(rest.strip_prefix(['v', ':'])?)?;
    let ends = bits.is_empty() || rest.starts_with('v') && bits.strip_prefix('#').is_some_and(is_integer);
    ends.then_some(Id { slot, generation: Some(generation) })
}

fn leading_integer(text: &str) -> Option<(&str, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let digits = text.bytes().skip(sign).take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| text.split_at(sign + digits))
}

fn wrapped(text: &str) -> Option<Id<'_>> {
    match text.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => {
            let inner = text.trim_matches(['"', '\'']);
            pair(inner).or_else(|| wrapped(inner))
        }
        [.., b')'] => key(&text[..text.len() - 1]),
        [.., b'}'] => structure(&text[..text.len() - 1]),
        _ => None,
    }
}

/// `Entity(3:1` or slotmap's `EnemyKey(3v1`. Keys of two types are two slots, so that slot is `EnemyKey(3`.
fn key(text: &str) -> Option<Id<'_>> {
    let (name, inner) = text.split_once('(')?;
    let id = pair(inner)?;
    if name == "Entity" {
        return Some(id);
    }
    let is_type = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    (is_type && inner.contains('v')).then(|| Id { slot: &text[..=name.len() + id.slot.len()], ..id })
}

/// Bevy's `Entity { index: 3, generation: 1` or thunderdome's `Index { slot: 3, generation: Generation(1)`.
fn structure(text: &str) -> Option<Id<'_>> {
    let rest = text.strip_prefix("Entity { index: ").or_else(|| text.strip_prefix("Index { slot: "))?;
    let (slot, generation) = rest.trim_end().split_once(", generation: ")?;
    let inner = generation.strip_prefix("Generation(").and_then(|rest| rest.strip_suffix(')'));
    let generation = inner.unwrap_or(generation);
    (is_integer(slot) && is_integer(generation)).then_some(Id { slot, generation: Some(generation) })
}

/// What a slot's name lacks for people to read it: the closing bracket of a slotmap key.
pub fn closing(slot: &str) -> &'static str {
    if slot.split_once('(').is_some_and(|(_, number)| is_integer(number)) { ")" } else { "" }
}

/// Watches for an id that seems to hide a generation, in which case reuse of its slot would go unseen.
#[derive(Default)]
pub(crate) struct HiddenGenerations {
    /// The first such id, and its line.
    pub first: Option<(String, u32)>,
    /// The trace says how its integers are packed.
    is_declared: bool,
    last_despawned: Option<u64>,
}

impl HiddenGenerations {
    #[inline]
    pub fn watch(&mut self, event: &Event<'_>, line: u32) {
        match event {
            Event::Declare(declare) => self.is_declared |= declare.packing.is_some(),
            Event::Despawn(despawn) => {
                let bare = despawn.id.filter(|id| id.generation.is_none());
                self.last_despawned = bare.and_then(|id| id.slot.parse().ok());
            }
            Event::Spawn(spawn) if spawn.id.generation.is_none() && self.first.is_none() => {
                let slot = spawn.id.slot;
                self.first =
                    (self.is_repacked(slot) || spells_a_generation(slot)).then(|| (slot.to_owned(), line));
            }
            _ => {}
        }
    }

    /// Whether it is the id that was just freed, raised where EnTT, flecs or Godot keeps the generation.
    fn is_repacked(&self, slot: &str) -> bool {
        let rise = || slot.parse::<u64>().ok()?.checked_sub(self.last_despawned?);
        !self.is_declared
            && rise().is_some_and(|rise| rise == 1 << 20 || rise > 0 && rise.is_multiple_of(1 << 24))
    }
}

/// Two numbers, with a word for a generation or a mark such as `#` between them. `3,4` may well be a tile.
fn spells_a_generation(slot: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let inner = slot.trim_matches(|letter| !is_digit(letter));
    let between = inner.trim_matches(is_digit).to_ascii_lowercase();
    let is_worded = ["generation", "gen", "version", "ver"]
        .iter()
        .any(|word| between.split(|letter: char| !letter.is_alphabetic()).any(|own| own == *word));
    !between.contains(is_digit)
        && (is_worded
            || ["#", "v", ":", "@", "g"].contains(&between.as_str()) && !slot.contains(['.', '-', 'x']))
}
