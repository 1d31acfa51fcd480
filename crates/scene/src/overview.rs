//! The fabric from far out, where a PE is a single shade.

use fabricscope_model::{Detail, Pe, Shade};

use crate::{Ink, Raster, Scene, Shape};

pub fn cells(scene: &Scene, shapes: &mut Vec<Shape>) {
    let ink = inks(scene);
    for pe in scene.visible().pes() {
        let (rect, ink) = (scene.rect(pe), ink(pe));
        let radius = rect.width * 0.18;
        if ink == Ink::Blocked {
            shapes.push(Shape::filled(rect, radius, ink.solid().faded(0.2)));
            shapes.push(Shape::Hatch { rect, radius, paint: ink.solid().faded(0.7) });
        } else {
            shapes.push(Shape::filled(rect, radius, ink.solid()));
        }
    }
}

pub fn pixels(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (area, ink) = (scene.visible(), inks(scene));
    if area.count() == 0 {
        return;
    }
    // Where PEs are smaller than pixels, one stands for several.
    let stride = (1.0 / scene.camera.scale).ceil() as usize;
    let columns = (area.x..area.x + area.width).step_by(stride);
    let rows = (area.y..area.y + area.height).step_by(stride).rev();
    let cells = rows.flat_map(|y| columns.clone().map(move |x| Pe::new(x, y))).map(ink).collect();
    let rect = scene.camera.rect_of(area);
    shapes.push(Shape::Raster(Raster { rect, columns: columns.len() as u32, cells }));
}

/// The ink of each PE at the scene's time.
fn inks(scene: &Scene) -> impl Fn(Pe) -> Ink {
    let window = scene.window.filter(|window| window.covers.detail == Detail::Shades);
    let now = window.and_then(|window| {
        let (area, cycle) = (window.covers.area, scene.time as u32);
        let first = cycle.checked_sub(window.covers.from.0)? as usize * area.count();
        Some((area, window.shades.get(first..)?))
    });
    // Heat takes the place of all shades, so that the two are not confused.
    let now = now.filter(|_| scene.overlay.heat.is_none());
    let shade = move |pe| match now.and_then(|(area, shades)| shades.get(area.index(pe)?)) {
        Some(Shade::Blocked) => Ink::Blocked,
        Some(Shade::Communicating) => Ink::Communicating,
        Some(Shade::Computing) => Ink::Computing,
        Some(Shade::Quiet) | None => Ink::QuietEdge,
    };
    move |pe| (scene.overlay.artist.tint)(scene, pe).unwrap_or_else(|| shade(pe))
}
