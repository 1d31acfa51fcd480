//! Looking back at a run.

use fabricscope_model::tensix::{ChipRequest, ChipView, Cpu, PacketKind, core_place, path};
use fabricscope_model::{
    Answer, Area, Breakpoint, Cycle, Detail, Event, LimitKind, Moment, ProfileRequest, Question,
    Search, Subject, Thread, TimelineRequest, WindowRequest,
};
use fabricscope_tensix::Session;

use crate::movement::{READER, WRITER};
use crate::project::Project;

fn view(session: &mut Session, from: u32, to: u32) -> ChipView {
    let request = ChipRequest { from: Cycle(from), to: Cycle(to), focus: core_place(0) };
    let Answer::Chip(bytes) = session.answer(Question::Chip(request)) else { panic!() };
    postcard::from_bytes(&bytes).unwrap()
}

fn find(session: &mut Session, event: Event, occurrence: u32) -> Option<Cycle> {
    session.find(&Moment { event, pe: None, occurrence })
}

#[test]
fn packets_keep_to_their_paths_and_never_share_a_link() {
    let mut session =
        Project::example("copy").set("PATTERN=AAB TILES=12 BLOCK=4 CORES=40").session();
    let view = view(&mut session, 0, 60_000);
    assert_eq!(view.packets.iter().filter(|it| it.kind == PacketKind::WriteAck).count(), 12 * 40);
    let mut uses = Vec::new();
    for packet in &view.packets {
        let links: Vec<_> = path(packet.noc, packet.from, packet.to).collect();
        assert_eq!(links.len(), packet.passages.len());
        assert!(packet.passages.is_sorted_by(|a, b| a.head + 9 <= b.head));
        assert!(
            packet.passages.iter().all(|it| it.tail < packet.lands && packet.lands != Cycle::NEVER)
        );
        uses.extend(
            links
                .into_iter()
                .zip(&packet.passages)
                .map(|(link, it)| ((packet.noc, link), it.head, it.tail)),
        );
    }
    uses.sort();
    assert!(uses.is_sorted_by(|a, b| a.0 != b.0 || a.2 <= b.1));
    assert_eq!(uses.len() as u64, session.outcome().unwrap().hops);
    let Answer::Traffic(traffic) = session.answer(Question::Traffic(Cycle::NEVER)) else {
        panic!()
    };
    assert_eq!(traffic.hops.iter().sum::<u64>(), uses.len() as u64);

    let [read, write] = &view.streams[..] else { panic!("{:?}", view.streams) };
    assert!(read.blocks.iter().map(|it| it.mover).eq([Cpu::MoverA, Cpu::MoverA, Cpu::MoverB]));
    assert!(
        read.blocks
            .iter()
            .zip(&write.blocks)
            .all(|(read, write)| read.done <= write.begun && write.done < Cycle::NEVER)
    );
}

#[test]
fn what_a_trace_has_no_room_for_is_run_again() {
    let project = Project::example("copy").set("TILES=1024 CORES=2");
    let (mut whole, mut short) =
        (project.session(), Session::with_trace(&project.files, &project.options, 50_000).unwrap());
    assert_eq!(short.finish().diagnostics[0].code, "long-run");
    for from in [90_112, 2048, 51_200, 53_248] {
        assert_eq!(
            view(&mut short, from, from + 2048).packets,
            view(&mut whole, from, from + 2048).packets
        );
        assert_eq!(
            view(&mut short, from, from + 2048).cores,
            view(&mut whole, from, from + 2048).cores
        );
    }
}

#[test]
fn moments_are_found_told_and_explained() {
    let mut session = Project::of(READER, WRITER, "").session();
    let line = |line| Event::Line { file: "kernels/reader.cpp".into(), line };
    let moments = [
        line(12),
        Event::Send { color: None },
        Event::Hop { color: None },
        Event::Receive { color: None },
        line(14),
    ];
    let cycles = moments.map(|event| find(&mut session, event, 1).unwrap());
    assert!(cycles.is_sorted_by(|a, b| a <= b), "{cycles:?}");
    assert!(
        find(&mut session, line(12), 16).is_some() && find(&mut session, line(12), 17).is_none()
    );

    let breakpoints =
        vec![Breakpoint { event: Event::Send { color: None }, pe: Some(core_place(7)) }];
    let search = Search { breakpoints, from: cycles[3], within: u32::MAX, backwards: true };
    let Answer::Search(Some(finding)) = session.answer(Question::Search(search)) else { panic!() };
    assert_eq!(
        (finding.cycle, &finding.sentence[..]),
        (cycles[1], "Core 7's mover A asks bank 0 for page 0 at kernels/reader.cpp:12.")
    );

    let waiting = cycles[1] + 50;
    let narrate = |session: &mut Session, cycle| session.answer(Question::Narrate(cycle, None));
    assert_eq!(
        narrate(&mut session, Cycle(500)),
        Answer::Narrate("The host's command `go` is on its way to 1 core.".into())
    );
    assert_eq!(
        narrate(&mut session, waiting),
        Answer::Narrate(
            "Core 7's mover A waits for its reads, and its mover B waits for data in buffer 2, with 1 packet on the NoCs.".into()
        )
    );
    let Answer::Why(waits) =
        session.answer(Question::Why(Subject::Thread(core_place(7), Thread::Main), waiting))
    else {
        panic!()
    };
    assert!(
        waits
            .iter()
            .map(|it| (&it.file[..], it.line))
            .eq([("kernels/writer.cpp", 11), ("kernels/reader.cpp", 13)])
    );
}

#[test]
fn windows_and_timelines_cover_every_cycle() {
    let mut session = Project::example("copy").session();
    let (pe, end) = (core_place(0), session.outcome().unwrap().verdict.cycle);
    let window = session.window(WindowRequest {
        from: end - 2000,
        to: end + 9,
        area: Area::of(pe),
        detail: Detail::Wavelets,
    });
    assert_eq!(window.activities.iter().map(|it| it.to.0 - it.from.0).sum::<u32>(), 3 * 2001);

    let request = TimelineRequest { from: Cycle(0), to: Cycle::NEVER, pes: vec![pe], buckets: 300 };
    let Answer::Timeline(timeline) = session.answer(Question::Timeline(request)) else { panic!() };
    let tracks = &timeline.pes[0];
    for track in tracks.threads.iter().map(|it| &it.1).chain([&tracks.core]) {
        assert_eq!(track.iter().map(|it| it.to.0 - it.from.0).sum::<u32>(), end.0);
    }
    for (_, levels) in &tracks.circular {
        assert!(levels.iter().any(|it| it.used >= 8) && levels.last().unwrap().used == 0);
    }
}

#[test]
fn a_profile_names_the_limit() {
    for (variables, kind) in [
        ("PATTERN=A CORES=1", LimitKind::Transferring),
        ("PATTERN=A CORES=1 BLOCK=1", LimitKind::Latency),
        ("PATTERN=B CORES=8", LimitKind::Link),
        ("PATTERN=AB CORES=120 REPEATS=4", LimitKind::Link),
        ("PATTERN=AAAB CORES=120 REPEATS=4", LimitKind::Port),
    ] {
        let mut session = Project::example("streams").set("REPEATS=1").set(variables).session();
        let request = ProfileRequest { from: Cycle(0), to: Cycle::NEVER, pe: None, area: None };
        let Answer::Profile(profile) = session.answer(Question::Profile(request)) else { panic!() };
        assert_eq!(profile.limit.kind, kind, "{variables}: {}", profile.limit.sentence);
        assert!(profile.lines.iter().any(|it| it.waiting > 0));
    }
}
