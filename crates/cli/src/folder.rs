//! Projects on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use fabricscope_workbench::{Files, LAYOUT_FILE};
use walkdir::{DirEntry, WalkDir};

const SOURCE_EXTENSIONS: [&str; 3] = ["w", "paint", "rc"];

/// Reads the sources in a project's folder and below it.
pub fn read_project(folder: &Path) -> io::Result<Files> {
    if !folder.join(LAYOUT_FILE).is_file() {
        let message = format!("{} is not a project: it has no {LAYOUT_FILE}", folder.display());
        return Err(io::Error::other(message));
    }
    let mut files = Files::new();
    for entry in walk(folder) {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if SOURCE_EXTENSIONS.iter().any(|known| extension == *known) && path.is_file() {
            let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            files.insert(name, fs::read_to_string(&path).map_err(|error| naming(&path, &error))?);
        }
    }
    Ok(files)
}

/// The projects in a folder, itself included, in the order of their paths.
pub fn find_projects(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut projects = Vec::new();
    for entry in walk(folder) {
        let path = entry?.into_path();
        if path.join(LAYOUT_FILE).is_file() {
            projects.push(path);
        }
    }
    if projects.is_empty() {
        return Err(io::Error::other(format!("{} holds no {LAYOUT_FILE}", folder.display())));
    }
    Ok(projects)
}

pub fn read_data(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).map_err(|error| naming(path, &error))
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible)
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {error}", path.display()))
}
