//! The files that a project takes from other folders. Nothing outside those can be imported.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use fabricscope_model::Options;
use fabricscope_source::composed;
use fabricscope_workbench::Files;

use crate::folder;

/// How far below a folder its files are looked for.
const DEPTH: usize = 3;

/// Adds the sources that `files` or the variables name, and those that these name in turn. Of two
/// with one name, the earlier folder's is taken. A folder need not exist.
pub fn add_imports(files: &mut Files, folders: &[PathBuf], options: &Options) -> io::Result<()> {
    let mut offered = BTreeMap::new();
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        for (name, path) in folder::list(folder, DEPTH)? {
            if (name.ends_with(".w") || name.ends_with(".paint")) && !files.contains_key(&name) {
                offered.entry(name).or_insert(path);
            }
        }
    }
    let mut texts: Vec<String> = files.values().chain(options.set.values()).cloned().collect();
    while let Some(text) = texts.pop().map(|text| composed(&text)) {
        for (name, path) in offered.extract_if(.., |name, _| mentions(&text, name)) {
            texts.push(folder::read_text(&path)?);
            files.extend(texts.last().map(|text| (name, text.clone())));
        }
    }
    Ok(())
}

/// It errs towards yes, since a layout may pass a kernel's name around before it uses it.
fn mentions(text: &str, path: &str) -> bool {
    let name = composed(path.rsplit('/').next().unwrap_or(path));
    let name = name.strip_suffix(".w").unwrap_or(&name);
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (text[..at].trim_end(), &text[at + name.len()..]);
        let is_named = before.ends_with(['\'', '"', '/']) || before.ends_with("import") || at == 0;
        is_named && !after.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    })
}
