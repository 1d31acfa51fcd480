//! Functions. A body is checked at its first call with each combination of argument types.

use std::collections::BTreeMap;

use fabricscope_number::Scalar;
use fabricscope_source::{FileId, Span};

use super::dot::{Dot, Stage};
use super::scope::{Access, Scope, Symbol};
use super::types::Type;
use super::value::{Value, common};
use super::{Checker, Cost, fold};
use crate::checked::{Function, FunctionId, Stmt, StmtKind, Storage, VariableId};
use crate::log::Fallible;
use crate::syntax;

pub struct Definition<'a> {
    pub syntax: &'a syntax::Function,
    instances: BTreeMap<Signature, Fallible<(FunctionId, Cost)>>,
    is_being_checked: bool,
}

/// The type of each argument, and whether the function may write it.
pub type Signature = Vec<(Type, Access)>;

/// What holds inside one function, or at the top level.
#[derive(Default)]
pub struct Frame {
    pub scopes: Vec<Scope>,
    /// Absent outside functions.
    returns: Option<Returns>,
    /// Inside a `parallel` or a `dispatch`.
    pub is_in_arm: bool,
    /// Inside a branch that a constant rules out.
    pub is_dead: bool,
    /// Integer constants lose their types, so that extents do not wrap.
    pub is_exact: bool,
    pub dot: Dot,
    /// How far the `∑` in hand has been checked.
    pub sum: Option<Stage>,
    /// The body of the last loop with an end.
    pub counted: Option<Span>,
    /// The `.len` of an iterator that the statement in hand uses.
    pub length: Option<VariableId>,
}

/// What is known of a function's result.
#[derive(Default)]
struct Returns {
    declared: Option<Scalar>,
    of_typed_values: Option<Scalar>,
    of_literals: Option<Scalar>,
    without_value: Option<Span>,
}

impl Returns {
    /// Literals follow the other values, as in an operation.
    fn result(&self) -> Option<Scalar> {
        self.declared.or(match (self.of_typed_values, self.of_literals) {
            (Some(typed), Some(_)) if typed.is_float() => Some(typed),
            (Some(typed), Some(literal)) if literal.is_float() || typed == Scalar::U1 => {
                Some(literal)
            }
            (typed, literal) => typed.or(literal),
        })
    }
}

impl<'a> Checker<'a> {
    pub(super) fn define(&mut self, syntax: &'a syntax::Function) {
        let definition = Definition { syntax, instances: BTreeMap::new(), is_being_checked: false };
        if self.definitions.insert(&syntax.name.text, definition).is_some() {
            self.duplicate(&syntax.name);
        }
    }

