use fabricscope_model::{Area, Detail, Pe};

use crate::axes::GUTTER;
use crate::site::OPEN_CARD;
use crate::{Point, Rect, Size};

const MIN_SCALE: f64 = 0.1;
const MAX_SCALE: f64 = 1400.0;
const CLOSE_SCALE: f64 = 80.0;
/// Several PEs are fitted as cards. Beyond this scale a card begins to open,
const MAX_FITTED_SCALE: f64 = 300.0;
/// and from this one it shows what is inside.
const OPEN_SCALE: f64 = 380.0;
/// A lone PE is fitted with the ends of its links, at no more than this scale.
const MAX_LONE_SCALE: f64 = 800.0;
/// More PEs than this are too many to replay as the view moves.
const MAX_EXACT_PES: usize = 1 << 14;
/// Pixels around a fitted area, apart from the axes' gutters.
const MARGIN: f64 = 8.0;
const CLEAR_OF_AXES: Point = Point::new(GUTTER.x / 4.0, -GUTTER.y / 2.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place on the fabric that is in the middle of the screen.
    pub centre: Point,
    /// Pixels from one PE to the next.
    pub scale: f64,
    pub screen: Size,
}

/// How much of each PE there is room to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Pixels,
    Cells,
    /// Routes, wavelets and cores.
    Full,
    /// Also lanes, slots, threads and values.
    Inside,
}

impl Level {
    pub fn shows_routes(self) -> bool {
        matches!(self, Self::Full | Self::Inside)
    }
}

impl Camera {
    pub fn fit(area: Area, screen: Size) -> Self {
        let (width, height) = (f64::from(area.width), f64::from(area.height));
        let across = (screen.width - 2.0 * MARGIN - 1.5 * GUTTER.x) / (width - 0.2).max(1.0);
        let up = (screen.height - MARGIN - GUTTER.y) / (height - 0.2).max(1.0);
        let corner = Point::from(Pe::new(area.x, area.y));
        let centre = corner + Point::new(width - 1.0, height - 1.0) * 0.5;
        let scale = across.min(up).clamp(MIN_SCALE, MAX_FITTED_SCALE);
        Self { centre, scale, screen }.panned(CLEAR_OF_AXES)
    }

    /// Fitted to a part of the fabric. A lone PE is opened, if the screen can hold its card.
    pub fn fit_part(area: Area, screen: Size) -> Self {
        let room = (screen.width - 1.5 * GUTTER.x).min(screen.height - GUTTER.y);
        if area.count() > 1 || room < OPEN_SCALE * OPEN_CARD + MARGIN {
            return Self::fit(area, screen);
        }
        let scale = room.clamp(OPEN_SCALE, MAX_LONE_SCALE);
        Self { centre: Pe::new(area.x, area.y).into(), scale, screen }.panned(CLEAR_OF_AXES)
    }

    pub fn level(self) -> Level {
        match self.scale {
            OPEN_SCALE.. => Level::Inside,
            28.0.. => Level::Full,
            12.0.. => Level::Cells,
            _ => Level::Pixels,
        }
    }

    /// What a picture of the fabric needs.
    pub fn detail(self, fabric: Area) -> Detail {
        match self.level() {
            Level::Pixels if self.visible(fabric).count() > MAX_EXACT_PES => Detail::Overview,
            Level::Pixels | Level::Cells => Detail::Shades,
            Level::Full => Detail::Wavelets,
            Level::Inside => Detail::CloseUp,
        }
    }

    /// From 0 for a card to 1 for an open PE.
    pub(crate) fn openness(self) -> f64 {
        ((self.scale - MAX_FITTED_SCALE) / (OPEN_SCALE - MAX_FITTED_SCALE)).clamp(0.0, 1.0)
    }

    /// A measure that changes as PEs open.
    pub(crate) fn opening(self, shut: f64, open: f64) -> f64 {
        shut + (open - shut) * self.openness()
    }

    pub fn to_screen(self, place: Point) -> Point {
        let offset = (place - self.centre) * self.scale;
        self.screen.centre() + Point::new(offset.x, -offset.y)
    }

