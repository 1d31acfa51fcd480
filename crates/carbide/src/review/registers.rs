//! Variables that `address(…)` puts on the hardware's registers.

use std::ops::Range;

use fabricscope_model::Color;
use fabricscope_number::BinaryOp;
use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::{
    Expr, ExprKind, Place, Program, Storage, Variable, VariableId,
};

use super::ranges::offsets;
use super::{Review, RouterAccess};

const REGISTERS: i64 = 0x7000;
/// The PE's row and column.
pub const PLACE: Range<i64> = 0x7c45..0x7c47;
const TIMESTAMP: Range<i64> = 0x7b30..0x7b33;
const CLOCK_CONTROL: Range<i64> = 0x7b34..0x7b35;
const QUEUE_COLORS: Range<i64> = 0x7b80..0x7bd0;
const ROUTES: i64 = 0x7c00;
/// Four words for each color.
const SWITCHES: i64 = 0x7c80;
/// All of a route register but its teardown bit.
const ROUTE_BITS: u64 = 0x7fff;

/// What the declarations alone show.
pub fn mapped(program: &Program) -> RouterAccess {
    let mut access = RouterAccess::default();
    for variable in &program.variables {
        let Some(words) = addresses(variable) else { continue };
        access.is_mapped |= colors_at(&words).next().is_some();
        access.recolors |= overlap(&words, &QUEUE_COLORS);
        if !variable.initial.is_empty() {
            access.rewrites.extend(colors_at(&words));
        }
    }
    access
}

/// A note for each variable among the registers that means nothing to this model.
pub fn unmodelled(program: &Program) -> impl Iterator<Item = Diagnostic> {
    let is_unmodelled = |words: Range<i64>| {
        let mut known = [TIMESTAMP, CLOCK_CONTROL, QUEUE_COLORS, PLACE].into_iter();
        words.start >= REGISTERS
            && colors_at(&words).next().is_none()
            && !known.any(|it| overlap(&it, &words))
    };
    let variables = program.variables.iter();
    variables.filter(move |it| addresses(it).is_some_and(is_unmodelled)).map(|it| {
        let message = format!("`{}` lies at a register that is not modelled", it.name);
        Diagnostic::note("unmodelled-register", it.span, message)
            .with_hint("it holds what is written to it, and has no other effect")
    })
}

impl Review<'_, '_> {
    pub(super) fn note_register_write(&mut self, place: &Place, value: Option<&Expr>) {
        let Some(words) = self.addresses_of(place) else { return };
        let router = &mut self.usage.router;
        match value.is_some_and(|value| keeps_route(value, place.variable)) {
            true => router.opens.extend(colors_at(&words)),
            false => router.rewrites.extend(colors_at(&words)),
        }
    }

    /// An iterator or a function may write any part of a variable that it is given.
    pub(super) fn note_register_reference(&mut self, place: &Place) {
        let words = addresses(&self.program.variables[place.variable.0]);
        self.usage.router.rewrites.extend(words.iter().flat_map(colors_at));
    }

    pub(super) fn check_clock(&mut self, place: &Place, span: Span) {
        let Some(words) = self.addresses_of(place) else { return };
        let starts_it = |(id, variable): (usize, &Variable)| {
            addresses(variable).is_some_and(|words| overlap(&words, &CLOCK_CONTROL))
                && (self.survey.writes(VariableId(id)) > 0 || !variable.initial.is_empty())
        };
        if TIMESTAMP.contains(&words.start)
            && !std::mem::replace(&mut self.has_read_clock, true)
            && !self.program.variables.iter().enumerate().any(starts_it)
        {
            let message = "this always reads 0, because nothing starts the timestamp counter";
            let hint = "first set bit 2 of a `u16` at `address(0x7b34)`";
            self.warn(Diagnostic::warning("clock-not-enabled", span, message).with_hint(hint));
        }
    }

    fn addresses_of(&self, place: &Place) -> Option<Range<i64>> {
        let whole = addresses(&self.program.variables[place.variable.0])?;
        let words = self.program.variables[place.variable.0].scalar.map(|it| it.words());
        Some(match offsets(place, &self.known).zip(words) {
            Some(((least, most), words)) => {
                whole.start.saturating_add(least)
                    ..most.saturating_add(whole.start + i64::from(words))
            }
            None => whole,
        })
    }
}

fn addresses(variable: &Variable) -> Option<Range<i64>> {
    let Storage::Fixed(start) = variable.storage else { return None };
    Some(start as i64..(start + variable.words) as i64)
}

fn overlap(a: &Range<i64>, b: &Range<i64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The colors that have a register among some words.
fn colors_at(words: &Range<i64>) -> impl Iterator<Item = Color> {
    (0..Color::COUNT as u8).map(Color).filter(move |color| {
        let (route, switch) = (ROUTES + i64::from(color.0), SWITCHES + 4 * i64::from(color.0));
        words.contains(&route) || overlap(words, &(switch..switch + 4))
    })
}

/// Whether a value is `registers[…] & 0x7fff`.
fn keeps_route(value: &Expr, registers: VariableId) -> bool {
    let ExprKind::Binary(BinaryOp::And, a, b) = &value.kind else { return false };
    matches!(
        (&a.kind, &b.kind),
        (ExprKind::Load(place), ExprKind::Constant(ROUTE_BITS))
        | (ExprKind::Constant(ROUTE_BITS), ExprKind::Load(place)) if place.variable == registers
    )
}
