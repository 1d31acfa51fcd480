//! From the sources back to their sketch.

use fabricscope_lesson::Program;
use fabricscope_model::{Pe, Port};

use crate::sketch::COLORS;
use crate::write::{LAYOUT, LAYOUT_HEADING, kernel_name};
use crate::{Action, Count, Deed, LONGEST_SIDE, Position, Rule, Sketch};

/// Whether it began in the sandbox, though it may have outgrown it.
pub fn is_drawn(program: &Program) -> bool {
    program.text(LAYOUT).is_some_and(|text| text.starts_with(LAYOUT_HEADING))
}

impl Sketch {
    /// Lines may have been moved, and rules and counts changed. If anything else has been, writing
    /// the sketch would lose that, and this gives the name of the file instead.
    pub fn read(program: &Program) -> Result<Self, String> {
        let mut sketch = program.text(LAYOUT).and_then(layout).ok_or(LAYOUT)?;
        for pe in sketch.area().pes() {
            let name = format!("{}.w", kernel_name(pe));
            if let Some(text) = program.text(&name) {
                sketch.scripts.insert(pe, script(text).ok_or(name)?);
            }
        }
        sketch.tidy();
        sketch.check().map_err(|_| LAYOUT)?;
        let mut files = sketch.files().into_iter().rev();
        match files.find(|it| program.text(&it.name).map(lines) != Some(lines(&it.text))) {
            Some(file) => Err(file.name),
            None => Ok(sketch),
        }
    }
}

/// Without their order or their spaces.
fn lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = text.lines().map(|it| it.split_whitespace().collect()).collect();
    lines.retain(|line| !line.is_empty());
    lines.sort_unstable();
    lines
}

fn layout(text: &str) -> Option<Sketch> {
    let mut lines = text.lines().map(str::trim);
    let (width, height) = pair(lines.clone().find_map(|it| it.strip_prefix("rect(0 0 "))?)?.0;
    let is_side = |side| (1..=LONGEST_SIDE).contains(&side);
    let mut sketch = (is_side(width) && is_side(height)).then(|| Sketch::empty(width, height))?;
    while let Some(paint) = lines.find_map(|line| line.strip_prefix("paint(tile(")) {
        let ((x, y), rest) = pair(paint)?;
        let (name, rest) = rest.split_once('[')?;
        sketch.rules.insert((color(name)?, Pe::new(x, y)), rule(rest.split_once(']')?.0)?);
    }
    Some(sketch)
}

/// Two numbers and a closing parenthesis, and what follows them.
fn pair(text: &str) -> Option<((u16, u16), &str)> {
    let (inside, rest) = text.split_once(')')?;
    let (first, second) = inside.split_once(' ')?;
    Some(((first.parse().ok()?, second.trim().parse().ok()?), rest))
}

fn color(name: &str) -> Option<char> {
    name.trim().parse().ok().filter(|&letter| COLORS.contains(letter))
}

fn rule(text: &str) -> Option<Rule> {
    let port = |letter| Port::ALL.into_iter().find(|port| port.letter() == letter);
    let mut rule = Rule::default();
    for part in text.split(';').map(str::trim) {
        let Some((input, outputs)) = part.split_once('>') else {
            rule.is_ring = true;
            continue;
        };
        let outputs = outputs.chars().map(port).collect::<Option<_>>()?;
        rule.positions.push(Position { input: port(input.parse().ok()?)?, outputs });
    }
    Some(rule)
}

fn script(text: &str) -> Option<Vec<Action>> {
    let mut script = Vec::new();
    // The index of the open block's first action.
    let mut block = None;
    for line in text.split_once("main {")?.1.lines().map(str::trim) {
        match line {
            "" => {}
            "parallel {" => block = Some(script.len()),
            "}" => block = None,
            _ => {
                let is_joined = block.is_some_and(|first| script.len() > first);
                script.push(Action { deed: deed(line)?, is_joined });
            }
        }
    }
    Some(script)
}

fn deed(line: &str) -> Option<Deed> {
    let Some(transfer) = line.strip_prefix("∀i in [0,") else {
        return Some(Deed::Advance(color(line.split_once("[]")?.0)?));
    };
    let (count, statement) = transfer.split_once(')')?;
    let count = Count::parse(count)?;
    let Some((target, source)) = statement.split_once("<-") else {
        return Some(Deed::Compute(count));
    };
    Some(match target.trim().strip_suffix("[]") {
        Some(socket) => Deed::Send(color(socket)?, count),
        None => Deed::Receive(color(source.strip_suffix("[];")?)?, count),
    })
}
