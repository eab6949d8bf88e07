use tickscope_engine::analysis::why::{Explanation, Question};
use tickscope_engine::analysis::{report, why};
use tickscope_engine::recording::{Recording, Step};
use tickscope_format::event::Event;
use tickscope_systems::random::Random;
use tickscope_systems::search::Search;
use tickscope_systems::systems;
use tickscope_tests::{assert_passes, gallery, kinds, run, run_mended, run_with, settings};

const BLOCKED: &str = "The way is blocked.";

fn play(lines: &str) -> Recording {
    run(&format!("system stairs\n{}\n", lines.replace("; ", "\n")))
}

/// The log lines that contain `words`, with their steps.
fn said<'a>(recording: &'a Recording, words: &str) -> Vec<(Step, &'a str)> {
    let lines = (0..=recording.last_step()).filter_map(|step| Some((step, recording.log_text(step)?)));
    lines.filter(|(_, text)| text.contains(words)).collect()
}

fn texts<'a>(recording: &'a Recording, words: &str) -> Vec<&'a str> {
    said(recording, words).into_iter().map(|(_, text)| text).collect()
}

fn why_blocked(recording: &Recording) -> Vec<Explanation> {
    let explain = |(step, _)| why::explain(recording, &Question::Event(step), step);
    said(recording, BLOCKED).into_iter().map(explain).collect()
}

/// The arms taken on the way to the event that is explained.
fn arms<'a>(recording: &'a Recording, explanation: &Explanation) -> Vec<&'a str> {
    let arm = |step| match recording.event(step) {
        Event::Branch(branch) => Some(branch.taken),
        _ => None,
    };
    explanation.because.iter().filter_map(|clause| arm(clause.step)).collect()
}

#[test]
fn the_wolf_arrives_dead_only_when_unchecked() {
    let text = gallery("stairs/dead-arrival");
    let recording = run(&text);
    assert_eq!(kinds(&recording), ["use-after-despawn"]);
    assert_eq!(texts(&recording, "ARRIVE"), ["T7 ARRIVE Wolf on floor 2"]);
    assert_eq!(texts(&recording, BLOCKED), ["T8 The way is blocked."]);
    for (fix, dropped) in [("check-alive", "T7"), ("purge", "T5")] {
        let recording = run_with(&text, &[("arrival", fix)]);
        assert_passes(&recording);
        assert_eq!(texts(&recording, "ARRIVE"), ["T7 ARRIVE Orc on floor 2"]);
        assert_eq!(texts(&recording, "DROP"), [format!("{dropped} DROP Wolf is dead, and leaves the list")]);
    }
}

#[test]
fn the_dead_wolf_looks_like_a_chaser_but_never_moves_and_keeps_the_others_out() {
    let after = "go east\ngo east\ntick 5\nexpect a.floor = 2\nexpect a.x = 2\nexpect a.y = 2\n\
                 expect a.dead = true\nexpect a.hostile = true\nexpect a.sees_player = true\nexpect b.listed = true\n";
    let recording = run(&gallery("stairs/dead-arrival").replace("expect b.hp = 2\n", after));
    assert_eq!(report::expectations(&recording).filter(|expectation| expectation.ok).count(), 8);
}

#[test]
fn why_names_the_branch_that_printed_each_blocked_line() {
    let recording = run(&gallery("stairs/one-message"));
    let explanations = why_blocked(&recording);
    let taken: Vec<_> = explanations.iter().map(|explanation| arms(&recording, explanation)).collect();
    assert_eq!(
        taken,
        [
            &["try to move", "blocked by edge"][..],
            &["try to move", "go on", "blocked by wall"],
            &["try to move", "go on", "go on", "blocked by entity"]
        ]
    );
    let line = |explanation: &Explanation| recording.place(explanation.answer.step).unwrap().line;
    assert!(explanations.iter().map(line).is_sorted_by(|earlier, later| earlier < later));
    // A wall has no past to tell.
    assert_eq!(explanations[1].because.len(), 3);
}

