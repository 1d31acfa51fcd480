//! The names that a layout defines and includes.

use fabricscope_paint::lexer::Kind;
use fabricscope_paint::limits::MAX_INCLUDE_DEPTH;

use super::{Tokens, tokens};
use crate::scope::{self, Declared, Role};
use crate::{File, Project};

pub fn outline<'a>(
    project: &Project<'a>,
    file: File<'a>,
    tokens: &Tokens<'a>,
) -> Vec<Declared<'a>> {
    read(project, tokens, &mut vec![file.name], 0)
}

fn read<'a>(
    project: &Project<'a>,
    own: &Tokens<'a>,
    files_read: &mut Vec<&'a str>,
    depth: usize,
) -> Vec<Declared<'a>> {
    let mut names = Vec::new();
    // The place among `names` of the function that is open.
    let mut function = None;
    for (index, token) in own.list.iter().enumerate() {
        if matches!(token.kind, Kind::RightBrace | Kind::Define | Kind::Include) {
            end_function(&mut names, function.take(), token.range.start);
        }
        match token.kind {
            Kind::Define if own.is(index + 1, Kind::Name) => {
                function = Some(names.len());
                define(own, index, &mut names);
            }
            Kind::Name if own.is(index + 1, Kind::Equals) => {
                let first = index - usize::from(own.follows(index, Kind::Let));
                let (end, last_offset) = value_end(own, index + 2);
                let (signature, from) = (own.written(first..end), last_offset + 1);
                names.push(Declared::new(own, index, Role::Variable, signature, from));
            }
            Kind::Include if depth < MAX_INCLUDE_DEPTH => {
                let file = own.quoted(index + 1).and_then(|name| project.file(name));
                if let Some(file) = file.filter(|file| !files_read.contains(&file.name)) {
                    files_read.push(file.name);
                    let mut included = read(project, &tokens(file.text), files_read, depth + 1);
                    scope::adopt(&mut included, token.range.end);
                    names.append(&mut included);
                }
            }
            _ => {}
        }
    }
    end_function(&mut names, function, own.start(own.list.len()));
    names
}

fn define<'a>(tokens: &Tokens<'a>, keyword: usize, names: &mut Vec<Declared<'a>>) {
    let first = keyword + 3;
    let count = (first..).take_while(|&index| tokens.is(index, Kind::Name)).count();
    let count = if tokens.follows(first, Kind::LeftParen) { count } else { 0 };
    let end = first + count + usize::from(tokens.is(first + count, Kind::RightParen));
    let (signature, from) = (tokens.written(keyword..end), tokens.start(end));
    names.push(Declared::new(tokens, keyword + 1, Role::Function, signature, from));
    for index in first..first + count {
        let signature = tokens.spelling(index).to_owned();
        let comment = format!("A parameter of `{}`.", tokens.spelling(keyword + 1));
        names.push(Declared {
            comment,
            ..Declared::new(tokens, index, Role::Variable, signature, from)
        });
    }
}

/// A function cannot recurse, so its own name is seen only after its body.
fn end_function(names: &mut [Declared], place: Option<usize>, end: usize) {
    if let Some((function, locals)) = place.and_then(|place| names[place..].split_first_mut()) {
        function.scope = end + 1..=*function.scope.end();
        scope::close(locals, end);
    }
}

/// The index after the expression that begins at `next`, and the last offset at which typing adds
/// to it. Nothing marks its end, so that is the first complete value that no operator follows.
fn value_end(tokens: &Tokens, mut next: usize) -> (usize, usize) {
    let mut open = 0;
    while let Some(kind) = tokens.kind(next) {
        let is_statement =
            matches!(kind, Kind::Let | Kind::Define | Kind::Include | Kind::RightBrace);
        if is_statement || tokens.is(next + 1, Kind::Equals) {
            break;
        }
        open += tokens.nesting(next);
        let wants_more = |kind| matches!(kind, Kind::Operator(_) | Kind::Colon);
        let goes_on = open > 0
            || wants_more(kind)
            || kind == Kind::Bang
            || tokens.kind(next + 1).is_some_and(wants_more)
            || tokens.is_call(next);
        if !goes_on {
            return (next + 1, tokens.range(next).end);
        }
        next += 1;
    }
    (next, tokens.start(next))
}
