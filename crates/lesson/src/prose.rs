//! Prose as a tree that cannot hold markup, so that no lesson can run a script in its reader's page.

use serde::{Deserialize, Serialize};

use crate::Figure;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// Something for the reader to do, written as a quotation.
    Task(Vec<Inline>),
    List {
        ordered: bool,
        items: Vec<Vec<Inline>>,
    },
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inline {
    pub content: Content,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Text(String),
    Code(String),
    Figure(Figure),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub strong: bool,
    pub emphasis: bool,
    /// A web address, or a fragment of the page's own.
    pub link: Option<String>,
}
