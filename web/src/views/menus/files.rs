//! Adding, renaming and deleting files, and taking them all away.

use leptos::prelude::*;

use super::{Errands, close_menu, naming, section};
use crate::command::Command;
use crate::state::App;
use crate::state::work::WorkCommand;
use crate::views::widgets::{Button, group, note};

pub fn files(app: App) -> AnyView {
    let errands = Errands::new(app);
    let send = move |command: fn(String) -> WorkCommand| {
        Box::new(move |name| app.run(Command::Work(command(name))))
    };
    let open = move || {
        let name = Some(app.open_name()).filter(|name| !name.is_empty())?;
        let rename = naming("This file’s name", "Rename", name, send(WorkCommand::RenameFile));
        let delete = Button::new(app, Command::Work(WorkCommand::DeleteFile)).text("Delete");
        let delete = view! { <span on:click=|event| close_menu(&event)>{delete}</span> }.into_any();
        Some(section("This file", vec![group("buttons", vec![rename, delete])]))
    };
    let new = vec![
        naming("New file’s name", "Add", String::new(), send(WorkCommand::NewFile)),
        group("buttons", vec![errands.button("Choose files…", "", |tools| tools.pick(false))]),
        note("Or drop them on the page: sources, or data such as u.bin or u.npy."),
    ];
    let zip = errands.button("Download zip", "Downloaded.", |tools| tools.save_zip());
    errands.menu(vec![
        open.into_any(),
        section("Another file", new),
        section(
            "All files",
            vec![
                group("buttons", vec![zip]),
                note("The command line runs it, and this page opens it."),
            ],
        ),
    ])
}
