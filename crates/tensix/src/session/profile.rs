//! Where the cycles of a stretch go, and what limits it.

use std::collections::BTreeMap;
use std::ops::Range;

use fabricscope_model::tensix::{BANKS, Cpu, core_place};
use fabricscope_model::{
    Cycle, Doing, Limit, LimitKind, LineCost, Pe, PeUse, Profile, ProfileRequest, SourceLine,
    with_commas,
};

use super::past::Past;
use crate::chip::CpuId;
use crate::noc::link_place;

/// A link or a bank that is in use for this share of the cycles is the limit, whatever the CPUs do.
const SATURATED: f32 = 0.7;
/// Back-pressure leaves gaps on a jammed link, so a bank outranks it only when it is this busy.
const FULL_BANK: f32 = 0.94;

/// The cycles that one CPU spends on each kind of thing.
#[derive(Clone, Copy, Default)]
struct Spent {
    computing: u32,
    issuing: u32,
    at_barriers: u32,
    for_room: u32,
    for_data: u32,
}

impl Past<'_> {
    pub fn profile(self, request: ProfileRequest) -> Profile {
        let (cycles, area) = (self.known(request.from..request.to), self.plan.area);
        let is_counted = |&core: &u32| {
            request.pe.is_some() || request.area.is_none_or(|it| it.contains(core_place(core)))
        };
        let (mut uses, mut lines) = (vec![PeUse::default(); area.count()], BTreeMap::new());
        let mut cpus = Vec::new();
        for core in self.cores_at(request.pe).filter(is_counted) {
            for cpu in Cpu::ALL {
                let spent = self.count(core, cpu, cycles.clone(), &mut lines);
                cpus.push((core, cpu, spent));
                let Some(used) = area.index(core_place(core)).map(|it| &mut uses[it]) else {
                    continue;
                };
                used.computing = used.computing.max(spent.computing);
                used.transferring = used.transferring.max(spent.issuing);
                used.waiting_for_room = used.waiting_for_room.max(spent.for_room);
                used.waiting_for_data =
                    used.waiting_for_data.max(spent.for_data + spent.at_barriers);
            }
        }
        let limit = self.limit(&cpus, cycles.clone());
        Profile {
            cycles: cycles.end.0 - cycles.start.0,
            area,
            uses,
            lines: lines.into_values().collect(),
            limit,
        }
    }

    /// A line keeps the cost of the CPU that spends the most on it.
    fn count(
        self,
        core: u32,
        cpu: Cpu,
        cycles: Range<Cycle>,
        dearest: &mut BTreeMap<SourceLine, LineCost>,
    ) -> Spent {
        let (mut spent, mut lines) = (Spent::default(), BTreeMap::new());
        for stretch in self.trace.stretches(core, cpu, cycles) {
            let (length, Some(line)) = (stretch.to.0 - stretch.from.0, stretch.line) else {
                continue;
            };
            *match stretch.doing {
                Doing::Issuing { .. } => &mut spent.issuing,
                Doing::WaitingForNoc { .. } => &mut spent.at_barriers,
                Doing::WaitingForPages { is_full: true, .. } => &mut spent.for_room,
                Doing::WaitingForPages { .. } => &mut spent.for_data,
                _ => &mut spent.computing,
            } += length;
            let cost = lines.entry(line).or_insert(LineCost { line, working: 0, waiting: 0 });
            *if stretch.doing.is_work() { &mut cost.working } else { &mut cost.waiting } += length;
        }
        for (line, cost) in lines {
            let known = dearest.entry(line).or_insert(cost);
            if known.working + known.waiting < cost.working + cost.waiting {
                *known = cost;
            }
        }
        spent
    }

    fn limit(self, cpus: &[(u32, Cpu, Spent)], cycles: Range<Cycle>) -> Limit {
        let all = cycles.end.0 - cycles.start.0;
        let of_all = |part: u32| {
            format!(
                "{} of these {} cycles",
                with_commas(part.min(all).into()),
                with_commas(all.into())
            )
        };
        let limit = |kind, pe: Option<Pe>, sentence| Limit { kind, pe, sentence };
        let busiest =
            |each: Vec<u32>| each.into_iter().enumerate().max_by_key(|it| it.1).unwrap_or_default();
        let (link, carrying) = busiest(self.link_cycles(cycles.clone()));
        let (bank, serving) = busiest(self.bank_cycles(cycles));
        if carrying.max(serving) as f32 > SATURATED * all as f32 {
            let (noc, from @ Pe { x, y }, is_vertical) = link_place(link);
            let way = if is_vertical { "column" } else { "row" };
            let is_jammed = carrying as f32 > SATURATED * all as f32;
            return match !is_jammed || serving as f32 > FULL_BANK * all as f32 {
                true => limit(
                    LimitKind::Port,
                    None,
                    format!("DRAM limits this: bank {bank} is at work in {}.", of_all(serving)),
                ),
                false => limit(
                    LimitKind::Link,
                    Some(from),
                    format!(
                        "A link limits this: on NoC {}, the one that leaves ({x}, {y}) along its {way} carries a flit in {}.",
                        noc as usize,
                        of_all(carrying)
                    ),
                ),
            };
        }
        let own = |spent: &Spent| spent.computing + spent.issuing + spent.at_barriers;
        let Some(&(core, cpu, spent)) =
            cpus.iter().rev().filter(|it| own(&it.2) > 0).max_by_key(|it| own(&it.2))
        else {
            return limit(
                LimitKind::Nothing,
                None,
                "No core has work to do in these cycles.".to_owned(),
            );
        };
        let (name, pe) = (CpuId::new(core as usize, cpu).name(), Some(core_place(core)));
        let working = spent.computing + spent.issuing;
        if spent.at_barriers > working {
            let sentence = format!(
                "Latency limits this: {name} waits for its transfers in {}, while the links and the banks have time to spare.",
                of_all(spent.at_barriers)
            );
            limit(LimitKind::Latency, pe, sentence)
        } else if spent.issuing == 0 {
            limit(
                LimitKind::Computing,
                pe,
                format!("Computing limits this: {name} computes in {}.", of_all(working)),
            )
        } else {
            let sentence = format!(
                "The mover limits this: {name} spends {} on issuing tiles and keeping its books, while the links and the banks have time to spare.",
                of_all(working)
            );
            limit(LimitKind::Transferring, pe, sentence)
        }
    }

    /// A page counts in the cycle in which it reaches its bank, or leaves it.
    fn bank_cycles(self, cycles: Range<Cycle>) -> Vec<u32> {
        let mut bytes = [0u64; BANKS as usize];
        for packet in self.trace.packets(cycles.clone()) {
            if cycles.contains(if packet.is_request() { &packet.lands } else { &packet.sent }) {
                bytes[usize::from(packet.bank)] += u64::from(packet.bytes);
            }
        }
        bytes.map(|bytes| (bytes as f32 / self.chip.costs.sustained_bank_bytes()) as u32).into()
    }
}
