//! What the reader sees, as the keys and values of a URL's query. The page's address, a share link
//! and a demo's attributes all speak these, and `docs/embedding.md` lists them.

use fabricscope_lesson::{Cue, Drawer, Panel, SPEEDS, Settings, Showing};
use fabricscope_model::{Area, Cycle, Event, Knob, Pe, WhatIf};
use fabricscope_scene::{Measure, Point, Size};
use leptos::prelude::*;
use web_sys::UrlSearchParams;

use super::App;
use super::focus::Framing;
use super::playback::Aim;
use crate::command::Line;
use crate::host::encoded;
use crate::panes::Pane;

/// In the order in which they are taken up. An empty value stands for the default.
const KEYS: [&str; 18] = [
    "variant", "row", "set", "what-if", "select", "isolate", "zoom", "camera", "panel", "variable",
    "showing", "drawer", "heat", "values", "speed", "file", "line", "cycle",
];

const PANELS: [(&str, Panel); 10] = [
    ("", Panel::Pe),
    ("why", Panel::Why),
    ("memory", Panel::Memory),
    ("listing", Panel::Listing),
    ("budget", Panel::Budget),
    ("checks", Panel::Checks),
    ("rows", Panel::Rows),
    ("what-if", Panel::WhatIf),
    ("sandbox", Panel::Sandbox),
    ("host", Panel::Host),
];
const SHOWINGS: [(&str, Showing); 3] =
    [("", Showing::Table), ("heat", Showing::Heat), ("field", Showing::Field)];
const DRAWERS: [(&str, Option<Drawer>); 4] = [
    ("", None),
    ("timeline", Some(Drawer::Timeline)),
    ("timing", Some(Drawer::Timing)),
    ("breakpoints", Some(Drawer::Breakpoints)),
];
const HEATS: [(&str, Option<Measure>); 5] = [
    ("", None),
    ("links", Some(Measure::LinkUse)),
    ("stalls", Some(Measure::Stalls)),
    ("reasons", Some(Measure::StallReason)),
    ("traffic", Some(Measure::Traffic)),
];

/// Tells the host of each change of view, by how it differs from the step's.
pub fn drive(app: App) {
    let is_playing = app.is_playing;
    Effect::new(move || {
        // An edit changes what a demo's link must hold.
        app.work.lesson.track();
        if !is_playing.get() {
            let mut values = values(app, &app.runner.settings.get());
            if matches!(app.aim.get(), Aim::Moment | Aim::RunUp) {
                values.pop();
            }
            let mut query = query(app, &values, &app.baseline.read_value());
            if app.presenter.is_on.get() {
                query += if query.is_empty() { "present" } else { "&present" };
            }
            app.host().moved(&query);
        }
    });
}

pub fn whole(app: App) -> String {
    query(app, &values(app, &app.runner.settings.get()), &[])
}

/// The same for a copy of the program that has left its lesson.
pub fn detached(app: App) -> String {
    let (lesson, settings) = (app.lesson(), app.runner.settings.get());
    let spelled_out = lesson
        .overrides(&settings)
        .fold(settings.clone(), |all, (name, value)| all.with(name, value));
    let mut values = values(app, &spelled_out);
    values[0].clear();
    query(app, &values, &[])
}

fn query(app: App, values: &[String], baseline: &[String]) -> String {
    let step = app.step.get() + 1;
    let has_line = app.focus.line.get().is_some();
    let mut query = String::new();
    for (index, (key, value)) in KEYS.iter().zip(values).enumerate() {
        if baseline.get(index) != Some(value) || *key == "cycle" || *key == "file" && has_line {
            query += &format!("&{key}={}", encoded(value));
        }
    }
    if step == 1 && query.is_empty() { query } else { format!("step={step}{query}") }
}

