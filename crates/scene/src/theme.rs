use std::fmt;

use crate::Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// Red, green and blue, which display as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// Okabe and Ito's hues, which stay apart under the common kinds of color blindness.
const CHANNELS: [(u32, u32); 7] = [
    (0x0072b2, 0x4aa8e8),
    (0xd48800, 0xf0b03c),
    (0x009e73, 0x35c99b),
    (0xb5519c, 0xe08bc8),
    (0x857a00, 0xe5da58),
    (0xd55e00, 0xf58544),
    (0x3fa4dc, 0xa0d8f8),
];

/// The ends and the middle of a ramp whose lightness runs one way, so that it reads without hue.
const LIGHT_HEAT: [u32; 3] = [0xfdf3d0, 0xf5953d, 0x9c1c3b];
const DARK_HEAT: [u32; 3] = [0x33264a, 0xd9593d, 0xfde68a];

const ABOVE_ZERO: Ink = Ink::Channel(0);
const BELOW_ZERO: Ink = Ink::Channel(5);

impl Theme {
    pub fn rgb(self, ink: Ink) -> Rgb {
        let (light, dark) = match ink {
            Ink::Background => (0xf4f6f9, 0x10141b),
            Ink::Card => (0xffffff, 0x222936),
            Ink::CardEdge => (0x98a2b3, 0x5d687c),
            Ink::Quiet => (0xe7eaf0, 0x1b212c),
            Ink::QuietEdge => (0xd7dce5, 0x2b3342),
            Ink::Text => (0x1a2030, 0xe6eaf2),
            Ink::FaintText => (0x596378, 0x9aa5b8),
            Ink::Selection => (0x2350c8, 0x7ea2ff),
            Ink::Computing => (0x3b4763, 0xb7c3dc),
            Ink::Communicating => (0x7db4dc, 0x3877a8),
            Ink::Blocked => (0xb3261e, 0xff8f85),
            Ink::LacksData => (0xe9b949, 0xa8842a),
            Ink::Warning => (0xb06f00, 0xf0b03c),
            Ink::Heat(percent) => return self.heat(percent),
            Ink::Value(percent) => return self.value(percent),
            Ink::Inverse => (0xffffff, 0x10141b),
            Ink::Channel(index) => CHANNELS[usize::from(index) % CHANNELS.len()],
        };
        let [_, rgb @ ..] = if self == Theme::Light { light } else { dark }.to_be_bytes();
        Rgb(rgb)
    }

    /// Red, green, blue and opacity for each ink, of which there may be a quarter of a million.
    pub fn pixels(self, inks: &[Ink]) -> Vec<[u8; 4]> {
        let (mut known, mut pixels) = ([None; 256], vec![[0; 4]; inks.len()]);
        for index in 0..inks.len() {
            let ink = inks[index];
            // Shades of one ramp each get a place of their own. Other inks come in long runs.
            let place = match ink {
                Ink::Value(percent) => percent as u8,
                Ink::Heat(percent) => percent,
                _ => i8::MIN as u8,
            };
            pixels[index] = match known[usize::from(place)] {
                Some((last, pixel)) if last == ink => pixel,
                _ => {
                    let Rgb([red, green, blue]) = self.rgb(ink);
                    known[usize::from(place)].insert((ink, [red, green, blue, u8::MAX])).1
                }
            };
        }
        pixels
    }

    fn heat(self, percent: u8) -> Rgb {
        let stops = if self == Theme::Light { LIGHT_HEAT } else { DARK_HEAT };
        let (stop, share) = match i32::from(percent.min(100)) {
            low @ ..50 => (0, low),
            high => (1, high - 50),
        };
        let [from, to] = [stops[stop], stops[stop + 1]].map(|it| it.to_be_bytes().map(i32::from));
        Rgb([1, 2, 3].map(|part| (from[part] + (to[part] - from[part]) * share / 50) as u8))
    }

    fn value(self, percent: i8) -> Rgb {
        let full = if percent < 0 { BELOW_ZERO } else { ABOVE_ZERO };
        let [from, to] = [Ink::Card, full].map(|ink| self.rgb(ink).0.map(i32::from));
        let share = i32::from(percent).abs().min(100);
        Rgb([0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * share / 100) as u8))
    }

    pub fn opposite(self) -> Self {
        if self == Theme::Light { Theme::Dark } else { Theme::Light }
    }

    /// As CSS's `color-scheme` spells it.
    pub fn name(self) -> &'static str {
        if self == Theme::Light { "light" } else { "dark" }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inks_that_share_a_place_keep_their_own_colors() {
        let inks =
            [Ink::Value(40), Ink::Heat(40), Ink::Card, Ink::Blocked, Ink::Value(40), Ink::Card];
        for (ink, [rgb @ .., _]) in inks.into_iter().zip(Theme::Dark.pixels(&inks)) {
            assert_eq!(Rgb(rgb), Theme::Dark.rgb(ink));
        }
    }
}
