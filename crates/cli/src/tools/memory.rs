//! `miset` and `miget`: a symbol's words, into an image and out of one.

use std::io::{self, Write};
use std::path::Path;

use fabricscope_model::protocol::Job;
use fabricscope_source::{LocatedDiagnostic, composed};
use fabricscope_workbench::{Order, Session};

use super::image::Image;
use super::save;
use super::settings::Settings;
use crate::{Status, folder, render};

pub fn miset(words: &[String]) -> io::Result<Status> {
    let settings = Settings::new(words, &["image", "out", "symbol", "order", "data"])?;
    let (path, symbol) = (settings.require("image")?, settings.require("symbol")?);
    let data = folder::read_data(Path::new(settings.require("data")?))?;
    let mut image = Image::read(path, &|_| true)?;
    let Job { files, options } = &mut image.job;
    let loaded = Order::new(files, options, symbol, settings.get("order")).and_then(|order| {
        Ok((order.name().to_owned(), order.read(&data).map_err(|error| vec![*error])?))
    });
    match loaded {
        Ok((name, bytes)) => options.load.insert(name, bytes),
        Err(errors) => return refuse(&errors, &image.job),
    };
    image.write(settings.get("out").unwrap_or(path))?;
    Ok(Status::Success)
}

pub fn miget(words: &[String]) -> io::Result<Status> {
    let settings = Settings::new(words, &["image", "symbol", "order", "data", "decimal"])?;
    let symbol = composed(settings.require("symbol")?);
    let data = if settings.has("decimal") {
        settings.get("data")
    } else {
        Some(settings.require("data")?)
    };
    let job = Image::read(settings.require("image")?, &|name| name == symbol)?.job;
    let order = Order::new(&job.files, &job.options, &symbol, settings.get("order"));
    let found = order.and_then(|order| Ok((order.write(&contents(&job, &order)?), order.scalar())));
    let (words, scalar) = match found {
        Ok(found) => found,
        Err(errors) => return refuse(&errors, &job),
    };
    let bytes: Vec<u8> = if settings.has("decimal") {
        let values = words.chunks(scalar.words() as usize).map(|it| scalar.format(scalar.load(it)));
        values.flat_map(|value| (value + "\n").into_bytes()).collect()
    } else {
        words.into_iter().flat_map(u16::to_le_bytes).collect()
    };
    data.map_or_else(|| io::stdout().write_all(&bytes), |path| save(path, &bytes))?;
    Ok(Status::Success)
}

/// A symbol that nothing has set holds what its kernel starts with.
fn contents(
    Job { files, options }: &Job,
    order: &Order,
) -> Result<Vec<u8>, Vec<LocatedDiagnostic>> {
    if let Some(bytes) = options.load.get(order.name()).filter(|it| it.len() == order.bytes()) {
        return Ok(bytes.clone());
    }
    let mut session =
        Session::build_for_outcome(files, options, &[]).map_err(|it| it.diagnostics)?;
    Ok(session.bytes(order.name()).unwrap_or_default())
}

fn refuse(errors: &[LocatedDiagnostic], job: &Job) -> io::Result<Status> {
    render::diagnostics(errors, &job.files).map(|()| Status::Failure)
}
