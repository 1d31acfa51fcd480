//! Findings in words.

use fabricscope_carbide::TransferKind;
use fabricscope_model::{Color, Pe, Port};
use fabricscope_source::{Diagnostic, Span};

use super::fault::{Cause, Fault, Finding};
use super::site::{Intake, Use};
use super::{Grid, spot};

pub fn describe(grid: &Grid, finding: &Finding) -> Diagnostic {
    let Fault { cause, color, .. } = finding.fault;
    let words = Words { grid, fault: finding.fault, color: grid.image.color_name(color) };
    let mut diagnostic = match cause {
        Cause::NoWayOut => words.no_route("sends on", "takes that color from the core", "[C>R]"),
        Cause::NoWayIn => words.no_route("receives from", "gives that color to the core", "[L>C]"),
        Cause::DeadEnd => words.dead_end(),
        Cause::Unread => words.unread(),
        Cause::TwoInputs => words.two_inputs(),
        Cause::FacesNothing => words.faces_nothing(),
        Cause::NoSender => words.no_sender(),
        Cause::NeverOpened => words.never_opened(),
        Cause::OpenedByNumber => words.opened_by_number(),
        Cause::Width(send) => words.width(send),
        Cause::Pairs(send) => words.pairs(send),
    };
    match finding.count - 1 {
        0 => {}
        1 => diagnostic.message += " (and at 1 more place)",
        more => diagnostic.message += &format!(" (and at {more} more places)"),
    }
    let spots = finding.places.iter().map(|&(pe, side)| spot(pe, side, color));
    spots.fold(diagnostic, Diagnostic::at)
}

struct Words<'a> {
    grid: &'a Grid<'a>,
    fault: Fault,
    color: String,
}

