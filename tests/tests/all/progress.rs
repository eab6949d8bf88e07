//! A learner's progress: what it keeps, and how the copies of two tabs merge.

use tickscope_course::{Answer, Case, Progress, Work};
use tickscope_systems::random::Random;
use tickscope_tests::read;

const PAGES: usize = 3;

fn case(page: usize, seed: u64) -> Case<'static> {
    Case { lesson: "case", page, seed, is_seeded: true, code: None }
}

fn typed(text: &str) -> Answer {
    Answer::Typed(text.to_owned())
}

fn solve(progress: &mut Progress, case: Case<'_>, answer: &str) {
    progress.visit(case, PAGES);
    progress.accept(case, typed(answer));
}

fn ticks(progress: &Progress) -> Vec<usize> {
    progress.lesson("case").into_iter().flat_map(|lesson| lesson.done(PAGES)).collect()
}

fn merged(one: &Progress, other: &Progress) -> Progress {
    let mut merged = one.clone();
    merged.merge(other.clone());
    merged
}

fn pinned() -> (serde_json::Value, Progress) {
    let storage: serde_json::Value = serde_json::from_str(&read("tests/compat/v1.storage.json")).unwrap();
    let stored = storage["tickscope.progress"].clone();
    (stored["lessons"].clone(), serde_json::from_value(stored).unwrap())
}

/// Anything that a tab can do, over so few names that tabs often clash.
fn change(progress: &mut Progress, random: &mut Random) {
    let lesson = ["case", "practice"][random.below(2) as usize];
    let case =
        Case { lesson, page: random.below(2) as usize, seed: random.below(2), is_seeded: true, code: None };
    let answer = typed(&random.below(3).to_string());
    progress.visit(case, if random.one_in(12) { PAGES + 1 } else { PAGES });
    match random.below(18) {
        0 => progress.reset(lesson),
        1 => progress.remove(lesson),
        2 | 3 => progress.add_own(lesson, "text"),
        4 | 5 => progress.finish(case),
        6..=9 => progress.draft(case, (!random.one_in(3)).then_some(answer)),
        10 => progress.reveal(case),
        11 => progress.note_hints(case, random.below(3) as u32),
        12 | 13 => progress.note_try(case, answer, random.one_in(2)),
        _ => progress.accept(case, answer),
    }
}

#[test]
fn tabs_agree_whatever_the_order_in_which_they_hear_of_each_other() {
    let start = pinned().1;
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut tabs = [start.clone(), start.clone(), Progress::default()];
        for _ in 0..random.below(20) {
            let tab = random.below(3) as usize;
            let before = tabs[tab].clone();
            if random.one_in(5) {
                tabs[tab] = merged(&before, &tabs[random.below(3) as usize]);
            } else {
                change(&mut tabs[tab], &mut random);
            }
            assert_eq!(
                merged(&before, &tabs[tab]),
                tabs[tab],
                "seed {seed}: what was stored undoes a change"
            );
        }
        let [a, b, c] = &tabs;
        assert_eq!(merged(a, a), *a, "seed {seed}");
        assert_eq!(merged(a, b), merged(b, a), "seed {seed}");
        assert_eq!(merged(&merged(a, b), c), merged(a, &merged(b, c)), "seed {seed}");
        assert_eq!(serde_json::from_str::<Progress>(&serde_json::to_string(a).unwrap()).unwrap(), *a);
    }
}

#[test]
fn what_the_first_release_stored_is_read_whole() {
    let (lessons, mut progress) = pinned();
    assert_eq!(serde_json::to_value(&progress).unwrap()["lessons"], lessons);
    assert_eq!(progress.lesson("practice").unwrap().solved(), 17);
    let own = Case { lesson: "own-2a0a349df0c975f4", page: 1, seed: 8, is_seeded: false, code: None };
    progress.visit(own, 2);
    assert_eq!(progress.work(own), Work::Solved(None));
    assert_eq!(progress.lesson(own.lesson).unwrap().done(2).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn every_form_of_stored_answer_is_read() {
    let progress: Progress = serde_json::from_str(&read("tests/compat/v1-answers.progress.json")).unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|page| progress.work(case(page, 7))),
        [
            Work::Solved(Some(&typed("85 hp"))),
            Work::Solved(Some(&Answer::Pick(1))),
            Work::Solved(Some(&Answer::Line(122))),
            Work::Draft(&Answer::Order(vec![2, 0])),
            Work::Draft(&Answer::Scenario("system arena\ntick".into())),
            Work::Draft(&Answer::Attached(false)),
            Work::Solved(None),
        ]
    );
    assert_eq!(progress.resets("case"), 1);
    assert!(progress.own_lessons()[0].contains("# Mine"));
}

#[test]
fn a_case_that_the_first_release_counted_is_answered_and_not_counted_again() {
    let stored = r#"{"lessons":{"case":{"page":0,"seed":42,"pages":3,"done":[0],"solved":17}}}"#;
    let mut progress: Progress = serde_json::from_str(stored).unwrap();
    solve(&mut progress, case(0, 43), "1");
    assert_eq!(progress.work(case(0, 42)), Work::Solved(None));
    solve(&mut progress, case(0, 42), "1");
    assert_eq!(progress.lesson("case").unwrap().solved(), 18);
}

#[test]
fn another_seed_keeps_the_ticks_and_asks_afresh() {
    let mut progress = Progress::default();
    solve(&mut progress, case(1, 7), "85 hp");
    progress.visit(case(1, 8), PAGES);
    assert_eq!(ticks(&progress), [1]);
    assert_eq!(progress.work(case(1, 8)), Work::Untouched);
    assert_eq!(progress.work(case(1, 7)), Work::Solved(Some(&typed("85 hp"))));
}

#[test]
fn a_second_try_that_is_given_up_leaves_the_first_answer() {
    let mut progress = Progress::default();
    solve(&mut progress, case(1, 7), "85");
    progress.draft(case(1, 7), Some(typed("8")));
    assert_eq!(progress.work(case(1, 7)), Work::Draft(&typed("8")));
    progress.draft(case(1, 7), None);
    assert_eq!(progress.work(case(1, 7)), Work::Solved(Some(&typed("85"))));
}

#[test]
fn two_tabs_add_up_and_count_each_case_once() {
    let mut one = Progress::default();
    let mut other = Progress::default();
    solve(&mut one, case(0, 1), "a");
    solve(&mut one, case(1, 1), "b");
    solve(&mut other, case(1, 1), "b");
    solve(&mut other, case(2, 1), "c");
    let both = merged(&one, &other);
    assert_eq!(ticks(&both), [0, 1, 2]);
    assert_eq!(both.lesson("case").unwrap().solved(), 3);
}

#[test]
fn a_reset_or_a_removal_wins_over_a_tab_that_has_not_heard_of_it() {
    let mut stale = Progress::default();
    solve(&mut stale, case(0, 1), "a");
    stale.add_own("case", "its text");
    let mut reset = stale.clone();
    let mut removed = stale.clone();
    reset.reset("case");
    removed.remove("case");
    solve(&mut stale, case(1, 1), "b");
    solve(&mut reset, case(2, 1), "c");

    let after_reset = merged(&stale, &reset);
    assert_eq!(ticks(&after_reset), [2]);
    assert_eq!(after_reset.work(case(0, 1)), Work::Untouched);
    assert_eq!(after_reset.own_lessons(), ["its text"]);
    let after_removal = merged(&stale, &removed);
    assert!(ticks(&after_removal).is_empty() && after_removal.own_lessons().is_empty());
}
