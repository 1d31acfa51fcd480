use fabricscope_model::{Area, Color, Cycle, Pe, SourceLine, WaveletAt, Window};

use crate::frame::Frame;
use crate::layout::CARD;
use crate::mark::{self, Mark};
use crate::site::{OPEN_CARD, Site};
use crate::{
    Camera, Channel, Ink, Layout, Level, Measure, Overlay, Paint, PeState, Point, Rect, Shading,
    Shape, Stroke,
};
use crate::{axes, card, chips, gates, inside, overview, routes, tooltip, wavelets};

/// What is left of a color while another is isolated.
const SET_ASIDE: f64 = 0.13;
const CARD_OF_VALUES: f64 = 0.76;

/// All that a picture depends on.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub layout: &'a Layout,
    /// The text of each of the plan's files, for the threads of an open PE.
    pub sources: &'a [&'a str],
    /// Without one, only what never changes is drawn.
    pub window: Option<&'a Window>,
    /// In cycles. Between whole numbers, wavelets are on their way.
    pub time: f64,
    pub camera: Camera,
    pub selection: Option<Pe>,
    /// A [`Channel::color`].
    pub isolated: Option<Color>,
    pub overlay: Overlay<'a>,
    pub shading: Option<Shading<'a>>,
    /// With lines that survive a projector.
    pub is_bold: bool,
    /// With cards left empty, for [`Scene::draw_script`].
    pub is_sketch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Pe(Pe),
    /// A [`Channel::color`].
    Route(Color),
    Wavelet(WaveletAt),
    /// An index into [`Overlay::waits`].
    Wait(usize),
    /// An index into [`Overlay::warnings`].
    Warning(usize),
}

impl<'a> Scene<'a> {
    /// Only what never changes.
    pub fn still(layout: &'a Layout, camera: Camera) -> Self {
        Self::overlaid(layout, camera, Overlay::default())
    }

    pub fn overlaid(layout: &'a Layout, camera: Camera, overlay: Overlay<'a>) -> Self {
        Self {
            layout,
            sources: &[],
            window: None,
            time: 0.0,
            camera,
            selection: None,
            isolated: None,
            overlay,
            shading: None,
            is_bold: false,
            is_sketch: false,
        }
    }

    pub fn shapes(&self) -> Vec<Shape> {
        let (mut shapes, frame) = (Vec::new(), self.frame());
        match self.camera.level() {
            Level::Pixels => overview::pixels(self, &mut shapes),
            Level::Cells => overview::cells(self, &mut shapes),
            Level::Full | Level::Inside => self.cards(&frame, &mut shapes),
        }
        self.with_foreground(&frame, shapes)
    }

    /// Only the shapes after [`Shape::Foreground`], for one who has painted the [`Scene::backdrop`].
    pub fn foreground(&self) -> Vec<Shape> {
        self.with_foreground(&self.frame(), Vec::new())
    }

    fn with_foreground(&self, frame: &Frame, mut shapes: Vec<Shape>) -> Vec<Shape> {
        self.contents(frame, &mut shapes);
        self.shading.inspect(|it| (it.draw)(*it, self, &mut shapes));
        (self.overlay.artist.under_wavelets)(self, &mut shapes);
        shapes.extend(self.selection.map(|pe| self.outline(pe)));
        for (site, _) in self.states(frame) {
            gates::draw(frame, site, &mut shapes);
        }
        // The oldest of a buffer is drawn last, and so lies on top.
        let marks = self.marks(frame);
        for mark in marks.iter().rev() {
            mark.draw(&mut shapes);
        }
        mark::name_commands(&marks, &mut shapes);
        (self.overlay.artist.on_top)(self, frame, &marks, &mut shapes);
        axes::draw(self, &mut shapes);
        shapes
    }

    /// Only the shades, a pixel or more for each.
    pub fn pixels(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        overview::pixels(self, &mut shapes);
        shapes
    }

    /// What there is to say of what is under a pixel: a heading, and then a line for each fact.
    pub fn tooltip(&self, pixel: Point) -> Option<Vec<String>> {
        match self.hit(pixel)? {
            Hit::Wait(index) => {
                let wait = &self.overlay.waits[index];
                Some(vec![format!("{}:{}", wait.file, wait.line), wait.reason.clone()])
            }
            Hit::Warning(index) => {
                let warning = &self.overlay.warnings[index];
                let lines = [&warning.code, &warning.message].into_iter().chain(&warning.hint);
                Some(lines.cloned().collect())
            }
            Hit::Wavelet(_) => {
                let frame = self.frame();
                Some(tooltip::lines(&frame, &self.mark_under(&frame, pixel)?))
            }
            Hit::Pe(pe) => {
                let value = self.shading.and_then(|it| (it.lines)(it, self, pe, pixel));
                value.or_else(|| self.overlay.heat?.lines(pe))
            }
            Hit::Route(_) => None,
        }
    }

    /// What lies under a pixel.
    pub fn hit(&self, pixel: Point) -> Option<Hit> {
        let frame = self.frame();
        let wavelet = || {
            let Mark { hop, rank, .. } = self.mark_under(&frame, pixel)?;
            frame.state(hop.pe)?.name(hop.buffer, rank, Cycle(self.time as u32))
        };
        ((self.overlay.artist.hit)(self, pixel).or_else(|| wavelet().map(Hit::Wavelet)))
            .or_else(|| self.fabric_under(&frame, pixel))
    }

