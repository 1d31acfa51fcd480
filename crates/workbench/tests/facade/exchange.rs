//! The lesson on messages of any length, with its pitfalls and exercises.

use fabricscope_model::VerdictKind::{Finished, Rejected, Starved};
use fabricscope_model::{Event, Moment};

use crate::project::{Project, Run};
use crate::tutorial::{original, variant};

const LESSON: &str = "variable-length-exchange";
const COUNTS: &str = "grid.cnt";

/// For each PE, row by row: from the left, the right, below and above.
fn counts(run: &Run) -> Vec<[i32; 4]> {
    run.values(COUNTS).chunks(4).map(|pe| std::array::from_fn(|side| pe[side] as i32)).collect()
}

#[test]
fn the_second_pass_carries_three_lists() {
    let run = original(LESSON).run(&[COUNTS]).finishes();
    assert_eq!(counts(&run)[..3], [[0, 4, 0, 6], [4, 4, 0, 6], [4, 0, 0, 2]]);
    assert_eq!(counts(&run)[3..], [[0, 2, 8, 0], [4, 0, 12, 0], [2, 0, 8, 0]]);
}

#[test]
fn a_lone_pe_gets_only_empty_messages() {
    assert_eq!(counts(&original(LESSON).on_row("one").run(&[COUNTS]).finishes()), [[0; 4]]);
}

#[test]
fn closed_colors_hold_back_every_count() {
    let run = original(LESSON).on_row("held").run(&[COUNTS]).ends(Starved);
    assert!(run.passes() && run.verdict.message.contains("teardown"));
    assert!(counts(&run).iter().all(|pe| pe[0] >= 0 && pe[1] >= 0 && pe[2..] == [-1, -1]));
}

#[test]
fn a_message_longer_than_the_buffers_stops_its_sender() {
    let has_stuck_sender = |project: Project| {
        let mut session = project.session(u64::MAX);
        let full = Event::QueueFull { color: Some("c".to_owned()) };
        session.find(&Moment { event: full, pe: None, occurrence: 1 }).is_some()
    };
    assert!(has_stuck_sender(variant(LESSON, "long-and-closed")));
    assert!(!has_stuck_sender(variant(LESSON, "long-and-closed").set("CAP=1")));
}

#[test]
fn a_count_read_at_16_bits_is_zero() {
    let run = variant(LESSON, "narrow-count").run(&[COUNTS]);
    assert!(run.warns("width-mismatch") && !run.passes());
    assert!(counts(&run).iter().all(|pe| pe[0] == 0));
    assert_eq!(counts(&run)[4][2], 8, "the left items are not passed on");
}

#[test]
fn an_unfixed_color_is_not_the_one_that_is_opened() {
    let run = variant(LESSON, "unfixed-color").run(&[COUNTS]).ends(Starved);
    assert!(counts(&run).iter().all(|pe| pe[2] == -1));
}

#[test]
fn a_color_is_not_a_number() {
    assert!(variant(LESSON, "color-as-param").run(&[]).ends(Rejected).warns("param-type"));
}

#[test]
fn a_long_message_overruns_a_small_buffer_unless_the_rest_is_discarded() {
    let run = variant(LESSON, "small-buffer").run(&["grid.above"]).ends(Finished);
    assert!(run.warns("out-of-bounds"));
    assert_eq!(run.values("grid.above")[4 * 12..][..5], [100.0, 101.0, 102.0, 103.0, 300.0]);
    let run = variant(LESSON, "guarded-buffer").run(&["grid.above"]).finishes();
    assert_eq!(run.values("grid.above")[4 * 12..][..12], [0.0; 12]);
}

#[test]
fn with_colors_that_start_open_only_the_held_row_fails() {
    for row in ["tutorial", "big", "one", "held"] {
        let run = variant(LESSON, "always-open").on_row(row).run(&[]).ends(Finished);
        assert_eq!(run.passes(), row != "held");
    }
}

#[test]
fn with_full_lists_the_inner_columns_get_the_most() {
    let run = variant(LESSON, "all-full").on_row("big").run(&[COUNTS]).finishes();
    let most: Vec<_> = counts(&run).into_iter().filter_map(|pe| pe.into_iter().max()).collect();
    assert_eq!(most, [16, 24, 24, 16].repeat(3));
}
