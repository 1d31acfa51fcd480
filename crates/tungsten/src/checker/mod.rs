//! From a syntax tree to a checked program: names, types, constants and storage.
//!
//! The checker recurses as deep as the source nests. `#[inline(never)]` keeps the locals of rare
//! forms out of the frames that repeat, so that the deepest program fits a browser's stack.

mod affine;
mod assignment;
mod attribute;
mod builtin;
mod call;
mod channel;
mod declaration;
mod dispatch;
mod dot;
mod expression;
mod fold;
mod foresight;
mod function;
mod initialiser;
mod iterator;
mod place;
mod pointer;
mod scope;
mod statement;
mod stream;
mod types;
mod value;

use std::collections::BTreeMap;

use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, FileId, Sources, Span};

pub use self::attribute::{SOCKET_ATTRIBUTES, STATEMENT_ATTRIBUTES};
pub use self::builtin::HOST_BUILTINS;
pub(crate) use self::builtin::{Builtin, Host};
pub use self::call::BUILTINS;
use self::dispatch::Message;
use self::foresight::Foresight;
use self::function::{Definition, Frame};
pub use self::scope::ARCH_CONSTANTS;
use self::scope::Scope;
use self::types::Record;
use crate::checked::{IteratorId, Program, Stmt, StmtKind, VariableId};
use crate::limits::{MAX_DEPTH, MAX_SIZE};
use crate::log::{Fallible, Log, Reported};
use crate::{module, syntax};

/// A value that the layout gives to a kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Param {
    Integer(i64),
    Float(f64),
}

#[derive(Clone, Debug)]
pub struct Checked {
    /// Absent when there is an error.
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the declared params, in order. Empty if the file does not parse.
    pub params: Vec<String>,
}

/// Checks a kernel and the modules that it imports. Params that it does not declare are ignored.
pub fn check(sources: &Sources, file: FileId, params: &BTreeMap<String, Param>) -> Checked {
    let mut log = Log::default();
    let statements = module::load(sources, file, &mut log);
    let (mut program, mut declared) = (None, Vec::new());
    if !log.has_errors() {
        let mut checker = Checker::new(params, None, &mut log);
        checker.top_level(&statements);
        if checker.foresight != Foresight::default() {
            let foresight = checker.foresight;
            log = Log::default();
            checker = Checker { foresight, ..Checker::new(params, None, &mut log) };
            checker.top_level(&statements);
        }
        program = Some(checker.program.clone());
        checker.check_uncalled(file);
        declared = checker.declared_params;
    }
    let program = program.filter(|_| !log.has_errors());
    Checked { program, diagnostics: log.finish(), params: declared }
}

pub(crate) struct Checker<'a> {
    params: &'a BTreeMap<String, Param>,
    declared_params: Vec<String>,
    /// Present for a host program.
    host: Option<Host<'a>>,
    log: &'a mut Log,
    program: Program,
    globals: Scope,
    /// The function being checked, or the top level.
    frame: Frame,
    records: Vec<Record>,
    definitions: BTreeMap<&'a str, Definition<'a>>,
    /// In the order of their task ids.
    messages: Vec<Message>,
    foresight: Foresight,
    /// The variables that the program does not declare, which lie behind those that it does.
    hidden: Vec<VariableId>,
    /// The variable in which each iterator starts.
    walked: BTreeMap<IteratorId, VariableId>,
    /// What an array's `.base` has moved by, an iterator's `.len`, and the last `∑` of a type.
    shifts: BTreeMap<VariableId, VariableId>,
    lengths: BTreeMap<IteratorId, VariableId>,
    last_sums: BTreeMap<Scalar, VariableId>,
    depth: u32,
    /// The greatest depth since [`Checker::measured`] began.
    deepest: u32,
    size: u64,
    /// The `∀` loops so far, counted at each call.
    loops: u64,
}

/// What a piece of checked code adds to the size and depth of each place that uses it.
#[derive(Clone, Copy)]
struct Cost {
    size: u64,
    height: u32,
    loops: u64,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(
        params: &'a BTreeMap<String, Param>,
        host: Option<Host<'a>>,
        log: &'a mut Log,
    ) -> Self {
        let records = vec![Record::wavelet()];
        Self {
            params,
            declared_params: Vec::new(),
            globals: Scope::built_in(host.is_some()),
            host,
            log,
            program: Program::default(),
            frame: Frame::default(),
            records,
            definitions: BTreeMap::new(),
            messages: Vec::new(),
            foresight: Foresight::default(),
            hidden: Vec::new(),
            walked: BTreeMap::new(),
            shifts: BTreeMap::new(),
            lengths: BTreeMap::new(),
            last_sums: BTreeMap::new(),
            depth: 0,
            deepest: 0,
            size: 0,
            loops: 0,
        }
    }

