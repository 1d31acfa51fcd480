//! A wavelet in words.

use fabricscope_model::{Buffer, Command, ControlWord, Wavelet, WaveletKind};

use crate::chips::spelling;
use crate::frame::Frame;
use crate::mark::Mark;
use crate::switch::Switch;

/// A heading, and then a line for each fact.
pub fn lines(frame: &Frame, mark: &Mark) -> Vec<String> {
    let (wavelet, pe) = (mark.hop.wavelet, mark.hop.pe);
    let (place, switch) = match mark.hop.buffer {
        Buffer::Output(_) => ("an output queue", None),
        Buffer::Input(_) => ("an input queue", None),
        Buffer::Lane { color, .. } => ("the router", Some(frame.switch(mark.site, color))),
    };
    let has_come = mark.site.scene.time >= f64::from(mark.hop.arrives.0);
    let whither = if has_come { "in" } else { "on its way to" };
    let place = format!("On color {}, {whither} {place} of {pe}", mark.channel.name);
    match wavelet.kind {
        WaveletKind::Full | WaveletKind::Half => {
            vec![format!("{} · {}", values(wavelet).join(", "), wavelet.scalar), place]
        }
        WaveletKind::Flip => vec!["Flip".into(), place, "It moves the input switch only.".into()],
        WaveletKind::Control => {
            let word = ControlWord(wavelet.bits);
            if let Some(number) = word.message() {
                let meaning =
                    "Messages count from 0, in the order declared. Routers only pass them on.";
                return vec![
                    format!("Message {number} · control word {:#010x}", word.0),
                    place,
                    meaning.into(),
                ];
            }
            let core = match word.is_filtered() {
                true => "Its filter keeps it out of any core that it reaches.",
                false => "A core that it reaches reads it as data.",
            };
            let heading = format!("{} · control word {:#010x}", name(word.command()), word.0);
            let effect = effect(word.command(), switch.as_ref());
            vec![heading, place, commands(word), effect, core.into()]
        }
    }
}

/// With each run of like commands counted, as in `ADV, 7 × NOP`.
fn commands(word: ControlWord) -> String {
    let all: Vec<_> = word.commands().collect();
    let runs = all.chunk_by(|a, b| a == b).map(|run| {
        let (command, is_filtered) = run[0];
        let count = if run.len() > 1 { format!("{} × ", run.len()) } else { String::new() };
        format!("{count}{}{}", name(command), if is_filtered { "" } else { " (unfiltered)" })
    });
    format!("Commands: {}", runs.collect::<Vec<_>>().join(", "))
}

/// What the router does, which acts on the first command alone.
fn effect(command: Command, switch: Option<&Switch>) -> String {
    let deed = match (command, switch) {
        (Command::Nop, _) => "leaves its switch as it is",
        (Command::Teardown, _) => "closes the color behind it",
        (_, Some(switch)) if switch.state.count == 1 => "has one position, so nothing moves",
        (Command::Reset, _) => "returns to its first position",
        (Command::Advance, None) => "advances its switch, if it has one",
        // The output switch has yet to move, since it does so as the wavelet leaves.
        (Command::Advance, Some(switch)) => {
            let after = switch.positions().nth(usize::from(switch.state.output_at) + 1);
            match after.or(switch.positions().next().filter(|_| switch.ring)) {
                Some(position) => &format!("advances to {}", spelling(position)),
                None => "stays in its last position, for want of ring",
            }
        }
    };
    format!("This router {deed}.")
}

/// A whole wavelet holds two values of a 16-bit type, the first in its low half.
pub fn values(Wavelet { bits, kind, scalar }: Wavelet) -> Vec<String> {
    match (scalar.words(), kind) {
        (1, WaveletKind::Full) => {
            [bits & 0xffff, bits >> 16].map(|it| scalar.format(it.into())).into()
        }
        (1, _) => vec![scalar.format((bits & 0xffff).into())],
        (2, WaveletKind::Full) => vec![scalar.format(bits.into())],
        // A part of a value means nothing alone.
        _ => vec![format!("{bits:#010x}")],
    }
}

/// For a wavelet that is not data.
pub fn mnemonic(wavelet: Wavelet) -> String {
    let word = ControlWord(wavelet.bits);
    match (wavelet.kind, word.message()) {
        (WaveletKind::Flip, _) => "FLIP".to_owned(),
        (_, Some(number)) => format!("MSG {number}"),
        (_, None) => name(word.command()).to_owned(),
    }
}

fn name(command: Command) -> &'static str {
    match command {
        Command::Nop => "NOP",
        Command::Advance => "ADV",
        Command::Reset => "RST",
        Command::Teardown => "TD",
    }
}
