//! Route rules, such as `[L|L>CR|R ; C>R* ; ring pop=adv]`.

use fabricscope_model::{Pop, Port, Ports, Position, Route};
use fabricscope_source::{Diagnostic, Span, did_you_mean};

use crate::lexer::{comment_length, is_space};
use crate::{Fallible, error};

pub const MODIFIERS: [&str; 6] =
    ["ring", "tip", "pop=adv", "pop=advnop", "pop=always", "pop=never"];

#[derive(Clone, Debug)]
pub struct Rule {
    /// What a PE inside a rectangle gets.
    pub route: Route,
    /// For each position.
    bars: Vec<Bar>,
    pub span: Span,
}

/// The ports that `|` drops on a rectangle's edges.
#[derive(Clone, Copy, Debug, Default)]
struct Bar {
    inputs: Ports,
    outputs: Ports,
}

impl Rule {
    /// The sides on which the rule is not what it is inside.
    pub fn barred_sides(&self) -> Ports {
        Ports(self.bars.iter().fold(0, |sides, bar| sides | bar.inputs.0 | bar.outputs.0))
    }

    /// The route of a PE that lies on these sides of its rectangle.
    pub fn on_sides(&self, sides: Ports) -> Route {
        let mut route = self.route.clone();
        for (position, bar) in route.positions.iter_mut().zip(&self.bars) {
            position.input.take_if(|&mut input| Ports(bar.inputs.0 & sides.0).contains(input));
            position.outputs.0 &= !(bar.outputs.0 & sides.0);
        }
        route
    }
}

/// Reads a rule's token, which has its brackets.
pub fn parse(token: &str, span: Span) -> Fallible<Rule> {
    let mut reader = Reader { rest: &token[1..token.len() - 1], span };
    let mut rule = Rule { route: Route::default(), bars: Vec::new(), span };
    let mut is_starred = false;
    loop {
        reader.position(&mut rule)?;
        if reader.eat('*') {
            if std::mem::replace(&mut is_starred, true) {
                return Err(error("bad-rule", span, "two positions are starred", "keep one `*`"));
            }
            rule.route.start = rule.bars.len() as u8 - 1;
        }
        if !reader.eat(';') || reader.peek().is_none_or(|c| c.is_ascii_lowercase()) {
            break;
        }
    }
    while reader.peek().is_some() {
        reader.modifier(&mut rule.route)?;
    }
    Ok(rule)
}

struct Reader<'a> {
    /// Up to the closing bracket.
    rest: &'a str,
    span: Span,
}

impl Reader<'_> {
    fn position(&mut self, rule: &mut Rule) -> Fallible<()> {
        if rule.bars.len() == Route::MAX_POSITIONS {
            let message = format!("a switch has at most {} positions", Route::MAX_POSITIONS);
            let hint = "remove one, or with `ring` let the switch come round to an earlier one";
            let extra = self
                .peek()
                .map_or(0, |_| self.rest.split(';').next().map_or(0, |it| it.trim_end().len()));
            return Err(error("bad-rule", self.front(extra), &message, hint));
        }
        let (mut bar, mut inputs) = (Bar::default(), self.ports());
        if self.eat('|') {
            bar.inputs = std::mem::replace(&mut inputs, self.ports());
        }
        if inputs.iter().count() > 1 {
            let hint = "give each input a position of its own, as in `[L>C ; R>C]`";
            return Err(error("bad-rule", self.span, "a router takes one input for a color", hint));
        }
        let swap = self.eat('X');
        if !swap && !self.eat('>') {
            return Err(self.unexpected("`>` or `X`"));
        }
        let outputs = self.ports();
        if self.eat('|') {
            bar.outputs = self.ports();
        }
        if Ports(bar.inputs.0 | bar.outputs.0).contains(Port::Core) {
            let hint = "beside `|`, name the edges `L`, `R`, `U` or `D`";
            return Err(error("bad-rule", self.span, "the core is not an edge", hint));
        }
        rule.route.positions.push(Position { input: inputs.iter().next(), outputs, swap });
        rule.bars.push(bar);
        Ok(())
    }

    fn ports(&mut self) -> Ports {
        std::iter::from_fn(|| Port::ALL.into_iter().find(|port| self.eat(port.letter()))).collect()
    }

    fn modifier(&mut self, route: &mut Route) -> Fallible<()> {
        if !self.peek().is_some_and(|c| c.is_ascii_lowercase()) {
            return Err(self.unexpected("a port, `;` or a modifier"));
        }
        let length = self.rest.find(|c: char| !c.is_alphabetic() && c != '=');
        let word = &self.rest[..length.unwrap_or(self.rest.len())];
        match word {
            "ring" => route.ring = true,
            "tip" => route.closed = true,
            "pop=adv" => route.pop = Pop::OnAdvance,
            "pop=advnop" => route.pop = Pop::OnAdvanceOrNop,
            "pop=always" => route.pop = Pop::Always,
            "pop=never" => route.pop = Pop::Never,
            _ => {
                let hint = did_you_mean(word, MODIFIERS)
                    .unwrap_or_else(|| format!("the modifiers are {}", MODIFIERS.join(", ")));
                let message = format!("`{word}` is not a modifier");
                return Err(error("bad-rule", self.front(word.len()), &message, &hint));
            }
        }
        self.rest = &self.rest[word.len()..];
        self.eat(';');
        Ok(())
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(is_space);
        while self.rest.starts_with("(*")
            && let Some(length) = comment_length(self.rest)
        {
            self.rest = self.rest[length..].trim_start_matches(is_space);
        }
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn front(&self, length: usize) -> Span {
        let start = self.span.end as usize - 1 - self.rest.len();
        Span::new(self.span.file, start..start + length)
    }

    fn unexpected(&mut self, wanted: &str) -> Box<Diagnostic> {
        let found = self.peek().unwrap_or(']');
        let message = format!("expected {wanted}, found `{found}`");
        let hint = "a position is an input, `>` and outputs, from `L`, `R`, `U`, `D` and `C`";
        error("bad-rule", self.front(found.len_utf8()), &message, hint)
    }
}
