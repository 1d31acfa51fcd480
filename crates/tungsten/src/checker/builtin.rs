//! What only a host program has: the layout's symbols, checked indices, and its built-ins.
//!
//! Each use of a built-in is a call of a function with no body, which a table explains. So the
//! checked tree has nothing in it that a kernel's compiler would have to refuse.

use std::collections::BTreeMap;

use fabricscope_number::Scalar;
use fabricscope_source::{Span, did_you_mean};

use super::place::Located;
use super::scope::Access;
use super::types::{Axis, Element, Type};
use super::{Checker, fold};
use crate::checked::{
    Argument, Call, Expr, ExprKind, Function, FunctionId, Place, Stmt, StmtKind, VariableId,
};
use crate::host::{Code, HostSymbol, Part, Side, SymbolUse};
use crate::log::Fallible;
use crate::syntax::{self, Name};

pub const HOST_BUILTINS: [&str; 11] = [
    "random",
    "seed",
    "print",
    "expect",
    "require",
    "expect_verdict",
    "verdict_is",
    "interval",
    "route_input",
    "route_outputs",
    "instructions",
];
const VERDICTS: [&str; 6] = ["finished", "deadlock", "starved", "livelock", "fault", "cycle-cap"];

#[derive(Clone, Debug)]
pub enum Builtin {
    /// Gives its argument, or fails if that is no index into a dimension of the array.
    Bounded {
        array: VariableId,
        extent: u64,
    },
    Random,
    Seed,
    /// Text as it is, and a gap for each argument.
    Print(Vec<Option<String>>),
    Expect(VariableId),
    Require(String),
    ExpectVerdict(String),
    VerdictIs(String),
    Interval(String, VariableId),
    /// Of the color with this name.
    Ports(Side, String),
    /// With this mnemonic.
    Instructions(String),
}

pub struct Host<'a> {
    pub symbols: &'a [HostSymbol],
    pub part: Part,
    builtins: BTreeMap<FunctionId, Builtin>,
    /// The symbols named so far, and the variables that stand for them.
    uses: Vec<(SymbolUse, VariableId)>,
}

impl<'a> Host<'a> {
    pub fn new(symbols: &'a [HostSymbol], part: Part) -> Self {
        Self { symbols, part, builtins: BTreeMap::new(), uses: Vec::new() }
    }
}

