//! From checked statements to the control-flow graph. Every call is inlined.

mod address;
mod blocks;
mod call;
mod cursor;
mod expr;
mod flow;
mod form;
mod offset;
mod steps;
mod stream;
mod threads;
mod vector;

use std::collections::BTreeMap;
use std::ops::Range;

use fabricscope_isa::{MAX_TASKS, MEMORY_WORDS, MICROTHREADS};
use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::{Program, VariableId};

use self::call::Exit as CallExit;
use self::cursor::{Holder, Pointed};
use self::offset::{Known, OpenLoop};
use crate::ir::{BlockId, Graph, Value};
use crate::memory::INSTRUCTION_WORDS;
use crate::queues::Queues;
use crate::survey::{Survey, Transfers};

/// How deep statements, expressions and the calls inside them may nest together.
const MAX_DEPTH: u32 = 400;
/// More instructions than this cannot fit a PE.
const MAX_STEPS: u32 = MEMORY_WORDS / INSTRUCTION_WORDS;
/// Inlining can multiply a program without making instructions, so its visits are limited too.
const MAX_VISITS: u32 = 1_000_000;

struct Lowering<'a, 'p> {
    program: &'p Program,
    survey: &'a Survey<'p>,
    queues: &'a Queues,
    warnings: &'a mut Vec<Diagnostic>,
    graph: Graph,
    /// Where steps go. Absent where control cannot come, and after an error.
    current: Option<BlockId>,
    /// For each block, whether anything leads to it.
    is_entered: Vec<bool>,
    /// The statement in hand.
    span: Span,
    /// The values and the references of the function in hand.
    bindings: BTreeMap<VariableId, Value>,
    call_exit: Option<CallExit>,
    pointed: Vec<Pointed>,
    /// For each descriptor register that is in use.
    holders: Vec<Holder>,
    /// Address arithmetic that this block has already done.
    known: Vec<Known>,
    /// Outermost first.
    loops: Vec<OpenLoop>,
    thread: Thread,
    /// The block that launched the newest microthread, and the one that continues it.
    last_launch: Option<(BlockId, BlockId)>,
    /// Control cannot come here because of a loop that never ends, and not a `return`.
    is_after_endless: bool,
    depth: u32,
    steps: u32,
    visits: u32,
    error: Option<Diagnostic>,
}

/// How the code in hand runs its transfers.
#[derive(Clone)]
struct Thread {
    transfers: Transfers,
    /// Its own microthread comes first; those of arms inside it follow.
    microthreads: Range<u8>,
    /// The next receive is the first of an endless loop.
    may_rest: bool,
}

pub fn lower<'p>(
    program: &'p Program,
    survey: &Survey<'p>,
    queues: &Queues,
    whole: Span,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Graph, Diagnostic> {
    let mut lowering = Lowering {
        program,
        survey,
        queues,
        warnings,
        graph: Graph::default(),
        current: None,
        is_entered: Vec::new(),
        span: program.main.first().map_or(whole, |stmt| stmt.span),
        bindings: BTreeMap::new(),
        call_exit: None,
        pointed: Vec::new(),
        holders: Vec::new(),
        loops: Vec::new(),
        known: Vec::new(),
        thread: Thread {
            transfers: Transfers::Inline,
            microthreads: 0..MICROTHREADS,
            may_rest: false,
        },
        last_launch: None,
        is_after_endless: false,
        depth: 0,
        steps: 0,
        visits: 0,
        error: None,
    };
    lowering.program();
    let tasks = lowering.graph.tasks.len();
    match lowering.error {
        Some(error) => Err(error),
        None if tasks > MAX_TASKS => {
            let message =
                format!("the kernel needs {tasks} tasks, and the task table holds {MAX_TASKS}");
            Err(Diagnostic::error("too-many-tasks", whole, message).with_hint(
                "each arm of a `parallel`, and each further transfer in it, takes a task; \
                 put repeated blocks in a loop",
            ))
        }
        None => Ok(lowering.graph),
    }
}

impl Lowering<'_, '_> {
    fn program(&mut self) {
        self.start_task();
        self.sequence(&self.program.main);
        self.span = self.program.main.last().map_or(self.span, |stmt| stmt.span);
        self.end_task(true);

        if let Some(handler) = &self.program.teardown {
            let microthreads = self.graph.microthreads..MICROTHREADS;
            self.thread = Thread { transfers: Transfers::Inline, microthreads, may_rest: false };
            self.graph.teardown = Some(self.start_task());
            self.stmt(handler);
            self.end_task(false);
        }
    }

    /// Goes one level deeper, unless that passes a limit. [`Self::ascend`] must follow a success.
    fn descend(&mut self) -> bool {
        self.visits += 1;
        if self.depth == MAX_DEPTH {
            let message =
                format!("with its calls inlined, this nests over {MAX_DEPTH} levels deep");
            self.fail("nesting-too-deep", message, "call fewer functions from inside one another");
        } else if self.steps > MAX_STEPS || self.visits > MAX_VISITS {
            let message =
                "with its calls inlined, the code is larger than a PE's memory".to_owned();
            self.fail("memory-exceeded", message, "call large functions from fewer places");
        }
        self.depth += u32::from(self.error.is_none());
        self.error.is_none()
    }

    fn ascend(&mut self) {
        self.depth -= 1;
    }

    fn fail(&mut self, code: &'static str, message: String, hint: &str) {
        self.error.get_or_insert(Diagnostic::error(code, self.span, message).with_hint(hint));
    }

    /// A function's warnings would otherwise come once for each call.
    fn warn(&mut self, warning: Diagnostic) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
