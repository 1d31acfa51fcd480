//! Below the grid: its legend, and the buttons that zoom.

use std::sync::Arc;

use fabricscope_model::{ProfileRequest, Question, Role, Verdict};
use fabricscope_scene::{Channel, Ink, Measure, traffic_ink};
use leptos::prelude::*;

use super::grid::navigator;
use super::widgets::{Button, Icon, choice, group, line_link, popover, sentence, span, swatch};
use super::{heat, tensix};
use crate::command::Command;
use crate::on_demand::lazy;
use crate::state::explain::ExplainCommand;
use crate::state::tensix::Part;
use crate::state::{App, Run};

pub fn toolbar(app: App) -> AnyView {
    tensix::or(app, Part::Toolbar, wafers)
}

pub fn zoom_buttons(app: App) -> AnyView {
    let buttons = vec![
        Button::new(app, Command::ZoomOut).icon(Icon::MINUS),
        Button::new(app, Command::ZoomIn).icon(Icon::PLUS),
        Button::new(app, Command::Fit).text("Fit"),
    ];
    buttons.into_any()
}

fn wafers(app: App) -> AnyView {
    let shows_routes = Memo::new(move |_| app.camera().level().shows_routes());
    let has_course = Memo::new(move |_| app.explain.course.get().is_some());
    let legend = move || match app.runner.run.get() {
        None => Vec::new(),
        Some(_) if app.explain.heat.get().is_some() => vec![lazy!(overlays, ramp, app)],
        Some(run) if app.explain.values.get().is_some() => {
            let channels = run.layout.channels.iter().filter(|_| shows_routes.get());
            [lazy!(shades, value_key, app)]
                .into_iter()
                .chain(channels.map(|it| channel(app, it)))
                .collect()
        }
        Some(run) if shows_routes.get() => {
            run.layout.channels.iter().map(|it| channel(app, it)).collect()
        }
        Some(run) => {
            let channels = run.layout.channels.iter().map(|it| channel(app, it));
            channels.chain(shades(app)).collect()
        }
    };
    let is_large = Memo::new(move |_| app.is_large());
    let zoom = vec![
        (move || is_large.get().then(|| lazy!(expanse, navigator::go_to, app))).into_any(),
        measures(app),
        popover(app, "Marks", "marks", |app| lazy!(help, key, app), true),
        zoom_buttons(app),
    ];
    view! {
        {move || has_course.get().then(|| lazy!(courses, course, app))}
        <div class="toolbar">
            <div class="legend" role="group" aria-label="Legend">{legend}</div>
            {group("buttons", zoom)}
        </div>
    }
    .into_any()
}

fn course(app: App) -> AnyView {
    (move || course_facts(app)).into_any()
}

fn course_facts(app: App) -> Option<AnyView> {
    let (course, run) = (app.explain.course.get()?, app.runner.run.get()?);
    let (plan, start) = (&run.layout.plan, *course.pes.first()?);
    let tile = plan.tile(start)?;
    let rule = tile.routes.iter().zip(&tile.rules).find(|(route, _)| route.0 == course.color);
    let rule = rule.map(|(_, &rule)| run.line(rule)).map(|it| line_link(app, &it.file, it.number));
    Some(group("course", [sentence(&course.sentence(plan))].into_iter().chain(rule).collect()))
}

const MEASURES: [(Option<Measure>, &str); 5] = [
    (None, "Activity"),
    (Some(Measure::StallReason), "Stall reason"),
    (Some(Measure::Traffic), "Traffic"),
    (Some(Measure::LinkUse), "Link use"),
    (Some(Measure::Stalls), "Stalls"),
];

/// The measures, and then every symbol.
fn measures(app: App) -> AnyView {
    let symbols = Memo::new(move |_| {
        let names =
            |run: Arc<Run>| run.layout.plan.symbols.iter().map(|it| it.name.clone()).collect();
        app.runner.run.get().map_or(Vec::new(), names)
    });
    let chosen = Signal::derive(move || {
        let symbol = app.explain.values.get();
        let symbol = symbols.read().iter().position(|it| Some(it) == symbol.as_ref());
        let measure = || MEASURES.iter().position(|it| it.0 == app.explain.heat.get());
        symbol.map(|index| MEASURES.len() + index).or_else(measure)
    });
    let command = |index: usize| match MEASURES.get(index) {
        Some(&(measure, _)) => ExplainCommand::ShowHeat(measure).into(),
        None => ExplainCommand::ShowValues(index - MEASURES.len()).into(),
    };
    let menu = move || {
        let names = MEASURES.map(|(_, name)| name.to_owned()).into_iter().chain(symbols.get());
        choice(app, names.collect(), chosen, command)
    };
    menu.into_any()
}

fn value_key(app: App) -> AnyView {
    let scale = Memo::new(move |_| app.field_on_grid().map(|field| app.scale_of(&field)));
    (move || scale.get().map(|scale| heat::key(scale, app.looks.theme()))).into_any()
}

