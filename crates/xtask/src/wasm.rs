//! Compiles a crate to wasm, and cuts out the chunks that are fetched on demand.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};
use xshell::{Shell, cmd};

use crate::setup::WASM;
use crate::{root, target_dir};

/// The site's folder of chunks.
pub const ON_DEMAND: &str = "on-demand";
/// Where `package.json` tells the glue to find each module's bindings.
const BINDINGS: &str = "target/bindings";

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// Soon built, but large and slow.
    Quick,
    Optimised,
}

pub struct Module {
    name: &'static str,
    pub package: &'static str,
    profile: &'static str,
}

pub const MODULES: [Module; 3] = [
    Module { name: "engine", package: "fabricscope-engine", profile: "engine" },
    Module { name: "worker", package: "fabricscope-worker", profile: "engine" },
    Module { name: "page", package: "fabricscope-web", profile: "page" },
];

impl Module {
    /// Writes its bindings, and gives a folder with its part of the site.
    pub fn compile(&self, shell: &Shell, finish: Finish) -> Result<PathBuf> {
        let raw = shell.read_binary_file(self.link(shell, finish)?)?;
        let mut hasher = DefaultHasher::new();
        raw.hash(&mut hasher);
        let build = format!("{}-{:08x}", self.name, hasher.finish() as u32);

        let (bindings, name) = (root().join(BINDINGS), self.name);
        let (folder, stamp) = (bindings.join(name), bindings.join(format!("{name}.stamp")));
        if shell.read_file(&stamp).is_ok_and(|last| last == build) {
            return Ok(folder);
        }
        shell.remove_path(&stamp)?;
        shell.remove_path(&folder)?;
        // A chunk fits only its own build, so a page that was left open must not find another's.
        let chunk_folder = format!("{ON_DEMAND}/{build}");
        let (main, chunks) = self.split(shell, &raw, &chunk_folder)?;
        (Bindgen::new().input_path(main).out_name(name).web(true)?)
            .typescript(true)
            .keep_lld_exports(true)
            .demangle(false)
            .remove_producers_section(true)
            .omit_default_module_path(true)
            .generate(&bindings)?;

        let bound = bindings.join(format!("{name}_bg.wasm"));
        finish.apply(shell, &bound, &folder.join(format!("{name}.wasm")))?;
        for chunk in chunks {
            let file = chunk.file_name().unwrap_or(OsStr::new(name));
            finish.apply(shell, &chunk, &folder.join(&chunk_folder).join(file))?;
        }
        shell.write_file(stamp, build)?;
        Ok(folder)
    }

    fn link(&self, shell: &Shell, finish: Finish) -> Result<PathBuf> {
        let package = self.package;
        let (profile, folder) = match finish {
            Finish::Quick => ("dev", "debug"),
            Finish::Optimised => (self.profile, self.profile),
        };
        // Relocations tell the splitter what refers to what.
        cmd!(
            shell,
            "cargo rustc --package {package} --target {WASM} --profile {profile} --crate-type cdylib
                -- -Clink-arg=--emit-relocs -Cstrip=debuginfo"
        )
        .run()?;
        Ok(target_dir().join(WASM).join(folder).join(package.replace('-', "_") + ".wasm"))
    }

    /// Gives the main module and the chunks, and writes the script that fetches those from `folder`.
    fn split(&self, shell: &Shell, raw: &[u8], folder: &str) -> Result<(PathBuf, Vec<PathBuf>)> {
        let (bindings, name) = (root().join(BINDINGS), self.name);
        let main = bindings.join(format!("{name}_main.wasm"));
        let (loader, glue) = (format!("./{name}_loader.js"), format!("./{name}.js"));
        let mut options = Options::new(raw);
        (options.output_dir, options.main_out_path) = (&bindings, &main);
        (options.link_name, options.main_module) = (&loader, &glue);
        let split = transform(options).map_err(|error| anyhow!("splitting {name}: {error:#}"))?;

        let loader = bindings.join(loader);
        let script = shell.read_file(&loader)?.replace("URL(\"./", &format!("URL(\"./{folder}/"));
        shell.write_file(loader, script)?;
        Ok((main, split.split_modules))
    }
}

impl Finish {
    fn apply(self, shell: &Shell, from: &Path, to: &Path) -> Result<()> {
        shell.write_file(to, shell.read_binary_file(from)?)?;
        if self == Self::Optimised {
            // Inlining a large function into its one caller saves bytes, but gzips a tenth worse.
            let passes = ["-Os", "--one-caller-inline-max-function-size=20"];
            // By name, the copies of a generic function lie side by side, where gzip can fold them.
            let order = ["--reorder-functions-by-name", "--strip-debug"];
            cmd!(shell, "npx wasm-opt {passes...} {order...} {to} --output {to}").quiet().run()?;
        }
        Ok(())
    }
}
