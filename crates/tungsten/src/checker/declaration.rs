//! Declarations of variables, constants, params and sockets.

use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, Span};

use super::attribute::SOCKET_ATTRIBUTES;
use super::scope::{Access, Symbol};
use super::types::{Element, HUGE_WORDS, Type};
use super::value::{Open, Value, fits};
use super::{Checker, Param};
use crate::checked::{Direction, ExprKind, Socket, SocketId, Stmt, Storage, Variable, VariableId};
use crate::limits::{ADDRESS_SPACE, MAX_HOST_WORDS};
use crate::log::Fallible;
use crate::syntax::{self, Declaration, Declarator, Initialiser, Name, Prefix, Role};

const INPUT_QUEUES: i64 = 8;

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn declaration(&mut self, declaration: &Declaration, out: &mut Vec<Stmt>) {
        let base = declaration.ty.as_ref().map(|ty| self.ty(ty)).transpose();
        for declarator in &declaration.declarators {
            let base = base.clone();
            if declaration.role == Role::Typedef {
                let base = base.ok().flatten();
                let ty = base.and_then(|base| self.array_of(&base, &declarator.dims, None).ok());
                self.declare_type(&declarator.name, ty);
            } else if declaration.role != Role::Param
                || !self.is_repeated_param(&declarator.name, &base)
            {
                let symbol =
                    base.and_then(|ty| self.declared(declaration.role, ty, declarator, out));
                self.declare(&declarator.name, symbol);
            }
        }
    }

    /// A kernel and its modules may each declare a param that they share, with one type.
    fn is_repeated_param(&self, name: &Name, written: &Fallible<Option<Type>>) -> bool {
        let scalar = written.as_ref().ok().and_then(|ty| ty.as_ref()?.as_value());
        let is_alike = match self.find(&name.text) {
            Some(&Symbol::Constant(earlier, _)) => scalar == Some(earlier),
            Some(Symbol::Integer(_)) => scalar.is_some_and(|scalar| !scalar.is_float()),
            Some(Symbol::Broken) => true,
            _ => false,
        };
        is_alike && self.is_at_top_level() && self.declared_params.contains(&name.text)
    }

    fn declared(
        &mut self,
        role: Role,
        base: Option<Type>,
        declarator: &Declarator,
        out: &mut Vec<Stmt>,
    ) -> Fallible<Symbol> {
        let span = declarator.name.span;
        self.spend(super::Cost { size: 1, height: 0, loops: 0 }, span)?;
        match (role, base) {
            (Role::Socket, base) => self.socket_declaration(base, declarator),
            (Role::Param, Some(base)) => self.param(&base, declarator),
            (Role::Const, Some(base)) => self.variable(&base, declarator, Access::Const, out),
            (Role::Variable, Some(base)) => self.variable(&base, declarator, Access::Writable, out),
            (Role::Fifo, base) => self.fifo(base, declarator),
            (Role::Filter, _) => self.filter(declarator),
            (_, base) => {
                let stream = self.stream(base, &declarator.name)?;
                if let (&Symbol::Stream(id, _), Some(given)) = (&stream, &declarator.initialiser) {
                    let parts = self.parts(&Scalar::U64.into(), given)?;
                    self.initialise(id, Some(parts), out)?;
                }
                Ok(stream)
            }
        }
    }

    /// Params and sockets belong to the whole kernel, and have no place in memory.
    fn check_bare(&mut self, what: &str, declarator: &Declarator) -> Fallible<()> {
        let span = declarator.name.span;
        if !self.is_at_top_level() {
            let message = format!("a {what} cannot be declared inside a block");
            Err(self.log.error("misplaced", span, &message, "move it to the top level"))
        } else if !declarator.dims.is_empty() || declarator.address.is_some() {
            let message = format!("a {what} has no dimensions and no address");
            Err(self.log.error("bad-declaration", span, &message, "declare each one by itself"))
        } else {
            Ok(())
        }
    }

    fn param(&mut self, base: &Type, declarator: &Declarator) -> Fallible<Symbol> {
        self.declared_params.push(declarator.name.text.clone());
        self.check_bare("param", declarator)?;
        let Name { text: name, span } = &declarator.name;
        let ty = self.single_value(base, *span)?;
        let value = match (self.params.get(name), &declarator.initialiser) {
            (Some(&given), _) => self.given_param(given, ty, &declarator.name)?,
            (None, Some(Initialiser::Value(default))) => self.value(default)?,
            (None, _) => {
                let hint = match self.host {
                    Some(_) => format!("add `{name}=…` to the row, or give a default here"),
                    None => {
                        format!("pass `{name}:…` in the layout's `code`, or give a default here")
                    }
                };
                let message = format!("the param `{name}` has no value");
                return Err(self.log.error("missing-param", *span, &message, &hint));
            }
        };
        let value = self.coerce(value, ty)?;
        let bits = self.constant_bits(&value)?;
        // So that a product such as `W * H` cannot wrap at 16 bits.
        let is_untyped = self.host.is_some() && !ty.is_float();
        Ok(if is_untyped { Symbol::Integer(ty.integer(bits)) } else { Symbol::Constant(ty, bits) })
    }

    fn given_param(&mut self, given: Param, ty: Scalar, name: &Name) -> Fallible<Value> {
        let Name { text, span } = name;
        let (value, hint) = match given {
            Param::Float(value) if ty.is_float() => return Ok(Open::float(value, *span).into()),
            Param::Integer(value) if fits(value, ty) => {
                if ty == Scalar::Xp && value > i16::MAX.into() {
                    let message =
                        format!("`{text}` is {value}, which an `xp` holds as {}", value as i16);
                    let warning = Diagnostic::warning("constant-wraps", *span, message);
                    self.log.push(warning.with_hint("declare it as `u16` or `u32`"));
                }
                return Ok(self.integer(value, *span));
            }
            Param::Integer(value) => (value.to_string(), "pass less, or declare a wider type"),
            Param::Float(value) => {
                (Scalar::Sp.format(Scalar::Sp.encode_float(value as f32)), "pass a whole number")
            }
        };
        let message = format!("the `{ty}` param `{text}` cannot hold {value}");
        Err(self.log.error("param-type", *span, &message, hint))
    }

    fn socket_declaration(
        &mut self,
        ty: Option<Type>,
        declarator: &Declarator,
    ) -> Fallible<Symbol> {
        let Name { text, span } = &declarator.name;
        self.refuse_on_host("sockets", *span)?;
        self.check_bare("socket", declarator)?;
        if let Some(initialiser) = &declarator.initialiser {
            let (message, hint) = ("a socket has no initial value", "the layout gives it a color");
            return Err(self.log.error("bad-declaration", initialiser.span(), message, hint));
        }
        let ty = ty.map(|ty| self.single_value(&ty, *span)).transpose()?;
        let (input_queue, direction) = self.socket_attributes(&declarator.attributes)?;
        let (name, span) = (text.clone(), *span);
        let socket = Socket { name, span, input_queue, direction, filter: None, fifo: None };
        self.program.sockets.push(socket);
        Ok(Symbol::Socket(SocketId(self.program.sockets.len() - 1), ty))
    }

    fn socket_attributes(
        &mut self,
        attributes: &[syntax::Attribute],
    ) -> Fallible<(Option<u8>, Option<Direction>)> {
        let (mut queue, mut direction) = (None, None);
        for attribute in attributes {
            match (attribute.name.text.as_str(), attribute.arguments.as_slice()) {
                ("dir", [word]) => {
                    let is_output = self.choice(word, "out", "in")?;
                    direction = Some(if is_output { Direction::Out } else { Direction::In });
                }
                ("id" | "iq", [number]) => match self.constant_integer(number)? {
                    id @ 0..INPUT_QUEUES => queue = Some(id as u8),
                    id => {
                        let (message, hint) = (format!("there is no queue {id}"), "choose 0 to 7");
                        return Err(self.log.error("bad-attribute", number.span, &message, hint));
                    }
                },
                _ => self.ignore_attribute(attribute, &SOCKET_ATTRIBUTES),
            }
        }
        // Output queues go in the order declared, whatever their `id`.
        Ok((queue.filter(|_| direction != Some(Direction::Out)), direction))
    }

    fn variable(
        &mut self,
        base: &Type,
        declarator: &Declarator,
        access: Access,
        out: &mut Vec<Stmt>,
    ) -> Fallible<Symbol> {
        let Declarator { name, initialiser, .. } = declarator;
        let listed = match initialiser {
            Some(Initialiser::List(items, _)) => Some(items.len() as u64),
            _ => None,
        };
        let ty = self.array_of(base, &declarator.dims, listed)?;
        declarator.attributes.iter().for_each(|attribute| self.ignore_attribute(attribute, &[]));
        if let Some(bank) = &declarator.bank {
            self.constant_integer(bank)?;
        }
        let address = declarator.address.as_ref().map(|at| self.address(at, &ty)).transpose()?;
        let parts = initialiser.as_ref().map(|given| self.parts(&ty, given)).transpose()?;
        if let (Access::Const, Some(scalar), None) = (access, ty.as_scalar(), address)
            && let Some([only]) = parts.as_deref()
            && let Some(&ExprKind::Constant(bits)) = only.value().map(|value| &value.kind)
        {
            return Ok(Symbol::Constant(scalar, bits));
        }
        let storage = match address {
            Some(address) => Storage::Fixed(address),
            None if ty.as_scalar().is_some() && !self.is_at_top_level() => Storage::Value,
            None => self.allocate(&ty, name.span)?,
        };
        let id = self.new_variable(name, &ty, storage);
        self.initialise(id, parts, out)?;
        self.prepare_pointer(id)?;
        Ok(Symbol::Variable { id, ty, access })
    }

    pub(super) fn allocate(&mut self, ty: &Type, span: Span) -> Fallible<Storage> {
        let address = self.program.data_words;
        self.program.data_words = (address + self.words(ty)).min(HUGE_WORDS);
        if self.host.is_some() && self.program.data_words > MAX_HOST_WORDS {
            let [needed, limit] =
                [self.program.data_words, MAX_HOST_WORDS].map(|words| (2 * words) >> 20);
            let message = format!(
                "filling and checking this run takes at least {needed} MB of memory, and the limit is {limit} MB"
            );
            let hint =
                "use fewer PEs or less data on each, or fewer arrays and symbols in this file";
            return Err(self.log.fatal("memory-exceeded", span, &message, hint));
        }
        Ok(Storage::Data(address))
    }

    pub(super) fn new_variable(&mut self, name: &Name, ty: &Type, storage: Storage) -> VariableId {
        self.program.variables.push(Variable {
            name: name.text.clone(),
            span: name.span,
            scalar: match ty.element {
                Element::Scalar(scalar) => Some(scalar),
                Element::Record(_) => None,
            },
            dims: ty.dimensions(),
            words: self.words(ty),
            storage,
            is_global: self.is_at_top_level() && storage != Storage::Value,
            initial: Vec::new(),
            is_pointer: false,
        });
        VariableId(self.program.variables.len() - 1)
    }

    fn address(&mut self, written: &syntax::Expr, ty: &Type) -> Fallible<u64> {
        if let syntax::ExprKind::Prefix(Prefix::AddressOf, original) = &written.kind {
            return self.alias(original, self.words(ty));
        }
        self.refuse_on_host("fixed addresses", written.span)?;
        let address = u64::try_from(self.constant_integer(written)?).ok();
        address.filter(|address| address + self.words(ty) <= ADDRESS_SPACE).ok_or_else(|| {
            let message = "at this address, the variable lies outside the PE";
            self.log.error("bad-address", written.span, message, "addresses run from 0 to 0x7fff")
        })
    }

    fn alias(&mut self, original: &syntax::Expr, words: u64) -> Fallible<u64> {
        let place = self.locate(original)?.place;
        let limit = if self.host.is_some() { self.program.data_words } else { u64::MAX };
        let address = match self.program.variables[place.variable.0].storage {
            Storage::Data(base) | Storage::Fixed(base)
                if place.indices.is_empty() && !self.hidden.contains(&place.variable) =>
            {
                base.checked_add_signed(place.offset)
            }
            _ => None,
        };
        address.filter(|address| address + words <= limit).ok_or_else(|| {
            let message = "this is not a fixed place in memory with room for the variable";
            let hint = "name a global or an array, with constant indices";
            self.log.error("bad-address", original.span, message, hint)
        })
    }
}
