//! A program as the host describes it, and as it is built.

use std::collections::BTreeMap;

use fabricscope_cpp::{Command, Kernel, Target, compile};
use fabricscope_model::tensix::{CORES, Cpu};
use fabricscope_model::{Listing, ListingLine, SourceLine, with_commas};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources, Span, did_you_mean};
use serde::{Deserialize, Serialize};

use crate::buffer::Layout;
use crate::dram::check_page_bytes;
use crate::{Files, limits};

const HANDLER_PREFIX: &str = "kHandler";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Description {
    pub name: String,
    pub files: Files,
    /// The folder of the kernels among `files`.
    pub kernels: String,
    /// The header that numbers the handlers.
    pub handlers: Option<String>,
    pub buffers: Vec<Buffer>,
    pub pairs: Vec<Pair>,
    /// By the kernel's name.
    pub compile_args: BTreeMap<String, Vec<u32>>,
    /// Values for `constexpr` integers.
    pub constants: BTreeMap<String, i64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Buffer {
    pub index: u32,
    pub page_bytes: u32,
    pub pages: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub halves: [u32; 2],
    pub page_bytes: u32,
    pub pages: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    pub handler: String,
    pub first: u32,
    pub count: u32,
    #[serde(default)]
    pub args: Vec<u32>,
}

pub struct Code {
    /// Its file's name without folder and ending.
    pub name: &'static str,
    pub kernel: Kernel,
    /// For each instruction.
    pub lines: Vec<SourceLine>,
}

pub struct Program {
    pub sources: Sources,
    /// For each CPU. A program may do without a kernel for compute.
    pub code: [Option<Code>; 3],
    pub layouts: Vec<Layout>,
    pub handlers: BTreeMap<String, u32>,
    pub remarks: Vec<LocatedDiagnostic>,
}

/// Why a program is not built.
pub enum Flaw {
    /// In its description, which has no place among its files.
    Described(Diagnostic),
    Written(Box<LocatedDiagnostic>),
}

impl From<Diagnostic> for Flaw {
    fn from(error: Diagnostic) -> Self {
        Self::Described(error)
    }
}

impl Program {
    /// Its lines count their files in `names`, to which it adds those that are new.
    pub fn build(description: &Description, names: &mut Vec<String>) -> Result<Self, Flaw> {
        let layouts = lay_out(description)?;
        let sources = Sources::from_iter(&description.files);
        let flaw = |error: Diagnostic| match error.span {
            Some(_) => Flaw::Written(Box::new(error.locate(&sources))),
            None => Flaw::Described(error),
        };
        let constants = Vec::from_iter(description.constants.clone());
        let (mut code, mut remarks) = ([None, None, None], Vec::new());
        let kernels = kernel_names(description).map_err(flaw)?;
        let target = |cpu, name: &str| {
            let compile_args = description.compile_args.get(name).map_or(&[][..], |it| it);
            Target { cpu, compile_args, constants: &constants }
        };
        for (cpu, &name) in Cpu::ALL.into_iter().zip(&kernels) {
            let kernel =
                compile(&sources, &description.path_of(name), target(cpu, name)).map_err(flaw)?;
            for remark in kernel.remarks.iter().map(|it| it.locate(&sources)) {
                if !remarks.contains(&remark) {
                    remarks.push(remark);
                }
            }
            let lines = kernel.listing().map(|(_, span)| line_of(span, &sources, names)).collect();
            code[cpu as usize] = Some(Code { name, kernel, lines });
        }
        check_constants(description, &code)?;
        let handlers = match &description.handlers {
            Some(header) => {
                let target = target(Cpu::MoverA, kernels[0]);
                let constants =
                    fabricscope_cpp::constants(&sources, header, target).map_err(flaw)?;
                handlers(&constants, header, &sources).map_err(flaw)?
            }
            None => BTreeMap::new(),
        };
        Ok(Self { sources, code, layouts, handlers, remarks })
    }

    /// The position among the layouts of the buffer with this index.
    pub fn buffer(&self, index: u32) -> Option<usize> {
        self.layouts.iter().position(|it| u32::from(it.index) == index)
    }

    pub fn command(&self, submission: &Submission) -> Result<Command, Diagnostic> {
        let &Submission { ref handler, first, count, ref args } = submission;
        let Some(&handler) = self.handlers.get(handler) else {
            let known = || self.handlers.keys().map(String::as_str);
            let hint = did_you_mean(handler, known()).unwrap_or_else(|| match known().count() {
                0 => {
                    "a constant such as `kHandlerBigStep` in the handlers' header makes `big_step`"
                        .to_owned()
                }
                _ => format!("it has `{}`", known().collect::<Vec<_>>().join("`, `")),
            });
            let message = format!("the program has no handler `{handler}`");
            return Err(Diagnostic::error("unknown-handler", None, message).with_hint(hint));
        };
        if count == 0 || first.saturating_add(count) > CORES {
            let message = format!("the chip has no group ({first}, {count})");
            return Err(Diagnostic::error("bad-group", None, message).with_hint(format!(
                "a group is its first core and a count of at least 1, and the cores are 0 to {}",
                CORES - 1
            )));
        }
        let mut arguments = [0; limits::ARGUMENTS];
        let Some(given) = arguments.get_mut(..args.len()) else {
            let message = format!(
                "a command has at most {} arguments, not {}",
                limits::ARGUMENTS,
                args.len()
            );
            return Err(Diagnostic::error("too-many-arguments", None, message));
        };
        given.copy_from_slice(args);
        Ok(Command { handler, first, count, arguments })
    }
}

impl Description {
    fn path_of(&self, kernel: &str) -> String {
        match self.kernels.trim_end_matches('/') {
            "" | "." => format!("{kernel}.cpp"),
            folder => format!("{folder}/{kernel}.cpp"),
        }
    }
}

impl Code {
    pub fn listing(&self, cpu: Cpu) -> Listing {
        let title = ListingLine {
            text: format!("// {}.cpp on {}", self.name, cpu.name()),
            instruction: None,
        };
        let lines = self.kernel.listing().zip(&self.lines).enumerate().map(
            |(number, ((text, _), &line))| ListingLine {
                text,
                instruction: Some((number as u16, line)),
            },
        );
        Listing { lines: [title].into_iter().chain(lines).collect() }
    }
}

fn line_of(span: Span, sources: &Sources, names: &mut Vec<String>) -> SourceLine {
    let name = sources.name(span.file);
    let file = names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    });
    SourceLine { file: file as u32, line: sources.line(span) }
}

