//! Loops over arrays that go too far, or use the wrong index.

use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::{
    Expr, ExprKind, Loop, Place, Steps, Stmt, StmtKind, Storage, Target, VariableId,
};

use super::Review;
use super::ranges::{Known, offsets};
use crate::tree::Node;

impl<'p> Review<'_, 'p> {
    /// Constant indices are the checker's concern.
    pub(super) fn check_reach(&mut self, place: &Place, verb: &str, span: Span) {
        let variable = &self.program.variables[place.variable.0];
        if place.indices.is_empty()
            || variable.is_pointer
            || !matches!(variable.storage, Storage::Data(_))
        {
            return;
        }
        let Some((least, most)) = offsets(place, &self.known[self.context.guarded..]) else {
            return;
        };
        let elements: u64 = variable.dims.iter().map(|it| it.extent).product();
        let (name, size) = (&variable.name, (variable.words / elements.max(1)).max(1));
        let (count, where_) = match (least, most.saturating_sub_unsigned(variable.words)) {
            (..0, _) => (least.unsigned_abs().div_ceil(size), "before the start"),
            (_, past @ 0..) => (past.unsigned_abs() / size + 1, "past the end"),
            _ => return,
        };
        let unit = if count == 1 { "element" } else { "elements" };
        let message =
            format!("this {verb} up to {count} {unit} {where_} of `{name}`, which has {elements}");
        let warning = Diagnostic::warning("out-of-bounds", span, message)
            .about(name)
            .with_related(variable.span, format!("`{name}` is declared here"))
            .with_hint("shorten the range, or enlarge the array; a scratch array needs `max_len`");
        self.warn(warning);
    }

    /// For a loop whose index has just become known.
    pub(super) fn check_loop(&mut self, it: &'p Loop, trips: u32) {
        let Some(steps @ Steps { lane: Some(lane), .. }) = &it.steps else { return };
        let longest = longest_step(steps, trips);
        // A place that has both indices would not reach both extremes at once.
        if !places(&it.body).any(|(at, _)| uses(at, *lane) && uses(at, it.index)) {
            self.known.push(Known { variable: *lane, least: 0, most: i64::from(longest) - 1 });
        }
        if u32::from(steps.max_len) < trips {
            self.check_lane_reads(it, *lane, trips);
        }
    }

    fn check_lane_reads(&mut self, it: &'p Loop, lane: VariableId, trips: u32) {
        for (place, span) in places(&it.body) {
            let variable = &self.program.variables[place.variable.0];
            let is_input = {
                let mut stmts = Node::Stmt(&it.body).inside().chain([Node::Stmt(&it.body)]);
                !stmts.any(|node| written(node).is_some_and(|it| it.variable == place.variable))
            };
            let is_whole = matches!(&variable.dims[..], [only] if only.extent >= trips.into());
            let has_one_index = matches!(&place.indices[..], [only] if is(&only.value, lane));
            if is_input && is_whole && has_one_index {
                let [name, index] =
                    [place.variable, it.index].map(|it| &self.program.variables[it.0].name);
                let message = format!("every step reads the same first elements of `{name}`");
                let hint = format!("index a full-length array with `{index}`");
                self.warn(Diagnostic::warning("lane-as-index", span, message).with_hint(hint));
            }
        }
    }
}

fn longest_step(steps: &Steps, trips: u32) -> u32 {
    let (preferred, longest) = (u32::from(steps.pref_len), u32::from(steps.max_len));
    if trips <= longest {
        return trips;
    }
    let last = trips.saturating_sub((trips - longest).next_multiple_of(preferred));
    last.max(preferred.min(trips))
}

/// What a loop's body reads and writes.
fn places(body: &Stmt) -> impl Iterator<Item = (&Place, Span)> {
    Node::Stmt(body).inside().chain([Node::Stmt(body)]).filter_map(|node| match node {
        Node::Expr(Expr { kind: ExprKind::Load(place), span, .. }) => Some((place, *span)),
        Node::Expr(_) => None,
        Node::Stmt(stmt) => Some((written(node)?, stmt.span)),
    })
}

fn written(node: Node<'_>) -> Option<&Place> {
    let Node::Stmt(stmt) = node else { return None };
    match &stmt.kind {
        StmtKind::Assign { target: Target::Place(place), .. }
        | StmtKind::Accumulate { place, .. } => Some(place),
        _ => None,
    }
}

fn is(expr: &Expr, variable: VariableId) -> bool {
    matches!(&expr.kind, ExprKind::Load(place) if place.variable == variable)
}

fn uses(place: &Place, variable: VariableId) -> bool {
    let terms = place.indices.iter().map(|index| Node::Expr(&index.value));
    let mut nodes = terms.flat_map(|term| term.inside().chain([term]));
    nodes.any(|node| matches!(node, Node::Expr(expr) if is(expr, variable)))
}
