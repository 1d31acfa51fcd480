//! Installs tools that are missing, and leaves alone those that are there.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::root;

pub const WASM: &str = "wasm32-unknown-unknown";

const TOOLS: &str = "target/tools";
const CONDAS: [&str; 3] = ["micromamba", "mamba", "conda"];
const CHROMIUMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const MAC_CHROME: &str = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const FIREFOXES: [&str; 2] = ["firefox-esr", "firefox"];
const MAC_FIREFOX: &str = "/Applications/Firefox.app/Contents/MacOS/firefox";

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
        // The `prepare` script is this build, and passes on the settings of the npm that runs it.
        cmd!(shell, "npm ci --ignore-scripts --include=dev --global=false --dry-run=false")
            .run()
            .context("this needs Node 20 or later, with npm")
    })
}

/// Gives the Python of a local environment that holds `tests/requirements.txt`.
pub fn python(shell: &Shell) -> Result<PathBuf> {
    python_environment(shell, "tests/requirements.txt", ".venv").map(|bin| bin.join("python"))
}

/// Gives the folder that holds `sphinx-build` and `mkdocs`.
pub fn python_generators(shell: &Shell) -> Result<PathBuf> {
    python_environment(shell, "tests/integration/requirements.txt", &format!("{TOOLS}/python"))
}

fn python_environment(shell: &Shell, list: &str, folder: &str) -> Result<PathBuf> {
    let bin = root().join(folder).join("bin");
    install_once(shell, list, folder, || {
        cmd!(shell, "python3 -m venv {folder}").run().context("this needs Python 3.11 or later")?;
        Ok(cmd!(shell, "{bin}/python -m pip install --quiet -r {list}").run()?)
    })?;
    Ok(bin)
}

/// Gives the folder that holds `mdbook`. Compiling it takes minutes, so that is the last resort.
pub fn mdbook(shell: &Shell) -> Result<PathBuf> {
    let own = root().join(TOOLS).join("mdbook");
    let installed = || {
        let program = on_path("mdbook").or(Some(own.join("bin/mdbook")).filter(|it| it.exists()));
        Some(program?.parent()?.to_owned())
    };
    let from_conda = || {
        let conda = CONDAS.into_iter().find_map(on_path)?;
        let channel = ["--override-channels", "--channel", "conda-forge"];
        cmd!(shell, "{conda} create --yes --quiet --prefix {own} {channel...} mdbook")
            .run()
            .ok()?;
        installed()
    };
    let from_debian = || debian_package(shell, "mdbook").ok().and_then(|()| installed());
    if let Some(folder) = installed().or_else(from_conda).or_else(from_debian) {
        return Ok(folder);
    }
    cmd!(shell, "cargo install mdbook --locked --debug --root {own}").run()?;
    Ok(own.join("bin"))
}

/// Gives a browser for Playwright to drive: `CHROMIUM`, one that is installed, or else Debian's.
pub fn browser(shell: &Shell) -> Result<PathBuf> {
    find_browser(shell, "CHROMIUM", &CHROMIUMS, MAC_CHROME)
}

/// Gives `FIREFOX`, a Firefox that is installed, or else Debian's.
pub fn firefox(shell: &Shell) -> Result<PathBuf> {
    find_browser(shell, "FIREFOX", &FIREFOXES, MAC_FIREFOX)
}

/// The first of the `names` is also that of Debian's package.
fn find_browser(shell: &Shell, variable: &str, names: &[&str], on_mac: &str) -> Result<PathBuf> {
    let installed = || {
        let on_mac = Some(PathBuf::from(on_mac)).filter(|path| path.exists());
        names.iter().copied().find_map(on_path).or(on_mac)
    };
    if let Some(browser) = env::var_os(variable).map(PathBuf::from).or_else(installed) {
        return Ok(browser);
    }
    let name = names[0];
    debian_package(shell, name).with_context(|| {
        format!("no {name} was found: install one, or name its program in {variable}")
    })?;
    installed().with_context(|| format!("{name} was installed, but is not on PATH"))
}

fn debian_package(shell: &Shell, name: &str) -> Result<()> {
    ensure!(on_path("apt-get").is_some(), "there is no apt-get to install it with");
    let is_root = cmd!(shell, "id -u").quiet().read()? == "0";
    let runner = if is_root { "env" } else { "sudo" };
    cmd!(shell, "{runner} apt-get update --quiet").run()?;
    cmd!(shell, "{runner} apt-get install --quiet --yes --no-install-recommends {name}").run()?;
    Ok(())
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
