use serde::{Deserialize, Serialize};

use crate::{Area, Buffer, Color, Pe, Route, Scalar, SourceLine, tensix};

/// What stays the same throughout a run, for drawing it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The whole fabric. Its low corner is (0, 0).
    pub area: Area,
    /// Whether the fabric is too large to copy, so that its past is looked at a part at a time.
    pub is_vast: bool,
    /// The distinct kinds of PE.
    pub tiles: Vec<Tile>,
    /// An index into `tiles` for each PE of `area`.
    pub tile_indices: Vec<u16>,
    pub kernels: Vec<KernelInfo>,
    /// In the order in which the layout made them.
    pub colors: Vec<ColorInfo>,
    pub symbols: Vec<SymbolInfo>,
    /// The names that [`SourceLine::file`](crate::SourceLine::file) indexes.
    pub files: Vec<String>,
    /// How many wavelets a router holds for each color.
    pub lane_depth: u8,
    /// The cycles before any core begins its program.
    pub startup: u32,
    /// From entering one router to leaving it.
    pub hop_cycles: u8,
    /// The most that a kernel's budget may be, or 0 where the hardware sets no limit.
    pub capacity: Budget,
    /// Whether the machine is the Tensix chip, and not the wafer.
    pub is_tensix: bool,
}

impl Plan {
    pub fn tile(&self, pe: Pe) -> Option<&Tile> {
        Some(&self.tiles[usize::from(self.tile_indices[self.area.index(pe)?])])
    }

    /// What is behind an input or output queue.
    pub fn queue(&self, pe: Pe, buffer: Buffer) -> Option<&QueueInfo> {
        let (queues, id) = match buffer {
            Buffer::Input(id) => (&self.tile(pe)?.inputs, id),
            Buffer::Output(id) => (&self.tile(pe)?.outputs, id),
            Buffer::Lane { .. } => return None,
        };
        queues.iter().find(|queue| queue.id == id)
    }

    /// The color of a buffer's wavelets, as the run begins.
    pub fn color_in(&self, pe: Pe, buffer: Buffer) -> Option<Color> {
        match buffer {
            Buffer::Lane { color, .. } => Some(color),
            queue => self.queue(pe, queue)?.color,
        }
    }

    pub fn color(&self, color: Color) -> Option<&ColorInfo> {
        self.colors.iter().find(|info| info.color == color)
    }

    /// The layout's name for a color, or its number where it has none.
    pub fn color_name(&self, color: Color) -> String {
        self.color(color).map_or_else(|| color.0.to_string(), |info| info.name.clone())
    }

    /// Such as "PE (3, 1)" or "Core 7".
    pub fn name_of(&self, pe: Pe) -> String {
        match tensix::core_at(pe).filter(|_| self.is_tensix) {
            Some(core) => format!("Core {core}"),
            None => pe.to_string(),
        }
    }

    /// A file's number in a [`SourceLine`].
    pub fn file_named(&self, name: &str) -> Option<u32> {
        self.files.iter().position(|file| file == name).map(|index| index as u32)
    }

    /// Such as `block.w:24`.
    pub fn place(&self, line: SourceLine) -> String {
        format!("{}:{}", self.files[line.file as usize], line.line)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// An index into [`Plan::kernels`]. A PE without a kernel only routes.
    pub kernel: Option<u16>,
    pub routes: Vec<(Color, Route)>,
    /// Where the layout paints each of `routes`.
    pub rules: Vec<SourceLine>,
    pub inputs: Vec<QueueInfo>,
    pub outputs: Vec<QueueInfo>,
    /// The names of its FIFOs.
    pub fifos: Vec<String>,
}

impl Tile {
    /// Whether it has neither routes nor queues.
    pub fn is_alone(&self) -> bool {
        self.routes.is_empty() && self.inputs.is_empty() && self.outputs.is_empty()
    }

    pub fn route(&self, color: Color) -> Option<&Route> {
        self.routes.iter().find(|(routed, _)| *routed == color).map(|(_, route)| route)
    }
}

/// A socket's name as a sentence has it. "Waits on in" would not read.
pub fn socket_in_prose(name: &str) -> String {
    let is_word = ["in", "out", "up", "down", "to", "from", "back"].contains(&name);
    format!("{}{name}", if is_word { "socket " } else { "" })
}

/// A queue between a core and its router.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueInfo {
    /// The queue's number in the hardware and the listing.
    pub id: u8,
    pub socket: String,
    /// Absent while the socket is unbound.
    pub color: Option<Color>,
    pub depth: u8,
    /// As the program starts.
    pub filter: Option<crate::Filter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelInfo {
    /// Its file's name without `.w`.
    pub name: String,
    pub budget: Budget,
    /// Whether it has a vector-step loop that the hardware runs.
    pub has_vector_steps: bool,
    /// Whether each input queue also has the storage of the next.
    pub doubles_queues: bool,
    /// What lies in main memory: the variables as declared, and then the rest.
    pub memory: Vec<MemoryRegion>,
}

/// A variable, the frame slots, the task table or the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryRegion {
    pub name: String,
    pub address: u16,
    pub words: u32,
    pub scalar: Scalar,
}

/// A global variable over all the PEs of a region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymbolInfo {
    pub name: String,
    pub scalar: Scalar,
    /// The variable's own dimensions, slowest first.
    pub shape: Vec<(String, u32)>,
    pub pes: u32,
    /// The kernel of its first PE.
    pub kernel: u16,
}

/// How much of a PE a kernel uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub inputs: u32,
    pub outputs: u32,
    pub microthreads: u32,
    pub tasks: u32,
    pub data_words: u32,
    /// Data, frame slots, the task table and code.
    pub total_words: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColorInfo {
    pub color: Color,
    /// The name that the layout gave it.
    pub name: String,
    /// The color that stands for it in a picture: of a colorpair, the one that sockets use.
    pub shown_as: Color,
}
