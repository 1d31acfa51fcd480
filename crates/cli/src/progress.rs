//! How far a long run has come. It shows only on a terminal.

use std::time::{Duration, Instant};

use fabricscope_model::{Cycle, Progress, with_commas};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// A line on standard error, which goes when it is dropped.
pub fn line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}");
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is well formed"))
}

pub fn watcher() -> impl FnMut(Progress, Cycle) {
    let (started, line) = (Instant::now(), line());
    move |progress, cap| {
        if started.elapsed() > PATIENCE {
            line.set_message(match progress {
                Progress::Filling => "filling the inputs".to_owned(),
                Progress::Running(cycle) => {
                    let [cycle, cap] = [cycle, cap].map(|it| with_commas(it.0.into()));
                    format!("cycle {cycle} of at most {cap}")
                }
                Progress::Checking | Progress::Done => "checking".to_owned(),
            });
            line.tick();
        }
    }
}
