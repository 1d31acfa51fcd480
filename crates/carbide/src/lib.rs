//! The compiler from checked Tungsten to instructions. Knows nothing of the layout.
//!
//! `survey` reads the program once, `queues` gives its sockets hardware, `lower` turns it into a
//! control-flow graph over virtual registers, `homes` gives each of those a register or a frame
//! slot, `emit` writes the instructions, and `memory` checks that it all fits. `review` then
//! looks for mistakes that compile.

mod emit;
mod homes;
mod ir;
mod listing;
mod lower;
mod memory;
mod queues;
mod review;
mod survey;
mod tree;

use fabricscope_isa::Kernel;
use fabricscope_model::Budget;
use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::Program;

pub use listing::listing;
pub use review::{Colors, RouterAccess, Transfer, TransferKind, Usage};

/// Compiles a kernel. `whole` is blamed for what concerns no single place in it.
pub fn compile(
    name: &str,
    program: &Program,
    whole: Span,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Kernel, Usage), Diagnostic> {
    memory::check_data(program, whole)?;
    let survey = survey::Survey::of(program);
    let queues = queues::allocate(program, &survey)?;
    let graph = lower::lower(program, &survey, &queues, whole, warnings)?;
    let homes = homes::assign(&graph);
    let frame = memory::frame(program, homes.frame_words);
    let (code, tasks) = emit::emit(&graph, &homes, &frame);
    let total_words = memory::check_total(program, &frame, &code, whole)?;
    let fifos = queues::fifos(program, graph.cursors);
    let kernel = Kernel {
        name: name.to_owned(),
        budget: Budget {
            inputs: queues.inputs.len() as u32,
            outputs: queues.outputs.len() as u32,
            microthreads: graph.microthreads.into(),
            tasks: tasks.len() as u32,
            data_words: program.data_words as u32,
            total_words,
        },
        memory: memory::initial_words(program, &frame),
        objects: memory::objects(program, &frame, total_words),
        cursors: graph.cursors + fifos.len() as u16,
        fifos,
        teardown: graph.teardown,
        inputs: queues.inputs,
        outputs: queues.outputs,
        code,
        tasks,
    };
    Ok((kernel, review::review(program, &survey, warnings)))
}
