//! What the start of a file says of the whole, before it is read.

use super::journal::Journal;
use super::packing::{self, Gzip, Inflated};
use super::{reports, signs};
use crate::message::Message;
use crate::text::Decoder;
use crate::{limits, message};

/// Tells a trace from a scenario, by up to the first 64 KB of a file and, where they leave doubt, by its name.
/// A compressed file counts as a trace, whose reader can open it or say why not.
pub fn looks_like_trace(file_name: &str, first_bytes: &[u8]) -> bool {
    /// Few scenarios are this long, and an engine's log can go on far longer before its first event.
    const LONG: usize = 32 << 10;
    if packing::is_gzip(first_bytes) || packing::unreadable(first_bytes).is_some() {
        return true;
    }
    let text = Decoder::new().feed(first_bytes);
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    let opens_scenario = lines.clone().next().is_some_and(names_a_system);
    let has_events = lines.any(|line| signs::starts_with_object(line) || signs::find(line).is_some());
    if !opens_scenario && (has_events || is_from_an_engine(first_bytes)) {
        return true;
    }
    match file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "tick" => false,
        "log" => true,
        "jsonl" | "ndjson" | "json" | "trace" => !opens_scenario,
        _ => !opens_scenario && first_bytes.len() >= LONG,
    }
}

/// Whether a file's first bytes have the heading of Unity's journal, or an engine's report of a dead object.
pub fn is_from_an_engine(first_bytes: &[u8]) -> bool {
    let text = Decoder::new().feed(first_bytes);
    let text = String::from_utf8_lossy(&text);
    text.lines()
        .any(|line| Journal::with_heading(line.as_bytes()).is_some() || reports::report(line).is_some())
}

fn names_a_system(line: &[u8]) -> bool {
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take_while(|word| !word.starts_with(b"#")).take(3).collect();
    matches!(words[..], [keyword, name] if keyword.eq_ignore_ascii_case(b"system") && name.iter().all(u8::is_ascii_alphabetic))
}

/// Why a trace will not fit in one recording.
#[derive(Clone, Debug, PartialEq)]
pub struct TooLarge {
    /// It names `tickscope cut`.
    pub message: Message,
    /// False for an estimate, which the user should be free to overrule.
    pub is_certain: bool,
}

/// Judges a file of `size` bytes by up to its first 64 KB and its last four bytes, where gzip states a size.
pub fn too_large(size: u64, first_bytes: &[u8], last_bytes: &[u8]) -> Option<TooLarge> {
    let is_gzip = packing::is_gzip(first_bytes);
    let (sample, size) =
        if is_gzip { unpacked(size, first_bytes, last_bytes) } else { (first_bytes.to_vec(), size) };
    let gigabytes = format!("{}.{}", size >> 30, ((size % (1 << 30)) * 10) >> 30);
    if size > limits::TRACE_BYTES.most {
        let id = if is_gzip { "too-large-unpacked" } else { "too-large-bytes" };
        let why = message!(id, gigabytes = gigabytes);
        return Some(TooLarge { message: message!("too-large", why = why), is_certain: !is_gzip });
    }
    let in_sample = signs::event_keys(&Decoder::new().feed(&sample)).count() as u64;
    let events = (in_sample * size).checked_div(sample.len() as u64)?;
    let why = message!("too-large-events", millions = events / 1_000_000);
    let message = message!("too-large", why = why);
    (events > limits::EVENTS.most).then_some(TooLarge { message, is_certain: false })
}

/// The start of a gzip file's content, and the size of all of it.
fn unpacked(size: u64, first_bytes: &[u8], last_bytes: &[u8]) -> (Vec<u8>, u64) {
    const ENOUGH: usize = 1 << 20;
    let mut gzip = Gzip::new();
    let mut sample = Vec::new();
    let mut taken = 0;
    for chunk in first_bytes.chunks(1024) {
        gzip.give(chunk);
        taken += chunk.len() as u64;
        while let Inflated::Piece(piece) = gzip.inflate() {
            sample.extend_from_slice(piece);
        }
        if sample.len() >= ENOUGH {
            break;
        }
    }
    let estimate = size.saturating_mul(sample.len() as u64) / taken;
    // The stated size wraps at 4 GB, and is noise in a file that is cut off or joined from several.
    let stated = last_bytes.last_chunk().map(|&bytes| u64::from(u32::from_le_bytes(bytes)));
    let unwrapped = stated.map(|stated| stated + ((estimate + (1 << 31)).saturating_sub(stated) >> 32 << 32));
    let plausible = unwrapped.filter(|stated| stated.abs_diff(estimate) <= estimate / 3);
    (sample, plausible.unwrap_or(estimate))
}
