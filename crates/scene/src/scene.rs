use fabricscope_model::{Area, Color, Pe, Wait, Window};

use crate::frame::Frame;
use crate::layout::CARD;
use crate::{Camera, Channel, Ink, Layout, Level, Paint, Point, Rect, Shape, Stroke};
use crate::{axes, card, overview, routes, waits, wavelets};

/// What is left of a color while another is isolated.
const SET_ASIDE: f64 = 0.13;

/// All that a picture depends on.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub layout: &'a Layout,
    /// Without one, only what never changes is drawn.
    pub window: Option<&'a Window>,
    /// In cycles. Between whole numbers, wavelets are on their way.
    pub time: f64,
    pub camera: Camera,
    pub selection: Option<Pe>,
    /// A [`Channel::color`].
    pub isolated: Option<Color>,
    /// The waits of a verdict, to be drawn as numbered arrows.
    pub waits: &'a [Wait],
    /// Whether the last of `waits` waits for the first.
    pub waits_close: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Pe(Pe),
    /// A [`Channel::color`].
    Route(Color),
}

impl Scene<'_> {
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let frame = self.frame();
        match self.camera.level() {
            Level::Pixels => overview::pixels(self, &mut shapes),
            Level::Cells => overview::cells(self, &mut shapes),
            Level::Full => {
                for pe in self.visible().pes() {
                    card::blank(self, pe, &mut shapes);
                }
                routes::draw(self, &mut shapes);
                for (pe, state) in frame.iter().flat_map(Frame::pes) {
                    card::contents(self, pe, state, &mut shapes);
                }
            }
        }
        shapes.extend(self.selection.map(|pe| self.outline(pe)));
        for (pe, state) in frame.iter().flat_map(Frame::pes) {
            wavelets::draw(self, pe, state, &mut shapes);
        }
        waits::draw(self, &mut shapes);
        axes::draw(self, &mut shapes);
        shapes
    }

    /// What lies under a pixel.
    pub fn hit(&self, pixel: Point) -> Option<Hit> {
        let place = self.camera.to_fabric(pixel);
        let (x, y) = (place.x.round(), place.y.round());
        let pe = Pe::new(x as u16, y as u16);
        if x < 0.0 || y < 0.0 || !self.layout.plan.area.contains(pe) {
            return None;
        }
        let on_card = (place.x - x).abs().max((place.y - y).abs()) <= CARD / 2.0;
        if on_card || self.camera.level() != Level::Full {
            return Some(Hit::Pe(pe));
        }
        routes::under(self, place).map(Hit::Route)
    }

    pub(crate) fn visible(&self) -> Area {
        self.camera.visible(self.layout.plan.area)
    }

    /// The square that stands for a PE.
    pub(crate) fn rect(&self, pe: Pe) -> Rect {
        let side = match self.camera.level() {
            Level::Full => CARD,
            Level::Cells => 0.86,
            Level::Pixels => 1.0,
        };
        Rect::square(self.camera.to_screen(pe.into()), side * self.camera.scale)
    }

    pub(crate) fn paint(&self, channel: &Channel) -> Paint {
        let shown = self.isolated.is_none_or(|isolated| isolated == channel.color);
        channel.ink.solid().faded(if shown { 1.0 } else { SET_ASIDE })
    }

    fn frame(&self) -> Option<Frame> {
        let window = self.window.filter(|_| self.camera.level() == Level::Full)?;
        Some(Frame::new(window, self.visible(), self.time))
    }

    fn outline(&self, pe: Pe) -> Shape {
        let rect = self.rect(pe);
        // A cell may be as dark as the outline, which then stands clear of it.
        let clearance = if self.camera.level() == Level::Full { 0.0 } else { 6.0 };
        let rect = Rect::square(rect.centre(), rect.width + clearance);
        let edge = Stroke { paint: Ink::Selection.solid(), width: 2.5 };
        Shape::Box { rect, radius: card::corner(rect), fill: None, edge: Some(edge) }
    }
}
