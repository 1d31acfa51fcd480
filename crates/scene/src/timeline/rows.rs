//! Which tracks there are, and what they are called.

use fabricscope_model::{Buffer, Circular, Color, Pe, Thread, Timeline};

use crate::Layout;

/// More tracks than this are not read, and each costs memory in a replay.
const MOST_PES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub pe: Pe,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Core,
    Thread(Thread),
    Buffer(Buffer),
    Circular(Circular),
}

/// The `wanted` PEs in their order, and then the nearest others that run a kernel, scenery last.
pub fn pes_to_track(layout: &Layout, wanted: impl IntoIterator<Item = Pe>) -> Vec<Pe> {
    let area = layout.plan.area;
    let mut pes = Vec::new();
    for pe in wanted {
        if pes.len() < MOST_PES && area.contains(pe) && !pes.contains(&pe) {
            pes.push(pe);
        }
    }
    let first = pes.first().copied().unwrap_or_default();
    let rank = |pe: Pe| {
        let distance = u32::from(pe.x.abs_diff(first.x)) + u32::from(pe.y.abs_diff(first.y));
        (layout.is_scenery(pe), distance)
    };
    let given = pes.len();
    for pe in area.pes().filter(|&pe| layout.kernel_name(pe).is_some()) {
        let place = given + pes[given..].partition_point(|&other| rank(other) <= rank(pe));
        if place < MOST_PES && !pes[..given].contains(&pe) {
            pes.insert(place, pe);
            pes.truncate(MOST_PES);
        }
    }
    pes
}

/// A row for each PE, and below each that is `unfolded` one for each thread and buffer.
pub fn rows(pes: &[Pe], unfolded: &[Pe], timeline: Option<&Timeline>) -> Vec<Row> {
    let mut rows = Vec::new();
    for &pe in pes {
        rows.push(Row { pe, part: Part::Core });
        let tracks = timeline.and_then(|timeline| timeline.pes.iter().find(|it| it.pe == pe));
        if let Some(tracks) = tracks.filter(|_| unfolded.contains(&pe)) {
            let threads = tracks.threads.iter().map(|(thread, _)| Part::Thread(*thread));
            let buffers = tracks.buffers.iter().map(|(buffer, _)| Part::Buffer(*buffer));
            let circular = tracks.circular.iter().map(|(buffer, _)| Part::Circular(*buffer));
            rows.extend(threads.chain(buffers).chain(circular).map(|part| Row { pe, part }));
        }
    }
    rows
}

impl Row {
    pub fn name(self, layout: &Layout) -> String {
        let socket = |buffer| layout.plan.queue(self.pe, buffer).map_or("", |it| &it.socket);
        match self.part {
            Part::Core => match layout.kernel_name(self.pe) {
                Some(kernel) if layout.is_scenery(self.pe) => {
                    format!("{kernel} ({}, {})", self.pe.x, self.pe.y)
                }
                _ => layout.plan.name_of(self.pe),
            },
            Part::Thread(thread) => thread.to_string(),
            Part::Buffer(buffer @ Buffer::Output(_)) => format!("out queue {}", socket(buffer)),
            Part::Buffer(buffer @ Buffer::Input(_)) => format!("in queue {}", socket(buffer)),
            Part::Buffer(Buffer::Lane { color, .. }) => {
                format!("router {}", layout.plan.color_name(color))
            }
            Part::Circular(buffer) => format!("buffer {}", buffer.index),
        }
    }

    /// For a buffer's row, how many wavelets or pages it holds, and of which color.
    pub(super) fn capacity(self, layout: &Layout) -> Option<(u16, Option<Color>)> {
        let plan = &layout.plan;
        match self.part {
            Part::Core | Part::Thread(_) => None,
            Part::Buffer(Buffer::Lane { color, .. }) => Some((plan.lane_depth.into(), Some(color))),
            Part::Buffer(queue) => plan.queue(self.pe, queue).map(|it| (it.depth.into(), it.color)),
            Part::Circular(buffer) => Some((buffer.pages, None)),
        }
    }
}
