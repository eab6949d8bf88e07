//! Writes an event in few bytes, in a form that is never saved.
//!
//! Most fields of an event are absent, and most of its texts were in an event just before. So a flag, an option and a
//! zero take one bit each, and a text that the page has already is a pointer back. Unlike a compressed page, this
//! leaves every text whole, for an event to borrow.

use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::ser::{self, Impossible, Serializer};

/// In place of a text's length: the length follows, as a number.
pub(super) const LONG: u8 = 0x7F;
/// Set in the first of two bytes that give the distance back to the same text.
pub(super) const POINTER: u8 = 0x80;
const FARTHEST: usize = 0x7FFF;
const RECENT_TEXTS: usize = 4096;

/// By their hashes, where in the page some texts may be. An entry is only a guess, and so is never cleared.
#[derive(Clone, Default)]
pub(super) struct Recent(Vec<u16>);

impl Recent {
    pub fn enable(&mut self) {
        self.0.resize(RECENT_TEXTS, 0);
    }
}

pub(super) fn pack(event: &impl Serialize, page: &mut Vec<u8>, recent: &mut Recent) {
    let Ok(()) = event.serialize(&mut Packer { page, recent: &mut recent.0, flags_at: 0, next_flag: 0 });
}

/// Nothing can go wrong with plain data in memory.
#[derive(Debug)]
pub(super) enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl ser::Error for Never {
    fn custom<T: fmt::Display>(_: T) -> Self {
        unreachable!("an event is plain data")
    }
}

struct Packer<'a> {
    page: &'a mut Vec<u8>,
    recent: &'a mut [u16],
    /// The byte that takes the flags, until all eight are used and `next_flag` is 0.
    flags_at: usize,
    next_flag: u8,
}

impl Packer<'_> {
    #[inline(always)]
    fn flag(&mut self, is_set: bool) {
        if self.next_flag == 0 {
            self.start_flags();
        }
        if is_set {
            self.page[self.flags_at] |= self.next_flag;
        }
        self.next_flag <<= 1;
    }

    fn start_flags(&mut self) {
        self.flags_at = self.page.len();
        self.next_flag = 1;
        self.page.push(0);
    }

    fn number(&mut self, mut number: u64) {
        self.flag(number != 0);
        while number != 0 {
            self.page.push(number as u8 & 0x7F | u8::from(number > 0x7F) << 7);
            number >>= 7;
        }
    }

    fn text(&mut self, text: &[u8]) {
        match text.len() {
            0..2 => self.page.extend([text.len() as u8].iter().chain(text)),
            2..8 => self.short_text(text),
            length if length < LONG.into() => self.middling_text(text),
            length => {
                self.page.push(LONG);
                self.number(length as u64);
                self.page.extend_from_slice(text);
            }
        }
    }

    /// Most texts fit in a word with their length. In a browser, a copy of any other size is a call out of wasm.
    #[inline(always)]
    fn short_text(&mut self, text: &[u8]) {
        let word = text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) << 8 | text.len() as u64;
        let mask = u64::MAX >> (8 * (7 - text.len()));
        let is_same =
            |found: &[u8]| found.first_chunk().is_some_and(|&own| u64::from_le_bytes(own) & mask == word);
        if !self.point_back(FxBuildHasher.hash_one(word), text.len(), is_same) {
            let end = self.page.len() + 1 + text.len();
            self.page.extend(word.to_le_bytes());
            self.page.truncate(end);
        }
    }

    fn middling_text(&mut self, text: &[u8]) {
        let is_same =
            |found: &[u8]| found.first() == Some(&(text.len() as u8)) && found[1..].starts_with(text);
        if !self.point_back(FxBuildHasher.hash_one(text), text.len(), is_same) {
            self.page.push(text.len() as u8);
            self.page.extend_from_slice(text);
        }
    }

    /// Writes a pointer to the text, if the page has it. If not, it is expected at the page's end.
    #[inline(always)]
    fn point_back(&mut self, hash: u64, length: usize, is_same: impl Fn(&[u8]) -> bool) -> bool {
        let Some(guess) = self.recent.get_mut(hash as usize % RECENT_TEXTS) else { return false };
        let start = usize::from(*guess);
        let distance = self.page.len().wrapping_sub(start);
        // A byte of flags may yet change, and so could stop looking like a text.
        let is_settled = !(start..=start + length).contains(&self.flags_at);
        let is_found = distance <= FARTHEST && is_settled && is_same(&self.page[start..]);
        if is_found {
            self.page.extend([POINTER | (distance >> 8) as u8, distance as u8]);
        } else {
            *guess = self.page.len() as u16;
        }
        is_found
    }
}

