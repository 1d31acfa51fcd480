//! Compiles a crate to wasm, and cuts out the chunks that are fetched on demand.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use liblzma::stream::{Check, Filters, LzmaOptions, Stream};
use liblzma::write::XzEncoder;
use rayon::prelude::*;
use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};
use xshell::{Shell, cmd};

use crate::setup::WASM;
use crate::{root, target_dir};

/// The site's folder of chunks.
pub const ON_DEMAND: &str = "on-demand";
/// Where `package.json` tells the glue to find each module's bindings.
const BINDINGS: &str = "target/bindings";
/// In bytes. The optimiser takes seconds to start, and most chunks are a function or two.
const SMALLEST_OPTIMISED: usize = 10_000;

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
    /// Whether it counts towards a first download. `web/glue/modules.ts` unpacks those.
    is_packed: bool,
}

pub const MODULES: [Module; 5] = [
    Module { name: "engine", package: "fabricscope-engine", profile: "engine", is_packed: false },
    Module { name: "worker", package: "fabricscope-worker", profile: "engine", is_packed: true },
    Module {
        name: "tensix",
        package: "fabricscope-tensix-worker",
        profile: "engine",
        is_packed: true,
    },
    Module { name: "page", package: "fabricscope-web", profile: "page", is_packed: true },
    Module { name: "reader", package: "fabricscope-reader", profile: "page", is_packed: false },
];

/// No part of the site, but compiled as the worker is.
pub const BENCH: Module =
    Module { name: "bench", package: "fabricscope-bench", profile: "engine", is_packed: false };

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
        trim_bindings(shell, &bound, &bindings.join(format!("{name}.js")))?;
        let main = folder.join(format!("{name}.wasm"));
        let mut files = vec![(bound, main.clone())];
        for chunk in chunks {
            let to = folder.join(&chunk_folder).join(chunk.file_name().unwrap_or(OsStr::new(name)));
            files.push((chunk, to));
        }
        files.par_iter().with_max_len(1).try_for_each(|(from, to)| finish.apply(from, to))?;
        if self.is_packed {
            shell.write_file(
                main.with_extension("wasm.xz"),
                finish.pack(&shell.read_binary_file(&main)?)?,
            )?;
            shell.remove_path(main)?;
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
        // A panic names its file, which would tell every reader where the builder's home is.
        let home = home::cargo_home()?;
        let remap = format!("--remap-path-prefix={}/registry/src/=", home.display());
        let flags = format!("--config=target.{WASM}.rustflags=[{remap:?}]");
        let flags = (finish == Finish::Optimised).then_some(flags);
        // Relocations tell the splitter what refers to what.
        cmd!(
            shell,
            "cargo rustc --package {package} --lib --target {WASM} --profile {profile} --crate-type cdylib
                {flags...} -- -Clink-arg=--emit-relocs -Cstrip=debuginfo"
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

fn trim_bindings(shell: &Shell, wasm: &Path, script: &Path) -> Result<()> {
    let mut config = walrus::ModuleConfig::new();
    let mut module = config.generate_producers_section(false).parse_file(wasm)?;
    let mut text = shell.read_file(script)?;
    // Each import has a long name with a hash, which no packer can shrink. A number does as well.
    let bound = module.imports.iter_mut().filter(|it| it.name.starts_with("__wbg_"));
    for (number, import) in bound.enumerate() {
        let short = format!("_{number}");
        text = text.replace(&import.name, &short);
        import.name = short;
    }
    // Leptos exports classes for streaming from a server, which would keep their code alive.
    let streams = module.exports.iter().filter(|it| it.name.contains("intounderlying"));
    for export in streams.map(|it| it.id()).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
    // The bundler leaves a class out only if no statement touches it.
    text = text.replace("if (Symbol.dispose) IntoUnderlying", "// IntoUnderlying");
    module.emit_wasm_file(wasm)?;
    Ok(shell.write_file(script, text)?)
}

impl Finish {
    fn apply(self, from: &Path, to: &Path) -> Result<()> {
        let shell = Shell::new()?;
        let raw = shell.read_binary_file(from)?;
        shell.write_file(to, &raw)?;
        if self == Self::Optimised && raw.len() < SMALLEST_OPTIMISED {
            // Most of a small chunk is names, and types that only others use.
            let mut config = walrus::ModuleConfig::new();
            config.generate_name_section(false).generate_producers_section(false);
            let mut module = config.parse(&raw)?;
            walrus::passes::gc::run(&mut module);
            shell.write_file(to, module.emit_wasm())?;
        } else if self == Self::Optimised {
            // Inlining a large function into its one caller saves bytes, but compresses a tenth worse.
            let passes =
                ["-Os", "--one-caller-inline-max-function-size=20", "--low-memory-unused", "-Os"];
            // By name, the copies of a generic function lie side by side, where they compress best.
            let order = ["--reorder-functions-by-name", "--strip-debug", "--strip-target-features"];
            let program = root().join("node_modules/binaryen/bin/wasm-opt");
            // It warns of every module that it does not know a part of its names, which it drops.
            let said = cmd!(shell, "node {program} {passes...} {order...} {to} --output {to}")
                .quiet()
                .ignore_status()
                .output()?;
            ensure!(said.status.success(), "wasm-opt: {}", String::from_utf8_lossy(&said.stderr));
        }
        Ok(())
    }

    fn pack(self, wasm: &[u8]) -> Result<Vec<u8>> {
        let mut options = LzmaOptions::new_preset(if self == Self::Optimised { 6 } else { 0 })?;
        // Wasm's bytes are not aligned to words, and an operand depends much on the opcode before it.
        options.position_bits(0).literal_context_bits(4).nice_len(128);
        let stream = Stream::new_stream_encoder(Filters::new().lzma2(&options), Check::Crc32)?;
        let mut writer = XzEncoder::new_stream(Vec::new(), stream);
        writer.write_all(wasm)?;
        Ok(writer.finish()?)
    }
}
