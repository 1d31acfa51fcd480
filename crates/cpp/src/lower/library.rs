//! What komorebi's and tt-metal's headers declare.

use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::expressions::no_member;
use super::initialisers::{Parameter, check_count};
use super::objects::Object;
use super::types::{Type, mismatch};
use crate::Result;
use crate::code::{Instruction, Operand, Service};
use crate::integer::{Integer, Operator};
use crate::limits::MAX_STREAMS;
use crate::syntax::{Expression, Form, Name, TypeName, join};
use crate::vocabulary::outside;

const MOVERS: &[Cpu] = &[Cpu::MoverA, Cpu::MoverB];
const COMMAND: &[Parameter] = &[("command", Type::Command)];
const BUFFER: &[Parameter] = &[("buffer", Type::U32)];
const PAGES: &[Parameter] = &[("buffer", Type::U32), ("pages", Type::U32)];
const TRANSFER: &[Parameter] =
    &[("page", Type::U32), ("tensor", Type::Accessor), ("l1_address", Type::U32)];
const BLOCK: &[Parameter] =
    &[("pair", Type::Pair), ("pattern", Type::Pattern), ("block", Type::U32)];

/// Where these lie in a `km_command_t`.
const HANDLER: usize = 10;
const FIRST: usize = 11;
const COUNT: usize = 12;

/// How many compile-time arguments describe a tensor.
const ACCESSOR_ARGUMENTS: u32 = 2;
const CIRCULAR_BUFFERS: u64 = 32;

pub fn constant(path: &str) -> Option<Object> {
    let (ty, value) = match path {
        "km::kMoveRead" => (Integer::U32, 0),
        "km::kMoveWrite" => (Integer::U32, 1),
        "UINT8_MAX" => (Integer::INT, u8::MAX.into()),
        "UINT16_MAX" => (Integer::INT, u16::MAX.into()),
        "UINT32_MAX" => (Integer::U32, u32::MAX.into()),
        "UINT64_MAX" => (Integer::unsigned(64), u64::MAX),
        "INT32_MAX" => (Integer::INT, i32::MAX as u64),
        "INT32_MIN" => (Integer::INT, i32::MIN as u64),
        _ => {
            let index = path.strip_prefix("tt::CBIndex::c_")?.parse().ok();
            (Integer::U32, index.filter(|it| *it < CIRCULAR_BUFFERS)?)
        }
    };
    Some(Object::constant(Type::Integer(ty), [value]))
}

/// The functions that the chip carries out.
fn service(path: &str) -> Option<(Service, &'static [Parameter])> {
    Some(match path {
        "noc_async_read_tile" | "noc_async_read_page" => (Service::ReadTile, TRANSFER),
        "noc_async_write_tile" | "noc_async_write_page" => (Service::WriteTile, TRANSFER),
        "noc_async_read_barrier" => (Service::ReadBarrier, &[]),
        "noc_async_write_barrier" => (Service::WriteBarrier, &[]),
        "noc_async_writes_flushed" => (Service::WritesFlushed, &[]),
        "cb_reserve_back" => (Service::ReserveBack, PAGES),
        "cb_push_back" => (Service::PushBack, PAGES),
        "cb_wait_front" => (Service::WaitFront, PAGES),
        "cb_pop_front" => (Service::PopFront, PAGES),
        "get_read_ptr" => (Service::ReadPointer, BUFFER),
        "get_write_ptr" => (Service::WritePointer, BUFFER),
        "get_tile_size" => (Service::TileSize, BUFFER),
        "km::core" => (Service::Core, &[]),
        _ => return None,
    })
}

