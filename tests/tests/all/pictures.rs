//! What each system's picture reads from a recording, and where it puts it.

use std::fmt::Write;

use expect_test::expect;
use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{LifeId, Recording, Step};
use tickscope_engine::slices::{Meter, at_once};
use tickscope_engine::view::selection::Selection;
use tickscope_engine::view::slots::SlotTable;
use tickscope_format::event::Event;
use tickscope_systems::pictures::events::{self, Camera, Caption, Field, Label, PhaseCall};
use tickscope_systems::pictures::reconnect::{Diagram, Moment, Player, SessionState, compare_views};
use tickscope_systems::pictures::rooms::{Flaw, Plan, Projection};
use tickscope_systems::pictures::stairs::{self, Arrangement, Floor, Layout, Standing};
use tickscope_systems::pictures::{Size, Viewpoint};
use tickscope_systems::scenario::restore_glossary;
use tickscope_tests::{files, gallery, read, run, run_mended};

const DESKTOP: Size = Size { width: 600.0, height: 330.0 };
const PHONE: Size = Size { width: 342.0, height: 300.0 };
const NOTHING: &Selection = &Selection { life: None, subject: None, question: None, write: None };

fn at_end(recording: &Recording) -> Viewpoint<'_> {
    Viewpoint { recording, cursor: recording.last_step(), selection: NOTHING }
}

/// At the first log line that starts so.
fn at_log<'a>(recording: &'a Recording, start: &str) -> Viewpoint<'a> {
    let line = recording.logs().iter().find(|&&step| recording.log_text(step).unwrap().starts_with(start));
    at_end(recording).at(*line.expect(start))
}

fn life(recording: &Recording, label: &str) -> LifeId {
    recording.lives().ids().find(|&life| recording.label(life) == label).expect(label)
}

/// All that the picture shows, less the steps, which differ from one build to another.
fn picture(view: Viewpoint<'_>) -> String {
    let mut text = String::new();
    let mut say = |line: String| writeln!(text, "{line}").unwrap();
    let label = |life| view.recording.label(life);
    match view.recording.header().system {
        Some("events") => {
            let field = Field::read(view);
            Camera::showing(view, &field, DESKTOP).place(&field, &[]);
            let passed = events::phases(view).map(|phase| phase.call.is_some_and(|call| call.passed));
            say(format!("passed {passed:?}, {} deaths", field.deaths));
            for figure in &field.figures {
                say(format!("{} at {:?}, {} hp", label(figure.life), figure.at, figure.hp));
            }
            say(format!("{:?}\n{:?}", field.pushes, field.effects));
            for shelf in events::shelves(view) {
                say(format!(
                    "{} {:?}",
                    shelf.name,
                    Vec::from_iter(shelf.tokens.iter().map(|token| &token.caption))
                ));
            }
        }
        Some("reconnect") if let Some(player) = Player::in_focus(view) => {
            let diagram = Diagram::new(player, DESKTOP.height);
            say(format!("{} {:?}", player.name, player.summary()));
            say(format!("{} connection, {} state", diagram.connections().count(), diagram.states().count()));
            for arrow in diagram.arrows() {
                say(format!("{} {:?}", view.recording.hold_label(arrow.packet), diagram.fate(arrow.packet)));
            }
            for row in compare_views(player).into_iter().flatten() {
                say(format!("{} {:?} {:?}", label(row.entity), row.client, row.server));
            }
        }
        Some("rooms") => {
            let plan = Plan::read(view);
            say(format!("{} rooms, flaws {:?}", plan.rooms.len(), Flaw::ALL.map(|flaw| plan.count(flaw))));
            for border in plan.borders.values() {
                say(format!("{} at {:?}", label(border.life), border.at));
            }
        }
        Some("stairs") => {
            for floor in Floor::all(view) {
                let arrivals = Vec::from_iter(floor.arrivals.iter().map(|&(_, life)| label(life)));
                say(format!("floor {}, stair {:?}, arrivals {arrivals:?}", floor.number, floor.stair()));
                for figure in &floor.figures {
                    say(format!("{} {:?} at {:?}", label(figure.life), figure.standing, figure.tile));
                }
            }
        }
        _ => {}
    }
    text
}

/// As the page opens a file.
fn opened(trace: &str) -> Option<Recording> {
    let mut recording = tickscope_engine::recording::read(trace.as_bytes()).ok()?;
    at_once(restore_glossary(&mut recording, &Meter::default()));
    Some(recording)
}

fn saved_by_version_1(system: &str) -> String {
    read(format!("tests/compat/v1-{system}.jsonl"))
}

