//! No text may bring the compiler down, or keep it or a thread busy for good.

use fabricscope_cpp::Pause;

use crate::{MOVER, PROGRAMS, build, in_main, random, run, sources};

/// The code of a text's error, found on half of the stack that wasm has.
fn refusal(text: String) -> &'static str {
    let compile = move || build(&text, MOVER).map_or_else(|error| error.code, |_| "none");
    std::thread::Builder::new().stack_size(512 << 10).spawn(compile).unwrap().join().unwrap()
}

#[test]
fn deep_nesting_is_refused() {
    let shapes = [
        ("(", "1", ")"),
        ("{", "", "}"),
        ("-~", "1", ""),
        ("", "1", "+1"),
        ("", "1", ",1"),
        ("", "print", "()"),
        ("1?1:", "1", ""),
        ("if (1) ", "", ""),
        ("for (int i : {1}) ", "", ""),
        ("print(", "1", ")"),
        ("int{", "1", "}"),
        ("[&] { return ", "1", "; }()"),
        ("TensorAccessorArgs<", "0", ">()"),
    ];
    for (open, middle, close) in shapes {
        let nest =
            |count| in_main(&format!("{}{middle}{};", open.repeat(count), close.repeat(count)));
        assert_eq!(refusal(nest(5000)), "too-deep", "{open}{middle}{close}");
        assert_ne!(refusal(nest(20)), "too-deep", "{open}{middle}{close}");
    }
    let calls = (0..500).map(|it| format!("int f{}() {{ return f{it}(); }}", it + 1));
    let text = format!(
        "int f0() {{ return 1; }} {}{}",
        calls.collect::<String>(),
        "void kernel_main() { f500(); }"
    );
    assert_eq!(refusal(text), "too-deep");
}

#[test]
fn what_grows_without_bound_is_refused() {
    let chain =
        |link: fn(usize, usize) -> String| (0..30).map(|it| link(it + 1, it)).collect::<String>();
    let calls = chain(|new, old| format!("void f{new}() {{ f{old}(); f{old}(); }}"));
    assert_eq!(
        refusal(format!("void f0() {{}} {calls} void kernel_main() {{ f30(); }}")),
        "too-large"
    );
    let macros = chain(|new, old| format!("#define M{new} M{old} M{old}\n"));
    assert_eq!(refusal(format!("{macros} M30")), "too-large");
    assert_eq!(refusal(in_main("int x[1000][1000];")), "too-large");
    assert_eq!(refusal(in_main(&"{ int x[1000]; }".repeat(100))), "too-large");
    assert_eq!(refusal(" ".repeat(2 << 20)), "file-too-large");
}

#[test]
fn an_endless_loop_runs_out_of_fuel() {
    let kernel = build(&in_main("while (true) {}"), MOVER).unwrap();
    assert_eq!(run(&kernel, &[]).1, Pause::OutOfFuel);
}

#[test]
fn a_damaged_program_runs_or_has_an_error_with_a_place() {
    let (mut below, mut built) = (random(1), 0);
    for _ in 0..3000 {
        let mut words: Vec<_> = PROGRAMS[below(PROGRAMS.len())]
            .split_inclusive(|it: char| !it.is_alphanumeric())
            .collect();
        for _ in 0..=below(2) {
            let (at, other) = (below(words.len()), words[below(words.len())]);
            words[at] = [other, "", "é"][below(9).saturating_sub(6)];
        }
        let text = words.concat();
        match build(&text, MOVER) {
            Ok(kernel) => built += usize::from(run(&kernel, &[]).1 == Pause::Ended),
            Err(error) => assert!(error.locate(&sources(&text)).line.is_some(), "{text}"),
        }
    }
    assert!(built > 50, "only {built} were sound");
}