/// In the order of the CPUs.
fn kernel_names(description: &Description) -> Result<Vec<&'static str>, Diagnostic> {
    let has = |name| description.files.contains_key(&description.path_of(name));
    let mut names = match ["movement", "reader", "writer"].map(has) {
        [true, false, false] => vec!["movement"; 2],
        [false, true, true] => vec!["reader", "writer"],
        _ => {
            let [both, reader, writer] =
                ["movement", "reader", "writer"].map(|it| description.path_of(it));
            let message =
                format!("the movers need either `{both}` alone, or `{reader}` and `{writer}`");
            return Err(Diagnostic::error("missing-kernel", None, message));
        }
    };
    names.extend(has("compute").then_some("compute"));
    for (name, arguments) in &description.compile_args {
        let message = if !names.contains(&name.as_str()) {
            format!(
                "there are compile arguments for `{name}`, but no kernel `{}`",
                description.path_of(name)
            )
        } else if arguments.len() > limits::COMPILE_ARGUMENTS {
            format!("a kernel has at most {} compile arguments", limits::COMPILE_ARGUMENTS)
        } else {
            continue;
        };
        return Err(Diagnostic::error("bad-compile-args", None, message));
    }
    Ok(names)
}

/// Buffers lie one after another, in the order of their indices.
fn lay_out(description: &Description) -> Result<Vec<Layout>, Diagnostic> {
    let halves = description.pairs.iter().flat_map(|&Pair { halves, page_bytes, pages }| {
        let half = move |(index, mover)| (Buffer { index, page_bytes, pages }, Some(mover));
        halves.into_iter().zip(Cpu::ALL).map(half)
    });
    let mut declared = BTreeMap::new();
    for (buffer, mover) in description.buffers.iter().map(|&it| (it, None)).chain(halves) {
        check_page_bytes(buffer.page_bytes)?;
        let (index, last) = (buffer.index, limits::CIRCULAR_BUFFERS - 1);
        let message = if index > last {
            format!("there is no buffer {index}: a core's are numbered from 0 to {last}")
        } else if !(1..=u16::MAX.into()).contains(&buffer.pages) {
            format!("buffer {index} cannot have {} pages: it takes from 1 to 65,535", buffer.pages)
        } else if declared.insert(index, (buffer, mover)).is_some() {
            format!("buffer {index} is declared twice")
        } else {
            continue;
        };
        return Err(Diagnostic::error("bad-buffer", None, message));
    }
    let bytes: u64 = declared.values().map(|(it, _)| u64::from(it.pages * it.page_bytes)).sum();
    let free = limits::FREE_L1.len() as u64;
    if bytes > free {
        let [bytes, free] = [bytes, free].map(with_commas);
        let message =
            format!("the buffers take {bytes} bytes, but a core has {free} bytes of L1 free");
        return Err(Diagnostic::error("buffers-too-large", None, message).with_hint(
            "give them fewer pages; each half of a pair has all of the pair's `pages`",
        ));
    }
    let mut end = limits::FREE_L1.start;
    let layouts = declared.into_values().map(|(Buffer { index, page_bytes, pages }, mover)| {
        let address = end;
        end += pages * page_bytes;
        Layout { index: index as u8, address, page_bytes, pages, mover }
    });
    Ok(layouts.collect())
}