/// What the measure's inks mean.
fn ramp(app: App) -> AnyView {
    let meaning = move |(ink, text)| group("meaning", vec![swatch(app, ink), span("", text)]);
    match app.explain.heat.get() {
        Some(Measure::StallReason) => {
            let reasons = [
                (Ink::LacksData, "waits for data"),
                (Ink::Blocked, "waits for room"),
                (Ink::QuietEdge, "does not wait"),
            ];
            Vec::from(reasons.map(meaning)).into_any()
        }
        Some(Measure::Traffic) => {
            let steps = [1, 2, 4, 6, 8].map(|wavelets| swatch(app, traffic_ink(wavelets)));
            let most = span("", "8 or more wavelets in the router");
            group("meaning", vec![span("", "1"), group("ramp", steps.into()), most])
        }
        _ => heat_ramp(app),
    }
}

/// Says of which cycles and PEs the heat is.
fn heat_ramp(app: App) -> AnyView {
    let steps = [1, 25, 50, 75, 100].map(|percent| swatch(app, Ink::Heat(percent)));
    let cycles = move || {
        let answered = app.explain.profile.get();
        match answered.as_ref().and_then(|it| Some((&it.question, it.profile()?.area))) {
            Some((&Question::Profile(ProfileRequest { from, to, .. }), area)) => {
                let pes = match area.covers(app.camera().visible(app.fabric())) {
                    true => String::new(),
                    false => format!(
                        ". Only {} × {} PEs are counted, and the rest left blank",
                        area.width, area.height
                    ),
                };
                format!("100% of cycles {from} to {}{pes}", to - 1)
            }
            _ => "Measuring…".to_owned(),
        }
    };
    group("meaning", vec![span("", "0"), group("ramp", steps.into()), cycles.into_any()])
}

/// What the marks mean. Each picture is two paths, one stroked and one filled.
fn key(_: App) -> AnyView {
    const MARKS: [(&str, &str, &str); 10] = [
        (
            "M0 10h44",
            "M16 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
            "A data wavelet. Point at it for its value, and click it to follow it.",
        ),
        ("M0 10h15l7-7 7 7-7 7-7-7M29 10h15", "", "A control wavelet, with its command"),
        ("M0 10h36", "M35 5l9 5-9 5z", "A live route"),
        ("M0 10h4m4 0h4m4 0h4m4 0h4m4 0h4m4 0h4", "", "Another position of a switch"),
        ("M0 10h32", "M31 1h4v18h-4z", "A gate: the color is closed"),
        ("M0 10h26M31 5l10 10m0-10l-10 10", "", "A route that ends nowhere"),
        ("M2 16l10-12m-2 12l10-12m-2 12l10-12m-2 12l10-12", "", "Blocked, waiting for a queue"),
        ("M1 6h42v8h-42z", "M9 6h22v8h-22z", "A FIFO, filled where its values lie"),
        (
            "M1 6h42v8h-42zM15 3h14v14h-14z",
            "M1 6h14v8h-14z",
            "A filter: filled counts pass, and the frame is the count now",
        ),
        ("M22 2l9 16h-18zM22 8v5m0 2v.5", "", "A warning. Point at it to read it."),
    ];
    let row = |(line, solid, meaning): (&'static str, &'static str, &'static str)| {
        let picture = view! {
            <svg viewBox="0 0 44 20" aria-hidden="true"><path d=line /><path d=solid /></svg>
        };
        group("meaning", vec![picture.into_any(), span("", meaning)])
    };
    let mut rows: Vec<AnyView> = MARKS.map(row).into();
    rows.push(span("", "Double-click a PE to look inside it."));
    group("marks-key", rows)
}

fn channel(app: App, channel: &Channel) -> AnyView {
    let color = channel.color;
    let isolated = move || {
        let (run, name) = (app.runner.run.get()?, app.focus.isolated.get()?);
        Some(run.layout.channel_named(&name)?.color)
    };
    let arrows: String =
        channel.directions.iter().map(|it| ['←', '→', '↑', '↓'][it as usize]).collect();
    let content = vec![swatch(app, channel.ink), span("mono", &channel.name), span("way", arrows)];
    Button::new(app, Command::Isolate(channel.name.clone()))
        .class("chip")
        .named(format!("Show only color {}", channel.name))
        .pressed(move || isolated() == Some(color))
        .with(content.into_any())
}

/// What the cells mean, from too far out for routes.
fn shades(app: App) -> Vec<AnyView> {
    let has_bystanders = Memo::new(move |_| {
        let outcome = app.runner.outcome.get();
        let verdict = outcome.as_ref().and_then(|it| it.verdict_at(app.cycle.get()));
        let all = verdict.map(|it| &it.bystanders).filter(|it| it.len() < Verdict::MAX_BYSTANDERS);
        all.is_some_and(|all| all.iter().any(|it| it.role == Role::Behind))
    });
    let meaning = move |(ink, text)| group("meaning", vec![swatch(app, ink), span("", text)]);
    let behind = move || has_bystanders.get().then(|| meaning((Ink::Warning, "only waits")));
    let meanings = [
        (Ink::Communicating, "communicating"),
        (Ink::Computing, "computing"),
        (Ink::Blocked, "blocked"),
        (Ink::QuietEdge, "quiet"),
    ];
    meanings.into_iter().map(meaning).chain([behind.into_any()]).collect()
}
