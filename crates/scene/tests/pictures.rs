//! Pictures of a row of three PEs, in which the first sends through the second to the third.

use fabricscope_model::*;
use fabricscope_scene::{Measure, *};

const EAST: Color = Color(0);
const WEST: Color = Color(1);
const ROW: Area = Area { x: 0, y: 0, width: 3, height: 1 };

fn layout() -> Layout {
    let route = |color, input, output| {
        let position =
            Position { input: Some(input), outputs: Ports::NONE.with(output), swap: false };
        (color, Route { positions: vec![position], ..Route::default() })
    };
    let queues =
        vec![QueueInfo { id: 0, socket: "east".into(), color: Some(EAST), depth: 8, filter: None }];
    let tile = |kernel, routes| Tile {
        kernel,
        routes,
        inputs: queues.clone(),
        outputs: queues.clone(),
        ..Tile::default()
    };
    let color = |color, name: &str| ColorInfo { color, name: name.into(), shown_as: color };
    let plan = Plan {
        is_vast: false,
        area: ROW,
        tiles: vec![
            tile(Some(0), vec![route(EAST, Port::Core, Port::Right)]),
            tile(None, vec![route(EAST, Port::Left, Port::Right)]),
            tile(
                Some(0),
                vec![route(EAST, Port::Left, Port::Core), route(WEST, Port::Core, Port::Left)],
            ),
        ],
        tile_indices: vec![0, 1, 2],
        kernels: vec![KernelInfo {
            name: "end".into(),
            budget: Budget::default(),
            has_vector_steps: false,
            doubles_queues: false,
            memory: Vec::new(),
        }],
        colors: vec![color(EAST, "east"), color(WEST, "west")],
        lane_depth: 4,
        ..Plan::default()
    };
    Layout::new(plan, &[])
}

fn window(hops: Vec<Hop>) -> Window {
    let covers =
        WindowRequest { from: Cycle(0), to: Cycle(99), area: ROW, detail: Detail::Wavelets };
    Window { hops, ..Window::empty(covers) }
}

fn hop(x: u16, from: Port, [sent, arrives, leaves]: [u32; 3]) -> Hop {
    Hop {
        wavelet: Wavelet { bits: 0, kind: WaveletKind::Full, scalar: Scalar::Sp },
        pe: Pe::new(x, 0),
        buffer: Buffer::Lane { color: EAST, from },
        sent: Cycle(sent),
        arrives: Cycle(arrives),
        leaves: Cycle(leaves),
    }
}

fn scene<'a>(layout: &'a Layout, window: &'a Window, time: f64) -> Scene<'a> {
    Scene {
        sources: &["first\n    east[] <- v[i];  // all of it"],
        window: Some(window),
        time,
        ..Scene::still(layout, Camera::fit(ROW, Size { width: 700.0, height: 400.0 }))
    }
}

/// Each dot's place across the screen, its radius and its paint.
fn dots(scene: Scene) -> Vec<(f64, f64, Paint)> {
    let dot = |shape| match shape {
        Shape::Dot { centre, radius, fill, .. } => Some((centre.x, radius, fill)),
        _ => None,
    };
    scene.shapes().into_iter().filter_map(dot).collect()
}

fn texts(scene: Scene) -> Vec<String> {
    let text = |shape| if let Shape::Text(text) = shape { Some(text.text) } else { None };
    scene.shapes().into_iter().filter_map(text).collect()
}

#[test]
fn a_wavelet_is_one_dot_that_glides_from_core_to_core() {
    let layout = layout();
    let window = window(vec![
        hop(0, Port::Core, [0, 2, 2]),
        hop(1, Port::Left, [2, 4, 4]),
        hop(2, Port::Left, [4, 6, 6]),
    ]);
    let place = |tick: u32| match dots(scene(&layout, &window, f64::from(tick) / 32.0))[..] {
        [(x, ..)] => x,
        ref other => panic!("at tick {tick}: {other:?}"),
    };
    for tick in 1..6 * 32 {
        let step = place(tick + 1) - place(tick);
        assert!(step > 0.0 && step < 20.0, "it moves {step} pixels at tick {tick}");
    }
    assert_eq!(dots(scene(&layout, &window, 7.0)), []);
}

