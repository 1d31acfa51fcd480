//! A nest of loops around one operation, as one instruction over descriptors.
//!
//! The instruction does its elements in the loops' order, so dependences between them still hold.

use fabricscope_isa::{Access, Compute, Dim, Length, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{Expr, ExprKind, Loop, Stmt, StmtKind, VariableId};

use super::Lowering;
use super::stream::{Changing, Obstacle, merged};
use crate::ir::Virtual;
use crate::tree::unbraced;

/// Below this many elements, the start of each vector instruction eats up what it saves.
const WORTH_VECTORS: u64 = 16;

/// Loops with nothing between them, outermost first.
struct Nest<'p> {
    loops: Vec<&'p Loop>,
    /// The rounds of each loop but the outermost, whose bounds need not be known.
    inner_counts: Vec<u32>,
    body: &'p Stmt,
}

impl<'p> Lowering<'_, 'p> {
    /// Lowers a loop as one instruction if it can be, and otherwise does nothing.
    pub(super) fn vectorize(&mut self, outer: &'p Loop) -> Option<()> {
        let nest = self.nest(outer)?;
        let changing = Changing {
            indices: nest.loops.iter().map(|it| it.index).collect(),
            written: self.written_by(nest.body).into_iter().collect(),
        };
        let elementwise = self.elementwise(nest.body, &changing);
        let elementwise = elementwise.map_err(|obstacle| self.note_slow(&nest, obstacle)).ok()?;
        let (length, rows) = self.length(&nest)?;
        let compute = self.prepare(&elementwise, &|first, strides| {
            let counts = std::iter::once(rows).chain(nest.inner_counts.iter().copied());
            let dims = counts.zip(strides).map(|(count, &stride)| Dim { count, stride });
            Access { dims: merged(dims), ..first }
        });
        self.emit(Compute { length, ..compute });
        Some(())
    }

    /// Only for a long loop over arrays that would be vector instructions if it were written otherwise.
    fn note_slow(&mut self, nest: &Nest<'p>, obstacle: Obstacle) {
        let rounds = self.constant_range(nest.loops[0]).map_or(0, |(_, rounds)| rounds);
        let elements =
            nest.inner_counts.iter().fold(rounds, |all, &it| all.saturating_mul(it.into()));
        let (StmtKind::Assign { value, .. } | StmtKind::Accumulate { value, .. }) = &nest.body.kind
        else {
            return;
        };
        let is_sum = matches!(nest.body.kind, StmtKind::Accumulate { .. });
        let indices: Vec<_> = nest.loops.iter().map(|it| it.index).collect();
        let (cause, hint) = match obstacle {
            _ if elements < WORTH_VECTORS || !is_over_arrays(value, &indices) => return,
            Obstacle::SeveralOperations if matches!(value.kind, ExprKind::Choose { .. }) => (
                "has a condition",
                "`&&`, `||` and `?:` jump; `&`, `|`, `min` and `max` are vector instructions",
            ),
            Obstacle::SeveralOperations => (
                "does several operations",
                "a loop whose body is one operation is one vector instruction; write several",
            ),
            Obstacle::SingleValueWritten if is_sum => (
                "adds to a local variable",
                "a vector instruction adds into memory; declare the variable outside all functions",
            ),
            Obstacle::NoSuchInstruction if divides_floats(value) => {
                ("divides", "no vector instruction divides; multiply by the reciprocal")
            }
            _ => return,
        };
        let message = format!("this statement {cause}, so its loop runs one element at a time");
        self.warn(Diagnostic::note("element-loop", nest.body.span, message).with_hint(hint));
    }

    fn nest(&self, outer: &'p Loop) -> Option<Nest<'p>> {
        let mut nest =
            Nest { loops: vec![outer], inner_counts: Vec::new(), body: unbraced(&outer.body) };
        while let StmtKind::For(inner) = &nest.body.kind {
            let (_, count) = self.constant_range(inner).filter(|_| inner.steps.is_none())?;
            nest.inner_counts.push(u32::try_from(count).ok().filter(|&count| count > 0)?);
            nest.loops.push(inner);
            nest.body = unbraced(&inner.body);
        }
        (nest.loops.len() <= Access::<Virtual>::MAX_DIMS).then_some(nest)
    }

    /// Evaluates the bounds, and binds each index to its first value. Also gives the outermost
    /// loop's rounds, or 0 if they are not known. With no result, it has emitted nothing.
    fn length(&mut self, nest: &Nest<'p>) -> Option<(Length<Virtual>, u32)> {
        let outer = nest.loops[0];
        let row = nest.inner_counts.iter().try_fold(1u32, |row, &count| row.checked_mul(count))?;
        let length = match self.constant_range(outer) {
            Some((_, 0)) => return None,
            Some((start, count)) => {
                let rows = u32::try_from(count).ok()?;
                let length = Length::Fixed(rows.checked_mul(row)?);
                self.bindings.insert(outer.index, Operand::Immediate(start));
                (length, rows)
            }
            None if outer.start.ty.words() == 1 && row <= u16::MAX.into() => {
                (Length::Counted { rows: self.count_rounds(outer, outer.end.as_ref()?), row }, 0)
            }
            None => return None,
        };
        for inner in &nest.loops[1..] {
            let start = self.value(&inner.start);
            self.bindings.insert(inner.index, start);
        }
        Some(length)
    }

    /// The rounds of a loop with a 16-bit index, which this binds to its first value.
    pub(super) fn count_rounds(&mut self, it: &'p Loop, end: &'p Expr) -> Virtual {
        let ty = it.start.ty;
        let start = self.value(&it.start);
        let start = self.snapshot(ty, start);
        let end = self.value(end);
        self.bindings.insert(it.index, start.clone());
        let end = self.compute(Operation::Binary(BinaryOp::Max), ty, vec![end, start.clone()]);
        if start == Operand::Immediate(0) {
            return end;
        }
        self.compute(
            Operation::Binary(BinaryOp::Subtract),
            Scalar::U16,
            vec![Operand::Register(end), start],
        )
    }
}

/// Whether it is plain arithmetic on arrays and single values, in which no index is a value.
fn is_over_arrays(expr: &Expr, indices: &[VariableId]) -> bool {
    let (mut has_array, mut pending) = (false, vec![expr]);
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Binary(_, a, b) => pending.extend([&**a, &**b]),
            ExprKind::Convert(inner) => pending.push(inner),
            ExprKind::Choose { condition, then, otherwise } => {
                pending.extend([&**condition, &**then, &**otherwise])
            }
            ExprKind::Load(place) if !indices.contains(&place.variable) => {
                has_array |= !place.indices.is_empty();
            }
            ExprKind::Constant(_) | ExprKind::Receive(_) => {}
            _ => return false,
        }
    }
    has_array
}

fn divides_floats(expr: &Expr) -> bool {
    expr.ty.is_float() && matches!(expr.kind, ExprKind::Binary(BinaryOp::Divide, ..))
}
