use fabricscope_model::{Command, ControlWord, Pop, Port, Ports, Position, Route, SwitchState};

/// One color's route in one router, as it stands.
///
/// The input switch moves as a control wavelet enters and the output switch as it leaves, so the
/// wavelets ahead of it keep to the old route and those behind it take the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    pub state: SwitchState,
    ring: bool,
    pop: Pop,
}

const CLOSED_BIT: u16 = 1 << 15;
const RING_BIT: u16 = 1 << 12;
const POP_ON_ADVANCE_BIT: u16 = 1 << 14;
/// The real place of this bit is not public.
const SWAP_BIT: u16 = 1 << 8;
const NO_INPUT: u16 = 5;

impl Switch {
    pub fn new(route: Option<&Route>) -> Self {
        let (ring, pop) = route.map_or((false, Pop::Never), |route| (route.ring, route.pop));
        Self { state: SwitchState::initial(route), ring, pop }
    }

    pub fn enter(&mut self, command: Command) {
        self.state.input_at = self.moved(self.state.input_at, command);
        self.state.closed |= command == Command::Teardown;
    }

    pub fn leave(&mut self, command: Command) {
        self.state.output_at = self.moved(self.state.output_at, command);
    }

    /// A control wavelet as it leaves this router.
    pub fn passed_on(&self, word: ControlWord) -> ControlWord {
        let command = word.command();
        let advances = command == Command::Advance
            && self.moved(self.state.output_at, command) != self.state.output_at;
        let pops = match self.pop {
            Pop::Never => false,
            Pop::Always => true,
            Pop::OnAdvance => advances,
            Pop::OnAdvanceOrNop => advances || command == Command::Nop,
        };
        if pops { word.popped() } else { word }
    }

    fn moved(&self, from: u8, command: Command) -> u8 {
        match command {
            Command::Advance if from + 1 < self.state.count => from + 1,
            Command::Advance if self.ring => 0,
            Command::Reset => 0,
            _ => from,
        }
    }

    /// The color's configuration register, and then its two switch registers.
    pub fn registers(&self) -> [u16; 3] {
        let [first, second, third, fourth] = self.state.positions.map(encode);
        let flag = |set: bool, bit: u16| if set { bit } else { 0 };
        let pops = matches!(self.pop, Pop::OnAdvance | Pop::OnAdvanceOrNop);
        [
            first | flag(self.state.closed, CLOSED_BIT),
            second | flag(self.ring, RING_BIT) | flag(pops, POP_ON_ADVANCE_BIT),
            third & 0xff | fourth << 8,
        ]
    }

    /// Writes one of [`Switch::registers`].
    pub fn set_register(&mut self, register: usize, word: u16) {
        match register {
            0 => {
                self.state.positions[0] = decode(word);
                self.state.closed = word & CLOSED_BIT != 0;
                return;
            }
            1 => {
                self.state.positions[1] = decode(word);
                self.ring = word & RING_BIT != 0;
                self.pop = if word & POP_ON_ADVANCE_BIT != 0 { Pop::OnAdvance } else { Pop::Never };
            }
            _ => {
                self.state.positions[2..].copy_from_slice(&[decode(word & 0xff), decode(word >> 8)])
            }
        }
        let used =
            self.state.positions[1..].iter().take_while(|&&later| later != Position::default());
        self.state.count = 1 + used.count() as u8;
    }
}

fn encode(position: Position) -> u16 {
    let input = position.input.map_or(NO_INPUT, |port| port as u16);
    u16::from(position.outputs.0) | input << 5 | if position.swap { SWAP_BIT } else { 0 }
}

fn decode(word: u16) -> Position {
    Position {
        input: Port::ALL.get(usize::from(word >> 5 & 7)).copied(),
        outputs: Ports(word as u8 & 0x1f),
        swap: word & SWAP_BIT != 0,
    }
}
