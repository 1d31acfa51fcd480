//! What the editor asks of the state and of the languages.

use std::time::Duration;

use fabricscope_assist::Project;
use fabricscope_lesson::Program;
use js_sys::{Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::offsets::{byte, utf16};
use super::plain;
use crate::command::{Command, Line};
use crate::state::{App, work};
use crate::views::language::Language;
use crate::views::source::gutter;

/// A rebuild that takes longer than this is announced.
const HUSH: Duration = Duration::from_millis(400);

/// The editor's text, which may be ahead of the state's, and an offset or a line in it.
struct Call {
    app: App,
    variant: Option<usize>,
    file: String,
    text: String,
    number: u32,
}

type Hook = Closure<dyn Fn(String, String, u32) -> JsValue>;

pub struct Hooks {
    pub object: Object,
    _each: Vec<Hook>,
}

/// Each variant's file is a document of its own, with its own history.
pub fn document_name(variant: Option<usize>, file: &str) -> String {
    format!("{}/{file}", variant.map(|it| it.to_string()).unwrap_or_default())
}

impl Hooks {
    pub fn new(app: App) -> Self {
        let object = Object::new();
        let hook = |name: &str, answer: fn(Call) -> JsValue| {
            let hook = Hook::new(move |document: String, text, number| {
                let (variant, file) = document.split_once('/').unwrap_or_default();
                let call =
                    Call { app, variant: variant.parse().ok(), file: file.into(), text, number };
                untrack(|| answer(call))
            });
            _ = Reflect::set(&object, &name.into(), hook.as_ref());
            hook
        };
        let each = vec![
            hook("write", write),
            hook("highlight", highlight),
            hook("hover", hover),
            hook("complete", complete),
            hook("showLine", |Call { app, file, number, .. }| {
                app.run(Command::ShowLine(Line { file, number }));
                JsValue::UNDEFINED
            }),
            hook("toggleStop", |Call { app, file, number, .. }| {
                gutter::toggle(app, Line { file, number });
                JsValue::UNDEFINED
            }),
        ];
        Self { object, _each: each }
    }
}

fn write(Call { app, variant, file, text, .. }: Call) -> JsValue {
    let mut program = Program::clone(&app.lesson().program(variant));
    program.write(&file, text);
    if let Err(complaint) = program.check() {
        app.work.remark(complaint + " This edit is neither run nor saved.");
        return JsValue::UNDEFINED;
    }
    let (is_hushed, edit) = (app.work.is_hushed, app.work.edits.get_value() + 1);
    app.work.edits.set_value(edit);
    is_hushed.set(true);
    let is_last = move || app.work.edits.try_get_value() == Some(edit);
    set_timeout(move || _ = is_last().then(|| is_hushed.set(false)), HUSH);
    app.work.news.set(None);
    app.focus.line.set(None);
    work::change(app, variant, program);
    JsValue::UNDEFINED
}

fn highlight(Call { file, text, .. }: Call) -> JsValue {
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += text.get(bytes..to).unwrap_or_default().encode_utf16().count() as u32;
        bytes = to;
        units
    };
    let tokens = (Language::of(&file).highlight)(&text).into_iter();
    let tokens = tokens.map(|it| (advance(it.range.start), advance(it.range.end), it.class.name()));
    plain(&tokens.collect::<Vec<_>>())
}

fn hover(call: Call) -> JsValue {
    let hover = assist(&call, fabricscope_assist::hover);
    let units = |at| utf16(&call.text, at);
    plain(&hover.map(|it| (units(it.range.start), units(it.range.end), it.signature, it.text)))
}

fn complete(call: Call) -> JsValue {
    plain(&assist(&call, fabricscope_assist::complete).map(|(from, all)| {
        let all = all.into_iter().map(|it| (it.label, it.kind.name(), it.detail, it.text));
        (utf16(&call.text, from), all.collect::<Vec<_>>())
    }))
}

fn assist<T>(call: &Call, ask: fn(&Project, &str, usize) -> T) -> T {
    let (lesson, settings) = (call.app.lesson(), call.app.runner.settings.get());
    let mut program = Program::clone(&lesson.program(call.variant));
    program.write(&call.file, call.text.clone());
    let files: Vec<_> =
        program.files.iter().map(|it| (it.name.as_str(), it.text.as_str())).collect();
    let mut variables = lesson.row(&settings).map(|row| row.variables.clone()).unwrap_or_default();
    variables.extend(lesson.overrides(&settings).cloned());
    ask(
        &Project { files: &files, variables: &variables },
        &call.file,
        byte(&call.text, call.number),
    )
}
