//! Throughput by pattern, on one core and on the whole card, and what holds each back.

use fabricscope_model::tensix::{CORES, CommandFigures, Noc};
use fabricscope_scene::Ink;
use fabricscope_scene::tensix::{noc_ink, percent};
use leptos::prelude::*;

use crate::state::App;
use crate::state::tensix::survey::{GROUPS, Survey, Trial};
use crate::views::widgets::{cell, group, inked, note, sentence, span, table};

/// What the cores share. Below this share of the time, none of it is what holds a run back.
const SHARED: [&str; 3] = ["a link of NoC 0", "a link of NoC 1", "DRAM"];
const DRAM: usize = 2;
const NEARLY_FULL: f32 = 0.6;

pub fn patterns(app: App, survey: Survey) -> AnyView {
    Effect::new(move || survey.keep_up());
    let patterns = Memo::new(move |_| survey.patterns());
    let rows = move || {
        let trials = survey.trials.read();
        let headings = [
            "Pattern".to_owned(),
            "One core, GB/s".to_owned(),
            format!("{CORES} cores, GB/s"),
            "NoC 0’s busiest link".to_owned(),
            "NoC 1’s busiest link".to_owned(),
            "Busiest DRAM bank".to_owned(),
        ];
        table(
            headings.into(),
            patterns.read().iter().map(|it| row(app, survey, &trials, it)).collect(),
        )
    };
    let is_busy = move || {
        let trials = survey.trials.read();
        patterns.read().iter().any(|pattern| find(&trials, pattern, CORES).is_none())
    };
    let moral = move || match is_busy() {
        true => note("Running the program with each pattern…"),
        false => sentence(&moral(&survey.trials.read()).unwrap_or_default()),
    };
    view! {
        <section class="patterns" aria-label="Throughput by pattern" aria-busy=move || is_busy().to_string()>
            {group("heading", vec![span("title", "Throughput by pattern"), moral.into_any()])}
            <div class="sheet">{rows}</div>
        </section>
    }
    .into_any()
}

fn find<'a>(trials: &'a [Trial], pattern: &str, cores: u32) -> Option<&'a Trial> {
    trials.iter().find(|it| it.pattern == pattern && it.cores == cores)
}

fn fastest(trials: &[Trial], cores: u32) -> Option<(&str, &CommandFigures)> {
    let own = trials.iter().filter(|it| it.cores == cores);
    let measured = own.filter_map(|it| Some((&*it.pattern, it.figures.as_ref().ok()?)));
    measured.max_by(|a, b| a.1.gigabytes_a_second().total_cmp(&b.1.gigabytes_a_second()))
}

/// How busy each of [`SHARED`] is.
fn loads(figures: &CommandFigures) -> [f32; 3] {
    [figures.busiest_link[0], figures.busiest_link[1], figures.busiest_bank]
}

/// An index into [`SHARED`]. A jammed link has gaps, so it is measured against the most that any
/// pattern gets out of it. A bank that is in demand has none.
fn limit(figures: &CommandFigures, trials: &[Trial]) -> Option<usize> {
    let all = || trials.iter().filter_map(|it| it.figures.as_ref().ok()).map(loads);
    let own = loads(figures);
    let fullness = |index: usize| match index {
        DRAM => own[DRAM],
        _ => own[index] / all().map(|it| it[index]).fold(0.0, f32::max),
    };
    let busy = (0..SHARED.len()).filter(|&index| own[index] >= NEARLY_FULL);
    busy.max_by(|&a, &b| fullness(a).total_cmp(&fullness(b)).then(own[a].total_cmp(&own[b])))
}

fn moral(trials: &[Trial]) -> Option<String> {
    let ((alone, _), (together, figures)) = (fastest(trials, 1)?, fastest(trials, CORES)?);
    let why = match limit(figures, trials) {
        Some(DRAM) => "no link fills before DRAM does".to_owned(),
        Some(index) => format!("it shares the load best, until {} fills", SHARED[index]),
        None => "no link or bank is near its limit".to_owned(),
    };
    Some(format!("`{alone}` is fastest on one core, and `{together}` on all {CORES}: {why}."))
}

fn row(app: App, survey: Survey, trials: &[Trial], pattern: &str) -> Vec<AnyView> {
    let mut cells = vec![span("mono", pattern)];
    cells.extend(GROUPS.map(|cores| match find(trials, pattern, cores).map(|it| &it.figures) {
        None => span("absent", "…"),
        Some(Err(why)) => cell("blocked", "does not finish".into(), why.clone(), String::new()),
        Some(Ok(figures)) => throughput(app, survey, pattern.to_owned(), cores, figures, trials),
    }));
    let on_card = find(trials, pattern, CORES).and_then(|it| it.figures.as_ref().ok());
    let inks = [noc_ink(Noc::Zero), noc_ink(Noc::One), Ink::Computing];
    cells.extend(inks.into_iter().enumerate().map(|(index, ink)| {
        let Some(figures) = on_card else { return span("", "") };
        let load = loads(figures)[index];
        let bar = group("bar gauged", vec![inked(app, "part", ink, format!("--share:{load}"))]);
        let class = if limit(figures, trials) == Some(index) { "measure limit" } else { "measure" };
        group(class, vec![bar, span("", percent(load))])
    }));
    cells
}

/// A bar in two parts, for the bytes on each NoC. A click shows its run.
fn throughput(
    app: App,
    survey: Survey,
    pattern: String,
    cores: u32,
    figures: &CommandFigures,
    trials: &[Trial],
) -> AnyView {
    let (own, best) = (figures.gigabytes_a_second(), fastest(trials, cores));
    let most = best.map_or(own, |(_, it)| it.gigabytes_a_second()).max(f64::MIN_POSITIVE);
    let bytes = figures.noc_bytes.iter().sum::<u64>().max(1) as f64;
    let parts = Noc::ALL.map(|noc| {
        let share = own / most * figures.noc_bytes[noc as usize] as f64 / bytes;
        inked(app, "part", noc_ink(noc), format!("--share:{share}"))
    });
    let class = if best.is_some_and(|it| it.0 == pattern) { "measure best" } else { "measure" };
    let name = format!("Show {pattern} on {cores} of the cores: {own:.1} GB/s");
    let pattern = StoredValue::new(pattern);
    view! {
        <button class=class title=name.clone() aria-label=name.clone()
            aria-pressed=move || survey.is_shown(&pattern.read_value(), cores).to_string()
            on:click=move |_| untrack(|| survey.show(&pattern.get_value(), cores))>
            {group("bar", parts.into())} {span("", format!("{own:.1}"))}
        </button>
    }
    .into_any()
}
