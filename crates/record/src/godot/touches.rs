//! Reports touches of suspects, and hands on where each came from.
//!
//! Each report is behind a test of one dictionary, so an object that nothing doubts costs no call.

use tree_sitter::Node;

use super::outline::unquoted;
use super::rewriter::{Rewriter, tag_of};
use super::scope::Source;
use super::statement::{Evaluated, Statement};
use super::syntax::{Chain, Step, Syntax, is_lambda};
use super::types::{Holding, is_in};

/// They say what an object is, which is as true of the dead.
const NO_TOUCHES: &str =
    "get_instance_id get_script get_class has_method is_class is_inside_tree is_queued_for_deletion";
const LIST_METHODS: &str = "append push_back push_front erase has size is_empty get_or_add keys values";
const CHECKS: &str = "is_inside_tree is_queued_for_deletion";
/// They hand their arguments to the game's own functions.
const RELAYS: &str = "new emit call emit_signal super";

impl<'a> Rewriter<'a> {
    pub fn report_uses(&mut self, statement: &Statement<'a>) {
        if !self.has_suspects() {
            return;
        }
        for own in statement.chains.iter().filter(|own| !own.context.is_conditional && !own.context.is_tested)
        {
            for (receiver, step) in own.chain.receivers().filter(|(receiver, _)| !receiver.is_this()) {
                self.touch(statement.node, own.node, &receiver, Some(step));
            }
        }
        let this = Chain::this(self.source);
        if self.scope.variable(&this).is_some() && self.is_own_act(statement.node) {
            self.touch(statement.node, statement.node, &this, None);
        }
        for (own, _, name, arguments) in statement.calls() {
            if self.scope.outline.functions.contains_key(name) || is_in(RELAYS, name) {
                arguments.iter().for_each(|&argument| self.hand_in(statement.node, own, argument));
            }
        }
    }

    pub fn report_return(&mut self, statement: Node<'a>) {
        let Some(&value) = statement.parts().first() else { return };
        let chain = self.chain(value);
        if self.function.gives && !is_lambda(value) {
            self.insert(value.start_byte(), format!("{}.give(_tickscope_call, ", self.recorder));
            self.insert(value.end_byte(), ")".to_owned());
        } else if self.has_suspects() && self.can_ask(&chain) {
            let site = self.site(statement, "", self.function.name, &[]);
            self.report_suspect(statement, &chain, "hand_back", site);
        }
    }

    /// Code for the hold that a pure chain came from, or null.
    pub fn origin_if_suspect(&mut self, at: Node<'a>, value: &Chain<'a>) -> String {
        match self.scope.variable(value).map(|variable| &variable.source) {
            Some(Source::Tag(tag)) => tag.clone(),
            _ => self.gated_origin(at, value, value, self.scope.holding(value)),
        }
    }

    /// The same just after `value` has been put into `copy`, which can be read even if the value cannot be worked out again.
    pub fn origin_of_copy(
        &mut self,
        at: Node<'a>,
        copy: &Chain<'a>,
        holding: Holding,
        value: Option<Node<'a>>,
    ) -> String {
        let Some(chain) = value.map(|own| self.chain(own)) else { return "null".to_owned() };
        if self.scope.variable(&chain).is_some() {
            return self.origin_if_suspect(at, &chain);
        }
        let is_overwritten = chain.receivers().any(|(receiver, _)| receiver.code() == copy.code());
        if is_overwritten { "null".to_owned() } else { self.gated_origin(at, copy, &chain, holding) }
    }

