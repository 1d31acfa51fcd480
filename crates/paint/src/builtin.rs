//! The built-in functions.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use fabricscope_model::Color;
use fabricscope_source::{Diagnostic, Span};

use crate::evaluator::Evaluator;
use crate::footprint::{Footprint, Motion, Point, Stride};
use crate::limits::MAX_HEIGHT;
use crate::operator::order;
use crate::region::{Code, Content, Region, check_coordinate, check_size};
use crate::value::{Argument, Value};
use crate::{Fallible, array, error, transport};

pub struct Builtin {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    /// Its parameters, for messages.
    pub usage: &'static str,
    pub run: Run,
}

type Run = for<'a> fn(Call<'_, 'a>) -> Fallible<Value<'a>>;

const fn builtin(
    name: &'static str,
    arity: RangeInclusive<usize>,
    usage: &'static str,
    run: Run,
) -> Builtin {
    Builtin { name, arity, usage, run }
}

/// Has as many arguments as the built-in's arity allows.
pub struct Call<'c, 'a> {
    pub evaluator: &'c mut Evaluator<'a>,
    pub arguments: &'c [Argument<'a>],
    pub span: Span,
}

const ANY: usize = usize::MAX;
const RIGHT: Point = (1, 0);
const UP: Point = (0, 1);
const LEFT: Point = (-1, 0);
const DOWN: Point = (0, -1);

pub const BUILTINS: &[Builtin] = &[
    builtin("min", 1..=ANY, "a b …", |call| extreme(call, Ordering::Less)),
    builtin("max", 1..=ANY, "a b …", |call| extreme(call, Ordering::Greater)),
    builtin("setif", 3..=3, "condition a b", setif),
    builtin("color", 0..=1, "", color),
    builtin("colorpair", 3..=3, "region a b", colorpair),
    builtin("rect", 4..=6, "x y w h", rect),
    builtin("tile", 0..=2, "x y", tile),
    builtin("union", 0..=ANY, "a b …", |call| stack(call, (0, 0))),
    builtin("hstack", 0..=ANY, "a b …", |call| stack(call, RIGHT)),
    builtin("vstack", 0..=ANY, "a b …", |call| stack(call, UP)),
    builtin("hstackrep", 2..=4, "region count gap 'x", |call| repeat(call, RIGHT)),
    builtin("vstackrep", 2..=4, "region count gap 'y", |call| repeat(call, UP)),
    builtin("place", 3..=3, "region x y", place),
    builtin("name", 2..=2, "region 'name", name),
    builtin("hflip", 1..=1, "region", |call| turn(call, LEFT, UP)),
    builtin("vflip", 1..=1, "region", |call| turn(call, RIGHT, DOWN)),
    builtin("rotate", 2..=2, "region R90", rotate),
    builtin("paint", 3..=3, "region color [L>C]", paint),
    builtin("code", 2..=3, "region 'kernel [name:value …]", code),
    builtin("range", 2..=2, "first end", array::range),
    builtin("arrayplace", 2..=3, "region rows [index:values]", array::place),
    builtin("terminal", 5..=8, "region 'name 'data CENTER color [n] [n] 1", transport::terminal),
    builtin("transport", 2..=3, "'from.name 'to.name 'name", transport::transport),
];

impl<'a> Call<'_, 'a> {
    /// A copy to work on: regions are values.
    pub fn region(&mut self, index: usize) -> Fallible<Region<'a>> {
        let region = self.arguments[index].region()?;
        self.evaluator.spend(region.weight(), self.span)?;
        Ok(region.clone())
    }

    pub fn give(self, region: Region<'a>) -> Fallible<Value<'a>> {
        region.check_limits(self.span)?;
        self.evaluator.spend(region.weight(), self.span)?;
        Ok(Value::Region(Rc::new(region)))
    }

    fn point(&self, index: usize) -> Fallible<Point> {
        let coordinate = |at: &Argument| check_coordinate(at.integer()?, at.span);
        Ok((coordinate(&self.arguments[index])?, coordinate(&self.arguments[index + 1])?))
    }
}

fn count(argument: &Argument, what: &str) -> Fallible<i64> {
    match argument.integer()? {
        count @ 0.. => Ok(count),
        count => {
            let hint = "`max(0 n)` gives an empty region where `n` is negative";
            Err(error("negative-count", argument.span, &format!("this {what} is {count}"), hint))
        }
    }
}

fn extreme<'a>(call: Call<'_, 'a>, better: Ordering) -> Fallible<Value<'a>> {
    let mut best = &call.arguments[0];
    for argument in call.arguments {
        if order(argument, best)? == Some(better) {
            best = argument;
        }
    }
    Ok(best.value.clone())
}

fn setif<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let chosen = if call.arguments[0].is_true()? { 1 } else { 2 };
    Ok(call.arguments[chosen].value.clone())
}

fn color<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let fixed = call.arguments.first().map(color_number).transpose()?;
    if let Some(Color(number)) = fixed {
        let note =
            Diagnostic::note("fixed-color", call.span, format!("this color is fixed at {number}"));
        call.evaluator.remark(note.with_hint("`color()` will do unless a kernel uses the number"));
    }
    Ok(Value::Color(call.evaluator.palette.create(fixed, call.span)))
}

fn color_number(argument: &Argument) -> Fallible<Color> {
    let number = argument.integer()?;
    if (0..Color::COUNT as i64).contains(&number) {
        return Ok(Color(number as u8));
    }
    Err(error("bad-color", argument.span, &format!("there is no color {number}"), "choose 0 to 23"))
}

fn colorpair<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let mut region = call.region(0)?;
    let (a, b) = (call.arguments[1].color()?, call.arguments[2].color()?);
    if a == b {
        let message = "a color cannot be its own partner";
        return Err(error("bad-colorpair", call.span, message, "make a second color"));
    }
    region.pairs.insert((a.min(b), a.max(b)), call.span);
    call.give(region)
}

