//! Presenting, the sandbox, and a teacher's own classes and lessons.

use leptos::prelude::*;

use super::{Errands, asking, class, close_menu, section};
use crate::state::App;
use crate::state::present::PresentCommand;
use crate::views::widgets::{Button, group, note};

const LONGEST_URL: usize = 2000;

pub fn teach(app: App) -> AnyView {
    let errands = Errands::new(app);
    let present =
        Button::new(app, PresentCommand::Start.into()).class("button primary").text("Present");
    let start = view! {
        <div class="buttons" on:click=|event| close_menu(&event)>
            {present} <a class="button" href="#/sandbox">"Open the sandbox"</a>
        </div>
    };
    let keys = note("A clicker or → goes on, ← goes back, B blanks the screen, and Esc leaves.");
    let open = move |url: String| errands.run(move |tools| tools.open_url(&url), drop);
    let own = vec![
        asking("The URL of a lesson’s folder", "Open", String::new(), LONGEST_URL, Box::new(open)),
        group(
            "buttons",
            vec![
                errands.button("Open a folder…", "", |tools| tools.pick(true)),
                errands.button("Open a zip…", "", |tools| tools.pick(false)),
            ],
        ),
    ];
    errands.menu(vec![
        section("On a projector", vec![start.into_any(), keys]),
        class::class(errands),
        section("A lesson of your own", own),
    ])
}
