//! What a kernel asks of the chip that it runs on.

/// A `TensorAccessor`: page `p` lies in bank `p % 8`, at `address + p / 8 * page_bytes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accessor {
    pub address: u32,
    pub page_bytes: u32,
}

/// A `km::Stream`, as the kernel made it. Nothing in it has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    pub is_write: bool,
    pub tensor: Accessor,
    pub first_tile: u32,
    pub tiles: u32,
    pub block_tiles: u32,
    pub repetitions: u32,
    /// The circular buffers of mover A and of mover B.
    pub halves: [u32; 2],
    /// The pattern's length, with bit `8 + i` set where letter `i` is B.
    pub pattern: u32,
}

/// A `km_command_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    pub handler: u32,
    /// The group's first core, and its number of cores.
    pub first: u32,
    pub count: u32,
    pub arguments: [u32; 10],
}

/// A kernel stays at a call until the chip resumes it, with the call's result or with 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call {
    /// `run` waits for a [`Command`], or for the host to stop the program.
    NextCommand,
    /// The handler has returned; with `false`, if it gave up.
    EndCommand {
        gave_up: bool,
    },
    /// Gives 1, or 0 if it gave up.
    Move(Vec<Stream>),
    ReadTile {
        tensor: Accessor,
        page: u32,
        l1: u32,
    },
    WriteTile {
        tensor: Accessor,
        page: u32,
        l1: u32,
    },
    ReadBarrier,
    WriteBarrier,
    /// Waits until the writes have left L1.
    WritesFlushed,
    ReserveBack {
        buffer: u32,
        pages: u32,
    },
    PushBack {
        buffer: u32,
        pages: u32,
    },
    WaitFront {
        buffer: u32,
        pages: u32,
    },
    PopFront {
        buffer: u32,
        pages: u32,
    },
    /// Gives the L1 address of the oldest page.
    ReadPointer {
        buffer: u32,
    },
    /// Gives the L1 address of the next free page.
    WritePointer {
        buffer: u32,
    },
    /// Gives the bytes of one of the buffer's pages.
    TileSize {
        buffer: u32,
    },
    /// Gives the core's number.
    Core,
    /// Gives 1, 2 or 4 bytes of L1, extended with zeros.
    Load {
        address: u32,
        bytes: u8,
    },
    Store {
        address: u32,
        bytes: u8,
        value: u32,
    },
}
