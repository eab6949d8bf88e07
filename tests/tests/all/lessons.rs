//! The lesson format, marking, and what is generated from a seed.

use std::collections::BTreeSet;

use tickscope_course as lesson;
use tickscope_course::{Answer, Form, Lesson, Task, sink};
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
    assert_eq!(typed("lots"), "The answer is a whole number. Think.");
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

#[test]
fn a_narrow_generation_has_two_cures_and_a_slightly_wider_one_is_neither() {
    let text = "system arena\nset generation-bits 1\nspawn a hp 9\ndamage a 1 after 1\n\
        repeat 2\ndespawn E0\nspawn b hp 9\nend\ntick";
    let task = task(&format!("@page\n@scenario\n{text}\n@ask fix"));
    let set = |switch, value| Answer::Scenario(edit::set_switch(text, switch, value));
    assert!(task.mark(&set("generation-bits", "64")).is_ok() && task.mark(&set("target", "sweep")).is_ok());
    assert!(reason(&task, set("generation-bits", "2")).contains("The cause is still there"));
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
    assert_eq!(Lesson::parse("@lesson 2").unwrap_err().message().id, "lesson-other-version");
}

/// Wrong answers of each form, and for a pick, all of them.
fn wrong_answers(task: &Task) -> Vec<Answer> {
    let all = match (&task.form, &task.key) {
        (Form::Pick(choices), _) => (0..choices.len()).map(Answer::Pick).collect(),
        (_, Answer::Order(order)) => vec![Answer::Order(order.iter().rev().copied().collect())],
        (_, Answer::Line(_)) => vec![Answer::Line(1)],
        (_, Answer::Attached(attached)) => vec![Answer::Attached(!attached)],
        (_, Answer::Scenario(_)) => vec![Answer::Scenario("system arena".into())],
        _ => ["987654", "-987654", "?"].map(|text| Answer::Typed(text.into())).into(),
    };
    all.into_iter().filter(|answer| *answer != task.key).collect()
}

fn assert_plays(lesson: &Lesson, seed: u64, wordings: &[Wording]) {
    for task in lesson.play(seed).unwrap().into_iter().filter_map(|stage| stage.task) {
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
    Language::ALL.map(|language| tickscope_systems::systems::wording(language))
}

#[test]
fn every_built_in_lesson_plays_to_its_end_in_both_languages() {
    let (paths, wordings) = (files("lessons", "lesson"), wordings());
    assert_eq!(paths.len(), 10);
    for path in paths {
        let lesson = Lesson::parse(&read(&path)).unwrap();
        let texts = lesson.pages.iter().flat_map(|page| page.texts());
        for text in texts.chain([&lesson.title, &lesson.summary]) {
            assert!(Language::ALL.iter().all(|&language| text.has(language)), "{path:?}: {text:?}");
        }
        let seeds = if lesson.is_generated() { 0..20 } else { 0..1 };
        seeds.for_each(|seed| assert_plays(&lesson, seed, &wordings));
    }
}

#[test]
fn the_manual_s_example_plays() {
    let manual = read("docs/lessons.md");
    let example = manual.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_plays(&Lesson::parse(example).unwrap(), 1, &wordings());
}

#[test]
fn a_generated_case_has_one_fault_and_depends_on_its_seed_alone() {
    let lesson =
        Lesson::parse("@lesson 1\n# Case\n@page\n@scenario generated\n@show scenario\n@ask fix").unwrap();
    let (mut texts, mut fixes) = (BTreeSet::new(), BTreeSet::new());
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
    let (mut asked, wordings) = (BTreeSet::new(), wordings());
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
    let (text, mut random) = (read("lessons/04-slot-is-not-a-life.lesson"), Random::new(6));
    let mut played = 0;
    for _ in 0..150 {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        for _ in 0..3 {
            let (one, other) =
                (random.below(lines.len() as u64) as usize, random.below(lines.len() as u64) as usize);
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
fn a_veiled_recording_tells_no_verdict() {
    let whole = run(&gallery("arena/goblin"));
    let (hit, fault) = (whole.holds().id(0).unwrap(), whole.findings().all[0].step);
    let waiting = whole.lives()[whole.holds()[hit].life.unwrap()].ended;
    assert_eq!(Fate::of(&whole.until(waiting, false), hit, waiting), Fate::Doomed);
    assert_eq!(Fate::of(&whole.until(waiting, true), hit, waiting), Fate::Pending);
    assert_eq!(whole.until(waiting, true).last_step(), waiting);
    let veiled = whole.until(whole.last_step(), true);
    assert_eq!(Fate::of(&veiled, hit, fault), Fate::Applied);
    assert!(veiled.findings().all.is_empty() && veiled.script().failures.is_empty());
}

#[test]
fn the_sink_changes_what_is_heard_and_nothing_else() {
    let [with, without] =
        [true, false].map(|attached| sink::trial(&gallery("arena/goblin"), attached).unwrap());
    assert_eq!((with.lines.len(), without.calls), (5, 0));
    assert_eq!(with.readings().collect::<Vec<_>>(), [("b.hp", "65")]);
    assert!(with.readings().eq(without.readings()));
    let code = sink::code();
    let running = |attached| code.iter().flatten().filter(|line| sink::runs(line, attached)).count();
    assert_eq!((code.len(), running(true), running(false)), (4, 3, 2));
}

#[test]
fn any_space_after_the_mark_makes_a_title() {
    for space in [' ', '\t', '\u{A0}', '\u{3000}'] {
        let lesson = Lesson::parse(&format!("@lesson 1\n#{space}Owners\n@page")).unwrap();
        assert_eq!(lesson.title.get(Language::English).1, "Owners");
    }
}
