//! The options that say which findings fail a check, and the baseline's file.

use std::io::Read;
use std::path::{Path, PathBuf};

use tickscope_engine::analysis::baseline::Baseline;
use tickscope_engine::analysis::triage::Policy;
use tickscope_engine::recording::FindingKind;
use tickscope_format::text::{self, near_miss};

use crate::failure::Failure;
use crate::{input, save};

#[derive(clap::Args)]
pub struct PolicyOptions {
    /// Let the findings in this file pass
    #[arg(long, value_name = "FILE", value_parser = parse_file)]
    baseline: Option<PathBuf>,
    /// Write this trace's findings to a file for --baseline, and let them pass
    #[arg(long, value_name = "FILE", value_parser = parse_file, conflicts_with = "baseline")]
    pub write_baseline: Option<PathBuf>,
    /// Let the findings of a kind pass, such as inherited-state; may be repeated
    #[arg(long, value_name = "KIND", value_parser = parse_kind, value_delimiter = ',')]
    allow: Vec<FindingKind>,
    /// Fail on warnings too
    #[arg(long, value_name = "warnings", value_parser = ["warnings"], hide_possible_values = true)]
    deny: Option<String>,
}

const MOST_BYTES: u64 = 256 << 20;

impl PolicyOptions {
    /// `None` if no option is given. It looks at the files now, so that a slip is told before a long read.
    pub fn read(&self) -> Result<Option<Policy>, Failure> {
        self.write_baseline.as_deref().map(check_target).transpose()?;
        let policy = Policy {
            baseline: self.baseline.as_deref().map(read_baseline).transpose()?,
            allowed: self.allow.clone(),
            denies_warnings: self.deny.is_some(),
        };
        let has_baseline = self.baseline.is_some() || self.write_baseline.is_some();
        Ok((has_baseline || policy.denies_warnings || !policy.allowed.is_empty()).then_some(policy))
    }
}

pub fn write_baseline(path: &Path, baseline: &Baseline) -> Result<(), Failure> {
    check_target(path)?;
    save::to_file(path, |file| file.write_all(baseline.to_json().as_bytes()))
}

fn read_baseline(path: &Path) -> Result<Baseline, Failure> {
    let name = input::name_of(path);
    let bytes = read_up_to(path, MOST_BYTES + 1)
        .map_err(|failure| failure.with_help((!path.exists()).then_some("--write-baseline makes one")))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Failure::new(format_args!(
            "{name} is over {} MB, too large for a baseline",
            MOST_BYTES >> 20
        )));
    }
    let text = text::decode(&bytes).map_err(|error| Failure::in_file(&name, None, error))?;
    Baseline::parse(&text).map_err(|error| Failure::in_file(&name, Some(&text), error))
}

/// Only a baseline or an empty file is replaced, which also rules out the trace by any name.
fn check_target(path: &Path) -> Result<(), Failure> {
    if !path.is_file() {
        return Ok(());
    }
    let bytes = read_up_to(path, MOST_BYTES)?;
    if bytes.is_empty() || text::decode(&bytes).is_ok_and(|text| Baseline::may_replace(&text)) {
        return Ok(());
    }
    let said =
        format!("--write-baseline would overwrite {}, which is no baseline of this version", path.display());
    Err(Failure::new(said)
        .with_help(Some("give the baseline a name of its own, such as tickscope-baseline.json")))
}

fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    input::open(path)?.take(most).read_to_end(&mut bytes).map_err(|error| input::unreadable(path, &error))?;
    Ok(bytes)
}

fn parse_file(text: &str) -> Result<PathBuf, &'static str> {
    if matches!(text, "" | "-") { Err("a baseline needs a file's name") } else { Ok(text.into()) }
}

fn parse_kind(text: &str) -> Result<FindingKind, String> {
    let names = FindingKind::ALL.map(FindingKind::name);
    FindingKind::ALL.into_iter().find(|kind| kind.name() == text).ok_or_else(|| {
        match near_miss(text, names) {
            Some(name) => format!("no such kind of finding; did you mean `{name}`?"),
            None => format!("no such kind of finding; the kinds are {}", names.join(", ")),
        }
    })
}
