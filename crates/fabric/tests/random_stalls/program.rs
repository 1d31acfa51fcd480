//! Random grids whose PEs send and receive in random orders, and their sources.

use fabricscope_model::{Area, Pe, Port};
use fabricscope_source::Sources;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const SIDES: [Port; 4] = [Port::Left, Port::Right, Port::Up, Port::Down];
const MAX_STREAMS: usize = 5;
/// A kernel's declarations come before its stages, and each transfer has a line.
const FIRST_LINE: u32 = 2;

pub struct Program {
    pub area: Area,
    pub streams: Vec<Stream>,
    /// For each PE of the area. The transfers of one stage run in parallel.
    pub stages: Vec<Vec<Vec<Transfer>>>,
    /// For each PE, how long it counts before it begins.
    delays: Vec<u32>,
}

/// One color's route: a tree, whose first router is the sender's.
pub struct Stream {
    pub routers: Vec<Router>,
}

pub struct Router {
    pub pe: Pe,
    /// The router before it, and the side on which that is.
    pub feeder: Option<(usize, Port)>,
    pub delivers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    pub stream: usize,
    pub sends: bool,
    pub count: u32,
    pub line: u32,
}

pub fn rng(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
}

impl Program {
    pub fn random(rng: &mut TestRng) -> Self {
        let (width, height) = (rng.random_range(1..5), rng.random_range(1..4));
        Self::within(Area { x: 0, y: 0, width, height }, 8, rng)
    }

    /// One whose routes run far along rows.
    pub fn narrow(rng: &mut TestRng) -> Self {
        let (width, height) = (rng.random_range(6..20), rng.random_range(1..3));
        Self::within(Area { x: 0, y: 0, width, height }, 90, rng)
    }

    fn within(area: Area, max_steps: u32, rng: &mut TestRng) -> Self {
        let forks = rng.random_bool(0.4);
        let streams: Vec<_> = (0..rng.random_range(2..=MAX_STREAMS))
            .map(|_| Stream::random(area, forks, max_steps, rng))
            .collect();
        let totals: Vec<u32> = streams.iter().map(|_| rng.random_range(2..40)).collect();
        let stages = area.pes().map(|pe| random_stages(pe, &streams, &totals, rng)).collect();
        let delays = area.pes().map(|_| [0, 0, 9, 150][rng.random_range(0..4)]).collect();
        Self { area, streams, stages, delays }
    }

    pub fn has_forks(&self) -> bool {
        self.streams.iter().any(|it| it.routers.iter().filter(|it| it.delivers).count() > 1)
    }

    pub fn sources(&self) -> Sources {
        Sources::from_iter(self.files())
    }

    pub fn files(&self) -> Vec<(String, String)> {
        let kernels = (0..self.stages.len()).map(|at| (format!("p{at}.w"), self.kernel(at)));
        kernels.chain([("bench.paint".to_owned(), self.layout())]).collect()
    }

    fn layout(&self) -> String {
        let colors = 0..self.streams.len();
        let mut text: String = colors.map(|n| format!("let c{n} = color({})\n", 2 * n)).collect();
        for (at, pe) in self.area.pes().enumerate() {
            text += &format!("let p{at} = tile({} {})\n", pe.x, pe.y);
            for (n, stream) in self.streams.iter().enumerate() {
                text.extend(stream.rule(pe).map(|rule| format!("p{at} : paint(c{n} [{rule}])\n")));
            }
            let bindings: String = self.streams_of(at).map(|n| format!(" s{n}:c{n}")).collect();
            text += &format!("p{at} : code('p{at} [{bindings}])\n");
        }
        let names: String = (0..self.stages.len()).map(|at| format!(" p{at}")).collect();
        text + &format!("union({names})")
    }

    fn streams_of(&self, at: usize) -> impl Iterator<Item = usize> {
        let is_used = move |n: &usize| self.stages[at].iter().flatten().any(|it| it.stream == *n);
        (0..self.streams.len()).filter(is_used)
    }

