//! Numbers and texts in few bytes.

use crate::names::Names;
use crate::table::{RowId, Symbol};

/// Seven bits to a byte, the low ones first.
#[inline]
pub(super) fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
pub(super) fn take_number(bytes: &mut &[u8]) -> u64 {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = take(bytes, 1)[0];
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            break;
        }
    }
    number
}

/// A difference of either sign, which is short if it is small.
#[inline]
pub(super) fn put_difference(out: &mut Vec<u8>, from: i64, to: i64) {
    let difference = to.wrapping_sub(from);
    put_number(out, (difference << 1 ^ difference >> 63) as u64);
}

#[inline]
pub(super) fn take_difference(bytes: &mut &[u8], from: i64) -> i64 {
    let number = take_number(bytes);
    from.wrapping_add((number >> 1) as i64 ^ -((number & 1) as i64))
}

#[inline]
pub(super) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count);
    *bytes = rest;
    taken
}

#[inline]
pub(super) fn put_text(out: &mut Vec<u8>, text: &str) {
    put_number(out, (text.len() as u64) << 1);
    out.extend_from_slice(text.as_bytes());
}

/// Texts that come again and again, such as source places. Each is then written as a number.
#[derive(Default)]
pub(super) struct Dictionary(Names<Symbol>);

impl Dictionary {
    /// It is never cleared, so texts that do not repeat must not be able to make it large.
    const MOST_BYTES: usize = 1 << 20;

    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, text: &str) {
        let has_room = |names: &Names<Symbol>| names.bytes() < Self::MOST_BYTES;
        match self.0.find(text).or_else(|| has_room(&self.0).then(|| self.0.add(text))) {
            Some(symbol) => put_number(out, (symbol.index() as u64) << 1 | 1),
            None => put_text(out, text),
        }
    }

    /// Reads what [`Self::put`] or [`put_text`] wrote.
    pub fn take<'a>(&'a self, bytes: &mut &'a [u8]) -> &'a str {
        match take_number(bytes) as usize {
            tag if tag & 1 == 1 => self.0.text(Symbol::from_index(tag >> 1)),
            tag => str::from_utf8(take(bytes, tag >> 1)).expect("these bytes were a text"),
        }
    }
}

/// Steps over a text, and gives its bytes as they were written.
#[inline]
pub(super) fn skip_text<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let whole = *bytes;
    let tag = take_number(bytes) as usize;
    take(bytes, if tag & 1 == 1 { 0 } else { tag >> 1 });
    &whole[..whole.len() - bytes.len()]
}
