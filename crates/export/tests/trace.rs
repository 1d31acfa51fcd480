use fabricscope_export::{trace_request, write_trace};
use fabricscope_model::*;

const ONE_PE: Area = Area { x: 0, y: 0, width: 1, height: 1 };

#[test]
fn a_trace_keeps_to_format_1() {
    let queue = QueueInfo { id: 0, socket: "tx".into(), color: None, depth: 8, filter: None };
    let plan = Plan {
        is_vast: false,
        area: ONE_PE,
        tiles: vec![Tile { outputs: vec![queue], ..Tile::default() }],
        tile_indices: vec![0],
        files: vec!["a \"b\".w".into()],
        ..Plan::default()
    };
    let line = Some(SourceLine { file: 0, line: 7 });
    let stretch = |from, to, doing| Stretch { from: Cycle(from), to: Cycle(to), doing, line };
    let tracks = PeTracks {
        circular: Vec::new(),
        pe: Pe::new(0, 0),
        core: Vec::new(),
        threads: vec![
            (Thread::Main, vec![stretch(0, 3, Doing::Computing), stretch(3, 9, Doing::Idle)]),
            (Thread::Micro(0), vec![stretch(3, 9, Doing::WaitingForRoom { output: 0 })]),
        ],
        buffers: vec![(Buffer::Output(0), vec![Level { from: Cycle(3), used: 8 }])],
    };
    let timeline =
        Timeline { from: Cycle(0), to: Cycle(9), cycles_per_bucket: 1, pes: vec![tracks] };
    let mut out = Vec::new();
    write_trace(&mut out, &plan, &timeline, None).unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), include_str!("trace-1.json"));
}

#[test]
fn a_trace_has_every_cycle_or_is_refused() {
    let request = |area, cycles: u32| trace_request(area, Cycle(10)..Cycle(10 + cycles), 100_000);
    assert_eq!(request(ONE_PE, 100_000).unwrap().buckets, 100_000);
    assert!(request(ONE_PE, 100_001).is_err());
    assert!(request(Area { width: 65, height: 64, ..ONE_PE }, 1).is_err());
}
