//! What may be typed at the cursor.

use fabricscope_paint::lexer::Kind;

use super::outline::outline;
use super::{angles, entries, tokens};
use crate::glossary::Entry;
use crate::scope::{self, Declared};
use crate::{Completion, File, Project, rows, tungsten};

pub fn complete<'a>(
    project: &Project<'a>,
    file: File<'a>,
    offset: usize,
) -> Option<(usize, Vec<Completion>)> {
    let tokens = tokens(file.text);
    let fresh = (tokens.before(offset), offset);
    let (index, start) = match tokens.being_typed(offset) {
        _ if tokens.comments.surround(offset) => return None,
        None => fresh,
        Some(quote) if tokens.spelling(quote).starts_with('\'') => {
            let kernels = || (tokens.start(quote) + 1, tungsten::files(project).collect());
            return tokens.is_argument_of_code(quote).then(kernels);
        }
        Some(index) => match tokens.kind(index)? {
            Kind::Name | Kind::Let | Kind::Define | Kind::Include => (index, tokens.start(index)),
            Kind::Number | Kind::Text | Kind::UnclosedText | Kind::Rule => return None,
            _ => fresh,
        },
    };
    let wants_value = matches!(
        tokens.kind(index.wrapping_sub(1)),
        Some(Kind::Colon | Kind::Bang | Kind::Operator(_))
    );
    if let Some(kernel) = tokens.bound_kernel(index).filter(|_| !wants_value) {
        let bindable = tungsten::bindable(project, kernel);
        return Some((start, bindable.iter().map(Declared::completion).collect()));
    }
    let names = outline(project, file, &tokens);
    let mut offers: Vec<_> = scope::visible(&names, start).map(Declared::completion).collect();
    let variables = project.variables.iter().filter_map(|(name, _)| {
        project.variable(name).map(|value| rows::variable_completion(name, value))
    });
    offers.extend(variables.chain(angles()));
    offers.extend(entries().filter(|entry| entry.tag.is_empty()).map(Entry::completion));
    Some((start, offers))
}
