//! Reads a trace as a stream. Bytes pass through `decode`, `split` and `intake`, in that order.

use std::convert::Infallible;

use super::decode::{GZIP_MARK, Gzip, Inflated, Start, Transcoder};
use super::intake::{Consumer, Intake, looks_like_event};
use super::split::Splitter;
use crate::{Error, limits, message};

/// Gives a consumer the events of a trace that arrives in chunks. Of the file, it keeps one event at most.
pub struct Reader<C> {
    packing: Packing,
    text: Text<C>,
    failure: Option<Error>,
}

enum Packing {
    Unknown(Start),
    Plain,
    Gzip(Box<Gzip>),
}

/// All that comes after decompression.
struct Text<C> {
    length: u64,
    memory: limits::Memory,
    transcoder: Transcoder,
    splitter: Splitter,
    intake: Intake<C>,
}

impl<C: Consumer> Reader<C> {
    /// With `skip_broken`, a broken event is counted in a notice instead of being refused.
    pub fn new(consumer: C, skip_broken: bool) -> Self {
        let text = Text {
            length: 0,
            memory: limits::Memory::default(),
            transcoder: Transcoder::default(),
            splitter: Splitter::default(),
            intake: Intake::new(consumer, skip_broken),
        };
        Self { packing: Packing::Unknown(Start::default()), text, failure: None }
    }

    pub fn consumer(&mut self) -> &mut C {
        &mut self.text.intake.consumer
    }

    /// Takes the next chunk, which may end anywhere. After an error, every call gives that error again.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.failure.is_none() {
            // Memory is looked at between pieces, however much is given at once.
            self.failure = bytes.chunks(1 << 20).try_for_each(|piece| self.unpack(piece)).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Ends the file. One with no event is refused.
    pub fn finish(mut self) -> Result<C, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let mut whole = true;
        if let Packing::Gzip(gzip) = &mut self.packing {
            gzip.close();
            whole = self.text.inflate(gzip)?;
        }
        let Text { mut splitter, mut intake, .. } = self.text;
        splitter.finish(&mut intake)?;
        intake.finish((!whole).then(|| splitter.line()))
    }

    fn unpack(&mut self, mut bytes: &[u8]) -> Result<(), Error> {
        match &mut self.packing {
            Packing::Plain => self.text.feed(bytes),
            Packing::Gzip(gzip) => {
                gzip.give(bytes);
                self.text.inflate(gzip).map(drop)
            }
            Packing::Unknown(start) => {
                if !start.fill(&mut bytes) {
                    return Ok(());
                }
                let start = std::mem::take(&mut start.0);
                let packed = start.starts_with(&GZIP_MARK);
                self.packing = if packed { Packing::Gzip(Box::new(Gzip::new())) } else { Packing::Plain };
                self.unpack(&start).and_then(|()| self.unpack(bytes))
            }
        }
    }
}

impl<C: Consumer> Text<C> {
    fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.length += bytes.len() as u64;
        limits::TRACE_BYTES.check(self.length, self.splitter.line())?;
        self.memory.grow(bytes.len() as u64, self.splitter.line())?;
        self.transcoder.feed(bytes, &mut |text| self.splitter.feed(text, &mut self.intake))?;
        self.intake.settle();
        Ok(())
    }

    /// Reads all that `gzip` can give, piece by piece. False if its file stops short.
    fn inflate(&mut self, gzip: &mut Gzip) -> Result<bool, Error> {
        loop {
            match gzip.inflate() {
                Inflated::Piece(bytes) => self.feed(bytes)?,
                Inflated::Drained => return Ok(true),
                Inflated::CutOff => return Ok(false),
                Inflated::Damaged => {
                    return Err(Error::on_line(self.splitter.line(), message!("trace-gzip")));
                }
            }
        }
    }
}

/// Tells a trace from a scenario, by up to the first 64 KB of a file and, where they leave doubt, by its name.
pub fn looks_like_trace(file_name: &str, first_bytes: &[u8]) -> bool {
    /// Few scenarios are this long, and an engine's log can go on far longer before its first event.
    const LONG: usize = 32 << 10;
    if first_bytes.starts_with(&GZIP_MARK) {
        return true;
    }
    let mut text = Vec::new();
    let Ok(()) = Transcoder::default().feed::<Infallible>(first_bytes, &mut |piece| {
        text.extend_from_slice(piece);
        Ok(())
    });
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    let opens_scenario = lines.clone().next().is_some_and(names_a_system);
    if lines.any(looks_like_event) {
        return true;
    }
    match file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "tick" => false,
        "log" => true,
        "jsonl" | "ndjson" | "json" | "trace" => !opens_scenario,
        _ => !opens_scenario && first_bytes.len() >= LONG,
    }
}

fn names_a_system(line: &[u8]) -> bool {
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take_while(|word| !word.starts_with(b"#")).take(3).collect();
    matches!(words[..], [keyword, name] if keyword.eq_ignore_ascii_case(b"system") && name.iter().all(u8::is_ascii_alphabetic))
}
