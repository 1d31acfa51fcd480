//! Joins a file and those that it includes into one list of statements.

use std::collections::BTreeSet;

use fabricscope_source::{Diagnostic, FileId, Sources};

use crate::limits::MAX_INCLUDE_DEPTH;
use crate::parser::parse;
use crate::syntax::{Name, Stmt};
use crate::{Fallible, error};

/// Each file's statements stand in the place of its first `include`.
pub fn load(sources: &Sources, file: FileId) -> Result<Vec<Stmt<'_>>, Vec<Diagnostic>> {
    let (open, seen) = (Vec::new(), BTreeSet::new());
    let mut loader = Loader { sources, open, seen, statements: Vec::new(), errors: Vec::new() };
    loader.file(file);
    if loader.errors.is_empty() { Ok(loader.statements) } else { Err(loader.errors) }
}

struct Loader<'a> {
    sources: &'a Sources,
    /// The chain of includes that led here.
    open: Vec<FileId>,
    seen: BTreeSet<FileId>,
    statements: Vec<Stmt<'a>>,
    errors: Vec<Diagnostic>,
}

impl Loader<'_> {
    fn file(&mut self, file: FileId) {
        let (statements, errors) = parse(file, self.sources.text(file));
        self.errors.extend(errors);
        self.open.push(file);
        for statement in statements {
            match statement {
                Stmt::Include(name) => {
                    let failure = self.include(name).err();
                    self.errors.extend(failure.map(|error| *error));
                }
                other => self.statements.push(other),
            }
        }
        self.open.pop();
    }

    fn include(&mut self, name: Name) -> Fallible<()> {
        let file = self.sources.import(name.text, name.span)?;
        if self.open.contains(&file) {
            let message = format!("`{}` ends up including itself", name.text);
            let hint = "move what the files share into another one";
            return Err(error("include-cycle", name.span, &message, hint));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            let message = format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep");
            return Err(error("too-deep", name.span, &message, "include the files side by side"));
        }
        if self.seen.insert(file) {
            self.file(file);
        }
        Ok(())
    }
}
