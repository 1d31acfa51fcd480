//! A closed color, as a bar across the way in that swings aside when it opens.

use fabricscope_model::Port;

use crate::frame::Frame;
use crate::site::{Site, heading};
use crate::switch::Switch;
use crate::wavelets::radius;
use crate::{Ink, Shape, Stroke};

pub fn draw(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    shapes.extend(frame.switches(site).filter_map(|switch| gate(site, &switch)));
}

fn gate(site: Site, switch: &Switch) -> Option<Shape> {
    let (scene, shut) = (site.scene, switch.share(|state| state.closed));
    if shut == 0.0 && !switch.starts_closed {
        return None;
    }
    let channel = scene.layout.channel(switch.color)?;
    let (middle, outwards) = match switch.state.intake().input? {
        Port::Core => {
            let port = switch.state.outputs().without(Port::Core).iter().next()?;
            (site.edge(channel, port), heading(port))
        }
        port => (site.neighbour(port).map(|_| site.edge(channel, port))?, heading(port)),
    };
    let reach = radius(scene) * 1.5;
    let hinge = middle - outwards.turned() * reach;
    // It swings out over the link, clear of the card's labels.
    let leaf = (outwards.turned() * (1.4 * shut - 0.4) + outwards * (1.0 - shut)).unit();
    let paint = if shut > 0.0 { Ink::Text } else { Ink::FaintText }.solid();
    let stroke = Stroke {
        paint: paint.faded(scene.paint(channel).opacity),
        width: (reach * 0.3 * (1.0 + shut)).clamp(1.5, 3.0 + 3.0 * shut),
    };
    let length = reach * (1.1 + 0.9 * shut);
    Some(Shape::Line { points: vec![hinge, hinge + leaf * length], stroke })
}
