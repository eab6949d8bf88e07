//! The page's reducer.

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::slices::{Meter, at_once};
use tickscope_format::wording::Language;
use tickscope_session::files::{Likelihood, is_worth_reading, likelihood};
use tickscope_session::{
    Action, Command, Compared, PanelChange, PanelState, SearchAction, Setup, Shared, View, Visit,
};
use tickscope_systems::search::{Progress, Search};
use tickscope_tests::page::Tab;
use tickscope_tests::{gallery, read, run_mended};

fn goblin() -> Tab {
    Tab::new(&gallery("arena/goblin"))
}

fn set_up(tab: &mut Tab) {
    let life = tab.debugger().recording.lives().ids().next().unwrap();
    tab.act(Action::ToggleBreakpoint(Breakpoint::Field { life: Some(life), name: "hp".into() }));
    tab.act(Action::ToggleBreakpoint(Breakpoint::Finding));
    tab.act(Action::Panel(PanelChange::Filter("hp<70".into())));
    tab.act(Action::Panel(PanelChange::Zoom(Some(1.0..2.5))));
}

#[test]
fn breakpoints_filter_and_zoom_outlast_a_reload_back_and_a_change_of_language() {
    let mut tab = goblin();
    set_up(&mut tab);
    let before = tab.debugger().clone();
    let entry = Box::new(tab.entry());
    let is_as_before = |tab: &Tab| {
        tab.debugger().breakpoints == before.breakpoints && tab.debugger().panels == before.panels
    };
    tab.command(Command::Speak(Language::Korean));
    assert!(is_as_before(&tab));

    tab.open("system rooms\n");
    assert!(tab.debugger().breakpoints.is_empty());
    assert_eq!(tab.debugger().panels, PanelState::default());
    tab.command(Command::Visit(entry.clone()));
    assert!(is_as_before(&tab));

    let mut reloaded = Tab::new("system arena\n");
    reloaded.command(Command::Visit(entry));
    assert!(is_as_before(&reloaded));
}

#[test]
fn a_pinned_setup_opens_whole() {
    let pinned = read("tests/compat/v1.setup.json");
    let mut tab = goblin();
    let visit = Visit { setup: Setup::decode(&pinned), ..tab.entry() };
    tab.session.start_at(visit);
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&tab.session.setup().encode()), json(&pinned));
}

#[test]
fn arranging_a_panel_does_not_stop_play() {
    let mut tab = goblin();
    tab.act(Action::Play(true));
    tab.act(Action::Panel(PanelChange::Zoom(Some(0.0..1.0))));
    assert!(tab.debugger().playing);
    tab.act(Action::Seek(3));
    tab.act(Action::PlayOn(1));
    assert_eq!((tab.debugger().playing, tab.debugger().cursor), (false, 3));
}

#[test]
fn a_draft_that_never_ran_shows_nothing_of_the_scenario_before_it() {
    let mut tab = goblin();
    tab.open("system rooms\ntitle \"Mine\"\ngenerat 4\n");
    let debugger = tab.debugger();
    assert!(!debugger.has_run());
    assert_eq!(debugger.title().as_deref(), Some("Mine"));
    assert_eq!(debugger.recording.header().system, Some("rooms"));
    assert!(debugger.recording.findings().all.is_empty());
    assert!(debugger.next_commands.is_empty());
}

#[test]
fn a_typo_keeps_the_last_good_run() {
    let mut tab = goblin();
    tab.type_in("x");
    assert!(tab.debugger().has_run() && tab.debugger().mistake.is_some());
    assert_eq!(tab.debugger().recording.findings().all.len(), 1);
}

#[test]
fn running_to_a_finding_opens_that_finding() {
    let again = "damage b 5 after 1\ndespawn b\nspawn c hp 50\ntick\ntick\n";
    let mut tab = Tab::new(&(gallery("arena/goblin") + again));
    for (forward, finding) in [(true, 0), (true, 1), (false, 0)] {
        tab.act(Action::RunTo { stop: None, forward });
        let debugger = tab.debugger();
        assert_eq!(debugger.selection.finding(), Some(finding));
        assert_eq!(debugger.cursor, debugger.recording.findings().all[finding].step);
    }
}

#[test]
fn a_search_result_is_still_there_after_opening_it_and_going_back() {
    let mut tab = goblin();
    tab.command(Command::Show(View::Search));
    tab.command(Command::Search(SearchAction::Run(true)));
    let mut search = Search::new(tab.session.search.settings.clone());
    let done = std::iter::repeat_with(|| search.advance())
        .find(|progress| matches!(progress, Progress::Done(_)))
        .unwrap();
    let Progress::Done(Some(found)) = done.clone() else { panic!("the bug was not found") };
    tab.command(Command::Search(SearchAction::Report(done.clone(), search.coverage())));
    let entry = Box::new(tab.entry());
    tab.act(Action::OpenAtFinding(found.scenario.into()));
    assert_eq!(tab.session.view, View::Debug);
    tab.command(Command::Visit(entry));
    assert_eq!(tab.session.view, View::Search);
    assert_eq!(tab.session.search.report, Some((done, search.coverage())));

    tab.open("system rooms\n");
    tab.command(Command::Show(View::Search));
    assert_eq!((tab.session.search.settings.system.name, &tab.session.search.report), ("rooms", &None));
}

#[test]
fn a_question_in_compare_is_put_to_its_own_side() {
    let mut tab = goblin();
    tab.command(Command::Show(View::Compare));
    let runs = [tab.debugger().recording.clone(), Shared::new(run_mended(tab.text()))];
    let question = Question::Field(runs[1].lives().ids().next_back().unwrap(), "hp".into());
    tab.act(Action::Compared(Some(at_once(Compared::new(runs, &Meter::default())))));
    tab.act(Action::Side(1, Box::new(Action::Ask(question.clone()))));
    let compared = tab.debugger().comparing().unwrap();
    let (side, selection) = compared.asked.clone().unwrap();
    assert_eq!((side, selection.question), (1, Some((question, compared.cursors()[1]))));
    assert_eq!(tab.debugger().selection.question, None);
    tab.act(Action::Dismiss);
    assert!(tab.debugger().comparing().unwrap().asked.is_none());
}

#[test]
fn traces_scenarios_and_lessons_are_told_from_a_projects_other_files() {
    let judged = |path, text: &str| likelihood(path, text.as_bytes()).filter(|_| is_worth_reading(path));
    let event = r#"{"ev":"spawn","id":1}"#;
    assert_eq!(judged("game/logs/Player.log", &format!("Loading\n{event}\n")), Some(Likelihood::Sure));
    assert_eq!(judged("no-ending", event), Some(Likelihood::Sure));
    assert_eq!(judged("game/bug.txt", "# mine\nsystem arena\n"), Some(Likelihood::Sure));
    assert_eq!(judged("class/1.txt", "@lesson 1\n"), Some(Likelihood::Sure));
    assert_eq!(judged("game/build.log", "Compiling\n"), Some(Likelihood::ByName));
    assert_eq!(judged("game/package.json", r#"{"name":"game"}"#), None);
    assert_eq!(judged("Game.csproj", &"<Project />\n".repeat(5000)), None);
    assert_eq!(judged("game/sprite.png", event), None);
}
