//! Random iterators and vector-step loops.

use crate::generator::{EXTENT, Generator, Scope, Variable};

impl Generator {
    /// An iterator that never runs out, with the array that it walks.
    fn iterator(&mut self, scope: &Scope) -> Option<(String, String, Variable)> {
        let array = self.variable(scope, |it| it.is_writable && it.dims > 0 && it.ty != "u64")?;
        let [name, lap, k] = ['z', 'i', 'i'].map(|prefix| self.name(prefix));
        let index = self.pick(&[k.clone(), format!("{} - {k}", EXTENT - 1), format!("2 * {k}")]);
        let row = self.element(scope, &Variable { dims: array.dims - 1, ..array.clone() }, 0);
        let text = format!("iterator {name} = {lap} in [0, ∞) {k} in [0, 4) {row}[{index}];\n");
        Some((text, name, array))
    }

    pub fn iterator_uses(&mut self, scope: &Scope) -> String {
        let Some((mut text, z, Variable { ty, .. })) = self.iterator(scope) else {
            return String::new();
        };
        for _ in 0..4 {
            let mut inside = scope.clone();
            if self.below(2) == 0 {
                let index = self.name('i');
                text += &format!("∀{index} in [0, 3) ");
                inside.indices.push(index);
            }
            let (target, value) = (self.target(&inside, ty), self.leaf(&inside, ty, 0));
            text += &match self.below(7) {
                0 => format!("{z}[] <- {value};\n"),
                1 => format!("{z}[] <+- {value} * {value};\n"),
                2 => format!("{target} <- {z}[] - {value};\n"),
                3 => format!("{z}[] <- {z}[];\n"),
                4 => format!("{target} <- {z}[] - {z}[];\n"),
                5 => format!("{target} <- ({ty}) {z}.base;\n"),
                _ => format!("reset {z};\n"),
            };
        }
        format!("{{\n{text}}}\n")
    }

    fn target(&mut self, scope: &Scope, ty: &str) -> String {
        let variable = self.variable(scope, |it| it.is_writable && it.ty == ty).unwrap();
        self.element(scope, &variable, 0)
    }

    /// Most of these can run in hardware. The others share memory between their statements.
    pub fn step_loop(&mut self, scope: &Scope) -> String {
        let Some((declaration, z, Variable { ty, .. })) = self.iterator(scope) else {
            return String::new();
        };
        let [i, j] = [(); 2].map(|()| self.name('i'));
        let mut lane = |writes: bool| {
            let array = self
                .variable(scope, |it| it.ty == ty && it.dims > 0 && (it.is_writable || !writes))
                .unwrap();
            let row = self.element(scope, &Variable { dims: array.dims - 1, ..array }, 0);
            format!("{row}[{}]", self.pick(&[&i, &j]))
        };
        let (scratch, a, b, other) = (lane(true), lane(false), lane(false), lane(true));
        let body = match self.below(4) {
            0 => format!("{scratch} <- {a} + {b}; {z}[] <+- {scratch};"),
            1 => format!("if (!({a} <= {b})) {z}[] <- {a};"),
            2 => format!("if ({a} > {b}) {scratch} <- {a}; else {scratch} <+- {b};"),
            _ => format!(
                "{scratch} <- {a} * {b}; keep[{j}] <- {scratch} > {a}; if (keep[{j}]) {other} <- {b};"
            ),
        };
        let end = if self.below(2) == 0 {
            EXTENT.to_string()
        } else {
            format!("{} & 7", self.leaf(scope, "xp", 0))
        };
        let (start, pref, longest) = (self.below(2), 1 + self.below(3), 2 + self.below(4));
        format!(
            "{{ {declaration} u1 keep[{EXTENT}];
             [[vectorize.pref_len({pref}), vectorize.max_len({longest}), vectorize.iter({j})]]
             ∀{i} in [{start}, {end}) {{ {body} }} }}\n"
        )
    }
}
