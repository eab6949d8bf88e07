//! Reports what a statement has stored into a field, or into a list in one.

use tree_sitter::Node;

use super::outline::function_name;
use super::rewriter::Rewriter;
use super::scope::{Place, Source};
use super::statement::Statement;
use super::syntax::{Chain, Root, Step, Syntax};
use super::types::Holding;

impl<'a> Rewriter<'a> {
    pub fn report_stores(&mut self, statement: &Statement<'a>) {
        let node = statement.node;
        let Some(&expression) = node.parts().first() else { return };
        match (expression.field("left"), expression.field("right")) {
            (Some(left), Some(right)) if expression.kind().ends_with("assignment") => {
                self.assignment(node, &self.chain(left), right, expression.operator());
            }
            _ => self.list_call(node, &self.chain(expression)),
        }
    }

    /// One that the editor or its own declaration gives a value is read once its node is in the tree.
    pub fn note_declared(&mut self, declaration: Node<'a>) {
        let name = function_name(declaration, self.source);
        let is_exported = |node: Node<'a>| node.text(self.source).starts_with("@export");
        let is_empty = |value: &Node<'a>| matches!(value.text(self.source), "null" | "[]" | "{}");
        let has_value = declaration.field("value").is_some_and(|value| !is_empty(&value));
        let is_given = has_value
            || is_exported(declaration)
            || declaration.prev_named_sibling().is_some_and(is_exported);
        let is_plain = self.scope.outline.fields.get(name).is_some_and(|field| !field.has_getter);
        if is_given
            && is_plain
            && declaration.field("static").is_none()
            && Holding::of_declaration(declaration, self.source) != Holding::Nothing
        {
            self.site(declaration, name, &self.class.clone(), &[("declared", true)]);
        }
    }

    fn assignment(&mut self, statement: Node<'a>, target: &Chain<'a>, value: Node<'a>, operator: &str) {
        let code = target.code();
        self.function.touched.retain(|touched| !touched.starts_with(&code));
        self.report_flag(statement, target);
        if let (Some(_), Root::Name(name)) = (self.scope.variable(target), target.root) {
            return self.set_variable(statement, name, value);
        }
        let may_hold = self.scope.holding_of(value) != Holding::Nothing && matches!(operator, "" | "+=");
        match (self.scope.own_place(target), target.split()) {
            (Some(place), _) if may_hold => {
                self.store(statement, target, &place, Some(value), operator == "+=")
            }
            (None, Some((list, &Step::Index(key))))
                if may_hold || self.scope.holding_of(key).may_be_object() =>
            {
                let key_code = self.scope.is_pure_node(key).then(|| key.text(self.source).to_owned());
                self.put(statement, &list, key_code, &[value, key]);
            }
            (None, Some((entry, Step::Field(key))))
                if may_hold && self.scope.holding(&entry) != Holding::Object =>
            {
                self.put(statement, &entry, Some(format!("\"{key}\"")), &[value]);
            }
            _ => {}
        }
    }

    fn set_variable(&mut self, statement: Node<'a>, name: &'a str, value: Node<'a>) {
        let target = Chain::named(name, self.source);
        let trail = self.scope.trail(&self.chain(value));
        let Some(variable) = self.scope.variable_mut(name) else { return };
        variable.trail.extend(trail);
        variable.place = None;
        let holding = variable.holding;
        let Source::Tag(tag) = variable.source.clone() else { return variable.source = Source::Unknown };
        let origin = self.origin_of_copy(statement, &target, holding, Some(value));
        self.after(statement, format!("{tag} = {origin}"));
    }

