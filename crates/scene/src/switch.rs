//! One color's switch in one router, at an instant.

use fabricscope_model::{Color, Cycle, Port, Ports, Position, Route, SwitchState, Switching};

#[derive(Clone, Copy)]
pub struct Switch {
    pub color: Color,
    pub state: SwitchState,
    pub ring: bool,
    pub starts_closed: bool,
    /// The cycle from which it has been open, if it was closed before.
    pub opened: Option<Cycle>,
    /// The state at the end of the cycle, and how much of the move to it is done.
    next: SwitchState,
    moved: f64,
}

impl Switch {
    pub fn new(color: Color, route: Option<&Route>) -> Self {
        let state = SwitchState::initial(route);
        let ring = route.is_some_and(|route| route.ring);
        Self {
            color,
            state,
            ring,
            starts_closed: state.closed,
            opened: None,
            next: state,
            moved: 0.0,
        }
    }

    pub fn follow(&mut self, switching: &Switching, time: f64) {
        self.next = switching.state;
        if f64::from(switching.from.0) > time {
            self.moved = time.fract();
            return;
        }
        if self.state.closed && !switching.state.closed {
            self.opened = Some(switching.from);
        }
        self.state = switching.state;
    }

    /// A measure of its state, which passes smoothly from one cycle's to the next's.
    pub fn eased(&self, measure: impl Fn(&SwitchState) -> f64) -> f64 {
        let now = measure(&self.state);
        now + (measure(&self.next) - now) * self.moved
    }

    /// From 0 to 1, how far something holds.
    pub fn share(&self, holds: impl Fn(&SwitchState) -> bool) -> f64 {
        self.eased(|state| u8::from(holds(state)).into())
    }

    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.state.positions.iter().take(self.state.count.into())
    }

    /// The outputs of all its positions.
    pub fn exits(&self) -> Ports {
        self.positions().flat_map(|position| position.outputs.iter()).collect()
    }

    /// Whether a position takes wavelets that come on `color` from `port`.
    pub fn can_take(&self, color: Color, port: Port) -> bool {
        self.positions().any(|it| it.input == Some(port) && self.taken(it) == color)
    }

    /// The color on which a position's wavelets come.
    pub fn taken(&self, position: &Position) -> Color {
        if position.swap { self.color.partner() } else { self.color }
    }
}
