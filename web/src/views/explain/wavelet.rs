//! One wavelet, from the line that sent it to the lines that took it.

use std::sync::Arc;

use fabricscope_model::{Buffer, Cycle, Journey, Leg, Port, counted};
use leptos::prelude::*;

use super::{chain, heading, in_cycle, visit};
use crate::state::explain::{ExplainCommand, Place};
use crate::state::{App, Run};
use crate::views::widgets::{Button, group, line_link, note, sentence, span, table};

/// Of a longer journey, the rest can be played.
const LISTED: usize = 200;

pub fn wavelet(app: App) -> AnyView {
    (move || {
        let (Some(answered), Some(run)) = (app.explain.journey.get(), app.runner.run.get()) else {
            let is_asked = app.explain.followed.get().is_some();
            return note(if is_asked {
                "Following it…"
            } else {
                "Click a wavelet to follow it."
            });
        };
        let stop = Button::new(app, ExplainCommand::StopFollowing.into())
            .class("link")
            .text("Stop following");
        let mut parts = vec![heading("One wavelet’s journey", Some(stop))];
        match answered.journey() {
            Some(journey) => {
                parts.extend([sentence(&journey.summary), now(app), itinerary(app, &run, journey)]);
            }
            None => parts.push(note("No wavelet is there in that cycle.")),
        }
        group("explanation", parts)
    })
    .into_any()
}

fn now(app: App) -> AnyView {
    let is_under_way = Memo::new(move |_| {
        let answered = app.explain.journey.get();
        answered.as_ref().and_then(|it| it.journey()?.leg_at(app.cycle.get())).is_some()
    });
    let title = move || heading(format!("In {}", in_cycle(app.cycle.get())), None);
    let body = move || match is_under_way.get() {
        true => chain::answer(app),
        false => note("It is not on its way."),
    };
    group("", vec![title.into_any(), body.into_any()])
}

fn itinerary(app: App, run: &Arc<Run>, journey: &Journey) -> AnyView {
    let (legs, end) = (&journey.legs, app.runner.horizon.get_untracked().last);
    let row = |(leg, index): (&Leg, u32)| {
        let copies = legs.iter().filter(|next| next.previous == Some(index)).count();
        let line =
            leg.previous.map_or(Some(journey.sent_by), |_| leg.taken_by).map(|it| run.line(it));
        let place =
            Place { pe: leg.hop.pe, line: line.clone(), cycle: Some(leg.hop.arrives.min(end)) };
        let mut remarks = remarks(leg, copies, end);
        remarks.extend(line.map(|line| line_link(app, &line.file, line.number)));
        let (from, to) = (leg.hop.sent, leg.hop.leaves);
        vec![
            (visit(app, place).pressed(move || from < app.cycle.get() && app.cycle.get() <= to))
                .text(leg.hop.arrives.to_string()),
            span("", format!("({}, {})", leg.hop.pe.x, leg.hop.pe.y)),
            span("", buffer(run, leg)),
            group("remarks", remarks),
        ]
    };
    let headings = ["Cycle", "PE", "In", ""].map(String::from).into();
    let mut parts = vec![table(headings, legs.iter().zip(0..).take(LISTED).map(row).collect())];
    if legs.len() > LISTED {
        parts.push(note(format!("These are its first {LISTED} stays. Play to see the rest.")));
    }
    group("itinerary", parts)
}

fn buffer(run: &Run, leg: &Leg) -> String {
    let socket = || run.layout.plan.queue(leg.hop.pe, leg.hop.buffer).map_or("", |it| &it.socket);
    match leg.hop.buffer {
        Buffer::Output(_) => format!("out queue {}", socket()),
        Buffer::Input(_) => format!("in queue {}", socket()),
        Buffer::Lane { from: Port::Core, .. } => "router".to_owned(),
        Buffer::Lane { from, .. } => format!("router, from {}", from.letter()),
    }
}

fn remarks(leg: &Leg, copies: usize, end: Cycle) -> Vec<AnyView> {
    let wait = match leg.waited(end) {
        _ if leg.hop.leaves == Cycle::NEVER => Some("stays".to_owned()),
        0 => None,
        cycles => Some(format!("waits {}", counted(cycles as usize, "cycle"))),
    };
    let fork = (copies > 1).then(|| span("", format!("forks in {copies}")));
    wait.map(|wait| span("blocked", wait)).into_iter().chain(fork).collect()
}