    pub(crate) fn top_level(&mut self, statements: &'a [syntax::Stmt]) {
        for statement in statements {
            if let syntax::StmtKind::Function(function) = &statement.kind {
                self.define(function);
            }
        }
        let (mut cursors, mut sequence, mut threads) = (Vec::new(), Vec::new(), Vec::new());
        for statement in statements {
            let mut checked = Vec::new();
            self.top_level_statement(statement, &mut checked).ok();
            if matches!(statement.kind, syntax::StmtKind::Iterator { .. }) {
                cursors.extend(checked);
            } else if self.host.is_none() && checked.iter().any(is_endless) {
                threads.extend(checked);
            } else {
                sequence.extend(checked);
            }
        }
        cursors.extend(beside(sequence, threads));
        self.program.main = cursors;
        self.place_hidden();
    }

    fn top_level_statement(
        &mut self,
        statement: &syntax::Stmt,
        out: &mut Vec<Stmt>,
    ) -> Fallible<()> {
        match &statement.kind {
            syntax::StmtKind::Function(_) => {}
            syntax::StmtKind::Messages(messages) => {
                messages.iter().try_for_each(|message| self.declare_message(message))?
            }
            syntax::StmtKind::Import(name) => self.arch_header(name.span),
            syntax::StmtKind::Main(body) => {
                out.push(Stmt { kind: StmtKind::Block(self.block(body)), span: statement.span });
            }
            syntax::StmtKind::Teardown(body) => self.teardown_handler(body, statement.span)?,
            _ => self.statement(statement, out)?,
        }
        Ok(())
    }

    fn teardown_handler(&mut self, body: &syntax::Stmt, span: Span) -> Fallible<()> {
        self.refuse_on_host("a teardown handler", span)?;
        let handler = self.body(body);
        if self.program.teardown.replace(*handler).is_some() {
            let message = "this is a second teardown handler";
            return Err(self.log.error("duplicate-handler", span, message, "merge the two"));
        }
        Ok(())
    }

    /// The type of an integer that nothing else gives a type.
    fn default_integer(&self) -> Scalar {
        if self.host.is_some() { Scalar::Wide } else { Scalar::Xp }
    }

    fn refuse_on_host(&mut self, what: &str, span: Span) -> Fallible<()> {
        if self.host.is_none() {
            return Ok(());
        }
        let message = format!("a host program cannot have {what}");
        Err(self.log.error("kernel-only", span, &message, "it runs on no PE; use this in a kernel"))
    }

    /// Counts a node of the tree, and goes down into it. The caller comes back up.
    fn descend(&mut self, span: Span) -> Fallible<()> {
        self.spend(Cost { size: 1, height: 1, loops: 0 }, span)?;
        self.depth += 1;
        Ok(())
    }

    fn spend(&mut self, cost: Cost, span: Span) -> Fallible<()> {
        self.size = self.size.saturating_add(cost.size);
        self.loops += cost.loops;
        self.deepest = self.deepest.max(self.depth + cost.height);
        if self.log.is_closed() {
            Err(Reported)
        } else if self.deepest > MAX_DEPTH {
            let message =
                format!("with the calls on the way, this is over {MAX_DEPTH} levels deep");
            Err(self.log.fatal("too-deep", span, &message, "nest fewer calls and blocks"))
        } else if self.size > MAX_SIZE {
            let message =
                format!("with its calls written out, the program has over {MAX_SIZE} parts");
            Err(self.log.fatal("too-large", span, &message, "use loops in place of repeated calls"))
        } else {
            Ok(())
        }
    }

    /// Checks something that may be used many times, and says what each further use costs.
    fn measured<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Cost) {
        let (size, deepest) = (self.size, std::mem::replace(&mut self.deepest, self.depth));
        let loops = self.loops;
        let result = check(self);
        let cost = Cost {
            size: self.size - size,
            height: self.deepest - self.depth,
            loops: self.loops - loops,
        };
        self.deepest = self.deepest.max(deepest);
        (result, cost)
    }
}

fn is_endless(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Forever(_) => true,
        StmtKind::For(range) => range.end.is_none(),
        StmtKind::Microthreads { body, .. } => is_endless(body),
        _ => false,
    }
}

/// An entry that runs `sequence` in order, with each of `threads` beside it.
fn beside(sequence: Vec<Stmt>, mut threads: Vec<Stmt>) -> Vec<Stmt> {
    if threads.is_empty() {
        return sequence;
    }
    let span = threads[0].span;
    if let Some(first) = sequence.first() {
        threads.insert(0, Stmt { span: first.span, kind: StmtKind::Block(sequence) });
    }
    if threads.len() == 1 {
        threads
    } else {
        vec![Stmt { kind: StmtKind::Parallel(threads), span }]
    }
}
