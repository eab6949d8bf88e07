//! What a name or a chain stands for at some point of a function.

use tree_sitter::Node;

use super::outline::{Field, Outline};
use super::syntax::{Chain, Root, Step, Syntax};
use super::types::{Holding, is_in, is_value_type};

/// They give a list with the same elements, or some of them.
const COPIES: &str = "duplicate filter slice keys values";
const ELEMENTS: &str = "front back pop_front pop_back pop_at pick_random get get_or_add min max";
const HARMLESS_CALLS: &str =
    "get_parent get_tree get_instance_id get get_or_add front back size floor floori str";

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub holding: Holding,
    pub source: Source,
    /// The field that it is the list of, or a part of.
    pub place: Option<Place>,
    pub trail: Vec<String>,
}

/// How the hold that a variable's value came from is found.
#[derive(Clone, PartialEq)]
pub enum Source {
    Unknown,
    Parameter,
    /// A loop's, over its place.
    Element,
    /// It is in a further variable of this name.
    Tag(String),
}

#[derive(Clone, PartialEq)]
pub struct Place {
    /// As code.
    pub owner: String,
    pub field: String,
    /// The class of a static field.
    pub class: String,
    /// It is somewhere inside the field's value.
    pub is_inner: bool,
    pub is_copy: bool,
}

pub struct Scope<'a> {
    pub variables: Vec<Variable<'a>>,
    pub is_static: bool,
    pub outline: &'a Outline,
    pub source: &'a str,
}

impl<'a> Scope<'a> {
    pub fn variable(&self, chain: &Chain<'_>) -> Option<&Variable<'a>> {
        let name = match chain.root {
            Root::Name(name) if chain.steps.is_empty() => name,
            Root::This if chain.steps.is_empty() => "self",
            _ => return None,
        };
        self.variables.iter().rfind(|variable| variable.name == name)
    }

    pub fn variable_mut(&mut self, name: &str) -> Option<&mut Variable<'a>> {
        self.variables.iter_mut().rfind(|variable| variable.name == name)
    }

    /// The object and the name of the member that it ends in, whether a script declares that or not.
    pub fn member(&self, chain: &Chain<'a>) -> Option<(Chain<'a>, &'a str)> {
        match (chain.root, chain.split()) {
            (_, Some((parent, &Step::Field(name)))) => Some((parent, name)),
            (Root::Name(name), None) if self.variable(chain).is_none() => {
                Some((Chain::this(self.source), name))
            }
            _ => None,
        }
    }

    pub fn holding(&self, chain: &Chain<'a>) -> Holding {
        if let Some(variable) = self.variable(chain) {
            return variable.holding;
        }
        let is_element =
            |parent: &Chain<'a>| matches!(self.holding(parent), Holding::Container | Holding::Unknown);
        match (self.member(chain), chain.split()) {
            (Some((parent, name)), _)
                if self.outline.keys.contains(name) && !parent.is_this() && is_element(&parent) =>
            {
                Holding::Unknown
            }
            (Some((_, name)), _) => self.field(name).map_or(Holding::Nothing, |field| field.holding),
            (_, Some((parent, Step::Index(_)))) if is_element(&parent) => Holding::Unknown,
            (_, Some((parent, Step::Call(name, _)))) if is_in(ELEMENTS, name) && is_element(&parent) => {
                Holding::Unknown
            }
            _ => Holding::Nothing,
        }
    }

    /// As [`Holding::of_expression`], but knowing the variables.
    pub fn holding_of(&self, node: Node<'a>) -> Holding {
        let chain = Chain::of(node, self.source);
        let is_declared = self.variable(&chain).is_some()
            || self.member(&chain).is_some_and(|(_, name)| self.field(name).is_some());
        let returned = match chain.steps.last() {
            Some(Step::Call(name, _)) => {
                self.outline.functions.get(*name).filter(|own| !own.return_type.is_empty())
            }
            _ => None,
        };
        match returned {
            Some(function) => Holding::of_type(&function.return_type),
            None if is_declared && Chain::is_chain(node) => self.holding(&chain),
            None => Holding::of_expression(node, self.source),
        }
    }

