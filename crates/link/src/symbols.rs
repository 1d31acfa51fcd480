//! The symbol map: each global variable, over all the PEs of its region.

use std::collections::BTreeMap;

use fabricscope_isa::{Object, Symbol};
use fabricscope_paint::{Layout, PlacedKernel};
use fabricscope_source::Diagnostic;

use crate::kernels::Compiled;

pub fn map(layout: &Layout, compiled: &Compiled, diagnostics: &mut Vec<Diagnostic>) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = Vec::new();
    let mut by_name = BTreeMap::new();
    for (placed, core) in layout.kernels.iter().zip(&compiled.cores) {
        let builds = core.kernel.map(|index| &compiled.builds[usize::from(index)]);
        let objects =
            builds.into_iter().flat_map(|it| it.program.variables.iter().zip(&it.kernel.objects));
        let globals = objects.filter(|(variable, _)| variable.is_global);
        for piece in globals.map(|(_, object)| symbol(placed, object)) {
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

fn symbol(placed: &PlacedKernel, object: &Object) -> Symbol {
    Symbol {
        name: match &placed.region {
            Some(region) => format!("{region}.{}", object.name),
            None => object.name.clone(),
        },
        scalar: object.scalar,
        shape: object.shape.clone(),
        address: object.address,
        lattices: vec![placed.lattice.clone()],
    }
}
