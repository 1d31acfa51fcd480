//! Installs tools that are missing, and leaves alone those that are there.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::root;

pub const WASM: &str = "wasm32-unknown-unknown";

const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const MAC_BROWSER: &str = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM}").quiet().read()?;
    if !Path::new(&libraries).exists() {
        cmd!(shell, "rustup target add {WASM}").run()?;
    }
    Ok(())
}

pub fn rust_linters(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {command} --version").quiet().ignore_stderr().read().is_err() {
            cmd!(shell, "rustup component add {component}").run()?;
        }
    }
    Ok(())
}

pub fn npm_packages(shell: &Shell) -> Result<()> {
    install_once(shell, "package-lock.json", "node_modules", || {
        cmd!(shell, "npm ci --ignore-scripts")
            .run()
            .context("this needs Node 20 or later, with npm")
    })
}

/// Gives the Python of a local environment that holds `tests/requirements.txt`.
pub fn python(shell: &Shell) -> Result<PathBuf> {
    let python = root().join(".venv/bin/python");
    install_once(shell, "tests/requirements.txt", ".venv", || {
        cmd!(shell, "python3 -m venv .venv").run().context("this needs Python 3.11 or later")?;
        Ok(cmd!(shell, "{python} -m pip install --quiet -r tests/requirements.txt").run()?)
    })?;
    Ok(python)
}

/// Gives a browser for Playwright to drive: `CHROMIUM`, one that is installed, or else Debian's.
pub fn browser(shell: &Shell) -> Result<PathBuf> {
    let installed = || {
        let on_mac = Some(PathBuf::from(MAC_BROWSER)).filter(|path| path.exists());
        BROWSERS.into_iter().find_map(on_path).or(on_mac)
    };
    if let Some(browser) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(installed) {
        return Ok(browser);
    }
    if on_path("apt-get").is_none() {
        bail!("no Chromium or Chrome was found: install one, or name its program in CHROMIUM");
    }
    let is_root = cmd!(shell, "id -u").quiet().read()? == "0";
    let runner = if is_root { "env" } else { "sudo" };
    cmd!(shell, "{runner} apt-get update --quiet").run()?;
    cmd!(shell, "{runner} apt-get install --quiet --yes --no-install-recommends chromium").run()?;
    installed().context("Chromium was installed, but is not on PATH")
}

/// Installs into `folder`, unless that was last done for the same `list` of packages.
fn install_once(
    shell: &Shell,
    list: &str,
    folder: &str,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (wanted, stamp) = (shell.read_file(list)?, Path::new(folder).join(".installed"));
    if shell.read_file(&stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        shell.write_file(stamp, wanted)?;
    }
    Ok(())
}

fn on_path(program: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(program)).find(|path| path.is_file())
}
