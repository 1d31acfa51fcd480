//! `fabricscope check`.

use std::io::{self, Write};

use fabricscope_lesson::{Exercise, PROSE_FILE, step_lines};

use crate::arguments::Check;
use crate::{Status, folder};

pub fn check(arguments: &Check) -> io::Result<Status> {
    let (mut passed, mut failed) = (0, 0);
    for root in &arguments.folders {
        for path in folder::find_lessons(root)? {
            let lesson = folder::open_lesson(&path)?;
            let lines = step_lines(&folder::read_text(&path.join(PROSE_FILE))?);
            for ((step, line), number) in lesson.steps.iter().zip(lines).zip(1..) {
                let faults = fabricscope_machines::audit(&lesson, step);
                let (count, result) =
                    if faults.is_empty() { (&mut passed, "PASS") } else { (&mut failed, "FAIL") };
                *count += 1;
                let kind = step.exercise.as_ref().map_or("Step", Exercise::name);
                writeln!(io::stdout(), "{} : {result} {number} {kind}: {}", lesson.id, step.title)?;
                faults.iter().try_for_each(|fault| {
                    writeln!(io::stderr(), "  {PROSE_FILE}:{line}: {fault}")
                })?;
            }
        }
    }
    writeln!(io::stderr(), "{passed} passed, {failed} failed")?;
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}
