//! Tells when the cards and routes of a moving picture need not be worked out again.

use fabricscope_model::{Color, Cycle, Switching};

use crate::{Camera, Overlay, Scene};

/// Besides the layout, all that the shapes before [`Shape::Foreground`](crate::Shape) depend on.
#[derive(Debug, PartialEq)]
pub struct Backdrop {
    camera: Camera,
    card_side: f64,
    isolated: Option<Color>,
    is_bold: bool,
    is_sketch: bool,
    switchings: Vec<Switching>,
}

impl Scene<'_> {
    /// Absent if there are no cards, while a switch moves, and under an overlay that tints cards.
    pub fn backdrop(&self) -> Option<Backdrop> {
        let Self { camera, isolated, is_bold, is_sketch, .. } = *self;
        let Overlay { heat, gauge, line, .. } = self.overlay;
        let (now, all) = (Cycle(self.time as u32), &self.window?.switchings);
        let switchings = &all[..all.iter().take_while(|it| it.from <= now + 1).count()];
        let is_still = camera.level().shows_routes()
            && switchings.iter().all(|it| it.from <= now)
            && heat.is_none()
            && gauge.is_none()
            && line.is_none();
        is_still.then(|| Backdrop {
            camera,
            card_side: self.shut_side(),
            isolated,
            is_bold,
            is_sketch,
            switchings: switchings.to_vec(),
        })
    }
}
