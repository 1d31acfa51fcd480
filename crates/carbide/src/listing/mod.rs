//! A kernel as text: its memory, queues, descriptors and instructions.

mod mnemonic;
mod operands;

use std::collections::BTreeSet;

use fabricscope_isa::{Compute, Kernel, Op, Pc, Signal, TaskId};
use fabricscope_model::{QueueInfo, Tile};
use fabricscope_source::Sources;

use self::mnemonic::mnemonic;
use self::operands::Descriptors;

/// The column at which an instruction's source line is given.
const COMMENT_COLUMN: usize = 60;

/// Lists a kernel, with the colors that its queues have on `tile`.
pub fn listing(kernel: &Kernel, tile: &Tile, sources: &Sources) -> String {
    let mut descriptors = Descriptors::new(kernel);
    let code = code(kernel, sources, &mut descriptors);
    let budget = kernel.budget;
    let heading = format!(
        "// {}.w: {} words of memory, {} tasks, {} microthreads",
        kernel.name, budget.total_words, budget.tasks, budget.microthreads
    );
    let sections =
        [vec![heading], data(kernel), queues(kernel, tile), descriptors.declarations(), code];
    let filled = sections.iter().filter(|lines| !lines.is_empty());
    filled.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn data(kernel: &Kernel) -> Vec<String> {
    let objects = kernel.objects.iter().filter(|object| object.words > 0);
    objects
        .map(|it| {
            format!("data {} = {{ .address={}, .words={}, }};", it.name, it.address, it.words)
        })
        .collect()
}

fn queues(kernel: &Kernel, tile: &Tile) -> Vec<String> {
    let color =
        |info: &QueueInfo| info.color.map_or("none".to_owned(), |color| color.0.to_string());
    let inputs = kernel.inputs.iter().zip(&tile.inputs).map(|(queue, info)| {
        let (id, color, doubling) = (queue.id, color(info), u8::from(queue.doubled));
        format!("iqueue IQ{id} register(IQ{id}) = {{ .color={color}, .filter=0, .doubling={doubling}, }};")
    });
    let outputs = tile.outputs.iter().map(|info| {
        format!("oqueue OQ{0} register(OQ{0}) = {{ .color={1}, }};", info.id, color(info))
    });
    inputs.chain(outputs).collect()
}

fn code(kernel: &Kernel, sources: &Sources, descriptors: &mut Descriptors) -> Vec<String> {
    let targets: BTreeSet<Pc> = (kernel.code.iter())
        .filter_map(|instruction| match instruction.op {
            Op::Jump { to, .. } => Some(to),
            _ => None,
        })
        .collect();
    let label = |pc: Pc| format!("bb{}", targets.range(..pc).count() + 1);
    let mut lines = Vec::new();
    for (pc, instruction) in (0..).map(Pc).zip(&kernel.code) {
        let entered = (0..).map(TaskId).zip(&kernel.tasks).filter(|(_, task)| task.entry == pc);
        lines.extend(entered.map(|(id, _)| task_heading(kernel, id)));
        if targets.contains(&pc) {
            lines.push(format!("{}:", label(pc)));
        }
        let text = match &instruction.op {
            Op::Compute(compute) => compute_text(compute, descriptors),
            Op::Signal(signal) => signal_text(*signal, ' '),
            Op::Jump { to, when: None } => format!("jmp {}", label(*to)),
            Op::Jump { to, when: Some(true) } => format!("jc P0, {}", label(*to)),
            Op::Jump { to, when: Some(false) } => format!("jnc P0, {}", label(*to)),
            Op::End { .. } => "end".to_owned(),
        } + ";";
        let (file, line) = (sources.name(instruction.span.file), sources.line(instruction.span));
        lines.push(format!("    {text:<COMMENT_COLUMN$} //@{file}:{line}"));
    }
    lines
}

fn task_heading(kernel: &Kernel, id: TaskId) -> String {
    let task = kernel.task(id);
    let mut heading = format!("task {}", task_name(id));
    if let Some(input) = task.handles {
        heading += &format!(" on(IQ{})", kernel.inputs[usize::from(input)].id);
    }
    if kernel.teardown == Some(id) {
        heading += " on(teardown)";
    }
    heading + if task.starts_blocked { " blocked:" } else { ":" }
}

fn task_name(id: TaskId) -> String {
    if id == TaskId::MAIN { "main".to_owned() } else { format!("task{}", id.0) }
}

fn signal_text(signal: Signal, separator: char) -> String {
    let (verb, task) = match signal {
        Signal::Activate(task) => ("activate", task),
        Signal::Unblock(task) => ("unblock", task),
        Signal::Block(task) => ("block", task),
    };
    format!("{verb}{separator}{}", task_name(task))
}

fn compute_text(compute: &Compute, descriptors: &mut Descriptors) -> String {
    let mut text = format!("{} {}", mnemonic(compute), descriptors.operands(compute));
    if let Some(launch) = compute.launch {
        text += &format!(" .utid={}", launch.microthread);
        if let Some(signal) = launch.then {
            text += &format!(" .{}", signal_text(signal, '='));
        }
    }
    text
}