/// Methods that cannot fail.
macro_rules! methods {
    ($self:ident; $($name:ident($($arg:tt: $kind:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($self, $($arg: $kind),*) -> Result<$output, Never> {
            Ok($body)
        }
    )*};
}

/// What no event has.
macro_rules! absent {
    ($($name:ident($($kind:ty),*) -> $output:ty;)*) => {$(
        fn $name(self, $(_: $kind),*) -> Result<$output, Never> {
            unreachable!("no event has this")
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut Packer<'_> {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTupleStruct = Impossible<(), Never>;
    type SerializeTupleVariant = Impossible<(), Never>;
    type SerializeMap = Impossible<(), Never>;

    methods! {
        self;
        serialize_bool(flag: bool) -> () { self.flag(flag) }
        serialize_none() -> () { self.flag(false) }
        serialize_u32(number: u32) -> () { self.number(number.into()) }
        serialize_u64(number: u64) -> () { self.number(number) }
        serialize_i64(number: i64) -> () { self.number((number << 1 ^ number >> 63).cast_unsigned()) }
        serialize_str(text: &str) -> () { self.text(text.as_bytes()) }
        serialize_unit_variant(_: Name, index: u32, _: Name) -> () { self.number(index.into()) }
        serialize_tuple(_: usize) -> Self { self }
        serialize_struct(_: Name, _: usize) -> Self { self }
        serialize_seq(length: Option<usize>) -> Self {
            self.number(length.expect("a list knows its length") as u64);
            self
        }
        serialize_struct_variant(_: Name, index: u32, _: Name, _: usize) -> Self {
            self.number(index.into());
            self
        }
    }

    #[inline(always)]
    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<(), Never> {
        self.flag(true);
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T>(self, _: Name, index: u32, _: Name, value: &T) -> Result<(), Never>
    where
        T: ?Sized + Serialize,
    {
        self.number(index.into());
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: Name, value: &T) -> Result<(), Never> {
        value.serialize(self)
    }

    absent! {
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> ();
        serialize_u8(u8) -> (); serialize_u16(u16) -> (); serialize_f32(f32) -> (); serialize_f64(f64) -> ();
        serialize_char(char) -> (); serialize_bytes(&[u8]) -> ();
        serialize_unit() -> (); serialize_unit_struct(Name) -> ();
        serialize_tuple_struct(Name, usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(Name, u32, Name, usize) -> Self::SerializeTupleVariant;
        serialize_map(Option<usize>) -> Self::SerializeMap;
    }
}

/// The parts of a list or a struct follow one another, with nothing between.
macro_rules! in_turn {
    ($($compound:ident::$name:ident($($key:ty)?);)*) => {$(
        impl ser::$compound for &mut Packer<'_> {
            type Ok = ();
            type Error = Never;

            #[inline(always)]
            fn $name<T: ?Sized + Serialize>(&mut self, $(_: $key,)? part: &T) -> Result<(), Never> {
                part.serialize(&mut **self)
            }

            #[inline(always)]
            fn end(self) -> Result<(), Never> {
                Ok(())
            }
        }
    )*};
}

in_turn! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeStruct::serialize_field(Name);
    SerializeStructVariant::serialize_field(Name);
}