    fn kernel(&self, at: usize) -> String {
        let sockets: String = self.streams_of(at).map(|n| format!("sp socket s{n}; ")).collect();
        let mut text = format!(
            "{sockets}sp x[{MAX_STREAMS}][99], y[99]; u32 n; main {{ while (n < {}) n <+- 1;",
            self.delays[at]
        );
        for stage in &self.stages[at] {
            text += if stage.len() > 1 { " parallel {" } else { " {" };
            for &Transfer { stream, sends, count, .. } in stage {
                text += &match sends {
                    true => format!("\n∀i in [0, {count}) s{stream}[] <- y[i];"),
                    false => format!("\n∀i in [0, {count}) x[{stream}][i] <- s{stream}[];"),
                };
            }
            text += " }";
        }
        text + " }\n"
    }
}

impl Stream {
    fn random(area: Area, forks: bool, max_steps: u32, rng: &mut TestRng) -> Self {
        let pe = Pe::new(rng.random_range(0..area.width), rng.random_range(0..area.height));
        let mut routers = vec![Router { pe, feeder: None, delivers: false }];
        for _ in 0..rng.random_range(2..max_steps) {
            let from = if forks { rng.random_range(0..routers.len()) } else { routers.len() - 1 };
            let side = SIDES[rng.random_range(0..4)];
            let is_free = |pe: &Pe| area.contains(*pe) && routers.iter().all(|it| it.pe != *pe);
            if let Some(pe) = routers[from].pe.neighbour(side).filter(is_free) {
                routers.push(Router { pe, feeder: Some((from, side.opposite())), delivers: false });
            }
        }
        let mut stream = Self { routers };
        for at in 0..stream.routers.len() {
            let is_end = stream.fed_by(at).next().is_none();
            stream.routers[at].delivers = is_end || forks && rng.random_bool(0.2);
        }
        stream
    }

    pub fn fed_by(&self, feeder: usize) -> impl Iterator<Item = usize> {
        let is_fed = move |&at: &usize| self.routers[at].feeder.is_some_and(|it| it.0 == feeder);
        (0..self.routers.len()).filter(is_fed)
    }

    fn rule(&self, pe: Pe) -> Option<String> {
        let at = self.routers.iter().position(|it| it.pe == pe)?;
        let input = |at: usize| self.routers[at].feeder.map_or(Port::Core, |it| it.1);
        let onwards = self.fed_by(at).map(|next| input(next).opposite());
        let outputs = onwards.chain(self.routers[at].delivers.then_some(Port::Core));
        Some(format!("{}>{}", input(at).letter(), String::from_iter(outputs.map(Port::letter))))
    }
}

/// Each stream's total is sent and received in a piece or two. Now and then a count is wrong.
fn random_stages(
    pe: Pe,
    streams: &[Stream],
    totals: &[u32],
    rng: &mut TestRng,
) -> Vec<Vec<Transfer>> {
    let mut transfers = Vec::new();
    for (stream, (Stream { routers }, &total)) in streams.iter().zip(totals).enumerate() {
        let receives = routers.iter().any(|it| it.pe == pe && it.delivers);
        for (sends, _) in [(true, routers[0].pe == pe), (false, receives)].iter().filter(|it| it.1)
        {
            let total = if rng.random_bool(0.08) { rng.random_range(1..80) } else { total };
            let first = rng.random_range(1..=2 * total).min(total);
            for count in [first, total - first].into_iter().filter(|&count| count > 0) {
                let transfer = Transfer { stream, sends: *sends, count, line: 0 };
                transfers.insert(rng.random_range(0..=transfers.len()), transfer);
            }
        }
    }
    let mut stages: Vec<Vec<Transfer>> = Vec::new();
    for (transfer, line) in transfers.into_iter().zip(FIRST_LINE..) {
        let shares_a_queue =
            |it: &Transfer| (it.stream, it.sends) == (transfer.stream, transfer.sends);
        match stages.last_mut() {
            Some(stage) if !stage.iter().any(shares_a_queue) && rng.random_bool(0.35) => {
                stage.push(Transfer { line, ..transfer })
            }
            _ => stages.push(vec![Transfer { line, ..transfer }]),
        }
    }
    stages
}
