//! Timelines of a square of PEs with a rim of scenery, whose first inner PE sends and then stalls.

use fabricscope_model::{Level, *};
use fabricscope_scene::timeline::*;
use fabricscope_scene::{Ink, Layout, Point, Rect, Shape, Size};

const SENDER: Pe = Pe { x: 1, y: 1 };
const SEND: SourceLine = SourceLine { file: 0, line: 7 };

fn layout(side: u16) -> Layout {
    let area = Area { x: 0, y: 0, width: side, height: side };
    let outputs = vec![QueueInfo {
        id: 2,
        socket: "east".into(),
        color: Some(Color(0)),
        depth: 4,
        filter: None,
    }];
    let tile = |kernel| Tile { kernel: Some(kernel), outputs: outputs.clone(), ..Tile::default() };
    let kernel = |name: &str| KernelInfo {
        name: name.into(),
        budget: Budget::default(),
        has_vector_steps: false,
        doubles_queues: false,
        memory: Vec::new(),
    };
    let is_rim = |pe: Pe| [pe.x, pe.y].iter().any(|&at| at == 0 || at == side - 1);
    let plan = Plan {
        is_vast: false,
        area,
        tiles: vec![tile(0), tile(1)],
        tile_indices: area.pes().map(|pe| is_rim(pe).into()).collect(),
        kernels: vec![kernel("block"), kernel("moat")],
        colors: vec![ColorInfo { color: Color(0), name: "a".into(), shown_as: Color(0) }],
        files: vec!["block.w".into()],
        ..Plan::default()
    };
    Layout::new(plan, &["moat".into()])
}

fn timeline() -> Timeline {
    let stretch = |from, to, doing, line| Stretch { from: Cycle(from), to: Cycle(to), doing, line };
    let core = vec![
        stretch(0, 10, Doing::Starting, None),
        stretch(10, 40, Doing::Sending { output: 2 }, Some(SEND)),
        stretch(40, 100, Doing::WaitingForRoom { output: 2 }, Some(SEND)),
    ];
    let levels = [(10, 1), (39, 4)].map(|(from, used)| Level { from: Cycle(from), used });
    let tracks = PeTracks {
        circular: Vec::new(),
        pe: SENDER,
        threads: vec![(Thread::Main, core.clone())],
        core,
        buffers: vec![(Buffer::Output(2), levels.into())],
    };
    Timeline { from: Cycle(0), to: Cycle(100), cycles_per_bucket: 1, pes: vec![tracks] }
}

/// Ten pixels to a cycle, with the sender unfolded.
fn with_picture(check: impl FnOnce(Picture)) {
    let (layout, timeline) = (layout(4), timeline());
    check(Picture {
        layout: &layout,
        timeline: Some(&timeline),
        rows: &rows(&[SENDER, Pe::new(0, 1)], &[SENDER], Some(&timeline)),
        period: Period::whole(Cycle(99)),
        size: Size { width: 1000.0, height: 200.0 },
        scroll: 0.0,
        playhead: 0.0,
        interval: None,
        selection: None,
        line: None,
    });
}

fn in_row(row: u32, x: f64) -> Point {
    Point::new(x, RULER_HEIGHT + (f64::from(row) + 0.5) * ROW_HEIGHT)
}

fn texts(picture: &Picture) -> Vec<String> {
    let text = |shape| if let Shape::Text(text) = shape { Some(text.text) } else { None };
    picture.shapes().into_iter().filter_map(text).collect()
}

fn hatches(picture: &Picture) -> Vec<Rect> {
    let rect = |shape| if let Shape::Hatch { rect, .. } = shape { Some(rect) } else { None };
    picture.shapes().into_iter().filter_map(rect).collect()
}

#[test]
fn wanted_pes_come_first_then_the_nearest_and_scenery_last() {
    let small = pes_to_track(&layout(4), [Pe::new(2, 2), Pe::new(0, 0), Pe::new(9, 9)]);
    let first = [(2, 2), (0, 0), (2, 1), (1, 2), (1, 1)].map(|(x, y)| Pe::new(x, y));
    assert_eq!((&small[..5], small.len()), (&first[..], 16));

    let large = pes_to_track(&layout(1000), [Pe::new(700, 800)]);
    assert_eq!(large.len(), 24);
    assert!(large.iter().all(|pe| pe.x.abs_diff(700) + pe.y.abs_diff(800) <= 3));
}

#[test]
fn a_pe_unfolds_into_its_threads_and_buffers() {
    with_picture(|picture| {
        let names: Vec<_> = picture.rows.iter().map(|row| row.name(picture.layout)).collect();
        assert_eq!(names, ["PE (1, 1)", "main", "out queue east", "moat (0, 1)"]);
    });
}

