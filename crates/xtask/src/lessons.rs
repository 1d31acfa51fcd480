//! Finds the lesson folders, and writes each as one file for the page. That is in postcard's
//! encoding, whose reader costs the page far less than one for JSON.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fabricscope_lesson::{
    Lesson, MANIFEST_FILE, Settings, describe_mistake, listed_files, read_lesson,
};
use fabricscope_source::Sources;
use serde_json::{Value, json};
use xshell::Shell;

pub const FOLDER: &str = "lessons";
const FOR_ENGINE: &str = "engine-lessons";

/// The lesson folders at or below `folder`, in the order of their paths.
pub fn find(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.join(MANIFEST_FILE).exists() {
        return Ok(vec![folder.to_owned()]);
    }
    let inner = entries(folder)?.into_iter().filter(|path| path.is_dir());
    Ok(inner.map(|path| find(&path)).collect::<Result<Vec<_>>>()?.concat())
}

pub fn write(shell: &Shell, lessons: &[Lesson], dist: &Path) -> Result<()> {
    for lesson in lessons {
        let path = dist.join(FOLDER).join(format!("{}.bin", lesson.id));
        shell.write_file(path, postcard::to_allocvec(lesson)?)?;
        let path = dist.join(FOR_ENGINE).join(format!("{}.json", lesson.id));
        shell.write_file(path, programs(lesson).to_string())?;
    }
    let catalog: Vec<_> = lessons.iter().map(|lesson| (&lesson.id, &lesson.title)).collect();
    Ok(shell.write_file(dist.join("lessons.json"), serde_json::to_string(&catalog)?)?)
}

/// What `engine.js` needs to run each variant, by its name. The original's is empty.
fn programs(lesson: &Lesson) -> Value {
    let variants = lesson.variants.iter().enumerate().map(|(index, it)| (&*it.name, Some(index)));
    let each = [("", None)].into_iter().chain(variants).map(|(name, variant)| {
        let job = lesson.job(&Settings { variant, ..Settings::default() });
        (name, json!({ "files": job.files, "set": job.options.set, "scenery": lesson.scenery }))
    });
    each.collect()
}

pub fn read(folder: &Path) -> Result<Lesson> {
    let id = name(folder);
    let fits_a_url = id.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it));
    ensure!(
        fits_a_url,
        "a lesson's folder is named with letters, digits, `-`, `_` and `.`, unlike `{id}`"
    );
    let text = |name: String| Some((fs::read_to_string(folder.join(&name)).ok()?, name));
    let read = |names: Vec<String>| -> Sources {
        names.into_iter().filter_map(text).map(|(text, name)| (name, text)).collect()
    };
    let mut names = listed_files(&read(vec![MANIFEST_FILE.into()])).unwrap_or_default();
    names.push(MANIFEST_FILE.into());
    let sources = read(names);
    read_lesson(&id, &sources)
        .map_err(|error| anyhow!("{}/{}", folder.display(), describe_mistake(&error, &sources)))
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
