use fabricscope_isa::{Compute, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar, UnaryOp};

/// Floating-point names start with `f` and end in the type's letter; integer ones end in the width.
pub fn mnemonic(compute: &Compute) -> String {
    if let Some(name) = special_move(compute) {
        return name.to_owned();
    }
    let ty = compute.ty;
    let bits = 16 * ty.words();
    let stem = match compute.operation {
        Operation::Address => return "rdbase".to_owned(),
        Operation::Select => return "select16".to_owned(),
        Operation::Move => return format!("{}mov{bits}", if ty.is_float() { 'f' } else { 'i' }),
        Operation::Convert(to) => return format!("{ty}2{to}"),
        Operation::TakeWavelet => return "take".to_owned(),
        Operation::Control => return "control".to_owned(),
        Operation::Flip => return "flip".to_owned(),
        Operation::Trap => return "trap".to_owned(),
        Operation::MultiplyAdd => "mac",
        Operation::Scale => "scale",
        Operation::Unary(UnaryOp::Negate) => "neg",
        Operation::Unary(UnaryOp::Not) => "not",
        Operation::Binary(op) => binary_stem(op),
    };
    match ty {
        Scalar::Sp => format!("f{stem}s"),
        Scalar::Hp => format!("f{stem}h"),
        Scalar::Ep => format!("f{stem}e"),
        _ if !ty.is_signed_integer() && minds_sign(compute.operation) => format!("{stem}u{bits}"),
        _ => format!("{stem}{bits}"),
    }
}

fn special_move(compute: &Compute) -> Option<&'static str> {
    match (&compute.destination, &compute.sources[..]) {
        _ if compute.operation != Operation::Move => None,
        (Operand::StepLength | Operand::StepSize, [Operand::Immediate(_)]) => Some("movcfgi"),
        (Operand::StepLength | Operand::StepSize, _) => Some("movcfg"),
        (Operand::Cursor(_), _) => Some("lddwds"),
        (_, [Operand::Cursor(_)]) => Some("stdwds"),
        _ => None,
    }
}

fn binary_stem(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "add",
        BinaryOp::Subtract => "sub",
        BinaryOp::Multiply => "mul",
        BinaryOp::Divide => "div",
        BinaryOp::Remainder => "rem",
        BinaryOp::Min => "min",
        BinaryOp::Max => "max",
        BinaryOp::And => "and",
        BinaryOp::Or => "or",
        BinaryOp::Xor => "xor",
        BinaryOp::ShiftLeft => "shl",
        BinaryOp::ShiftRight => "shr",
        BinaryOp::Equal => "eq",
        BinaryOp::NotEqual => "ne",
        BinaryOp::Less => "lt",
        BinaryOp::LessEqual => "le",
        BinaryOp::Greater => "gt",
        BinaryOp::GreaterEqual => "ge",
    }
}

fn minds_sign(operation: Operation) -> bool {
    use BinaryOp::*;
    matches!(
        operation,
        Operation::Binary(
            Divide | Remainder | Min | Max | ShiftRight | Less | LessEqual | Greater | GreaterEqual
        )
    )
}
