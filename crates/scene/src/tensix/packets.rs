//! Packets, each as long as the links that its flits are on.

use fabricscope_model::Cycle;
use fabricscope_model::tensix::{Packet, PacketKind, Passage, path};

use super::lanes::Lane;
use super::{ChipScene, noc_ink};
use crate::{Ink, Point, Shape, Stroke};

/// A packet that is on the links.
pub struct Worm<'a> {
    pub packet: &'a Packet,
    /// Its straight pieces on the screen, from the tail to the head.
    pub body: Vec<[Point; 2]>,
    pub head: Point,
}

pub fn worms<'a>(scene: &'a ChipScene) -> impl Iterator<Item = Worm<'a>> {
    let packets = scene.view.iter().flat_map(|view| &view.packets);
    packets.filter(|packet| scene.shows(packet.noc)).filter_map(|packet| worm(scene, packet))
}

fn worm<'a>(scene: &ChipScene, packet: &'a Packet) -> Option<Worm<'a>> {
    let has_left = f64::from(packet.passages.first()?.head.0) <= scene.time;
    (has_left && scene.cycle() < packet.lands).then_some(())?;
    // In links from its source. A flit that is held up stands at the end of the link it is on.
    let reach = |sets_out: fn(&Passage) -> Cycle| -> f64 {
        let hop = f64::from(scene.hop_cycles.max(1));
        let share = |it| ((scene.time - f64::from(sets_out(it).0)) / hop).clamp(0.0, 1.0);
        packet.passages.iter().map(share).sum()
    };
    let (front, back) = (reach(|it| it.head), reach(|it| it.tail));
    let (mut body, mut head) = (Vec::<[Point; 2]>::new(), Point::default());
    let links = path(packet.noc, packet.from, packet.to).zip(0..=front as u32);
    for ((from, is_vertical), number) in links {
        let (lane, start) = (Lane { noc: packet.noc, from, is_vertical }, f64::from(number));
        let (from, to) = ((back - start).max(0.0), (front - start).min(1.0));
        head = scene.camera.to_screen(lane.at(to));
        for [from, to] in lane.pieces(from, to).map(|it| it.map(|it| scene.camera.to_screen(it))) {
            let goes_on = |[a, b]: &&mut [Point; 2]| {
                (*b - from).length() < 0.01
                    && ((*b - *a).unit() - (to - from).unit()).length() < 0.01
            };
            match body.last_mut().filter(goes_on) {
                Some(last) => last[1] = to,
                None => body.push([from, to]),
            }
        }
    }
    Some(Worm { packet, body, head })
}

pub fn draw(scene: &ChipScene, shapes: &mut Vec<Shape>) {
    let mut heads = Vec::new();
    for Worm { packet, body, head: centre } in worms(scene) {
        let (ink, card) = (noc_ink(packet.noc).solid(), Ink::Card.solid());
        let has_tile = matches!(packet.kind, PacketKind::ReadData | PacketKind::WriteData);
        let (fill, paint, radius) = if has_tile { (ink, card, 4.0) } else { (card, ink, 2.6) };
        let edge = Some(Stroke { paint, width: scene.weight(1.2) });
        heads.push(Shape::Dot { centre, radius: scene.weight(radius), fill, edge });
        let stroke = Stroke { paint: ink, width: scene.weight(2.6) };
        let pieces = body.into_iter().filter(|_| has_tile);
        shapes.extend(pieces.map(|ends| Shape::Line { points: ends.into(), stroke }));
    }
    shapes.extend(heads);
}
