//! Terminals, and the pairs of PEs that a `transport` is to join.

use std::collections::BTreeSet;

use fabricscope_model::Pe;
use fabricscope_source::{Span, did_you_mean};

use crate::builtin::Call;
use crate::evaluator::CENTER;
use crate::limits::{MAX_HEIGHT, MAX_WIDTH};
use crate::palette::ColorId;
use crate::region::{Content, Piece, Region};
use crate::value::Value;
use crate::{Fallible, error};

/// The most pairs that all transports may join: one for each PE of the largest layout.
const MAX_LINKS: usize = (MAX_WIDTH * MAX_HEIGHT) as usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transport<'a> {
    /// The sending terminal and the receiving one, each with where its name is written.
    ends: [(&'a str, Span); 2],
    span: Span,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: (Pe, ColorId),
    pub to: (Pe, ColorId),
    pub span: Span,
}

impl Link {
    /// A route can change its color only within a colorpair.
    pub fn pair(&self) -> Option<((ColorId, ColorId), Span)> {
        let (a, b) = (self.from.1, self.to.1);
        (a != b).then_some(((a.min(b), a.max(b)), self.span))
    }
}

/// The arguments after the color describe the data, and have no bearing on the route.
pub fn terminal<'a>(mut call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let (name, side) = (call.arguments[1].text()?, &call.arguments[3]);
    if !matches!(side.value, Value::Text(CENTER)) {
        return Err(side.is_not("`CENTER`", "a terminal lies at the cores of its region"));
    }
    let color = call.arguments[4].color()?;
    let region = call.region(0)?.covered(&|region| Content::Terminal { name, color, region });
    call.give(region)
}

pub fn transport<'a>(call: Call<'_, 'a>) -> Fallible<Value<'a>> {
    let end =
        |index: usize| call.arguments[index].text().map(|it| (it, call.arguments[index].span));
    let transports = vec![Transport { ends: [end(0)?, end(1)?], span: call.span }];
    call.give(Region { transports, ..Region::default() })
}

/// For a region that lies inside the layout.
pub fn links(region: &Region) -> Fallible<Vec<Link>> {
    let (mut links, mut seen) = (Vec::new(), BTreeSet::new());
    let terminals: Vec<_> = region.pieces.iter().filter_map(Terminal::of).collect();
    for &Transport { ends: [from, to], span } in
        region.transports.iter().filter(|it| seen.insert(**it))
    {
        let room = MAX_LINKS - links.len();
        let (senders, receivers) = (ends(&terminals, from, room)?, ends(&terminals, to, room)?);
        if senders.len() != receivers.len() {
            let (sending, receiving) = (senders.len(), receivers.len());
            let message =
                format!("`{}` has {sending} ends, and `{}` has {receiving}", from.0, to.0);
            return Err(error("bad-transport", span, &message, "each end is joined to one other"));
        }
        links.extend(senders.into_iter().zip(receivers).map(|(from, to)| Link { from, to, span }));
    }
    Ok(links)
}

struct Terminal<'p, 'a> {
    /// With the names of the regions around it.
    name: String,
    color: ColorId,
    piece: &'p Piece<'a>,
}

impl<'p, 'a> Terminal<'p, 'a> {
    fn of(piece: &'p Piece<'a>) -> Option<Self> {
        let Content::Terminal { name, color, ref region } = piece.content else { return None };
        let name = region.as_ref().map_or(name.to_owned(), |region| format!("{region}.{name}"));
        Some(Self { name, color, piece })
    }
}

/// A name may leave out the regions that were put around its own afterwards.
fn ends(
    terminals: &[Terminal],
    (name, span): (&str, Span),
    most: usize,
) -> Fallible<Vec<(Pe, ColorId)>> {
    let is_exact = terminals.iter().any(|it| it.name == name);
    let fits = |it: &&Terminal| match it.name.strip_suffix(name) {
        Some(outer) => outer.is_empty() || !is_exact && outer.ends_with('.'),
        None => false,
    };
    let mut ends = Vec::new();
    for terminal in terminals.iter().filter(fits) {
        let lattice = terminal.piece.footprint.lattice();
        if ends.len() + lattice.count() > most {
            let message = format!("the transports have over {MAX_LINKS} pairs of ends");
            return Err(error("too-many-pieces", span, &message, "paint regular routes as rules"));
        }
        ends.extend(lattice.pes().map(|pe| (pe, terminal.color)));
    }
    if ends.is_empty() {
        let hint = did_you_mean(name, terminals.iter().map(|it| it.name.as_str()));
        let hint = hint.as_deref().unwrap_or("write the region's name, a dot, and the terminal's");
        return Err(error("bad-transport", span, &format!("there is no terminal `{name}`"), hint));
    }
    Ok(ends)
}
