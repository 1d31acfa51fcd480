//! What the npm package has besides the site, and its tarball.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fabricscope_lesson::{Lesson, Settings};
use fabricscope_model::Knob;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::course::Course;
use crate::{root, setup};

/// Outside the site, so that no host serves it. `package.json` names it too.
const FOLDER: &str = "target/npm";

/// Writes the Node program and the types, and adds the licences to the site.
pub fn build(shell: &Shell, lessons: &[Lesson]) -> Result<()> {
    shell.remove_path(FOLDER)?;
    let steps: Value = lessons.iter().map(|lesson| (&*lesson.id, steps(lesson))).collect();
    shell.write_file(format!("{FOLDER}/steps.json"), steps.to_string())?;
    let script = cmd!(
        shell,
        "npx esbuild web/node/build/main.ts --bundle --packages=external --platform=node
            --format=esm --log-level=warning"
    );
    Ok(cmd!(shell, "node --input-type=module").quiet().stdin(script.quiet().read()?).run()?)
}

/// The same for a site that is built already.
pub fn rebuild(shell: &Shell) -> Result<()> {
    setup::npm_packages(shell)?;
    build(shell, &Course::read(&root().join("tutorial"))?.lessons)
}

pub fn pack(shell: &Shell) -> Result<PathBuf> {
    let printed =
        cmd!(shell, "npm pack --ignore-scripts --loglevel=error --pack-destination target");
    let printed = printed.quiet().read()?;
    Ok(root().join("target").join(printed.lines().last().context("npm named no tarball")?))
}

/// The run that each step chooses, as a demo's attributes, so that a book can check that very run.
fn steps(lesson: &Lesson) -> Value {
    let attributes = |Settings { variant, row, set, what_if }: &Settings| {
        let set = set.iter().map(|(name, value)| format!("{name}={value}"));
        let what_if = Knob::ALL.map(|it| Some(format!("{}={}", it.name(), what_if.get(it)?)));
        json!({
            "variant": variant.map_or("", |index| &lesson.variants[index].name),
            "row": row.as_deref().unwrap_or_default(),
            "set": set.collect::<Vec<_>>().join(" "),
            "what-if": what_if.into_iter().flatten().collect::<Vec<_>>().join(" "),
        })
    };
    lesson.steps.iter().map(|step| attributes(&step.settings)).collect()
}
