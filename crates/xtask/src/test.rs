//! Every check that a change must pass.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM};
use crate::wasm::{Finish, MODULES};
use crate::{integration, package, python, site, target_dir};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Part {
    /// rustfmt, clippy, ruff and mypy
    Lint,
    /// cargo test
    Rust,
    /// Every row, step and exercise of every lesson, on the command line
    Lessons,
    /// The simulator and the examples' Makefiles against NumPy, and the manual's examples
    Oracles,
    /// The optimised site: its size, its TypeScript, and Playwright in Chromium and Node
    Site,
    /// The browser tests that are tagged `@slow`: every step of the course, and more (slow)
    Course,
    /// The npm tarball, outside the checkout (slow)
    Package,
    /// The page and a demo in Firefox (slow)
    Firefox,
    /// mdBook, Sphinx and MkDocs (slow)
    Books,
    /// npm and cargo installing from the sources (slow)
    Install,
}

impl Part {
    pub fn usual(with_slow: bool) -> Vec<Part> {
        Self::value_variants().iter().copied().filter(|it| with_slow || !it.is_slow()).collect()
    }

    fn is_slow(self) -> bool {
        matches!(self, Self::Course | Self::Package | Self::Firefox | Self::Books | Self::Install)
    }

    fn needs_site(self) -> bool {
        matches!(self, Self::Site | Self::Course | Self::Package | Self::Firefox | Self::Books)
    }
}

pub fn run(shell: &Shell, parts: &[Part], mut is_site_built: bool) -> Result<()> {
    let mut packed = None;
    let mut tarball = || match &packed {
        Some(path) => Ok(PathBuf::clone(path)),
        None => package::pack(shell).inspect(|path| packed = Some(path.clone())),
    };
    for part in parts {
        let start = Instant::now();
        if part.needs_site() && !is_site_built {
            site::build(shell, Finish::Optimised)?;
            is_site_built = true;
        }
        match part {
            Part::Lint => lint(shell)?,
            Part::Rust => cmd!(shell, "cargo test --workspace --quiet").run()?,
            Part::Lessons => {
                let fabricscope = release_binary(shell)?;
                // A variant's own program is tested only when it is named.
                let second = "tutorial/ext-routing/switch-protocols/post";
                cmd!(shell, "{fabricscope} test tutorial {second}").run()?;
                cmd!(shell, "{fabricscope} check tutorial").run()?;
            }
            Part::Oracles => {
                let python = setup::python(shell)?;
                cmd!(shell, "{python} -m unittest discover -s tests/oracles")
                    .env("FABRICSCOPE", release_binary(shell)?)
                    .run()?;
            }
            Part::Site => {
                // The glue's types come from the bindings, so it can be checked only after a build.
                cmd!(shell, "npm run --silent lint").run()?;
                test_in_browser(shell, "--grep-invert")?;
            }
            Part::Course => test_in_browser(shell, "--grep")?,
            Part::Package => integration::package(shell, &tarball()?)?,
            Part::Firefox => integration::firefox(shell, &tarball()?)?,
            Part::Books => integration::books(shell, &tarball()?)?,
            Part::Install => integration::install(shell)?,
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
    let (package, folders) = (python::SOURCES, ["tests", "examples", "tutorial"]);
    cmd!(shell, "{python} -m ruff check --no-cache {folders...} {package}").run()?;
    cmd!(shell, "{python} -m ruff format --no-cache --check {folders...} {package}").run()?;
    cmd!(shell, "{python} -m mypy --strict --cache-dir target/mypy {package}").run()?;
    // One by one, since they are all named `ref`.
    let scripts = shell.read_dir("examples")?.into_iter().map(|example| example.join("ref.py"));
    for script in scripts.filter(|script| script.exists()) {
        cmd!(shell, "{python} -m mypy --strict --cache-dir target/mypy {script}").run()?;
    }
    Ok(())
}

fn test_in_browser(shell: &Shell, filter: &str) -> Result<()> {
    cmd!(shell, "npx playwright test {filter} @slow")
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
