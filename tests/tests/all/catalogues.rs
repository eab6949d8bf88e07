//! Nothing that a person reads is missing from either language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use tickscope_format::wording::{Language, Wording};
use tickscope_tests::{files, read, root};

fn is_in(language: Language, path: &Path) -> bool {
    [path.file_stem(), path.parent().and_then(Path::file_name)].contains(&Some(language.tag().as_ref()))
}

/// Each message of one language, with the arguments that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    messages_in(
        [files("crates", "ftl"), files("web", "ftl")].concat().iter().filter(|path| is_in(language, path)),
    )
}

fn messages_in<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for path in paths {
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
        let wording = Wording::new(language);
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
    let english = messages(Language::English);
    let mut named = Vec::new();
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

/// The messages of each `NAME.ko.ftl` under `folder`. Their English is elsewhere.
fn only_korean(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    messages_in(files(folder, "ftl").iter().filter(|path| path.to_string_lossy().ends_with(".ko.ftl")))
}

#[test]
fn each_file_of_the_gallery_has_a_korean_title_and_symptom() {
    let mut wanted = BTreeSet::new();
    for path in [files("scenarios", "tick"), files("scenarios", "jsonl")].concat() {
        let name = path.strip_prefix(root().join("scenarios")).unwrap().with_extension("");
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "-");
        wanted.extend([format!("{name}-title"), format!("{name}-symptom")]);
    }
    let found: BTreeSet<_> = only_korean("web/locales").into_keys().collect();
    assert_none(
        "not both in the gallery and in gallery.ko.ftl",
        wanted.symmetric_difference(&found).cloned(),
    );
}

#[test]
fn each_recorded_message_has_korean_with_the_same_arguments() {
    let mut english = BTreeMap::new();
    for text in files("crates/systems/src", "rs").iter().map(read) {
        for call in ["say!(", "fixed("].into_iter().flat_map(|start| text.split(start).skip(1)) {
            let ["", id, _, sentence, _] = call.trim_start().splitn(5, '"').collect::<Vec<_>>()[..] else {
                continue;
            };
            let names =
                sentence.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()));
            assert!(
                english.insert(id.to_owned(), names.collect::<BTreeSet<_>>()).is_none(),
                "{id} is said twice"
            );
        }
    }
    let korean = only_korean("crates/systems");
    assert!(english.len() > 200);
    let differing = english.keys().chain(korean.keys()).filter(|id| english.get(*id) != korean.get(*id));
    assert_none("recorded messages that differ", differing.cloned());
}