/// Each of the host's constants must replace one of a kernel's.
fn check_constants(description: &Description, code: &[Option<Code>]) -> Result<(), Diagnostic> {
    let is_used = |name| code.iter().flatten().any(|it| it.kernel.overridden.contains(name));
    let Some(name) = description.constants.keys().find(|&name| !is_used(name)) else {
        return Ok(());
    };
    let lines = description.files.values().flat_map(|text| text.lines());
    let declared = lines.filter_map(|line| {
        let (before, _) = line.split_once("constexpr")?.1.split_once(['=', '{'])?;
        before.split_whitespace().next_back().filter(|it| it != name)
    });
    let hint = did_you_mean(name, declared)
        .unwrap_or_else(|| "declare it in a kernel, or take it out of `constants`".to_owned());
    let message =
        format!("`constants` sets `{name}`, but no kernel has such a `constexpr` integer");
    Err(Diagnostic::error("unknown-constant", None, message).with_hint(hint))
}

/// `kHandlerBigStep` is `big_step`.
fn handlers(
    constants: &BTreeMap<String, i64>,
    header: &str,
    sources: &Sources,
) -> Result<BTreeMap<String, u32>, Diagnostic> {
    let (mut handlers, mut names) = (BTreeMap::new(), BTreeMap::new());
    for (name, &value) in constants {
        let Some(handler) = name.strip_prefix(HANDLER_PREFIX) else { continue };
        if let Some(other) = names.insert(value as u32, name) {
            let spans = [other, name].into_iter().filter_map(|it| mention(it, header, sources));
            let message = format!("`{other}` and `{name}` are both handler {}", value as u32);
            let later = spans.max_by_key(|span| span.range().start);
            return Err(Diagnostic::error("duplicate-handler", later, message)
                .with_hint("give each handler its own number, since a kernel sees only that"));
        }
        handlers.insert(snake_case(handler), value as u32);
    }
    Ok(handlers)
}

/// Where a file first has a name, other than in a line's comment.
fn mention(name: &str, file: &str, sources: &Sources) -> Option<Span> {
    let file = sources.find(file)?;
    let text = sources.text(file);
    let (start, _) = text.match_indices(name).find(|&(at, _)| {
        let goes_on =
            text[at + name.len()..].starts_with(|it: char| it.is_alphanumeric() || it == '_');
        !goes_on && !text[..at].rsplit('\n').next().is_some_and(|line| line.contains("//"))
    })?;
    Some(Span::new(file, start..start + name.len()))
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
