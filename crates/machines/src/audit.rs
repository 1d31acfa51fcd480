//! Runs a lesson's steps, to find what its author cannot see in its text.

use fabricscope_lesson::{
    Block, Challenge, Choice, Condition, Content, Exercise, Facts, Figure, Lesson, Settings, Step,
};
use fabricscope_model::{Cycle, Outcome};

use crate::Run;

/// What is wrong with a step, a sentence for each fault.
pub fn audit(lesson: &Lesson, step: &Step) -> Vec<String> {
    let job = lesson.job(&step.settings);
    let mut faults = Vec::new();
    let outcome = match Run::new(&job.files, &job.options) {
        Ok(_) if step.is_rejected => return vec!["its program is not rejected".to_owned()],
        Ok(mut run) => {
            faults.extend(staging(lesson, step, &mut run));
            run.outcome
        }
        // A step may show an error, but then has no moment to move to.
        Err(outcome)
            if step.cue.fixed().is_some() && (step.is_rejected || step.exercise.is_some()) =>
        {
            *outcome
        }
        Err(outcome) => {
            return vec![format!("its program is rejected: {}", outcome.verdict.message)];
        }
    };
    match &step.exercise {
        Some(Exercise::Predict(choices)) => faults.extend(prediction(choices, &outcome)),
        Some(Exercise::Change(it)) => faults.extend(challenge(lesson, step, it, &outcome)),
        None => {}
    }
    faults
}

fn staging(lesson: &Lesson, step: &Step, Run { plan, outcome, find }: &mut Run) -> Vec<String> {
    let (outcome, mut faults) = (&*outcome, Vec::new());
    let moment = step.cue.moment(&lesson.unedited(step.settings.variant).files);
    let cue = moment.and_then(|moment| find(&moment));
    if cue.is_none() {
        faults.push("its moment never comes".to_owned());
    }
    if let Some(pe) = step.view.select.filter(|&pe| !plan.area.contains(pe)) {
        faults.push(format!("its run has no {pe} to select"));
    }
    if let Some(name) = &step.view.isolate
        && plan.colors.iter().all(|color| color.name != *name)
    {
        faults.push(format!("its run has no color `{name}` to isolate"));
    }
    if let Some(name) = &step.view.values
        && plan.symbols.iter().all(|symbol| symbol.name != *name)
    {
        faults.push(format!("its run has no symbol `{name}` to draw"));
    }
    if let Some(name) = &step.view.variable
        && plan.symbols.iter().all(|symbol| symbol.name.rsplit('.').next() != Some(name))
    {
        faults.push(format!("its run has no variable `{name}` to show"));
    }
    // A challenge's answer is read beside a run that meets its goal.
    let solution = match &step.exercise {
        Some(Exercise::Change(challenge)) => Some(run(lesson, &challenge.solution)),
        _ => None,
    };
    let parts = step.hints.iter().chain([&step.prose, &step.notes]).map(|it| (it, outcome));
    for (blocks, outcome) in parts.chain([(&step.answer, solution.as_ref().unwrap_or(outcome))]) {
        for figure in figures(blocks) {
            let facts = Facts {
                lesson,
                settings: &step.settings,
                plan,
                outcome: Some(outcome),
                cue: Some(cue.unwrap_or(Cycle(0))),
                swept: &[],
            };
            if !matches!(figure, Figure::Swept(..)) && figure.quote(&facts).is_none() {
                faults.push(format!("its run does not have the figure {figure:?}"));
            }
        }
    }
    faults
}

fn figures(blocks: &[Block]) -> impl Iterator<Item = &Figure> {
    let paragraphs = blocks.iter().flat_map(Block::paragraphs);
    paragraphs.flatten().filter_map(|inline| match &inline.content {
        Content::Figure(figure) => Some(figure),
        _ => None,
    })
}

fn prediction(choices: &[Choice], outcome: &Outcome) -> Option<String> {
    let right = choices.iter().filter(|choice| choice.is_right(outcome)).count();
    (right != 1).then(|| format!("{right} of its choices are right, and exactly one must be"))
}

fn challenge(lesson: &Lesson, step: &Step, challenge: &Challenge, start: &Outcome) -> Vec<String> {
    let mut faults = Vec::new();
    if Condition::all_hold(&challenge.goal, start) {
        faults.push("its goal is met before anything is changed".to_owned());
    }
    let foul = challenge.foul(lesson, &step.settings, &challenge.solution);
    faults.extend(foul.map(|foul| format!("its solution breaks its rules. {foul}")));
    let solved = run(lesson, &challenge.solution);
    for missed in challenge.goal.iter().filter(|it| !it.holds(&solved)) {
        let found = missed.finding(&solved).map(|it| format!(" ({it})")).unwrap_or_default();
        faults.push(format!("its solution misses the goal “{}”{found}", missed.statement()));
    }
    faults
}

fn run(lesson: &Lesson, settings: &Settings) -> Outcome {
    let job = lesson.job(settings);
    crate::run(&job.files, &job.options, &[]).outcome
}
