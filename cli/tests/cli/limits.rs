//! Each limit, just under and just over, and small inputs that ask for far more. `docs/limits.md` lists them.
//!
//! The command runs under a 2 GB cap on memory. The tests that need an optimised build are ignored in any
//! other; `./dev test limits` runs them.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use tickscope_engine::recording;
use tickscope_session::link::Link;

use crate::{Folder, Ran, STALE, gzip};

const MB: usize = 1 << 20;
const TICK: &str = "{\"ev\":\"tick\"}\n";

/// Runs `arguments` on `input`. The cap on processor time is far above what any case takes: it is there to
/// end a run that has turned quadratic.
fn capped(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    let script = format!(r#"ulimit -v 2097152; ulimit -t 120; exec "$0" {arguments} -"#);
    Ran::of(folder.command("sh", "-c").args([&script, env!("CARGO_BIN_EXE_tickscope")]), input.as_ref())
}

/// `input(most)` is accepted, and `input(most + 1)` is refused by name.
#[track_caller]
fn assert_exact<T: AsRef<[u8]>>(arguments: &str, most: usize, named: &str, input: impl Fn(usize) -> T) {
    capped(arguments, input(most)).prints(0, &[]);
    let over = capped(arguments, input(most + 1)).stops(&format!("limit of {named}"), &[]);
    assert!(over.out.is_empty() || over.out.contains("STOPPED"), "{}", over.out);
}

/// As [`assert_exact`], for a limit on what a recording holds, which `check` goes past.
#[track_caller]
fn assert_exact_for_a_recording(most: usize, named: &str, input: impl Fn(usize) -> Vec<u8>) {
    assert!(recording::read(&input(most)).is_ok());
    let over = input(most + 1);
    assert!(
        recording::read(&over).is_err_and(|error| error.to_string().contains(&format!("limit of {named}")))
    );
    capped("check", over).prints(0, &[]);
}

/// Lines with `; ` between them.
fn scenario(lines: &str) -> String {
    format!("system {}\n", lines.replace("; ", "\n"))
}

/// `piece` so many times, gzipped. Gzip files can be joined, so one block is packed once and repeated.
fn bomb(piece: &str, times: usize) -> Vec<u8> {
    let block = MB.div_ceil(piece.len());
    [gzip(&piece.repeat(block)).repeat(times / block), gzip(&piece.repeat(times % block))].concat()
}

#[test]
fn scenario_text_and_nesting() {
    assert_exact("run", MB, "1 MB", |bytes| format!("system arena\n#{}", "x".repeat(bytes - 14)));
    assert_exact("run", 16, "16", |depth| {
        format!("system arena\n{}{}", "repeat 1\n".repeat(depth), "end\n".repeat(depth))
    });
    capped("run", "#".repeat(5 * MB)).refuses(&["limit of 1 MB"]);
}

#[test]
fn one_event_json_nesting_and_call_depth() {
    let event = |length: usize| format!(r#"{{"ev":"log","text":"{}"}}"#, "x".repeat(length - 22));
    // Skipping broken lines does not get past a limit.
    for check in ["check", "check --skip-broken"] {
        assert_exact(check, MB, "1 MB", |length| event(length) + "\r\n");
        assert_exact(check, MB, "1 MB", |length| format!("[{}]", event(length)));
        assert_exact(check, 64, "64", |depth| {
            format!(r#"{{"ev":"tick","x":{}{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1))
        });
        assert_exact(check, 1024, "1,024", |depth| "{\"ev\":\"call\",\"fn\":\"f\"}\n".repeat(depth));
    }
}

#[test]
fn a_run_makes_no_event_that_could_not_be_read_back() {
    for line in ["title \"TEXT\"", "spawn a \"TEXT\" hp 1"] {
        let with = |count| scenario(&format!("arena; {}", line.replace("TEXT", &"\x01".repeat(count))));
        capped("check", capped("run --record -", with(MB / 6 - 100)).prints(0, &[]).out).prints(0, &[]);
        capped("run", with(MB / 6 + 1)).refuses(&["event is longer than the limit of 1 MB"]);
    }
}

#[test]
fn a_link_after_decompression() {
    let link = |text: String| Link { scenario: Some(text), ..Link::default() };
    let room = MB - serde_json::to_vec(&link(String::new())).unwrap().len();
    let largest = link("#".repeat(room));
    assert_eq!(Link::decode(&largest.encode().unwrap()), Ok(largest));
    assert!(link("#".repeat(room + 1)).encode().unwrap_err().to_string().contains("limit of 1 MB"));
    let padded = |size: usize| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        write!(packer, "{{}}{}", " ".repeat(size - 2)).unwrap();
        format!("v1.{}", URL_SAFE_NO_PAD.encode(packer.finish().unwrap()))
    };
    assert!(Link::decode(&padded(MB)).is_ok());
    assert!(Link::decode(&padded(MB + 1)).unwrap_err().to_string().contains("limit of 1 MB"));
}

fn lesson(lines: &str, pages: usize) -> String {
    format!("@lesson 1\n# T\n@page\n@scenario\n{}@en x\n{}", scenario(lines), "@page\nx\n".repeat(pages - 1))
}

#[test]
fn lesson_text_and_pages() {
    assert_exact("lesson", 100, "100 pages", |pages| lesson("arena", pages));
    let start = lesson("arena", 1);
    assert_exact("lesson", MB, "1 MB", |bytes| start.clone() + &"x".repeat(bytes - start.len()));
}

#[test]
fn ticks_that_cannot_fit_are_refused_before_they_run() {
    for system in ["arena", "events", "stairs", "reconnect"] {
        capped("run", scenario(&format!("{system}; tick; tick 9999999")))
            .refuses(&[":3:1", "limit of 20 million"]);
    }
    let nested = format!("system arena\n{}tick\n{}", "repeat 9000000000\n".repeat(16), "end\n".repeat(16));
    capped("run", nested).refuses(&["limit of 10 million"]);
}

#[test]
fn slots_that_are_asked_for_at_once() {
    assert_exact("run", 1_000_000, "1 million slots", |slots| {
        scenario(&format!("arena; set capacity {slots}"))
    });
    capped("run", scenario("rooms; generate 150000")).prints(0, &[]);
    capped("run", scenario("rooms; generate 150001")).prints(1, &["limit of 150000 rooms"]);
}

/// Tests that need an optimised build.
macro_rules! heavy {
    ($($test:item)*) => {$(
        #[test]
        #[cfg_attr(debug_assertions, ignore = "./dev test limits runs it, optimised")]
        $test
    )*};
}

heavy! {
    fn slots_that_are_taken_one_by_one() {
        // Only the last line is refused, and `expect refused` would fail were it not.
        for lines in [
            "events; repeat 100; crowd c count 10000 hp 1; end; spawn last hp 1",
            "reconnect; repeat 1000000; spawn m hp 1; despawn m; end; spawn last hp 1",
        ] {
            let ran = capped("run --json", scenario(&format!("{lines}; expect refused")));
            ran.prints(0, &["limit of 1 million"]);
        }
    }

    fn commands_ticks_and_rounds() {
        let lines = |rounds| format!("arena; spawn a hp 1; repeat 1000; tick 9; end; repeat {rounds}; end");
        assert_exact("run", 10_000_000, "10 million", |work| scenario(&lines(work - 10_001)));
    }

    fn events_in_a_trace() {
        assert_exact_for_a_recording(20_000_000, "20 million", |events| bomb("{\"ev\":\"tick\",\"n\":0}\n", events));
    }

    fn a_check_needs_little_room_for_a_long_trace() {
        let folder = Folder::new();
        folder.write("long.gz", [bomb(TICK, 10_000_000), gzip(STALE)].concat());
        let script = r#"ulimit -v 307200; exec "$0" check long.gz"#;
        let ran = Ran::of(folder.command("sh", "-c").args([script, env!("CARGO_BIN_EXE_tickscope")]), b"");
        ran.prints(1, &["“aggro” reached sheep", "in 10,000,005 events", "tickscope cut"]);
    }

    fn events_in_a_run() {
        // Each tick of an empty arena is three events, after the header, a declaration and the line itself.
        assert_exact("run", (20_000_000 - 3) / 3, "20 million", |ticks| scenario(&format!("arena; tick {ticks}")));
    }

    fn a_trace_after_decompression() {
        assert_exact_for_a_recording(2048 * MB, "2 GB", |bytes| [gzip(TICK), bomb("x", bytes - TICK.len())].concat());
        capped("check", bomb("\n", 4000 * MB)).refuses(&["limit of 4 billion lines"]);
    }

    fn lesson_runs() {
        let most = "arena; tick 66665";
        let over = "arena; tick 66666";
        capped("lesson", lesson(most, 10)).prints(0, &[]);
        for (lines, pages, named) in [(over, 1, "limit of 200,000"), (most, 11, "limit of 2 million")] {
            let ran = capped("lesson", lesson(lines, pages));
            assert!(ran.status == 1 && ran.err.contains(named), "{}", ran.err);
        }
    }

    fn text_that_would_fill_the_memory() {
        let long = "x".repeat(400_000);
        let hits = "repeat 50000; damage a 1 after 1; end; tick";
        for lines in [
            format!("arena; repeat 1000000; spawn a \"{long}\" hp 1; despawn a; end"),
            format!("arena; spawn a \"{long}\" hp 1; {hits}; expect deterministic"),
        ] {
            capped("run", scenario(&lines)).refuses(&["limit on memory"]);
        }
    }

    fn a_check_keeps_only_the_text_that_a_story_could_need() {
        let rest = gzip(&format!("{}\"}}\n", "x".repeat(300_000)));
        let many = |start: fn(usize) -> String| {
            let events = (1..7000).flat_map(|number| [gzip(&start(number)), rest.clone()].concat());
            gzip(STALE).into_iter().chain(events).collect::<Vec<_>>()
        };
        capped("check", many(|_| r#"{"ev":"log","text":""#.to_owned())).prints(1, &["in 7,004 events"]);
        capped("check", many(|number| format!(r#"{{"ev":"tick","at":"{number}"#))).prints(1, &["in 7,004 events"]);
        capped("check", many(|id| format!(r#"{{"ev":"spawn","id":{id},"label":""#)))
            .stops("limit on memory", &["“aggro” reached sheep", "STOPPED: 1 error"]);
    }

    fn a_check_builds_no_indexes() {
        // Each event is a new slot, for which a recording would keep a history of each field.
        let fields: Vec<_> = (0..1000).map(|field| format!("\"{field}\":0")).collect();
        let rest = gzip(&format!(",\"set\":{{{}}}}}\n", fields.join(",")));
        let spawn = |id| [gzip(&format!("{{\"ev\":\"spawn\",\"id\":{id}")), rest.clone()].concat();
        capped("check", (0..100_000).flat_map(spawn).collect::<Vec<_>>()).prints(0, &["in 100,000 events"]);
    }

    fn scans_in_a_loop() {
        let crowd = "events; crowd c count 10000 hp 1";
        let monsters = (0..250).map(|number| format!("spawn m{number} hp 1")).collect::<Vec<_>>().join("; ");
        for lines in [
            "arena; set target sweep; spawn a hp 1; repeat 100000; damage a 1 after 9; end; \
             repeat 1000000; spawn b hp 1; despawn b; end"
                .to_owned(),
            format!("{crowd}; repeat 4000000; kill c; end"),
            format!("reconnect; join p; {monsters}; repeat 3000000; expect p.in-sync = true; end"),
        ] {
            capped("run", scenario(&lines)).refuses(&["limit of 500 million"]);
        }
        let unreached = format!("arena; repeat 4000000; repeat 0; {}end; end", "tick; ".repeat(150_000));
        capped("run", scenario(&unreached)).prints(0, &[]);
    }
}
