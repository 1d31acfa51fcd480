//! Bytes arrive where they should, and only when they have travelled.

use fabricscope_model::{Progress, VerdictKind};
use fabricscope_tensix::Session;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::project::{Project, found};

pub const READER: &str = "for (uint32_t tile = 0; tile < 16; ++tile) {
    cb_reserve_back(2, 1);
    noc_async_read_tile(tile, source, get_write_ptr(2));
    noc_async_read_barrier();
    cb_push_back(2, 1);
}";

pub const WRITER: &str = "for (uint32_t tile = 0; tile < 16; ++tile) {
    cb_wait_front(2, 1);
    noc_async_write_tile(tile, destination, get_read_ptr(2));
    noc_async_write_barrier();
    cb_pop_front(2, 1);
}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_copy_is_whole_and_the_same_in_slices_and_under_a_trace(
        pattern in "[AB]{1,24}", tiles in 1..40u64, block in 1..9, depth in 1..4, cores in 1..=120u64, slice in 1..5000u64,
    ) {
        let variables = format!("PATTERN={pattern} TILES={tiles} BLOCK={block} PAGES={} CORES={cores}", block * depth);
        let project = Project::example("copy").set(&variables);
        let outcome = project.run();
        prop_assert!(outcome.passes(), "{:#?}", outcome);
        let figures = &outcome.commands[0];
        prop_assert_eq!([figures.read_bytes, figures.written_bytes], [tiles * cores * 4096; 2]);
        prop_assert!(figures.busiest_link.iter().chain([&figures.busiest_bank]).all(|&it| it <= 1.0));

        let mut session = Session::build(&project.files, &project.options).unwrap();
        while session.advance(slice) != Progress::Done {}
        prop_assert_eq!(session.outcome(), Some(&outcome));
    }
}

#[test]
fn a_reader_and_a_writer_copy_through_a_buffer() {
    let outcome = Project::of(READER, WRITER, "").checked("").run();
    assert!(outcome.passes() && outcome.diagnostics.is_empty(), "{outcome:#?}");
}

#[test]
fn without_its_barrier_a_read_lands_too_late() {
    let reader = READER.replace("noc_async_read_barrier();", "");
    let outcome = Project::of(&reader, WRITER, "").checked("").run();
    assert_eq!(outcome.verdict.kind, VerdictKind::Finished);
    assert!(outcome.checks[0].message.contains("tile 0: its word 1 is 0"), "{:?}", outcome.checks);
    assert_eq!(found(&outcome)[0], ("missing-barrier", "kernels/reader.cpp", 14));
}

#[test]
fn a_write_takes_its_bytes_as_it_leaves() {
    // The third write waits behind two others, while its page is changed.
    let writer = |barrier| {
        format!(
            "noc_async_read_tile(0, source, get_write_ptr(2));\nnoc_async_read_barrier();
            for (uint32_t tile = 3; tile > 0; --tile) noc_async_write_tile(tile - 1, destination, get_write_ptr(2));
            {barrier}
            *reinterpret_cast<uint32_t*>(get_write_ptr(2)) = 99;
            noc_async_write_barrier();"
        )
    };
    let run = |barrier| Project::of("", &writer(barrier), "").checked("tiles = 1").run();
    assert!(run("noc_async_writes_flushed();").passes());
    let hasty = run("");
    assert!(hasty.checks[0].message.contains("word 0 is 99"), "{:?}", hasty.checks);
    assert_eq!(found(&hasty), [("missing-barrier", "kernels/writer.cpp", 14)]);
}

#[test]
fn compute_changes_its_own_copy_of_a_page() {
    let compute = "for (uint32_t tile = 0; tile < 16; ++tile) {
        cb_wait_front(2, 1);
        cb_reserve_back(3, 1);
        auto* from = reinterpret_cast<uint32_t*>(get_read_ptr(2));
        auto* to = reinterpret_cast<uint32_t*>(get_write_ptr(3));
        for (uint32_t at = 0; at < 1024; ++at) { from[at] *= 3; to[at] = from[at] + 1; }
        cb_push_back(3, 1);
        cb_pop_front(2, 1);
    }";
    let project = Project::of(READER, &WRITER.replace("(2", "(3"), compute);
    let outcome = project.checked("times = 3\nplus = 1").run();
    assert!(outcome.passes(), "{outcome:#?}");
}

#[test]
fn two_streams_may_fill_one_half() {
    let stream = |kind, tensor, first, tiles| {
        format!(
            "km::Stream(km::kMove{kind}, {tensor}, {first}, {tiles}, 2, 1, {{0, 1}}, km::Pattern::of(1))"
        )
    };
    let streams = [
        stream("Read", "source", 0, 2),
        stream("Read", "source", 2, 2),
        stream("Write", "destination", 0, 4),
    ];
    let outcome = Project::of(&format!("worker.move({});", streams.join(", ")), "", "")
        .checked("tiles = 4")
        .run();
    assert!(outcome.passes(), "{outcome:#?}");
}
