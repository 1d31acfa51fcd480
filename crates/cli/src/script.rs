//! Runs a host's script under CPython, with a stand-in for `komorebi` over the simulated chip.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use fabricscope_tensix::Device;

use crate::Status;
use crate::arguments::{Build, Run, Setup};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../python/", $name)))),*] };
}

const LAUNCHER: &str = "komorebi_launch.py";
const FILES: [(&str, &str); 7] = embedded![
    "komorebi_launch.py",
    "komorebi/__init__.py",
    "komorebi/_device.py",
    "komorebi/_errors.py",
    "komorebi/_program.py",
    "komorebi/_session.py",
    "komorebi/_tensor.py",
];

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "py") && !path.is_dir()
}

/// Ends this process with the script's exit code.
pub fn run(arguments: &Run) -> io::Result<Status> {
    let Run { setup: Setup { build, load, cycles, what_if }, get, json, script_arguments } =
        arguments;
    let Build { folder: script, row, variant, set, lib } = build;
    let lists = [load.len(), what_if.len(), get.len(), set.len(), lib.len()];
    if *json || cycles.is_some() || row.is_some() || variant.is_some() || lists != [0; 5] {
        return Err(io::Error::other("a script takes no options; give its own after `--`"));
    }
    if !script.is_file() {
        return Err(io::Error::other(format!("there is no script {}", script.display())));
    }
    process::exit(interpret(script, script_arguments)?)
}

fn interpret(script: &Path, arguments: &[OsString]) -> io::Result<i32> {
    let package = tempfile::Builder::new().prefix("fabricscope-").tempdir()?;
    fs::create_dir(package.path().join("komorebi"))?;
    for (name, text) in FILES {
        fs::write(package.path().join(name), text)?;
    }
    // On the path, and not only beside the launcher, so that the script's own children find it.
    let inherited = env::var_os("PYTHONPATH");
    let folders =
        [package.path().to_owned()].into_iter().chain(inherited.iter().flat_map(env::split_paths));
    let path = env::join_paths(folders).map_err(io::Error::other)?;

    let chosen = env::var_os("PYTHON").filter(|it| !it.is_empty());
    let pythons = chosen.map_or(vec!["python3".into(), "python".into()], |it| vec![it]);
    for python in &pythons {
        let ending = Command::new(python)
            .args([&package.path().join(LAUNCHER), script])
            .args(arguments)
            .env("PYTHONPATH", &path)
            .env("FABRICSCOPE_DEVICE", env::current_exe()?)
            .status();
        if !ending.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::NotFound) {
            return Ok(ending?.code().unwrap_or(Status::Failure as i32));
        }
    }
    Err(io::Error::other(format!(
        "a script needs Python 3.11 or later with NumPy, and `{}` was not found; install it, or \
         name its program in PYTHON",
        pythons[0].display()
    )))
}

/// Serves one `komorebi.Session`, which starts this process. A message in either direction is two
/// little-endian 32-bit lengths, and then that much JSON and that much data.
pub fn serve() -> io::Result<Status> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut device = Device::default();
    while !input.fill_buf()?.is_empty() {
        let lengths = [read_length(&mut input)?, read_length(&mut input)?];
        let (mut request, mut data) = (String::new(), Vec::new());
        input.by_ref().take(lengths[0]).read_to_string(&mut request)?;
        input.by_ref().take(lengths[1]).read_to_end(&mut data)?;
        let (reply, data) = device.call(&request, &data);
        let lengths = [reply.len(), data.len()].map(|it| (it as u32).to_le_bytes());
        for part in [lengths.as_flattened(), reply.as_bytes(), &data] {
            output.write_all(part)?;
        }
        output.flush()?;
    }
    Ok(Status::Success)
}

fn read_length(input: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes).into())
}
