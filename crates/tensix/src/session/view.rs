//! What the page draws of a stretch.

use fabricscope_model::Cycle;
use fabricscope_model::tensix::{
    ChipRequest, ChipView, CoreView, Cpu, HalfView, LinkLoad, Packet, StreamView, core_at,
    core_place,
};

use super::past::Past;
use crate::noc::link_place;

/// A request for more is cut short, as `covers` then says.
const LONGEST: u32 = 1 << 16;

impl Past<'_> {
    pub fn view(self, request: ChipRequest) -> ChipView {
        let to = request
            .to
            .min(request.from + LONGEST)
            .min(Cycle(self.trace.cycles.end))
            .max(request.from + 1);
        let covers = ChipRequest { to, ..request };
        let packets = self.trace.packets(covers.from..covers.to).map(|packet| {
            let (from, to) = packet.ends();
            let passages = self.crossings(packet).map(|(_, passage)| passage).collect();
            Packet {
                noc: packet.noc,
                kind: packet.kind,
                from,
                to,
                page: packet.page,
                bytes: packet.bytes,
                passages,
                lands: packet.lands,
            }
        });
        ChipView {
            covers,
            packets: packets.collect(),
            links: self.link_loads(covers),
            cores: self.cores.iter().map(|&core| self.core_view(core, covers)).collect(),
            streams: self.stream_views(covers),
        }
    }

    fn link_loads(self, ChipRequest { from, to, .. }: ChipRequest) -> Vec<LinkLoad> {
        let share = |cycles: u32, all: u32| (cycles as f32 / all.max(1) as f32).min(1.0);
        let cycles = self.known(from..to);
        let both = self.link_cycles(cycles.clone()).into_iter().zip(&self.chip.network.busy);
        let loads = both.enumerate().filter(|(_, (_, overall))| **overall > 0).map(
            |(link, (lately, &overall))| {
                let (noc, from, is_vertical) = link_place(link);
                let lately = share(lately, cycles.end.0 - cycles.start.0);
                LinkLoad { noc, from, is_vertical, lately, overall: share(overall, self.end.0) }
            },
        );
        loads.collect()
    }

    fn core_view(self, core: u32, ChipRequest { from, to, .. }: ChipRequest) -> CoreView {
        let load = self.trace.load_at(from).into_iter();
        let buffers = load.flat_map(|load| load.layouts.iter().zip(&load.buffers[core as usize]));
        let buffers = buffers.map(|(layout, buffer)| HalfView {
            index: layout.index,
            mover: layout.mover,
            pages: layout.pages,
            fills: buffer.during(from..to).to_vec(),
        });
        CoreView {
            place: core_place(core),
            cpus: Cpu::ALL.map(|cpu| self.trace.stretches(core, cpu, from..to).collect()),
            buffers: buffers.collect(),
        }
    }

    fn stream_views(self, ChipRequest { from, to, focus }: ChipRequest) -> Vec<StreamView> {
        let streams = core_at(focus).map_or(&[][..], |core| &self.trace.streams[core as usize]);
        let commands = || streams.chunk_by(|a, b| a.command == b.command);
        let distance = |streams: &[crate::trace::StreamTrace]| {
            let gap = |view: &StreamView| (view.from - (to - 1).0).max(from - view.to.0);
            streams.iter().map(|it| gap(&it.view)).min()
        };
        let nearest = commands().filter_map(distance).min();
        let chosen = commands().filter(|streams| distance(streams) == nearest);
        chosen.flatten().map(|it| it.view.clone()).collect()
    }
}
