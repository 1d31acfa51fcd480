//! Looking at a run in any cycle.

use fabricscope_model::{
    Buffer, Cycle, Detail, Doing, Event, Moment, Pe, Port, Shade, Thread, Window, WindowRequest,
};
use fabricscope_workbench::Session;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::closed_loop::closed_loop;
use crate::halo::{halo, serial};

pub fn window(session: &mut Session, from: u32, to: u32, detail: Detail) -> Window {
    let area = session.plan().area;
    session.window(WindowRequest { from: Cycle(from), to: Cycle(to), area, detail })
}

#[test]
fn slices_of_any_size_give_the_same_outcome() {
    let whole = halo().on_row("b8").run(&[]);
    for work in [1, 37, 5_000] {
        assert_eq!(halo().on_row("b8").session(work).outcome(), Some(&*whole));
    }
}

#[test]
fn stepping_seeking_and_running_reach_the_same_state() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for project in [halo().set("B=12 W=6 H=6 T=40"), serial().set("B=32 T=1"), closed_loop()] {
        let mut session = project.session(10_000);
        let end = session.outcome().unwrap().verdict.cycle.0;
        for cycle in [(); 10].map(|_| rng.random_range(1..end)) {
            let mut capped = project.clone();
            capped.options.cycles = Some(cycle);
            let by_running = Some(capped.run(&[]).state_hash.clone());
            assert_eq!(session.state_hash_at(Cycle(cycle)), by_running, "seeking to {cycle}");

            for step in cycle.saturating_sub(rng.random_range(1..30))..cycle {
                window(&mut session, step, step + 1, Detail::CloseUp);
            }
            assert_eq!(session.state_hash_at(Cycle(cycle)), by_running, "stepping to {cycle}");
        }
    }
}

#[test]
fn a_long_vector_instruction_shows_its_progress_when_cut_short() {
    let kernel = "sp x[400]; main { ∀i in [0, 400) x[i] <- 1.0; }";
    let filled = |cycles: u32| {
        let run =
            crate::project::Project::single(kernel).set(&format!("CYCLES={cycles}")).run(&["pe.x"]);
        run.values("pe.x").iter().sum::<f64>()
    };
    assert_eq!(filled(70) - filled(60), 4.0 * 10.0);
}

#[test]
fn a_window_holds_every_hop_of_the_run() {
    let mut session = halo().session(u64::MAX);
    let outcome = session.outcome().unwrap().clone();
    let window = window(&mut session, 0, u32::MAX, Detail::Wavelets);
    assert_eq!(window.covers.to, outcome.verdict.cycle + 1);
    let crossings = window
        .hops
        .iter()
        .filter(|hop| matches!(hop.buffer, Buffer::Lane { from, .. } if from != Port::Core));
    assert_eq!(crossings.count() as u64, outcome.hops);
    assert!(window.hops.iter().all(|hop| hop.sent < hop.arrives && hop.arrives <= hop.leaves));
}

#[test]
fn a_window_starts_with_the_wavelets_that_are_on_their_way() {
    let mut session = halo().on_row("b16").session(u64::MAX);
    let in_flight = |window: Window| {
        let hops =
            window.hops.into_iter().filter(|hop| hop.sent < Cycle(100) && hop.arrives > Cycle(100));
        let mut hops: Vec<_> =
            hops.map(|hop| (hop.pe, hop.buffer, hop.sent, hop.leaves, hop.wavelet.bits)).collect();
        hops.sort();
        hops
    };
    let [whole, late] =
        [0, 100].map(|from| in_flight(window(&mut session, from, 300, Detail::Wavelets)));
    assert!(!whole.is_empty());
    assert_eq!(whole, late);
}

#[test]
fn a_main_thread_is_accounted_for_in_every_cycle() {
    let mut session = serial().set("B=32 T=1").session(u64::MAX);
    let window = window(&mut session, 0, u32::MAX, Detail::Wavelets);
    let track: Vec<_> = window
        .activities
        .iter()
        .filter(|it| (it.pe, it.thread) == (Pe::new(1, 1), Thread::Main))
        .collect();
    assert!(track.windows(2).all(|pair| pair[0].to == pair[1].from));
    assert_eq!(track[0].doing, Doing::Starting);
    assert!(matches!(track.last().unwrap().doing, Doing::WaitingForRoom { .. }));
}

#[test]
fn moments_are_found_by_what_happens_in_them() {
    let mut session = halo().session(u64::MAX);
    let color = || Some("a".to_owned());
    let mut find =
        |event, x, occurrence| session.find(&Moment { event, pe: Some(Pe::new(x, 1)), occurrence });
    let sent = find(Event::Send { color: color() }, 1, 1).unwrap();
    let crossed = find(Event::Hop { color: color() }, 2, 1).unwrap();
    let received = find(Event::Receive { color: color() }, 2, 1).unwrap();
    assert!(sent < crossed && crossed < received);

    let update = || Event::Line { file: "block.w".to_owned(), line: 40 };
    let third_update = find(update(), 1, 3).unwrap();
    assert_eq!(find(update(), 1, 4), None);
    let shades = window(&mut session, third_update.0, third_update.0 + 1, Detail::Shades).glances;
    assert_eq!((shades[0].shade(), shades[4 + 1].shade()), (Shade::Quiet, Shade::Computing));
}

#[test]
fn a_main_thread_that_waits_for_its_arms_is_not_shown_on_a_transfer_that_is_over() {
    let kernel = "sp socket a, b; sp x, y; main { parallel {
        x <- a[];
        { b[] <- 1.0;
          y <- b[]; } } }";
    let mut session = crate::project::Project::single(kernel).session(u64::MAX);
    let activities = window(&mut session, 0, u32::MAX, Detail::Wavelets).activities;
    let last = activities.iter().rfind(|it| it.thread == Thread::Main).unwrap();
    assert_eq!((last.doing, last.line), (Doing::WaitingForArms, None));
}
