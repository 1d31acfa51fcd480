//! Expressions, by precedence climbing.

use fabricscope_source::{Diagnostic, Span, did_you_mean};

use super::{Parser, literals, too_deep};
use crate::Result;
use crate::integer::{Integer, Operator};
use crate::lexer::Kind;
use crate::limits::MAX_DEPTH;
use crate::syntax::{Base, Expression, Form, Name, TypeName, Unary};
use crate::vocabulary::{has, outside};

/// The precedence of `<<` and `>>`, the loosest that cannot be taken for a template's `>`.
const SHIFT: u8 = 8;

/// A binary operator's precedence. `&&` and `||` have no [`Operator`].
fn binary(symbol: &str) -> Option<(u8, Option<Operator>)> {
    use Operator::*;
    let (precedence, operator) = match symbol {
        "||" => return Some((1, None)),
        "&&" => return Some((2, None)),
        "|" => (3, Or),
        "^" => (4, Xor),
        "&" => (5, And),
        "==" => (6, Equal),
        "!=" => (6, NotEqual),
        "<" => (7, Less),
        "<=" => (7, LessOrEqual),
        ">" => (7, Greater),
        ">=" => (7, GreaterOrEqual),
        "<<" => (SHIFT, ShiftLeft),
        ">>" => (SHIFT, ShiftRight),
        "+" => (9, Add),
        "-" => (9, Subtract),
        "*" => (10, Multiply),
        "/" => (10, Divide),
        "%" => (10, Remainder),
        _ => return None,
    };
    Some((precedence, Some(operator)))
}

fn step(symbol: &str) -> Operator {
    if symbol == "++" { Operator::Add } else { Operator::Subtract }
}

/// The expressions directly inside one.
fn parts(form: &Form) -> impl Iterator<Item = &Expression> {
    let (first, rest): (Option<&Expression>, &[Expression]) = match form {
        Form::Literal(..) | Form::Name(_) | Form::SizeOfType(_) | Form::Lambda(_) => (None, &[]),
        Form::Unary(_, only)
        | Form::Step { target: only, .. }
        | Form::Member(only, _)
        | Form::Cast { value: only, .. }
        | Form::Construct(_, only)
        | Form::SizeOf(only) => (Some(only), &[]),
        Form::Binary(_, sides)
        | Form::Logical { sides, .. }
        | Form::Assign(_, sides)
        | Form::Comma(sides)
        | Form::Index(sides) => (None, &sides[..]),
        Form::Conditional(parts) => (None, &parts[..]),
        Form::Call(callee, _, arguments) => (Some(callee), arguments),
        Form::List { items, .. } => (None, items),
    };
    first.into_iter().chain(rest)
}

