//! A checked program: what the evaluator runs and the compiler lowers.
//!
//! Names are resolved, params and constants are folded, conversions are explicit, and every
//! access is a word offset from a variable. Calls never recurse, so all storage is static.
//! Operands are evaluated from left to right, and a value before the indices of its target.

use fabricscope_number::{BinaryOp, Filter, Scalar, UnaryOp};
use fabricscope_source::Span;

pub const CONTROL_FLAG: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IteratorId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    /// In the order declared.
    pub sockets: Vec<Socket>,
    pub iterators: Vec<MemoryIterator>,
    /// One for each combination of argument types that a function is called with.
    pub functions: Vec<Function>,
    /// The entry. Endless loops at the top level are arms of a `Parallel` beside the rest.
    pub main: Vec<Stmt>,
    /// The body of `#pragma teardown on`.
    pub teardown: Option<Stmt>,
    /// The words of data, which lies from address 0 in the order declared.
    pub data_words: u64,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    /// The element type. Structs and unions have none: they are rows of words.
    pub scalar: Option<Scalar>,
    /// Slowest first; empty for a single value.
    pub dims: Vec<Dimension>,
    /// The size of the whole variable.
    pub words: u64,
    pub storage: Storage,
    /// Declared outside every block, and so listed in the symbol map.
    pub is_global: bool,
    /// What memory holds before the program starts. Words past these are 0.
    /// The initialiser of a local is an assignment at its declaration instead.
    pub initial: Vec<u16>,
    /// Its `.base` is assigned, so that its name may lead into any array.
    pub is_pointer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dimension {
    /// As written, or `n0`, `n1` and so on.
    pub label: String,
    pub extent: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Data at this word address.
    Data(u64),
    /// Placed by `address(…)`; it takes no room among the data.
    Fixed(u64),
    /// A scalar local, argument or loop index with no address. It is assigned before it is read.
    Value,
    /// An array, struct or union argument, which each call binds to a place of the caller's.
    Reference,
}

