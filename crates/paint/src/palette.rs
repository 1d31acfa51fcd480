//! Colors, and giving them the router's 24 numbers once the layout is known.

use fabricscope_model::Color;
use fabricscope_source::{Span, sort_by_key};

use crate::layout::LayoutColor;
use crate::region::{Content, Region};
use crate::value::Value;
use crate::{Fallible, error};

/// A color that may have no number yet. Earlier ones are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColorId(usize);

#[derive(Default)]
pub struct Palette<'a> {
    entries: Vec<Entry<'a>>,
    owners: [Option<ColorId>; Color::COUNT],
}

struct Entry<'a> {
    name: Option<&'a str>,
    span: Span,
    number: Option<Color>,
    partner: Option<ColorId>,
    is_fixed: bool,
    is_used: bool,
    /// One of its rules that has several positions.
    switch: Option<Span>,
}

/// The routers have switch registers only for these.
fn can_switch(color: Color) -> bool {
    matches!(color.0, 0..=9 | 12 | 13 | 16 | 17 | 20 | 21)
}

impl<'a> Palette<'a> {
    /// Two fixed colors with one number are the same color.
    pub fn create(&mut self, number: Option<Color>, span: Span) -> ColorId {
        if let Some(id) = number.and_then(|number| self.owner(number)) {
            return id;
        }
        let id = ColorId(self.entries.len());
        let entry = Entry {
            name: None,
            span,
            number: None,
            partner: None,
            is_fixed: number.is_some(),
            is_used: false,
            switch: None,
        };
        self.entries.push(entry);
        number.into_iter().for_each(|number| self.assign(id, number));
        id
    }

    pub fn offer_name(&mut self, id: ColorId, name: &'a str) {
        self.entries[id.0].name.get_or_insert(name);
    }

    /// For a color of the region that [`Palette::allocate`] was given.
    pub fn number(&self, id: ColorId) -> Color {
        self.entries[id.0].number.expect("every color in use has a number")
    }

    /// Numbers the region's colors from the top down, those with the least choice first.
    pub fn allocate(&mut self, region: &Region) -> Fallible<Vec<LayoutColor>> {
        for (&(first, second), &span) in &region.pairs {
            self.pair(first, second, span)?;
        }
        region.pieces.iter().try_for_each(|piece| self.note_uses(&piece.content))?;
        let mut waiting: Vec<ColorId> =
            self.ids().filter(|id| self.entries[id.0].is_used).collect();
        sort_by_key(&mut waiting, |&id| {
            (!self.must_switch(id), self.entries[id.0].partner.is_none())
        });
        for id in waiting {
            self.choose(id)?;
        }
        Ok(self.ids().filter_map(|id| self.listed(id)).collect())
    }

    fn ids(&self) -> impl Iterator<Item = ColorId> + use<> {
        (0..self.entries.len()).map(ColorId)
    }

    fn owner(&self, number: Color) -> Option<ColorId> {
        self.owners[usize::from(number.0)]
    }

    fn assign(&mut self, id: ColorId, number: Color) {
        self.entries[id.0].number = Some(number);
        self.owners[usize::from(number.0)] = Some(id);
    }

    fn describe(&self, id: ColorId) -> String {
        self.entries[id.0].name.map_or("this color".to_owned(), |name| format!("`{name}`"))
    }

    fn pair(&mut self, first: ColorId, second: ColorId, span: Span) -> Fallible<()> {
        for (one, other) in [(first, second), (second, first)] {
            self.entries[one.0].is_used = true;
            if self.entries[one.0].partner.replace(other).is_some() {
                let message = format!("{} is in two colorpairs", self.describe(one));
                return Err(error("bad-colorpair", span, &message, "a color has one partner"));
            }
            let Some(wanted) = self.entries[one.0].number.map(Color::partner) else { continue };
            let is_open = self.entries[other.0].number.is_none() && self.owner(wanted).is_none();
            if !is_open && self.owner(wanted) != Some(other) {
                let message =
                    format!("{} would have to be color {}", self.describe(other), wanted.0);
                let hint = "the numbers of a colorpair differ only in their lowest bit";
                return Err(error("bad-colorpair", span, &message, hint));
            }
            self.assign(other, wanted);
        }
        Ok(())
    }

    fn note_uses(&mut self, content: &Content) -> Fallible<()> {
        match content {
            Content::Ground { .. } => {}
            Content::Terminal { color, .. } => self.entries[color.0].is_used = true,
            Content::Kernel { code, .. } => {
                for binding in code.bindings.iter() {
                    if let Value::Color(id) = binding.value.value {
                        self.entries[id.0].is_used = true;
                    }
                }
            }
            Content::Rule { color, route, span, .. } => {
                let entry = &mut self.entries[color.0];
                entry.is_used = true;
                entry.switch = entry.switch.or((route.positions.len() > 1).then_some(*span));
                if entry.partner.is_none() && route.positions.iter().any(|position| position.swap) {
                    let name = self.describe(*color);
                    let message = format!("`X` takes a partner's wavelets, but {name} has none");
                    let hint = "pair it with `r : colorpair(a b)`, or write `>`";
                    return Err(error("missing-colorpair", *span, &message, hint));
                }
            }
        }
        Ok(())
    }

    fn must_switch(&self, id: ColorId) -> bool {
        let partner = self.entries[id.0].partner;
        partner.into_iter().chain([id]).any(|id| self.entries[id.0].switch.is_some())
    }

    fn choose(&mut self, id: ColorId) -> Fallible<()> {
        let Entry { number, partner, switch, span, .. } = self.entries[id.0];
        if let Some(number) = number {
            let Some(rule) = switch.filter(|_| !can_switch(number)) else { return Ok(()) };
            let message = format!("this rule is a switch, and color {} has none", number.0);
            let hint = "colors 0 to 9, 12, 13, 16, 17, 20 and 21 can switch";
            return Err(error("cannot-switch", rule, &message, hint));
        }
        let must_switch = self.must_switch(id);
        let is_free = |number: Color| self.owner(number).is_none();
        let numbers = (0..Color::COUNT as u8).map(Color);
        let fitting =
            numbers.filter(|&number| is_free(number) && (!must_switch || can_switch(number)));
        let best = match partner {
            Some(_) => fitting.filter(|number| is_free(number.partner())).max(),
            // Half of a broken pair first, since whole ones may yet be needed.
            None => fitting.max_by_key(|&number| (!is_free(number.partner()), number)),
        };
        let Some(number) = best else {
            let message = format!("no number is left for {}", self.describe(id));
            let hint = "a router has 24 colors, of which 16 can switch; reuse one on other PEs";
            return Err(error("too-many-colors", span, &message, hint));
        };
        self.assign(id, number);
        partner.into_iter().for_each(|partner| self.assign(partner, number.partner()));
        Ok(())
    }

    fn listed(&self, id: ColorId) -> Option<LayoutColor> {
        let Entry { name, span, number, partner, .. } = self.entries[id.0];
        let color = number?;
        let name = name.map_or_else(|| format!("color{}", color.0), str::to_owned);
        let is_fixed = partner.into_iter().chain([id]).any(|id| self.entries[id.0].is_fixed);
        Some(LayoutColor { color, name, partner: partner.map(|_| color.partner()), is_fixed, span })
    }
}
