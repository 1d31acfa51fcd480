//! One kind of PE: its rules by color, and what its kernel does with each color.

use std::collections::BTreeSet;

use fabricscope_carbide::{Colors, RouterAccess, Transfer, TransferKind};
use fabricscope_isa::{Compute, Kernel, Length, Op};
use fabricscope_model::{Color, Port, Position, QueueInfo, Route};
use fabricscope_source::{Span, inserted};

use super::Linked;
use crate::kernels::Build;

pub struct Site<'a> {
    rules: [Option<(&'a Route, Span)>; Color::COUNT],
    pub kernel: Option<&'a Kernel>,
    pub router: RouterAccess,
    /// Those of its sockets that have a color.
    pub uses: Vec<Use<'a>>,
    /// Those that send data, and those that receive.
    pub sends: Vec<Use<'a>>,
    pub receives: Vec<Use<'a>>,
    /// Every position that has an input. Flows look through these on each PE of a wafer.
    pub entries: Vec<Entry>,
    /// The colors of its input queues.
    pub reads: Colors,
    /// The colors of its output queues.
    pub writes: Colors,
    /// The colors that it sends as 16-bit vectors, two values to a wavelet.
    pub packs: Colors,
    /// The colors that the program may route otherwise than the layout does.
    pub unknown: Colors,
}

#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub color: Color,
    pub socket: &'a str,
    pub transfer: &'a Transfer,
    /// The color of the transfer's gate.
    pub gate: Option<Color>,
}

/// A switch position that takes a wavelet.
#[derive(Clone, Copy)]
pub struct Intake<'a> {
    pub color: Color,
    pub route: &'a Route,
    pub index: usize,
}

/// An [`Intake`], with what it takes worked out.
#[derive(Clone, Copy)]
pub struct Entry {
    pub sent: Color,
    pub from: Port,
    pub color: Color,
    pub position: u8,
    pub is_first: bool,
    pub is_only: bool,
}

impl<'a> Site<'a> {
    pub fn new(linked: &Linked<'a>, index: usize) -> Self {
        let tile = &linked.image.tiles[index];
        let mut rules = [None; Color::COUNT];
        for ((color, route), &span) in tile.routes.iter().zip(&linked.rules[index]) {
            rules[usize::from(color.0)] = Some((route, span));
        }
        let colors = |queues: &[QueueInfo]| queues.iter().filter_map(|it| it.color).collect();
        let mut site = Self {
            rules,
            kernel: linked.image.kernel(tile),
            router: RouterAccess::default(),
            uses: Vec::new(),
            sends: Vec::new(),
            receives: Vec::new(),
            entries: Vec::new(),
            reads: colors(&tile.inputs),
            writes: colors(&tile.outputs),
            packs: Colors::NONE,
            unknown: Colors::NONE,
        };
        for (color, _) in &tile.routes {
            let entries = site.positions(*color).filter_map(Intake::entry);
            site.entries.extend(entries);
        }
        let Some(kernel) = tile.kernel else { return site };
        let Build { usage, program, packed_outputs, .. } = &linked.builds[usize::from(kernel)];
        let name = |socket: usize| program.sockets[socket].name.as_str();
        let queues = || tile.inputs.iter().chain(&tile.outputs);
        let color_of = |socket: usize| queues().find(|it| it.socket == name(socket))?.color;
        site.uses.extend(usage.transfers.iter().filter_map(|transfer| {
            let (socket, gate) = (transfer.socket.0, transfer.gate.and_then(|it| color_of(it.0)));
            Some(Use { color: color_of(socket)?, socket: name(socket), transfer, gate })
        }));
        for &used in &site.uses {
            match used.transfer.kind {
                TransferKind::Send(_) => site.sends.push(used),
                _ if used.transfer.is_receive() => site.receives.push(used),
                _ => {}
            }
        }
        site.packs =
            packed_outputs.iter().filter_map(|&at| tile.outputs[usize::from(at)].color).collect();
        site.router = usage.router;
        site.unknown = usage.router.rewrites;
        if usage.router.recolors || queues().any(|queue| queue.color.is_none()) {
            site.unknown = Colors::ALL;
        } else if usage.router.is_mapped {
            // Routes that the layout leaves out may be loaded as data.
            let is_painted = |color: Color| rules[usize::from(color.0)].is_some();
            let unpainted = |&color: &Color| !is_painted(color) && !is_painted(color.partner());
            site.unknown.extend(Colors::ALL.iter().filter(unpainted));
        }
        site
    }

    pub fn rule(&self, color: Color) -> Option<(&'a Route, Span)> {
        self.rules[usize::from(color.0)]
    }

    /// Whether the program may change what becomes of a color's wavelets.
    #[inline]
    pub fn may_reroute(&self, color: Color) -> bool {
        self.unknown.contains(color) || self.unknown.contains(color.partner())
    }

    /// The positions that take a color's wavelets, from whichever port.
    #[inline]
    pub fn intakes(&self, sent: Color) -> impl Iterator<Item = Intake<'a>> {
        [sent, sent.partner()].into_iter().flat_map(move |color| {
            let intakes = self.positions(color);
            intakes.filter(move |intake| intake.position().swap == (color != sent))
        })
    }

    /// The positions that send a color out by a port.
    pub fn outlets(&self, color: Color, port: Port) -> impl Iterator<Item = Intake<'a>> {
        self.positions(color).filter(move |intake| intake.position().outputs.contains(port))
    }

    #[inline]
    pub fn positions(&self, color: Color) -> impl Iterator<Item = Intake<'a>> + use<'a> {
        self.rule(color).into_iter().flat_map(move |(route, _)| {
            (0..route.positions.len()).map(move |index| Intake { color, route, index })
        })
    }
}

impl Intake<'_> {
    #[inline]
    pub fn position(self) -> Position {
        self.route.positions[self.index]
    }

    /// The color that its wavelets come on.
    pub fn sent(self) -> Color {
        if self.position().swap { self.color.partner() } else { self.color }
    }

    fn entry(self) -> Option<Entry> {
        Some(Entry {
            sent: self.sent(),
            from: self.position().input?,
            color: self.color,
            position: self.index as u8,
            is_first: self.index == usize::from(self.route.start),
            is_only: self.route.positions.len() == 1,
        })
    }
}

/// The output queues into which a kernel sends vectors of 16-bit values.
pub fn packed_outputs(kernel: &Kernel) -> BTreeSet<u8> {
    let computes = kernel.code.iter().filter_map(|instruction| match &instruction.op {
        Op::Compute(compute) => Some(compute),
        _ => None,
    });
    let packed = computes.filter(|it| {
        it.result().words() == 1 && !matches!(it.length, Length::Scalar | Length::Fixed(..=1))
    });
    inserted(packed.filter_map(Compute::output))
}