/// What values are sent to and received from: a socket, or a FIFO.
#[derive(Clone, Debug)]
pub struct Socket {
    pub name: String,
    pub span: Span,
    /// The input queue that `[[id=N]]` or `[[iq=N]]` pins.
    pub input_queue: Option<u8>,
    /// What `[[dir=…]]` says.
    pub direction: Option<Direction>,
    pub filter: Option<Filter>,
    pub fifo: Option<Fifo>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// A queue in memory, between the threads of one core.
#[derive(Clone, Copy, Debug)]
pub struct Fifo {
    pub memory: VariableId,
    pub address: u64,
    /// Of one or two words.
    pub scalar: Scalar,
    /// In values, and at least 1.
    pub capacity: u32,
}

/// A walk over memory that keeps its place between uses. [`StmtKind::Point`] says where it starts.
#[derive(Clone, Debug)]
pub struct MemoryIterator {
    pub name: String,
    pub span: Span,
    /// Of one or two words.
    pub scalar: Scalar,
    /// One to four, slowest first. Nothing stops the slowest at its count.
    pub dims: Vec<IteratorDimension>,
    /// Declared outside every block.
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IteratorDimension {
    /// At least 1, or 0 for the slowest where its range is endless or not known.
    pub count: u32,
    /// In words.
    pub stride: i64,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<VariableId>,
    /// A function that ends without a `return` gives 0.
    pub result: Option<Scalar>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// `value` has the target's type.
    Assign {
        target: Target,
        value: Expr,
    },
    /// `place <+- value`, with the place's indices evaluated once.
    Accumulate {
        place: Place,
        value: Expr,
    },
    /// `iterator[] <+- value`, which moves the cursor once.
    AccumulateNext {
        iterator: IteratorId,
        value: Expr,
    },
    /// An iterator's declaration, which puts its cursor on its first element. It comes before any
    /// use, and those of global iterators come first in `main`, ahead of its threads.
    Point {
        iterator: IteratorId,
        first: Place,
    },
    /// Gives an iterator a state such as [`ExprKind::State`] gives. Bits from 48 up are ignored.
    Restore {
        iterator: IteratorId,
        state: Expr,
    },
    /// A fault: a stream is used while it is bound to nothing that fits the use.
    UnboundStream,
    /// Assigns a whole struct or union, in rising order of address.
    Copy {
        to: Place,
        from: Place,
        words: u64,
    },
    /// Sends a `u32` as a control wavelet.
    SendControl {
        socket: SocketId,
        word: Expr,
    },
    Flip(SocketId),
    Call(Call),
    /// Never inside a `Parallel` or `Dispatch` of the same function.
    Return(Option<Expr>),
    Block(Vec<Stmt>),
    Parallel(Vec<Stmt>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    For(Box<Loop>),
    Forever(Box<Stmt>),
    /// Takes one whole wavelet, and then runs the body. The argument gets the wavelet's low bits.
    /// A `u64` gets them all, and [`CONTROL_FLAG`] if it is a control wavelet.
    Dispatch {
        socket: SocketId,
        argument: Option<VariableId>,
        body: Box<Stmt>,
    },
    /// Says whether the transfers inside are microthreads.
    Microthreads {
        enabled: bool,
        body: Box<Stmt>,
    },
}

/// `∀index in [start, end) body`. The bounds have the index's type and are evaluated once.
#[derive(Clone, Debug)]
pub struct Loop {
    /// A variable of this loop alone, which the body never assigns.
    pub index: VariableId,
    pub start: Expr,
    /// Absent for `∞`, where the index wraps.
    pub end: Option<Expr>,
    pub body: Stmt,
    /// A loop with steps has an end, and no `For` inside it.
    pub steps: Option<Steps>,
}

/// The `vectorize` attributes. The elements still run in order; the steps only set `lane`.
///
/// A step takes all the elements that are left if those are at most `max_len`, and otherwise
/// `pref_len` of them, or all if that is fewer.
#[derive(Clone, Debug)]
pub struct Steps {
    /// Both are at least 1.
    pub pref_len: u16,
    pub max_len: u16,
    /// An element's position in its step. It has the index's type, and the body never assigns it.
    pub lane: Option<VariableId>,
    /// The same list has `uthread.enable(off)`, without which the body may not use sockets.
    pub allows_sockets: bool,
}

#[derive(Clone, Debug)]
pub enum Target {
    Place(Place),
    /// Sends a value of one or two words.
    Socket(SocketId),
    /// Writes at an iterator's cursor, and moves it on.
    Next(IteratorId),
}

/// The words at `offset + Σ index · stride` in a variable.
#[derive(Clone, Debug)]
pub struct Place {
    pub variable: VariableId,
    /// Fields and constant indices, in words.
    pub offset: i64,
    pub indices: Vec<Index>,
}

#[derive(Clone, Debug)]
pub struct Index {
    /// Of any integer type.
    pub value: Expr,
    /// In words.
    pub stride: u64,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: FunctionId,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Expr),
    Reference(Place),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Scalar,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(u64),
    Load(Place),
    /// Takes as many words as the type has, one or two, low word first.
    Receive(SocketId),
    /// Reads at an iterator's cursor, and moves it on.
    Next(IteratorId),
    /// `iterator.base`: the word address of the cursor, as an `xp`.
    Cursor(IteratorId),
    /// A `u64` with an iterator's first address in bits 15:0, and the elements done above those.
    State(IteratorId),
    /// The word address of a place in memory, as an `xp`.
    Address(Place),
    Unary(UnaryOp, Box<Expr>),
    /// Both operands have one type.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Convert(Box<Expr>),
    /// Between types of one size.
    Bitcast(Box<Expr>),
    /// `?:`, and also `&&` and `||`: a `u1` chooses, and only the chosen side is evaluated.
    Choose {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Call(Call),
}
