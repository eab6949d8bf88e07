//! What one statement works out by itself, without its blocks and the bodies of its lambdas.

use tree_sitter::Node;

use super::syntax::{Chain, Step, Syntax};
use super::types::is_in;

/// They call a lambda at once, and do not keep it.
const QUERIES: &str = "filter map any all reduce sort_custom find_custom rfind_custom bsearch_custom";
const TESTS: &str = "== != < <= > >= in is not and or && ||";

pub struct Statement<'a> {
    pub node: Node<'a>,
    /// The outer before the inner.
    pub chains: Vec<Evaluated<'a>>,
    /// Each with whether it may be kept.
    pub lambdas: Vec<(Node<'a>, bool)>,
    pub awaits: bool,
}

pub struct Evaluated<'a> {
    pub node: Node<'a>,
    pub chain: Chain<'a>,
    pub context: Context,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The statement can run without it, so it must not be worked out beforehand.
    pub is_conditional: bool,
    /// It only feeds a test.
    pub is_tested: bool,
    is_queried: bool,
}

impl<'a> Statement<'a> {
    pub fn of(node: Node<'a>, source: &'a str) -> Self {
        let mut statement = Self { node, chains: Vec::new(), lambdas: Vec::new(), awaits: false };
        let (expressions, is_tested) = match node.kind() {
            "if_statement" | "elif_clause" | "while_statement" => {
                (Vec::from_iter(node.field("condition")), true)
            }
            "match_statement" => (Vec::from_iter(node.field("value")), true),
            "for_statement" => (Vec::from_iter(node.field("right")), false),
            "variable_statement" => (Vec::from_iter(node.field("value")), false),
            "expression_statement" | "return_statement" => (node.parts(), false),
            _ => (Vec::new(), false),
        };
        for expression in expressions {
            statement.add(expression, Context { is_tested, ..Context::default() }, source);
        }
        statement
    }

    pub fn is_loop(&self) -> bool {
        self.node.kind() == "for_statement"
    }

    pub fn calls_a_callable(&self) -> bool {
        self.calls().any(|(_, _, name, _)| matches!(name, "call" | "callv"))
    }

    /// Each with its whole chain, what it is called on, its name and its arguments.
    pub fn calls(&self) -> impl Iterator<Item = (&Evaluated<'a>, Chain<'a>, &'a str, &[Node<'a>])> {
        self.chains.iter().flat_map(|own| {
            own.chain.receivers().filter_map(move |(receiver, step)| match step {
                Step::Call(name, arguments) => Some((own, receiver, *name, arguments.as_slice())),
                _ => None,
            })
        })
    }

    fn add(&mut self, node: Node<'a>, context: Context, source: &'a str) {
        match node.kind() {
            "lambda" => self.lambdas.push((node, !context.is_queried)),
            _ if Chain::is_chain(node) => self.add_chain(node, context, source),
            _ => self.add_parts(node, context, source),
        }
    }

    fn add_chain(&mut self, node: Node<'a>, context: Context, source: &'a str) {
        let chain = Chain::of(node, source);
        let is_called = |wanted: &dyn Fn(&str) -> bool| {
            chain.steps.iter().any(|step| matches!(step, Step::Call(name, _) if wanted(name)))
        };
        let is_queried = is_called(&|name| is_in(QUERIES, name));
        let is_assertion = is_called(&|name| name == "assert");
        let operands = chain.operands();
        self.chains.push(Evaluated { node, chain, context });
        for operand in operands.into_iter().filter(|&operand| operand != node) {
            self.add(
                operand,
                Context { is_queried, is_conditional: context.is_conditional || is_assertion, ..context },
                source,
            );
        }
    }

    fn add_parts(&mut self, node: Node<'a>, context: Context, source: &'a str) {
        self.awaits |= node.kind() == "await_expression";
        let operator = node.operator();
        for part in node.parts() {
            let is_right = Some(part) == node.field("right");
            let is_condition = Some(part) == node.field("condition");
            let is_bare_key = node.kind() == "pair"
                && Some(part) == node.field("left")
                && node.child(1).is_some_and(|sign| sign.kind() == "=");
            let is_skippable = (node.kind() == "conditional_expression" && !is_condition)
                || (is_right && is_in("and or && ||", operator));
            let inner = Context {
                is_conditional: context.is_conditional || is_skippable,
                is_tested: context.is_tested || is_condition || is_in(TESTS, operator),
                is_queried: context.is_queried,
            };
            let is_type = is_right && is_in("as is", operator);
            if !is_bare_key && !is_type {
                self.add(part, inner, source);
            }
        }
    }
}
