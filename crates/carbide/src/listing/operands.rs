//! Operands as text, and the descriptors that they stand for.

use fabricscope_isa::{Access, Compute, Fifo, Kernel, Length, Operand, Operation, Register, Walk};
use fabricscope_number::Scalar;

/// Descriptors past these have no register of their own, and go by name.
const DESCRIPTOR_REGISTERS: usize = 0x30;

/// The registers that hold cursors come first. Those of the other descriptors follow.
pub struct Descriptors<'k> {
    kernel: &'k Kernel,
    declared: Vec<Descriptor>,
    /// The extension registers, which hold the shapes and strides of tensors.
    extensions: Vec<String>,
}

#[derive(PartialEq)]
struct Descriptor {
    kind: &'static str,
    name: String,
    fields: String,
    cursor: Option<u16>,
}

impl<'k> Descriptors<'k> {
    pub fn new(kernel: &'k Kernel) -> Self {
        Self { kernel, declared: Vec::new(), extensions: Vec::new() }
    }

    pub fn declarations(&self) -> Vec<String> {
        let extensions = (self.extensions.iter().enumerate()).map(|(number, fields)| {
            format!("xr xr_{number} register(X{number}) = {{ {fields} }};")
        });
        let descriptors = self.declared.iter().enumerate().map(|(number, it)| {
            let register = self.register(number).map(|name| format!(" register({name})"));
            let register = register.unwrap_or_default();
            format!("{} {}_{number}{register} = {{{} }};", it.kind, it.name, it.fields)
        });
        let fifos = self.kernel.fifos.iter().map(|Fifo { name, address, capacity, register }| {
            format!(
                "fifo {name} register(T{register:02x}) = {{.base={address}, .length={capacity}, }};"
            )
        });
        extensions.chain(fifos).chain(descriptors).collect()
    }

    /// `destination = source, source`.
    pub fn operands(&mut self, compute: &Compute) -> String {
        let roles = ["src0", "src1", "src2"].into_iter().take(compute.sources.len()).chain(["dst"]);
        let mut texts: Vec<_> = (compute.operands().zip(roles))
            .map(|((operand, ty), role)| {
                // What is accumulated into is read through the destination's descriptor.
                let role = if *operand == compute.destination { "dst" } else { role };
                self.operand(operand, ty, role, compute)
            })
            .collect();
        let destination = texts.pop().unwrap_or_default();
        match compute.operation {
            Operation::Select => format!("{destination} = 1, 0"),
            Operation::Flip | Operation::Trap => destination,
            _ => format!("{destination} = {}", texts.join(", ")),
        }
    }

    fn operand(&mut self, operand: &Operand, ty: Scalar, role: &str, compute: &Compute) -> String {
        let (kind, queue) = match *operand {
            Operand::Immediate(bits) => return immediate(bits, ty, &compute.destination),
            Operand::Register(it) => return register(it, ty.words()),
            Operand::Cursor(register) => return format!("T{register:02x}"),
            Operand::Fifo(fifo) => {
                return format!("[T{:02x}]", self.kernel.fifos[usize::from(fifo)].register);
            }
            Operand::Predicate => return "P0".to_owned(),
            Operand::Flags => return "[VF0]".to_owned(),
            Operand::StepLength => return "vs_len".to_owned(),
            Operand::StepSize => return "vs_size".to_owned(),
            Operand::Discard => return "_".to_owned(),
            Operand::Memory(ref access) => return self.memory(access, role, compute),
            Operand::Input(input) => ("recv", &self.kernel.inputs[usize::from(input)]),
            Operand::Output(output) => ("send", &self.kernel.outputs[usize::from(output)]),
        };
        let fields = format!(".qid={}, .length={},", queue.id, length(compute.length));
        self.declare(Descriptor {
            kind,
            name: format!("{}_{role}", queue.socket),
            fields,
            cursor: None,
        })
    }

