//! The Tensix chip's picture, from a view with one packet that goes round the torus.

use fabricscope_model::tensix::{
    BlockMove, ChipRequest, ChipView, CoreView, Cpu, Fill, GRID, HalfView, LinkLoad, Noc, Packet,
    PacketKind, Passage, StreamView, bank_place, core_place, path,
};
use fabricscope_model::{Area, Cycle, Pe};
use fabricscope_scene::tensix::{ChipScene, Strip, mover_ink, noc_ink};
use fabricscope_scene::{Camera, Point, Shape, Size};

const HOP: u32 = 9;
const CORE: Pe = core_place(0);

fn view() -> ChipView {
    let bank = bank_place(0, Noc::Zero);
    let passage = |link| Passage { head: Cycle(HOP * link), tail: Cycle(HOP * (link + 3)) };
    let passages = (0..path(Noc::Zero, CORE, bank).count() as u32).map(passage).collect();
    let kind = PacketKind::WriteData;
    let packet = Packet {
        noc: Noc::Zero,
        kind,
        from: CORE,
        to: bank,
        page: 8,
        bytes: 4096,
        passages,
        lands: Cycle(300),
    };
    let fills = vec![Fill { from: Cycle(0), front: 6, pushed: 3, reserved: 2 }];
    let half = HalfView { index: 0, mover: Some(Cpu::MoverA), pages: 8, fills };
    let block = |(mover, begun)| BlockMove { mover, begun: Cycle(begun), done: Cycle(begun + 50) };
    let stream = StreamView {
        is_write: true,
        from: Cycle(0),
        to: Cycle::NEVER,
        pattern: "AAB".into(),
        block_tiles: 2,
        blocks: [(Cpu::MoverA, 0), (Cpu::MoverA, 50), (Cpu::MoverB, 0)].map(block).into(),
    };
    ChipView {
        covers: ChipRequest { from: Cycle(0), to: Cycle(400), focus: CORE },
        packets: vec![packet],
        links: vec![LinkLoad {
            noc: Noc::Zero,
            from: CORE,
            is_vertical: false,
            lately: 0.5,
            overall: 0.25,
        }],
        cores: vec![CoreView { place: CORE, cpus: Default::default(), buffers: vec![half] }],
        streams: vec![stream],
    }
}

fn scene(view: &ChipView, time: f64) -> ChipScene<'_> {
    let chip = Area { x: 0, y: 0, width: GRID.0, height: GRID.1 };
    ChipScene {
        view: Some(view),
        time,
        hop_cycles: HOP as u8,
        camera: Camera::fit(chip, Size { width: 800.0, height: 600.0 }),
        selection: None,
        isolated: None,
        shows_heat: false,
        verdict: None,
    }
}

/// The length of each straight piece of the tile, in links.
fn pieces(scene: &ChipScene) -> Vec<f64> {
    let length = |shape| match shape {
        Shape::Line { points, stroke }
            if stroke.paint == noc_ink(Noc::Zero).solid() && stroke.width > 2.0 =>
        {
            Some((points[1] - points[0]).length() / scene.camera.scale)
        }
        _ => None,
    };
    scene.shapes().into_iter().filter_map(length).collect()
}

fn texts(shapes: Vec<Shape>) -> Vec<String> {
    let text = |shape| if let Shape::Text(it) = shape { Some(it.text) } else { None };
    shapes.into_iter().filter_map(text).collect()
}

#[test]
fn a_tile_keeps_its_length_round_the_edge_and_the_corner() {
    let view = view();
    for (links, count) in [(5.0, 1), (17.5, 3), (22.0, 1)] {
        let pieces = pieces(&scene(&view, links * f64::from(HOP)));
        assert_eq!(pieces.len(), count, "{pieces:?}");
        assert!((pieces.iter().sum::<f64>() - 3.0).abs() < 1e-6, "{pieces:?}");
    }
    assert!(pieces(&scene(&view, 300.0)).is_empty());
    assert!(pieces(&ChipScene { isolated: Some(Noc::One), ..scene(&view, 45.0) }).is_empty());
}

#[test]
fn pointing_explains_cores_banks_packets_and_links() {
    let view = view();
    let scene = scene(&view, 45.0);
    let said =
        |x, y| scene.tooltip(scene.camera.to_screen(Point::new(x, y))).map(|it| it.join("|"));
    assert!(said(1.0, 2.0).unwrap().ends_with("half A holds 3 of 8 pages"));
    assert!(said(2.0, 2.0).unwrap().contains("no command"));
    assert!(said(9.0, 3.0).unwrap().starts_with("DRAM bank 5, where NoC 0"));
    assert!(said(4.0, 1.615).unwrap().ends_with("From core 0 to bank 0 on NoC 0, in 25 hops"));
    assert!(said(1.1, 1.615).unwrap().contains("25% of the whole run"));
    assert_eq!(said(8.0, 8.0), None);
    assert_eq!(scene.core_under(scene.camera.to_screen(Point::new(9.0, 3.0))), None);
}

#[test]
fn heat_names_the_busiest_link_and_hides_the_packets() {
    let view = view();
    let scene = ChipScene { shows_heat: true, ..scene(&view, 45.0) };
    assert!(texts(scene.shapes()).contains(&"NoC 0: 25%".to_owned()));
    assert!(pieces(&scene).is_empty());
}

#[test]
fn the_strip_wraps_its_pages_round_the_ring_and_marks_blocks_by_mover() {
    let view = view();
    let strip =
        Strip { core: &view.cores[0], streams: &view.streams, cycle: Cycle(60), width: 500.0 };
    let is_pushed = |shape: &Shape| match shape {
        Shape::Box { fill, .. } => Some(*fill == Some(mover_ink(Some(Cpu::MoverA)).solid())),
        _ => None,
    };
    let pages: Vec<_> = strip.shapes().iter().filter_map(is_pushed).take(8).collect();
    assert_eq!(pages, [true, false, false, false, false, false, true, true]);
    let words = ["half A", "3 of 8 pages", "write", "2 of 3 blocks", "A", "A", "B"];
    assert_eq!(texts(strip.shapes()), words);
}
