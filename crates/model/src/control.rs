/// What a control wavelet asks of a router.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Command {
    Nop,
    Advance,
    Reset,
    Teardown,
}

/// The payload of a control wavelet: eight commands, of which a router acts on the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlWord(pub u32);

/// For each command, the lowest bit of its opcode and its filter bit.
const FIELDS: [(u32, u32); 8] =
    [(22, 24), (25, 27), (28, 0), (1, 3), (4, 6), (7, 9), (10, 12), (13, 15)];

impl ControlWord {
    pub fn command(self) -> Command {
        let opcode = self.0 >> FIELDS[0].0 & 3;
        [Command::Nop, Command::Advance, Command::Reset, Command::Teardown][opcode as usize]
    }

    /// Whether the first command keeps the wavelet from the core.
    pub fn is_filtered(self) -> bool {
        self.0 >> FIELDS[0].1 & 1 == 1
    }

    /// The number of the named message that it is, if it holds nothing but a task id.
    pub fn message(self) -> Option<u32> {
        (self.0 & !(0x1f << 16) == 0).then_some(self.0 >> 16)
    }

    /// All eight commands, each with whether it is filtered.
    pub fn commands(self) -> impl Iterator<Item = (Command, bool)> {
        let words = std::iter::successors(Some(self), |word| Some(word.popped()));
        words.take(FIELDS.len()).map(|word| (word.command(), word.is_filtered()))
    }

    /// Without the first command, and with a filtered NOP as the last.
    pub fn popped(self) -> ControlWord {
        let mut word = self.0;
        for (index, &(opcode_at, filter_at)) in FIELDS.iter().enumerate() {
            let (opcode, filter) = match FIELDS.get(index + 1) {
                Some(&(opcode_at, filter_at)) => (self.0 >> opcode_at & 3, self.0 >> filter_at & 1),
                None => (0, 1),
            };
            word &= !(3 << opcode_at | 1 << filter_at);
            word |= opcode << opcode_at | filter << filter_at;
        }
        ControlWord(word)
    }
}

#[cfg(test)]
mod tests {
    use super::Command::*;
    use super::*;

    fn commands(word: u32) -> Vec<(Command, bool)> {
        ControlWord(word).commands().take(4).collect()
    }

    #[test]
    fn published_words_decode() {
        assert_eq!(commands(0x0940_9249), [(Advance, true), (Nop, true), (Nop, true), (Nop, true)]);
        assert_eq!(
            commands(0x2b40_0001),
            [(Advance, true), (Advance, true), (Reset, true), (Nop, false)]
        );
        assert_eq!(commands(0x01c0_0000)[0], (Teardown, true));
    }
}
