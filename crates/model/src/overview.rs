//! The fabric from far out, where a PE is a single byte.

use crate::{Area, Doing, Pe};

/// What a core does, in a word. Of its threads' shades, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Quiet,
    LacksData,
    LacksRoom,
    Communicating,
    Computing,
}

impl Shade {
    const ALL: [Shade; 5] =
        [Self::Quiet, Self::LacksData, Self::LacksRoom, Self::Communicating, Self::Computing];

    pub fn of(doing: Doing) -> Self {
        match doing {
            Doing::Starting | Doing::WaitingForArms | Doing::Idle | Doing::Ended => Self::Quiet,
            Doing::WaitingForRoom { .. }
            | Doing::WaitingForFifo { is_full: true, .. }
            | Doing::WaitingForPages { is_full: true, .. }
            | Doing::WaitingForNoc { is_write: true } => Self::LacksRoom,
            Doing::WaitingForData { .. }
            | Doing::WaitingForFifo { .. }
            | Doing::WaitingForPages { .. }
            | Doing::WaitingForNoc { .. } => Self::LacksData,
            Doing::Scheduling
            | Doing::Issuing { .. }
            | Doing::WaitingForCore
            | Doing::Sending { .. }
            | Doing::Receiving { .. } => Self::Communicating,
            Doing::Computing => Self::Computing,
        }
    }
}

/// One PE in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glance(pub u8);

impl Glance {
    pub const MAX_WAVELETS: u8 = 15;

    /// `wavelets` are in its router, where one may be `moving` in.
    pub fn new(core: Shade, wavelets: u32, moving: bool) -> Self {
        let wavelets = wavelets.min(Self::MAX_WAVELETS.into()) as u8;
        Self(core as u8 | u8::from(moving) << 3 | wavelets << 4)
    }

    pub fn with_router_of(self, other: Self) -> Self {
        Self(self.0 & 7 | other.0 & !7)
    }

    pub fn core(self) -> Shade {
        *Shade::ALL.get(usize::from(self.0 & 7)).unwrap_or(&Shade::Quiet)
    }

    /// Of the core and the router together.
    pub fn shade(self) -> Shade {
        if self.0 & 8 == 0 { self.core() } else { self.core().max(Shade::Communicating) }
    }

    pub fn wavelets(self) -> u8 {
        self.0 >> 4
    }
}

/// For serde, which would take a page a whole frame to read them one by one.
pub mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Glance;

    pub fn serialize<S: Serializer>(glances: &[Glance], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&glances.iter().map(|it| it.0).collect::<Vec<_>>())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Glance>, D::Error> {
        Ok(<&[u8]>::deserialize(from)?.iter().map(|&byte| Glance(byte)).collect())
    }
}

/// One in every `stride` of an area's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub area: Area,
    pub stride: u16,
}

impl Sampling {
    /// About as many PEs as a grid has pixels to tell apart.
    const MAX_PES: usize = 1 << 17;

    pub fn of(area: Area) -> Self {
        let mut sampling = Self { area, stride: 1 };
        while sampling.count() > Self::MAX_PES {
            sampling.stride += 1;
        }
        sampling
    }

    pub fn columns(self) -> usize {
        self.area.width.div_ceil(self.stride).into()
    }

    pub fn count(self) -> usize {
        self.columns() * usize::from(self.area.height.div_ceil(self.stride))
    }

    /// Row by row, from the bottom.
    pub fn pes(self) -> impl Iterator<Item = Pe> {
        let Self { area, stride } = self;
        let along = move |from: u16, length| (from..from + length).step_by(stride.into());
        along(area.y, area.height)
            .flat_map(move |y| along(area.x, area.width).map(move |x| Pe::new(x, y)))
    }

    /// The place in [`Sampling::pes`] of the one that stands for a PE.
    pub fn index(self, pe: Pe) -> Option<usize> {
        let steps = |at: u16, from: u16| usize::from((at - from) / self.stride);
        let Area { x, y, .. } = self.area;
        self.area.contains(pe).then(|| steps(pe.y, y) * self.columns() + steps(pe.x, x))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pe_of_a_wafer_has_a_sample_beside_it() {
        let sampling = Sampling::of(Area { x: 0, y: 0, width: 762, height: 1172 });
        let samples: Vec<_> = sampling.pes().collect();
        assert_eq!((sampling.stride, samples.len()), (3, sampling.count()));
        let sample = |x, y| sampling.index(Pe::new(x, y)).map(|at| samples[at]);
        assert_eq!(sample(761, 1171), Some(Pe::new(759, 1170)));
        assert_eq!(sample(762, 0), None);
    }

    #[test]
    fn a_passing_wavelet_livens_a_pe_but_not_its_core() {
        let glance = Glance::new(Shade::LacksRoom, 99, true);
        assert_eq!((glance.core(), glance.shade()), (Shade::LacksRoom, Shade::Communicating));
        assert_eq!(glance.wavelets(), Glance::MAX_WAVELETS);
    }
}