    fn memory(&mut self, access: &Access, role: &str, compute: &Compute) -> String {
        let object = self.kernel.object(access.object);
        let cursor = match access.walk {
            Walk::Saved(register) => Some(register),
            _ => None,
        };
        let words = access.base.0.wrapping_sub(object.address.0) as i16;
        let offset = access.offset.map(|it| format!("+{}", register(it, 1))).unwrap_or_default();
        let base = match cursor {
            Some(_) => format!("({}+cursor)", object.name),
            None if object.is_variable => format!("({}{words:+}{offset})", object.name),
            None => format!("({}+{words:#06x})", object.name),
        };
        let strides =
            access.dims.iter().map(|dim| f32::from(dim.stride) / object.scalar.words() as f32);
        let strides: Vec<_> = strides.map(|stride| stride.to_string()).collect();
        let in_steps = u8::from(compute.length == Length::Step);
        let saves = u8::from(matches!(access.walk, Walk::Step | Walk::Saved(_)));
        let always_moves = u8::from(compute.only_where.is_some() && cursor.is_none());
        let step = if in_steps == 1 { ".step=1, " } else { "" };
        let flags = format!("{step}.save={saves}, .vp={in_steps}, .ua={always_moves},");
        let elements = length(compute.length);
        let (kind, fields) = match &strides[..] {
            [] => return format!("[{base}]"),
            [stride] => {
                let walk = format!(".base={base}, .length={elements}, .stride={stride}");
                ("vector", format!("{walk}, {flags} .rchoasjt=0,"))
            }
            _ => {
                let (shape, extension) = self.extension(access, &strides);
                // A walk over the whole shape is written as that shape, with 1 for what is unused.
                let whole = access.dims.iter().map(|dim| u64::from(dim.count)).product::<u64>();
                let is_whole =
                    matches!(compute.length, Length::Fixed(it) if u64::from(it) == whole);
                let elements = if is_whole { shape.replace("{0,", "{1,") } else { elements };
                let walk = format!(".shape={shape}, .length={elements}, .xr={extension}");
                ("tensor", format!(".base={base}, {walk}, {flags}"))
            }
        };
        self.declare(Descriptor { kind, name: format!("{}_{role}", object.name), fields, cursor })
    }

    /// A tensor's shape and its extension register. Unused dimensions and endless ones are 0.
    fn extension(&mut self, access: &Access, strides: &[String]) -> (String, usize) {
        let padding = if strides.len() == 2 { "0, " } else { "" };
        let counts: Vec<_> = access.dims.iter().map(|dim| dim.count.to_string()).collect();
        let [shape, strides] =
            [&counts[..], strides].map(|it| format!("{{{padding}{}}}", it.join(", ")));
        let number = place_of(&mut self.extensions, format!(".shape={shape}, .strides={strides},"));
        (shape, number)
    }

    fn declare(&mut self, descriptor: Descriptor) -> String {
        let number = place_of(&mut self.declared, descriptor);
        let name = || format!("{}_{number}", self.declared[number].name);
        format!("[{}]", self.register(number).unwrap_or_else(name))
    }

    fn register(&self, number: usize) -> Option<String> {
        let plain_before = self.declared[..number].iter().filter(|it| it.cursor.is_none()).count();
        let register = self.declared[number]
            .cursor
            .map_or(usize::from(self.kernel.cursors) + plain_before, usize::from);
        (register < DESCRIPTOR_REGISTERS).then(|| format!("T{register:02x}"))
    }
}

/// An item's index, once it has been added if it is new.
fn place_of<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

fn immediate(bits: u64, ty: Scalar, destination: &Operand) -> String {
    match (destination, ty) {
        (Operand::StepSize, _) => format!("{bits:#x}"),
        (Operand::StepLength, _) | (_, Scalar::U64) => format!("{bits:#06x}"),
        (_, Scalar::U32) => format!("{bits:#010x}"),
        _ => ty.format(bits),
    }
}

/// A length of 0 is set by the vector-step loop.
fn length(length: Length) -> String {
    match length {
        Length::Step => "0".to_owned(),
        Length::Scalar => "1".to_owned(),
        Length::Fixed(elements) => elements.to_string(),
        Length::Counted { rows, row: 1 } => register(rows, 1),
        Length::Counted { rows, row } => format!("{}*{row}", register(rows, 1)),
    }
}

fn register(register: Register, words: u32) -> String {
    format!("{}{:x}", if words == 1 { 'R' } else { 'D' }, register.0)
}
