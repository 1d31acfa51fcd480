//! Declarations of data, types, sockets and functions, and attribute lists.

use super::Parser;
use crate::lexer::Kind;
use crate::log::Fallible;
use crate::syntax::{
    Attribute, Declaration, Declarator, Dimension, Expr, Function, Initialiser, Item, Message,
    Parameter, Record, Role, StmtKind, Type,
};

const DECLARATION_HINT: &str = "a declaration is a type and then a name, as in `sp x[8];`";
const ATTRIBUTE_HINT: &str = "attributes are written `[[name(value), name=value]]`";

const ROLES: [(&str, Role); 7] = [
    ("const", Role::Const),
    ("param", Role::Param),
    ("typedef", Role::Typedef),
    ("socket", Role::Socket),
    ("fifo", Role::Fifo),
    ("filter", Role::Filter),
    ("stream", Role::Stream),
];

impl Parser<'_> {
    pub(super) fn declaration_statement(&mut self) -> Fallible<StmtKind> {
        Ok(StmtKind::Declaration(Box::new(self.declaration()?)))
    }

    /// Whether a word ends its line, and what begins the next is plainly a statement of its own.
    pub(super) fn is_at_stray_word(&self) -> bool {
        let is_role = |ahead| ROLES.iter().any(|role| role.0 == self.spelling(ahead));
        let gap = self.token(0).range.end..self.token(1).range.start;
        let goes_on = match self.kind(2) {
            Kind::Name => is_role(1) || self.kind(3) == Kind::LeftParen,
            kind => !matches!(kind, Kind::LeftBrace | Kind::LeftParen),
        };
        !goes_on && !is_role(0) && self.text[gap].contains('\n')
    }

    fn declaration(&mut self) -> Fallible<Declaration> {
        let leading = self.role();
        let is_untyped = matches!(leading, Some(Role::Socket | Role::Stream | Role::Filter));
        let ty = if is_untyped { None } else { Some(self.ty()?) };
        let role = leading.or_else(|| self.role()).unwrap_or(Role::Variable);
        let mut declarators = Vec::new();
        if self.at(Kind::Name) || !matches!(ty, Some(Type::Record(_))) {
            declarators.push(self.declarator(role)?);
            while self.eat(Kind::Comma) {
                declarators.push(self.declarator(role)?);
            }
        }
        self.semicolon().map(|()| Declaration { role, ty, declarators })
    }

    fn role(&mut self) -> Option<Role> {
        let (_, role) = ROLES
            .into_iter()
            .find(|role| role.0 == self.spelling(0) && self.kind(1) == Kind::Name)?;
        self.advance();
        Some(role)
    }

    fn ty(&mut self) -> Fallible<Type> {
        let start = self.span();
        let is_union = self.eat_word("union");
        if !is_union && !self.eat_word("struct") {
            return self.name(DECLARATION_HINT).map(Type::Named);
        }
        let tag = if self.at(Kind::LeftBrace) { None } else { Some(self.name(DECLARATION_HINT)?) };
        match tag {
            Some(tag) if !self.at(Kind::LeftBrace) => Ok(Type::Named(tag)),
            _ => {
                let span = self.span_from(start);
                Ok(Type::Record(Record { is_union, tag, members: self.members()?, span }))
            }
        }
    }

    fn members(&mut self) -> Fallible<Vec<Declaration>> {
        self.advance();
        self.descend()?;
        let mut members = Vec::new();
        while !self.eat(Kind::RightBrace) {
            members.push(self.declaration()?);
        }
        self.ascend();
        Ok(members)
    }

    fn declarator(&mut self, role: Role) -> Fallible<Declarator> {
        let spelling = self.spelling(0);
        let name = self.name(DECLARATION_HINT)?;
        if role == Role::Typedef {
            self.type_names.insert(spelling);
        } else {
            self.type_names.remove(spelling);
        }
        if self.at(Kind::LeftParen) {
            return Err(self.unexpected("`;`", "a function is written `function name(…) { … }`"));
        }
        let dims = self.dimensions()?;
        let attributes = if self.at_attributes(0) { self.attributes()? } else { Vec::new() };
        let bank = self.placement("bank")?;
        let address = self.placement("address")?;
        let bank = if bank.is_some() { bank } else { self.placement("bank")? };
        let is_initialised = self.eat(Kind::Equals) || self.eat(Kind::Arrow);
        let initialiser = if is_initialised { Some(self.initialiser()?) } else { None };
        Ok(Declarator { name, dims, attributes, address, bank, initialiser })
    }

    fn dimensions(&mut self) -> Fallible<Vec<Dimension>> {
        let mut dims = Vec::new();
        while self.at(Kind::LeftBracket) && !self.at_attributes(0) {
            dims.push(self.dimension()?);
        }
        Ok(dims)
    }

    fn dimension(&mut self) -> Fallible<Dimension> {
        const HINT: &str = "each dimension has its own brackets, as in `a[n=4][m=8]`";
        let start = self.advance();
        let has_label = self.at(Kind::Name) && self.kind(1) == Kind::Equals;
        let label = if has_label { Some(self.name(HINT)?) } else { None };
        let has_extent = self.eat(Kind::Equals) || !self.at(Kind::RightBracket);
        let extent = if has_extent { Some(self.expression()?) } else { None };
        self.expect(Kind::RightBracket, "`]`", HINT)?;
        Ok(Dimension { label, extent, span: self.span_from(start) })
    }

    /// `address(…)` or `bank(…)`.
    fn placement(&mut self, word: &str) -> Fallible<Option<Expr>> {
        if self.kind(1) != Kind::LeftParen || !self.eat_word(word) {
            return Ok(None);
        }
        self.parenthesised().map(Some)
    }

    fn initialiser(&mut self) -> Fallible<Initialiser> {
        let start = self.span();
        if !self.eat(Kind::LeftBrace) {
            return self.expression().map(Initialiser::Value);
        }
        self.descend()?;
        let mut items = Vec::new();
        while self.list_goes_on(Kind::RightBrace, items.is_empty())? {
            items.push(self.item()?);
        }
        self.ascend();
        Ok(Initialiser::List(items, self.span_from(start)))
    }

    fn item(&mut self) -> Fallible<Item> {
        const HINT: &str = "a field is given as `.name=value`";
        let field = if self.eat(Kind::Dot) { Some(self.name(HINT)?) } else { None };
        if field.is_some() {
            self.expect(Kind::Equals, "`=`", HINT)?;
        }
        Ok(Item { field, value: self.initialiser()? })
    }

    /// After `function` or `inline`. Whether to inline is left to the compiler.
    pub(super) fn function(&mut self) -> Fallible<StmtKind> {
        if self.kind(1) == Kind::Name {
            self.eat_word("function");
        }
        let function = self.signature_and_body("write `function name(sp x) { … }`")?;
        Ok(StmtKind::Function(Box::new(function)))
    }

    pub(super) fn messages(&mut self) -> Fallible<StmtKind> {
        let mut messages = Vec::new();
        while messages.is_empty() || self.eat(Kind::Comma) {
            messages.push(self.signature("write `message flush(), scale(sp factor);`")?);
        }
        self.semicolon().map(|()| StmtKind::Messages(messages))
    }

    fn signature(&mut self, hint: &str) -> Fallible<Message> {
        let name = self.name(hint)?;
        self.expect(Kind::LeftParen, "`(`", hint)?;
        let mut parameters = Vec::new();
        while self.list_goes_on(Kind::RightParen, parameters.is_empty())? {
            parameters.push(self.parameter()?);
        }
        Ok(Message { name, parameters })
    }

    pub(super) fn signature_and_body(&mut self, hint: &str) -> Fallible<Function> {
        let Message { name, parameters } = self.signature(hint)?;
        let has_result = self.eat(Kind::Returns);
        let result = if has_result { Some(self.name("`->` is followed by a type")?) } else { None };
        let body = self.block()?;
        Ok(Function { span: self.span_from(name.span), name, parameters, result, body })
    }

    fn parameter(&mut self) -> Fallible<Parameter> {
        let is_const = self.eat_const();
        let ty = self.ty()?;
        let is_const = is_const || self.eat_const();
        self.type_names.remove(self.spelling(0));
        let name = self.name("a parameter is a type and then a name, as in `sp x`")?;
        Ok(Parameter { is_const, ty, name, dims: self.dimensions()? })
    }

    fn eat_const(&mut self) -> bool {
        self.kind(1) == Kind::Name && self.eat_word("const")
    }

    pub(super) fn at_attributes(&self, ahead: usize) -> bool {
        self.kind(ahead) == Kind::LeftBracket && self.kind(ahead + 1) == Kind::LeftBracket
    }

    pub(super) fn attributes(&mut self) -> Fallible<Vec<Attribute>> {
        self.next += 2;
        let mut attributes = vec![self.attribute()?];
        while self.eat(Kind::Comma) {
            attributes.push(self.attribute()?);
        }
        self.expect(Kind::RightBracket, "`]]`", ATTRIBUTE_HINT)?;
        self.expect(Kind::RightBracket, "`]]`", ATTRIBUTE_HINT)?;
        Ok(attributes)
    }

    fn attribute(&mut self) -> Fallible<Attribute> {
        let mut name = self.name(ATTRIBUTE_HINT)?;
        while self.eat(Kind::Dot) {
            let part = self.name(ATTRIBUTE_HINT)?;
            name.text.extend([".", &part.text]);
            name.span = name.span.to(part.span);
        }
        let arguments = match self.kind(0) {
            Kind::LeftParen => self.arguments()?,
            _ if self.eat(Kind::Equals) => vec![self.expression()?],
            _ => Vec::new(),
        };
        Ok(Attribute { name, arguments })
    }
}