#[test]
fn waiting_wavelets_line_up_without_touching_and_close_the_gap() {
    let layout = layout();
    let stays = [[0, 2, 20], [1, 3, 50], [2, 4, 50], [3, 5, 50]];
    let window = window(stays.map(|times| hop(1, Port::Left, times)).into());
    let full = dots(scene(&layout, &window, 10.0));
    assert_eq!(full.len(), 4);
    assert!(full.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 2.0 * pair[0].1), "{full:?}");
    let moved_up = dots(scene(&layout, &window, 21.0));
    assert_eq!(moved_up.len(), 3);
    assert!((moved_up[2].0 - full[3].0).abs() < 1e-6);
}

#[test]
fn two_upright_lanes_are_both_named_in_full() {
    let mut plan = layout().plan;
    let routes = plan.tiles.iter_mut().flat_map(|tile| &mut tile.routes);
    routes.for_each(|(_, route)| route.positions[0].outputs = Ports::NONE.with(Port::Up));
    let (layout, size) = (Layout::new(plan, &[]), Size { width: 700.0, height: 400.0 });
    let mut camera = Camera::fit(ROW, size);
    camera.scale = 120.0;
    let names = texts(Scene::still(&layout, camera));
    assert!(["east", "west"].iter().all(|name| names.contains(&name.to_string())), "{names:?}");
    assert!(!names.contains(&"ea".into()), "{names:?}");
}

#[test]
fn a_swap_joins_the_lane_of_the_color_that_it_takes() {
    let mut plan = layout().plan;
    let (color, route) = &mut plan.tiles[1].routes[0];
    (*color, route.positions[0].swap) = (WEST, true);
    let layout = Layout::new(plan, &[]);
    let shapes = scene(&layout, &window(Vec::new()), 0.0).shapes();
    let is_slanted = |shape: &Shape| {
        matches!(shape, Shape::Line { points, stroke } if stroke.paint.ink == Ink::Channel(1)
            && points[0].y != points[points.len() - 1].y)
    };
    assert_eq!(shapes.into_iter().filter(is_slanted).count(), 1);
}

#[test]
fn a_deeper_lane_takes_no_more_of_its_link() {
    let span = |depth: u8| {
        let layout = Layout::new(Plan { lane_depth: depth, ..layout().plan }, &[]);
        let stays = (0..depth.into()).map(|sent| hop(1, Port::Left, [sent, sent + 2, 90]));
        let dots = dots(scene(&layout, &window(stays.collect()), 80.0));
        assert_eq!(dots.len(), depth.into());
        dots[dots.len() - 1].0 - dots[0].0
    };
    assert!(span(64) < span(4) * 4.0 / 3.0);
}

#[test]
fn isolating_a_color_fades_only_the_others() {
    let (layout, window) = (layout(), window(vec![hop(1, Port::Left, [0, 2, 9])]));
    let opacity =
        |color| dots(Scene { isolated: Some(color), ..scene(&layout, &window, 1.0) })[0].2.opacity;
    assert_eq!(opacity(EAST), 1.0);
    assert!(opacity(WEST) < 0.2);
}

#[test]
fn a_core_is_hatched_only_while_all_of_it_waits() {
    let layout = layout();
    let thread = |thread, to, doing| Activity {
        pe: Pe::new(0, 0),
        thread,
        from: Cycle(0),
        to: Cycle(to),
        doing,
        line: None,
        headway: None,
    };
    let activities = vec![
        thread(Thread::Main, 9, Doing::WaitingForArms),
        thread(Thread::Micro(0), 9, Doing::WaitingForData { input: 0 }),
        thread(Thread::Micro(1), 5, Doing::Sending { output: 0 }),
    ];
    let window = Window { activities, ..window(Vec::new()) };
    for (time, label, hatched) in [(4.9, "send east", false), (5.0, "recv east", true)] {
        let scene = scene(&layout, &window, time);
        assert!(texts(scene).contains(&label.to_owned()));
        assert_eq!(
            scene.shapes().iter().any(|shape| matches!(shape, Shape::Hatch { .. })),
            hatched
        );
    }
}

