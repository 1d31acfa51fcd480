//! A statement in loops as an operation whose operands feed themselves, element after element.

use fabricscope_isa::{Access, Compute, Dim, ObjectId, Operand, Operation};
use fabricscope_number::BinaryOp;
use fabricscope_tungsten::checked::{
    Expr, ExprKind, IteratorId, Place, SocketId, Stmt, StmtKind, Storage, Target, VariableId,
};

use super::Lowering;
use super::form::{Form, same_bits};
use crate::ir::{Value, Virtual};
use crate::review::PLACE;
use crate::tree::Node;

/// What changes while some loops run.
pub struct Changing {
    /// Outermost first.
    pub indices: Vec<VariableId>,
    pub written: Vec<ObjectId>,
}

pub struct Elementwise<'p> {
    pub form: Form<'p>,
    pub sources: Vec<Stream<'p>>,
    pub destination: Stream<'p>,
}

pub enum Stream<'p> {
    Same(&'p Expr),
    /// With a stride for each index.
    Walk(&'p Place, Vec<i16>),
    Next(IteratorId),
    Receive(SocketId),
    Send(SocketId),
    Flags,
}

/// Makes a descriptor from a walk's first element and its strides.
type Shape<'a> = dyn Fn(Access<Virtual>, &[i16]) -> Access<Virtual> + 'a;

/// Why a statement is not one instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    NotAnAssignment,
    SeveralOperations,
    /// It divides, or has 64-bit values.
    NoSuchInstruction,
    IndexAsValue,
    IrregularIndex,
    SingleValueWritten,
    /// One socket or iterator is used twice, and an element's operands are fetched together.
    UsedTwice,
}

