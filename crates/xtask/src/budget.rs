//! Holds the page's download to its size.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::lessons::{self, entries};

/// What a visit fetches before it plays, apart from its lesson.
struct Budget {
    name: &'static str,
    files: &'static [&'static str],
    has_lesson: bool,
    /// In gzipped bytes. A browser test holds what a visit really fetches to the same.
    limit: usize,
}

const ENGINE: [&str; 4] = ["page.wasm.xz", "worker.wasm.xz", "worker.js", "lessons.json"];

const BUDGETS: [Budget; 3] = [
    Budget {
        name: "the page",
        // The last two are for the front page alone.
        files: &[
            "index.html",
            "main.js",
            "page.css",
            "logo.svg",
            "inter.woff2",
            "mono.woff2",
            "demo.css",
            "on-demand/course.json",
        ],
        has_lesson: true,
        limit: 700_000,
    },
    Budget {
        name: "a demo",
        files: &["embed.js", "demo.js", "demo.css"],
        has_lesson: true,
        limit: 700_000,
    },
    Budget { name: "a demo out of view", files: &["embed.js"], has_lesson: false, limit: 5_000 },
];

pub fn check(dist: &Path) -> Result<()> {
    let lessons = entries(&dist.join(lessons::FOLDER))?.into_iter().map(|path| gzipped(&path));
    let largest_lesson = lessons.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(0);
    let kilobytes = |bytes: usize| format!("{:.1} KB", bytes as f64 / 1000.0);
    let mut over = Vec::new();
    for Budget { name, files, has_lesson, limit } in BUDGETS {
        let names = files.iter().chain(ENGINE.iter().filter(|_| has_lesson));
        let mut sizes =
            names.map(|it| Ok((*it, gzipped(&dist.join(it))?))).collect::<Result<Vec<_>>>()?;
        sizes.extend(has_lesson.then_some(("the largest lesson", largest_lesson)));
        for (file, size) in &sizes {
            println!("{:>10}  {file}", kilobytes(*size));
        }
        let total = sizes.iter().map(|(_, size)| size).sum();
        println!(
            "{:>10}  gzipped for {name}, of a budget of {}\n",
            kilobytes(total),
            kilobytes(limit)
        );
        over.extend((total >= limit).then_some(name));
    }
    ensure!(over.is_empty(), "over budget: {}", over.join(", "));
    Ok(())
}

fn gzipped(path: &Path) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&fs::read(path)?)?;
    Ok(encoder.finish()?.len())
}
