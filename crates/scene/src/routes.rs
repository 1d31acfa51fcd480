//! Each color's route, in its own lane: solid where it is live, and dashed where it could be.

use fabricscope_model::{Color, Port};

use crate::card::shortened;
use crate::frame::Frame;
use crate::geometry::Path;
use crate::site::{Site, heading};
use crate::switch::Switch;
use crate::{Align, Channel, Face, Ink, Point, Scene, Shape, Stroke, Text, wavelets};

/// The opacity of a link with scenery at both ends.
const BACKSTAGE: f64 = 0.2;
const GHOST: f64 = 0.55;
/// The smallest scale at which an arrowhead could be told from a wavelet.
const ROOM_FOR_HEADS: f64 = 48.0;
/// In pixels. A longer one would hide a wavelet.
const LONGEST_HEAD: f64 = 11.0;
const ROOM_FOR_NAMES: f64 = 80.0;
/// How near to a route a pointer must come, in pixels.
const REACH: f64 = 7.0;
/// How many routers upstream a sender is looked for.
const LONGEST_SEARCH: u32 = 64;

pub fn draw(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    for switch in frame.switches(site) {
        let Some(channel) = site.scene.layout.channel(switch.color) else { continue };
        ways(site, channel, &switch, shapes);
        for port in switch.exits().without(Port::Core).iter() {
            link(frame, site, channel, &switch, port, shapes);
        }
    }
}

/// The channel whose link passes nearest to a pixel, if one is in reach.
pub fn under(scene: &Scene, frame: &Frame, pixel: Point) -> Option<Color> {
    let mut nearest = (REACH, None);
    for site in scene.sites() {
        for switch in frame.switches(site) {
            let Some(channel) = scene.layout.channel(switch.color) else { continue };
            for port in switch.exits().without(Port::Core).iter() {
                let distance = Path(site.link(channel, port).into()).distance_to(pixel);
                if distance <= nearest.0 {
                    nearest = (distance, Some(channel.color));
                }
            }
        }
    }
    nearest.1
}

/// The switch of the next router that can take what leaves by `port` on `color`.
pub fn receiver(frame: &Frame, site: Site, color: Color, port: Port) -> Option<Switch> {
    let next = site.neighbour(port)?;
    let switches = [color, color.partner()].into_iter().map(|it| frame.switch(next, it));
    switches.into_iter().find(|switch| switch.can_take(color, port.opposite()))
}

/// The ways across the router. Input and output switch may pair the ends of two positions.
fn ways(site: Site, channel: &Channel, switch: &Switch, shapes: &mut Vec<Shape>) {
    for from in Port::ALL {
        for to in switch.exits().iter() {
            let live = switch.share(|it| {
                !it.closed && it.intake().input == Some(from) && it.outputs().contains(to)
            });
            let planned =
                switch.positions().find(|it| it.input == Some(from) && it.outputs.contains(to));
            if planned.is_some() || live > 0.0 {
                let mut points = site.way(channel, from, to).0;
                // A swap takes from the partner color, which may have a lane of its own.
                let taken = planned.and_then(|it| site.scene.layout.channel(switch.taken(it)));
                if let Some((start, taken)) = points.first_mut().zip(taken)
                    && from != Port::Core
                {
                    *start = site.edge(taken, from);
                }
                wire(points, stroke(site.scene, channel), live, to == Port::Core, shapes);
            }
        }
    }
}

fn link(
    frame: &Frame,
    site: Site,
    channel: &Channel,
    switch: &Switch,
    port: Port,
    shapes: &mut Vec<Shape>,
) {
    let (scene, next) = (site.scene, site.neighbour(port));
    let mut stroke = stroke(scene, channel);
    if scene.layout.is_scenery(site.pe) && next.is_some_and(|it| scene.layout.is_scenery(it.pe)) {
        stroke.paint = stroke.paint.faded(BACKSTAGE);
    }
    let receiver = receiver(frame, site, switch.color, port);
    let taken =
        receiver.map_or(1.0, |it| it.share(|it| it.intake().input == Some(port.opposite())));
    let live = switch.share(|it| it.outputs().contains(port)).min(taken);
    let [start, end] = site.link(channel, port);
    if next.is_some() && receiver.is_none() && is_fed(frame, site, switch) {
        let (arm, centre) = (stroke.width * 2.0 + 2.0, start + (end - start) * 0.7);
        wire(vec![start, centre - heading(port) * (arm * 1.5)], stroke, live, false, shapes);
        let stroke = Stroke { paint: Ink::Blocked.solid(), width: stroke.width * 1.3 };
        for arm in [Point::new(arm, arm), Point::new(arm, -arm)] {
            shapes.push(Shape::Line { points: vec![centre - arm, centre + arm], stroke });
        }
    } else if site.is_open() {
        // The far end is taken by the next router's slots.
        let tip = start + (end - start) * 0.33;
        wire(vec![start, tip], stroke, live, true, shapes);
        wire(vec![tip - heading(port) * stroke.width, end], stroke, live, false, shapes);
    } else {
        wire(vec![start, end], stroke, live, scene.camera.scale >= ROOM_FOR_HEADS, shapes);
    }
    if stroke.paint.opacity == 1.0 {
        shapes.extend(label(site, channel, port));
    }
}

