//! The names that a file declares and imports, and what a name means at a place.

mod declaration;
mod statement;

use std::ops::RangeInclusive;

use fabricscope_tungsten::limits::MAX_DEPTH;

use super::Tokens;
use crate::scope::{self, Declared, Role};
use crate::{File, Project};

/// The number of the built-in struct `wv`.
pub const WAVELET: usize = 0;

#[derive(Default)]
pub struct Outline<'a> {
    pub names: Vec<Declared<'a>>,
    pub has_arch_header: bool,
    /// Of the file's own functions.
    bodies: Vec<RangeInclusive<usize>>,
    records: usize,
    files_read: Vec<&'a str>,
}

/// Goes through a file's statements as the parser does, but takes whatever it finds.
struct Reader<'r, 'a> {
    project: &'r Project<'a>,
    outline: &'r mut Outline<'a>,
    tokens: &'r Tokens<'a>,
    next: usize,
    /// The last offset inside the statement just read.
    end: usize,
    /// Of statements, structs and imports together.
    depth: u32,
}

impl<'a> Outline<'a> {
    pub fn new(project: &Project<'a>, file: File<'a>, tokens: &Tokens<'a>) -> Self {
        Self { files_read: vec![file.name], ..Self::default() }.read(project, tokens)
    }

    /// With the globals of the first file that imports this one, which a module may use.
    pub fn as_imported(project: &Project<'a>, file: File<'a>, tokens: &Tokens<'a>) -> Self {
        let module = file.name.strip_suffix(".w").unwrap_or(file.name);
        let others = project.files.iter().filter(|it| it.0 != file.name && it.0.ends_with(".w"));
        let importer = others.filter_map(|it| project.file(it.0)).find_map(|other| {
            let theirs = super::tokens(other.text);
            let imports = |at| theirs.spelling(at) == "import" && theirs.spelling(at + 1) == module;
            (0..theirs.list.len()).any(imports).then_some((other.name, theirs))
        });
        let Some((importer, theirs)) = importer else { return Self::new(project, file, tokens) };
        let outline = Self { files_read: vec![file.name, importer], ..Self::default() };
        let mut outline = outline.read(project, &theirs);
        scope::adopt(&mut outline.names, 0);
        outline.bodies.clear();
        outline.read(project, tokens)
    }

    fn read(mut self, project: &Project<'a>, tokens: &Tokens<'a>) -> Self {
        Reader { project, outline: &mut self, tokens, next: 0, end: 0, depth: 0 }.file();
        self
    }

    /// Innermost first. A function may be called before its definition, and its body sees the
    /// globals up to its first call.
    pub fn visible(&self, offset: usize) -> impl Iterator<Item = &Declared<'a>> {
        let is_in_function = self.bodies.iter().any(|body| body.contains(&offset));
        let later = self.names.iter().filter(move |declared| {
            let is_later = declared.is_global() && !declared.scope.contains(&offset);
            is_later && (is_in_function || declared.role == Role::Function)
        });
        let all = scope::visible(&self.names, offset).chain(later);
        all.filter(|declared| !matches!(declared.role, Role::Field(_)))
    }

    pub fn find(&self, name: &str, offset: usize, fits: fn(Role) -> bool) -> Option<&Declared<'a>> {
        self.visible(offset).find(|declared| declared.name == name && fits(declared.role))
    }

    pub fn fields(&self, record: usize) -> impl Iterator<Item = &Declared<'a>> {
        self.names.iter().filter(move |declared| declared.role == Role::Field(record))
    }

    /// The value or field that the name at `index` stands for.
    pub fn value(&self, tokens: &Tokens, index: usize) -> Option<&Declared<'a>> {
        let path = std::iter::successors(Some(index), |&name| tokens.owner(name));
        let mut path: Vec<_> = path.take(MAX_DEPTH as usize).collect();
        let root = path.pop()?;
        let is_value = |role| !matches!(role, Role::Function | Role::Type);
        let root = self.find(tokens.spelling(root), tokens.start(root), is_value)?;
        path.iter().rev().try_fold(root, |owner, &name| {
            self.fields(owner.record?).find(|field| field.name == tokens.spelling(name))
        })
    }
}
