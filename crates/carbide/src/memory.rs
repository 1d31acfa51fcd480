//! The memory of a PE: data from address 0, then frame slots, the task table and the code.

use std::ops::Range;

use fabricscope_isa::{
    Address, Instruction, MEMORY_WORDS, Object, ObjectId, Op, Operand, TASK_TABLE_WORDS,
};
use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::{Program, Storage, Variable};

/// The real encoding is not public. These sizes leave room for the largest published programs.
pub const INSTRUCTION_WORDS: u32 = 2;
const VECTOR_DESCRIPTOR_WORDS: u32 = 3;
const TENSOR_DESCRIPTOR_WORDS: u32 = 7;

const ADDRESS_SPACE_WORDS: u64 = 1 << 16;

/// Where the values without a register live.
pub struct Frame {
    pub address: Address,
    pub words: u32,
    pub object: ObjectId,
}

impl Frame {
    fn end(&self) -> u32 {
        u32::from(self.address.0) + self.words
    }
}

/// Refuses data that cannot fit, before anything is sized by it.
pub fn check_data(program: &Program, whole: Span) -> Result<(), Diagnostic> {
    if program.data_words > MEMORY_WORDS.into() {
        let message = format!(
            "the data alone takes {} words, and a PE's memory has {MEMORY_WORDS} (48 KB)",
            program.data_words
        );
        return Err(exceeded(program, whole, message));
    }
    let runs_off =
        |variable: &&Variable| extent(variable).is_some_and(|it| it.end > ADDRESS_SPACE_WORDS);
    match program.variables.iter().find(runs_off) {
        Some(variable) => {
            let message = format!("`{}` runs past the last address, 0xffff", variable.name);
            Err(Diagnostic::error("memory-exceeded", variable.span, message)
                .with_hint("give it a lower address or a smaller size"))
        }
        None => Ok(()),
    }
}

/// Places the frame after the data, clear of variables with addresses of their own.
pub fn frame(program: &Program, words: u32) -> Frame {
    let mut start = program.data_words;
    let taken = || program.variables.iter().filter_map(extent);
    while let Some(it) = taken().find(|it| it.start < start + u64::from(words) && start < it.end) {
        start = it.end;
    }
    let start = start.min(MEMORY_WORDS.into());
    Frame {
        address: Address(start as u16),
        words,
        object: ObjectId(program.variables.len() as u32),
    }
}

/// Returns the words that the kernel takes in all.
pub fn check_total(
    program: &Program,
    frame: &Frame,
    code: &[Instruction],
    whole: Span,
) -> Result<u32, Diagnostic> {
    let code_words: u32 = code.iter().map(words).sum();
    let total = frame.end() + TASK_TABLE_WORDS + code_words;
    if total <= MEMORY_WORDS {
        return Ok(total);
    }
    let message = format!(
        "the kernel needs {total} words and a PE's memory has {MEMORY_WORDS} (48 KB): {} of data, \
         {TASK_TABLE_WORDS} for the task table and {code_words} of code",
        frame.end()
    );
    Err(exceeded(program, whole, message))
}

fn exceeded(program: &Program, whole: Span, message: String) -> Diagnostic {
    let data = program.variables.iter().filter(|it| matches!(it.storage, Storage::Data(_)));
    let largest = data.max_by_key(|variable| variable.words);
    let hint = largest.map_or("make the kernel shorter".to_owned(), |variable| {
        format!("the largest variable is `{}`, with {} words", variable.name, variable.words)
    });
    Diagnostic::error("memory-exceeded", largest.map_or(whole, |it| it.span), message)
        .with_hint(hint)
}

fn words(instruction: &Instruction) -> u32 {
    match &instruction.op {
        Op::End { .. } => 0,
        Op::Compute(compute) => {
            let extras = compute.operands().map(|(operand, ty)| match operand {
                Operand::Immediate(_) if ty.words() > 1 => ty.words(),
                Operand::Memory(access) if access.dims.len() > 1 => TENSOR_DESCRIPTOR_WORDS,
                Operand::Memory(access) if access.dims.len() == 1 => VECTOR_DESCRIPTOR_WORDS,
                _ => 0,
            });
            INSTRUCTION_WORDS + extras.sum::<u32>()
        }
        Op::Signal(_) | Op::Jump { .. } => INSTRUCTION_WORDS,
    }
}

/// The words that the kernel uses in main memory, as the program starts.
pub fn initial_words(program: &Program, frame: &Frame) -> Vec<u16> {
    let mut memory = vec![0; frame.end() as usize];
    for variable in &program.variables {
        let Some(extent) = extent(variable).filter(|it| it.end <= MEMORY_WORDS.into()) else {
            continue;
        };
        memory.resize(memory.len().max(extent.end as usize), 0);
        memory[extent.start as usize..][..variable.initial.len()]
            .copy_from_slice(&variable.initial);
    }
    memory
}

/// An object for each variable, in their order, and then the frame, the task table and the code.
pub fn objects(program: &Program, frame: &Frame, total_words: u32) -> Vec<Object> {
    let row_of_words = |name: &str, start: u32, end: u32| Object {
        name: name.to_owned(),
        address: Address(start as u16),
        words: end - start,
        is_variable: false,
        is_pointer: false,
        scalar: Scalar::U16,
        shape: vec![("_word".to_owned(), end - start)],
    };
    let variables = program.variables.iter().map(|variable| {
        let Range { start, end } = extent(variable).unwrap_or_default();
        let object = Object {
            is_variable: true,
            is_pointer: variable.is_pointer,
            ..row_of_words(&variable.name, start as u32, end as u32)
        };
        let shape = variable.dims.iter().map(|dim| (dim.label.clone(), dim.extent as u32));
        match variable.scalar {
            Some(scalar) => Object { scalar, shape: shape.collect(), ..object },
            None => object,
        }
    });
    let code_start = frame.end() + TASK_TABLE_WORDS;
    let others = [
        row_of_words("__frame_slots", frame.address.0.into(), frame.end()),
        row_of_words("__task_table", frame.end(), code_start),
        row_of_words("__code", code_start, total_words),
    ];
    variables.chain(others).collect()
}

fn extent(variable: &Variable) -> Option<Range<u64>> {
    match variable.storage {
        Storage::Data(start) | Storage::Fixed(start) => {
            Some(start..start.saturating_add(variable.words))
        }
        Storage::Value | Storage::Reference => None,
    }
}
