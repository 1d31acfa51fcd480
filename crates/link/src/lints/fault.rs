//! What is amiss at one PE, and the same over many.

use std::collections::BTreeMap;

use fabricscope_model::{Color, Pe, Port};
use fabricscope_source::Span;

use super::MAX_SPOTS;

/// More would only bury the first.
const MAX_FINDINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A socket sends, and no rule takes its color from the core.
    NoWayOut,
    /// A socket receives, and no rule gives its color to the core.
    NoWayIn,
    /// An output leads to no PE, or to one that does not take the color from there.
    DeadEnd,
    /// An output leads to a core that has no socket for the color.
    Unread,
    /// A color comes by a second port, besides the one that its rule takes it from.
    TwoInputs,
    /// Nothing can come by the input that a waiting socket depends on.
    FacesNothing,
    /// A socket's route begins at a core that does not send.
    NoSender,
    NeverOpened,
    OpenedByNumber,
    /// A receive, and the send that has another width.
    Width(Span),
    /// A handler, and the send whose pairs it takes for single values.
    Pairs(Span),
}

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub cause: Cause,
    /// The rule or the transfer at fault.
    pub span: Span,
    pub pe: Pe,
    pub side: Port,
    pub color: Color,
}

/// The faults of one cause, span and color.
pub struct Finding {
    /// The first by row and column.
    pub fault: Fault,
    pub count: usize,
    pub places: Vec<(Pe, Port)>,
}

#[derive(Default)]
pub struct Faults(BTreeMap<(Cause, Span, Color), Finding>);

impl Faults {
    pub fn add(&mut self, fault: Fault) {
        let new = || Finding { fault, count: 0, places: Vec::new() };
        let finding = self.0.entry((fault.cause, fault.span, fault.color)).or_insert_with(new);
        let place = (fault.pe, fault.side);
        if finding.places.len() < MAX_SPOTS {
            if finding.places.contains(&place) {
                return;
            }
            finding.places.push(place);
        }
        finding.count += 1;
        if (fault.pe.y, fault.pe.x) < (finding.fault.pe.y, finding.fault.pe.x) {
            finding.fault = fault;
        }
    }

    pub fn into_findings(self) -> impl Iterator<Item = Finding> {
        self.0.into_values().take(MAX_FINDINGS)
    }
}
