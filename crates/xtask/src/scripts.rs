//! Bundles the glue and the styles, and last the service worker, which lists all the rest.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::wasm::ON_DEMAND;

/// Each bundle's name in the site, and its source.
const ENTRIES: &[&str] = &[
    "main=web/glue/page/main.ts",
    "lookup=web/glue/front/lookup.ts",
    "worker=web/glue/worker.ts",
    "tensix=web/glue/tensix/worker.ts",
    "engine=web/glue/engine.ts",
    "embed=web/glue/embed/embed.ts",
    "demo=web/glue/embed/demo.ts",
    "frame=web/glue/embed/frame.ts",
    "on-demand/editor=web/glue/editor/index.ts",
    "on-demand/tools=web/glue/tools/index.ts",
    "on-demand/tensix=web/glue/tensix/index.ts",
    "on-demand/python=web/glue/python/index.ts",
    "python/worker=web/glue/python/worker.ts",
    "on-demand/standalone=web/glue/embed/standalone.ts",
    "panes=web/styles/panes.css",
    "page=web/styles/page.css",
    "front=web/styles/front.css",
    "demo=web/styles/demo.css",
    "frame=web/styles/frame.css",
    "manual=web/styles/manual.css",
];

pub fn bundle(shell: &Shell, dist: &Path) -> Result<()> {
    // The bindings repeat the chunks' loader among their imports, once for each chunk.
    cmd!(
        shell,
        "npx esbuild {ENTRIES...} --bundle --minify --format=esm --external:node:*
            --loader:.woff2=file --loader:.svg=dataurl --asset-names=[name] --outdir={dist}
            --log-level=warning --log-override:duplicate-object-key=silent"
    )
    .quiet()
    .run()?;

    let names: Vec<_> = hashes(shell, dist, "")?.into_keys().collect();
    shell.write_file(dist.join(ON_DEMAND).join("files.json"), serde_json::to_string(&names)?)?;
    let mut files = hashes(shell, dist, "")?;
    // The page never asks for these.
    files.retain(|name, _| {
        !name.starts_with("engine") && !name.ends_with(".txt") && name != "package.json"
    });
    let files = serde_json::to_string(&files)?;
    let build = serde_json::to_string(&hash(files.as_bytes()))?;
    cmd!(
        shell,
        "npx esbuild web/glue/service/offline.ts --bundle --minify --outdir={dist}
            --define:FILES={files} --define:BUILD={build} --log-level=warning"
    )
    .quiet()
    .run()?;
    Ok(())
}

fn hashes(shell: &Shell, folder: &Path, prefix: &str) -> Result<BTreeMap<String, String>> {
    let mut all = BTreeMap::new();
    for path in shell.read_dir(folder)? {
        let name = format!("{prefix}{}", path.strip_prefix(folder)?.display());
        match path.is_dir() {
            true => all.extend(hashes(shell, &path, &format!("{name}/"))?),
            false => _ = all.insert(name, hash(&shell.read_binary_file(path)?)),
        }
    }
    Ok(all)
}

/// As a request's `integrity` spells it.
fn hash(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}
