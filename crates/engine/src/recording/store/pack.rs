//! Writes an event in few bytes, in a form that is never saved.
//!
//! Most fields of an event are absent, and most of its texts were in an event just before. So a flag, an option and a
//! zero take one bit each, and a text that the page has already is a pointer back. Unlike a compressed page, this
//! leaves every text whole, for an event to borrow. `postcard` takes 1.7 times the room.

use std::fmt;
use std::hash::Hasher;

use rustc_hash::FxHasher;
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
        if text.len() >= LONG.into() {
            self.page.push(LONG);
            self.number(text.len() as u64);
            self.page.extend_from_slice(text);
        } else if let Some(distance) = self.distance_to(text) {
            self.page.push(POINTER | (distance >> 8) as u8);
            self.page.push(distance as u8);
        } else {
            self.page.push(text.len() as u8);
            // In a browser, a block copy is a call out of wasm.
            text.iter().for_each(|&byte| self.page.push(byte));
        }
    }

    /// How far back a short text is. If it is not found, it is expected at the page's end.
    #[inline(always)]
    fn distance_to(&mut self, text: &[u8]) -> Option<usize> {
        let mut hasher = FxHasher::default();
        hasher.write(text);
        let guess =
            self.recent.get_mut(hasher.finish() as usize % RECENT_TEXTS).filter(|_| text.len() > 1)?;
        let start = usize::from(*guess);
        // A byte of flags may yet change, and so could stop looking like a text.
        let is_settled = self.next_flag == 0 || !(start..=start + text.len()).contains(&self.flags_at);
        if let Some([length, found @ ..]) = self.page.get(start..start + text.len() + 1)
            && usize::from(*length) == text.len()
            && found == text
            && is_settled
            && self.page.len() - start <= FARTHEST
        {
            return Some(self.page.len() - start);
        }
        *guess = self.page.len() as u16;
        None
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
