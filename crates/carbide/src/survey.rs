//! What lowering needs to know of a program before it comes to the place in question.

use std::cell::Cell;

use fabricscope_isa::MICROTHREADS;
use fabricscope_tungsten::checked::{
    Call, Direction, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Target, VariableId,
};

use crate::tree::{Node, unbraced};

pub struct Survey<'p> {
    program: &'p Program,
    /// For each socket.
    pub receives: Vec<bool>,
    pub sends: Vec<bool>,
    /// For each variable, the statements that write it.
    writes: Vec<u32>,
    /// For each function and [`Transfers`].
    demands: Vec<[Cell<Option<Demand>>; 3]>,
}

/// How sends and receives are run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfers {
    /// On the main thread, which waits, until a `parallel` says otherwise.
    Inline,
    OnMicrothreads,
    /// On the main thread, even inside a `parallel`.
    Forced,
}

impl Transfers {
    pub fn in_arm(self) -> Self {
        if self == Self::Forced { self } else { Self::OnMicrothreads }
    }

    pub fn under_attribute(enabled: bool) -> Self {
        if enabled { Self::OnMicrothreads } else { Self::Forced }
    }
}

/// What a piece of code needs beside the main thread.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Demand {
    /// The most that it has running at once.
    pub microthreads: u32,
    pub has_handlers: bool,
}

impl Demand {
    fn or(self, other: Demand) -> Demand {
        Demand {
            microthreads: self.microthreads.max(other.microthreads),
            has_handlers: self.has_handlers || other.has_handlers,
        }
    }

    pub fn beside(self, other: Demand) -> Demand {
        Demand { microthreads: self.microthreads + other.microthreads, ..self.or(other) }
    }
}

impl<'p> Survey<'p> {
    pub fn of(program: &'p Program) -> Self {
        let declared = |way| program.sockets.iter().map(|it| it.direction == Some(way)).collect();
        let mut survey = Self {
            program,
            receives: declared(Direction::In),
            sends: declared(Direction::Out),
            writes: vec![0; program.variables.len()],
            demands: vec![Default::default(); program.functions.len()],
        };
        let bodies = program.functions.iter().flat_map(|function| &function.body);
        let mut pending: Vec<_> =
            bodies.chain(&program.main).chain(&program.teardown).map(Node::Stmt).collect();
        while let Some(node) = pending.pop() {
            survey.note(node);
            pending.extend(node.children());
        }
        // In the order checked, so that a long chain of calls does not become a deep recursion.
        for function in (0..program.functions.len()).map(FunctionId) {
            for transfers in [Transfers::Inline, Transfers::OnMicrothreads, Transfers::Forced] {
                survey.function_demand(function, transfers);
            }
        }
        survey
    }

    fn note(&mut self, node: Node) {
        match node {
            Node::Expr(Expr { kind: ExprKind::Receive(socket), .. }) => {
                self.receives[socket.0] = true
            }
            Node::Expr(_) => {}
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::Dispatch { socket, .. } => self.receives[socket.0] = true,
                StmtKind::Assign { target: Target::Socket(socket), .. }
                | StmtKind::SendControl { socket, .. }
                | StmtKind::Flip(socket) => self.sends[socket.0] = true,
                StmtKind::Assign { target: Target::Place(place), .. }
                | StmtKind::Accumulate { place, .. } => self.writes[place.variable.0] += 1,
                _ => {}
            },
        }
    }

    /// How many statements write a variable.
    pub fn writes(&self, variable: VariableId) -> u32 {
        self.writes[variable.0]
    }

    /// The `dispatch` of a `forever` that can be a handler, whose task must not pause.
    pub fn handler(&self, stmt: &'p Stmt) -> Option<&'p Stmt> {
        let StmtKind::Forever(body) = &stmt.kind else { return None };
        let dispatch = unbraced(body);
        let StmtKind::Dispatch { body, .. } = &dispatch.kind else { return None };
        (!self.may_pause(Node::Stmt(body))).then_some(dispatch)
    }

    fn may_pause(&self, node: Node<'p>) -> bool {
        let starts_threads = |stmt: &Stmt| {
            matches!(
                stmt.kind,
                StmtKind::Forever(_)
                    | StmtKind::Parallel(_)
                    | StmtKind::Microthreads { enabled: true, .. }
            )
        };
        let calls_threads = |call: &Call| {
            self.function_demand(call.function, Transfers::Inline) != Demand::default()
        };
        matches!(node, Node::Stmt(stmt) if starts_threads(stmt))
            || node.call().is_some_and(calls_threads)
            || node.children().into_iter().any(|child| self.may_pause(child))
    }

    pub fn demand(&self, node: Node<'p>, transfers: Transfers) -> Demand {
        let inside =
            |transfers| node.children().into_iter().map(move |child| self.demand(child, transfers));
        let mut own = Demand::default();
        if let Some(call) = node.call() {
            own = self.function_demand(call.function, transfers);
        } else if is_transfer(node) {
            own.microthreads = (transfers == Transfers::OnMicrothreads).into();
        }
        if let Node::Stmt(stmt) = node {
            match stmt.kind {
                StmtKind::Forever(_) if self.handler(stmt).is_some() => {
                    return Demand { microthreads: 0, has_handlers: true };
                }
                StmtKind::Microthreads { enabled, .. } => {
                    return inside(Transfers::under_attribute(enabled)).fold(own, Demand::or);
                }
                StmtKind::Parallel(_) => {
                    let arms: Vec<_> = inside(transfers.in_arm()).collect();
                    let together = arms.iter().copied().fold(own, Demand::beside);
                    // With too many, the arms run in order and need no more than the greediest.
                    let fits = together.microthreads <= MICROTHREADS.into();
                    return if fits { together } else { arms.into_iter().fold(own, Demand::or) };
                }
                _ => {}
            }
        }
        inside(transfers).fold(own, Demand::or)
    }

    fn function_demand(&self, function: FunctionId, transfers: Transfers) -> Demand {
        let known = &self.demands[function.0][transfers as usize];
        known.get().unwrap_or_else(|| {
            let body = self.program.functions[function.0].body.iter();
            let each = body.map(|stmt| self.demand(Node::Stmt(stmt), transfers));
            let demand = each.fold(Demand::default(), Demand::or);
            known.set(Some(demand));
            demand
        })
    }
}

fn is_transfer(node: Node) -> bool {
    match node {
        Node::Expr(expr) => matches!(expr.kind, ExprKind::Receive(_)),
        Node::Stmt(stmt) => matches!(
            stmt.kind,
            StmtKind::Assign { target: Target::Socket(_), .. }
                | StmtKind::SendControl { .. }
                | StmtKind::Flip(_)
                | StmtKind::Dispatch { .. }
        ),
    }
}
