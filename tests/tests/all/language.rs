//! The scenario language, and what the editor asks of it.

use expect_test::{Expect, expect};
use tickscope_engine::analysis::report;
use tickscope_systems::random::Random;
use tickscope_systems::scenario::{Highlighter, Runner, Scenario, complete, edit};
use tickscope_tests::{assert_passes, gallery, run};

fn arena(body: &str) -> String {
    format!("system arena\n{body}")
}

fn results(body: &str) -> Vec<bool> {
    report::expectations(&run(&arena(body))).map(|expectation| expectation.ok).collect()
}

fn check_errors(texts: &[&str], expected: Expect) {
    let said = texts.iter().map(|text| {
        Scenario::parse(&text.replace('@', "system arena\n")).err().expect(text).to_string() + "\n"
    });
    expected.assert_eq(&said.collect::<String>());
}

#[test]
fn a_mistake_gets_its_place_its_cause_and_the_word_meant() {
    check_errors(
        &[
            "",
            "spawn a hp 1",
            "system arnea",
            "@spwan a hp 1",
            "@spawn a hpp 1",
            "@spawn a \"고블린\" hp x",
            "@spawn a \"open hp 1",
            "@spawn a hp",
            "@spawn a hp 1 2",
            "@spawn a hp 99999999999999999999",
            "@spawn goblin hp 1\ndespawn gobiln",
            "@spawn a hp 1\nexpect a.hpp = 1",
            "@expect z.hp = 1",
            "@spawn a hp 1\nexpect a.alive = ture",
            "@spawn a hp 1\nexpect a.alive < true",
            "@expect tick => 1",
            "@set targte slot",
            "@set target slto",
            "@set generation-bits 65",
            "@tick\nset target slot",
            "@tick -1",
            "@repeat 2\ntick",
            "@end",
            "version 2",
        ],
        expect![[r#"
            line 1, column 1: A scenario first names its system, as in `system arena`.
            line 1, column 1: A scenario first names its system, as in `system arena`.
            line 1, column 8: Expected `arena` or `events` or `stairs` or `rooms` or `reconnect`, not `arnea`, as in `system arena|events|stairs|rooms|reconnect`. Did you mean `arena`?
            line 2, column 1: There is no command `spwan`. Did you mean `spawn`?
            line 2, column 9: Expected text in quotes or `hp`, not `hpp`, as in `spawn NAME ["LABEL"] hp HP`. Did you mean `hp`?
            line 2, column 18: Expected a whole number, not `x`, as in `spawn NAME ["LABEL"] hp HP`.
            line 2, column 9: This text has no closing quote.
            line 2, column 11: Expected a whole number next, as in `spawn NAME ["LABEL"] hp HP`.
            line 2, column 14: The line should end before `2`, as in `spawn NAME ["LABEL"] hp HP`.
            line 2, column 12: `99999999999999999999` is past the limit of a 64-bit number.
            line 3, column 9: No earlier line defines the name `gobiln`. Did you mean `goblin`?
            line 3, column 8: There is no path `a.hpp`. The paths are: NAME.hp, NAME.slot, NAME.generation, NAME.alive, pending, scanned, tick. Did you mean `a.hp`?
            line 2, column 8: No earlier line defines the name `z`.
            line 3, column 18: This path is never `ture`. It is one of: true, false. Did you mean `true`?
            line 3, column 16: This path is not a number, so only `=` and `!=` apply.
            line 2, column 13: `=>` is no comparison. Use `=`, `!=`, `<`, `<=`, `>` or `>=`.
            line 2, column 5: `arena` has no switch `targte`. Its switches are: target, reuse, generation-bits, capacity. Did you mean `target`?
            line 2, column 12: `target` cannot be `slto`. Its values are: handle, slot, sweep. Did you mean `slot`?
            line 2, column 21: `generation-bits` takes a whole number from 1 to 64.
            line 3, column 1: `set` must come before the first command.
            line 2, column 6: This number cannot be negative.
            line 2, column 1: This `repeat` has no `end`.
            line 2, column 1: This `end` has no `repeat`.
            line 1, column 9: This scenario is version 2, and this Tickscope reads up to version 1.
        "#]],
    );
}

#[test]
fn expectations_compare_and_a_failure_does_not_stop_the_run() {
    let checks =
        ["= 5", "!= 5", "< 6", "<= 4", "> 4", ">= 6", "=b.hp"].map(|check| format!("expect a.hp {check}\n"));
    assert_eq!(
        results(&format!("spawn a hp 5\nspawn b hp 5\n{}", checks.concat())),
        [true, false, true, false, true, false, true]
    );
    assert_eq!(
        results("spawn a hp 5\ndespawn a\nexpect a.hp != 1\nexpect E0.alive = FALSE\nexpect a.slot = E0"),
        [false, true, true]
    );
}

#[test]
fn a_refusal_fails_the_run_unless_the_next_line_expects_it() {
    assert!(!report::passed(&run(&arena("despawn E0"))));
    assert_passes(&run(&arena("despawn E0\n# still the next line\nexpect refused")));
    assert_eq!(results("despawn E0\ntick\nexpect refused\nspawn a hp 1\nexpect refused"), [false, false]);
    assert_passes(&run(&arena(
        "set capacity 1\nspawn a hp 1\nspawn b hp 1\nexpect refused\ndespawn b\nexpect refused\nspawn c hp -3\nexpect refused",
    )));
}

#[test]
fn repeats_nest_and_may_run_no_times() {
    assert_eq!(
        results(
            "REPEAT 3\n repeat 2\n  Tick 2\n end\n repeat 0\n  repeat 5\n tick\n end\n end\n tick 0\nEnd\nexpect tick = 12"
        ),
        [true]
    );
    assert_eq!(results("repeat 3\ntick\nexpect tick < 3\nend"), [true, true, false]);
}

#[test]
fn running_in_slices_gives_the_same_recording() {
    let text = gallery("arena/crowded-fight");
    let mut runner = Runner::new(Scenario::parse(&text).unwrap());
    let mut slices = 0;
    while !runner.advance(1).unwrap() {
        slices += 1;
    }
    assert!(slices > 40);
    assert_eq!(runner.finish().recording.to_jsonl(), run(&text).to_jsonl());
}

#[test]
fn completions_fit_the_place() {
    let at_end = |body: &str| {
        let text = arena(body);
        complete(&text, text.len())
            .options
            .into_iter()
            .map(|option| option.text)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(at_end("d"), "despawn damage");
    assert_eq!(at_end("spawn 오크 hp 1\nspawn rat hp 1\ndamage "), "rat 오크");
    assert_eq!(at_end("spawn a hp 1\ndamage a 3 after 1 "), "tag");
    assert_eq!(at_end("spawn a hp 1\nexpect a."), "a.hp a.slot a.generation a.alive");
    assert_eq!(at_end("spawn a hp 1\nexpect a.alive = "), "true false");
    assert_eq!(at_end("set target s"), "slot sweep");
    assert_eq!(at_end("tick"), "");
    assert_eq!(at_end("# sp"), "");
}

#[test]
fn a_switch_control_touches_only_its_own_line() {
    assert_eq!(
        edit::set_switch("system arena\nSET Target  slot # why\ntick", "target", "handle"),
        "system arena\nSET Target handle # why\ntick"
    );
    assert_eq!(
        edit::set_switch("system arena\ntitle \"t\"\n\ntick oops", "reuse", "fifo"),
        "system arena\ntitle \"t\"\nset reuse fifo\n\ntick oops"
    );
    assert_eq!(edit::append("system arena", "tick"), "system arena\ntick\n");
}

#[test]
fn mangled_text_never_panics_and_highlighting_loses_none_of_it() {
    let source = gallery("arena/wrap-around");
    let mut random = Random::new(5);
    let noise = ['"', '“', '\\', '#', '\n', ' ', '한', '=', '-', '9', '.', '\t', '😀'];
    for _ in 0..600 {
        let mut characters: Vec<_> = source.chars().collect();
        for _ in 0..=random.below(4) {
            let index = random.below(characters.len() as u64) as usize;
            characters[index] = *random.pick(&noise).unwrap();
        }
        let text: String = characters.into_iter().collect();
        if let Err(error) = Scenario::parse(&text).and_then(Scenario::run) {
            assert!((1..=text.lines().count()).contains(&(error.line() as usize)), "{error}\n{text}");
        }
        let highlighter = Highlighter::new(&text);
        for (index, line) in text.lines().enumerate() {
            assert_eq!(
                highlighter.line(index, line).iter().map(|(_, piece)| *piece).collect::<String>(),
                line
            );
        }
        let caret = random.below(text.len() as u64) as usize;
        assert!(complete(&text, caret).replace.end <= caret);
    }
}

/// The wasm tests pin the same numbers.
#[test]
fn seeded_numbers_never_change() {
    let mut random = Random::new(7);
    assert_eq!([1000; 4].map(|bound| random.below(bound)), [421, 666, 597, 484]);
}
