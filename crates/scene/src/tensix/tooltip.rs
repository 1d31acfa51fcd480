//! Words for what is under the pointer.

use fabricscope_model::tensix::{BANKS, LinkLoad, Packet, PacketKind, core_at};
use fabricscope_model::{Pe, with_commas};

use super::floor::bank_at;
use super::lanes::{Lane, loads};
use super::moment::{buffer_name, cpus_at, describe, fill_at};
use super::packets::worms;
use super::{ChipScene, noc_name, percent};
use crate::Point;
use crate::geometry::Path;

impl ChipScene<'_> {
    /// A heading, and then lines.
    pub fn tooltip(&self, pixel: Point) -> Option<Vec<String>> {
        let is_near = |ends: [Point; 2]| Path(ends.into()).distance_to(pixel) <= self.weight(4.0);
        let packet = || {
            let mut all = worms(self).filter(|_| !self.shows_heat);
            let worm = all.find(|it| is_near([it.head; 2]) || it.body.iter().copied().any(is_near));
            worm.map(|it| of_packet(it.packet))
        };
        let link = || {
            let on_screen = |ends: [Point; 2]| ends.map(|it| self.camera.to_screen(it));
            loads(self)
                .find(|it| Lane::of(it).pieces(0.0, 1.0).map(on_screen).any(is_near))
                .map(of_link)
        };
        self.place_under(pixel).and_then(|place| self.of_place(place)).or_else(packet).or_else(link)
    }

    fn of_place(&self, place: Pe) -> Option<Vec<String>> {
        if let Some((bank, noc)) = bank_at(place) {
            let [second, third] = [bank + BANKS, bank + 2 * BANKS];
            return Some(vec![
                format!("DRAM bank {bank}, where {} reaches it", noc_name(noc)),
                format!("It holds pages {bank}, {second}, {third} and so on of every tensor."),
            ]);
        }
        let mut lines = vec![format!("Core {} at {}", core_at(place)?, coordinates(place))];
        let Some(core) = self.view?.cores.iter().find(|it| it.place == place) else {
            return Some([lines, vec!["It gets no command in this run.".into()]].concat());
        };
        let cpus = cpus_at(core, self.cycle());
        lines.extend(cpus.map(|(cpu, stretch)| format!("{} {}", cpu.name(), describe(stretch))));
        lines.extend(core.buffers.iter().map(|buffer| {
            let (name, fill) = (buffer_name(buffer), fill_at(buffer, self.cycle()));
            format!("{name} holds {} of {} pages", fill.pushed, buffer.pages)
        }));
        Some(lines)
    }
}

fn coordinates(Pe { x, y }: Pe) -> String {
    format!("({x}, {y})")
}

fn name(place: Pe) -> String {
    match (core_at(place), bank_at(place)) {
        (Some(core), _) => format!("core {core}"),
        (_, Some((bank, _))) => format!("bank {bank}"),
        _ => coordinates(place),
    }
}

fn of_packet(packet: &Packet) -> Vec<String> {
    let (page, bytes) = (packet.page, with_commas(packet.bytes.into()));
    let heading = match packet.kind {
        PacketKind::ReadRequest => format!("A request for page {page}"),
        PacketKind::ReadData => format!("Page {page} as it is read, {bytes} bytes"),
        PacketKind::WriteData => format!("Page {page} as it is written, {bytes} bytes"),
        PacketKind::WriteAck => format!("Word that page {page} is written"),
    };
    let (from, to, noc) = (name(packet.from), name(packet.to), noc_name(packet.noc));
    vec![heading, format!("From {from} to {to} on {noc}, in {} hops", packet.passages.len())]
}

fn of_link(load: &LinkLoad) -> Vec<String> {
    let [from, to] = [load.from, Lane::of(load).to()].map(coordinates);
    let [lately, overall] = [load.lately, load.overall].map(percent);
    vec![
        format!("{}, from {from} to {to}", noc_name(load.noc)),
        format!("Busy in {lately} of the cycles about now, and {overall} of the whole run's"),
    ]
}
