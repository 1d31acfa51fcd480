use std::fmt;

use serde::{Deserialize, Serialize};

use crate::SourceLine;

/// One kernel as text: its memory, queues, descriptors and instructions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub lines: Vec<ListingLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListingLine {
    pub text: String,
    /// For an instruction, its number in the kernel and the line that it was compiled from.
    pub instruction: Option<(u16, SourceLine)>,
}

impl Listing {
    /// With each instruction's source as a comment. `files` is what a [`SourceLine`] indexes.
    pub fn display<'a>(&'a self, files: &'a [String]) -> impl fmt::Display + 'a {
        struct Text<'a>(&'a Listing, &'a [String]);

        impl fmt::Display for Text<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.lines.iter().try_for_each(|ListingLine { text, instruction }| {
                    match instruction {
                        Some((_, at)) => {
                            writeln!(f, "{text:<60} //@{}:{}", self.1[at.file as usize], at.line)
                        }
                        None => writeln!(f, "{text}"),
                    }
                })
            }
        }
        Text(self, files)
    }
}
