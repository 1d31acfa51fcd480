//! The names between `{{` and `}}`.

use fabricscope_source::{Diagnostic, Span};

use super::{bad_value, look_up};
use crate::{Figure, Lesson, Resource};

const FORMS: &str = "write a variable of the rows, `cue`, `end`, `verdict`, `hops`, `pes`, `colors`, \
    `lane-depth`, `interval.NAME`, `printed.WORD`, `sweep.NAME.VALUE`, or `kernel.NAME.` and one of \
    `microthreads`, `tasks`, `data-words` and `total-words`";

pub fn read(name: &str, at: Span, lesson: &Lesson) -> Result<Figure, Diagnostic> {
    let budget = |kernel: &str, resource| {
        let files = lesson.all_files().map(|file| &file.name);
        look_up("file", &format!("{kernel}.w"), files, at)?;
        Ok(Figure::Budget(kernel.to_owned(), resource))
    };
    match name.split('.').collect::<Vec<_>>()[..] {
        ["cue"] => Ok(Figure::Cue),
        ["end"] => Ok(Figure::End),
        ["verdict"] => Ok(Figure::Verdict),
        ["hops"] => Ok(Figure::Hops),
        ["pes"] => Ok(Figure::Pes),
        ["colors"] => Ok(Figure::Colors),
        ["lane-depth"] => Ok(Figure::LaneDepth),
        ["interval", interval] => Ok(Figure::Interval(interval.to_owned())),
        ["printed", word] => Ok(Figure::Printed(word.to_owned())),
        ["sweep", interval, value] => {
            let swept = |value: &u32| lesson.sweep.iter().any(|sweep| sweep.values.contains(value));
            match value.parse().ok().filter(swept) {
                Some(value) => Ok(Figure::Swept(interval.to_owned(), value)),
                None => Err(bad_value(at, format!("`{value}` is not among the sweep's values"))),
            }
        }
        ["kernel", kernel, "microthreads"] => budget(kernel, Resource::Microthreads),
        ["kernel", kernel, "tasks"] => budget(kernel, Resource::Tasks),
        ["kernel", kernel, "data-words"] => budget(kernel, Resource::DataWords),
        ["kernel", kernel, "total-words"] => budget(kernel, Resource::TotalWords),
        [variable] if lesson.all_rows().any(|row| row.get(variable).is_some()) => {
            Ok(Figure::Variable(variable.to_owned()))
        }
        _ => {
            let message = format!("there is no figure `{name}`");
            Err(Diagnostic::error("lesson-name", at, message).with_hint(FORMS))
        }
    }
}
