//! Reads back what `pack` wrote.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::pack::{LONG, Never, POINTER};

/// The event that starts at byte `at` of `page`.
pub(super) fn unpack<'a, T: Deserialize<'a>>(page: &'a [u8], at: usize) -> T {
    let Ok(event) = T::deserialize(&mut Unpacker { page, at, flags: 0, next_flag: 0 });
    event
}

impl de::Error for Never {
    fn custom<T: fmt::Display>(_: T) -> Self {
        unreachable!("the store wrote these bytes")
    }
}

struct Unpacker<'a> {
    page: &'a [u8],
    at: usize,
    flags: u8,
    next_flag: u8,
}

impl<'a> Unpacker<'a> {
    fn byte(&mut self) -> u8 {
        self.at += 1;
        self.page[self.at - 1]
    }

    fn flag(&mut self) -> bool {
        if self.next_flag == 0 {
            self.flags = self.byte();
            self.next_flag = 1;
        }
        let is_set = self.flags & self.next_flag != 0;
        self.next_flag <<= 1;
        is_set
    }

    fn number(&mut self) -> u64 {
        let mut number = 0;
        let mut shift = 0;
        let mut goes_on = self.flag();
        while goes_on {
            let byte = self.byte();
            number |= u64::from(byte & 0x7F) << shift;
            shift += 7;
            goes_on = byte > 0x7F;
        }
        number
    }

    fn text(&mut self) -> &'a str {
        let start = self.at;
        let bytes = match self.byte() {
            high @ POINTER.. => {
                let distance = usize::from(u16::from_be_bytes([high & !POINTER, self.byte()]));
                let found = &self.page[start - distance..];
                &found[1..=found[0].into()]
            }
            short => {
                let length = if short == LONG { self.number() as usize } else { short.into() };
                self.at += length;
                &self.page[self.at - length..self.at]
            }
        };
        str::from_utf8(bytes).expect("the store wrote text here")
    }
}

type Name = &'static str;
type Outcome<'a, V> = Result<<V as Visitor<'a>>::Value, Never>;

impl<'a> Deserializer<'a> for &mut Unpacker<'a> {
    type Error = Never;

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        visitor.visit_bool(self.flag())
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        visitor.visit_u32(self.number() as u32)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        visitor.visit_u64(self.number())
    }

    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        let number = self.number();
        visitor.visit_i64((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        visitor.visit_borrowed_str(self.text())
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        if self.flag() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        let length = self.number() as usize;
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, left: usize, visitor: V) -> Outcome<'a, V> {
        visitor.visit_seq(Parts { unpacker: self, left })
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: Name, fields: &[Name], visitor: V) -> Outcome<'a, V> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: Name, _: &[Name], visitor: V) -> Outcome<'a, V> {
        visitor.visit_enum(self)
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Outcome<'a, V> {
        unreachable!("no event has this")
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 u8 u16 f32 f64 char string bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }
}

struct Parts<'u, 'a> {
    unpacker: &'u mut Unpacker<'a>,
    left: usize,
}

impl<'a> de::SeqAccess<'a> for Parts<'_, 'a> {
    type Error = Never;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Never> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.unpacker).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'a> de::EnumAccess<'a> for &mut Unpacker<'a> {
    type Error = Never;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Never> {
        seed.deserialize(self.number().into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'a> de::VariantAccess<'a> for &mut Unpacker<'a> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Never> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Outcome<'a, V> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &[Name], visitor: V) -> Outcome<'a, V> {
        self.deserialize_tuple(fields.len(), visitor)
    }
}
