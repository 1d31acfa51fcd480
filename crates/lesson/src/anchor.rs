use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::File;

/// Lines named by their text, so that edits elsewhere do not move them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    pub file: String,
    /// The first line is the first that holds this text.
    pub from: String,
    /// The last line is the first from there on that holds this text. One line if absent.
    pub to: Option<String>,
}

impl Anchor {
    /// Counted from 1.
    pub fn lines(&self, files: &[File]) -> Option<RangeInclusive<u32>> {
        let text = &files.iter().find(|file| file.name == self.file)?.text;
        let first = text.lines().position(|line| line.contains(&self.from))?;
        let further = match &self.to {
            Some(to) => text.lines().skip(first).position(|line| line.contains(to))?,
            None => 0,
        };
        Some(first as u32 + 1..=(first + further) as u32 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(from: &str, to: Option<&str>) -> Option<RangeInclusive<u32>> {
        let file = File { name: "pe.w".into(), text: "{ }\nparallel {\n  send;\n}\n}".into() };
        Anchor { file: "pe.w".into(), from: from.into(), to: to.map(Into::into) }.lines(&[file])
    }

    #[test]
    fn the_end_is_sought_from_the_start_on() {
        assert_eq!(lines("parallel", Some("}")), Some(2..=4));
        assert_eq!(lines("send", None), Some(3..=3));
        assert_eq!(lines("send", Some("parallel")), None);
    }
}