    fn mark_under(&self, frame: &Frame, pixel: Point) -> Option<Mark<'_>> {
        let near =
            self.marks(frame).into_iter().filter_map(|it| Some((it.distance_to(pixel)?, it)));
        near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, mark)| mark)
    }

    fn fabric_under(&self, frame: &Frame, pixel: Point) -> Option<Hit> {
        let place = self.camera.to_fabric(pixel);
        let (x, y) = (place.x.round(), place.y.round());
        let pe = Pe::new(x as u16, y as u16);
        if x < 0.0 || y < 0.0 || !self.layout.plan.area.contains(pe) {
            return None;
        }
        let on_card = (place.x - x).abs().max((place.y - y).abs()) <= self.side() / 2.0;
        if on_card || !self.camera.level().shows_routes() {
            return Some(Hit::Pe(pe));
        }
        routes::under(self, frame, pixel).map(Hit::Route)
    }

    pub(crate) fn visible(&self) -> Area {
        self.camera.visible(self.layout.plan.area)
    }

    /// The square that stands for a PE.
    pub(crate) fn rect(&self, pe: Pe) -> Rect {
        Rect::square(self.camera.to_screen(pe.into()), self.side() * self.camera.scale)
    }

    fn side(&self) -> f64 {
        match self.camera.level() {
            Level::Full | Level::Inside => self.camera.opening(self.shut_side(), OPEN_CARD),
            Level::Cells => 0.86,
            Level::Pixels => 1.0,
        }
    }

    /// Cards grow to hold a field, whose blocks should read as one picture.
    pub(crate) fn shut_side(&self) -> f64 {
        if self.shading.is_some_and(Shading::fills_cards) { CARD_OF_VALUES } else { CARD }
    }

    /// By which the widths of lines are multiplied.
    pub(crate) fn weight(&self) -> f64 {
        if self.is_bold { 1.6 } else { 1.0 }
    }

    pub(crate) fn paint(&self, channel: &Channel) -> Paint {
        let shown = self.isolated.is_none_or(|it| it == channel.color);
        channel.ink.solid().faded(if shown { 1.0 } else { SET_ASIDE })
    }

    /// Routes make way for the heat of their links, over which wavelets still pass.
    pub(crate) fn route_paint(&self, channel: &Channel) -> Paint {
        match self.overlay.heat.is_some_and(|it| it.measure == Measure::LinkUse) {
            true => channel.ink.solid().faded(SET_ASIDE),
            false => self.paint(channel),
        }
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.visible().pes().filter_map(|pe| Site::new(self, pe))
    }

    /// The code on a line, without its comment.
    pub(crate) fn source(&self, line: SourceLine) -> Option<&str> {
        let text = self.sources.get(line.file as usize)?;
        let line = text.lines().nth(line.line.checked_sub(1)? as usize)?;
        line.split("//").next().map(str::trim)
    }

    /// Empty from too far out for wavelets.
    fn frame(&self) -> Frame {
        match self.camera.level().shows_routes() {
            true => Frame::new(self.window, self.visible(), self.time),
            false => Frame::new(None, Area::default(), self.time),
        }
    }

    fn states<'f>(&self, frame: &'f Frame) -> impl Iterator<Item = (Site<'_>, &'f PeState)> {
        frame.pes().filter_map(|(pe, state)| Some((Site::new(self, pe)?, state)))
    }

    fn cards(&self, frame: &Frame, shapes: &mut Vec<Shape>) {
        (self.overlay.artist.under_cards)(self, frame, shapes);
        for site in self.sites() {
            card::blank(self, site.pe, shapes);
            if site.is_open() {
                inside::router(frame, site, shapes);
            }
        }
        for site in self.sites() {
            routes::draw(frame, site, shapes);
        }
        for site in self.sites().filter(|site| !site.is_open()) {
            card::fittings(frame, site, shapes);
        }
        shapes.push(Shape::Foreground);
    }

    fn contents(&self, frame: &Frame, shapes: &mut Vec<Shape>) {
        for (site, state) in self.states(frame) {
            if site.is_open() {
                inside::contents(frame, site, state, shapes);
                let room = site.card().part(0.05, 0.555, 0.34, 0.11);
                chips::draw(site, &chips::movable(frame, site), room, shapes);
            } else if !self.is_sketch {
                card::contents(frame, site, state, shapes);
            }
        }
    }

    fn marks(&self, frame: &Frame) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        for (site, state) in self.states(frame) {
            wavelets::place(frame, site, state, &mut marks);
        }
        marks
    }

    fn outline(&self, pe: Pe) -> Shape {
        let rect = self.rect(pe);
        // A cell may be as dark as the outline, which then stands clear of it.
        let clearance = if self.camera.level().shows_routes() { 0.0 } else { 6.0 };
        let rect = Rect::square(rect.centre(), rect.width + clearance);
        let edge = Stroke { paint: Ink::Selection.solid(), width: 2.5 * self.weight() };
        Shape::Box { rect, radius: card::corner(rect), fill: None, edge: Some(edge) }
    }
}
