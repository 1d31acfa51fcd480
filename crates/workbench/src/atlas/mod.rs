//! The past of a fabric that is too large to copy: coarse pictures of all of it, and the means to
//! run any part of it again.

mod parts;
mod reel;
mod sparse;

use std::cmp::Reverse;

use fabricscope_analysis::History;
use fabricscope_fabric::Fabric;
use fabricscope_model::{
    Area, Cycle, Field, FieldRequest, Glance, Machine, Sampling, Window, WindowRequest, with_commas,
};
use fabricscope_source::{Diagnostic, sort_by_key};

use self::parts::{Parts, SIDE};
use self::reel::Reel;
use crate::data::Input;
use crate::field;

/// In bytes.
const LOG_BUDGET: usize = 256 << 20;
const OVERVIEWS: usize = 384;
/// Between two overviews at first. A sample costs about as much as two units of work.
const WORK_PER_SAMPLE: u64 = 8;
/// Where little happens, overviews come after so many cycles, and cost so many times the run's work.
const CYCLES_PER_OVERVIEW: u64 = 64;
const MOST_OVERHEAD: u64 = 4;
/// Values are kept less often, and of the symbols that have the most PEs.
const SNAPSHOTS: usize = 32;
const SYMBOLS_IN_SNAPSHOT: usize = 6;
const SNAPSHOT_SIDE: u32 = 256;

/// Takes a fabric that is about to start, and what has been written to it.
pub type StartAtlas = fn(&mut Fabric, &[Input]) -> Box<dyn Atlas>;

/// A trait, so that a page fetches this code only for a run that needs it.
pub trait Atlas {
    /// Advances the history, and keeps what is needed of it. Warns when the log is full.
    fn follow(&mut self, run: &mut History<Fabric>, until: Cycle, work: u64) -> Option<Diagnostic>;

    /// The last cycle that parts can be taken to.
    fn horizon(&self) -> Cycle;

    /// What replaying an area takes, and whether that is little enough to do at every turn.
    fn bytes_for(&self, area: Area) -> usize;
    fn has_room_for(&self, area: Area) -> bool;

    fn part(&mut self, area: Area, whole: &Fabric) -> &mut History<Fabric>;

    /// The whole fabric from far out, for the stretch of cycles in which the request begins.
    fn overview(&self, request: WindowRequest, whole: &Fabric) -> Window;

    /// A symbol's values, coarsely, at the last time that they were kept.
    fn snapshot(&self, request: FieldRequest) -> Option<Field>;
}

pub fn start_atlas(fabric: &mut Fabric, inputs: &[Input]) -> Box<dyn Atlas> {
    fabric.log_crossings(SIDE);
    let (sampling, pes) = (Sampling::of(fabric.area()), fabric.area().count() as u64);
    let mut archive = Archive {
        parts: Parts::new(fabric, inputs),
        room_in_log: Some(LOG_BUDGET),
        sampling,
        progress: 0,
        overviews: Reel::new(OVERVIEWS, WORK_PER_SAMPLE * sampling.count() as u64),
        snapshots: Reel::new(SNAPSHOTS, WORK_PER_SAMPLE * (2 * pes).max(1 << 20)),
    };
    archive.take_pictures(fabric);
    Box::new(archive)
}

struct Archive {
    parts: Parts,
    room_in_log: Option<usize>,
    sampling: Sampling,
    /// By which pictures are spaced: the work so far, with some more for each cycle.
    progress: u64,
    overviews: Reel<Vec<Glance>>,
    snapshots: Reel<Vec<Field>>,
}

