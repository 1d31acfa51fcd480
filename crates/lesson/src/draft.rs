//! The reader's own versions of a lesson's programs.

use std::sync::Arc;

use fabricscope_source::{FileId, Sources};

use crate::{Lesson, Parameter, Program, ROWS_FILE, Row, Step, parse_rows};

/// More boxes than this would crowd the page. `test.rc` can still be edited.
const MOST_PARAMETERS: usize = 8;

/// Stands in for the original program, or for one variant. Each has its own, so that a step which
/// shows another variant neither loses an edit nor is spoilt by it.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub variant: Option<usize>,
    pub program: Arc<Program>,
    /// None while its `test.rc` has a mistake, which the run reports.
    rows: Vec<Row>,
}

impl Draft {
    pub fn new(variant: Option<usize>, program: Program) -> Self {
        let sources = Sources::from_iter([(ROWS_FILE, program.text(ROWS_FILE).unwrap_or(""))]);
        let rows = parse_rows(&sources, FileId(0)).unwrap_or_default();
        Self { variant, program: Arc::new(program), rows }
    }
}

impl Lesson {
    /// What a project of the reader's own is a draft of: no program, and one step with no prose.
    pub fn blank() -> Self {
        Self { steps: vec![Step::default()], ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        self.folders.is_empty()
    }

    /// The whole numbers that the drafts' rows introduce become parameters.
    pub fn with_drafts(mut self, drafts: &[Draft]) -> Self {
        let variables = drafts.iter().flat_map(|it| &it.rows).flat_map(|row| &row.variables);
        for (name, value) in variables {
            let is_known = self.parameters.iter().any(|it| it.name == *name)
                || self.all_rows().any(|row| row.get(name).is_some());
            if !is_known && value.parse::<u32>().is_ok() && self.parameters.len() < MOST_PARAMETERS
            {
                let meaning = format!("a variable of {ROWS_FILE}");
                let (name, max) = (name.clone(), u32::MAX);
                self.parameters.push(Parameter { name, meaning, max, ..Parameter::default() });
            }
        }
        self.drafts = drafts.to_vec();
        self
    }

    pub fn draft(&self, variant: Option<usize>) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.variant == variant)
    }

    /// As its author wrote it.
    pub fn unedited(&self, variant: Option<usize>) -> Arc<Program> {
        let each = || [None].into_iter().chain((0..self.variants.len()).map(Some));
        let all = self.patched.get_or_init(|| each().map(|it| self.patch(it).into()).collect());
        all[variant.map_or(0, |index| index + 1)].clone()
    }

    pub(crate) fn patch(&self, variant: Option<usize>) -> Program {
        let mut files = self.folder(variant).map(|it| it.files.clone()).unwrap_or_default();
        for patch in variant.iter().flat_map(|&index| &self.variants[index].patches) {
            patch.apply(&mut files);
        }
        Program { files, data: Vec::new() }
    }

    pub fn program(&self, variant: Option<usize>) -> Arc<Program> {
        self.draft(variant).map_or_else(|| self.unedited(variant), |draft| draft.program.clone())
    }

    pub fn rows_of(&self, variant: Option<usize>) -> &[Row] {
        let drafted = self.draft(variant).map(|draft| &draft.rows);
        drafted.or(self.folder(variant).map(|folder| &folder.rows)).map_or(&[], |rows| rows)
    }
}
