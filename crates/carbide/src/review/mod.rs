//! Reads a kernel in the order in which it runs, for the mistakes that compile without complaint.
//!
//! A lint speaks only of what is sure to happen, so that a correct program raises none.

mod arrays;
mod ranges;
mod registers;
mod sockets;
mod usage;

use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{
    Argument, Call, Expr, ExprKind, Loop, Program, SocketId, Stmt, StmtKind, Target,
};
use ranges::Known;
pub use registers::PLACE;
pub use usage::{Colors, RouterAccess, Transfer, TransferKind, Usage};

use crate::survey::Survey;
use crate::tree::Node;

/// Reviews a kernel that has been lowered, which bounds its depth and its size with calls expanded.
pub fn review(program: &Program, survey: &Survey, warnings: &mut Vec<Diagnostic>) -> Usage {
    warnings.extend(registers::unmodelled(program));
    let mut review = Review {
        program,
        survey,
        warnings,
        usage: Usage { transfers: Vec::new(), router: registers::mapped(program) },
        known: Vec::new(),
        visits: 0,
        has_read_clock: false,
        context: Context { times: 1, ..Context::default() },
    };
    review.sequence(&program.main);
    review.context = Context::default();
    review.sequence(program.teardown.as_slice());
    let mut usage = review.usage;
    if review.visits > MAX_VISITS {
        usage = Usage::default();
        usage.router.recolors = true;
    }
    usage.transfers = sockets::merged(usage.transfers);
    usage
}

/// Past this, the kernel is taken to be able to do anything.
const MAX_VISITS: u32 = 1_000_000;

struct Review<'a, 'p> {
    program: &'p Program,
    survey: &'a Survey<'p>,
    warnings: &'a mut Vec<Diagnostic>,
    usage: Usage,
    /// The open loops' indices and the constant arguments, outermost first.
    known: Vec<Known>,
    visits: u32,
    has_read_clock: bool,
    context: Context,
}

/// What holds of the code being read.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The least number of times that it runs.
    times: u32,
    /// How many of the known variables a condition may keep from some of their values.
    guarded: usize,
    /// Its function has a `return` that can cut a loop short.
    may_return: bool,
    gate: Option<SocketId>,
    /// No receive has come since an endless loop began.
    may_rest: bool,
}

