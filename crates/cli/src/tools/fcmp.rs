//! `fcmp`: compares two files of raw numbers, within a tolerance.

use std::io::{self, Write};
use std::path::Path;

use fabricscope_model::Scalar;

use super::settings::Settings;
use crate::{Status, folder};

/// It lets another order of rounding pass, and no wrong result.
const DEFAULT_LIMIT: f64 = 1e-3;
const SCALARS: [Scalar; 6] =
    [Scalar::Sp, Scalar::Hp, Scalar::Ep, Scalar::Xp, Scalar::U16, Scalar::U32];

pub fn fcmp(words: &[String]) -> io::Result<Status> {
    let settings = Settings::new(words, &["a", "b", "aformat", "bformat", "report", "limit"])?;
    let limit = settings.number("limit")?.unwrap_or(DEFAULT_LIMIT);
    let [a, b] = [("a", "aformat"), ("b", "bformat")].map(|(file, format)| {
        values(Path::new(settings.require(file)?), settings.get(format).unwrap_or("sp"))
    });
    let (a, b, mut out) = (a?, b?, io::stdout().lock());
    if a.len() != b.len() {
        writeln!(out, "a has {} values, and b has {}", a.len(), b.len())?;
        return Ok(Status::Failure);
    }

    let errors = || a.iter().zip(&b).map(|(&a, &b)| error(a, b));
    let wrong = || errors().enumerate().filter(|&(_, error)| error > limit);
    for (at, error) in wrong().take(settings.number("report")?.unwrap_or(1)) {
        writeln!(
            out,
            "value {at}: a is {:e} and b is {:e}, an error of {error:.3e}",
            a[at], b[at]
        )?;
    }
    let (count, largest) = (wrong().count(), errors().fold(0.0, f64::max));
    let all = a.len();
    writeln!(
        out,
        "{count} of {all} values differ by more than {limit}; the most is {largest:.3e}"
    )?;
    Ok(if count == 0 { Status::Success } else { Status::Failure })
}

/// Relative for values above 1, and absolute below.
fn error(a: f64, b: f64) -> f64 {
    match (a - b).abs() / a.abs().max(b.abs()).max(1.0) {
        _ if a == b || a.is_nan() && b.is_nan() => 0.0,
        error if error.is_nan() => f64::INFINITY,
        error => error,
    }
}

fn values(path: &Path, format: &str) -> io::Result<Vec<f64>> {
    let scalar = SCALARS.into_iter().find(|it| it.name() == format);
    if scalar.is_none() && format != "dp" {
        let known = SCALARS.map(Scalar::name).join(", ");
        return Err(io::Error::other(format!("there is no format `{format}`; use {known} or dp")));
    }
    let (bytes, size) = (folder::read_data(path)?, scalar.map_or(8, |it| 2 * it.words() as usize));
    if bytes.starts_with(b"\x93NUMPY") {
        let advice = "fcmp compares raw values, as `tofile` writes them";
        return Err(io::Error::other(format!("{} is a .npy file; {advice}", path.display())));
    } else if bytes.len() % size != 0 {
        let (path, length) = (path.display(), bytes.len());
        return Err(io::Error::other(format!(
            "{path} has {length} bytes, and each `{format}` takes {size}"
        )));
    }
    let each = bytes.chunks(size).map(|bytes| {
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        match scalar {
            Some(scalar) if scalar.is_float() => scalar.float(bits).into(),
            Some(scalar) => scalar.integer(bits) as f64,
            None => f64::from_bits(bits),
        }
    });
    Ok(each.collect())
}
