//! Timelines, traffic, and where the cycles go.

use fabricscope_model::{
    Buffer, Cycle, Detail, Event, LimitKind, Moment, Pe, Port, Profile, ProfileRequest, Thread,
    TimelineRequest,
};
use fabricscope_workbench::Session;

use crate::halo::halo;
use crate::project::ask;
use crate::stalls::late_reader;
use crate::time_travel::window;

const BLOCK: Pe = Pe::new(1, 1);

fn profile(session: &mut Session, from: u32, to: u32, pe: Option<Pe>) -> Profile {
    ask!(session, Profile(ProfileRequest { from: Cycle(from), to: Cycle(to), pe, area: None }))
}

fn start_of_line(session: &mut Session, line: u32) -> u32 {
    let event = Event::Line { file: "block.w".to_owned(), line };
    session.find(&Moment { event, pe: Some(BLOCK), occurrence: 1 }).unwrap().0
}

#[test]
fn the_port_limits_a_large_exchange_and_computing_the_update() {
    let mut session = halo().set("B=64 T=1").session(u64::MAX);
    let [exchange, update, end] = [49, 40, 53].map(|line| start_of_line(&mut session, line));
    let mut limit = |from, to| profile(&mut session, from, to, Some(BLOCK)).limit;
    assert_eq!(limit(exchange, update).kind, LimitKind::Port, "{:?}", limit(exchange, update));
    assert_eq!(limit(update, end).kind, LimitKind::Computing);
}

#[test]
fn a_sender_that_is_held_up_is_limited_by_back_pressure_and_the_whole_by_its_cause() {
    let mut session = late_reader().session(u64::MAX);
    let mut limit = |pe| profile(&mut session, 100, 200, pe).limit;
    assert_eq!(limit(Some(Pe::new(0, 0))).kind, LimitKind::BackPressure);
    assert_eq!((limit(None).kind, limit(None).pe), (LimitKind::Computing, Some(Pe::new(2, 0))));
}

#[test]
fn link_use_and_traffic_add_up_to_the_hops_of_the_run() {
    let mut session = halo().on_row("b16").session(777);
    let hops = session.outcome().unwrap().hops;
    let uses = profile(&mut session, 0, u32::MAX, None).uses;
    let crossings = uses.iter().flat_map(|it| &it.routed[..Port::Core as usize]);
    assert_eq!(u64::from(crossings.sum::<u32>()), hops);
    assert_eq!(ask!(session, Traffic(Cycle::NEVER)).hops.iter().sum::<u64>(), hops);
}

#[test]
fn a_line_costs_what_the_program_measures_around_it() {
    let mut session = halo().set("B=32 T=1").session(u64::MAX);
    let lines = profile(&mut session, 0, u32::MAX, Some(BLOCK)).lines;
    let update = lines.iter().filter(|it| (40..=43).contains(&it.line.line));
    let counted: u32 = update.map(|it| it.working + it.waiting).sum();
    let intervals = &session.outcome().unwrap().intervals;
    let measured = intervals.iter().find(|it| it.name == "update").unwrap().samples[0].cycles;
    assert!(counted.abs_diff(measured) <= 8, "{counted} and {measured}");
}

#[test]
fn a_timeline_at_full_zoom_agrees_with_the_picture_of_each_cycle() {
    let mut session = halo().on_row("b16").session(u64::MAX);
    let request =
        TimelineRequest { from: Cycle(60), to: Cycle(260), pes: vec![BLOCK], buckets: 200 };
    let tracks = ask!(session, Timeline(request)).pes.remove(0);
    let window = window(&mut session, 60, 260, Detail::Wavelets);
    assert!(tracks.threads.iter().any(|(thread, _)| *thread != Thread::Main));
    assert!(tracks.buffers.iter().any(|(buffer, _)| matches!(buffer, Buffer::Input(_))));
    for cycle in (60..260).map(Cycle) {
        for (thread, stretches) in &tracks.threads {
            let tracked = stretches.iter().find(|it| (it.from..it.to).contains(&cycle));
            let drawn = window.activities.iter().find(|it| {
                (it.pe, it.thread) == (BLOCK, *thread) && (it.from..it.to).contains(&cycle)
            });
            assert_eq!(tracked.map(|it| it.doing), drawn.map(|it| it.doing), "{thread} in {cycle}");
        }
        for (buffer, levels) in &tracks.buffers {
            let tracked = levels.iter().rfind(|it| it.from <= cycle).map_or(0, |it| it.used);
            let drawn = window.hops.iter().filter(|it| {
                (it.pe, it.buffer.whole()) == (BLOCK, *buffer)
                    && (it.sent..it.leaves).contains(&cycle)
            });
            assert_eq!(usize::from(tracked), drawn.count(), "{buffer:?} in {cycle}");
        }
    }
}

#[test]
fn a_long_timeline_keeps_to_its_buckets() {
    let mut session = halo().set("T=60").session(u64::MAX);
    let request =
        TimelineRequest { from: Cycle(0), to: Cycle::NEVER, pes: vec![BLOCK], buckets: 50 };
    let timeline = ask!(session, Timeline(request));
    assert!(timeline.cycles_per_bucket > 100);
    assert!((1..=50).contains(&timeline.pes[0].core.len()));
    assert!(timeline.pes[0].buffers.iter().all(|(_, levels)| levels.len() <= 51));
}
