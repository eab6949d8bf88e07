//! Splits the page's wasm into what the first screen needs and the rest, and optimises both.
//!
//! Binaryen's `wasm-split` moves the functions that it is told to. This works out which, and moves their data.

mod graph;
mod plan;
mod relocations;
mod sections;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::plan::Deferred;

const USAGE: &str = "Usage: tickscope-split BINARYEN LINKED BOUND FIRST REST
  BINARYEN  The folder with wasm-split and wasm-opt
  LINKED    The wasm as the linker left it, with relocations
  BOUND     The same after wasm-bindgen, with mangled names";

fn main() -> Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [binaryen, linked, bound, first, rest] = &paths[..] else { bail!(USAGE) };
    let graph = relocations::read(&read(linked)?)?;
    plan::unmatched(&graph).for_each(|path| eprintln!("warning: the page has no code of {path} to defer"));
    let deferred = Deferred::of(&graph);
    let (blanked, segments) = sections::take_data(&read(bound)?, &deferred.addresses)?;
    split(binaryen, &blanked, &deferred.functions, [first, rest])?;
    fs::write(rest, sections::add_data(&read(rest)?, &segments)?)?;
    // Not before the split, or deferred code would be inlined into code that stays. Higher levels gzip no smaller.
    wasm_opt(binaryen, first, &["-O1"])?;
    wasm_opt(binaryen, rest, &["-O1"])
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn split(binaryen: &Path, wasm: &[u8], functions: &[String], [first, rest]: [&Path; 2]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let whole = folder.path().join("whole.wasm");
    let list = folder.path().join("functions.txt");
    fs::write(&whole, wasm)?;
    fs::write(&list, functions.join("\n"))?;
    // In order of name, like functions are neighbours, which gzips smaller.
    wasm_opt(binaryen, &whole, &["--reorder-functions-by-name", "--debuginfo"])?;
    let mut command = Command::new(binaryen.join("wasm-split"));
    command.arg(whole).arg(format!("--split-funcs=@{}", list.display()));
    // Without `--quiet` it names each listed function that wasm-bindgen has removed.
    run(command.arg("-o1").arg(first).arg("-o2").arg(rest).arg("--quiet"))
}

fn wasm_opt(binaryen: &Path, wasm: &Path, flags: &[&str]) -> Result<()> {
    run(Command::new(binaryen.join("wasm-opt")).arg(wasm).args(flags).arg("-o").arg(wasm))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}
