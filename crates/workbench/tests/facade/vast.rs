//! A fabric that is too large to copy shows what a small one does.

use fabricscope_model::{
    Area, Cycle, Detail, FieldRequest, Pe, ProfileRequest, Progress, Role, Subject, Thread,
    TimelineRequest, WindowRequest,
};
use fabricscope_workbench::Session;

use crate::halo::{halo, serial};
use crate::project::{Project, ask};

/// At the corner where four squares of the log meet.
const CORNER: Area = Area { x: 30, y: 30, width: 4, height: 4 };

/// The same run twice: first with so much memory on each PE that it is vast.
fn twins(project: Project) -> [Session; 2] {
    let padded = project.clone().edit("block.w", "xp param B, T;", "xp param B, T; sp pad[3500];");
    let twins = [padded, project].map(|it| Session::build(&it.files, &it.options).unwrap());
    assert_eq!(twins.each_ref().map(|it| it.plan().is_vast), [true, false]);
    twins
}

fn halos() -> [Session; 2] {
    twins(halo().set("B=2 W=70 H=70 T=2"))
}

fn request(cycle: u32, area: Area, detail: Detail) -> WindowRequest {
    WindowRequest { from: Cycle(cycle), to: Cycle(cycle + 9), area, detail }
}

#[test]
fn windows_and_answers_are_exact_in_any_order_and_while_it_runs() {
    let [mut vast, mut small] = halos();
    let end = small.finish().verdict.cycle.0;
    let across = Area { x: 1, y: 31, width: 3, height: 2 };
    let mut looks = 0;
    while vast.outcome().is_none() {
        if let Progress::Running(Cycle(now @ 20..)) = vast.advance(100_000) {
            let recent = request(now - 12, across, Detail::Wavelets);
            assert_eq!(vast.window(recent), small.window(recent));
            looks += 1;
        }
    }
    assert!(looks > 3);
    for (cycle, detail) in
        [(end - 4, Detail::CloseUp), (90, Detail::Wavelets), (end, Detail::Shades)]
    {
        let request = request(cycle, across, detail);
        assert_eq!(vast.window(request), small.window(request), "{request:?}");
    }
    let close = request(95, CORNER, Detail::CloseUp);
    assert!(!small.window(close).hops.is_empty());
    assert_eq!(vast.window(close), small.window(close));

    let pe = Pe::new(32, 31);
    let timeline = TimelineRequest { from: Cycle(0), to: Cycle(end), pes: vec![pe], buckets: end };
    assert_eq!(ask!(vast, Timeline(timeline.clone())), ask!(small, Timeline(timeline)));
    let profile = ProfileRequest { from: Cycle(0), to: Cycle(end), pe: Some(pe), area: None };
    assert_eq!(ask!(vast, Profile(profile)).lines, ask!(small, Profile(profile)).lines);
    let field =
        FieldRequest { symbol: "grid.u".into(), cycle: Cycle(200), margin: 1, area: Some(CORNER) };
    assert_eq!(vast.field(field.clone()), small.field(field));
    assert!(ask!(vast, Narrate(Cycle(95), None)).contains("nearby"));
}

#[test]
fn from_far_out_it_has_pictures_of_some_cycles() {
    let [mut vast, mut small] = halos();
    let (end, all) = (vast.finish().verdict.cycle.0, vast.plan().area);
    small.finish();
    for cycle in [0, 100, end - 1, end] {
        let overview = vast.window(request(cycle, CORNER, Detail::Overview));
        let WindowRequest { from, to, area, .. } = overview.covers;
        assert!((from..to).contains(&Cycle(cycle)) && area == all);
        let exact = small.window(request(from.0, all, Detail::Shades));
        assert_eq!(overview.glances_at(Cycle(cycle)), exact.glances_at(from), "cycle {cycle}");
    }
    let field = |cycle| FieldRequest { symbol: "grid.u".into(), cycle, margin: 1, area: None };
    let kept = vast.field(field(Cycle(50))).unwrap();
    assert_eq!(kept.cycle, Cycle(0));
    assert_eq!(kept.values, small.field(field(Cycle(0))).unwrap().values);
    assert_eq!(vast.field(field(Cycle(end))), small.field(field(Cycle(end))));
}

#[test]
fn its_verdict_is_of_all_pes_and_a_wait_is_followed_to_the_end_of_its_part() {
    let [mut vast, mut small] = twins(serial().set("B=32 W=50 H=80 T=1"));
    let verdict = vast.finish().verdict.clone();
    assert_eq!(verdict, small.finish().verdict);
    let mut last_reason = |pe| {
        let why = ask!(vast, Why(Subject::Thread(pe, Thread::Main), verdict.cycle));
        why.last().unwrap().reason.clone()
    };
    assert!(last_reason(Pe::new(3, 78)).contains("closes a circle"));
    assert!(last_reason(Pe::new(1, 1)).contains("ask again there"));
}

#[test]
fn equal_circles_are_one_and_a_count() {
    let layout = "let a = color() let b = color()
        define pair(kernel) {
            let left = code(paint(paint(tile() a [C>R]) b [R>C]) kernel [tx:a rx:b])
            hstack(left code(paint(paint(tile() a [L>C]) b [C>L]) kernel [tx:b rx:a]))
        }
        vstack(vstackrep(hstackrep(pair('one) 40) 50) pair('other))";
    let kernel = "sp socket tx, rx; sp x; main { x <- rx[]; tx[] <- x; }";
    let project = Project::new(&[("bench.paint", layout), ("one.w", kernel), ("other.w", kernel)]);
    let verdict = &project.run(&[]).verdict;
    assert_eq!((verdict.waits.len(), verdict.equal_circles), (2, 1999));
    assert!(verdict.message.ends_with("1,999 more circles are just like this one."));

    let verdict = &project.edit("bench.paint", "40) 50)", "40) 100)").run(&[]).verdict;
    let others = verdict.tell_of(Role::InAnotherCircle).unwrap();
    assert!(others.ends_with("and 7,997 more are in other circles."), "{others}");
    let unlisted: u32 = verdict.unlisted.by_line.iter().map(|it| it.2).sum();
    assert_eq!(verdict.bystanders.len() + unlisted as usize, 8000);
}
