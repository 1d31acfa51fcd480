//! The crate as an editor uses it. In a source, `‸` marks the cursor.

mod lessons;
mod paint;
mod rows;
mod tungsten;
mod vocabulary;

use fabricscope_assist::{Completion, Project, complete, hover};

type Files<'a> = &'a [(&'a str, &'a str)];

/// Asks at the cursor in the first file, in a run with `B=4`.
fn ask<T>(files: Files, question: fn(&Project, &str, usize) -> T) -> T {
    let (name, marked) = files[0];
    let text = marked.replace('‸', "");
    let files = [&[(name, text.as_str())], &files[1..]].concat();
    let variables = [("B".to_owned(), "4".to_owned())];
    question(&Project { files: &files, variables: &variables }, name, marked.find('‸').unwrap())
}

/// The signature, and after a bar any text. It is empty without a hover.
fn shown(files: Files) -> String {
    ask(files, hover).map_or_else(String::new, |hover| match hover.text.as_str() {
        "" => hover.signature,
        text => format!("{} | {text}", hover.signature),
    })
}

fn offers(files: Files) -> Vec<Completion> {
    ask(files, complete).map_or_else(Vec::new, |(_, offers)| offers)
}

fn labels(files: Files) -> Vec<String> {
    offers(files).into_iter().map(|offer| offer.label).collect()
}
