//! Checks each file in `cases/`, and compares its diagnostics with the comments beside its lines,
//! such as `// error: unknown-name`. Files named `host_…` are host programs, and `part_…` modules.

#![allow(clippy::disallowed_methods, reason = "the cases are files")]

use std::collections::BTreeMap;
use std::fs;

use fabricscope_number::Scalar;
use fabricscope_source::{Diagnostic, FileId, Sources};
use fabricscope_tungsten::host::{HostSymbol, check_host};
use fabricscope_tungsten::{Evaluator, Param, check, highlight};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn cases() -> Sources {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    folder.map(|entry| read(entry.unwrap())).collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn diagnose(sources: &Sources, file: FileId) -> Vec<Diagnostic> {
    let given =
        [("N", Param::Integer(4)), ("BIG", Param::Integer(70_000)), ("HALF", Param::Float(0.5))];
    let params = given.map(|(name, value)| (name.to_owned(), value)).into();
    if sources.name(file).starts_with("host_") {
        let symbol =
            HostSymbol { name: "row.cells".to_owned(), scalar: Scalar::Sp, dims: vec![2, 4] };
        return check_host(sources, file, &params, &[symbol])
            .map_or_else(|all| all, |it| it.warnings);
    }
    let checked = check(sources, file, &params);
    assert_eq!(checked.program.is_none(), checked.diagnostics.iter().any(Diagnostic::is_error));
    if let Some(program) = &checked.program {
        assert_eq!(Evaluator::new(program).run(1000), Evaluator::new(program).run(1000));
    }
    checked.diagnostics
}

/// The form in which diagnostics are compared, which also asserts that each is complete.
fn describe(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let found = diagnostic.locate(sources);
    assert!(found.hint.is_some_and(|hint| !hint.is_empty()), "{diagnostic:?}");
    let severity = format!("{:?}", found.severity).to_lowercase();
    format!("{}:{} {severity}: {}", found.file.unwrap(), found.line.unwrap(), found.code)
}

fn annotations(name: &str, text: &str) -> Vec<String> {
    let mut wanted = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let comments = line.split("// ").skip(1).map(str::trim);
        let notes = comments.filter(|it| it.starts_with("error: ") || it.starts_with("warning: "));
        wanted.extend(notes.map(|note| format!("{name}:{} {note}", index + 1)));
    }
    wanted
}

#[test]
fn diagnostics_stand_where_the_comments_say() {
    let sources = cases();
    let (mut found, mut wanted) = (Vec::new(), Vec::new());
    for name in sources.names() {
        let file = sources.find(name).unwrap();
        wanted.extend(annotations(name, sources.text(file)));
        if !name.starts_with("part_") {
            found.extend(diagnose(&sources, file).iter().map(|it| describe(it, &sources)));
        }
    }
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
    "[[",
    "{",
    "}",
    ";",
    ",",
    ":",
    ".",
    "∀",
    "∞",
    "←",
    "\u{31f}",
    "\"",
    "/*",
    "#pragma",
    " in ",
    " sp ",
    " struct ",
    " u64 ",
    "0",
    "-1",
    "0.5",
    "9223372036854775807",
    "[]",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_case_gives_complete_diagnostics(
        which: Index,
        edits in prop::collection::vec((any::<Index>(), 0..4usize, select(SPLINTERS)), 1..4),
    ) {
        let mut sources = cases();
        let file = FileId(which.index(sources.names().count()) as u32);
        let mut characters: Vec<char> = sources.text(file).chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(characters.len());
            characters.splice(at..(at + removed).min(characters.len()), inserted.chars());
        }
        let text = String::from_iter(characters);
        let name = sources.name(file).replace(".w", "_mangled.w");
        let mangled = sources.add(&name, &text);
        for diagnostic in diagnose(&sources, mangled) {
            describe(&diagnostic, &sources);
        }
        let highlights = highlight(&text);
        prop_assert!(highlights.iter().all(|it| text.get(it.range.clone()).is_some()));
        prop_assert!(highlights.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
    }
}
