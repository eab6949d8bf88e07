//! Source places: breakpoints on them, and the files that they are matched to.

use tickscope_course::Lesson;
use tickscope_engine::analysis::breakpoints::{Breakpoint, next_stop, suggestions};
use tickscope_engine::analysis::report;
use tickscope_engine::recording::{Recording, Step, read};
use tickscope_engine::view::source::{Footprint, Listing, Match, Misfit, best_match, place_near};
use tickscope_systems::systems::{self, Settings};
use tickscope_tests::{bugs, files, gallery, run};

/// The number of the one line of a built-in file that has `code` in its logic.
fn line_with(path: &str, code: &str) -> u32 {
    let system = systems::find(path.split('/').next().unwrap()).unwrap();
    let listing = system.source(path).unwrap().logic();
    let lines: Vec<_> = listing.lines.iter().filter(|line| line.text().contains(code)).collect();
    assert_eq!(lines.len(), 1, "{path}: {code}");
    lines[0].number
}

/// Each bug, with the file and the text of the line that is wrong.
const GUILTY: [(&str, &str, &str); 23] = [
    ("target slot", "arena/world.rs", "Targeting::Slot => Target::Slot(id),"),
    ("generation-bits 2", "arena/registry.rs", "self.generations[slot] = raised & self.generation_mask;"),
    ("clear-buffer off", "events/damage.rs", "if self.config.clear_buffer {"),
    ("deaths buffer", "events/deaths.rs", "self.death_buffers.insert(owner, vec![event]);"),
    ("drain-queue off", "events/bridge.rs", "if !self.config.drain_queue {"),
    ("death-position reference", "events/deaths.rs", "Carry::Reference => Location::Of(id),"),
    ("hit-source reference", "events/world.rs", "Carry::Reference => Location::Of(attacker),"),
    ("bridge update", "events/game.rs", "self.bridge.update(&mut self.world);"),
    ("complete-writers off", "events/damage.rs", "if self.config.complete_writers && self.writers_busy() {"),
    ("knockback each", "events/damage.rs", "end = self.push(end, hit);"),
    ("arrival unchecked", "stairs/arrivals.rs", "Arrival::Unchecked => true,"),
    ("directions mismatched", "rooms/direction.rs", "let offset = OWN_OFFSETS[d.0];"),
    ("opposite precedence", "rooms/direction.rs", "Direction(d + 2 % 4)"),
    ("share-with opposite", "rooms/borders.rs", "self.behind(room, d)"),
    ("store-at same", "rooms/borders.rs", "StoreAt::Same => d,"),
    ("neighbours by-tree", "rooms/walk.rs", "Neighbours::ByTree => {"),
    ("check-generation off", "reconnect/server.rs", "if self.config.check_generation {"),
    ("session tied", "reconnect/grace.rs", "self.remove(at);"),
    ("resync delta", "reconnect/resume.rs", "diff(&session.sent, &view)"),
    ("handshake-input apply", "reconnect/server.rs", "self.apply(at, packet);"),
    ("grant reusable", "reconnect/resume.rs", "return Ok(());"),
    ("deadline-clock client", "reconnect/grace.rs", "now = session.client_time(now, self.config.grace);"),
    ("restart forget", "reconnect/grace.rs", "self.remove(at);"),
];

/// The file and the text of the line that Source marks at `step`.
fn marked(recording: &Recording, step: Step) -> (&str, String) {
    let place = recording.place(step).unwrap();
    let file = systems::find(recording.header().system.unwrap()).unwrap().source(place.file).unwrap();
    (place.file, file.logic().line(place.line).unwrap().text().trim().to_owned())
}

