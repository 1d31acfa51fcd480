//! The integer types of a 32-bit RISC-V CPU, and their arithmetic.

/// A value of any of these is kept in 64 bits, extended by its sign or with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    /// A `bool` has one.
    pub bits: u8,
    pub is_signed: bool,
}

impl Integer {
    pub const BOOL: Self = Self::unsigned(1);
    pub const INT: Self = Self::signed(32);
    pub const U32: Self = Self::unsigned(32);

    pub const fn signed(bits: u8) -> Self {
        Self { bits, is_signed: true }
    }

    pub const fn unsigned(bits: u8) -> Self {
        Self { bits, is_signed: false }
    }

    pub const fn bytes(self) -> u8 {
        self.bits.div_ceil(8)
    }

    /// Converts as C++ does.
    pub const fn wrap(self, value: u64) -> u64 {
        let spare = 64 - self.bits;
        match (self.bits, self.is_signed) {
            (1, _) => (value != 0) as u64,
            (_, true) => ((value << spare) as i64 >> spare) as u64,
            (_, false) => value << spare >> spare,
        }
    }

    /// The number that a value of this type stands for.
    pub const fn number(self, value: u64) -> i128 {
        if self.is_signed { value as i64 as i128 } else { value as i128 }
    }

    pub const fn can_hold(self, number: i128) -> bool {
        self.number(self.wrap(number as u64)) == number
    }

    pub const fn holds_all_of(self, other: Self) -> bool {
        if self.is_signed == other.is_signed {
            self.bits >= other.bits
        } else {
            self.is_signed && self.bits > other.bits
        }
    }

    pub const fn promoted(self) -> Self {
        if self.bits < 32 { Self::INT } else { self }
    }

    /// The type in which two operands meet.
    pub fn common(self, other: Self) -> Self {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |it| (it.bits, !it.is_signed))
    }

    pub fn name(self) -> String {
        match (self.bits, self.is_signed) {
            (1, _) => "bool".to_owned(),
            (bits, true) => format!("int{bits}_t"),
            (bits, false) => format!("uint{bits}_t"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Min,
    Max,
}

impl Operator {
    pub const fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub const fn shifts(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub const fn mnemonic(self) -> &'static str {
        [
            "add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "eq", "ne", "lt",
            "le", "gt", "ge", "min", "max",
        ][self as usize]
    }

    /// Gives nothing for a division by zero. A shift uses the low bits of its count, as RISC-V does.
    pub fn apply(self, ty: Integer, left: u64, right: u64) -> Option<u64> {
        let order = || ty.number(left).cmp(&ty.number(right));
        let count = right & u64::from(ty.bits - 1);
        Some(ty.wrap(match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Divide if ty.is_signed => (left as i64).wrapping_div(right as i64) as u64,
            Self::Divide => left / right,
            Self::Remainder if ty.is_signed => (left as i64).wrapping_rem(right as i64) as u64,
            Self::Remainder => left % right,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left << count,
            Self::ShiftRight if ty.is_signed => (left as i64 >> count) as u64,
            Self::ShiftRight => left >> count,
            Self::Equal => order().is_eq().into(),
            Self::NotEqual => order().is_ne().into(),
            Self::Less => order().is_lt().into(),
            Self::LessOrEqual => order().is_le().into(),
            Self::Greater => order().is_gt().into(),
            Self::GreaterOrEqual => order().is_ge().into(),
            Self::Min if order().is_le() => left,
            Self::Max if order().is_ge() => left,
            Self::Min | Self::Max => right,
        }))
    }
}
