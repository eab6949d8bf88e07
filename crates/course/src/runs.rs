//! The recordings at the end of a lesson file. Each is found by a fingerprint of what was run, so none can be stale.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use tickscope_engine::recording::{self, Recording};
use tickscope_format::jsonl::without_root;
use tickscope_format::text::fingerprint;

use crate::code::Code;
use crate::program::Test;
use crate::trial::{self, Trial};

const HEADING: &str = "@recordings";
/// Of one recording, unpacked.
const MOST_BYTES: u64 = 20 << 20;

/// Something that must be run for a lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub code: Code,
    pub purpose: Purpose,
    /// Each with its name. The first is the program.
    pub files: Vec<(&'static str, String)>,
    /// The line of the lesson that it comes from.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// For a line trace.
    Trace,
    /// For a [`Trial`].
    Test,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Runs(BTreeMap<String, String>);

impl Job {
    pub fn trace(code: Code, source: &str, line: u32) -> Self {
        Self { code, purpose: Purpose::Trace, files: vec![(code.file_name(), source.to_owned())], line }
    }

    pub(crate) fn test(code: Code, source: &str, tests: &[Test], line: u32) -> Self {
        Self { code, purpose: Purpose::Test, files: trial::files(code, source, tests), line }
    }

    fn key(&self) -> String {
        let kind = if self.purpose == Purpose::Trace { "trace" } else { "test" };
        let print = fingerprint(self.files.iter().map(|file| file.1.as_str()));
        format!("{}-{kind}-{print}", self.code.tag())
    }
}

impl Runs {
    /// What the author wrote, and the recordings after it.
    pub fn split(text: &str) -> (&str, Self) {
        let Some((written, rest)) = text.rsplit_once(&format!("\n{HEADING}")) else {
            return (text, Self::default());
        };
        let entry =
            |line: &str| line.trim().split_once(' ').map(|(key, data)| (key.to_owned(), data.to_owned()));
        (written, Self(rest.lines().filter_map(entry).collect()))
    }

    /// The whole file.
    pub fn after(&self, written: &str) -> String {
        let lines: String = self.0.iter().map(|(key, data)| format!("{key} {data}\n")).collect();
        if lines.is_empty() { written.to_owned() } else { format!("{written}\n{HEADING}\n{lines}") }
    }

    pub fn has(&self, job: &Job) -> bool {
        self.0.contains_key(&job.key())
    }

    /// Of one language. Those of the other stay, since they may be harder to come by.
    pub fn keep_only(&mut self, code: Code, jobs: &[Job]) {
        let wanted: Vec<_> = jobs.iter().map(Job::key).collect();
        self.0.retain(|key, _| wanted.contains(key) || !key.starts_with(code.tag()));
    }

    pub fn add_trace(&mut self, job: &Job, trace: &str) {
        self.add(job, &without_root(trace));
    }

    pub fn add_trial(&mut self, job: &Job, trial: &Trial) {
        self.add(job, &serde_json::to_string(trial).expect("a trial is plain data"));
    }

    /// Takes in the line trace of a job, of either purpose.
    pub fn add_recording(&mut self, job: &Job, recording: &Recording) {
        match job.purpose {
            Purpose::Trace => self.add_trace(job, &recording.to_jsonl()),
            Purpose::Test => self.add_trial(job, &Trial::of(recording)),
        }
    }

    pub(crate) fn trace(&self, job: &Job) -> Option<Recording> {
        recording::read(&self.get(job)?).ok().filter(|own| !own.execution().stops().is_empty())
    }

    pub(crate) fn trial(&self, job: &Job) -> Option<Trial> {
        serde_json::from_slice(&self.get(job)?).ok()
    }

    fn add(&mut self, job: &Job, text: &str) {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
        self.0.insert(job.key(), STANDARD.encode(packed.expect("a Vec takes any bytes")));
    }

    fn get(&self, job: &Job) -> Option<Vec<u8>> {
        let packed = STANDARD.decode(self.0.get(&job.key())?.as_bytes()).ok()?;
        let mut bytes = Vec::new();
        ZlibDecoder::new(&packed[..]).take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}
