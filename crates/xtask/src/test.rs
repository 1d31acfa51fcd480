//! Every check that a change must pass.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM};
use crate::wasm::{Finish, MODULES};
use crate::{site, target_dir};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Part {
    /// rustfmt, clippy and ruff
    Lint,
    /// cargo test
    Rust,
    /// Every row of every lesson, on the command line
    Lessons,
    /// The simulator against NumPy
    Oracles,
    /// The optimised site: its size, its TypeScript, and Playwright in Chromium and Node
    Site,
}

/// Runs the `chosen` parts, or all if none is.
pub fn run(shell: &Shell, chosen: &[Part]) -> Result<()> {
    for part in if chosen.is_empty() { Part::value_variants() } else { chosen } {
        let start = Instant::now();
        match part {
            Part::Lint => lint(shell)?,
            Part::Rust => cmd!(shell, "cargo test --workspace --quiet").run()?,
            Part::Lessons => {
                let fabricscope = release_binary(shell)?;
                cmd!(shell, "{fabricscope} test tutorial").run()?;
            }
            Part::Oracles => {
                let python = setup::python(shell)?;
                cmd!(shell, "{python} -m unittest discover -s tests/oracles")
                    .env("FABRICSCOPE", release_binary(shell)?)
                    .run()?;
            }
            Part::Site => test_site(shell)?,
        }
        println!("{part:?} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn lint(shell: &Shell) -> Result<()> {
    setup::rust_linters(shell)?;
    setup::wasm_target(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked --quiet -- -D warnings").run()?;
    let packages = MODULES.map(|module| format!("--package={}", module.package));
    cmd!(shell, "cargo clippy {packages...} --target {WASM} --quiet -- -D warnings").run()?;

    let python = setup::python(shell)?;
    cmd!(shell, "{python} -m ruff check --no-cache tests").run()?;
    cmd!(shell, "{python} -m ruff format --no-cache --check tests").run()?;
    Ok(())
}

fn test_site(shell: &Shell) -> Result<()> {
    site::build(shell, Finish::Optimised)?;
    // The glue's types come from the bindings, so it can be checked only now.
    cmd!(shell, "npm run --silent lint").run()?;
    cmd!(shell, "npx playwright test")
        .env("CHROMIUM", setup::browser(shell)?)
        .env("FABRICSCOPE", release_binary(shell)?)
        .env("XTASK", std::env::current_exe()?)
        .run()?;
    Ok(())
}

fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --quiet --package fabricscope").run()?;
    Ok(target_dir().join("release/fabricscope"))
}
