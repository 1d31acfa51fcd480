//! The PEs that the chosen source line concerns.

use fabricscope_model::{Pe, Port};

use super::around;
use crate::frame::Frame;
use crate::site::Site;
use crate::{Ink, Scene, Shape, Stroke};

pub fn has_rule(scene: &Scene, pe: Pe) -> bool {
    let tile = || scene.layout.plan.tile(pe);
    scene.overlay.line.is_some_and(|line| tile().is_some_and(|tile| tile.rules.contains(&line)))
}

pub fn draw(scene: &Scene, frame: &Frame, shapes: &mut Vec<Shape>) {
    let Some(line) = scene.overlay.line else { return };
    let paint = Ink::Warning.solid().faded(0.3);
    for (pe, state) in frame.pes() {
        if has_rule(scene, pe) || state.threads.iter().any(|thread| thread.line == Some(line)) {
            let (rect, radius) = around(scene, pe, (scene.camera.scale * 0.04).clamp(3.0, 7.0));
            shapes.push(Shape::filled(rect, radius, paint));
        }
        let Some(site) = Site::new(scene, pe) else { continue };
        let painted = site.tile.routes.iter().zip(&site.tile.rules).filter(|it| *it.1 == line);
        for ((color, route), _) in painted {
            let Some(channel) = scene.layout.channel(*color) else { continue };
            let exits = route.positions.iter().flat_map(|it| it.outputs.without(Port::Core).iter());
            let stroke = Stroke { paint, width: super::course::band(scene) };
            shapes.extend(
                exits.map(|port| Shape::Line { points: site.link(channel, port).into(), stroke }),
            );
        }
    }
}
