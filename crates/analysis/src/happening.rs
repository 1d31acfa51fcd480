//! What happens in a cycle, in a form that can be searched for and told.

use fabricscope_model::{
    Buffer, Color, ControlWord, Doing, Event, Pe, Plan, Port, SwitchState, Wavelet, WaveletKind,
    socket_in_prose,
};
use fabricscope_source::Span;

use crate::Program;

#[derive(Clone, Debug)]
pub struct Happening {
    pub pe: Pe,
    pub what: What,
    /// The statement that does it.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum What {
    /// A core begins an instruction, after one of another statement.
    Issues {
        before: Option<Span>,
    },
    Steps,
    Writes {
        variable: String,
        element: u32,
        told: String,
    },
    /// A thread takes up something else.
    Turns(Doing),
    Admits(Buffer, Wavelet),
    Fills(Buffer),
    Takes(Buffer, Wavelet),
    Switches {
        color: Color,
        before: SwitchState,
        state: SwitchState,
    },
}

/// A variable also answers to its symbol's name, which has its region's before it.
pub fn names(wanted: &str, variable: &str) -> bool {
    wanted == variable || wanted.strip_suffix(variable).is_some_and(|region| region.ends_with('.'))
}

impl Happening {
    pub fn is(&self, event: &Event, program: Program) -> bool {
        let plan = program.plan;
        let has = |buffer, name| is_named(plan.color_in(self.pe, buffer), name, plan);
        let is_at = |span: Option<Span>, file: &str, line: u32| {
            let sources = program.sources;
            span.is_some_and(|it| sources.line(it) == line && sources.name(it.file) == file)
        };
        match (event, &self.what) {
            (Event::Line { file, line }, What::Issues { before }) => {
                is_at(self.span, file, *line) && !is_at(*before, file, *line)
            }
            // Threads take turns at the core from one cycle to the next, which is no news.
            (_, What::Turns(Doing::WaitingForCore)) => false,
            (Event::Wait { file, line }, &What::Turns(doing)) => {
                doing == Doing::Idle || doing.is_stall() && is_at(self.span, file, *line)
            }
            (Event::Send { color }, &What::Admits(buffer @ Buffer::Output(_), _)) => {
                has(buffer, color)
            }
            (Event::Hop { color }, &What::Admits(buffer @ Buffer::Lane { from, .. }, _)) => {
                from != Port::Core && has(buffer, color)
            }
            (Event::Receive { color }, &What::Takes(buffer, _))
            | (Event::QueueFull { color }, &What::Fills(buffer)) => has(buffer, color),
            (Event::Switch { color: name }, What::Switches { color, before, state }) => {
                state.input_at != before.input_at && is_named(Some(*color), name, plan)
            }
            (Event::Open { color: name }, What::Switches { color, before, state }) => {
                before.closed && !state.closed && is_named(Some(*color), name, plan)
            }
            (
                Event::Write { variable: wanted, element: only },
                What::Writes { variable, element, .. },
            ) => names(wanted, variable) && only.is_none_or(|only| only == *element),
            (Event::Step, What::Steps)
            | (Event::Change, What::Turns(_) | What::Switches { .. }) => true,
            _ => false,
        }
    }

    /// What the PE does, as the rest of a sentence that begins with its name.
    pub fn predicate(&self, program: Program) -> String {
        let plan = program.plan;
        let socket =
            |buffer| socket_in_prose(plan.queue(self.pe, buffer).map_or("", |queue| &queue.socket));
        let deed = match self.what {
            What::Issues { .. } => "begins the statement".to_owned(),
            What::Steps => "begins a step of a vector-step loop".to_owned(),
            What::Writes { ref told, .. } => format!("writes {told}"),
            What::Turns(doing) => match doing {
                Doing::Starting => "gets ready".to_owned(),
                Doing::Computing => "begins to compute".to_owned(),
                Doing::Scheduling => "starts a task or a microthread".to_owned(),
                Doing::Sending { output } => {
                    format!("begins to send on {}", socket(Buffer::Output(output)))
                }
                Doing::Receiving { input } => {
                    format!("begins to receive on {}", socket(Buffer::Input(input)))
                }
                Doing::WaitingForRoom { output } => {
                    format!("must wait for room on {}", socket(Buffer::Output(output)))
                }
                Doing::WaitingForData { input } => {
                    format!("must wait for a wavelet on {}", socket(Buffer::Input(input)))
                }
                Doing::WaitingForFifo { is_full: true, .. } => {
                    "must wait for room in a FIFO".to_owned()
                }
                Doing::WaitingForFifo { .. } => "must wait for a value in a FIFO".to_owned(),
                Doing::WaitingForCore => "has a microthread wait for the core".to_owned(),
                Doing::WaitingForArms => return "waits for its parallel arms to end".to_owned(),
                Doing::Idle => return "falls idle".to_owned(),
                Doing::Ended => return "ends its program".to_owned(),
                Doing::Issuing { .. }
                | Doing::WaitingForNoc { .. }
                | Doing::WaitingForPages { .. } => {
                    unreachable!("only a Tensix core does this")
                }
            },
            What::Admits(buffer, wavelet) => match buffer {
                Buffer::Output(_) => format!("sends {} on {}", contents(wavelet), socket(buffer)),
                Buffer::Input(_) => {
                    format!("gets {} in its input queue for {}", contents(wavelet), socket(buffer))
                }
                Buffer::Lane { color, from } => {
                    format!(
                        "routes {} on color {}, from {}",
                        contents(wavelet),
                        plan.color_name(color),
                        from.side()
                    )
                }
            },
            What::Fills(buffer @ Buffer::Input(_)) => {
                format!("has its input queue for {} filled up", socket(buffer))
            }
            What::Fills(buffer) => format!("fills its output queue for {}", socket(buffer)),
            What::Takes(buffer, wavelet) => {
                format!("reads {} from {}", contents(wavelet), socket(buffer))
            }
            What::Switches { color, before, state } => {
                switching(&plan.color_name(color), before, state)
            }
        };
        match self.span {
            Some(span) => format!("{deed} at {}", program.place(span)),
            None => deed,
        }
    }
}

/// Either color of a colorpair answers to the name of the one that stands for it.
fn is_named(color: Option<Color>, name: &Option<String>, plan: &Plan) -> bool {
    let Some(name) = name else { return true };
    let Some(own) = color.and_then(|color| plan.color(color)) else { return false };
    own.name == *name || plan.color(own.shown_as).is_some_and(|shown| shown.name == *name)
}

pub fn contents(Wavelet { bits, kind, scalar }: Wavelet) -> String {
    let [low, high] = [bits & 0xffff, bits >> 16].map(|word| scalar.format(word.into()));
    match kind {
        WaveletKind::Control => match ControlWord(bits).message() {
            Some(number) => format!("message {number}"),
            None => "a control wavelet".to_owned(),
        },
        WaveletKind::Flip => "a flip".to_owned(),
        WaveletKind::Half => low,
        WaveletKind::Full if scalar.words() == 1 => format!("{low} and {high}"),
        WaveletKind::Full => scalar.format(bits.into()),
    }
}

fn switching(color: &str, before: SwitchState, state: SwitchState) -> String {
    if before.closed != state.closed {
        format!("{} color {color}", if state.closed { "closes" } else { "opens" })
    } else if before.input_at != state.input_at {
        format!("moves its input switch for {color} to position {}", state.input_at)
    } else if before.output_at != state.output_at {
        format!("moves its output switch for {color} to position {}", state.output_at)
    } else {
        format!("rewrites its route for {color}")
    }
}
