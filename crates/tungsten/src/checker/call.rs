//! Calls, of functions and of the built-ins that every program has.

use fabricscope_number::{BinaryOp, Scalar};
use fabricscope_source::{Span, did_you_mean};

use super::builtin::HOST_BUILTINS;
use super::function::Signature;
use super::place::Located;
use super::scope::Access;
use super::types::{Axis, Element, Type};
use super::value::Value;
use super::{Checker, fold};
use crate::checked::{Argument, Call, Expr, ExprKind, StmtKind};
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Name, Parameter};

pub const BUILTINS: [&str; 4] = ["min", "max", "bitcast", "control"];

/// A parameter's type, in which an extent may be left to the argument.
struct Pattern {
    element: Element,
    extents: Vec<Option<u64>>,
}

impl Checker<'_> {
    pub(super) fn call_for_value(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expr],
        span: Span,
    ) -> Fallible<Value> {
        if !self.definitions.contains_key(name.text.as_str()) && BUILTINS.contains(&&*name.text) {
            return self.operator_call(name, arguments, span);
        }
        let call = self.call(name, arguments, span)?;
        let Some(ty) = self.program.functions[call.function.0].result else {
            let message = format!("`{}` gives no value", name.text);
            return Err(self.log.error("not-a-value", span, &message, "call it as a statement"));
        };
        Ok(Expr { kind: ExprKind::Call(call), ty, span }.into())
    }

    #[inline(never)]
    pub(super) fn call_statement(&mut self, written: &syntax::Expr) -> Fallible<StmtKind> {
        if let syntax::ExprKind::Call(name, arguments) = &written.kind
            && (self.definitions.contains_key(name.text.as_str())
                || !BUILTINS.contains(&&*name.text))
        {
            return self.call(name, arguments, written.span).map(StmtKind::Call);
        }
        self.value(written)?;
        let hint = "assign it with `<-`, even to discard a wavelet";
        Err(self.log.error("unused-value", written.span, "nothing uses this value", hint))
    }

    pub(super) fn call(
        &mut self,
        name: &Name,
        written: &[syntax::Expr],
        span: Span,
    ) -> Fallible<Call> {
        let Some(definition) = self.definitions.get(name.text.as_str()) else {
            return self.host_call(name, written, span);
        };
        let parameters = &definition.syntax.parameters;
        self.check_arity(name, parameters.len(), written)?;
        let (mut arguments, mut signature) = (Vec::new(), Signature::new());
        for (parameter, given) in parameters.iter().zip(written) {
            arguments.push(self.argument(parameter, given, &mut signature)?);
        }
        Ok(Call { function: self.instance(&name.text, signature, span)?, arguments })
    }

    #[inline(never)]
    pub(super) fn unknown_function(&mut self, name: &Name) -> Reported {
        let text = name.text.as_str();
        let on_host = HOST_BUILTINS.into_iter().filter(|_| self.host.is_some());
        let known = self.definitions.keys().copied().chain(BUILTINS).chain(on_host);
        let hint = match did_you_mean(text, known) {
            _ if HOST_BUILTINS.contains(&text) => "only a host program has it".to_owned(),
            None if !self.messages.is_empty() => {
                format!("define it, or to send it as a message, declare `message {text}(…);`")
            }
            hint => hint.unwrap_or_else(|| "define it, or import its module".to_owned()),
        };
        self.log.error(
            "unknown-function",
            name.span,
            &format!("there is no function `{text}`"),
            &hint,
        )
    }

    pub(super) fn check_arity(
        &mut self,
        name: &Name,
        wanted: usize,
        given: &[syntax::Expr],
    ) -> Fallible<()> {
        if given.len() == wanted {
            return Ok(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        let message =
            format!("`{}` takes {wanted} argument{plural}, not {}", name.text, given.len());
        let hint = match &*name.text {
            "min" | "max" if given.len() > wanted => "nest the calls, as in `max(a, max(b, c))`",
            _ => "pass one for each parameter",
        };
        Err(self.log.error("argument-count", name.span, &message, hint))
    }

    fn argument(
        &mut self,
        parameter: &Parameter,
        given: &syntax::Expr,
        signature: &mut Signature,
    ) -> Fallible<Argument> {
        let caller = std::mem::take(&mut self.frame);
        let pattern = self.pattern(parameter);
        self.frame = caller;
        let pattern = pattern?;
        if let (Element::Scalar(ty), []) = (pattern.element, pattern.extents.as_slice()) {
            signature.push((ty.into(), Access::Writable));
            return self.expression_as(given, ty).map(Argument::Value);
        }
        let Located { place, ty, access } = self.locate(given)?;
        signature.push((self.matched(&pattern, &ty, given.span)?, access));
        Ok(Argument::Reference(place))
    }

    #[inline(never)]
    fn pattern(&mut self, parameter: &Parameter) -> Fallible<Pattern> {
        let base = self.ty(&parameter.ty)?;
        let mut extents = Vec::new();
        for dimension in &parameter.dims {
            extents.push(dimension.extent.as_ref().map(|extent| self.extent(extent)).transpose()?);
        }
        extents.extend(base.axes.iter().map(|axis| Some(axis.extent)));
        Ok(Pattern { element: base.element, extents })
    }

    /// The type that a parameter takes from its argument. As in C, the first extent may differ.
    #[inline(never)]
    fn matched(&mut self, pattern: &Pattern, found: &Type, span: Span) -> Fallible<Type> {
        let mut extents: Vec<u64> = found.axes.iter().map(|axis| axis.extent).collect();
        let is_lone_record = extents.is_empty() && matches!(found.element, Element::Record(_));
        if is_lone_record && pattern.extents.len() == 1 {
            extents.push(1);
        }
        let mut inner = pattern.extents.iter().zip(&extents).skip(1);
        if pattern.element == found.element
            && pattern.extents.len() == extents.len()
            && inner.all(|(wanted, &extent)| wanted.is_none_or(|wanted| wanted == extent))
        {
            let axes = extents.into_iter().map(|extent| Axis { label: None, extent }).collect();
            return Ok(Type { element: found.element, axes });
        }
        let mut wanted = self.describe(&Type { element: pattern.element, axes: Vec::new() });
        wanted.extend(pattern.extents.iter().map(|extent| match extent {
            Some(extent) => format!("[{extent}]"),
            None => "[]".to_owned(),
        }));
        Err(self.mismatch(&wanted, found, span))
    }

    fn operator_call(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expr],
        span: Span,
    ) -> Fallible<Value> {
        if name.text == "control" {
            let (message, hint) =
                ("a control wavelet can only be sent", "write `tx[] <- control(word);`");
            return Err(self.log.error("misplaced", span, message, hint));
        }
        self.check_arity(name, 2, arguments)?;
        match name.text.as_str() {
            "min" => self.binary(BinaryOp::Min, &arguments[0], &arguments[1], span),
            "max" => self.binary(BinaryOp::Max, &arguments[0], &arguments[1], span),
            _ => self.bitcast(&arguments[0], &arguments[1], span).map(Value::Typed),
        }
    }

    fn bitcast(&mut self, ty: &syntax::Expr, operand: &syntax::Expr, span: Span) -> Fallible<Expr> {
        let Some(name) = ty.as_name() else {
            let hint = "write `bitcast(u32, x)`";
            return Err(self.log.error("unknown-type", ty.span, "expected a type", hint));
        };
        let ty = self.value_type(&name)?;
        let value = match self.value(operand)? {
            Value::Open(open) if !open.is_float() => {
                let unsigned = match ty.words() {
                    1 => Scalar::U16,
                    2 => Scalar::U32,
                    _ => Scalar::U64,
                };
                self.coerce(open.into(), unsigned)?
            }
            other => self.settle(other)?,
        };
        if value.ty.words() != ty.words() || ty == Scalar::U1 {
            let message = format!("`{}` and `{ty}` differ in size", value.ty);
            return Err(self.log.error("type-mismatch", span, &message, "convert it first"));
        }
        Ok(Expr { span, ..fold::bitcast(value, ty) })
    }
}
