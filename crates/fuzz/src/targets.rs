//! Each says whether its input was accepted.

use std::collections::BTreeMap;

use fabricscope_lesson::{Program, ROWS_FILE};
use fabricscope_model::{Options, Progress};
use fabricscope_sandbox::Sketch;
use fabricscope_source::{FileId, Highlight, Sources};
use fabricscope_tungsten::Evaluator;
use fabricscope_workbench::{Files, Session};

/// A project is one text, with this and a name on a line before each file.
pub const FILE_MARK: &str = "\u{c}";
/// A larger layout takes its time and memory rightly, and shows nothing new.
const MOST_PES: u64 = 1024;
const SLICES: usize = 6;
const WORK: u64 = 20_000;

pub fn tungsten(text: &str) -> bool {
    check_highlights(text, &fabricscope_tungsten::highlight(text));
    let sources = Sources::from_iter([("kernel.w", text)]);
    let checked = fabricscope_tungsten::check(&sources, FileId(0), &BTreeMap::new());
    assert!(checked.program.is_some() || !checked.diagnostics.is_empty(), "refused silently");
    checked.program.map(|program| Evaluator::new(&program).run(WORK)).is_some()
}

pub fn paint(text: &str) -> bool {
    check_highlights(text, &fabricscope_paint::highlight(text));
    let files = Files::from([("bench.paint".to_owned(), text.to_owned())]);
    let set = ["W", "H", "N", "B", "T"].map(|name| (name.to_owned(), "3".to_owned())).into();
    let (dump, diagnostics) =
        fabricscope_workbench::regions(&files, &Options { set, ..Options::default() });
    assert!(dump.is_some() || !diagnostics.is_empty(), "refused silently");
    dump.is_some()
}

/// The whole build, and the start of the run.
pub fn project(text: &str) -> bool {
    let (files, options) = (files(text), Options { cycles: Some(2_000), ..Options::default() });
    let dump = fabricscope_workbench::regions(&files, &options).0;
    if dump.is_some_and(|it| u64::from(it.width) * u64::from(it.height) > MOST_PES) {
        return false;
    }
    let Ok(mut session) = Session::build(&files, &options) else { return false };
    session.listings();
    (0..SLICES).find(|_| session.advance(WORK) == Progress::Done);
    true
}

/// What the page does with a share link's files, once the browser has inflated them.
pub fn link(text: &str) -> bool {
    let (files, mut program) = (files(text), Program::default());
    files.iter().for_each(|(name, text)| program.write(name, text.clone()));
    if program.check().is_err() {
        return false;
    }
    _ = Sketch::read(&program);
    !files.contains_key(ROWS_FILE) || fabricscope_workbench::rows(&files).is_ok()
}

fn files(text: &str) -> Files {
    let parts = text.split(FILE_MARK).filter_map(|part| part.split_once('\n'));
    parts.map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

fn check_highlights(text: &str, highlights: &[Highlight]) {
    assert!(highlights.iter().all(|it| text.get(it.range.clone()).is_some()));
    assert!(highlights.is_sorted_by(|a, b| a.range.end <= b.range.start));
}
