//! What the Code view shows of a line trace.

use std::collections::BTreeMap;

use expect_test::expect;
use serde_json::json;
use tickscope_engine::analysis::breakpoints::{Breakpoint, next_stop};
use tickscope_engine::analysis::findings;
use tickscope_engine::recording::{self, Recording, Step, WriteId};
use tickscope_engine::view::code::{self, CardKind, Diagram, Ending, LineMotion, Lineage, RowKind};
use tickscope_engine::view::source::Listing;
use tickscope_tests::{files, read};

fn open(path: &str) -> Recording {
    recording::read(read(path).as_bytes()).unwrap()
}

fn bag() -> Recording {
    open("tests/compat/v2-lines.jsonl")
}

/// Both are recorded by the tests in `tests/record`.
fn python() -> Recording {
    open("tests/record/wording/python.jsonl")
}

fn csharp() -> Recording {
    open("tests/record/wording/csharp.jsonl")
}

fn line_of(recording: &Recording, step: Step) -> u32 {
    recording.place(step).unwrap().line
}

/// The last step at which a line with this text is about to run.
fn before(recording: &Recording, text: &str) -> Step {
    let source = recording.program().source(recording.program().source_paths().next().unwrap()).unwrap();
    let line = source.lines().position(|line| line.contains(text)).unwrap() as u32 + 1;
    recording.execution().line_steps().filter(|&step| line_of(recording, step) == line).last().unwrap()
}

fn drawn(recording: &Recording, cursor: Step) -> Diagram {
    Diagram::at(recording, cursor, &BTreeMap::new(), None, 620.0)
}

fn cell(recording: &Recording, cursor: Step, name: &str) -> WriteId {
    let diagram = drawn(recording, cursor);
    diagram.cards.iter().flat_map(|card| &card.rows).find(|row| row.name == name).unwrap().write.unwrap()
}

fn flow(recording: &Recording, text: &str, name: &str) -> String {
    let lineage = Lineage::of(recording, cell(recording, before(recording, text), name));
    assert!(!lineage.has_earlier && !lineage.has_later);
    rows(&lineage)
}

fn rows(lineage: &Lineage) -> String {
    let told = lineage.hops.iter().map(|hop| {
        let wait: String = hop.wait.iter().map(|said| format!("    {said}\n")).collect();
        let parts: String = hop.parts.iter().map(|(_, part)| format!(" <{part}>")).collect();
        let value = if hop.shows_value() { format!(" → {}", hop.value) } else { String::new() };
        format!("{wait}{:?} {}{value} in {}{parts}\n", hop.kind, hop.code, hop.function)
    });
    told.collect()
}

/// The heading, the rows and Why of each cell. Its path is the names of the rows that lead to it, as in `grid/0/1`.
fn followed(recording: &Recording, text: &str, paths: &[&str]) -> String {
    let cursor = before(recording, text);
    let told = paths.iter().map(|path| {
        let write = cell_at(&drawn(recording, cursor), path);
        let lineage = Lineage::of(recording, write);
        let more = if lineage.has_earlier { "…\n" } else { "" };
        let why = code::last_write(recording, write, cursor).0;
        format!("== {}\n{more}{}{why}\n", lineage.name, rows(&lineage))
    });
    told.collect()
}

fn cell_at(diagram: &Diagram, path: &str) -> WriteId {
    let mut card = diagram.cards.iter().find(|card| card.kind == CardKind::InnermostFrame);
    let mut write = None;
    for name in path.split('/') {
        let row = card.unwrap().rows.iter().find(|row| row.name == name).unwrap();
        card = diagram.cards.iter().find(|card| card.object.map(RowKind::Reference) == Some(row.kind));
        write = row.write;
    }
    write.unwrap()
}

/// What is said at each stop after the line with `first`, up to that with `last`.
fn narrated(recording: &Recording, first: &str, last: &str) -> String {
    let steps = before(recording, first) + 1..=before(recording, last);
    let stops = recording.execution().stops().iter().filter(|stop| steps.contains(stop));
    stops.map(|&stop| format!("{}\n", code::narration(recording, stop))).collect()
}

