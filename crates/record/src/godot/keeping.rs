//! Reports the variables that a lambda, a bound call or an `await` keeps, and the lines that free a node.

use tree_sitter::Node;

use super::outline::{names_in, unquoted};
use super::plan::FROM_THE_CALLER;
use super::rewriter::{Rewriter, statements, tag_of};
use super::scope::{Source, Variable};
use super::statement::{Evaluated, Statement};
use super::syntax::{Chain, Root, Step, Syntax, is_lambda};
use super::types::{Holding, is_in};

const SCENE_CHANGES: &str = "change_scene_to_file change_scene_to_packed change_scene_to_node reload_current_scene unload_current_scene";
const ADDS: &str = "append push_back push_front insert set";
/// What these set up is meant for every life of a pooled node.
const ONCE_ONLY: &str = "_init _ready _enter_tree";

impl<'a> Rewriter<'a> {
    pub fn keep_variables(&mut self, statement: &Statement<'a>) {
        for (own, callable, name, arguments) in statement.calls() {
            if let Some((_, function)) = self.scope.member(&callable).filter(|_| name == "bind") {
                arguments.iter().for_each(|&argument| self.bind(statement.node, own, function, argument));
            }
        }
        for &(lambda, may_be_kept) in &statement.lambdas {
            let captured = if may_be_kept { self.capture(statement.node, lambda) } else { Vec::new() };
            self.function_body(lambda, captured);
        }
        if statement.awaits {
            self.keep_over_await(statement.node);
        }
    }

    /// A pooled node may wake from an `await` in its next life.
    pub fn declare_self(&mut self, first: Node<'a>) {
        if self.function.awaits
            && self.may_keep_self()
            && !self.scope.variables.iter().any(|own| own.name == "self")
            && self.acts_on_self(self.function.node)
        {
            self.before(first, format!("var {} = null", tag_of("self")));
            self.scope.variables.push(this(tag_of("self")));
        }
    }

    /// Whether the statement sets a member or calls a method of its own object.
    pub fn is_own_act(&self, statement: Node<'a>) -> bool {
        let Some(&expression) =
            statement.parts().first().filter(|_| statement.kind() == "expression_statement")
        else {
            return false;
        };
        let is_assignment = expression.kind().ends_with("assignment");
        let chain = self.chain(expression.field("left").filter(|_| is_assignment).unwrap_or(expression));
        match (chain.root, chain.steps.first()) {
            (Root::This, Some(Step::Call(name, _))) => {
                self.scope.outline.functions.contains_key(*name) || is_in("queue_free hide show", name)
            }
            (Root::Name(name), _) => {
                let is_member = name.starts_with(|first: char| !first.is_uppercase())
                    && self.scope.variable(&Chain::named(name, self.source)).is_none();
                is_member && (is_assignment || matches!(chain.steps.first(), Some(Step::Call("emit", _))))
            }
            (root, _) => is_assignment && matches!(root, Root::This),
        }
    }

    pub fn report_frees(&mut self, statement: &Statement<'a>) {
        for own in statement.chains.iter().filter(|own| !own.context.is_conditional) {
            self.report_free(statement.node, own);
        }
        for (_, _, name, arguments) in statement.calls().filter(|call| !call.0.context.is_conditional) {
            if let ("call_group", &[group, method]) = (name, arguments) {
                self.report_group_free(statement.node, group, unquoted(method.text(self.source)));
            }
        }
        if statement.calls().any(|(_, _, name, _)| is_in(SCENE_CHANGES, name)) {
            self.before(statement.node, format!("{}.change_scene()", self.recorder));
        }
    }

    fn report_group_free(&mut self, statement: Node<'a>, group: Node<'a>, method: &str) {
        if is_free(method) && self.scope.is_pure_node(group) {
            let site = self.site(statement, method, "", &[]);
            self.before(
                statement,
                format!("{}.request_group({}, {site})", self.recorder, group.text(self.source)),
            );
        }
    }

