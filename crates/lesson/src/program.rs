//! A project's files, and what they may be named.

use serde::{Deserialize, Serialize};

use crate::with_commas;

pub const MOST_FILES: usize = 100;
/// Of all of a project's files together.
pub const MOST_BYTES: usize = 16 << 20;
const LONGEST_NAME: usize = 100;

/// The first three are the wafer's.
const SOURCE_ENDINGS: [&str; 8] = [".w", ".paint", ".rc", ".cpp", ".h", ".hpp", ".py", "host.toml"];
/// A file named `load/grid.u.bin` is loaded into the symbol `grid.u`.
const DATA_NAME: (&str, &str) = ("load/", ".bin");

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// Raw little-endian values for a symbol, or a `.npy` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    pub symbol: String,
    pub bytes: Vec<u8>,
}

impl Data {
    pub fn name(&self) -> String {
        Self::name_for(&self.symbol)
    }

    pub fn name_for(symbol: &str) -> String {
        [DATA_NAME.0, symbol, DATA_NAME.1].concat()
    }

    /// The symbol that a file of this name is loaded into, if any.
    pub fn symbol_in(name: &str) -> Option<&str> {
        let name = name.strip_prefix(DATA_NAME.0)?;
        name.strip_suffix(DATA_NAME.1).or(name.strip_suffix(".npy"))
    }
}

pub fn is_source(name: &str) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_wafer_source(name: &str) -> bool {
    SOURCE_ENDINGS[..3].iter().any(|ending| name.ends_with(ending))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// In the order in which they are shown.
    pub files: Vec<File>,
    pub data: Vec<Data>,
}

impl Program {
    pub fn names(&self) -> Vec<String> {
        let sources = self.files.iter().map(|file| file.name.clone());
        sources.chain(self.data.iter().map(Data::name)).collect()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|file| file.name == name).map(|file| file.text.as_str())
    }

    /// Adds a source, or replaces its text.
    pub fn write(&mut self, name: &str, text: String) {
        match self.files.iter_mut().find(|file| file.name == name) {
            Some(file) => file.text = text,
            None => self.files.push(File { name: name.to_owned(), text }),
        }
    }

    pub fn load(&mut self, data: Data) {
        self.data.retain(|known| known.symbol != data.symbol);
        self.data.push(data);
    }

    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name != name);
        self.data.retain(|data| data.name() != name);
    }

    /// Says what keeps it from being stored, or written to a folder on any system.
    pub fn check(&self) -> Result<(), String> {
        let sizes = self.files.iter().map(|file| file.text.len());
        let bytes: usize = sizes.chain(self.data.iter().map(|data| data.bytes.len())).sum();
        let names = self.names();
        if names.len() > MOST_FILES || bytes > MOST_BYTES {
            let most = with_commas(MOST_BYTES as u64);
            return Err(format!("A project may have {MOST_FILES} files, and {most} bytes in all."));
        }
        for (index, name) in names.iter().enumerate() {
            check_name(name)?;
            if index < self.files.len() && !is_source(name) {
                return Err(format!(
                    "`{name}` must end in `.w`, `.paint`, `.rc`, `.cpp`, `.h` or `.py`."
                ));
            } else if names[..index].iter().any(|other| other.eq_ignore_ascii_case(name)) {
                return Err(format!("There is already a file named `{name}`."));
            }
        }
        Ok(())
    }
}

fn check_name(name: &str) -> Result<(), String> {
    let is_odd = |byte: u8| byte.is_ascii_control() || b"\\:*?\"<>|`".contains(&byte);
    let is_plain = |part: &str| !matches!(part.bytes().next(), None | Some(b'.' | b' '));
    if name.len() > LONGEST_NAME {
        Err(format!("A file's name may have {LONGEST_NAME} bytes."))
    } else if name.bytes().any(is_odd) {
        Err("A file's name cannot hold a backtick or any of \\ : * ? \" < > |.".to_owned())
    } else if !name.split('/').all(is_plain) {
        Err("A file or folder needs a name that starts with neither a dot nor a space.".to_owned())
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(names: &[&str]) -> Program {
        let file = |name: &&str| File { name: (*name).to_owned(), text: String::new() };
        Program { files: names.iter().map(file).collect(), data: Vec::new() }
    }

    #[test]
    fn a_name_stays_inside_the_folder_and_differs_on_every_system() {
        assert_eq!(named(&["bench.paint", "lib/größe 2.w", "test.rc"]).check(), Ok(()));
        for name in ["../a.w", "/a.w", "a//b.w", ".w", "c:\\a.w", "a\n.w", "a.txt", "", "<b>.w"] {
            assert!(named(&[name]).check().is_err(), "{name:?}");
        }
        assert!(named(&["a.w", "A.w"]).check().unwrap_err().contains("already"));
    }

    #[test]
    fn data_is_named_for_its_symbol_and_counts_towards_the_limit() {
        let mut program = named(&["a.w"]);
        program.load(Data { symbol: "grid.u".into(), bytes: vec![0; MOST_BYTES + 1] });
        assert!(program.check().unwrap_err().contains("16,777,216"));
        program.load(Data { symbol: "grid.u".into(), bytes: vec![0; 4] });
        assert_eq!((program.check(), &program.names()[1][..]), (Ok(()), "load/grid.u.bin"));
        assert_eq!(Data::symbol_in("load/grid.u.bin"), Some("grid.u"));
        program.remove("load/grid.u.bin");
        assert_eq!(program, named(&["a.w"]));
    }
}
