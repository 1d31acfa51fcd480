//! Arguments of the form `key=value`, and bare words.

use std::io::{self, Write};
use std::str::FromStr;

use fabricscope_source::did_you_mean;

/// Makefiles pass these, and they change nothing here.
const IGNORED: [&str; 4] = ["arch", "map", "threads", "verbose"];
/// It is followed by two more words: a tool, and its flags.
const TOOL_FLAG: &str = "toolflag";

pub struct Settings<'a> {
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Settings<'a> {
    /// A key that is not `known` is a mistake if it is near one, and otherwise an option of the
    /// original tools.
    pub fn new(words: &'a [String], known: &[&str]) -> io::Result<Self> {
        let (mut pairs, mut words) = (Vec::new(), words.iter());
        while let Some(word) = words.next() {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            if word == TOOL_FLAG {
                words.nth(1);
            } else if known.contains(&key) {
                pairs.push((key, value));
            } else if !IGNORED.contains(&key) {
                if let Some(hint) = did_you_mean(key, known.iter().copied()) {
                    return Err(io::Error::other(format!("there is no option `{key}`; {hint}")));
                }
                writeln!(io::stderr(), "note: `{word}` has no effect")?;
            }
        }
        Ok(Self { pairs })
    }

    pub fn has(&self, key: &str) -> bool {
        self.pairs.iter().any(|pair| pair.0 == key)
    }

    /// An empty value, as of a variable that a row leaves out, does not count.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.pairs.iter().filter(move |pair| pair.0 == key && !pair.1.is_empty()).map(|pair| pair.1)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.all(key).last()
    }

    pub fn require(&self, key: &str) -> io::Result<&'a str> {
        self.get(key).ok_or_else(|| io::Error::other(format!("`{key}=…` is missing")))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> io::Result<Option<T>> {
        let parse = |text: &str| {
            text.parse().map_err(|_| io::Error::other(format!("`{key}` cannot be `{text}`")))
        };
        self.get(key).map(parse).transpose()
    }
}
