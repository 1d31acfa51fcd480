//! Changes to a project's set of files. Each can be undone.

use fabricscope_lesson::{Data, File, Program};
use fabricscope_model::counted;
use js_sys::futures::JsFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};

use super::{WorkCommand, change, undo};
use crate::command::Command;
use crate::host::{Host, Tools, message_of};
use crate::state::App;

pub fn carry_out(app: App, command: WorkCommand) {
    let (mut program, open) = (Program::clone(&app.program()), app.open_name());
    let (news, shown) = match command {
        WorkCommand::NewFile(name) => {
            let name = if name.contains('.') { name } else { name + ".w" };
            let name = among_kernels(&program, name);
            program.files.push(File { name: name.clone(), text: String::new() });
            app.run(Command::Work(WorkCommand::Edit(None)));
            (format!("Added `{name}`."), name)
        }
        WorkCommand::RenameFile(name) => match rename(&mut program, &open, &name) {
            Ok(()) => (format!("Renamed `{open}` to `{name}`."), name),
            Err(complaint) => return app.work.remark(complaint),
        },
        WorkCommand::LoadInto(index) => {
            let Some(symbol) = symbols(app).into_iter().nth(index) else { return };
            return carry_out(app, WorkCommand::RenameFile(Data::name_for(&symbol)));
        }
        WorkCommand::DeleteFile => {
            program.remove(&open);
            (format!("Deleted `{open}`."), open)
        }
        WorkCommand::Add(added, remark) => {
            let (news, last) = add(app, &mut program, added);
            (news + &remark, last)
        }
        WorkCommand::Reset => {
            program = Program::clone(&app.work.origin(app.variant()));
            ("The program is back as it came.".to_owned(), open)
        }
        WorkCommand::Undo => return take_back(app),
        WorkCommand::Download => return download(app),
        WorkCommand::Edit(_) | WorkCommand::ToggleWide | WorkCommand::Dismiss => return,
    };
    if let Err(complaint) = program.check() {
        return app.work.remark(complaint);
    }
    let before = app.program();
    app.focus.file.set(shown);
    change(app, app.variant(), program);
    undo::keep(app, before, news);
    app.work.news.set(None);
}

/// C++ that comes without a folder joins that of the project's kernels.
fn among_kernels(program: &Program, name: String) -> String {
    let is_cpp = |name: &str| [".cpp", ".h", ".hpp"].iter().any(|ending| name.ends_with(ending));
    let kernel = program.files.iter().find(|file| file.name.ends_with(".cpp"));
    match kernel.and_then(|file| file.name.rsplit_once('/')) {
        Some((folder, _)) if is_cpp(&name) && !name.contains('/') => format!("{folder}/{name}"),
        _ => name,
    }
}

fn rename(program: &mut Program, old: &str, new: &str) -> Result<(), String> {
    for file in program.files.iter_mut().filter(|file| file.name == old) {
        new.clone_into(&mut file.name);
    }
    for data in program.data.iter_mut().filter(|data| data.name() == old) {
        let symbol = Data::symbol_in(new).ok_or("A data file must be named `load/SYMBOL.bin`.")?;
        symbol.clone_into(&mut data.symbol);
    }
    Ok(())
}

/// Gives the news, and the file to show.
fn add(app: App, program: &mut Program, mut added: Program) -> (String, String) {
    for data in &mut added.data {
        // `u.bin` is meant for `grid.u`, if no other region has a `u`.
        let ending = format!(".{}", data.symbol);
        let mut fitting = symbols(app).into_iter().filter(|symbol| symbol.ends_with(&ending));
        if let (Some(symbol), None) = (fitting.next(), fitting.next()) {
            data.symbol = symbol;
        }
    }
    for file in &mut added.files {
        file.name = among_kernels(program, std::mem::take(&mut file.name));
    }
    let (names, known) = (added.names(), program.names());
    let news = match (&names[..], names.iter().filter(|name| known.contains(name)).count()) {
        ([name], 0) => format!("Added `{name}`."),
        ([name], _) => format!("Replaced `{name}`."),
        (_, 0) => format!("Added {}.", counted(names.len(), "file")),
        (all, count) => format!("Took {} files, and replaced {count} with them.", all.len()),
    };
    added.files.into_iter().for_each(|file| program.write(&file.name, file.text));
    added.data.into_iter().for_each(|data| program.load(data));
    (news, names.last().cloned().unwrap_or_default())
}

fn symbols(app: App) -> Vec<String> {
    let run = app.runner.run.get();
    run.iter().flat_map(|run| &run.layout.plan.symbols).map(|it| it.name.clone()).collect()
}

fn take_back(app: App) {
    if let Some(undo) = undo::take(app) {
        change(app, app.variant(), Program::clone(&undo.before));
    }
}

fn download(app: App) {
    let save = async |host: Host| -> Result<JsValue, JsValue> {
        JsFuture::from(JsFuture::from(host.tools()).await?.unchecked_into::<Tools>().save_zip())
            .await
    };
    let host = app.host();
    spawn_local(async move {
        if let Some(error) = save(host).await.err().filter(|_| !app.step.is_disposed()) {
            app.work.remark(message_of(&error));
        }
    });
}
