//! Mistakes that the hardware goes along with. So does the simulator, but it says so.

use std::ops::RangeInclusive;

use fabricscope_isa::{ObjectId, Pc};
use fabricscope_number::Scalar;

use super::Turn;

impl Turn<'_, '_> {
    #[inline]
    pub(super) fn check_bounds(
        &mut self,
        pc: Pc,
        object: ObjectId,
        words: RangeInclusive<i64>,
        writes: bool,
    ) {
        let (kernel, meant) = (self.kernel, self.kernel.object(object));
        if meant.covers(*words.start(), *words.end()) {
            return;
        }
        let pe = self.network.pe(self.id);
        self.tick.notices.warn("out-of-bounds", Some(kernel.instruction(pc).span), &|| {
            let start = i64::from(meant.address.0);
            let stray = match *words.start() {
                first if first < start => first,
                first => first.max(start + i64::from(meant.words)),
            };
            let verb = if writes { "writes" } else { "reads" };
            let mut message = format!("{pe} {verb} outside `{}`", meant.name);
            if let Some(other) = kernel.objects.iter().find(|other| other.covers(stray, stray)) {
                message += &format!(", in `{}`", other.name);
            }
            (message, "check the indices and the loop's range against the array's size")
        });
    }

    #[inline]
    pub(super) fn check_width(&mut self, input: u8, read_as: Scalar, pc: Pc) {
        let sent_as = self.network.sent_as(self.id, input);
        let Some(sent_as) = sent_as.filter(|it| it.words() != read_as.words()) else { return };
        let (pe, socket) =
            (self.network.pe(self.id), &self.kernel.inputs[usize::from(input)].socket);
        self.tick.notices.warn("width-mismatch", Some(self.kernel.instruction(pc).span), &|| {
            let [sent, read] = [sent_as, read_as].map(|ty| 16 * ty.words());
            let message = format!(
                "{pe} reads {read} bits from `{socket}`, where a {sent}-bit `{sent_as}` was sent"
            );
            (message, "receive the value as the type that it was sent as, and then convert it")
        });
    }
}
