//! Regions: rectangles, with the rules and kernels that have been put on them.

use std::collections::BTreeMap;
use std::rc::Rc;

use fabricscope_model::{Ports, Route};
use fabricscope_source::Span;

use crate::footprint::{Bounds, Footprint, Motion, Stride};
use crate::limits::{
    MAX_COORDINATE, MAX_HEIGHT, MAX_NAME_BYTES, MAX_PIECES, MAX_REPEATS, MAX_WIDTH,
};
use crate::palette::ColorId;
use crate::rule::Rule;
use crate::transport::Transport;
use crate::value::Entry;
use crate::{Fallible, error};

/// Past this many rectangles, some are taken to meet, since looking is quadratic.
const MOST_COMPARED: usize = 32;

#[derive(Clone, Default)]
pub struct Region<'a> {
    /// Absent when the region is empty.
    pub bounds: Option<Bounds>,
    pub pieces: Vec<Piece<'a>>,
    /// The colorpairs, each with its earlier color first.
    pub pairs: BTreeMap<(ColorId, ColorId), Span>,
    pub transports: Vec<Transport<'a>>,
}

#[derive(Clone)]
pub struct Piece<'a> {
    pub footprint: Footprint<'a>,
    pub content: Content<'a>,
}

#[derive(Clone)]
pub enum Content<'a> {
    /// One of the rectangles that the region is built from, which `paint` and `code` cover.
    Ground {
        region: Option<Rc<str>>,
    },
    Rule {
        color: ColorId,
        route: Route,
        cut: Ports,
        span: Span,
    },
    Kernel {
        code: Rc<Code<'a>>,
        region: Option<Rc<str>>,
    },
    /// Ends for a transport.
    Terminal {
        name: &'a str,
        color: ColorId,
        region: Option<Rc<str>>,
    },
}

pub struct Code<'a> {
    pub kernel: &'a str,
    pub span: Span,
    /// Each has a key, and a color or a number.
    pub bindings: Rc<[Entry<'a>]>,
}

impl<'a> Region<'a> {
    pub fn rectangle(footprint: Footprint<'a>) -> Self {
        let bounds = Some(footprint.bounds());
        let pieces = vec![Piece { footprint, content: Content::Ground { region: None } }];
        Self { bounds, pieces, ..Self::default() }
    }

    /// What it takes to copy the region.
    pub fn weight(&self) -> usize {
        self.pieces.len() + self.pairs.len() + self.transports.len()
    }

    fn ground(&self) -> impl Iterator<Item = (&Footprint<'a>, &Option<Rc<str>>)> {
        self.pieces.iter().filter_map(|piece| match &piece.content {
            Content::Ground { region } => Some((&piece.footprint, region)),
            _ => None,
        })
    }

    pub fn merge(&mut self, other: Region<'a>) {
        self.bounds = self.bounds.into_iter().chain(other.bounds).reduce(Bounds::with);
        self.pieces.extend(other.pieces);
        self.pairs.extend(other.pairs);
        self.transports.extend(other.transports);
    }

    pub fn moved(mut self, motion: Motion) -> Self {
        self.bounds = self.bounds.map(|bounds| bounds.moved(motion));
        for piece in &mut self.pieces {
            piece.footprint.apply(motion);
            let Content::Rule { route, cut, .. } = &mut piece.content else { continue };
            *cut = cut.iter().map(|port| motion.port(port)).collect();
            for position in &mut route.positions {
                position.input = position.input.map(|input| motion.port(input));
                position.outputs = position.outputs.iter().map(|port| motion.port(port)).collect();
            }
        }
        self
    }

    /// Turns or mirrors the region, and puts its low corner back where it was.
    pub fn turned(self, motion: Motion) -> Self {
        let Some(bounds) = self.bounds else { return self };
        let (old, new) = (bounds.low, bounds.moved(motion).low);
        self.moved(Motion { shift: (old.0 - new.0, old.1 - new.1), ..motion })
    }

