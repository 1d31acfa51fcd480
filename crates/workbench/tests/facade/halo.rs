//! The halo exchange lesson, with its pitfalls.

use fabricscope_model::VerdictKind::{Deadlock, Finished, Rejected, Starved};

use crate::project::{Project, lesson};

pub fn halo() -> Project {
    lesson!("main-4-grids/11-grid-of-blocks": "bench.paint", "block.w", "moat.w", "reference.w", "test.rc")
}

pub fn serial() -> Project {
    halo().edit("block.w", "parallel {", "{")
}

#[test]
fn any_size_matches_the_reference() {
    for sizes in
        ["B=1 W=1 H=1 T=1", "B=5 W=3 H=1 T=4", "B=2 W=1 H=7 T=2", "B=33 W=2 H=2 T=2", "T=0"]
    {
        let run = halo().set(sizes).run(&[]).finishes();
        assert!(run.checks.iter().any(|check| check.message.contains("bit for bit")), "{sizes}");
    }
}

#[test]
fn every_edge_value_crosses_one_link_and_moats_answer_each() {
    let run = halo().set("B=4 W=3 H=2 T=2").run(&[]).finishes();
    let (sent, answered) = (4 * 3 * 2, 2 * (3 + 2));
    assert_eq!(run.hops, (sent + answered) * 4 * 2);
}

#[test]
fn the_port_costs_four_cycles_a_value_and_the_update_seven_quarters_a_point() {
    let [small, large] =
        ["B=16 T=1", "B=64 T=1"].map(|sizes| halo().set(sizes).run(&[]).finishes());
    let exchange = large.interval("exchange").1 - small.interval("exchange").1;
    assert!(exchange.abs_diff(4 * 48) <= 8, "{exchange}");
    assert_eq!(
        large.interval("update").0 - small.interval("update").0,
        (64 * 64 - 16 * 16) * 7 / 4
    );
}

#[test]
fn a_larger_grid_takes_no_longer() {
    let [few, many] =
        ["W=4 H=4", "W=12 H=9"].map(|sizes| halo().on_row("weak").set(sizes).run(&[]));
    assert!(few.finishes().last_write.0.abs_diff(many.finishes().last_write.0) <= 4);
}

#[test]
fn the_largest_block_is_76() {
    halo().set("B=76 W=1 H=1 T=1").run(&[]).finishes();
    let run = halo().set("B=77 W=1 H=1 T=1").run(&[]).ends(Rejected);
    assert_eq!(run.warnings(), ["memory-exceeded block.w:13"]);
}

#[test]
fn a_wrong_edge_is_traced_to_a_pe_and_an_element() {
    let run = halo()
        .edit("block.w", "a[] <- u[e][B]", "a[] <- u[e][1]")
        .set("T=1")
        .run(&[])
        .ends(Finished);
    let [failure] = run.failures()[..] else { panic!("{:?}", run.checks) };
    assert!(failure.contains("u[n=1][m=1] on PE (2, 1)"), "{failure}");
}

#[test]
fn loaded_data_replaces_what_the_reference_fills() {
    let mut project = halo().set("B=1 W=1 H=1 T=0");
    let field = [0.0, 0.0, 0.0, 0.0, 2.5f32, 0.0, 0.0, 0.0, 0.0];
    project
        .options
        .load
        .insert("grid.u".to_owned(), field.iter().flat_map(|it| it.to_le_bytes()).collect());
    assert_eq!(project.run(&["grid.u"]).finishes().values("grid.u"), field.map(f64::from));
}

#[test]
fn a_serial_exchange_lasts_as_long_as_the_buffers() {
    serial().set("B=24 T=1").run(&[]).finishes();
    serial().set("B=25 T=1").run(&[]).ends(Deadlock);
    let [serial, parallel] =
        [serial(), halo()].map(|project| project.run(&[]).interval("exchange"));
    assert!(serial.1 < parallel.0, "at B=4 it saves the microthreads' start");
}

#[test]
fn the_serial_deadlock_is_two_pes_that_both_send() {
    let run = serial().set("B=32 T=1").run(&[]).ends(Deadlock);
    let waits = run
        .verdict
        .waits
        .iter()
        .map(|wait| format!("{}:{}: {}\n", wait.file, wait.line, wait.reason));
    insta::assert_snapshot!(waits.collect::<String>());
    assert!(!run.passes());
}

#[test]
fn moat_handlers_in_sequence_answer_on_one_side_only() {
    let run = halo().edit("moat.w", "parallel {", "{").run(&[]).ends(Starved);
    assert_eq!(run.warnings(), ["unreachable moat.w:16"]);
}

#[test]
fn half_precision_edges_get_too_few_answers() {
    let mut project = halo();
    project.files.remove("reference.w");
    for file in ["block.w", "moat.w"] {
        project.files.insert(file.to_owned(), project.files[file].replace("sp ", "hp "));
    }
    let run = project.run(&["grid.stamp"]);
    assert_ne!(run.verdict.kind, Finished);
    assert_eq!(run.values("grid.stamp").iter().skip(1).step_by(3).sum::<f64>(), 0.0);
}

#[test]
fn the_listing_has_one_instruction_for_each_statement() {
    insta::assert_snapshot!(halo().on_row("b8").listing());
}
