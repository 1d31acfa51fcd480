//! What expressions give, and asking for one kind of it.

use std::rc::Rc;

use fabricscope_source::{Diagnostic, Span};

use crate::array::Pending;
use crate::palette::ColorId;
use crate::region::Region;
use crate::rule::Rule;
use crate::syntax::Name;
use crate::{Fallible, error};

#[derive(Clone)]
pub enum Value<'a> {
    Integer(i64),
    Float(f64),
    Text(&'a str),
    Color(ColorId),
    Rule(&'a Rule),
    Region(Rc<Region<'a>>),
    /// Only an entry with a key holds another list, and that holds none.
    List(Rc<[Entry<'a>]>),
    /// A number that `arrayplace` will work out for each copy.
    Pending(Rc<Pending<'a>>),
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub key: Option<Name<'a>>,
    pub value: Argument<'a>,
}

/// A value, and the expression to blame for it.
#[derive(Clone)]
pub struct Argument<'a> {
    pub value: Value<'a>,
    pub span: Span,
}

impl Value<'_> {
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Integer(_) => "a whole number",
            Self::Float(_) => "a float",
            Self::Text(_) => "text",
            Self::Color(_) => "a color",
            Self::Rule(_) => "a rule",
            Self::Region(_) => "a region",
            Self::List(_) => "a list",
            Self::Pending(_) => "a value that only `arrayplace` knows",
        }
    }
}

impl<'a> Argument<'a> {
    pub fn is_not(&self, wanted: &str, hint: &str) -> Box<Diagnostic> {
        let message = format!("expected {wanted}, found {}", self.value.describe());
        error("type-mismatch", self.span, &message, hint)
    }

    pub fn integer(&self) -> Fallible<i64> {
        match self.value {
            Value::Integer(value) => Ok(value),
            _ => Err(self.is_not("a whole number", "`x // 1` makes one from a float")),
        }
    }

    pub fn number(&self) -> Fallible<f64> {
        match self.value {
            Value::Integer(value) => Ok(value as f64),
            Value::Float(value) => Ok(value),
            Value::Pending(_) => {
                Err(self.is_not("a number", "an `@` index takes only operators, as in `@i == 0`"))
            }
            _ => Err(self.is_not("a number", "arithmetic and conditions work only on numbers")),
        }
    }

    pub fn is_true(&self) -> Fallible<bool> {
        self.number().map(|number| number != 0.0)
    }

    pub fn text(&self) -> Fallible<&'a str> {
        match self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.is_not("a quoted name", "write it as `'name`")),
        }
    }

    pub fn color(&self) -> Fallible<ColorId> {
        match self.value {
            Value::Color(color) => Ok(color),
            _ => Err(self.is_not("a color", "make one with `let c = color()`")),
        }
    }

    pub fn rule(&self) -> Fallible<&'a Rule> {
        match self.value {
            Value::Rule(rule) => Ok(rule),
            _ => Err(self.is_not("a rule", "write one such as `[L>C]`")),
        }
    }

    pub fn region(&self) -> Fallible<&Region<'a>> {
        match &self.value {
            Value::Region(region) => Ok(region),
            _ => Err(self.is_not("a region", "start from `tile()` or `rect(x y w h)`")),
        }
    }

    pub fn list(&self) -> Fallible<&Rc<[Entry<'a>]>> {
        match &self.value {
            Value::List(entries) => Ok(entries),
            _ => Err(self.is_not("a list", "write one such as `[rx:c N:8]`")),
        }
    }
}
