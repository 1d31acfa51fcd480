//! Mistakes that the hardware goes along with. So does the simulator, but it says so.

use std::ops::RangeInclusive;

use fabricscope_isa::{Address, ObjectId, Pc};
use fabricscope_model::element_name;
use fabricscope_number::Scalar;
use fabricscope_source::Spot;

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
        if meant.is_pointer || meant.covers(*words.start(), *words.end()) {
            return;
        }
        let (pe, memory) = (self.network.pe(self.id), &*self.memory);
        self.tick.warn("out-of-bounds", kernel.instruction(pc).span, &|warning| {
            let start = i64::from(meant.address.0);
            let stray = match *words.start() {
                first if first < start => first,
                first => first.max(start + i64::from(meant.words)),
            };
            let verb = if writes { "writes" } else { "reads" };
            let stray = Address(stray as u16);
            let landing = match kernel.object_at(stray) {
                Some(other) if other.is_variable => {
                    let element = other.element_at(stray);
                    let name = element_name(&other.name, &other.shape, element as usize);
                    let first =
                        usize::from(other.address.0) + (element * other.scalar.words()) as usize;
                    let value = memory.get(first..first + other.scalar.words() as usize);
                    let value = value.map(|words| other.scalar.format(other.scalar.load(words)));
                    let (act, holds) =
                        if writes { ("overwrites", "held") } else { ("gets", "holds") };
                    let value = value.map(|value| format!(", which {holds} {value}"));
                    format!(", in `{}`: it {act} {name}{}", other.name, value.unwrap_or_default())
                }
                Some(other) => format!(", in `{}`", other.name),
                None => format!(", at address {stray}, which no variable has"),
            };
            let count = meant.words / meant.scalar.words();
            warning(format!("{pe} {verb} outside `{}`{landing}", meant.name))
                .about(&meant.name)
                .with_hint(format!(
                    "check the indices and the loop's range: `{}` has room for {count}",
                    meant.name
                ))
                .at(pe.spot())
        });
    }

    #[inline]
    pub(super) fn check_width(&mut self, input: u8, read_as: Scalar, pc: Pc) {
        let sender = self.network.data_sender(self.id, input);
        let Some(sender) = sender.filter(|it| it.scalar.words() != read_as.words()) else { return };
        let (pe, socket) =
            (self.network.pe(self.id), &self.kernel.inputs[usize::from(input)].socket);
        self.tick.warn("width-mismatch", self.kernel.instruction(pc).span, &|warning| {
            let sent_as = sender.scalar;
            let color = self.network.inputs(self.id)[usize::from(input)].color.map(|it| it.0);
            let [sent, read] = [sent_as, read_as].map(|ty| 16 * ty.words());
            warning(format!(
                "{pe} reads {read} bits from `{socket}`, where a {sent}-bit `{sent_as}` was sent"
            ))
            .with_hint("receive the value as the type that it was sent as, and then convert it")
            .with_related(sender.span, format!("sent here as `{sent_as}`"))
            .about(socket)
            .at(Spot { color, ..pe.spot() })
        });
    }
}
