//! Runs the targets of `crates/fuzz` under libFuzzer.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::target_dir;

const CRATE: &str = "--fuzz-dir=crates/fuzz";

pub fn run(shell: &Shell, mut targets: Vec<String>, seconds: u32) -> Result<()> {
    if cmd!(shell, "cargo fuzz --version").quiet().ignore_stderr().read().is_err() {
        cmd!(shell, "cargo install cargo-fuzz --locked --debug").run()?;
    }
    if targets.is_empty() {
        targets = cmd!(shell, "cargo fuzz list {CRATE}").read()?.lines().map(Into::into).collect();
    }
    let (folder, seconds) = (target_dir().join("fuzz"), seconds.to_string());
    for target in targets {
        let corpus = folder.join("corpus").join(&target);
        cmd!(
            shell,
            "cargo run --quiet --package fabricscope-fuzz --example corpus {target} {corpus}"
        )
        .run()?;
        // The project has no unsafe code, so it needs no sanitizer, and no nightly compiler for one.
        cmd!(
            shell,
            "cargo fuzz run {CRATE} --features libfuzzer --sanitizer none --codegen-units 16
                --target-dir {folder} {target} {corpus} -- -max_total_time={seconds} -timeout=20
                -rss_limit_mb=4096 -artifact_prefix={folder}/ -verbosity=0 -print_final_stats=1"
        )
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .run()?;
    }
    Ok(())
}
