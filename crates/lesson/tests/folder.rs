//! Lesson folders, read as their authors write them.

use fabricscope_lesson::{
    Block, Content, Draft, Facts, Figure, Inline, Lesson, Program, Settings, read_lesson,
};
use fabricscope_model::{Event, Pe, Plan};
use fabricscope_source::Sources;

const MANIFEST: &str = r#"chapter = "Basics"
title = "Counting"
files = ["pe.w", "test.rc"]

[[parameter]]
name = "N"
meaning = "values to send"
min = 1
max = 9

[[variant]]
name = "late"
title = "Sends late"
patches = [{ file = "pe.w", find = "send;", replace = "wait;\nsend;" }]
"#;

/// The lesson, or its mistake as `file:line: message`.
fn read(manifest: &str, prose: &str) -> Result<Lesson, String> {
    let sources = Sources::from_iter([
        ("lesson.toml", manifest),
        ("lesson.md", prose),
        ("pe.w", "start;\nsend;\n"),
        ("test.rc", "few N=2\nmany N=8\n"),
    ]);
    read_lesson("counting", &sources).map_err(|error| {
        let at = sources.locate(error.span.unwrap());
        format!("{}:{}: {}", at.file, at.line, error.message)
    })
}

fn staged(stage: &str) -> Result<Lesson, String> {
    read(MANIFEST, &format!("## One\n\n```toml stage\n{stage}\n```\n"))
}

fn paragraph(markdown: &str) -> Vec<Inline> {
    let lesson = read(MANIFEST, &format!("## One\n\n{markdown}")).unwrap();
    match &lesson.steps[0].prose[..] {
        [Block::Paragraph(inlines)] => inlines.clone(),
        other => panic!("not one paragraph: {other:?}"),
    }
}

#[test]
fn a_step_chooses_its_run_and_finds_its_line_in_the_variant() {
    let lesson = staged(
        r#"row = "many"
           set = { N = 5 }
           variant = "late"
           at = { event = "line", file = "pe.w", text = "send", pe = [1, 0] }"#,
    )
    .unwrap();
    let step = &lesson.steps[0];
    let job = lesson.job(&step.settings);
    assert_eq!(job.files["pe.w"], "start;\nwait;\nsend;\n");
    assert_eq!((job.options.row.as_deref(), job.options.set["N"].as_str()), (Some("many"), "5"));
    let moment = step.cue.moment(&lesson.unedited(step.settings.variant).files).unwrap();
    assert_eq!(moment.event, Event::Line { file: "pe.w".into(), line: 3 });
    assert_eq!(moment.pe, Some(Pe::new(1, 0)));
}

#[test]
fn a_variant_may_set_parameters_and_the_reader_has_the_last_word() {
    let manifest = format!("{MANIFEST}set = {{ N = 7 }}\n");
    let lesson = read(&manifest, "## One\n").unwrap();
    let late = Settings { variant: Some(0), ..Settings::default() };
    for (settings, value) in [(late.clone(), "7"), (late.with("N", 3), "3")] {
        assert_eq!(lesson.value(&settings, "N").unwrap(), value);
        assert_eq!(lesson.job(&settings).options.set["N"], value);
    }
}

#[test]
fn a_parameter_with_letters_takes_words_of_them() {
    let worded = |letters| MANIFEST.replace("max = 9", &format!("max = 4\nletters = '{letters}'"));
    let parameter = read(&worded("AB"), "## One\n").unwrap().parameters.remove(0);
    assert_eq!(parameter.parse(" aaab ").unwrap(), "AAAB");
    for wrong in ["", "ABC", "AAAAB", "2", "Ä"] {
        assert_eq!(
            parameter.parse(wrong).unwrap_err(),
            "N must be a word of 1 to 4 of the letters AB."
        );
    }
    assert!(read(&worded("a b"), "## One\n").unwrap_err().contains("must be capitals"));
}

#[test]
fn a_draft_replaces_one_variant_and_brings_its_own_rows() {
    let lesson = read(MANIFEST, "## One\n").unwrap();
    let mut program = Program::clone(&lesson.unedited(Some(0)));
    program.write("test.rc", "new N=1 K=5 GAIN=0.5\nmany N=9".into());
    let lesson = lesson.with_drafts(&[Draft::new(Some(0), program)]);
    let names: Vec<_> = lesson.parameters.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["N", "K"]);
    let value = |variant, row: &str| {
        lesson.value(&Settings { variant, row: Some(row.into()), ..Settings::default() }, "N")
    };
    let values = [value(None, "many"), value(Some(0), "many"), value(Some(0), "few")];
    assert_eq!(values.map(Option::unwrap), ["8", "9", "1"]);
}

