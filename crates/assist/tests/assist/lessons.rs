//! The lessons' files, whole and damaged.

#![allow(clippy::disallowed_methods, reason = "the lessons are files")]

use std::fs;
use std::path::{Path, PathBuf};

use fabricscope_assist::{Project, complete, hover};
use fabricscope_tungsten::lexer::{Kind, lex};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

struct Lesson {
    files: Vec<(String, String)>,
    /// Those of all rows.
    variables: Vec<(String, String)>,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn lessons() -> Vec<Lesson> {
    let read = |folder: PathBuf| {
        let is_source = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "w" || it == "paint" || it == "rc")
        };
        let file = |path: PathBuf| {
            (path.file_name().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap())
        };
        let rows = fs::read_to_string(folder.join("test.rc")).ok()?;
        let pairs = rows.split_whitespace().filter_map(|word| word.split_once('='));
        Some(Lesson {
            files: entries(&folder).into_iter().filter(is_source).map(file).collect(),
            variables: pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        })
    };
    let parts = entries(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tutorial")));
    let lessons: Vec<_> = parts.iter().flat_map(|part| entries(part)).filter_map(read).collect();
    assert!(!lessons.is_empty());
    lessons
}

impl Lesson {
    fn files(&self) -> Vec<(&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
    }
}

/// Whatever is answered must be a part of the text, at the offset.
fn probe(project: &Project, (name, text): (&str, &str), offset: usize) {
    if let Some(found) = hover(project, name, offset) {
        assert!(
            text.get(found.range.clone()).is_some() && found.range.start <= offset,
            "{found:?}"
        );
        assert!(!found.signature.is_empty());
    }
    if let Some((start, offers)) = complete(project, name, offset) {
        assert!(start <= offset && offset <= text.len() && text.is_char_boundary(start));
        assert!(offers.iter().all(|offer| !offer.label.is_empty()));
    }
}

#[test]
fn every_name_in_a_kernel_has_a_hover() {
    for lesson in lessons() {
        let files = lesson.files();
        let project = Project { files: &files, variables: &lesson.variables };
        let is_kernel = |name: &str| name.ends_with(".w") && name != "reference.w";
        for (name, text) in files.iter().filter(|it| is_kernel(it.0)) {
            for token in lex(text).into_iter().filter(|token| token.kind == Kind::Name) {
                let word = &text[token.range.clone()];
                let found = hover(&project, name, token.range.start);
                let is_setting = matches!(word, "on" | "off" | "in" | "out");
                assert!(
                    is_setting || found.is_some_and(|it| it.range.end >= token.range.end),
                    "{name}: {word}"
                );
            }
        }
    }
}

#[test]
fn a_file_may_be_cut_and_probed_anywhere() {
    let config = ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let mut runner = TestRunner::new(config.clone());
    for lesson in lessons() {
        for (place, (name, text)) in lesson.files().into_iter().enumerate() {
            let cuts = any::<(Index, Index, bool, Index)>();
            let result = runner.run(&cuts, |(from, length, keeps_tail, anywhere)| {
                let starts: Vec<_> =
                    text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
                let from = from.index(starts.len());
                let to = if keeps_tail { *length.get(&starts[from..]) } else { text.len() };
                let cut = [&text[..starts[from]], &text[to..]].concat();
                let mut files = lesson.files();
                files[place].1 = &cut;
                let project = Project { files: &files, variables: &lesson.variables };
                for offset in [starts[from], anywhere.index(cut.len() + 3), usize::MAX] {
                    probe(&project, (name, &cut), offset);
                }
                Ok(())
            });
            result.unwrap_or_else(|failure| panic!("{name}: {failure}"));
            runner = TestRunner::new_with_rng(config.clone(), runner.new_rng());
        }
    }
}

#[test]
fn deep_nesting_does_not_exhaust_the_stack() {
    for piece in
        ["{", "(", "[[", "∀i ", "struct {", "if (a) ", "a.", "dispatch(a) { w() {", "f(struct {"]
    {
        for name in ["k.w", "bench.paint"] {
            let text = piece.repeat(5000) + " x";
            probe(&Project { files: &[(name, &text)], variables: &[] }, (name, &text), text.len());
        }
    }
}