#[test]
fn a_queue_fills_and_drains_within_the_cycles_of_its_moves() {
    let queued = Hop { buffer: Buffer::Input(0), ..hop(2, Port::Left, [3, 4, 6]) };
    let window = window(vec![queued]);
    let fill = |time: f64| {
        let state = PeState::at(&window, queued.pe, Cycle(time as u32));
        state.fill(|buffer| buffer == queued.buffer, time)
    };
    assert_eq!([3.0, 3.5, 4.0, 6.0, 6.25, 7.0].map(fill), [0.0, 0.5, 1.0, 1.0, 0.75, 0.0]);
}

#[test]
fn the_pointer_finds_cards_and_each_lane_of_a_link() {
    let (layout, window) = (layout(), window(Vec::new()));
    let scene = scene(&layout, &window, 0.0);
    let hit = |x, y| scene.hit(scene.camera.to_screen(Point::new(x, y)));
    assert_eq!(hit(2.1, -0.2), Some(Hit::Pe(Pe::new(2, 0))));
    assert_eq!(hit(1.5, -0.085), Some(Hit::Route(EAST)));
    assert_eq!(hit(1.5, 0.085), Some(Hit::Route(WEST)));
    assert_eq!([hit(1.5, 0.4), hit(-1.0, 0.0), hit(3.0, 0.0)], [None; 3]);
}

#[test]
fn every_wait_gets_a_number_that_no_other_covers() {
    let (layout, window) = (layout(), window(Vec::new()));
    let wait = |x| Wait { x, y: 0, file: String::new(), line: 1, reason: String::new() };
    let waits = &[wait(0), wait(0), wait(0), wait(2)];
    let overlay = Overlay { waits, waits_close: true, ..Overlay::default() };
    let scene = Scene { overlay, ..scene(&layout, &window, 0.0) };
    assert!(["1", "2", "3", "4"].iter().all(|&number| texts(scene).contains(&number.into())));
    let badges = dots(scene);
    assert!(badges[1].0 - badges[0].0 >= 2.0 * badges[0].1);
}

#[test]
fn from_far_out_numbers_follow_their_chain_and_stay_on_the_screen() {
    let (mut layout, area) = (layout(), Area { x: 0, y: 0, width: 700, height: 1000 });
    (layout.plan.area, layout.plan.tile_indices) = (area, vec![1; area.count()]);
    let wait = |x| Wait { x, y: 999, file: String::new(), line: 1, reason: String::new() };
    let overlay = Overlay { waits: &[wait(690), wait(689), wait(688)], ..Overlay::default() };
    let camera = Camera::fit(area, Size { width: 700.0, height: 400.0 });
    let badge = |shape| match shape {
        Shape::Dot { centre, radius, .. } => Some((centre.x, centre.y - radius)),
        _ => None,
    };
    let shapes = Scene::overlaid(&layout, camera, overlay).shapes();
    let badges: Vec<_> = shapes.into_iter().filter_map(badge).collect();
    assert_eq!(badges.len(), 3);
    assert!(badges.is_sorted_by(|a, b| a.0 > b.0) && badges.iter().all(|it| it.1 >= 0.0));
}

#[test]
fn a_fitted_fabric_is_not_covered_by_its_axes() {
    let (mut layout, window) = (layout(), window(Vec::new()));
    for side in [4, 18, 34, 200] {
        let area = Area { x: 0, y: 0, width: side, height: side };
        (layout.plan.area, layout.plan.tile_indices) = (area, vec![1; area.count()]);
        for (width, height) in [(360.0, 700.0), (900.0, 300.0)] {
            let camera = Camera::fit(area, Size { width, height });
            let shapes = Scene { camera, ..scene(&layout, &window, 0.0) }.shapes();
            let backing = Some(Ink::Background.solid());
            let is_backing = |it: &Shape| matches!(it, Shape::Box { fill, .. } if *fill == backing);
            assert!(!shapes.iter().any(is_backing), "{side} PEs on {width} by {height}");
        }
    }
}

#[test]
fn from_far_out_each_pe_is_a_pixel_of_its_shade() {
    let (layout, mut window) = (layout(), window(Vec::new()));
    window.covers.detail = Detail::Shades;
    let shades = [[Shade::Quiet; 3], [Shade::LacksData, Shade::Quiet, Shade::Computing]].concat();
    window.glances = shades.into_iter().map(|it| Glance::new(it, 0, false)).collect();
    let mut scene = scene(&layout, &window, 1.5);
    scene.camera.scale = 2.0;
    let Shape::Raster(raster) = &scene.shapes()[0] else { panic!("no raster") };
    assert_eq!(raster.cells, [Ink::Blocked, Ink::QuietEdge, Ink::Computing]);
    assert_eq!((raster.rect.width, raster.rect.height), (6.0, 2.0));
}