    pub fn repeated(mut self, stride: Stride<'a>) -> Self {
        if stride.name.is_some() {
            self.bounds = self.bounds.map(|bounds| bounds.repeated(stride));
            self.pieces.iter_mut().for_each(|piece| piece.footprint.repeat(stride));
        }
        self
    }

    pub fn painted(mut self, color: ColorId, rule: &Rule) -> Self {
        let parts = self.ground().flat_map(|(footprint, _)| footprint.split(rule.barred_sides()));
        let piece = |(footprint, cut)| {
            let content = Content::Rule { color, route: rule.on_sides(cut), cut, span: rule.span };
            Piece { footprint, content }
        };
        let pieces: Vec<Piece> = parts.map(piece).collect();
        self.pieces.extend(pieces);
        self
    }

    /// Puts something on each rectangle, given the rectangle's name.
    pub fn covered(mut self, content: &dyn Fn(Option<Rc<str>>) -> Content<'a>) -> Self {
        let piece = |(footprint, region): (&Footprint<'a>, &Option<Rc<str>>)| Piece {
            footprint: footprint.clone(),
            content: content(region.clone()),
        };
        let pieces: Vec<Piece> = self.ground().map(piece).collect();
        self.pieces.extend(pieces);
        self
    }

    pub fn named(mut self, outer: &str, span: Span) -> Fallible<Self> {
        for piece in &mut self.pieces {
            let (Content::Ground { region }
            | Content::Kernel { region, .. }
            | Content::Terminal { region, .. }) = &mut piece.content
            else {
                continue;
            };
            let name = region.as_ref().map_or(outer.to_owned(), |inner| format!("{outer}.{inner}"));
            if name.len() > MAX_NAME_BYTES {
                let message = format!("this makes a name of over {MAX_NAME_BYTES} bytes");
                return Err(error("name-too-long", span, &message, "use fewer or shorter names"));
            }
            *region = Some(name.into());
        }
        Ok(self)
    }

    /// Whether two of its rectangles meet on one of the sides, where `|` would cut a route.
    pub fn has_seam(&self, sides: Ports) -> bool {
        let all: Vec<Bounds> = self.ground().map(|(footprint, _)| footprint.bounds()).collect();
        !sides.is_empty()
            && (all.len() > MOST_COMPARED
                || self.ground().any(|(footprint, _)| footprint.meets_itself(sides))
                || all.iter().any(|one| all.iter().any(|&other| one.meets(other, sides))))
    }

    /// `span` is the call that made the region.
    pub fn check_limits(&self, span: Span) -> Fallible<()> {
        let Some(bounds) = self.bounds else { return Ok(()) };
        let (width, height) = bounds.size();
        check_size(width.into(), height.into(), MAX_HEIGHT, span)?;
        check_coordinate(bounds.low.0.into(), span)?;
        check_coordinate(bounds.low.1.into(), span)?;
        let message = if self.pieces.len() > MAX_PIECES {
            format!("this region has over {MAX_PIECES} rectangles, rules and kernels")
        } else if self.pieces.iter().any(|piece| piece.footprint.repeat_count() > MAX_REPEATS) {
            format!("this region has over {MAX_REPEATS} repeats inside each other")
        } else {
            return Ok(());
        };
        Err(error("too-many-pieces", span, &message, "build it from a few large repeats"))
    }
}

pub fn check_size(width: i64, height: i64, widest: i32, span: Span) -> Fallible<()> {
    if width <= widest.into() && height <= MAX_HEIGHT.into() {
        return Ok(());
    }
    let hint = format!("a layout has at most {MAX_WIDTH} × {MAX_HEIGHT} PEs");
    Err(error("layout-too-large", span, &format!("this takes {width} × {height} PEs"), &hint))
}

pub fn check_coordinate(coordinate: i64, span: Span) -> Fallible<i32> {
    if coordinate.unsigned_abs() <= MAX_COORDINATE as u64 {
        return Ok(coordinate as i32);
    }
    let hint = format!("a layout has at most {MAX_WIDTH} × {MAX_HEIGHT} PEs");
    Err(error("layout-too-large", span, &format!("{coordinate} is far outside any layout"), &hint))
}
