//! A project that is read and found fit to run.

use fabricscope_model::tensix::{CORES, Cpu, GRID, core_place};
use fabricscope_model::{Area, Budget, KernelInfo, Knob, Listing, Options, Plan, Tile, WhatIf};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Sources};

use crate::costs::Costs;
use crate::dram::Dram;
use crate::host::{HostCommand, check_count, nothing_loaded, unknown_command};
use crate::program::{Flaw, Program};
use crate::script::Script;
use crate::{Files, limits};

pub struct Draft {
    pub script: Script,
    pub costs: Costs,
    pub plan: Plan,
    pub listings: Vec<Listing>,
    pub remarks: Vec<LocatedDiagnostic>,
    /// The cores that get a command, in order.
    pub cores: Vec<u32>,
}

/// Goes through a script without a chip, to refuse at once what the host would refuse later.
#[derive(Default)]
struct Rehearsal {
    dram: Dram,
    program: Option<Program>,
    loads: usize,
    commands: usize,
    files: Vec<String>,
    kernels: Vec<(KernelInfo, Listing)>,
    remarks: Vec<LocatedDiagnostic>,
    is_commanded: Vec<bool>,
}

impl Draft {
    pub fn new(files: &Files, options: &Options) -> Result<Self, Box<LocatedDiagnostic>> {
        let sources = Sources::from_iter(files);
        let locate = |error: Diagnostic| Box::new(error.locate(&sources));
        let costs = costs(options.what_if).map_err(locate)?;
        let script = Script::read(files, &sources, options).map_err(locate)?;
        let (files, is_commanded) = (files.keys().cloned().collect(), vec![false; CORES as usize]);
        let mut rehearsal = Rehearsal { files, is_commanded, ..Rehearsal::default() };
        for (command, span) in &script.commands {
            rehearsal.take(command).map_err(|flaw| match flaw {
                Flaw::Written(error) => error,
                Flaw::Described(mut error) => {
                    error.span = *span;
                    locate(error)
                }
            })?;
        }
        let Rehearsal { files, kernels, remarks, is_commanded, .. } = rehearsal;
        let cores: Vec<_> = (0..CORES).filter(|&core| is_commanded[core as usize]).collect();
        let (kernels, listings) = kernels.into_iter().unzip();
        let area = Area { x: 0, y: 0, width: GRID.0, height: GRID.1 };
        let has_kernel = |pe| cores.iter().any(|&core| core_place(core) == pe);
        let plan = Plan {
            area,
            tiles: vec![
                Tile::default(),
                Tile { kernel: cores.first().map(|_| 0), ..Tile::default() },
            ],
            tile_indices: area.pes().map(|pe| has_kernel(pe).into()).collect(),
            kernels,
            files,
            hop_cycles: costs.hop as u8,
            is_tensix: true,
            ..Plan::default()
        };
        Ok(Self { script, costs, plan, listings, remarks, cores })
    }
}

impl Rehearsal {
    fn take(&mut self, command: &HostCommand) -> Result<(), Flaw> {
        match command {
            HostCommand::Tensor { page_bytes, pages, contents } => {
                self.dram.allocate(*page_bytes, *pages, contents)?;
            }
            HostCommand::Load(description) => {
                check_count(self.loads, limits::LOADS, "load")?;
                self.loads += 1;
                let program = Program::build(description, &mut self.files)?;
                self.list(&program);
                self.program = Some(program);
            }
            HostCommand::Submit(submission) => {
                check_count(self.commands, limits::COMMANDS, "command")?;
                self.commands += 1;
                let command =
                    self.program.as_ref().ok_or_else(nothing_loaded)?.command(submission)?;
                self.is_commanded[command.first as usize..][..command.count as usize].fill(true);
            }
            &HostCommand::Wait { command, .. } if command as usize >= self.commands => {
                return Err(unknown_command(command).into());
            }
            HostCommand::Wait { .. } => {}
            HostCommand::Stop => self.program = None,
        }
        Ok(())
    }

    /// A file has one listing, with the code of each CPU that it is first built for.
    fn list(&mut self, program: &Program) {
        let known = self.kernels.len();
        for (cpu, code) in Cpu::ALL.into_iter().zip(&program.code) {
            let Some(code) = code else { continue };
            match self.kernels.iter().position(|(info, _)| info.name == code.name) {
                Some(index) if index < known => {}
                Some(index) => self.kernels[index].1.lines.extend(code.listing(cpu).lines),
                None => {
                    let info = KernelInfo {
                        name: code.name.to_owned(),
                        budget: Budget::default(),
                        has_vector_steps: false,
                        doubles_queues: false,
                        memory: Vec::new(),
                    };
                    self.kernels.push((info, code.listing(cpu)));
                }
            }
        }
        let is_new = |it: &&LocatedDiagnostic| !self.remarks.contains(it);
        self.remarks.extend(program.remarks.iter().filter(is_new).cloned().collect::<Vec<_>>());
    }
}

fn costs(what_if: WhatIf) -> Result<Costs, Diagnostic> {
    let mut costs = Costs::default();
    for knob in Knob::ALL.into_iter().filter(|&knob| what_if.get(knob).is_some()) {
        let value = match knob {
            Knob::Hop => knob.check(what_if.get(knob)),
            _ => {
                Err(format!("the Tensix chip has no `{}`; only `hop` can be changed", knob.name()))
            }
        };
        costs.hop = value.map_err(|why| Diagnostic::error("bad-what-if", None, why))?;
    }
    Ok(costs)
}
