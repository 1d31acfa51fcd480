//! Types and their sizes. Nothing is padded: a field follows the one before it directly.

use std::collections::BTreeMap;

use fabricscope_number::Scalar;
use fabricscope_source::Span;

use super::Checker;
use crate::checked::Dimension;
use crate::limits::MAX_DIMENSIONS;
use crate::log::Fallible;
use crate::syntax::{self, Name, Role};

/// Sizes stop here, far past any memory, so that sums of them cannot overflow.
pub const HUGE_WORDS: u64 = 1 << 48;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type {
    pub element: Element,
    /// Slowest first.
    pub axes: Vec<Axis>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    Scalar(Scalar),
    /// An index into the checker's records.
    Record(usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Axis {
    pub label: Option<String>,
    pub extent: u64,
}

/// A struct or union.
#[derive(Default)]
pub struct Record {
    pub name: String,
    /// What a list initialises, in order: each member of a struct, or the first of a union.
    pub members: Vec<Field>,
    /// With the fields of anonymous members among them.
    pub fields: BTreeMap<String, Field>,
    pub words: u64,
}

#[derive(Clone)]
pub struct Field {
    pub ty: Type,
    pub offset: u64,
}

impl Type {
    pub const WAVELET: Type = Type { element: Element::Record(0), axes: Vec::new() };

    pub fn as_scalar(&self) -> Option<Scalar> {
        match self.element {
            Element::Scalar(scalar) if self.axes.is_empty() => Some(scalar),
            _ => None,
        }
    }

    /// The type that this has as one value, which for a `wv` is its 32 bits.
    pub fn as_value(&self) -> Option<Scalar> {
        if *self == Self::WAVELET { Some(Scalar::U32) } else { self.as_scalar() }
    }

    /// The extent of the slowest dimension, and the type of each entry along it.
    pub fn split(&self) -> Option<(u64, Type)> {
        let (first, rest) = self.axes.split_first()?;
        Some((first.extent, Type { element: self.element, axes: rest.to_vec() }))
    }

    pub fn dimensions(&self) -> Vec<Dimension> {
        let dimension = |(index, axis): (usize, &Axis)| Dimension {
            label: axis.label.clone().unwrap_or_else(|| format!("n{index}")),
            extent: axis.extent,
        };
        self.axes.iter().enumerate().map(dimension).collect()
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Self { element: Element::Scalar(scalar), axes: Vec::new() }
    }
}

impl Record {
    pub fn wavelet() -> Self {
        let mut record = Self { name: "wv".to_owned(), words: 2, ..Self::default() };
        for (name, offset) in [("low", 0), ("high", 1)] {
            let half = Field { ty: Scalar::U16.into(), offset };
            record.members.push(half.clone());
            record.fields.insert(name.to_owned(), half);
        }
        record
    }

    /// Makes room for a member, and gives its offset.
    fn add(&mut self, ty: &Type, words: u64, is_union: bool) -> u64 {
        let offset = if is_union { 0 } else { self.words };
        if !is_union || self.members.is_empty() {
            self.members.push(Field { ty: ty.clone(), offset });
        }
        self.words = self.words.max(offset + words).min(HUGE_WORDS);
        offset
    }
}

impl Checker<'_> {
    pub(super) fn words(&self, ty: &Type) -> u64 {
        let element = match ty.element {
            Element::Scalar(scalar) => scalar.words().into(),
            Element::Record(index) => self.records[index].words,
        };
        ty.axes
            .iter()
            .fold(element, |words, axis| words.saturating_mul(axis.extent))
            .min(HUGE_WORDS)
    }

    pub(super) fn describe(&self, ty: &Type) -> String {
        let mut text = match ty.element {
            Element::Scalar(scalar) => scalar.name().to_owned(),
            Element::Record(index) => self.records[index].name.clone(),
        };
        text.extend(ty.axes.iter().map(|axis| format!("[{}]", axis.extent)));
        text
    }

    pub(super) fn ty(&mut self, written: &syntax::Type) -> Fallible<Type> {
        match written {
            syntax::Type::Named(name) => self.named_type(name),
            syntax::Type::Record(record) => {
                self.descend(record.span)?;
                let ty = self.record(record);
                self.depth -= 1;
                if let Some(tag) = &record.tag {
                    self.declare_type(tag, ty.clone().ok());
                }
                ty
            }
        }
    }

    /// The type of a cast, a literal or a function's result.
    pub(super) fn value_type(&mut self, name: &Name) -> Fallible<Scalar> {
        let ty = self.named_type(name)?;
        self.single_value(&ty, name.span)
    }

    pub(super) fn single_value(&mut self, ty: &Type, span: Span) -> Fallible<Scalar> {
        ty.as_value().ok_or_else(|| {
            let message = format!("expected a single value, found `{}`", self.describe(ty));
            let hint = if ty.axes.is_empty() {
                "choose one of its fields"
            } else {
                "give an index for each dimension, in a `∀` loop to cover them all"
            };
            self.log.error("not-a-value", span, &message, hint)
        })
    }

    fn record(&mut self, written: &syntax::Record) -> Fallible<Type> {
        let keyword = if written.is_union { "union" } else { "struct" };
        let tag = written.tag.as_ref().map_or("{…}", |tag| &tag.text);
        let mut record = Record { name: format!("{keyword} {tag}"), ..Record::default() };
        for member in &written.members {
            self.member(member, written, &mut record)?;
        }
        if record.members.is_empty() {
            let message = format!("this {keyword} is empty");
            return Err(self.log.error("empty-record", written.span, &message, "give it a field"));
        }
        self.records.push(record);
        Ok(Type { element: Element::Record(self.records.len() - 1), axes: Vec::new() })
    }

    fn member(
        &mut self,
        member: &syntax::Declaration,
        owner: &syntax::Record,
        record: &mut Record,
    ) -> Fallible<()> {
        let is_plain = member.role == Role::Variable
            && member.declarators.iter().all(|d| d.initialiser.is_none() && d.address.is_none());
        let Some(written) = member.ty.as_ref().filter(|_| is_plain) else {
            let span = member.declarators.first().map_or(owner.span, |first| first.name.span);
            let message = "a field has only a type, a name and dimensions";
            return Err(self.log.error("bad-field", span, message, "remove the rest"));
        };
        let base = self.ty(written)?;
        if let (Element::Record(index), []) = (base.element, member.declarators.as_slice()) {
            let start = record.add(&base, self.words(&base), owner.is_union);
            for (text, Field { ty, offset }) in self.records[index].fields.clone() {
                let field = Field { ty, offset: (start + offset).min(HUGE_WORDS) };
                self.name_field(&Name { text, span: owner.span }, field, record)?;
            }
        }
        for declarator in &member.declarators {
            let ty = self.array_of(&base, &declarator.dims, None)?;
            let offset = record.add(&ty, self.words(&ty), owner.is_union);
            self.name_field(&declarator.name, Field { ty, offset }, record)?;
        }
        Ok(())
    }

    fn name_field(&mut self, name: &Name, field: Field, record: &mut Record) -> Fallible<()> {
        self.spend(super::Cost { size: 1, height: 0, loops: 0 }, name.span)?;
        match record.fields.insert(name.text.clone(), field) {
            Some(_) => Err(self.duplicate(name)),
            None => Ok(()),
        }
    }

    /// `listed` is the length of an initialiser, which may stand for the first extent.
    pub(super) fn array_of(
        &mut self,
        base: &Type,
        dims: &[syntax::Dimension],
        mut listed: Option<u64>,
    ) -> Fallible<Type> {
        let mut axes = Vec::new();
        for dimension in dims {
            if axes.len() + base.axes.len() == MAX_DIMENSIONS {
                let message = format!("an array has at most {MAX_DIMENSIONS} dimensions");
                return Err(self.log.error("array-size", dimension.span, &message, "merge some"));
            }
            let extent = match (&dimension.extent, listed.take()) {
                (Some(extent), _) => self.extent(extent)?,
                (None, Some(length @ 1..)) => length,
                (None, _) => {
                    let message = "this dimension has no extent";
                    return Err(self.log.error("array-size", dimension.span, message, "write one"));
                }
            };
            axes.push(Axis { label: dimension.label.as_ref().map(|l| l.text.clone()), extent });
        }
        axes.extend_from_slice(&base.axes);
        Ok(Type { element: base.element, axes })
    }

    pub(super) fn extent(&mut self, written: &syntax::Expr) -> Fallible<u64> {
        match self.constant_integer(written)? {
            extent @ 1.. => Ok(extent as u64),
            other => {
                let message = format!("this extent is {other}");
                let hint = "an array needs at least one element";
                Err(self.log.error("array-size", written.span, &message, hint))
            }
        }
    }
}
