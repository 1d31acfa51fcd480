//! The tutorial's folders as the page reads them, and what holds of every lesson.

#![allow(clippy::disallowed_methods, reason = "the lessons are files")]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fabricscope_fabric::{Costs, Fabric};
use fabricscope_lesson::{Lesson, MANIFEST_FILE, Settings, listed_files, read_lesson};
use fabricscope_model::{Cycle, Machine};
use fabricscope_paint::Variable;
use fabricscope_source::Sources;

use crate::project::Project;

/// For each program of the plain stepper.
const VISITS: u32 = 40_000;
const MAX_CYCLES: u32 = 3_000;

/// The wafer's lessons. `fabricscope test tutorial` runs those of the Tensix chip.
fn folders() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tutorial");
    let chapters = inside(root).filter(|path| path.is_dir() && name(path) != "tensix");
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

/// The random programs have no switches, filters, FIFOs or teardown, and the lessons do.
#[test]
fn a_plain_stepper_agrees_on_every_program() {
    let mut compared = 0;
    for lesson in folders().iter().map(|folder| read(folder)) {
        for variant in (0..lesson.variants.len()).map(Some).chain([None]) {
            let settings = Settings { variant, ..Settings::default() };
            let row = lesson.rows_of(variant).first().into_iter().flat_map(|it| &it.variables);
            let job = lesson.job(&settings);
            let variables = row.map(|(name, value)| (name, value)).chain(&job.options.set);
            let variables = variables.map(|(name, value)| {
                (
                    name.clone(),
                    value.parse().map_or(Variable::Text(value.clone()), Variable::Integer),
                )
            });
            let sources = Sources::from_iter(&job.files);
            let image = fabricscope_link::build(&sources, &variables.collect(), &mut Vec::new());
            let Some(image) = image.map(Arc::new) else { continue };
            compared += 1;
            let [mut fast, mut plain] =
                [Fabric::new, Fabric::plain].map(|new| new(image.clone(), Costs::default()));
            let cycles = (VISITS / fast.area().count() as u32).min(MAX_CYCLES);
            while plain.cycle() < Cycle(cycles) && !fast.has_stopped() && plain.livelock().is_none()
            {
                let next = plain.cycle() + 1;
                plain.wake_all();
                plain.run(next, u64::MAX);
                fast.run(next, u64::MAX);
            }
            // Within a vector instruction, the digest tells how it is being simulated.
            let has_stopped = fast.has_stopped();
            let state = |it: &mut Fabric| {
                let values: Vec<_> = image.symbols.iter().map(|symbol| it.read(symbol)).collect();
                (it.hops(), it.last_write(), values, has_stopped.then(|| it.state_hash()))
            };
            assert!(state(&mut fast) == state(&mut plain), "{} {variant:?}", lesson.id);
        }
    }
    assert!(compared > 100, "only {compared} programs were built");
}