impl<'a> Lowerer<'a> {
    pub(super) fn require_cpu(&self, cpus: &[Cpu], name: &Name) -> Result<()> {
        if self.is_checking_uncalled || cpus.contains(&self.target.cpu) {
            return Ok(());
        }
        let (owner, hint) = match cpus {
            [Cpu::Compute] => (
                "the compute CPU",
                "a mover runs a `km::Reader`, a `km::Writer` or a `km::Movement`",
            ),
            _ if self.target.cpu == Cpu::Compute => (
                "the movers",
                "the compute CPU has no NoC: it runs a `km::Compute`, and uses circular buffers",
            ),
            [Cpu::MoverA] => ("mover A", "a `km::Movement` serves either mover"),
            _ => ("mover B", "a `km::Movement` serves either mover"),
        };
        let message = format!(
            "`{}` is for {owner}, but this kernel is built for {}",
            name.path,
            self.target.cpu.name()
        );
        Err(Diagnostic::error("wrong-cpu", name.span, message).with_hint(hint))
    }

    pub(super) fn built_in(
        &mut self,
        name: &Name,
        ty: Option<&'a TypeName>,
        arguments: &'a [Expression],
        at: Span,
    ) -> Result<Object> {
        let path = name.path.as_str();
        if path.starts_with("noc_") && service(path).is_some() {
            self.require_cpu(MOVERS, name)?;
        }
        let mut words = |parameters| self.arguments(path, parameters, arguments, at);
        let result = match path {
            "km::handler" => words(COMMAND)?[HANDLER],
            "km::first" => words(COMMAND)?[FIRST],
            "km::count" => words(COMMAND)?[COUNT],
            "km::rank" => {
                let first = words(COMMAND)?[FIRST];
                let core = self.code.ask(Service::Core, &[], at);
                self.code.binary(Operator::Subtract, Integer::U32, [core, first], at)
            }
            "km::mover" => {
                words(&[])?;
                self.require_cpu(MOVERS, name)?;
                Operand::Constant((self.target.cpu == Cpu::MoverB).into())
            }
            "km::Pattern::of" => {
                return Ok(Object::value(Type::Pattern, words(&[("word", Type::U32)])?));
            }
            "km::block_half" => {
                let words = words(BLOCK)?;
                self.block_half(&words, at)
            }
            "get_compile_time_arg_val" => {
                check_count(path, ["index"].into_iter(), arguments.len(), at)?;
                let index = self.constant_integer(&arguments[0])?;
                Operand::Constant(self.compile_argument(index, at)?.into())
            }
            "std::min" | "std::max" => return self.extreme(path, ty, arguments, at),
            _ => {
                let Some((service, parameters)) = service(path) else {
                    return Err(self.unknown(name));
                };
                let words = words(parameters)?;
                if !path.starts_with("get_") && service != Service::Core {
                    self.code.tell(service, &words, at);
                    return Ok(Object::void());
                }
                self.code.ask(service, &words, at)
            }
        };
        Ok(Object::integer(Integer::U32, result))
    }

    /// `a + (b - a) * letter`, where the letter is 1 for B.
    fn block_half(&mut self, words: &[Operand], at: Span) -> Operand {
        use Operator::*;
        let (a, b, pattern, block) = (words[0], words[1], words[2], words[3]);
        let mut apply =
            |left, operator, right| self.code.binary(operator, Integer::U32, [left, right], at);
        let length = apply(pattern, And, Operand::Constant(0xff));
        let position = apply(block, Remainder, length);
        let letters = apply(pattern, ShiftRight, Operand::Constant(8));
        let shifted = apply(letters, ShiftRight, position);
        let letter = apply(shifted, And, Operand::Constant(1));
        let distance = apply(b, Subtract, a);
        let offset = apply(letter, Multiply, distance);
        apply(offset, Add, a)
    }

