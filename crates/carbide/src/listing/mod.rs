//! A kernel as text: its memory, queues, descriptors and instructions.

mod mnemonic;
mod operands;

use fabricscope_isa::{Compute, Condition, Kernel, Op, Operation, Pc, Signal, TaskId};
use fabricscope_model::{Listing, ListingLine, QueueInfo, SourceLine, Tile};
use fabricscope_source::Sources;

use self::mnemonic::mnemonic;
use self::operands::Descriptors;

/// Lists a kernel, with the colors that its queues have on `tile`.
pub fn listing(kernel: &Kernel, tile: Option<&Tile>, sources: &Sources) -> Listing {
    let mut descriptors = Descriptors::new(kernel);
    let code = code(kernel, sources, &mut descriptors);
    let budget = kernel.budget;
    let heading = format!(
        "// {}.w: words of memory {}, tasks {}, microthreads {}",
        kernel.name, budget.total_words, budget.tasks, budget.microthreads
    );
    let queues = tile.map(|tile| queues(kernel, tile)).unwrap_or_default();
    let sections = [vec![heading], data(kernel), queues, descriptors.declarations()];
    let filled = sections.into_iter().filter(|lines| !lines.is_empty());
    let preamble = filled.flat_map(|lines| lines.into_iter().chain([String::new()])).map(plain);
    Listing { lines: preamble.chain(code).collect() }
}

fn plain(text: String) -> ListingLine {
    ListingLine { text, instruction: None }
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
let filter = u8::from(queue.filter.is_some());
        format!("iqueue IQ{id} register(IQ{id}) = {{ .color={color}, .filter={filter}, .doubling={doubling}, }};")
    });
    let outputs = tile.outputs.iter().map(|info| {
        format!("oqueue OQ{0} register(OQ{0}) = {{ .color={1}, }};", info.id, color(info))
    });
    inputs.chain(outputs).collect()
}

fn code(kernel: &Kernel, sources: &Sources, descriptors: &mut Descriptors) -> Vec<ListingLine> {
    let mut is_target = vec![false; kernel.code.len()];
    for instruction in &kernel.code {
        if let Op::Jump { to, .. } = instruction.op {
            is_target[usize::from(to.0)] = true;
        }
    }
    let label =
        |pc: Pc| format!("main_bb{}", is_target[..=pc.0.into()].iter().filter(|&&it| it).count());
    let mut lines = Vec::new();
    for (pc, instruction) in (0..).map(Pc).zip(&kernel.code) {
        let entered = (0..).map(TaskId).zip(&kernel.tasks).filter(|(_, task)| task.entry == pc);
        lines.extend(entered.map(|(id, _)| plain(task_heading(kernel, id))));
        if is_target[usize::from(pc.0)] {
            lines.push(plain(format!("{}:", label(pc))));
        }
        let text = match &instruction.op {
            Op::Compute(compute) => compute_text(compute, descriptors),
            Op::Signal(signal) => signal_text(*signal, ' '),
            Op::Jump { to, when: Condition::Always } => format!("jmp {}", label(*to)),
            Op::Jump { to, when: Condition::Predicate(true) } => format!("jc P0, {}", label(*to)),
            Op::Jump { to, when: Condition::Predicate(false) } => format!("jnc P0, {}", label(*to)),
            Op::Jump { to, when: Condition::ElementsLeft } => format!("jv {}", label(*to)),
            Op::End { .. } => "end".to_owned(),
        };
        let instruction = Some((pc.0, SourceLine::of(instruction.span, sources)));
        lines.push(ListingLine { text: format!("    {text};"), instruction });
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
    let guard = match compute.only_where {
        Some(false) => "![VF0]? ",
        None if compute.operation != Operation::Select => "",
        _ => "[VF0]? ",
    };
    let mut text = format!("{guard}{} {}", mnemonic(compute), descriptors.operands(compute));
    if compute.repeats {
        text += " .endless";
    }
    if let Some(launch) = compute.launch {
        text += &format!(" .utid={}", launch.microthread);
        if let Some(signal) = launch.then {
            text += &format!(" .{}", signal_text(signal, '='));
        }
    }
    text
}
