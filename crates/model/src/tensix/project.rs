//! What tells a project for this chip from one for the wafer.

/// The key of [`Options::load`](crate::Options::load) that holds what a script asked of the chip.
pub const RECORDING: &str = "script";

/// Takes the names of a project's files.
pub fn is_project<'a>(mut names: impl Iterator<Item = &'a String> + Clone) -> bool {
    names.clone().any(|name| name.ends_with(".cpp")) && names.all(|name| name != "bench.paint")
}
