//! Puts labels on some wavelets during a replay, since the hardware gives them no number.

use std::collections::{BTreeMap, VecDeque};

use fabricscope_model::{Buffer, Pe};

/// Mirrors each buffer that holds a labelled wavelet, from its oldest wavelet to the last such.
pub struct Tags<T>(BTreeMap<(Pe, Buffer), VecDeque<Option<T>>>);

impl<T> Default for Tags<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy> Tags<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, (pe, buffer): (Pe, Buffer), behind: u8) -> Option<T> {
        *self.0.get(&(pe, buffer.whole()))?.get(usize::from(behind))?
    }

    pub fn all_in(&self, (pe, buffer): (Pe, Buffer)) -> impl Iterator<Item = T> {
        self.0.get(&(pe, buffer.whole())).into_iter().flatten().flatten().copied()
    }

    /// Labels the wavelet that has just entered a buffer.
    pub fn set(&mut self, (pe, buffer): (Pe, Buffer), behind: u8, tag: T) {
        let slots = self.0.entry((pe, buffer.whole())).or_default();
        slots.resize(behind.into(), None);
        slots.push_back(Some(tag));
    }

    /// The oldest wavelet has left a buffer.
    pub fn pop(&mut self, (pe, buffer): (Pe, Buffer)) -> Option<T> {
        let key = (pe, buffer.whole());
        let slots = self.0.get_mut(&key)?;
        let tag = slots.pop_front().flatten();
        if slots.is_empty() {
            self.0.remove(&key);
        }
        tag
    }
}
