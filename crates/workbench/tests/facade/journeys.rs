//! Following one wavelet.

use fabricscope_model::{Buffer, Cycle, Detail, Hop, Journey, Pe, WaveletAt};
use fabricscope_workbench::Session;

use crate::halo::serial;
use crate::project::{Project, ask};
use crate::stalls::late_reader;
use crate::time_travel::window;

/// Names the wavelet of a stay as the stay begins.
fn name(hop: &Hop, all: &[Hop]) -> WaveletAt {
    let is_ahead = |it: &&Hop| {
        (it.pe, it.buffer.whole()) == (hop.pe, hop.buffer.whole()) && it.leaves > hop.sent
    };
    let earlier = all.iter().take_while(|it| !std::ptr::eq(*it, hop));
    let behind = earlier.filter(is_ahead).count() as u8;
    WaveletAt { pe: hop.pe, buffer: hop.buffer, cycle: hop.sent + 1, behind }
}

/// The journey of each stay in the run that is wanted.
fn journeys(session: &mut Session, is_wanted: impl Fn(&Hop) -> bool) -> Vec<Journey> {
    let hops = window(session, 0, u32::MAX, Detail::Wavelets).hops;
    let wanted = hops.iter().filter(|hop| is_wanted(hop));
    wanted.map(|hop| ask!(session, Follow(name(hop, &hops))).unwrap()).collect()
}

#[test]
fn every_stay_of_a_wavelet_leads_to_the_same_journey_through_a_fork() {
    let reader = "sp x[9]; main {\n\n∀i in [0, 9) x[i] <- a[]; }";
    let project = Project::row(&[
        (
            &["a [C>R]"],
            "sp x[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9}; main {\n∀i in [0, 9) a[] <- x[i]; }",
        ),
        (&["a [L>CR]"], reader),
        (&["a [L>C]"], reader),
    ]);
    let mut session = project.session(u64::MAX);
    let all = journeys(&mut session, |hop| hop.wavelet.bits == 5f32.to_bits());
    let journey = &all[0];
    assert_eq!((all.len(), journey.legs.len()), (6, 6));
    assert!(all.iter().all(|other| other == journey));
    assert!(journey.legs.iter().all(|leg| leg.hop.wavelet.bits == 5f32.to_bits()));

    let plan = session.plan();
    let readers = journey.legs.iter().filter_map(|leg| Some(plan.place(leg.taken_by?)));
    assert_eq!(plan.place(journey.sent_by), "p0.w:3");
    assert_eq!(Vec::from_iter(readers), ["p1.w:4", "p2.w:4"]);
    insta::assert_snapshot!(journey.summary);
}

#[test]
fn each_stay_begins_as_the_one_before_ends_and_waits_are_counted() {
    let mut session = late_reader().session(u64::MAX);
    let sent = journeys(&mut session, |hop| matches!(hop.buffer, Buffer::Output(_)));
    assert_eq!(sent.len(), 60);
    for journey in &sent {
        assert!(journey.legs.windows(2).all(|legs| legs[0].hop.leaves == legs[1].hop.sent));
    }
    let first = sent[0].legs[0].hop;
    let times =
        format!("in cycle {}, and it is in the queue from cycle {}.", first.sent, first.arrives);
    assert!(sent[0].summary.contains(&times), "{}", sent[0].summary);
    let waited = |journey: &Journey| -> u32 {
        journey.legs.iter().map(|leg| leg.waited(Cycle::NEVER)).sum()
    };
    assert!(waited(&sent[0]) > 100 && waited(&sent[59]) < 40);
}

#[test]
fn a_wavelet_that_a_deadlock_holds_is_never_taken() {
    let mut session = serial().set("B=32 T=1").session(u64::MAX);
    let held = journeys(&mut session, |hop| hop.pe == Pe::new(1, 1) && hop.leaves == Cycle::NEVER);
    assert!(held.iter().flat_map(|it| &it.legs).all(|leg| leg.taken_by.is_none()));
    insta::assert_snapshot!(held[0].summary);
}

#[test]
fn an_empty_slot_has_no_journey() {
    let nothing =
        WaveletAt { pe: Pe::new(0, 0), buffer: Buffer::Output(0), cycle: Cycle(3), behind: 0 };
    assert_eq!(ask!(late_reader().session(u64::MAX), Follow(nothing)), None);
}