#[test]
fn a_stall_is_hatched_and_labelled_with_its_reason_as_room_allows() {
    with_picture(|picture| {
        assert_eq!(hatches(&picture)[0].x, 400.0);
        assert!(texts(&picture).contains(&"waits for room on east".into()));
        let narrow = Picture { size: Size { width: 100.0, height: 200.0 }, ..picture };
        assert!(texts(&narrow).contains(&"no room".into()));
    });
}

#[test]
fn a_stretch_far_wider_than_the_view_keeps_its_label_and_a_modest_size() {
    with_picture(|picture| {
        let close = Picture { period: Period { from: 70.0, length: 8.0 }, ..picture };
        assert!(texts(&close).contains(&"waits for room on east".into()));
        assert!(hatches(&close).iter().all(|rect| rect.width < 1020.0));
    });
}

#[test]
fn a_pixel_tells_of_its_stretch_or_its_fill_however_far_the_rows_have_scrolled() {
    with_picture(|picture| {
        let sending = ["PE (1, 1) sends on east", "Cycles 10 to 39, at block.w:7"];
        assert_eq!(picture.tooltip(in_row(0, 255.0)).unwrap(), sending);
        assert_eq!(picture.tooltip(in_row(2, 395.0)).unwrap()[0], "out queue east holds 1 of 4");
        let scrolled = Picture { scroll: 2.0 * ROW_HEIGHT, ..picture };
        assert_eq!(scrolled.tooltip(in_row(0, 405.0)).unwrap()[0], "out queue east holds 4 of 4");
        assert_eq!(scrolled.row_at(RULER_HEIGHT - 1.0), None);
        assert_eq!((scrolled.cycle_at(-50.0), scrolled.cycle_at(2000.0)), (Cycle(0), Cycle(99)));
    });
}

#[test]
fn only_the_stretches_of_the_line_in_focus_are_outlined() {
    let outlines = |picture: Picture| {
        let is_outline = |shape: &Shape| matches!(shape, Shape::Box { edge: Some(edge), .. } if edge.paint.ink == Ink::Selection);
        picture.shapes().into_iter().filter(is_outline).count()
    };
    with_picture(|picture| {
        assert_eq!(outlines(picture.clone()), 0);
        assert_eq!(outlines(Picture { line: Some(SEND), ..picture }), 4);
    });
}

#[test]
fn the_ruler_has_round_numbers_for_the_longest_run() {
    with_picture(|picture| {
        let period = Period::whole(Cycle::LIMIT);
        let numbers = texts(&Picture { period, timeline: None, ..picture });
        assert_eq!(numbers[..3], ["0", "200,000,000", "400,000,000"]);
    });
}

#[test]
fn zooming_keeps_the_time_under_the_pointer_and_stays_within_the_run() {
    let whole = Period::whole(Cycle(999));
    let close = whole.zoomed(10.0, 0.25);
    assert_eq!((close.at(0.25), close.length), (250.0, 100.0));
    assert_eq!(close.zoomed(1e9, 0.5).length, 8.0);
    assert_eq!(close.zoomed(0.01, 0.9).kept_in(whole), whole);
    assert_eq!(close.panned(50.0).kept_in(whole).cycles(), Cycle(900)..Cycle(1000));
    assert_eq!(close.showing(300.0), close);
    assert!(close.showing(700.0).cycles().contains(&Cycle(700)));
}

#[test]
fn a_request_covers_the_view_in_few_buckets_and_outlasts_a_small_move() {
    let period = Period { from: 1_000_500.5, length: 90_000.0 };
    let ask = |period: Period| period.request(1000.0, Cycle::LIMIT, Vec::new());
    let TimelineRequest { from, to, buckets, .. } = ask(period);
    assert!(from <= period.cycles().start && period.cycles().end <= to);
    assert!((250..=1000).contains(&buckets), "{buckets}");
    assert_eq!(ask(period.panned(0.01)), ask(period));
    assert_eq!(ask(Period::whole(Cycle::LIMIT)).to, Cycle::LIMIT);
}

#[test]
fn a_sheet_has_every_row_and_its_name() {
    with_picture(|picture| {
        let (size, shapes) = Picture { scroll: 500.0, ..picture }.sheet();
        let names = |name| shapes.iter().any(|it| matches!(it, Shape::Text(it) if it.text == name));
        assert_eq!(size.height, RULER_HEIGHT + 4.0 * ROW_HEIGHT);
        assert!(["send east", "PE (1, 1)", "moat (0, 1)"].into_iter().all(names));
    });
}

#[test]
fn traffic_is_scaled_to_its_busiest_bucket_and_ends_with_the_run() {
    let outline =
        traffic_outline(&Traffic { cycles_per_bucket: 4, hops: vec![0, 8, 2] }, Cycle(10));
    let tops = [(0.4, 0.0), (0.8, 0.0), (0.8, 0.75), (1.0, 0.75), (1.0, 1.0)];
    assert_eq!(outline[3..], tops.map(|(x, y)| Point::new(x, y)));
}