/// The color's name beside its link, so that no reader has to tell colors apart by hue.
fn label(site: Site, channel: &Channel, port: Port) -> Option<Shape> {
    let (scale, channels) = (site.scene.camera.scale, &site.scene.layout.channels);
    if scale < ROOM_FOR_NAMES || channels.len() < 2 || site.is_open() {
        return None;
    }
    let size = (scale * 0.075).clamp(9.5, 15.0);
    let is_level = matches!(port, Port::Left | Port::Right);
    let across = |it: &Channel| if is_level { it.offset.y } else { it.offset.x };
    let ([start, end], clear) = (site.link(channel, port), wavelets::radius(site.scene) + 1.0);
    // A name lies above its link or to the right of it, as far as the next lane. That of the outermost
    // lane may lie on the other side, and does if it has no room here or would be cut short.
    let room_on = |side: f64| {
        let others = channels.iter().filter(|it| it.runs_along(port));
        let gaps = others.map(|it| side * (across(it) - across(channel)));
        let next_lane = gaps.filter(|&gap| gap > 0.0).reduce(f64::min);
        let gap = next_lane.unwrap_or(0.5 - side * across(channel)) * scale;
        let room = if is_level { (end - start).length() } else { gap - clear - 0.3 * size };
        let is_usable = gap >= 1.8 * size && (side > 0.0 || next_lane.is_none());
        is_usable.then_some((side, (room / (0.62 * size)) as usize))
    };
    let (sides, length) =
        ([1.0, -1.0].into_iter().filter_map(room_on), channel.name.chars().count());
    let (side, letters) = sides.min_by_key(|&(_, letters)| length.saturating_sub(letters))?;
    let beside = if side > 0.0 { Align::Left } else { Align::Right };
    let (aside, align) = match is_level {
        true => (Point::new(0.0, -clear - 0.5 * size), Align::Centre),
        false => (Point::new(clear + 1.0, 0.0), beside),
    };
    let at = (start + end) * 0.5 + aside * side;
    // Two letters of a name say more than one and an ellipsis.
    let text = if letters > 3 {
        shortened(&channel.name, letters)
    } else {
        channel.name.chars().take(letters).collect()
    };
    Some(Shape::Text(Text { text, at, align, size, face: Face::Code, ink: Ink::Text }))
}

/// Whether the route can be followed back to a core that sends on it.
fn is_fed(frame: &Frame, mut site: Site, switch: &Switch) -> bool {
    let (mut switch, mut intake) = (*switch, switch.state.intake());
    for _ in 0..LONGEST_SEARCH {
        let (Some(from), color) = (intake.input, switch.taken(&intake)) else { return false };
        let Some(before) = site.neighbour(from) else {
            return from == Port::Core && site.sends_on(color);
        };
        (site, switch) = (before, frame.switch(before, color));
        // The switch may have moved on since, so any position counts.
        let feeding = switch.positions().find(|it| it.outputs.contains(from.opposite()));
        let Some(&position) = feeding else { return false };
        intake = position;
    }
    true
}

fn stroke(scene: &Scene, channel: &Channel) -> Stroke {
    let width = (scene.camera.scale * 0.012).clamp(1.0, 2.6) * scene.weight();
    Stroke { paint: scene.route_paint(channel), width }
}

/// Solid as far as it is `live`, over a dashed ghost.
fn wire(points: Vec<Point>, stroke: Stroke, live: f64, head: bool, shapes: &mut Vec<Shape>) {
    for (opacity, dashed) in [(GHOST * (1.0 - live), true), (live, false)] {
        if opacity <= 0.0 || points.is_empty() {
            continue;
        }
        let stroke = Stroke { paint: stroke.paint.faded(opacity), ..stroke };
        let size = if head { (stroke.width * 4.0).min(LONGEST_HEAD) } else { 0.0 };
        let parts = Shape::arrow(points.clone(), stroke, size).take(1 + usize::from(head));
        shapes.extend(parts.map(|shape| match shape {
            Shape::Line { points, stroke } if dashed => Shape::Dashes { points, stroke },
            other => other,
        }));
    }
}