    /// The functions of a file that nothing has called so far.
    pub(crate) fn uncalled(&self, file: FileId) -> Vec<&'a syntax::Function> {
        let uncalled = self.definitions.values().filter(|it| it.instances.is_empty());
        uncalled.map(|it| it.syntax).filter(|function| function.span.file == file).collect()
    }

    /// Reports the errors in uncalled functions, where their parameters' types are complete.
    pub(super) fn check_uncalled(&mut self, file: FileId) {
        for function in self.uncalled(file) {
            if function.name.text == "main" {
                let message = "this is an ordinary function, which nothing calls";
                self.warn(
                    "uncalled-main",
                    function.name.span,
                    message,
                    "the entry is `main { … }`",
                );
            }
            let mut dims = function.parameters.iter().flat_map(|parameter| &parameter.dims);
            if dims.any(|dimension| dimension.extent.is_none()) {
                continue;
            }
            let types = function.parameters.iter().map(|parameter| {
                let base = self.ty(&parameter.ty)?;
                Ok((self.array_of(&base, &parameter.dims, None)?, Access::Writable))
            });
            if let Ok(signature) = types.collect::<Fallible<_>>() {
                self.instance(&function.name.text, signature, function.name.span).ok();
            }
        }
    }

    /// The function for these arguments. `span` is the call's.
    pub(super) fn instance(
        &mut self,
        name: &str,
        signature: Signature,
        span: Span,
    ) -> Fallible<FunctionId> {
        let Some(definition) = self.definitions.get_mut(name) else {
            return Err(self.unknown_name(name, span));
        };
        if definition.is_being_checked {
            let message = format!("`{name}` ends up calling itself");
            return Err(self.log.error(
                "recursion",
                span,
                &message,
                "a PE has no stack; use a loop",
            ));
        }
        if let Some(&instance) = definition.instances.get(&signature) {
            let (id, cost) = instance?;
            return self.spend(cost, span).map(|()| id);
        }
        definition.is_being_checked = true;
        let written = definition.syntax;
        let (id, cost) = self.measured(|checker| checker.instantiate(written, &signature));
        if let Some(definition) = self.definitions.get_mut(name) {
            definition.is_being_checked = false;
            definition.instances.insert(signature, id.map(|id| (id, cost)));
        }
        id
    }

    fn instantiate(
        &mut self,
        written: &syntax::Function,
        signature: &Signature,
    ) -> Fallible<FunctionId> {
        self.descend(written.name.span)?;
        let caller = std::mem::take(&mut self.frame);
        let function = self.function(written, signature);
        self.frame = caller;
        self.depth -= 1;
        self.program.functions.push(function?);
        Ok(FunctionId(self.program.functions.len() - 1))
    }

    fn function(
        &mut self,
        written: &syntax::Function,
        signature: &Signature,
    ) -> Fallible<Function> {
        let declared = written.result.as_ref().map(|name| self.value_type(name)).transpose()?;
        self.frame.returns = Some(Returns { declared, ..Returns::default() });
        self.open_scope();
        let mut parameters = Vec::new();
        for (parameter, (ty, access)) in written.parameters.iter().zip(signature) {
            let storage =
                if ty.as_scalar().is_some() { Storage::Value } else { Storage::Reference };
            let id = self.new_variable(&parameter.name, ty, storage);
            let symbol = Symbol::Variable { id, ty: ty.clone(), access: access.through(parameter) };
            self.declare(&parameter.name, Ok(symbol));
            parameters.push(id);
        }
        let failures = self.log.failures();
        let mut body = self.block(&written.body);
        let returns = self.frame.returns.take().unwrap_or_default();
        let result = returns.result();
        if let (Some(ty), Some(span)) = (result, returns.without_value) {
            let message = format!("this function gives `{ty}`, but not here");
            return Err(self.log.error("missing-value", span, &message, "return a value"));
        }
        match result {
            Some(ty) => body.iter_mut().for_each(|statement| convert_returns(statement, ty)),
            // A broken `return` may be why there is no result, and callers need not say so.
            None if self.log.failures() > failures => return Err(crate::log::Reported),
            None => {}
        }
        let syntax::Name { text: name, span } = written.name.clone();
        Ok(Function { name, span, parameters, result, body })
    }

    pub(super) fn return_statement(
        &mut self,
        value: Option<&syntax::Expr>,
        span: Span,
    ) -> Fallible<StmtKind> {
        let value = value.map(|value| self.value(value)).transpose()?;
        let Some(returns) = self.frame.returns.as_mut().filter(|_| !self.frame.is_in_arm) else {
            let message = "`return` works only in a function, outside `parallel` and `dispatch`";
            return Err(self.log.error("misplaced", span, message, "skip the rest with `if`"));
        };
        let Some(value) = value else {
            returns.without_value = Some(span);
            return Ok(StmtKind::Return(None));
        };
        let seen = match value {
            Value::Typed(_) => &mut returns.of_typed_values,
            Value::Open(_) => &mut returns.of_literals,
        };
        *seen = [*seen, value.natural()].into_iter().flatten().reduce(common);
        let ty = returns.declared.or(value.natural());
        let ty = self.known(ty, value.span())?;
        Ok(StmtKind::Return(Some(self.coerce(value, ty)?)))
    }
}

/// An inferred result is known only after the last `return` has been seen.
fn convert_returns(statement: &mut Stmt, ty: Scalar) {
    match &mut statement.kind {
        StmtKind::Return(value) => *value = value.take().map(|value| fold::convert(value, ty)),
        StmtKind::Block(body) => body.iter_mut().for_each(|inner| convert_returns(inner, ty)),
        StmtKind::If { then, otherwise, .. } => {
            convert_returns(then, ty);
            otherwise.iter_mut().for_each(|inner| convert_returns(inner, ty));
        }
        StmtKind::For(range) => convert_returns(&mut range.body, ty),
        StmtKind::While { body, .. }
        | StmtKind::Forever(body)
        | StmtKind::Microthreads { body, .. } => convert_returns(body, ty),
        _ => {}
    }
}
