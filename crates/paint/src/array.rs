//! `range` and `arrayplace`: copies of a region, each with params of its own.

use std::rc::Rc;

use fabricscope_source::Span;

use crate::builtin::Call;
use crate::footprint::Motion;
use crate::limits::{MAX_DEPTH, MAX_LIST};
use crate::operator::Operator;
use crate::region::{Code, Content, Region, check_coordinate};
use crate::value::{Argument, Entry, Value};
use crate::{Fallible, error};

pub enum Pending<'a> {
    /// `@name`
    Index(&'a str),
    Binary {
        operator: Operator,
        operands: [Argument<'a>; 2],
        size: u32,
    },
}

/// Applies an operator, or puts that off if an operand is not known yet.
pub fn apply<'a>(
    operator: Operator,
    operands: [Argument<'a>; 2],
    span: Span,
) -> Fallible<Value<'a>> {
    let size = |operand: &Argument| match &operand.value {
        Value::Pending(pending) => match **pending {
            Pending::Index(_) => 1,
            Pending::Binary { size, .. } => size,
        },
        _ => 0,
    };
    match 1 + operands.iter().map(size).sum::<u32>() {
        1 => operator.apply(&operands[0], &operands[1], span),
        size @ ..=MAX_DEPTH => {
            Ok(Value::Pending(Rc::new(Pending::Binary { operator, operands, size })))
        }
        _ => {
            let message = format!("this does over {MAX_DEPTH} operations on an `@` index");
            Err(error("too-deep", span, &message, "do the arithmetic in the kernel"))
        }
    }
}

pub fn range<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let (first, end, span) =
        (call.arguments[0].integer()?, call.arguments[1].integer()?, call.span);
    if end.saturating_sub(first) > MAX_LIST {
        let message = format!("this range has over {MAX_LIST} numbers");
        return Err(error("too-many-pieces", span, &message, "shorten it"));
    }
    let entry =
        |number| Entry { key: None, value: Argument { value: Value::Integer(number), span } };
    let entries: Vec<_> = (first..end).map(entry).collect();
    call.evaluator.spend(entries.len(), span)?;
    Ok(Value::List(entries.into()))
}

pub fn place<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let rows = call.arguments[1].list()?;
    let indices = call.arguments.get(2).map(Argument::list).transpose()?.map_or(&[][..], |it| it);
    let mut whole = Region::default();
    for (number, row) in rows.iter().enumerate() {
        let y = check_coordinate(row.value.integer()?, row.value.span)?;
        let mut copy = call.region(0)?.moved(Motion::by((0, y)));
        let known = indices.iter().map(|index| nth(index, number, rows.len()));
        let known = known.collect::<Fallible<Vec<_>>>()?;
        for piece in &mut copy.pieces {
            let Content::Kernel { code, .. } = &mut piece.content else { continue };
            let mut bindings = code.bindings.to_vec();
            for binding in &mut bindings {
                binding.value = resolved(&binding.value, &known, &mut call)?;
            }
            *code = Rc::new(Code { bindings: bindings.into(), ..**code });
        }
        whole.merge(copy);
    }
    call.give(whole)
}

/// What `name:values` gives to one of `count` copies.
fn nth<'a>(index: &Entry<'a>, number: usize, count: usize) -> Fallible<(&'a str, Value<'a>)> {
    let values = index.value.list()?;
    match index.key {
        Some(key) if values.len() == count => {
            let value = &values[number].value;
            value.number().map(|_| (key.text, value.value.clone()))
        }
        _ => {
            let message = format!("expected a name and {count} values, one for each copy");
            Err(error("bad-binding", index.value.span, &message, "write `[index:range(0 N)]`"))
        }
    }
}

/// An index that is not `known` is left for an `arrayplace` further out.
fn resolved<'a>(
    argument: &Argument<'a>,
    known: &[(&str, Value<'a>)],
    call: &mut Call<'_, 'a>,
) -> Fallible<Argument<'a>> {
    call.evaluator.spend(1, call.span)?;
    let Argument { value: Value::Pending(pending), span } = argument else {
        return Ok(argument.clone());
    };
    let value = match &**pending {
        Pending::Index(name) => {
            known.iter().find(|it| it.0 == *name).map_or(&argument.value, |it| &it.1).clone()
        }
        Pending::Binary { operator, operands: [a, b], .. } => {
            apply(*operator, [resolved(a, known, call)?, resolved(b, known, call)?], *span)?
        }
    };
    Ok(Argument { value, span: *span })
}
