//! What a tensor must hold when the run has ended.

use fabricscope_model::{Check, counted, with_commas};

use crate::dram::Dram;

/// Some tiles of a tensor, by its name and its number.
pub struct Part {
    pub name: String,
    pub tensor: usize,
    pub first: u32,
}

/// Each 32-bit word that is `found` must be that of `model`, `times` so much, `plus` so much.
pub struct Comparison {
    pub found: Part,
    pub model: Part,
    pub tiles: u32,
    pub times: u32,
    pub plus: u32,
}

impl Comparison {
    pub fn judge(&self, dram: &Dram) -> Check {
        let pages = |part: &Part| {
            &dram.tensors[part.tensor].pages[part.first as usize..][..self.tiles as usize]
        };
        let wanted = |word: u32| word.wrapping_mul(self.times).wrapping_add(self.plus);
        let pairs = (self.found.first..).zip(pages(&self.found).iter().zip(pages(&self.model)));
        let mut wrong = pairs.filter_map(|(tile, (found, model))| {
            let offset = found.first_difference(model, wanted)?;
            Some((tile, offset / 4, found.word(offset), wanted(model.word(offset))))
        });
        let (name, tiles) = (&self.found.name, counted(self.tiles as usize, "tile"));
        let Some((tile, word, found, wanted)) = wrong.next() else {
            return Check {
                passed: true,
                message: format!("`{name}` matches {} bit for bit ({tiles})", self.formula()),
            };
        };
        let count = with_commas(1 + wrong.count() as u64);
        let message = format!(
            "`{name}` differs from {} in {count} of {tiles}. The first is tile {tile}: its word {word} is {found}, and should be {wanted}",
            self.formula()
        );
        Check { passed: false, message }
    }

    fn formula(&self) -> String {
        let times = if self.times == 1 { String::new() } else { format!(" * {}", self.times) };
        let plus = if self.plus == 0 { String::new() } else { format!(" + {}", self.plus) };
        format!("`{}{times}{plus}`", self.model.name)
    }
}
