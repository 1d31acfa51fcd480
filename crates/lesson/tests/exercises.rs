//! Lessons with several programs, and steps that ask something.

use fabricscope_lesson::{
    Challenge, Condition, Draft, Exercise, Lesson, Program, Settings, describe_mistake,
    listed_files, read_lesson,
};
use fabricscope_model::{Knob, VerdictKind, WhatIf};
use fabricscope_source::Sources;

const MANIFEST: &str = r#"title = "Two programs"

[[parameter]]
name = "N"
meaning = "values"
min = 1
max = 9

[[variant]]
name = "ring"
title = "A ring"
files = ["pe.w", "reference.w", "test.rc"]

[[variant]]
name = "long"
title = "A long ring"
from = "ring"
set = { N = 9 }

[[variant]]
name = "line"
title = "A line"
files = ["pe.w"]
"#;

const REPAIR: &str = r#"kind = "repair"
name = "swap"
solution = [{ file = "pe.w", find = "send;\ntake;", replace = "take;\nsend;" }]"#;

fn sources(manifest: &str, prose: &str) -> Sources {
    Sources::from_iter([
        ("lesson.toml", manifest),
        ("lesson.md", prose),
        ("ring/pe.w", "send;\r\ntake;\r\n"),
        ("ring/reference.w", "check;"),
        ("ring/test.rc", "few N=2\nmany N=8\n"),
        ("line/pe.w", "line;"),
    ])
}

fn read(manifest: &str, prose: &str) -> Result<Lesson, String> {
    let sources = sources(manifest, prose);
    read_lesson("two", &sources).map_err(|error| describe_mistake(&error, &sources))
}

fn asking(exercise: &str) -> Result<Lesson, String> {
    read(MANIFEST, &format!("## Ask\n\n```toml exercise\n{exercise}\n```\n"))
}

fn challenge(lesson: &Lesson) -> &Challenge {
    match &lesson.steps[0].exercise {
        Some(Exercise::Change(challenge)) => challenge,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_variant_has_its_own_folder_or_that_of_the_one_it_comes_from() {
    let lesson = read(MANIFEST, "## One").unwrap();
    assert_eq!(lesson.steps[0].settings.variant, Some(0));
    let job = |index| lesson.job(&Settings { variant: Some(index), ..Settings::default() });
    assert_eq!((job(1).files, &job(1).options.set["N"][..]), (job(0).files, "9"));
    assert_eq!((&job(2).files["pe.w"][..], job(2).options.row), ("line;", None));
    let listed = listed_files(&sources(MANIFEST, "")).unwrap();
    assert_eq!(listed, ["ring/pe.w", "ring/reference.w", "ring/test.rc", "line/pe.w", "lesson.md"]);
}

#[test]
fn no_listed_file_lies_outside_the_folder() {
    for (right, wrong) in [("\"line\"", "\"../line\""), ("[\"pe.w\"]", "[\"../../pe.w\"]")] {
        assert!(listed_files(&sources(&MANIFEST.replace(right, wrong), "")).is_err(), "{wrong}");
    }
}

#[test]
fn an_attempt_and_its_solution_are_programs_of_their_own_that_no_menu_lists() {
    let lesson = asking(REPAIR).unwrap();
    let (start, solution) = (&lesson.steps[0].settings, &challenge(&lesson).solution);
    assert_eq!(lesson.job(start).files["pe.w"], "send;\ntake;\n");
    assert_eq!(lesson.job(solution).files["pe.w"], "take;\nsend;\n");
    assert_eq!(lesson.listed(Some(0)), [Some(0), Some(1), Some(2)]);
    assert!(lesson.listed(start.variant).contains(&start.variant));
    let finishes = Condition::Verdict(VerdictKind::Finished);
    assert_eq!(challenge(&lesson).goal, [finishes, Condition::Checks(true)]);
}

#[test]
fn an_attempt_may_not_change_what_judges_it() {
    let lesson = asking(REPAIR).unwrap();
    let start = lesson.steps[0].settings.clone();
    let edited = |name: &str| {
        let mut program = Program::clone(&lesson.unedited(start.variant));
        program.write(name, "few N=2".into());
        let lesson = lesson.clone().with_drafts(&[Draft::new(start.variant, program)]);
        challenge(&lesson).foul(&lesson, &start, &start)
    };
    assert_eq!((edited("pe.w"), edited("new.w")), (None, None));
    assert!(edited("reference.w").unwrap().contains("without changing `reference.w`"));
    assert!(edited("test.rc").is_some());

    let foul = |attempt| challenge(&lesson).foul(&lesson, &start, &attempt);
    assert_eq!(foul(start.clone().with("N", 2)), None);
    assert_eq!(foul(start.clone().with("N", 1)).unwrap(), "The goal is for `N` = 2.");
    assert!(foul(Settings { row: Some("many".into()), ..start.clone() }).is_some());
    assert!(foul(Settings { variant: Some(2), ..start.clone() }).is_some());
    let what_if = WhatIf::default().with(Knob::InputDepth, Some(64));
    assert!(foul(Settings { what_if, ..start.clone() }).unwrap().contains("hardware"));
}

#[test]
fn hints_an_answer_and_notes_are_parts_of_their_step() {
    let prose =
        "## One\ntext\n### Hint\na\n### Hint\nb\n\nc\n### Answer\nd\n### Notes\ne\n## Two\nf";
    let [one, two] = &read(MANIFEST, prose).unwrap().steps[..] else { panic!() };
    assert_eq!(one.hints.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2]);
    assert_eq!([&one.prose, &one.answer, &one.notes, &two.prose].map(Vec::len), [1; 4]);
    assert!(read(MANIFEST, "## One\n\n### Hnit").unwrap_err().starts_with("lesson.md:3:1:"));
}

#[test]
fn mistakes_in_an_exercise_name_their_line() {
    let choice = "[[choice]]\ntext = 'a'\nwhen = { verdict = 'deadlock' }\n";
    for (exercise, line, message) in [
        ("kind = 'guess'".to_owned(), 4, "unknown variant `guess`"),
        (format!("kind = 'predict'\n{choice}"), 4, "two or more choices"),
        (
            format!("kind = 'predict'\n{choice}{}", choice.replace("verdict = 'deadlock'", "")),
            10,
            "says nothing",
        ),
        (REPAIR.replace("repair", "tune"), 4, "a time to beat"),
        (REPAIR.replace("name = \"swap\"", ""), 4, "needs a `name`"),
        (REPAIR.replace("find = \"send", "find = \"sned"), 6, "occurs 0 times"),
        (format!("{REPAIR}\nmay-change = ['ep.w']"), 7, "no file or parameter `ep.w`"),
    ] {
        let error = asking(&exercise).unwrap_err();
        assert!(
            error.starts_with(&format!("lesson.md:{line}:")) && error.contains(message),
            "{error}"
        );
    }
}
