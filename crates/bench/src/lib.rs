//! Times one run, in the way that the page's worker makes it. `cargo xtask bench` chooses the runs.

use fabricscope_model::protocol::Job;
use fabricscope_model::{Cycle, Detail, Progress, WindowRequest};
use fabricscope_workbench::Session;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// As in the worker.
const SLICE: u64 = 400_000;
/// As many cycles as a page asks for, of 18 × 18 PEs.
const WINDOW: u32 = 50;

#[derive(Deserialize)]
struct Case {
    job: Job,
    /// How many cycles to go back to, spread over the run.
    seeks: u32,
}

/// Times are in seconds.
#[derive(Default, Serialize)]
struct Measured {
    build: f64,
    fill: f64,
    simulate: f64,
    check: f64,
    hops: u64,
    cycles: u32,
    pes: usize,
    slowest_seek: f64,
}

/// Takes a case and gives its figures, both as JSON. `now` is in seconds.
pub fn measure(case: &str, now: &dyn Fn() -> f64) -> Result<String, String> {
    let Case { job: Job { files, options }, seeks } =
        serde_json::from_str(case).map_err(|it| it.to_string())?;
    let mut last = now();
    let mut lap = || {
        let before = std::mem::replace(&mut last, now());
        last - before
    };
    let mut session = Session::build(&files, &options).map_err(|it| it.verdict.message)?;
    let (mut measured, mut stage) =
        (Measured { build: lap(), ..Measured::default() }, Progress::Filling);
    loop {
        let spent = match stage {
            Progress::Filling => &mut measured.fill,
            Progress::Running(_) => &mut measured.simulate,
            Progress::Checking => &mut measured.check,
            Progress::Done => break,
        };
        stage = session.advance(SLICE);
        *spent += lap();
    }
    let (area, outcome) = (session.plan().area, session.finish());
    if !outcome.passes() {
        return Err(format!("the run does not pass: {}", outcome.verdict.message));
    }
    (measured.hops, measured.cycles, measured.pes) =
        (outcome.hops, outcome.verdict.cycle.0, area.count());
    // Backwards, so that no seek can go on from the last.
    for from in (0..seeks).rev().map(|it| Cycle(measured.cycles / seeks * it)) {
        session.window(WindowRequest { from, to: from + WINDOW, area, detail: Detail::Wavelets });
        measured.slowest_seek = measured.slowest_seek.max(lap());
    }
    serde_json::to_string(&measured).map_err(|it| it.to_string())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(js_name = measure)]
pub fn measure_as_wasm(case: &str) -> Result<String, String> {
    measure(case, &|| now() / 1000.0)
}
