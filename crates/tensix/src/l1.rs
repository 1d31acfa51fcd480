//! A core's memory, as the pages that have been put there.

use std::collections::BTreeMap;

use crate::page::Page;

/// A store where nothing has been yet takes memory for at most so many bytes.
const FRESH_BYTES: u32 = 1024;

/// Addresses and lengths of pages are multiples of 4. What was never written is zero.
#[derive(Default)]
pub struct L1 {
    /// By their addresses. None overlap.
    pages: BTreeMap<u32, Page>,
}

impl L1 {
    pub fn write(&mut self, address: u32, page: Page) {
        if let Some(old) = self.pages.get_mut(&address).filter(|old| old.len() == page.len()) {
            *old = page;
            return;
        }
        let end = address + page.len();
        while let Some((start, old)) = self.last_within(address, end) {
            let (old, old_end) = (old.clone(), start + old.len());
            self.pages.remove(&start);
            if start < address {
                self.pages.insert(start, old.part(0, address - start));
            }
            if end < old_end {
                self.pages.insert(end, old.part(end - start, old_end - end));
            }
        }
        self.pages.insert(address, page);
    }

    pub fn read(&self, address: u32, bytes: u32) -> Page {
        let end = address + bytes;
        match self.last_within(address, end) {
            None => return Page::zeros(bytes),
            Some((start, page)) if start <= address && end <= start + page.len() => {
                return page.part(address - start, bytes);
            }
            Some(_) => {}
        }
        let (mut gathered, mut rest) = (vec![0; bytes as usize], end);
        while let Some((start, page)) = self.last_within(address, rest) {
            let (from, to) = (start.max(address), end.min(start + page.len()));
            gathered[(from - address) as usize..(to - address) as usize]
                .copy_from_slice(&page.part(from - start, to - from).bytes());
            rest = from;
        }
        Page::stored(gathered.into())
    }

    /// The address is a multiple of `bytes`, which is 1, 2 or 4.
    pub fn load(&self, address: u32, bytes: u8) -> u32 {
        let found = self.last_within(address, address + 1);
        let word = found.map_or(0, |(start, page)| page.word((address - start) & !3));
        word >> (address % 4 * 8) & mask(bytes)
    }

    pub fn store(&mut self, address: u32, bytes: u8, value: u32) {
        let (shift, found) = (address % 4 * 8, self.pages.range_mut(..=address).next_back());
        let gap = match found {
            Some((&start, page)) if address < start + page.len() => {
                let offset = (address - start) & !3;
                let kept = page.word(offset) & !(mask(bytes) << shift);
                return page.set_word(offset, kept | (value & mask(bytes)) << shift);
            }
            before => before.map_or(0, |(start, page)| start + page.len()),
        };
        let block = address - address % FRESH_BYTES;
        let after = self.pages.range(address..).next().map_or(u32::MAX, |(&start, _)| start);
        let (start, end) = (gap.max(block), after.min(block + FRESH_BYTES));
        self.pages.insert(start, Page::zeros(end - start));
        self.store(address, bytes, value);
    }

    /// The last page with a byte from `from` up to `to`.
    fn last_within(&self, from: u32, to: u32) -> Option<(u32, &Page)> {
        let (&start, page) = self.pages.range(..to).next_back()?;
        (from < to && from < start + page.len()).then_some((start, page))
    }
}

fn mask(bytes: u8) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_an_array(
            steps in prop::collection::vec((0..3u8, 0..700u32, 0..700u32, 1..300u32, any::<u32>()), 1..40),
        ) {
            let (mut l1, mut plain) = (L1::default(), vec![0u8; 4096]);
            for (kind, to, from, words, value) in steps {
                let (at, length) = (to as usize * 4, words as usize * 4);
                match kind {
                    0 => {
                        let page = Page::ramp(value, from, words * 4);
                        plain[at..at + length].copy_from_slice(&page.bytes());
                        l1.write(to * 4, page);
                    }
                    1 => {
                        plain.copy_within(from as usize * 4..from as usize * 4 + length, at);
                        l1.write(to * 4, l1.read(from * 4, words * 4));
                    }
                    _ => {
                        let bytes = 1u8 << (words % 3);
                        let address = to * u32::from(bytes);
                        plain[address as usize..][..bytes.into()]
                            .copy_from_slice(&value.to_le_bytes()[..bytes.into()]);
                        l1.store(address, bytes, value);
                        prop_assert_eq!(l1.load(address, bytes), value & mask(bytes));
                    }
                }
            }
            prop_assert_eq!(l1.read(0, 4096).bytes().into_owned(), plain);
        }
    }
}
