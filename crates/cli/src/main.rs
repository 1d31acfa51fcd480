//! The `fabricscope` command line.

mod archive;
mod arguments;
mod check;
mod export;
mod folder;
mod library;
mod picture;
mod progress;
mod render;
mod run;
mod script;
mod sweep;
mod test;
mod threads;
mod tools;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

/// How the process ends. Scripts depend on these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// The program was rejected, or a check failed.
    Failure = 1,
    WrongUsage = 2,
    /// The run had a verdict other than `finished`.
    Unfinished = 3,
}

fn main() -> ExitCode {
    let result = match Arguments::parse_from(tools::command_line()).command {
        Command::Run(arguments) if script::is_script(&arguments.setup.build.folder) => {
            script::run(&arguments)
        }
        Command::Run(arguments) if !arguments.script_arguments.is_empty() => {
            Err(io::Error::other("only a script takes arguments after `--`"))
        }
        Command::Run(arguments) => run::run(arguments),
        Command::Test(arguments) => test::test(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Listing(arguments) => run::listing(arguments),
        Command::Map(arguments) => run::describe(arguments, fabricscope_workbench::symbol_map),
        Command::Regions(arguments) => run::describe(arguments, run::regions),
        Command::Export(arguments) => export::export(&arguments),
        Command::Sweep(arguments) => sweep::sweep(&arguments),
        Command::Device => script::serve(),
        Command::Tool(tool) => tools::run(tool),
    };
    let status = result.unwrap_or_else(|error| {
        // A reader such as `head` has had enough, which is no mistake.
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Status::Success;
        }
        let _ = writeln!(io::stderr(), "error: {error}");
        Status::WrongUsage
    });
    ExitCode::from(status as u8)
}
