//! A symbol's words in another order of dimensions than the map's, as `miset` and `miget` want them.

use std::collections::{BTreeMap, BTreeSet};

use fabricscope_isa::Symbol;
use fabricscope_model::{Options, Scalar};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources, composed, did_you_mean};

use crate::project::{self, Project};
use crate::{Files, data};

const WORD: &str = "_word";

pub struct Order {
    symbol: Symbol,
    /// As the file has them, slowest first.
    dims: Vec<Dimension>,
    /// If the pieces of a region are seen as one grid, each PE's number in the map, row by row.
    grid: Option<Vec<usize>>,
}

struct Dimension {
    name: String,
    extent: u32,
    /// In words.
    stride: usize,
}

impl Order {
    /// Builds a project and finds one of its symbols. `names` has its dimensions, slowest first.
    pub fn new(
        files: &Files,
        options: &Options,
        symbol: &str,
        names: Option<&str>,
    ) -> Result<Self, Vec<LocatedDiagnostic>> {
        let (sources, mut diagnostics) = (Sources::from_iter(files), Vec::new());
        let order = Project::build(&sources, options, &mut diagnostics).and_then(|mut project| {
            let index = data::find_symbol(&project.image, symbol);
            let order = index.and_then(|it| Self::of(project.image.symbols.swap_remove(it), names));
            order.map_err(|error| diagnostics.push(error)).ok()
        });
        diagnostics.retain(Diagnostic::is_error);
        order.ok_or_else(|| project::locate(&diagnostics, &sources))
    }

    fn of(symbol: Symbol, names: Option<&str>) -> Result<Self, Diagnostic> {
        let names = names.map(composed).unwrap_or_default();
        let names: Vec<_> = names.split([' ', ',']).filter(|it| !it.is_empty()).collect();
        let (mut extents, mut grid) = (symbol.dims(), None);
        if symbol.lattices.len() > 1
            && !names.is_empty()
            && !names.contains(&"pe")
            && let Some((sides, numbers)) = as_grid(&symbol)
        {
            extents.splice(..1, sides);
            grid = Some(numbers);
        }
        if extents.last().is_none_or(|(name, _)| name != WORD) {
            extents.push((WORD.to_owned(), symbol.scalar.words()));
        }
        let mut stride = symbol.pe_count() * symbol.words_per_pe();
        let mut left = Vec::new();
        for (name, extent) in extents {
            stride /= extent as usize;
            left.push(Some(Dimension { name, extent, stride }));
        }

        let known: Vec<_> = left.iter().flatten().map(|it| it.name.clone()).collect();
        let refusal = |message: String, near: Option<String>| {
            let all = format!("the dimensions of `{}` are {}", symbol.name, known.join(", "));
            Diagnostic::error("bad-order", None, message).with_hint(near.unwrap_or(all))
        };
        let mut dims = Vec::new();
        for &name in &names {
            let named = left.iter().position(|it| it.as_ref().is_some_and(|it| it.name == name));
            let found = named.or(name.parse().ok()).and_then(|place| left.get_mut(place)?.take());
            dims.push(found.ok_or_else(|| match known.iter().any(|it| it == name) {
                true => refusal(format!("order: '{name}' is given twice"), None),
                false => {
                    let near = did_you_mean(name, known.iter().map(String::as_str));
                    let near = near.filter(|_| name.len() > 1);
                    refusal(format!("order: '{name}' is not a name or number"), near)
                }
            })?);
        }
        for rest in left.into_iter().flatten() {
            if !names.is_empty() && rest.extent > 1 && rest.name != WORD {
                return Err(refusal(format!("order: '{}' is left out", rest.name), None));
            }
            dims.push(rest);
        }
        Ok(Self { symbol, dims, grid })
    }

    pub fn name(&self) -> &str {
        &self.symbol.name
    }

    /// The type of the values in the file: words, if those of one value do not lie together.
    pub fn scalar(&self) -> Scalar {
        let fastest = self.dims.iter().rfind(|it| it.extent > 1);
        let are_together =
            self.symbol.scalar.words() == 1 || fastest.is_some_and(|it| it.stride == 1);
        if are_together { self.symbol.scalar } else { Scalar::U16 }
    }

    /// From a file's bytes to the symbol's, in the map's order.
    pub fn read(&self, file: &[u8]) -> Result<Vec<u8>, Box<LocatedDiagnostic>> {
        let scalar = self.scalar();
        let counted = self.dims.iter().filter(|it| it.name != WORD || scalar.words() == 1);
        let dims: Vec<_> = counted.map(|it| (it.name.clone(), it.extent)).collect();
        let words = data::words(&self.symbol, scalar, &dims, file);
        let words = words.map_err(|error| error.locate(&Sources::default()))?;
        let mut bytes = vec![0; 2 * words.len()];
        for (place, word) in words.into_iter().enumerate() {
            bytes[2 * self.mapped(place)..][..2].copy_from_slice(&word.to_le_bytes());
        }
        Ok(bytes)
    }

    /// The words of a file, from all the symbol's bytes in the map's order.
    pub fn write(&self, bytes: &[u8]) -> Vec<u16> {
        let word = |at: usize| u16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]);
        (0..bytes.len() / 2).map(|place| word(self.mapped(place))).collect()
    }

    pub fn bytes(&self) -> usize {
        2 * self.symbol.pe_count() * self.symbol.words_per_pe()
    }

    /// The map's place for a word of the file.
    fn mapped(&self, mut place: usize) -> usize {
        let mut word = 0;
        for &Dimension { extent, stride, .. } in self.dims.iter().rev() {
            word += place % extent as usize * stride;
            place /= extent as usize;
        }
        let share = self.symbol.words_per_pe();
        self.grid.as_ref().map_or(word, |numbers| numbers[word / share] * share + word % share)
    }
}

type Grid = ([(String, u32); 2], Vec<usize>);

/// If a symbol's PEs lie in whole rows and columns, how many of each, and the PEs' numbers.
fn as_grid(symbol: &Symbol) -> Option<Grid> {
    let numbers: BTreeMap<_, _> = symbol.pes().map(|pe| (pe.y, pe.x)).zip(0..).collect();
    let (rows, columns): (BTreeSet<u16>, BTreeSet<u16>) = numbers.keys().copied().unzip();
    let sides = [("y", rows.len()), ("x", columns.len())];
    (rows.len() * columns.len() == numbers.len() && numbers.len() == symbol.pe_count()).then(|| {
        (
            sides.map(|(name, extent)| (name.to_owned(), extent as u32)),
            numbers.into_values().collect(),
        )
    })
}
