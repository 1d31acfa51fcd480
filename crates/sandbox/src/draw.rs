//! What a finished trail adds to a sketch: rules, a send and a receive.

use fabricscope_model::{Pe, Ports};

use crate::sketch::COLORS;
use crate::{Action, Count, Deed, Position, Sketch, Trail};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pen {
    #[default]
    NewColor,
    /// Copies of this color's wavelets go this way too.
    Branch(char),
    /// This color takes this way after an advance, by a new position wherever the ways differ.
    Turn(char),
}

impl Sketch {
    pub(crate) fn draw(&mut self, trail: &Trail, pen: Pen) -> Result<(), String> {
        if trail.pes().len() < 2 {
            return Err("A route needs two PEs or more.".to_owned());
        }
        let (start, all) = (trail.pes()[0], Count::default());
        match pen {
            Pen::NewColor => {
                let used = self.colors();
                let color = COLORS.chars().find(|color| !used.contains(color));
                let color = color.ok_or("The sandbox has seven colors, and all are in use.")?;
                self.lay(trail, color);
                // Sending first is what people write first, and what there is most to learn from.
                let is_receive =
                    |it: &Action| matches!(it.deed, Deed::Receive(..)) && !it.is_joined;
                let script = self.scripts.entry(start).or_default();
                let place = script.iter().position(is_receive).unwrap_or(script.len());
                script.insert(place, Action { deed: Deed::Send(color, all), is_joined: false });
                self.append(trail.end(), Deed::Receive(color, all));
            }
            Pen::Branch(color) => self.branch(trail, color)?,
            Pen::Turn(color) => {
                self.hand_over(color);
                self.lay(trail, color);
                self.append(start, Deed::Send(color, all));
                self.append(trail.end(), Deed::Receive(color, all));
            }
        }
        Ok(())
    }

    pub(crate) fn append(&mut self, pe: Pe, deed: Deed) {
        self.scripts.entry(pe).or_default().push(Action { deed, is_joined: false });
    }

    fn lay(&mut self, trail: &Trail, color: char) {
        for (pe, input, output) in trail.ways() {
            let positions = &mut self.rules.entry((color, pe)).or_default().positions;
            let position = Position { input, outputs: Ports::NONE.with(output) };
            if positions.last() != Some(&position) {
                positions.push(position);
            }
        }
    }

    /// Whoever has the color now moves its switches when done.
    fn hand_over(&mut self, color: char) {
        for script in self.scripts.values_mut() {
            let sends = |it: &Action| matches!(it.deed, Deed::Send(on, _) | Deed::Advance(on) if on == color);
            let Some(last) = script.iter().rposition(sends) else { continue };
            if matches!(script[last].deed, Deed::Send(..)) {
                let after =
                    last + 1 + script[last + 1..].iter().take_while(|it| it.is_joined).count();
                script.insert(after, Action { deed: Deed::Advance(color), is_joined: false });
            }
        }
    }

    fn branch(&mut self, trail: &Trail, color: char) -> Result<(), String> {
        let start = trail.pes()[0];
        if !self.rules.contains_key(&(color, start)) {
            return Err(format!("A branch begins on a PE that color `{color}` passes."));
        }
        for (pe, input, output) in trail.ways() {
            let positions = &mut self.rules.entry((color, pe)).or_default().positions;
            match positions.last_mut() {
                None => positions.push(Position { input, outputs: Ports::NONE.with(output) }),
                Some(last) if pe == start || last.input == input => {
                    last.outputs = last.outputs.with(output);
                }
                Some(_) => {
                    return Err(format!(
                        "{pe} takes `{color}` from another side. Two inputs need a switch position."
                    ));
                }
            }
        }
        let receives = |it: &Action| matches!(it.deed, Deed::Receive(on, _) if on == color);
        if !self.script(trail.end()).iter().any(receives) {
            self.append(trail.end(), Deed::Receive(color, Count::default()));
        }
        Ok(())
    }
}
