//! What limits a stretch of a run: whatever is in use for the most of it, on any one PE.

use std::cmp::Reverse;

use fabricscope_model::{Limit, LimitKind, Pe, PeUse, Port};
use fabricscope_source::sort_by_key;

/// The cycles for which something of one PE is in use.
#[derive(Clone, Copy)]
struct Load {
    kind: LimitKind,
    pe: Pe,
    /// For a link, its side; for the core's port, absent on the way out of the core.
    port: Option<Port>,
    cycles: u32,
}

pub fn limit<'a>(uses: impl Iterator<Item = (Pe, &'a PeUse)>, cycles: u32) -> Limit {
    // Of equals the first counts, so a full port is blamed before the link behind it.
    let mut largest: Vec<Load> = Vec::new();
    for load in uses.flat_map(|(pe, used)| loads(pe, used)).filter(|load| load.cycles > 0) {
        match largest.iter_mut().find(|known| known.kind == load.kind) {
            Some(known) if known.cycles < load.cycles => *known = load,
            Some(_) => {}
            None => largest.push(load),
        }
    }
    sort_by_key(&mut largest, |load| (Reverse(load.cycles), load.kind as u8));
    // A core that feeds a full port is busy too, and those who wait for a busy PE are not the cause.
    let is_narrow = |load: &&Load| matches!(load.kind, LimitKind::Port | LimitKind::Link);
    let is_work = |load: &&Load| !matches!(load.kind, LimitKind::BackPressure | LimitKind::Latency);
    let mostly = || largest.iter().filter(|load| u64::from(load.cycles) * 2 > cycles.into());
    let busiest = mostly().find(is_work).map(|busiest| match busiest.kind {
        LimitKind::Transferring => mostly().find(is_narrow).unwrap_or(busiest),
        _ => busiest,
    });
    match busiest.or(largest.first()) {
        Some(&load) => {
            Limit { kind: load.kind, pe: Some(load.pe), sentence: sentence(load, cycles) }
        }
        None => Limit {
            kind: LimitKind::Nothing,
            pe: None,
            sentence: "Nothing happens in these cycles.".to_owned(),
        },
    }
}

fn loads(pe: Pe, used: &PeUse) -> impl Iterator<Item = Load> {
    let ports = Port::ALL.into_iter().zip(used.routed).map(move |(port, cycles)| {
        let kind = if port == Port::Core { LimitKind::Port } else { LimitKind::Link };
        Load { kind, pe, port: Some(port), cycles }
    });
    let core = [
        (LimitKind::Port, used.injected),
        (LimitKind::Computing, used.computing),
        (LimitKind::Scheduling, used.scheduling),
        (LimitKind::Transferring, used.transferring),
        (LimitKind::BackPressure, used.waiting_for_room),
        (LimitKind::Latency, used.waiting_for_data),
    ];
    core.into_iter().map(move |(kind, cycles)| Load { kind, pe, port: None, cycles }).chain(ports)
}

fn sentence(Load { kind, pe, port, cycles }: Load, all: u32) -> String {
    let share = format!("{cycles} of these {all} cycles");
    match (kind, port) {
        (LimitKind::Port, _) => format!(
            "The port limits this: {pe} moves a wavelet {} its core in {share}, and can move only one a cycle.",
            if port.is_some() { "into" } else { "out of" }
        ),
        (LimitKind::Link, Some(port)) => format!(
            "A link limits this: {pe} passes a wavelet out by {} in {share}, and can pass only one a cycle.",
            port.side()
        ),
        (LimitKind::Scheduling, _) => {
            format!(
                "Overhead limits this: {pe} spends {share} on starting and joining microthreads."
            )
        }
        (LimitKind::Transferring, _) => {
            format!(
                "The core limits this: {pe} spends {share} in sends and receives, while its port has time to spare."
            )
        }
        (LimitKind::BackPressure, _) => {
            format!(
                "Back-pressure limits this: {pe} waits for room in {share}, since its receiver is not reading."
            )
        }
        (LimitKind::Latency, _) => {
            format!("Latency limits this: {pe} waits for wavelets to come in {share}.")
        }
        _ => format!("Computing limits this: {pe} computes in {share}."),
    }
}