impl<'p> Lowering<'_, 'p> {
    /// The memory that a statement writes, if any.
    pub(super) fn written_by(&self, stmt: &Stmt) -> Option<ObjectId> {
        match stmt.kind {
            StmtKind::Assign { target: Target::Place(ref place), .. }
            | StmtKind::Accumulate { ref place, .. } => Some(self.object(place.variable)),
            StmtKind::Assign { target: Target::Next(iterator), .. }
            | StmtKind::AccumulateNext { iterator, .. } => Some(self.pointed(iterator).1.object),
            _ => None,
        }
    }

    /// The variable that a name stands for, in this inlining.
    pub(super) fn object(&self, variable: VariableId) -> ObjectId {
        match self.bindings.get(&variable) {
            Some(Operand::Memory(argument)) => argument.object,
            _ => ObjectId(variable.0 as u32),
        }
    }

    /// A variable that is placed by address may be another name for anything, and a pointer for
    /// any array.
    pub(super) fn may_overlap(&self, a: ObjectId, b: ObjectId) -> bool {
        let is_placed =
            |it: ObjectId| matches!(self.storage(VariableId(it.0 as usize)), Storage::Fixed(_));
        let leads_into = |from: ObjectId, to: ObjectId| {
            let [from, to] = [from, to].map(|it| &self.program.variables[it.0 as usize]);
            from.is_pointer && (to.is_pointer || to.scalar.is_none() || !to.dims.is_empty())
        };
        a == b || is_placed(a) || is_placed(b) || leads_into(a, b) || leads_into(b, a)
    }

    pub(super) fn storage(&self, variable: VariableId) -> Storage {
        self.program.variables[variable.0].storage
    }

    pub(super) fn elementwise(
        &self,
        stmt: &'p Stmt,
        changing: &Changing,
    ) -> Result<Elementwise<'p>, Obstacle> {
        let (form, destination) = match &stmt.kind {
            StmtKind::Assign { target, value } => (
                self.form(value),
                match target {
                    Target::Place(place) => self.walk(place, changing)?,
                    Target::Socket(socket) => Stream::Send(*socket),
                    Target::Next(iterator) => Stream::Next(*iterator),
                },
            ),
            StmtKind::Accumulate { place, value } => {
                (self.accumulating_form(value), self.walk(place, changing)?)
            }
            StmtKind::AccumulateNext { iterator, value } => {
                (self.accumulating_form(value), Stream::Next(*iterator))
            }
            _ => return Err(Obstacle::NotAnAssignment),
        };
        self.feed(form, destination, changing)
    }

    pub(super) fn feed(
        &self,
        form: Form<'p>,
        destination: Stream<'p>,
        changing: &Changing,
    ) -> Result<Elementwise<'p>, Obstacle> {
        let divides =
            matches!(form.operation, Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder));
        if divides || form.ty.words().max(form.operation.result(form.ty).words()) > 2 {
            return Err(Obstacle::NoSuchInstruction);
        }
        let sources = form.sources.iter().map(|source| self.stream(source, changing));
        let elementwise =
            Elementwise { sources: sources.collect::<Result<_, _>>()?, form, destination };
        let streams: Vec<_> = elementwise.streams().collect();
        let clash = |pair: (&&Stream, &&Stream)| match pair {
            (Stream::Receive(a), Stream::Receive(b)) => a == b,
            (Stream::Next(a), Stream::Next(b)) => a == b,
            _ => false,
        };
        if (1..streams.len()).any(|apart| streams.iter().zip(&streams[apart..]).any(clash)) {
            return Err(Obstacle::UsedTwice);
        }
        Ok(elementwise)
    }

    fn stream(&self, source: &'p Expr, changing: &Changing) -> Result<Stream<'p>, Obstacle> {
        match &same_bits(source).kind {
            _ if self.is_invariant(source, changing) => Ok(Stream::Same(source)),
            ExprKind::Receive(socket) => Ok(Stream::Receive(*socket)),
            ExprKind::Next(iterator) => Ok(Stream::Next(*iterator)),
            ExprKind::Load(place) if changing.indices.contains(&place.variable) => {
                Err(Obstacle::IndexAsValue)
            }
            ExprKind::Load(place) => self.walk(place, changing),
            _ => Err(Obstacle::SeveralOperations),
        }
    }

    fn walk(&self, place: &'p Place, changing: &Changing) -> Result<Stream<'p>, Obstacle> {
        if self.storage(place.variable) == Storage::Value {
            return Err(Obstacle::SingleValueWritten);
        }
        let mut strides = vec![0i16; changing.indices.len()];
        for (term, factor) in self.linear(place).terms {
            match changing.indices.iter().position(|&index| loaded(term) == Some(index)) {
                Some(depth) => strides[depth] = strides[depth].wrapping_add(factor),
                None if self.is_invariant(term, changing) => {}
                None => return Err(Obstacle::IrregularIndex),
            }
        }
        Ok(Stream::Walk(place, strides))
    }

    /// Whether an expression can be evaluated once, ahead of the loops.
    fn is_invariant(&self, expr: &Expr, changing: &Changing) -> bool {
        let stays = match &expr.kind {
            ExprKind::Load(place) => {
                let object = self.object(place.variable);
                match self.storage(VariableId(object.0 as usize)) {
                    Storage::Value => {
                        !changing.indices.contains(&place.variable)
                            && !changing.written.contains(&object)
                    }
                    // Any other may be a register that changes by itself.
                    Storage::Fixed(address) => {
                        place.indices.is_empty() && PLACE.contains(&(address as i64 + place.offset))
                    }
                    _ => !changing.written.iter().any(|&written| self.may_overlap(object, written)),
                }
            }
            ExprKind::Receive(_)
            | ExprKind::Next(_)
            | ExprKind::Cursor(_)
            | ExprKind::State(_)
            | ExprKind::Call(_) => false,
            _ => true,
        };
        let inside = Node::Expr(expr).children();
        stays
            && inside
                .iter()
                .all(|it| matches!(it, Node::Expr(inner) if self.is_invariant(inner, changing)))
    }

    /// Does the scalar work that comes before the instruction, which is returned with no length
    /// yet. Each index must be bound to its first value.
    pub(super) fn prepare(
        &mut self,
        elementwise: &Elementwise<'p>,
        shape: &Shape,
    ) -> Compute<Virtual> {
        let form = &elementwise.form;
        let mut operands: Vec<Value> = Vec::new();
        for stream in elementwise.streams() {
            operands.push(match *stream {
                Stream::Same(expr) => self.value(expr),
                Stream::Walk(place, ref strides) => {
                    Operand::Memory(shape(self.access(place), strides))
                }
                Stream::Next(iterator) => self.next(iterator),
                Stream::Receive(socket) => self.queues.source(socket),
                Stream::Send(socket) => self.queues.destination(socket),
                Stream::Flags => Operand::Flags,
            });
        }
        let destination = operands.pop().expect("the destination is the last stream");
        let mut compute = form.instruction(destination, operands);
        // A vector instruction has no room for an immediate, and memory would slow it down.
        for place in 0..compute.sources.len() {
            let is_single = match &compute.sources[place] {
                Operand::Immediate(_) => true,
                Operand::Memory(access) => access.dims.is_empty(),
                _ => false,
            };
            if is_single {
                let (ty, single) = (compute.source_type(place), compute.sources[place].clone());
                compute.sources[place] =
                    Operand::Register(self.compute(Operation::Move, ty, vec![single]));
            }
        }
        compute
    }
}

impl<'p> Elementwise<'p> {
    /// The sources, and then the destination.
    pub fn streams(&self) -> impl Iterator<Item = &Stream<'p>> {
        self.sources.iter().chain([&self.destination])
    }
}

/// The variable that an expression only reads.
pub fn loaded(expr: &Expr) -> Option<VariableId> {
    match &expr.kind {
        ExprKind::Load(place) => Some(place.variable),
        _ => None,
    }
}

/// Rows that follow one another without a gap are one longer row.
pub fn merged(dims: impl Iterator<Item = Dim>) -> Vec<Dim> {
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
