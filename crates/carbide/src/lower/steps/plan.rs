//! Decides whether the hardware can run a vector-step loop, and with which instructions.

use fabricscope_isa::{ObjectId, Operation, StepSize};
use fabricscope_number::{BinaryOp, Scalar, UnaryOp};
use fabricscope_source::Span;
use fabricscope_tungsten::checked::{
    Expr, ExprKind, Loop, Place, Steps, Stmt, StmtKind, Storage, Target,
};

use super::cause::Cause;
use crate::lower::Lowering;
use crate::lower::form::Form;
use crate::lower::stream::{Changing, Elementwise, Obstacle, Stream, loaded};
use crate::survey::Transfers;
use crate::tree::Node;

/// One instruction of the loop's body.
pub struct Planned<'p> {
    pub elementwise: Elementwise<'p>,
    pub only_where: Option<bool>,
    pub span: Span,
}

type Refusal = (Cause, Span);

struct Planner<'l, 'a, 'p> {
    lowering: &'l Lowering<'a, 'p>,
    changing: Changing,
    body: Vec<Planned<'p>>,
    /// The conditions that the vector flags are a copy of.
    flags_hold: Option<&'p Place>,
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn plan_steps(
        &self,
        it: &'p Loop,
        steps: &Steps,
    ) -> Result<Vec<Planned<'p>>, Refusal> {
        let stmts = statements(&it.body, false);
        let uses_sockets = |(stmt, _): &&(&'p Stmt, bool)| {
            !matches!(stmt.kind, StmtKind::Block(_))
                && self.survey.demand(Node::Stmt(stmt), Transfers::OnMicrothreads).microthreads > 0
        };
        if let Some((stmt, _)) = stmts.iter().find(uses_sockets) {
            return Err((
                if steps.allows_sockets { Cause::Socket } else { Cause::ForbiddenSocket },
                stmt.span,
            ));
        }
        let has_condition = stmts.iter().any(|(stmt, _)| matches!(stmt.kind, StmtKind::If { .. }));
        let longest = steps.pref_len.max(steps.max_len);
        if longest > StepSize::MAX_LENGTH {
            return Err((Cause::TooLong, self.span));
        } else if has_condition && longest > StepSize::FLAGS {
            return Err((Cause::TooLongForFlags, self.span));
        } else if steps.max_len < steps.pref_len {
            return Err((Cause::MaxBelowPref, self.span));
        } else if it.start.ty.words() > 1 {
            return Err((Cause::WideIndex, self.span));
        }
        let scalar_under_if = |(stmt, is_conditional): &&(&Stmt, bool)| {
            *is_conditional && self.scalar_written(stmt).is_some()
        };
        if let Some((stmt, _)) = stmts.iter().find(scalar_under_if) {
            return Err((Cause::PerLaneScalar, stmt.span));
        }

        let changing = Changing {
            indices: [it.index].into_iter().chain(steps.lane).collect(),
            written: stmts.iter().filter_map(|(stmt, _)| self.written_by(stmt)).collect(),
        };
        let mut planner = Planner { lowering: self, changing, body: Vec::new(), flags_hold: None };
        planner.stmt(&it.body, None)?;
        let uses_flags =
            planner.body.iter().any(|it| matches!(it.elementwise.destination, Stream::Flags));
        if uses_flags && longest > StepSize::FLAGS {
            return Err((Cause::TooLongForFlags, self.span));
        }
        planner.check_order()?;
        Ok(planner.body)
    }

    /// The type of the single variable that a statement writes, if it does.
    fn scalar_written(&self, stmt: &Stmt) -> Option<Scalar> {
        let (StmtKind::Assign { target: Target::Place(place), .. }
        | StmtKind::Accumulate { place, .. }) = &stmt.kind
        else {
            return None;
        };
        let variable = &self.program.variables[place.variable.0];
        variable.scalar.filter(|_| variable.dims.is_empty())
    }

    fn is_same_place(&self, a: &'p Place, b: &'p Place) -> bool {
        let terms = |place| {
            let linear = self.linear(place);
            let local = |term| loaded(term).filter(|&it| self.storage(it) == Storage::Value);
            let terms: Option<Vec<_>> =
                linear.terms.iter().map(|&(term, by)| Some((local(term)?, by))).collect();
            Some((linear.constant, terms?))
        };
        std::ptr::eq(a, b) || a.variable == b.variable && terms(a).is_some() && terms(a) == terms(b)
    }
}

impl<'p> Planner<'_, '_, 'p> {
    fn stmt(&mut self, stmt: &'p Stmt, only_where: Option<bool>) -> Result<(), Refusal> {
        match &stmt.kind {
            StmtKind::Block(stmts) => stmts.iter().try_for_each(|stmt| self.stmt(stmt, only_where)),
            StmtKind::Microthreads { body, .. } => self.stmt(body, only_where),
            StmtKind::If { .. } if only_where.is_some() => Err((Cause::NestedCondition, stmt.span)),
            StmtKind::If { condition, then, otherwise } => {
                let (tested, wanted) = match &condition.kind {
                    ExprKind::Unary(UnaryOp::Not, inner) => (&**inner, false),
                    _ => (condition, true),
                };
                self.set_flags(tested).map_err(|cause| (cause, condition.span))?;
                self.stmt(then, Some(wanted))?;
                otherwise.iter().try_for_each(|otherwise| self.stmt(otherwise, Some(!wanted)))
            }
            _ => self.assignment(stmt, only_where).map_err(|cause| (cause, stmt.span)),
        }
    }