/// From cycle `from`, the switch for `EAST` in PE `x` is as `change` leaves the plan's.
fn switching(layout: &Layout, x: u16, from: u32, change: impl Fn(&mut SwitchState)) -> Switching {
    let pe = Pe::new(x, 0);
    let mut state = SwitchState::initial(layout.plan.tile(pe).unwrap().route(EAST));
    change(&mut state);
    Switching { pe, color: EAST, from: Cycle(from), state }
}

fn lines_in(scene: Scene, ink: Ink) -> usize {
    let inked = |it: &&Shape| matches!(it, Shape::Line { stroke, .. } if stroke.paint.ink == ink);
    scene.shapes().iter().filter(inked).count()
}

#[test]
fn an_open_pe_shows_each_thread_with_its_line_and_headway() {
    let layout = layout();
    let sending = Activity {
        pe: Pe::new(0, 0),
        thread: Thread::Micro(3),
        from: Cycle(0),
        to: Cycle(9),
        doing: Doing::Sending { output: 0 },
        line: Some(SourceLine { file: 0, line: 2 }),
        headway: Some(Headway { instruction: 0, done: 1, total: 4 }),
    };
    let window = Window { activities: vec![sending], ..window(Vec::new()) };
    let camera = Camera::fit_part(Area { width: 1, ..ROW }, Size { width: 560.0, height: 440.0 });
    let scene = Scene { camera, ..scene(&layout, &window, 1.0) };
    assert!(["µt3", "east[] <- v[i];"].iter().all(|&text| texts(scene).contains(&text.into())));
    let shapes = scene.shapes();
    let share = shapes.windows(2).find_map(|pair| match pair {
        [Shape::Box { rect: track, .. }, Shape::Box { rect, fill, .. }] => {
            (*fill == Some(Ink::Channel(0).solid())).then_some(rect.width / track.width)
        }
        _ => None,
    });
    assert_eq!(share, Some(0.25));
}

#[test]
fn a_fifo_is_filled_round_the_end_of_its_memory() {
    let mut layout = layout();
    layout.plan.tiles[0].fifos = vec!["waiting".into()];
    let meter = Meter { of: Metered::Fifo(0), places: 8, at: 7, marked: 3, has_dropped: false };
    let reading = Reading { pe: Pe::new(0, 0), from: Cycle(0), to: Cycle(9), meter };
    let window = Window { readings: vec![reading], ..window(Vec::new()) };
    let camera = Camera::fit_part(Area { width: 1, ..ROW }, Size { width: 560.0, height: 440.0 });
    let scene = Scene { camera, ..scene(&layout, &window, 1.0) };
    assert!(["FIFO waiting", "3 of 8"].iter().all(|&text| texts(scene).contains(&text.into())));
    let filled = |shape| match shape {
        Shape::Box { rect, fill, .. } if fill == Some(Ink::Selection.solid()) => Some(rect),
        _ => None,
    };
    let parts: Vec<Rect> = scene.shapes().into_iter().filter_map(filled).collect();
    let places = |length: f64| (length / parts[0].width).round();
    assert_eq!((places(parts[0].x - parts[1].x), places(parts[1].width)), (7.0, 2.0));
}

#[test]
fn the_names_of_commands_that_queue_up_keep_apart() {
    let layout = layout();
    let wavelet = Wavelet { bits: 0x01c0_0000, kind: WaveletKind::Control, scalar: Scalar::Sp };
    let window = window(vec![Hop { wavelet, ..hop(1, Port::Left, [0, 2, 9]) }; 2]);
    let name = |shape| match shape {
        Shape::Text(text) if text.text == "TD" => Some(text.extent()),
        _ => None,
    };
    let names: Vec<_> =
        scene(&layout, &window, 4.0).shapes().into_iter().filter_map(name).collect();
    assert!(names.len() == 2 && !names[0].overlaps(names[1]));
}

