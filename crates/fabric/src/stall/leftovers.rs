//! What a run that has finished leaves to be said about its buffers.

use fabricscope_model::Hop;
use fabricscope_source::Diagnostic;

use super::lead::{Lead, Obstacle};
use crate::Fabric;
use crate::core::Need;

/// The PEs that one warning marks on the grid.
const MAX_SPOTS: usize = 64;

impl Fabric {
    /// A warning for each statement whose wavelets lie in buffers.
    pub fn orphan_wavelets(&self) -> Vec<Diagnostic> {
        let mut groups = Vec::new();
        for id in self.network.ids() {
            self.network.wavelets(id, self.now, &mut |hop, span| {
                let index = groups
                    .iter()
                    .position(|(known, _, _, _)| *known == span)
                    .unwrap_or_else(|| {
                        groups.push((span, (id, hop), 0u64, Vec::new()));
                        groups.len() - 1
                    });
                let (_, _, count, pes) = &mut groups[index];
                *count += 1;
                if pes.len() < MAX_SPOTS && pes.last() != Some(&hop.pe) {
                    pes.push(hop.pe);
                }
            });
        }
        let each = groups.into_iter().filter_map(|(span, (id, Hop { buffer, .. }), count, pes)| {
            let (cause, hint) = self.why_unread(self.lead_of_wavelet(id, buffer)?);
            let what = match count {
                1 => "a wavelet from this line was".to_owned(),
                _ => format!("{count} wavelets from this line were"),
            };
            let warning = Diagnostic::warning(
                "orphan-wavelets",
                span,
                format!("{what} never received. {cause}"),
            );
            Some(pes.into_iter().fold(warning.with_hint(hint), |it, pe| it.at(pe.spot())))
        });
        each.collect()
    }

    fn why_unread(&self, lead: Lead) -> (String, &'static str) {
        match self.obstacle(lead) {
            Obstacle::Core(reader, need) => (
                format!(
                    "{} reads no more on {}",
                    self.network.pe(reader),
                    self.socket(reader, need)
                ),
                "make each receiver take as many values as its sender sends",
            ),
            obstacle => (self.blame_route(obstacle), "check that PE's rule for the color"),
        }
    }

    /// A note if a sender waits for a ration that will never be renewed.
    pub(crate) fn starved_of_rations(&self) -> Option<Diagnostic> {
        let (id, pc, need) = self.network.ids().find_map(|id| {
            self.strands(id).into_iter().find_map(|strand| match strand.need? {
                need @ Need::Room { output } if self.network.has_spent_ration(id, output) => {
                    Some((id, strand.pc, need))
                }
                _ => None,
            })
        })?;
        let (pe, socket) = (self.network.pe(id), self.socket(id, need));
        let message = format!(
            "the run finished only because the buffers were large enough: {pe} must get rid of these values on {socket} before their receiver can begin to read them"
        );
        let note =
            Diagnostic::note("relies-on-buffering", self.kernel(id).instruction(pc).span, message);
        Some(
            note.with_hint(
                "more values would hang it; receive while you send, in one `parallel` block",
            )
            .at(pe.spot()),
        )
    }
}
