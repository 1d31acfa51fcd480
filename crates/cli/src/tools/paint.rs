//! `paint`: from a layout and its kernels to an image and a map.

use std::io;
use std::path::{Path, PathBuf};

use fabricscope_lesson::ROWS_FILE;
use fabricscope_model::Options;
use fabricscope_model::protocol::Job;
use fabricscope_workbench::{Files, LAYOUT_FILE};

use super::image::Image;
use super::save;
use super::settings::Settings;
use crate::{Status, folder, library, render, run};

/// The name of an image's one row.
const ROW: &str = "image";

pub fn paint(words: &[String]) -> io::Result<Status> {
    let settings = Settings::new(words, &["source", "image", "map", "lib", "set", "regiondump"])?;
    let source = Path::new(settings.require("source")?);
    let mut files = Files::from([(LAYOUT_FILE.to_owned(), folder::read_text(source)?)]);
    let home = Path::new(".").join(source.parent().unwrap_or(Path::new("")));
    let folders: Vec<_> =
        [home.clone()].into_iter().chain(settings.all("lib").map(PathBuf::from)).collect();
    let variables = variables(&settings)?;
    library::add_imports(&mut files, &folders, &variables)?;
    let pairs: String =
        variables.set.iter().map(|(name, value)| format!(" {name}={value}")).collect();
    files.insert(ROWS_FILE.to_owned(), format!("{ROW}{pairs}\n"));

    let options = Options::default();
    let (map, diagnostics) = fabricscope_workbench::symbol_map(&files, &options);
    render::diagnostics(&diagnostics, &files)?;
    let Some(map) = map else { return Ok(Status::Failure) };
    if let Some(path) = settings.get("map") {
        save(path, map)?;
    }
    if let Some(path) = settings.get("regiondump") {
        save(path, run::regions(&files, &options).0.unwrap_or_default())?;
    }
    let image = Image { title: folder::name(&home)?, job: Job { files, options } };
    settings.get("image").map_or(Ok(()), |path| image.write(path))?;
    Ok(Status::Success)
}

/// One with no value is left out, so that a layout which needs it says so.
fn variables(settings: &Settings) -> io::Result<Options> {
    let mut options = Options::default();
    for pair in settings.all("set") {
        match pair.split_once('=').map(|(name, value)| (name, value.trim())) {
            Some((_, "")) => {}
            Some((name, value))
                if !name.is_empty() && !pair.trim().contains(char::is_whitespace) =>
            {
                options.set.insert(name.to_owned(), value.to_owned());
            }
            _ => {
                return Err(io::Error::other(format!(
                    "expected set=NAME=VALUE, found `set={pair}`"
                )));
            }
        }
    }
    Ok(options)
}
