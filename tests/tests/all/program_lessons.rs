//! Lessons that stand on programs: their format, their questions, and the course and cases that are made of them.

use std::collections::BTreeSet;

use expect_test::expect;
use tickscope_course::{Answer, Code, Edit, Form, Lesson, Repair, Runs, Shelf, Stage, Task, Text, Trial};
use tickscope_format::wording::{Language, Wording};
use tickscope_tests::learner::LIBRARY;
use tickscope_tests::read;

fn pinned() -> String {
    read("tests/compat/v2.lesson")
}

/// One page on the pinned program, whose recordings it keeps.
fn with_page(page: &str) -> String {
    let text = pinned();
    format!("@lesson 2\n# Mine\n@page\n{page}\n{}", &text[text.find("@program").unwrap()..])
}

fn task(page: &str, code: Code) -> Task {
    Lesson::parse_in(&with_page(page), code).unwrap().check(1).unwrap().remove(0).task.unwrap()
}

fn why_not(task: &Task, answer: Answer) -> String {
    task.mark(&answer).unwrap_err().computed.unwrap().id.to_string()
}

fn repair(task: &Task) -> Option<&Repair> {
    if let Form::Repair(repair) = &task.form { Some(repair) } else { None }
}

fn played(shelf: Shelf, code: Code) -> Vec<(Lesson, Vec<Stage>)> {
    let lessons = LIBRARY.on(shelf).map(|(_, text)| Lesson::parse_in(text, code).unwrap());
    lessons.map(|lesson| (lesson.clone(), lesson.play(1).unwrap())).collect()
}

