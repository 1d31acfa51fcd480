//! The wavelets in a router's lanes: gliding along links, and piling up where they wait.

use fabricscope_model::{Buffer, Color, Hop, Pe, Port, WaveletKind};

use crate::frame::share_of;
use crate::layout::CARD;
use crate::{Channel, Ink, PeState, Point, Scene, Shape, Stroke};

/// In units of the distance between PEs.
const RADIUS: f64 = 0.036;
/// From one waiting wavelet to the next, where a link has room for that.
const SPACING: f64 = 0.078;
/// Wavelets that have yet to leave their own PE lie stacked like coins, this far apart.
const STACKING: f64 = 0.012;

pub fn draw(scene: &Scene, pe: Pe, state: &PeState, shapes: &mut Vec<Shape>) {
    let mut lanes: Vec<(Color, Port)> = Vec::new();
    for hop in &state.hops {
        if let Buffer::Lane { color, from } = hop.buffer
            && !lanes.contains(&(color, from))
        {
            lanes.push((color, from));
        }
    }
    for (color, from) in lanes {
        let Some(channel) = scene.layout.channel(color) else { continue };
        let lane = Lane { scene, pe, color, channel };
        let in_lane = |hop: &&Hop| hop.buffer == Buffer::Lane { color, from };
        let hops: Vec<&Hop> = state.hops.iter().filter(in_lane).collect();
        let marks = if from == Port::Core { lane.stack(&hops) } else { lane.file(from, &hops) };
        // The oldest is drawn last, and so lies on top.
        shapes.extend(marks.unwrap_or_default().into_iter().rev());
    }
}

struct Lane<'a> {
    scene: &'a Scene<'a>,
    pe: Pe,
    color: Color,
    channel: &'a Channel,
}

impl Lane<'_> {
    /// Wavelets from a neighbour, each as far along the link as time and the one ahead allow.
    fn file(&self, from: Port, hops: &[&Hop]) -> Option<Vec<Shape>> {
        let Scene { layout, time, .. } = *self.scene;
        let position = layout.position(self.pe, self.color)?;
        let on_link = if position.swap { self.color.partner() } else { self.color };
        let path = layout.way_out(self.pe.neighbour(from)?, on_link, from.opposite())?;
        let delivers = position.outputs.contains(Port::Core);
        let spacing = SPACING.min((1.0 - CARD - 2.0 * RADIUS) / f64::from(layout.plan.lane_depth));
        let journey = path.length() - 2.0 * RADIUS;

        let mut limit = f64::INFINITY;
        let mut marks = Vec::new();
        for hop in hops {
            let gone = share_of(hop.leaves, time);
            let free = RADIUS + journey * travelled(hop, time) + spacing * gone;
            let distance = free.min(limit);
            limit = distance - spacing;
            // One that goes on to another router is that router's to draw from then on.
            let has_left = time > f64::from(hop.leaves.0);
            if time > f64::from(hop.sent.0) && (delivers || !has_left) {
                marks.push(self.mark(hop, path.at(distance), 1.0 - gone));
            }
        }
        Some(marks)
    }

    /// Wavelets from the PE's own core, at each gate by which they will leave.
    fn stack(&self, hops: &[&Hop]) -> Option<Vec<Shape>> {
        let time = self.scene.time;
        let mut marks = Vec::new();
        for port in self.scene.layout.position(self.pe, self.color)?.outputs.iter() {
            let gate = self.channel.gate(self.pe, port);
            let mut ahead = 0.0;
            for hop in hops {
                let grown = travelled(hop, time);
                if grown > 0.0 && time <= f64::from(hop.leaves.0) {
                    let out = RADIUS * grown - STACKING * ahead;
                    marks.push(self.mark(hop, gate + Point::from(port) * out, grown));
                }
                ahead += 1.0 - share_of(hop.leaves, time);
            }
        }
        Some(marks)
    }

    fn mark(&self, hop: &Hop, place: Point, size: f64) -> Shape {
        let camera = self.scene.camera;
        let centre = camera.to_screen(place);
        let radius = (RADIUS * camera.scale).max(2.0) * size;
        let paint = self.scene.paint(self.channel);
        let background = Ink::Background.solid().faded(paint.opacity);
        match hop.wavelet.kind {
            WaveletKind::Full | WaveletKind::Half => {
                let edge = Stroke { paint: background, width: radius * 0.22 };
                Shape::Dot {
                    centre,
                    radius,
                    fill: paint,
                    edge: (edge.width >= 0.5).then_some(edge),
                }
            }
            WaveletKind::Control | WaveletKind::Flip => {
                let corners = [Port::Left, Port::Up, Port::Right, Port::Down];
                let points = corners.map(|port| centre + Point::from(port) * (radius * 1.3)).into();
                let edge = Stroke { paint, width: radius * 0.35 };
                Shape::Polygon { points, fill: background, edge: Some(edge) }
            }
        }
    }
}

/// How much of its way into the buffer a wavelet has come.
fn travelled(hop: &Hop, time: f64) -> f64 {
    let cycles = hop.arrives.0.saturating_sub(hop.sent.0).max(1);
    ((time - f64::from(hop.sent.0)) / f64::from(cycles)).clamp(0.0, 1.0)
}
