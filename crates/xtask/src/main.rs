//! Builds, serves and tests the project, and installs what a fresh machine lacks for that.

mod bench;
mod budget;
mod course;
mod fuzz;
mod integration;
mod lessons;
mod manual;
mod package;
mod python;
mod scripts;
mod serve;
mod setup;
mod site;
mod templates;
mod test;
mod wasm;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

use crate::wasm::Finish;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Write the static site to dist/
    Build {
        /// Skip optimising and the check of its size
        #[arg(long)]
        quick: bool,
    },
    /// Build the site, and serve it to this machine
    Serve {
        /// 0 takes any free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Serve dist/ as it is
        #[arg(long)]
        no_build: bool,
        /// Serve under a path, such as course/week-3
        #[arg(long, default_value = "")]
        prefix: String,
    },
    /// Build the site, and pack it as an npm tarball in target/
    Package {
        /// Pack dist/ as it is
        #[arg(long)]
        no_build: bool,
    },
    /// Measure the simulator and the page, natively and in Chromium
    Bench {
        /// Measure dist/ as it is
        #[arg(long)]
        no_build: bool,
    },
    /// Look for crashes with cargo-fuzz
    Fuzz {
        /// tungsten, paint, project or link; all of them by default
        targets: Vec<String>,
        /// For each target
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Run the lints and the tests
    Test {
        /// Run only these parts
        parts: Vec<test::Part>,
        /// Run the slow integrations too
        #[arg(long, conflicts_with = "parts")]
        all: bool,
        /// Test dist/ as it is
        #[arg(long)]
        no_build: bool,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(root());
    match task {
        Task::Build { quick: true } => site::build(&shell, Finish::Quick),
        Task::Build { quick: false } => site::build(&shell, Finish::Optimised),
        Task::Serve { port, no_build, prefix } => {
            if !no_build {
                site::build(&shell, Finish::Optimised)?;
            }
            serve::serve(&root().join(site::DIST), port, &prefix)
        }
        Task::Package { no_build } => {
            if no_build {
                package::rebuild(&shell)?;
            } else {
                site::build(&shell, Finish::Optimised)?;
            }
            println!("{}", package::pack(&shell)?.display());
            Ok(())
        }
        Task::Bench { no_build } => bench::run(&shell, no_build),
        Task::Fuzz { targets, seconds } => fuzz::run(&shell, targets, seconds),
        Task::Test { parts, all, no_build } => {
            let parts = if parts.is_empty() { test::Part::usual(all) } else { parts };
            test::run(&shell, &parts, no_build)
        }
    }
}

fn root() -> &'static Path {
    // Checkouts that share a target directory share this program, so ask cargo which one runs it.
    static THIS_CRATE: LazyLock<PathBuf> = LazyLock::new(|| {
        let running = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        running.filter(|it| it.ends_with("xtask")).unwrap_or(env!("CARGO_MANIFEST_DIR").into())
    });
    THIS_CRATE.ancestors().nth(2).unwrap_or(&THIS_CRATE)
}

/// Where cargo puts what it builds.
fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