#[test]
fn a_command_that_waits_in_a_switch_moves_up_to_its_exit_and_goes_on_from_there() {
    let mut layout = layout();
    let route = &mut layout.plan.tiles[1].routes[0].1;
    route.positions.push(Position { input: Some(Port::Core), ..route.positions[0] });
    let wavelet = Wavelet { bits: 0x0940_9249, kind: WaveletKind::Control, scalar: Scalar::Sp };
    let hops = [hop(1, Port::Left, [0, 2, 9]), hop(2, Port::Left, [9, 11, 20])];
    let window = window(hops.map(|hop| Hop { wavelet, ..hop }).into());
    let place = |time| {
        let scene = scene(&layout, &window, time);
        let diamond = |shape| match shape {
            Shape::Polygon { points, edge: Some(_), .. } => {
                Some(scene.camera.to_fabric(points[1]).x)
            }
            _ => None,
        };
        scene.shapes().into_iter().find_map(diamond).unwrap()
    };
    let places = [2.0, 3.0, 4.0, 9.0, 9.1, 10.0, 11.0].map(place);
    assert!(
        places[0] < 0.75 && (1.2..1.3).contains(&places[3]) && places.is_sorted(),
        "{places:?}"
    );
}

#[test]
fn a_filter_tells_of_what_it_drops() {
    let mut layout = layout();
    let (pe, filter) = (Pe::new(2, 0), Filter { count: 0, limit: 1, max_pass: 0 });
    layout.plan.tiles[2].inputs[0].filter = Some(filter);
    let readings = [(0, 3, false), (3, 4, true), (4, 9, false)].map(|(from, to, has_dropped)| {
        let meter = Meter::of_filter(0, filter, has_dropped);
        Reading { pe, from: Cycle(from), to: Cycle(to), meter }
    });
    let window = Window { readings: readings.into(), ..window(Vec::new()) };
    let camera = Camera::fit_part(Area::of(pe), Size { width: 560.0, height: 440.0 });
    let tells =
        |time| texts(Scene { camera, ..scene(&layout, &window, time) }).contains(&"dropped".into());
    assert_eq!([2.0, 3.0, 5.0].map(tells), [false, true, false]);
}

#[test]
fn scenes_with_one_backdrop_differ_only_in_their_foregrounds() {
    let mut layout = layout();
    let route = &mut layout.plan.tiles[0].routes[0].1;
    route.positions.push(Position { input: Some(Port::Right), ..route.positions[0] });
    let switchings = vec![switching(&layout, 0, 5, |state| state.input_at = 1)];
    let window = Window { switchings, ..window(vec![hop(1, Port::Left, [2, 4, 7])]) };
    let mut scenes = Vec::new();
    for time in [1.0, 3.5, 4.5, 5.0, 8.0] {
        let plain = scene(&layout, &window, time);
        let gauged = Overlay { gauge: Some(Measure::Traffic), ..plain.overlay };
        scenes.extend([
            plain,
            Scene { selection: Some(Pe::new(1, 0)), ..plain },
            Scene { isolated: Some(WEST), ..plain },
            Scene { is_bold: true, ..plain },
            Scene { is_sketch: true, ..plain },
            Scene { overlay: gauged, ..plain },
        ]);
    }
    scenes.retain(|it| it.backdrop().is_some());
    assert_eq!(scenes.len(), 4 * 5, "none while the switch moves, or under a gauge");
    for one in &scenes {
        let mut backdrop = one.shapes();
        backdrop.truncate(backdrop.len() - one.foreground().len());
        for other in scenes.iter().filter(|it| it.backdrop() == one.backdrop()) {
            assert!([backdrop.clone(), other.foreground()].concat() == other.shapes());
        }
    }
    assert_eq!(scenes[0].backdrop(), scenes[6].backdrop());
}

#[test]
fn the_halves_of_a_switch_get_a_row_each_while_they_differ() {
    let mut layout = layout();
    let route = &mut layout.plan.tiles[0].routes[0].1;
    let outputs = Ports::NONE.with(Port::Core);
    route.positions.push(Position { input: Some(Port::Right), outputs, swap: false });
    let switchings = vec![switching(&layout, 0, 5, |state| state.input_at = 1)];
    let window = Window { switchings, ..window(Vec::new()) };
    let live = |time| -> Vec<String> {
        let filled = |shape| match shape {
            Shape::Text(text) if text.ink == Ink::Inverse => Some(text.text),
            _ => None,
        };
        scene(&layout, &window, time).shapes().into_iter().filter_map(filled).collect()
    };
    assert_eq!(live(4.0), ["C>R"]);
    assert_eq!(live(5.0), ["R>C", "C>R"]);
}

