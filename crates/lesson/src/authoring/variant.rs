//! Variants: those of `lesson.toml`, and those that exercises bring with them.

use fabricscope_source::{Diagnostic, Span};
use serde::Deserialize;
use toml::Spanned;

use super::manifest::FileList;
use super::{MOST_PATCHED, Passage, SetTable, bad_value, look_up, read_set};
use crate::{Lesson, Patch, ROWS_FILE, Variant};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariantTable {
    pub name: Spanned<String>,
    title: String,
    /// Its own, in the folder of its name.
    pub files: Option<FileList>,
    from: Option<Spanned<String>>,
    #[serde(default)]
    set: SetTable,
    #[serde(default)]
    patches: Vec<Spanned<Patch>>,
}

pub fn read(
    table: VariantTable,
    own_folder: Option<usize>,
    passage: Passage,
    lesson: &mut Lesson,
) -> Result<(), Diagnostic> {
    let at = passage.span(table.name.span());
    let mut variant = match (own_folder, table.from) {
        (Some(folder), None) => Variant { folder, ..Variant::default() },
        (None, Some(from)) => lesson.variants[named(&from, passage, lesson)?].clone(),
        (None, None) if lesson.has_original => Variant::default(),
        _ => {
            return Err(bad_value(at, "this variant needs either `files` or `from`")
                .with_hint("with neither it changes the lesson's own `files`, if there are any"));
        }
    };
    variant.set.extend(read_set(table.set, passage, lesson)?);
    (variant.name, variant.title) = (table.name.into_inner(), table.title);
    add(Variant { is_listed: true, ..variant }, table.patches, at, passage, lesson).map(drop)
}

pub fn named(
    name: &Spanned<String>,
    passage: Passage,
    lesson: &Lesson,
) -> Result<usize, Diagnostic> {
    let names = lesson.variants.iter().map(|variant| &variant.name);
    look_up("variant", name.get_ref(), names, passage.span(name.span()))
}

/// For a name that becomes part of a path.
pub fn check_name(name: &Spanned<String>, passage: Passage) -> Result<(), Diagnostic> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    if name.get_ref().is_empty() || !name.get_ref().chars().all(is_plain) {
        let message = "this name may hold only letters, digits, `-` and `_`";
        return Err(bad_value(passage.span(name.span()), message));
    }
    Ok(())
}

/// Adds a variant with some more patches, and gives its index.
pub fn add(
    variant: Variant,
    patches: Vec<Spanned<Patch>>,
    at: Span,
    passage: Passage,
    lesson: &mut Lesson,
) -> Result<usize, Diagnostic> {
    if variant.name.is_empty() || lesson.variants.iter().any(|it| it.name == variant.name) {
        return Err(bad_value(at, "this needs a name that no other variant or exercise has"));
    }
    let index = lesson.variants.len();
    lesson.variants.push(variant);
    let mut files = lesson.patch(Some(index)).files;
    for patch in patches {
        let (at, mut patch) = (passage.span(patch.span()), patch.into_inner());
        for text in [&mut patch.find, &mut patch.replace] {
            *text = text.replace("\r\n", "\n");
        }
        let file = look_up("file", &patch.file, files.iter().map(|file| &file.name), at)?;
        let count = files[file].text.matches(&patch.find).count();
        if count != 1 {
            let message = format!("`{}` occurs {count} times in `{}`", patch.find, patch.file);
            return Err(bad_value(at, message).with_hint("`find` must occur exactly once"));
        } else if patch.file == ROWS_FILE {
            return Err(bad_value(at, "a patch cannot change the rows").with_hint("use `set`"));
        }
        patch.apply(&mut files);
        lesson.variants[index].patches.push(patch);
    }
    if files.iter().map(|file| file.text.len()).sum::<usize>() * (index + 1) > MOST_PATCHED {
        return Err(bad_value(at, "the lesson's variants are too large together"));
    }
    Ok(index)
}
