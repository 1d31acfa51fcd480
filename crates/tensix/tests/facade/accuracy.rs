//! The model against what was measured on a card. With `--nocapture`, the tests print the figures
//! of `docs/accuracy.md`.

#![allow(clippy::disallowed_macros, reason = "the figures are for the manual")]

use fabricscope_model::tensix::{CommandFigures, Cpu, core_place};
use fabricscope_model::{Answer, Cycle, Doing, Question, Thread, TimelineRequest};

use crate::project::Project;

const PATTERNS: [&str; 6] = ["A", "B", "AB", "AAAB", "AAAAABBB", "BBBA"];

fn figures(project: Project) -> CommandFigures {
    let outcome = project.run();
    assert!(outcome.passes(), "{outcome:#?}");
    outcome.commands[0].clone()
}

fn cycles(project: Project) -> f64 {
    let figures = figures(project);
    (figures.to.0 - figures.from.0).into()
}

/// Prints them all before it fails for any.
fn compare(rows: impl IntoIterator<Item = (String, f64, f64)>, tolerance: f64) {
    let errors = rows.into_iter().map(|(what, model, card)| {
        println!(
            "{what:28} {model:7.1} against {card:7.1}: {:+5.1}%",
            (model / card - 1.0) * 100.0
        );
        (model / card - 1.0).abs()
    });
    assert!(errors.fold(0.0, f64::max) < tolerance);
}

/// In GB/s. The streams are repeated until their start and end hardly count.
fn rates(is_write: bool, cores: u32, card: [f64; 6], tolerance: f64) -> [f64; 6] {
    let repeats = if cores == 8 {
        32
    } else if is_write {
        2
    } else {
        8
    };
    let variables = format!("WRITE={} CORES={cores} REPEATS={}", u8::from(is_write), repeats);
    let rates = PATTERNS.map(|pattern| {
        let project =
            Project::example("streams").set(&variables).set(&format!("PATTERN={pattern}"));
        figures(project).gigabytes_a_second()
    });
    let kind = if is_write { "write" } else { "read" };
    compare(
        (0..6).map(|it| (format!("{kind}, {cores} cores, {}", PATTERNS[it]), rates[it], card[it])),
        tolerance,
    );
    rates
}

#[test]
fn one_core_copies_as_fast_as_on_the_card() {
    let rows = [("A", 39.6), ("AB", 21.6)].map(|(pattern, card)| {
        let project = Project::example("copy").set(&format!("PATTERN={pattern}"));
        (format!("copy, {pattern}"), figures(project).microseconds(), card)
    });
    compare(rows, 0.05);
}

#[test]
fn eight_cores_read_and_write_as_fast() {
    rates(false, 8, [297.6, 95.5, 190.6, 381.1, 254.0, 127.1], 0.1);
    rates(true, 8, [86.5, 300.8, 172.5, 115.2, 138.3, 300.1], 0.2);
}

#[test]
fn the_whole_card_reads_as_fast_and_fastest_with_aaab() {
    let rates = rates(false, 120, [422.9, 245.9, 477.8, 498.9, 495.5, 328.4], 0.1);
    let mut others = PATTERNS.into_iter().zip(rates).filter(|it| it.0 != "AAAB");
    assert!(others.all(|(_, rate)| rate < rates[3]), "{rates:?}");
}

#[test]
fn the_whole_card_writes_as_fast() {
    rates(true, 120, [178.2, 312.6, 354.8, 237.3, 284.7, 413.4], 0.2);
}

#[test]
fn a_pass_takes_as_long() {
    let small_tiles = Project::example("copy").edit("host.toml", "uint32", "bfloat16");
    let kinds = [
        ("read", Project::example("streams").set("WRITE=0"), 704.0, 39.3),
        ("write", Project::example("streams").set("WRITE=1"), 286.0, 43.1),
        ("copy", small_tiles, 681.0, 82.6),
    ];
    // The card's figures are straight lines, which hold least for the shortest pass.
    for (block, tolerance) in [(32, 0.05), (8, 0.1), (1, 0.25)] {
        let rows = kinds.iter().map(|(kind, project, fixed, each)| {
            let project = project
                .clone()
                .set(&format!("PATTERN=A CORES=1 REPEATS=1 BLOCK={block} PAGES={}", 4 * block));
            let [short, long] = [32, 64]
                .map(|passes| cycles(project.clone().set(&format!("TILES={}", passes * block))));
            (
                format!("{kind}, a pass of {block}"),
                (long - short) / 32.0,
                fixed + each * f64::from(block),
            )
        });
        compare(rows, tolerance);
    }
}

#[test]
fn one_transfer_and_an_empty_command_take_as_long() {
    let mean = |call: &str, barrier: &str| {
        let body = format!(
            "for (uint32_t page = 0; page < 8; ++page) {{ {call}(page, source, get_write_ptr(2)); {barrier}(); }}"
        );
        let request = TimelineRequest {
            from: Cycle(0),
            to: Cycle::NEVER,
            pes: vec![core_place(0)],
            buckets: u32::MAX,
        };
        let answer =
            Project::of(&body, "", "").set("FIRST=0").session().answer(Question::Timeline(request));
        let Answer::Timeline(timeline) = answer else { panic!() };
        let (_, track) =
            timeline.pes[0].threads.iter().find(|it| it.0 == Thread::Cpu(Cpu::MoverA)).unwrap();
        let first = track.iter().find(|it| matches!(it.doing, Doing::Issuing { .. })).unwrap();
        let last =
            track.iter().rfind(|it| matches!(it.doing, Doing::WaitingForNoc { .. })).unwrap();
        f64::from(last.to.0 - first.from.0) / 8.0
    };
    let rows = [
        ("one read", mean("noc_async_read_tile", "noc_async_read_barrier"), 586.0),
        ("one write", mean("noc_async_write_tile", "noc_async_write_barrier"), 461.0),
        ("an empty command", figures(Project::of("", "", "")).microseconds(), 1.7),
    ];
    compare(rows.map(|(what, model, card)| (what.to_owned(), model, card)), 0.05);
}