impl Words<'_> {
    fn no_route(&self, verb: &str, missing: &str, example: &str) -> Diagnostic {
        let (Fault { pe, span, .. }, color) = (self.fault, &self.color);
        let socket = self.transfer().map_or("", |it| it.socket);
        let message =
            format!("{pe} {verb} `{socket}`, of color {color}, but no rule there {missing}");
        Diagnostic::warning("socket-without-route", self.binding(socket).unwrap_or(span), message)
            .with_related(span, format!("the kernel {verb} it here"))
            .with_hint(format!("paint a rule such as `{color} {example}` on this PE"))
    }

    fn dead_end(&self) -> Diagnostic {
        let (Fault { pe, side, color: sent, .. }, color) = (self.fault, &self.color);
        let start = format!("{pe} sends color {color} {}", toward(side));
        let Some(next) = self.grid.neighbour(pe, side) else {
            let hint = format!("turn the route, or end it at the edge with `|{}`", side.letter());
            return self.warning("route-dead-end", format!("{start}, off the fabric"), hint);
        };
        let site = self.grid.site(next);
        let intake = site.intakes(sent).next();
        let why = match (intake.map(|it| it.position().input), site.rule(sent)) {
            (Some(Some(input)), _) => format!("takes it from {}", origin(input)),
            (Some(None), _) => "has no input for it".to_owned(),
            (None, Some(_)) => "takes its partner's wavelets there, with `X`".to_owned(),
            (None, None) => "has no rule for it".to_owned(),
        };
        let hint = format!("give {next} a rule whose input is `{}`", side.opposite().letter());
        let warning = self.warning("route-dead-end", format!("{start}, but {next} {why}"), hint);
        self.with_rule(warning, next, intake.map_or(sent, |it| it.color))
    }

    fn unread(&self) -> Diagnostic {
        let (pe, color) = (self.fault.pe, &self.color);
        let why = match self.grid.site(pe).kernel {
            Some(kernel) => format!("but `{}` never receives on that color", kernel.name),
            None => "which runs no kernel".to_owned(),
        };
        let message = format!("{pe} gives color {color} to its core, {why}");
        let hint = "receive the wavelets there, or take `C` out of the rule's outputs";
        self.warning("route-dead-end", message, hint)
    }

    fn two_inputs(&self) -> Diagnostic {
        let (Fault { pe, side, color: sent, .. }, color) = (self.fault, &self.color);
        let taken = self.grid.site(pe).intakes(sent).find_map(|it| it.position().input);
        let [taken, refused] = [taken.unwrap_or(side), side].map(origin);
        let message = format!(
            "color {color} comes to {pe} from {taken} and from {refused}, and a router takes one input"
        );
        let hint = "use a colorpair, or give each input a switch position, as in `[L>C ; C>R]`";
        let warning = self.warning("two-inputs", message, hint);
        match self.grid.neighbour(pe, side).filter(|&other| other != pe) {
            Some(other) => self.with_rule(warning, other, sent),
            None => warning,
        }
    }

    fn faces_nothing(&self) -> Diagnostic {
        let (Fault { pe, side, color: own, .. }, color) = (self.fault, &self.color);
        if side == Port::Core {
            let message = format!("a socket waits for color {color}, which has no input on {pe}");
            let hint = "give the rule an input; one before `|` is dropped on that edge";
            return self.warning("input-faces-nothing", message, hint);
        }
        let start = format!("{pe} takes color {color} from {}", origin(side));
        let Some(previous) = self.grid.neighbour(pe, side) else {
            let hint = "turn the input to where the color comes from, or add a PE that sends it";
            return self.warning(
                "input-faces-nothing",
                format!("{start}, where there is no PE"),
                hint,
            );
        };
        let mut intakes = self.grid.site(pe).positions(own);
        let sent = intakes.find(|it| it.position().input == Some(side)).map_or(own, Intake::sent);
        let name = if sent == own { "it".to_owned() } else { self.grid.image.color_name(sent) };
        let why = match self.grid.site(previous).rule(sent) {
            Some(_) => format!("does not send {name} that way"),
            None => format!("has no rule for {name}"),
        };
        let letter = side.opposite().letter();
        let hint = format!("turn this input, or give {previous} a rule with the output `{letter}`");
        let warning =
            self.warning("input-faces-nothing", format!("{start}, but {previous} {why}"), hint);
        self.with_rule(warning, previous, sent)
    }

    fn no_sender(&self) -> Diagnostic {
        let (Fault { pe, color: sent, .. }, color) = (self.fault, &self.color);
        let site = self.grid.site(pe);
        let why = match site.kernel {
            Some(kernel) => format!("where `{}` never sends on color {color}", kernel.name),
            None => "which runs no kernel".to_owned(),
        };
        let message = format!("nothing can come here: the route begins at the core of {pe}, {why}");
        let hint =
            format!("let a kernel there send on {color}, or bind this socket to another color");
        let taker = site.intakes(sent).next().map_or(sent, |it| it.color);
        self.with_rule(self.warning("no-sender", message, hint), pe, taker)
    }

    fn never_opened(&self) -> Diagnostic {
        let (Fault { pe, color: Color(number), .. }, color) = (self.fault, &self.color);
        let message = format!("color {color} starts closed on {pe}, and nothing there opens it");
        let hint = format!(
            "remove `tip`, or have a kernel there clear bit 15 of the word at 0x7c00 + {number}"
        );
        self.warning("color-never-opened", message, hint)
    }

    fn opened_by_number(&self) -> Diagnostic {
        let (pe, color) = (self.fault.pe, &self.color);
        let message = format!("{pe} opens color {color} by its number, which only chance gave it");
        let hint = format!("fix the number with `color({})`", self.fault.color.0);
        self.warning("unfixed-color", message, hint)
    }

    fn width(&self, send: Span) -> Diagnostic {
        let (pe, receive) = (self.fault.pe, self.transfer());
        let socket = receive.map_or("", |it| it.socket);
        let (read, sent) = match receive.map(|it| it.transfer.kind) {
            Some(TransferKind::Receive(ty)) if ty.words() == 1 => (16, 32),
            _ => (32, 16),
        };
        let message = format!(
            "{pe} reads {read} bits from `{socket}`, where only {sent}-bit values are sent"
        );
        let hint = "receive the value as the type that it was sent as, and then convert it";
        self.warning("width-mismatch", message, hint).about(socket).with_related(send, "sent here")
    }

    fn pairs(&self, send: Span) -> Diagnostic {
        let (pe, socket) = (self.fault.pe, self.transfer().map_or("", |it| it.socket));
        let message = format!(
            "this handler on {pe} runs once for each wavelet on `{socket}`, and each holds two values"
        );
        let hint = "deal with both values, or receive them one by one in a loop";
        self.warning("two-values-a-wavelet", message, hint)
            .with_related(send, "a vector of 16-bit values travels in pairs")
    }

    fn warning(&self, code: &'static str, message: String, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(code, self.fault.span, message).with_hint(hint)
    }

    fn with_rule(&self, warning: Diagnostic, pe: Pe, color: Color) -> Diagnostic {
        match self.grid.site(pe).rule(color).filter(|rule| rule.1 != self.fault.span) {
            Some((_, span)) => warning.with_related(span, format!("the rule of {pe}")),
            None => warning,
        }
    }

    /// The send or receive at fault.
    fn transfer(&self) -> Option<&Use<'_>> {
        let Fault { pe, span, color, .. } = self.fault;
        self.grid.site(pe).uses.iter().find(|it| (it.transfer.span, it.color) == (span, color))
    }

    /// Where the layout gives a socket of the fault's PE its color.
    fn binding(&self, socket: &str) -> Option<Span> {
        let mut kernels = self.grid.layout.kernels.iter();
        let placed = kernels.find(|it| it.lattice.pes().any(|pe| pe == self.fault.pe))?;
        Some(placed.bindings.iter().find(|binding| binding.name == socket)?.span)
    }
}

fn toward(port: Port) -> &'static str {
    ["left", "right", "up", "down", "to its core"][port as usize]
}

fn origin(port: Port) -> &'static str {
    ["the left", "the right", "above", "below", "its core"][port as usize]
}
