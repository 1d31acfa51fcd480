//! Measures the simulator and the page, and prints the table of `docs/performance.md`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fabricscope_model::Options;
use fabricscope_model::protocol::Job;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xshell::{Shell, cmd};

use crate::wasm::{BENCH, Finish};
use crate::{lessons, root, setup, site, target_dir};

const HALO: &str = "tutorial/main-4-grids/11-grid-of-blocks";
const HALO_INPUTS: &str = "crates/bench/programs/halo-inputs.w";
const STREAM: &str = "crates/bench/programs/stream";
const LOOP: &str = "crates/bench/programs/loop";

/// A shared machine's speed drifts. So all that is compared takes turns, and the median counts.
const ROUNDS: usize = 7;

/// A name, a program, its variables, and whether it is quick enough to run in every round.
type Run = (&'static str, &'static str, &'static str, bool);

const RUNS: [Run; 9] = [
    ("stream", STREAM, "W=64 H=64 N=20000", true),
    ("halo", HALO, "B=8 W=64 H=64 T=20", true),
    ("blocks", HALO, "B=64 W=16 H=16 T=20", true),
    ("small loop", LOOP, "S=16 LAPS=10240", true),
    ("large loop", LOOP, "S=256 LAPS=40", true),
    ("more PEs", HALO, "B=8 W=207 H=207 T=20", false),
    ("more cycles", HALO, "B=8 W=64 H=64 T=200", false),
    ("long", HALO, "B=8 W=16 H=16 T=4100", false),
    ("wafer", HALO, "B=4 W=760 H=1170 T=1", false),
];

#[derive(Serialize)]
struct Case {
    name: &'static str,
    job: Job,
    is_quick: bool,
    seeks: u32,
}

/// As `fabricscope-bench` gives them, with the peak memory.
#[derive(Deserialize)]
struct Measured {
    build: f64,
    fill: f64,
    simulate: f64,
    check: f64,
    hops: f64,
    cycles: f64,
    pes: f64,
    slowest_seek: f64,
    #[serde(default)]
    bytes: f64,
}

type Figures = BTreeMap<String, Measured>;

#[derive(Deserialize)]
struct PageFigures {
    /// In seconds.
    wafer: f64,
    /// What was in view, and the milliseconds for each frame: in scripts, and in all.
    frames: Vec<(String, [f64; 2])>,
}

pub fn run(shell: &Shell, is_site_built: bool) -> Result<()> {
    if !is_site_built {
        site::build(shell, Finish::Optimised)?;
    }
    let module = BENCH.compile(shell, Finish::Optimised)?;
    cmd!(shell, "cargo build --release --quiet --package fabricscope-bench").run()?;
    let cases = RUNS.iter().map(|run| case(shell, run)).collect::<Result<Vec<_>>>()?;

    let folder = target_dir().join("bench");
    shell.create_dir(&folder)?;
    shell.copy_file(module.join("bench.wasm"), &folder)?;
    shell.copy_file(module.with_extension("js"), &folder)?;

    let (mut yardsticks, mut native, mut wasm) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        println!("Round {} of {ROUNDS}", round + 1);
        let due: Vec<_> = cases.iter().filter(|it| it.is_quick || round == ROUNDS / 2).collect();
        for case in &due {
            yardsticks.push(yardstick(shell)?);
            native.push((case.name.to_owned(), natively(shell, case)?));
        }
        shell.write_file(folder.join("cases.json"), serde_json::to_string(&due)?)?;
        wasm.extend(in_browser::<Figures>(shell, &folder, "wasm")?);
    }
    let page = in_browser(shell, &folder, "page")?;
    print_table(median(yardsticks, |&it| it), [&medians(native), &medians(wasm)], &page);
    Ok(())
}

/// Runs the browser's test of that `name`, and reads what it has measured.
fn in_browser<T: DeserializeOwned>(shell: &Shell, folder: &Path, name: &str) -> Result<T> {
    cmd!(shell, "npx playwright test --config tests/benchmarks speed --grep @{name}")
        .env("CHROMIUM", setup::browser(shell)?)
        .env("XTASK", std::env::current_exe()?)
        .env("BENCH", folder)
        .run()?;
    Ok(serde_json::from_str(&shell.read_file(folder.join(format!("{name}.json")))?)?)
}

fn median<T>(mut samples: Vec<T>, key: impl Fn(&T) -> f64) -> T {
    samples.sort_by(|a, b| key(a).total_cmp(&key(b)));
    samples.swap_remove(samples.len() / 2)
}

fn medians(samples: Vec<(String, Measured)>) -> Figures {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    samples.into_iter().for_each(|(name, it)| by_name.entry(name).or_default().push(it));
    by_name.into_iter().map(|(name, runs)| (name, median(runs, |it| it.simulate))).collect()
}

