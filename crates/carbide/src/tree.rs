//! Walking a checked program.

use fabricscope_tungsten::checked::{
    Argument, Call, Expr, ExprKind, Place, Stmt, StmtKind, Target,
};

#[derive(Clone, Copy)]
pub enum Node<'p> {
    Stmt(&'p Stmt),
    Expr(&'p Expr),
}

impl<'p> Node<'p> {
    /// The statements and expressions directly inside. A call's function is not among them.
    pub fn children(self) -> Vec<Node<'p>> {
        use Node::{Expr as E, Stmt as S};
        match self {
            S(stmt) => match &stmt.kind {
                StmtKind::Assign { target: Target::Place(place), value }
                | StmtKind::Accumulate { place, value } => {
                    [vec![E(value)], indices(place)].concat()
                }
                StmtKind::Assign { value, .. }
                | StmtKind::AccumulateNext { value, .. }
                | StmtKind::SendControl { word: value, .. }
                | StmtKind::Restore { state: value, .. }
                | StmtKind::Return(Some(value)) => vec![E(value)],
                StmtKind::Copy { to, from, .. } => [indices(from), indices(to)].concat(),
                StmtKind::Point { first, .. } => indices(first),
                StmtKind::Call(call) => arguments(call),
                StmtKind::Block(stmts) | StmtKind::Parallel(stmts) => stmts.iter().map(S).collect(),
                StmtKind::If { condition, then, otherwise } => {
                    [E(condition), S(then)].into_iter().chain(otherwise.as_deref().map(S)).collect()
                }
                StmtKind::While { condition, body } => vec![E(condition), S(body)],
                StmtKind::For(it) => {
                    [E(&it.start), S(&it.body)].into_iter().chain(it.end.as_ref().map(E)).collect()
                }
                StmtKind::Forever(body)
                | StmtKind::Dispatch { body, .. }
                | StmtKind::Microthreads { body, .. } => vec![S(body)],
                _ => Vec::new(),
            },
            E(expr) => match &expr.kind {
                ExprKind::Load(place) | ExprKind::Address(place) => indices(place),
                ExprKind::Unary(_, a) | ExprKind::Convert(a) | ExprKind::Bitcast(a) => vec![E(a)],
                ExprKind::Binary(_, a, b) => vec![E(a), E(b)],
                ExprKind::Choose { condition, then, otherwise } => {
                    vec![E(condition), E(then), E(otherwise)]
                }
                ExprKind::Call(call) => arguments(call),
                _ => Vec::new(),
            },
        }
    }

    /// Everything inside, at any depth.
    pub fn inside(self) -> impl Iterator<Item = Node<'p>> {
        let mut pending = self.children();
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children())))
    }

    pub fn call(self) -> Option<&'p Call> {
        match self {
            Node::Stmt(Stmt { kind: StmtKind::Call(call), .. })
            | Node::Expr(Expr { kind: ExprKind::Call(call), .. }) => Some(call),
            _ => None,
        }
    }

    /// Whether evaluating it may move a cursor, change memory, or let another thread do so.
    pub fn has_effects(self) -> bool {
        matches!(
            self,
            Node::Expr(Expr {
                kind: ExprKind::Receive(_) | ExprKind::Next(_) | ExprKind::Call(_),
                ..
            })
        ) || self.children().into_iter().any(Node::has_effects)
    }
}

pub fn indices(place: &Place) -> Vec<Node<'_>> {
    place.indices.iter().map(|index| Node::Expr(&index.value)).collect()
}

fn arguments(call: &Call) -> Vec<Node<'_>> {
    let each = call.arguments.iter().map(|argument| match argument {
        Argument::Value(value) => vec![Node::Expr(value)],
        Argument::Reference(place) => indices(place),
    });
    each.flatten().collect()
}

/// A statement without the braces around it.
pub fn unbraced(mut stmt: &Stmt) -> &Stmt {
    while let StmtKind::Block(stmts) = &stmt.kind
        && let [only] = &stmts[..]
    {
        stmt = only;
    }
    stmt
}
