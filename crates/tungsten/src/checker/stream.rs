//! Streams, which stand for a socket or an iterator that is chosen at run time.
//!
//! A handle is a `u64`: the number of an endpoint in its top word, and below that an iterator's
//! state. Each use of a stream tests for every endpoint that the program ever stores.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::Span;

use super::scope::Symbol;
use super::types::Type;
use super::{Checker, Cost, fold};
use crate::checked::{
    Call, Direction, Expr, ExprKind, Function, FunctionId, IteratorDimension, IteratorId,
    MemoryIterator, SocketId, Stmt, StmtKind, Storage, Target, VariableId,
};
use crate::limits::MAX_ENDPOINTS;
use crate::log::Fallible;
use crate::syntax::{self, Name};

const NUMBER_SHIFT: u32 = 48;
/// Roughly what one endpoint adds to a use.
const ENDPOINT_COST: Cost = Cost { size: 16, height: 4, loops: 0 };

#[derive(Clone, PartialEq)]
pub enum Endpoint {
    Socket {
        id: SocketId,
        direction: Option<Direction>,
        ty: Option<Scalar>,
        /// Present if it can move only values of one width.
        words: Option<u32>,
    },
    /// Any iterator of this shape.
    Walk(Scalar, Vec<IteratorDimension>),
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn stream(&mut self, ty: Option<Type>, name: &Name) -> Fallible<Symbol> {
        self.refuse_on_host("streams", name.span)?;
        let ty = ty.map(|ty| self.single_value(&ty, name.span)).transpose()?;
        let id = self.hide(name.text.clone(), Scalar::U64, name.span)?;
        self.program.variables[id.0].is_pointer = true;
        Ok(Symbol::Stream(id, ty))
    }

    pub(super) fn as_stream(&self, written: &syntax::Expr) -> Option<(VariableId, Option<Scalar>)> {
        match self.find(&written.as_name()?.text)? {
            &Symbol::Stream(id, ty) => Some((id, ty)),
            _ => None,
        }
    }

    /// For a socket or an iterator that is named where a `u64` is wanted.
    #[inline(never)]
    pub(super) fn handle(&mut self, written: &syntax::Expr) -> Option<Fallible<Expr>> {
        let span = written.span;
        if let syntax::ExprKind::Choose { condition, then, otherwise } = &written.kind {
            let then = self.handle(then)?;
            let (condition, otherwise) =
                (self.condition(condition), self.expression_as(otherwise, Scalar::U64));
            return Some(condition.and_then(|it| Ok(fold::choose(it, then?, otherwise?, span))));
        }
        let (endpoint, state) = match *self.find(&written.as_name()?.text)? {
            Symbol::Socket(id, ty) => {
                let socket = &self.program.sockets[id.0];
                let words = socket.fifo.map(|it| it.scalar.words());
                (Endpoint::Socket { id, direction: socket.direction, ty, words }, None)
            }
            Symbol::Iterator(id, _) => {
                let MemoryIterator { scalar, dims, .. } = &self.program.iterators[id.0];
                (Endpoint::Walk(*scalar, dims.clone()), Some(id))
            }
            _ => return None,
        };
        let known = &mut self.foresight.endpoints;
        let index = known.iter().position(|it| *it == endpoint).unwrap_or(known.len());
        if index == MAX_ENDPOINTS {
            let message = format!("over {MAX_ENDPOINTS} sockets and shapes of iterator are stored");
            return Some(Err(self.log.error(
                "too-large",
                span,
                &message,
                "let more share a shape",
            )));
        }
        known.extend((index == known.len()).then_some(endpoint));
        Some(Ok(handle(index, state, span)))
    }

    #[inline(never)]
    pub(super) fn read_stream(&mut self, id: VariableId, ty: Scalar, span: Span) -> Fallible<Expr> {
        self.check_wavelet_holds(ty, span)?;
        let value = self.temporary(ty, span);
        let mut body = self.stream_use(id, ty, Direction::In, span, &|target| {
            let (kind, own) = match target {
                (Target::Next(iterator), own) => (ExprKind::Next(iterator), own),
                (Target::Socket(socket), _) => (ExprKind::Receive(socket), ty),
                (Target::Place(place), own) => (ExprKind::Load(place), own),
            };
            fold::set(value, fold::bitcast(Expr { kind, ty: own, span }, ty))
        })?;
        body.insert(0, Stmt { kind: fold::set(value, fold::constant(ty, 0, span)), span });
        body.push(Stmt { kind: StmtKind::Return(Some(fold::load(value, ty, span))), span });
        let name = self.program.variables[id.0].name.clone();
        let parameters = Vec::new();
        self.program.functions.push(Function { name, span, parameters, result: Some(ty), body });
        let function = FunctionId(self.program.functions.len() - 1);
        Ok(Expr { kind: ExprKind::Call(Call { function, arguments: Vec::new() }), ty, span })
    }

