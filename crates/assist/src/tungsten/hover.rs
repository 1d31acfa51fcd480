//! What the token under the pointer means.

use fabricscope_tungsten::lexer::Kind;
use fabricscope_tungsten::vocabulary::ARCH_HEADER;

use super::outline::Outline;
use super::{Tokens, dialect, heading, inference, members, registers, tagged, tokens};
use crate::scope::{Declared, Role};
use crate::{File, Hover, Project};

pub fn hover<'a>(project: &Project<'a>, file: File<'a>, offset: usize) -> Option<Hover> {
    let tokens = tokens(file.text);
    let outline = Outline::as_imported(project, file, &tokens);
    let explainer = Explainer { project, file, tokens: &tokens, outline: &outline };
    tokens.touching(offset).find_map(|index| explainer.token(index))
}

struct Explainer<'e, 'a> {
    project: &'e Project<'a>,
    file: File<'a>,
    tokens: &'e Tokens<'a>,
    outline: &'e Outline<'a>,
}

impl Explainer<'_, '_> {
    fn token(&self, index: usize) -> Option<Hover> {
        match self.tokens.kind(index)? {
            Kind::Name => self.directive(index).or_else(|| self.name(index)),
            Kind::Number => registers::hover(self.tokens.spelling(index), self.tokens.range(index)),
            _ => self.word(index, &["", "symbol"]),
        }
    }

    fn word(&self, index: usize, tags: &[&str]) -> Option<Hover> {
        let entry = tagged(tags).find(|entry| entry.is_spelt(self.tokens.spelling(index)))?;
        Some(entry.hover(self.tokens.range(index)))
    }

    /// The name of an attribute or pragma, which is one however many words it has.
    fn directive(&self, index: usize) -> Option<Hover> {
        let tokens = self.tokens;
        let words = match tokens.pragma_before(index) {
            Some(pragma) => pragma + 1..pragma + 3,
            None => tokens.attribute_name(index)?,
        };
        let name = tokens.written(words.clone()).replace(' ', ".");
        let entry = tagged(&["attribute", "pragma"]).find(|entry| entry.is_spelt(&name))?;
        Some(entry.hover(tokens.start(words.start)..tokens.range(words.end - 1).end))
    }

    fn name(&self, index: usize) -> Option<Hover> {
        let Self { tokens, outline, .. } = self;
        let (name, range) = (tokens.spelling(index), tokens.range(index));
        if let Some(declared) = outline.names.iter().find(|it| it.at == Some(range.start)) {
            return Some(self.declared(declared, index));
        }
        if let Some(tag) = tokens.filter_word(index) {
            return self.word(index, &[tag]);
        }
        if tokens.follows(index, Kind::Dot) {
            return self.field(index);
        }
        if tokens.spelling(index.wrapping_sub(1)) == "import" {
            return self.module(index);
        }
        if tokens.follows(index, Kind::LeftBracket) && tokens.is(index + 1, Kind::Equals) {
            let text = "The name of this dimension in the map.".to_owned();
            return Some(Hover { range, signature: format!("[{name}=…]"), text });
        }
        let explain = |declared| self.declared(declared, index);
        let value = || outline.value(tokens, index).map(explain);
        let function = || outline.find(name, range.start, |it| it == Role::Function).map(explain);
        let ty = || outline.find(name, range.start, |it| it == Role::Type).map(explain);
        let word = || self.word(index, &["", dialect(self.file)]);
        // Keywords are contextual, and values, types and functions may share a name.
        if tokens.is(index + 1, Kind::LeftParen) {
            function().or_else(word).or_else(value)
        } else if tokens.begins_pair(index) || tokens.begins_range(index) {
            ty().or_else(word).or_else(value)
        } else {
            let constant = || registers::constant(name, range.clone());
            value().or_else(ty).or_else(function).or_else(word).or_else(constant)
        }
    }

    fn declared(&self, declared: &Declared, index: usize) -> Hover {
        let mut hover = declared.hover(self.tokens.range(index));
        inference::enrich(&mut hover, declared, self.outline, self.project, self.file);
        hover
    }

    fn field(&self, index: usize) -> Option<Hover> {
        if let Some(kind) = self.tokens.set_up_by(index) {
            return self.word(index, &[kind]);
        }
        if let Some(field) = self.outline.value(self.tokens, index) {
            return Some(self.declared(field, index));
        }
        self.word(index, &[members(self.outline.value(self.tokens, self.tokens.owner(index)?)?)?])
    }

    fn module(&self, index: usize) -> Option<Hover> {
        let name = self.tokens.spelling(index);
        if name == ARCH_HEADER {
            return self.word(index, &["module"]);
        }
        let file = self.project.file(&format!("{name}.w"))?;
        let (range, signature) = (self.tokens.range(index), file.name.to_owned());
        Some(Hover { range, signature, text: heading(file.text) })
    }
}