#[test]
fn the_pinned_lesson_has_the_same_answers_with_no_runtime() {
    let stages =
        Code::ALL.into_iter().flat_map(|code| Lesson::parse_in(&pinned(), code).unwrap().check(1).unwrap());
    let answers: String =
        stages.filter_map(|stage| stage.task).map(|task| task.name_of(&task.key) + "\n").collect();
    expect![[r#"
        3
        self.items.append(item)
        self.items = kit
        - self.items = kit
        + self.items = list(kit)
        3
        public void Take(string item) => Items.Add(item);
        Items = kit;
        - Items = kit;
        + Items = new(kit);
    "#]]
    .assert_eq(&answers);
}

#[test]
fn each_answer_comes_from_the_run_in_each_language() {
    let pages = [
        "@ask value mira.gold",
        "@at line \"shop.sell\"\n@then call take\n@ask value item",
        "@then call take\n@ask value gold",
        "@ask value guild.kit.count",
        "@ask count calls recruit",
        "@ask count logs \"potion\"",
        "@at line \"gold >= price\"\n@ask line",
        "@at end\n@ask writer mira.gold",
        "@ask stop line \"gold -= price\"",
    ];
    let answers = pages
        .map(|page| Code::ALL.map(|code| task(page, code)).map(|task| task.name_of(&task.key)).join(" | "));
    expect![[r#"
        5 | 5
        potion | potion
        5 | 5
        3 | 3
        2 | 2
        1 | 1
        hero.gold -= price | hero.Gold -= price;
        hero.gold -= price | hero.Gold -= price;
        hero.gold -= price | hero.Gold -= price;"#]]
    .assert_eq(&answers.join("\n"));
}

#[test]
fn a_wrong_line_is_told_why() {
    let line = |text: &str| {
        let source = Lesson::parse(&pinned()).unwrap().stage(0, 1).unwrap().text;
        Answer::Line(source.lines().position(|own| own.contains(text)).unwrap() as u32 + 1)
    };
    let stop = task("@ask stop line \"gold -= price\"", Code::Python);
    assert!(stop.mark(&line("gold >= price")).is_ok());
    let reasons = ["self.gold = 20", "shop.sell(", "append(item)"].map(|text| why_not(&stop, line(text)));
    assert_eq!(reasons, ["wrong-stops-early", "wrong-stops-outside", "wrong-stops-late"]);
    let writer = task("@at end\n@ask writer mira.gold", Code::Python);
    assert_eq!(
        ["self.gold = 20", "print("].map(|text| why_not(&writer, line(text))),
        ["wrong-wrote-earlier", "wrong-never-writes"]
    );
    assert!(
        task("@then call take\n@ask value item", Code::CSharp)
            .mark(&Answer::Typed(" 'Potion' ".into()))
            .is_ok()
    );
}

#[test]
fn a_program_passes_only_if_every_test_ran_to_its_end() {
    let task = task("@ask fix", Code::Python);
    let repair = repair(&task).unwrap();
    let (_, right) = repair.edits.iter().find(|(_, trial)| repair.passes(trial)).unwrap();
    let cut_short =
        Trial { printed: right.printed.trim_end().rsplit_once('\n').unwrap().0.to_owned(), error: None };
    let left_early = Trial { printed: right.own_output().to_owned(), error: None };
    let failed_late = Trial { error: Some("KeyError: 1".into()), ..right.clone() };
    assert!([cut_short, left_early, failed_late].iter().all(|trial| repair.judge(trial).is_err()));
}

#[test]
fn a_mistake_is_told_at_its_line() {
    let sound = with_page("@ask fix");
    let texts = [
        sound.replace("@lesson 2", "@lesson 1"),
        sound.replacen("self.gold = 20", "self.gold = 21", 1),
        sound.replacen("-        self.items = kit", "-        self.things = kit", 1),
        sound.replacen("-        self.items = kit", "self.items = kit", 1),
        sound.replacen("@edit empty", "@edit new-list", 1),
        sound.replacen("```csharp\nvar buyer", "```text\nvar buyer", 1),
        with_page("@use guilt"),
        with_page("@use guild with nothing"),
        with_page("@show slots"),
        with_page("@ask value tom.mana"),
        with_page("@ask guilty \"self\""),
        with_page("@ask count calls sel1"),
        with_page("@ask stop line \"self.gold = 20\" #2"),
        with_page("@ask finding"),
    ];
    let told = texts.map(|text| {
        let play = |code| Lesson::parse_in(&text, code).and_then(|lesson| lesson.check(1)).err();
        let error =
            Code::ALL.into_iter().find_map(play).unwrap_or_else(|| panic!("no mistake in {}", &text[..80]));
        format!("{} -> {}", text.lines().nth(error.line() as usize - 1).unwrap().trim(), error.message())
    });
    expect![[r#"
        @program guild -> `@program` needs the first line `@lesson 2`.
        @program guild -> This Python has no recording, or has changed since. Run `tickscope lesson FILE --record`.
        -        self.things = kit -> The program does not have these lines, in this order, after the edit's earlier ones.
        self.items = kit -> Each line of an edit begins with `-`, `+` or a space.
        @edit new-list -> The name `new-list` is taken already.
        @test -> This needs a block of code with `csharp` after its three backticks.
        @use guilt -> `guilt` is not known here. Use one of: guild. Did you mean `guild`?
        @use guild with nothing -> `nothing` is not known here. Use one of: second-guild, new-list, empty, no-potions.
        @page -> A page on a program can show source, variables, flow and output. Name them with `@show`.
        @ask value tom.mana -> The program has no `tom.mana` at that moment.
        @ask guilty "self" -> 11 lines of the program have this text. Give more of it.
        @ask count calls sel1 -> The program has no `sel1`.
        @ask stop line "self.gold = 20" #2 -> No breakpoint has its first stop there: each line that leads up to it runs earlier too. Move `@at` past those runs, and count the moment from the start of the run, as with `#2`.
        @ask finding -> This kind of question is for scenarios. A program has value, count calls, count logs, result, line, writer, stop, guilty, fix and choice."#]].assert_eq(&told.join("\n"));
}

#[test]
fn a_damaged_recording_is_one_that_is_missing() {
    let text = pinned();
    let (written, runs) = text.split_once("@recordings").unwrap();
    let error = Lesson::parse(&format!("{written}@recordings{}", runs.replace('A', "B")))
        .unwrap()
        .play(1)
        .err()
        .unwrap();
    assert_eq!(error.message().id, "lesson-unrecorded");
}

#[test]
fn the_course_has_no_rust_and_no_switch_and_practises_every_task() {
    for code in Code::ALL {
        let course = played(Shelf::Course, code);
        let pages = || course.iter().flat_map(|(lesson, _)| &lesson.pages);
        assert!(
            course.iter().all(|(lesson, _)| lesson.codes == Code::ALL)
                && pages().all(|page| page.is_program())
        );
        let kinds: BTreeSet<_> =
            pages().filter_map(|page| page.question.as_ref()).map(|question| question.kind()).collect();
        assert!(
            ["line", "value", "writer", "stop", "guilty", "fix"].iter().all(|kind| kinds.contains(*kind)),
            "{kinds:?}"
        );
        assert!(
            pages().flat_map(|page| page.texts()).all(|text| !text.get(Language::English).1.contains("Rust"))
        );
    }
    assert!(
        played(Shelf::Course, Code::CSharp)[2]
            .1
            .iter()
            .any(|stage| stage.text.contains("TraceSink?.Invoke(message)"))
    );
}

#[test]
fn each_fix_has_one_edit_that_passes_and_one_that_only_hides_the_symptom() {
    for (shelf, code) in
        [Shelf::Course, Shelf::Cases].into_iter().flat_map(|shelf| Code::ALL.map(|code| (shelf, code)))
    {
        for (lesson, stages) in played(shelf, code) {
            for repair in stages.iter().filter_map(|stage| repair(stage.task.as_ref()?)) {
                let trials = || repair.edits.iter().map(|(_, trial)| trial);
                assert_eq!(trials().filter(|trial| repair.passes(trial)).count(), 1, "{:?}", lesson.title);
                assert!(trials().any(|trial| repair.hides_symptom(trial)), "{:?}", lesson.title);
            }
        }
    }
}

/// A way to answer a question without understanding it.
type Recipe = Box<dyn Fn(&Stage) -> Option<Answer>>;

fn recipes(typed: BTreeSet<Answer>) -> Vec<Recipe> {
    let lines = (1..100).map(Answer::Line).chain((0..4).map(Answer::Pick));
    let constant = typed
        .into_iter()
        .chain(lines)
        .map(|answer| Box::new(move |_: &Stage| Some(answer.clone())) as Recipe);
    let from_the_end = (0..100).map(|back| -> Recipe {
        Box::new(move |stage| Some(Answer::Line((stage.text.lines().count() as u32).checked_sub(back)?)))
    });
    let marked = (-5..=5).map(|offset| -> Recipe {
        Box::new(move |stage| {
            Some(Answer::Line(stage.recording.place(stage.cursor)?.line.checked_add_signed(offset)?))
        })
    });
    let by_size = [1, -1].map(|sign| -> Recipe {
        let size = move |edit: &Edit| sign * edit.summary().len() as i64;
        Box::new(move |stage| {
            let edits = &repair(stage.task.as_ref()?)?.edits;
            (0..edits.len()).max_by_key(|&index| size(&edits[index].0)).map(Answer::Pick)
        })
    });
    constant.chain(from_the_end).chain(marked).chain(by_size).collect()
}

/// A recipe for a whole case passes no more cases than its answer to any one page does.
#[test]
fn no_fixed_recipe_passes_more_than_a_quarter_of_the_cases() {
    for code in Code::ALL {
        let cases = played(Shelf::Cases, code);
        assert!(cases.len() >= 12 && cases.iter().all(|(_, stages)| stages.len() == 4));
        let keys = cases
            .iter()
            .flat_map(|(_, stages)| stages)
            .filter_map(|stage| Some(stage.task.as_ref()?.key.clone()));
        let recipes = recipes(keys.collect());
        let best = [0, 1, 2, 3].map(|page| {
            let passes = |recipe: &Recipe| {
                let is_right = |stage: &&Stage| {
                    recipe(stage).is_some_and(|answer| stage.task.as_ref().unwrap().mark(&answer).is_ok())
                };
                cases.iter().map(|(_, stages)| &stages[page]).filter(is_right).count()
            };
            recipes.iter().map(passes).max().unwrap()
        });
        assert!(best.iter().any(|&passed| passed <= cases.len() / 4), "{code:?}: {best:?}");
        assert!(best.iter().all(|passed| (1..=cases.len() / 3).contains(passed)), "{code:?}: {best:?}");
    }
}

#[test]
fn no_two_lessons_have_the_name_that_links_and_progress_know_them_by() {
    let names: Vec<_> =
        LIBRARY.on(Shelf::Course).chain(LIBRARY.on(Shelf::Systems)).map(|(name, _)| name).collect();
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
}

#[test]
fn a_worksheet_says_nothing_of_a_screen_and_lists_no_fix() {
    let shelves = [Shelf::Course, Shelf::Cases, Shelf::Systems];
    for (lesson, stages) in
        shelves.into_iter().flat_map(|shelf| Code::ALL.map(|code| played(shelf, code))).flatten()
    {
        let exercises = lesson.worksheet();
        assert!(!exercises.is_empty(), "{:?}", lesson.title);
        for (exercise, language) in
            exercises.iter().flat_map(|own| Language::ALL.map(|language| (own, language)))
        {
            let prompt = match &stages[exercise.page].task.as_ref().unwrap().prompt {
                Text::Written(text) => text.get(language).1.to_owned(),
                Text::Said(said) => Wording::new(language).text(said),
            };
            let printed = (prompt + exercise.text.get(language).1).to_lowercase();
            assert!(
                !["click", "클릭", "press **", "누르"].iter().any(|word| printed.contains(word)),
                "{printed}"
            );
        }
        let printed = || exercises.iter().map(|exercise| &stages[exercise.page]);
        for repair in printed().filter_map(|stage| repair(stage.task.as_ref()?)) {
            assert!(
                repair.edits.iter().all(|(edit, _)| printed().all(|stage| stage.text != *edit.source)),
                "{:?}",
                lesson.title
            );
        }
    }
}

#[test]
fn a_test_that_throws_is_named_with_its_error() {
    let text = with_page("@ask fix");
    let (written, mut runs) = Runs::split(&text);
    let broken = Trial { printed: "--- hidden test ---\n".repeat(2), error: Some("NameError: Crat".into()) };
    Lesson::parse(&text).unwrap().jobs().iter().skip(1).for_each(|job| runs.add_trial(job, &broken));
    let error = Lesson::parse(&runs.after(written)).unwrap().play(1).err().unwrap();
    let second = written.lines().zip(1..).filter(|(line, _)| *line == "@test").nth(1).unwrap().1;
    assert!(error.line() == second && error.to_string().contains("NameError: Crat"), "{error}");
}
