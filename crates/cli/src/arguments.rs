use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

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
    Run(Run),
    /// Run every row of every project in some folders, and print PASS or FAIL for each.
    Test(Test),
    /// Print the instructions that a project's kernels compile to.
    Listing(Build),
    /// Print each symbol's dimensions, and the address and PE of its words.
    Map(Build),
    /// Print a project's layout as JSON: its repeats, rectangles, rules and kernels.
    Regions(Build),
}

#[derive(Args)]
pub struct Build {
    /// A folder with bench.paint and its kernels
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
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub build: Build,
    /// Fill a symbol with raw little-endian values, slowest dimension first
    #[arg(long, value_name = "SYMBOL=FILE", value_parser = pair)]
    pub load: Vec<(String, String)>,
    /// Report a symbol's values at the end of the run
    #[arg(long, value_name = "SYMBOL")]
    pub get: Vec<String>,
    /// Stop after this many cycles [default: the row's CYCLES, or 1000000]
    #[arg(long, value_name = "N")]
    pub cycles: Option<u32>,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Test {
    /// Projects, or folders to search for them
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// Run only the rows whose names match
    #[arg(long, value_name = "GLOB", default_value = "*")]
    pub row: glob::Pattern,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
