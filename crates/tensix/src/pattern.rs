//! The word of A's and B's that deals a stream's blocks to the movers.

use std::fmt;

use fabricscope_model::tensix::Cpu;

/// Its length, with bit `8 + i` set where letter `i` is B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u32);

impl Pattern {
    pub const LONGEST: u32 = 24;

    pub fn of(word: u32) -> Option<Self> {
        let length = word & 0xff;
        ((1..=Self::LONGEST).contains(&length) && word >> 8 >> length == 0).then_some(Self(word))
    }

    pub fn parse(letters: &str) -> Option<Self> {
        let length = u32::try_from(letters.len()).ok().filter(|&it| it <= Self::LONGEST)?;
        let bits = letters.bytes().rev().try_fold(0, |bits, letter| match letter {
            b'A' => Some(bits << 1),
            b'B' => Some(bits << 1 | 1),
            _ => None,
        })?;
        Self::of(bits << 8 | length)
    }

    pub fn word(self) -> u32 {
        self.0
    }

    pub fn mover(self, block: u32) -> Cpu {
        Cpu::ALL[(self.0 >> 8 >> (block % self.length()) & 1) as usize]
    }

    /// The mover's first block from `from` up to `to`.
    pub fn next_block(self, mover: Cpu, from: u32, to: u32) -> Option<u32> {
        (from..to).take(self.length() as usize).find(|&block| self.mover(block) == mover)
    }

    fn length(self) -> u32 {
        self.0 & 0xff
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.length()).try_for_each(|block| f.write_str(["A", "B"][self.mover(block) as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_and_words_agree() {
        let pattern = Pattern::parse("AAAB").unwrap();
        assert_eq!((pattern.word(), &pattern.to_string()[..]), (4 | 8 << 8, "AAAB"));
        assert_eq!(pattern.next_block(Cpu::MoverB, 4, 99), Some(7));
        assert_eq!(Pattern::parse(&"B".repeat(24)), Pattern::of(0xffff_ff18));
        assert_eq!(["", "ab", "AC", &"A".repeat(25)].map(Pattern::parse), [None; 4]);
        assert_eq!([0, 25, 1 | 2 << 8].map(Pattern::of), [None; 3]);
    }
}
