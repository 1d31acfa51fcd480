//! What names mean. Values, types and functions are looked up apart, so `xp xp;` is allowed.

use std::collections::BTreeMap;
use std::rc::Rc;

use fabricscope_number::Scalar;
use fabricscope_source::{Span, did_you_mean};

use super::types::Type;
use super::{Checker, Cost};
use crate::checked::{Expr, IteratorId, SocketId, VariableId};
use crate::log::{Fallible, Reported};
use crate::syntax::{Name, Parameter};

/// What `import arch_hdr;` declares.
pub const ARCH_CONSTANTS: [(&str, i64); 2] =
    [("CE_TSC_ADDR", 0x7b30), ("CE_PERF_CNTR_CTRL_ADDR", 0x7b34)];

#[derive(Default)]
pub struct Scope {
    symbols: BTreeMap<String, Symbol>,
    /// Absent where the definition had an error.
    types: BTreeMap<String, Option<Type>>,
}

#[derive(Clone)]
pub enum Symbol {
    Variable {
        id: VariableId,
        ty: Type,
        access: Access,
    },
    Constant(Scalar, u64),
    /// A constant that takes its type from where it is used, as a literal does.
    Integer(i64),
    Socket(SocketId, Option<Scalar>),
    Iterator(IteratorId, Access),
    /// The variable that holds its handle.
    Stream(VariableId, Option<Scalar>),
    Filter,
    Range(Rc<Range>, Cost),
    /// Its declaration had an error, which its uses need not repeat.
    Broken,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Writable,
    Const,
    LoopIndex,
    /// The memory that a run left, as a host program sees it.
    Result,
}

impl Access {
    pub fn through(self, parameter: &Parameter) -> Self {
        if parameter.is_const { Self::Const } else { self }
    }
}

/// Bounds of one type, which each loop evaluates anew.
#[derive(Clone)]
pub struct Range {
    pub start: Expr,
    pub end: Option<Expr>,
}

impl Scope {
    pub fn built_in(is_host: bool) -> Self {
        use Scalar::*;
        let mut scope = Self::default();
        for scalar in [U1, Xp, U16, U32, U64, Wide, Hp, Ep, Sp] {
            if is_host || scalar != Wide {
                scope.types.insert(scalar.name().to_owned(), Some(scalar.into()));
            }
        }
        scope.types.insert("wv".to_owned(), Some(Type::WAVELET));
        scope
    }
}

