//! The Tensix chip at one instant.

mod cores;
mod floor;
mod lanes;
mod moment;
mod packets;
mod strip;
mod tooltip;

use fabricscope_model::tensix::{ChipView, Cpu, Noc, core_at};
use fabricscope_model::{Cycle, Pe, Verdict};

pub use self::moment::{buffer_name, cpus_at, describe, fill_at};
pub use self::strip::Strip;
use crate::{Align, Camera, Face, Ink, Point, Rect, Shape, Text};

/// The side of a core's card, in units of the distance from one place to the next.
const CARD: f64 = 0.54;

#[derive(Clone, Copy)]
pub struct ChipScene<'a> {
    /// Without one, the chip is drawn bare.
    pub view: Option<&'a ChipView>,
    pub time: f64,
    pub hop_cycles: u8,
    pub camera: Camera,
    pub selection: Option<Pe>,
    /// The other NoC then recedes.
    pub isolated: Option<Noc>,
    /// Whether links show their use over the whole run, in place of packets.
    pub shows_heat: bool,
    /// Its cores are marked as stuck.
    pub verdict: Option<&'a Verdict>,
}

impl ChipScene<'_> {
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        floor::columns(self, &mut shapes);
        lanes::draw(self, &mut shapes);
        floor::banks(self, &mut shapes);
        cores::draw(self, &mut shapes);
        match self.shows_heat {
            true => lanes::label_busiest(self, &mut shapes),
            false => packets::draw(self, &mut shapes),
        }
        floor::axes(self, &mut shapes);
        shapes
    }

    pub fn core_under(&self, pixel: Point) -> Option<Pe> {
        self.place_under(pixel).filter(|&place| core_at(place).is_some())
    }

    fn place_under(&self, pixel: Point) -> Option<Pe> {
        let at = self.camera.to_fabric(pixel);
        let place = Pe::new(at.x.round() as u16, at.y.round() as u16);
        self.card(place).contains(pixel).then_some(place)
    }

    fn card(&self, place: Pe) -> Rect {
        Rect::square(self.camera.to_screen(place.into()), CARD * self.camera.scale)
    }

    fn is_stuck(&self, core: Pe) -> bool {
        self.verdict.is_some_and(|Verdict { waits, bystanders, .. }| {
            waits.iter().any(|it| it.pe() == core) || bystanders.iter().any(|it| it.pe() == core)
        })
    }

    fn cycle(&self) -> Cycle {
        Cycle(self.time as u32)
    }

    fn shows(&self, noc: Noc) -> bool {
        self.isolated.is_none_or(|it| it == noc)
    }

    /// A width that grows as the view closes in, from so many pixels on a fitted chip.
    fn weight(&self, pixels: f64) -> f64 {
        pixels * (self.camera.scale / 36.0).sqrt().clamp(0.6, 2.5)
    }
}

pub const fn noc_ink(noc: Noc) -> Ink {
    Ink::Channel(noc as u8)
}

/// A mover has its NoC's ink. What is no mover's has a third.
pub fn mover_ink(mover: Option<Cpu>) -> Ink {
    mover.and_then(Cpu::noc).map_or(Ink::Channel(2), noc_ink)
}

pub const fn noc_name(noc: Noc) -> &'static str {
    ["NoC 0", "NoC 1"][noc as usize]
}

fn text(text: String, at: Point, align: Align, size: f64, ink: Ink) -> Shape {
    let face = if ink == Ink::FaintText { Face::Plain } else { Face::Bold };
    Shape::Text(Text { text, at, align, size, face, ink })
}

pub fn percent(share: f32) -> String {
    format!("{}%", (share * 100.0).round() as u32)
}
