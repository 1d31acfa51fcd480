//! The lessons as one course: their order, their glossary, and what the front page knows of them.

mod glossary;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use fabricscope_lesson::{Block, Inline, Lesson, Step};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use xshell::Shell;

use self::glossary::{Glossary, Term};
use crate::lessons;
use crate::manual::Section;
use crate::wasm::ON_DEMAND;

const DEMO_FILE: &str = "demo.toml";
const GLOSSARY_FILE: &str = "glossary.toml";
const MAIN_COURSE: &str = "main-";

pub struct Course {
    /// The main course in the order of its paths, then the topics, and then those that stand alone.
    pub lessons: Vec<Lesson>,
    main: BTreeSet<String>,
    glossary: Glossary,
    /// The attributes of the front page's demo, and its caption.
    demo: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GlossaryFile {
    term: Vec<Term>,
}

impl Course {
    pub fn read(root: &Path) -> Result<Self> {
        let demo = toml_in(&root.join(DEMO_FILE))?;
        let (mut lessons, mut main) = (Vec::new(), BTreeSet::new());
        let mut terms = terms_in(root, None)?;
        for folder in lessons::find(root)? {
            let lesson = lessons::read(&folder)?;
            if folder.strip_prefix(root)?.to_string_lossy().starts_with(MAIN_COURSE) {
                main.insert(lesson.id.clone());
            }
            terms.extend(terms_in(&folder, Some(&lesson))?);
            lessons.push(lesson);
        }
        let mut course = Self { lessons, main, glossary: Glossary::new(terms)?, demo };
        course.arrange()?;
        Ok(course)
    }

    fn arrange(&mut self) -> Result<()> {
        let known = prerequisites(&self.lessons)?;
        let mut faults = Vec::new();
        for lesson in &mut self.lessons {
            faults.extend(broken_links(lesson, &known));
            faults.extend(self.glossary.untaught(lesson, &known[&lesson.id]));
            self.glossary.explain(lesson);
        }
        ensure!(faults.is_empty(), "{}", faults.join("\n"));

        // A topic comes as early as what it needs allows, within its chapter.
        let depth = |lesson: &Lesson| known[&lesson.id].len();
        let mut chapters = BTreeMap::new();
        for lesson in &self.lessons {
            let least = chapters.entry(lesson.chapter.clone()).or_insert(usize::MAX);
            *least = depth(lesson).min(*least);
        }
        self.lessons.sort_by_key(|it| {
            let part = (it.needs.is_none(), it.is_tensix(None));
            let topic = (part, chapters[&it.chapter], it.chapter.clone(), depth(it));
            (!self.main.contains(&it.id)).then_some(topic)
        });
        for at in 1..self.lessons.iter().filter(|it| self.main.contains(&it.id)).count() {
            self.lessons[at - 1].next = Some(self.lessons[at].id.clone());
        }
        Ok(())
    }

    /// The lesson of the front page's demo.
    pub fn shown(&self) -> &str {
        self.demo.get("lesson").map_or("", String::as_str)
    }

    /// Writes what the front page shows, and what it searches.
    pub fn write(&self, shell: &Shell, manual: &[Section], dist: &Path) -> Result<()> {
        let card = |lesson: &Lesson| {
            let titles = |keep: fn(&Step) -> bool| -> Vec<_> {
                lesson.steps.iter().filter(|it| keep(it)).map(|it| it.title.clone()).collect()
            };
            let part = match (self.main.contains(&lesson.id), &lesson.needs) {
                (true, _) => "main",
                (false, Some(_)) => "topic",
                (false, None) => "class",
            };
            json!({
                "id": lesson.id,
                "title": lesson.title,
                "part": part,
                "chapter": lesson.chapter,
                "summary": lesson.summary,
                "needs": lesson.needs.as_deref().unwrap_or_default(),
                "steps": titles(|_| true),
                "exercises": titles(|step| step.exercise.is_some()),
            })
        };
        let cards: Vec<_> = self.lessons.iter().map(card).collect();
        let files = [
            ("course.json", json!({ "lessons": cards, "demo": self.demo })),
            ("glossary.json", json!(self.glossary.terms())),
            ("search.json", search::index(&self.lessons, manual)),
        ];
        for (name, content) in files {
            shell.write_file(dist.join(ON_DEMAND).join(name), content.to_string())?;
        }
        Ok(())
    }
}

fn toml_in<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    read().with_context(|| format!("reading {}", path.display()))
}

fn terms_in(folder: &Path, lesson: Option<&Lesson>) -> Result<Vec<Term>> {
    let path = folder.join(GLOSSARY_FILE);
    let terms = if path.exists() { toml_in::<GlossaryFile>(&path)?.term } else { Vec::new() };
    let (id, is_tensix) = (lesson.map(|it| &it.id), lesson.is_some_and(|it| it.is_tensix(None)));
    Ok(terms.into_iter().map(|term| Term { lesson: id.cloned(), is_tensix, ..term }).collect())
}

/// For each lesson, all those that it builds on, directly or not.
type Prerequisites = BTreeMap<String, BTreeSet<String>>;

fn prerequisites(lessons: &[Lesson]) -> Result<Prerequisites> {
    let mut all = Prerequisites::new();
    for lesson in lessons {
        let (id, mut known) = (&lesson.id, BTreeSet::new());
        let mut open: Vec<_> = lesson.needs.iter().flatten().collect();
        while let Some(need) = open.pop() {
            let Some(earlier) = lessons.iter().find(|it| it.id == *need) else {
                bail!("`{id}` builds on `{need}`, and there is no such lesson");
            };
            ensure!(need != id, "`{id}` builds on itself");
            if known.insert(need.clone()) {
                open.extend(earlier.needs.iter().flatten());
            }
        }
        ensure!(all.insert(id.clone(), known).is_none(), "two lessons' folders are named `{id}`");
    }
    Ok(all)
}

/// All that a learner may read in a step.
fn passages(step: &Step) -> impl Iterator<Item = &Inline> {
    let blocks = step.prose.iter().chain(step.hints.iter().flatten()).chain(&step.answer);
    blocks.flat_map(Block::paragraphs).flatten()
}

fn broken_links(lesson: &Lesson, lessons: &Prerequisites) -> Vec<String> {
    let links = lesson.steps.iter().flat_map(passages).filter_map(|it| it.style.link.as_ref());
    let ids = links.filter_map(|link| link.strip_prefix("#/lesson/")?.split('?').next());
    let broken = ids.filter(|id| !lessons.contains_key(*id));
    broken
        .map(|id| format!("`{}` links to `{id}`, and there is no such lesson", lesson.id))
        .collect()
}

#[cfg(test)]
mod tests;
