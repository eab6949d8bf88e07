//! From a file's bytes to UTF-8, a piece at a time: gzip first, then UTF-16 and byte order marks.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use crate::text::Encoding;

/// The most that is inflated or transcoded before it is handed on.
const PIECE: usize = 64 << 10;

pub(super) const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];

/// Holds back the first bytes of a stream until there are enough to tell its form by.
#[derive(Default)]
pub(super) struct Start(pub Vec<u8>);

impl Start {
    const ENOUGH: usize = 3;

    /// Moves bytes here from `bytes`. True once there are enough.
    pub fn fill(&mut self, bytes: &mut &[u8]) -> bool {
        let (taken, rest) = bytes.split_at(bytes.len().min(Self::ENOUGH - self.0.len()));
        self.0.extend_from_slice(taken);
        *bytes = rest;
        self.0.len() == Self::ENOUGH
    }
}

pub(super) struct Gzip {
    decoder: MultiGzDecoder<Inbox>,
    piece: Vec<u8>,
}

pub(super) enum Inflated<'a> {
    Piece(&'a [u8]),
    /// All that was given so far has been handed on.
    Drained,
    CutOff,
    Damaged,
}

impl Gzip {
    pub fn new() -> Self {
        Self { decoder: MultiGzDecoder::new(Inbox::default()), piece: vec![0; PIECE] }
    }

    pub fn give(&mut self, bytes: &[u8]) {
        self.decoder.get_mut().bytes.extend(bytes);
    }

    pub fn close(&mut self) {
        self.decoder.get_mut().closed = true;
    }

    pub fn inflate(&mut self) -> Inflated<'_> {
        match self.decoder.read(&mut self.piece).map_err(|error| error.kind()) {
            Ok(0) | Err(ErrorKind::WouldBlock) => Inflated::Drained,
            Ok(length) => Inflated::Piece(&self.piece[..length]),
            Err(ErrorKind::UnexpectedEof) => Inflated::CutOff,
            Err(_) => Inflated::Damaged,
        }
    }
}

/// Input that arrives in chunks. The decoder takes `WouldBlock` as a pause, and goes on from there later.
#[derive(Default)]
struct Inbox {
    bytes: VecDeque<u8>,
    closed: bool,
}

impl BufRead for Inbox {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.bytes.is_empty() && !self.closed {
            Err(ErrorKind::WouldBlock.into())
        } else {
            self.bytes.fill_buf()
        }
    }

    fn consume(&mut self, amount: usize) {
        self.bytes.consume(amount);
    }
}

impl Read for Inbox {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.bytes.read(out)
    }
}

/// Turns text of any accepted encoding into UTF-8.
#[derive(Default)]
pub(super) struct Transcoder {
    start: Start,
    encoding: Option<Encoding>,
    /// Half a code unit, or half a surrogate pair, that a chunk ended in.
    pending: Vec<u8>,
}

impl Transcoder {
    pub fn feed<E>(
        &mut self,
        mut bytes: &[u8],
        out: &mut impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.encoding {
            Some(Encoding::Utf8) => out(bytes),
            Some(Encoding::Utf16 { big_endian }) => {
                bytes.chunks(PIECE).try_for_each(|piece| out(self.utf16(piece, big_endian).as_bytes()))
            }
            None if self.start.fill(&mut bytes) => {
                let start = std::mem::take(&mut self.start.0);
                let (encoding, mark) = Encoding::detect(&start);
                self.encoding = Some(encoding);
                self.feed(&start[mark..], out)?;
                self.feed(bytes, out)
            }
            None => Ok(()),
        }
    }

    fn utf16(&mut self, bytes: &[u8], big_endian: bool) -> String {
        self.pending.extend_from_slice(bytes);
        let unit =
            |&pair: &[u8; 2]| if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) };
        let pairs = match self.pending.as_chunks().0 {
            [whole @ .., last] if (0xD800..0xDC00).contains(&unit(last)) => whole,
            pairs => pairs,
        };
        let characters = char::decode_utf16(pairs.iter().map(unit));
        let text = characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        self.pending.drain(..2 * pairs.len());
        text
    }
}
