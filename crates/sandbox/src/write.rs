//! A sketch as Paint and Tungsten. Saved work is read back by these very lines, so their wording
//! is a format: `tests/formats` has a sample.

use fabricscope_lesson::{File, Program, ROWS_FILE};
use fabricscope_model::{Pe, Port};

use crate::{Action, Count, Deed, Rule, Sketch};

pub const LAYOUT: &str = "bench.paint";
const REFERENCE: &str = "reference.w";
pub const LAYOUT_HEADING: &str = "(* Sandbox. Routes that you draw, with no code. *)";
const REFERENCE_HEADING: &str = "// Numbers the values that the sandbox's PEs send.";
/// The first row's messages are longer than a hop's buffers, and the second's fit into them.
const ROWS: &str = "long   N=40\nshort  N=4\n";

impl Sketch {
    /// Takes the place of `earlier` in a program. Its rows, and a reference that is its author's
    /// own, stay as they are.
    pub fn write(&self, earlier: Option<&Sketch>, program: &Program) -> Program {
        let mut written = Program { files: self.files(), data: program.data.clone() };
        let stale = earlier.map(Sketch::files).unwrap_or_default();
        for File { name, text } in &program.files {
            if written.text(name).is_none() && stale.iter().all(|it| it.name != *name) {
                written.write(name, text.clone());
            }
        }
        if written.text(REFERENCE).is_none_or(|text| text.starts_with(REFERENCE_HEADING)) {
            written.write(REFERENCE, self.reference());
        }
        if written.text(ROWS_FILE).is_none() {
            written.write(ROWS_FILE, ROWS.to_owned());
        }
        written
    }

    /// The layout and the kernels.
    pub(crate) fn files(&self) -> Vec<File> {
        let kernels = self.scripts.iter().map(|(&pe, script)| File {
            name: format!("{}.w", kernel_name(pe)),
            text: kernel(script),
        });
        [File { name: LAYOUT.to_owned(), text: self.layout() }].into_iter().chain(kernels).collect()
    }

    fn layout(&self) -> String {
        let mut text = format!("{LAYOUT_HEADING}\n\n");
        let mut parts = vec![format!("rect(0 0 {} {})", self.width, self.height)];
        for color in self.colors() {
            text += &format!("let {color} = color()\n");
            let paint = |pe: Pe| {
                let rule = rule(&self.rules[&(color, pe)]);
                format!("    paint(tile({} {}) {color} [{rule}])\n", pe.x, pe.y)
            };
            let rules: String = self.downstream(color).into_iter().map(paint).collect();
            if !rules.is_empty() {
                text += &format!("let route_{color} = union(\n{rules})\n");
                parts.push(format!("route_{color}"));
            }
            text += "\n";
        }
        for (&pe, script) in &self.scripts {
            let (name, Pe { x, y }) = (kernel_name(pe), pe);
            let mut bindings: Vec<_> = sockets(script).map(|it| format!("{it}:{it}")).collect();
            bindings.extend(uses_variable(script).then(|| "N:N".to_owned()));
            let bindings = bindings.join(" ");
            text += &format!("let {name} = tile({x} {y}) : name('{name})\n");
            text += &format!("{name} : code('{name} [{bindings}])\n\n");
            parts.push(name);
        }
        let parts: String = parts.iter().map(|part| format!("    {part}\n")).collect();
        format!("{text}union(\n{parts})\n")
    }

    /// The PEs that a color has a rule on, in the order in which its wavelets pass them.
    fn downstream(&self, color: char) -> Vec<Pe> {
        let own = || self.rules.iter().filter(|(key, _)| key.0 == color);
        let senders = own().filter(|(_, rule)| rule.positions[0].input == Port::Core);
        let mut waiting: Vec<Pe> = senders.chain(own()).map(|(key, _)| key.1).collect();
        waiting.reverse();
        let mut order = Vec::new();
        while let Some(pe) = waiting.pop() {
            if let Some(rule) = self.rules.get(&(color, pe)).filter(|_| !order.contains(&pe)) {
                order.push(pe);
                let exits = rule.positions.iter().rev().flat_map(|it| it.outputs.iter());
                waiting.extend(exits.filter_map(|port| pe.neighbour(port)));
            }
        }
        order
    }

