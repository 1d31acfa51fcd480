//! Reads a language's `glossary.txt`.
//!
//! Blank lines separate its blocks. A block `# kind tag` heads a section, and the tag may be left
//! out. Any other block is an entry: a line of spellings, a line with the form, and then the text.

use std::ops::Range;

use crate::{Completion, Hover, Kind};

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: Kind,
    /// Where it applies, in the words of its language.
    pub tag: &'static str,
    spellings: &'static str,
    form: &'static str,
    text: &'static str,
}

pub fn entries(glossary: &'static str) -> impl Iterator<Item = Entry> {
    let (mut kind, mut tag) = (Kind::Keyword, "");
    glossary.split("\n\n").filter_map(move |block| {
        if let Some(heading) = block.strip_prefix("# ") {
            let name;
            (name, tag) = heading.split_once(' ').unwrap_or((heading, ""));
            let kinds = [Kind::Keyword, Kind::Type, Kind::Function, Kind::Variable, Kind::Constant];
            kind = kinds.into_iter().find(|kind| kind.name() == name)?;
            return None;
        }
        let (spellings, rest) = block.split_once('\n')?;
        let (form, text) = rest.split_once('\n')?;
        Some(Entry { kind, tag, spellings, form, text })
    })
}

impl Entry {
    pub fn is_spelt(&self, word: &str) -> bool {
        self.spellings.split(' ').any(|spelling| spelling == word)
    }

    pub fn hover(self, range: Range<usize>) -> Hover {
        Hover { range, signature: self.form.to_owned(), text: self.text() }
    }

    /// Under its first spelling.
    pub fn completion(self) -> Completion {
        let label = self.spellings.split_once(' ').map_or(self.spellings, |(first, _)| first);
        let (label, detail) = (label.to_owned(), self.form.to_owned());
        Completion { label, kind: self.kind, detail, text: self.text() }
    }

    fn text(&self) -> String {
        self.text.trim_end().replace('\n', " ")
    }
}
