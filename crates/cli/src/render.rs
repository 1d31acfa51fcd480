//! Reports for people.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use fabricscope_model::{Check, Role, Verdict, VerdictKind};
use fabricscope_source::{LocatedDiagnostic, Severity, Sources};
use fabricscope_workbench::{Files, Number, Report, SymbolValues};

/// Writes to standard error, in color if that is a terminal.
pub fn diagnostics(diagnostics: &[LocatedDiagnostic], files: &Files) -> io::Result<()> {
    let sources = Sources::from_iter(files);
    for diagnostic in diagnostics {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(&diagnostic.message).id(&diagnostic.code);
        let own =
            diagnostic.file.as_deref().zip(diagnostic.span).map(|(file, span)| (file, span, None));
        let related = diagnostic
            .related
            .iter()
            .map(|it| (it.file.as_str(), it.span, Some(it.message.as_str())));
        let mut places: Vec<_> = own.into_iter().chain(related).collect();
        // A recording brings its own kernels, which may differ from the project's.
        places.retain(|&(file, (start, end), _)| {
            let text = sources.find(file).map(|it| sources.text(it));
            text.is_some_and(|it| it.get(start as usize..end as usize).is_some())
        });
        places.sort_by_key(|&(file, ..)| (Some(file) != diagnostic.file.as_deref(), file));
        let snippet = places.chunk_by(|a, b| a.0 == b.0).filter_map(|places| {
            let file = sources.find(places[0].0)?;
            let underlines = places.iter().map(|&(_, (start, end), label)| {
                let kind =
                    if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
                kind.span(start as usize..end as usize).label(label)
            });
            Some(
                Snippet::source(sources.text(file))
                    .path(sources.name(file))
                    .annotations(underlines),
            )
        });
        let hint = diagnostic.hint.as_deref().map(|hint| Level::HELP.message(hint));
        let first = diagnostic.cycle.map(|it| Level::NOTE.message(format!("first in cycle {it}")));
        let group = Group::with_title(title).elements(snippet).elements(first).elements(hint);
        writeln!(anstream::stderr(), "{}\n", Renderer::styled().render(&[group]))?;
    }
    Ok(())
}

pub fn report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let outcome = &report.outcome;
    verdict(out, &outcome.verdict)?;
    if outcome.verdict.kind == VerdictKind::Rejected {
        return Ok(());
    }
    writeln!(
        out,
        "{} hop{}, last write at cycle {}",
        outcome.hops,
        if outcome.hops == 1 { "" } else { "s" },
        outcome.last_write
    )?;
    for interval in &outcome.intervals {
        let cycles = || interval.samples.iter().map(|sample| sample.cycles);
        let (least, most) = (cycles().min().unwrap_or(0), cycles().max().unwrap_or(0));
        let range = if least == most { least.to_string() } else { format!("{least}-{most}") };
        writeln!(out, "{}: {range} cycles", interval.name)?;
    }
    outcome.printed.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    checks(out, &outcome.checks)?;
    report.symbols.iter().try_for_each(|(name, values)| symbol(out, name, values))
}

pub fn verdict(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    match verdict.kind {
        VerdictKind::Rejected => writeln!(out, "rejected")?,
        // The message is that of the last wait.
        VerdictKind::Starved => writeln!(out, "starved at cycle {}.", verdict.cycle)?,
        kind => writeln!(out, "{} at cycle {}. {}", kind.name(), verdict.cycle, verdict.message)?,
    }
    for (number, wait) in (1..).zip(&verdict.waits) {
        writeln!(out, "  {number}. {}:{}: {}", wait.file, wait.line, wait.reason)?;
    }
    for sentence in Role::ALL.into_iter().filter_map(|role| verdict.tell_of(role)) {
        writeln!(out, "  {sentence}")?;
    }
    verdict.fix.iter().try_for_each(|fix| writeln!(out, "  To fix it: {fix}"))
}

pub fn checks<'a>(
    out: &mut impl Write,
    checks: impl IntoIterator<Item = &'a Check>,
) -> io::Result<()> {
    checks.into_iter().try_for_each(|check| {
        writeln!(out, "{}: {}", if check.passed { "ok" } else { "failed" }, check.message)
    })
}

/// One line for each row of the fastest dimension.
fn symbol(out: &mut impl Write, name: &str, symbol: &SymbolValues) -> io::Result<()> {
    let dims: String =
        symbol.dims.iter().map(|(label, extent)| format!("[{label}={extent}]")).collect();
    writeln!(out, "\n{} {name}{dims}", symbol.scalar)?;
    let row_length = symbol.dims.last().map_or(1, |&(_, extent)| extent.max(1));
    for row in symbol.values.chunks(row_length as usize) {
        let texts = row.iter().map(|number| match number {
            Number::Integer(integer) => integer.to_string(),
            Number::Float(float) => format!("{:?}", *float as f32),
            Number::Text(text) => text.clone(),
        });
        writeln!(out, "  {}", texts.collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
