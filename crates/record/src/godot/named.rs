//! Reports the calls and the flags that the options name.

use tree_sitter::Node;

use super::outline::parameter_name;
use super::rewriter::Rewriter;
use super::syntax::{Chain, Syntax, is_lambda};

impl<'a> Rewriter<'a> {
    pub fn enter_if_named(&mut self, definition: Node<'a>, first: Node<'a>, parameters: &[Node<'a>]) {
        let is_method = matches!(definition.kind(), "function_definition" | "constructor_definition");
        let names = self.names;
        let options =
            names.all().filter(|(option, _)| is_method && matches!(*option, "born" | "dies" | "tick"));
        let Some((option, name)) = options.into_iter().find(|(_, name)| self.is_named(name)) else { return };
        let arguments = if option == "dies" { self.victims(first, parameters) } else { String::new() };
        let guard = self.scope.outline.functions.get(self.function.name).map(|function| &function.guard);
        let is_checked = guard.is_some_and(|tested| tested.iter().any(|name| names.is_flag(name)));
        let traits = [(option, true), ("checked", is_checked), ("sets_flag", self.sets_own_flag(definition))];
        let site = self.site(definition, &format!("--{option} {name}"), "", &traits);
        self.before(first, format!("var _tickscope_call = {}.enter([{arguments}], {site})", self.recorder));
        self.function.gives = option != "tick"
            && definition.field("return_type").is_none_or(|own| own.text(self.source) != "void");
    }

    /// With no `--dies`, after a store to a flag, or to a field that a flag is worked out from.
    pub fn report_flag(&mut self, statement: Node<'a>, target: &Chain<'a>) {
        let names = self.names;
        let Some((owner, field)) = self.scope.member(target).filter(|_| names.dies.is_empty()) else {
            return;
        };
        let is_made_from =
            |flag: &str| self.scope.outline.mentions.get(flag).is_some_and(|used| used.contains(field));
        let Some(flag) =
            names.dead.iter().chain(&names.alive).find(|&flag| flag == field || is_made_from(flag))
        else {
            return;
        };
        let is_unfinished = owner.is_this() && (self.scope.is_static || self.function.name == "_init");
        if self.scope.is_pure(&owner) && !is_unfinished {
            let site = self.site(statement, flag, "", &[]);
            self.after(statement, format!("{}.flag({}, {site})", self.recorder, owner.code()));
        }
    }

    /// Overrides count, and so does the method that a named class only inherits.
    fn is_named(&self, option: &str) -> bool {
        let mut parts = option.rsplit('.');
        let survey = &self.scope.outline.survey;
        let is_a = |heir: &str, base: &str| {
            survey.classes().any(|class| class.name == heir && survey.is_a(class, base))
        };
        parts.next() == Some(self.function.name)
            && parts.next().is_none_or(|owner| is_a(&self.class, owner) || is_a(owner, &self.class))
    }

    /// Each parameter that can be an object and then `self`, each with its origin.
    fn victims(&mut self, at: Node<'a>, parameters: &[Node<'a>]) -> String {
        let mut victims = Vec::new();
        for &parameter in parameters {
            let value = Chain::named(parameter_name(parameter, self.source), self.source);
            if self.scope.holding(&value).may_be_object() {
                victims.extend([value.code(), self.origin_if_suspect(at, &value)]);
            }
        }
        victims.push(if self.scope.is_static { "null, null" } else { "self, null" }.to_owned());
        victims.join(", ")
    }

    fn sets_own_flag(&self, definition: Node<'a>) -> bool {
        let assignments =
            definition.descendants(&is_lambda).into_iter().filter(|node| node.kind() == "assignment");
        let mut members = assignments.filter_map(|node| self.scope.member(&self.chain(node.field("left")?)));
        members.any(|(owner, name)| owner.is_this() && self.names.is_flag(name))
    }
}
