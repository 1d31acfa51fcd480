//! A quick, repeatable round of each target.

use std::panic::catch_unwind;

use fabricscope_fuzz::{damaged, seeds, targets};

fn survives(name: &str, target: fn(&str) -> bool, rounds: usize) {
    let seeds = seeds(name).unwrap();
    let inputs = seeds.iter().cycle().zip(0..).map(|(seed, round)| damaged(seed, round));
    let is_accepted = |input: &String| {
        catch_unwind(|| target(input)).unwrap_or_else(|_| panic!("the input was:\n{input}"))
    };
    let accepted = inputs.take(rounds).filter(is_accepted).count();
    assert!(accepted > rounds / 50 && accepted < rounds, "{accepted} of {rounds} were accepted");
}

#[test]
fn damaged_kernels() {
    survives("tungsten", targets::tungsten, 3000);
}

#[test]
fn damaged_layouts() {
    survives("paint", targets::paint, 3000);
}

#[test]
fn damaged_projects() {
    survives("project", targets::project, 600);
}

#[test]
fn damaged_links() {
    survives("link", targets::link, 2000);
}
