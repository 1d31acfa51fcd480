//! Joins a file and the modules that it imports into one list of statements.

use std::collections::BTreeSet;

use fabricscope_source::{FileId, Sources};

use crate::limits::MAX_IMPORT_DEPTH;
use crate::log::Log;
use crate::parser::parse;
use crate::syntax::{Name, Stmt, StmtKind};

/// The module that needs no file. Its `import` is left for the checker.
pub const ARCH_HEADER: &str = "arch_hdr";

/// Each module's statements stand in the place of its first `import`.
pub fn load(sources: &Sources, file: FileId, log: &mut Log) -> Vec<Stmt> {
    let mut loader =
        Loader { sources, log, open: Vec::new(), seen: BTreeSet::new(), statements: Vec::new() };
    loader.file(file);
    loader.statements
}

struct Loader<'a> {
    sources: &'a Sources,
    log: &'a mut Log,
    /// The chain of imports that led here.
    open: Vec<FileId>,
    seen: BTreeSet<FileId>,
    statements: Vec<Stmt>,
}

impl Loader<'_> {
    fn file(&mut self, file: FileId) {
        let (statements, errors) = parse(self.sources, file);
        errors.into_iter().for_each(|error| self.log.push(error));
        self.open.push(file);
        for statement in statements {
            match &statement.kind {
                StmtKind::Import(name) if name.text != ARCH_HEADER => self.import(name),
                _ => self.statements.push(statement),
            }
        }
        self.open.pop();
    }

    fn import(&mut self, name: &Name) {
        let file = match self.sources.import(&format!("{}.w", name.text), name.span) {
            Ok(file) => file,
            Err(error) => return self.log.push(error),
        };
        if self.open.contains(&file) {
            let message = format!("`{}` ends up importing itself", name.text);
            let hint = "move what the modules share into another one";
            self.log.error("import-cycle", name.span, &message, hint);
        } else if self.open.len() > MAX_IMPORT_DEPTH {
            let message = format!("imports are nested more than {MAX_IMPORT_DEPTH} deep");
            self.log.error("too-deep", name.span, &message, "import the modules side by side");
        } else if self.seen.insert(file) {
            self.file(file);
        }
    }
}
