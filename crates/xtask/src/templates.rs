//! The projects that the page offers as a start. Each is a folder that the command line can test.

use std::path::Path;

use anyhow::{Context, Result};
use fabricscope_lesson::is_source;
use serde_json::{Value, json};
use xshell::Shell;

use crate::lessons::{entries, name};
use crate::root;
use crate::wasm::ON_DEMAND;

const FOLDER: &str = "tutorial/templates";
const LAST_TABS: [&str; 3] = ["bench.paint", "reference.w", "test.rc"];

pub fn write(shell: &Shell, dist: &Path) -> Result<()> {
    let folders = entries(&root().join(FOLDER))?;
    let all = folders.iter().map(|folder| read(shell, folder)).collect::<Result<Vec<_>>>()?;
    Ok(shell
        .write_file(dist.join(ON_DEMAND).join("templates.json"), Value::from(all).to_string())?)
}

fn read(shell: &Shell, folder: &Path) -> Result<Value> {
    let layout = shell.read_file(folder.join(LAST_TABS[0]))?;
    let heading =
        layout.strip_prefix("(* ").and_then(|it| it.split_once(" *)")?.0.split_once(". "));
    let (title, about) = heading.with_context(|| {
        format!("{}: its layout must begin `(* Title. What it is. *)`", folder.display())
    })?;
    let mut names: Vec<_> =
        entries(folder)?.iter().map(|it| name(it)).filter(|it| is_source(it)).collect();
    names.sort_by_key(|name| LAST_TABS.iter().position(|last| last == name));
    let files = names.iter().map(|name| Ok(json!([name, shell.read_file(folder.join(name))?])));
    let files = files.collect::<Result<Vec<_>>>()?;
    Ok(json!({ "id": name(folder), "title": title, "about": about, "files": files }))
}
