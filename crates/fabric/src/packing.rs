//! A state in less room: it leaves out what is idle, and what is as it was when the run began.

use std::sync::Arc;

use fabricscope_model::Machine;

use crate::Fabric;
use crate::core::PackedCores;
use crate::network::PackedNetwork;

pub struct Packed {
    /// Without the arrays that the other two stand for.
    rest: Fabric,
    network: PackedNetwork,
    cores: PackedCores,
}

impl Packed {
    pub(crate) fn new(mut fabric: Fabric, start: &Fabric) -> Self {
        // A part's log keeps growing, so only the start holds it.
        fabric.supply(Arc::new([]));
        let (network, cores) =
            (fabric.network.pack(&start.network), fabric.cores.pack(&start.cores));
        Self { rest: fabric, network, cores }
    }

    pub(crate) fn unpack(&self, start: &Fabric) -> Fabric {
        let mut fabric = self.rest.clone();
        fabric.network.unpack(&self.network, &start.network);
        fabric.cores.unpack(&self.cores, &start.cores);
        start.network.borders.replayed().inspect(|&log| fabric.supply(log.clone()));
        fabric
    }

    pub(crate) fn footprint(&self) -> usize {
        self.rest.footprint() + self.network.footprint() + self.cores.footprint()
    }
}

/// An array, as those of its groups of `GROUP` elements that differ from another's.
pub struct Changes<T, const GROUP: usize = 1> {
    has_changed: Vec<bool>,
    elements: Vec<T>,
}

impl<T: Copy + PartialEq, const GROUP: usize> Changes<T, GROUP> {
    pub fn new(mut elements: Vec<T>, original: &[T]) -> Self {
        let (mut has_changed, mut kept) = (vec![false; original.len().div_ceil(GROUP)], 0);
        for (index, was) in original.chunks(GROUP).enumerate() {
            let group = index * GROUP..index * GROUP + was.len();
            if elements[group.clone()] != *was {
                has_changed[index] = true;
                elements.copy_within(group, kept);
                kept += was.len();
            }
        }
        // Shrinking in place would leave gaps that are too small for the next whole array.
        Self { has_changed, elements: elements[..kept].to_vec() }
    }

    pub fn applied_to(&self, original: &[T]) -> Vec<T> {
        let (mut elements, mut changes) = (original.to_vec(), self.elements.chunks(GROUP));
        for (group, &has_changed) in elements.chunks_mut(GROUP).zip(&self.has_changed) {
            if has_changed && let Some(change) = changes.next() {
                group.copy_from_slice(change);
            }
        }
        elements
    }

    pub fn footprint(&self) -> usize {
        self.has_changed.len() + size_of_val(&self.elements[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changed_groups_are_kept_and_the_last_may_be_short() {
        let (original, changed) = ([0u8; 7], [0, 1, 0, 0, 0, 0, 2]);
        let changes = Changes::<_, 3>::new(changed.to_vec(), &original);
        assert_eq!(changes.elements, [0, 1, 0, 2]);
        assert_eq!(changes.applied_to(&original), changed);
    }
}
