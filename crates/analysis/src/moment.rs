//! Finds the cycle in which something happens.

use fabricscope_model::{
    Buffer, Color, Cycle, Event, Hop, Machine, Moment, Observer, Pe, Plan, Port, QueueInfo,
    SwitchState, Switching,
};
use fabricscope_source::{Sources, Span};

/// Replays a machine from its start, up to `end` at the most.
pub fn find(
    machine: &mut impl Machine,
    moment: &Moment,
    end: Cycle,
    plan: &Plan,
    sources: &Sources,
) -> Option<Cycle> {
    match moment.event {
        Event::Start => return Some(Cycle(0)),
        Event::End => return Some(end),
        _ => {}
    }
    let on_line = vec![false; plan.area.count()];
    let mut watch = Watch { moment, plan, sources, on_line, has_happened: false };
    let mut left = moment.occurrence.max(1);
    while machine.cycle() < end {
        let cycle = machine.cycle();
        machine.step(&mut watch);
        left -= u32::from(std::mem::take(&mut watch.has_happened));
        if left == 0 {
            return Some(cycle);
        }
    }
    None
}

struct Watch<'a> {
    moment: &'a Moment,
    plan: &'a Plan,
    sources: &'a Sources,
    /// For each PE, whether its last instruction was of the wanted line.
    on_line: Vec<bool>,
    has_happened: bool,
}

impl Watch<'_> {
    fn note(&mut self, pe: Pe, happens: bool) {
        self.has_happened |= happens && self.moment.pe.is_none_or(|wanted| wanted == pe);
    }

    /// Either color of a colorpair answers to the name of the one that stands for it.
    fn is_named(&self, color: Option<Color>, name: &Option<String>) -> bool {
        let Some(name) = name else { return true };
        let info = |color: Color| self.plan.colors.iter().find(|info| info.color == color);
        let Some(own) = color.and_then(info) else { return false };
        own.name == *name || info(own.shown_as).is_some_and(|shown| shown.name == *name)
    }

    fn color(&self, pe: Pe, buffer: Buffer) -> Option<Color> {
        let of = |queues: &[QueueInfo], id: u8| queues.iter().find(|queue| queue.id == id)?.color;
        match buffer {
            Buffer::Lane { color, .. } => Some(color),
            Buffer::Input(id) => of(&self.plan.tile(pe)?.inputs, id),
            Buffer::Output(id) => of(&self.plan.tile(pe)?.outputs, id),
        }
    }
}

impl Observer for Watch<'_> {
    fn entered(&mut self, hop: Hop, full: bool) {
        let color = match (&self.moment.event, hop.buffer) {
            (Event::Send { color }, Buffer::Output(_)) => color,
            (Event::Hop { color }, Buffer::Lane { from, .. }) if from != Port::Core => color,
            (Event::QueueFull { color }, Buffer::Input(_) | Buffer::Output(_)) if full => color,
            _ => return,
        };
        self.note(hop.pe, self.is_named(self.color(hop.pe, hop.buffer), color));
    }

    fn left(&mut self, pe: Pe, buffer: Buffer, _cycle: Cycle) {
        if let (Event::Receive { color }, Buffer::Input(_)) = (&self.moment.event, buffer) {
            self.note(pe, self.is_named(self.color(pe, buffer), color));
        }
    }

    fn switched(&mut self, Switching { pe, color, state, .. }: Switching, before: SwitchState) {
        let name = match &self.moment.event {
            Event::Switch { color } if state.input_at != before.input_at => color,
            Event::Open { color } if before.closed && !state.closed => color,
            _ => return,
        };
        self.note(pe, self.is_named(Some(color), name));
    }

    fn stepped(&mut self, pe: Pe) {
        self.note(pe, self.moment.event == Event::Step);
    }

    fn issued(&mut self, pe: Pe, span: Span) {
        if let (Event::Line { file, line }, Some(index)) =
            (&self.moment.event, self.plan.area.index(pe))
        {
            let is_wanted =
                self.sources.name(span.file) == file && self.sources.line(span) == *line;
            let was_wanted = std::mem::replace(&mut self.on_line[index], is_wanted);
            self.note(pe, is_wanted && !was_wanted);
        }
    }
}
