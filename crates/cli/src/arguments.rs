use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use fabricscope_model::{Area, Knob, Varied, swept_values};
use fabricscope_scene::Size;

use crate::export::Output;
use crate::tools::Tool;

const PICTURE_SIDES: RangeInclusive<u16> = 200..=4096;

/// Compile and simulate programs for a wafer-scale grid of processing elements.
#[derive(Parser)]
#[command(name = "fabricscope", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build a project, run it to its verdict and check it.
    ///
    /// Exits with 0 if it finished, 1 if it was rejected or a check failed, 2 on wrong usage
    /// and 3 on any other verdict.
    ///
    /// With SCRIPT.py in place of DIR, run that script under Python, with a stand-in for the
    /// `komorebi` package over the simulated Tensix chip, and exit with the script's code.
    Run(Run),
    /// Run every row of every project in some folders, and print PASS or FAIL for each.
    Test(Test),
    /// Run every step of every lesson in some folders, and print PASS or FAIL for each.
    ///
    /// A step must find its moment and its figures. A prediction must have one right choice, and
    /// any other exercise a start that misses its goal and a solution that meets it.
    Check(Check),
    /// Print the instructions that a project's kernels compile to.
    Listing(Build),
    /// Print each symbol's dimensions, and the address and PE of its words.
    Map(Build),
    /// Print a project's layout as JSON: its repeats, rectangles, rules and kernels.
    Regions(Build),
    /// Run a project, and save a picture, a trace or a symbol's values.
    Export(Export),
    /// Run a project for each of several values, and print the outcomes as CSV.
    Sweep(Sweep),
    /// The chip of a script's `komorebi.Session`.
    #[command(hide = true)]
    Device,
    #[command(flatten)]
    Tool(Tool),
}

#[derive(Args)]
pub struct Check {
    /// Lessons, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Build {
    /// A folder with bench.paint or host.toml and its kernels, a zip of one, or an image such as bench.img
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The row of test.rc to use [default: the first]
    #[arg(long, value_name = "NAME")]
    pub row: Option<String>,
    /// Apply one of the variants in the folder's lesson.toml
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Override one of the row's variables
    #[arg(long, value_name = "K=V", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// Look in this folder too for the files that the project imports
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
}

/// All that a run depends on.
#[derive(Args)]
pub struct Setup {
    #[command(flatten)]
    pub build: Build,
    /// Fill a symbol from a .npy file, or with raw little-endian values in the map's order
    #[arg(long, value_name = "SYMBOL=FILE", value_parser = pair)]
    pub load: Vec<(String, String)>,
    /// Stop after this many cycles [default: the row's CYCLES, or 1000000]
    #[arg(long, value_name = "N")]
    pub cycles: Option<u32>,
    /// Change the hardware: hop, router-depth, input-depth or output-depth
    #[arg(long, value_name = "KNOB=N", value_parser = turned_knob)]
    pub what_if: Vec<(Knob, u32)>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub setup: Setup,
    /// Report a symbol's values at the end of the run
    #[arg(long, value_name = "SYMBOL")]
    pub get: Vec<String>,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    pub json: bool,
    /// For a script, its own arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    pub script_arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub setup: Setup,
    /// A picture (.svg, .png), a trace for Perfetto (.json) or a symbol (.npy, .csv)
    #[arg(value_name = "FILE", required = true, value_parser = Output::parse)]
    pub outputs: Vec<Output>,
    /// The symbol for .npy and .csv
    #[arg(long, value_name = "SYMBOL")]
    pub symbol: Option<String>,
    /// The cycle of the picture and the symbol, and the last of the trace [default: the verdict's]
    #[arg(long, value_name = "N")]
    pub at: Option<u32>,
    /// The first cycle of the trace
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub from: u32,
    /// The PEs of the picture and the trace [default: all]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = area)]
    pub area: Option<Area>,
    /// The size of the picture. A PNG has twice as many pixels each way
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "960x720", value_parser = size)]
    pub size: Size,
    /// Draw in the dark theme
    #[arg(long)]
    pub dark: bool,
}

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    pub setup: Setup,
    /// A variable or a knob, and its values, such as B=2,4..8,16..64+16 or hop=1..16*2
    #[arg(long, value_name = "NAME=VALUES", value_parser = axis)]
    pub over: (Varied, Vec<u32>),
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Test {
    /// Projects, or folders to search for them
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// Run only the rows with a word of their label that matches
    #[arg(long, value_name = "GLOB", default_value = "*")]
    pub row: glob::Pattern,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// Make at most so many runs at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<std::num::NonZero<usize>>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn turned_knob(text: &str) -> Result<(Knob, u32), String> {
    let (name, value) = pair(text)?;
    let knob = Knob::named(&name)
        .ok_or_else(|| format!("the knobs are {}", Knob::ALL.map(Knob::name).join(", ")))?;
    Ok((knob, knob.check(value.parse().ok())?))
}

fn axis(text: &str) -> Result<(Varied, Vec<u32>), String> {
    let (name, values) = pair(text)?;
    let values = swept_values(&values)?;
    let Some(knob) = Knob::named(&name) else { return Ok((Varied::Variable(name), values)) };
    let values = values.into_iter().map(|value| knob.check(Some(value)));
    Ok((Varied::Knob(knob), values.collect::<Result<_, _>>()?))
}

fn area(text: &str) -> Result<Area, &'static str> {
    match numbers(text, ',') {
        Some([x, y, width, height]) if width.min(height) > 0 => Ok(Area { x, y, width, height }),
        _ => Err("expected the low corner and a size, such as 0,0,4,2"),
    }
}

fn size(text: &str) -> Result<Size, String> {
    let sides = numbers(text, 'x').filter(|it| it.iter().all(|side| PICTURE_SIDES.contains(side)));
    let [width, height] = sides.ok_or_else(|| {
        let (least, most) = PICTURE_SIDES.into_inner();
        format!("expected two sides from {least} to {most}, such as 960x720")
    })?;
    Ok(Size { width: width.into(), height: height.into() })
}

fn numbers<const N: usize>(text: &str, separator: char) -> Option<[u16; N]> {
    let numbers: Option<Vec<u16>> = text.split(separator).map(|it| it.parse().ok()).collect();
    numbers?.try_into().ok()
}