impl Parser<'_> {
    /// Makes an expression of all that has been parsed at this level of nesting.
    fn node(&mut self, start: Span, kind: Form) -> Result<Expression> {
        let span = self.since(start);
        self.height += 1;
        if self.height > MAX_DEPTH {
            return Err(too_deep(span));
        }
        let has_effects = matches!(kind, Form::Assign(..) | Form::Step { .. } | Form::Call(..))
            || parts(&kind).any(|it| it.has_effects);
        Ok(Expression { kind, span, has_effects })
    }

    pub(super) fn expression(&mut self) -> Result<Expression> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            let (start, right) = (left.span, self.assignment()?);
            left = self.node(start, Form::Comma(Box::new([left, right])))?;
        }
        Ok(left)
    }

    /// An expression without a comma, or a list in braces.
    pub(super) fn assignment(&mut self) -> Result<Expression> {
        self.nested(|parser| {
            if parser.sees("{") {
                return parser.list();
            }
            let left = parser.operators(0)?;
            parser.assignment_to(left)
        })
    }

    fn assignment_to(&mut self, left: Expression) -> Result<Expression> {
        let start = left.span;
        let kind = if self.eat("?") {
            let then = self.expression()?;
            self.expect(":")?;
            Form::Conditional(Box::new([left, then, self.assignment()?]))
        } else if has("= += -= *= /= %= &= |= ^= <<= >>=", self.peek().text) {
            let operator = binary(self.next().text.trim_end_matches('=')).and_then(|it| it.1);
            Form::Assign(operator, Box::new([left, self.assignment()?]))
        } else {
            return Ok(left);
        };
        self.node(start, kind)
    }

    pub(super) fn template_argument(&mut self) -> Result<Expression> {
        self.operators(SHIFT)
    }

    fn operators(&mut self, loosest: u8) -> Result<Expression> {
        let mut left = self.unary()?;
        while let Some((precedence, operator)) =
            binary(self.peek().text).filter(|it| it.0 >= loosest)
        {
            let (start, settled_by) = (left.span, self.next().text == "||");
            let sides = Box::new([left, self.nested(|parser| parser.operators(precedence + 1))?]);
            let kind = match operator {
                Some(operator) => Form::Binary(operator, sides),
                None => Form::Logical { settled_by, sides },
            };
            left = self.node(start, kind)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Box<Expression>> {
        self.nested(Self::unary).map(Box::new)
    }

    fn unary(&mut self) -> Result<Expression> {
        let start = self.peek().span;
        match self.prefixed()? {
            Some(kind) => self.node(start, kind),
            None => self.primary().and_then(|primary| self.postfix(primary)),
        }
    }

    fn prefixed(&mut self) -> Result<Option<Form>> {
        if let Some(to) = self.parenthesised_type()? {
            return Ok(Some(Form::Cast { to, is_static: false, value: self.operand()? }));
        }
        let unary = match self.peek().text {
            "+" => Unary::Plus,
            "-" => Unary::Minus,
            "!" => Unary::Not,
            "~" => Unary::Complement,
            "*" => Unary::Dereference,
            "&" => Unary::Address,
            "++" | "--" => {
                let operator = step(self.next().text);
                return Ok(Some(Form::Step {
                    operator,
                    is_postfix: false,
                    target: self.operand()?,
                }));
            }
            "sizeof" => {
                self.next();
                return Ok(Some(match self.parenthesised_type()? {
                    Some(ty) => Form::SizeOfType(ty),
                    None => Form::SizeOf(self.operand()?),
                }));
            }
            _ => return Ok(None),
        };
        self.next();
        Ok(Some(Form::Unary(unary, self.operand()?)))
    }

    fn parenthesised_type(&mut self) -> Result<Option<Box<TypeName>>> {
        if !self.eat("(") {
            return Ok(None);
        }
        if !(self.sees_type() && self.sees_declaration()) {
            self.at -= 1;
            return Ok(None);
        }
        let ty = self.type_name()?;
        self.expect(")")?;
        Ok(Some(Box::new(ty)))
    }

    fn postfix(&mut self, mut left: Expression) -> Result<Expression> {
        loop {
            let start = left.span;
            let is_generic =
                matches!(&left.kind, Form::Name(name) if has("std::min std::max", &name.path));
            let kind = match self.peek().text {
                "(" => Form::Call(Box::new(left), None, self.arguments()?),
                "<" if is_generic => {
                    Form::Call(Box::new(left), Some(self.angled_type()?), self.arguments()?)
                }
                "++" | "--" => {
                    let operator = step(self.next().text);
                    Form::Step { operator, is_postfix: true, target: Box::new(left) }
                }
                "->" => return Err(outside(self.peek().span, "`->`").with_hint("use `.`")),
                _ if self.eat(".") => Form::Member(Box::new(left), self.identifier()?),
                _ if self.eat("[") => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    Form::Index(Box::new([left, index]))
                }
                _ => return Ok(left),
            };
            left = self.node(start, kind)?;
        }
    }

    fn arguments(&mut self) -> Result<Vec<Expression>> {
        self.expect("(")?;
        self.separated(")", Self::assignment)
    }

    fn angled_type(&mut self) -> Result<Box<TypeName>> {
        self.expect("<")?;
        let ty = self.type_name()?;
        self.expect(">")?;
        Ok(Box::new(ty))
    }

    /// An initialiser in braces or in parentheses.
    pub(super) fn list(&mut self) -> Result<Expression> {
        let start = self.peek().span;
        let is_braced = self.eat("{");
        if is_braced && self.sees(".") {
            return Err(outside(self.peek().span, "a designated initialiser"));
        }
        let items =
            if is_braced { self.separated("}", Self::assignment)? } else { self.arguments()? };
        self.node(start, Form::List { items, is_braced })
    }

    fn primary(&mut self) -> Result<Expression> {
        let start = self.peek().span;
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(Expression { span: self.since(start), ..inner });
        }
        let kind = self.atom()?;
        self.node(start, kind)
    }

    fn atom(&mut self) -> Result<Form> {
        let token = self.peek();
        Ok(match token.text {
            _ if token.kind == Kind::Number => literals::number(self.next())?,
            _ if token.kind == Kind::Character => literals::character(self.next())?,
            "true" | "false" => Form::Literal(Integer::BOOL, (self.next().text == "true").into()),
            "static_cast" | "reinterpret_cast" | "const_cast" => {
                let is_static = self.next().text == "static_cast";
                let to = self.angled_type()?;
                self.expect("(")?;
                let value = Box::new(self.expression()?);
                self.expect(")")?;
                Form::Cast { to, is_static, value }
            }
            "[" => self.lambda()?,
            _ if self.eat("nullptr") => Form::Literal(Integer::INT, 0),
            _ if self.sees_type() => {
                let ty = Box::new(self.specifiers()?.ty);
                Form::Construct(ty, Box::new(self.list()?))
            }
            _ if self.sees_identifier() => self.name()?,
            _ => return Err(self.expected("a value")),
        })
    }

    fn name(&mut self) -> Result<Form> {
        let name = self.path()?;
        if self.eat("<") {
            let is_template = self.sees_type() && self.sees_declaration()
                || name.path.starts_with("std::")
                || (self.ahead(1).text == ">" && matches!(self.ahead(2).text, "(" | "::"));
            self.at -= 1;
            if is_template && !has("std::min std::max", &name.path) {
                let error = outside(name.span, format!("the template `{}`", name.path));
                let hint = did_you_mean(&name.path, ["TensorAccessorArgs", "std::min", "std::max"]);
                return Err(hint.into_iter().fold(error, Diagnostic::with_hint));
            }
        }
        Ok(Form::Name(name))
    }

    fn lambda(&mut self) -> Result<Form> {
        let start = self.next().span;
        let captures = self.eat("&");
        if !self.eat("]") {
            return Err(outside(self.peek().span, "a capture other than `[&]`")
                .with_hint("write `[&]`, which captures everything by reference"));
        }
        let span = self.since(start);
        let returns = TypeName {
            base: Base::Auto,
            is_const: false,
            pointee_is_const: None,
            is_reference: false,
            span,
        };
        let mut function = self.signature(Name { path: String::new(), span }, returns)?;
        function.captures = captures;
        function.body = Some((self.block()?, self.previous()));
        Ok(Form::Lambda(function))
    }
}
