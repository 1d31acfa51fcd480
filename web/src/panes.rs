//! The parts that a demo may show, beside the grid and Play.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Verdict,
    Transport,
    Legend,
    Narration,
    Settings,
    Source,
    Panels,
    Timeline,
    Guide,
}

pub const PANES: [(&str, Pane); 9] = [
    ("verdict", Pane::Verdict),
    ("transport", Pane::Transport),
    ("legend", Pane::Legend),
    ("narration", Pane::Narration),
    ("settings", Pane::Settings),
    ("source", Pane::Source),
    ("panels", Pane::Panels),
    ("timeline", Pane::Timeline),
    ("guide", Pane::Guide),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panes {
    chosen: u16,
    pub is_page: bool,
    pub is_editable: bool,
}

impl Panes {
    pub const PAGE: Self = Self { chosen: u16::MAX, is_page: true, is_editable: true };

    /// A demo that can be edited shows its source, named or not.
    pub fn of_demo(names: &str, is_editable: bool) -> Result<Self, String> {
        let mut chosen = u16::from(is_editable) << Pane::Source as u16;
        for name in names.split([' ', ',']).filter(|it| !matches!(*it, "" | "grid" | "play")) {
            match PANES.iter().find(|(known, _)| *known == name) {
                Some(&(_, pane)) => chosen |= 1 << pane as u16,
                None => {
                    let all = PANES.map(|(name, _)| name).join(", ");
                    return Err(format!("There is no pane `{name}`. There are: grid, {all}."));
                }
            }
        }
        Ok(Self { chosen, is_page: false, is_editable })
    }

    pub fn has(self, pane: Pane) -> bool {
        self.chosen >> pane as u16 & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panes_are_named_with_spaces_or_commas() {
        let panes = Panes::of_demo("grid, play legend,guide", true).unwrap();
        let shown: Vec<_> = PANES.iter().filter(|it| panes.has(it.1)).map(|it| it.0).collect();
        assert_eq!(shown, ["legend", "source", "guide"]);
        assert!(Panes::of_demo("code", false).unwrap_err().contains("no pane `code`"));
    }
}
