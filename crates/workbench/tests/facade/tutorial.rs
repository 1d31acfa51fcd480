//! The tutorial's folders as the page reads them, and what holds of every lesson.

#![allow(clippy::disallowed_methods, reason = "the lessons are files")]

use std::fs;
use std::path::{Path, PathBuf};

use fabricscope_lesson::{Lesson, MANIFEST_FILE, Settings, listed_files, read_lesson};
use fabricscope_workbench::audit;

use crate::project::Project;

fn folders() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tutorial");
    let chapters = inside(root).filter(|path| path.is_dir());
    chapters.flat_map(inside).filter(|path| path.join("lesson.toml").is_file()).collect()
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn read(folder: &Path) -> Lesson {
    let file = |name: String| (fs::read_to_string(folder.join(&name)).unwrap(), name);
    let all = |names: Vec<String>| names.into_iter().map(file).map(|(text, name)| (name, text));
    let manifest = || all(vec![MANIFEST_FILE.into()]);
    let sources = all(listed_files(&manifest().collect()).unwrap()).chain(manifest()).collect();
    read_lesson(name(folder), &sources).unwrap_or_else(|it| panic!("{:#?}", it.locate(&sources)))
}

fn project(lesson: &Lesson, settings: &Settings) -> Project {
    let job = lesson.job(settings);
    Project { files: job.files, options: job.options }
}

fn open(id: &str) -> Lesson {
    read(folders().iter().find(|folder| name(folder) == id).unwrap())
}

pub fn original(id: &str) -> Project {
    project(&open(id), &Settings::default())
}

pub fn variant(id: &str, name: &str) -> Project {
    let lesson = open(id);
    let index = lesson.variants.iter().position(|variant| variant.name == name).unwrap();
    project(&lesson, &Settings { variant: Some(index), ..Settings::default() })
}

#[test]
fn every_row_passes_and_owes_nothing_to_the_buffers() {
    for lesson in folders().iter().map(|folder| read(folder)).filter(|it| it.has_original) {
        for row in lesson.rows_of(None).iter().map(|row| &row.name) {
            let run = project(&lesson, &Settings::default()).on_row(row).run(&[]);
            assert!(run.passes(), "{} row {row}: {:#?}", lesson.id, run.failures());
            assert!(!run.relies_on_buffering(), "{} row {row}", lesson.id);
        }
    }
}

#[test]
fn every_step_finds_its_moment_and_every_exercise_is_open_until_solved() {
    for lesson in folders().iter().map(|folder| read(folder)) {
        for step in &lesson.steps {
            assert_eq!(audit(&lesson, step), [""; 0], "{}: {}", lesson.id, step.title);
        }
    }
}