/// One for each of [`KEYS`].
pub(super) fn values(app: App, settings: &Settings) -> Vec<String> {
    let (lesson, focus) = (app.lesson(), app.focus);
    let list = |numbers: &[i64]| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let seen = |centre: Point, Size { width, height }| {
        list(&[centre.x, centre.y, width, height].map(|it| (it * Framing::GRAIN) as i64))
    };
    let (zoom, camera) = match focus.framing.get() {
        Framing::Whole => (String::new(), String::new()),
        Framing::Part(it) => {
            (list(&[it.x, it.y, it.width, it.height].map(i64::from)), String::new())
        }
        Framing::Seen(centre, size) => (String::new(), seen(centre, size)),
        Framing::Free(_) => {
            let it = app.camera();
            let size =
                Size { width: it.screen.width / it.scale, height: it.screen.height / it.scale };
            (String::new(), seen(it.centre, size))
        }
    };
    let (mut set, mut what_if) = (String::new(), String::new());
    settings.set.iter().for_each(|(name, value)| set += &format!("{name}={value} "));
    for knob in Knob::ALL {
        what_if.extend(settings.what_if.get(knob).map(|value| format!("{}={value} ", knob.name())));
    }
    let (file, line) = (focus.file.get(), focus.line.get());
    let cycle = if let Aim::Cycle(cycle) = app.aim.get() { cycle } else { app.cycle.get() };
    vec![
        settings.variant.map(|index| lesson.variants[index].name.clone()).unwrap_or_default(),
        lesson.row(settings).map(|row| row.name.clone()).unwrap_or_default(),
        set.trim_end().to_owned(),
        what_if.trim_end().to_owned(),
        focus.selection.get().map(|pe| list(&[pe.x.into(), pe.y.into()])).unwrap_or_default(),
        focus.isolated.get().unwrap_or_default(),
        zoom,
        camera,
        name_in(&PANELS, &focus.panel.get()),
        focus.variable.get().unwrap_or_default(),
        name_in(&SHOWINGS, &focus.showing.get()),
        name_in(&DRAWERS, &app.dock.drawer.get()),
        name_in(&HEATS, &app.explain.heat.get()),
        app.explain.values.get().unwrap_or_default(),
        app.clock.get().speed.to_string(),
        file.clone(),
        line.filter(|it| it.file == file).map(|it| it.number.to_string()).unwrap_or_default(),
        cycle.to_string(),
    ]
}

/// A value that makes no sense is complained of and left out, so that a damaged link still opens.
pub fn adopt(app: App, query: &str, afresh: bool) {
    let Ok(query) = UrlSearchParams::new_with_str(query) else { return };
    let mut settings = app.runner.settings.get();
    if afresh {
        let step = query.get("step").and_then(|it| it.parse::<usize>().ok());
        let step = step.or_else(|| app.panes.has(Pane::Guide).then(|| first_step(app, &query)));
        app.presenter.is_on.set(app.panes.is_page && query.has("present"));
        settings = app.turn_to(step.map(|step| step.saturating_sub(1))).settings;
    } else {
        app.keep_place();
    }
    let steps = app.lesson().steps.len();
    let is_step = |value: &String| value.parse().is_ok_and(|step| (1..=steps).contains(&step));
    let mut complaint = (query.get("step").filter(|it| !app.panes.is_page && !is_step(it)))
        .map(|value| format!("`step` cannot be `{value}`. The steps go from 1 to {steps}."));
    for key in KEYS.into_iter().chain(["at"]) {
        let Some(value) = query.get(key) else { continue };
        if take_up(app, key, value.trim(), &mut settings).is_none() {
            complaint = Some(format!("`{key}` cannot be `{value}`. {}", hint(app, key, &settings)));
        }
    }
    app.runner.choose(settings);
    app.take_run_up();
    // A demo's author must see a mistake, and a reader can do without what a link got wrong.
    app.complaint.set(complaint.take_if(|_| !app.panes.is_page).map(|text| (None, text)));
    complaint.into_iter().for_each(|text| app.work.remark(text));
}

/// A program that only some steps are about opens at the first of those. Counted from 1.
fn first_step(app: App, query: &UrlSearchParams) -> usize {
    let lesson = app.lesson();
    let variant = query.get("variant").and_then(|name| app.variant_named(&name).ok()?);
    let apart = variant.filter(|&index| !lesson.has_original || !lesson.variants[index].is_listed);
    let step = apart.and_then(|_| lesson.steps.iter().position(|it| it.settings.variant == apart));
    step.unwrap_or(0) + 1
}

