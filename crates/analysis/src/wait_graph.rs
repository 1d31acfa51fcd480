//! Which thread waits for which.

use fabricscope_model::{
    Bystander, Evidence, Machine, Pe, Role, Unlisted, Verdict, VerdictKind, Wait, Waiter,
};
use fabricscope_source::{Sources, Span};

use crate::graph::Graph;

pub struct WaitGraph<'a, M> {
    machine: &'a M,
    evidence: Evidence<'a>,
    /// The nodes.
    pub waiters: Vec<Waiter>,
    pub graph: Graph,
    /// For each node, whether it can never go on.
    pub is_stuck: Vec<bool>,
    pub on_cycle: Vec<bool>,
}

impl<'a, M: Machine> WaitGraph<'a, M> {
    pub fn new(machine: &'a M, evidence: Evidence<'a>, is_running: bool) -> Self {
        let waiters = machine.waiters();
        let order = |waiter: &Waiter| (waiter.pe.y, waiter.pe.x, waiter.id);
        let number = |awaited: &Waiter| waiters.binary_search_by_key(&order(awaited), order).ok();
        let holds = machine.holds(&waiters);
        let edges = holds.iter().map(|hold| hold.awaited.iter().filter_map(number).collect());
        let graph = Graph { edges: edges.collect() };
        // Any one of the awaited threads may be enough, so hope spreads backwards along the edges.
        let hopeful = (0..holds.len()).filter(|&node| is_running && holds[node].may_clear);
        let is_stuck =
            graph.nodes_leading_to(hopeful.collect()).into_iter().map(|it| !it).collect();
        Self { machine, evidence, on_cycle: graph.nodes_on_cycles(), waiters, graph, is_stuck }
    }

    /// The stuck threads that have work to do.
    pub fn blocked(&self) -> impl Iterator<Item = usize> {
        (0..self.waiters.len()).filter(|&node| self.is_stuck[node] && !self.waiters[node].idle)
    }

    /// The shortest circle through a node that is on one.
    pub fn circle_through(&self, node: usize) -> Option<Vec<usize>> {
        self.graph.shortest_path([node], |last| self.graph.edges[last].contains(&node))
    }

    /// How many circles, apart from this one and from each other, pass the same statements.
    pub fn count_equal(&self, circle: &[usize]) -> u32 {
        let statements: Vec<_> =
            self.waiters.iter().map(|&it| self.machine.statement(it)).collect();
        let mut is_free = self.on_cycle.clone();
        circle.iter().for_each(|&node| is_free[node] = false);
        let mut closes_from = |start: usize| {
            let mut claim = |candidates: &[usize], like: usize| {
                let is_fit = |&&it: &&usize| is_free[it] && statements[it] == statements[like];
                candidates.iter().find(is_fit).copied().inspect(|&node| is_free[node] = false)
            };
            let mut last = claim(&[start], circle[0])?;
            for &like in &circle[1..] {
                last = claim(&self.graph.edges[last], like)?;
            }
            self.graph.edges[last].contains(&start).then_some(())
        };
        (0..self.waiters.len()).filter_map(&mut closes_from).count() as u32
    }

    /// The shortest way to a thread that awaits nobody, or to a circle.
    pub fn way_to_cause(&self, node: usize) -> Option<Vec<usize>> {
        self.graph.shortest_path([node], |it| self.graph.edges[it].is_empty() || self.on_cycle[it])
    }

    /// A verdict whose waits are `path`, and whose message is the last one's reason.
    pub fn verdict(&self, kind: VerdictKind, path: &[usize]) -> Verdict {
        let (is_circle, sources) = (kind == VerdictKind::Deadlock, self.evidence.sources);
        let last = path.last().and_then(|&last| self.graph.edges[last].first());
        let awaited =
            path[1..].iter().map(Some).chain([if is_circle { path.first() } else { last }]);
        let waits: Vec<_> = (path.iter().zip(awaited))
            .map(|(&node, next)| {
                let (waiter, next) = (self.waiters[node], next.map(|&next| self.waiters[next]));
                let reason = self.machine.explain(waiter, next, sources);
                wait(waiter.pe, self.machine.statement(waiter), reason, sources)
            })
            .collect();
        let chain: Vec<_> = path.iter().map(|&node| self.waiters[node]).collect();
        let message = waits.last().map(|wait| wait.reason.clone()).unwrap_or_default();
        let (bystanders, unlisted) = self.bystanders(path);
        Verdict {
            waits,
            fix: Some(self.machine.remedy(&chain, is_circle, self.evidence)),
            bystanders,
            unlisted,
            ..Verdict::new(kind, self.machine.cycle(), message)
        }
    }

    fn bystanders(&self, path: &[usize]) -> (Vec<Bystander>, Unlisted) {
        let sources = self.evidence.sources;
        let is_behind = self.graph.nodes_leading_to(path.to_vec());
        let mut is_told = vec![false; self.waiters.len()];
        path.iter().for_each(|&node| is_told[node] = true);
        let others: Vec<_> = self.blocked().filter(|&node| !is_told[node]).collect();
        let describe = |&node: &usize| {
            let (waiter, span) = (self.waiters[node], self.machine.statement(self.waiters[node]));
            let role = match (is_behind[node], self.on_cycle[node]) {
                (_, true) => Role::InAnotherCircle,
                (true, false) => Role::Behind,
                (false, false) => Role::Elsewhere,
            };
            let (file, line) = (sources.name(span.file).to_owned(), sources.line(span));
            Bystander { x: waiter.pe.x, y: waiter.pe.y, file, line, role }
        };
        let (mut listed, mut unlisted) = (Vec::new(), Unlisted::default());
        for nodes in others.chunk_by(|&a, &b| self.waiters[a].pe == self.waiters[b].pe) {
            let threads: Vec<_> = nodes.iter().map(describe).collect();
            match listed.len() < Verdict::MAX_BYSTANDERS {
                true => listed.extend(threads),
                false => unlisted.count(&threads),
            }
        }
        (listed, unlisted)
    }
}

pub fn wait(pe: Pe, span: Span, reason: String, sources: &Sources) -> Wait {
    let (file, line) = (sources.name(span.file).to_owned(), sources.line(span));
    Wait { x: pe.x, y: pe.y, file, line, reason }
}