impl<'p> Review<'_, 'p> {
    /// Returns whether what follows can run.
    fn sequence(&mut self, stmts: &'p [Stmt]) -> bool {
        stmts.iter().all(|stmt| self.stmt(stmt))
    }

    fn stmt(&mut self, stmt: &'p Stmt) -> bool {
        self.visits += 1;
        match &stmt.kind {
            _ if self.visits > MAX_VISITS => false,
            StmtKind::Block(stmts) => self.sequence(stmts),
            StmtKind::Microthreads { body, .. } => self.stmt(body),
            StmtKind::Parallel(arms) => self.parallel(arms, stmt.span),
            StmtKind::For(it) => self.for_(it),
            StmtKind::Forever(body) => self.endless(body),
            StmtKind::Dispatch { socket, argument, body } => {
                self.dispatch(*socket, *argument, body, stmt.span)
            }
            StmtKind::If { condition, then, otherwise } => match condition.kind {
                ExprKind::Constant(0) => otherwise.as_ref().is_none_or(|body| self.stmt(body)),
                ExprKind::Constant(_) => self.stmt(then),
                _ => {
                    self.expr(condition);
                    let bodies = [Some(then), otherwise.as_ref()].into_iter().flatten();
                    bodies.for_each(|body| self.perhaps(Node::Stmt(body)));
                    true
                }
            },
            StmtKind::While { condition, body } => match condition.kind {
                ExprKind::Constant(0) => true,
                ExprKind::Constant(_) => self.endless(body),
                _ => {
                    self.expr(condition);
                    self.perhaps(Node::Stmt(body));
                    true
                }
            },
            _ => self.simple(stmt),
        }
    }

    fn simple(&mut self, stmt: &'p Stmt) -> bool {
        let goes_on = self.operands(Node::Stmt(stmt));
        match &stmt.kind {
            StmtKind::Assign { target: Target::Place(place), value } => {
                self.check_reach(place, "writes", stmt.span);
                self.note_register_write(place, Some(value));
            }
            StmtKind::Accumulate { place, .. } | StmtKind::Copy { to: place, .. } => {
                self.check_reach(place, "writes", stmt.span);
                self.note_register_write(place, None);
            }
            StmtKind::Point { first, .. } => self.note_register_reference(first),
            StmtKind::Assign { target: Target::Socket(socket), value } => {
                self.note(*socket, TransferKind::Send(value.ty), stmt.span)
            }
            StmtKind::SendControl { socket, word } => {
                self.note(*socket, TransferKind::Control(self.control_word(word)), stmt.span)
            }
            StmtKind::Flip(socket) => self.note(*socket, TransferKind::Flip, stmt.span),
            _ => {}
        }
        goes_on
    }

    fn expr(&mut self, expr: &'p Expr) {
        self.visits += 1;
        if let ExprKind::Choose { condition, then, otherwise } = &expr.kind {
            self.expr(condition);
            self.perhaps(Node::Expr(then));
            return self.perhaps(Node::Expr(otherwise));
        }
        self.operands(Node::Expr(expr));
        match &expr.kind {
            ExprKind::Receive(socket) => {
                self.note(*socket, TransferKind::Receive(expr.ty), expr.span)
            }
            ExprKind::Load(place) => {
                self.check_reach(place, "reads", expr.span);
                self.check_clock(place, expr.span);
            }
            _ => {}
        }
    }

    /// Reads what is inside a node, and the function that it calls. Returns whether that can end.
    fn operands(&mut self, node: Node<'p>) -> bool {
        node.children().into_iter().for_each(|child| self.node(child));
        node.call().is_none_or(|call| self.call(call))
    }

    fn node(&mut self, node: Node<'p>) {
        match node {
            Node::Stmt(stmt) => _ = self.stmt(stmt),
            Node::Expr(expr) => self.expr(expr),
        }
    }

    /// Reads code that may never run.
    fn perhaps(&mut self, node: Node<'p>) {
        let outer = self.context;
        self.context = Context { times: 0, guarded: self.known.len(), ..outer };
        self.node(node);
        // If the rest was in there, it is no longer known what the loop waits for.
        let times = if outer.may_rest == self.context.may_rest { outer.times } else { 0 };
        self.context = Context { times, ..outer };
    }

    fn endless(&mut self, body: &'p Stmt) -> bool {
        let outer = self.context;
        let times = outer.times.saturating_mul(u32::MAX);
        self.context = Context { times, may_rest: true, ..outer };
        self.stmt(body);
        self.context = outer;
        outer.may_return
    }

    fn for_(&mut self, it: &'p Loop) -> bool {
        self.expr(&it.start);
        let Some(end) = &it.end else { return self.endless(&it.body) };
        self.expr(end);
        let value = |bound| ranges::only_value(bound, &self.known);
        let Some((start, end)) = value(&it.start).zip(value(end)) else {
            self.perhaps(Node::Stmt(&it.body));
            return true;
        };
        let trips = end.saturating_sub(start).clamp(0, u32::MAX.into()) as u32;
        if trips == 0 {
            return true;
        }
        let (outer, depth) = (self.context, self.known.len());
        self.known.push(Known { variable: it.index, least: start, most: end - 1 });
        self.check_loop(it, trips);
        self.context.times = outer.times.saturating_mul(trips);
        if outer.may_return {
            self.context.guarded = self.known.len();
        }
        let goes_on = self.stmt(&it.body);
        self.known.truncate(depth);
        let times = self.context.times.min(outer.times);
        self.context = Context { times, guarded: outer.guarded, ..self.context };
        goes_on
    }

    fn call(&mut self, call: &'p Call) -> bool {
        let function = &self.program.functions[call.function.0];
        let (outer, depth) = (self.context, self.known.len());
        for (&variable, argument) in function.parameters.iter().zip(&call.arguments) {
            match argument {
                Argument::Reference(place) => self.note_register_reference(place),
                Argument::Value(_) if self.survey.writes(variable) > 0 => {}
                Argument::Value(value) => {
                    let value = ranges::only_value(value, &self.known[..depth]);
                    self.known.extend(value.map(|it| Known { variable, least: it, most: it }));
                }
            }
        }
        let is_return = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_));
        let mut nested = function.body.iter().flat_map(|stmt| Node::Stmt(stmt).inside());
        self.context.may_return = nested.any(|it| matches!(it, Node::Stmt(it) if is_return(it)));
        if self.context.may_return {
            (self.context.times, self.context.guarded) = (0, self.known.len());
        }
        let reached = function.body.iter().position(is_return).map(|at| &function.body[..=at]);
        let goes_on = self.sequence(reached.unwrap_or(&function.body)) || self.context.may_return;
        self.known.truncate(depth);
        let Context { gate, may_rest, .. } = self.context;
        self.context = Context { gate, may_rest, ..outer };
        goes_on
    }

    fn warn(&mut self, warning: Diagnostic) {
        let is_same = |it: &Diagnostic| (it.code, it.span) == (warning.code, warning.span);
        if !self.warnings.iter().any(is_same) {
            self.warnings.push(warning);
        }
    }
}
