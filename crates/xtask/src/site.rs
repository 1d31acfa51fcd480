//! The static site.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM};
use crate::{budget, lessons, root, target_dir};

pub const DIST: &str = "dist";
/// Where `package.json` tells the glue to find each module's bindings.
const BINDINGS: &str = "target/bindings";

struct Module {
    /// Also the name of its cargo profile.
    name: &'static str,
    package: &'static str,
}

const ENGINE: Module = Module { name: "engine", package: "fabricscope-engine" };
const PAGE: Module = Module { name: "page", package: "fabricscope-web" };

const FONT_LICENCES: [(&str, &str); 2] = [
    ("inter", "node_modules/@fontsource-variable/inter/LICENSE"),
    ("jetbrains-mono", "node_modules/@fontsource/jetbrains-mono/LICENSE"),
];

pub fn build(shell: &Shell) -> Result<()> {
    let lessons = lessons::read_all(&root().join("tutorial"))?;
    setup::wasm_target(shell)?;
    setup::npm_packages(shell)?;
    let modules = [(ENGINE.name, compile(shell, &ENGINE)?), (PAGE.name, compile(shell, &PAGE)?)];

    let dist = root().join(DIST);
    shell.remove_path(&dist)?;
    shell.create_dir(&dist)?;
    for (name, wasm) in modules {
        shell.copy_file(wasm, dist.join(name).with_extension("wasm"))?;
    }
    for file in shell.read_dir("public")?.into_iter().chain([root().join("index.html")]) {
        shell.copy_file(file, &dist)?;
    }
    for (font, licence) in FONT_LICENCES {
        shell.copy_file(licence, dist.join(format!("{font}-licence.txt")))?;
    }
    cut_fonts(shell)?;
    bundle(shell)?;
    lessons::write(shell, &lessons, &dist)?;
    budget::check(&dist)
}

/// Gives the optimised wasm, and writes its bindings.
fn compile(shell: &Shell, &Module { name, package }: &Module) -> Result<PathBuf> {
    cmd!(shell, "cargo build --package {package} --target {WASM} --profile {name}").run()?;
    let raw = target_dir().join(WASM).join(name).join(package.replace('-', "_") + ".wasm");
    let bindings = root().join(BINDINGS);
    let (bound, optimised) =
        (bindings.join(format!("{name}_bg.wasm")), bindings.join(format!("{name}.wasm")));
    if is_newer(&optimised, &raw) {
        return Ok(optimised);
    }
    (Bindgen::new().input_path(&raw).out_name(name).web(true)?)
        .typescript(true)
        .remove_producers_section(true)
        .omit_default_module_path(true)
        .generate(&bindings)?;
    // Inlining a large function into its one caller saves bytes, but gzips a tenth worse.
    let passes = ["-Os", "--one-caller-inline-max-function-size=20"];
    // By name, the copies of a generic function lie side by side, where gzip can fold them.
    let order = ["--reorder-functions-by-name", "--strip-debug"];
    cmd!(shell, "npx wasm-opt {passes...} {order...} {bound} --output {optimised}").run()?;
    Ok(optimised)
}

fn is_newer(one: &Path, other: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    modified(one) > modified(other)
}

fn cut_fonts(shell: &Shell) -> Result<()> {
    let flags = ["--platform=node", "--format=esm", "--log-level=warning"];
    let script = cmd!(shell, "npx esbuild web/glue/fonts.ts {flags...}").quiet().read()?;
    Ok(cmd!(shell, "node --input-type=module").quiet().stdin(script).run()?)
}

fn bundle(shell: &Shell) -> Result<()> {
    let entries = ["glue/main.ts", "glue/worker.ts", "glue/engine.ts", "styles/page.css"];
    let entries = entries.map(|entry| Path::new("web").join(entry));
    cmd!(
        shell,
        "npx esbuild {entries...} --bundle --minify --format=esm --external:node:*
            --loader:.woff2=file --loader:.svg=dataurl --entry-names=[name] --asset-names=[name]
            --outdir={DIST} --log-level=warning"
    )
    .quiet()
    .run()?;
    Ok(())
}