#[test]
fn wavelets_pile_up_before_a_gate_and_never_fall_back_as_it_opens() {
    let layout = layout();
    let closed = |from, closed| switching(&layout, 1, from, |state| state.closed = closed);
    let hops = vec![
        hop(0, Port::Core, [0, 2, 10]),
        hop(0, Port::Core, [1, 3, 11]),
        hop(1, Port::Left, [10, 12, 30]),
        hop(1, Port::Left, [11, 13, 31]),
    ];
    let window = Window { switchings: vec![closed(0, true), closed(10, false)], ..window(hops) };
    let at = |time| scene(&layout, &window, time);
    assert_eq!([9.0, 10.0].map(|time| lines_in(at(time), Ink::Text)), [1, 0]);
    let halfway = at(0.0).camera.to_screen(Point::new(0.5, 0.0)).x;
    for time in [9.0, 10.0, 10.5, 11.0, 11.5, 13.0] {
        let waiting = dots(at(time));
        assert!(waiting.len() == 2 && waiting.iter().all(|dot| dot.0 > halfway), "at {time}");
    }
}

#[test]
fn a_route_gets_a_cross_only_while_it_is_fed_and_not_taken() {
    let layout = layout();
    let switchings = vec![
        switching(&layout, 2, 5, |state| state.positions[0].input = Some(Port::Up)),
        switching(&layout, 0, 9, |state| state.positions[0].outputs = Ports::NONE),
    ];
    let window = Window { switchings, ..window(Vec::new()) };
    let strokes = |time| lines_in(scene(&layout, &window, time), Ink::Blocked);
    assert_eq!([0.0, 5.0, 9.0].map(strokes), [0, 2, 0]);
}

#[test]
fn a_tooltip_gives_values_and_decodes_commands() {
    let layout = layout();
    let tooltip = |bits, kind, scalar| {
        let wavelet = Wavelet { bits, kind, scalar };
        let window = window(vec![Hop { wavelet, ..hop(1, Port::Left, [0, 2, 9]) }]);
        let scene = scene(&layout, &window, 4.0);
        scene.tooltip(scene.camera.to_screen(Point::new(0.66, -0.085))).unwrap()
    };
    assert_eq!(
        tooltip(0xffff_0007, WaveletKind::Full, Scalar::Xp),
        ["7, -1 · xp", "On color east, in the router of PE (1, 0)"]
    );
    let teardown = tooltip(0x01c0_0000, WaveletKind::Control, Scalar::Sp);
    assert_eq!(teardown[0], "TD · control word 0x01c00000");
    assert_eq!(teardown[3], "This router closes the color behind it.");
}

#[test]
fn through_open_pes_a_wavelet_is_one_mark_from_queue_to_queue() {
    let layout = layout();
    let window = window(vec![
        Hop { buffer: Buffer::Output(0), ..hop(0, Port::Core, [0, 1, 1]) },
        hop(0, Port::Core, [1, 3, 3]),
        hop(1, Port::Left, [3, 5, 5]),
        hop(2, Port::Left, [5, 7, 7]),
        Hop { buffer: Buffer::Input(0), ..hop(2, Port::Core, [7, 9, 12]) },
    ]);
    let screen = Size { width: 1400.0, height: 500.0 };
    let camera = Camera { scale: 400.0, ..Camera::fit(ROW, screen) };
    let ink = Ink::Channel(0).solid();
    let place = |tick: u32| {
        let mark = |shape| match shape {
            Shape::Dot { centre, fill, .. } if fill == ink => Some(centre),
            Shape::Box { rect, fill, .. } if fill == Some(ink) => Some(rect.centre()),
            _ => None,
        };
        let scene = Scene { camera, ..scene(&layout, &window, f64::from(tick) / 32.0) };
        let marks: Vec<Point> = scene.shapes().into_iter().filter_map(mark).collect();
        assert_eq!(marks.len(), 1, "at tick {tick}");
        marks[0]
    };
    for tick in 1..12 * 32 {
        let step = (place(tick + 1) - place(tick)).length();
        assert!(step < 25.0, "it jumps {step} pixels at tick {tick}");
    }
}

