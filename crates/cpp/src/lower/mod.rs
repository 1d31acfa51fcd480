//! Checks a kernel and turns it into instructions, in one pass from `kernel_main`.

mod builder;
mod constants;
mod declarations;
mod expressions;
mod functions;
mod initialisers;
mod library;
mod names;
mod objects;
mod statements;
mod types;

use std::collections::BTreeMap;

use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Span};

use self::builder::Builder;
use self::functions::{Callable, Frame};
use self::names::{Entity, Scope};
use self::objects::Object;
use self::types::Type;
use crate::code::{Instruction, Kernel};
use crate::limits::{MAX_CONSTANT_STEPS, MAX_DEPTH, MAX_INSTRUCTIONS, MAX_SIZE, MAX_SLOTS};
use crate::parser::too_deep;
use crate::syntax::{Expression, Statement};
use crate::vocabulary::outside;
use crate::{Result, Target};

/// `top` is the start of the kernel's own file.
pub fn lower(items: &[Statement], target: Target, top: Span) -> Result<Kernel> {
    let mut lowerer = Lowerer::new(target);
    lowerer.statements(items)?;
    let Some(Entity::Object(Object { ty: Type::Callable(main), .. })) =
        lowerer.declared_here("kernel_main")
    else {
        return Err(Diagnostic::error("no-main", top, "the kernel has no `kernel_main`")
            .with_hint("a CPU starts at `void kernel_main()`"));
    };
    let function = lowerer.callables[main].function;
    if let Some(parameter) = function.parameters.first() {
        return Err(Diagnostic::error(
            "no-main",
            parameter.ty.span,
            "`kernel_main` takes no parameters",
        ));
    }
    lowerer.inline(main, Vec::new(), function.name.span)?;
    let end = function.body.as_ref().map_or(top, |it| it.1);
    lowerer.code.emit(Instruction::End, end);
    lowerer.grow(0, end)?;

    let kernel = lowerer.code.kernel.clone();
    // A lambda that is checked now must not take the slots that it captures for its own.
    lowerer.code.allocate(kernel.slots - lowerer.code.mark().slot);
    lowerer.is_checking_uncalled = true;
    lowerer.check_uncalled()?;
    Ok(kernel)
}

pub fn constants(items: &[Statement], target: Target) -> Result<BTreeMap<String, i64>> {
    let mut lowerer = Lowerer::new(target);
    lowerer.statements(items)?;
    let number = |(name, entity): (&str, &Entity)| match entity {
        Entity::Object(object) => Some((name.to_owned(), object.known_integer()? as i64)),
        _ => None,
    };
    Ok(lowerer.scopes[0].entities().filter_map(number).collect())
}

/// Whether the condition of an `#if` holds.
pub fn holds(condition: &Expression) -> Result<bool> {
    let target = Target { cpu: Cpu::Compute, compile_args: &[], constants: &[] };
    Ok(Lowerer::new(target).constant_integer(condition)? != 0)
}

struct Lowerer<'a> {
    target: Target<'a>,
    code: Builder,
    /// Every scope so far, since a lambda may be lowered long after its text.
    scopes: Vec<Scope<'a>>,
    scope: usize,
    declarations: u32,
    callables: Vec<Callable<'a>>,
    frame: Frame,
    /// The functions that are being written out, with their arguments' types.
    open_calls: Vec<(usize, Vec<Type>)>,
    /// The calls so far of functions that are not `constexpr`.
    ordinary_calls: Vec<Span>,
    is_in_handler: bool,
    /// A shared header may hold functions for another CPU.
    is_checking_uncalled: bool,
    depth: u32,
    size: u32,
    constant_steps: u32,
}

impl<'a> Lowerer<'a> {
    fn new(target: Target<'a>) -> Self {
        Self {
            target,
            code: Builder::new(),
            scopes: vec![Scope::default()],
            scope: 0,
            declarations: 0,
            callables: Vec::new(),
            frame: Frame::default(),
            open_calls: Vec::new(),
            ordinary_calls: Vec::new(),
            is_in_handler: false,
            is_checking_uncalled: false,
            depth: 0,
            size: 0,
            constant_steps: MAX_CONSTANT_STEPS,
        }
    }

    fn nested<T>(&mut self, at: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.grow(1, at)?;
        if self.depth == MAX_DEPTH {
            return Err(too_deep(at));
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    /// Counts work, and checks every limit on a kernel's size.
    fn grow(&mut self, work: u32, at: Span) -> Result<()> {
        self.size += work;
        let message = if self.size > MAX_SIZE {
            format!("with every call written out, the kernel has more than {MAX_SIZE} parts")
        } else if self.code.kernel.code.len() > MAX_INSTRUCTIONS {
            format!(
                "with every call written out, the kernel has more than {MAX_INSTRUCTIONS} instructions"
            )
        } else if self.code.kernel.slots > MAX_SLOTS << u32::from(self.is_checking_uncalled) {
            format!("the kernel's variables hold more than {MAX_SLOTS} integers")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error("too-large", at, message))
    }
}

fn local_pointer(at: Span) -> Diagnostic {
    outside(at, "a pointer to a variable").with_hint(
        "pointers point into L1; pass a variable by reference, and an array to `T name[]`",
    )
}
