//! Breakpoints, last writers and narration.

use fabricscope_model::{Breakpoint, Cycle, Event, Finding, Pe, Question, Search};
use fabricscope_workbench::Session;

use crate::closed_loop::closed_loop;
use crate::halo::halo;
use crate::project::{Project, ask};

fn search(event: &Event, from: u32, backwards: bool) -> Search {
    let breakpoints = vec![Breakpoint { event: event.clone(), pe: None }];
    Search { breakpoints, from: Cycle(from), within: u32::MAX, backwards }
}

/// In order of time, whichever way they were sought.
fn all(session: &mut Session, event: &Event, backwards: bool) -> Vec<Finding> {
    let (mut from, mut found) = (if backwards { u32::MAX } else { 0 }, Vec::new());
    while let Some(finding) = ask!(session, Search(search(event, from, backwards))) {
        from = finding.cycle.0 + u32::from(!backwards);
        found.push(finding);
    }
    found.sort_by_key(|it| it.cycle);
    found
}

#[test]
fn searches_forwards_and_backwards_find_the_same() {
    let cases = [
        (halo(), Event::Line { file: "block.w".to_owned(), line: 40 }),
        (halo(), Event::Send { color: Some("c".to_owned()) }),
        (halo(), Event::Write { variable: "v".to_owned(), element: Some(5) }),
        (halo(), Event::Change),
        (closed_loop(), Event::Switch { color: None }),
    ];
    for (project, event) in cases {
        let mut session = project.session(u64::MAX);
        let forwards = all(&mut session, &event, false);
        assert!(!forwards.is_empty(), "{event:?}");
        assert_eq!(all(&mut session, &event, true), forwards, "{event:?}");
    }
}

#[test]
fn the_last_writer_of_an_element_is_found_inside_a_long_vector_instruction() {
    let kernel = "sp x[400]; main {\n∀i in [0, 400) x[i] <- 1.0;\nx[7] <- 2.0; }";
    let project = Project::single(kernel);
    let mut session = project.session(u64::MAX);
    for (element, line, value) in [(7, 3, 2.0), (301, 2, 1.0)] {
        let write = Event::Write { variable: "x".to_owned(), element: Some(element) };
        let found = ask!(session, Search(search(&write, u32::MAX, true))).unwrap();
        assert_eq!(found.line.unwrap().line, line);
        let holds = |cycle: Cycle| {
            let run = project.clone().set(&format!("CYCLES={cycle}")).run(&["pe.x"]);
            run.values("pe.x")[element as usize] == value
        };
        assert!(!holds(found.cycle) && holds(found.cycle + 1), "{found:?}");
    }
}

#[test]
fn a_search_keeps_to_its_pe_and_its_reach() {
    let mut session = halo().session(u64::MAX);
    let mut search = search(&Event::Receive { color: None }, 0, false);
    search.breakpoints[0].pe = Some(Pe::new(2, 2));
    let found = ask!(session, Search(search.clone())).unwrap();
    assert_eq!(found.pe, Pe::new(2, 2));
    assert_eq!(ask!(session, Search(Search { within: found.cycle.0, ..search })), None);
}

#[test]
fn questions_that_are_pursued_by_turns_get_the_same_answers() {
    let mut session = halo().session(u64::MAX);
    let write = Event::Write { variable: "stamp".to_owned(), element: Some(2) };
    let questions = [(0, false), (u32::MAX, true)]
        .map(|(from, backwards)| Question::Search(search(&write, from, backwards)));
    let wanted = questions.clone().map(|question| Some(session.answer(question)));
    let (mut open, mut answers) = (questions.map(|it| session.ask(it)), [None, None]);
    while answers.contains(&None) {
        for (question, answer) in open.iter_mut().zip(&mut answers).filter(|it| it.1.is_none()) {
            *answer = session.pursue(question, 5_000);
        }
    }
    assert_eq!(answers, wanted);
}

#[test]
fn every_cycle_of_one_value_s_trip_is_narrated() {
    let project = Project::row(&[
        (&["a [C>R]"], "main { a[] <- 1.5; }"),
        (&["a [L>C]"], "sp x; main { x <- a[]; }"),
    ]);
    let mut session = project.session(u64::MAX);
    let cycles = 39..=session.outcome().unwrap().verdict.cycle.0;
    let told = cycles.map(|at| format!("{at}: {}\n", ask!(session, Narrate(Cycle(at), None))));
    insta::assert_snapshot!(told.collect::<String>());
}

#[test]
fn a_core_that_only_computes_is_told_by_what_it_writes() {
    let mut session =
        Project::single("sp x[8]; main { ∀i in [0, 8) x[i] <- 2.5; }").session(u64::MAX);
    let cycles = 0..session.outcome().unwrap().verdict.cycle.0;
    let mut told: Vec<String> = cycles.map(|at| ask!(session, Narrate(Cycle(at), None))).collect();
    told.retain(|it| it.contains("writes"));
    assert_eq!(told.len(), 2, "{told:?}");
    assert!(
        told[1].contains("writes 2.5 to x[4]") && told[1].ends_with("the first of 4 elements.")
    );
}
