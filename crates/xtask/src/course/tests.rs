use fabricscope_lesson::{Content, read_lesson};

use super::*;

/// Each lesson is its id, the rest of its manifest, and its one step's prose.
fn course(lessons: &[(&str, &str, &str)]) -> Result<Course> {
    let lesson = |&(id, keys, prose): &(&str, &str, &str)| {
        let files = [
            ("lesson.toml", format!("title = 'T'\nfiles = ['bench.paint']\n{keys}")),
            ("lesson.md", format!("## First\n\n{prose}")),
            ("bench.paint", "tile()".to_owned()),
        ];
        read_lesson(id, &files.into_iter().collect()).unwrap()
    };
    let term = |(name, lesson): (&str, &str)| Term {
        is_tensix: false,
        name: name.into(),
        forms: Vec::new(),
        everyday: false,
        meaning: format!("About `{name}`."),
        lesson: Some(lesson.into()),
    };
    let terms = [("PE", "one"), ("wavelet", "one"), ("control wavelet", "two"), ("switch", "two")];
    let mut course = Course {
        lessons: lessons.iter().map(lesson).collect(),
        main: ["one".into(), "two".into()].into(),
        glossary: Glossary::new(terms.map(term).into())?,
        demo: BTreeMap::new(),
    };
    course.arrange().map(|()| course)
}

fn refusal(lessons: &[(&str, &str, &str)]) -> String {
    course(lessons).err().unwrap().to_string()
}

#[test]
fn a_term_is_explained_once_as_a_whole_word_and_not_in_code() {
    let prose =
        "`switch` pe PEak control\u{a0}wavelets, **Switches** and a switch. A wavelet’s PEs.";
    let course = course(&[("alone", "", prose)]).unwrap();
    let marked = passages(&course.lessons[0].steps[0]).map(|it| match &it.content {
        Content::Text(text) if !it.style.meaning.is_empty() => format!("[{text}]"),
        Content::Text(text) | Content::Code(text) => text.clone(),
        Content::Figure(_) => unreachable!(),
    });
    assert_eq!(
        marked.collect::<String>(),
        "switch pe PEak [control\u{a0}wavelets], [Switches] and a switch. A [wavelet]’s [PEs]."
    );
}

#[test]
fn a_later_term_may_stand_only_in_a_link() {
    let two = ("two", "needs = ['one']", "A switch in a PE.");
    assert!(course(&[("one", "needs = []", "On to [switches](#/lesson/two)."), two]).is_ok());
    assert_eq!(
        refusal(&[("one", "needs = []", "Text.\n\n### Hint\n\nA switch."), two]),
        "`one` says “switch” in “First”, but does not build on `two`, which teaches it"
    );
}

#[test]
fn prerequisites_and_links_must_lead_somewhere() {
    assert!(refusal(&[("one", "needs = ['none']", "")]).contains("builds on `none`"));
    assert!(refusal(&[("one", "", "[x](#/lesson/none?step=2)")]).contains("links to `none`"));
    let circle = [("one", "needs = ['two']", ""), ("two", "needs = ['one']", "")];
    assert_eq!(refusal(&circle), "`one` builds on itself");
}

#[test]
fn topics_follow_the_main_course_in_the_order_of_what_they_need() {
    let course = course(&[
        ("class", "", ""),
        ("late", "chapter = 'A'\nneeds = ['two']", ""),
        ("later", "chapter = 'B'\nneeds = ['late']", ""),
        ("early", "chapter = 'B'\nneeds = ['one']", ""),
        ("one", "needs = []", ""),
        ("two", "needs = ['one']", ""),
    ]);
    let ids: Vec<_> = course.unwrap().lessons.into_iter().map(|it| it.id).collect();
    assert_eq!(ids, ["one", "two", "early", "later", "late", "class"]);
}
