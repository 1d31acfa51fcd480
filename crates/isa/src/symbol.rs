use fabricscope_model::{Lattice, Pe, element_name};
use fabricscope_number::Scalar;

use crate::Address;

/// A global variable on all the PEs of a region, seen as one array.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// With its region's prefix, as in `grid.u`.
    pub name: String,
    /// Structs and unions are rows of `u16` words.
    pub scalar: Scalar,
    /// The variable's own dimensions, slowest first.
    pub shape: Vec<(String, u32)>,
    pub address: Address,
    /// One for each piece of the region.
    pub lattices: Vec<Lattice>,
}

impl Symbol {
    /// The region's dimensions, and then the variable's. A region of several pieces has no shape,
    /// so one dimension counts its PEs.
    pub fn dims(&self) -> Vec<(String, u32)> {
        let region: Vec<_> = match &self.lattices[..] {
            [only] => {
                only.axes.iter().filter_map(|axis| Some((axis.name.clone()?, axis.count))).collect()
            }
            _ => vec![("pe".to_owned(), self.pe_count() as u32)],
        };
        [region, self.shape.clone()].concat()
    }

    /// In the order of the elements.
    pub fn pes(&self) -> impl Iterator<Item = Pe> {
        self.lattices.iter().flat_map(Lattice::pes)
    }

    pub fn pe_count(&self) -> usize {
        self.lattices.iter().map(Lattice::count).sum()
    }

    pub fn elements_per_pe(&self) -> usize {
        self.shape.iter().map(|&(_, extent)| extent as usize).product()
    }

    pub fn words_per_pe(&self) -> usize {
        self.elements_per_pe() * self.scalar.words() as usize
    }

    /// The PE that holds an element, counted over the whole symbol.
    pub fn pe_of(&self, element: usize) -> Option<Pe> {
        let mut index = element.checked_div(self.elements_per_pe())?;
        for lattice in &self.lattices {
            if index < lattice.count() {
                return Some(lattice.pe(index));
            }
            index -= lattice.count();
        }
        None
    }

    /// Its lines in the map, one for each piece of its region: the dimensions, and then the
    /// address, column and row of a word in terms of them.
    pub fn map_lines(&self) -> impl Iterator<Item = String> {
        let words = self.scalar.words();
        let mut own = self.shape.clone();
        own.extend((words > 1).then(|| ("_word".to_owned(), words)));
        let strides = (1..=own.len())
            .map(|after| own[after..].iter().map(|(_, extent)| i64::from(*extent)).product());
        let address =
            sum(format!("{:#x}", self.address.0), own.iter().map(|(name, _)| name).zip(strides));
        self.lattices.iter().map(move |lattice| {
            let axes = || lattice.axes.iter().filter_map(|axis| Some((axis.name.as_ref()?, axis)));
            let dims = axes()
                .map(|(name, axis)| (name, axis.count))
                .chain(own.iter().map(|(name, extent)| (name, *extent)));
            let dims: String = dims.map(|(name, extent)| format!("{name}<{extent} ")).collect();
            let x = sum(
                lattice.origin.x.to_string(),
                axes().map(|(name, axis)| (name, axis.dx.into())),
            );
            let y = sum(
                lattice.origin.y.to_string(),
                axes().map(|(name, axis)| (name, axis.dy.into())),
            );
            format!("{} [ {dims}] ( {address} {x} {y} )", self.name)
        })
    }

    /// An element as its PE's kernel would write it, such as `u[n=1][m=2]`.
    pub fn element_name(&self, element: usize) -> String {
        element_name(self.name.rsplit('.').next().unwrap_or_default(), &self.shape, element)
    }
}

fn sum<'a>(first: String, terms: impl Iterator<Item = (&'a String, i64)>) -> String {
    terms.fold(first, |text, (name, factor)| match factor {
        0 => text,
        1 => format!("{text}+{name}"),
        -1 => format!("{text}-{name}"),
        _ => format!("{text}{factor:+}*{name}"),
    })
}
