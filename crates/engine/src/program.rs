//! What a trace carries of the program itself: its source files, and the frames that its call stacks are made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickscope_format::context::{Context, Definition};
use tickscope_format::message::Message;
use tickscope_format::{Error, limits, message};

use crate::names::Names;
use crate::table::{Step, Symbol};

/// A call that was under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caller<'a> {
    pub function: &'a str,
    /// The place that it had reached, or else that of its `call` event.
    pub at: Option<&'a str>,
}

/// The first definition of a frame or a file stands, so that nothing already shown changes as a trace grows.
#[derive(Clone, Default)]
pub struct Program {
    frames: BTreeMap<u32, Frame>,
    texts: Names<Symbol>,
    sources: BTreeMap<String, Arc<String>>,
    /// The file that an `append` goes to.
    open_source: Option<String>,
    bytes: u64,
    /// Definitions that contradict an earlier one.
    ignored: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Frame {
    function: Symbol,
    at: Option<Symbol>,
    caller: Option<u32>,
}

impl Program {
    /// The text that the trace has for a recorded file.
    pub fn source(&self, path: &str) -> Option<&Arc<String>> {
        self.sources.get(path)
    }

    pub fn source_paths(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }

    /// The calls from the frame `innermost` outwards.
    pub fn stack(&self, innermost: Option<u32>) -> impl Iterator<Item = Caller<'_>> {
        self.chain(innermost).map(|(_, frame)| Caller {
            function: self.texts.text(frame.function),
            at: frame.at.map(|at| self.texts.text(at)),
        })
    }

    /// The place of each frame.
    pub(crate) fn places(&self) -> impl Iterator<Item = &str> {
        self.frames.values().filter_map(|frame| Some(self.texts.text(frame.at?)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.frames.is_empty() && self.sources.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes as usize
    }

    pub(crate) fn notice(&self) -> Option<Message> {
        (self.ignored > 0).then(|| message!("notice-defined-again", count = self.ignored))
    }

    /// Every frame and every file.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        let frames = self.frames.iter().map(|(&id, frame)| self.definition(id, frame));
        self.source_paths().filter_map(|path| self.source_definition(path)).chain(frames)
    }

    pub(crate) fn source_definition(&self, path: &str) -> Option<Definition<'_>> {
        let (path, text) = self.sources.get_key_value(path)?;
        Some(Definition::Source { path, text, append: false })
    }

    /// The frames of one stack, by their ids.
    pub(crate) fn frame_definitions(&self, innermost: u32) -> impl Iterator<Item = (u32, Definition<'_>)> {
        self.chain(Some(innermost)).map(|(id, frame)| (id, self.definition(id, frame)))
    }

    pub(crate) fn define(&mut self, definition: &Definition<'_>, line: u32) -> Result<(), Error> {
        let size = match *definition {
            Definition::Frame { function, at, .. } => 48 + function.len() + at.map_or(0, str::len),
            Definition::Source { path, text, .. } => 96 + path.len() + text.len(),
        };
        limits::PROGRAM_BYTES.check(self.bytes + size as u64, line)?;
        self.bytes += size as u64;
        let is_consistent = match *definition {
            Definition::Frame { id, function, at, caller } => self.add_frame(id, function, at, caller),
            Definition::Source { path, text, append } => self.add_source(path, text, append),
        };
        self.ignored += u32::from(!is_consistent);
        Ok(())
    }

    fn add_frame(&mut self, id: u32, function: &str, at: Option<&str>, caller: Option<u32>) -> bool {
        let frame = Frame { function: self.texts.add(function), at: at.map(|at| self.texts.add(at)), caller };
        *self.frames.entry(id).or_insert(frame) == frame
    }

    fn add_source(&mut self, path: &str, text: &str, append: bool) -> bool {
        let is_open = self.open_source.take().is_some_and(|open| open == path);
        match self.sources.get_mut(path) {
            Some(known) if append && is_open => Arc::make_mut(known).push_str(text),
            Some(known) => return append || known.starts_with(text),
            None => _ = self.sources.insert(path.to_owned(), Arc::new(text.to_owned())),
        }
        self.open_source = Some(path.to_owned());
        true
    }

    /// It is cut short, since callers may have been written in a ring.
    fn chain(&self, innermost: Option<u32>) -> impl Iterator<Item = (u32, &Frame)> {
        let find = |id: Option<u32>| self.frames.get_key_value(&id?).map(|(&id, frame)| (id, frame));
        let frames = std::iter::successors(find(innermost), move |(_, frame)| find(frame.caller));
        frames.take(self.frames.len().min(limits::CALL_DEPTH.most as usize))
    }

    fn definition(&self, id: u32, frame: &Frame) -> Definition<'_> {
        let at = frame.at.map(|at| self.texts.text(at));
        Definition::Frame { id, function: self.texts.text(frame.function), at, caller: frame.caller }
    }
}

/// The contexts of those steps that have more than a place. Most traces have none.
#[derive(Clone, Default)]
pub(crate) struct Contexts {
    rows: Vec<Row>,
    threads: Names<Symbol>,
}

#[derive(Clone, Copy)]
struct Row {
    step: Step,
    stack: Option<u32>,
    thread: Option<Symbol>,
    inferred: bool,
}

impl Contexts {
    #[inline]
    pub fn add(&mut self, step: Step, context: &Context<'_>) {
        if context.has_addition() {
            let thread = context.thread.map(|name| self.threads.add(name));
            self.rows.push(Row { step, stack: context.stack, thread, inferred: context.inferred });
        }
    }

    pub fn get<'a>(&'a self, step: Step, at: Option<&'a str>) -> Context<'a> {
        let Ok(index) = self.rows.binary_search_by_key(&step, |row| row.step) else { return at.into() };
        let Row { stack, thread, inferred, .. } = self.rows[index];
        Context { at, stack, thread: thread.map(|name| self.threads.text(name)), inferred }
    }

    pub fn retain(&mut self, keep: impl Fn(Step) -> bool) {
        self.rows.retain(|row| keep(row.step));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.threads.bytes()
    }
}