impl Checker<'_> {
    /// From the innermost out.
    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.frame.scopes.iter().rev().chain([&self.globals])
    }

    fn innermost(&mut self) -> &mut Scope {
        self.frame.scopes.last_mut().unwrap_or(&mut self.globals)
    }

    pub(super) fn is_at_top_level(&self) -> bool {
        self.frame.scopes.is_empty()
    }

    pub(super) fn open_scope(&mut self) {
        self.frame.scopes.push(Scope::default());
    }

    pub(super) fn close_scope(&mut self) {
        self.frame.scopes.pop();
    }

    /// A `let` may give a range's name a new range; anything else is declared once in a scope.
    pub(super) fn declare(&mut self, name: &Name, symbol: Fallible<Symbol>) {
        let symbol = symbol.unwrap_or(Symbol::Broken);
        let is_range = matches!(symbol, Symbol::Range(..));
        match self.innermost().symbols.insert(name.text.clone(), symbol) {
            Some(Symbol::Range(..)) if is_range => {}
            Some(_) => drop(self.duplicate(name)),
            None => {}
        }
    }

    pub(super) fn declare_type(&mut self, name: &Name, ty: Option<Type>) {
        let old = self.innermost().types.insert(name.text.clone(), ty.clone());
        if old.is_some_and(|old| old != ty) {
            self.duplicate(name);
        }
    }

    pub(super) fn duplicate(&mut self, name: &Name) -> Reported {
        let message = format!("`{}` is already declared", name.text);
        self.log.error("duplicate-name", name.span, &message, "give one of the two another name")
    }

    pub(super) fn arch_header(&mut self, span: Span) {
        for (text, address) in ARCH_CONSTANTS {
            if self.find(text).is_none() {
                self.declare(&Name { text: text.to_owned(), span }, Ok(Symbol::Integer(address)));
            }
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<&Symbol> {
        self.scopes().find_map(|scope| scope.symbols.get(name))
    }

    pub(super) fn symbol(&mut self, name: &str, span: Span) -> Fallible<Symbol> {
        match self.find(name) {
            Some(Symbol::Broken) => Err(Reported),
            Some(symbol) => Ok(symbol.clone()),
            None => Err(self.unknown_name(name, span)),
        }
    }

    pub(super) fn unknown_name(&mut self, name: &str, span: Span) -> Reported {
        let declared = self.scopes().flat_map(|scope| scope.symbols.keys());
        let in_layout = self.host.iter().flat_map(|host| host.symbols).map(|symbol| &symbol.name);
        let variable = name.rsplit_once('.').map(|(_, variable)| variable);
        let namesake = in_layout.clone().find(|it| it.rsplit('.').next() == variable);
        let namesake = || Some(format!("the layout calls that variable `{}`", namesake?));
        let hint = match did_you_mean(name, declared.chain(in_layout).map(String::as_str))
            .or_else(namesake)
        {
            _ if self.definitions.contains_key(name) => format!("call it, as in `{name}()`"),
            Some(hint) => hint,
            None if matches!(name, "break" | "continue") => {
                "Tungsten has no such statement: use `while`, `if` or `return`".to_owned()
            }
            None if name.contains('.') => {
                "a symbol is a region's `name`, a dot, and a global variable of its kernel"
                    .to_owned()
            }
            None => "declare it before this use".to_owned(),
        };
        self.log.error("unknown-name", span, &format!("`{name}` is not declared"), &hint)
    }

    /// Looks past loop indices, so that `∀i` inside `∀i` finds the same range.
    pub(super) fn named_range(&mut self, name: &Name) -> Fallible<Range> {
        let found = self.scopes().find_map(|scope| match scope.symbols.get(&name.text)? {
            Symbol::Range(range, cost) => Some(Ok((Rc::clone(range), *cost))),
            Symbol::Broken => Some(Err(Reported)),
            _ => None,
        });
        let Some((range, cost)) = found.transpose()? else {
            let index = &name.text;
            let hint = format!("write `∀{index} in [0, N)`, or `let {index} in [0, N);` before it");
            let message = format!("`{index}` has no range");
            return Err(self.log.error("missing-range", name.span, &message, &hint));
        };
        self.spend(cost, name.span)?;
        Ok(Range::clone(&range))
    }

    pub(super) fn named_type(&mut self, name: &Name) -> Fallible<Type> {
        if let Some(ty) = self.scopes().find_map(|scope| scope.types.get(&name.text)) {
            return ty.clone().ok_or(Reported);
        }
        let hint = match name.text.as_str() {
            "wide" => {
                Some("`wide` is for host programs; a PE has `xp`, `u32` and `u64`".to_owned())
            }
            "int" | "short" => Some("the signed integer is `xp`, of 16 bits".to_owned()),
            "float" | "double" => Some("the widest float is `sp`, of 32 bits".to_owned()),
            other => {
                did_you_mean(other, self.scopes().flat_map(|it| it.types.keys()).map(|it| &**it))
            }
        };
        let hint = hint.as_deref().unwrap_or("use `sp`, `xp` or another type, or define this one");
        Err(self.log.error(
            "unknown-type",
            name.span,
            &format!("`{}` is not a type", name.text),
            hint,
        ))
    }

    pub(super) fn socket(&mut self, name: &Name) -> Fallible<(SocketId, Option<Scalar>)> {
        if let Symbol::Socket(id, ty) = self.symbol(&name.text, name.span)? {
            return Ok((id, ty));
        }
        let message = format!("`{}` is not a socket", name.text);
        let hint =
            "empty brackets follow a socket, FIFO, iterator or stream; an array needs an index";
        Err(self.log.error("not-a-socket", name.span, &message, hint))
    }
}
