//! Routes that change while a program runs.

use fabricscope_model::VerdictKind::Starved;

use crate::project::Project;

const ADVANCE: u32 = 0x0940_9249;
const RESET: u32 = 0x0980_9249;
const TEARDOWN: u32 = 0x01c0_0000;
/// An advance, an advance and a reset.
const THREE_COMMANDS: u32 = 0x2b40_0001;

/// Sends 1, then each control word followed by the next number.
fn script(controls: &[u32]) -> String {
    let rest = controls
        .iter()
        .zip(2..)
        .map(|(word, n)| format!("a[] <- control({word}:u32); a[] <- {n}.0;"));
    format!("main {{ a[] <- 1.0; {} }}", rest.collect::<String>())
}

/// Keeps whatever comes, as the digits of one number.
const COLLECTOR: &str = "sp digits; forever { sp x = a[]; digits <- digits * 10.0 + x; }";

/// What each collector gets, in a row that starts with a sender.
fn collected(sender: &str, rules: &[&str]) -> Vec<f64> {
    let rules: Vec<[&str; 1]> = rules.iter().map(|&rule| [rule]).collect();
    let mut pes = vec![(&["a [C>R]"][..], sender)];
    pes.extend(rules.iter().map(|rule| (&rule[..], COLLECTOR)));
    let symbols: Vec<_> = (1..pes.len()).map(|x| format!("p{x}.digits")).collect();
    let run =
        Project::row(&pes).run(&symbols.iter().map(String::as_str).collect::<Vec<_>>()).finishes();
    symbols.iter().flat_map(|symbol| run.values(symbol)).collect()
}

#[test]
fn an_advance_stops_at_the_last_position_unless_there_is_a_ring() {
    let twice = script(&[ADVANCE, ADVANCE]);
    assert_eq!(collected(&twice, &["a [L>C ; L>R]", "a [L>C]"]), [1.0, 23.0]);
    assert_eq!(collected(&twice, &["a [L>C ; L>R ; ring]", "a [L>C]"]), [13.0, 2.0]);
}

#[test]
fn a_switch_may_start_anywhere_and_a_reset_returns_to_the_first_position() {
    assert_eq!(collected(&script(&[RESET]), &["a [L>C ; L>R*]", "a [L>C]"]), [2.0, 1.0]);
}

#[test]
fn popping_gives_each_router_the_next_command() {
    let got = |pop: &str| {
        let switch = format!("a [L>R ; L>CR ; {pop}]");
        let rules = [&switch[..], &switch, "a [L>R ; L>CR*]", "a [L>C]"];
        collected(&script(&[THREE_COMMANDS]), &rules)
    };
    assert_eq!(got("pop=adv"), [2.0, 2.0, 1.0, 12.0], "the reset reaches the third");
    assert_eq!(got("pop=never"), [2.0, 2.0, 12.0, 12.0], "the third sees only an advance");
}

#[test]
fn only_some_pop_modes_drop_a_command_that_moves_nothing() {
    /// A NOP, and then an advance.
    const SECOND_ADVANCES: u32 = 0x0b00_9249;
    for (pop, wanted) in [("never", 0.0), ("adv", 0.0), ("advnop", 2.0), ("always", 2.0)] {
        let rules = [&format!("a [L>R ; pop={pop}]")[..], "a [L>R ; L>C]", "a [L>C]"];
        assert_eq!(collected(&script(&[SECOND_ADVANCES]), &rules)[1], wanted, "{pop}");
    }
}

#[test]
fn a_flip_lets_the_neighbour_speak_after_the_local_sends() {
    let project = Project::row(&[
        (&["a [C>R]"], "main { a[] <- 3.0; }"),
        (&["a [C>R ; L>R]"], "main { a[] <- 1.0; a[] <- 2.0; flip a[]; }"),
        (&["a [L>C]"], COLLECTOR),
    ]);
    let run = project.run(&["p2.digits"]).finishes();
    assert_eq!((run.values("p2.digits"), run.hops), (vec![123.0], 4));
}

#[test]
fn a_teardown_closes_each_router_until_its_handler_reopens_it() {
    let handler = |route: u16| {
        format!("xp route[24] address(0x7c00);\n#pragma teardown on\n{{ route[0] <- {route}; }}\n")
    };
    let (core_to_right, left_to_right) = (0x82, 0x02);
    let project = Project::row(&[
        (&["a [C>R]"], &(handler(core_to_right) + &script(&[TEARDOWN]))),
        (&["a [L>C]"], &(handler(left_to_right) + "sp digits; main { digits <- a[]; }")),
        (&["a [L>C]"], COLLECTOR),
    ]);
    let run = project.run(&["p1.digits", "p2.digits"]).finishes();
    assert_eq!([run.values("p1.digits"), run.values("p2.digits")], [[1.0], [2.0]]);
}

#[test]
fn a_program_can_route_a_color_that_has_no_rule_and_move_a_queue_to_it() {
    let kernel = |route: u16, queue: &str, body: &str| {
        format!(
            "xp route[24] address(0x7c00); xp queue address({queue}); sp got; main {{ route[5] <- {route}; {body} }}"
        )
    };
    let project = Project::row(&[
        (&[], &kernel(0x82, "0x7b80", "queue <- 5 << 4; a[] <- 7.0;")),
        (&[], &kernel(0x10, "0x7bc0", "queue <- 5; got <- a[];")),
    ]);
    assert_eq!(project.run(&["p1.got"]).finishes().values("p1.got"), [7.0]);
}

#[test]
fn a_program_can_add_a_switch_position() {
    let kernel =
        "xp second[4] address(0x7c80); sp digits; main { second[0] <- 0x02; digits <- a[]; }";
    let project = Project::row(&[
        (&["a [C>R]"], &script(&[ADVANCE])),
        (&["a [L>C]"], kernel),
        (&["a [L>C]"], COLLECTOR),
    ]);
    let run = project.run(&["p1.digits", "p2.digits"]).finishes();
    assert_eq!([run.values("p1.digits"), run.values("p2.digits")], [[1.0], [2.0]]);
}

#[test]
fn a_handler_that_the_main_thread_keeps_from_starting_is_named() {
    let receiver = format!("{COLLECTOR}\n#pragma teardown on\n{{ digits <- 0.0; }}");
    let project = Project::row(&[
        (&["a [C>R]"], &format!("main {{ a[] <- control({TEARDOWN}:u32); }}")),
        (&["a [L>C]"], &receiver),
    ]);
    assert!(project.run(&[]).ends(Starved).verdict.message.contains("the handler cannot start"));
}

#[test]
fn wavelets_left_at_a_switch_or_a_closed_color_say_so() {
    let left_over = |rule: &str, control| {
        let run =
            Project::row(&[(&[rule], &script(&[control])), (&["a [L>C]"], COLLECTOR)]).run(&[]);
        run.diagnostics.last().unwrap().message.clone()
    };
    assert!(left_over("a [C>R ; L>R]", ADVANCE).ends_with("its switch stays in position 1"));
    assert!(left_over("a [C>R]", TEARDOWN).contains("Color a is closed at PE (0, 0)"));
}
