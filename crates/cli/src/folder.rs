//! Projects on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use fabricscope_lesson::{
    Data, Lesson, MANIFEST_FILE, MOST_BYTES, Settings, is_source, is_wafer_source, listed_files,
    read_lesson,
};
use fabricscope_machines::HOST_FILE;
use fabricscope_model::protocol::Job;
use fabricscope_model::{Options, tensix};
use fabricscope_source::Sources;
use fabricscope_workbench::{Files, LAYOUT_FILE};
use walkdir::{DirEntry, WalkDir};

use crate::arguments::{Build, Setup};
use crate::{archive, library, render, tools};

/// A project's folder holds one of these.
pub const MARKS: [&str; 4] = [LAYOUT_FILE, HOST_FILE, "kernels/movement.cpp", "kernels/reader.cpp"];

/// The files and options that a command's arguments choose.
pub fn open(build: &Build) -> io::Result<(Files, Options)> {
    let mut job = match &build.variant {
        Some(name) => read_variant(&build.folder, name)?,
        None if is_collection(&build.folder) => {
            open_lesson(&build.folder)?.job(&Settings { variant: Some(0), ..Settings::default() })
        }
        None => read_project(&build.folder)?,
    };
    library::add_imports(&mut job.files, &build.lib, &job.options)?;
    job.options.row = build.row.clone();
    job.options.set.extend(build.set.clone());
    Ok((job.files, job.options))
}

/// Whether it is a lesson whose programs all lie in folders of their own.
fn is_collection(folder: &Path) -> bool {
    folder.join(MANIFEST_FILE).is_file() && !is_project(folder)
}

fn is_project(folder: &Path) -> bool {
    MARKS.iter().any(|mark| folder.join(mark).is_file())
}

pub fn open_for_run(setup: &Setup) -> io::Result<(Files, Options)> {
    let (files, mut options) = open(&setup.build)?;
    options.cycles = setup.cycles;
    for (symbol, path) in &setup.load {
        options.load.insert(symbol.clone(), read_data(Path::new(path))?);
    }
    for &(knob, value) in &setup.what_if {
        options.what_if = options.what_if.with(knob, Some(value));
    }
    Ok((files, options))
}

/// For the commands that know only the wafer.
pub fn require_wafer(files: &Files) -> io::Result<()> {
    match tensix::is_project(files.keys()) {
        true => Err(io::Error::other("this command is for the wafer, and not for the Tensix chip")),
        false => Ok(()),
    }
}

/// The kernels that only serve the others, if the project is a lesson and names any.
pub fn scenery(folder: &Path) -> io::Result<Vec<String>> {
    Ok(if folder.join(MANIFEST_FILE).is_file() { open_lesson(folder)?.scenery } else { Vec::new() })
}

pub fn open_lesson(folder: &Path) -> io::Result<Lesson> {
    let mut files = Files::from([(MANIFEST_FILE.into(), read_text(&folder.join(MANIFEST_FILE))?)]);
    // The reader reports a broken list, or a file that is missing, with its line.
    for name in listed_files(&Sources::from_iter(&files)).unwrap_or_default() {
        let path = folder.join(&name);
        if path.exists() {
            files.insert(name, read_text(&path)?);
        }
    }
    let sources = Sources::from_iter(&files);
    read_lesson(&name(folder)?, &sources).or_else(|error| {
        render::diagnostics(&[error.locate(&sources)], &files)?;
        Err(io::Error::other(format!("the lesson in {} cannot be read", folder.display())))
    })
}