    /// With the gaps around its PEs.
    pub(crate) fn rect_of(self, area: Area) -> Rect {
        let top_left = Point::from(Pe::new(area.x, area.y + area.height)) - Point::new(0.5, 0.5);
        let (Point { x, y }, length) =
            (self.to_screen(top_left), |pes| f64::from(pes) * self.scale);
        Rect { x, y, width: length(area.width), height: length(area.height) }
    }

    pub fn to_fabric(self, pixel: Point) -> Point {
        let offset = (pixel - self.screen.centre()) * (1.0 / self.scale);
        self.centre + Point::new(offset.x, -offset.y)
    }

    /// With the picture dragged by some pixels.
    pub fn panned(self, by: Point) -> Self {
        Self { centre: self.to_fabric(self.screen.centre() - by), ..self }
    }

    /// Magnified, with what lies under `pixel` staying there.
    pub fn zoomed(self, factor: f64, pixel: Point) -> Self {
        let scaled = Self { scale: (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE), ..self };
        scaled.panned(pixel - scaled.to_screen(self.to_fabric(pixel)))
    }

    /// Pulled back so that the fabric cannot be lost off the screen, or shrunk to nothing.
    pub fn kept_on(self, fabric: Area) -> Self {
        let within = |at: f64, count: u16| at.max(-0.5).min(f64::from(count) - 0.5);
        Self {
            centre: Point::new(
                within(self.centre.x, fabric.width),
                within(self.centre.y, fabric.height),
            ),
            scale: self.scale.max(Self::fit(fabric, self.screen).scale / 4.0),
            ..self
        }
    }

    /// Centred on a PE, if that is not wholly in view.
    pub fn showing(self, pe: Pe) -> Self {
        let offset = self.to_screen(pe.into()) - self.screen.centre();
        let room = self.screen.centre() - Point::new(self.scale, self.scale) * 0.4;
        let in_view = offset.x.abs() <= room.x && offset.y.abs() <= room.y;
        if in_view { self } else { Self { centre: pe.into(), ..self } }
    }

    /// Whether it is near enough to follow single wavelets.
    pub fn is_close(self) -> bool {
        self.scale >= CLOSE_SCALE
    }

    /// Close, and with a PE in view.
    pub fn close_to(self, pe: Pe) -> Self {
        match self.is_close() {
            true => self.showing(pe),
            false => Self { centre: pe.into(), scale: 1.5 * CLOSE_SCALE, ..self },
        }
    }

    /// The PEs that are on the screen, or whose links may be.
    pub fn visible(self, fabric: Area) -> Area {
        let low = self.to_fabric(Point::new(0.0, self.screen.height));
        let high = self.to_fabric(Point::new(self.screen.width, 0.0));
        let (x, y) = (low.x.floor() as u16, low.y.floor() as u16);
        let (right, top) = ((high.x.ceil() + 1.0) as u16, (high.y.ceil() + 1.0) as u16);
        Area { x, y, width: right.saturating_sub(x), height: top.saturating_sub(y) }
            .intersection(fabric)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Size = Size { width: 700.0, height: 600.0 };

    fn square(side: u16) -> Area {
        Area { x: 0, y: 0, width: side, height: side }
    }

    #[test]
    fn fitting_shows_every_pe_at_the_level_that_has_room() {
        for (side, level) in [(4, Level::Full), (34, Level::Cells), (1002, Level::Pixels)] {
            let camera = Camera::fit(square(side), SCREEN);
            assert_eq!((camera.visible(square(side)), camera.level()), (square(side), level));
        }
    }

    #[test]
    fn zooming_keeps_the_place_under_the_pointer() {
        let (camera, pointer) = (Camera::fit(square(4), SCREEN), Point::new(100.0, 450.0));
        let zoomed = camera.zoomed(2.0, pointer);
        assert_eq!(zoomed.scale, 2.0 * camera.scale);
        assert!((zoomed.to_fabric(pointer) - camera.to_fabric(pointer)).length() < 1e-9);
    }

    #[test]
    fn the_fabric_cannot_be_dragged_out_of_sight() {
        let lost = Camera::fit(square(4), SCREEN).panned(Point::new(9000.0, 9000.0));
        assert_eq!(lost.visible(square(4)).count(), 0);
        assert!(lost.kept_on(square(4)).visible(square(4)).contains(Pe::new(0, 3)));
    }
}
