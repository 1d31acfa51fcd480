//! Reads a case, and prints its figures and then the process's peak memory, where Linux tells that.

use std::error::Error;
use std::time::Instant;
use std::{fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let (case, start) = (io::read_to_string(io::stdin())?, Instant::now());
    println!("{}", fabricscope_bench::measure(&case, &|| start.elapsed().as_secs_f64())?);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.unwrap_or("0").trim());
    Ok(())
}
