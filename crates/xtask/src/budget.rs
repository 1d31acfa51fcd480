//! Holds the page's download to its size.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::lessons::{self, entries};

/// What a visit fetches before it plays.
struct Budget<'a> {
    name: &'static str,
    files: Vec<&'a str>,
    /// In gzipped bytes. A browser test holds what a visit really fetches to the same.
    limit: usize,
}

const SHARED: &[&str] =
    &["panes.css", "page.wasm.xz", "worker.wasm.xz", "worker.js", "lessons.json"];
const PAGE: &[&str] =
    &["index.html", "main.js", "page.css", "logo.svg", "inter.woff2", "mono.woff2"];
const DEMO: &[&str] = &["embed.js", "demo.js", "demo.css"];
const LIMIT: usize = 700_000;

/// `shown` is the id of the front page's lesson.
pub fn check(dist: &Path, shown: &str) -> Result<()> {
    let mut lessons = Vec::new();
    for path in entries(&dist.join(lessons::FOLDER))? {
        lessons.push((gzipped(&path)?, format!("{}/{}", lessons::FOLDER, lessons::name(&path))));
    }
    let largest = &lessons.into_iter().max().unwrap_or_default().1[..];
    let shown = format!("{}/{shown}.bin", lessons::FOLDER);
    let front = ["front.css", "demo.css", "on-demand/course.json", &shown];
    let budgets = [
        Budget { name: "the front page", files: [PAGE, SHARED, &front].concat(), limit: LIMIT },
        Budget { name: "a lesson", files: [PAGE, SHARED, &[largest]].concat(), limit: LIMIT },
        Budget { name: "a demo", files: [DEMO, SHARED, &[largest]].concat(), limit: LIMIT },
        Budget { name: "a demo out of view", files: vec!["embed.js"], limit: 5_000 },
    ];
    let kilobytes = |bytes: usize| format!("{:.1} KB", bytes as f64 / 1000.0);
    let mut over = Vec::new();
    for Budget { name, files, limit } in budgets {
        let sizes = files
            .iter()
            .map(|it| Ok((*it, gzipped(&dist.join(it))?)))
            .collect::<Result<Vec<_>>>()?;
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
