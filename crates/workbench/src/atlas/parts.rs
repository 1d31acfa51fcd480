//! Rectangles of a fabric, each with a history of its own.

use std::sync::Arc;

use fabricscope_analysis::History;
use fabricscope_fabric::{Crossing, Fabric};
use fabricscope_model::{Area, Cycle, Machine};

use super::sparse::SparseWords;
use crate::data::Input;

/// Parts are made of squares with this side. Smaller ones would replay sooner, and log more.
pub const SIDE: u16 = 32;
/// In bytes: the most that one part should take at one cycle, and that all take together.
const PART_BUDGET: usize = 64 << 20;
const PARTS_BUDGET: usize = 96 << 20;
const MAX_PARTS: usize = 4;
const CHECKPOINT_BUDGET: usize = 32 << 20;

pub struct Parts {
    whole: Area,
    bytes_per_pe: usize,
    /// What was written before the run, in order, by the indices of its symbols.
    inputs: Vec<(usize, SparseWords)>,
    /// In pieces, since so long a list could not be moved to grow.
    log: Vec<Vec<Crossing>>,
    /// The first cycle that the log does not cover.
    pub horizon: Cycle,
    /// The last used is last.
    kept: Vec<Part>,
}

struct Part {
    area: Area,
    history: History<Fabric>,
    crossings: Arc<[Crossing]>,
    /// The pieces of the log that those come from.
    pieces: usize,
}

impl Parts {
    pub fn new(fabric: &Fabric, inputs: &[Input]) -> Self {
        let whole = fabric.area();
        let bytes_per_pe = fabric.footprint() / whole.count();
        let inputs =
            inputs.iter().map(|(symbol, words)| (*symbol, SparseWords::new(words))).collect();
        Self { whole, bytes_per_pe, inputs, log: Vec::new(), horizon: Cycle(0), kept: Vec::new() }
    }

    /// Takes over what the fabric has logged, and returns its bytes.
    pub fn log(&mut self, fabric: &mut Fabric) -> usize {
        let mut piece = fabric.take_crossings();
        piece.shrink_to_fit();
        let bytes = size_of_val(&piece[..]);
        self.log.extend((bytes > 0).then_some(piece));
        self.horizon = fabric.cycle();
        bytes
    }

    pub fn bytes_for(&self, area: Area) -> usize {
        self.squares_around(area).count() * self.bytes_per_pe
    }

    pub fn has_room_for(&self, area: Area) -> bool {
        self.bytes_for(area) <= PART_BUDGET
    }

    /// With a PE to spare on each side, so that whatever enters the area is seen to set out.
    fn squares_around(&self, area: Area) -> Area {
        let Area { x, y, width, height } = area.grown(1).intersection(self.whole);
        let (left, bottom) = (x - x % SIDE, y - y % SIDE);
        let (right, top) =
            ((x + width).next_multiple_of(SIDE), (y + height).next_multiple_of(SIDE));
        Area { x: left, y: bottom, width: right - left, height: top - bottom }
            .intersection(self.whole)
    }

    /// That of a part which holds the area, and not much more.
    pub fn history(&mut self, area: Area, whole: &Fabric) -> &mut History<Fabric> {
        let area = self.squares_around(area);
        let serves = |part: &Part| part.area.covers(area) && part.area.count() <= 2 * area.count();
        let mut part = match self.kept.iter().rposition(serves) {
            Some(index) => self.kept.remove(index),
            None => {
                self.make_room(area);
                self.start(area, whole)
            }
        };
        let news = self.log[std::mem::replace(&mut part.pieces, self.log.len())..].iter();
        let news: Vec<_> = news.flatten().filter(|it| it.pierces(part.area)).copied().collect();
        if !news.is_empty() {
            part.crossings = [&part.crossings[..], &news].concat().into();
            part.history.machines().for_each(|it| it.supply(part.crossings.clone()));
        }
        part.history.promise(self.horizon);
        self.kept.push(part);
        &mut self.kept.last_mut().expect("one was just added").history
    }

    fn make_room(&mut self, area: Area) {
        let pes =
            |kept: &[Part]| area.count() + kept.iter().map(|it| it.area.count()).sum::<usize>();
        while !self.kept.is_empty()
            && (self.kept.len() >= MAX_PARTS || pes(&self.kept) * self.bytes_per_pe > PARTS_BUDGET)
        {
            self.kept.remove(0);
        }
    }

    fn start(&self, area: Area, whole: &Fabric) -> Part {
        let mut fabric = whole.part(area);
        for (symbol, words) in &self.inputs {
            let symbol = &whole.image().symbols[*symbol];
            let count = symbol.words_per_pe();
            for (index, pe) in symbol.pes().enumerate().filter(|&(_, pe)| area.contains(pe)) {
                let share: Vec<_> = (0..count).map(|at| words.get(index * count + at)).collect();
                fabric.write_share(symbol, pe, &share);
            }
        }
        let mut history = History::new(fabric);
        history.keep_from_here(CHECKPOINT_BUDGET);
        Part { area, history, crossings: Arc::new([]), pieces: 0 }
    }
}
