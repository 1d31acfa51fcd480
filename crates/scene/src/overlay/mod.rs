//! What is drawn over and under the fabric to explain a run.

mod course;
mod heat;
mod journey;
mod linked;
mod waits;
mod warnings;

use std::collections::BTreeMap;

use fabricscope_model::{Bystander, Course, Journey, Pe, SourceLine, Verdict, VerdictKind, Wait};
use fabricscope_source::{LocatedDiagnostic, Severity, inserted};

pub use self::heat::{Heat, Measure};
use crate::frame::Frame;
use crate::mark::Mark;
use crate::{Align, Face, Hit, Ink, Point, Rect, Scene, Shape, Stroke, Text, card};

#[derive(Clone, Copy, Default)]
pub struct Overlay<'a> {
    /// Drawn as numbered arrows.
    pub waits: &'a [Wait],
    /// Whether the last of `waits` waits for the first.
    pub waits_close: bool,
    /// Whether they are a verdict's, and will never end. Red is kept for those.
    pub waits_last: bool,
    pub bystanders: &'a [Bystander],
    /// Each has a sign at its spots.
    pub warnings: &'a [LocatedDiagnostic],
    pub heat: Option<Heat<'a>>,
    /// A measure that [is of the present cycle](Measure::is_gauge).
    pub gauge: Option<Measure>,
    pub journey: Option<&'a Journey>,
    pub course: Option<&'a Course>,
    /// The PEs that have this line's rule, or a thread on it, are marked.
    pub line: Option<SourceLine>,
    pub artist: Artist,
}

/// The code that draws an overlay. A scene reaches it only through here, so that a page can do
/// without it until there is something to explain.
#[derive(Clone, Copy)]
pub struct Artist {
    pub(crate) tint: fn(&Scene, Pe) -> Option<Ink>,
    pub(crate) under_cards: fn(&Scene, &Frame, &mut Vec<Shape>),
    pub(crate) under_wavelets: fn(&Scene, &mut Vec<Shape>),
    pub(crate) on_top: fn(&Scene, &Frame, &[Mark], &mut Vec<Shape>),
    pub(crate) hit: fn(&Scene, Point) -> Option<Hit>,
}

impl Default for Artist {
    fn default() -> Self {
        Self { tint, under_cards, under_wavelets, on_top, hit }
    }
}

impl<'a> Overlay<'a> {
    /// Unlike the default, it draws nothing even when it is given something.
    pub const ABSENT: Self = Self {
        waits: &[],
        waits_close: false,
        waits_last: false,
        bystanders: &[],
        warnings: &[],
        heat: None,
        gauge: None,
        journey: None,
        course: None,
        line: None,
        artist: Artist {
            tint: |_, _| None,
            under_cards: |_, _, _| {},
            under_wavelets: |_, _| {},
            on_top: |_, _, _, _| {},
            hit: |_, _| None,
        },
    };

    pub fn of_verdict(verdict: &'a Verdict) -> Self {
        let Verdict { waits, bystanders, kind, .. } = verdict;
        Self {
            waits,
            bystanders,
            waits_close: *kind == VerdictKind::Deadlock,
            waits_last: true,
            ..Self::default()
        }
    }

    /// The diagnostics that get a sign. A stuck group has its arrows instead.
    pub fn signs(diagnostics: &[LocatedDiagnostic]) -> Vec<LocatedDiagnostic> {
        let has_sign =
            |it: &&LocatedDiagnostic| it.severity != Severity::Note && it.code != "stuck-group";
        diagnostics.iter().filter(has_sign).cloned().collect()
    }
}

/// The ink that replaces a PE's shade from far out.
fn tint(scene: &Scene, pe: Pe) -> Option<Ink> {
    let heat = || Some(Ink::Heat(scene.overlay.heat?.of_pe(pe)?));
    linked::has_rule(scene, pe).then_some(Ink::Warning).or_else(heat)
}

fn under_cards(scene: &Scene, frame: &Frame, shapes: &mut Vec<Shape>) {
    heat::wash(scene, shapes);
    heat::gauges(scene, frame, shapes);
    linked::draw(scene, frame, shapes);
}

fn under_wavelets(scene: &Scene, shapes: &mut Vec<Shape>) {
    course::draw(scene, shapes);
    journey::trail(scene, shapes);
    waits::outlines(scene, shapes);
    heat::figures(scene, shapes);
}

fn on_top(scene: &Scene, frame: &Frame, marks: &[Mark], shapes: &mut Vec<Shape>) {
    captions(scene, shapes);
    journey::rings(scene, frame, marks, shapes);
    warnings::draw(scene, shapes);
    waits::arrows(scene, shapes);
}

/// A word or two on a PE's part in what is explained.
type Caption = (Pe, (&'static str, Ink));

/// A PE has room for one, and the later wins.
fn captions(scene: &Scene, shapes: &mut Vec<Shape>) {
    if scene.camera.scale < ROOM_FOR_TAGS {
        return;
    }
    let all = course::caption(scene).into_iter().chain(waits::captions(scene));
    let visible = all.chain(journey::captions(scene)).filter(|it| scene.visible().contains(it.0));
    for (pe, (text, ink)) in inserted::<_, BTreeMap<_, _>>(visible) {
        tag(text.to_owned(), scene.rect(pe).at(0.5, 0.0) - Point::new(0.0, 3.0), ink, shapes);
    }
}

fn hit(scene: &Scene, pixel: Point) -> Option<Hit> {
    waits::under(scene, pixel)
        .map(Hit::Wait)
        .or_else(|| warnings::under(scene, pixel).map(Hit::Warning))
}

/// A box that stands clear of a PE by some pixels.
fn around(scene: &Scene, pe: Pe, gap: f64) -> (Rect, f64) {
    let card = scene.rect(pe);
    (Rect::square(card.centre(), card.width + 2.0 * gap), card::corner(card) + gap)
}

/// A word or two on a ground of their own, so that they can be read over anything.
fn tag(text: String, at: Point, ink: Ink, shapes: &mut Vec<Shape>) {
    const SIZE: f64 = 10.5;
    let width = text.chars().count() as f64 * SIZE * 0.58 + 10.0;
    let rect = Rect { x: at.x - width / 2.0, y: at.y - 8.0, width, height: 16.0 };
    let edge = Some(Stroke { paint: ink.solid().faded(0.6), width: 1.0 });
    shapes.push(Shape::Box { rect, radius: 8.0, fill: Some(Ink::Card.solid()), edge });
    shapes.push(Shape::Text(Text {
        text,
        at,
        align: Align::Centre,
        size: SIZE,
        face: Face::Bold,
        ink,
    }));
}

/// The least scale at which tags do not cover one another.
const ROOM_FOR_TAGS: f64 = 76.0;
