//! The whole numbers that `host.toml` may write as strings.

use std::collections::BTreeMap;

use super::{Variables, suggest};
use crate::pattern::Pattern;

const DEEPEST: u32 = 32;

type Operator = (&'static str, fn(i64, i64) -> Option<i64>);

/// Those that bind least come first.
const OPERATORS: [&[Operator]; 3] = [
    &[
        ("==", |a, b| Some((a == b).into())),
        ("!=", |a, b| Some((a != b).into())),
        ("<=", |a, b| Some((a <= b).into())),
        (">=", |a, b| Some((a >= b).into())),
        ("<", |a, b| Some((a < b).into())),
        (">", |a, b| Some((a > b).into())),
    ],
    &[("+", i64::checked_add), ("-", i64::checked_sub)],
    &[("*", i64::checked_mul), ("/", i64::checked_div), ("%", i64::checked_rem)],
];

/// What the names in an expression stand for.
pub struct Scope {
    pub variables: Variables,
    /// Such as `source.address`.
    pub properties: BTreeMap<String, u32>,
}

/// What is wrong, and perhaps a hint.
pub type Mistake = (String, Option<String>);

pub fn evaluate(text: &str, scope: &Scope) -> Result<i64, Mistake> {
    let mut reader = Reader { rest: text.trim_start(), scope, depth: 0 };
    let value = reader.level(0)?;
    if reader.rest.is_empty() { Ok(value) } else { Err(reader.expected("an operator")) }
}

struct Reader<'a> {
    rest: &'a str,
    scope: &'a Scope,
    depth: u32,
}

impl<'a> Reader<'a> {
    fn level(&mut self, level: usize) -> Result<i64, Mistake> {
        let Some(operators) = OPERATORS.get(level) else { return self.nested() };
        let mut left = self.level(level + 1)?;
        while let Some((symbol, apply)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            let right = self.level(level + 1)?;
            left = apply(left, right)
                .ok_or_else(|| (format!("{left} {symbol} {right} has no value"), None))?;
        }
        Ok(left)
    }

    fn nested(&mut self) -> Result<i64, Mistake> {
        if self.depth == DEEPEST {
            return Err((format!("an expression may be nested {DEEPEST} deep"), None));
        }
        self.depth += 1;
        let value = self.operand();
        self.depth -= 1;
        value
    }

    fn operand(&mut self) -> Result<i64, Mistake> {
        if self.eat("-") {
            return Ok(self.nested()?.saturating_neg());
        } else if self.eat("(") {
            return self.before(")");
        }
        match self.word()? {
            "min" if self.eat("(") => Ok(self.before(",")?.min(self.before(")")?)),
            "max" if self.eat("(") => Ok(self.before(",")?.max(self.before(")")?)),
            "pattern" if self.eat("(") => self.pattern(),
            word if word.starts_with(|it: char| it.is_ascii_digit()) => {
                integer(word).ok_or_else(|| (format!("`{word}` is not a whole number"), None))
            }
            name => self.look_up(name),
        }
    }

    fn pattern(&mut self) -> Result<i64, Mistake> {
        let word = self.word()?;
        let letters = self.scope.variables.get(word).map_or(word, String::as_str);
        let pattern = Pattern::parse(letters).ok_or_else(|| {
            let hint = format!("a pattern has 1 to {} letters, each A or B", Pattern::LONGEST);
            (format!("`{letters}` is not a pattern"), Some(hint))
        })?;
        if self.eat(")") { Ok(pattern.word().into()) } else { Err(self.expected("`)`")) }
    }

    fn look_up(&self, name: &str) -> Result<i64, Mistake> {
        let Scope { variables, properties } = self.scope;
        match (properties.get(name), variables.get(name)) {
            (Some(&value), _) => Ok(value.into()),
            (_, Some(text)) => integer(text).ok_or_else(|| {
                (format!("`{name}` is `{text}`, which is not a whole number"), None)
            }),
            _ => {
                let known = variables.keys().chain(properties.keys()).map(String::as_str);
                Err((
                    format!("neither the row nor a tensor has `{name}`"),
                    Some(suggest(name, known)),
                ))
            }
        }
    }

    fn before(&mut self, closer: &str) -> Result<i64, Mistake> {
        let value = self.level(0)?;
        if self.eat(closer) { Ok(value) } else { Err(self.expected(&format!("`{closer}`"))) }
    }

    fn word(&mut self) -> Result<&'a str, Mistake> {
        let length = self.rest.find(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
        match self.rest.split_at(length.unwrap_or(self.rest.len())) {
            ("", _) => Err(self.expected("a number or a name")),
            (word, rest) => {
                self.rest = rest.trim_start();
                Ok(word)
            }
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> Mistake {
        let found = self.rest.chars().next().map_or("the end".to_owned(), |it| format!("`{it}`"));
        (format!("expected {what}, found {found}"), None)
    }
}

fn integer(text: &str) -> Option<i64> {
    text.strip_prefix("0x").map_or(text.parse(), |digits| i64::from_str_radix(digits, 16)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<i64, String> {
        let variables = [("N", "6"), ("P", "AB")].map(|(name, value)| (name.into(), value.into()));
        let scope =
            Scope { variables: variables.into(), properties: [("a.tiles".into(), 4)].into() };
        evaluate(text, &scope).map_err(|(message, _)| message)
    }

    #[test]
    fn operators_bind_as_in_c() {
        assert_eq!(value(" 1 + N * (a.tiles - -1) % 0x10 "), Ok(15));
        assert_eq!(value("min(N, 9) - 2 <= max(3, a.tiles)"), Ok(1));
        assert_eq!(value("pattern(P) + pattern(A)"), Ok(0x202 + 1));
    }

    #[test]
    fn mistakes_are_named() {
        let deep = "(".repeat(9999);
        for (text, part) in [
            ("N / 0", "no value"),
            ("P", "not a whole number"),
            ("M", "neither"),
            ("pattern(N)", "`6` is not a pattern"),
            ("1 2", "expected an operator"),
            ("", "found the end"),
            (&deep, "nested"),
        ] {
            assert!(value(text).unwrap_err().contains(part), "{text}");
        }
    }
}