/// Its own, even where the path is `.`.
pub fn name(folder: &Path) -> io::Result<String> {
    Ok(folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

fn read_variant(folder: &Path, name: &str) -> io::Result<Job> {
    let lesson = open_lesson(folder)?;
    let names: Vec<_> = lesson.variants.iter().map(|variant| variant.name.as_str()).collect();
    let variant = names.iter().position(|known| *known == name).ok_or_else(|| {
        io::Error::other(format!("there is no variant `{name}`; there are: {}", names.join(", ")))
    })?;
    Ok(lesson.job(&Settings { variant: Some(variant), ..Settings::default() }))
}

pub fn read_text(path: &Path) -> io::Result<String> {
    fs::read_to_string(path).map_err(|error| naming(path, &error))
}

/// Reads the sources and the data in a project's folder and below it, or in its zip.
pub fn read_project(path: &Path) -> io::Result<Job> {
    let contents = match archive::is_zip(path) {
        true => {
            let is_image = path.extension().is_some_and(|it| it == "img" || it == "obj");
            let most = if is_image { tools::MOST_IMAGE_BYTES } else { MOST_BYTES };
            archive::read(path, &is_wanted, most).map_err(|error| naming(path, &error))?
        }
        false => read_folder(path)?,
    };
    job_of(contents, path)
}

pub fn is_wanted(name: &str) -> bool {
    is_source(name) || Data::symbol_in(name).is_some()
}

/// `path` is where the files came from.
pub fn job_of(contents: Vec<(String, Vec<u8>)>, path: &Path) -> io::Result<Job> {
    let mut job = Job::default();
    for (name, bytes) in contents {
        if let Some(symbol) = Data::symbol_in(&name) {
            job.options.load.insert(symbol.to_owned(), bytes);
        } else {
            let text = io::read_to_string(&bytes[..])
                .map_err(|error| naming(&path.join(&name), &error))?;
            job.files.insert(name, text);
        }
    }
    Ok(job)
}

fn read_folder(folder: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    if !is_project(folder) {
        let lack = format!("it has no {LAYOUT_FILE} or {HOST_FILE}");
        return Err(io::Error::other(format!("{} is not a project: {lack}", folder.display())));
    }
    // The scripts beside a wafer's project are no part of it.
    let is_wafer = folder.join(LAYOUT_FILE).is_file();
    let is_foreign = |name: &str| is_wafer && is_source(name) && !is_wafer_source(name);
    let files = list(folder, usize::MAX)?.into_iter();
    let files = files.filter(|(name, _)| is_wanted(name) && !is_foreign(name));
    files.map(|(name, path)| Ok((name, read_data(&path)?))).collect()
}

/// The files down to a depth, each with its name from the folder.
pub fn list(folder: &Path, depth: usize) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in walk(folder, depth) {
        let path = entry?.into_path();
        let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        files.extend(path.is_file().then_some((name, path)));
    }
    Ok(files)
}

/// The projects in a folder, itself included, in the order of their paths.
pub fn find_projects(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if archive::is_zip(folder) {
        return Ok(vec![folder.to_owned()]);
    }
    let mut projects = find_holders(folder, &[LAYOUT_FILE, HOST_FILE])?;
    // A variant's own files may be broken on purpose. Its lesson says what they should do.
    let is_variant = |path: &Path| path.parent().is_some_and(|it| it.join(MANIFEST_FILE).is_file());
    projects.retain(|path| path == folder || !is_variant(path));
    if projects.is_empty() {
        let why = "holds only programs of lessons, which `fabricscope check` tests";
        return Err(io::Error::other(format!("{} {why}", folder.display())));
    }
    Ok(projects)
}

pub fn find_lessons(folder: &Path) -> io::Result<Vec<PathBuf>> {
    find_holders(folder, &[MANIFEST_FILE])
}

/// The folders that hold any of the files.
fn find_holders(folder: &Path, files: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut holders = Vec::new();
    for entry in walk(folder, usize::MAX) {
        let path = entry?.into_path();
        holders.extend(files.iter().any(|file| path.join(file).is_file()).then_some(path));
    }
    if holders.is_empty() {
        let files = files.join(" or ");
        return Err(io::Error::other(format!("{} holds no {files}", folder.display())));
    }
    Ok(holders)
}

pub fn read_data(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path).map_err(|error| naming(path, &error))
}

fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_visible)
}

pub fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {error}", path.display()))
}
