//! The syntax tree: a layout as written.

use fabricscope_source::Span;

use crate::operator::Operator;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub enum Stmt<'a> {
    Include(Name<'a>),
    /// `let name = value`, or the same without `let`.
    Let(Name<'a>, Expr<'a>),
    Define(Function<'a>),
    Expr(Expr<'a>),
}

#[derive(Debug)]
pub struct Function<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Name<'a>>,
    pub body: Vec<Stmt<'a>>,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
    /// The levels of this tree, which the parser bounds.
    pub height: u32,
}

#[derive(Debug)]
pub enum ExprKind<'a> {
    Integer(i64),
    Float(f64),
    Text(&'a str),
    Name(&'a str),
    /// `@idx`, which `arrayplace` replaces.
    Placeholder(&'a str),
    Rule(Box<Rule>),
    List(Vec<Entry<'a>>),
    Call(Name<'a>, Vec<Expr<'a>>),
    /// `r : f(a)`, as the name `r` and the call `f(r a)`.
    Update(Name<'a>, Box<Expr<'a>>),
    /// `-x` is `0 - x` and `!x` is `0 == x`.
    Binary(Operator, Box<Expr<'a>>, Box<Expr<'a>>),
}

/// `value` or `key:value`.
#[derive(Debug)]
pub struct Entry<'a> {
    pub key: Option<Name<'a>>,
    pub value: Expr<'a>,
}

impl<'a> Expr<'a> {
    pub fn new(kind: ExprKind<'a>, span: Span) -> Self {
        let below = match &kind {
            ExprKind::List(entries) => entries.iter().map(|entry| entry.value.height).max(),
            ExprKind::Call(_, arguments) => arguments.iter().map(|argument| argument.height).max(),
            ExprKind::Update(_, call) => Some(call.height),
            ExprKind::Binary(_, left, right) => Some(left.height.max(right.height)),
            _ => None,
        };
        Self { kind, span, height: below.unwrap_or(0) + 1 }
    }
}
