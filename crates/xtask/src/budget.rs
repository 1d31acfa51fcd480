//! Holds the page's download to its size.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::lessons::{self, entries};

/// Gzipped bytes of all that the page fetches to open and play a lesson. A browser test holds what a
/// visit really fetches to the same limit.
const LIMIT: usize = 700_000;

pub fn check(dist: &Path) -> Result<()> {
    // Any file counts unless it is known not to be fetched, so that a new one cannot slip by.
    let is_fetched = |name: &str| {
        !matches!(name, "engine.js" | "engine.wasm" | "package.json") && !name.ends_with(".txt")
    };
    let mut sizes = sizes_in(dist)?;
    sizes.retain(|(name, _)| is_fetched(name));
    sizes.extend(sizes_in(&dist.join(lessons::FOLDER))?.into_iter().max_by_key(|&(_, size)| size));

    let total = sizes.iter().map(|(_, size)| size).sum();
    let kilobytes = |bytes: usize| format!("{:.1} KB", bytes as f64 / 1000.0);
    for (name, size) in &sizes {
        println!("{:>10}  {name}", kilobytes(*size));
    }
    println!("{:>10}  gzipped, of a budget of {}", kilobytes(total), kilobytes(LIMIT));
    ensure!(total < LIMIT, "the page is over its budget");
    Ok(())
}

fn sizes_in(folder: &Path) -> Result<Vec<(String, usize)>> {
    let size = |path: &Path| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(path)?)?;
        Ok((path.strip_prefix(folder)?.display().to_string(), encoder.finish()?.len()))
    };
    entries(folder)?.iter().filter(|path| path.is_file()).map(|path| size(path)).collect()
}
