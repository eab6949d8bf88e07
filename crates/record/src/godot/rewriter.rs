//! Walks a script, and puts calls of the recorder before and after its statements.
//!
//! No expression is changed, so its type is inferred as before, and no line moves, so errors keep their places.

use tree_sitter::Node;

use super::outline::{Outline, function_name, names_in, parameter_name, script_title};
use super::plan::{FROM_THE_CALLER, Plan, Site};
use super::scope::{Place, Scope, Source, Variable};
use super::statement::Statement;
use super::syntax::{Chain, Syntax, is_lambda};
use super::types::Holding;
use crate::options::Names;

pub struct Rewriter<'a> {
    pub source: &'a str,
    pub names: &'a Names,
    pub scope: Scope<'a>,
    pub class: String,
    pub function: Function<'a>,
    /// The constant that is the recorder. Each script has its own, as an heir may not repeat one.
    pub recorder: String,
    path: &'a str,
    plan: &'a mut Plan,
    insertions: Vec<(usize, String)>,
}

/// The one that the walk is in.
#[derive(Clone)]
pub struct Function<'a> {
    pub name: &'a str,
    pub node: Node<'a>,
    pub awaits: bool,
    /// An option names it, and its result matters.
    pub gives: bool,
    /// What has been reported as touched, in this block or one around it.
    pub touched: Vec<String>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        path: &'a str,
        source: &'a str,
        root: Node<'a>,
        outline: &'a Outline,
        names: &'a Names,
        plan: &'a mut Plan,
    ) -> Self {
        let number = plan.all_scripts.len();
        Self {
            source,
            names,
            scope: Scope { variables: Vec::new(), is_static: false, outline, source },
            class: script_title(path, root, source),
            function: Function { name: "", node: root, awaits: false, gives: false, touched: Vec::new() },
            recorder: format!("_tickscope{number}"),
            path,
            plan,
            insertions: Vec::new(),
        }
    }

    /// `None` if nothing in it has to report. `state` is the path of `state.gd`, as a literal.
    pub fn rewrite(mut self, state: &str) -> Option<String> {
        self.class_body(self.function.node);
        self.hide_recorder(self.function.node);
        let Self { source, recorder, mut insertions, .. } = self;
        insertions.sort_by_key(|&(offset, _)| offset);
        let mut copied = 0;
        let mut text = String::new();
        for (offset, code) in &insertions {
            text.extend([&source[copied..*offset], code]);
            copied = *offset;
        }
        let constants = format!(
            "const {recorder} = preload({state})[\"recorder\"]\n\
             const {recorder}_suspects: Dictionary = preload({state})[\"suspects\"]\n\
             const {recorder}_muted: Dictionary = preload({state})[\"muted\"]\n"
        );
        (!insertions.is_empty()).then(|| format!("{text}{}\n{constants}", &source[copied..]))
    }

    pub fn insert(&mut self, offset: usize, code: String) {
        self.insertions.push((offset, code));
    }

    pub fn before(&mut self, statement: Node<'a>, code: impl AsRef<str>) {
        self.insert(statement.start_byte(), format!("{}; ", code.as_ref()));
    }

    /// What follows a lambda would be taken as part of it.
    pub fn after(&mut self, statement: Node<'a>, code: impl AsRef<str>) {
        if !ends_in_lambda(statement) {
            self.insert(statement.end_byte(), format!("; {}", code.as_ref()));
        }
    }

    pub fn site(&mut self, at: Node<'a>, name: &str, owner: &str, traits: &[(&'static str, bool)]) -> usize {
        let is_pool = !self.names.born.is_empty() && self.class.to_lowercase().contains("pool");
        let traits =
            traits.iter().chain(&[("in_pool", is_pool)]).filter(|own| own.1).map(|own| own.0).collect();
        let (name, owner) = (name.to_owned(), owner.to_owned());
        let file = self.path.to_owned();
        self.plan.sites.push(Site { file, line: at.line(), name, owner, traits, ..Site::default() });
        self.plan.sites.len() - 1
    }

    pub fn site_mut(&mut self, site: usize) -> &mut Site {
        &mut self.plan.sites[site]
    }

    pub fn chain(&self, node: Node<'a>) -> Chain<'a> {
        Chain::of(node, self.source)
    }

    /// Whether an option can make an object a suspect while it can still be touched.
    pub fn has_suspects(&self) -> bool {
        self.names.tell_of_deaths() || !self.names.born.is_empty()
    }

    fn class_body(&mut self, body: Node<'a>) {
        for member in body.parts() {
            match member.kind() {
                "class_definition" => {
                    let outer =
                        std::mem::replace(&mut self.class, function_name(member, self.source).to_owned());
                    member.field("body").into_iter().for_each(|inner| self.class_body(inner));
                    self.class = outer;
                }
                "function_definition" | "constructor_definition" => self.method(member, member),
                "variable_statement" => self.member_variable(member),
                _ => {}
            }
        }
    }

    fn member_variable(&mut self, declaration: Node<'a>) {
        self.note_declared(declaration);
        let accessors = declaration.field("setget").map(Syntax::parts).unwrap_or_default();
        for accessor in accessors {
            self.method(accessor, declaration);
        }
    }

    fn method(&mut self, definition: Node<'a>, declaration: Node<'a>) {
        self.scope.is_static = declaration.parts().iter().any(|part| part.kind() == "static_keyword");
        self.function.name = function_name(declaration, self.source);
        self.function_body(definition, Vec::new());
    }

    /// Of a method or a lambda. `captured` hide the variables around it.
    pub fn function_body(&mut self, definition: Node<'a>, captured: Vec<Variable<'a>>) {
        let Some(body) = definition.field("body") else { return };
        let Some(first) = statements(body).next() else { return };
        let awaits = body.descendants(&is_lambda).iter().any(|node| node.kind() == "await_expression");
        let inner = Function {
            name: self.function.name,
            node: definition,
            awaits,
            gives: false,
            touched: Vec::new(),
        };
        let outer = std::mem::replace(&mut self.function, inner);
        let outer_variables = self.scope.variables.clone();
        self.scope.variables.extend(captured);
        let parameters = definition
            .parts()
            .into_iter()
            .find(|part| part.kind() == "parameters")
            .map(Syntax::parts)
            .unwrap_or_default();
        for &parameter in &parameters {
            let holding = if parameter.kind() == "variadic_parameter" {
                Holding::Container
            } else {
                Holding::of_declaration(parameter, self.source)
            };
            let trail = vec![FROM_THE_CALLER.to_owned()];
            self.declare_at_start(
                first,
                Variable {
                    name: parameter_name(parameter, self.source),
                    holding,
                    source: Source::Parameter,
                    place: None,
                    trail,
                },
            );
        }
        self.declare_self(first);
        self.enter_if_named(definition, first, &parameters);
        self.block(body);
        self.scope.variables = outer_variables;
        self.function = outer;
    }

    fn block(&mut self, body: Node<'a>) {
        let (variables, touched) = (self.scope.variables.len(), self.function.touched.clone());
        for statement in statements(body) {
            self.statement(statement);
        }
        self.scope.variables.truncate(variables);
        self.function.touched.retain(|own| touched.contains(own));
    }

    fn statement(&mut self, node: Node<'a>) {
        let statement = Statement::of(node, self.source);
        self.note_trail(&statement);
        if node.kind() != "elif_clause" {
            self.report_uses(&statement);
            self.report_frees(&statement);
            self.keep_variables(&statement);
        }
        match node.kind() {
            "variable_statement" => self.local(node),
            "expression_statement" => self.report_stores(&statement),
            "return_statement" => self.report_return(node),
            "for_statement" => self.for_loop(node),
            _ => self.branches(node),
        }
    }

    fn branches(&mut self, node: Node<'a>) {
        for part in node.parts() {
            match part.kind() {
                "body" => self.block(part),
                "elif_clause" => self.statement(part),
                "else_clause" | "match_body" => self.branches(part),
                "pattern_section" => self.pattern_section(part),
                _ => {}
            }
        }
    }

    fn pattern_section(&mut self, section: Node<'a>) {
        let variables = self.scope.variables.len();
        let bindings = section
            .descendants(&|node| node.kind() == "body")
            .into_iter()
            .filter(|node| node.kind() == "pattern_binding");
        let value =
            section.parent().and_then(|body| body.parent()?.field("value")).map(|own| self.chain(own));
        let first = section.field("body").and_then(|body| statements(body).next());
        let trail = value.as_ref().map(|own| self.scope.trail(own)).unwrap_or_default();
        for name in bindings.map(|own| parameter_name(own, self.source)) {
            let tag =
                value.as_ref().zip(first).and_then(|(value, first)| self.tag_binding(first, name, value));
            let source = tag.map_or(Source::Unknown, Source::Tag);
            self.scope.variables.push(Variable {
                name,
                holding: Holding::Unknown,
                source,
                place: None,
                trail: trail.clone(),
            });
        }
        self.branches(section);
        self.scope.variables.truncate(variables);
    }

    fn for_loop(&mut self, node: Node<'a>) {
        let (Some(name), Some(over), Some(body)) =
            (node.field("left"), node.field("right"), node.field("body"))
        else {
            return;
        };
        let Some(first) = statements(body).next() else { return };
        let list = self.chain(over);
        let place = self.scope.place(&list).map(|outer| Place { is_inner: true, is_copy: false, ..outer });
        let is_counting = self.scope.holding_of(over) == Holding::Nothing;
        let holding = if is_counting { Holding::Nothing } else { Holding::of_declaration(node, self.source) };
        let variables = self.scope.variables.len();
        let source = if place.is_some() { Source::Element } else { Source::Unknown };
        self.declare_at_start(
            first,
            Variable { name: name.text(self.source), holding, source, place, trail: self.scope.trail(&list) },
        );
        self.block(body);
        self.scope.variables.truncate(variables);
    }

    fn local(&mut self, declaration: Node<'a>) {
        let name = function_name(declaration, self.source);
        let value = declaration.field("value");
        let is_typed = declaration.field("type").is_some_and(|written| written.kind() == "type");
        let holding = value
            .filter(|_| !is_typed)
            .map_or(Holding::of_declaration(declaration, self.source), |own| self.scope.holding_of(own));
        let chain = value.map(|own| self.chain(own));
        let place = chain.as_ref().and_then(|own| self.scope.place(own)).filter(Place::is_fixed);
        let trail = chain.as_ref().map(|own| self.scope.trail(own)).unwrap_or_default();
        let mut variable = Variable { name, holding, source: Source::Unknown, place, trail };
        let may_be_kept = self.function.awaits && holding != Holding::Nothing;
        if (may_be_kept || (holding.may_be_object() && self.has_suspects())) && !ends_in_lambda(declaration) {
            let tag = tag_of(name);
            let origin = self.origin_of_copy(declaration, &Chain::named(name, self.source), holding, value);
            self.after(declaration, format!("var {tag} = {origin}"));
            variable.source = Source::Tag(tag);
        }
        self.scope.variables.push(variable);
    }

    /// A parameter or a loop's variable. It needs a tag only if it is to be kept or set.
    fn declare_at_start(&mut self, first: Node<'a>, mut variable: Variable<'a>) {
        self.scope.variables.push(variable.clone());
        if variable.holding != Holding::Nothing && self.function.awaits {
            let origin = self.origin_if_suspect(first, &Chain::named(variable.name, self.source));
            variable.source = Source::Tag(tag_of(variable.name));
            self.before(first, format!("var {} = {origin}", tag_of(variable.name)));
            self.scope.variables.pop();
            self.scope.variables.push(variable);
        }
    }

    fn note_trail(&mut self, statement: &Statement<'a>) {
        let chains = || statement.chains.iter().map(|own| &own.chain);
        let followed = chains().flat_map(Chain::receivers).map(|(receiver, _)| receiver);
        let followed = followed
            .filter(|own| self.scope.holding(own) != Holding::Container || statement.calls_a_callable());
        let mentioned = chains()
            .filter(|own| {
                own.steps.is_empty() || self.scope.holding(own) != Holding::Nothing || statement.is_loop()
            })
            .cloned();
        let names: Vec<_> = followed.chain(mentioned).flat_map(|own| self.scope.trail(&own)).collect();
        for name in names {
            let trail =
                self.plan.trails.entry(format!("{}:{}", self.path, statement.node.line())).or_default();
            if !trail.contains(&name) {
                trail.push(name);
            }
        }
    }

    /// Whether the function mentions `name` anywhere from `offset` on.
    pub fn is_mentioned_from(&self, name: &str, offset: usize) -> bool {
        let later =
            self.function.node.descendants(&|node| node.end_byte() <= offset || node.start_byte() >= offset);
        later
            .into_iter()
            .filter(|node| node.start_byte() >= offset)
            .any(|node| names_in(node, self.source).iter().any(|own| own == name))
    }
}

pub fn tag_of(variable: &str) -> String {
    format!("_tickscope_{variable}")
}

pub fn statements(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    body.parts().into_iter().filter(|part| part.kind().ends_with("_statement"))
}

fn ends_in_lambda(node: Node<'_>) -> bool {
    let last = node.child(node.child_count().saturating_sub(1));
    is_lambda(node) || last.is_some_and(ends_in_lambda)
}
