//! The chip as a script's process sees it: requests and replies in JSON, with bytes beside them.

use fabricscope_model::{Cycle, VerdictKind, with_commas};
use fabricscope_source::{Diagnostic, LocatedDiagnostic, Severity, Sources};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failure, Host, HostCommand, check_count, recording};
use crate::chip::Mishap;
use crate::costs::Costs;
use crate::limits;
use crate::program::Flaw;
use crate::trace::Trace;

/// The requests that change nothing.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Query {
    Read {
        tensor: usize,
    },
    Recording,
    #[serde(other)]
    Command,
}

/// `docs/tensix.md` lists the requests.
pub struct Device {
    host: Host,
    performed: Vec<HostCommand>,
    /// How many of the chip's diagnostics have been passed on.
    told: usize,
}

impl Default for Device {
    fn default() -> Self {
        let host = Host::new(Costs::default(), Trace::new(0, 0), Vec::new(), Cycle::LIMIT);
        Self { host, performed: Vec::new(), told: 0 }
    }
}

impl Device {
    /// Returns when the request has been carried out.
    pub fn call(&mut self, request: &str, bytes: &[u8]) -> (String, Vec<u8>) {
        let mut warnings = Vec::new();
        let result = self.answer(request, bytes, &mut warnings);
        let (mut reply, bytes) =
            result.unwrap_or_else(|it| (json!({ "error": error(it) }), Vec::new()));
        let found = &self.host.chip.diagnostics;
        warnings.extend(found[std::mem::replace(&mut self.told, found.len())..].iter().map(text));
        if !warnings.is_empty() {
            reply["warnings"] = warnings.into();
        }
        (reply.to_string(), bytes)
    }

    fn answer(
        &mut self,
        request: &str,
        bytes: &[u8],
        warnings: &mut Vec<String>,
    ) -> Result<(Value, Vec<u8>), Failure> {
        match parse(request)? {
            Query::Recording => Ok((json!({}), recording::write(&self.performed)?)),
            Query::Read { tensor } => {
                let missing = || bad_request(format!("there is no tensor {tensor}"));
                let tensor = self.host.chip.dram.tensors.get(tensor).ok_or_else(missing)?;
                let mut bytes = Vec::with_capacity(tensor.pages.len() * tensor.page_bytes as usize);
                tensor.pages.iter().for_each(|page| bytes.extend_from_slice(&page.bytes()));
                Ok((json!({ "page_bytes": tensor.page_bytes, "pages": tensor.pages.len() }), bytes))
            }
            Query::Command => {
                check_count(self.performed.len(), limits::RECORDED_REQUESTS, "request")?;
                let command = recording::with_bytes(parse(request)?, bytes);
                let result =
                    self.host.perform(&command, u64::MAX).map(|_| self.reply(&command, warnings));
                if !matches!(result, Err(Failure::Refused(_))) {
                    self.performed.push(command);
                }
                Ok((result?, Vec::new()))
            }
        }
    }

    fn reply(&self, command: &HostCommand, warnings: &mut Vec<String>) -> Value {
        let chip = &self.host.chip;
        match (command, chip.program()) {
            (HostCommand::Tensor { .. }, _) => {
                let tensor = chip.dram.tensors.len() - 1;
                json!({ "tensor": tensor, "address": chip.dram.tensors[tensor].address })
            }
            (HostCommand::Load(_), Some(program)) => {
                warnings.extend(program.remarks.iter().map(text));
                json!({ "handlers": program.handlers })
            }
            (HostCommand::Submit(_), _) => json!({ "command": chip.orders.len() - 1 }),
            (&HostCommand::Wait { command, .. }, _) => {
                let figures = &chip.orders[command as usize].figures;
                json!({
                    "cycles": figures.to.0 - figures.from.0,
                    "microseconds": figures.microseconds(),
                    "read_bytes": figures.read_bytes,
                    "written_bytes": figures.written_bytes,
                })
            }
            _ => json!({}),
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(request: &'a str) -> Result<T, Diagnostic> {
    if request.len() > limits::REQUEST_BYTES {
        let most = with_commas(limits::REQUEST_BYTES as u64);
        return Err(bad_request(format!("a request may have {most} bytes, with all of its files")));
    }
    serde_json::from_str(request)
        .map_err(|why| bad_request(format!("the request cannot be read: {why}")))
}

fn bad_request(message: String) -> Diagnostic {
    Diagnostic::error("bad-request", None, message)
}

fn error(failure: Failure) -> Value {
    match failure {
        Failure::Refused(Flaw::Described(error)) => {
            refusal("request", &error.locate(&Sources::default()))
        }
        Failure::Refused(Flaw::Written(error)) => refusal("compile", &error),
        Failure::GaveUp(it) => mishap("gave-up", &it),
        Failure::Halted(it) if it.verdict.kind == VerdictKind::CycleCap => mishap("timeout", &it),
        Failure::Halted(it) => mishap(it.verdict.kind.name(), &it),
    }
}

fn refusal(kind: &str, error: &LocatedDiagnostic) -> Value {
    let LocatedDiagnostic { message, file, line, column, hint, .. } = error;
    json!({ "kind": kind, "message": message, "file": file, "line": line, "column": column, "hint": hint, "text": text(error) })
}

fn mishap(kind: &str, Mishap { verdict, diagnostic }: &Mishap) -> Value {
    if let Some(error) = diagnostic {
        return refusal(kind, error);
    }
    let mut text = format!("{kind} at cycle {}. {}", verdict.cycle, verdict.message);
    for (number, wait) in (1..).zip(&verdict.waits) {
        text += &format!("\n  {number}. {}:{}: {}", wait.file, wait.line, wait.reason);
    }
    text.extend(verdict.fix.iter().map(|fix| format!("\n  To fix it: {fix}")));
    let (file, line) = verdict.waits.first().map(|wait| (&wait.file, wait.line)).unzip();
    json!({ "kind": kind, "message": verdict.message, "file": file, "line": line, "column": null, "hint": verdict.fix, "text": text })
}

fn text(diagnostic: &LocatedDiagnostic) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let mut text = match (&diagnostic.file, diagnostic.line, diagnostic.column) {
        (Some(file), Some(line), Some(column)) => {
            format!("{file}:{line}:{column}: {severity}: {}", diagnostic.message)
        }
        _ => diagnostic.message.clone(),
    };
    text.extend(diagnostic.hint.iter().map(|hint| format!("\n  hint: {hint}")));
    text
}
