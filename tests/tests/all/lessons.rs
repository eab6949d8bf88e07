//! The lesson format, marking, and what is generated from a seed.

use std::collections::BTreeSet;

use expect_test::expect;
use tickscope_course as lesson;
use tickscope_course::{Answer, Code, Form, Lesson, Task, sink};
use tickscope_engine::analysis::fate::Fate;
use tickscope_format::wording::{Language, Wording};
use tickscope_systems::random::Random;
use tickscope_systems::scenario::edit;
use tickscope_tests::{files, gallery, kinds, read, run};

/// Its `@scenario` ends on line 13.
const HEAD: &str = r#"@lesson 1
# Title
@page
@scenario
system arena
set target slot
spawn a "Goblin-A" hp 100
damage a 35 after 3
despawn a
spawn b "Goblin-B" hp 100
tick 3
expect b.hp = 100
@show scenario source sink
"#;

fn task(rest: &str) -> Task {
    let stages = Lesson::parse(&format!("{HEAD}{rest}")).and_then(|lesson| lesson.play(1));
    stages.unwrap_or_else(|error| panic!("{rest}: {error}")).pop().unwrap().task.unwrap()
}

fn reason(task: &Task, answer: Answer) -> String {
    let reason = task.mark(&answer).expect_err("the answer is wrong");
    let written = reason.written.map(|text| text.get(Language::English).1.to_owned());
    reason.computed.map(|said| said.to_string()).into_iter().chain(written).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_answer_comes_from_the_run() {
    for (rest, expected) in [
        ("@ask value b.hp", "65"),
        ("@set target handle\n@ask value b.hp", "100"),
        ("@set reuse never\n@ask value b.slot", "1"),
        ("@sink detached\n@ask value b.hp", "65"),
        ("@then after \"despawn\"\n@ask value a.alive", "false"),
        ("@then spawn #2\n@ask state \"generations[0]\"", "2"),
        ("@ask count calls CombatWorld::tick", "3"),
        ("@then before tick 3\n@ask count entries pending", "1"),
        ("@ask count logs SPAWN", "3"),
        ("@ask count findings", "1"),
        ("@ask result find\n@choices None Goblin-A Goblin-B", "Goblin-B"),
        ("@ask branch victim", "apply"),
        ("@set target handle\n@at branch generation\n@ask line", "return None;"),
        ("@ask owner generations", "EntityRegistry"),
        ("@ask owner pending", "CombatWorld"),
        ("@ask writer \"free list\"", "EntityRegistry::despawn"),
        ("@ask printer DESPAWN", "CombatWorld::despawn"),
        ("@at line \"spawn b\" then call take_free_slot\n@ask entry", "CombatWorld::spawn"),
        ("@at call take_free_slot\n@ask caller", "EntityRegistry::spawn"),
        ("@follow store\n@ask order\n@choices find target", "ScheduledDamage.target → EntityRegistry::find"),
        ("@ask finding", "wrong-occupant"),
        ("@set target sweep\n@ask finding", "none"),
        ("@ask reached", "Goblin-B"),
        ("@ask meant", "Goblin-A"),
        ("@ask origin", "damage a 35 after 3"),
        ("@set target handle\n@ask least generation-bits", "1"),
        ("@ask fix", "target=handle"),
        ("@ask heard", "5"),
        ("@sink detached\n@ask heard", "0"),
        ("@page\n@scenario\nsystem arena\nrepeat 3\ntick\nend\n@then after tick #2\n@ask value tick", "2"),
    ] {
        let task = task(rest);
        assert_eq!(task.name_of(&task.key), expected, "{rest}");
    }
}

#[test]
fn a_wrong_value_gets_a_reason_that_keeps_the_answer_back() {
    let task = task("@at after \"spawn b\"\n@ask value b.hp\n@wrong 35\nThat is the damage.\n@wrong\nThink.");
    let typed = |text: &str| reason(&task, Answer::Typed(text.into()));
    assert!(task.mark(&Answer::Typed(" +65 ".into())).is_ok());
    assert_eq!(typed("35"), "That is the damage.");
    assert_eq!(typed("70"), "The run gives less than 70. Think.");
    assert_eq!(typed("lots"), "The answer is a whole number. Write it in digits. Think.");
    assert!(typed("100").contains("with `target` set to `handle`"));
}

#[test]
fn only_the_right_finding_makes_a_scenario_fail() {
    let start = "system arena\nset target slot\nspawn a hp 9\ndamage a 1 after 1";
    let task = task(&format!(
        "@page\n@scenario\n{start}\n@ask fail wrong-occupant\n@solution\ndespawn a\nspawn b hp 9\ntick"
    ));
    let with = |lines: &str| Answer::Scenario(edit::append(start, lines));
    assert!(task.mark(&with("despawn a\nspawn other hp 50\ntick 9")).is_ok());
    for (lines, expected) in [
        ("expect a.hp = 0", "only makes the expectation false"),
        ("despawn E5", "refused"),
        ("tick", "no life ends"),
        ("despawn a\nspawn b hp 9", "ends before"),
        ("despawn a\ntick", "drops the item"),
        ("spwan", "does not run"),
        ("tick 9000000", "limit"),
    ] {
        assert!(reason(&task, with(lines)).contains(expected), "{lines}: {}", reason(&task, with(lines)));
    }
    assert!(reason(&task, Answer::Scenario(edit::set_switch(start, "reuse", "fifo"))).contains("switches"));
}

#[test]
fn a_fix_must_remove_the_cause() {
    let task = task("@ask fix");
    let Answer::Scenario(mended) = &task.key else { panic!("a scenario") };
    let broken = edit::set_switch(mended, "target", "slot");
    let set = |text: &str, switch, value| Answer::Scenario(edit::set_switch(text, switch, value));
    assert!(task.mark(&set(&broken, "target", "sweep")).is_ok());
    assert!(task.mark(&set(mended, "reuse", "never")).is_ok());
    assert!(reason(&task, set(&broken, "reuse", "never")).contains("The cause is still there"));
    assert!(reason(&task, set(&broken, "reuse", "fifo")).contains("still has a finding"));
    assert!(reason(&task, Answer::Scenario(broken.replace("despawn a", ""))).contains("Leave the commands"));
}

/// A hit that waits while its slot is spawned into `spawns` times.
fn reused(bits: u32, spawns: u64) -> String {
    format!(
        "system arena\nset generation-bits {bits}\nspawn a hp 9\ndamage a 1 after 1\n\
        repeat {spawns}\ndespawn E0\nspawn b hp 9\nend\ntick"
    )
}

#[test]
fn every_generation_that_can_wrap_gets_one_ruling_and_its_reason_is_true() {
    let text = reused(1, 2);
    let task = task(&format!("@page\n@scenario\n{text}\n@ask fix"));
    let bits = |text: &str, bits: u32| {
        Answer::Scenario(edit::set_switch(text, "generation-bits", &bits.to_string()))
    };
    for width in [2, 3, 4, 8, 16] {
        let said = reason(&task, bits(&text, width));
        assert!(
            said.contains(&format!("{width} bits comes round again after {} spawns", 1 << width)),
            "{said}"
        );
        if width <= 8 {
            assert_eq!(kinds(&run(&reused(width, 1 << width))), ["wrong-occupant"]);
        }
    }
    assert!(task.mark(&bits(&text, 32)).is_ok() && task.mark(&bits(&text, 64)).is_ok());
    let swept = edit::set_switch(&text, "target", "sweep");
    assert!([1, 2, 3].iter().all(|&width| task.mark(&bits(&swept, width)).is_ok()));
}

#[test]
fn the_switch_that_hides_the_fault_is_the_one_that_is_named() {
    let text = reused(1, 2).replace("E0", "a");
    let text = text.replace(
        "repeat 2\ndespawn a\nspawn b hp 9\nend",
        "despawn a\nspawn b hp 9\ndespawn b\nspawn c hp 9",
    );
    let task = task(&format!("@page\n@scenario\n{text}\n@ask fix"));
    let hidden = edit::set_switch(&edit::set_switch(&text, "target", "slot"), "reuse", "never");
    assert!(reason(&task, Answer::Scenario(hidden)).contains("`reuse` only steers"));
}

#[test]
fn a_number_may_have_a_unit_but_is_never_guessed_at() {
    let small = task("@page\n@scenario\nsystem arena\nspawn a hp 85\n@ask value a.hp\n@wrong 100\nNot full.");
    let large = task("@page\n@scenario\nsystem arena\nspawn a hp 20280\n@ask value a.hp");
    let accepts = |task: &Task, text: &str| task.mark(&Answer::Typed(text.into())).is_ok();
    for text in ["85 hp", "85HP", "85 hit points.", "85.", "a.hp = 85", "85입니다", "８５", "+ 85", "85 (hp)"]
    {
        assert!(accepts(&small, text), "{text}");
    }
    for text in ["8,5", "8 5", "8.5", "8,5 hp", "85 or 86", "not 85", "hp != 85", "85,", "hp", "85-"] {
        assert_eq!(
            reason(&small, Answer::Typed(text.into())),
            "The answer is a whole number. Write it in digits.",
            "{text}"
        );
    }
    assert_eq!(reason(&small, Answer::Typed("100 hp".into())), "Not full.");
    assert!(["20,280", "20 280", "20,280 hp"].iter().all(|text| accepts(&large, text)));
    assert!(["2,0280", "202,80", "20.280", ",20280"].iter().all(|text| !accepts(&large, text)));
}

#[test]
fn a_language_tag_ends_with_its_section() {
    let sections =
        ["@page", "@ask choice", "@hint", "@option right", "@option", "@because", "@wrong", "@explain"];
    let lesson = format!(
        "@lesson 1\n# Title\n@ko\n# 제목\n{}",
        sections.map(|name| format!("{name}\nOne\n@ko 하나\n")).concat()
    );
    let page = &Lesson::parse(&lesson).unwrap().pages[0];
    let texts: Vec<_> = page.texts().map(|text| Language::ALL.map(|language| text.get(language).1)).collect();
    assert_eq!(texts, [["One", "하나"]; 8]);

    let korean = Lesson::parse("@lesson 1\n@ko\n# 제목\n@page\n하나").unwrap();
    assert_eq!(korean.pages[0].text.get(Language::English), (Language::Korean, "하나"));
}

fn check(rest: &str) -> Result<(), tickscope_format::Error> {
    Lesson::parse(&format!("{HEAD}{rest}"))?.check(1).map(drop)
}

#[test]
fn a_name_that_matches_nothing_is_a_mistake_wherever_it_stands() {
    let named = [
        "line", "after", "call", "return", "log", "branch", "read", "write", "spawn", "despawn", "store",
        "take", "use",
    ];
    let moments =
        ["@at", "@then", "@follow"].map(|directive| named.map(|kind| format!("{directive} {kind} \"fnd\"")));
    let asks = [
        "value",
        "state",
        "count calls",
        "count logs",
        "count entries",
        "result",
        "branch",
        "owner",
        "writer",
        "printer",
        "least",
        "fail",
        "fix",
        "sink",
    ];
    let picks = [
        ("owner generations", "EntityRegistry"),
        ("writer generations", "EntityRegistry::spawn"),
        ("printer DESPAWN", "CombatWorld::despawn"),
        ("entry\n@then call find", "CombatWorld::tick"),
        ("caller\n@then call find", "CombatWorld::tick"),
        ("branch victim", "apply"),
        ("finding", "wrong-occupant"),
        ("reached", "Goblin-B"),
        ("meant", "Goblin-A"),
        ("origin", "\"damage a 35 after 3\""),
        ("order\n@follow store", "find target"),
    ];
    let others = ["line\n@at call find", "fix", "sink detached", "value b.hp\n@choices 65 0"];
    let mut cases = moments.concat();
    cases.extend(asks.map(|ask| format!("@ask {ask} fnd")));
    cases.extend(picks.map(|(ask, right)| format!("@ask {ask}\n@choices {right} fnd")));
    cases
        .extend(picks.map(|(ask, _)| ask).iter().chain(&others).map(|ask| format!("@ask {ask}\n@wrong fnd")));
    cases.extend(["@ask value fnd.hp", "@ask fix\n@wrong reuse=fnd", "@set fnd 1"].map(str::to_owned));
    for rest in cases {
        let error = check(&rest).err().unwrap_or_else(|| panic!("{rest} passes"));
        assert_eq!(error.line() as usize, 13 + rest.lines().count(), "{rest}: {error}");
    }
    assert!(check("@ask count calls fnd").unwrap_err().to_string().contains("Did you mean `find`?"));
    // It runs, but is not recorded: 0 would be untrue.
    assert!(check("@ask count calls apply").is_err());
}

#[test]
fn a_real_name_that_this_run_does_not_use_is_no_mistake() {
    let idle = "@page\n@scenario\nsystem arena\ntick\n";
    for rest in ["@ask count calls resolve", "@ask count logs DROP", &format!("{idle}@ask count calls sweep")]
    {
        assert_eq!(task(rest).key, Answer::Typed("0".into()), "{rest}");
    }
    check("@ask printer DESPAWN\n@choices CombatWorld::despawn CombatWorld::sweep apply").unwrap();
    check("@ask origin\n@choices \"damage a 35 after 3\" \"despawn a\"").unwrap();
}

#[test]
fn what_was_written_in_vain_fails_the_check_and_still_plays() {
    for rest in [
        "@ask finding\n@wrong nothing",
        "@ask fix\n@choices a b",
        "@ask finding\n@option",
        "@ask fix\n@solution",
    ] {
        assert!(check(rest).is_err(), "{rest}");
        task(rest);
    }
}

#[test]
fn a_mistake_has_its_line_and_column() {
    for (rest, line, column, id) in [
        ("@aks line", 14, 1, "did-you-mean"),
        ("@at tick soon", 14, 10, "lesson-not-a-number"),
        ("@at log \"open", 14, 9, "lesson-open-quote"),
        ("@at call", 14, 9, "lesson-missing-word"),
        ("@at end now", 14, 9, "lesson-extra-word"),
        ("@at spawn #3", 14, 5, "lesson-no-moment"),
        ("@set target nothing", 14, 6, "switch-bad-value"),
        ("@hint", 14, 1, "lesson-misplaced"),
        ("@ask finding\n@ask finding", 15, 1, "lesson-second-question"),
        ("@ask choice\n@option\nOnly", 14, 6, "lesson-options"),
        ("@set target handle\n@at branch victim\n@ask line", 16, 6, "lesson-no-code"),
        ("@ask order", 14, 6, "lesson-needs"),
        ("@then call find\n@ask value b.hp", 15, 6, "lesson-mid-line"),
        ("@ask value b.hp\n@choices 0 100", 15, 10, "lesson-not-offered"),
        ("@ask value b.hp\n@wrong 65", 15, 8, "lesson-wrong-is-right"),
        ("@ask fail wrong-occupant\n@solution\ntick", 14, 6, "lesson-nothing-to-do"),
        ("@ask fail used-twice\n@solution\ntick", 14, 6, "lesson-key-refused"),
        ("@ask fix generation-bits", 14, 6, "lesson-no-fix"),
        ("```\n@page", 14, 1, "lesson-open-fence"),
        ("@scenario\nsystem arena\ndespawn nobody", 16, 9, "scenario-unknown-name"),
        ("@scenario\nsystem arena\ntick 9000000", 14, 1, "limit-lesson-events"),
    ] {
        let played = Lesson::parse(&format!("{HEAD}{rest}")).and_then(|lesson| lesson.play(1));
        let error = played.err().unwrap_or_else(|| panic!("{rest} plays"));
        assert_eq!((error.line(), error.column(), &*error.message().id), (line, column, id), "{rest}");
    }
    assert_eq!(Lesson::parse("").unwrap_err().message().id, "lesson-no-version");
    assert_eq!(Lesson::parse("@lesson 3").unwrap_err().message().id, "lesson-other-version");
}

/// Wrong answers of each form, and for a pick, all of them.
fn wrong_answers(task: &Task) -> Vec<Answer> {
    let all = match (&task.form, &task.key) {
        (Form::Pick(choices), _) => (0..choices.len()).map(Answer::Pick).collect(),
        (Form::Repair(repair), _) => (0..repair.edits.len()).map(Answer::Pick).collect(),
        (Form::ProgramLine(_) | Form::Breakpoint(_), _) => {
            return (1..100).map(Answer::Line).filter(|line| task.mark(line).is_err()).collect();
        }
        (_, Answer::Order(order)) => vec![Answer::Order(order.iter().rev().copied().collect())],
        (_, Answer::Line(_)) => vec![Answer::Line(1)],
        (_, Answer::Attached(attached)) => vec![Answer::Attached(!attached)],
        (_, Answer::Scenario(_)) => vec![Answer::Scenario("system arena".into())],
        _ => ["987654", "-987654", "?"].map(|text| Answer::Typed(text.into())).into(),
    };
    all.into_iter().filter(|answer| *answer != task.key).collect()
}

fn assert_plays(lesson: &Lesson, seed: u64, wordings: &[Wording]) {
    for task in lesson.check(seed).unwrap().into_iter().filter_map(|stage| stage.task) {
        let wrongs = wrong_answers(&task);
        assert!(!wrongs.is_empty(), "{:?} has only one answer", task.prompt);
        for said in wrongs.iter().filter_map(|wrong| task.mark(wrong).unwrap_err().computed) {
            assert!(
                wordings
                    .iter()
                    .all(|words| words.has(said.catalogue, &said.id) && !words.text(&said).is_empty())
            );
        }
    }
}

fn wordings() -> [Wording; 2] {
    Language::ALL.map(Wording::new)
}

#[test]
fn every_built_in_lesson_plays_to_its_end_in_both_languages() {
    let paths = files("lessons", "lesson");
    let wordings = wordings();
    assert_eq!(paths.len(), 31);
    for (path, code) in paths.iter().flat_map(|path| Code::ALL.map(|code| (path, code))) {
        let lesson = Lesson::parse_in(&read(path), code).unwrap();
        if lesson.code.unwrap_or_default() != code {
            continue;
        }
        let texts = lesson.pages.iter().flat_map(|page| page.texts()).chain(lesson.program_texts());
        for text in texts.chain([&lesson.title, &lesson.summary]) {
            assert!(Language::ALL.iter().all(|&language| text.has(language)), "{path:?}: {text:?}");
        }
        let seeds = if lesson.is_generated() { 0..20 } else { 0..1 };
        seeds.for_each(|seed| assert_plays(&lesson, seed, &wordings));
    }
}

#[test]
fn the_manual_s_example_is_the_one_that_an_author_starts_from() {
    let manual = read("docs/lessons.md");
    let example = manual.split("````text\n").nth(1).and_then(|rest| rest.split("````").next()).unwrap();
    assert_eq!(example, tickscope_course::example());
}

#[test]
fn a_generated_case_has_one_fault_and_depends_on_its_seed_alone() {
    let lesson =
        Lesson::parse("@lesson 1\n# Case\n@page\n@scenario generated\n@show scenario\n@ask fix").unwrap();
    let mut texts = BTreeSet::new();
    let mut fixes = BTreeSet::new();
    for seed in (0..24).chain([u64::MAX]) {
        let stage = lesson.stage(0, seed).unwrap();
        assert_eq!(kinds(&stage.recording), ["wrong-occupant"]);
        assert_eq!(stage.recording.script().failures.len(), 1);
        assert_eq!(stage.text, lesson.stage(0, seed).unwrap().text);
        fixes.extend(stage.task.map(|task| task.name_of(&task.key)));
        texts.insert(stage.text);
    }
    assert_eq!((texts.len(), fixes.len()), (25, 2));
}

#[test]
fn practice_asks_every_kind_and_each_has_varied_answers() {
    let mut asked = BTreeSet::new();
    let wordings = wordings();
    for seed in 0..80 {
        let lesson = lesson::practice(seed);
        assert_plays(&lesson, seed, &wordings);
        let task = lesson.stage(0, seed).unwrap().task.unwrap();
        asked.insert((lesson.pages[0].question.as_ref().unwrap().kind(), task.name_of(&task.key)));
    }
    for kind in ["value", "count", "finding", "branch", "meant"] {
        assert!(asked.iter().filter(|(asked, _)| asked == kind).count() > 1, "{kind}: {asked:?}");
    }
    assert!(asked.iter().any(|(kind, _)| kind == "fix"));
}

#[test]
fn a_damaged_lesson_never_panics() {
    let text = read("lessons/systems/04-slot-is-not-a-life.lesson");
    let mut random = Random::new(6);
    let mut played = 0;
    for _ in 0..150 {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        for _ in 0..3 {
            let one = random.below(lines.len() as u64) as usize;
            let other = random.below(lines.len() as u64) as usize;
            match random.below(3) {
                0 => lines.swap(one, other),
                1 => lines[one].clear(),
                _ => lines[one] = lines[one].chars().take(other % 12).collect(),
            }
        }
        played += usize::from(Lesson::parse(&lines.join("\n")).and_then(|lesson| lesson.play(1)).is_ok());
    }
    assert!((1..150).contains(&played));
}

#[test]
fn a_recording_with_its_verdicts_hidden_tells_none() {
    let whole = run(&gallery("arena/goblin"));
    let hit = whole.holds().id(0).unwrap();
    let fault = whole.findings().all[0].step;
    let waiting = whole.lives()[whole.holds()[hit].life.unwrap()].ended;
    assert_eq!(Fate::of(&whole.until(waiting, false), hit, waiting), Fate::Doomed);
    assert_eq!(Fate::of(&whole.until(waiting, true), hit, waiting), Fate::Pending);
    assert_eq!(whole.until(waiting, true).last_step(), waiting);
    let hidden = whole.until(whole.last_step(), true);
    assert_eq!(Fate::of(&hidden, hit, fault), Fate::Applied);
    assert!(hidden.findings().all.is_empty() && hidden.script().failures.is_empty());
}

#[test]
fn the_sink_changes_what_is_heard_and_nothing_else() {
    let with = sink::trial(&gallery("arena/goblin"), true).unwrap();
    let without = sink::trial(&gallery("arena/goblin"), false).unwrap();
    assert_eq!((with.lines.len(), without.calls), (5, 0));
    assert_eq!(with.readings().collect::<Vec<_>>(), [("b.hp", "65")]);
    assert!(with.readings().eq(without.readings()));
}

#[test]
fn the_sink_s_code_runs_into_the_test_only_with_a_sink() {
    let running = |attached| {
        let mut texts = Vec::new();
        for sink::Excerpt { lines, running } in sink::code(attached) {
            let marked = lines.iter().filter(|line| running.contains(&line.number));
            texts.extend(
                marked.map(|line| line.spans.iter().map(|span| span.text.as_str()).collect::<String>()),
            );
        }
        texts.iter().map(|text| text.trim().to_owned() + "\n").collect::<String>()
    };
    assert_eq!(sink::code(true).len(), 4);
    expect![[r#"
        Self::default()
        if let Some(sink) = &self.sink {
    "#]]
    .assert_eq(&running(false));
    expect![[r#"
        Self { sink: Some(Rc::new(RefCell::new(Emitter::new(Box::new(sink))))) }
        if let Some(sink) = &self.sink {
        with_emitter(sink, Location::caller(), write);
    "#]]
    .assert_eq(&running(true));
}

#[test]
fn any_space_after_the_mark_makes_a_title() {
    for space in [' ', '\t', '\u{A0}', '\u{3000}'] {
        let lesson = Lesson::parse(&format!("@lesson 1\n#{space}Owners\n@page")).unwrap();
        assert_eq!(lesson.title.get(Language::English).1, "Owners");
    }
}