    fn report_free(&mut self, statement: Node<'a>, own: &Evaluated<'a>) {
        let by_step = own.chain.receivers().find_map(|(node, step)| match *step {
            Step::Call("call_deferred", ref arguments) => arguments
                .first()
                .filter(|name| is_free(unquoted(name.text(self.source))))
                .map(|_| (node, "queue_free", false)),
            Step::Call(name, _) => is_free(name).then_some((node, name, true)),
            Step::Field(name) => (name == "queue_free").then_some((node, name, false)),
            Step::Index(_) => None,
        });
        let by_name = matches!(own.chain.root, Root::Name("queue_free"))
            .then(|| (Chain::this(self.source), "queue_free", false));
        let Some((node, name, is_sure)) = by_step.or(by_name) else { return };
        let site = self.site(statement, name, "", &[("perhaps", !is_sure)]);
        let recorder = self.recorder.clone();
        if self.scope.is_pure(&node) {
            self.before(statement, format!("{recorder}.request({}, {site})", node.code()));
        } else if let Some(dot) =
            last_dot(own.node).filter(|_| is_sure && own.node.parent() == Some(statement))
        {
            // It cannot be worked out twice. Its type does not matter, since the statement gives nothing.
            self.insert(own.node.start_byte(), format!("{recorder}.request("));
            self.insert(dot, format!(", {site})"));
        }
    }

    /// The argument passes through the recorder, as `bind` takes any type.
    fn bind(&mut self, statement: Node<'a>, call: &Evaluated<'a>, function: &str, argument: Node<'a>) {
        let value = self.chain(argument);
        if !value.is_this() && self.scope.holding_of(argument) == Holding::Nothing {
            return;
        }
        let is_repeatable = !call.context.is_conditional && self.scope.is_pure(&value);
        let name = if value.steps.is_empty() { value.code() } else { function.to_owned() };
        let site = self.site(argument, &name, function, &[("bound", true)]);
        self.site_mut(site).kept_in = self.destination(statement).unwrap_or_default();
        let origin =
            if is_repeatable { self.origin_if_suspect(statement, &value) } else { "null".to_owned() };
        self.insert(argument.start_byte(), format!("{}.bind(", self.recorder));
        self.insert(argument.end_byte(), format!(", {origin}, {site})"));
    }

