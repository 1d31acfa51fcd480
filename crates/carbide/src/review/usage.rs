//! What a kernel does with its sockets and its router, as far as its text shows.

use fabricscope_model::{Color, ControlWord};
use fabricscope_number::Scalar;
use fabricscope_source::Span;
use fabricscope_tungsten::checked::SocketId;

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// Those that can run. Of several that differ only in place, the first stands for all.
    pub transfers: Vec<Transfer>,
    pub router: RouterAccess,
}

#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub socket: SocketId,
    pub kind: TransferKind,
    pub span: Span,
    /// The least number of times that it runs, if nothing holds the program up.
    pub times: u32,
    /// It runs only once this socket has ended the rest of an endless loop.
    pub gate: Option<SocketId>,
    /// It is the first receive of an endless loop, which may well get nothing.
    pub rests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferKind {
    Send(Scalar),
    /// Without its word where that is computed.
    Control(Option<ControlWord>),
    Flip,
    Receive(Scalar),
    /// Takes a whole wavelet. `per_value` if it treats that as one 16-bit value.
    Dispatch {
        per_value: bool,
    },
}

impl Transfer {
    pub fn is_receive(&self) -> bool {
        matches!(self.kind, TransferKind::Receive(_) | TransferKind::Dispatch { .. })
    }
}

/// What a kernel can do to its router through the registers.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouterAccess {
    /// It has a variable at the route registers, into which routes could also be loaded.
    pub is_mapped: bool,
    /// It has a variable at the registers that give queues their colors.
    pub recolors: bool,
    /// The colors whose teardown bit alone it writes.
    pub opens: Colors,
    /// The colors whose routes it writes.
    pub rewrites: Colors,
}

/// A set of colors, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colors(u32);

impl Colors {
    pub const NONE: Colors = Colors(0);
    pub const ALL: Colors = Colors((1 << Color::COUNT) - 1);

    pub const fn contains(self, color: Color) -> bool {
        self.0 >> color.0 & 1 == 1
    }

    /// Returns whether the color is new.
    pub const fn insert(&mut self, color: Color) -> bool {
        let is_new = !self.contains(color);
        self.0 |= 1 << color.0;
        is_new
    }

    pub const fn and(self, other: Colors) -> Colors {
        Colors(self.0 & other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Color> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Color(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

impl Extend<Color> for Colors {
    fn extend<I: IntoIterator<Item = Color>>(&mut self, colors: I) {
        self.0 |= Colors::from_iter(colors).0;
    }
}

impl FromIterator<Color> for Colors {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self(colors.into_iter().fold(0, |bits, color| bits | 1 << color.0))
    }
}
