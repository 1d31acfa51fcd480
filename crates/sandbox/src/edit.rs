//! Every change that can be made to a sketch.

use fabricscope_model::{Pe, Port, Ports};

use crate::{Action, Count, Deed, LONGEST_SIDE, MOST_VALUES, Pen, Position, Rule, Sketch, Trail};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Draw(Trail, Pen),
    Resize(u16, u16),
    Clear,
    /// Its rules, and every action on it.
    Erase(char),
    Append(Pe, Deed),
    /// By its place in the PE's script.
    Action(Pe, usize, ActionEdit),
    Rule(char, Pe, RuleEdit),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ActionEdit {
    Earlier,
    Later,
    ToggleJoined,
    /// As it was typed.
    Count(String),
    Remove,
}

/// Positions go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleEdit {
    /// Makes the rule if there is none.
    AddPosition,
    RemovePosition(usize),
    Input(usize, Port),
    ToggleOutput(usize, Port),
    ToggleRing,
}

impl Sketch {
    /// The changed sketch, or why there is none. An edit of what is not there changes nothing.
    pub fn edited(mut self, edit: Edit) -> Result<Self, String> {
        match edit {
            Edit::Draw(trail, pen) => self.draw(&trail, pen)?,
            Edit::Resize(width, height) => {
                [self.width, self.height] = [width, height].map(|it| it.clamp(1, LONGEST_SIDE));
            }
            Edit::Clear => self = Self::empty(self.width, self.height),
            Edit::Erase(color) => {
                self.rules.retain(|key, _| key.0 != color);
                for script in self.scripts.values_mut() {
                    while let Some(at) = script.iter().position(|it| it.deed.color() == Some(color))
                    {
                        remove(script, at);
                    }
                }
            }
            Edit::Append(pe, deed) => self.append(pe, deed),
            Edit::Action(pe, index, edit) => {
                if let Some(script) = self.scripts.get_mut(&pe).filter(|it| index < it.len()) {
                    edit_action(script, index, edit)?;
                }
            }
            Edit::Rule(color, pe, edit) => {
                edit_rule(self.rules.entry((color, pe)).or_default(), edit)
            }
        }
        self.tidy();
        self.check().map(|()| self)
    }

    /// Leaves only what the sources can say, so that they read back the same.
    pub(crate) fn tidy(&mut self) {
        let area = self.area();
        self.rules.retain(|&(_, pe), rule| area.contains(pe) && !rule.positions.is_empty());
        self.rules.values_mut().for_each(|rule| rule.is_ring &= rule.positions.len() > 1);
        self.scripts.retain(|&pe, script| area.contains(pe) && !script.is_empty());
        self.scripts.values_mut().for_each(|script| script[0].is_joined = false);
    }
}

fn edit_action(script: &mut Vec<Action>, index: usize, edit: ActionEdit) -> Result<(), String> {
    // The deeds change places, and the blocks stay where they are.
    let mut swap = |other: usize| {
        if other < script.len() {
            (script[index].deed, script[other].deed) = (script[other].deed, script[index].deed);
        }
    };
    match edit {
        ActionEdit::Earlier => swap(index.saturating_sub(1)),
        ActionEdit::Later => swap(index + 1),
        ActionEdit::ToggleJoined => script[index].is_joined ^= true,
        ActionEdit::Remove => remove(script, index),
        ActionEdit::Count(typed) => {
            let wanted = Count::parse(&typed)
                .ok_or(format!("A count is `N`, or a whole number from 1 to {MOST_VALUES}."))?;
            if let Deed::Send(_, count) | Deed::Receive(_, count) | Deed::Compute(count) =
                &mut script[index].deed
            {
                *count = wanted;
            }
        }
    }
    Ok(())
}

/// The rest of its block does not join the block before.
fn remove(script: &mut Vec<Action>, index: usize) {
    let removed = script.remove(index);
    if let Some(next) = script.get_mut(index) {
        next.is_joined &= removed.is_joined;
    }
}

fn edit_rule(rule: &mut Rule, edit: RuleEdit) {
    let positions = &mut rule.positions;
    match edit {
        RuleEdit::AddPosition => {
            let first = Position { input: Port::Left, outputs: Ports::NONE.with(Port::Core) };
            positions.push(positions.last().copied().unwrap_or(first));
        }
        RuleEdit::RemovePosition(index) if index < positions.len() => _ = positions.remove(index),
        RuleEdit::Input(index, port) if index < positions.len() => positions[index].input = port,
        RuleEdit::ToggleOutput(index, port) if index < positions.len() => {
            let outputs = &mut positions[index].outputs;
            *outputs =
                if outputs.contains(port) { outputs.without(port) } else { outputs.with(port) };
        }
        RuleEdit::ToggleRing => rule.is_ring ^= true,
        _ => {}
    }
}