    /// Each variable gets a token, which the lambda mentions so that it keeps that too.
    fn capture(&mut self, statement: Node<'a>, lambda: Node<'a>) -> Vec<Variable<'a>> {
        let Some(first) = lambda.field("body").and_then(|body| statements(body).next()) else {
            return Vec::new();
        };
        let mentioned = names_in(lambda, self.source);
        let mut captured = self.visible(|name| name != "self" && mentioned.iter().any(|own| own == name));
        if self.may_keep_self() && self.acts_on_self(lambda) {
            captured.push(this(String::new()));
        }
        for variable in &mut captured {
            let token = format!("{}{}", tag_of(variable.name), lambda.start_byte());
            let keep = self.keep(statement, lambda, variable.name);
            self.before(statement, format!("var {token} = {keep}"));
            self.before(first, &token);
            variable.source = Source::Tag(token);
            variable.trail = vec![format!("{}@{}", variable.name, lambda.line())];
        }
        captured
    }

    fn keep_over_await(&mut self, statement: Node<'a>) {
        let around = std::iter::successors(Some(statement), Node::parent)
            .take_while(|&node| node != self.function.node);
        let outermost_loop =
            around.filter(|node| matches!(node.kind(), "for_statement" | "while_statement")).last();
        let resumption = outermost_loop.map_or(statement.end_byte(), |node| node.start_byte());
        for variable in self.visible(|name| name == "self" || self.is_mentioned_from(name, resumption)) {
            let Source::Tag(tag) = &variable.source else { continue };
            let keep = self.keep(statement, statement, variable.name);
            self.before(statement, format!("{tag} = {keep}"));
            if let Some(kept) = self.scope.variable_mut(variable.name) {
                kept.trail.insert(0, format!("{}@{}", variable.name, statement.line()));
            }
        }
        self.function.touched.clear();
    }

    /// The variables that can keep objects, and that no other hides.
    fn visible(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Variable<'a>> {
        let all = &self.scope.variables;
        let is_hidden = |index: usize| all[index + 1..].iter().any(|later| later.name == all[index].name);
        let wanted = (0..all.len()).filter(|&index| !is_hidden(index)).map(|index| &all[index]);
        wanted.filter(|own| may_keep(own) && is_wanted(own.name)).cloned().collect()
    }

    fn keep(&mut self, statement: Node<'a>, at: Node<'a>, name: &'a str) -> String {
        let value = if name == "self" { Chain::this(self.source) } else { Chain::named(name, self.source) };
        let origin = self.origin_if_suspect(statement, &value);
        let site = self.site(at, name, self.function.name, &[("self", name == "self")]);
        if is_lambda(at) {
            self.site_mut(site).kept_in = self.destination(statement).unwrap_or_default();
        } else {
            self.site_mut(site).set_at = self.only_setting(name).map_or(0, Syntax::line);
        }
        format!("{}.keep({name}, {origin}, {site})", self.recorder)
    }

    /// The statement that gives a variable its object, if no other in the function does.
    fn only_setting(&self, name: &str) -> Option<Node<'a>> {
        let sets = |node: &Node<'a>| {
            let parts = match node.kind() {
                "variable_statement" => node.field("name").zip(node.field("value")),
                "assignment" | "for_statement" => node.field("left").zip(node.field("right")),
                _ => None,
            };
            parts.is_some_and(|(target, value)| target.text(self.source) == name && value.kind() != "null")
        };
        let settings: Vec<_> = self.function.node.descendants(&|_| false).into_iter().filter(sets).collect();
        let is_parameter =
            self.scope.trail(&Chain::named(name, self.source)).contains(&FROM_THE_CALLER.to_owned());
        settings
            .first()
            .copied()
            .filter(|first| settings.len() == 1 && (!is_parameter || first.kind() != "assignment"))
    }

    /// The field that a statement sets or adds to, as a holder is named.
    fn destination(&self, statement: Node<'a>) -> Option<String> {
        let expression = *statement.parts().first().filter(|_| statement.kind() == "expression_statement")?;
        let target = match (expression.field("left"), self.chain(expression).split()) {
            (Some(left), _) => self.chain(left),
            (None, Some((list, Step::Call(name, _)))) if is_in(ADDS, name) => list,
            _ => return None,
        };
        let place = self.scope.place(&target)?;
        let owner = match &*place.owner {
            "self" => &self.class,
            "null" => &place.class,
            other => other,
        };
        Some(format!("{owner}.{}", place.field))
    }

    fn may_keep_self(&self) -> bool {
        !self.names.born.is_empty() && !self.scope.is_static && !is_in(ONCE_ONLY, self.function.name)
    }

    fn acts_on_self(&self, function: Node<'a>) -> bool {
        let all = function.descendants(&|_| false);
        let locals: Vec<_> = all
            .iter()
            .filter(|node| node.kind() == "variable_statement")
            .filter_map(|node| node.field("name"))
            .collect();
        let is_of_local = |node: Node<'a>| {
            locals.iter().any(|name| node.text(self.source).starts_with(name.text(self.source)))
        };
        all.iter().any(|&node| self.is_own_act(node) && !is_of_local(node))
    }
}

/// A list that is a field's has its holds already.
fn may_keep(variable: &Variable<'_>) -> bool {
    variable.holding.may_be_object() || (variable.holding == Holding::Container && variable.place.is_none())
}

fn is_free(method: &str) -> bool {
    matches!(method, "queue_free" | "free")
}

fn this(tag: String) -> Variable<'static> {
    Variable {
        name: "self",
        holding: Holding::Object,
        source: Source::Tag(tag),
        place: None,
        trail: Vec::new(),
    }
}

/// Where what is before the last step of an attribute ends.
fn last_dot(attribute: Node<'_>) -> Option<usize> {
    let dot = attribute.children(&mut attribute.walk()).filter(|part| part.kind() == ".").last()?;
    Some(dot.prev_sibling()?.end_byte())
}
