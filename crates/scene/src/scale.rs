//! Values as shades: stronger away from zero, and in another hue below it.

use fabricscope_model::Field;

use crate::Ink;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub least: f32,
    pub greatest: f32,
}

impl Scale {
    /// It always includes zero.
    pub fn over(values: impl Iterator<Item = f32>) -> Self {
        let (mut least, mut greatest) = (0.0, 0.0);
        for value in values {
            if value < least && value.is_finite() {
                least = value;
            } else if value > greatest && value.is_finite() {
                greatest = value;
            }
        }
        Self { least, greatest }
    }

    /// That of a field, which reaches at least as far as `magnitude` on each side that it has.
    pub fn of(field: &Field, magnitude: f32) -> Self {
        let Self { least, greatest } = Self::over(field.values.iter().map(|it| it.unwrap_or(0.0)));
        Self {
            least: if least < 0.0 { least.min(-magnitude) } else { 0.0 },
            greatest: greatest.max(magnitude),
        }
    }

    /// For rows of `width` values from the bottom, their inks from the top.
    pub fn inks(self, values: &[Option<f32>], width: u32) -> Vec<Ink> {
        let mut inks = Vec::with_capacity(values.len());
        for row in values.chunks(width.max(1) as usize).rev() {
            for value in row {
                inks.push(value.map_or(Ink::Quiet, |value| self.ink(value, 1.0)));
            }
        }
        inks
    }

    /// `strength` is how near to the full ink the largest value comes.
    pub fn ink(self, value: f32, strength: f32) -> Ink {
        if !value.is_finite() {
            return Ink::CardEdge;
        }
        let share = value / self.greatest.max(-self.least).max(f32::MIN_POSITIVE);
        // Wasm has no instruction that rounds halves away from zero.
        Ink::Value((100.0 * strength * share + 0.5f32.copysign(share)) as i8)
    }
}

/// A value in at most about six characters.
pub fn brief(value: f32) -> String {
    match value.abs() {
        _ if value.fract() == 0.0 && value.abs() < 1e6 => (value as i32).to_string(),
        100.0..1e6 => format!("{value:.0}"),
        10.0..100.0 => format!("{value:.1}"),
        0.01..10.0 => format!("{value:.2}"),
        _ => format!("{value:.0e}"),
    }
}