    pub fn place(&self, chain: &Chain<'a>) -> Option<Place> {
        if let Some(variable) = self.variable(chain) {
            return variable.place.clone();
        }
        if let Some(own) = self.own_place(chain) {
            return Some(own);
        }
        let (parent, step) = chain.split()?;
        let outer = self.place(&parent).filter(|_| self.holding(&parent) != Holding::Object)?;
        match step {
            Step::Call(name, _) if is_in(COPIES, name) => Some(Place { is_copy: true, ..outer }),
            Step::Call(name, _) if !is_in(ELEMENTS, name) => None,
            _ => Some(Place { is_inner: true, is_copy: false, ..outer }),
        }
    }

    /// If it ends in a field that a script declares, and that can be read back.
    pub fn own_place(&self, chain: &Chain<'a>) -> Option<Place> {
        let (parent, name) = self.member(chain)?;
        let field =
            self.field(name).filter(|field| field.holding != Holding::Nothing && !field.has_getter)?;
        let is_reachable = self.is_pure(&parent)
            && !(parent.is_this() && self.is_static)
            && self.holding(&parent) != Holding::Container;
        let owner = if field.static_in.is_some() {
            "null".to_owned()
        } else {
            is_reachable.then(|| parent.code())?
        };
        let class = field.static_in.clone().unwrap_or_default();
        Some(Place { owner, field: name.to_owned(), class, is_inner: false, is_copy: false })
    }

    /// Whether it can be worked out a second time, on the same line, with no effect on the game.
    pub fn is_pure(&self, chain: &Chain<'a>) -> bool {
        let is_plain = |name: &str| self.field(name).is_none_or(|field| !field.has_getter);
        let is_root_plain = !matches!(chain.root, Root::Name(name) if !is_plain(name) && self.variable(&Chain::named(name, self.source)).is_none());
        let are_steps_plain = chain.steps.iter().all(|step| match *step {
            Step::Field(name) => is_plain(name),
            Step::Index(_) => true,
            Step::Call(name, _) => {
                (is_in(HARMLESS_CALLS, name) || name == "get_node" || is_value_type(name))
                    && !self.outline.functions.contains_key(name)
            }
        });
        is_root_plain
            && are_steps_plain
            && chain.operands().into_iter().all(|operand| self.is_pure_node(operand))
    }

    pub fn is_pure_node(&self, node: Node<'a>) -> bool {
        match node.kind() {
            _ if node.text(self.source).contains('\n') => false,
            _ if Chain::is_chain(node) => self.is_pure(&Chain::of(node, self.source)),
            "lambda" | "await_expression" | "base_call" => false,
            _ => node.parts().into_iter().all(|part| self.is_pure_node(part)),
        }
    }

    /// The fields and kept variables that its value can have come by.
    pub fn trail(&self, chain: &Chain<'a>) -> Vec<String> {
        if let Some(variable) = self.variable(chain) {
            return variable.trail.clone();
        }
        let is_holder = |name: &&str| self.field(name).is_some_and(|field| field.holding != Holding::Nothing);
        let mut trail: Vec<String> = self
            .member(chain)
            .map(|(_, name)| name)
            .filter(is_holder)
            .map(str::to_owned)
            .into_iter()
            .collect();
        match (chain.root, chain.split()) {
            (_, Some((parent, step))) => {
                let function =
                    if let Step::Call(name, _) = step { self.outline.functions.get(*name) } else { None };
                trail.extend(
                    function
                        .iter()
                        .flat_map(|own| &own.returns)
                        .filter(|name| is_holder(&name.as_str()))
                        .cloned(),
                );
                trail.extend(if self.holding(&parent) == Holding::Object {
                    Vec::new()
                } else {
                    self.trail(&parent)
                });
            }
            (Root::Other(node), None) if node.kind() != "lambda" => {
                trail.extend(
                    node.parts().into_iter().flat_map(|part| self.trail(&Chain::of(part, self.source))),
                );
            }
            _ => {}
        }
        trail
    }

    fn field(&self, name: &str) -> Option<&'a Field> {
        self.outline.fields.get(name)
    }
}

impl Place {
    /// Whether it means the same wherever in the function it is worked out.
    pub fn is_fixed(&self) -> bool {
        matches!(&*self.owner, "self" | "null")
            || (self.owner.starts_with(char::is_uppercase) && !self.owner.contains('.'))
    }
}
