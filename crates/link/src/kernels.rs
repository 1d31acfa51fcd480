//! Compiles each kernel once for each set of params, and binds its sockets.

use std::collections::{BTreeMap, BTreeSet};

use fabricscope_carbide::Usage;
use fabricscope_isa::{Kernel, Queue};
use fabricscope_model::{Pe, QueueInfo, Tile};
use fabricscope_paint::{Bound, Layout, PlacedKernel};
use fabricscope_source::{Diagnostic, Sources, Span, did_you_mean, inserted};
use fabricscope_tungsten::Param;
use fabricscope_tungsten::checked::Program;

use crate::lints::{self, MAX_SPOTS};

/// The most combinations of kernel and params in one layout.
const MAX_BUILDS: usize = 2048;
const MAX_DIAGNOSTICS: usize = 200;

pub struct Compiled {
    pub builds: Vec<Build>,
    /// For each of the layout's kernels, its PEs' tile without any routes.
    pub cores: Vec<Tile>,
}

pub struct Build {
    pub program: Program,
    pub kernel: Kernel,
    pub usage: Usage,
    /// The output queues that take two values in a wavelet.
    pub packed_outputs: BTreeSet<u8>,
    params: Vec<String>,
}

/// A kernel's name, and each param's name, whether it is a float, and its bits.
type BuildKey<'a> = (&'a str, Vec<(&'a str, bool, u64)>);

pub fn compile(
    sources: &Sources,
    layout: &Layout,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Compiled> {
    let mut compiled = Compiled { builds: Vec::new(), cores: Vec::new() };
    let mut known = BTreeMap::<BuildKey, Option<u16>>::new();
    let mut reported = Vec::new();
    for placed in &layout.kernels {
        let key = key(placed);
        if known.len() == MAX_BUILDS && !known.contains_key(&key) {
            let message =
                format!("the layout has over {MAX_BUILDS} combinations of kernel and params");
            let error = Diagnostic::error("too-many-kernels", placed.span, message);
            reported.push(error.with_hint("load what differs between PEs as data"));
            break;
        }
        let index = *known.entry(key).or_insert_with(|| {
            compiled.builds.push(build(sources, placed, &mut reported)?);
            Some(compiled.builds.len() as u16 - 1)
        });
        if let Some(index) = index {
            compiled.cores.push(bind(
                index,
                &compiled.builds[usize::from(index)],
                placed,
                &mut reported,
            ));
        }
    }
    let failed = reported.iter().any(Diagnostic::is_error);
    // Errors go first, in case there are too many to keep.
    let (errors, others): (Vec<_>, Vec<_>) = reported.into_iter().partition(Diagnostic::is_error);
    // One mistake in a kernel would otherwise be reported for each place that it is put.
    for diagnostic in errors.into_iter().chain(others) {
        let is_same =
            |it: &Diagnostic| (it.span, &it.message) == (diagnostic.span, &diagnostic.message);
        if diagnostics.len() < MAX_DIAGNOSTICS && !diagnostics.iter().any(is_same) {
            diagnostics.push(diagnostic);
        }
    }
    (!failed).then_some(compiled)
}

fn params(placed: &PlacedKernel) -> impl Iterator<Item = (&str, Param)> {
    placed.bindings.iter().filter_map(|binding| match binding.value {
        Bound::Integer(value) => Some((binding.name.as_str(), Param::Integer(value))),
        Bound::Float(value) => Some((binding.name.as_str(), Param::Float(value))),
        Bound::Color(_) => None,
    })
}

fn key(placed: &PlacedKernel) -> BuildKey<'_> {
    let bits = params(placed).map(|(name, param)| match param {
        Param::Integer(value) => (name, false, value as u64),
        Param::Float(value) => (name, true, value.to_bits()),
    });
    (&placed.kernel, bits.collect())
}

fn build(
    sources: &Sources,
    placed: &PlacedKernel,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Build> {
    let file = sources.import(&format!("{}.w", placed.kernel), placed.span);
    let file = file.map_err(|error| match placed.kernel.ends_with(".w") {
        true => error.with_hint("name the kernel without its `.w`"),
        false => error,
    });
    let file = file.map_err(|error| diagnostics.push(error)).ok()?;
    let values = inserted(params(placed).map(|(name, param)| (name.to_owned(), param)));
    let checked = fabricscope_tungsten::check(sources, file, &values);

    let mut colors = placed.bindings.iter().filter(|it| matches!(it.value, Bound::Color(_)));
    if let Some(binding) = colors.find(|binding| checked.params.contains(&binding.name)) {
        let message = format!("`{}` is a param, and a color cannot be passed as one", binding.name);
        let hint = "fix the color's number with `color(N)`, and pass the same N here";
        diagnostics.push(Diagnostic::error("param-type", binding.span, message).with_hint(hint));
        return None;
    }
    diagnostics.extend(checked.diagnostics);
    let program = checked.program?;
    let kernel =
        fabricscope_carbide::compile(&placed.kernel, &program, Span::new(file, 0..0), diagnostics);
    let (kernel, usage) = kernel.map_err(|error| diagnostics.push(error)).ok()?;
    let packed_outputs = lints::packed_outputs(&kernel);
    Some(Build { program, kernel, usage, packed_outputs, params: checked.params })
}

fn bind(
    index: u16,
    build: &Build,
    placed: &PlacedKernel,
    diagnostics: &mut Vec<Diagnostic>,
) -> Tile {
    check_names(build, placed, diagnostics);
    let mut info = |queue: &Queue| {
        let binding = placed.bindings.iter().rfind(|binding| binding.name == queue.socket);
        let color = match binding.map(|binding| &binding.value) {
            Some(&Bound::Color(color)) => Some(color),
            _ => None,
        };
        if binding.is_none() && !build.usage.router.recolors {
            let message = format!("socket `{}` of `{}` has no color", queue.socket, placed.kernel);
            let hint = format!("bind it here, as in `[{}:some_color]`", queue.socket);
            let warning = Diagnostic::warning("unbound-socket", placed.span, message);
            let spots = placed.lattice.pes().take(MAX_SPOTS).map(Pe::spot);
            diagnostics.push(spots.fold(warning.with_hint(hint), Diagnostic::at));
        }
        QueueInfo {
            id: queue.id,
            socket: queue.socket.clone(),
            color,
            depth: queue.depth,
            filter: queue.filter,
        }
    };
    Tile {
        kernel: Some(index),
        routes: Vec::new(),
        rules: Vec::new(),
        fifos: build.kernel.fifos.iter().map(|fifo| fifo.name.clone()).collect(),
        inputs: build.kernel.inputs.iter().map(&mut info).collect(),
        outputs: build.kernel.outputs.iter().map(&mut info).collect(),
    }
}

fn check_names(build: &Build, placed: &PlacedKernel, diagnostics: &mut Vec<Diagnostic>) {
    let sockets =
        || build.program.sockets.iter().filter(|it| it.fifo.is_none()).map(|it| it.name.as_str());
    for binding in &placed.bindings {
        let name = binding.name.as_str();
        let is_socket = sockets().any(|socket| socket == name);
        if is_socket && !matches!(binding.value, Bound::Color(_)) {
            let message = format!("`{name}` is a socket, and takes a color, not a number");
            let error = Diagnostic::error("param-type", binding.span, message);
            diagnostics.push(error.with_hint("make a color with `color()` or `color(N)`"));
        } else if !is_socket && !build.params.contains(&binding.name) {
            let message = format!("`{}` has no socket or param `{name}`", placed.kernel);
            let hint = did_you_mean(name, sockets().chain(build.params.iter().map(String::as_str)));
            let hint = hint.unwrap_or_else(|| "remove it, or declare it in the kernel".to_owned());
            diagnostics
                .push(Diagnostic::warning("unused-binding", binding.span, message).with_hint(hint));
        }
    }
}
