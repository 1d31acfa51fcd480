//! The `stage` block of a step: which run it shows, at what moment and how.

use std::collections::BTreeMap;

use fabricscope_model::{Area, Event, Knob, Pe, WhatIf};
use fabricscope_source::{Diagnostic, Span};
use serde::Deserialize;
use toml::Spanned;

use super::{Passage, SetTable, bad_value, look_up, read_set, variant};
use crate::{
    Anchor, Cue, DEFAULT_SPEED, Drawer, File, Heat, Lesson, Panel, SPEEDS, Settings, Showing, Step,
    Trigger, View,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Stage {
    row: Option<Spanned<String>>,
    set: SetTable,
    variant: Option<Spanned<String>>,
    what_if: BTreeMap<String, Spanned<u32>>,
    at: Option<Spanned<At>>,
    select: Option<[u16; 2]>,
    isolate: Option<String>,
    zoom: Option<Spanned<[u16; 4]>>,
    camera: Option<Spanned<[i32; 4]>>,
    heat: Option<Heat>,
    values: Option<String>,
    panel: Panel,
    variable: Option<String>,
    showing: Showing,
    timing: bool,
    drawer: Option<Drawer>,
    play: bool,
    rejected: bool,
    file: Option<Spanned<String>>,
    line: Option<u32>,
    speed: Option<Spanned<u32>>,
    highlight: Vec<Spanned<Anchor>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct At {
    event: EventName,
    color: Option<String>,
    file: Option<String>,
    text: Option<String>,
    pe: Option<[u16; 2]>,
    occurrence: Option<std::num::NonZeroU32>,
    #[serde(default)]
    after: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EventName {
    Start,
    End,
    Line,
    Send,
    Hop,
    Receive,
    QueueFull,
    Switch,
    Open,
    Step,
}

/// A step without its prose. An empty passage gives every default.
pub fn read(title: String, passage: Passage, lesson: &Lesson) -> Result<Step, Diagnostic> {
    let stage: Stage = passage.toml()?;
    let mut settings = Settings {
        set: read_set(stage.set, passage, lesson)?,
        what_if: what_if(stage.what_if, passage)?,
        variant: (!lesson.has_original).then_some(0),
        row: None,
    };
    if let Some(name) = stage.variant {
        settings.variant = Some(variant::named(&name, passage, lesson)?);
    }
    if let Some(row) = stage.row {
        let names = lesson.rows_of(settings.variant).iter().map(|row| &row.name);
        look_up("row", row.get_ref(), names, passage.span(row.span()))?;
        settings.row = Some(row.into_inner());
    }
    let files = lesson.patch(settings.variant).files;
    if let Some(file) = &stage.file {
        look_up(
            "file",
            file.get_ref(),
            files.iter().map(|it| &it.name),
            passage.span(file.span()),
        )?;
    }
    let cue = match stage.at {
        Some(at) => cue(passage.span(at.span()), at.into_inner(), &files)?,
        None => Cue::default(),
    };
    for anchor in &stage.highlight {
        check_anchor(anchor.get_ref(), &files, passage.span(anchor.span()))?;
    }
    let view = View {
        select: stage.select.map(|[x, y]| Pe::new(x, y)),
        isolate: stage.isolate,
        zoom: stage.zoom.map(|zoom| area(zoom, passage)).transpose()?,
        camera: stage.camera.map(|it| camera(it, passage)).transpose()?,
        heat: stage.heat,
        values: stage.values,
        panel: stage.panel,
        variable: stage.variable,
        showing: stage.showing,
        drawer: stage.drawer.or(stage.timing.then_some(Drawer::Timing)),
        plays: stage.play,
        file: stage.file.map(|file| (file.into_inner(), stage.line)),
        speed: stage.speed.map_or(Ok(DEFAULT_SPEED), |given| speed(given, passage))?,
        highlight: stage.highlight.into_iter().map(Spanned::into_inner).collect(),
    };
    Ok(Step { title, settings, cue, view, is_rejected: stage.rejected, ..Step::default() })
}

fn what_if(table: BTreeMap<String, Spanned<u32>>, passage: Passage) -> Result<WhatIf, Diagnostic> {
    let names = Knob::ALL.map(|knob| knob.name().to_owned());
    table.into_iter().try_fold(WhatIf::default(), |turned, (name, value)| {
        let at = passage.span(value.span());
        let knob = Knob::ALL[look_up("knob", &name, names.iter(), at)?];
        let value = knob.check(Some(value.into_inner())).map_err(|why| bad_value(at, why))?;
        Ok(turned.with(knob, Some(value)))
    })
}

fn camera(camera: Spanned<[i32; 4]>, passage: Passage) -> Result<[i32; 4], Diagnostic> {
    match *camera.get_ref() {
        seen @ [_, _, 1..=i32::MAX, 1..=i32::MAX] => Ok(seen),
        _ => Err(bad_value(passage.span(camera.span()), "this camera sees nothing")),
    }
}

fn cue(span: Span, at: At, files: &[File]) -> Result<Cue, Diagnostic> {
    let trigger = match (at.event, at.color, at.file, at.text) {
        (EventName::Start, None, None, None) => Trigger::Event(Event::Start),
        (EventName::End, None, None, None) => Trigger::Event(Event::End),
        (EventName::Send, color, None, None) => Trigger::Event(Event::Send { color }),
        (EventName::Hop, color, None, None) => Trigger::Event(Event::Hop { color }),
        (EventName::Receive, color, None, None) => Trigger::Event(Event::Receive { color }),
        (EventName::QueueFull, color, None, None) => Trigger::Event(Event::QueueFull { color }),
        (EventName::Switch, color, None, None) => Trigger::Event(Event::Switch { color }),
        (EventName::Open, color, None, None) => Trigger::Event(Event::Open { color }),
        (EventName::Step, None, None, None) => Trigger::Event(Event::Step),
        (EventName::Line, None, Some(file), Some(from)) => {
            let anchor = Anchor { file, from, to: None };
            check_anchor(&anchor, files, span)?;
            Trigger::Line(anchor)
        }
        _ => {
            return Err(bad_value(span, "these keys do not go with this event").with_hint(
                "`line` needs `file` and `text`; the events of wavelets and routers may have a `color`",
            ));
        }
    };
    let pe = at.pe.map(|[x, y]| Pe::new(x, y));
    Ok(Cue { trigger, pe, occurrence: at.occurrence.map_or(1, Into::into), after: at.after })
}

fn check_anchor(anchor: &Anchor, files: &[File], at: Span) -> Result<(), Diagnostic> {
    look_up("file", &anchor.file, files.iter().map(|file| &file.name), at)?;
    if anchor.lines(files).is_some() {
        return Ok(());
    }
    let Anchor { file, from, to } = anchor;
    let then = to.as_ref().map_or_else(String::new, |to| format!(" with `{to}` at or after it"));
    Err(bad_value(at, format!("`{file}` has no line that holds `{from}`{then}"))
        .with_hint("copy a part of the line as it reads in this step's variant"))
}

fn area(zoom: Spanned<[u16; 4]>, passage: Passage) -> Result<Area, Diagnostic> {
    let [x, y, width, height] = *zoom.get_ref();
    if width == 0 || height == 0 {
        return Err(bad_value(passage.span(zoom.span()), "this area holds no PE")
            .with_hint("write `[x, y, width, height]`"));
    }
    Ok(Area { x, y, width, height })
}

fn speed(speed: Spanned<u32>, passage: Passage) -> Result<u32, Diagnostic> {
    if !SPEEDS.contains(speed.get_ref()) {
        let message = format!("the speed must be one of {SPEEDS:?}");
        return Err(bad_value(passage.span(speed.span()), message));
    }
    Ok(speed.into_inner())
}
