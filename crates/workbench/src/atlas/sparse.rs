//! Words without their zeros. Ghost cells and padding are zeros, and so is half of a short float.

const BLOCK: usize = u128::BITS as usize;

pub struct SparseWords {
    /// For each block, a bit for each word that is kept, and the place of the first of them.
    masks: Vec<u128>,
    starts: Vec<usize>,
    kept: Vec<u16>,
}

impl SparseWords {
    pub fn new(words: &[u16]) -> Self {
        let blocks = words.len().div_ceil(BLOCK);
        let (mut masks, mut starts) = (Vec::with_capacity(blocks), Vec::with_capacity(blocks));
        let mut kept = Vec::with_capacity(words.iter().filter(|&&word| word != 0).count());
        for block in words.chunks(BLOCK) {
            masks.push(block.iter().rfold(0, |mask, &word| mask << 1 | u128::from(word != 0)));
            starts.push(kept.len());
            kept.extend(block.iter().filter(|&&word| word != 0));
        }
        Self { masks, starts, kept }
    }

    pub fn get(&self, index: usize) -> u16 {
        let (block, bit) = (index / BLOCK, 1 << (index % BLOCK));
        let mask = self.masks[block];
        let before = (mask & (bit - 1)).count_ones() as usize;
        if mask & bit == 0 { 0 } else { self.kept[self.starts[block] + before] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_comes_back_and_no_zero_is_kept() {
        let word = |at: u16| if at % 3 == 1 || at > 400 { at } else { 0 };
        let words: Vec<_> = [0; 200].into_iter().chain((0..700).map(word)).collect();
        let sparse = SparseWords::new(&words);
        assert_eq!((0..words.len()).map(|at| sparse.get(at)).collect::<Vec<_>>(), words);
        assert!(!sparse.kept.contains(&0));
    }
}
