//! Variables, functions, enumerations, aliases and namespaces.

use super::Parser;
use super::types::Specifiers;
use crate::Result;
use crate::lexer::Kind;
use crate::preprocessor::Token;
use crate::syntax::{Action, Base, Enumeration, Function, Name, Statement, TypeName, Variable};
use crate::vocabulary::{foreign_keyword, outside};

impl Parser<'_> {
    /// What may stand outside a function.
    pub(super) fn item(&mut self) -> Result<Statement> {
        self.skip_attributes()?;
        let start = self.peek().span;
        let kind = match self.peek().text {
            ";" => self.expect(";").map(|()| Action::Variables(Vec::new()))?,
            "namespace" => self.namespace()?,
            _ if self.sees_keyword_declaration() => self.keyword_declaration()?,
            _ if self.sees_type() || self.sees_identifier() => self.function_or_variables()?,
            _ => return Err(self.expected("a declaration")),
        };
        Ok(Statement { kind, span: self.since(start) })
    }

    fn namespace(&mut self) -> Result<Action> {
        self.next();
        let name = if self.sees("{") { None } else { Some(self.identifier()?) };
        self.expect("{")?;
        let mut items = Vec::new();
        while !self.eat("}") {
            items.push(self.nested(Self::item)?);
        }
        Ok(Action::Namespace(name, items))
    }

    pub(super) fn sees_keyword_declaration(&self) -> bool {
        matches!(self.peek().text, "enum" | "using" | "typedef" | "static_assert")
    }

    pub(super) fn keyword_declaration(&mut self) -> Result<Action> {
        let keyword = self.next();
        let action = match keyword.text {
            "enum" => self.enumeration()?,
            "static_assert" => self.static_assert()?,
            "typedef" => {
                let ty = self.type_name()?;
                Action::Alias(self.new_type()?, Box::new(ty))
            }
            _ if self.ahead(1).text == "=" => {
                let name = self.new_type()?;
                self.next();
                Action::Alias(name, Box::new(self.type_name()?))
            }
            _ => {
                return Err(outside(keyword.span, "`using`, other than for a type's alias,")
                    .with_hint("write each name in full, as in `km::Stream`"));
            }
        };
        self.expect(";")?;
        Ok(action)
    }

    fn new_type(&mut self) -> Result<Name> {
        let name = self.identifier()?;
        self.types.insert(name.path.clone());
        Ok(name)
    }

    fn enumeration(&mut self) -> Result<Action> {
        let is_scoped = self.eat("class") || self.eat("struct");
        let name = if is_scoped || self.sees_identifier() { Some(self.new_type()?) } else { None };
        let ty = if self.eat(":") { Some(self.type_name()?) } else { None };
        self.expect("{")?;
        let members = self.separated("}", |parser| {
            let name = parser.identifier()?;
            Ok((name, if parser.eat("=") { Some(parser.assignment()?) } else { None }))
        })?;
        if self.sees_identifier() && self.ahead(1).text == ";" {
            return Err(outside(self.peek().span, "a variable after an enumeration's braces"));
        }
        Ok(Action::Enumeration(Box::new(Enumeration { name, is_scoped, ty, members })))
    }

    fn static_assert(&mut self) -> Result<Action> {
        self.expect("(")?;
        let condition = self.assignment()?;
        let mut message = self.eat(",").then(String::new);
        while let Some(message) = message.as_mut().filter(|_| self.peek().kind == Kind::Text) {
            let quoted = self.next().text;
            *message += &quoted[1..quoted.len() - 1];
        }
        self.expect(")")?;
        Ok(Action::StaticAssert(condition, message))
    }

    fn function_or_variables(&mut self) -> Result<Action> {
        let specifiers = self.specifiers()?;
        let declarator = self.at;
        let returns = self.indirection(specifiers.ty.clone())?;
        let name = self.identifier()?;
        if name.path == "MAIN" {
            return Err(outside(name.span, "`MAIN`").with_hint("write `void kernel_main()`"));
        }
        if !self.sees_parameters() && !self.sees_body_after_parentheses() {
            self.at = declarator;
            return self.variables(&specifiers);
        }
        let mut function = self.signature(name, returns)?;
        function.is_constexpr = specifiers.is_constexpr;
        if !self.eat(";") {
            function.body = Some((self.block()?, self.previous()));
        }
        Ok(Action::Function(function))
    }

    /// Tells `f(uint32_t tiles)` from `pair(kA, kB)`.
    fn sees_parameters(&mut self) -> bool {
        if !self.eat("(") {
            return false;
        }
        let Token { text, span, .. } = self.peek();
        let sees = text == ")"
            || foreign_keyword(text, span).is_some()
            || self.sees_declaration()
            || (text, self.ahead(1).text) == ("[", "[");
        self.at -= 1;
        sees
    }

    /// Parameters whose first type is misspelt look like a product, until the body comes.
    fn sees_body_after_parentheses(&self) -> bool {
        let mut rest = self.tokens[self.at..].iter().map(|it| it.text);
        self.sees("(")
            && rest.find(|it| matches!(*it, ")" | "[")) == Some(")")
            && rest.next() == Some("{")
    }

    /// A function or a lambda from its parameters to its body, which is left to the caller.
    pub(super) fn signature(&mut self, name: Name, mut returns: TypeName) -> Result<Box<Function>> {
        let has_parameters = self.eat("(");
        let mut parameters =
            if has_parameters { self.separated(")", Self::parameter)? } else { Vec::new() };
        let is_void =
            |it: &TypeName| matches!(it.base, Base::Void) && it.pointee_is_const.is_none();
        if matches!(parameters.as_slice(), [only] if is_void(&only.ty) && only.name.path.is_empty())
        {
            parameters.clear();
        }
        while self.eat("noexcept") || self.eat("mutable") || self.eat("constexpr") {}
        if self.eat("->") {
            returns = self.type_name()?;
        }
        if returns.is_reference {
            return Err(outside(returns.span, "returning a reference"));
        }
        Ok(Box::new(Function {
            name,
            returns,
            parameters,
            is_constexpr: true,
            captures: true,
            body: None,
        }))
    }

    fn parameter(&mut self) -> Result<Variable> {
        self.skip_attributes()?;
        let specifiers = self.specifiers()?;
        let parameter = self.declarator(&specifiers, true)?;
        if self.sees("=") {
            return Err(outside(self.peek().span, "a default argument"));
        }
        Ok(parameter)
    }

    /// A variable up to its initialiser.
    pub(super) fn declarator(
        &mut self,
        shared: &Specifiers,
        may_lack_name: bool,
    ) -> Result<Variable> {
        let ty = self.indirection(shared.ty.clone())?;
        let name = match self.peek().text {
            "," | ")" if may_lack_name => Name { path: String::new(), span: ty.span },
            "[" => return Err(outside(self.peek().span, "a structured binding")),
            "(" if matches!(self.ahead(1).text, "*" | "&") => {
                return Err(outside(self.peek().span, "a declarator in parentheses")
                    .with_hint("`auto&` takes an array, and `auto` a function"));
            }
            _ => self.identifier()?,
        };
        let mut lengths = Vec::new();
        while self.eat("[") {
            if lengths.len() == 4 {
                return Err(outside(self.previous(), "an array of more than four dimensions"));
            }
            lengths.push(if self.sees("]") { None } else { Some(self.assignment()?) });
            self.expect("]")?;
        }
        let &Specifiers { is_constexpr, is_static, .. } = shared;
        Ok(Variable { name, ty, lengths, is_constexpr, is_static, initialiser: None })
    }

    /// The rest of a declaration, with its semicolon.
    pub(super) fn variables(&mut self, specifiers: &Specifiers) -> Result<Action> {
        let mut variables = Vec::new();
        loop {
            let mut variable = self.declarator(specifiers, false)?;
            if self.sees_parameters() && (self.ahead(1).text, self.ahead(2).text) != (")", ";") {
                return Err(outside(variable.name.span, "a function inside a function")
                    .with_hint("is a `}` missing above? If not, write a `[&]` lambda"));
            }
            variable.initialiser = match self.peek().text {
                "(" | "{" => Some(self.nested(Self::list)?),
                _ if self.eat("=") => Some(self.assignment()?),
                _ => None,
            };
            variables.push(variable);
            if !self.eat(",") {
                self.expect(";")?;
                return Ok(Action::Variables(variables));
            }
        }
    }
}