    fn reference(&self) -> String {
        let mut lines = Vec::new();
        for (&pe, script) in &self.scripts {
            for (index, action) in script.iter().enumerate() {
                if let Deed::Send(_, count) = action.deed {
                    let (name, array) = (kernel_name(pe), array(script, index));
                    let first = 100 * lines.len() + 1;
                    lines.push(format!(
                        "    ∀i in [0, {count}) {name}.{array}[i] <- {first} + i;\n"
                    ));
                }
            }
        }
        format!("{REFERENCE_HEADING}\nwide param N;\n\nfunction fill() {{\n{}}}\n", lines.concat())
    }
}

pub fn kernel_name(pe: Pe) -> String {
    format!("pe_{}_{}", pe.x, pe.y)
}

fn rule(rule: &Rule) -> String {
    let each = rule.positions.iter().map(|position| {
        let outputs: String = position.outputs.iter().map(Port::letter).collect();
        format!("{}>{outputs}", position.input.letter())
    });
    each.chain(rule.is_ring.then(|| "ring".to_owned())).collect::<Vec<_>>().join(" ; ")
}

fn sockets(script: &[Action]) -> impl Iterator<Item = char> {
    let is_used = |&color: &char| script.iter().any(|it| it.deed.color() == Some(color));
    crate::sketch::COLORS.chars().filter(is_used)
}

fn uses_variable(script: &[Action]) -> bool {
    script.iter().any(|action| action.deed.count() == Some(Count(None)))
}

/// Each transfer has an array of its own: `a_out`, then `a_out_2`.
fn array(script: &[Action], index: usize) -> String {
    let stem = |action: &Action| match action.deed {
        Deed::Send(color, _) => format!("{color}_out"),
        Deed::Receive(color, _) => format!("{color}_in"),
        Deed::Advance(_) | Deed::Compute(_) => String::new(),
    };
    let own = stem(&script[index]);
    match script[..index].iter().filter(|it| stem(it) == own).count() {
        0 => own,
        earlier => format!("{own}_{}", earlier + 1),
    }
}

fn kernel(script: &[Action]) -> String {
    let mut text = String::new();
    let has = |is: fn(&Deed) -> bool| script.iter().any(|action| is(&action.deed));
    if uses_variable(script) {
        text += "xp param N;\n";
    }
    text.extend(sockets(script).map(|color| format!("sp socket {color};\n")));
    for (index, action) in script.iter().enumerate() {
        if let Deed::Send(_, count) | Deed::Receive(_, count) = action.deed {
            text += &format!("sp {}[n={count}];\n", array(script, index));
        }
    }
    if has(|deed| matches!(deed, Deed::Compute(_))) {
        text += "sp sum[1];\n";
    }
    if has(|deed| matches!(deed, Deed::Advance(_))) {
        text += "\n// Moves each switch that it passes.\nu32 const ADVANCE = 0x09409249;\n";
    }
    text += "\nmain {\n";
    let indices: Vec<usize> = (0..script.len()).collect();
    for block in indices.chunk_by(|_, &next| script[next].is_joined) {
        let lines = |indent: &str| -> String {
            block.iter().map(|&index| format!("{indent}{}\n", statement(script, index))).collect()
        };
        text += &match block {
            [_] => lines("    "),
            _ => format!("    parallel {{\n{}    }}\n", lines("        ")),
        };
    }
    text + "}\n"
}

fn statement(script: &[Action], index: usize) -> String {
    let array = array(script, index);
    match script[index].deed {
        Deed::Send(color, count) => format!("∀i in [0, {count}) {color}[] <- {array}[i];"),
        Deed::Receive(color, count) => format!("∀i in [0, {count}) {array}[i] <- {color}[];"),
        Deed::Advance(color) => format!("{color}[] <- control(ADVANCE);"),
        Deed::Compute(count) => format!("∀i in [0, {count}) sum[0] <+- 1.0;"),
    }
}
