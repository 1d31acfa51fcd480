//! Python for the page: Pyodide, NumPy and the stand-in for `komorebi`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

/// The Python that the command line embeds too.
pub const SOURCES: &str = "crates/cli/python";

/// In the site.
const FOLDER: &str = "python";
const DOWNLOADS: &str = "target/tools/pyodide";

/// Not in `package.json`, since without it `npm ci` would give nothing at all.
const PYODIDE: Pinned = Pinned {
    wanted: "pyodide@314.0.8",
    file: "pyodide-314.0.8.tgz",
    sha256: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
};
const PYODIDE_FILES: [&str; 5] = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
];

/// It must be built for that Pyodide's Python and platform.
const NUMPY: Pinned = Pinned {
    wanted: "numpy==2.6.0rc1",
    file: "numpy-2.6.0rc1-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    sha256: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
};
const PLATFORM: [&str; 2] = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"];

const LICENCES: &str = "\
Pyodide is under the Mozilla Public License 2.0. Its source, and the licences of CPython and of the
other parts that it holds, are at https://github.com/pyodide/pyodide. NumPy's licences are in numpy.whl.
";

struct Pinned {
    wanted: &'static str,
    file: &'static str,
    sha256: &'static str,
}

/// A site that lacks these files can do everything but run a script.
pub fn write(shell: &Shell, dist: &Path) -> Result<()> {
    let folder = dist.join(FOLDER);
    if let Err(error) = copy_interpreter(shell, &folder) {
        eprintln!("warning: this site will not run Python scripts: {error:#}");
        return Ok(shell.remove_path(folder)?);
    }
    let mut modules = BTreeMap::new();
    for prefix in ["", "komorebi/"] {
        for path in shell.read_dir(Path::new(SOURCES).join(prefix))? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".py") {
                modules.insert(format!("{prefix}{name}"), shell.read_file(&path)?);
            }
        }
    }
    shell.write_file(folder.join("modules.json"), serde_json::to_string(&modules)?)?;
    Ok(shell.write_file(folder.join("licences.txt"), LICENCES)?)
}

fn copy_interpreter(shell: &Shell, folder: &Path) -> Result<()> {
    let pyodide = PYODIDE.fetch(shell, |wanted| {
        let flags = ["--ignore-scripts", "--loglevel=error", "--dry-run=false", "--global=false"];
        cmd!(shell, "npm pack {wanted} {flags...} --pack-destination {DOWNLOADS}")
            .ignore_stdout()
            .run()
    })?;
    let numpy = NUMPY.fetch(shell, |wanted| {
        let flags = ["--quiet", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"];
        cmd!(shell, "python3 -m pip download {flags...} {PLATFORM...} --dest {DOWNLOADS} {wanted}")
            .run()
    })?;
    shell.create_dir(folder)?;
    let members = PYODIDE_FILES.map(|it| format!("package/{it}"));
    cmd!(shell, "tar -xmzf {pyodide} -C {folder} --strip-components=1 {members...}")
        .quiet()
        .run()?;
    Ok(shell.copy_file(numpy, folder.join("numpy.whl"))?)
}

impl Pinned {
    fn fetch(
        &self,
        shell: &Shell,
        download: impl FnOnce(&str) -> xshell::Result<()>,
    ) -> Result<PathBuf> {
        let path = shell.create_dir(DOWNLOADS)?.join(self.file);
        let hash =
            |bytes| Sha256::digest(bytes).iter().map(|it| format!("{it:02x}")).collect::<String>();
        let is_there = || shell.read_binary_file(&path).is_ok_and(|it| hash(it) == self.sha256);
        if !is_there() {
            shell.remove_path(&path)?;
            download(self.wanted)
                .with_context(|| format!("{} could not be fetched", self.wanted))?;
            ensure!(is_there(), "{} does not have the hash that is pinned", self.file);
        }
        Ok(path)
    }
}
