//! The pages of `docs/` as HTML, which the page links to. The README's table gives their order.

use std::path::Path;

use anyhow::{Context, Result};
use fabricscope_source::Highlight;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream, html};
use xshell::Shell;

const FOLDER: &str = "manual";
const TEMPLATE: &str = include_str!("manual.html");

/// What stands under one heading, as plain text.
pub struct Section {
    pub address: String,
    pub page: String,
    pub title: String,
    pub text: String,
}

pub fn write(shell: &Shell, dist: &Path) -> Result<Vec<Section>> {
    let readme = shell.read_file("README.md")?;
    let (_, contents) = readme.split_once("## Manual").context("the README has no manual")?;
    let rows = contents.lines().filter_map(|row| {
        let (title, rest) = row.strip_prefix("| [")?.split_once("](docs/")?;
        Some((title, rest.split_once(".md)")?.0))
    });
    let pages: Vec<_> = [("Manual", "index")].into_iter().chain(rows).collect();
    let mut all = Vec::new();
    for &(title, name) in &pages {
        let text = match name {
            "index" => format!("# Manual{}", contents.replace("](docs/", "](")),
            _ => shell.read_file(format!("docs/{name}.md"))?,
        };
        let link = |&(title, other): &(&str, &str)| {
            let current = if other == name { " aria-current=\"page\"" } else { "" };
            format!("<a href=\"{other}.html\"{current}>{title}</a>")
        };
        let page = (TEMPLATE.replace("{title}", title))
            .replace("{links}", &pages.iter().map(link).collect::<String>())
            .replace("{body}", &render(&text));
        shell.write_file(dist.join(FOLDER).join(format!("{name}.html")), page)?;
        all.extend(sections(title, name, &text));
    }
    Ok(all)
}

fn sections(page: &str, name: &str, markdown: &str) -> Vec<Section> {
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let parts = events.split(|it| matches!(it, Event::Start(Tag::Heading { .. })));
    let section = |part: &[Event]| {
        let end = part.iter().position(|it| matches!(it, Event::End(TagEnd::Heading(_))))?;
        let title = text_of(&part[..end]);
        let is_gap = |event: &Event| {
            use TagEnd::{CodeBlock, Item, Paragraph, TableCell};
            matches!(event, Event::SoftBreak | Event::End(Paragraph | Item | TableCell | CodeBlock))
        };
        let text = part[end..].split(is_gap).map(text_of).collect::<Vec<_>>().join(" ");
        let address = format!("{FOLDER}/{name}.html#{}", anchor(&title));
        Some(Section { address, page: page.to_owned(), title, text })
    };
    parts.filter_map(section).collect()
}

fn render(markdown: &str) -> String {
    let mut rest = TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let mut events = Vec::new();
    let raw = |text: &str| Event::InlineHtml(text.to_owned().into());
    while let Some(event) = rest.next() {
        let mut inside = |tag: &Tag| {
            let end = Event::End(tag.to_end());
            rest.by_ref().take_while(|it| *it != end).collect::<Vec<_>>()
        };
        match event {
            Event::Start(ref tag @ Tag::Heading { level, .. }) => {
                let words = inside(tag);
                events.push(raw(&format!("<{level} id=\"{}\">", anchor(&text_of(&words)))));
                events.extend(words.into_iter().chain([raw(&format!("</{level}>"))]));
            }
            Event::Start(ref tag @ Tag::CodeBlock(CodeBlockKind::Fenced(ref language))) => {
                events.push(raw("<pre class=\"pieces\" tabindex=\"0\">"));
                events.extend(colored(language, &text_of(&inside(tag))));
                events.push(raw("</pre>"));
            }
            Event::Start(ref tag @ Tag::Link { ref dest_url, .. }) => match address(dest_url) {
                Some(address) => {
                    events.push(raw(&format!("<a href=\"{address}\">")));
                    events.extend(inside(tag).into_iter().chain([raw("</a>")]));
                }
                None => events.extend(inside(tag)),
            },
            Event::Start(Tag::Table(_)) => {
                events.extend([raw("<div class=\"table\" tabindex=\"0\">"), event]);
            }
            Event::End(TagEnd::Table) => events.extend([event, raw("</div>")]),
            other => events.push(other),
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}

fn text_of(events: &[Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

/// As GitHub makes them, so that a link serves both.
fn anchor(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_').collect()
}

/// Nothing for a file of the repository, which the site does not have.
fn address(link: &str) -> Option<String> {
    if link.starts_with('#') || link.starts_with("https://") {
        return Some(link.to_owned());
    }
    let (name, anchor) = link.split_once(".md").filter(|_| !link.contains('/'))?;
    Some(format!("{name}.html{anchor}"))
}

fn colored(language: &str, code: &str) -> Vec<Event<'static>> {
    let highlights = match language {
        "tungsten" => fabricscope_tungsten::highlight(code),
        "paint" => fabricscope_paint::highlight(code),
        "cpp" => fabricscope_cpp::highlight(code),
        _ => Vec::new(),
    };
    let text = |part: &str| Event::Text(part.to_owned().into());
    let (mut events, mut done) = (Vec::new(), 0);
    for Highlight { range, class } in highlights {
        let open = Event::InlineHtml(format!("<span class=\"{}\">", class.name()).into());
        events.extend([text(&code[done..range.start]), open]);
        done = range.end;
        events.extend([text(&code[range]), Event::InlineHtml("</span>".into())]);
    }
    events.push(text(&code[done..]));
    events
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_pages_and_anchors_or_become_text() {
        assert_eq!(
            render("## `a.js`, too\n[b](page.md#links) [c](../crates/c.rs)"),
            "<h2 id=\"ajs-too\"><code>a.js</code>, too</h2>\n\
             <p><a href=\"page.html#links\">b</a> c</p>\n"
        );
    }

    #[test]
    fn code_is_colored_and_stays_text() {
        let page = render("```tungsten\n// <b>\n```");
        assert!(page.contains("<span class=\"comment\">// &lt;b&gt;</span>"), "{page}");
    }
}