impl Archive {
    /// A sample with an empty router shows the traffic of a PE that it stands for, or a thin line
    /// of wavelets would pass between the samples unseen.
    fn glances(sampling: Sampling, fabric: &Fabric) -> Vec<Glance> {
        let mut glances: Vec<_> = sampling.pes().map(|pe| fabric.glance(pe)).collect();
        fabric.occupied_routers(&mut |pe| {
            let sample = sampling.index(pe).map(|index| &mut glances[index]);
            if let Some(sample) = sample.filter(|it| it.wavelets() == 0) {
                *sample = sample.with_router_of(fabric.glance(pe));
            }
        });
        glances
    }

    fn take_pictures(&mut self, fabric: &mut Fabric) {
        let (now, image) = (fabric.cycle(), fabric.image().clone());
        // A glance tells of the cycle that has just ended.
        self.overviews.take_if_due(now - 1, self.progress, || Self::glances(self.sampling, fabric));
        self.snapshots.take_if_due(now, self.progress, || {
            let mut symbols: Vec<_> = image.symbols.iter().collect();
            sort_by_key(&mut symbols, |it| Reverse(it.pe_count()));
            let largest = symbols.into_iter().take(SYMBOLS_IN_SNAPSHOT);
            largest.map(|symbol| field::sketch(fabric, symbol, SNAPSHOT_SIDE)).collect()
        });
    }

    fn log(&mut self, fabric: &mut Fabric) -> Option<Diagnostic> {
        self.room_in_log = self.room_in_log?.checked_sub(self.parts.log(fabric));
        self.room_in_log.is_none().then(|| {
            fabric.stop_logging();
            let cycle = with_commas(fabric.cycle().0.into());
            let message = format!(
                "from cycle {cycle} until its last, this run can be seen only from far out"
            );
            Diagnostic::warning("detail-not-kept", None, message)
                .with_hint("to look closely at every cycle, use fewer PEs or send fewer wavelets")
        })
    }
}

impl Atlas for Archive {
    fn follow(&mut self, run: &mut History<Fabric>, until: Cycle, work: u64) -> Option<Diagnostic> {
        let (enough, mut warning) = (run.work().saturating_add(work), None);
        while run.work() < enough && run.end() < until && !run.head().has_stopped() {
            let (samples, work, cycle) = (self.sampling.count() as u64, run.work(), run.end());
            run.advance(until, (enough - work).min(samples / 2));
            warning = warning.or(self.log(run.head()));
            let (work, cycles) = (run.work() - work, u64::from(run.end().0 - cycle.0));
            let for_cycles = cycles * samples * WORK_PER_SAMPLE / CYCLES_PER_OVERVIEW;
            self.progress += work + for_cycles.min(MOST_OVERHEAD * WORK_PER_SAMPLE / 2 * work);
            self.take_pictures(run.head());
        }
        warning
    }

    fn horizon(&self) -> Cycle {
        self.parts.horizon
    }

    fn bytes_for(&self, area: Area) -> usize {
        self.parts.bytes_for(area)
    }

    fn has_room_for(&self, area: Area) -> bool {
        self.parts.has_room_for(area)
    }

    fn part(&mut self, area: Area, whole: &Fabric) -> &mut History<Fabric> {
        self.parts.history(area, whole)
    }

    fn overview(&self, request: WindowRequest, whole: &Fabric) -> Window {
        let (last, Sampling { area, stride }) = (whole.cycle() - 1, self.sampling);
        let (from, glances, to) = match self.overviews.at(request.from) {
            Some((from, glances, next)) if request.from < last => {
                (from, glances.clone(), next.unwrap_or(last))
            }
            // Whatever follows the last cycle is not known yet, unless nothing does.
            _ => (last, Self::glances(self.sampling, whole), request.from.max(last) + 1),
        };
        Window { glances, stride, ..Window::empty(WindowRequest { from, to, area, ..request }) }
    }

    fn snapshot(&self, request: FieldRequest) -> Option<Field> {
        let (_, fields, _) = self.snapshots.at(request.cycle)?;
        let field = fields.iter().find(|it| it.request.symbol == request.symbol)?;
        Some(Field { request, ..field.clone() })
    }
}
