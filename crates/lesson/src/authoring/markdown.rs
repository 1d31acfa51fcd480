//! `lesson.md`: a step under each second-level heading.

use std::mem::take;
use std::ops::Range;

use fabricscope_source::Diagnostic;
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use super::{MOST_PARTS, Passage, exercise, placeholder, stage};
use crate::{Block, Content, Inline, Lesson, Step, Style};

/// Any other scheme could run a script, or reach the reader's own files.
const LINK_STARTS: [&str; 3] = ["https://", "http://", "#"];

pub fn read(passage: Passage, lesson: &mut Lesson) -> Result<(), Diagnostic> {
    let mut reader = Reader {
        passage,
        lesson,
        steps: Vec::new(),
        part: Part::Prose,
        place: Place::Body,
        inlines: Vec::new(),
        style: Style::default(),
    };
    // A table is read so that it is refused, and not run together as a paragraph.
    let parser = Parser::new_ext(passage.text, Options::ENABLE_TABLES);
    for (event, range) in TextMergeWithOffset::new(parser.into_offset_iter()) {
        reader.read(event, range)?;
    }
    if reader.steps.is_empty() {
        return Err(reader.outside_step(0..0));
    }
    reader.lesson.steps = reader.steps;
    Ok(())
}

/// The line of each step's heading, from 1, in prose that reads without a mistake.
pub fn step_lines(prose: &str) -> Vec<usize> {
    let headings = Parser::new(prose).into_offset_iter().filter(|(event, _)| {
        matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }))
    });
    headings.map(|(_, range)| prose[..range.start].matches('\n').count() + 1).collect()
}

struct Reader<'a> {
    passage: Passage<'a>,
    lesson: &'a mut Lesson,
    steps: Vec<Step>,
    part: Part,
    place: Place,
    /// Of the paragraph or item that is being read.
    inlines: Vec<Inline>,
    style: Style,
}

/// Of the last step. A third-level heading begins each but the first.
#[derive(Clone, Copy)]
enum Part {
    Prose,
    Hint,
    Answer,
    Notes,
}

enum Place {
    Body,
    Title(HeadingLevel, String),
    /// With the bytes of the block's text so far, which comes line by line if its ends are CRLF.
    Stage(Option<Range<usize>>),
    Exercise(Option<Range<usize>>),
    Code(String),
    Task,
    List {
        ordered: bool,
        items: Vec<Vec<Inline>>,
    },
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) -> Result<(), Diagnostic> {
        match (event, &mut self.place) {
            (Event::Start(tag), _) => self.open(tag, range)?,
            (Event::End(tag), _) => self.close(tag, range)?,
            (
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text),
                Place::Title(_, title),
            ) => {
                title.push_str(&text);
            }
            (Event::Text(_), Place::Stage(bytes) | Place::Exercise(bytes)) => {
                bytes.get_or_insert(range.clone()).end = range.end;
            }
            (Event::Text(text), Place::Code(code)) => code.push_str(&text),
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
        let is = |info: &str, role| info.split_whitespace().any(|word| word == role);
        match (tag, &self.place) {
            (Tag::Heading { level: level @ HeadingLevel::H2, .. }, Place::Body) => {
                self.place = Place::Title(level, String::new());
            }
            (_, Place::Body) if self.steps.is_empty() => return Err(self.outside_step(range)),
            (Tag::Heading { level: level @ HeadingLevel::H3, .. }, Place::Body) => {
                self.place = Place::Title(level, String::new());
            }
            (Tag::CodeBlock(CodeBlockKind::Fenced(info)), Place::Body) if is(&info, "stage") => {
                let is_begun = |step: &Step| !step.prose.is_empty() || step.exercise.is_some();
                if self.steps.last().is_some_and(is_begun) || !matches!(self.part, Part::Prose) {
                    return Err(self.error(range, "a `stage` block must follow its step's heading"));
                }
                self.place = Place::Stage(None);
            }
            (Tag::CodeBlock(CodeBlockKind::Fenced(info)), Place::Body) if is(&info, "exercise") => {
                if self.steps.last().is_some_and(|step| step.exercise.is_some()) {
                    return Err(self.error(range, "this step has an exercise already"));
                }
                self.place = Place::Exercise(None);
            }
            (Tag::CodeBlock(_), Place::Body) => self.place = Place::Code(String::new()),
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

    fn close(&mut self, tag: TagEnd, range: Range<usize>) -> Result<(), Diagnostic> {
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
                Place::Title(HeadingLevel::H2, title) => self.begin_step(title, range)?,
                Place::Title(_, title) => self.begin_part(&title, range)?,
                Place::Stage(bytes) => {
                    let block = self.passage.part(bytes.unwrap_or(range.start..range.start));
                    if let Some(step) = self.steps.last_mut() {
                        *step = stage::read(take(&mut step.title), block, self.lesson)?;
                    }
                }
                Place::Exercise(bytes) => {
                    let block = self.passage.part(bytes.unwrap_or(range.start..range.start));
                    if let Some(step) = self.steps.last_mut() {
                        exercise::read(step, block, self.lesson)?;
                    }
                }
                Place::Code(code) => self.push_block(Block::Code(code.trim_end().into())),
                Place::Task => {
                    let task = Block::Task(take(&mut self.inlines));
                    self.push_block(task);
                }
                Place::List { ordered, items } => self.push_block(Block::List { ordered, items }),
                Place::Body => {}
            },
        }
        Ok(())
    }

    fn begin_step(&mut self, title: String, range: Range<usize>) -> Result<(), Diagnostic> {
        if self.steps.len() == MOST_PARTS {
            return Err(self.error(range, &format!("a lesson may have {MOST_PARTS} steps")));
        }
        self.steps.push(stage::read(title, self.passage.part(0..0), self.lesson)?);
        self.part = Part::Prose;
        Ok(())
    }

    fn begin_part(&mut self, title: &str, range: Range<usize>) -> Result<(), Diagnostic> {
        self.part = match title {
            "Hint" => Part::Hint,
            "Answer" => Part::Answer,
            "Notes" => Part::Notes,
            _ => {
                return Err(self.error(range, &format!("a step has no part `{title}`")).with_hint(
                    "write `### Hint`, `### Answer` or `### Notes`, or `##` for a step",
                ));
            }
        };
        if let (Part::Hint, Some(step)) = (self.part, self.steps.last_mut()) {
            step.hints.push(Vec::new());
        }
        Ok(())
    }

    fn text(&mut self, mut text: &str, range: Range<usize>) -> Result<(), Diagnostic> {
        // Braces that were written `\{\{` are only text.
        let has_figures = self.passage.text[range.clone()].contains("{{");
        while let Some((before, rest)) = text.split_once("{{").filter(|_| has_figures) {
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
        let Some(step) = self.steps.last_mut() else { return };
        match (self.part, step.hints.last_mut()) {
            (Part::Hint, Some(hint)) => hint.push(block),
            (Part::Answer, _) => step.answer.push(block),
            (Part::Notes, _) => step.notes.push(block),
            _ => step.prose.push(block),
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
