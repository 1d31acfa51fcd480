//! The fragment of the page's URL: `#/lesson/ID?step=3&file=block.w&line=25`.

use web_sys::UrlSearchParams;

use crate::command::Line;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// Counted from 0, though written from 1.
    pub step: usize,
    pub line: Option<Line>,
}

impl Address {
    /// Parts that make no sense are left at their defaults, so that a damaged link still opens.
    pub fn parse(fragment: &str) -> Self {
        let query = fragment.split_once('?').map_or("", |(_, query)| query);
        let Ok(query) = UrlSearchParams::new_with_str(query) else { return Self::default() };
        let number = |name| query.get(name)?.parse::<u32>().ok();
        Self {
            step: number("step").map_or(0, |step| step.saturating_sub(1) as usize),
            line: query.get("file").zip(number("line")).map(|(file, number)| Line { file, number }),
        }
    }

    pub fn fragment(&self, lesson: &str) -> String {
        let mut fragment = format!("#/lesson/{lesson}");
        if self.step > 0 || self.line.is_some() {
            fragment += &format!("?step={}", self.step + 1);
        }
        if let Some(Line { file, number }) = &self.line {
            fragment += &format!("&file={}&line={number}", encoded(file));
        }
        fragment
    }
}

pub fn encoded(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}
