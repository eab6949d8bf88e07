//! The first screen, from its puzzle to its fix, and the arena's picture.

use expect_test::expect;
use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::view::selection::Selection;
use tickscope_session::{Beat, Command, FirstScreen, View};
use tickscope_systems::pictures::arena::Arena;
use tickscope_systems::pictures::{Size, Viewpoint};
use tickscope_tests::page::Tab;
use tickscope_tests::{gallery, run};

#[test]
fn one_button_goes_from_the_puzzle_to_the_fix() {
    let mut tab = Tab::new("system rooms\n");
    tab.command(Command::ShowFirst(gallery("arena/goblin").into()));
    let mut told = String::new();
    for _ in 0..6 {
        let screen = FirstScreen::of(tab.debugger()).unwrap();
        let story: Vec<_> = screen.story.iter().map(ToString::to_string).collect();
        told += &format!("{:?}: {} | {}\n", screen.beat, screen.headline, story.join(" "));
        tab.command(Command::GoOn);
    }
    expect![[r#"
        Watching: A new goblin loses 35 HP. Nobody attacked it. | A fireball is on its way to Goblin-A, and lands in 3 ticks. Watch what happens meanwhile.
        Watching: A new goblin loses 35 HP. Nobody attacked it. | Goblin-A is gone. Goblin-B is new, and takes its slot, `E0`. The fireball flies on.
        Watching: A new goblin loses 35 HP. Nobody attacked it. | The fireball flies on. It lands in the next tick: on whom?
        Struck: A new goblin loses 35 HP. Nobody attacked it. | The fireball for Goblin-A has hit Goblin-B, who now has 65 HP. Why?
        Guilty: The fireball remembered a slot, not a goblin. | The marked line stored only `E0`. That was the slot of Goblin-A then, and of Goblin-B when the fireball landed.
        Fixed: Fixed: the fireball remembers whom it was for. | `capture` adds the generation to the id, and `resolve` finds it out of date. Goblin-B keeps its 100 HP.
    "#]].assert_eq(&told);
    assert_eq!(
        (tab.session.view, tab.debugger().cursor),
        (View::First, tab.debugger().recording.last_step())
    );
}

#[test]
fn a_reload_comes_back_to_the_same_beat() {
    let mut tab = Tab::new("system rooms\n");
    tab.command(Command::ShowFirst(gallery("arena/goblin").into()));
    (0..4).for_each(|_| tab.command(Command::GoOn));
    let mut reloaded = Tab::new("system rooms\n");
    reloaded.command(Command::Visit(Box::new(tab.entry())));
    assert_eq!(
        (reloaded.session.view, FirstScreen::of(reloaded.debugger()).unwrap().beat),
        (View::First, Beat::Guilty)
    );
}

#[test]
fn the_hit_flies_and_lands_on_whoever_is_in_the_slot() {
    let recording = run(&gallery("arena/goblin"));
    let selection = Selection::default();
    let at = |cursor| {
        Arena::new(
            Viewpoint { recording: &recording, cursor, selection: &selection },
            Size { width: 900.0, height: 200.0 },
        )
    };
    let ticks = recording.clock().ticks();
    let [early, late] = [1, 2].map(|tick| at(ticks[tick].step).flights[0].path[0].0);
    assert!(early < late && late < at(0).places[0].left);
    let end = at(recording.last_step());
    let goblin = end.places[0].goblin.as_ref().unwrap();
    assert_eq!((recording.label(goblin.life).as_str(), goblin.hp, goblin.health), ("Goblin-B", 65, 0.65));
    assert!(matches!(end.places[0].landed, Some((_, Fate::Faulty(_), 35))) && end.flights.is_empty());
}

#[test]
fn a_crowd_stays_in_its_room_and_all_that_is_left_out_is_counted() {
    let recording = run(&gallery("arena/crowded-fight"));
    let selection = Selection::default();
    for (width, height) in [(340.0, 140.0), (1300.0, 240.0)] {
        for cursor in (0..=recording.last_step()).step_by(7) {
            let arena = Arena::new(
                Viewpoint { recording: &recording, cursor, selection: &selection },
                Size { width, height },
            );
            assert!(arena.places.iter().all(|place| place.left + arena.width <= width));
            assert!(
                arena.flights.iter().all(|flight| (12.0..height).contains(&flight.path[0].1)),
                "{:?}",
                arena.flights
            );
            let living =
                recording.lives_in("", cursor).filter(|&life| !recording.has_ended(life, cursor)).count();
            assert!(
                arena.places.iter().filter(|place| place.goblin.is_some()).count() + arena.more_slots
                    >= living
            );
        }
    }
}
