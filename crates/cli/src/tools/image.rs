//! Images and cores. Each is a project in a zip, with one row and its data, and is built afresh by
//! each tool. So the page opens one, and a later release runs it.

use std::io::{self, Cursor, Write};
use std::path::Path;

use fabricscope_lesson::Data;
use fabricscope_model::protocol::Job;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::save;
use crate::{archive, folder};

/// The format of the page's own zips.
const FORMAT: u64 = 1;
const MANIFEST: &str = "fabricscope.json";
pub const MOST_IMAGE_BYTES: usize = u32::MAX as usize;

pub struct Image {
    pub title: String,
    pub job: Job,
}

impl Image {
    /// Reads the sources, and the data of the symbols that are wanted.
    pub fn read(path: &str, wants: &dyn Fn(&str) -> bool) -> io::Result<Self> {
        let path = Path::new(path);
        let is_wanted = |name: &str| match Data::symbol_in(name) {
            Some(symbol) => wants(symbol),
            None => name == MANIFEST || folder::is_wanted(name),
        };
        let refusal = |why: &str| folder::naming(path, &io::Error::other(why));
        let contents =
            archive::read(path, &is_wanted, MOST_IMAGE_BYTES).map_err(|error| {
                match path.is_file() {
                    true => {
                        refusal(&format!("it is not an image that this `paint` made ({error})"))
                    }
                    false => folder::naming(path, &error),
                }
            })?;
        let mut job = folder::job_of(contents, path)?;
        let manifest = job.files.remove(MANIFEST).unwrap_or_default();
        let manifest: Value = serde_json::from_str(&manifest).unwrap_or_default();
        if manifest["format"].as_u64() > Some(FORMAT) {
            return Err(refusal("it comes from a newer Fabricscope"));
        }
        Ok(Self { title: manifest["title"].as_str().unwrap_or_default().to_owned(), job })
    }

    pub fn write(&self, path: &str) -> io::Result<()> {
        let Job { files, options } = &self.job;
        let order: Vec<_> = files.keys().collect();
        let manifest = json!({ "format": FORMAT, "title": self.title, "order": order, "view": "" });
        let manifest = manifest.to_string();
        let sources = files.iter().map(|(name, text)| (name.clone(), text.as_bytes()));
        let data = options.load.iter().map(|(symbol, bytes)| (Data::name_for(symbol), &bytes[..]));

        // Every `miset` writes the image again, so nothing is compressed.
        let form = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in sources.chain(data).chain([(MANIFEST.into(), manifest.as_bytes())]) {
            zip.start_file(name, form)?;
            zip.write_all(bytes)?;
        }
        save(path, zip.finish()?.into_inner())
    }
}
