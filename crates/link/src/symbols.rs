//! The symbol map: each global variable, over all the PEs of its region.

use std::collections::BTreeMap;

use fabricscope_isa::{Address, Symbol};
use fabricscope_number::Scalar;
use fabricscope_paint::{Layout, PlacedKernel};
use fabricscope_source::Diagnostic;
use fabricscope_tungsten::checked::{Storage, Variable};

use crate::kernels::Compiled;

pub fn map(layout: &Layout, compiled: &Compiled, diagnostics: &mut Vec<Diagnostic>) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = Vec::new();
    let mut by_name = BTreeMap::new();
    for (placed, core) in layout.kernels.iter().zip(&compiled.cores) {
        let builds = core.kernel.map(|index| &compiled.builds[usize::from(index)]);
        let variables = builds.into_iter().flat_map(|build| &build.program.variables);
        for piece in variables.filter_map(|variable| symbol(placed, variable)) {
            let index = *by_name.entry(piece.name.clone()).or_insert(symbols.len());
            let Some(whole) = symbols.get_mut(index) else {
                symbols.push(piece);
                continue;
            };
            if (whole.scalar, &whole.shape, whole.address)
                == (piece.scalar, &piece.shape, piece.address)
            {
                whole.lattices.extend(piece.lattices);
            } else if placed.region.is_some() {
                let message =
                    format!("`{}` is already the name of a different variable", piece.name);
                let warning = Diagnostic::warning("symbol-conflict", placed.span, message);
                diagnostics.push(warning.with_hint("give this region a name of its own"));
            }
        }
    }
    symbols
}

fn symbol(placed: &PlacedKernel, variable: &Variable) -> Option<Symbol> {
    let (Storage::Data(address) | Storage::Fixed(address)) = variable.storage else { return None };
    let shape = match variable.scalar {
        Some(_) => variable.dims.iter().map(|dim| (dim.label.clone(), dim.extent as u32)).collect(),
        None => vec![("_word".to_owned(), variable.words as u32)],
    };
    variable.is_global.then(|| Symbol {
        name: match &placed.region {
            Some(region) => format!("{region}.{}", variable.name),
            None => variable.name.clone(),
        },
        scalar: variable.scalar.unwrap_or(Scalar::U16),
        shape,
        address: Address(address as u16),
        lattices: vec![fabricscope_model::Lattice {
            origin: placed.lattice.origin,
            axes: placed
                .lattice
                .axes
                .iter()
                .map(|a| fabricscope_model::Axis {
                    name: a.name.clone(),
                    count: a.count,
                    dx: a.dx,
                    dy: a.dy,
                })
                .collect(),
        }],
    })
}
