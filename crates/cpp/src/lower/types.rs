//! The types of values, and what a written type stands for.

use std::fmt;
use std::rc::Rc;

use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Span};

use super::Lowerer;
use super::names::Entity;
use crate::Result;
use crate::integer::Integer;
use crate::limits::MAX_ARRAY_WORDS;
use crate::syntax::{Base, Expression, Name, TypeName};
use crate::thread::STREAM_WORDS;
use crate::vocabulary::{INTEGER_TYPES, has, outside};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Integer(Integer),
    /// An address in L1.
    Pointer {
        to: Integer,
        is_const: bool,
    },
    Array(Rc<Type>, u32),
    /// `a0` to `a9`, then the handler, and the group's first core and its count.
    Command,
    Pattern,
    Pair,
    Accessor,
    Stream,
    /// `TensorAccessorArgs<N>`, which holds nothing but its `N`.
    AccessorArguments(u32),
    /// A `km::Reader`, `km::Writer`, `km::Movement` or `km::Compute`.
    Worker,
    /// A function or a lambda. Each has a type of its own, so every call knows what it calls.
    Callable(usize),
}

impl Type {
    pub const BOOL: Self = Self::Integer(Integer::BOOL);
    pub const U32: Self = Self::Integer(Integer::U32);

    pub fn words(&self) -> u32 {
        match self {
            Self::Void | Self::AccessorArguments(_) | Self::Worker | Self::Callable(_) => 0,
            Self::Integer(_) | Self::Pointer { .. } | Self::Pattern => 1,
            Self::Pair | Self::Accessor => 2,
            Self::Stream => STREAM_WORDS as u32,
            Self::Command => 13,
            Self::Array(element, length) => element.words() * length,
        }
    }

    pub fn bytes(&self) -> u32 {
        match self {
            Self::Integer(integer) => integer.bytes().into(),
            Self::Array(element, length) => element.bytes() * length,
            _ => (4 * self.words()).max(1),
        }
    }

    pub fn array(element: Self, length: i128, at: Span) -> Result<Self> {
        let words = length * i128::from(element.words());
        if element.words() == 0 {
            Err(outside(at, format!("an array of {element}")))
        } else if length < 1 {
            Err(mismatch(at, format!("an array cannot have {length} elements")))
        } else if words > MAX_ARRAY_WORDS.into() {
            let message = format!("an array holds at most {MAX_ARRAY_WORDS} integers, not {words}");
            Err(Diagnostic::error("too-large", at, message)
                .with_hint("keep data in a circular buffer"))
        } else {
            Ok(Self::Array(Rc::new(element), length as u32))
        }
    }
}

/// As it stands in a message.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Void => "`void`",
            Self::Integer(integer) => return write!(f, "`{}`", integer.name()),
            Self::Pointer { to, is_const } => {
                return write!(f, "`{}{}*`", if *is_const { "const " } else { "" }, to.name());
            }
            Self::Array(element, length) => {
                return match **element {
                    Self::Array(..) => write!(f, "an array of {length} rows"),
                    _ => write!(f, "an array of {length} {element}"),
                };
            }
            Self::Command => "`km_command_t`",
            Self::Pattern => "`km::Pattern`",
            Self::Pair => "`km::BufferPair`",
            Self::Accessor => "`TensorAccessor`",
            Self::Stream => "`km::Stream`",
            Self::AccessorArguments(offset) => return write!(f, "`TensorAccessorArgs<{offset}>`"),
            Self::Worker => "a `km::` worker",
            Self::Callable(_) => "a function",
        })
    }
}

pub fn mismatch(at: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("type-mismatch", at, message)
}

impl<'a> Lowerer<'a> {
    /// Gives nothing for `auto`.
    pub(super) fn resolve(&mut self, written: &'a TypeName) -> Result<Option<Type>> {
        let base = match &written.base {
            Base::Auto => return Ok(None),
            Base::Void => Type::Void,
            Base::Integer(integer) => Type::Integer(*integer),
            Base::Named(name, argument) => self.named_type(name, argument.as_deref())?,
        };
        match (written.pointee_is_const, base) {
            (None, base) => Ok(Some(base)),
            (Some(is_const), Type::Integer(to)) if to.bits <= 32 => {
                Ok(Some(Type::Pointer { to, is_const }))
            }
            (Some(_), base) => Err(outside(written.span, format!("a pointer to {base}"))
                .with_hint("a pointer points into L1, at integers of 1, 2 or 4 bytes")),
        }
    }

    pub(super) fn concrete(&mut self, written: &'a TypeName) -> Result<Type> {
        self.resolve(written)?.ok_or_else(|| mismatch(written.span, "`auto` cannot stand here"))
    }

    fn named_type(&mut self, name: &Name, argument: Option<&'a Expression>) -> Result<Type> {
        let (path, at) = (name.path.as_str(), name.span);
        match self.find(name)? {
            Some(Entity::Type(ty, _)) => return Ok(ty),
            Some(_) => return Err(mismatch(at, format!("`{path}` is not a type"))),
            None => {}
        }
        let worker = |cpus: &[Cpu]| self.require_cpu(cpus, name).map(|()| Type::Worker);
        Ok(match path.strip_prefix("std::").filter(|it| has(INTEGER_TYPES, it)).unwrap_or(path) {
            "km::Reader" => worker(&[Cpu::MoverA])?,
            "km::Writer" => worker(&[Cpu::MoverB])?,
            "km::Movement" => worker(&[Cpu::MoverA, Cpu::MoverB])?,
            "km::Compute" => worker(&[Cpu::Compute])?,
            "km_command_t" => Type::Command,
            "km::Pattern" => Type::Pattern,
            "km::BufferPair" => Type::Pair,
            "km::Stream" => Type::Stream,
            "TensorAccessor" => Type::Accessor,
            "TensorAccessorArgs" => {
                let missing = || mismatch(at, "expected an offset, as in `TensorAccessorArgs<0>`");
                let offset = self.constant_integer(argument.ok_or_else(missing)?)?;
                self.compile_argument(offset, at)?;
                self.compile_argument(offset + 1, at)?;
                Type::AccessorArguments(offset as u32)
            }
            "size_t" | "uintptr_t" | "tt::CBIndex" => Type::U32,
            "ptrdiff_t" | "intptr_t" => Type::Integer(Integer::INT),
            other => {
                let all =
                    [8, 16, 32, 64].map(|bits| [Integer::signed(bits), Integer::unsigned(bits)]);
                let integer = all.into_iter().flatten().find(|it| it.name() == other);
                Type::Integer(integer.ok_or_else(|| self.unknown(name))?)
            }
        })
    }
}
