//! The part of `wasm-bindgen` that Trunk calls.
//!
//! The real command comes with a test runner, whose web server and client take most of a first `./dev run` to compile.

use std::env;

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    if env::args().any(|argument| argument == "--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    let mut folder = None;
    for argument in env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--target", "web") => _ = bindgen.web(true)?,
            ("--out-dir", path) => folder = Some(path.to_owned()),
            ("--out-name", name) => _ = bindgen.out_name(name),
            ("--no-demangle", _) => _ = bindgen.demangle(false),
            ("--no-typescript", _) => _ = bindgen.typescript(false),
            _ if argument.starts_with("--") => bail!("{argument} is not supported"),
            _ => _ = bindgen.input_path(&argument),
        }
    }
    bindgen.generate(folder.context("--out-dir is missing")?)
}
