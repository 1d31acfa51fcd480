//! Writes kernels that end, stay inside their arrays, and have no race between arms.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub const SOCKETS: usize = 3;
const TYPES: [&str; 7] = ["sp", "xp", "u16", "u32", "hp", "ep", "u64"];
/// Arrays have this extent in each dimension, and loop indices stay below `ROUNDS`.
pub const EXTENT: usize = 8;
const ROUNDS: usize = 4;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: &'static str,
    pub dims: usize,
    pub is_writable: bool,
}

#[derive(Clone, Default)]
pub struct Scope {
    variables: Vec<Variable>,
    pub indices: Vec<String>,
    /// The sockets that no other arm is using.
    sockets: Vec<usize>,
    may_call: bool,
}

pub struct Generator {
    rng: TestRng,
    names: usize,
}

pub fn kernel(seed: u64) -> String {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut generator = Generator { rng, names: 0 };
    let mut text = "socket s0, s1, s2;\n".to_owned();
    let mut scope = Scope { sockets: (0..SOCKETS).collect(), may_call: true, ..Scope::default() };
    for ty in TYPES.into_iter().chain(["sp", "xp"]) {
        for dims in 0..3 {
            text += &generator.global(&mut scope, ty, dims);
        }
    }
    text += &generator.function();
    text + "main " + &generator.block(&scope, 3, 12)
}

fn is_float(ty: &str) -> bool {
    matches!(ty, "sp" | "hp" | "ep")
}

impl Generator {
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn literal(&mut self, ty: &str) -> String {
        let value = if is_float(ty) {
            self.pick(&["0.25", "2.0", "3.5", "0.1", "17.0", "0.0", "1.0"]).to_owned()
        } else {
            self.pick(&[0, 1, 2, 3, 7, 100, 30_000]).to_string()
        };
        format!("{value}:{ty}")
    }

    fn initialiser(&mut self, ty: &str, dims: usize) -> String {
        if dims == 0 {
            return self.literal(ty);
        }
        let items: Vec<_> = (0..EXTENT).map(|_| self.initialiser(ty, dims - 1)).collect();
        format!("{{{}}}", items.join(","))
    }

    fn global(&mut self, scope: &mut Scope, ty: &'static str, dims: usize) -> String {
        let name = self.name('g');
        let text = format!(
            "{ty} {name}{} = {};\n",
            format!("[{EXTENT}]").repeat(dims),
            self.initialiser(ty, dims)
        );
        scope.variables.push(Variable { name, ty, dims, is_writable: true });
        text
    }

    /// It touches only its arguments, one of them by reference.
    fn function(&mut self) -> String {
        let argument =
            |name: &str, ty, dims| Variable { name: name.to_owned(), ty, dims, is_writable: true };
        let variables = vec![argument("row", "sp", 1), argument("k", "xp", 0)];
        let scope = Scope { variables, ..Scope::default() };
        let (body, condition) = (self.block(&scope, 1, 2), self.condition(&scope, 1));
        let (early, late) = (self.expr(&scope, "xp", 2), self.expr(&scope, "xp", 2));
        format!(
            "function f(sp row[], xp k) -> xp {{ {body} if ({condition}) return {early}; return {late}; }}\n"
        )
    }

    pub fn variable(
        &mut self,
        scope: &Scope,
        wanted: impl Fn(&Variable) -> bool,
    ) -> Option<Variable> {
        let candidates: Vec<_> = scope.variables.iter().filter(|it| wanted(it)).cloned().collect();
        (!candidates.is_empty()).then(|| self.pick(&candidates))
    }

    fn index(&mut self, scope: &Scope, depth: usize) -> String {
        match self.below(10) {
            0 if depth > 0 => format!("{} & {}", self.expr(scope, "xp", depth - 1), EXTENT - 1),
            form @ 2.. if !scope.indices.is_empty() => {
                let (i, j, shift) =
                    (self.pick(&scope.indices), self.pick(&scope.indices), self.below(ROUNDS));
                match form {
                    2 => format!("{} - {i}", EXTENT - 1),
                    3 => format!("2 * {i} + 1"),
                    4 => format!("{i} + {j}"),
                    _ => format!("{i} + {shift}"),
                }
            }
            _ => self.below(EXTENT).to_string(),
        }
    }