    /// The same for the first object that is among `values`, or in a literal there.
    pub fn origin_among(&mut self, at: Node<'a>, values: &[Node<'a>]) -> String {
        let is_leaf = |node: Node<'a>| !matches!(node.kind(), "array" | "dictionary" | "pair");
        let mut leaves =
            values.iter().flat_map(|value| value.descendants(&is_leaf)).filter(|&node| !is_bare_key(node));
        let first = leaves.find(|&leaf| Chain::is_chain(leaf) && self.can_ask(&self.chain(leaf)));
        first.map_or("null".to_owned(), |leaf| self.origin_if_suspect(at, &self.chain(leaf)))
    }

    /// Declares the tag of a name that a pattern has bound to a part of `matched`, which the arm may go on to change.
    pub fn tag_binding(&mut self, first: Node<'a>, name: &'a str, matched: &Chain<'a>) -> Option<String> {
        let place =
            self.scope.place(matched).filter(|_| self.has_suspects() && self.scope.is_pure(matched))?;
        let site = self.site(first, &place.field, "", &[]);
        let origin =
            format!("{}.origin({name}, [{}, {}, null], {site})", self.recorder, place.owner, matched.code());
        let gate = self.gate(&Chain::named(name, self.source), Holding::Unknown);
        self.before(first, format!("var {} = {origin} if {gate} else null", tag_of(name)));
        Some(tag_of(name))
    }

    /// Whether the function also reads the flag of this very value.
    pub fn is_checked(&self, value: &Chain<'a>) -> bool {
        let is_flag = |name: &str| self.names.is_flag(name) || is_in(CHECKS, name);
        let nodes = self
            .function
            .node
            .descendants(&|_| false)
            .into_iter()
            .filter(|node| node.kind() == "attribute" && !is_assigned(*node));
        self.has_suspects()
            && nodes.map(|node| self.chain(node)).any(|chain| {
                chain.receivers().any(|(receiver, step)| {
                    matches!(step, Step::Field(name) | Step::Call(name, _) if is_flag(name))
                        && receiver.code() == value.code()
                })
            })
    }

    fn touch(&mut self, statement: Node<'a>, at: Node<'a>, receiver: &Chain<'a>, step: Option<&Step<'a>>) {
        let member = if let Some(&Step::Field(name) | &Step::Call(name, _)) = step { name } else { "" };
        let is_read_of_flag = self.names.is_flag(member) && !is_assigned(at);
        let is_exempt = is_in(NO_TOUCHES, member) || is_read_of_flag || matches!(step, Some(Step::Index(_)));
        let is_of_a_list = is_in(LIST_METHODS, member) && !self.scope.outline.functions.contains_key(member);
        if is_exempt
            || is_of_a_list
            || !self.can_ask(receiver)
            || self.function.touched.contains(&receiver.code())
        {
            return;
        }
        // The game's own method may check for itself.
        let method =
            self.scope.outline.functions.get(member).filter(|_| matches!(step, Some(Step::Call(..))));
        let is_tested = method.is_some_and(|own| own.compares);
        let is_checked = self.is_checked(receiver)
            || method.is_some_and(|own| own.guard.iter().any(|name| self.names.is_flag(name)));
        if !is_tested && method.is_none_or(|own| own.guard.is_empty()) {
            self.function.touched.push(receiver.code());
        }
        let site = self.site(
            at,
            "",
            "",
            &[("tested", is_tested), ("checked", is_checked), ("self", step.is_none())],
        );
        self.report_suspect(statement, receiver, "touch", site);
    }

    fn hand_in(&mut self, statement: Node<'a>, call: &Evaluated<'a>, argument: Node<'a>) {
        let value = self.chain(argument);
        let cannot_fail = value.steps.is_empty() || !call.context.is_conditional;
        if cannot_fail && self.can_ask(&value) {
            let site = self.site(statement, "", "", &[]);
            self.report_suspect(statement, &value, "hand_in", site);
        }
    }

    fn report_suspect(&mut self, statement: Node<'a>, value: &Chain<'a>, hook: &str, site: usize) {
        let origin = self.origin(statement, value, value).unwrap_or_else(|| "null".to_owned());
        let gate = self.gate(value, self.scope.holding(value));
        self.before(
            statement,
            format!("{gate} and {}.{hook}({}, {origin}, {site})", self.recorder, value.code()),
        );
    }

    fn can_ask(&self, value: &Chain<'a>) -> bool {
        self.scope.holding(value).may_be_object() && self.scope.is_pure(value)
    }

    /// The hash of a list would take as long as the list is.
    fn gate(&self, value: &Chain<'a>, holding: Holding) -> String {
        let code = value.code();
        let is_object = if holding == Holding::Object {
            String::new()
        } else {
            format!("typeof({code}) == TYPE_OBJECT and ")
        };
        format!("{is_object}hash({code}) in {}_suspects", self.recorder)
    }

    fn gated_origin(
        &mut self,
        at: Node<'a>,
        value: &Chain<'a>,
        from: &Chain<'a>,
        holding: Holding,
    ) -> String {
        let origin = if self.has_suspects() { self.origin(at, value, from) } else { None };
        origin.map_or("null".to_owned(), |origin| {
            format!("({origin} if {} else null)", self.gate(value, holding))
        })
    }

    /// Code that asks for the hold of `value`, which came out of the expression `from`.
    fn origin(&mut self, at: Node<'a>, value: &Chain<'a>, from: &Chain<'a>) -> Option<String> {
        let (recorder, code) = (self.recorder.clone(), value.code());
        match (self.scope.variable(from).map(|variable| variable.source.clone()), from.steps.last()) {
            (Some(Source::Unknown), _) => None,
            (Some(Source::Tag(tag)), _) => Some(tag),
            (Some(Source::Parameter), _) => {
                Some(format!("{recorder}.argument({code}, {})", self.site(at, "", self.function.name, &[])))
            }
            (_, Some(Step::Call(name, _))) if self.scope.outline.functions.contains_key(*name) => {
                Some(format!("{recorder}.result({code}, {})", self.site(at, "", name, &[])))
            }
            (source, _) => {
                let (name, whereabouts) = self.whereabouts(from)?;
                let site = self.site(at, &name, "", &[("walks", source.is_some())]);
                Some(format!("{recorder}.origin({code}, [{whereabouts}], {site})"))
            }
        }
    }

    /// The name of the field or key that it was read from, and code for its owner, its container and its key.
    fn whereabouts(&self, from: &Chain<'a>) -> Option<(String, String)> {
        if let Some(place) = self.scope.own_place(from) {
            return Some((place.field, format!("{}, null, null", place.owner)));
        }
        let place = self.scope.place(from);
        let (name, owner) = place.map_or((String::new(), "null".to_owned()), |own| (own.field, own.owner));
        let Some((list, step)) = from.split().filter(|(list, _)| self.scope.is_pure(list) && !list.is_this())
        else {
            return (!name.is_empty()).then(|| (name, format!("{owner}, null, null")));
        };
        let key = match step {
            Step::Field(key) => format!("\"{}\"", unquoted(key)),
            Step::Index(key) if self.scope.is_pure_node(*key) => key.text(self.source).to_owned(),
            Step::Call("get", keys) if keys.first().is_some_and(|&key| self.scope.is_pure_node(key)) => {
                keys[0].text(self.source).to_owned()
            }
            _ => "null".to_owned(),
        };
        (self.scope.holding(from) != Holding::Nothing)
            .then(|| (name, format!("{owner}, {}, {key}", list.code())))
    }
}

fn is_assigned(node: Node<'_>) -> bool {
    node.parent()
        .is_some_and(|parent| parent.kind().ends_with("assignment") && parent.field("left") == Some(node))
}

fn is_bare_key(node: Node<'_>) -> bool {
    node.parent().is_some_and(|pair| pair.kind() == "pair")
        && node.next_sibling().is_some_and(|sign| sign.kind() == "=")
}
