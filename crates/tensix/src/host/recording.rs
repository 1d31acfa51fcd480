//! A script's commands, written down so that they can be replayed without it.
//!
//! After a line that names the format, each command is a line of JSON, a line with the number of
//! bytes that go with it, and those bytes.

use fabricscope_model::with_commas;
use fabricscope_source::Diagnostic;

use super::HostCommand;
use crate::dram::Contents;
use crate::limits;

const TITLE: &str = "fabricscope recording ";
const VERSION: u32 = 1;

pub fn write(commands: &[HostCommand]) -> Result<Vec<u8>, Diagnostic> {
    let mut recording = format!("{TITLE}{VERSION}\n").into_bytes();
    for command in commands {
        let bytes = match command {
            HostCommand::Tensor { contents: Contents::Bytes(bytes), .. } => &bytes[..],
            _ => &[],
        };
        let json = serde_json::to_string(command).expect("a command's keys are strings");
        let head = format!("{json}\n{}\n", bytes.len());
        check_size(recording.len() + head.len() + bytes.len())?;
        recording.extend_from_slice(head.as_bytes());
        recording.extend_from_slice(bytes);
    }
    Ok(recording)
}

/// It may come from anywhere.
pub fn read(mut rest: &[u8]) -> Result<Vec<HostCommand>, Diagnostic> {
    check_size(rest.len())?;
    let version =
        take_line(&mut rest).and_then(|line| line.strip_prefix(TITLE)?.parse::<u32>().ok());
    match version {
        Some(VERSION) => {}
        Some(other) => {
            return Err(unreadable(&format!(
                "has format {other}, and this program reads {VERSION}"
            )));
        }
        None => return Err(unreadable("does not begin as one does")),
    }
    let mut commands = Vec::new();
    while !rest.is_empty() {
        super::check_count(commands.len(), limits::RECORDED_REQUESTS, "request")?;
        let damaged = || unreadable(&format!("is damaged in its request {}", commands.len() + 1));
        commands.push(take_command(&mut rest).ok_or_else(damaged)?);
    }
    Ok(commands)
}

/// Gives a tensor its bytes. Zeros need no memory.
pub fn with_bytes(mut command: HostCommand, bytes: &[u8]) -> HostCommand {
    if let HostCommand::Tensor { page_bytes, pages, contents } = &mut command {
        let is_whole = bytes.len() as u64 == u64::from(*page_bytes) * u64::from(*pages);
        if !(bytes.is_empty() || is_whole && bytes.iter().all(|&byte| byte == 0)) {
            *contents = Contents::Bytes(bytes.into());
        }
    }
    command
}

fn take_command(rest: &mut &[u8]) -> Option<HostCommand> {
    let command = serde_json::from_str(take_line(rest)?).ok()?;
    let length: usize = take_line(rest)?.parse().ok()?;
    Some(with_bytes(command, rest.split_off(..length)?))
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let length = rest.iter().take(limits::REQUEST_BYTES + 1).position(|&byte| byte == b'\n')?;
    str::from_utf8(&rest.split_off(..=length)?[..length]).ok()
}

fn check_size(bytes: usize) -> Result<(), Diagnostic> {
    if bytes <= limits::RECORDING_BYTES {
        return Ok(());
    }
    let most = with_commas(limits::RECORDING_BYTES as u64);
    let message =
        format!("a script's recording may have {most} bytes, with all that it puts in tensors");
    Err(Diagnostic::error("bad-recording", None, message).with_hint("use smaller tensors"))
}

fn unreadable(why: &str) -> Diagnostic {
    Diagnostic::error("bad-recording", None, format!("the script's recording {why}"))
        .with_hint("run the script again")
}