#[test]
fn the_story_of_each_bug_cites_the_line_that_is_wrong_and_stepping_stops_there() {
    let names: Vec<_> = bugs().iter().map(|(_, switch, bug)| format!("{switch} {bug}")).collect();
    assert_eq!(names, GUILTY.map(|(bug, ..)| bug));
    let mut unseen = names;
    for path in files("scenarios", "tick") {
        let text = tickscope_tests::read(&path);
        if !text.contains("\nset ") {
            continue;
        }
        let recording = run(&text);
        let settings = Settings::of(&recording.header()).unwrap();
        let [(switch, value)] = settings.bugs().collect::<Vec<_>>()[..] else { continue };
        let bug = format!("{} {value}", switch.name);
        let (_, file, code) = GUILTY.into_iter().find(|guilty| guilty.0 == bug).unwrap();
        for finding in report::all_findings(&recording) {
            let said = format!("`{bug}` took effect");
            let cited = finding.story.iter().find(|clause| clause.message.to_string().starts_with(&said));
            let cited = cited.unwrap_or_else(|| panic!("{}: {:#?}", path.display(), finding.story));
            assert_eq!(marked(&recording, cited.step), (file, code.to_owned()), "{bug}");
            assert_eq!(cited.at.as_deref(), recording.at(cited.step));
            let line = recording.place(cited.step).unwrap().line;
            assert!(stops(&recording, file, line).contains(&cited.step), "{bug}");
            unseen.retain(|name| *name != bug);
        }
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn a_story_cites_the_time_that_the_line_ran_for_its_own_item() {
    let recording = run("system arena\nset target slot\nspawn a hp 9\nspawn b hp 9\ndamage b 1 after 9\n\
        damage a 1 after 1\ndamage b 1 after 9\ndespawn a\nspawn c hp 9\ntick\n");
    let first = &report::finding(&recording, 0).story[0];
    assert_eq!((first.line, first.message.to_string().as_str()), (6, "`target slot` took effect at T0."));
}

#[test]
fn a_lesson_page_that_asks_about_a_field_shows_the_file_that_has_it() {
    for (name, page, field) in
        [("01-owners", 3, "self.generations"), ("02-follow-one-value", 3, "self.pending")]
    {
        let lesson = Lesson::parse(&tickscope_tests::read(format!("lessons/systems/{name}.lesson"))).unwrap();
        let stage = lesson.stage(page - 1, 1).unwrap();
        let place = place_near(&stage.recording, stage.cursor).unwrap();
        let listing = systems::find("arena").unwrap().source(place.file).unwrap().logic();
        let mut function = listing.lines[listing.row_of(place.line).unwrap()..].split(|line| line.is_blank());
        assert!(function.next().unwrap().iter().any(|line| line.text().contains(field)), "{name}");
    }
}

fn stops(recording: &Recording, file: &str, line: u32) -> Vec<Step> {
    let stop = [Breakpoint::Source { file: file.into(), line }];
    let walk = |from, forward| {
        let next = |&step: &Step| next_stop(recording, &stop, step, forward);
        std::iter::successors(Some(from), next).skip(1).collect::<Vec<_>>()
    };
    let mut back = walk(recording.len() as Step, false);
    back.reverse();
    assert_eq!(walk(0, true), back);
    back
}

#[test]
fn a_breakpoint_stops_once_for_each_execution_of_its_line() {
    let crowd = "system events\ncrowd bats count 7 hp 5\nspawn orc hp 9\nplayer hero hp 100\nattack bats hero 1\n\
 attack hero orc 1\ntick 200\n";
    for (text, file, code, times) in [
        (&*gallery("arena/goblin"), "arena/world.rs", "entity.hp = ", 1),
        (&gallery("arena/goblin"), "arena/world.rs", "let hit = ScheduledDamage", 1),
        (&gallery("arena/goblin"), "arena/world.rs", "Targeting::Slot =>", 1),
        (&gallery("arena/goblin"), "arena/world.rs", "self.now += 1", 3),
        (&gallery("arena/goblin"), "arena/world.rs", "pub fn spawn", 2),
        (crowd, "events/world.rs", "self.bodies.insert", 9),
        (crowd, "events/world.rs", "let attack = ", 2),
        (crowd, "events/damage.rs", "total = total", 8),
        (crowd, "events/damage.rs", "self.hit_buffers.remove", 2),
        (crowd, "events/game.rs", "now += 1", 200),
    ] {
        assert_eq!(stops(&run(text), file, line_with(file, code)).len(), times, "{code}");
    }
}

#[test]
fn a_games_line_stops_once_for_each_round_of_a_loop() {
    let round = |id| {
        format!(
            "{{\"ev\":\"spawn\",\"id\":{id},\"at\":\"Game.cs:4\"}}\n\
             {{\"ev\":\"hold\",\"ref\":\"r{id}\",\"id\":{id},\"at\":\"Game.cs:4\"}}\n"
        )
    };
    let trace = format!("{{\"ev\":\"tick\"}}\n{}", (0..500).map(round).collect::<String>());
    assert_eq!(stops(&read(trace.as_bytes()).unwrap(), "Game.cs", 4), Vec::from_iter((1..1000).step_by(2)));
}

#[test]
fn run_to_takes_a_place_however_it_is_typed_and_says_when_nothing_matches() {
    let recording = run(&gallery("arena/goblin"));
    let line = line_with("arena/world.rs", "entity.hp = ");
    let at = |line| Breakpoint::Source { file: "arena/world.rs".into(), line };
    for file in ["world.rs", " World.RS", "arena/world.rs", r"C:\src\arena\world.rs"] {
        for column in ["", ":13"] {
            let found = suggestions(&recording, &format!("{file}:{line}{column}"), 9);
            assert_eq!((found.stops, found.remark), (vec![at(line)], None), "{file}");
        }
    }
    let found = suggestions(&recording, &format!("world.rs:{}", line + 1), 9);
    assert_eq!(found.stops[0], at(line));
    assert!(found.remark.unwrap().to_string().starts_with("No event was recorded at `world.rs:"));
    let found = suggestions(&recording, "nowhere.rs:3", 9);
    assert!(found.stops.is_empty() && found.remark.unwrap().to_string().contains("`nowhere.rs:3`"));
    let all = suggestions(&recording, "", 999).stops.len();
    assert!(
        suggestions(&recording, "", 2).remark.unwrap().to_string().starts_with(&format!("{} more", all - 2))
    );
}

#[test]
fn a_given_file_is_doubtful_when_its_folders_differ_or_it_has_a_rival() {
    for (recorded, given, expected) in [
        ("/home/a/game/src/Bow.cs", &["Bow.cs"][..], Some((0, false))),
        (r"C:\game\Src\Bow.cs", &["old/Bow.cs", "/game/src/bow.cs"], Some((1, false))),
        ("res://src/bow.gd", &["game/src/bow.gd"], Some((0, false))),
        ("./main.py", &["game/main.py"], Some((0, false))),
        ("../lib/bow.c", &["game/lib/bow.c"], Some((0, false))),
        ("/home/a/game/src/Bow.cs", &["other/src/Bow.cs"], Some((0, true))),
        ("game/Bow.cs", &["other/Bow.cs", "Bow.cs"], Some((1, false))),
        ("Bow.cs", &["a/Bow.cs", "b/Bow.cs"], Some((0, true))),
        ("Bow.cs", &["Crossbow.cs"], None),
        ("", &["Bow.cs"], None),
    ] {
        let expected = expected.map(|(index, is_doubtful)| Match { index, is_doubtful });
        assert_eq!(best_match(recorded, given.iter().copied()), expected, "{recorded} {given:?}");
    }
}

#[test]
fn a_file_fits_only_if_it_has_code_on_every_recorded_line() {
    let listing = Listing::new("game.py", "aim()\n\n# then\nshoot()\n");
    assert_eq!(Misfit::find(&listing, &[1, 4]), None);
    assert_eq!(Misfit::find(&listing, &[1, 5]), Some(Misfit::TooShort { line: 5, length: 4 }));
    assert_eq!(Misfit::find(&listing, &[1, 3]), Some(Misfit::NoCode { line: 3 }));
    assert_eq!((listing.row_of(0), listing.row_of(4), listing.row_of(5)), (None, Some(3), None));
}

#[test]
fn another_run_of_a_program_is_told_from_another_program() {
    let footprint = |file: &str, lines: &[u32]| {
        let event = |line| format!("{{\"ev\":\"tick\",\"at\":\"{file}:{line}\"}}\n");
        Footprint::of(&read(lines.iter().map(event).collect::<String>().as_bytes()).unwrap())
    };
    let first = footprint("Game.cs", &[3, 8, 20, 31]);
    assert!(first.resembles(&footprint("Game.cs", &[3, 8, 20, 31, 40, 41, 42, 43, 44])));
    assert!(first.resembles(&footprint("Game.cs", &[8])));
    assert!(!first.resembles(&footprint("Game.cs", &[3, 9, 21, 32])));
    assert!(!first.resembles(&footprint("other/Game.cs", &[3, 8, 20, 31])));
}
