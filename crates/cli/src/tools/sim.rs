//! `sim`: runs an image, and writes a core with every symbol as the run left it.

use std::io;

use fabricscope_model::{Cycle, Report, VerdictKind};
use fabricscope_workbench::Session;

use super::image::Image;
use super::settings::Settings;
use crate::{Status, progress, render, run};

pub fn sim(words: &[String]) -> io::Result<Status> {
    let settings = Settings::new(words, &["image", "core", "cycles"])?;
    let mut image = Image::read(settings.require("image")?, &|_| true)?;
    let (files, options) = (&image.job.files, &mut image.job.options);
    // Makefiles write a large cap as `1e6`, too.
    options.cycles = settings.number::<f64>("cycles")?.map(|it| (it as u32).min(Cycle::LIMIT.0));
    let mut session = match Session::build_for_outcome(files, options, &[]) {
        Ok(session) => session,
        Err(rejection) => return run::reject(&rejection.diagnostics, files),
    };
    let mut outcome = session.finish_watched(&mut progress::watcher()).clone();
    // `paint` has shown what was found when building.
    let built = fabricscope_workbench::symbol_map(files, options).1;
    outcome.diagnostics.retain(|it| !built.contains(it));
    render::diagnostics(&outcome.diagnostics, files)?;
    let has_failed = matches!(outcome.verdict.kind, VerdictKind::Rejected | VerdictKind::Fault);
    render::report(&mut io::stdout(), &Report::of(outcome))?;

    if let Some(core) = settings.get("core") {
        let names = session.plan().symbols.into_iter().map(|symbol| symbol.name);
        options.load = names.filter_map(|name| session.bytes(&name).map(|it| (name, it))).collect();
        image.write(core)?;
    }
    Ok(if has_failed { Status::Failure } else { Status::Success })
}
