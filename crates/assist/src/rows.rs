//! `test.rc`, and the run's variables.

use std::ops::Range;

use crate::{Completion, Hover, Kind, Project};

const CYCLES: &str = "CYCLES";
const CYCLES_FORM: &str = "CYCLES=n";
const CYCLES_TEXT: &str = "The cycle cap: a run that is still going after this many cycles ends \
    with the verdict `cycle-cap`. It is 1,000,000 if the row does not say.";

pub fn hover(project: &Project, text: &str, offset: usize) -> Option<Hover> {
    let start = name_start(text, offset)?;
    let (name, _) = text[start..].split(char::is_whitespace).next()?.split_once('=')?;
    let range = start..start + name.len();
    if name == CYCLES {
        return Some(Hover { range, signature: CYCLES_FORM.into(), text: CYCLES_TEXT.into() });
    }
    variable_hover(project, name, range)
}

/// `CYCLES`, and the variables that any row sets.
pub fn complete(text: &str, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let start = name_start(text, offset)?;
    let is_label = text[..start].rsplit('\n').next()?.trim().is_empty();
    let offer = |name: &str, kind, detail: &str, text: &str| Completion {
        label: name.to_owned(),
        kind,
        detail: detail.to_owned(),
        text: text.to_owned(),
    };
    let words = text
        .lines()
        .flat_map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
    let names = words.filter_map(|word| word.split_once('=')).map(|(name, _)| name);
    let set = names.filter(|name| !["", CYCLES].contains(name));
    let mut offers: Vec<_> = set.map(|name| offer(name, Kind::Variable, "", "")).collect();
    offers.push(offer(CYCLES, Kind::Constant, CYCLES_FORM, CYCLES_TEXT));
    (!is_label).then_some((start, offers))
}

/// Where the word at an offset starts, unless the offset is in a comment or a value.
fn name_start(text: &str, offset: usize) -> Option<usize> {
    let line = text[..offset].rsplit('\n').next()?;
    let typed = line.rsplit(char::is_whitespace).next()?;
    let is_comment = line.split_whitespace().any(|word| word.starts_with('#'));
    (!is_comment && !typed.contains('=')).then_some(offset - typed.len())
}

pub fn variable_hover(project: &Project, name: &str, range: Range<usize>) -> Option<Hover> {
    let Completion { detail, text, .. } = variable_completion(name, project.variable(name)?);
    Some(Hover { range, signature: detail, text })
}

pub fn variable_completion(name: &str, value: &str) -> Completion {
    let (label, detail) = (name.to_owned(), format!("{name} = {value}"));
    let text = "A variable of the row, with its value in this run.".to_owned();
    Completion { label, kind: Kind::Constant, detail, text }
}
