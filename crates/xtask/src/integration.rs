//! The slow tests in `tests/integration/`, each with the tools that it needs.

use std::env;
use std::path::Path;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{setup, target_dir};

pub fn package(shell: &Shell, tarball: &Path) -> Result<()> {
    let tests = playwright(shell, "package")?.env("CHROMIUM", setup::browser(shell)?);
    Ok(tests.env("TARBALL", tarball).run()?)
}

pub fn firefox(shell: &Shell, tarball: &Path) -> Result<()> {
    let tests = playwright(shell, "firefox")?.env("FIREFOX", setup::firefox(shell)?);
    Ok(tests.env("TARBALL", tarball).run()?)
}

pub fn books(shell: &Shell, tarball: &Path) -> Result<()> {
    let generators = [setup::python_generators(shell)?, setup::mdbook(shell)?];
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(generators.into_iter().chain(env::split_paths(&path)))?;
    let tests = playwright(shell, "books")?.env("CHROMIUM", setup::browser(shell)?);
    Ok(tests.env("TARBALL", tarball).env("PATH", path).run()?)
}

pub fn install(shell: &Shell) -> Result<()> {
    // Then the project's own crates are all that is compiled again.
    Ok(playwright(shell, "install")?.env("CARGO_TARGET_DIR", target_dir()).run()?)
}

fn playwright<'a>(shell: &'a Shell, project: &str) -> Result<Cmd<'a>> {
    setup::npm_packages(shell)?;
    // Not through npx, whose settings would reach the npm that the tests run.
    Ok(cmd!(
        shell,
        "node_modules/.bin/playwright test --config tests/integration --project {project}"
    ))
}
