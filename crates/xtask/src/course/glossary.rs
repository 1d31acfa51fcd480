//! Finds terms in prose: to explain each at its first use, and to keep a lesson to what is taught.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};
use fabricscope_lesson::{Block, Content, Inline, Lesson, Style};
use serde::{Deserialize, Serialize};

use super::passages;

const PLURALS: [&str; 3] = ["es", "s", ""];

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub name: String,
    #[serde(default)]
    pub forms: Vec<String>,
    /// Plain text, but for code between backticks.
    pub meaning: String,
    /// It is also a common word, and so is never looked for in prose.
    #[serde(default, skip_serializing)]
    pub everyday: bool,
    /// The lesson that introduces it. Any lesson may use a term that has none.
    #[serde(skip_deserializing)]
    pub lesson: Option<String>,
    /// Each machine has terms of its own, since words such as “barrier” differ between them.
    #[serde(skip)]
    pub is_tensix: bool,
}

pub struct Glossary {
    /// In alphabetical order.
    terms: Vec<Term>,
    /// Each with its term's index. The longest come first, so `control wavelet` wins over `wavelet`.
    forms: Vec<(String, usize)>,
}

impl Glossary {
    pub fn new(mut terms: Vec<Term>) -> Result<Self> {
        terms.sort_by_key(|term| term.name.to_lowercase());
        let mut forms = Vec::new();
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| !term.everyday) {
            forms.extend(term.forms.iter().chain([&term.name]).map(|it| (it.clone(), index)));
        }
        forms.sort_by(|(one, _), (other, _)| (other.len(), other).cmp(&(one.len(), one)));
        let mut seen = BTreeSet::new();
        for (form, term) in &forms {
            ensure!(seen.insert((form, terms[*term].is_tensix)), "the glossary has `{form}` twice");
        }
        terms.iter_mut().filter(|term| term.is_tensix).for_each(|term| term.name += " (Tensix)");
        Ok(Self { terms, forms })
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// A sentence for each term that a lesson of the course uses before it is taught.
    pub fn untaught(&self, lesson: &Lesson, known: &BTreeSet<String>) -> Vec<String> {
        let (id, mut faults) = (&lesson.id, Vec::new());
        for step in lesson.steps.iter().filter(|_| lesson.needs.is_some()) {
            let used =
                passages(step).flat_map(|it| self.uses(it, lesson.is_tensix(None))).map(|it| it.1);
            for Term { name, lesson, .. } in
                BTreeSet::from_iter(used).iter().map(|&it| &self.terms[it])
            {
                if let Some(owner) = lesson.as_ref().filter(|it| *it != id && !known.contains(*it))
                {
                    let title = &step.title;
                    faults.push(format!(
                        "`{id}` says “{name}” in “{title}”, but does not build on `{owner}`, which teaches it"
                    ));
                }
            }
        }
        faults
    }

    /// Gives each term its meaning where the lesson's steps first use it.
    pub fn explain(&self, lesson: &mut Lesson) {
        let (mut explained, is_tensix) = (BTreeSet::new(), lesson.is_tensix(None));
        let blocks = lesson.steps.iter_mut().flat_map(|step| &mut step.prose);
        for paragraph in blocks.flat_map(Block::paragraphs_mut) {
            let parts =
                paragraph.iter().flat_map(|inline| self.split(inline, is_tensix, &mut explained));
            *paragraph = parts.collect();
        }
    }

    fn split(
        &self,
        inline: &Inline,
        is_tensix: bool,
        explained: &mut BTreeSet<usize>,
    ) -> Vec<Inline> {
        let Content::Text(text) = &inline.content else { return vec![inline.clone()] };
        let part = |range: Range<usize>, meaning| {
            let style = Style { meaning, ..inline.style.clone() };
            (!range.is_empty())
                .then(|| Inline { content: Content::Text(text[range].into()), style })
        };
        let (mut parts, mut done) = (Vec::new(), 0);
        for (range, term) in
            self.uses(inline, is_tensix).into_iter().filter(|it| explained.insert(it.1))
        {
            parts.extend(part(done..range.start, Vec::new()));
            done = range.end;
            parts.extend(part(range, inlines(&self.terms[term].meaning)));
        }
        parts.extend(part(done..text.len(), Vec::new()));
        parts
    }

    /// Code holds no terms, and a link may name what comes later.
    fn uses(&self, inline: &Inline, is_tensix: bool) -> Vec<(Range<usize>, usize)> {
        let (Content::Text(text), None) = (&inline.content, &inline.style.link) else {
            return Vec::new();
        };
        let mut found: Vec<(Range<usize>, usize)> = Vec::new();
        for (start, _) in text.char_indices() {
            let is_free = found.last().is_none_or(|(last, _)| last.end <= start);
            if is_free && !text[..start].ends_with(char::is_alphanumeric) {
                let mut forms =
                    self.forms.iter().filter(|it| self.terms[it.1].is_tensix == is_tensix);
                found.extend(forms.find_map(|(form, term)| {
                    Some((start..start + leading(&text[start..], form)?, *term))
                }));
            }
        }
        found
    }
}

/// The length of the form or its plural, if that is the text's first word. Its capitals must be there.
fn leading(text: &str, form: &str) -> Option<usize> {
    let mut letters = text.chars();
    for wanted in form.chars() {
        let letter = letters.next()?;
        let is_space = wanted == ' ' && letter.is_whitespace();
        (is_space || letter == wanted || letter.to_ascii_lowercase() == wanted).then_some(())?;
    }
    let rests = PLURALS.iter().filter_map(|ending| letters.as_str().strip_prefix(ending));
    rests
        .filter(|rest| !rest.starts_with(char::is_alphanumeric))
        .map(|it| text.len() - it.len())
        .next()
}

fn inlines(meaning: &str) -> Vec<Inline> {
    let kinds = [Content::Text, Content::Code].into_iter().cycle();
    let parts = meaning.split('`').zip(kinds).map(|(text, kind)| kind(text.to_owned()));
    parts.map(|content| Inline { content, style: Style::default() }).collect()
}
