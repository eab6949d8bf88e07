//! What every command owes to a terminal and to a pipe.

use crate::{Folder, GOBLIN, Ran, STALE};

#[test]
fn colour_is_off_in_a_pipe_and_obeys_no_color() {
    let folder = Folder::new();
    for arguments in ["run goblin.tick", "check stale.jsonl", "run missing.tick"] {
        let coloured = |settings: &[&str]| {
            let ran = Ran::of(folder.tickscope(arguments).envs(settings.iter().map(|name| (name, "1"))), b"");
            (ran.out + &ran.err).contains('\x1b')
        };
        assert!(
            coloured(&["CLICOLOR_FORCE"]) && !coloured(&[]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"])
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_a_progress_bar() {
    use std::io::Read;

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let folder = Folder::new();
    for (arguments, shown) in [("check stale.jsonl", "100%"), ("check -", " B ")] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let screen = openpt(flags).unwrap();
        unlockpt(&screen).unwrap();
        let terminal = ioctl_tiocgptpeer(&screen, flags).unwrap();
        let ran =
            Ran::of(folder.tickscope(arguments).env("TERM", "xterm").stderr(terminal), STALE.as_bytes());
        assert!(ran.prints(1, &[]).out.starts_with("error["));
        let mut drawn = Vec::new();
        // A terminal that has been closed ends with an error.
        std::fs::File::from(screen).read_to_end(&mut drawn).ok();
        let drawn = String::from_utf8(drawn).unwrap();
        assert!(drawn.contains(shown) && drawn.contains("5 events, 1 finding"), "{drawn:?}");
        assert!(drawn.ends_with("\x1b[2K"), "it was not cleared: {drawn:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_true_status() {
    let folder = Folder::new();
    folder.write("short.lesson", "@lesson 1\n# A title\n@page\nText");
    for (arguments, status) in [
        ("run goblin.tick", 1),
        ("run goblin.tick --set target=handle --record -", 0),
        ("check stale.jsonl --json", 1),
        ("lesson short.lesson", 0),
        ("completions bash", 0),
        ("--help", 0),
        (if cfg!(unix) { "run goblin.tick --record /dev/stdout" } else { "run goblin.tick" }, 1),
        ("compare goblin.tick --set target=slot", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.tickscope(arguments).stdout(writer), b"").prints(status, &[]);
    }
}

#[test]
fn control_characters_never_reach_the_output() {
    const ODD: &str = "\x1b]0;x\x07\u{9B}\u{202E}";
    const ESCAPED: &str = r"\u001b]0;x\u0007\u009b\u202e\r";
    let folder = Folder::new();
    let scenario =
        GOBLIN.replace("Goblin", ODD).replace("set target", &format!("title \"{ODD}\"\nset target"));
    folder.write("odd.tick", scenario);
    folder.write("broken.tick", format!("system arena\n{ODD}"));
    let others = r#"{"ev":"trace","title":"ODD"} {"ev":"ODD"} {"ev":"check","name":"ODD","ok":false,"detail":"ODD"}
        {"ev":"expect","line":1,"text":"ODD","ok":false,"actual":"ODD"} {"ev":"refused","line":2,"reason":"ODD"}"#;
    let trace =
        format!("{others}\n{}", STALE.replace("wolf", "ODD").replace("aggro", "ODD").replace("Ai", "ODD"));
    folder.write("odd.jsonl", trace.replace("ODD", ESCAPED));
    folder.write("broken.jsonl", format!("{{\"ev\":{ODD}}}\n"));
    let lesson = format!("@lesson 1\n# {ODD}\n@page\n# {ODD}\n@scenario\n{}", GOBLIN.replace("Goblin", ODD));
    folder.write("odd.lesson", format!("{lesson}@ask reached"));
    folder.write("stuck.lesson", format!("{lesson}@at log \"{ODD}?\""));
    folder.write("broken.lesson", format!("{lesson}@{ODD}"));
    if cfg!(unix) {
        folder.write(ODD, STALE);
    }
    for (arguments, status) in [
        ("lesson odd.lesson", 0),
        ("lesson odd.lesson --json", 0),
        ("lesson stuck.lesson", 1),
        ("lesson stuck.lesson --json", 1),
        ("lesson broken.lesson", 2),
        (ODD, 2),
        (&format!("run --{ODD}"), 2),
        (&format!("run {ODD}"), 2),
        (&format!("run goblin.tick --set {ODD}"), 2),
        (&format!("run goblin.tick --set target={ODD}"), 2),
        (&format!("run goblin.tick --record missing/{ODD}"), 2),
        (&format!("search {ODD}"), 2),
        (&format!("search arena --seed {ODD}"), 2),
        (&format!("check missing{ODD}"), 2),
        ("run odd.tick", 1),
        ("run odd.tick --json", 1),
        ("run odd.tick --record -", 1),
        ("compare odd.tick --set target=handle", 1),
        ("check odd.jsonl", 1),
        ("check odd.jsonl --json", 1),
        ("cut odd.jsonl --finding 2", 0),
        ("run broken.tick", 2),
        ("check broken.jsonl", 2),
        (&format!("check {ODD}"), if cfg!(unix) { 1 } else { 2 }),
    ] {
        // With colour off, escapes are stripped on the way out, which would hide a leak.
        let ran = Ran::of(folder.tickscope(arguments).env("CLICOLOR_FORCE", "1"), b"");
        let text = ran.out + &ran.err;
        assert!(ran.status == status && text.contains("]0;x"), "{arguments}: {text:?}");
        assert!(
            !text.contains("\x1b]") && !text.contains(['\x07', '\u{9B}', '\u{202E}', '\r']),
            "{arguments}: {text:?}"
        );
    }
}
