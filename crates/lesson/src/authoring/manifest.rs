//! `lesson.toml`: all of a lesson but its steps.

use std::collections::BTreeMap;

use fabricscope_source::{Diagnostic, Sources};
use serde::Deserialize;
use toml::Spanned;

use super::{MANIFEST_FILE, Passage, SetTable, bad_value, check_setting, look_up, read_set};
use crate::{File, Lesson, Parameter, Patch, ROWS_FILE, Sweep, Variant, parse_rows};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    chapter: String,
    title: String,
    files: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    scenery: Vec<Spanned<String>>,
    #[serde(default)]
    margins: BTreeMap<String, u32>,
    #[serde(default, rename = "parameter")]
    parameters: Vec<Spanned<Parameter>>,
    #[serde(default, rename = "variant")]
    variants: Vec<VariantTable>,
    sweep: Option<SweepTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantTable {
    name: Spanned<String>,
    title: String,
    #[serde(default)]
    set: SetTable,
    #[serde(default)]
    patches: Vec<Spanned<Patch>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SweepTable {
    variable: Spanned<String>,
    values: Spanned<Vec<u32>>,
    #[serde(default)]
    set: SetTable,
}

pub fn read(id: &str, sources: &Sources) -> Result<Lesson, Diagnostic> {
    let passage = Passage::whole(sources, MANIFEST_FILE)?;
    let manifest: Manifest = passage.toml()?;
    let mut lesson = Lesson {
        id: id.to_owned(),
        chapter: manifest.chapter,
        title: manifest.title,
        margins: manifest.margins.into_iter().collect(),
        ..Lesson::default()
    };
    if manifest.files.get_ref().is_empty() {
        return Err(bad_value(passage.span(manifest.files.span()), "a lesson needs a program")
            .with_hint("list `bench.paint` and its kernels"));
    }
    for name in manifest.files.into_inner() {
        let file = sources.open(name.get_ref(), Some(passage.span(name.span())))?;
        if name.get_ref() == ROWS_FILE {
            lesson.rows = parse_rows(sources, file)?;
        }
        lesson.files.push(File { name: name.into_inner(), text: sources.text(file).to_owned() });
    }
    for kernel in manifest.scenery {
        let file = format!("{}.w", kernel.get_ref());
        look_up("file", &file, lesson.files.iter().map(|f| &f.name), passage.span(kernel.span()))?;
        lesson.scenery.push(kernel.into_inner());
    }
    for table in manifest.parameters {
        lesson.parameters.push(parameter(table, passage, &lesson)?);
    }
    for table in manifest.variants {
        lesson.variants.push(variant(table, passage, &lesson)?);
    }
    lesson.sweep = manifest.sweep.map(|table| sweep(table, passage, &lesson)).transpose()?;
    Ok(lesson)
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
    if lesson.rows.is_empty() || lesson.rows.iter().any(|row| row.get(name).is_none()) {
        return Err(bad_value(at, format!("`{name}` needs a value in every row"))
            .with_hint(format!("set it in `{ROWS_FILE}`, and list that file in `files`")));
    }
    Ok(parameter)
}

fn variant(table: VariantTable, passage: Passage, lesson: &Lesson) -> Result<Variant, Diagnostic> {
    if lesson.variants.iter().any(|earlier| earlier.name == *table.name.get_ref()) {
        return Err(bad_value(passage.span(table.name.span()), "another variant has this name"));
    }
    let mut files = lesson.files.clone();
    for patch in &table.patches {
        let (at, patch) = (passage.span(patch.span()), patch.get_ref());
        let file = look_up("file", &patch.file, files.iter().map(|file| &file.name), at)?;
        let count = files[file].text.matches(&patch.find).count();
        if count != 1 {
            let message = format!("`{}` occurs {count} times in `{}`", patch.find, patch.file);
            return Err(bad_value(at, message).with_hint("`find` must occur exactly once"));
        }
        patch.apply(&mut files);
    }
    let patches = table.patches.into_iter().map(Spanned::into_inner).collect();
    let set = read_set(table.set, passage, lesson)?;
    Ok(Variant { name: table.name.into_inner(), title: table.title, set, patches })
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
        check_setting(lesson, &variable, value, at)?;
    }
    Ok(Sweep { variable, values, set: read_set(table.set, passage, lesson)? })
}
