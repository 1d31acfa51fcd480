//! A project that is built and found fit to run, before any memory is taken for its PEs.

use fabricscope_fabric::{Costs, Fabric};
use fabricscope_isa::Image;
use fabricscope_model::{Cycle, Options, Outcome, Verdict, VerdictKind, with_commas};
use fabricscope_source::{Diagnostic, Sources};

use crate::data::{self, Load};
use crate::project::{self, Project};
use crate::reference::Reference;
use crate::{Files, what_if};

/// The most that a run may be expected to take. A browser tab has 4 GB in all.
const MAX_BYTES: u64 = if cfg!(target_pointer_width = "32") { 3 << 30 } else { 12 << 30 };

pub struct Draft {
    pub(crate) sources: Sources,
    pub(crate) project: Project,
    pub(crate) costs: Costs,
    pub(crate) reference: Reference,
    pub(crate) loads: Vec<Load>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Draft {
    /// The symbols in `get` must exist. A rejected project has only its outcome.
    pub fn new(files: &Files, options: &Options, get: &[String]) -> Result<Self, Box<Outcome>> {
        let sources = Sources::from_iter(files);
        let mut diagnostics = Vec::new();
        let built = Project::build(&sources, options, &mut diagnostics).and_then(|mut project| {
            let costs = what_if::apply(options.what_if, &mut project.image);
            let costs = costs.map_err(|error| diagnostics.push(error)).ok()?;
            let image = &project.image;
            let mut loads = Vec::new();
            for (name, bytes) in &options.load {
                loads.extend(
                    data::load(image, name, bytes).map_err(|error| diagnostics.push(error)),
                );
            }
            diagnostics.extend(get.iter().filter_map(|name| data::find_symbol(image, name).err()));
            let fabric_bytes = Fabric::estimate(image, &costs);
            diagnostics.extend(check_size(image, fabric_bytes).err());
            if diagnostics.iter().any(Diagnostic::is_error) {
                return None;
            }
            let reference = Reference::build(&sources, &project, &mut diagnostics)?;
            let bytes = fabric_bytes + reference.bytes(image);
            check_size(image, bytes).map_err(|error| diagnostics.push(error)).ok()?;
            Some((project, costs, loads, reference))
        });
        match built {
            Some((project, costs, loads, reference)) => {
                Ok(Self { sources, project, costs, reference, loads, diagnostics })
            }
            None => Err(Box::new(rejection(&diagnostics, &sources))),
        }
    }
}

fn check_size(image: &Image, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let message = format!(
        "simulating {} × {} PEs takes about {} MB of memory, and the limit is {} MB",
        image.area.width,
        image.area.height,
        with_commas(bytes >> 20),
        with_commas(MAX_BYTES >> 20)
    );
    Err(Diagnostic::error("run-too-large", None, message)
        .with_hint("use fewer PEs, or less data on each"))
}

pub fn rejection(diagnostics: &[Diagnostic], sources: &Sources) -> Outcome {
    let first = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let message = format!("The program cannot run: {}.", first.map_or("", |error| &error.message));
    Outcome {
        verdict: Verdict::new(VerdictKind::Rejected, Cycle(0), message),
        stuck_group: None,
        last_write: Cycle(0),
        hops: 0,
        state_hash: String::new(),
        diagnostics: project::locate(diagnostics, sources),
        checks: Vec::new(),
        intervals: Vec::new(),
        printed: Vec::new(),
        commands: Vec::new(),
    }
}