#[test]
fn why_goes_on_from_the_blocked_line_to_the_moment_the_wolf_was_listed() {
    let recording = run(&gallery("stairs/dead-arrival"));
    let [explanation] = &why_blocked(&recording)[..] else { panic!("the way is blocked once") };
    assert!(explanation.answer.message.to_string().contains("Dungeon::try_move"));
    assert_eq!(arms(&recording, explanation).last(), Some(&"blocked by entity"));
    let story: Vec<_> = explanation.because[4..].iter().map(|clause| clause.step).collect();
    let [_spawned, listed, died, arrived] = story[..] else { panic!("{explanation:?}") };
    assert_eq!([listed, died, arrived].map(|step| recording.tick_at(step)), [2, 5, 7]);
    let Event::Hold(hold) = recording.event(listed) else { panic!("{explanation:?}") };
    assert_eq!(hold.container, Some("arrival list of floor 2"));
    assert_eq!(recording.label(recording.about(listed).life.unwrap()), "Wolf");
    assert_eq!(recording.function(recording.about(listed).frame.unwrap()), "Dungeon::enlist");
}

#[test]
fn without_a_kill_followers_arrive_one_at_a_time_fastest_first() {
    for arrival in ["check-alive", "purge", "unchecked"] {
        let recording = run_with(&gallery("stairs/followers"), &[("arrival", arrival)]);
        assert_passes(&recording);
        assert_eq!(
            texts(&recording, "ARRIVE"),
            ["T3 ARRIVE Wolf on floor 2", "T4 ARRIVE Orc on floor 2", "T5 ARRIVE Slug on floor 2"]
        );
    }
}

#[test]
fn only_chasers_beside_the_stair_are_listed_and_only_once() {
    assert_passes(&play(
        "monster near at 2 1; monster calm at 4 2 peaceful; monster far at 5 1 speed 1; \
         stairs; stairs; stairs; expect arrivals.2 = 1; expect near.listed = true; expect near.floor = 1",
    ));
}

#[test]
fn followers_go_up_too_and_equals_keep_their_order() {
    let recording = play("stairs; monster a at 2 2; monster b at 4 2; stairs; go east; go east");
    assert_eq!(texts(&recording, "ARRIVE"), ["T3 ARRIVE a on floor 1", "T4 ARRIVE b on floor 1"]);
}

#[test]
fn a_monster_acts_once_for_every_sixty_points_and_only_on_the_players_floor() {
    for (speed, hp) in [(30, 48), (60, 46), (90, 44), (240, 34)] {
        assert_passes(&play(&format!(
            "monster a at 2 2 speed {speed}; tick 4; expect player.hp = {hp}; \
             stairs; tick 9; expect player.hp = {hp}"
        )));
    }
}

#[test]
fn a_wall_or_distance_hides_the_player() {
    assert_passes(&play(
        "floor 1; .#>.......; end; monster hidden at 0 0; monster far at 9 0; tick; \
         expect hidden.sees_player = false; expect far.sees_player = false; expect far.x = 9; \
         go east; expect far.sees_player = true; expect far.x = 8",
    ));
}

