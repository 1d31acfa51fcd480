//! Statements: where scopes begin and end, and where to go on after one that is unfinished.

use fabricscope_tungsten::lexer::Kind;
use fabricscope_tungsten::limits::MAX_DEPTH;
use fabricscope_tungsten::vocabulary::ARCH_HEADER;

use super::Reader;
use crate::scope::{self, Declared, Role};

impl<'a> Reader<'_, 'a> {
    pub(super) fn file(&mut self) {
        while self.next < self.tokens.list.len() {
            self.step(Self::statement);
        }
    }

    /// Reads one item of a list, or skips a token at which none begins.
    pub(super) fn step(&mut self, read: impl FnOnce(&mut Self)) {
        let first = self.next;
        read(self);
        self.next = self.next.max(first + 1);
    }

    pub(super) fn at(&self, kind: Kind) -> bool {
        self.tokens.is(self.next, kind)
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        self.next += usize::from(found);
        found
    }

    pub(super) fn word(&self) -> &'a str {
        self.tokens.spelling(self.next)
    }

    /// Declares the name at token `name`, from the end of the last token taken.
    pub(super) fn declare(&mut self, name: usize, role: Role, code: String) -> &mut Declared<'a> {
        let from = self.tokens.range(self.next - 1).end;
        let place = self.outline.names.len();
        self.outline.names.push(Declared::new(self.tokens, name, role, code, from));
        &mut self.outline.names[place]
    }

    pub(super) fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let first = self.outline.names.len();
        read(self);
        scope::close(&mut self.outline.names[first..], self.end);
    }

    fn statement(&mut self) {
        if self.depth == MAX_DEPTH {
            return self.finish();
        }
        self.depth += 1;
        match self.tokens.kind(self.next) {
            Some(Kind::LeftBrace) => self.block(),
            Some(Kind::Pragma) => self.scoped(Self::pragma),
            _ if self.tokens.begins_attributes(self.next) => self.scoped(Self::attributed),
            _ if self.tokens.begins_loop(self.next) => self.scoped(|reader| {
                reader.loop_head();
                reader.body();
            }),
            _ => self.worded_statement(),
        }
        self.depth -= 1;
    }

    fn body(&mut self) {
        self.end = self.tokens.start(self.next);
        if !self.tokens.begins_top_level(self.next) {
            self.scoped(Self::statement);
        }
    }

    fn worded_statement(&mut self) {
        let (is_pair, following) =
            (self.tokens.begins_pair(self.next), self.tokens.kind(self.next + 1));
        match self.word() {
            "if" | "while" if following == Some(Kind::LeftParen) => self.conditional(),
            "dispatch" if following == Some(Kind::LeftParen) => self.dispatch(),
            "forever" | "else" | "parallel" | "main" => {
                self.next += 1;
                self.body();
            }
            "let" if is_pair => self.named_range(),
            "iterator" if is_pair => self.iterator(),
            "import" if is_pair => self.import(),
            "function" | "inline" if is_pair => self.function(),
            "return" | "flip" | "reset" => self.expression_statement(),
            _ if self.at_declaration() => self.declaration(None),
            _ => self.expression_statement(),
        }
    }

    pub(super) fn block(&mut self) {
        self.scoped(|reader| reader.braced(Self::statement));
    }

    /// Reads the items between braces, if there are braces.
    pub(super) fn braced(&mut self, mut item: impl FnMut(&mut Self)) {
        let is_open = self.eat(Kind::LeftBrace);
        while is_open && !self.at(Kind::RightBrace) && !self.at_top_level() {
            self.step(&mut item);
        }
        self.end = self.tokens.start(self.next);
        self.next += usize::from(is_open && self.at(Kind::RightBrace));
    }

    fn at_top_level(&self) -> bool {
        self.next >= self.tokens.list.len() || self.tokens.begins_top_level(self.next)
    }

    fn conditional(&mut self) {
        self.next += 1;
        self.brackets();
        self.body();
        if self.word() == "else" {
            self.next += 1;
            self.body();
        }
    }

    fn dispatch(&mut self) {
        self.next += 1;
        self.brackets();
        self.braced(|reader| {
            if reader.eat(Kind::Name) {
                reader.scoped(|reader| {
                    reader.parameters();
                    reader.block();
                });
            }
        });
    }

    fn attributed(&mut self) {
        let first = self.next;
        self.brackets();
        for index in first..self.next {
            if self.tokens.spelling(index) == "iter" && self.tokens.is(index + 2, Kind::Name) {
                self.lane(index + 2);
            }
        }
        self.body();
    }

    fn pragma(&mut self) {
        self.next += 1;
        while !self.tokens.starts_line(self.next)
            && (self.eat(Kind::Name) || self.eat(Kind::Number))
        {
            if self.tokens.spelling(self.next - 2) == "iter" {
                self.lane(self.next - 1);
            }
        }
        self.body();
    }

    fn lane(&mut self, name: usize) {
        let signature = format!("[[vectorize.iter({})]]", self.tokens.spelling(name));
        self.declare(name, Role::Index, signature).comment =
            "The position of an element in its step.".to_owned();
    }

    fn loop_head(&mut self) {
        self.eat(Kind::ForAll);
        let index = self.next;
        if !self.eat(Kind::Name) {
            return;
        }
        let named = if self.range() {
            None
        } else {
            let (name, offset) = (self.tokens.spelling(index), self.tokens.start(index));
            self.outline.find(name, offset, |role| role == Role::Range)
        };
        let (head, comment) = match named {
            Some(range) => (range.signature.replacen("let ", "", 1), range.comment.clone()),
            None => (self.tokens.written(index..self.next), String::new()),
        };
        self.declare(index, Role::Index, format!("∀{head}")).comment = comment;
    }

    fn range(&mut self) -> bool {
        let is_there = self.tokens.begins_range(self.next);
        if is_there {
            self.next += 1;
            self.brackets();
        }
        is_there
    }

    fn named_range(&mut self) {
        let first = self.next;
        self.next += 2;
        self.range();
        self.declare(first + 1, Role::Range, self.tokens.written(first..self.next));
        self.finish();
    }

    fn iterator(&mut self) {
        let first = self.next;
        self.next += 2;
        self.eat(Kind::Equals);
        self.scoped(|reader| {
            while reader.tokens.begins_loop(reader.next) {
                reader.loop_head();
            }
            reader.finish();
        });
        let end = self.next - usize::from(self.tokens.follows(self.next, Kind::Semicolon));
        self.declare(first + 1, Role::Iterator, self.tokens.written(first..end));
    }

    fn import(&mut self) {
        let module = self.tokens.spelling(self.next + 1);
        self.next += 2;
        self.finish();
        self.outline.has_arch_header |= module == ARCH_HEADER;
        let file = self.project.file(&format!("{module}.w"));
        let Some(file) = file.filter(|file| !self.outline.files_read.contains(&file.name)) else {
            return;
        };
        self.outline.files_read.push(file.name);
        // The module is read apart, since its offsets are its own.
        let own = std::mem::take(&mut self.outline.names);
        let bodies = std::mem::take(&mut self.outline.bodies);
        let tokens = &crate::tungsten::tokens(file.text);
        let (project, depth) = (self.project, self.depth);
        Reader { project, outline: self.outline, tokens, next: 0, end: 0, depth }.file();
        let mut imported = std::mem::replace(&mut self.outline.names, own);
        scope::adopt(&mut imported, self.end);
        self.outline.names.append(&mut imported);
        self.outline.bodies = bodies;
    }

    fn expression_statement(&mut self) {
        self.eat(Kind::Name);
        self.finish();
    }

    /// Skips the rest of a statement.
    pub(super) fn finish(&mut self) {
        while !self.at_boundary() {
            self.next += 1;
        }
        self.end = self.tokens.start(self.next);
        self.eat(Kind::Semicolon);
    }

    /// Skips a bracket and what it holds, if there is one.
    pub(super) fn brackets(&mut self) {
        let mut open = 0;
        while !self.at_boundary() && open + self.tokens.nesting(self.next) > 0 {
            open += self.tokens.nesting(self.next);
            self.next += 1;
        }
        self.next += usize::from(open > 0 && !self.at_boundary());
    }

    /// Whether the statement ends here, or a new line plainly begins another.
    pub(super) fn at_boundary(&self) -> bool {
        let begins_another = self.at(Kind::ForAll)
            || self.at(Kind::Pragma)
            || self.tokens.begins_pair(self.next)
            || matches!(self.word(), "if" | "while");
        matches!(self.word(), ";" | "{" | "}")
            || self.at_top_level()
            || begins_another && self.tokens.starts_line(self.next)
    }
}