    fn list_call(&mut self, statement: Node<'a>, call: &Chain<'a>) {
        let Some((list, Step::Call(name, arguments))) = call.split() else { return };
        let may_hold = arguments.iter().any(|&argument| self.scope.holding_of(argument) != Holding::Nothing);
        let first = arguments
            .first()
            .filter(|&&key| self.scope.is_pure_node(key))
            .map(|key| key.text(self.source).to_owned());
        match *name {
            "clear" => self.clear(statement, &list),
            "append" | "push_back" if may_hold => {
                self.put(statement, &list, Some("-1".to_owned()), arguments)
            }
            "push_front" if may_hold => self.put(statement, &list, Some("0".to_owned()), arguments),
            "insert" | "set" | "get_or_add" if may_hold => self.put(statement, &list, first, arguments),
            "append_array" | "merge" | "assign" => {
                if let Some(place) = self.scope.own_place(&list) {
                    self.store(statement, &list, &place, arguments.first().copied(), *name != "assign");
                }
            }
            _ => {}
        }
    }

    fn store(
        &mut self,
        statement: Node<'a>,
        field: &Chain<'a>,
        place: &Place,
        value: Option<Node<'a>>,
        adds: bool,
    ) {
        let is_own_copy = value
            .and_then(|own| self.scope.place(&self.chain(own)))
            .is_some_and(|from| from.field == place.field);
        let holding = self.scope.holding(field);
        let origin = match value {
            Some(own) if holding.may_be_object() && Chain::is_chain(own.peeled()) => {
                self.origin_of_copy(statement, field, holding, value)
            }
            _ => self.origin_among(statement, value.as_slice()),
        };
        let site = self.store_site(statement, place, value.as_slice(), adds || is_own_copy);
        let call = format!("{}.store({}, {}, {origin}, {site})", self.recorder, place.owner, field.code());
        let is_cleared = value.is_some_and(|own| own.kind() == "null");
        let mut skips = Vec::new();
        if holding == Holding::Unknown && !is_cleared {
            skips.push(format!("typeof({}) < TYPE_OBJECT", field.code()));
        }
        if holding == Holding::Object && place.owner == "self" {
            skips.push(self.stays_null(statement, &field.code(), site));
        }
        if holding != Holding::Object {
            skips.push(self.is_muted(site));
        }
        self.after(statement, [skips, vec![call]].concat().join(" or "));
    }

    /// With no key to find the new entry by, all of the field is read again.
    fn put(&mut self, statement: Node<'a>, list: &Chain<'a>, key: Option<String>, values: &[Node<'a>]) {
        let Some(place) = self.writable_place(list) else { return };
        let Some(key) = key else {
            return self
                .scope
                .own_place(list)
                .into_iter()
                .for_each(|own| self.store(statement, list, &own, None, true));
        };
        let origin = self.origin_among(statement, values);
        let site = self.store_site(statement, &place, values, false);
        let call =
            format!("{}.put({}, {}, {key}, {origin}, {site})", self.recorder, place.owner, list.code());
        self.after(statement, format!("{} or {call}", self.is_muted(site)));
    }

    /// Godot would work out an `in` of two constants as it compiles.
    fn is_muted(&self, site: usize) -> String {
        format!("{}_muted.has({site})", self.recorder)
    }

    /// Code for whether a field was null before the statement and still is, as after a search that finds nothing.
    fn stays_null(&mut self, statement: Node<'a>, field: &str, site: usize) -> String {
        self.before(statement, format!("var _tickscope_had{site} := hash({field})"));
        format!("(not {field} and hash({field}) == _tickscope_had{site})")
    }

    fn clear(&mut self, statement: Node<'a>, list: &Chain<'a>) {
        if let Some(place) = self.writable_place(list) {
            let site = self.store_site(statement, &place, &[], false);
            self.after(statement, format!("{}.clear({}, {site})", self.recorder, place.owner));
        }
    }

    fn writable_place(&self, list: &Chain<'a>) -> Option<Place> {
        let is_list = matches!(self.scope.holding(list), Holding::Container | Holding::Unknown);
        self.scope.place(list).filter(|place| is_list && !place.is_copy && self.scope.is_pure(list))
    }

    fn store_site(&mut self, statement: Node<'a>, place: &Place, values: &[Node<'a>], copies: bool) -> usize {
        let is_checked = values.iter().any(|&value| self.is_checked(&self.chain(value)));
        self.site(
            statement,
            &place.field,
            &place.class,
            &[("inner", place.is_inner), ("copies", copies), ("checked", is_checked)],
        )
    }
}
