//! A kernel as it is written.

use fabricscope_source::Span;

use crate::integer::{Integer, Operator};

/// Such as `tiles` or `km::Pattern::of`.
#[derive(Debug, Clone)]
pub struct Name {
    pub path: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Base {
    Void,
    Auto,
    Integer(Integer),
    /// With the argument of `TensorAccessorArgs<N>`.
    Named(Name, Option<std::rc::Rc<Expression>>),
}

#[derive(Debug, Clone)]
pub struct TypeName {
    pub base: Base,
    /// Of a pointer, whether the pointer itself is.
    pub is_const: bool,
    /// For a pointer, whether what it points to is `const`.
    pub pointee_is_const: Option<bool>,
    pub is_reference: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expression {
    pub kind: Form,
    pub span: Span,
    /// It may change a variable, so an operand that was read before it must be kept.
    pub has_effects: bool,
}

#[derive(Debug)]
pub enum Form {
    Literal(Integer, u64),
    Name(Name),
    Unary(Unary, Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    /// `||` is settled by a left side that is `true`, and `&&` by one that is `false`.
    Logical {
        settled_by: bool,
        sides: Box<[Expression; 2]>,
    },
    Assign(Option<Operator>, Box<[Expression; 2]>),
    Step {
        operator: Operator,
        is_postfix: bool,
        target: Box<Expression>,
    },
    Comma(Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Index(Box<[Expression; 2]>),
    Member(Box<Expression>, Name),
    /// With the type in `std::min<T>`.
    Call(Box<Expression>, Option<Box<TypeName>>, Vec<Expression>),
    Cast {
        to: Box<TypeName>,
        is_static: bool,
        value: Box<Expression>,
    },
    /// A type, and a [`Form::List`].
    Construct(Box<TypeName>, Box<Expression>),
    /// An initialiser in braces or in parentheses.
    List {
        items: Vec<Expression>,
        is_braced: bool,
    },
    SizeOfType(Box<TypeName>),
    SizeOf(Box<Expression>),
    Lambda(Box<Function>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Not,
    Complement,
    Dereference,
    Address,
}

#[derive(Debug)]
pub struct Variable {
    /// A parameter's may be empty.
    pub name: Name,
    pub ty: TypeName,
    pub lengths: Vec<Option<Expression>>,
    pub is_constexpr: bool,
    pub is_static: bool,
    pub initialiser: Option<Expression>,
}

#[derive(Debug)]
pub struct Function {
    /// A lambda's is empty.
    pub name: Name,
    pub returns: TypeName,
    pub parameters: Vec<Variable>,
    pub is_constexpr: bool,
    /// Whether it may use the variables of the function around it.
    pub captures: bool,
    /// With its closing brace. A prototype has none.
    pub body: Option<(Vec<Statement>, Span)>,
}

#[derive(Debug)]
pub struct Enumeration {
    pub name: Option<Name>,
    pub is_scoped: bool,
    pub ty: Option<TypeName>,
    pub members: Vec<(Name, Option<Expression>)>,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: Action,
    pub span: Span,
}

#[derive(Debug)]
pub enum Action {
    Expression(Expression),
    Variables(Vec<Variable>),
    Function(Box<Function>),
    Enumeration(Box<Enumeration>),
    Alias(Name, Box<TypeName>),
    Namespace(Option<Name>, Vec<Statement>),
    StaticAssert(Expression, Option<String>),
    Block(Vec<Statement>),
    If(Box<If>),
    Loop(Box<Loop>),
    ForEach(Box<(Variable, Expression, Statement)>),
    Switch(Expression, Vec<Statement>),
    /// Or `default`.
    Case(Option<Expression>),
    Break,
    Continue,
    Return(Option<Expression>),
}

#[derive(Debug)]
pub struct If {
    pub is_constexpr: bool,
    pub first: Option<Statement>,
    pub condition: Expression,
    pub then: Statement,
    pub otherwise: Option<Statement>,
}

/// A `for`, a `while` or a `do`.
#[derive(Debug)]
pub struct Loop {
    pub first: Option<Statement>,
    pub condition: Option<Expression>,
    pub step: Option<Expression>,
    pub tests_first: bool,
    pub body: Statement,
}

/// From the start of one to the end of another, which an `#include` may have put in another file.
pub fn join(first: Span, last: Span) -> Span {
    if first.file == last.file { first.to(last) } else { first }
}

impl TypeName {
    pub fn is_auto(&self) -> bool {
        matches!(self.base, Base::Auto)
    }
}
