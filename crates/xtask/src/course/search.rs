//! The text that the front page searches.

use fabricscope_lesson::{Block, Content, Figure, Lesson, Step};
use serde_json::{Value, json};

use crate::manual::Section;

/// Each entry is an address, the name of what it is a part of, a title and a text.
pub fn index(lessons: &[Lesson], manual: &[Section]) -> Value {
    let steps = lessons.iter().flat_map(|lesson| {
        lesson.steps.iter().zip(1..).map(move |(step, number)| {
            let address = format!("#/lesson/{}?step={number}", lesson.id);
            json!([
                address,
                format!("{}, step {number}", lesson.title),
                step.title,
                text(lesson, step)
            ])
        })
    });
    let sections = manual
        .iter()
        .map(|it| json!([it.address, format!("Manual: {}", it.page), it.title, it.text]));
    steps.chain(sections).collect()
}

/// Without hints and answers, which a search must not give away.
fn text(lesson: &Lesson, step: &Step) -> String {
    let mut text = String::new();
    for paragraph in step.prose.iter().flat_map(Block::paragraphs) {
        text.extend(paragraph.iter().map(|inline| match &inline.content {
            Content::Text(words) | Content::Code(words) => words.clone(),
            Content::Figure(Figure::Variable(name)) => {
                lesson.value(&step.settings, name).unwrap_or_default()
            }
            // Only a run can fill it in.
            Content::Figure(_) => "…".to_owned(),
        }));
        text.push(' ');
    }
    text
}
