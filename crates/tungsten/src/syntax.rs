//! The syntax tree: a program as written, with nothing resolved.

use fabricscope_number::BinaryOp;
use fabricscope_source::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Import(Name),
    Declaration(Box<Declaration>),
    Function(Box<Function>),
    /// `message flush(), scale(sp factor);`
    Messages(Vec<Message>),
    /// `let i in [a, b);`
    Let(Name, Box<Range>),
    /// `iterator z = ∀i ∀j a[j];`
    Iterator {
        name: Name,
        loops: Vec<LoopHead>,
        element: Box<Expr>,
    },
    /// `main { }`
    Main(Vec<Stmt>),
    /// `#pragma teardown on`
    Teardown(Box<Stmt>),
    /// An attribute list or a pragma, and the statement that it applies to.
    Attributed(Vec<Attribute>, Box<Stmt>),
    Block(Vec<Stmt>),
    Parallel(Vec<Stmt>),
    If {
        condition: Box<Expr>,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Box<Expr>,
        body: Box<Stmt>,
    },
    For(Box<LoopHead>, Box<Stmt>),
    Forever(Box<Stmt>),
    Dispatch {
        socket: Name,
        handlers: Vec<Function>,
    },
    Return(Option<Box<Expr>>),
    /// `flip s[];` or `s.flip;`
    Flip(Name),
    /// `reset z;`
    Reset(Name),
    Assign(Box<Assignment>),
    Expr(Box<Expr>),
}

#[derive(Debug)]
pub struct Assignment {
    /// The `wv` of `wv:tx[] <- x`.
    pub sent_as: Option<Name>,
    pub target: Expr,
    /// The operator of `+=`, `<+-` and their kin.
    pub operator: Option<BinaryOp>,
    pub value: Expr,
}

/// `∀i`, `∀i in [a, b)` or `i in [a, b)`.
#[derive(Debug)]
pub struct LoopHead {
    pub index: Name,
    pub range: Option<Range>,
}

#[derive(Debug)]
pub struct Range {
    pub start: Expr,
    /// Absent for `∞`.
    pub end: Option<Expr>,
}

/// `a.b(x)`, `a=x`, or `#pragma a b x`.
#[derive(Debug)]
pub struct Attribute {
    /// With its parts joined by dots.
    pub name: Name,
    pub arguments: Vec<Expr>,
}

#[derive(Debug)]
pub struct Declaration {
    pub role: Role,
    /// Absent for untyped sockets, streams and filters.
    pub ty: Option<Type>,
    pub declarators: Vec<Declarator>,
}

/// What a declaration declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Variable,
    Const,
    Param,
    Typedef,
    Socket,
    Fifo,
    Filter,
    Stream,
}

#[derive(Debug)]
pub enum Type {
    /// A built-in type, a typedef, or `struct tag`.
    Named(Name),
    Record(Record),
}

/// A struct or union with its members.
#[derive(Debug)]
pub struct Record {
    pub is_union: bool,
    pub tag: Option<Name>,
    pub members: Vec<Declaration>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Declarator {
    pub name: Name,
    pub dims: Vec<Dimension>,
    pub attributes: Vec<Attribute>,
    pub address: Option<Expr>,
    pub bank: Option<Expr>,
    pub initialiser: Option<Initialiser>,
}

/// `[n=8]`, `[8]` or `[]`.
#[derive(Debug)]
pub struct Dimension {
    pub label: Option<Name>,
    pub extent: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Initialiser {
    Value(Expr),
    List(Vec<Item>, Span),
}

/// One entry between braces, such as `1.0` or `.mem=buffer`.
#[derive(Debug)]
pub struct Item {
    pub field: Option<Name>,
    pub value: Initialiser,
}

/// A function, or a handler of a `dispatch`.
#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Option<Name>,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Message {
    pub name: Name,
    pub parameters: Vec<Parameter>,
}

#[derive(Debug)]
pub struct Parameter {
    pub is_const: bool,
    pub ty: Type,
    pub name: Name,
    pub dims: Vec<Dimension>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The levels of this tree, which the parser bounds.
    pub height: u32,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(u64),
    Float(f64),
    Text(String),
    Name(String),
    /// `0:sp`
    Typed(Box<Expr>, Name),
    /// `a[i]`
    Index(Box<Expr>, Box<Expr>),
    /// `s[]`: the next value of a socket, FIFO, iterator or stream.
    Next(Box<Expr>),
    Field(Box<Expr>, Name),
    /// Also the built-ins, such as `min`, `control` and `bitcast`.
    Call(Name, Vec<Expr>),
    Cast(Name, Box<Expr>),
    Prefix(Prefix, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Choose {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    /// `!`
    Not,
    /// `~`
    Invert,
    /// `&`
    AddressOf,
    /// `∑`
    Sum,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        use ExprKind::*;
        let below = match &kind {
            Integer(_) | Float(_) | Text(_) | Name(_) => 0,
            Typed(a, _) | Next(a) | Field(a, _) | Cast(_, a) | Prefix(_, a) => a.height,
            Index(a, b) | Binary(_, a, b) | And(a, b) | Or(a, b) => a.height.max(b.height),
            Call(_, arguments) => arguments.iter().map(|a| a.height).max().unwrap_or(0),
            Choose { condition, then, otherwise } => {
                condition.height.max(then.height).max(otherwise.height)
            }
        };
        Self { kind, span, height: below + 1 }
    }

    pub fn mentions(&self, name: &str) -> bool {
        use ExprKind::*;
        match &self.kind {
            Integer(_) | Float(_) | Text(_) => false,
            Name(own) => own == name,
            Typed(a, _) | Next(a) | Field(a, _) | Cast(_, a) | Prefix(_, a) => a.mentions(name),
            Index(a, b) | Binary(_, a, b) | And(a, b) | Or(a, b) => {
                a.mentions(name) || b.mentions(name)
            }
            Call(_, arguments) => arguments.iter().any(|it| it.mentions(name)),
            Choose { condition, then, otherwise } => {
                [condition, then, otherwise].iter().any(|it| it.mentions(name))
            }
        }
    }

    /// The name, if the expression is nothing more.
    pub fn as_name(&self) -> Option<Name> {
        match &self.kind {
            ExprKind::Name(text) => Some(Name { text: text.clone(), span: self.span }),
            _ => None,
        }
    }
}

impl Stmt {
    /// Without the braces around a single statement.
    pub fn unbraced(&self) -> &Self {
        match &self.kind {
            StmtKind::Block(inner) if inner.len() == 1 => inner[0].unbraced(),
            _ => self,
        }
    }

    /// Without the braces and the attributes around it.
    pub fn bare(&self) -> &Self {
        match &self.unbraced().kind {
            StmtKind::Attributed(_, inner) => inner.bare(),
            _ => self.unbraced(),
        }
    }
}

impl Initialiser {
    pub fn span(&self) -> Span {
        match self {
            Self::Value(value) => value.span,
            Self::List(_, span) => *span,
        }
    }
}