impl Checker<'_> {
    /// The top level and then a call of the part's function, unless there is no such function.
    pub(crate) fn host_code(&mut self) -> Option<Code> {
        let name = &self.definitions.get(self.host.as_ref()?.part.name())?.syntax.name;
        let call = self.call(name, &[], name.span).ok()?;
        self.program.main.push(Stmt { kind: StmtKind::Call(call), span: name.span });
        let host = self.host.as_ref()?;
        let (builtins, uses) = (host.builtins.clone(), host.uses.clone());
        Some(Code { program: self.program.clone(), builtins, uses })
    }

    /// Resolves a dotted name that begins with nothing declared, such as `initial.grid.u`.
    #[inline(never)]
    pub(super) fn layout_symbol(&mut self, written: &syntax::Expr) -> Option<Fallible<Located>> {
        let host = self.host.as_ref()?;
        let path = dotted(written)?;
        if self.find(path.split('.').next()?).is_some() {
            return None;
        }
        let position = |name: &str| host.symbols.iter().position(|symbol| symbol.name == name);
        let name = path.strip_prefix("initial.").filter(|_| position(&path).is_none());
        Some(match position(name.unwrap_or(&path)) {
            Some(symbol) => {
                let used = SymbolUse { symbol, is_initial: name.is_some() };
                self.use_symbol(used, &Name { text: path.clone(), span: written.span })
            }
            None => Err(self.unknown_name(name.unwrap_or(&path), written.span)),
        })
    }

    fn use_symbol(&mut self, used: SymbolUse, name: &Name) -> Fallible<Located> {
        if used.is_initial {
            self.only_in_check("`initial`", name.span)?;
        }
        let host = self.host.as_ref().ok_or(crate::log::Reported)?;
        let HostSymbol { scalar, dims, .. } = &host.symbols[used.symbol];
        let axes = dims.iter().map(|&extent| Axis { label: None, extent }).collect();
        let ty = Type { element: Element::Scalar(*scalar), axes };
        let access = if host.part == Part::Fill { Access::Writable } else { Access::Result };
        let id = match host.uses.iter().find(|(earlier, _)| *earlier == used) {
            Some(&(_, id)) => id,
            None => {
                let storage = self.allocate(&ty, name.span)?;
                let id = self.new_variable(name, &ty, storage);
                self.host.iter_mut().for_each(|host| host.uses.push((used, id)));
                id
            }
        };
        Ok(Located { place: fold::whole(id), ty, access })
    }

    fn only_in_check(&mut self, what: &str, span: Span) -> Fallible<()> {
        if self.host.as_ref().is_some_and(|host| host.part == Part::Check) {
            return Ok(());
        }
        let message = format!("{what} means nothing before the simulation has run");
        Err(self.log.error("misplaced", span, &message, "use it in `function check()`"))
    }

    #[inline(never)]
    pub(super) fn bounded(&mut self, index: Expr, extent: u64, array: VariableId) -> Expr {
        let (ty, span) = (Scalar::Wide, index.span);
        let arguments = vec![Argument::Value(fold::convert(index, ty))];
        let call = self.builtin(Builtin::Bounded { array, extent }, arguments, span);
        Expr { kind: ExprKind::Call(call), ty, span }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Vec<Argument>, span: Span) -> Call {
        let result = match builtin {
            Builtin::Bounded { .. }
            | Builtin::Random
            | Builtin::Ports(..)
            | Builtin::Instructions(_) => Some(Scalar::Wide),
            Builtin::VerdictIs(_) => Some(Scalar::U1),
            _ => None,
        };
        let function = FunctionId(self.program.functions.len());
        let (name, parameters, body) = (String::new(), Vec::new(), Vec::new());
        self.program.functions.push(Function { name, span, parameters, result, body });
        if let Some(host) = &mut self.host {
            host.builtins.insert(function, builtin);
        }
        Call { function, arguments }
    }

    #[inline(never)]
    pub(super) fn host_call(
        &mut self,
        name: &Name,
        given: &[syntax::Expr],
        span: Span,
    ) -> Fallible<Call> {
        let text = name.text.as_str();
        if self.host.is_none() || !HOST_BUILTINS.contains(&text) {
            return Err(self.unknown_function(name));
        }
        let arity = match text {
            "print" => given.len(),
            "route_input" | "route_outputs" => 4,
            "interval" | "instructions" => 3,
            "expect" | "require" => 2,
            _ => 1,
        };
        self.check_arity(name, arity, given)?;
        if matches!(text, "expect" | "expect_verdict" | "verdict_is" | "interval") {
            self.only_in_check(&format!("`{text}`"), span)?;
        }
        let (builtin, arguments) = match text {
            "print" => self.print(given)?,
            "random" => (Builtin::Random, self.wide_arguments(given)?),
            "seed" => (Builtin::Seed, self.wide_arguments(given)?),
            "expect_verdict" => (Builtin::ExpectVerdict(self.verdict(&given[0])?), Vec::new()),
            "verdict_is" => (Builtin::VerdictIs(self.verdict(&given[0])?), Vec::new()),
            "route_input" | "route_outputs" => {
                let side = if text == "route_input" { Side::Input } else { Side::Outputs };
                (Builtin::Ports(side, self.text(&given[0])?), self.wide_arguments(&given[1..])?)
            }
            "instructions" => {
                (Builtin::Instructions(self.text(&given[0])?), self.wide_arguments(&given[1..])?)
            }
            "require" => {
                let condition = Argument::Value(self.condition(&given[0])?);
                (Builtin::Require(self.text(&given[1])?), vec![condition])
            }
            "expect" => {
                let (symbol, arguments) = self.element_and_value(&given[0], &given[1])?;
                (Builtin::Expect(symbol), arguments)
            }
            _ => {
                let (symbol, arguments) = self.element_and_value(&given[1], &given[2])?;
                (Builtin::Interval(self.text(&given[0])?, symbol), arguments)
            }
        };
        Ok(self.builtin(builtin, arguments, span))
    }

    fn wide_arguments(&mut self, given: &[syntax::Expr]) -> Fallible<Vec<Argument>> {
        let each = given.iter().map(|written| {
            let value = self.whole_number(written)?;
            self.coerce(value, Scalar::Wide).map(Argument::Value)
        });
        each.collect()
    }

    fn print(&mut self, given: &[syntax::Expr]) -> Fallible<(Builtin, Vec<Argument>)> {
        let (mut pieces, mut arguments) = (Vec::new(), Vec::new());
        for piece in given {
            if let syntax::ExprKind::Text(text) = &piece.kind {
                pieces.push(Some(text.clone()));
            } else {
                pieces.push(None);
                arguments.push(Argument::Value(self.expression(piece)?));
            }
        }
        Ok((Builtin::Print(pieces), arguments))
    }

    /// An element of one of the layout's symbols, and a value of its type.
    fn element_and_value(
        &mut self,
        element: &syntax::Expr,
        value: &syntax::Expr,
    ) -> Fallible<(VariableId, Vec<Argument>)> {
        let Located { place: place @ Place { variable, .. }, ty, .. } = self.locate(element)?;
        if !self.host.iter().flat_map(|host| &host.uses).any(|&(_, id)| id == variable) {
            let message = "this is not an element of one of the layout's symbols";
            let hint = "name it as the map does, such as `grid.u[y][x][n]`";
            return Err(self.log.error("not-a-symbol", element.span, message, hint));
        }
        let ty = self.single_value(&ty, element.span)?;
        let value = self.expression_as(value, ty)?;
        Ok((variable, vec![Argument::Reference(place), Argument::Value(value)]))
    }

    fn text(&mut self, written: &syntax::Expr) -> Fallible<String> {
        match &written.kind {
            syntax::ExprKind::Text(text) => Ok(text.clone()),
            _ => Err(self.log.error(
                "type-mismatch",
                written.span,
                "expected text",
                "put it in quotes",
            )),
        }
    }

    fn verdict(&mut self, written: &syntax::Expr) -> Fallible<String> {
        let name = self.text(written)?;
        if VERDICTS.contains(&name.as_str()) {
            return Ok(name);
        }
        let hint = did_you_mean(&name, VERDICTS)
            .unwrap_or_else(|| format!("choose one of {}", VERDICTS.join(", ")));
        let message = format!("no run ends as `{name}`");
        Err(self.log.error("unknown-verdict", written.span, &message, &hint))
    }
}

fn dotted(written: &syntax::Expr) -> Option<String> {
    match &written.kind {
        syntax::ExprKind::Name(name) => Some(name.clone()),
        syntax::ExprKind::Field(owner, name) => Some(dotted(owner)? + "." + &name.text),
        _ => None,
    }
}