    /// The type of all that is ever stored for a stream, if those that have one agree.
    pub(super) fn usual_stream_type(&self) -> Option<Scalar> {
        let mut types = self.foresight.endpoints.iter().filter_map(|endpoint| match *endpoint {
            Endpoint::Socket { ty, .. } => ty,
            Endpoint::Walk(ty, _) => Some(ty),
        });
        types.next().filter(|&first| types.all(|it| it == first))
    }

    pub(super) fn write_stream(
        &mut self,
        id: VariableId,
        value: Expr,
        adds: bool,
    ) -> Fallible<StmtKind> {
        let (ty, span) = (value.ty, value.span);
        let held = self.temporary(ty, span);
        let mut body = self.stream_use(id, ty, Direction::Out, span, &|(target, own)| {
            let value = fold::load(held, ty, span);
            match target {
                _ if !adds => StmtKind::Assign { target, value: fold::bitcast(value, own) },
                Target::Next(iterator) => {
                    StmtKind::AccumulateNext { iterator, value: fold::convert(value, own) }
                }
                _ => StmtKind::UnboundStream,
            }
        })?;
        body.insert(0, Stmt { kind: fold::set(held, value), span });
        Ok(StmtKind::Block(body))
    }

    /// Does `transfer` with whichever endpoint the stream is bound to, and the type that it has.
    fn stream_use(
        &mut self,
        id: VariableId,
        ty: Scalar,
        direction: Direction,
        span: Span,
        transfer: &dyn Fn((Target, Scalar)) -> StmtKind,
    ) -> Fallible<Vec<Stmt>> {
        let stmt = |kind| Stmt { kind, span };
        let (number, state) =
            (self.temporary(Scalar::U16, span), fold::load(id, Scalar::U64, span));
        let mut chain = StmtKind::UnboundStream;
        for (index, endpoint) in self.foresight.endpoints.clone().into_iter().enumerate() {
            self.spend(
                Cost { height: index as u32 + ENDPOINT_COST.height, ..ENDPOINT_COST },
                span,
            )?;
            let then = match endpoint {
                Endpoint::Socket { id: socket, direction: own, words, .. }
                    if own.is_none_or(|it| it == direction)
                        && words.is_none_or(|it| it == ty.words()) =>
                {
                    transfer((Target::Socket(socket), ty))
                }
                Endpoint::Walk(scalar, dims) if scalar.words() == ty.words() => {
                    let iterator = IteratorId(self.program.iterators.len());
                    let name = self.program.variables[id.0].name.clone();
                    let walk = MemoryIterator { name, span, scalar, dims, is_global: false };
                    self.program.iterators.push(walk);
                    StmtKind::Block(vec![
                        stmt(StmtKind::Point { iterator, first: fold::whole(id) }),
                        stmt(StmtKind::Restore { iterator, state: state.clone() }),
                        stmt(transfer((Target::Next(iterator), scalar))),
                        stmt(fold::set(id, handle(index, Some(iterator), span))),
                    ])
                }
                _ => continue,
            };
            let bound = fold::load(number, Scalar::U16, span);
            chain = StmtKind::If {
                condition: fold::with(BinaryOp::Equal, bound, index as u64 + 1),
                then: stmt(then).into(),
                otherwise: Some(stmt(chain).into()),
            };
        }
        let bound = fold::with(BinaryOp::ShiftRight, state, NUMBER_SHIFT.into());
        Ok(vec![stmt(fold::set(number, fold::convert(bound, Scalar::U16))), stmt(chain)])
    }

    pub(super) fn temporary(&mut self, ty: Scalar, span: Span) -> VariableId {
        self.new_variable(&Name { text: "operand".to_owned(), span }, &ty.into(), Storage::Value)
    }
}

/// Endpoints are numbered from 1, so that a stream starts unbound.
fn handle(index: usize, iterator: Option<IteratorId>, span: Span) -> Expr {
    let number = (index as u64 + 1) << NUMBER_SHIFT;
    let state = iterator.map_or(ExprKind::Constant(0), ExprKind::State);
    let state = Expr { kind: state, ty: Scalar::U64, span };
    fold::with(BinaryOp::Or, fold::with(BinaryOp::And, state, (1 << NUMBER_SHIFT) - 1), number)
}
