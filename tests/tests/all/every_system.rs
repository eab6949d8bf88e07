//! What must hold for each system, and so for any that is added.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{flow, narrate, report, why};
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::source::Listing;
use tickscope_format::event::Event;
use tickscope_format::wording::{Language, Wording};
use tickscope_systems::random::Random;
use tickscope_systems::scenario::{Scenario, edit};
use tickscope_systems::search::{Search, random_scenario};
use tickscope_systems::systems::{SYSTEMS, Settings, System};
use tickscope_tests::{assert_passes, bugs, files, kinds, read, run, run_mended, settings};

fn gallery_of(system: &System) -> Vec<String> {
    files(&format!("scenarios/{}", system.name), "tick").iter().map(read).collect()
}

/// Each switch at a value picked by `seed`.
fn mixed(system: &'static System, seed: u64, with_bugs: bool) -> Settings {
    let mut settings = settings(system, &[], seed);
    let mut random = Random::new(seed);
    for switch in system.switches {
        let values: Vec<_> =
            switch.values.iter().filter(|value| with_bugs || !switch.bugs.contains(value)).collect();
        settings.set(switch.name, random.pick(&values).unwrap()).unwrap();
    }
    settings
}

#[test]
fn each_gallery_scenario_is_described_and_passes_once_mended() {
    for text in SYSTEMS.iter().flat_map(|system| gallery_of(system)) {
        assert!(Scenario::parse(&text).unwrap().title.is_some(), "{text}");
        assert!(edit::first_comment(&text).is_some_and(|symptom| symptom.ends_with('.')), "{text}");
        assert_passes(&run_mended(&text));
    }
}

#[test]
fn each_bug_has_a_gallery_scenario_that_shows_it_without_any_expect() {
    for (system, switch, bug) in bugs() {
        let shows = |text: &String| {
            let settings = Scenario::parse(text).unwrap().settings;
            let alone = settings.bugs().map(|(switch, value)| (switch.name, value)).eq([(switch, bug)]);
            alone && report::first_error(&run(text)).is_some()
        };
        assert!(gallery_of(system).iter().any(shows), "{} {switch} {bug}", system.name);
    }
}

#[test]
fn random_commands_give_no_finding_with_correct_values() {
    for system in SYSTEMS {
        for seed in 0..60 {
            let text = random_scenario(&mixed(system, seed, false), seed);
            assert_eq!(kinds(&run(&text)), [""; 0], "{text}");
        }
    }
}

#[test]
fn any_mix_of_bugs_runs_and_reruns_alike() {
    for system in SYSTEMS {
        for seed in 0..40 {
            let text = random_scenario(&mixed(system, seed, true), seed) + "expect deterministic\n";
            let recording = run(&text);
            assert!(report::expectations(&recording).last().unwrap().ok, "{text}");
            assert_eq!(
                (recording.counts().unknown_references, recording.counts().stray_returns),
                (0, 0),
                "{text}"
            );
        }
    }
}

#[test]
fn no_tick_records_fewer_events_than_its_system_promises() {
    for (system, seed) in SYSTEMS.iter().flat_map(|system| (0..20).map(move |seed| (system, seed))) {
        let recording = run(&(random_scenario(&mixed(system, seed, true), seed) + "tick 3\n"));
        let lengths = recording.clock().ticks()[1..].windows(2).map(|pair| pair[1].step - pair[0].step);
        assert!(u64::from(lengths.min().unwrap()) >= system.events_a_tick, "{} {seed}", system.name);
    }
}

#[test]
fn search_finds_each_bug_and_no_line_of_the_result_can_go() {
    for (system, switch, bug) in bugs() {
        let found = Search::new(settings(system, &[(switch, bug)], 1)).finish();
        let found = found.unwrap_or_else(|| panic!("{} {switch} {bug} was not found", system.name));
        assert!(kinds(&run(&found.scenario)).contains(&found.kind.name()), "{}", found.scenario);
        assert_passes(&run_mended(&found.scenario));
        let lines: Vec<_> = found.scenario.lines().collect();
        for cut in (0..lines.len()).filter(|&cut| !lines[cut].is_empty()) {
            let shorter = [&lines[..cut], &lines[cut + 1..]].concat().join("\n");
            let still_fails = Scenario::parse(&shorter)
                .and_then(Scenario::run)
                .is_ok_and(|run| kinds(&run.recording).contains(&found.kind.name()));
            assert!(!still_fails, "`{}` can go from\n{}", lines[cut], found.scenario);
        }
    }
}

/// A debug build asserts that each message and each of its arguments exists.
fn assert_all_is_worded(recording: &Recording) {
    let stride = recording.len().div_ceil(400);
    for step in (0..recording.len() as Step).step_by(stride) {
        let mut said = vec![narrate(recording, step).to_string()];
        let about = recording.about(step);
        let questions =
            [Some(Question::Event(step)), about.hold.map(Question::Item), about.life.map(Question::Life)];
        for question in questions.iter().flatten() {
            said.push(serde_json::to_string(&why::explain(recording, question, step)).unwrap());
        }
        if let Some(subject) = Subject::near(recording, step) {
            let flow = flow::flow(recording, subject, step);
            assert!(!flow.nodes.is_empty() && flow.nodes.iter().all(|node| node.step <= step), "step {step}");
            said.extend([subject.title(recording).to_string(), serde_json::to_string(&flow).unwrap()]);
        }
        assert!(said.iter().all(|text| !text.is_empty() && !text.contains("{$")), "{said:?}");
    }
    assert!(
        report::all_findings(recording)
            .take(50)
            .all(|finding| !finding.story.is_empty() && !finding.message.to_string().is_empty())
    );
}