#[test]
fn a_step_may_wait_for_a_switch_an_opening_or_a_vector_step() {
    for (keys, event) in [
        (r#"event = "switch", color = "c""#, Event::Switch { color: Some("c".into()) }),
        (r#"event = "open""#, Event::Open { color: None }),
        (r#"event = "step""#, Event::Step),
    ] {
        let lesson = staged(&format!("at = {{ {keys} }}")).unwrap();
        assert_eq!(lesson.steps[0].cue.moment(&[]).unwrap().event, event);
    }
    assert!(staged(r#"at = { event = "step", color = "c" }"#).is_err());
}

#[test]
fn windows_line_ends_read_the_same() {
    let prose = "## One\n\n```toml stage\nrow = \"many\"\nspeed = 2\n```\n\nSome\ntext.\n";
    assert_eq!(read(MANIFEST, &prose.replace('\n', "\r\n")), read(MANIFEST, prose));
}

#[test]
fn figures_follow_the_readers_settings() {
    assert_eq!(
        paragraph("{{ N }} values")[0].content,
        Content::Figure(Figure::Variable("N".into()))
    );
    let lesson = &staged("").unwrap();
    let quote = |settings, figure: Figure| {
        let plan = &Plan::default();
        figure.quote(&Facts {
            lesson,
            settings: &settings,
            plan,
            outcome: None,
            cue: None,
            swept: &[],
        })
    };
    assert_eq!(quote(Settings::default(), Figure::Variable("N".into())).unwrap(), "2");
    assert_eq!(quote(Settings::default().with("N", 7), Figure::Variable("N".into())).unwrap(), "7");
    assert_eq!(quote(Settings::default(), Figure::End), None);
}

#[test]
fn restating_a_rows_value_is_the_same_run() {
    let lesson = staged("").unwrap();
    assert!(lesson.same_run(&Settings::default(), &Settings::default().with("N", 2)));
    assert!(!lesson.same_run(&Settings::default(), &Settings::default().with("N", 3)));
}

#[test]
fn html_and_script_links_stay_text() {
    for html in ["<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b"] {
        assert_eq!(paragraph(html)[0].content, Content::Text(html.into()));
    }
    let link = |address: &str| paragraph(&format!("[here]({address})"))[0].style.link.clone();
    assert_eq!(link("javascript:alert(1)"), None);
    assert_eq!(link("data:text/html,x"), None);
    assert_eq!(link("https://example.org/").as_deref(), Some("https://example.org/"));
}

#[test]
fn lists_tasks_and_code_are_blocks_of_their_own() {
    let lesson =
        read(MANIFEST, "## One\n1. a\n2. **b**\n\n> Try\n\n```\nsend;\n```\n## Two").unwrap();
    assert_eq!(lesson.steps[1].title, "Two");
    let [Block::List { ordered: true, items }, Block::Task(_), Block::Code(code)] =
        &lesson.steps[0].prose[..]
    else {
        panic!("{:?}", lesson.steps[0].prose)
    };
    assert_eq!((items.len(), items[1][0].style.strong, code.as_str()), (2, true, "send;"));
}

#[test]
fn mistakes_in_a_stage_name_their_line() {
    for (stage, message) in [
        ("row = 'meny'", "the lesson has no row `meny`"),
        ("set = { N = 10 }", "N must be a whole number from 1 to 9."),
        ("variant = 'early'", "the lesson has no variant `early`"),
        ("highlight = [{ file = 'pe.w', from = 'wait' }]", "`pe.w` has no line that holds `wait`"),
        ("at = { event = 'line' }", "these keys do not go with this event"),
        ("zoom = [1, 1, 0, 2]", "this area holds no PE"),
        ("speed = 3", "the speed must be one of"),
        ("colour = 'a'", "unknown field `colour`"),
    ] {
        let error = staged(&format!("timing = true\n{stage}")).unwrap_err();
        assert!(error.starts_with(&format!("lesson.md:5: {message}")), "{error}");
    }
}

#[test]
fn mistakes_in_the_prose_name_their_line() {
    for (prose, error) in [
        ("", "lesson.md:1: a lesson begins with its first step's heading"),
        ("\nHello\n## One", "lesson.md:2: a lesson begins with its first step's heading"),
        ("## One\nfine\n{{M}}", "lesson.md:3: there is no figure `M`"),
        ("## One\n{{N", "lesson.md:2: this `{{` has no `}}` on its line"),
        ("## One\n{{sweep.lap.4}}", "lesson.md:2: `4` is not among the sweep's values"),
        ("## One\n- a\n  - b", "lesson.md:3: a step cannot show this"),
        ("## One\nx\n```stage\n```", "lesson.md:3: a `stage` block must follow its step's heading"),
    ] {
        assert_eq!(read(MANIFEST, prose).unwrap_err(), error);
    }
}

#[test]
fn mistakes_in_the_manifest_name_their_line() {
    for (right, wrong, error) in [
        ("\"pe.w\", ", "\"ep.w\", ", "lesson.toml:3: the project has no file `ep.w`"),
        ("name = \"N\"", "name = \"M\"", "lesson.toml:5: `M` needs a value in every row"),
        ("max = 9", "max = 0", "lesson.toml:5: the `min` of `N` is above its `max`"),
        ("find = \"send;\"", "find = \";\"", "lesson.toml:14: `;` occurs 2 times in `pe.w`"),
    ] {
        assert_eq!(read(&MANIFEST.replacen(right, wrong, 1), "## One").unwrap_err(), error);
    }
}
