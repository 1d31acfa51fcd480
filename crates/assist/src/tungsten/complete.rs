//! What may be typed at the cursor.

use fabricscope_tungsten::lexer::Kind;

use super::outline::Outline;
use super::{Tokens, dialect, members, registers, tagged, tokens};
use crate::glossary::Entry;
use crate::scope::{Declared, Role};
use crate::{Completion, File, Project};

pub fn complete<'a>(
    project: &Project<'a>,
    file: File<'a>,
    offset: usize,
) -> Option<(usize, Vec<Completion>)> {
    let tokens = tokens(file.text);
    let (index, start) = word_being_typed(&tokens, offset)?;
    if let Some(name) = tokens.attribute_name(index) {
        let start = start.min(tokens.start(name.start));
        return Some((start, tagged(&["attribute"]).map(Entry::completion).collect()));
    }
    if tokens.spelling(index.wrapping_sub(1)) == "import" {
        let mut offers: Vec<_> =
            super::files(project).filter(|it| it.detail != file.name).collect();
        offers.extend(tagged(&["module"]).map(Entry::completion));
        return Some((start, offers));
    }
    if let Some(kind) = tokens.set_up_by(index).or(tokens.filter_word(index)) {
        return Some((start, tagged(&[kind]).map(Entry::completion).collect()));
    }
    let outline = Outline::as_imported(project, file, &tokens);
    let mut offers = Vec::new();
    if tokens.follows(index, Kind::Dot) {
        let owner = outline.value(&tokens, tokens.owner(index)?)?;
        let fields = owner.record.into_iter().flat_map(|record| outline.fields(record));
        offers.extend(fields.map(Declared::completion));
        offers.extend(tagged(members(owner).as_slice()).map(Entry::completion));
    } else if tokens.is_value_of("socket", index) {
        let sockets = outline.visible(start).filter(|declared| declared.role == Role::Socket);
        offers.extend(sockets.map(Declared::completion));
    } else {
        let others = outline.visible(start).filter(|declared| declared.at != Some(start));
        offers.extend(others.map(Declared::completion));
        offers.extend(registers::constants().filter(|_| outline.has_arch_header));
        offers.extend(tagged(&["", dialect(file)]).map(Entry::completion));
    }
    Some((start, offers))
}

/// The index that the word's token has or will have, and its start.
fn word_being_typed(tokens: &Tokens, offset: usize) -> Option<(usize, usize)> {
    let fresh = (tokens.before(offset), offset);
    match tokens.being_typed(offset) {
        _ if tokens.comments.surround(offset) => None,
        None => Some(fresh),
        Some(index) => match tokens.kind(index)? {
            Kind::Name => Some((index, tokens.start(index))),
            Kind::Number | Kind::Text | Kind::UnclosedText | Kind::Pragma => None,
            _ => Some(fresh),
        },
    }
}
