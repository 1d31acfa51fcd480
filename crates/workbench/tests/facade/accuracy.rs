//! Every published cycle count beside the simulator's. This writes the tables of `docs/accuracy.md`.

#![allow(clippy::disallowed_methods, reason = "the tables are kept in a file")]

use std::{env, fs};

use crate::project::Project;
use crate::tutorial::{original, variant};

const DOCUMENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/accuracy.md");
const HALO: &str = "11-grid-of-blocks";

/// The least and the most cycles over the PEs.
type Cycles = (u32, u32);

struct Figure {
    what: String,
    published: Cycles,
    ours: Cycles,
}

impl Figure {
    fn new(what: impl Into<String>, published: Cycles, ours: Cycles) -> Self {
        Self { what: what.into(), published, ours }
    }

    /// By how many percent our range sticks out of the published one, at its worse end.
    fn error(&self) -> f64 {
        let percent =
            |ours: u32, published: u32| 100.0 * (f64::from(ours) / f64::from(published) - 1.0);
        let below = percent(self.ours.0, self.published.0).min(0.0);
        let above = percent(self.ours.1, self.published.1).max(0.0);
        if above >= -below { above } else { below }
    }

    fn row(&self) -> String {
        let text = |(least, most): Cycles| {
            if least == most { least.to_string() } else { format!("{least}–{most}") }
        };
        let error =
            if self.error() == 0.0 { "0".to_owned() } else { format!("{:+.1}%", self.error()) };
        format!("| {} | {} | {} | {error} |\n", self.what, text(self.published), text(self.ours))
    }
}

fn interval(project: Project, name: &str) -> Cycles {
    project.run(&[]).interval(name)
}

fn last_write(project: Project) -> Cycles {
    let cycle = project.run(&[]).last_write.0;
    (cycle, cycle)
}

fn halo_figures() -> Vec<Figure> {
    let mut figures = Vec::new();
    for (sizes, exchange, update) in [
        ("B=4 W=2 H=2 T=3", (94, 97), Some(41)),
        ("B=8 W=3 H=2 T=2", (107, 113), Some(128)),
        ("B=8 W=4 H=4 T=2", (102, 113), Some(128)),
        ("B=16 W=2 H=2 T=1", (131, 136), Some(463)),
        ("B=64 W=2 H=2 T=1", (323, 328), None),
        ("B=76 W=1 H=1 T=1", (377, 377), Some(10_178)),
    ] {
        let run = original(HALO).set(sizes).run(&[]);
        figures.push(Figure::new(
            format!("Halo exchange, `{sizes}`"),
            exchange,
            run.interval("exchange"),
        ));
        figures.extend(update.map(|it| {
            Figure::new(format!("Halo update, `{sizes}`"), (it, it), run.interval("update"))
        }));
    }
    let vertical =
        ["∀e c[] <- u[B][e];", "∀e d[] <- u[1][e];", "∀e u[0][e] <- c[];", "∀e u[B+1][e] <- d[];"];
    let sideways =
        vertical.iter().fold(original(HALO), |project, arm| project.edit("block.w", arm, ""));
    for (sizes, published) in [("B=16 T=1", (77, 80)), ("B=64 T=1", (173, 176))] {
        let ours = interval(sideways.clone().set(sizes), "exchange");
        figures.push(Figure::new(
            format!("Halo exchange, left and right only, `{sizes}`"),
            published,
            ours,
        ));
    }
    figures.push(Figure::new(
        "Halo exchange in sequence, `B=4`",
        (44, 49),
        interval(variant(HALO, "serial").set("B=4"), "exchange"),
    ));
    for row in ["b8", "weak"] {
        figures.push(Figure::new(
            format!("Halo, last write of row `{row}`"),
            (521, 521),
            last_write(original(HALO).on_row(row)),
        ));
    }
    figures
}

fn lap_figures() -> Vec<Figure> {
    let laps =
        [(2, 2, 23), (6, 2, 39), (4, 4, 47), (8, 6, 111), (16, 16, 527)].map(|(nx, ny, lap)| {
            let project = original("space-filling-route").set(&format!("NX={nx} NY={ny}"));
            Figure::new(format!("A lap of {nx} × {ny} PEs"), (lap, lap), interval(project, "lap"))
        });
    laps.into()
}

fn packing(what: &str, row: &str, name: &str, published: u32) -> Figure {
    let ours = interval(original("vector-step").on_row(row), name);
    Figure::new(format!("{what}, row `{row}`"), (published, published), ours)
}

/// These follow from the hardware and from instructions that are published.
fn fitted() -> Vec<Figure> {
    let steps = [("tutorial", 89), ("p32", 65)]
        .map(|(row, it)| packing("Vector-step loop", row, "steps", it));
    halo_figures().into_iter().chain(lap_figures()).chain(steps).collect()
}

/// These measure scalar code of the original compiler, which is not.
fn unfitted() -> Vec<Figure> {
    let one_statement = interval(variant(HALO, "one-statement").set("B=16 W=1 H=1 T=1"), "update");
    let long_steps = interval(variant("vector-step", "long-steps"), "steps");
    let big = last_write(original("variable-length-exchange").on_row("big"));
    vec![
        Figure::new("Halo update as one statement, `B=16`", (3596, 3596), one_statement),
        packing("Plain loop with `if`", "tutorial", "plain", 1153),
        packing("Loop that writes its index", "tutorial", "indices", 2990),
        packing("Loop that writes its index", "p32", "indices", 2883),
        Figure::new("Vector-step loop with steps of 40", (2174, 2174), long_steps),
        Figure::new("Variable-length exchange, last write of row `big`", (304, 304), big),
    ]
}

#[test]
fn fitted_figures_are_within_three_percent_and_laps_exact() {
    let missed: String =
        fitted().iter().filter(|it| it.error().abs() > 3.0).map(Figure::row).collect();
    assert_eq!(missed, "");
    assert!(lap_figures().iter().all(|lap| lap.ours == lap.published));
}

#[test]
fn the_document_has_the_present_figures() {
    const HEADING: &str =
        "| Cycles of | Published | Fabricscope | Outside by |\n|---|--:|--:|--:|\n";
    let document = fs::read_to_string(DOCUMENT).unwrap();
    let mut parts = document.split(HEADING);
    let mut wanted = parts.next().unwrap().to_owned();
    for figures in [fitted(), unfitted()] {
        let after_table =
            parts.next().unwrap().split_inclusive('\n').skip_while(|line| line.starts_with('|'));
        wanted += HEADING;
        wanted.extend(figures.iter().map(Figure::row));
        wanted.extend(after_table);
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(DOCUMENT, wanted).unwrap();
    } else {
        assert_eq!(document, wanted, "run this test again with UPDATE_DOCS=1");
    }
}