#[test]
fn a_refusal_gives_its_reason_and_records_nothing_else() {
    let wide = format!("floor 1; >{}; end", ".".repeat(40));
    for (lines, reason) in [
        ("floor 1; end", "floor 1 needs one stair (>), and has 0"),
        ("floor 2; <<; end", "floor 2 needs one stair (<), and has 2"),
        ("floor 2; <@; end", "tile 1,0 is '@', but floor 2 is drawn with # . <"),
        ("floor 1; >.; .é; end", "tile 1,1 is 'é', but floor 1 is drawn with # . > @"),
        ("floor 1; >..; ..; end", "row 1 has 2 tiles, but row 0 has 3"),
        ("floor 1; @>@; end", "tile 2,0 is a second player (@)"),
        (&wide, "a floor has a limit of 40 columns and 20 rows"),
        ("tick; floor 1; >; end", "a floor is drawn once, before any monster or turn"),
        ("go east; stairs", "the player is at 4,2, and the stair is at 3,2"),
        ("monster a at 0 0", "tile 0,0 of floor 1 is a wall"),
        ("monster a floor 2 at 3 2", "tile 3,2 of floor 2 is the stair"),
        ("monster a at 4294967297 1", "tile 4294967297,1 of floor 1 is off the map"),
        ("go east; monster a at 4 2", "tile 4,2 of floor 1 is taken"),
        ("monster a at 1 1 hp 0", "hp must be at least 1"),
        ("monster a at 1 1 speed 241", "speed must be from 1 to the limit of 240"),
        ("monster Player at 1 1", "the name player is taken"),
        ("repeat 200; monster a at 2 2; go west; end; monster a at 2 2", "a run has a limit of 200 monsters"),
    ] {
        let recording = play(lines);
        let reasons: Vec<_> = report::refusals(&recording).map(|refusal| refusal.reason.to_owned()).collect();
        assert_eq!(reasons, [reason]);
        assert!(matches!(recording.event(recording.last_step() - 1), Event::Command { .. }), "{lines}");
    }
}

#[test]
fn search_shrinks_the_bug_to_a_few_commands_from_any_seed() {
    for seed in 0..10 {
        let settings = settings(systems::named("stairs").unwrap(), &[("arrival", "unchecked")], seed);
        let found = Search::new(settings).finish().expect("a failing scenario");
        assert_eq!(kinds(&run(&found.scenario)), ["use-after-despawn"]);
        assert!(found.commands <= 12, "{}", found.scenario);
        assert_passes(&run_mended(&found.scenario));
    }
}

fn wild_floor(random: &mut Random, number: u64) -> String {
    let width = 1 + random.below(5);
    let height = 1 + random.below(4);
    let mut tiles: Vec<_> = (0..width * height).map(|_| if random.one_in(6) { '#' } else { '.' }).collect();
    for mark in [if number == 1 { '>' } else { '<' }, *random.pick(&['.', '.', '.', '@', '늑']).unwrap()] {
        tiles[random.below(width * height) as usize] = mark;
    }
    let rows: Vec<String> = tiles.chunks(width as usize).map(String::from_iter).collect();
    format!("floor {number}\n{}\nend", rows.join("\n"))
}

fn wild_line(random: &mut Random) -> String {
    let mut number = || *random.pick(&[0, 1, 1, 1, 2, 2, 2, 3, 3, 4, -1, 240, i64::MAX, i64::MIN]).unwrap();
    let [x, y, speed, hp] = [(); 4].map(|()| number());
    let way = random.pick(&["north", "south", "west", "east", "northwest", "southeast"]).unwrap();
    match random.below(16) {
        0 => format!("monster E1 floor 2 at {x} {y} speed {speed} hp {hp}"),
        1..=4 => format!("monster a at {x} {y}"),
        5..=9 => "stairs".to_owned(),
        10 => format!("expect E{}.floor = 1\nexpect arrivals.{x} = 0", y.unsigned_abs()),
        11 => wild_floor(random, 1),
        _ => format!("go {way}"),
    }
}

#[test]
fn under_wild_commands_both_fixes_play_alike_and_give_no_finding() {
    let mut caught = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut lines =
            vec!["system stairs".to_owned(), wild_floor(&mut random, 1), wild_floor(&mut random, 2)];
        lines.extend((0..80).map(|_| wild_line(&mut random)));
        let text = lines.join("\n");
        let [checked, purged, unchecked] =
            ["check-alive", "purge", "unchecked"].map(|arrival| run_with(&text, &[("arrival", arrival)]));
        assert_eq!([kinds(&checked), kinds(&purged)].concat(), [""; 0], "{text}");
        let [checked, purged] = [&checked, &purged]
            .map(|run| texts(run, "").into_iter().filter(|line| !line.contains("DROP")).collect::<Vec<_>>());
        assert_eq!(checked, purged, "{text}");
        caught += kinds(&unchecked).len();
    }
    assert!(caught > 0, "the commands never got as far as the bug");
}
