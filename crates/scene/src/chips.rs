//! A switch's positions in Paint's words, with a marker that slides to the live one.

use fabricscope_model::{Port, Position, SwitchState};

use crate::frame::Frame;
use crate::site::Site;
use crate::switch::Switch;
use crate::{Align, Face, Ink, Rect, Shape, Stroke, Text};

const SMALLEST_TYPE: f64 = 7.5;

/// The switches of a PE that have more than one position. While a color is isolated, only its own.
pub fn movable(frame: &Frame, site: Site) -> Vec<Switch> {
    let (layout, isolated) = (site.scene.layout, site.scene.isolated);
    let is_shown = |it: &Switch| {
        isolated.is_none_or(|color| layout.channel(color) == layout.channel(it.color))
    };
    frame.switches(site).filter(|switch| switch.state.count > 1 && is_shown(switch)).collect()
}

/// A row for each switch, or two while its input and its output are in different positions.
pub fn draw(site: Site, switches: &[Switch], room: Rect, shapes: &mut Vec<Shape>) {
    let height = 1.0 / switches.len() as f64;
    for (index, switch) in switches.iter().enumerate() {
        let room = room.part(0.0, index as f64 * height, 1.0, height);
        let input = switch.eased(|state| state.input_at.into());
        let SwitchState { input_at, output_at, .. } = switch.state;
        let output = switch.eased(|state| state.output_at.into());
        if input_at == output_at {
            let caption = if switch.ring { "ring" } else { "" };
            let share = if switches.len() > 1 { 0.9 } else { 0.6 };
            row(
                site,
                switch,
                input,
                caption,
                room.part(0.0, (1.0 - share) / 2.0, 1.0, share),
                shapes,
            );
        } else {
            row(site, switch, input, "in", room.part(0.0, 0.0, 1.0, 0.47), shapes);
            row(site, switch, output, "out", room.part(0.0, 0.53, 1.0, 0.47), shapes);
        }
    }
}

fn row(site: Site, switch: &Switch, live: f64, caption: &str, room: Rect, shapes: &mut Vec<Shape>) {
    let Some(channel) = site.scene.layout.channel(switch.color) else { return };
    let pitch = if caption.is_empty() && switch.state.count > 2 { 1.0 } else { 0.74 }
        / f64::from(switch.state.count);
    let chip = |at: f64| room.part(at * pitch, 0.0, pitch * 0.93, 1.0);
    let radius = room.height * 0.22;
    let edge = Some(Stroke { paint: Ink::QuietEdge.solid(), width: 1.0 });
    for at in 0..switch.state.count {
        shapes.push(Shape::Box {
            rect: chip(at.into()),
            radius,
            fill: Some(Ink::Card.solid()),
            edge,
        });
    }
    shapes.push(Shape::filled(chip(live), radius, site.scene.paint(channel)));
    let mut write = |text: String, rect: Rect, face, ink| {
        let size = (rect.width * 1.38 / text.len().max(3) as f64).min(rect.height * 0.85).min(15.0);
        if size >= SMALLEST_TYPE && !text.is_empty() {
            let (at, align) = (rect.centre(), Align::Centre);
            shapes.push(Shape::Text(Text { text, at, align, size, face, ink }));
        }
    };
    for (at, position) in switch.positions().enumerate() {
        let ink = if at == live.round() as usize { Ink::Inverse } else { Ink::FaintText };
        write(spelling(position), chip(at as f64), Face::Code, ink);
    }
    write(caption.to_owned(), room.part(0.72, 0.0, 0.3, 1.0), Face::Plain, Ink::FaintText);
}

pub fn spelling(position: &Position) -> String {
    let sign = if position.swap { 'X' } else { '>' };
    let outputs = position.outputs.iter().map(Port::letter);
    position.input.map(Port::letter).into_iter().chain([sign]).chain(outputs).collect()
}