#[test]
fn every_step_of_the_gallery_can_be_narrated_explained_and_followed() {
    for text in SYSTEMS.iter().flat_map(|system| gallery_of(system)) {
        assert_all_is_worded(&run(&text));
    }
}

/// The gallery's runs with their bugs and without, and random ones with any mix of switches.
fn many_runs(system: &'static System) -> Vec<Recording> {
    let gallery = gallery_of(system).into_iter().flat_map(|text| [run(&text), run_mended(&text)]);
    let random = (0..20).map(|seed| run(&random_scenario(&mixed(system, seed, true), seed)));
    gallery.chain(random).collect()
}

#[test]
fn every_event_of_a_program_marks_a_line_that_is_on_show_and_says_something() {
    for system in SYSTEMS {
        let mut places = BTreeSet::new();
        for recording in many_runs(system) {
            for step in 1..=recording.last_step() {
                let event = recording.event(step);
                let is_scenario =
                    matches!(event, Event::Command { .. } | Event::Expect { .. } | Event::Refused { .. });
                assert_eq!(recording.at(step).is_none(), is_scenario, "{event:?}");
            }
            places.extend(recording.places().map(|place| (place.file.to_owned(), place.line)));
        }
        for (path, number) in places {
            let listing =
                system.source(&path).unwrap_or_else(|| panic!("{path} is not in `sources`")).logic();
            let text = listing.line(number).unwrap_or_else(|| panic!("{path}:{number} is hidden")).text();
            let has_words = text.replace("else", "").contains(char::is_alphabetic);
            assert!(has_words && !text.trim_start().starts_with(')'), "{path}:{number} is `{text}`");
        }
    }
}

/// The names in a piece of Rust, without those in its comments and strings.
fn names_in(tokens: TokenStream) -> Vec<String> {
    let names = |token| match token {
        TokenTree::Group(group) => names_in(group.stream()),
        TokenTree::Ident(ident) => vec![ident.to_string()],
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names).collect()
}

fn text_of(listing: &Listing) -> String {
    listing.lines.iter().map(|line| line.text() + "\n").collect()
}

#[test]
fn with_its_recording_text_hidden_a_program_is_rust_that_names_nothing_of_the_sink() {
    let of_the_sink = "trace Trace call _call note notes forks rules sink Emitter Traced Fork".split(' ');
    for file in SYSTEMS.iter().flat_map(|system| system.sources) {
        assert_eq!(text_of(&file.with_recording()), file.text);
        let logic = text_of(&file.logic());
        let tree = syn::parse_file(&logic).unwrap_or_else(|error| panic!("{}: {error}\n{logic}", file.path));
        let names = names_in(logic.parse().unwrap());
        for name in of_the_sink.clone() {
            assert!(!names.iter().any(|shown| shown == name), "{} shows `{name}`\n{logic}", file.path);
        }
        assert_eq!(
            functions_in(&names),
            functions_in(&names_in(file.text.parse().unwrap())),
            "{}",
            file.path
        );
        for import in tree.items.iter().filter(|item| matches!(item, syn::Item::Use(_))) {
            for name in imported(import) {
                let uses = names.iter().filter(|shown| **shown == name).count();
                assert!(uses > 1, "{} imports `{name}` only to record", file.path);
            }
        }
    }
}

fn functions_in(names: &[String]) -> Vec<String> {
    names.windows(2).filter(|pair| pair[0] == "fn").map(|pair| pair[1].clone()).collect()
}

fn imported(import: &syn::Item) -> Vec<String> {
    fn leaves(tree: &syn::UseTree) -> Vec<String> {
        match tree {
            syn::UseTree::Path(path) => leaves(&path.tree),
            syn::UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
            syn::UseTree::Name(name) => vec![name.ident.to_string()],
            syn::UseTree::Rename(_) | syn::UseTree::Glob(_) => Vec::new(),
        }
    }
    if let syn::Item::Use(import) = import { leaves(&import.tree) } else { Vec::new() }
}

#[test]
fn each_switch_and_command_has_help_and_a_place_in_the_docs() {
    let wording = Wording::new(Language::English);
    for system in SYSTEMS {
        let page = read(format!("docs/{}.md", system.name));
        let switches = system.switches.iter().map(|switch| ("switch", switch.name));
        let commands = system.commands.iter().map(|pattern| ("command", pattern.split(' ').next().unwrap()));
        for (kind, name) in switches.chain(commands) {
            assert!(
                wording.has(&tickscope_session::CATALOGUE, &format!("{}-{kind}-{name}", system.name)),
                "{} {kind} {name}",
                system.name
            );
            assert!(page.contains(&format!("`{name}")), "docs/{}.md lacks {name}", system.name);
        }
        for path in system.paths {
            assert!(
                page.contains(&format!("`{}`", path.pattern)),
                "docs/{}.md lacks {}",
                system.name,
                path.pattern
            );
        }
        assert!(
            ["title", "summary"]
                .iter()
                .all(|part| wording.has(&tickscope_session::CATALOGUE, &format!("{}-{part}", system.name)))
        );
    }
}
