//! Bytes that DRAM, packets and L1 share until one of them changes any.

use std::borrow::Cow;
use std::rc::Rc;

/// A whole number of 32-bit words.
#[derive(Clone, Debug)]
pub struct Page {
    words: Words,
    bytes: u32,
}

#[derive(Clone, Debug)]
enum Words {
    /// Each is `step` more than the last, so they need no memory.
    Ramp {
        first: u32,
        step: u32,
    },
    Stored {
        store: Rc<[u8]>,
        start: usize,
    },
}

impl Page {
    pub fn ramp(first: u32, step: u32, bytes: u32) -> Self {
        Self { words: Words::Ramp { first, step }, bytes }
    }

    pub fn zeros(bytes: u32) -> Self {
        Self::ramp(0, 0, bytes)
    }

    pub fn stored(store: Rc<[u8]>) -> Self {
        Self { bytes: store.len() as u32, words: Words::Stored { store, start: 0 } }
    }

    pub fn len(&self) -> u32 {
        self.bytes
    }

    pub fn part(&self, offset: u32, bytes: u32) -> Self {
        let words = match &self.words {
            &Words::Ramp { step, .. } => Words::Ramp { first: self.word(offset), step },
            Words::Stored { store, start } => {
                Words::Stored { store: store.clone(), start: start + offset as usize }
            }
        };
        Self { words, bytes }
    }

    /// `offset` is in bytes, and a multiple of 4.
    pub fn word(&self, offset: u32) -> u32 {
        match &self.words {
            Words::Ramp { first, step } => first.wrapping_add(step.wrapping_mul(offset / 4)),
            Words::Stored { store, start } => {
                let at = start + offset as usize;
                u32::from_le_bytes([store[at], store[at + 1], store[at + 2], store[at + 3]])
            }
        }
    }

    pub fn set_word(&mut self, offset: u32, word: u32) {
        if let Words::Stored { store, start } = &mut self.words
            && let Some(own) = Rc::get_mut(store)
        {
            own[*start + offset as usize..][..4].copy_from_slice(&word.to_le_bytes());
        } else {
            *self = Self::stored(self.bytes().into());
            self.set_word(offset, word);
        }
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.words {
            Words::Stored { store, start } => store[*start..][..self.bytes as usize].into(),
            Words::Ramp { .. } => {
                self.offsets().flat_map(|it| self.word(it).to_le_bytes()).collect()
            }
        }
    }

    /// The offset of the first word that is not `wanted(word)` for the same word of `other`, where
    /// `wanted` multiplies and adds.
    pub fn first_difference(&self, other: &Page, wanted: impl Fn(u32) -> u32) -> Option<u32> {
        // Two points fix a line.
        let are_ramps =
            matches!([&self.words, &other.words], [Words::Ramp { .. }, Words::Ramp { .. }]);
        let mut offsets = self.offsets().take(if are_ramps { 2 } else { usize::MAX });
        offsets.find(|&offset| self.word(offset) != wanted(other.word(offset)))
    }

    fn offsets(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.bytes / 4).map(|word| word * 4)
    }
}
