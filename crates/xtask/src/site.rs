//! The static site.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::course::Course;
use crate::wasm::{Finish, MODULES};
use crate::{budget, lessons, manual, package, python, root, scripts, setup, templates};

pub const DIST: &str = "dist";

const FONT_LICENCES: [(&str, &str); 2] = [
    ("inter", "node_modules/@fontsource-variable/inter/LICENSE"),
    ("jetbrains-mono", "node_modules/@fontsource/jetbrains-mono/LICENSE"),
];

pub fn build(shell: &Shell, finish: Finish) -> Result<()> {
    let course = Course::read(&root().join("tutorial"))?;
    setup::wasm_target(shell)?;
    setup::npm_packages(shell)?;
    let modules = MODULES.iter().map(|it| it.compile(shell, finish)).collect::<Result<Vec<_>>>()?;

    let dist = root().join(DIST);
    shell.remove_path(&dist)?;
    shell.create_dir(&dist)?;
    for module in modules {
        copy_contents(shell, &module, &dist)?;
    }
    copy_contents(shell, &root().join("public"), &dist)?;
    shell.copy_file("index.html", &dist)?;
    for (font, licence) in FONT_LICENCES {
        shell.copy_file(licence, dist.join(format!("{font}-licence.txt")))?;
    }
    cut_fonts(shell)?;
    lessons::write(shell, &course.lessons, &dist)?;
    templates::write(shell, &dist)?;
    course.write(shell, &manual::write(shell, &dist)?, &dist)?;
    package::build(shell, &course.lessons)?;
    python::write(shell, &dist)?;
    scripts::bundle(shell, &dist)?;
    match finish {
        Finish::Quick => Ok(()),
        Finish::Optimised => budget::check(&dist, course.shown()),
    }
}

fn copy_contents(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    shell.create_dir(to)?;
    for path in shell.read_dir(from)? {
        match path.is_dir() {
            true => copy_contents(shell, &path, &to.join(path.strip_prefix(from)?))?,
            false => shell.copy_file(path, to)?,
        }
    }
    Ok(())
}

fn cut_fonts(shell: &Shell) -> Result<()> {
    let flags = ["--platform=node", "--format=esm", "--log-level=warning"];
    let script = cmd!(shell, "npx esbuild web/glue/fonts.ts {flags...}").quiet().read()?;
    Ok(cmd!(shell, "node --input-type=module").quiet().stdin(script).run()?)
}