fn take_up(app: App, key: &str, value: &str, settings: &mut Settings) -> Option<()> {
    let focus = app.focus;
    let given = Some(value.to_owned()).filter(|it| !it.is_empty());
    match key {
        "variant" => settings.variant = app.variant_named(value).ok()?,
        "row" => {
            let lesson = app.lesson();
            let mut rows = lesson.rows_of(settings.variant).iter();
            (given.is_none() || rows.any(|row| row.name == value)).then(|| settings.row = given)?;
        }
        "set" => {
            let pairs = pairs(value)?.into_iter();
            settings.set = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        }
        "what-if" => {
            settings.what_if = WhatIf::default();
            for (name, value) in pairs(value)? {
                let knob = Knob::named(name)?;
                let value = value.parse().ok().filter(|it| knob.range().contains(it))?;
                settings.what_if = settings.what_if.with(knob, Some(value));
            }
        }
        "select" if given.is_none() => focus.selection.set(None),
        "select" => focus.selection.set(Some(pe(value)?)),
        "isolate" => focus.isolated.set(given),
        "zoom" if given.is_none() => focus.framing.set(Framing::Whole),
        "zoom" => {
            let [x, y, width, height] = *numbers(value)? else { return None };
            let [x, y, width, height] = [x, y, width, height].map(|it| it.clamp(0, 1 << 14) as u16);
            focus.framing.set(Framing::Part(Area { x, y, width, height }));
        }
        "camera" if given.is_some() => {
            let [x, y, width @ 1..=i32::MAX, height @ 1..=i32::MAX] = *numbers(value)? else {
                return None;
            };
            focus.framing.set(Framing::seen([x, y, width, height]));
        }
        "panel" if value == "pe" => focus.panel.set(Panel::Pe),
        "panel" => focus.panel.set(named_in(&PANELS, value)?),
        "variable" => focus.variable.set(given),
        "showing" if value == "table" => focus.showing.set(Showing::Table),
        "showing" => focus.showing.set(named_in(&SHOWINGS, value)?),
        "drawer" => app.dock.drawer.set(named_in(&DRAWERS, value)?),
        "heat" => app.explain.heat.set(named_in(&HEATS, value)?),
        "values" => app.explain.values.set(given),
        "speed" if given.is_some() => {
            let wanted: u32 = value.parse().ok()?;
            app.clock.write().speed = SPEEDS.into_iter().min_by_key(|it| it.abs_diff(wanted))?;
        }
        "file" => focus.file.set(value.to_owned()),
        "line" if given.is_some() => {
            focus.line.set(Some(Line { file: focus.file.get(), number: value.parse().ok()? }));
        }
        "cycle" if given.is_some() => app.aim.set(Aim::Cycle(Cycle(value.parse().ok()?))),
        "at" if given.is_some() => {
            app.moment.set(cue(value)?);
            app.aim.set(Aim::Moment);
        }
        _ => {}
    }
    Some(())
}

fn hint(app: App, key: &str, settings: &Settings) -> String {
    let lesson = app.lesson();
    let choices: Vec<&str> = match key {
        "variant" => lesson.variants.iter().map(|it| it.name.as_str()).collect(),
        "row" => lesson.rows_of(settings.variant).iter().map(|it| it.name.as_str()).collect(),
        "panel" => PANELS[1..].iter().map(|it| it.0).collect(),
        "set" => vec!["B=8 T=1"],
        "select" => vec!["1,2"],
        "at" => vec!["end", "hop color=a pe=2,1 after=1"],
        _ => Vec::new(),
    };
    if choices.is_empty() { String::new() } else { format!("Try `{}`.", choices.join("` or `")) }
}

/// Such as `hop color=a pe=2,1 occurrence=3 after=1`.
fn cue(text: &str) -> Option<Cue> {
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    let pairs = pairs(rest)?;
    let get = |key| pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1);
    let color = get("color").map(str::to_owned);
    let mut cue = Cue::on(match name {
        "start" => Event::Start,
        "end" => Event::End,
        "line" => Event::Line { file: get("file")?.to_owned(), line: get("line")?.parse().ok()? },
        "send" => Event::Send { color },
        "hop" => Event::Hop { color },
        "receive" => Event::Receive { color },
        "queue-full" => Event::QueueFull { color },
        "switch" => Event::Switch { color },
        "open" => Event::Open { color },
        "step" => Event::Step,
        _ => return None,
    });
    for (key, value) in pairs {
        match key {
            "pe" => cue.pe = Some(pe(value)?),
            "occurrence" => cue.occurrence = value.parse().ok().filter(|&it| it > 0)?,
            "after" => cue.after = value.parse().ok()?,
            "color" | "file" | "line" => {}
            _ => return None,
        }
    }
    Some(cue)
}

fn pairs(text: &str) -> Option<Vec<(&str, &str)>> {
    text.split_ascii_whitespace().map(|pair| pair.split_once('=')).collect()
}

fn numbers(text: &str) -> Option<Vec<i32>> {
    text.split([' ', ',']).filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect()
}

fn pe(text: &str) -> Option<Pe> {
    let [x, y] = *numbers(text)? else { return None };
    Some(Pe::new(x.try_into().ok()?, y.try_into().ok()?))
}

fn name_in<T: PartialEq>(table: &[(&str, T)], value: &T) -> String {
    table.iter().find(|it| it.1 == *value).map_or("", |it| it.0).to_owned()
}

fn named_in<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|it| it.0 == name).map(|it| it.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_is_a_name_and_then_its_details() {
        let hop = Cue::on(Event::Hop { color: Some("a".into()) });
        let wanted = Cue { pe: Some(Pe::new(2, 1)), occurrence: 3, after: 1, ..hop };
        assert_eq!(cue("hop color=a pe=2,1  occurrence=3 after=1"), Some(wanted));
        assert_eq!(cue("end"), Some(Cue::on(Event::End)));
        for wrong in
            ["hops", "hop a", "hop colour=a", "line file=a.w", "send occurrence=0", "hop pe=-1,0"]
        {
            assert_eq!(cue(wrong), None, "{wrong}");
        }
    }
}
