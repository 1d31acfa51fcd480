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

impl Block {
    /// Itself, or a list's items.
    pub fn paragraphs(&self) -> &[Vec<Inline>] {
        match self {
            Self::Paragraph(inlines) | Self::Task(inlines) => std::slice::from_ref(inlines),
            Self::List { items, .. } => items,
            Self::Code(_) => &[],
        }
    }

    pub fn paragraphs_mut(&mut self) -> &mut [Vec<Inline>] {
        match self {
            Self::Paragraph(inlines) | Self::Task(inlines) => std::slice::from_mut(inlines),
            Self::List { items, .. } => items,
            Self::Code(_) => &mut [],
        }
    }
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
    /// What the glossary says of it, if it is a term's first use.
    pub meaning: Vec<Inline>,
}
