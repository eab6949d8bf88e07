//! Compressed files: gzip is inflated a piece at a time, and the others are known by their first bytes.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use crate::message;
use crate::message::Message;

/// The most that is inflated or decoded before it is handed on.
pub(super) const PIECE: usize = 64 << 10;

/// How many of a file's first bytes tell its form.
pub(super) const MARK: usize = 6;

pub(super) fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(b"\x1F\x8B")
}

/// Why a file that starts so cannot be read, if it is of a form that is not.
pub(super) fn unreadable(start: &[u8]) -> Option<Message> {
    let form = match start {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => "zip",
        [b'7', b'z', 0xBC, 0xAF, ..] => "7z",
        [b'R', b'a', b'r', b'!', 0x1A, ..] => "RAR",
        [b'B', b'Z', b'h', _, b'1', b'A', ..] => "bzip2",
        [0xFD, b'7', b'z', b'X', ..] => "xz",
        [0x28, 0xB5, 0x2F, 0xFD, ..] => "Zstandard",
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Some(message!("text-undecodable")),
        _ => return None,
    };
    Some(message!("trace-archive", form = form))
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
