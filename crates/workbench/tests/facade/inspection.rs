//! Looking inside PEs and routers.

use fabricscope_model::{
    Cycle, Detail, Event, FieldRequest, Inspection, Metered, Moment, Pe, Thread, Window,
    WindowRequest,
};
use fabricscope_workbench::Session;

use crate::halo::halo;
use crate::project::Project;

const FILTER: &str = "
    xp a[10] = {5, 0, 6, 0, 0, 7, 8, 0, 0, 9};
    xp twice[6], kept[10];
    main {
        iterator out = k in [0, 10) kept[k];
        [[vectorize.pref_len(4), vectorize.max_len(6), vectorize.iter(j)]]
        ∀i in [0, 10) {
            twice[j] <- a[i] + a[i];
            if (twice[j] > 0) out[] <- twice[j];
        }
    }";

fn whole_run(session: &mut Session, detail: Detail) -> Window {
    let area = session.plan().area;
    session.window(WindowRequest { from: Cycle(0), to: Cycle::NEVER, area, detail })
}

fn every_cycle(session: &mut Session) -> Vec<Inspection> {
    let end = session.outcome().unwrap().verdict.cycle.0;
    (0..=end).map(|cycle| session.inspect(Pe::new(0, 0), Cycle(cycle)).unwrap()).collect()
}

#[test]
fn a_vector_step_loop_shows_its_lanes_flags_and_cursor() {
    let mut session = Project::single(FILTER).session(u64::MAX);
    let steps: Vec<_> = every_cycle(&mut session).into_iter().filter_map(|it| it.step).collect();
    let mut cursor: Vec<_> = steps.iter().map(|step| step.cursors[0].element).collect();
    cursor.dedup();
    assert_eq!(cursor, [0, 2, 5]);

    let last = steps.last().unwrap();
    assert_eq!((&last.lengths[..], last.present, last.line.line), (&[4, 6][..], 1, 6));
    assert_eq!(last.flags, [false, true, true, false, false, true]);
    assert_eq!(last.arrays, [(0, vec![4, 5, 6, 7, 8, 9])]);
    assert_eq!(last.scratch, [(1, vec![0, 1, 2, 3, 4, 5])]);

    let second = session.find(&Moment { event: Event::Step, pe: None, occurrence: 2 }).unwrap();
    assert_eq!(session.inspect(Pe::new(0, 0), second + 1).unwrap().step.unwrap().present, 1);
}

#[test]
fn memory_is_shown_as_it_was_in_each_cycle() {
    let mut session =
        Project::single("sp x[2][8]; main { ∀i in [0, 2) ∀j in [0, 8) x[i][j] <- 1.0; }")
            .session(9);
    let ones = |it: Inspection| it.variables[0].bits.iter().filter(|&&bits| bits != 0).count();
    let mut filled: Vec<_> = every_cycle(&mut session).into_iter().map(ones).collect();
    filled.dedup();
    assert_eq!(filled, [0, 4, 8, 12, 16]);
}

#[test]
fn a_field_puts_each_block_where_its_pe_is() {
    let mut session = halo().set("B=2 W=3 H=2 T=0").session(u64::MAX);
    let field = session
        .field(FieldRequest { symbol: "grid.u".to_owned(), cycle: Cycle(0), margin: 1, area: None })
        .unwrap();
    assert_eq!((field.block, field.width, field.values.len()), ((2, 2), 6, 24));
    let block = &session.inspect(Pe::new(3, 2), Cycle(0)).unwrap().variables[0];
    let inside = |n: usize, m: usize| Some(block.scalar.float(block.bits[4 * n + m]));
    assert_eq!([field.values[2 * 6 + 4], field.values[3 * 6 + 5]], [inside(1, 1), inside(2, 2)]);
}

#[test]
fn a_large_field_is_sampled() {
    let mut session = halo().set("B=70 W=10 H=1 T=0").session(u64::MAX);
    let field = session
        .field(FieldRequest { symbol: "grid.u".to_owned(), cycle: Cycle(0), margin: 1, area: None })
        .unwrap();
    assert_eq!((field.sampling, field.width, field.values.len()), (2, 350, 350 * 35));
    assert!(field.values.iter().all(Option::is_some));
}

#[test]
fn the_input_switch_moves_before_the_output_switch() {
    let project = Project::row(&[
        (&["a [C>R ; R>C ; ring]"], "main { a[] <- control(0x09409249:u32); }"),
        (&["a [L>C]"], ""),
    ]);
    let mut session = project.session(u64::MAX);
    let moved = session
        .find(&Moment { event: Event::Switch { color: None }, pe: None, occurrence: 1 })
        .unwrap();
    let switchings = whole_run(&mut session, Detail::Wavelets).switchings;
    let states: Vec<_> =
        switchings.iter().map(|it| (it.from, it.state.input_at, it.state.output_at)).collect();
    assert_eq!(states, [(moved + 1, 1, 0), (moved + 3, 1, 1)]);

    let late = WindowRequest {
        from: moved + 2,
        to: moved + 3,
        area: session.plan().area,
        detail: Detail::Wavelets,
    };
    assert_eq!(session.window(late).switchings[0].state, switchings[0].state);
}

#[test]
fn a_window_follows_each_filter_and_fifo() {
    let receiver = "
        filter odd[counter] = {.socket=a, .limit=1, .maxpass=0};
        sp store[3], x[2];
        sp fifo f = {.mem=store};
        main { ∀i in [0, 2) f[] <- a[]; ∀i in [0, 2) x[i] <- f[]; }";
    let sender = "sp v[4]; main { ∀i in [0, 4) a[] <- v[i]; }";
    let mut session =
        Project::row(&[(&["a [C>R]"], sender), (&["a [L>C]"], receiver)]).session(u64::MAX);
    let window = whole_run(&mut session, Detail::Wavelets);
    let states = |of: Metered| -> Vec<_> {
        let readings: Vec<_> = window.readings.iter().filter(|it| it.meter.of == of).collect();
        assert!(readings.windows(2).all(|pair| pair[0].to == pair[1].from));
        assert_eq!((readings[0].from, readings.last().unwrap().to), (Cycle(0), window.covers.to));
        readings.iter().map(|it| (it.meter.at, it.meter.marked)).collect()
    };
    assert_eq!(states(Metered::Filter(0)), [(0, 1), (1, 1), (0, 1), (1, 1), (0, 1), (0, 1)]);
    let drops = window.readings.iter().filter(|it| it.meter.has_dropped);
    assert_eq!(drops.map(|it| it.to.0 - it.from.0).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(states(Metered::Fifo(0)), [(0, 0), (0, 1), (0, 2), (2, 0)]);
}

#[test]
fn a_close_up_follows_each_microthread_through_its_instruction() {
    let mut session = halo().set("B=16 W=1 H=1 T=1").session(u64::MAX);
    let activities = whole_run(&mut session, Detail::CloseUp).activities;
    let headways: Vec<_> = activities
        .iter()
        .filter(|it| it.thread == Thread::Micro(4))
        .filter_map(|it| it.headway)
        .collect();
    assert!(headways.is_sorted_by_key(|it| it.done) && headways.iter().all(|it| it.total == 16));
    assert_eq!((headways[0].done, headways.last().unwrap().done), (0, 16));

    let listing = &session.listings()[0];
    let line = listing
        .lines
        .iter()
        .find(|it| it.instruction.is_some_and(|(number, _)| number == headways[0].instruction));
    assert!(line.unwrap().text.contains(".utid=4"));
}
