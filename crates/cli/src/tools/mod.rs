//! The tools of the original toolchain, with their `key=value` arguments, and its Makefiles.

mod fcmp;
mod image;
mod make;
mod memory;
mod paint;
mod settings;
mod sim;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

pub use self::image::MOST_IMAGE_BYTES;
use crate::Status;

/// The program acts as one of these if it is called by that name.
const NAMES: [&str; 5] = ["paint", "miset", "sim", "miget", "fcmp"];

#[derive(Subcommand)]
pub enum Tool {
    /// Build an image: source=bench.paint image=bench.obj [map=FILE] [set=K=V]... [lib=DIR]...
    /// [regiondump=FILE]
    Paint(Words),
    /// Put data into an image: image=IN [out=OUT] symbol=NAME [order="y x n _word"] data=FILE
    Miset(Words),
    /// Run an image: image=bench.img [core=FILE] [cycles=N]
    Sim(Words),
    /// Read a symbol from an image or a core: image=FILE symbol=NAME [order=…] data=FILE|decimal
    Miget(Words),
    /// Compare two files of numbers: a=FILE b=FILE [aformat=sp] [bformat=sp] [limit=X] [report=N]
    Fcmp(Words),
    /// Set up the tools for Makefiles. Use it as: eval "$(fabricscope env)"
    Env {
        /// Where to put the Makefiles and the tools' names [default: ~/.local/share/fabricscope]
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
    /// What `make TEST=GLOB` runs.
    #[command(hide = true)]
    MakeRows { pattern: glob::Pattern, make: PathBuf, makefile: PathBuf },
    /// Prints a row's variables, for a make that is run in the row's folder.
    #[command(hide = true)]
    RowPairs { folder: PathBuf, name: String },
}

#[derive(Args)]
pub struct Words {
    #[arg(value_name = "KEY=VALUE", allow_hyphen_values = true)]
    words: Vec<String>,
}

/// The process's arguments, with the name of a tool turned into its subcommand.
pub fn command_line() -> Vec<OsString> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let called = words.first().and_then(|it| Path::new(it).file_stem());
    if let Some(name) = NAMES.into_iter().find(|name| called.is_some_and(|it| it == *name)) {
        words.splice(..1, ["fabricscope".into(), name.into()]);
    }
    words
}

pub fn run(tool: Tool) -> io::Result<Status> {
    match tool {
        Tool::Paint(Words { words }) => paint::paint(&words),
        Tool::Miset(Words { words }) => memory::miset(&words),
        Tool::Sim(Words { words }) => sim::sim(&words),
        Tool::Miget(Words { words }) => memory::miget(&words),
        Tool::Fcmp(Words { words }) => fcmp::fcmp(&words),
        Tool::Env { dir } => make::set_up(dir),
        Tool::MakeRows { pattern, make, makefile } => make::rows(&pattern, &make, &makefile),
        Tool::RowPairs { folder, name } => make::pairs(&folder, &name),
    }
}

fn save(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    std::fs::write(&path, bytes).map_err(|error| {
        io::Error::other(format!("cannot write {}: {error}", path.as_ref().display()))
    })
}
