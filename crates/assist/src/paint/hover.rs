//! What the token under the pointer means.

use fabricscope_paint::lexer::Kind;

use super::outline::outline;
use super::{Tokens, angles, entries, rule, tokens};
use crate::scope::{self, Declared, Role};
use crate::{File, Hover, Project, rows, tungsten};

pub fn hover<'a>(project: &Project<'a>, file: File<'a>, offset: usize) -> Option<Hover> {
    let tokens = tokens(file.text);
    let names = outline(project, file, &tokens);
    tokens.touching(offset).find_map(|index| match tokens.kind(index)? {
        Kind::Name => name(project, &tokens, &names, index),
        Kind::Rule => rule::hover(tokens.spelling(index), tokens.range(index)),
        Kind::Quoted | Kind::Text => kernel(project, &tokens, index),
        Kind::Colon if tokens.is_in_list(index) => None,
        _ => word(&tokens, index),
    })
}

fn word(tokens: &Tokens, index: usize) -> Option<Hover> {
    let (word, range) = (tokens.spelling(index), tokens.range(index));
    entries().find(|entry| entry.is_spelt(word)).map(|entry| entry.hover(range))
}

fn name(project: &Project, tokens: &Tokens, names: &[Declared], index: usize) -> Option<Hover> {
    let (name, range) = (tokens.spelling(index), tokens.range(index));
    if tokens.is(index + 1, Kind::Colon) && tokens.is_in_list(index) {
        let bindable = tungsten::bindable(project, tokens.bound_kernel(index)?);
        return bindable.iter().find(|it| it.name == name).map(|it| it.hover(range));
    }
    let is_call = tokens.is_call(index);
    let is_meant = |it: &&Declared| it.name == name && (it.role == Role::Function) == is_call;
    let defined_here = names.iter().find(|declared| declared.at == Some(range.start));
    if let Some(declared) = defined_here.or(scope::visible(names, range.start).find(is_meant)) {
        return Some(declared.hover(range));
    }
    if is_call {
        return word(tokens, index);
    }
    rows::variable_hover(project, name, range.clone()).or_else(|| {
        let angle = angles().find(|angle| angle.label == name)?;
        Some(Hover { range, signature: angle.detail, text: angle.text })
    })
}

fn kernel(project: &Project, tokens: &Tokens, index: usize) -> Option<Hover> {
    let name = tokens.quoted(index).filter(|_| tokens.is_argument_of_code(index))?;
    let file = project.file(&format!("{name}.w"))?;
    let (range, signature) = (tokens.range(index), file.name.to_owned());
    Some(Hover { range, signature, text: tungsten::heading(file.text) })
}