fn rect<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let (origin, arguments) = (call.point(0)?, call.arguments);
    let (width, height) = (count(&arguments[2], "width")?, count(&arguments[3], "height")?);
    let name = |index: usize| arguments.get(index).map(Argument::text).transpose();
    check_size(width, height, MAX_HEIGHT, call.span)?;
    let columns = Stride::new(name(4)?, width as i32, RIGHT);
    let rows = Stride::new(name(5)?, height as i32, UP);
    let footprint = (width * height > 0).then(|| Footprint::new(origin, columns, rows));
    call.give(footprint.map(Region::rectangle).unwrap_or_default())
}

fn tile<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let origin = match call.arguments {
        [] => (0, 0),
        [_, _] => call.point(0)?,
        _ => {
            let message = "`tile` takes both coordinates or none";
            return Err(error("argument-count", call.span, message, "write `tile(x y)`"));
        }
    };
    let (columns, rows) = (Stride::new(None, 1, RIGHT), Stride::new(None, 1, UP));
    call.give(Region::rectangle(Footprint::new(origin, columns, rows)))
}

/// Shifts each part along `direction` to where those before it end. A union has no direction.
fn stack<'a>(mut call: Call<'_, 'a>, direction: Point) -> Fallible<Value<'a>> {
    let mut whole = Region::default();
    for index in 0..call.arguments.len() {
        let mut part = call.region(index)?;
        if let (Some(before), Some(own)) = (whole.bounds, part.bounds) {
            let gap = (before.high.0 - own.low.0, before.high.1 - own.low.1);
            part = part.moved(Motion::by((gap.0 * direction.0, gap.1 * direction.1)));
        }
        whole.merge(part);
        let (width, height) = whole.bounds.map_or((0, 0), |bounds| bounds.size());
        check_size(width.into(), height.into(), MAX_HEIGHT, call.span)?;
    }
    call.give(whole)
}

fn repeat<'a>(mut call: Call<'_, 'a>, direction: Point) -> Fallible<Value<'a>> {
    let (unit, copies) = (call.region(0)?, count(&call.arguments[1], "count")?);
    let (gap, name) = match &call.arguments[2..] {
        [] => (0, None),
        [Argument { value: Value::Text(name), .. }] => (0, Some(*name)),
        [gap, name @ ..] => (count(gap, "gap")?, name.first().map(Argument::text).transpose()?),
    };
    let Some((width, height)) = unit.bounds.filter(|_| copies > 0).map(|unit| unit.size()) else {
        return call.give(Region { bounds: None, pieces: Vec::new(), ..unit });
    };
    let gap = check_coordinate(gap, call.span)?;
    let step = ((width + gap) * direction.0, (height + gap) * direction.1);
    let extent =
        |own: i32, step: i32| (copies - 1).saturating_mul(step.into()).saturating_add(own.into());
    check_size(extent(width, step.0), extent(height, step.1), MAX_HEIGHT, call.span)?;
    call.give(unit.repeated(Stride::new(name, copies as i32, step)))
}

fn place<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let region = call.region(0)?.moved(Motion::by(call.point(1)?));
    call.give(region)
}

fn name<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let region = call.region(0)?.named(call.arguments[1].text()?, call.span)?;
    call.give(region)
}

fn turn<'a>(mut call: Call<'_, 'a>, right: Point, up: Point) -> Fallible<Value<'a>> {
    let region = call.region(0)?.turned(Motion { right, up, shift: (0, 0) });
    call.give(region)
}

fn rotate<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let angle = &call.arguments[1];
    match angle.integer()?.rem_euclid(360) {
        0 => turn(call, RIGHT, UP),
        90 => turn(call, UP, LEFT),
        180 => turn(call, LEFT, DOWN),
        270 => turn(call, DOWN, RIGHT),
        _ => {
            let message = "a region turns only by right angles";
            Err(error("bad-angle", angle.span, message, "write `R90`, `R180` or `R270`"))
        }
    }
}

fn paint<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let (region, color, rule) =
        (call.region(0)?, call.arguments[1].color()?, call.arguments[2].rule()?);
    if region.has_seam(rule.barred_sides()) {
        let message =
            "the bar `|` acts on each rectangle, so this rule also breaks where they meet";
        let warning = Diagnostic::warning("edge-rule-on-union", rule.span, message);
        call.evaluator.remark(warning.with_hint("paint it on one `rect` that covers them all"));
    }
    call.give(region.painted(color, rule))
}

fn code<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let (region, name) = (call.region(0)?, &call.arguments[1]);
    let bindings =
        call.arguments.get(2).map(Argument::list).transpose()?.cloned().unwrap_or_default();
    call.evaluator.spend(bindings.len(), call.span)?;
    let mut keys = BTreeSet::new();
    for entry in bindings.iter() {
        let Argument { value, span } = &entry.value;
        let Some(key) = entry.key else {
            return Err(error("bad-binding", *span, "this binds no name", "write `name:value`"));
        };
        if !keys.insert(key.text) {
            let message = format!("`{}` is bound twice", key.text);
            return Err(error("bad-binding", key.span, &message, "remove one of the two"));
        }
        if !matches!(
            value,
            Value::Color(_) | Value::Integer(_) | Value::Float(_) | Value::Pending(_)
        ) {
            let message = format!("a kernel cannot be given {}", value.describe());
            return Err(error("param-type", *span, &message, "bind a color or a number"));
        }
    }
    let code = Rc::new(Code { kernel: name.text()?, span: name.span, bindings });
    call.give(region.covered(&|region| Content::Kernel { code: Rc::clone(&code), region }))
}
