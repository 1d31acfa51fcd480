//! Follows the routes from every socket that sends. Each switch position is visited once.

use fabricscope_carbide::{Colors, TransferKind};
use fabricscope_model::{Color, Pe, Port, Route};

use super::fault::{Cause, Fault, Faults};
use super::site::{Entry, Intake, Site, Use};
use super::{Grid, upstream};

/// How likely it is that a wavelet comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Odds {
    Sure,
    /// It depends on a condition or a switch, as it often does at the edge of a correct layout.
    Possible,
    /// It cannot be ruled out. No fault is found on such a way.
    Conceivable,
}

#[derive(Clone, Copy)]
struct Visit {
    pe: Pe,
    color: Color,
    position: u8,
    /// The PE and color that its wavelets all come from, while no switch has been passed.
    source: Option<(Pe, Color)>,
}

struct Flow<'a> {
    grid: &'a Grid<'a>,
    /// For each switch position and PE, the colors whose wavelets it takes.
    visited: [Vec<Colors>; Route::MAX_POSITIONS],
    /// For each PE, the colors that reach its core.
    fed: Vec<Colors>,
    pending: [Vec<Visit>; 3],
    sure: Vec<Fault>,
    possible: Vec<Fault>,
    delivered: Colors,
}

pub fn faults(grid: &Grid) -> Faults {
    let cells = grid.image.area.count();
    let routes = grid.image.tiles.iter().flat_map(|tile| &tile.routes);
    let positions = routes.map(|(_, route)| route.positions.len()).max().unwrap_or(0);
    let mut flow = Flow {
        grid,
        visited: std::array::from_fn(|at| vec![Colors::NONE; cells * usize::from(at < positions)]),
        fed: vec![Colors::NONE; cells],
        pending: Default::default(),
        sure: Vec::new(),
        possible: Vec::new(),
        delivered: Colors::NONE,
    };
    flow.spread(Odds::Sure);
    let surely_fed = flow.fed.clone();
    flow.spread(Odds::Possible);
    flow.spread(Odds::Conceivable);

    let mut faults = Faults::default();
    let starved = upstream::trace(grid, &surely_fed, &flow.fed, &mut faults);
    let has = |colors: Colors, it: Color| colors.contains(it) || colors.contains(it.partner());
    let matters = |it: &&Fault| has(starved, it.color) || !has(flow.delivered, it.color);
    for &fault in flow.sure.iter().chain(flow.possible.iter().filter(matters)) {
        faults.add(flow.as_second_input(fault).unwrap_or(fault));
    }
    faults
}

