//! Handlers, and named messages.
//!
//! A message is a control wavelet whose task id is its number, followed by its arguments as data.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::did_you_mean;

use super::scope::Access;
use super::{Checker, fold};
use crate::checked::{CONTROL_FLAG, Expr, SocketId, Stmt, StmtKind, Target, VariableId};
use crate::limits::MAX_MESSAGES;
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Function, Name, Parameter};

const DATA_HANDLER: &str = "wavelet";
const TASK_SHIFT: u32 = 16;
const TASK_BITS: u64 = 0x3f << TASK_SHIFT;

#[derive(Clone)]
pub struct Message {
    name: String,
    arguments: Vec<Scalar>,
}

impl Checker<'_> {
    pub(super) fn declare_message(&mut self, written: &syntax::Message) -> Fallible<()> {
        let name = &written.name;
        self.refuse_on_host("messages", name.span)?;
        if name.text == DATA_HANDLER || self.message_number(name).is_some() {
            return Err(self.duplicate(name));
        } else if self.messages.len() == MAX_MESSAGES {
            let message = format!("there are task ids for {MAX_MESSAGES} messages");
            return Err(self.log.error("too-many-tasks", name.span, &message, "pass an argument"));
        }
        let arguments = self.argument_types(&written.parameters)?;
        self.messages.push(Message { name: name.text.clone(), arguments });
        Ok(())
    }

    pub(super) fn message_number(&self, name: &Name) -> Option<usize> {
        self.messages.iter().position(|it| it.name == name.text)
    }

    #[inline(never)]
    pub(super) fn send_message(
        &mut self,
        socket: SocketId,
        number: usize,
        name: &Name,
        given: &[syntax::Expr],
    ) -> Fallible<StmtKind> {
        let (types, span) = (self.messages[number].arguments.clone(), name.span);
        self.check_arity(name, types.len(), given)?;
        let word = fold::constant(Scalar::U32, (number as u64) << TASK_SHIFT, span);
        let mut sends = vec![Stmt { kind: StmtKind::SendControl { socket, word }, span }];
        for (written, ty) in given.iter().zip(types) {
            let (target, value) = (Target::Socket(socket), self.expression_as(written, ty)?);
            sends.push(Stmt { kind: StmtKind::Assign { target, value }, span });
        }
        Ok(StmtKind::Block(sends))
    }

    #[inline(never)]
    pub(super) fn dispatch(&mut self, name: &Name, handlers: &[Function]) -> Fallible<StmtKind> {
        let (socket, span) = (self.socket(name)?.0, name.span);
        self.check_routed(socket, span)?;
        if let [only] = handlers
            && only.name.text == DATA_HANDLER
            && only.parameters.len() < 2
        {
            let (arguments, body) = self.handler(only)?;
            let argument = arguments.first().map(|&(id, _)| id);
            return Ok(StmtKind::Dispatch { socket, argument, body: Box::new(body) });
        }

        let argument = self.temporary(Scalar::U64, span);
        let wavelet = fold::load(argument, Scalar::U64, span);
        let (mut named, mut rest) = (Vec::new(), Stmt { kind: StmtKind::Block(Vec::new()), span });
        for (place, handler) in handlers.iter().enumerate() {
            if handlers[..place].iter().any(|earlier| earlier.name.text == handler.name.text) {
                return Err(self.duplicate(&handler.name));
            } else if handler.name.text == DATA_HANDLER {
                rest = self.data_handler(handler, &wavelet)?;
            } else {
                named.push(self.message_handler(socket, handler)?);
            }
        }
        let body = named.into_iter().fold(rest, |rest, (number, then)| {
            let kind = fold::with(BinaryOp::And, wavelet.clone(), CONTROL_FLAG | TASK_BITS);
            let condition = fold::with(BinaryOp::Equal, kind, CONTROL_FLAG | number << TASK_SHIFT);
            let (then, otherwise) = (then.into(), Some(rest.into()));
            Stmt { kind: StmtKind::If { condition, then, otherwise }, span }
        });
        Ok(StmtKind::Dispatch { socket, argument: Some(argument), body: Box::new(body) })
    }

    /// The arguments share the wavelet, from its low word up.
    fn data_handler(&mut self, handler: &Function, wavelet: &Expr) -> Fallible<Stmt> {
        let (arguments, body) = self.handler(handler)?;
        let (mut steps, mut words, span) = (Vec::new(), 0, handler.name.span);
        for (id, ty) in arguments {
            let bits = fold::with(BinaryOp::ShiftRight, wavelet.clone(), 16 * u64::from(words));
            let unsigned = if ty.words() == 1 { Scalar::U16 } else { Scalar::U32 };
            let value = fold::bitcast(fold::convert(bits, unsigned), ty);
            steps.push(Stmt { kind: fold::set(id, value), span });
            words += ty.words();
        }
        if words > 2 {
            let message = format!("a wavelet has 32 bits, and these arguments take {}", 16 * words);
            return Err(self.log.error("too-wide", span, &message, "receive the rest in the body"));
        }
        steps.push(body);
        Ok(Stmt { kind: StmtKind::Block(steps), span: handler.span })
    }

    fn message_handler(&mut self, socket: SocketId, handler: &Function) -> Fallible<(u64, Stmt)> {
        let Name { text, span } = &handler.name;
        let Some(number) = self.message_number(&handler.name) else {
            let known = self.messages.iter().map(|it| it.name.as_str()).chain([DATA_HANDLER]);
            let hint = did_you_mean(text, known).unwrap_or_else(|| {
                format!("declare `message {text}();` in a module that the sender imports too")
            });
            let message = format!("there is no message `{text}`");
            return Err(self.log.error("unknown-message", *span, &message, &hint));
        };
        let (arguments, body) = self.handler(handler)?;
        if !arguments.iter().map(|(_, ty)| ty).eq(&self.messages[number].arguments) {
            let message = format!("`{text}` is declared with other arguments");
            return Err(self.log.error(
                "type-mismatch",
                *span,
                &message,
                "give both the same types",
            ));
        }
        let mut steps = Vec::new();
        for (id, ty) in arguments {
            steps.push(Stmt { kind: fold::set(id, self.receive(socket, ty, *span)?), span: *span });
        }
        steps.push(body);
        Ok((number as u64, Stmt { kind: StmtKind::Block(steps), span: handler.span }))
    }

    fn handler(&mut self, handler: &Function) -> Fallible<(Vec<(VariableId, Scalar)>, Stmt)> {
        let types = self.argument_types(&handler.parameters);
        let outer = std::mem::replace(&mut self.frame.is_in_arm, true);
        self.open_scope();
        let mut arguments = Vec::new();
        for (place, parameter) in handler.parameters.iter().enumerate() {
            let (name, access) = (&parameter.name, Access::Writable.through(parameter));
            match &types {
                Ok(types) => arguments.push((self.local(name, types[place], access), types[place])),
                Err(_) => self.declare(name, Err(Reported)),
            }
        }
        let body = Stmt { kind: StmtKind::Block(self.block(&handler.body)), span: handler.span };
        self.close_scope();
        self.frame.is_in_arm = outer;
        types.map(|_| (arguments, body))
    }

    fn argument_types(&mut self, parameters: &[Parameter]) -> Fallible<Vec<Scalar>> {
        let each = parameters.iter().map(|Parameter { ty, name, dims, .. }| {
            let base = self.ty(ty)?;
            let ty = self.array_of(&base, dims, None)?;
            let ty = self.single_value(&ty, name.span)?;
            self.check_wavelet_holds(ty, name.span).map(|()| ty)
        });
        each.collect()
    }
}
