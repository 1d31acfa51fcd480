//! Declarations of data, types, sockets and functions.

use fabricscope_tungsten::lexer::Kind;
use fabricscope_tungsten::limits::MAX_DEPTH;

use super::{Reader, WAVELET};
use crate::scope::Role;

impl Reader<'_, '_> {
    pub(super) fn at_declaration(&self) -> bool {
        matches!(self.word(), "struct" | "union") || self.tokens.begins_pair(self.next)
    }

    /// `owner` is the struct or union whose members these are.
    pub(super) fn declaration(&mut self, owner: Option<usize>) {
        let first = self.next;
        let leading = self.role();
        let is_untyped = leading.is_some()
            && matches!(self.tokens.spelling(first), "socket" | "filter" | "stream");
        let record = if is_untyped { None } else { self.ty(owner) };
        let role = owner.map(Role::Field).or(leading).or_else(|| self.role());
        let (role, head) = (role.unwrap_or(Role::Variable), self.tokens.written(first..self.next));
        while !self.at_boundary() && self.eat(Kind::Name) {
            let name = self.next - 1;
            self.skip_item(|word| matches!(word, "=" | "<-" | "←"));
            let before_value = self.next;
            self.initialiser();
            // A variable's first value says nothing of what it holds later.
            let end = if role == Role::Variable { before_value } else { self.next };
            let signature = format!("{head} {}", self.tokens.written(name..end));
            self.declare(name, role, signature).record = record;
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.finish();
    }

    fn role(&mut self) -> Option<Role> {
        let role = match self.word() {
            _ if !self.tokens.is(self.next + 1, Kind::Name) => return None,
            "const" => Role::Const,
            "param" => Role::Param,
            "typedef" => Role::Type,
            "socket" => Role::Socket,
            "fifo" | "filter" | "stream" => Role::Variable,
            _ => return None,
        };
        self.next += 1;
        Some(role)
    }

    /// Reads a type, and gives its number if it is a struct or union.
    fn ty(&mut self, owner: Option<usize>) -> Option<usize> {
        let first = self.next;
        let is_record = matches!(self.word(), "struct" | "union");
        self.next += usize::from(is_record);
        let name = self.next;
        let is_named = self.eat(Kind::Name);
        if !is_record || !self.at(Kind::LeftBrace) || self.depth == MAX_DEPTH {
            let (name, offset) = (self.tokens.spelling(name), self.tokens.start(name));
            let defined = self.outline.find(name, offset, |role| role == Role::Type);
            return defined.map_or((name == "wv").then_some(WAVELET), |ty| ty.record);
        }
        self.outline.records += 1;
        let (record, first_field) = (self.outline.records, self.outline.names.len());
        self.depth += 1;
        self.braced(|reader| reader.declaration(Some(record)));
        self.depth -= 1;
        if let Some(owner) = owner.filter(|_| self.at(Kind::Semicolon)) {
            // The fields of an anonymous member are its owner's.
            let fields = self.outline.names[first_field..].iter_mut();
            let own = fields.filter(|field| field.role == Role::Field(record));
            own.for_each(|field| field.role = Role::Field(owner));
        }
        if is_named {
            let signature = self.tokens.written(first..self.next);
            self.declare(name, Role::Type, signature).record = Some(record);
        }
        Some(record)
    }

    /// Skips to the end of an item of a list, or to a token outside brackets that `stops` it.
    fn skip_item(&mut self, stops: fn(&str) -> bool) {
        while !self.at_boundary() && !self.at(Kind::Comma) && !stops(self.word()) {
            match self.tokens.nesting(self.next) {
                0 => self.next += 1,
                1 => self.brackets(),
                _ => break,
            }
        }
    }

    fn initialiser(&mut self) {
        if !self.eat(Kind::Equals) && !self.eat(Kind::Arrow) {
            return;
        }
        let mut open = 0;
        while open > 0 || self.at(Kind::LeftBrace) {
            if self.at_boundary() && self.tokens.nesting(self.next) == 0 {
                return;
            }
            open += self.tokens.nesting(self.next);
            self.next += 1;
        }
        self.skip_item(|_| false);
    }

    pub(super) fn function(&mut self) {
        let first = self.next;
        self.next += if self.tokens.begins_pair(first + 1) { 3 } else { 2 };
        let (name, place) = (self.next - 1, self.outline.names.len());
        self.declare(name, Role::Function, String::new());
        self.scoped(|reader| {
            reader.parameters();
            reader.outline.names[place].signature = reader.tokens.written(first..reader.next);
            let start = reader.tokens.start(reader.next);
            reader.block();
            reader.outline.bodies.push(start..=reader.end);
        });
    }

    /// With the result's type, if there is one.
    pub(super) fn parameters(&mut self) {
        let mut goes_on = self.eat(Kind::LeftParen);
        while goes_on && !self.tokens.begins_top_level(self.next) {
            let first = self.next;
            let record = self.ty(None);
            let name = self.next;
            let is_named = self.eat(Kind::Name);
            self.skip_item(|_| false);
            if is_named {
                let signature = self.tokens.written(first..self.next);
                let has_own_line = self.tokens.starts_line(first);
                let parameter = self.declare(name, Role::Variable, signature);
                parameter.record = record;
                if !has_own_line {
                    parameter.comment.clear();
                }
            }
            goes_on = self.eat(Kind::Comma);
        }
        self.eat(Kind::RightParen);
        if self.eat(Kind::Returns) {
            self.eat(Kind::Name);
        }
    }
}