#[track_caller]
fn check_version_1(system: &str, expected: expect_test::Expect) {
    let saved = opened(&saved_by_version_1(system)).unwrap();
    expected.assert_eq(&picture(at_end(&saved)));
    assert_eq!(picture(at_end(&saved)), picture(at_end(&run(saved.header().scenario.unwrap()))));
}

#[test]
fn version_1_of_events_draws_its_picture() {
    check_version_1(
        "events",
        expect![[r#"
        passed [true, true, true, true, true], 1 deaths
        Hero at [2.0, 0.0], 88 hp
        Orc at [-5.0, 0.0], 30 hp
        [Push { from: [0.0, 0.0], to: [2.0, 0.0], source: [-5.0, 0.0], fresh: true, faulty: false }]
        [Effect { at: [-5.0, 0.0], cause: Some(("Orc", 0)), faulty: false }]
        in-flight [Name("Orc")]
        unwritten []
        hit-buffers [Hit { amount: 12, victim: Some("Hero") }]
        death-queue [Name("Orc")]
        command-buffer []
    "#]],
    );
}

#[test]
fn version_1_of_reconnect_draws_its_picture() {
    check_version_1(
        "reconnect",
        expect![[r#"
        Ana Some(Summary { state: Active, deadline: None, seat: 1, last_input: 1 })
        1 connection, 1 state
        input 1, right Applied
        update Pending
        wolf Some(Seen { hp: 30, x: 3 }) Some(Seen { hp: 30, x: 3 })
        Ana Some(Seen { hp: 100, x: 0 }) Some(Seen { hp: 60, x: 1 })
    "#]],
    );
}

#[test]
fn version_1_of_rooms_draws_its_picture() {
    check_version_1(
        "rooms",
        expect![[r#"
        1 rooms, flaws [0, 0, 4, 0]
        R0-up wall at (-1, 0)
        R0-left wall at (0, 1)
        R0-down wall at (1, 0)
        R0-right wall at (0, -1)
    "#]],
    );
}

#[test]
fn version_1_of_stairs_draws_its_picture() {
    check_version_1(
        "stairs",
        expect![[r#"
        floor 1, stair Some((3, 2)), arrivals []
        Wolf Alive at (2, 2)
        floor 2, stair Some((3, 2)), arrivals ["Wolf"]
        Player Player at (3, 2)
    "#]],
    );
}

#[test]
fn a_saved_run_draws_what_the_run_drew() {
    for path in files("scenarios", "tick").iter().filter(|path| !path.ends_with("ten-thousand.tick")) {
        let live = run(&read(path));
        let saved = opened(&live.to_jsonl()).unwrap();
        for cursor in (0..=live.last_step()).step_by(1 + live.len() / 20) {
            assert_eq!(picture(at_end(&saved).at(cursor)), picture(at_end(&live).at(cursor)), "{path:?}");
        }
    }
}

#[test]
fn a_run_with_any_line_removed_draws_no_more_than_it_has() {
    for system in ["events", "reconnect", "rooms", "stairs"] {
        let whole = saved_by_version_1(system);
        let most = picture(at_end(&opened(&whole).unwrap())).lines().count();
        for removed in 1..whole.lines().count() {
            let mut lines = Vec::from_iter(whole.lines());
            lines.remove(removed);
            let Some(edited) = opened(&lines.join("\n")) else { continue };
            assert!(picture(at_end(&edited)).lines().count() <= most, "{system} less line {removed}");
        }
    }
}

#[test]
fn with_no_facts_the_clients_view_is_unknown_and_not_empty() {
    let bare = tickscope_engine::recording::read(saved_by_version_1("reconnect").as_bytes()).unwrap();
    assert_eq!(compare_views(Player::in_focus(at_end(&bare)).unwrap()), None);
}

// Events.

fn damage(view: Viewpoint<'_>) -> PhaseCall {
    events::phases(view).iter().find(|phase| phase.name == "damage").unwrap().call.unwrap()
}

#[test]
fn damage_is_wrong_in_every_frame_in_which_a_hit_lands_again() {
    let text = gallery("events/ghost-damage");
    let marks = |recording: &Recording| {
        let starts = recording.clock().ticks()[2..].iter().map(|tick| tick.step - 1);
        let ends = starts.chain([recording.last_step()]);
        Vec::from_iter(
            ends.map(|end| damage(at_end(recording).at(end))).map(|call| (call.passed, call.faulty)),
        )
    };
    assert_eq!(marks(&run(&text)), [(true, false), (false, true), (false, true)]);
    assert_eq!(marks(&run_mended(&text)), [(true, false); 3]);
    let pushes = Field::read(at_end(&run(&text))).pushes;
    assert_eq!(Vec::from_iter(pushes.iter().map(|push| push.faulty)), [false, true, true]);
}

#[test]
fn a_phase_is_faulty_exactly_when_one_of_its_events_is() {
    let mut faulty = 0;
    for path in files("scenarios/events", "tick") {
        let recording = run(&read(&path));
        let is_wrong = |step: Step| match recording.event(step) {
            _ if !recording.findings().at(step).is_empty() => true,
            Event::Check(check) => !check.ok,
            Event::Use(_) if let Some(hold) = recording.about(step).hold => {
                matches!(Fate::of(&recording, hold, step), Fate::Faulty(_))
            }
            _ => false,
        };
        let frames = recording.frames().ids().filter(|&frame| recording.function(frame) == "Game::frame");
        for end in frames.map(|frame| recording.frames()[frame].end) {
            for phase in events::phases(at_end(&recording).at(end)) {
                let call = phase.call.expect("a frame runs every phase");
                let frame = &recording.frames()[recording.about(call.start).frame.unwrap()];
                assert_eq!(call.faulty, (frame.call..=frame.end).any(is_wrong), "{path:?} {phase:?}");
                faulty += usize::from(call.faulty);
            }
        }
    }
    assert!(faulty > 6);
}

#[test]
fn a_run_whose_verdicts_are_hidden_marks_no_phase() {
    let recording = run(&gallery("events/ghost-damage"));
    let call = damage(at_end(&recording.until(recording.last_step(), true)));
    assert!(!call.passed && !call.faulty);
}

#[test]
fn a_label_that_reads_like_the_systems_words_is_shown_whole() {
    let name = "death of 7 (1, 2)";
    let recording = run(&format!(
        "system events\nplayer p hp 9\nspawn e \"{name}\" hp 1 at 3 0\nattack e p 2\nkill e\ntick\n"
    ));
    let [attacks, _, hits, deaths, _] = events::shelves(at_end(&recording));
    assert_eq!(attacks.tokens[0].caption, Caption::Name(name.into()));
    assert_eq!(deaths.tokens[0].caption, Caption::Name(name.into()));
    assert_eq!(hits.tokens[0].caption, Caption::Hit { amount: 2, victim: Some("p".into()) });
}

#[test]
fn a_crowd_is_sampled_and_stays_in_view() {
    let recording = run(&gallery("events/ten-thousand"));
    let view = at_log(&recording, "T1 DAMAGE");
    let field = Field::read(view);
    assert!(field.spawned > 10_000 && (100..200).contains(&field.figures.len()));
    let camera = Camera::showing(view, &field, PHONE);
    for [x, y] in field.figures.iter().map(|figure| camera.pixel(figure.at)) {
        assert!((0.0..PHONE.width).contains(&x) && (0.0..PHONE.height).contains(&y));
    }
    let [_, _, hits, ..] = events::shelves(view);
    assert_eq!((hits.count, hits.tokens.len()), (10_000, 16));
    assert_eq!(hits.visible(&vec!["1".to_owned(); 16], 150.0, 1), 0..4);
}

#[test]
fn labels_for_one_spot_take_different_places() {
    let recording = run(&gallery("events/ghost-damage"));
    let field = Field::read(at_end(&recording));
    let labels = ["Hero", "Orc"].map(|text| Label { text: text.into(), at: [0.0, 0.0], radius: 8.0 });
    let places = Camera::showing(at_end(&recording), &field, DESKTOP).place(&field, &labels);
    assert!((places[0][1] - places[1][1]).abs() >= 14.0, "{places:?}");
}

// Reconnect.

const REJOIN: &str = "system reconnect\nset on-expiry free-seat\nset grace 1\nspawn wolf hp 30 at 3\njoin Ana\n\
    hit Ana 10\ndrop Ana\ntick 4\ndespawn wolf\njoin Ana\ntick 2\ninput Ana right\ntick 3\n";

#[test]
fn the_picture_follows_a_player_who_joins_again() {
    let recording = run(REJOIN);
    let opening = Selection::opening(&recording);
    for selection in [NOTHING, &opening] {
        let player = Player::in_focus(Viewpoint { selection, ..at_end(&recording) }).unwrap();
        assert_eq!(player.summary().map(|summary| summary.state), Some(SessionState::Active));
        assert_eq!(Vec::from_iter(player.choices().iter().map(|choice| choice.has_session())), [false, true]);
        assert!(matches!(&compare_views(player).unwrap()[..], [own] if !own.differs()));
    }
}

#[test]
fn a_deleted_session_can_be_chosen_and_has_its_own_view() {
    let recording = run(REJOIN);
    for label in ["Ana's session", "Ana's connection 1", "Ana"] {
        let question = Question::Life(life(&recording, label));
        let selection = Selection::asking(&recording, question, recording.last_step());
        let player = Player::in_focus(Viewpoint { selection: &selection, ..at_end(&recording) }).unwrap();
        assert_eq!(player.summary(), None);
        let seen = Vec::from_iter(compare_views(player).unwrap().iter().map(|row| row.entity));
        assert_eq!(seen, [life(&recording, "wolf"), life(&recording, "Ana")]);
    }
}

#[test]
fn each_refused_resume_has_its_own_reason() {
    let recording = run(&gallery("reconnect/grant-checks"));
    let diagram = Diagram::new(Player::in_focus(at_end(&recording)).unwrap(), 900.0);
    let reason = |moment: &Moment| diagram.refusal(recording.about(moment.step).hold?, *moment);
    let mut reasons = Vec::from_iter(diagram.moments.iter().filter_map(reason));
    reasons.dedup();
    assert_eq!(reasons, ["wrong-player", "wrong-match", "expired", "used"]);
}

#[test]
fn the_picture_and_slots_agree_on_every_sessions_state() {
    let mut deleted = 0;
    for text in files("scenarios/reconnect", "tick").iter().map(read).chain([REJOIN.to_owned()]) {
        let recording = run(&text);
        let sessions = recording.find_space("sessions").unwrap();
        for cursor in 0..=recording.last_step() {
            let table = SlotTable::new(&recording, sessions, cursor);
            let Some(column) = table.fields.iter().position(|field| *field == "state") else { continue };
            for row in (0..table.len()).map(|index| table.row(index)).filter(|row| row.shown.is_some()) {
                let selection = Selection { life: row.shown, ..Selection::default() };
                let player =
                    Player::in_focus(Viewpoint { recording: &recording, cursor, selection: &selection });
                let state = player.unwrap().summary().map_or("deleted", |summary| summary.state.keyword());
                assert_eq!(row.cells[column].value.as_deref(), Some(state), "step {cursor} of {text}");
                deleted += usize::from(state == "deleted");
            }
        }
    }
    assert!(deleted > 0);
}

// Rooms.

#[test]
fn the_map_has_flaws_only_with_a_bug_and_fits_its_room() {
    let text = gallery("rooms/five-bugs");
    let flaws = |recording: &Recording| Flaw::ALL.map(|flaw| Plan::read(at_end(recording)).count(flaw));
    assert_eq!(flaws(&run_mended(&text)), [0; 4]);
    assert!(flaws(&run(&text)).iter().all(|&count| count > 0));
    let plan = Plan::read(at_end(&run(&gallery("rooms/whole-map"))));
    let projection = Projection::fitting(&plan, PHONE);
    assert!(plan.edges.len() > 2 * plan.rooms.len());
    for (x, y) in plan.edges.keys().map(|&at| projection.pixel(at)) {
        assert!((0.0..PHONE.width).contains(&x) && (0.0..PHONE.height).contains(&y));
    }
}

// Stairs.

#[test]
fn the_dead_wolf_stands_in_the_way() {
    let recording = run(&gallery("stairs/dead-arrival"));
    let view = at_end(&recording);
    let floors = Floor::all(view);
    let [wolf] = stairs::roster(&floors, None, 1)[..] else { panic!("one was asked for") };
    assert_eq!((wolf.life, wolf.standing), (life(&recording, "Wolf"), Standing::Dead));
    assert_eq!(stairs::blocked_tile(view), Some(wolf.tile));
    assert!(!stairs::can_take_stairs(view));
}

#[test]
fn floors_are_readable_on_a_phone_and_both_show_on_a_desktop() {
    for path in files("scenarios/stairs", "tick") {
        let recording = run(&read(&path));
        let floors = Floor::all(at_end(&recording));
        for height in [240.0, 280.0, 300.0, 360.0, 566.0] {
            let layout = Layout::new(&floors, Size { height, ..PHONE }, true, false);
            assert!(layout.tile >= 16.0, "{path:?} at {height}: {layout:?}");
        }
        assert_eq!(
            Layout::new(&floors, Size { height: 566.0, ..PHONE }, true, false).arrangement,
            Arrangement::Stacked
        );
        assert_eq!(Layout::new(&floors, DESKTOP, true, false).arrangement, Arrangement::SideBySide);
    }
}
