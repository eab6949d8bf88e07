//! Finds the recording text of one file, and the line of logic that each recording call tells of.

use std::collections::BTreeSet;
use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Block, Expr, ExprCall, ExprMethodCall, ExprStruct, FieldsNamed, FnArg, Item, Member, Pat, Signature,
    Stmt, UseTree,
};

use crate::imports;

/// What a field, parameter or variable that holds the sink is called.
const TRACE: &str = "trace";
/// What the guard of a recorded call is called.
const CALL: &str = "call";

#[derive(Default)]
pub struct Found {
    /// The recording text, in order.
    pub bytes: Vec<Range<usize>>,
    /// The line of each recording call that tells of another line, and that line.
    pub places: Vec<(usize, usize)>,
}

pub fn find(text: &str) -> syn::Result<Found> {
    let file = syn::parse_file(text)?;
    let mut finder = Finder { text, found: Found::default(), signature: None };
    finder.visit_file(&file);
    let names = imports::only_recorded(text, &file, &finder.found.bytes);
    for item in &file.items {
        match item {
            Item::Use(import) if imports::is_among(&import.tree, "", &names) => finder.hide(import),
            Item::Use(import) => finder.hide_imports(&import.tree, "", &names),
            _ => {}
        }
    }
    finder.found.bytes.sort_by_key(|bytes| bytes.start);
    Ok(finder.found)
}

struct Finder<'a> {
    text: &'a str,
    found: Found,
    /// The line that names the function whose body comes next.
    signature: Option<usize>,
}

impl Visit<'_> for Finder<'_> {
    /// A recording statement tells of the statement before it, or else of what opens its block. That of a
    /// switch tells of the statement after it.
    fn visit_block(&mut self, block: &Block) {
        let opening = self.signature.take();
        let mut before = None;
        for (index, statement) in block.stmts.iter().enumerate() {
            let line = line_of(statement);
            if let Some(call) = recording_call(statement) {
                let after = block.stmts[index..].iter().find(|later| recording_call(later).is_none());
                let after = after.filter(|_| call.method.to_string().starts_with("switch"));
                let told = after.map(line_of).or(before);
                let told = told.or_else(|| self.comment_above(line)).or(opening);
                let told = told.unwrap_or_else(|| self.line_with_words(line_of(block)));
                self.found.places.push((line_of(&call.method), told));
                self.hide(statement);
            } else if matches!(statement, Stmt::Local(local) if is_trace_pattern(&local.pat)) {
                self.hide(statement);
            } else {
                before = Some(line);
                self.visit_stmt(statement);
            }
        }
    }

    /// Of a call that wraps a real expression, only that expression stays.
    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        let records = is_trace(&call.receiver) || is_variable(&call.receiver, CALL);
        let whole = bytes(call);
        match call.args.first() {
            Some(real) if records => {
                let kept = bytes(real);
                self.found.bytes.extend([whole.start..kept.start, kept.end..whole.end]);
                self.visit_expr(real);
            }
            _ => {
                self.hide_among(&call.args, is_trace);
                visit::visit_expr_method_call(self, call);
            }
        }
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        self.hide_among(&call.args, is_trace);
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_struct(&mut self, value: &ExprStruct) {
        self.hide_among(&value.fields, |field| is_trace_member(&field.member));
        visit::visit_expr_struct(self, value);
    }

    fn visit_fields_named(&mut self, fields: &FieldsNamed) {
        self.hide_among(&fields.named, |field| field.ident.as_ref().is_some_and(|own| own == TRACE));
    }

    fn visit_signature(&mut self, signature: &Signature) {
        self.signature = Some(line_of(&signature.ident));
        self.hide_among(
            &signature.inputs,
            |input| matches!(input, FnArg::Typed(typed) if is_trace_pattern(&typed.pat)),
        );
    }
}

impl Finder<'_> {
    fn hide(&mut self, node: &impl Spanned) {
        self.found.bytes.push(bytes(node));
    }

    /// Hides some items of a list, each with one comma.
    fn hide_among<'a, T: Spanned + 'a>(
        &mut self,
        list: impl IntoIterator<Item = &'a T>,
        is_hidden: impl Fn(&T) -> bool,
    ) {
        let text = self.text;
        let mut follows_logic = false;
        for item in list {
            if !is_hidden(item) {
                follows_logic = true;
                continue;
            }
            let Range { start, end } = bytes(item);
            let before = text[..start].trim_end_matches(' ');
            let after =
                text[end..].strip_prefix(',').map_or(&text[end..], |rest| rest.trim_start_matches(' '));
            self.found.bytes.push(match before.strip_suffix(',') {
                Some(before) if follows_logic => before.len()..end,
                _ => start..text.len() - after.len(),
            });
        }
    }

    fn hide_imports(&mut self, tree: &UseTree, parent: &str, names: &BTreeSet<String>) {
        match tree {
            UseTree::Path(path) => self.hide_imports(&path.tree, &path.ident.to_string(), names),
            UseTree::Group(group) => {
                self.hide_among(&group.items, |tree| imports::is_among(tree, parent, names));
            }
            _ => {}
        }
    }

    fn line_text(&self, line: usize) -> &str {
        self.text.lines().nth(line - 1).unwrap_or_default().trim()
    }

    /// In a block that does nothing but record, a comment says what that stands for.
    fn comment_above(&self, line: usize) -> Option<usize> {
        Some(line - 1).filter(|&above| self.line_text(above).starts_with("//"))
    }

    /// After a long condition, a block's brace stands alone on its line.
    fn line_with_words(&self, from: usize) -> usize {
        (1..=from).rfind(|&line| self.line_text(line).contains(char::is_alphanumeric)).unwrap_or(from)
    }
}

fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn line_of(node: &impl Spanned) -> usize {
    node.span().start().line
}

/// The recording call that is all that the statement does.
fn recording_call(statement: &Stmt) -> Option<&ExprMethodCall> {
    let expression = match statement {
        Stmt::Expr(expression, Some(_)) => expression,
        Stmt::Local(local) => &local.init.as_ref()?.expr,
        _ => return None,
    };
    let Expr::MethodCall(call) = expression else { return None };
    let only_records = matches!(call.method.to_string().as_str(), "note" | "call" | "switch" | "switch_if");
    (only_records && is_trace(&call.receiver)).then_some(call)
}

/// `trace`, `self.trace`, or a clone of one.
fn is_trace(expression: &Expr) -> bool {
    match expression {
        Expr::Field(field) => is_trace_member(&field.member),
        Expr::MethodCall(call) => call.method == "clone" && is_trace(&call.receiver),
        _ => is_variable(expression, TRACE),
    }
}

fn is_variable(expression: &Expr, wanted: &str) -> bool {
    matches!(expression, Expr::Path(path) if path.path.get_ident().is_some_and(|own| own == wanted))
}

fn is_trace_member(member: &Member) -> bool {
    matches!(member, Member::Named(own) if own == TRACE)
}

fn is_trace_pattern(pattern: &Pat) -> bool {
    matches!(pattern, Pat::Ident(own) if own.ident == TRACE)
}
