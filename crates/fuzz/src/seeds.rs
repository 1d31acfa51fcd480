//! The repository's own programs, as inputs of the targets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fabricscope_lesson::is_source;
use fabricscope_workbench::LAYOUT_FILE;
use walkdir::WalkDir;

use crate::targets::FILE_MARK;

const FOLDERS: [&str; 5] =
    ["tutorial", "examples", "crates/fuzz/seeds", "crates/paint", "crates/tungsten"];

pub fn seeds(target: &str) -> io::Result<Vec<String>> {
    let mut folders = BTreeMap::<PathBuf, Vec<(String, String)>>::new();
    // Cargo runs tests in the crate's folder, and examples wherever it was called.
    let here = std::env::current_dir()?;
    let root = here.ancestors().find(|it| it.join("Cargo.lock").exists()).unwrap_or(&here);
    for entry in FOLDERS.iter().flat_map(|it| WalkDir::new(root.join(it)).sort_by_file_name()) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_source(&name) {
            let folder = entry.path().parent().map(Path::to_owned).unwrap_or_default();
            folders.entry(folder).or_default().push((name, fs::read_to_string(entry.path())?));
        }
    }
    let ending = match target {
        "tungsten" => ".w",
        "paint" => ".paint",
        _ => return Ok(folders.values().filter_map(|files| joined(files)).collect()),
    };
    let files = folders.into_values().flatten().filter(|(name, _)| name.ends_with(ending));
    Ok(files.map(|(_, text)| text).collect())
}

fn joined(files: &[(String, String)]) -> Option<String> {
    let parts = files.iter().map(|(name, text)| format!("{FILE_MARK}{name}\n{text}"));
    files.iter().any(|(name, _)| name == LAYOUT_FILE).then(|| parts.collect())
}
