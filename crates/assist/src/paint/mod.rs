//! Help for layouts.

mod complete;
mod context;
mod hover;
mod outline;
mod rule;

use fabricscope_paint::lexer::{Kind, lex};
use fabricscope_paint::vocabulary::ANGLES;

pub use self::complete::complete;
pub use self::hover::hover;
use crate::Completion;
use crate::glossary::{self, Entry};

type Tokens<'a> = crate::tokens::Tokens<'a, Kind>;

fn tokens(text: &str) -> Tokens<'_> {
    let lexed = lex(text).into_iter().map(|token| (token.kind, token.range));
    Tokens::new(text, lexed, [Kind::Comment, Kind::UnclosedComment])
}

fn entries() -> impl Iterator<Item = Entry> {
    glossary::entries(include_str!("glossary.txt"))
}

fn angles() -> impl Iterator<Item = Completion> {
    ANGLES.into_iter().map(|(name, degrees)| Completion {
        label: name.to_owned(),
        kind: crate::Kind::Constant,
        detail: format!("{name} = {degrees}"),
        text: format!("A turn of {degrees} degrees counter-clockwise, for `rotate`."),
    })
}
