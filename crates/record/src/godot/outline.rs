//! What a project's scripts declare. Members go by their names alone, since most values have no known class.

use std::collections::{BTreeSet, HashMap};

use heck::ToUpperCamelCase;
use tree_sitter::Node;

use super::syntax::{Syntax, is_lambda};
use super::types::Holding;
use crate::survey::{Survey, Type};

#[derive(Default)]
pub struct Outline {
    pub survey: Survey,
    pub fields: HashMap<String, Field>,
    pub functions: HashMap<String, Function>,
    /// The keys of dictionary literals, which are read as if they were fields.
    pub keys: BTreeSet<String>,
    /// By the name of a getter or a function, the names that it mentions.
    pub mentions: HashMap<String, BTreeSet<String>>,
}

pub struct Field {
    pub holding: Holding,
    /// Reading it runs the game's code, so the recorder must not.
    pub has_getter: bool,
    /// The class, if it is static.
    pub static_in: Option<String>,
}

#[derive(Default)]
pub struct Function {
    /// The names in its `return` statements.
    pub returns: Vec<String>,
    pub return_type: String,
    /// The names in a test with which it starts, and which can end it.
    pub guard: BTreeSet<String>,
    /// That test looks at one of its parameters.
    pub compares: bool,
}

impl Outline {
    pub fn add_script(&mut self, path: &str, root: Node<'_>, source: &str) {
        self.add_class(script_title(path, root, source), root, root, source);
        for node in root.descendants(&|_| false) {
            match node.kind() {
                "identifier" | "name" => _ = self.survey.words.insert(node.text(source).to_owned()),
                "pair" => {
                    self.keys.extend(node.field("left").map(|key| unquoted(key.text(source)).to_owned()))
                }
                _ => {}
            }
        }
    }

    fn add_class(&mut self, name: String, head: Node<'_>, body: Node<'_>, source: &str) {
        let mut class = Type { name, bases: bases(head, source), ..Type::default() };
        for member in body.parts() {
            let name = function_name(member, source);
            match member.kind() {
                "class_definition" => {
                    self.add_class(name.to_owned(), member, member.field("body").unwrap_or(member), source)
                }
                "variable_statement" => {
                    self.add_field(member, &class.name, source);
                    class.fields.insert(name.to_owned());
                }
                "function_definition" | "constructor_definition" => {
                    self.add_function(member, source);
                    class.functions.push(name.to_owned());
                }
                _ => {}
            }
        }
        self.survey.types.push(class);
    }

    /// Where two classes differ, it is taken as what can hold more.
    fn add_field(&mut self, declaration: Node<'_>, class: &str, source: &str) {
        let name = function_name(declaration, source);
        let accessors = declaration.field("setget").map(Syntax::parts).unwrap_or_default();
        let getter = accessors.into_iter().find(|part| matches!(part.kind(), "get_body" | "getter"));
        let own = Field {
            holding: Holding::of_declaration(declaration, source),
            has_getter: getter.is_some(),
            static_in: declaration.field("static").map(|_| class.to_owned()),
        };
        self.mentions
            .entry(name.to_owned())
            .or_default()
            .extend(getter.into_iter().flat_map(|body| names_in(body, source)));
        let Some(other) = self.fields.get_mut(name) else {
            self.fields.insert(name.to_owned(), own);
            return;
        };
        other.has_getter |= own.has_getter;
        other.static_in = other.static_in.take().filter(|_| own.static_in.is_some());
        other.holding = match (other.holding, own.holding) {
            (Holding::Nothing, only) | (only, Holding::Nothing) => only,
            (first, second) if first == second => first,
            _ => Holding::Unknown,
        };
    }

    fn add_function(&mut self, definition: Node<'_>, source: &str) {
        let name = function_name(definition, source);
        let body = definition.field("body").unwrap_or(definition);
        self.mentions.entry(name.to_owned()).or_default().extend(names_in(body, source));
        let function = self.functions.entry(name.to_owned()).or_default();
        let returns =
            body.descendants(&is_lambda).into_iter().filter(|node| node.kind() == "return_statement");
        function.returns.extend(returns.flat_map(|statement| names_in(statement, source)));
        function.return_type = definition.field("return_type").map_or("", |own| own.text(source)).to_owned();
        let statements = body.parts();
        let first = statements.first().filter(|first| first.kind() == "if_statement");
        let can_end = |test: &&Node<'_>| statements.len() == 1 || test.text(source).contains("return");
        let guard = first.filter(can_end).and_then(|test| test.field("condition"));
        let tested: Vec<_> = guard.into_iter().flat_map(|test| names_in(test, source)).collect();
        let parameters = definition.field("parameters").map(Syntax::parts).unwrap_or_default();
        function.compares |=
            parameters.iter().any(|&own| tested.iter().any(|name| name == parameter_name(own, source)));
        function.guard.extend(tested);
    }
}

/// Its `class_name`, or else its file's name as a class would be written.
pub fn script_title(path: &str, root: Node<'_>, source: &str) -> String {
    let declared = root.parts().into_iter().find(|part| part.kind() == "class_name_statement");
    declared.map_or_else(|| title_of_path(path), |statement| function_name(statement, source).to_owned())
}

/// Or that of any other declaration.
pub fn function_name<'a>(definition: Node<'a>, source: &'a str) -> &'a str {
    let unnamed = if definition.kind() == "constructor_definition" { "_init" } else { "" };
    definition.field("name").map_or(unnamed, |name| name.text(source))
}

pub fn parameter_name<'a>(parameter: Node<'a>, source: &'a str) -> &'a str {
    parameter.named_child(0).map_or(parameter.text(source), |inner| parameter_name(inner, source))
}

pub fn names_in(node: Node<'_>, source: &str) -> Vec<String> {
    let names = node.descendants(&|_| false).into_iter().filter(|own| own.kind() == "identifier");
    names.map(|name| name.text(source).to_owned()).collect()
}

pub fn unquoted(text: &str) -> &str {
    text.trim_start_matches('&').trim_matches(['"', '\''])
}

fn title_of_path(path: &str) -> String {
    path.rsplit('/').next().unwrap_or_default().trim_end_matches(".gd").to_upper_camel_case()
}

fn bases(head: Node<'_>, source: &str) -> Vec<String> {
    let is_inside =
        |node: Node<'_>| node != head && node.kind() != "class_name_statement" && node.kind() != "class_body";
    let statements = head.descendants(&is_inside).into_iter().filter(|own| own.kind() == "extends_statement");
    let name = |base: Node<'_>| match base.kind() {
        "string" => title_of_path(unquoted(base.text(source))),
        _ => base.text(source).rsplit('.').next().unwrap_or_default().to_owned(),
    };
    statements.filter_map(|statement| statement.named_child(0)).map(name).collect()
}
