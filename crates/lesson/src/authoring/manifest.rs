//! `lesson.toml`: all of a lesson but its steps.

use std::collections::BTreeMap;

use fabricscope_source::{Diagnostic, Sources, Span};
use serde::Deserialize;
use toml::Spanned;

use super::variant::{self, VariantTable};
use super::{
    MANIFEST_FILE, MOST_PARTS, PROSE_FILE, Passage, SetTable, bad_value, check_setting, look_up,
    read_set,
};
use crate::{File, Folder, Lesson, Parameter, Program, ROWS_FILE, Sweep, parse_rows};

pub type FileList = Spanned<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default)]
    chapter: String,
    title: String,
    #[serde(default)]
    summary: String,
    needs: Option<Vec<String>>,
    files: Option<FileList>,
    #[serde(default)]
    scenery: Vec<Spanned<String>>,
    #[serde(default)]
    margins: BTreeMap<String, u32>,
    #[serde(default)]
    scales: BTreeMap<String, f32>,
    #[serde(default, rename = "parameter")]
    parameters: Vec<Spanned<Parameter>>,
    #[serde(default, rename = "variant")]
    variants: Vec<VariantTable>,
    sweep: Option<SweepTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SweepTable {
    variable: Spanned<String>,
    values: Spanned<Vec<u32>>,
    #[serde(default)]
    set: SetTable,
}

impl Manifest {
    /// Each program's list of files, with what stands before their names in the lesson's folder.
    fn lists(&self) -> impl Iterator<Item = (String, &FileList)> {
        let own = self.variants.iter().filter_map(|it| {
            it.files.as_ref().map(|files| (format!("{}/", it.name.get_ref()), files))
        });
        self.files.iter().map(|files| (String::new(), files)).chain(own)
    }
}

/// The paths of all the other files that the lesson needs, for a folder that cannot be listed.
pub fn listed_files(sources: &Sources) -> Result<Vec<String>, Diagnostic> {
    let manifest = parse(Passage::whole(sources, MANIFEST_FILE)?)?;
    let paths = manifest.lists().flat_map(|(folder, list)| {
        list.get_ref().iter().map(move |name| format!("{folder}{}", name.get_ref()))
    });
    Ok(paths.chain([PROSE_FILE.to_owned()]).collect())
}

/// Every path in the result stays inside the lesson's folder.
fn parse(passage: Passage) -> Result<Manifest, Diagnostic> {
    let manifest: Manifest = passage.toml()?;
    if let Some(extra) = manifest.variants.get(MOST_PARTS) {
        let message = format!("a lesson may have {MOST_PARTS} variants");
        return Err(bad_value(passage.span(extra.name.span()), message));
    }
    for table in manifest.variants.iter().filter(|it| it.files.is_some()) {
        variant::check_name(&table.name, passage)?;
    }
    for (_, list) in manifest.lists() {
        let file = |name: &Spanned<String>| File { name: name.to_string(), text: String::new() };
        let empty = Program { files: list.get_ref().iter().map(file).collect(), data: Vec::new() };
        let at = passage.span(list.span());
        empty.check().map_err(|why| bad_value(at, why))?;
        if empty.files.is_empty() {
            return Err(needs_program(at));
        }
    }
    Ok(manifest)
}

fn needs_program(at: Span) -> Diagnostic {
    bad_value(at, "a lesson needs a program")
        .with_hint("list `bench.paint` and its kernels in `files`")
}

pub fn read(id: &str, sources: &Sources) -> Result<Lesson, Diagnostic> {
    let passage = Passage::whole(sources, MANIFEST_FILE)?;
    let manifest = parse(passage)?;
    let folders = manifest.lists().map(|(path, list)| folder(&path, list, passage, sources));
    let mut lesson = Lesson {
        id: id.to_owned(),
        folders: folders.collect::<Result<_, _>>()?,
        has_original: manifest.files.is_some(),
        chapter: manifest.chapter,
        title: manifest.title,
        summary: manifest.summary,
        needs: manifest.needs,
        margins: manifest.margins.into_iter().collect(),
        scales: manifest.scales.into_iter().collect(),
        ..Lesson::default()
    };
    if lesson.folders.is_empty() {
        return Err(needs_program(passage.span(0..0)));
    }
    for kernel in manifest.scenery {
        let file = format!("{}.w", kernel.get_ref());
        look_up("file", &file, lesson.all_files().map(|f| &f.name), passage.span(kernel.span()))?;
        lesson.scenery.push(kernel.into_inner());
    }
    for table in manifest.parameters {
        lesson.parameters.push(parameter(table, passage, &lesson)?);
    }
    let mut own_folders = usize::from(lesson.has_original)..;
    for table in manifest.variants {
        let own_folder = table.files.as_ref().and_then(|_| own_folders.next());
        variant::read(table, own_folder, passage, &mut lesson)?;
    }
    lesson.sweep = manifest.sweep.map(|table| sweep(table, passage, &lesson)).transpose()?;
    Ok(lesson)
}

fn folder(
    path: &str,
    list: &FileList,
    passage: Passage,
    sources: &Sources,
) -> Result<Folder, Diagnostic> {
    let mut folder = Folder::default();
    for name in list.get_ref() {
        let file = sources.open(&format!("{path}{name}"), Some(passage.span(name.span())))?;
        if name.get_ref() == ROWS_FILE {
            folder.rows = parse_rows(sources, file)?;
        }
        // The page's editor has one kind of line end, and patches must find their text in it.
        let text = sources.text(file).replace("\r\n", "\n");
        folder.files.push(File { name: name.to_string(), text });
    }
    Ok(folder)
}

fn parameter(
    table: Spanned<Parameter>,
    passage: Passage,
    lesson: &Lesson,
) -> Result<Parameter, Diagnostic> {
    let at = passage.span(table.span());
    let parameter = table.into_inner();
    let name = &parameter.name;
    if parameter.min > parameter.max {
        return Err(bad_value(at, format!("the `min` of `{name}` is above its `max`")));
    }
    if !parameter.letters.bytes().all(|it| it.is_ascii_uppercase()) {
        return Err(bad_value(at, format!("the `letters` of `{name}` must be capitals, A to Z")));
    }
    let sets_it = |Folder { rows, .. }: &Folder| {
        !rows.is_empty() && rows.iter().all(|row| row.get(name).is_some())
    };
    if !lesson.folders.iter().any(sets_it) {
        return Err(bad_value(at, format!("`{name}` needs a value in every row"))
            .with_hint(format!("set it in `{ROWS_FILE}`, and list that file in `files`")));
    }
    Ok(parameter)
}

fn sweep(table: SweepTable, passage: Passage, lesson: &Lesson) -> Result<Sweep, Diagnostic> {
    let names = lesson.parameters.iter().map(|parameter| &parameter.name);
    look_up("parameter", table.variable.get_ref(), names, passage.span(table.variable.span()))?;
    let at = passage.span(table.values.span());
    let (variable, values) = (table.variable.into_inner(), table.values.into_inner());
    if values.len() < 2 || !values.is_sorted_by(|earlier, later| earlier < later) {
        return Err(bad_value(at, "a sweep needs two or more values, in rising order"));
    }
    for &value in &values {
        check_setting(lesson, &variable, &value.to_string(), at)?;
    }
    Ok(Sweep { variable, values, set: read_set(table.set, passage, lesson)? })
}
