//! The tutorial's folders as the page reads them, and what holds of every lesson.

#![allow(clippy::disallowed_methods, reason = "the lessons are files")]

use std::fs;
use std::path::{Path, PathBuf};

use fabricscope_lesson::{Lesson, Settings, read_lesson};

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
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = paths.map(|path| (name(&path).to_owned(), fs::read_to_string(&path).unwrap()));
    let sources = files.collect();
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
    for lesson in folders().iter().map(|folder| read(folder)) {
        for row in lesson.rows.iter().map(|row| &row.name) {
            let run = project(&lesson, &Settings::default()).on_row(row).run(&[]);
            assert!(run.passes(), "{} row {row}: {:#?}", lesson.id, run.failures());
            assert!(!run.relies_on_buffering(), "{} row {row}", lesson.id);
        }
    }
}

#[test]
fn every_step_finds_its_moment() {
    let mut lost = Vec::new();
    for lesson in folders().iter().map(|folder| read(folder)) {
        for step in &lesson.steps {
            let moment = step.cue.moment(&lesson.unedited(step.settings.variant).files).unwrap();
            if project(&lesson, &step.settings).session(u64::MAX).find(&moment).is_none() {
                lost.push(format!("{}: {}", lesson.id, step.title));
            }
        }
    }
    assert_eq!(lost, [""; 0]);
}