    fn extreme(
        &mut self,
        path: &str,
        ty: Option<&'a TypeName>,
        arguments: &'a [Expression],
        at: Span,
    ) -> Result<Object> {
        if let [Expression { kind: Form::List { .. }, span, .. }] = arguments {
            return Err(outside(*span, format!("`{path}` of a list")));
        }
        check_count(path, ["a", "b"].into_iter(), arguments.len(), at)?;
        let first = self.operand(&arguments[0], arguments[1].has_effects)?;
        let second = self.expression(&arguments[1])?;
        let ty = match ty {
            Some(written) => self.concrete(written)?,
            None if first.ty == second.ty => first.ty.clone(),
            None => {
                let message =
                    format!("`{path}` needs two of one type, not {} and {}", first.ty, second.ty);
                return Err(mismatch(at, message)
                    .with_hint(format!("name the type: `{path}<uint32_t>(a, b)`")));
            }
        };
        let Type::Integer(integer) = ty else {
            return Err(mismatch(at, format!("expected integers, not {ty}")));
        };
        let sides = [self.read_as(&first, &ty, at)?[0], self.read_as(&second, &ty, at)?[0]];
        let operator = if path == "std::min" { Operator::Min } else { Operator::Max };
        Ok(Object::integer(integer, self.code.binary(operator, integer, sides, at)))
    }

    pub(super) fn method(
        &mut self,
        whole: &'a Expression,
        name: &Name,
        arguments: &'a [Expression],
        call: Span,
    ) -> Result<Object> {
        let (ty, path) = (self.expression(whole)?.ty, name.path.as_str());
        let at = if call.file == name.span.file {
            join(name.span, Span { start: call.end, ..call })
        } else {
            name.span
        };
        match (&ty, path) {
            (Type::Worker, "run") => {
                check_count(path, ["handler"].into_iter(), arguments.len(), at)?;
                self.run(&arguments[0], name.span).map(|()| Object::void())
            }
            (Type::Worker, "move") => {
                self.require_cpu(MOVERS, name)?;
                if !(1..=MAX_STREAMS).contains(&arguments.len()) {
                    let message = format!("`move` takes from 1 to {MAX_STREAMS} streams");
                    return Err(Diagnostic::error("wrong-arguments", at, message));
                }
                let words = self.in_order(std::iter::repeat(&Type::Stream), arguments)?;
                Ok(Object::integer(Integer::BOOL, self.code.ask(Service::Move, &words, at)))
            }
            (Type::AccessorArguments(offset), "next_compile_time_args_offset") => {
                self.arguments(path, &[], arguments, at)?;
                Ok(Object::integer(
                    Integer::U32,
                    Operand::Constant((offset + ACCESSOR_ARGUMENTS).into()),
                ))
            }
            (Type::Worker, _) => Err(no_member(&ty, "method", "run move", name)),
            (Type::AccessorArguments(_), _) => {
                Err(no_member(&ty, "method", "next_compile_time_args_offset", name))
            }
            _ => Err(no_member(&ty, "method", "", name)),
        }
    }

    /// A loop that gives each command to the handler, until the host stops the program.
    fn run(&mut self, handler: &'a Expression, at: Span) -> Result<()> {
        if std::mem::replace(&mut self.is_in_handler, true) {
            return Err(Diagnostic::error("nested-run", at, "a handler cannot call `run`")
                .with_hint("return from it, and the next command will come"));
        }
        let id = self.callee(handler)?;
        let [parameter] = self.callables[id].function.parameters.as_slice() else {
            return Err(mismatch(
                handler.span,
                "a handler takes one parameter, a `const km_command_t&`",
            ));
        };
        let ty = self.parameter_types(id, 1, at)?.pop().flatten();
        let (top, to) = (self.code.label(), self.code.allocate(Type::Command.words()));
        let stopped = self.code.forward(Instruction::NextCommand { to, target: 0 }, at);
        let command = Object { is_const: true, ..Object::variable(Type::Command, to) };
        let command = self.bind(parameter, ty, command, None, parameter.ty.span)?;
        let result = self.inline(id, vec![command], at)?;
        let succeeded = match result.ty {
            Type::Void => vec![Operand::Constant(1)],
            _ => self.read_as(&result, &Type::BOOL, handler.span)?,
        };
        let end = self.callables[id].function.body.as_ref().map_or(at, |it| it.1);
        self.code.tell(Service::EndCommand, &succeeded, end);
        self.code.emit(Instruction::Jump { target: top }, at);
        self.code.land([stopped]);
        self.is_in_handler = false;
        Ok(())
    }
}