    fn assignment(&mut self, stmt: &'p Stmt, only_where: Option<bool>) -> Result<(), Cause> {
        match self.lowering.scalar_written(stmt) {
            Some(Scalar::U1) => return Err(Cause::ScalarCondition),
            Some(_) => return Err(Cause::Statement(Obstacle::SingleValueWritten)),
            None => {}
        }
        let compared = match &stmt.kind {
            StmtKind::Assign { value, .. } => is_comparison(&self.lowering.form(value)),
            _ => false,
        };
        let elementwise =
            self.lowering.elementwise(stmt, &self.changing).map_err(|it| cause(it, compared))?;
        let written = self.lowering.written_by(stmt);
        let lowering = self.lowering;
        self.flags_hold.take_if(|held| {
            written.is_some_and(|it| lowering.may_overlap(it, lowering.object(held.variable)))
        });
        if !compared {
            return self.push(elementwise, only_where, stmt.span);
        } else if only_where.is_some() {
            return Err(Cause::NestedCondition);
        }
        // A comparison can only set the flags, from which a second instruction makes values.
        let Elementwise { form, sources, destination } = elementwise;
        self.push(Elementwise { form, sources, destination: Stream::Flags }, None, stmt.span)?;
        self.flags_hold = match destination {
            Stream::Walk(place, _) => Some(place),
            _ => None,
        };
        let form = Form::new(Operation::Select, Scalar::U1, Vec::new());
        self.push(Elementwise { form, sources: Vec::new(), destination }, None, stmt.span)
    }

    fn set_flags(&mut self, condition: &'p Expr) -> Result<(), Cause> {
        let stored = match &condition.kind {
            ExprKind::Load(place) => Some(place),
            _ => None,
        };
        if stored.zip(self.flags_hold).is_some_and(|(a, b)| self.lowering.is_same_place(a, b)) {
            return Ok(());
        }
        let mut form = self.lowering.form(condition);
        let compared = is_comparison(&form);
        if !compared {
            let against_zero =
                Form::new(Operation::Binary(BinaryOp::NotEqual), Scalar::U16, vec![condition]);
            form = Form { last_source: Some(0), ..against_zero };
        }
        let elementwise = self.lowering.feed(form, Stream::Flags, &self.changing);
        self.flags_hold = stored;
        self.push(elementwise.map_err(|it| cause(it, compared))?, None, condition.span)
    }

    fn push(
        &mut self,
        elementwise: Elementwise<'p>,
        only_where: Option<bool>,
        span: Span,
    ) -> Result<(), Cause> {
        let mixes_indices = |it: &Stream| matches!(it, Stream::Walk(_, strides) if matches!(strides[..], [i, j] if i != 0 && j != 0));
        if elementwise.streams().any(mixes_indices) {
            return Err(Cause::Statement(Obstacle::IrregularIndex));
        }
        self.body.push(Planned { elementwise, only_where, span });
        Ok(())
    }

    /// Two instructions may share memory that is written only if each element keeps to its own.
    fn check_order(&self) -> Result<(), Refusal> {
        let mut uses: Vec<(usize, &Stream<'p>, ObjectId, bool)> = Vec::new();
        for (number, planned) in self.body.iter().enumerate() {
            let destination = &planned.elementwise.destination;
            for stream in planned.elementwise.streams() {
                let object = match *stream {
                    Stream::Walk(place, _) => self.lowering.object(place.variable),
                    Stream::Next(iterator) => self.lowering.pointed(iterator).1.object,
                    _ => continue,
                };
                let writes = std::ptr::eq(stream, destination);
                let mut earlier = uses.iter().filter(|(other, ..)| *other != number);
                if earlier.any(|&(_, other, other_object, other_writes)| match (stream, other) {
                    (Stream::Next(a), Stream::Next(b)) if a == b => true,
                    _ if !(writes || other_writes)
                        || !self.lowering.may_overlap(object, other_object) =>
                    {
                        false
                    }
                    (Stream::Walk(a, strides), Stream::Walk(b, _)) => {
                        !self.lowering.is_same_place(a, b)
                            || strides.iter().all(|&stride| stride == 0)
                    }
                    _ => true,
                }) {
                    return Err((Cause::Dependence, planned.span));
                }
                uses.push((number, stream, object, writes));
            }
        }
        Ok(())
    }
}

/// A statement and all that are inside it, each with whether it is under an `if`.
fn statements(stmt: &Stmt, is_conditional: bool) -> Vec<(&Stmt, bool)> {
    let inside_is_conditional = is_conditional || matches!(stmt.kind, StmtKind::If { .. });
    let inside = Node::Stmt(stmt).children().into_iter().flat_map(|child| match child {
        Node::Stmt(child) => statements(child, inside_is_conditional),
        Node::Expr(_) => Vec::new(),
    });
    [(stmt, is_conditional)].into_iter().chain(inside).collect()
}

fn is_comparison(form: &Form) -> bool {
    matches!(form.operation, Operation::Binary(op) if op.is_comparison())
}

fn cause(obstacle: Obstacle, compared: bool) -> Cause {
    match obstacle {
        Obstacle::SeveralOperations if compared => Cause::ComparedExpression,
        _ => Cause::Statement(obstacle),
    }
}
