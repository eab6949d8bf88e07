//! A scenario gives the same run however an editor saved it.

use tickscope_engine::recording::{Recording, Step};
use tickscope_format::event::Event;
use tickscope_format::text;
use tickscope_tests::{files, gallery, read, run, utf16};

fn open(bytes: impl AsRef<[u8]>) -> Recording {
    run(&text::decode(bytes.as_ref()).unwrap())
}

/// Each event with its line, less the places that quote the scenario as it was typed.
fn happenings(recording: &Recording) -> Vec<(u32, Event<'_>)> {
    let unquoted = |step| match recording.event(step) {
        Event::Header(mut header) => {
            header.scenario = None;
            Event::Header(header)
        }
        Event::Command { line, .. } => Event::Command { line, text: "" },
        Event::Expect { line, ok, actual, .. } => Event::Expect { line, text: "", ok, actual },
        event => event,
    };
    (0..recording.len() as Step).map(|step| (recording.input_line(step), unquoted(step))).collect()
}

/// Rewrites what is outside quotes with `outside`, and puts the text inside between `quotes`.
fn retyped(text: &str, quotes: [char; 2], outside: impl Fn(&str) -> String) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => outside(piece),
        _ => format!("{}{piece}{}", quotes[0], quotes[1]),
    };
    text.lines().map(|line| line.split('"').enumerate().map(piece).collect::<String>() + "\n").collect()
}

fn korean() -> String {
    gallery("arena/goblin").replace("Goblin-A", "고블린 가").replace("Goblin-B", "고블린 나 👺")
}

#[test]
fn marks_line_ends_and_utf16_give_the_same_bytes() {
    let clean = korean();
    let saved = run(&korean()).to_jsonl();
    assert!(saved.contains(r#""label":"고블린 나 👺""#));
    for end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}{}", clean.replace('\n', end));
            for bytes in [utf16(&text, false), utf16(&text, true), text.into_bytes()] {
                assert_eq!(open(bytes).to_jsonl(), saved);
            }
        }
    }
}

#[test]
fn tabs_odd_spaces_and_curly_quotes_give_the_same_run() {
    for clean in files("scenarios", "tick").iter().map(read).chain([korean()]) {
        let expected = run(&clean);
        let tabs = retyped(&clean, ['"', '"'], |code| code.replace(' ', "\t")).replace('\n', " \t\n\t");
        let pasted = retyped(&clean, ['“', '”'], |code| code.replace(' ', "\u{A0}\u{3000}"));
        for text in [tabs, pasted] {
            assert!(happenings(&open(&text)) == happenings(&expected), "{text}");
        }
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_odd_byte() {
    let error = text::decode(b"system arena\r\nspawn a \"\xB0\xED\"").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2, column 10: This is not UTF-8 or UTF-16 text. Save the file as UTF-8."
    );
    let cut = utf16("system arena\n👺", false);
    assert_eq!(text::decode(&cut[..cut.len() - 2]).unwrap_err().line(), 2);
}