fn case(shell: &Shell, run: &Run) -> Result<Case> {
    let &(name, folder, variables, is_quick) = run;
    let is_source = |path: &PathBuf| path.extension().is_some_and(|it| it == "w" || it == "paint");
    let sources = lessons::entries(&root().join(folder))?.into_iter().filter(is_source);
    let files = sources.map(|path| Ok((lessons::name(&path).to_string(), shell.read_file(path)?)));
    let pairs = variables.split(' ').filter_map(|it| it.split_once('='));
    let set = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let options = Options { set, cycles: Some(100_000_000), ..Options::default() };
    let mut job = Job { files: files.collect::<Result<_>>()?, options };
    // Only the wafer's checking is of interest, and the others' would take longer than their runs.
    if folder == HALO && name != "wafer" {
        job.files.insert("reference.w".into(), shell.read_file(root().join(HALO_INPUTS))?);
    }
    Ok(Case { name, job, is_quick, seeks: if name == "long" { 61 } else { 0 } })
}

fn binary(name: &str) -> PathBuf {
    target_dir().join(Path::new("release").join(name))
}

/// In hops a second.
fn yardstick(shell: &Shell) -> Result<f64> {
    let said = shell.cmd(binary("yardstick")).args(["64", "64", "20000"]).read()?;
    Ok(said.rsplit(' ').nth(1).context("the yardstick gave no rate")?.parse()?)
}

/// Each run has a process of its own, whose peak memory is then the run's.
fn natively(shell: &Shell, case: &Case) -> Result<Measured> {
    let said = shell.cmd(binary("measure")).stdin(serde_json::to_string(case)?).read()?;
    let lines: Vec<_> = said.lines().collect();
    ensure!(lines.len() == 2, "`measure` said: {said}");
    let bytes = 1024.0 * lines[1].parse::<f64>()?;
    Ok(Measured { bytes, ..serde_json::from_str(lines[0])? })
}

fn print_table(yardstick: f64, both: [&Figures; 2], page: &PageFigures) {
    println!("\nY is {:.0} million hops a second.\n", yardstick / 1e6);
    println!("| Work | Aim | Native | Wasm |\n|---|---|---|---|");
    let row = |work: &str, aim: &str, figure: &dyn Fn(&Figures) -> String| {
        println!("| {work} | {aim} | {} | {} |", figure(both[0]), figure(both[1]));
    };
    let rate = |rate: f64| format!("{:.0} million, Y/{:.1}", rate / 1e6, yardstick / rate);
    let pe_cycles = |it: &Measured| rate(it.pes * it.cycles / it.simulate);
    let times = |ratio: f64| format!("{ratio:.1} times");
    let memory = |it: &Measured| format!("{:.0} MB", it.bytes / 1e6);
    let hops = |it: &Measured| it.hops / it.simulate;

    row("64 streams through 64 PEs, hops a second", "Y/5", &|it| rate(hops(&it["stream"])));
    row("Halo, B=8, 64 × 64, PE-cycles a second", "Y/16", &|it| pe_cycles(&it["halo"]));
    row("Halo, B=64, 16 × 16, PE-cycles a second", "Y/4", &|it| pe_cycles(&it["blocks"]));
    let slowdown = |name: &str| format!("{:.2}", both[1][name].simulate / both[0][name].simulate);
    let slowdowns = ["stream", "halo", "blocks"].map(slowdown).join(", ");
    println!("| Those three, as times the native time | 1.5 | | {slowdowns} |");
    row("A hop in a loop of 256 × 256, against 16 × 16", "3 times", &|it| {
        times(hops(&it["small loop"]) / hops(&it["large loop"]))
    });
    for (work, name) in [("Ten times the PEs", "more PEs"), ("Ten times the cycles", "more cycles")]
    {
        row(work, "12 times", &|it| {
            let (base, more) = (&it["halo"], &it[name]);
            format!(
                "{}; {} to {}",
                times(more.simulate / base.simulate),
                memory(base),
                memory(more)
            )
        });
    }
    row("Wafer: building", "2 s", &|it| format!("{:.1} s", it["wafer"].build));
    row("Wafer: simulating", "15 s; 30 s", &|it| format!("{:.1} s", it["wafer"].simulate));
    row("Wafer: filling; checking", "", &|it| {
        format!("{:.1} s; {:.1} s", it["wafer"].fill, it["wafer"].check)
    });
    row("Wafer: memory", "2,000 MB", &|it| memory(&it["wafer"]));
    println!(
        "| Wafer: simulating in the page, with its live picture | 30 s | | {:.1} s |",
        page.wafer
    );
    let work = format!("The slowest seek in {:.2} million cycles", both[0]["long"].cycles / 1e6);
    row(&work, "100 ms", &|it| format!("{:.0} ms", 1000.0 * it["long"].slowest_seek));
    for (view, [scripts, all]) in &page.frames {
        println!("| A frame of {view} | 8 ms | | {all:.1} ms, of which scripts {scripts:.1} |");
    }
}