impl Flow<'_> {
    fn spread(&mut self, odds: Odds) {
        let grid = self.grid;
        let wanted: Colors = grid.sites.iter().flat_map(|site| site.reads.iter()).collect();
        let wanted: Colors = wanted.iter().flat_map(|color| [color, color.partner()]).collect();
        // What a core sends without waiting for a wavelet is followed first, and only then.
        let has_more = |site: &Site| {
            let is_sent =
                |color| site.sends.iter().any(|it| it.color == color && it.gate.is_none());
            site.unknown.and(wanted) != Colors::NONE || !site.writes.iter().all(is_sent)
        };
        let has_sources = match odds {
            Odds::Sure => true,
            Odds::Possible => false,
            Odds::Conceivable => grid.sites.iter().any(has_more),
        };
        self.follow(odds);
        for pe in grid.image.area.pes().take_while(|_| has_sources) {
            let site = grid.site(pe);
            if odds == Odds::Conceivable {
                self.send_all(pe, site.writes, odds);
                site.unknown.and(wanted).iter().for_each(|color| self.scatter(pe, color));
            } else if grid.is_bare() {
                self.send_all(pe, Colors::ALL, odds);
            } else {
                self.send_behind(pe, None, odds);
            }
            self.follow(odds);
        }
    }

    fn follow(&mut self, odds: Odds) {
        while let Some(visit) = self.pending[odds as usize].pop() {
            self.visit(visit, odds);
        }
    }

    fn send_behind(&mut self, pe: Pe, gate: Option<Color>, odds: Odds) {
        for send in &self.grid.site(pe).sends {
            if send.gate == gate {
                self.send(pe, send, odds);
            }
        }
    }

    fn send_all(&mut self, pe: Pe, colors: Colors, odds: Odds) {
        colors.iter().for_each(|color| _ = self.offer(pe, color, Port::Core, odds, None));
    }

    fn send(&mut self, pe: Pe, send: &Use, odds: Odds) {
        let odds = odds.max(if send.transfer.times > 0 { Odds::Sure } else { Odds::Possible });
        let (color, span) = (send.color, send.transfer.span);
        if !self.offer(pe, color, Port::Core, odds, Some((pe, color))) {
            self.report(Fault { cause: Cause::NoWayOut, span, pe, side: Port::Core, color }, odds);
        }
    }

    /// A route that the program writes may lead anywhere.
    fn scatter(&mut self, pe: Pe, color: Color) {
        self.fed[self.grid.cell(pe)].insert(color);
        self.delivered.insert(color);
        for port in Port::ALL.into_iter().filter(|&port| port != Port::Core) {
            if let Some(next) = self.grid.neighbour(pe, port) {
                self.offer(next, color, port.opposite(), Odds::Conceivable, None);
            }
        }
    }

    /// Returns whether the router can take the wavelet.
    fn offer(
        &mut self,
        pe: Pe,
        sent: Color,
        from: Port,
        odds: Odds,
        source: Option<(Pe, Color)>,
    ) -> bool {
        let site = self.grid.site(pe);
        let mut is_taken = site.may_reroute(sent);
        let odds = if is_taken { Odds::Conceivable } else { odds };
        for entry in &site.entries {
            let Entry { color, position, is_first, is_only, .. } = *entry;
            if entry.sent != sent || entry.from != from {
                continue;
            }
            is_taken = true;
            if !self.visited[usize::from(position)][self.grid.cell(pe)].contains(color) {
                let odds = if is_first { odds } else { odds.max(Odds::Possible) };
                let source = if is_only { source } else { None };
                self.pending[odds as usize].push(Visit { pe, color, position, source });
            }
        }
        is_taken
    }

    fn visit(&mut self, Visit { pe, color, position, source }: Visit, odds: Odds) {
        let (grid, position) = (self.grid, usize::from(position));
        let site = grid.site(pe);
        let Some((route, span)) = site.rule(color) else { return };
        if !self.visited[position][grid.cell(pe)].insert(color) {
            return;
        }
        let fault = |cause, side| Fault { cause, span, pe, side, color };
        let position = route.positions[position];
        if route.closed
            && let Some(cause) = grid.closure(site.router, color)
        {
            self.report(fault(cause, position.input.unwrap_or(Port::Core)), odds);
        }
        for side in position.outputs.iter() {
            if side != Port::Core {
                let next = grid.neighbour(pe, side);
                if !next.is_some_and(|next| self.offer(next, color, side.opposite(), odds, source))
                {
                    self.report(fault(Cause::DeadEnd, side), odds);
                }
            } else if site.reads.contains(color) || grid.is_bare() {
                self.deliver(pe, color, odds, source);
            } else {
                self.report(fault(Cause::Unread, side), odds);
            }
        }
    }

    fn deliver(&mut self, pe: Pe, color: Color, odds: Odds, source: Option<(Pe, Color)>) {
        let grid = self.grid;
        self.delivered.insert(color);
        if let Some(source) = source.filter(|_| odds != Odds::Conceivable) {
            for receive in &grid.site(pe).receives {
                if receive.color == color
                    && let Some(cause) = misreading(grid, source, receive)
                {
                    let span = receive.transfer.span;
                    self.sure.push(Fault { cause, span, pe, side: Port::Core, color });
                }
            }
        }
        if self.fed[grid.cell(pe)].insert(color) {
            self.send_behind(pe, Some(color), odds);
        }
    }

    fn report(&mut self, fault: Fault, odds: Odds) {
        match odds {
            Odds::Sure => self.sure.push(fault),
            Odds::Possible => self.possible.push(fault),
            Odds::Conceivable => {}
        }
    }

    /// A router that refuses a color may be busy taking it from another port.
    fn as_second_input(&self, fault: Fault) -> Option<Fault> {
        let pe = match fault.cause {
            Cause::DeadEnd | Cause::NoWayOut => self.grid.neighbour(fault.pe, fault.side)?,
            _ => return None,
        };
        let site = self.grid.site(pe);
        let is_used = |it: &Intake| self.visited[it.index][self.grid.cell(pe)].contains(it.color);
        let (_, span) = site.rule(site.intakes(fault.color).find(is_used)?.color)?;
        Some(Fault { cause: Cause::TwoInputs, span, pe, side: fault.side.opposite(), ..fault })
    }
}

/// How a receive disagrees with all that its only sender sends.
fn misreading(grid: &Grid, (pe, color): (Pe, Color), receive: &Use) -> Option<Cause> {
    let sender = grid.site(pe);
    let sends = || sender.sends.iter().filter(|send| send.color == color).map(|send| send.transfer);
    let is_as_wide = |kind, words| matches!(kind, TransferKind::Send(it) if it.words() == words);
    match receive.transfer.kind {
        TransferKind::Receive(ty) if !sends().any(|it| is_as_wide(it.kind, ty.words())) => {
            Some(Cause::Width(sends().next()?.span))
        }
        TransferKind::Dispatch { per_value: true } if sender.packs.contains(color) => {
            Some(Cause::Pairs(sends().find(|it| is_as_wide(it.kind, 1))?.span))
        }
        _ => None,
    }
}