#[test]
fn a_line_trace_is_read_whole_and_saved_whole() {
    let pinned = ["tests/compat/v2-lines.jsonl".into(), "tests/record/wording/python.jsonl".into()];
    for path in files("scenarios/programs", "jsonl").into_iter().chain(pinned) {
        let recording = recording::read(read(&path).as_bytes()).unwrap();
        assert_eq!(findings::notices(&recording), [], "{}", path.display());
        let again = recording::read(recording.to_jsonl().as_bytes()).unwrap();
        assert!((0..recording.len() as Step).all(|step| recording.event(step) == again.event(step)));
    }
    assert_eq!(bag().execution().line_steps().len(), 22);
}

#[test]
fn the_example_in_the_docs_has_its_variables() {
    let page = read("docs/line-traces.md");
    let example = page.split("```jsonl\n").nth(1).unwrap().split("```").next().unwrap();
    let recording = recording::read(example.as_bytes()).unwrap();
    assert_eq!(
        code::variables(&recording, recording.last_step()),
        [("gold", "3".into()), ("bag", "[3]".into())]
    );
}

#[test]
fn each_stop_says_what_has_just_happened() {
    let recording = bag();
    let said =
        |&stop: &Step| format!("{}: {}\n", line_of(&recording, stop), code::narration(&recording, stop));
    expect![[r#"
        1: Line 1 is next.
        6: `draw` is defined.
        13: `total` is defined.
        14: `first` is now `0`.
        15: `second` is now `0`.
        16: `bag` is now `[0, 5]`.
        17: `same` is now `[0, 5]`.
        7: `total(coins=generator)` is called.
        8: `gold` is now `0`.
        2: `draw(bag=[0, 5])` begins.
        3: The test is true.
        9: An element is removed from `bag`. `draw` yields `0`. `coin` is now `0`.
        8: `gold` is now `0`.
        2: `draw` goes on.
        3: The test is true.
        9: An element is removed from `bag`. `draw` yields `5`. `coin` goes from `0` to `5`.
        8: `gold` goes from `0` to `5`.
        2: `draw` goes on.
        10: The test is false. `draw` returns.
        18: `total` returns `5`. It prints `gold 5`.
        19: `prices` is now `{'sword': 0}`.
        20: `prices['sword']` is removed.
        20: `KeyError: 'shield'` is raised.
        20: The program ends with `KeyError: 'shield'`.
    "#]]
    .assert_eq(&recording.execution().stops().iter().map(said).collect::<String>());
}

#[test]
fn a_note_is_what_its_line_did_last() {
    let recording = bag();
    let mut notes = code::notes(&recording, "bag.py", |_| true, recording.last_step());
    notes.sort_by_key(|note| note.line);
    let told =
        notes.iter().flat_map(|note| note.changes.iter().map(|change| format!("{}: {change}\n", note.line)));
    expect![[r#"
        2: false
        3: removes from `bag`
        3: yields `5`
        7: `gold` = `0`
        9: `gold`: `0` → `5`
        10: returns `5`
        13: `first` = `0`
        14: `second` = `0`
        15: `bag` = `[0, 5]`
        16: `same` = `[0, 5]`
        17: prints `gold 5`
        18: `prices` = `{'sword': 0}`
        19: removes `prices['sword']`
        20: `KeyError: 'shield'`
    "#]]
    .assert_eq(&told.collect::<String>());
}

#[test]
fn over_and_out_go_both_ways() {
    let recording = bag();
    let lands = |text, motion, forward| {
        line_of(&recording, code::moved(&recording, before(&recording, text), motion, forward))
    };
    assert_eq!(lands("print(", LineMotion::Into, true), 7);
    assert_eq!(lands("print(", LineMotion::Over, true), 18);
    assert_eq!(lands("prices = ", LineMotion::Into, false), 10);
    assert_eq!(lands("prices = ", LineMotion::Over, false), 17);
    assert_eq!(lands("yield", LineMotion::Out, true), 9);
    assert_eq!(lands("gold += coin", LineMotion::Out, true), 18);
    assert_eq!(lands("gold += coin", LineMotion::Out, false), 17);
}

#[test]
fn a_breakpoint_stops_once_before_each_run_of_its_line() {
    let recording = bag();
    let stop = [Breakpoint::Source { file: "bag.py".into(), line: 3 }];
    let stops = std::iter::successors(Some(0), |&from| next_stop(&recording, &stop, from, true)).skip(1);
    let bags: Vec<_> = stops.map(|step| code::variables(&recording, step)[0].1.clone()).collect();
    assert_eq!(bags, ["[0, 5]", "[5]"]);
}

#[test]
fn two_zeros_are_two_values() {
    let recording = bag();
    expect![[r#"
        Made first = 0 in <module>
        Stored prices['sword'] in <module>

        Made second = 0 in <module>
        Stored bag[0] in <module>
        Taken coin in total
    "#]]
    .assert_eq(&(flow(&recording, "print(", "first") + "\n" + &flow(&recording, "print(", "second")));
}

#[test]
fn a_shifted_element_names_the_line_that_moved_it() {
    let recording = bag();
    let cursor = before(&recording, "yield");
    let (said, line) = code::last_write(&recording, cell(&recording, cursor, "0"), cursor);
    assert_eq!(
        said.to_string(),
        "`bag[0]` has a value that was moved there at bag.py:3, by `yield bag.pop(0)`"
    );
    assert_eq!(line.map(|step| line_of(&recording, step)), Some(3));
}

#[test]
fn the_hits_target_goes_from_the_id_through_capture_to_resolve() {
    let python = flow(&open("scenarios/programs/python-goblin-fixed.jsonl"), "resolve(hit.target)", "target");
    let csharp = flow(&open("scenarios/programs/csharp-goblin-fixed.jsonl"), "Resolve(hit.Target)", "Target");
    expect![[r#"
        Made return EntityId(slot) in spawn <slot = 0>
        Returned a in <module>
        Passed schedule_damage(target) in <module>
        Passed capture(id) in schedule_damage
        Made return Handle(id, self.generations[id.slot]) in capture <id = EntityId #1> <registry.generations[0] = 0>
        Stored pending[0].target in schedule_damage
            It waits there for 3 ticks.
            Goblin-A ends.
            Goblin-B begins.
        Passed resolve(handle) in land

        Made id = new EntityId(free.Pop()) in Add <registry.free[1] = 0>
        Returned first in Main
        Passed ScheduleDamage(id) in Main
        Passed Capture(id) in ScheduleDamage
        Made return new(id, generations[id.Slot]) in Capture <id = EntityId(Slot=0)> <registry.generations[0] = 0>
        Returned target in ScheduleDamage
        Stored pending[0].Target in ScheduleDamage
            It waits there for 3 ticks.
            Goblin-A ends.
            Goblin-B begins.
        Passed Resolve(handle) in Tick
    "#]].assert_eq(&format!("{python}\n{csharp}"));
}

#[test]
fn output_grows_with_the_cursor_and_the_error_is_the_ending() {
    let recording = bag();
    assert_eq!(code::output(&recording, before(&recording, "print(")), (String::new(), false));
    assert_eq!(code::output(&recording, recording.last_step()), ("gold 5\n".into(), false));
    assert_eq!(
        code::ending(&recording),
        Some((recording.last_step(), Ending::Failed("KeyError: 'shield'".into())))
    );
}

#[test]
fn aliases_have_arrows_to_one_box_and_a_struct_has_none() {
    let recording = bag();
    let diagram = drawn(&recording, before(&recording, "print("));
    assert_eq!((diagram.cards.len(), diagram.arrows.len()), (2, 2));
    assert_eq!(diagram.arrows[0].points[3], diagram.arrows[1].points[3]);
    let recording = open("scenarios/programs/csharp-goblin-fixed.jsonl");
    let main = drawn(&recording, before(&recording, "world.Despawn(first)")).cards.remove(0);
    let first = main.rows.iter().position(|row| row.name == "first").unwrap();
    assert_eq!((main.rows[first].kind, main.rows[first + 1].depth), (RowKind::Struct, 1));
}

#[test]
fn no_boxes_overlap_at_any_step() {
    for path in files("scenarios/programs", "jsonl") {
        let recording = recording::read(read(path).as_bytes()).unwrap();
        for cards in recording.execution().stops().iter().map(|&stop| drawn(&recording, stop).cards) {
            for (index, card) in cards.iter().enumerate() {
                let meets = |other: &code::Card| {
                    let across = card.x < other.x + other.width && other.x < card.x + card.width;
                    across && card.y < other.y + other.height() && other.y < card.y + card.height()
                };
                assert!(!cards[..index].iter().any(meets), "{}", card.title);
            }
        }
    }
}

#[test]
fn two_hundred_objects_are_folded_but_a_changed_one_shows() {
    let new = (3..203)
        .map(|id| json!({"id": id, "type": "Bat"}))
        .chain([json!({"id": 2, "type": "list", "shape": "list"})]);
    let writes = (0..200).map(|index| json!({"in": 2, "name": index.to_string(), "to": index + 3}));
    let writes: Vec<_> = writes.chain([json!({"in": 1, "name": "bats", "to": 2})]).collect();
    let events = [
        json!({"ev": "step", "kind": "call", "frame": 1, "fn": "main"}),
        json!({"ev": "step", "kind": "line", "new": new.collect::<Vec<_>>(), "writes": writes}),
        json!({"ev": "step", "kind": "line", "writes": [{"in": 2, "name": "150", "text": "None"}]}),
    ];
    let recording = recording::read(events.map(|event| format!("{event}\n")).concat().as_bytes()).unwrap();
    let diagram = drawn(&recording, 2);
    let list = &diagram.cards[1];
    assert_eq!(diagram.cards.len(), 10);
    assert_eq!(
        (&*list.rows[8].name, list.rows[8].is_changed, list.rows[9].kind),
        ("150", true, RowKind::Folded(191))
    );
    let unfolded = BTreeMap::from([(list.object.unwrap(), 5)]);
    assert_eq!(Diagram::at(&recording, 2, &unfolded, None, 620.0).cards.len(), 201);
}

#[test]
fn a_use_is_a_whole_word_outside_comments() {
    let listing = Listing::new("a.py", "hp = 1\nmax_hp = 2  # hp\nhero.hp += hp\n");
    assert_eq!(code::uses_in(&listing, "hp"), [1, 3]);
}

#[test]
fn line_events_that_a_game_writes_give_variables_too() {
    let trace =
        r#"{"ev":"line","at":"a.lua:1","set":{"n":1}} {"ev":"line","at":"a.lua:2","set":{"n":2,"m":0}}"#;
    let recording = recording::read(trace.as_bytes()).unwrap();
    assert_eq!(code::variables(&recording, 1), [("n", "2".into()), ("m", "0".into())]);
}

#[test]
fn a_move_is_a_row_and_the_element_goes_by_its_new_index() {
    expect![[r#"
        == v
        Made a[1] ← 1 in moves
        Moved a[0] in moves
        Made v = a[0] + 10 → 11 in moves <a[0] = 1>
        Stored moves(…)[0] in moves
        `v` was last written at cases.py:4, by `v = a[0] + 10`
        == a[0]
        Made a[1] ← 1 in moves
        Moved a[0] in moves
        Moved a[2] in moves
        Moved a[3] in moves
        Moved a[1] in moves
        Taken last in moves
        Stored moves(…)[1] in moves
        `a[0]` has a value that was moved there at cases.py:3, by `a.sort()`
    "#]]
    .assert_eq(&followed(&python(), "a.reverse()", &["v", "a/0"]));
    expect![[r#"
        == last
        Made a[1] ← 1 in moves
        Moved a[0] in moves
        Moved a[2] in moves
        Moved a[3] in moves
        Moved a[1] in moves
        Taken last in moves
        Stored moves(…)[1] in moves
        `last` was last written at cases.py:9, by `last = a[1]`
    "#]]
    .assert_eq(&followed(&python(), "a.clear()", &["last"]));
    expect![[r#"
        == v
        Made a[1] ← { 3, 1, 2, 4 } → 1 in Moves
        Moved a[0] in Moves
        Made v = a[0] + 10 → 11 in Moves <a[0] = 1>
        `v` was last written at Cases.cs:13, by `var v = a[0] + 10;`
        == a[0]
        Made a[1] ← { 3, 1, 2, 4 } → 1 in Moves
        Moved a[0] in Moves
        `a[0]` has a value that was moved there at Cases.cs:12, by `Array.Sort(a);`
        == a[3]
        Made a[3] ← { 3, 1, 2, 4 } → 4 in Moves
        `a[3]` was last written at Cases.cs:11, by `int[] a = { 3, 1, 2, 4 };`
    "#]]
    .assert_eq(&followed(&csharp(), "var list =", &["v", "a/0", "a/3"]));
}

#[test]
fn a_cell_goes_by_the_name_that_its_line_uses() {
    expect![[r#"
        `b` is now `[1]`.
        `a[0]` goes from `1` to `5`.
        `c` is now `6`.
        `grid` is now `[[0, 0], [0, 0]]`.
        `grid[0][1]` goes from `0` to `5`.
        `i` is now `1`.
        `grid[1][0]` goes from `0` to `6`.
    "#]]
    .assert_eq(&narrated(&python(), "b = a", "return c"));
    expect![[r#"
        == a[0]
        Made a[0] = 5 in aliases
        `a[0]` was last written at cases.py:25, by `a[0] = 5`
        == c
        Made a[0] = 5 in aliases
        Made c = b[0] + 1 → 6 in aliases <b[0] = 5>
        Returned <module> in aliases
        `c` was last written at cases.py:26, by `c = b[0] + 1`
        == grid[0][1]
        Made grid[0][1] = 5 in aliases
        `grid[0][1]` was last written at cases.py:28, by `grid[0][1] = 5`
        == grid[1][0]
        Made grid[1][0] ← 6 in aliases
        `grid[1][0]` was last written at cases.py:30, by `grid[i][0] = 6`
    "#]]
    .assert_eq(&followed(&python(), "return c", &["b/0", "c", "grid/1/1", "grid/0/0"]));
    expect![[r#"
        == acc.Balance
        Made acc.Balance ← new Account() → 0 in Aliases
        Made Balance += amount → 50 in Deposit <acc.Balance = 0> <amount = 50>
        `acc.Balance` was last written at Cases.cs:79, by `Balance += amount;`
    "#]]
    .assert_eq(&followed(&csharp(), "same.Balance", &["same/Balance"]));
}

#[test]
fn an_edit_of_a_collection_is_one_sentence() {
    expect![[r#"
        `a` is reordered, and is now `[1, 2, 3]`.
        `v` is now `11`.
        `a` is reordered, and is now `[3, 2, 1]`.
        `9` is inserted at `a[0]`.
        The test is true.
        An element is removed from `a`.
        The test is true.
        An element is removed from `a`.
        The test is false.
        `last` is now `1`.
        2 elements are removed from `a`.
        `moves` returns `(11, 1)`.
        `case` goes from `function moves` to `function collections`.
        `collections()` is called.
        `st` is now `{1}`.
        `3` is added to `st`.
        An element is removed from `st`.
        `ages` is now `{'a': 1, 'b': 2}`.
    "#]]
    .assert_eq(&narrated(&python(), "a.sort()", "ages.clear()"));
    expect![[r#"
        2 elements are removed from `ages`. `collections` returns.
        `case` goes from `function collections` to `function aliases`.
        `aliases()` is called.
    "#]]
    .assert_eq(&narrated(&python(), "ages.clear()", "a = [1]"));
    expect![[r#"
        `a` is reordered, and is now `[1, 2, 3, 4]`.
        `v` is now `11`.
        `list` is now `[5, 6, 7]`.
        `9` is inserted at `list[0]`.
        An element is removed from `list`.
        `list` is reordered, and is now `[7, 6, 5]`.
        3 elements are removed from `list`.
        `set` is now `HashSet<int>()`.
        `3` is added to `set`.
    "#]]
    .assert_eq(&narrated(&csharp(), "Array.Sort", "Console.Write(v)"));
}

#[test]
fn a_generator_is_written_once_and_yields() {
    expect![[r#"
        `g` is now an object of type `generator`.
        `gen(first=5)` begins.
        `gen` yields `50`. `x` is now `50`.
    "#]]
    .assert_eq(&narrated(&python(), "g = gen", "return x"));
    expect![[r#"
        == g
        Made g = gen(5) → generator in generators
        Stored generators(…)[1] in generators
        `g` was last written at cases.py:39, by `g = gen(5)`
        == x
        Made gen(first ← 5) in generators
        Made yield first * 10 → 50 in gen <first = 5>
        Returned x in generators
        Stored generators(…)[0] in generators
        `x` was last written at cases.py:40, by `x = next(g)`
    "#]]
    .assert_eq(&followed(&python(), "return x", &["g", "x"]));
    expect![[r#"
        == x
        Made Tens(first ← 5) in Generators
        Made yield return first * 10 → 50 in Tens <first = 5>
        Returned x in Generators
        `x` was last written at Cases.cs:39, by `foreach (var x in Tens(5))`
    "#]]
    .assert_eq(&followed(&csharp(), "Console.Write(x)", &["x"]));
}

#[test]
fn a_flow_goes_back_through_an_accumulator_and_through_results() {
    expect![[r#"
        == t
        Made t = 0 in sums
        Made t += n → 1 in sums <t = 0> <n = 1>
        Made t += n → 3 in sums <t = 1> <n = 2>
        Made t += n → 6 in sums <t = 3> <n = 3>
        Stored sums(…)[0] in sums
        `t` was last written at cases.py:53, by `t += n`
        == f
        Made return 1 in fact
        Made return n * fact(n - 1) → 2 in fact <n = 2> <fact(…) = 1>
        Made return n * fact(n - 1) → 6 in fact <n = 3> <fact(…) = 2>
        Returned f in sums
        Stored sums(…)[1] in sums
        `f` was last written at cases.py:54, by `f = fact(3)`
    "#]]
    .assert_eq(&followed(&python(), "return t, f", &["t", "f"]));
    expect![[r#"
        == t
        Made t = 0 in Sums
        Made t += n → 1 in Sums <t = 0> <n = 1>
        Made t += n → 3 in Sums <t = 1> <n = 2>
        Made t += n → 6 in Sums <t = 3> <n = 3>
        `t` was last written at Cases.cs:49, by `t += n;`
        == f
        Made return n == 1 ? 1 : n * Fact(n - 1) → 1 in Fact
        Made return n == 1 ? 1 : n * Fact(n - 1) → 2 in Fact <n = 2> <Fact(…) = 1>
        Made return n == 1 ? 1 : n * Fact(n - 1) → 6 in Fact <n = 3> <Fact(…) = 2>
        Returned f in Sums
        `f` was last written at Cases.cs:50, by `var f = Fact(3);`
    "#]]
    .assert_eq(&followed(&csharp(), "t + f", &["t", "f"]));
}

#[test]
fn a_row_has_an_assignment_only_if_the_source_does() {
    expect![[r#"
        == i
        Made i ← range(2) → 1 in rows
        `i` was last written at cases.py:62, by `for i in range(2):`
        == doubled
        Made i ← range(2) → 1 in rows
        Made doubled = i * 2 → 2 in rows <i = 1>
        Stored rows(…)[0] in rows
        `doubled` was last written at cases.py:63, by `doubled: int = i * 2`
        == w
        Made w ← "a b".split() → 'b' in rows
        `w` was last written at cases.py:64, by `for w in "a b".split():`
        == right
        Made w ← "a b".split() → 'b' in rows
        Made right ← divmod(7, len(w) + 1) → 1 in rows <w = 'b'>
        Stored rows(…)[2] in rows
        `right` was last written at cases.py:65, by `left, right = divmod(7, len(w) + 1)`
        == e
        Made e ← except ValueError as e → ValueError in rows
        Stored rows(…)[3] in rows
        `e` was last written at cases.py:68, by `except ValueError as e:`
    "#]]
    .assert_eq(&followed(&python(), "return doubled", &["i", "doubled", "w", "right", "e"]));
    expect![[r#"
        == parsed
        Made parsed ← int.TryParse("42", out var parsed) → 42 in Rows
        `parsed` was last written at Cases.cs:56, by `int.TryParse("42", out var parsed);`
        == m
        Made m = new int[2, 2] → [[0, 0], [0, 0]] in Rows
        `m` was last written at Cases.cs:57, by `var m = new int[2, 2];`
        == m[0, 1]
        Made parsed ← int.TryParse("42", out var parsed) → 42 in Rows
        Made m[0, 1] = parsed + 1 → 43 in Rows <parsed = 42>
        `m[0, 1]` was last written at Cases.cs:58, by `m[0, 1] = parsed + 1;`
        == m[1, 1]
        Made m[1, 1] ← new int[2, 2] → 0 in Rows
        `m[1, 1]` was last written at Cases.cs:57, by `var m = new int[2, 2];`
    "#]]
    .assert_eq(&followed(&csharp(), "m[1, 1]", &["parsed", "m", "m/0, 1", "m/1, 1"]));
}

#[test]
fn a_class_is_not_called_and_a_default_is_made_at_its_def() {
    expect![[r#"
        `rows` returns `(2, 3, 1, ValueError(args=("invalid…`.
        `case` goes from `function rows` to `function dogs`.
        `dogs()` is called.
        `class Dog` begins.
        Line 74 is next.
        `legs` is now `4`.
        `tricks` is now `[]`. `Dog` is defined. `legs` is now `4`.
        `Dog.__init__(tricks=[])` is called.
        `self.tricks` is now `[]`. `Dog.__init__` returns. `rex` is now `Dog #1`.
        `Dog.__init__(tricks=[])` is called.
        `self.tricks` is now `[]`. `Dog.__init__` returns. `fido` is now `Dog #2`.
        `fido.tricks[0]` is now `'sit'`.
    "#]]
    .assert_eq(&narrated(&python(), "return doubled", "return rex"));
    expect![[r#"
        == fido.tricks
        Made tricks = [] in class Dog
        Passed Dog.__init__(tricks) in dogs
        Stored fido.tricks in Dog.__init__
        `fido.tricks` was last written at cases.py:77, by `self.tricks = tricks`
        == fido.tricks[0]
        Made fido.tricks[0] ← "sit" → 'sit' in dogs
        `fido.tricks[0]` was last written at cases.py:81, by `fido.tricks.append("sit")`
    "#]]
    .assert_eq(&followed(&python(), "return rex", &["fido/tricks", "rex/tricks/0"]));
}

#[test]
fn input_is_told_in_order_and_is_not_printing() {
    expect![[r#"
        It prints `n?` It reads the input `hey`. `n` is now `'hey'`.
        It prints `Done.`
        `asking` returns `'hey'`.
        Line 97 is next.
    "#]]
    .assert_eq(&narrated(&python(), "input(", "avg([])"));
    expect![[r#"
        It prints `n?`
        It reads the input `hey`. `n` is now `"hey"`.
    "#]]
    .assert_eq(&narrated(&csharp(), "n? ", "Opened++"));
}

#[test]
fn a_flow_that_is_cut_short_says_so() {
    let recording = python();
    let lineage = Lineage::of(&recording, cell(&recording, before(&recording, "return t, f"), "many"));
    assert_eq!((lineage.hops.len(), lineage.has_earlier), (40, true));
}

fn titles(recording: &Recording, cursor: Step) -> String {
    let cards = drawn(recording, cursor).cards.into_iter().filter(|card| card.kind != CardKind::Object);
    cards.map(|card| card.title + &card.detail).collect::<Vec<_>>().join(", ")
}

#[test]
fn an_error_is_found_where_it_was_raised_and_each_frame_keeps_its_line() {
    let told = |recording: Recording| {
        let stops = [code::raised_at(&recording).unwrap(), recording.last_step()];
        stops
            .map(|stop| format!("{}\n{}\n", titles(&recording, stop), code::narration(&recording, stop)))
            .concat()
    };
    expect![[r#"
        defaults of Dog.__init__, class Dog, <module>:97, avg:92
        `ZeroDivisionError: division by zero` is raised.
        defaults of Dog.__init__, class Dog, <module>:97
        The program ends with `ZeroDivisionError: division by zero`.
        static Account, Program.Main:7, Program.Fail:70
        `IndexOutOfRangeException: Index was outside the bounds of the array` is raised.
        static Account, Program.Main:7
        The program ends with `IndexOutOfRangeException: Index was outside the bounds of the array`.
    "#]]
    .assert_eq(&(told(python()) + &told(csharp())));
}

fn of_steps(steps: &[serde_json::Value]) -> Recording {
    let event = |step: &serde_json::Value| {
        let mut event = step.clone();
        event["ev"] = json!("step");
        format!("{event}\n")
    };
    recording::read(steps.iter().map(event).collect::<String>().as_bytes()).unwrap()
}

#[test]
fn an_error_in_a_recursion_was_raised_in_the_innermost_call_and_not_where_its_like_was_caught() {
    let call = |frame| json!({"kind": "call", "frame": frame, "fn": "f", "at": "a:1"});
    let step = |kind| json!({"kind": kind, "at": "a:1", "text": "E"});
    let caught = [call(1), step("line"), step("throw"), step("line")];
    let fatal = [call(2), step("line"), step("throw"), step("unwind"), step("throw"), step("end")];
    let recording = of_steps(&[&caught[..], &fatal].concat());
    assert_eq!(code::raised_at(&recording), Some(recording.last_step() - 3));
}

#[test]
fn a_program_that_did_not_compile_or_was_stopped_says_so() {
    let uncompiled = of_steps(&[json!({"kind": "end", "at": "a:1", "text": "CS1002: ; expected"})]);
    let stopped = of_steps(&[json!({"kind": "limit", "text": "stop"})]);
    let said = |recording: &Recording| code::narration(recording, recording.last_step()).to_string();
    assert_eq!(said(&uncompiled), "The program did not start, because of `CS1002: ; expected`.");
    assert_eq!(code::raised_at(&uncompiled), None);
    assert_eq!(said(&stopped), "The program was stopped by the user.");
}
