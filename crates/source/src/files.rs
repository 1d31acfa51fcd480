use serde::{Deserialize, Serialize};

use crate::{Diagnostic, FileId, Span, composed, did_you_mean};

/// The largest source file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// The files of a project.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    line_starts: Vec<u32>,
}

/// A place as people count it: lines and characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl Sources {
    /// Adds a file, without its byte-order mark.
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let after_breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        self.files.push(File {
            name: name.to_owned(),
            text: text.to_owned(),
            line_starts: std::iter::once(0).chain(after_breaks).collect(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn find(&self, name: &str) -> Option<FileId> {
        let index = self.files.iter().position(|file| file.name == name)?;
        Some(FileId(index as u32))
    }

    /// Finds a file that is about to be parsed. `wanted_at` is where its name is written.
    pub fn open(&self, name: &str, wanted_at: Option<Span>) -> Result<FileId, Diagnostic> {
        let Some(file) = self.find(name) else {
            let hint = did_you_mean(name, self.names()).unwrap_or_else(|| {
                "put it in the project's folder, or in a `lib` folder".to_owned()
            });
            let message = format!("the project has no file `{name}`");
            return Err(Diagnostic::error("missing-file", wanted_at, message).with_hint(hint));
        };
        if self.text(file).len() > MAX_FILE_BYTES {
            let message = format!("`{name}` is larger than the limit of {MAX_FILE_BYTES} bytes");
            return Err(Diagnostic::error("file-too-large", Span::new(file, 0..0), message)
                .with_hint("split it into several files"));
        }
        Ok(file)
    }

    /// Opens a file that a program names. One that is not at the top may lie in a folder of the
    /// project, as a library does. A path that climbs out can only mean a library's file.
    pub fn import(&self, name: &str, wanted_at: Span) -> Result<FileId, Diagnostic> {
        let own = name.rsplit('/').next().filter(|_| name.starts_with("../"));
        let wanted = composed(own.unwrap_or(name.trim_start_matches("./")));
        let fits = |path: &&str| {
            let folder = composed(path).strip_suffix(&wanted).map(str::to_owned);
            folder.is_some_and(|it| it.is_empty() || it.ends_with('/'))
        };
        let nearest = self.names().filter(fits).min_by_key(|path| path.matches('/').count());
        self.open(nearest.unwrap_or(name), Some(wanted_at))
    }

    /// The files' names, in the order of their ids.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str())
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    /// The line on which a span starts, from 1.
    pub fn line(&self, span: Span) -> u32 {
        let starts = &self.files[span.file.0 as usize].line_starts;
        starts.partition_point(|&start| start <= span.start) as u32
    }

    /// Such as `block.w:26`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.name(span.file), self.line(span))
    }

    pub fn locate(&self, span: Span) -> Location {
        let file = &self.files[span.file.0 as usize];
        let line = self.line(span);
        let before = &file.text[file.line_starts[line as usize - 1] as usize..span.start as usize];
        Location { file: file.name.clone(), line, column: before.chars().count() as u32 + 1 }
    }
}

impl<N: AsRef<str>, T: AsRef<str>> FromIterator<(N, T)> for Sources {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(files: I) -> Self {
        let mut sources = Self::default();
        for (name, text) in files {
            sources.add(name.as_ref(), text.as_ref());
        }
        sources
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_the_byte_order_mark() {
        let sources = Sources::from_iter([("a.w", "\u{feff}one\r\n∀i x;")]);
        let at = sources.text(FileId(0)).find('x').unwrap();
        let location = sources.locate(Span::new(FileId(0), at..at + 1));
        assert_eq!((location.line, location.column), (2, 4));
        assert!(sources.text(FileId(0)).starts_with("one"));
    }

    #[test]
    fn a_missing_file_suggests_the_nearest() {
        let sources = Sources::from_iter([("block.w", "")]);
        let error = sources.open("blok.w", None).unwrap_err();
        assert_eq!(error.hint.as_deref(), Some("did you mean `block.w`?"));
    }
}
