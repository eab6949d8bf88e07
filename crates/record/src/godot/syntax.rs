//! GDScript's syntax tree, and the chains such as `squad[0].target.hp` that all else is said of.

use tree_sitter::{Node, Parser, Tree};

/// `None` if it has a mistake, or syntax that the grammar does not know.
pub fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_gdscript::LANGUAGE.into()).expect("the grammar fits the library");
    // The grammar knows only ASCII names. Every byte keeps its place, so nodes fit the true text.
    let ascii: Vec<_> = text.bytes().map(|byte| if byte.is_ascii() { byte } else { b'_' }).collect();
    parser.parse(ascii, None).filter(|tree| !tree.root_node().has_error() && !is_too_deep(tree))
}

/// Every walk of a tree is recursive.
fn is_too_deep(tree: &Tree) -> bool {
    const DEEPEST: u32 = 300;
    let mut cursor = tree.walk();
    let mut depth = 0;
    while depth < DEEPEST {
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return false;
            }
            depth -= 1;
        }
    }
    true
}

pub trait Syntax<'a>: Sized {
    fn text(self, source: &'a str) -> &'a str;
    fn field(self, name: &str) -> Option<Self>;
    /// Its named children, without comments.
    fn parts(self) -> Vec<Self>;
    /// Itself and all below it, but not what is inside a node of which `stops` is true.
    fn descendants(self, stops: &dyn Fn(Self) -> bool) -> Vec<Self>;
    /// Without the brackets and casts around it.
    fn peeled(self) -> Self;
    fn operator(self) -> &'static str;
    fn line(self) -> usize;
}

impl<'a> Syntax<'a> for Node<'a> {
    fn text(self, source: &'a str) -> &'a str {
        &source[self.byte_range()]
    }

    fn field(self, name: &str) -> Option<Self> {
        self.child_by_field_name(name)
    }

    fn parts(self) -> Vec<Self> {
        self.named_children(&mut self.walk()).filter(|part| !part.is_extra()).collect()
    }

    fn descendants(self, stops: &dyn Fn(Self) -> bool) -> Vec<Self> {
        let inner = if stops(self) { Vec::new() } else { self.parts() };
        [self].into_iter().chain(inner.into_iter().flat_map(|part| part.descendants(stops))).collect()
    }

    fn peeled(self) -> Self {
        let is_wrapper = self.kind() == "parenthesized_expression" || self.operator() == "as";
        self.parts().first().filter(|_| is_wrapper).map_or(self, |inner| inner.peeled())
    }

    fn operator(self) -> &'static str {
        self.field("op").map_or("", |operator| operator.kind())
    }

    fn line(self) -> usize {
        self.start_position().row + 1
    }
}

pub fn is_lambda(node: Node<'_>) -> bool {
    node.kind() == "lambda"
}

#[derive(Clone)]
pub struct Chain<'a> {
    pub root: Root<'a>,
    pub steps: Vec<Step<'a>>,
    source: &'a str,
}

#[derive(Clone, Copy)]
pub enum Root<'a> {
    /// `self`, whether it is written or a function is called by its bare name.
    This,
    Name(&'a str),
    Other(Node<'a>),
}

#[derive(Clone)]
pub enum Step<'a> {
    Field(&'a str),
    Index(Node<'a>),
    Call(&'a str, Vec<Node<'a>>),
}

impl<'a> Chain<'a> {
    pub fn of(node: Node<'a>, source: &'a str) -> Self {
        let node = node.peeled();
        let parts = node.parts();
        let start = |root| Self { root, steps: Vec::new(), source };
        let arguments = |node: Node<'a>| node.field("arguments").map(Syntax::parts).unwrap_or_default();
        match node.kind() {
            "identifier" if node.text(source) == "self" => start(Root::This),
            "identifier" => start(Root::Name(node.text(source))),
            "call" if parts[0].kind() == "identifier" => {
                start(Root::This).then(Step::Call(parts[0].text(source), arguments(node)))
            }
            "subscript" if arguments(node).len() == 1 => {
                Self::of(parts[0], source).then(Step::Index(arguments(node)[0]))
            }
            "attribute" => parts[1..].iter().fold(Self::of(parts[0], source), |chain, &part| {
                let name = part.named_child(0).unwrap_or(part).text(source);
                match (part.kind(), arguments(part).first()) {
                    ("attribute_call", _) => chain.then(Step::Call(name, arguments(part))),
                    (_, Some(&index)) => chain.then(Step::Field(name)).then(Step::Index(index)),
                    _ => chain.then(Step::Field(name)),
                }
            }),
            _ => start(Root::Other(node)),
        }
    }

    /// Whether [`Chain::of`] sees more in it than itself.
    pub fn is_chain(node: Node<'_>) -> bool {
        matches!(node.kind(), "identifier" | "call" | "subscript" | "attribute")
    }

    pub fn this(source: &'a str) -> Self {
        Self { root: Root::This, steps: Vec::new(), source }
    }

    pub fn named(name: &'a str, source: &'a str) -> Self {
        Self { root: Root::Name(name), steps: Vec::new(), source }
    }

    /// Its last step, and all before that.
    pub fn split(&self) -> Option<(Self, &Step<'a>)> {
        let (last, earlier) = self.steps.split_last()?;
        Some((Self { steps: earlier.to_vec(), ..*self }, last))
    }

    /// Each value that is followed on the way, with the step that is taken from it.
    pub fn receivers(&self) -> impl Iterator<Item = (Self, &Step<'a>)> {
        let before = |index| Self { steps: self.steps[..index].to_vec(), ..*self };
        self.steps.iter().enumerate().map(move |(index, step)| (before(index), step))
    }

    pub fn is_this(&self) -> bool {
        matches!(self.root, Root::This) && self.steps.is_empty()
    }

    /// The expressions inside it.
    pub fn operands(&self) -> Vec<Node<'a>> {
        let root = if let Root::Other(node) = self.root { Some(node) } else { None };
        let of_steps = self.steps.iter().flat_map(|step| match step {
            Step::Field(_) => Vec::new(),
            Step::Index(index) => vec![*index],
            Step::Call(_, arguments) => arguments.clone(),
        });
        root.into_iter().chain(of_steps).collect()
    }

    /// As code, with no casts.
    pub fn code(&self) -> String {
        let mut code = match (self.root, self.steps.first()) {
            (Root::This, Some(Step::Call(..))) => String::new(),
            (Root::This, _) => "self".to_owned(),
            (Root::Name(name), _) => name.to_owned(),
            (Root::Other(node), _) => format!("({})", node.text(self.source)),
        };
        for step in &self.steps {
            let dot = if code.is_empty() { "" } else { "." };
            code += &match step {
                Step::Field(name) => format!(".{name}"),
                Step::Index(index) => format!("[{}]", index.text(self.source)),
                Step::Call(name, arguments) => {
                    let arguments: Vec<_> = arguments.iter().map(|own| own.text(self.source)).collect();
                    format!("{dot}{name}({})", arguments.join(", "))
                }
            };
        }
        code
    }

    fn then(mut self, step: Step<'a>) -> Self {
        self.steps.push(step);
        self
    }
}
