//! What a project's Makefile includes, and the running of its rows.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use fabricscope_lesson::ROWS_FILE;
use fabricscope_workbench::{Files, Row};

use super::{NAMES, save};
use crate::{Status, folder, progress, render, test};

const MAKEFILES: [(&str, &str, &str); 2] = [
    ("FLUTEMK", "flute.mk", include_str!("flute.mk")),
    ("TESTMK", "test.mk", include_str!("test.mk")),
];
/// How much of a failed row's log is shown.
const LOG_LINES: usize = 12;

/// Writes the Makefiles and the tools' names, and prints the shell commands that lead to them.
pub fn set_up(folder: Option<PathBuf>) -> io::Result<Status> {
    let usual = || Some(std::env::home_dir()?.join(".local/share/fabricscope"));
    let folder =
        folder.or_else(usual).ok_or_else(|| io::Error::other("give a folder with --dir"))?;
    let (folder, program) = (std::path::absolute(folder)?, std::env::current_exe()?);
    let bin = folder.join("bin");
    fs::create_dir_all(&bin)
        .map_err(|error| io::Error::other(format!("cannot make {}: {error}", bin.display())))?;
    for name in NAMES.into_iter().chain(["fabricscope"]) {
        link(&program, &bin.join(name).with_extension(std::env::consts::EXE_EXTENSION))?;
    }
    for (variable, name, text) in MAKEFILES {
        save(folder.join(name), text)?;
        writeln!(io::stdout(), "export {variable}={}", quoted(&folder.join(name)))?;
    }
    writeln!(io::stdout(), "export PATH={}:\"$PATH\"", quoted(&bin))?;
    Ok(Status::Success)
}

fn link(program: &Path, name: &Path) -> io::Result<()> {
    if name == program {
        return Ok(());
    } else if name.symlink_metadata().is_ok() {
        fs::remove_file(name)?;
    }
    #[cfg(unix)]
    return std::os::unix::fs::symlink(program, name);
    #[cfg(not(unix))]
    return fs::copy(program, name).map(drop);
}

fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

/// Makes `test` for each row of the project in the working folder, in a folder of the row's own.
pub fn rows(pattern: &glob::Pattern, make: &Path, makefile: &Path) -> io::Result<Status> {
    let here = Path::new(".");
    let (project, mut rows) = (folder::name(here)?, read_rows(here)?);
    let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
    rows.retain(|row| test::is_chosen(row, pattern));
    if rows.is_empty() {
        let names = names.join(", ");
        return Err(io::Error::other(format!("no row matches `{pattern}`; there are: {names}")));
    }
    let mut status = Status::Success;
    for row in &rows {
        let started = Instant::now();
        let passed = make_row(row, make, makefile)?;
        test::announce(&project, Some(row), started.elapsed(), passed)?;
        if !passed {
            show_log(&log_of(row))?;
            status = Status::Failure;
        }
    }
    Ok(status)
}

pub fn pairs(project: &Path, name: &str) -> io::Result<Status> {
    let rows = read_rows(project)?;
    let row = rows.iter().find(|row| row.name == name);
    writeln!(io::stdout(), "{}", row.map(assignments).unwrap_or_default().join(" "))?;
    Ok(Status::Success)
}

fn read_rows(project: &Path) -> io::Result<Vec<Row>> {
    let files = Files::from([(ROWS_FILE.to_owned(), folder::read_text(&project.join(ROWS_FILE))?)]);
    fabricscope_workbench::rows(&files).or_else(|error| {
        render::diagnostics(&[*error], &files)?;
        Err(io::Error::other(format!("{ROWS_FILE} cannot be read")))
    })
}

fn assignments(row: &Row) -> Vec<String> {
    row.variables.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

fn log_of(row: &Row) -> PathBuf {
    Path::new(&format!("test-{}", row.name.replace(['/', '\\'], "-"))).join("make-log")
}

fn make_row(row: &Row, make: &Path, makefile: &Path) -> io::Result<bool> {
    let log = log_of(row);
    let folder = log.parent().unwrap_or(&log);
    prepare(folder, &assignments(row).join("\n"))?;
    let (log, line) = (File::create(&log)?, progress::line());
    line.set_message(format!("row {}", row.name));
    line.enable_steady_tick(Duration::from_millis(200));
    let make = |target: &str| -> io::Result<bool> {
        let mut command = Command::new(make);
        command.current_dir(folder).arg("-f").arg(Path::new("..").join(makefile));
        command.args(["--no-print-directory", "-I..", "VPATH=..", &format!("TEST={}", row.name)]);
        command
            .args(assignments(row))
            .arg(target)
            .stdout(log.try_clone()?)
            .stderr(log.try_clone()?);
        Ok(command.status()?.success())
    };
    Ok(make("test")? && make("remove-cores")?)
}

/// make cannot see that a row's variables have changed, and would keep what it made of the old ones.
fn prepare(folder: &Path, variables: &str) -> io::Result<()> {
    let record = folder.join("make-variables");
    if fs::read_to_string(&record).is_ok_and(|last| last != variables) {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    fs::write(record, variables)
}

fn show_log(path: &Path) -> io::Result<()> {
    let log = folder::read_data(path)?;
    let log = String::from_utf8_lossy(&log);
    let skipped = log.lines().count().saturating_sub(LOG_LINES);
    writeln!(io::stderr(), "The end of {}:", path.display())?;
    log.lines().skip(skipped).try_for_each(|line| writeln!(io::stderr(), "  {line}"))
}
