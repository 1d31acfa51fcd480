//! A route rule in words.

use std::ops::Range;

use fabricscope_model::{Pop, Port, Ports, Position, Route};
use fabricscope_paint::parse_rule;
use fabricscope_source::{FileId, Span};

use crate::Hover;

pub fn hover(token: &str, range: Range<usize>) -> Option<Hover> {
    let rule = parse_rule(token, Span::new(FileId(0), range.clone())).ok()?;
    let (route, on_edges) = (&rule.route, rule.on_sides(rule.barred_sides()));
    let is_switch = route.positions.len() > 1;
    let mut sentences = Vec::new();
    if is_switch {
        let (count, start) = (route.positions.len(), route.start);
        sentences.push(format!("A switch of {count} positions, which starts in position {start}."));
    }
    for (number, (inside, on_edge)) in route.positions.iter().zip(&on_edges.positions).enumerate() {
        let subject = if is_switch { format!("Position {number}") } else { "The router".into() };
        sentences.push(format!("{subject} {}.", action(inside)));
        if let Some(input) = inside.input.filter(|_| on_edge.input.is_none()) {
            sentences.push(format!("On a rectangle's {} edge it has no input.", edge(input)));
        }
        for output in Ports(inside.outputs.0 & !on_edge.outputs.0).iter() {
            let (edge, direction) = (edge(output), direction(output));
            sentences.push(format!("On a rectangle's {edge} edge it sends nothing {direction}."));
        }
    }
    sentences.extend(modifiers(route).map(str::to_owned));
    let signature = token.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Hover { range, signature, text: sentences.join(" ") })
}

fn action(position: &Position) -> String {
    let outputs: Vec<_> = position.outputs.iter().map(direction).collect();
    let outputs = match outputs.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => outputs.concat(),
    };
    let what = if position.swap { "the partner color's wavelets" } else { "wavelets" };
    let renamed = if position.swap { " on this color" } else { "" };
    match position.input.map(origin) {
        None if outputs.is_empty() => "has no input and no output".to_owned(),
        None => format!("has no input, and its output is {outputs}"),
        Some(origin) if outputs.is_empty() => {
            format!("takes {what} from {origin} and discards them")
        }
        Some(origin) => format!("takes {what} from {origin} and sends them {outputs}{renamed}"),
    }
}

fn modifiers(route: &Route) -> impl Iterator<Item = &'static str> {
    let last = match route.ring {
        true => Some("An advance in the last position returns to the first."),
        false => {
            (route.positions.len() > 1).then_some("An advance in the last position stays there.")
        }
    };
    let closed = route.closed.then_some(
        "The color starts in teardown, and takes nothing in until the program opens it.",
    );
    let pop = match route.pop {
        Pop::Never => None,
        Pop::Always => Some("Every control wavelet loses its first command here."),
        Pop::OnAdvance => {
            Some("A control wavelet loses its first command if that moves the switch.")
        }
        Pop::OnAdvanceOrNop => Some(
            "A control wavelet loses its first command if that moves the switch or is a no-op.",
        ),
    };
    [last, closed, pop].into_iter().flatten()
}

fn origin(port: Port) -> &'static str {
    ["the left", "the right", "above", "below", "the core"][port as usize]
}

fn direction(port: Port) -> &'static str {
    ["left", "right", "up", "down", "to the core"][port as usize]
}

fn edge(port: Port) -> &'static str {
    ["left", "right", "top", "bottom", "inner"][port as usize]
}
