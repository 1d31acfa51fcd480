//! Why a loop is not a hardware vector-step loop, in words.

use fabricscope_source::{Diagnostic, Span};

use crate::lower::stream::Obstacle;

#[derive(Clone, Copy)]
pub enum Cause {
    ForbiddenSocket,
    PerLaneScalar,
    Socket,
    TooLong,
    TooLongForFlags,
    MaxBelowPref,
    WideIndex,
    ScalarCondition,
    ComparedExpression,
    NestedCondition,
    Dependence,
    Statement(Obstacle),
}

impl Cause {
    /// Two causes are errors. For the others, the loop falls back to an ordinary one.
    pub fn diagnostic(self, span: Span) -> Diagnostic {
        let (reason, hint) = self.wording();
        match self {
            Cause::ForbiddenSocket => Diagnostic::error("socket-in-vector-step", span, reason),
            Cause::PerLaneScalar => Diagnostic::error("per-lane-scalar", span, reason),
            _ => {
                let message = format!("this loop runs one element at a time, because {reason}");
                Diagnostic::warning("not-vectorized", span, message)
            }
        }
        .with_hint(hint)
    }

    fn wording(self) -> (&'static str, &'static str) {
        const USE_SCRATCH: &str =
            "do one operation in each statement, and keep its results in a scratch array";
        const RECEIVE_FIRST: &str = "receive into an array first, and send from one afterwards";
        match self {
            Cause::ForbiddenSocket => ("a vector-step loop cannot use a socket", RECEIVE_FIRST),
            Cause::PerLaneScalar => (
                "one scalar would have to serve every element of a step under this `if`",
                "write through an iterator, whose cursor moves for each element that passes",
            ),
            Cause::Socket => (
                "it uses a socket. The original compiler also waits for a whole step's values in a \
                 shorter last step; this one does not",
                RECEIVE_FIRST,
            ),
            Cause::TooLong => {
                ("a step may have at most 63 elements", "lower `pref_len` and `max_len`")
            }
            Cause::TooLongForFlags => (
                "a step with a condition may have at most 32 elements, one for each vector flag",
                "lower `pref_len` and `max_len` to 32",
            ),
            Cause::MaxBelowPref => {
                ("`max_len` is below `pref_len`", "raise `max_len`, or leave it out")
            }
            Cause::WideIndex => {
                ("its index has more than 16 bits", "give the range `xp` or `u16` bounds")
            }
            Cause::ScalarCondition => (
                "it keeps its condition in a scalar. The original compiler gives wrong results for \
                 this; these are right",
                "keep the conditions in a `u1` array that the `vectorize.iter` index runs over",
            ),
            Cause::ComparedExpression => (
                "it compares the result of another operation. The original compiler gives wrong \
                 results for this; these are right",
                USE_SCRATCH,
            ),
            Cause::NestedCondition => (
                "it has a condition under another, and there is one set of vector flags",
                "combine the conditions in a scratch array, ahead of one `if`",
            ),
            Cause::Dependence => (
                "its statements share a cursor or reach each other's elements, so their order matters",
                "give each statement its own iterator, and index what is written the same way throughout",
            ),
            Cause::Statement(Obstacle::IndexAsValue) => (
                "it uses its index as a value, and no descriptor can count",
                "keep the indices in an array, and read them from there",
            ),
            Cause::Statement(Obstacle::NotAnAssignment) => {
                ("this is neither an assignment nor an `if`", "move it out of the loop")
            }
            Cause::Statement(Obstacle::SeveralOperations) => {
                ("this does several operations, or calls a function", USE_SCRATCH)
            }
            Cause::Statement(Obstacle::NoSuchInstruction) => (
                "no vector instruction divides or has 64-bit values",
                "do this statement in a loop of its own",
            ),
            Cause::Statement(Obstacle::IrregularIndex) => (
                "an index here does not move by a fixed stride",
                "index each array with the loop's index or with the `vectorize.iter` index",
            ),
            Cause::Statement(Obstacle::SingleValueWritten) => {
                ("every element writes the same scalar", USE_SCRATCH)
            }
            Cause::Statement(Obstacle::UsedTwice) => ("this uses one iterator twice", USE_SCRATCH),
        }
    }
}
