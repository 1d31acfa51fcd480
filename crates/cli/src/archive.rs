//! A project in a zip, as the page downloads one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fabricscope_lesson::with_commas;
use fabricscope_workbench::LAYOUT_FILE;
use zip::ZipArchive;

use crate::folder::MARKS;

pub fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_file() && ["zip", "obj", "img"].iter().any(|it| extension == *it)
}

/// The wanted files, by their names from the outermost project's folder.
pub fn read(
    path: &Path,
    is_wanted: &dyn Fn(&str) -> bool,
    most_bytes: usize,
) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut archive = ZipArchive::new(File::open(path)?)?;
    let is_visible =
        |name: &&str| !name.split('/').any(|it| it.starts_with('.') || it == "__MACOSX");
    let names: Vec<String> = archive.file_names().filter(is_visible).map(String::from).collect();
    let roots = names.iter().flat_map(|name| MARKS.iter().filter_map(|it| name.strip_suffix(it)));
    let root = roots.filter(|it| it.is_empty() || it.ends_with('/')).min_by_key(|it| it.len());
    let root = root.ok_or_else(|| io::Error::other(format!("it has no {LAYOUT_FILE}")))?;

    let (mut files, mut room) = (Vec::new(), most_bytes);
    for path in &names {
        let Some(name) = path.strip_prefix(root).filter(|it| is_wanted(it)) else { continue };
        let mut bytes = Vec::new();
        archive.by_name(path)?.take(room as u64 + 1).read_to_end(&mut bytes)?;
        room = room.checked_sub(bytes.len()).ok_or_else(|| {
            let most = with_commas(most_bytes as u64);
            io::Error::other(format!("it holds more than {most} bytes; unpack it first"))
        })?;
        files.push((name.to_owned(), bytes));
    }
    Ok(files)
}
