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
        let finite = values.filter(|value| value.is_finite());
        let (least, greatest) =
            finite.fold((0f32, 0f32), |(least, most), it| (least.min(it), most.max(it)));
        Self { least, greatest }
    }

    /// That of a field, which reaches at least as far as `magnitude` on each side that it has.
    pub fn of(field: &Field, magnitude: f32) -> Self {
        let Self { least, greatest } = Self::over(field.values.iter().flatten().copied());
        Self {
            least: if least < 0.0 { least.min(-magnitude) } else { 0.0 },
            greatest: greatest.max(magnitude),
        }
    }

    /// `strength` is how near to the full ink the largest value comes.
    pub fn ink(self, value: f32, strength: f32) -> Ink {
        if !value.is_finite() {
            return Ink::CardEdge;
        }
        let share = value / self.greatest.max(-self.least).max(f32::MIN_POSITIVE);
        Ink::Value((100.0 * strength * share).round() as i8)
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
