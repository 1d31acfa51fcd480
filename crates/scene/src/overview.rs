//! The fabric from far out, where a PE is a single shade.

use fabricscope_model::{Area, Cycle, Glance, Pe, Sampling, Shade};

use crate::{Ink, Measure, Point, Raster, Scene, Shape, Stroke};

/// More cells than this are too slow to draw one by one.
const MAX_ROUNDED_CELLS: usize = 1200;

pub fn cells(scene: &Scene, shapes: &mut Vec<Shape>) {
    if scene.visible().count() > MAX_ROUNDED_CELLS {
        pixels(scene, shapes);
        return gaps(scene, shapes);
    }
    let palette = Palette::of(scene);
    for pe in scene.visible().pes() {
        let (rect, ink) = (scene.rect(pe), palette.ink(scene, pe, palette.sampling.index(pe)));
        let radius = rect.width * 0.18;
        if ink == Ink::Blocked {
            shapes.push(Shape::filled(rect, radius, ink.solid().faded(0.2)));
            shapes.push(Shape::Hatch { rect, radius, paint: ink.solid().faded(0.7) });
        } else {
            shapes.push(Shape::filled(rect, radius, ink.solid()));
        }
    }
}

fn gaps(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (area, scale) = (scene.visible(), scene.camera.scale);
    let rect = scene.camera.rect_of(area);
    let stroke = Stroke { paint: Ink::Background.solid(), width: scale * 0.14 };
    let steps = |count: u16| (0..=count).map(move |at| f64::from(at) / f64::from(count));
    let upright = steps(area.width).map(|it| [rect.at(it, 0.0), rect.at(it, 1.0)]);
    let level = steps(area.height).map(|it| [rect.at(0.0, it), rect.at(1.0, it)]);
    shapes.extend(
        upright.chain(level).map(|ends: [Point; 2]| Shape::Line { points: ends.into(), stroke }),
    );
}

pub fn pixels(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (visible, palette) = (scene.visible(), Palette::of(scene));
    let Sampling { area: known, stride } = palette.sampling;
    if !known.covers(visible) || palette.glances.is_empty() {
        let unknown = if scene.overlay.heat.is_some() { Ink::Card } else { Ink::QuietEdge };
        shapes.push(Shape::filled(scene.camera.rect_of(visible), 0.0, unknown.solid()));
    }
    // Cells keep to the samples, so that panning does not make them shimmer, and are no smaller
    // than a pixel.
    let samples = (1.0 / (scene.camera.scale * f64::from(stride))).ceil() as u16;
    let step = stride * samples;
    let seen = visible.intersection(known);
    if seen.count() == 0 {
        return;
    }
    let (x, y) = (seen.x - (seen.x - known.x) % step, seen.y - (seen.y - known.y) % step);
    let area = Area { x, y, width: seen.x + seen.width - x, height: seen.y + seen.height - y };
    let (columns, rows) = (area.width.div_ceil(step), area.height.div_ceil(step));
    let mut cells = Vec::with_capacity(usize::from(columns) * usize::from(rows));
    for row in (0..rows).rev() {
        let mut pe = Pe::new(x, y + row * step);
        let mut index = palette.sampling.index(pe).unwrap_or_default();
        while pe.x < x + area.width {
            cells.push(palette.ink(scene, pe, Some(index)));
            (pe.x, index) = (pe.x + step, index + usize::from(samples));
        }
    }
    let spanned = Area { x, y, width: columns * step, height: rows * step };
    let rect = scene.camera.rect_of(spanned.intersection(known));
    shapes.push(Shape::Raster(Raster { rect, columns: columns.into(), cells }));
}

/// The inks of the PEs at a scene's time.
struct Palette<'a> {
    sampling: Sampling,
    glances: &'a [Glance],
    /// For each glance.
    inks: Vec<Ink>,
    is_tinted: bool,
}

impl<'a> Palette<'a> {
    fn of(scene: &Scene<'a>) -> Self {
        let overlay = &scene.overlay;
        // Heat takes the place of all shades, so that the two are not confused.
        let window = scene.window.filter(|_| overlay.heat.is_none());
        let now =
            window.and_then(|it| Some((it.sampling(), it.glances_at(Cycle(scene.time as u32))?)));
        let counted = overlay.heat.map_or(scene.layout.plan.area, |it| it.profile.area);
        let (sampling, glances) = now.unwrap_or_else(|| (Sampling::of(counted), &[]));
        let inks = (0..=u8::MAX).map(|byte| ink_of(Glance(byte), overlay.gauge)).collect();
        Self {
            sampling,
            glances,
            inks,
            is_tinted: overlay.heat.is_some() || overlay.line.is_some(),
        }
    }

    #[inline(always)]
    fn ink(&self, scene: &Scene, pe: Pe, sample: Option<usize>) -> Ink {
        if self.is_tinted
            && let Some(tint) = (scene.overlay.artist.tint)(scene, pe)
        {
            return tint;
        }
        match sample {
            Some(at) if at < self.glances.len() => self.inks[usize::from(self.glances[at].0)],
            _ => Ink::QuietEdge,
        }
    }
}

/// Without a gauge, that of the PE's activity.
pub fn ink_of(glance: Glance, gauge: Option<Measure>) -> Ink {
    match (gauge, glance.core(), glance.shade()) {
        (Some(Measure::Traffic), ..) => traffic_ink(glance.wavelets()),
        (Some(Measure::StallReason), Shade::LacksData, _) => Ink::LacksData,
        (Some(Measure::StallReason), Shade::LacksRoom, _) => Ink::Blocked,
        (Some(Measure::StallReason), ..) | (.., Shade::Quiet) => Ink::QuietEdge,
        (.., Shade::LacksData | Shade::LacksRoom) => Ink::Blocked,
        (.., Shade::Communicating) => Ink::Communicating,
        (.., Shade::Computing) => Ink::Computing,
    }
}

/// For a router that holds so many wavelets.
pub fn traffic_ink(wavelets: u8) -> Ink {
    match wavelets {
        0 => Ink::QuietEdge,
        count => Ink::Heat(12 + 11 * count.min(8)),
    }
}
