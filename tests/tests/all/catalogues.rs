//! Nothing that a person reads is missing from either language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use tickscope_engine::recording::{Recording, Step};
use tickscope_format::event::Event;
use tickscope_format::wording::{Language, Phrases};
use tickscope_systems::scenario::edit;
use tickscope_systems::search::random_scenario;
use tickscope_systems::systems::SYSTEMS;
use tickscope_tests::{bugs, files, read, run, run_mended, settings};

fn is_in(language: Language, path: &Path) -> bool {
    [path.file_stem(), path.parent().and_then(Path::file_name)].contains(&Some(language.tag().as_ref()))
}

/// Each message of one language, with the arguments that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for path in
        [files("crates", "ftl"), files("web", "ftl")].concat().iter().filter(|path| is_in(language, path))
    {
        let text = read(path);
        let resource = fluent_syntax::parser::parse(text.as_str());
        for entry in resource.unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display())).body {
            if let Entry::Message(message) = entry {
                let used = message.value.iter().flat_map(arguments).collect();
                let earlier = messages.insert(message.id.name.to_owned(), used);
                assert!(earlier.is_none(), "{} is defined twice", message.id.name);
            }
        }
    }
    messages
}

fn arguments(pattern: &Pattern<&str>) -> Vec<String> {
    let named = |inline: &InlineExpression<&str>| match inline {
        InlineExpression::VariableReference { id } => Some(id.name.to_owned()),
        _ => None,
    };
    let of_element = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { .. } => Vec::new(),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => Vec::from_iter(named(inline)),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            variants.iter().flat_map(|variant| arguments(&variant.value)).chain(named(selector)).collect()
        }
    };
    pattern.elements.iter().flat_map(of_element).collect()
}

#[track_caller]
fn assert_none(what: &str, found: impl IntoIterator<Item = String>) {
    let found: BTreeSet<_> = found.into_iter().collect();
    assert!(found.is_empty(), "{what}:\n{}", Vec::from_iter(found).join("\n"));
}

#[test]
fn both_languages_have_each_message_with_the_same_arguments() {
    let [english, korean] = Language::ALL.map(messages);
    assert!(english.len() > 400);
    let differing = english.keys().chain(korean.keys()).filter(|id| english.get(*id) != korean.get(*id));
    let told =
        differing.map(|id| format!("{id}: {:?} in English, {:?} in Korean", english.get(id), korean.get(id)));
    assert_none("messages that differ", told);
}

#[test]
fn each_crate_loads_each_of_its_catalogues() {
    for language in Language::ALL {
        let wording = tickscope_systems::systems::wording(language);
        for path in files("crates", "ftl").into_iter().filter(|path| is_in(language, path)) {
            let text = read(&path);
            let (id, _) = text.lines().find_map(|line| line.split_once(" = ")).unwrap();
            assert!(wording.has(&tickscope_session::CATALOGUE, id), "{} is not loaded", path.display());
        }
    }
}

/// The literal ids in the first argument of a macro call, given the text after its `(`. An id that is
/// put together by `format!` is left to the debug assertion in `Wording`.
fn literal_ids(call: &str) -> Vec<&str> {
    let first = call.split([',', '(', ')']).next().unwrap_or_default();
    let choices = if first.trim_start().starts_with("if ") {
        first.split_once('{').map_or("", |(_, arms)| arms)
    } else {
        first
    };
    choices.split('"').skip(1).step_by(2).collect()
}

#[test]
fn each_message_that_the_source_names_has_wording() {
    let (english, mut named) = (messages(Language::English), Vec::new());
    for path in [files("crates", "rs"), files("core/src", "rs"), files("web/src", "rs")].concat() {
        let text = read(&path);
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for (at, _) in code.match_indices("!(") {
            if matches!(
                code[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next(),
                Some("t" | "message")
            ) {
                named.extend(literal_ids(&code[at + 2..]).into_iter().map(str::to_owned));
            }
        }
    }
    assert!(named.len() > 300);
    assert_none("ids with no wording", named.into_iter().filter(|id| !english.contains_key(id)));
}

#[test]
fn each_gallery_title_and_symptom_has_korean() {
    let korean = Phrases::parse(include_str!("../../../web/locales/ko/gallery.phrases"));
    let mut texts = Vec::new();
    for text in files("scenarios", "tick").iter().map(read) {
        texts.extend([edit::title_of(&text).unwrap(), edit::first_comment(&text).unwrap()]);
    }
    for text in files("scenarios", "jsonl").iter().map(read) {
        let recording = tickscope_engine::recording::read(text.as_bytes()).unwrap();
        let symptom = recording.log_text(recording.logs()[0]);
        texts.extend([recording.header().title, symptom].map(|text| text.unwrap().to_owned()));
    }
    assert_none("not in gallery.phrases", texts.into_iter().filter(|text| korean.text(text).is_none()));
}

/// The prose in a recording that narration and findings quote.
fn quoted(recording: &Recording) -> BTreeSet<&str> {
    let of_event = |step| match recording.event(step) {
        Event::Check(check) => [check.name].into_iter().chain(check.detail).collect(),
        Event::Branch(branch) => [vec![branch.test, branch.taken], branch.not_taken].concat(),
        Event::Hold(hold) => Vec::from_iter(hold.label),
        Event::List(list) => vec![list.name],
        Event::Refused { reason, .. } => vec![reason],
        _ => Vec::new(),
    };
    (0..recording.len() as Step).flat_map(of_event).collect()
}

#[test]
fn what_the_systems_record_has_korean() {
    let mut runs = Vec::new();
    for text in files("scenarios", "tick").iter().map(read) {
        runs.extend([run(&text), run_mended(&text)]);
    }
    let bugged = bugs().into_iter().map(|(system, switch, bug)| (system, vec![(switch, bug)]));
    for (system, switches) in bugged.chain(SYSTEMS.iter().map(|system| (*system, Vec::new()))) {
        runs.extend((0..6).map(|seed| run(&random_scenario(&settings(system, &switches, seed), seed))));
    }
    let (korean, mut missing) = (tickscope_systems::systems::wording(Language::Korean), Vec::new());
    for recording in &runs {
        let lacks = |text: &&str| korean.translate(&recording.quote(text)).is_none();
        let system = recording.header().system.unwrap();
        missing.extend(quoted(recording).into_iter().filter(lacks).map(|text| format!("{system}: {text}")));
    }
    assert_none("not in the system's ko.phrases", missing);
}
