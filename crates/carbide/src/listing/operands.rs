//! Operands as text, and the descriptors that they stand for.

use fabricscope_isa::{Access, Compute, Kernel, Length, Operand, Operation, Register};
use fabricscope_number::Scalar;

/// Descriptors past these have no register of their own, and go by name.
const DESCRIPTOR_REGISTERS: usize = 0x30;

pub struct Descriptors<'k> {
    kernel: &'k Kernel,
    declared: Vec<Descriptor>,
}

#[derive(PartialEq)]
struct Descriptor {
    kind: &'static str,
    subject: String,
    fields: String,
}

impl<'k> Descriptors<'k> {
    pub fn new(kernel: &'k Kernel) -> Self {
        Self { kernel, declared: Vec::new() }
    }

    pub fn declarations(&self) -> Vec<String> {
        let each = self.declared.iter().enumerate().map(|(number, it)| {
            let register = if number < DESCRIPTOR_REGISTERS {
                format!(" register(T{number:02x})")
            } else {
                String::new()
            };
            format!("{} {}_{number}{register} = {{ {} }};", it.kind, it.subject, it.fields)
        });
        each.collect()
    }

    /// `destination = source, source`.
    pub fn operands(&mut self, compute: &Compute) -> String {
        let mut texts: Vec<_> = compute
            .operands()
            .map(|(operand, ty)| self.operand(operand, ty, compute.length))
            .collect();
        if let (Operation::Scale, [_, Operand::Immediate(factor)]) =
            (compute.operation, &compute.sources[..])
        {
            let exponent = (compute.ty.float(*factor).to_bits() >> 23) as i32 - 127;
            texts[1] = exponent.to_string();
        }
        let destination = texts.pop().unwrap_or_default();
        if texts.is_empty() { destination } else { format!("{destination} = {}", texts.join(", ")) }
    }

    fn operand(&mut self, operand: &Operand, ty: Scalar, length: Length) -> String {
        let elements = match length {
            Length::Scalar => "1".to_owned(),
            Length::Fixed(elements) => elements.to_string(),
            Length::Counted { rows, row: 1 } => register(rows, 1),
            Length::Counted { rows, row } => format!("{}*{row}", register(rows, 1)),
        };
        let (kind, queue) = match operand {
            Operand::Immediate(bits) if ty == Scalar::U32 => return format!("{bits:#010x}"),
            Operand::Immediate(bits) => return ty.format(*bits),
            Operand::Register(it) => return register(*it, ty.words()),
            Operand::Predicate => return "P0".to_owned(),
            Operand::Discard => return "_".to_owned(),
            Operand::Memory(access) => return self.memory(access, &elements),
            Operand::Input(input) => ("recv", &self.kernel.inputs[usize::from(*input)]),
            Operand::Output(output) => ("send", &self.kernel.outputs[usize::from(*output)]),
        };
        let fields = format!(".qid={}, .length={elements},", queue.id);
        self.declare(Descriptor { kind, subject: queue.socket.clone(), fields })
    }

    fn memory(&mut self, access: &Access, elements: &str) -> String {
        let object = self.kernel.object(access.object);
        let words = access.base.0.wrapping_sub(object.address.0) as i16;
        let offset = access.offset.map(|it| format!("+{}", register(it, 1))).unwrap_or_default();
        let base = format!("({}{words:+}{offset})", object.name);
        let (kind, walk) = match &access.dims[..] {
            [] => return format!("[{base}]"),
            [only] => ("vector", format!(".stride={}", only.stride)),
            dims => {
                let shape: Vec<_> = dims.iter().map(|dim| dim.count.to_string()).collect();
                let strides: Vec<_> = dims.iter().map(|dim| dim.stride.to_string()).collect();
                (
                    "tensor",
                    format!(".shape={{{}}}, .strides={{{}}}", shape.join(", "), strides.join(", ")),
                )
            }
        };
        let fields = format!(".base={base}, .length={elements}, {walk},");
        self.declare(Descriptor { kind, subject: object.name.clone(), fields })
    }

    fn declare(&mut self, descriptor: Descriptor) -> String {
        let number = self.declared.iter().position(|it| *it == descriptor).unwrap_or_else(|| {
            self.declared.push(descriptor);
            self.declared.len() - 1
        });
        if number < DESCRIPTOR_REGISTERS {
            format!("[T{number:02x}]")
        } else {
            format!("[{}_{number}]", self.declared[number].subject)
        }
    }
}

fn register(register: Register, words: u32) -> String {
    format!("{}{:x}", if words == 1 { 'R' } else { 'D' }, register.0)
}
