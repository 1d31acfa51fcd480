//! Evaluates each layout in `cases/`, and compares its diagnostics with the comments beside its
//! lines, such as `(* error: unknown-name *)`.
//!
//! Evaluation stops at its first error, so a line of dashes divides a file into several layouts.
//! Files named `part_…` are only included.

#![allow(clippy::disallowed_methods, reason = "the cases are files")]

use std::collections::BTreeMap;
use std::fs;

use fabricscope_paint::{Variable, evaluate, highlight};
use fabricscope_source::{Diagnostic, Sources};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn files() -> BTreeMap<String, String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    folder.map(|entry| read(entry.unwrap())).collect()
}

/// Each with its file's name, and with blank lines that keep it on its own line numbers.
fn layouts(files: &BTreeMap<String, String>) -> Vec<(String, String)> {
    let mut layouts = Vec::new();
    for (name, text) in files.iter().filter(|(name, _)| !name.starts_with("part_")) {
        let mut lines_before = 0;
        for section in text.split("----") {
            layouts.push((name.clone(), "\n".repeat(lines_before) + section));
            lines_before += section.matches('\n').count();
        }
    }
    layouts
}

/// Also asserts that each diagnostic is complete, and that each PE lies inside the layout.
fn diagnose(mut files: BTreeMap<String, String>, name: &str, text: &str) -> Vec<String> {
    files.insert(name.to_owned(), text.to_owned());
    let sources: Sources = files.into_iter().collect();
    let variables = [("N", Variable::Integer(4)), ("ARCH", Variable::Text("sdr".to_owned()))];
    let variables = variables.map(|(name, value)| (name.to_owned(), value)).into();
    let (layout, diagnostics) = evaluate(&sources, sources.find(name).unwrap(), &variables);
    assert_eq!(layout.is_none(), diagnostics.iter().any(Diagnostic::is_error));
    if let Some(layout) = layout {
        let mut pes = layout.rules.iter().flat_map(|rule| rule.lattice.pes());
        assert!(pes.all(|pe| pe.x < layout.width && pe.y < layout.height));
    }
    let describe = |diagnostic: &Diagnostic| {
        let found = diagnostic.locate(&sources);
        assert!(found.hint.is_some_and(|hint| !hint.is_empty()), "{diagnostic:?}");
        let severity = format!("{:?}", found.severity).to_lowercase();
        format!("{}:{} {severity}: {}", found.file.unwrap(), found.line.unwrap(), found.code)
    };
    diagnostics.iter().map(describe).collect()
}

fn annotations(name: &str, text: &str) -> Vec<String> {
    let mut wanted = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let comments = line.split("(* ").skip(1).filter_map(|rest| rest.split(" *)").next());
        let is_note =
            |it: &&str| ["error: ", "warning: ", "note: "].iter().any(|s| it.starts_with(s));
        wanted.extend(comments.filter(is_note).map(|note| format!("{name}:{} {note}", index + 1)));
    }
    wanted
}

#[test]
fn diagnostics_stand_where_the_comments_say() {
    let files = files();
    let wanted: Vec<_> = files.iter().flat_map(|(name, text)| annotations(name, text)).collect();
    let found: Vec<_> = layouts(&files)
        .iter()
        .flat_map(|(name, text)| diagnose(files.clone(), name, text))
        .collect();
    let missing: Vec<_> = wanted.iter().filter(|it| !found.contains(it)).collect();
    let extra: Vec<_> = found.iter().filter(|it| !wanted.contains(it)).collect();
    assert!(missing.is_empty() && extra.is_empty(), "missing {missing:#?}\nextra {extra:#?}");
    assert_eq!(found.len(), wanted.len());
}

const SPLINTERS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ":",
    ";",
    "|",
    ">",
    "X",
    "*",
    "'",
    "\"",
    "(*",
    "@",
    "é",
    " let ",
    " 0 ",
    " -1 ",
    "0.5",
    "000",
    " 9223372036854775807 ",
    " : rotate(R90) ",
    " : hstackrep(700) ",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_case_gives_complete_diagnostics(
        (name, text) in select(layouts(&files())),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, select(SPLINTERS)), 1..3),
    ) {
        let mut characters: Vec<char> = text.trim_start().chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(characters.len() + 1);
            characters.splice(at..(at + removed).min(characters.len()), inserted.chars());
        }
        let text = String::from_iter(characters);
        diagnose(files(), &name, &text);
        prop_assert!(highlight(&text).iter().all(|it| text.get(it.range.clone()).is_some()));
    }
}
