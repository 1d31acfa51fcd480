//! Below the grid: its legend, and the buttons that zoom.

use fabricscope_scene::{Channel, Ink, Level};
use leptos::prelude::*;

use super::widgets::{Button, Icon, group, span, swatch};
use crate::command::Command;
use crate::state::App;

pub fn toolbar(app: App) -> AnyView {
    let shows_routes = Memo::new(move |_| app.camera().level() == Level::Full);
    let legend = move || match app.runner.run.get() {
        None => Vec::new(),
        Some(run) if shows_routes.get() => {
            run.layout.channels.iter().map(|it| channel(app, it)).collect()
        }
        Some(_) => shades(app),
    };
    let zoom = vec![
        Button::new(app, Command::ZoomOut).icon(Icon::MINUS),
        Button::new(app, Command::ZoomIn).icon(Icon::PLUS),
        Button::new(app, Command::Fit).text("Fit"),
    ];
    view! {
        <div class="toolbar">
            <div class="legend" role="group" aria-label="Legend">{legend}</div>
            {group("buttons", zoom)}
        </div>
    }
    .into_any()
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
    let meanings = [
        (Ink::Communicating, "communicating"),
        (Ink::Computing, "computing"),
        (Ink::Blocked, "blocked"),
        (Ink::QuietEdge, "quiet"),
    ];
    meanings
        .map(|(ink, meaning)| group("meaning", vec![swatch(app, ink), span("", meaning)]))
        .into()
}
