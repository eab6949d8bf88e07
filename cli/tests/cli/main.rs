//! The built `tickscope`, run as a user runs it. One test binary, since each one costs a link.

mod baseline;
mod check;
mod compare_and_search;
mod completions;
mod cut;
mod lesson;
#[cfg(target_os = "linux")]
mod limits;
mod marks;
mod open;
mod output;
mod run;
mod sarif;
mod source;

use std::io::Write;
use std::process::{Command, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

const GOBLIN: &str = r#"system arena
set target slot
spawn a "Goblin-A" hp 100
damage a 35 after 3
tick
despawn a
spawn b "Goblin-B" hp 100
tick 2
expect b.hp = 100
"#;

const STALE: &str = r#"{"ev":"spawn","id":0,"label":"wolf"}
{"ev":"hold","ref":"aggro","id":0,"at":"Ai.cs:12"}
{"ev":"despawn","id":0,"at":"Pool.cs:40"}
{"ev":"spawn","id":0,"label":"sheep"}
{"ev":"use","ref":"aggro","at":"Ai.cs:30"}
"#;

const INHERITED: &str = r#"{"ev":"declare","pooled":true}
{"ev":"spawn","id":0,"set":{"hp":1}}
{"ev":"despawn","id":0}
{"ev":"spawn","id":0}
{"ev":"use","id":0,"get":["hp"]}"#;

/// A source file with `step7();` on line 7.
fn code(lines: u32) -> String {
    (1..=lines).map(|line| format!("    step{line}();\n")).collect()
}

/// A folder to run in, with `goblin.tick` and `stale.jsonl` in it.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("goblin.tick", GOBLIN);
        folder.write("stale.jsonl", STALE);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `program` with `arguments`, split at spaces, and with no colour settings from outside.
    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_terminator(' ')).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn tickscope(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_tickscope"), arguments)
    }

    fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.tickscope(arguments), b"")
    }
}

/// Runs in a new folder, with `input` on standard input.
fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(&mut Folder::new().tickscope(arguments), input.as_ref())
}

fn tickscope(arguments: &str) -> Ran {
    piped(arguments, "")
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

impl Ran {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        // A refusal may come before all the input is read.
        child.stdin.take().map(|mut pipe| pipe.write_all(input).ok());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let out = text(output.stdout);
        let err = text(output.stderr);
        Self { status: output.status.code().unwrap_or_else(|| panic!("{}: {err}", output.status)), out, err }
    }

    /// It did its work, with this status and these pieces of output, and said nothing on standard error.
    #[track_caller]
    fn prints(self, status: i32, pieces: &[&str]) -> Self {
        assert_eq!((self.status, self.err.as_str()), (status, ""), "{}", self.out);
        pieces.iter().for_each(|piece| assert!(self.out.contains(piece), "no {piece:?} in\n{}", self.out));
        self
    }

    #[track_caller]
    fn refuses(self, pieces: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{}", self.err);
        pieces.iter().for_each(|piece| assert!(self.err.contains(piece), "no {piece:?} in\n{}", self.err));
    }

    /// A limit stopped it, after these pieces of output.
    #[track_caller]
    fn stops(self, limit: &str, pieces: &[&str]) -> Self {
        assert!(self.err.contains(limit), "no {limit:?} in\n{}", self.err);
        Self { err: String::new(), ..self }.prints(2, pieces)
    }

    #[track_caller]
    fn json(self, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.prints(status, &[]).out).unwrap()
    }
}
