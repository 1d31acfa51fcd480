//! Sends and receives, and the arms that compete for them.

use fabricscope_model::ControlWord;
use fabricscope_source::{Diagnostic, Span};
use fabricscope_tungsten::checked::{Expr, ExprKind, SocketId, Stmt, StmtKind, Target, VariableId};

use super::{Review, Transfer, TransferKind};
use crate::tree::unbraced;

impl<'p> Review<'_, 'p> {
    pub(super) fn note(&mut self, socket: SocketId, kind: TransferKind, span: Span) {
        let (times, gate) = (self.context.times, self.context.gate);
        let mut transfer = Transfer { socket, kind, span, times, gate, rests: false };
        if transfer.is_receive() && std::mem::take(&mut self.context.may_rest) {
            (transfer.rests, self.context.gate) = (true, Some(socket));
        }
        match self.program.sockets[socket.0].fifo {
            None => self.usage.transfers.push(transfer),
            // Whether a FIFO ever fills or empties is not known, and so nor is what follows it.
            Some(_) => self.context.times = 0,
        }
    }

    pub(super) fn dispatch(
        &mut self,
        socket: SocketId,
        argument: Option<VariableId>,
        body: &'p Stmt,
        span: Span,
    ) -> bool {
        let reads_one = argument.is_some_and(|it| self.program.variables[it.0].words == 1);
        let answers_one = matches!(
            &unbraced(body).kind,
            StmtKind::Assign { target: Target::Socket(_), value }
                if argument.is_none() && value.ty.words() == 1
        );
        self.note(socket, TransferKind::Dispatch { per_value: reads_one || answers_one }, span);
        self.stmt(body)
    }

    /// A constant, or the first value of a variable that nothing writes.
    pub(super) fn control_word(&self, word: &Expr) -> Option<ControlWord> {
        match &word.kind {
            ExprKind::Constant(bits) => Some(ControlWord(*bits as u32)),
            ExprKind::Bitcast(inner) => self.control_word(inner),
            ExprKind::Load(place)
                if place.indices.is_empty() && self.survey.writes(place.variable) == 0 =>
            {
                let initial = &self.program.variables[place.variable.0].initial;
                let words = initial.get(usize::try_from(place.offset).ok()?..)?.get(..2)?;
                Some(ControlWord(word.ty.load(words) as u32))
            }
            _ => None,
        }
    }

    pub(super) fn parallel(&mut self, arms: &'p [Stmt], span: Span) -> bool {
        let runs_in_order =
            self.warnings.iter().any(|it| it.code == "too-many-arms" && it.span == Some(span));
        let (outer, mut goes_on) = (self.context, true);
        let mut earlier: Vec<Transfer> = Vec::new();
        for arm in arms {
            let start = self.usage.transfers.len();
            goes_on &= self.stmt(arm);
            self.context = outer;
            // A handler runs to its end, so its sends stay together.
            let is_handler = self.survey.handler(unbraced(arm)).is_some();
            let mut own = merged(self.usage.transfers[start..].to_vec());
            own.retain(|it| !runs_in_order && it.times > 0 && (it.is_receive() || !is_handler));
            for transfer in &own {
                let queue = |it: &Transfer| (it.socket, it.is_receive());
                if let Some(other) = earlier.iter().find(|it| queue(it) == queue(transfer)) {
                    self.warn(self.shared(transfer, other));
                }
            }
            earlier.extend(own);
        }
        goes_on
    }

    fn shared(&self, transfer: &Transfer, other: &Transfer) -> Diagnostic {
        let name = &self.program.sockets[transfer.socket.0].name;
        let message = match transfer.is_receive() {
            true => format!("two arms receive from `{name}` at once, so either may get each value"),
            false => format!("two arms send on `{name}` at once, so their values may interleave"),
        };
        Diagnostic::warning("shared-socket", transfer.span, message)
            .with_related(other.span, "the other arm")
            .with_hint("put both in one arm, in order, or give each a socket of its own")
    }
}

/// Keeps the first of the transfers that differ only in place, with the times of all.
pub fn merged(transfers: Vec<Transfer>) -> Vec<Transfer> {
    let key = |it: &Transfer| (it.socket, it.kind, it.gate, it.rests, it.times > 0);
    let mut kept: Vec<Transfer> = Vec::new();
    for transfer in transfers {
        match kept.iter_mut().find(|it| key(it) == key(&transfer)) {
            Some(first) => first.times = first.times.saturating_add(transfer.times),
            None => kept.push(transfer),
        }
    }
    kept
}