    pub fn element(&mut self, scope: &Scope, variable: &Variable, depth: usize) -> String {
        let indices: String =
            (0..variable.dims).map(|_| format!("[{}]", self.index(scope, depth))).collect();
        format!("{}{indices}", variable.name)
    }

    pub fn leaf(&mut self, scope: &Scope, ty: &str, depth: usize) -> String {
        match (self.below(8), self.variable(scope, |it| it.ty == ty)) {
            (0, _) if !scope.indices.is_empty() => {
                format!("(({ty}) {})", self.pick(&scope.indices))
            }
            (0 | 1, _) | (_, None) => self.literal(ty),
            (_, Some(variable)) => self.element(scope, &variable, depth),
        }
    }

    pub fn expr(&mut self, scope: &Scope, ty: &str, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(scope, ty, 0) };
        let [a, b] = [(); 2].map(|()| self.expr(scope, ty, depth));
        match self.below(14) {
            0 => self.leaf(scope, ty, depth + 1),
            1 => format!("({}{a})", if is_float(ty) { '-' } else { '~' }),
            2 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            3 => {
                let from = self.pick(&TYPES);
                format!("(({ty}) {})", self.expr(scope, from, depth))
            }
            4 => format!("({} ? {a} : {b})", self.condition(scope, depth)),
            5 => format!("(({ty}) {})", self.call(scope, depth).unwrap_or(a)),
            6 if ty == "u32" => format!("bitcast(u32, {})", self.expr(scope, "sp", depth)),
            6 | 7 if !is_float(ty) => {
                format!("({a} {} {b})", self.pick(&["&", "|", "^", "<<", ">>", "%"]))
            }
            _ => format!("({a} {} {b})", self.pick(&["+", "+", "-", "*", "*", "/"])),
        }
    }

    fn call(&mut self, scope: &Scope, depth: usize) -> Option<String> {
        let array = self.variable(scope, |it| {
            scope.may_call && it.ty == "sp" && it.dims > 0 && it.is_writable
        })?;
        let row = self.element(scope, &Variable { dims: array.dims - 1, ..array }, depth);
        Some(format!("f({row}, {})", self.expr(scope, "xp", depth)))
    }

    fn condition(&mut self, scope: &Scope, depth: usize) -> String {
        let ty = self.pick(&TYPES);
        let (a, b) = (self.expr(scope, ty, depth), self.leaf(scope, ty, 0));
        let comparison = format!("({a} {} {b})", self.pick(&["<", "<=", ">", ">=", "==", "!="]));
        match self.below(6) {
            0 if depth > 0 => format!("({comparison} && {})", self.condition(scope, depth - 1)),
            1 if depth > 0 => format!("(!{comparison} || {})", self.condition(scope, depth - 1)),
            _ => comparison,
        }
    }

    pub fn assignment(&mut self, scope: &Scope, depth: usize, least_dims: usize) -> String {
        let Some(target) = self.variable(scope, |it| it.is_writable && it.dims >= least_dims)
        else {
            return "{}".to_owned();
        };
        let (place, arrow) = (self.element(scope, &target, depth), self.pick(&["<-", "<-", "<+-"]));
        format!("{place} {arrow} {};\n", self.expr(scope, target.ty, depth))
    }

    /// A loop's heading, and the scope of its body. Some ranges are known only at run time.
    fn range(&mut self, scope: &Scope) -> (String, Scope) {
        let index = self.name('i');
        let mut bound = |fixed: usize, odds: usize| match self.below(odds) {
            0 => format!("{} & 3", self.leaf(scope, "xp", 0)),
            _ => fixed.to_string(),
        };
        let heading = format!("∀{index} in [{}, {}) ", bound(0, 6), bound(ROUNDS, 3));
        let mut inside = scope.clone();
        inside.indices.push(index);
        (heading, inside)
    }

    fn block(&mut self, scope: &Scope, depth: usize, most: usize) -> String {
        let mut scope = scope.clone();
        let stmts: String = (0..=self.below(most)).map(|_| self.stmt(&mut scope, depth)).collect();
        format!("{{\n{stmts}}}\n")
    }

    fn stmt(&mut self, scope: &mut Scope, depth: usize) -> String {
        match (self.below(15), depth.checked_sub(1)) {
            (12, _) => self.step_loop(scope),
            (13, _) => self.iterator_uses(scope),
            (0 | 1, _) => {
                let (name, ty) = (self.name('v'), self.pick(&TYPES));
                let text = format!("{ty} {name} = {};\n", self.expr(scope, ty, depth));
                scope.variables.push(Variable { name, ty, dims: 0, is_writable: true });
                text
            }
            (2 | 3, _) => {
                let (mut headings, mut inside) = self.range(scope);
                if self.below(2) == 0 {
                    let (heading, deeper) = self.range(&inside);
                    (headings, inside) = (headings + &heading, deeper);
                }
                let depth = self.below(2);
                headings + &self.assignment(&inside, depth, 1)
            }
            (4, Some(depth)) => {
                let (heading, inside) = self.range(scope);
                heading + &self.block(&inside, depth, 3)
            }
            (5, Some(depth)) => {
                let condition = self.condition(scope, 1);
                format!(
                    "if ({condition}) {} else {}",
                    self.block(scope, depth, 3),
                    self.block(scope, depth, 2)
                )
            }
            (6, Some(depth)) => {
                let (left, body) = (self.name('w'), self.block(scope, depth, 2));
                format!(
                    "{{ xp {left} = 2; while ({left} > 0) {{ {body} {left} <- {left} - 1; }} }}\n"
                )
            }
            (7 | 8, Some(depth)) if !scope.sockets.is_empty() => self.parallel(scope, depth),
            _ => self.assignment(scope, depth, 0),
        }
    }

    /// One arm sends a message to the other. Each variable is one arm's own, or read by both.
    fn parallel(&mut self, scope: &Scope, depth: usize) -> String {
        let (socket, others) = scope.sockets.split_first().unwrap();
        let mut arms =
            [(); 2].map(|()| Scope { variables: Vec::new(), sockets: Vec::new(), ..scope.clone() });
        others.iter().for_each(|&other| arms[self.below(2)].sockets.push(other));
        for variable in scope.variables.iter().cloned() {
            match self.below(3) {
                2 => arms.iter_mut().for_each(|arm| {
                    arm.variables.push(Variable { is_writable: false, ..variable.clone() })
                }),
                owner => arms[owner].variables.push(variable),
            }
        }
        let Some(target) = self.variable(&arms[1], |it| it.is_writable && it.ty != "u64") else {
            return String::new();
        };
        let (ty, [i, j]) = (target.ty, [(); 2].map(|()| self.name('i')));
        let loops = format!("∀{i} in [0, {}) ∀{j} in [0, {ROUNDS})", self.below(ROUNDS + 1));
        let [sender, receiver] = arms.clone().map(|mut arm| {
            arm.indices.extend([i.clone(), j.clone()]);
            arm
        });
        let operations = self.below(3);
        let send = format!("s{socket}[] <- {};", self.expr(&sender, ty, operations));
        let factor = if self.below(3) == 0 {
            format!(" * {}", self.leaf(&receiver, ty, 0))
        } else {
            String::new()
        };
        let receive =
            format!("{} <- ({ty}) (s{socket}[]){factor};", self.element(&receiver, &target, 1));
        let texts = arms.iter().zip([send, receive]).map(|(arm, transfer)| {
            let [before, after] = [(); 2].map(|()| {
                if self.below(2) == 0 { self.block(arm, depth, 2) } else { String::new() }
            });
            format!("{{ {before} {loops} {transfer} {after} }}\n")
        });
        format!("parallel {{\n{}}}\n", texts.collect::<String>())
    }
}
