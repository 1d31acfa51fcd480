//! Links, buffers and switches, seen from the programs at their ends.

use fabricscope_model::VerdictKind::{Finished, Starved};

use crate::project::Project;

const ADVANCE: &str = "control(0x09409249:u32)";

fn sender(count: u32) -> String {
    format!("sp x = 1.0; main {{ ∀i in [0, {count}) a[] <- x; }}")
}

fn receiver(count: u32) -> String {
    format!("sp got[{count}]; main {{ ∀i in [0, {count}) got[i] <- a[]; }}")
}

fn stream(count: u32, wires: usize) -> u32 {
    let (sender, receiver) = (sender(count), receiver(count));
    let mut pes = vec![(&["a [L>R]"][..], ""); wires];
    pes.insert(0, (&["a [C>R]"], &sender));
    pes.push((&["a [L>C]"], &receiver));
    Project::row(&pes).run(&[]).finishes().last_write.0
}

#[test]
fn a_hop_takes_two_cycles_and_a_link_carries_a_wavelet_a_cycle() {
    assert_eq!(stream(100, 9) - stream(100, 2), 2 * 7);
    assert_eq!(stream(300, 2) - stream(100, 2), 200);
}

#[test]
fn two_colors_share_a_link_evenly() {
    let last_write = |count: u32| {
        let send = |socket| format!("sp x; main {{ ∀i in [0, {count}) {socket}[] <- x; }}");
        let receive = |socket| format!("sp x; main {{ ∀i in [0, {count}) x <- {socket}[]; }}");
        let run = Project::row(&[
            (&["a [C>R]"], &send("a")),
            (&["a [L>R]", "b [C>R]"], &send("b")),
            (&["a [L>C]", "b [L>R]"], &receive("a")),
            (&["b [L>C]"], &receive("b")),
        ]);
        run.run(&[]).finishes().last_write.0
    };
    assert_eq!(last_write(300) - last_write(100), 2 * 200);
}

#[test]
fn a_sender_stops_when_every_buffer_on_the_way_is_full() {
    let counting = "xp sent; main { ∀i in [0, 100) { a[] <- 1.0; sent <+- 1; } }";
    let project =
        Project::row(&[(&["a [C>R]"], counting), (&["a [L>R]"], ""), (&["a [L>C]"], &receiver(1))]);
    let (output_queue, lanes, input_queue, taken) = (8.0, 3.0 * 4.0, 16.0, 1.0);
    let run = project.run(&["p0.sent"]).ends(Starved);
    assert_eq!(run.values("p0.sent"), [output_queue + lanes + input_queue + taken]);
}

#[test]
fn a_vector_of_words_travels_two_to_a_wavelet() {
    let run = Project::row(&[
        (&["a [C>R]"], "xp k[5] = {1, 2, 3, 4, 5}; main { ∀i in [0, 5) a[] <- k[i]; }"),
        (&["a [L>C]"], "xp k[5]; main { ∀i in [0, 5) k[i] <- a[]; }"),
    ]);
    let run = run.run(&["p1.k"]).finishes();
    assert_eq!((run.hops, run.values("p1.k")), (3, vec![1.0, 2.0, 3.0, 4.0, 5.0]));
}

#[test]
fn a_multicast_reaches_every_core_on_the_way() {
    let project = Project::row(&[
        (&["a [C>R]"], &sender(30)),
        (&["a [L>CR]"], &receiver(30)),
        (&["a [L>C]"], &receiver(30)),
    ]);
    let run = project.run(&["p1.got", "p2.got"]).finishes();
    assert_eq!([run.values("p1.got"), run.values("p2.got")], [[1.0; 30]; 2]);
}

#[test]
fn an_advance_hands_a_color_to_the_next_sender() {
    let speaker = |value: u32| format!("main {{ a[] <- {value}.0; a[] <- {ADVANCE}; }}");
    let switch: &[&str] = &["a [C>L ; R>L ; pop=adv]"];
    let project = Project::row(&[
        (&["a [R>C]"], &receiver(3)),
        (switch, &speaker(1)),
        (switch, &speaker(2)),
        (switch, &speaker(3)),
    ]);
    assert_eq!(project.run(&["p0.got"]).finishes().values("p0.got"), [1.0, 2.0, 3.0]);
}

#[test]
fn a_closed_color_holds_its_wavelets_until_the_program_opens_it() {
    let gate = |opening: &str| {
        let kernel =
            format!("xp route[24] address(0x7c00); sp got; main {{ {opening} got <- a[]; }}");
        Project::row(&[(&["a [C>R]"], &sender(1)), (&["a [L>C ; tip]"], &kernel)]).run(&["p1.got"])
    };
    assert_eq!(gate("route[0] <- route[0] & 0x7fff;").finishes().values("p1.got"), [1.0]);
    assert!(gate("").ends(Starved).verdict.message.contains("teardown"));
}

#[test]
fn a_wavelet_sent_off_the_fabric_is_lost_with_a_warning() {
    let run = Project::row(&[(&["a [C>R]"], &sender(20))]).run(&[]).ends(Finished);
    assert_eq!(run.hops, 0);
    assert_eq!(run.warnings(), ["route-dead-end bench.paint:3", "wavelet-lost p0.w:2"]);
}
