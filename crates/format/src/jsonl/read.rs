//! Reads a trace as a stream.

use super::consumer::Consumer;
use super::intake::Intake;
use super::packing::{self, Gzip, Inflated, MARK, PIECE};
use super::split::Splitter;
use crate::message::Message;
use crate::text::Decoder;
use crate::{Error, limits, message};

/// Gives a consumer the events of a trace that arrives in chunks. Of the file, it keeps one event at most.
pub struct Reader<C> {
    packing: Packing,
    text: Text<C>,
    failure: Option<Error>,
}

enum Packing {
    /// With the first bytes, which are too few to tell by.
    Unknown(Vec<u8>),
    Plain,
    Gzip(Box<Gzip>),
}

/// All that comes after decompression.
struct Text<C> {
    length: u64,
    memory: limits::Memory,
    decoder: Decoder,
    splitter: Splitter,
    intake: Intake<C>,
}

impl<C: Consumer> Reader<C> {
    /// With `skip_broken`, a broken event is counted in a notice instead of being refused.
    pub fn new(consumer: C, skip_broken: bool) -> Self {
        let text = Text {
            length: 0,
            memory: limits::Memory::default(),
            decoder: Decoder::new(),
            splitter: Splitter::default(),
            intake: Intake::new(consumer, skip_broken),
        };
        Self { packing: Packing::Unknown(Vec::new()), text, failure: None }
    }

    pub fn consumer(&mut self) -> &mut C {
        &mut self.text.intake.consumer
    }

    /// What has been odd about the file so far.
    pub fn notices(&self) -> Vec<Message> {
        self.text.intake.notices.messages()
    }

    /// For a file that has paused. Its first event is held back in case a log gives its place below it.
    pub fn stop_waiting(&mut self) {
        if self.failure.is_none() {
            self.failure = self.text.intake.end_wait().err();
        }
    }

    /// Takes the next chunk, which may end anywhere. After an error, every call gives that error again.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.failure.is_none() {
            self.failure = bytes.chunks(PIECE).try_for_each(|piece| self.unpack(piece)).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Ends the file. One with no event is refused.
    pub fn finish(self) -> Result<C, Error> {
        let (consumer, failure) = self.finish_or_stop();
        failure.map_or(Ok(consumer), Err)
    }

    /// As [`Self::finish`], but an error comes with the consumer, which has all that was read before it, and a
    /// notice that says where reading stopped.
    pub fn finish_or_stop(mut self) -> (C, Option<Error>) {
        let failure = self.failure.take().or_else(|| self.read_the_end().err());
        if let Some(error) = &failure {
            self.text.intake.notices.stopped.add(1, error.line());
        }
        let (consumer, no_events) = self.text.intake.finish();
        (consumer, failure.or(no_events))
    }

    /// Ends in the middle of the file, for a consumer that needs no more of it.
    pub fn stop(self) -> C {
        self.text.intake.finish().0
    }

    fn read_the_end(&mut self) -> Result<(), Error> {
        self.choose_packing()?;
        let mut is_whole = true;
        if let Packing::Gzip(gzip) = &mut self.packing {
            gzip.close();
            is_whole = self.text.inflate(gzip)?;
        }
        let Text { splitter, intake, .. } = &mut self.text;
        splitter.finish(intake)?;
        intake.end_wait()?;
        intake.end_of_file((!is_whole).then(|| splitter.line()));
        Ok(())
    }

    fn unpack(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match &mut self.packing {
            Packing::Plain => self.text.feed(bytes),
            Packing::Gzip(gzip) => {
                gzip.give(bytes);
                self.text.inflate(gzip).map(drop)
            }
            Packing::Unknown(start) => {
                start.extend_from_slice(bytes);
                if start.len() < MARK { Ok(()) } else { self.choose_packing() }
            }
        }
    }

    fn choose_packing(&mut self) -> Result<(), Error> {
        let Packing::Unknown(start) = &mut self.packing else { return Ok(()) };
        let start = std::mem::take(start);
        if let Some(why) = packing::unreadable(&start) {
            return Err(Error::on_line(1, why));
        }
        self.packing =
            if packing::is_gzip(&start) { Packing::Gzip(Box::new(Gzip::new())) } else { Packing::Plain };
        self.unpack(&start)
    }
}

impl<C: Consumer> Text<C> {
    fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        /// Lines are numbered in 32 bits, and a piece must not take them past that.
        const MOST_LINES: u32 = 4_000_000_000;
        let line = self.splitter.line();
        if line > MOST_LINES {
            return Err(Error::on_line(line, message!("limit-lines")));
        }
        self.length += bytes.len() as u64;
        if self.length > C::MOST_BYTES {
            return Err(limits::TRACE_BYTES.error(line));
        }
        self.memory.grow_sparing(bytes.len() as u64, || self.intake.consumer.room_needed(), line)?;
        let fed = self.splitter.feed(&self.decoder.feed(bytes), &mut self.intake);
        self.intake.consumer.settle();
        fed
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
