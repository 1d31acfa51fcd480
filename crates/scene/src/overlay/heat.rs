//! For how much of a stretch each link is in use, or each core stalls; or how each PE stands now.

use fabricscope_model::{Buffer, Glance, Pe, PeUse, Port, Profile, Shade};

use super::{ROOM_FOR_TAGS, around, tag};
use crate::frame::Frame;
use crate::overview::ink_of;
use crate::site::heading;
use crate::{Align, Face, Ink, Point, Scene, Shape, Stroke, Text};

const SIDES: [Port; 4] = [Port::Left, Port::Right, Port::Up, Port::Down];

#[derive(Clone, Copy)]
pub struct Heat<'a> {
    pub measure: Measure,
    pub profile: &'a Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    LinkUse,
    Stalls,
    StallReason,
    Traffic,
}

impl Measure {
    /// Whether it is of the cycle in view. The others are of a stretch, and need its profile.
    pub fn is_gauge(self) -> bool {
        matches!(self, Self::StallReason | Self::Traffic)
    }
}

impl<'a> Heat<'a> {
    /// In percent; for links, of the busiest that leaves the PE. Absent if there is none at all.
    pub(super) fn of_pe(self, pe: Pe) -> Option<u8> {
        let used = self.use_of(pe)?;
        self.percent(match self.measure {
            Measure::LinkUse => SIDES.map(|side| used.routed[side as usize]).into_iter().max()?,
            _ => used.waiting_for_room + used.waiting_for_data,
        })
    }

    /// For a pointer on a PE.
    pub(crate) fn lines(self, pe: Pe) -> Option<Vec<String>> {
        let (used, all) = (self.use_of(pe)?, self.profile.cycles);
        let facts = match self.measure {
            Measure::LinkUse => {
                let outputs = Port::ALL.map(|port| {
                    (format!("Wavelets to {}", port.side()), used.routed[port as usize])
                });
                outputs
                    .into_iter()
                    .chain([("Wavelets from its core".into(), used.injected)])
                    .collect()
            }
            _ => vec![
                ("Cycles waiting for room".into(), used.waiting_for_room),
                ("Cycles waiting for data".into(), used.waiting_for_data),
            ],
        };
        let each = facts.into_iter().filter_map(|(name, count): (String, u32)| {
            Some(format!("{name}: {count} ({}%)", self.percent(count)?))
        });
        Some([format!("{pe}, in {all} cycles")].into_iter().chain(each).collect())
    }

    fn use_of(self, pe: Pe) -> Option<&'a PeUse> {
        self.profile.uses.get(self.profile.area.index(pe)?)
    }

    /// Rounded up, so that a little is not taken for none.
    fn percent(self, cycles: u32) -> Option<u8> {
        let all = u64::from(self.profile.cycles.max(cycles));
        (cycles > 0).then(|| (u64::from(cycles) * 100).div_ceil(all) as u8)
    }
}

pub fn wash(scene: &Scene, shapes: &mut Vec<Shape>) {
    let Some(heat) = scene.overlay.heat.filter(|it| it.measure == Measure::Stalls) else { return };
    for pe in scene.visible().pes() {
        let (rect, radius) = around(scene, pe, scene.camera.scale * 0.055);
        let percent = heat.of_pe(pe);
        shapes.extend(percent.map(|it| Shape::filled(rect, radius, Ink::Heat(it).solid())));
    }
}

/// Around each card, the ink that it would have from far out.
pub fn gauges(scene: &Scene, frame: &Frame, shapes: &mut Vec<Shape>) {
    for (pe, state) in frame.pes().filter(|_| scene.overlay.gauge.is_some()) {
        let core = state.threads.iter().map(|it| Shade::of(it.doing)).max();
        let wavelets = state.fill(|it| matches!(it, Buffer::Lane { .. }), scene.time.floor() + 1.0);
        let glance = Glance::new(core.unwrap_or(Shade::Quiet), wavelets as u32, false);
        let (rect, radius) = around(scene, pe, scene.camera.scale * 0.055);
        let ink = Some(ink_of(glance, scene.overlay.gauge)).filter(|&it| it != Ink::QuietEdge);
        shapes.extend(ink.map(|it| Shape::filled(rect, radius, it.solid())));
    }
}

pub fn figures(scene: &Scene, shapes: &mut Vec<Shape>) {
    let Some(heat) = scene.overlay.heat.filter(|_| scene.camera.level().shows_routes()) else {
        return;
    };
    for pe in scene.visible().pes() {
        let Some(used) = heat.use_of(pe) else { continue };
        let caption = match heat.measure {
            Measure::LinkUse => {
                for side in SIDES {
                    if let Some(percent) = heat.percent(used.routed[side as usize]) {
                        link(scene, pe, side, percent, shapes);
                    }
                }
                let port = used.injected.max(used.routed[Port::Core as usize]);
                heat.percent(port).map(|percent| format!("port {percent}%"))
            }
            _ => heat.of_pe(pe).map(|percent| format!("stalls {percent}%")),
        };
        if let Some(caption) = caption.filter(|_| scene.camera.scale >= ROOM_FOR_TAGS) {
            tag(caption, scene.rect(pe).at(0.5, 1.0) - Point::new(0.0, 3.0), Ink::Text, shapes);
        }
    }
}

/// A broad arrow that keeps to its right, with its figure on it.
fn link(scene: &Scene, pe: Pe, side: Port, percent: u8, shapes: &mut Vec<Shape>) {
    let (card, ahead) = (scene.rect(pe), heading(side));
    let (length, half) = (scene.camera.scale - card.width - 4.0, (card.width * 0.17).min(15.0));
    let tail = card.centre() + ahead * (card.width / 2.0 + 2.0) + ahead.turned() * (half * 1.12);
    let neck = length - half * 0.6;
    let corners = [(0.0, half), (neck, half), (length, 0.0), (neck, -half), (0.0, -half)];
    let points = corners.map(|(along, aside)| tail + ahead * along + ahead.turned() * aside).into();
    let edge = Some(Stroke { paint: Ink::CardEdge.solid(), width: 0.75 });
    shapes.push(Shape::Polygon { points, fill: Ink::Heat(percent).solid(), edge });
    if scene.camera.scale >= ROOM_FOR_TAGS {
        shapes.push(Shape::Text(Text {
            text: format!("{percent}%"),
            at: tail + ahead * (length * 0.45),
            align: Align::Centre,
            size: 9.5,
            face: Face::Bold,
            ink: if percent > 60 { Ink::Inverse } else { Ink::Text },
        }));
    }
}
