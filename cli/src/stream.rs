//! Gives a trace to a consumer a chunk at a time, with a progress bar if standard error is a terminal.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickscope_format::Error;
use tickscope_format::jsonl::{self, Consumer, Reader};

use crate::failure::Failure;
use crate::input;

#[derive(clap::Args)]
pub struct TraceFile {
    /// The trace, plain or gzipped, or - for standard input
    pub file: PathBuf,
    /// Read past broken events, though a lost event can make a false finding
    #[arg(long)]
    skip_broken: bool,
}

/// What a consumer says of itself after each chunk.
pub enum Progress {
    /// It wants more, and has this to show beside the bar.
    Reading(String),
    Done,
}

const CHUNK: usize = 256 << 10;

impl TraceFile {
    pub fn at(file: &Path) -> Self {
        Self { file: file.to_owned(), skip_broken: false }
    }

    pub fn name(&self) -> String {
        input::name_of(&self.file)
    }

    /// Gives the consumer back, with the error that stopped it, if one did.
    pub fn read<C: Consumer>(
        &self,
        consumer: C,
        progress: impl Fn(&C) -> Progress,
    ) -> Result<(C, Option<Error>), Failure> {
        let mut input = input::open(&self.file)?;
        let mut reader = Reader::new(consumer, self.skip_broken);
        let mut chunk = vec![0; CHUNK];
        let bar = self.bar();
        loop {
            let length = match input.read(&mut chunk) {
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(input::unreadable(&self.file, &error)),
            };
            let goes_on = length > 0 && reader.feed(&chunk[..length]).is_ok();
            match progress(reader.consumer()) {
                Progress::Done => return Ok((reader.stop(), None)),
                Progress::Reading(_) if !goes_on => return Ok(reader.finish_or_stop()),
                Progress::Reading(status) => {
                    bar.inc(length as u64);
                    bar.set_message(status);
                }
            }
        }
    }

    /// It is cleared when it is dropped, so that whatever is printed next has the line to itself.
    fn bar(&self) -> ProgressBar {
        let about = input::regular_file(&self.file).and_then(|file| file.as_file().metadata().ok());
        let template = match about {
            Some(_) => "{bar:24} {percent:>3}%, {eta} left  {wide_msg}",
            None => "{spinner} {decimal_bytes}  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        let bar = about.map_or_else(ProgressBar::no_length, |about| ProgressBar::new(about.len()));
        bar.with_style(style).with_finish(ProgressFinish::AndClear)
    }

    pub fn refusal(&self, error: Error) -> Failure {
        let help = jsonl::is_skippable(&error).then_some("--skip-broken reads past broken events");
        let is_scenario = self.file.extension().is_some_and(|extension| extension == "tick");
        let help = help.or(is_scenario.then_some("for a scenario, use `tickscope run`"));
        Failure::in_file(&self.name(), None, error).with_help(help)
    }
}