#[test]
fn those_who_only_wait_are_captioned_and_a_number_can_be_pointed_at() {
    let (layout, window) = (layout(), window(Vec::new()));
    let waits = &[Wait { x: 0, y: 0, file: "end.w".into(), line: 2, reason: "No room.".into() }];
    let bystander = |x| Bystander { x, y: 0, file: String::new(), line: 1, role: Role::Behind };
    let overlay =
        Overlay { waits, bystanders: &[bystander(0), bystander(2)], ..Overlay::default() };
    let scene = Scene { overlay, ..scene(&layout, &window, 0.0) };
    assert_eq!(texts(scene).iter().filter(|text| *text == "only waits").count(), 1);
    let badge = |shape| if let Shape::Dot { centre, .. } = shape { Some(centre) } else { None };
    let badge = scene.shapes().into_iter().find_map(badge).unwrap();
    assert_eq!(scene.tooltip(badge).unwrap(), ["end.w:2", "No room."]);
}

#[test]
fn heat_is_a_share_of_the_cycles_and_a_little_is_not_none() {
    let (layout, window) = (layout(), window(Vec::new()));
    let sender = PeUse { routed: [0, 500, 0, 0, 0], waiting_for_room: 1, ..PeUse::default() };
    let profile = &Profile {
        area: layout.plan.area,
        cycles: 1000,
        uses: vec![sender, PeUse::default(), PeUse::default()],
        lines: Vec::new(),
        limit: Limit { kind: LimitKind::Nothing, pe: None, sentence: String::new() },
    };
    for (measure, figure) in [(Measure::LinkUse, "50%"), (Measure::Stalls, "stalls 1%")] {
        let overlay = Overlay { heat: Some(Heat { measure, profile }), ..Overlay::default() };
        let mut figures = texts(Scene { overlay, ..scene(&layout, &window, 0.0) });
        figures.retain(|text| text.ends_with('%'));
        assert_eq!(figures, [figure]);
    }
}

/// A block of 2 × 2 on each of the last two PEs.
fn field() -> Field {
    Field {
        cycle: Cycle(0),
        request: FieldRequest { symbol: "row.u".into(), cycle: Cycle(0), margin: 1, area: None },
        area: Area { x: 1, width: 2, ..ROW },
        block: (2, 2),
        margin: (1, 1),
        sampling: 1,
        width: 4,
        values: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, -8.0].map(Some).into(),
    }
}

#[test]
fn each_card_shows_its_own_values_with_rows_growing_upwards() {
    let (layout, window, field) = (layout(), window(Vec::new()), &field());
    let shading = Some(Shading::new(field, Scale::of(field, 0.0)));
    let scene = Scene { shading, ..scene(&layout, &window, 0.0) };
    let mut numbers = texts(scene);
    numbers.retain(|text| text.parse::<i32>().is_ok());
    assert_eq!(numbers, ["5", "6", "1", "2", "7", "-8", "3", "4"]);
    let upper_right = scene.camera.to_screen(Point::new(2.2, 0.2));
    assert_eq!(scene.tooltip(upper_right).unwrap(), ["row.u[2][2] = -8.0", "On PE (2, 0)"]);
}

#[test]
fn from_far_out_the_blocks_join_on_a_scale_that_a_lesson_may_widen() {
    let (layout, window, field) = (layout(), window(Vec::new()), &field());
    let shading = Some(Shading::new(field, Scale::of(field, 100.0)));
    let near = Scene { shading, ..scene(&layout, &window, 0.0) };
    let far = Scene { camera: Camera { scale: 20.0, ..near.camera }, ..near };
    let raster = |shape| if let Shape::Raster(it) = shape { Some(it) } else { None };
    let raster = far.shapes().into_iter().find_map(raster).unwrap();
    assert_eq!((raster.rect.width, raster.columns), (40.0, 4));
    assert_eq!(raster.cells, [5, 6, 7, -8, 1, 2, 3, 4].map(Ink::Value));
}
