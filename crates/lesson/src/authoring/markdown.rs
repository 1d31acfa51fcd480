//! `lesson.md`: a step under each second-level heading.

use std::mem::take;
use std::ops::Range;

use fabricscope_source::Diagnostic;
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use super::{Passage, placeholder, stage};
use crate::{Block, Content, Inline, Lesson, Step, Style};

/// Any other scheme could run a script, or reach the reader's own files.
const LINK_STARTS: [&str; 3] = ["https://", "http://", "#"];

pub fn read(passage: Passage, lesson: &Lesson) -> Result<Vec<Step>, Diagnostic> {
    let mut reader = Reader {
        passage,
        lesson,
        steps: Vec::new(),
        place: Place::Body,
        inlines: Vec::new(),
        style: Style::default(),
    };
    for (event, range) in TextMergeWithOffset::new(Parser::new(passage.text).into_offset_iter()) {
        reader.read(event, range)?;
    }
    if reader.steps.is_empty() {
        return Err(reader.outside_step(0..0));
    }
    Ok(reader.steps)
}

struct Reader<'a> {
    passage: Passage<'a>,
    lesson: &'a Lesson,
    steps: Vec<Step>,
    place: Place,
    /// Of the paragraph or item that is being read.
    inlines: Vec<Inline>,
    style: Style,
}

enum Place {
    Body,
    Title(String),
    Stage,
    Code,
    Task,
    List { ordered: bool, items: Vec<Vec<Inline>> },
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) -> Result<(), Diagnostic> {
        match (event, &mut self.place) {
            (Event::Start(tag), _) => self.open(tag, range)?,
            (Event::End(tag), _) => self.close(tag)?,
            (
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text),
                Place::Title(title),
            ) => {
                title.push_str(&text);
            }
            (Event::Text(_), Place::Stage) => {
                if let Some(Step { title, .. }) = self.steps.pop() {
                    self.steps.push(stage::read(title, self.passage.part(range), self.lesson)?);
                }
            }
            (Event::Text(text), Place::Code) => {
                self.push_block(Block::Code(text.trim_end().into()))
            }
            (Event::Text(text), _) => self.text(&text, range)?,
            (Event::Code(code), _) => self.push(Content::Code(code.into_string())),
            (Event::Html(html) | Event::InlineHtml(html), _) => {
                self.push(Content::Text(html.into_string()));
            }
            (Event::SoftBreak | Event::HardBreak, _) => self.push(Content::Text(" ".into())),
            _ => return Err(self.unsupported(range)),
        }
        Ok(())
    }

    fn open(&mut self, tag: Tag, range: Range<usize>) -> Result<(), Diagnostic> {
        match (tag, &self.place) {
            (Tag::Heading { level: HeadingLevel::H2, .. }, Place::Body) => {
                self.place = Place::Title(String::new());
            }
            (_, Place::Body) if self.steps.is_empty() => return Err(self.outside_step(range)),
            (Tag::CodeBlock(CodeBlockKind::Fenced(info)), Place::Body)
                if info.split_whitespace().any(|word| word == "stage") =>
            {
                if self.steps.last().is_some_and(|step| !step.prose.is_empty()) {
                    return Err(self.error(range, "a `stage` block must follow its step's heading"));
                }
                self.place = Place::Stage;
            }
            (Tag::CodeBlock(_), Place::Body) => self.place = Place::Code,
            (Tag::BlockQuote(_), Place::Body) => self.place = Place::Task,
            (Tag::List(first), Place::Body) => {
                self.place = Place::List { ordered: first.is_some(), items: Vec::new() };
            }
            (Tag::Paragraph | Tag::HtmlBlock | Tag::Item, _) => {}
            (Tag::Strong, _) => self.style.strong = true,
            (Tag::Emphasis, _) => self.style.emphasis = true,
            (Tag::Link { dest_url, .. }, _) => {
                let harmless = LINK_STARTS.iter().any(|start| dest_url.starts_with(start));
                self.style.link = harmless.then(|| dest_url.into_string());
            }
            _ => return Err(self.unsupported(range)),
        }
        Ok(())
    }

    fn close(&mut self, tag: TagEnd) -> Result<(), Diagnostic> {
        match (tag, &mut self.place) {
            (TagEnd::Strong, _) => self.style.strong = false,
            (TagEnd::Emphasis, _) => self.style.emphasis = false,
            (TagEnd::Link, _) => self.style.link = None,
            (TagEnd::Item, Place::List { items, .. }) => items.push(take(&mut self.inlines)),
            (TagEnd::Paragraph | TagEnd::HtmlBlock, Place::Body) => {
                let paragraph = Block::Paragraph(take(&mut self.inlines));
                self.push_block(paragraph);
            }
            (TagEnd::Paragraph | TagEnd::HtmlBlock, _) => self.push(Content::Text(" ".into())),
            _ => match std::mem::replace(&mut self.place, Place::Body) {
                Place::Title(title) => {
                    self.steps.push(stage::read(title, self.passage.part(0..0), self.lesson)?);
                }
                Place::Task => {
                    let task = Block::Task(take(&mut self.inlines));
                    self.push_block(task);
                }
                Place::List { ordered, items } => self.push_block(Block::List { ordered, items }),
                Place::Body | Place::Stage | Place::Code => {}
            },
        }
        Ok(())
    }

    fn text(&mut self, mut text: &str, range: Range<usize>) -> Result<(), Diagnostic> {
        while let Some((before, rest)) = text.split_once("{{") {
            let Some((name, after)) = rest.split_once("}}") else {
                return Err(self.error(range, "this `{{` has no `}}` on its line"));
            };
            let figure =
                placeholder::read(name.trim(), self.passage.span(range.clone()), self.lesson)?;
            self.push(Content::Text(before.to_owned()));
            self.push(Content::Figure(figure));
            text = after;
        }
        self.push(Content::Text(text.to_owned()));
        Ok(())
    }

    fn push(&mut self, content: Content) {
        match (self.inlines.last_mut(), content) {
            (_, Content::Text(text)) if text.is_empty() => {}
            (Some(Inline { content: Content::Text(earlier), style }), Content::Text(text))
                if *style == self.style =>
            {
                earlier.push_str(&text);
            }
            (_, content) => self.inlines.push(Inline { content, style: self.style.clone() }),
        }
    }

    fn push_block(&mut self, block: Block) {
        if let Some(step) = self.steps.last_mut() {
            step.prose.push(block);
        }
    }

    fn error(&self, range: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic::error("lesson-syntax", self.passage.span(range), message)
    }

    fn outside_step(&self, range: Range<usize>) -> Diagnostic {
        self.error(range, "a lesson begins with its first step's heading")
            .with_hint("write `## ` and the step's title")
    }

    fn unsupported(&self, range: Range<usize>) -> Diagnostic {
        self.error(range, "a step cannot show this")
            .with_hint("it holds paragraphs, lists, quotations and code, none inside another")
    }
}
