//! A nest of loops around one operation, as one instruction over descriptors.
//!
//! The instruction does its elements in the loops' order, so dependences between them still hold.

use fabricscope_isa::{Access, Compute, Dim, Length, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_tungsten::checked::{
    Expr, ExprKind, Loop, Place, SocketId, StmtKind, Storage, Target, VariableId,
};

use super::Lowering;
use super::form::{Form, same_bits};
use crate::ir::{Value, Virtual};
use crate::tree::{Node, unbraced};

/// The loops of a nest, outermost first, and what their body writes.
struct Nest<'p> {
    loops: Vec<&'p Loop>,
    /// The rounds of each loop but the outermost, whose bounds need not be known.
    inner_counts: Vec<u32>,
    written: Option<VariableId>,
}

/// An operand that the instruction can feed itself with, for every element.
enum Stream<'p> {
    Same(&'p Expr),
    /// With a stride for each loop.
    Walk(&'p Place, Vec<i16>),
    Receive(SocketId),
    Send(SocketId),
}

impl<'p> Lowering<'_, 'p> {
    /// Lowers a loop as one instruction if it can be, and otherwise does nothing.
    pub(super) fn vectorize(&mut self, outer: &'p Loop) -> bool {
        let Some((nest, form, streams)) = self.plan(outer) else { return false };
        let Some(length) = self.length(&nest) else { return false };
        let mut sources: Vec<_> =
            streams.iter().map(|it| self.operand(it, &nest, length)).collect();
        let destination = sources.pop().expect("the destination is the last stream");
        if form.accumulates {
            sources.insert(0, destination.clone());
        }
        self.emit(Compute {
            length,
            ..Compute::new(form.operation, form.ty, destination, sources)
        });
        true
    }

    fn plan(&self, outer: &'p Loop) -> Option<(Nest<'p>, Form<'p>, Vec<Stream<'p>>)> {
        let mut nest = Nest { loops: vec![outer], inner_counts: Vec::new(), written: None };
        let mut body = unbraced(&outer.body);
        while let StmtKind::For(inner) = &body.kind {
            let (_, count) = self.constant_range(inner)?;
            nest.inner_counts.push(u32::try_from(count).ok().filter(|&count| count > 0)?);
            nest.loops.push(inner);
            body = unbraced(&inner.body);
        }
        let (place, form, socket) = match &body.kind {
            StmtKind::Assign { target: Target::Place(place), value } => {
                (Some(place), self.form(value), None)
            }
            StmtKind::Assign { target: Target::Socket(socket), value } => {
                (None, self.form(value), Some(*socket))
            }
            StmtKind::Accumulate { place, value } => {
                (Some(place), self.accumulating_form(value), None)
            }
            _ => return None,
        };
        let divides =
            matches!(form.operation, Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder));
        let widest = form.ty.words().max(form.operation.result(form.ty).words());
        if divides || widest > 2 || nest.loops.len() > Access::<Virtual>::MAX_DIMS {
            return None;
        }
        nest.written = place.map(|place| place.variable);

        let mut streams: Vec<_> =
            form.sources.iter().map(|source| self.stream(source, &nest)).collect::<Option<_>>()?;
        // An element's sources are read together, which two receives from one queue cannot be.
        if matches!(streams[..], [Stream::Receive(a), Stream::Receive(b)] if a == b) {
            return None;
        }
        streams.push(socket.map(Stream::Send).or_else(|| self.walk(place?, &nest))?);
        Some((nest, form, streams))
    }

    fn stream(&self, source: &'p Expr, nest: &Nest) -> Option<Stream<'p>> {
        match &same_bits(source).kind {
            _ if self.is_invariant(source, nest) => Some(Stream::Same(source)),
            ExprKind::Receive(socket) => Some(Stream::Receive(*socket)),
            ExprKind::Load(place) => self.walk(place, nest),
            _ => None,
        }
    }

    fn walk(&self, place: &'p Place, nest: &Nest) -> Option<Stream<'p>> {
        if self.storage(place.variable) == Storage::Value {
            return None;
        }
        let mut strides = vec![0i16; nest.loops.len()];
        for (term, factor) in self.linear(place).terms {
            match nest.depth_of(term) {
                Some(depth) => strides[depth] = strides[depth].wrapping_add(factor),
                None if self.is_invariant(term, nest) => {}
                None => return None,
            }
        }
        Some(Stream::Walk(place, strides))
    }

    /// Whether an expression can be evaluated once, ahead of the loops.
    fn is_invariant(&self, expr: &Expr, nest: &Nest) -> bool {
        let is_data = |variable| matches!(self.storage(variable), Storage::Data(_));
        let stays = match &expr.kind {
            ExprKind::Load(place) if self.storage(place.variable) == Storage::Value => {
                nest.depth_of(expr).is_none()
            }
            // References and placed variables may be other names for what is written.
            ExprKind::Load(place) => {
                is_data(place.variable)
                    && nest
                        .written
                        .is_none_or(|written| is_data(written) && written != place.variable)
            }
            ExprKind::Receive(_) | ExprKind::Call(_) => false,
            _ => true,
        };
        let inside = Node::Expr(expr).children();
        stays
            && inside
                .iter()
                .all(|it| matches!(it, Node::Expr(inner) if self.is_invariant(inner, nest)))
    }

    fn storage(&self, variable: VariableId) -> Storage {
        self.program.variables[variable.0].storage
    }

    /// Evaluates the bounds, and binds each index to its first value. With no result, it has
    /// emitted nothing.
    fn length(&mut self, nest: &Nest<'p>) -> Option<Length<Virtual>> {
        let outer = nest.loops[0];
        let row = nest.inner_counts.iter().try_fold(1u32, |row, &count| row.checked_mul(count))?;
        let length = match self.constant_range(outer) {
            Some((_, 0)) => return None,
            Some((start, count)) => {
                let elements = u32::try_from(count).ok()?.checked_mul(row)?;
                self.bindings.insert(outer.index, Operand::Immediate(start));
                Length::Fixed(elements)
            }
            None if outer.start.ty.words() == 1 && row <= u16::MAX.into() => {
                Length::Counted { rows: self.count_rounds(outer, outer.end.as_ref()?), row }
            }
            None => return None,
        };
        for inner in &nest.loops[1..] {
            let start = self.value(&inner.start);
            self.bindings.insert(inner.index, start);
        }
        Some(length)
    }

    fn count_rounds(&mut self, it: &'p Loop, end: &'p Expr) -> Virtual {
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

    fn operand(&mut self, stream: &Stream<'p>, nest: &Nest, length: Length<Virtual>) -> Value {
        match *stream {
            Stream::Receive(socket) => Operand::Input(self.queues.input(socket)),
            Stream::Send(socket) => Operand::Output(self.queues.output(socket)),
            Stream::Same(expr) => match self.value(expr) {
                in_memory @ Operand::Memory(_) => self.snapshot(expr.ty, in_memory),
                value => value,
            },
            Stream::Walk(place, ref strides) => {
                let rows = match length {
                    Length::Fixed(elements) => elements / nest.inner_counts.iter().product::<u32>(),
                    _ => 0,
                };
                let counts = std::iter::once(rows).chain(nest.inner_counts.iter().copied());
                let dims = counts.zip(strides).map(|(count, &stride)| Dim { count, stride });
                Operand::Memory(Access { dims: merged(dims), ..self.access(place) })
            }
        }
    }
}

impl Nest<'_> {
    /// The loop whose index an expression is.
    fn depth_of(&self, expr: &Expr) -> Option<usize> {
        let ExprKind::Load(place) = &expr.kind else { return None };
        self.loops.iter().position(|it| it.index == place.variable)
    }
}

/// Rows that follow one another without a gap are one longer row.
fn merged(dims: impl Iterator<Item = Dim>) -> Vec<Dim> {
    let mut merged: Vec<Dim> = Vec::new();
    for dim in dims {
        match merged.last_mut() {
            Some(outer)
                if i64::from(outer.stride) == i64::from(dim.count) * i64::from(dim.stride) =>
            {
                *outer = Dim { count: outer.count * dim.count, stride: dim.stride };
            }
            _ => merged.push(dim),
        }
    }
    merged
}
