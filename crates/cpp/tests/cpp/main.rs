//! Compiles kernels and runs them on a chip that only takes notes.

mod arithmetic;
mod errors;
mod library;
mod limits;

use std::collections::BTreeMap;

use fabricscope_cpp::{Call, Command, Kernel, Pause, Reply, Target, Thread, compile};
use fabricscope_model::tensix::Cpu;
use fabricscope_source::{Diagnostic, Sources};

/// `print` hands over its number in two halves, as the arguments of a call.
const PRINT: &str = "#pragma once
    inline void print(int64_t value) { cb_push_back(value >> 32, value); }";

const MOVER: Target = Target { cpu: Cpu::MoverA, compile_args: &[2, 4096, 2, 64], constants: &[] };

const PROGRAMS: [&str; 4] = [
    include_str!("../programs/integers.cpp"),
    include_str!("../programs/control.cpp"),
    include_str!("../programs/functions.cpp"),
    include_str!("../programs/preprocessor.cpp"),
];

fn sources(text: &str) -> Sources {
    Sources::from_iter([("kernels/main.cpp", text), ("kernels/print.h", PRINT)])
}

fn build(text: &str, target: Target) -> Result<Kernel, Diagnostic> {
    compile(&sources(text), "kernels/main.cpp", target)
}

fn in_main(body: &str) -> String {
    format!("#include \"print.h\"\nvoid kernel_main() {{ {body} }}")
}

/// The calls that a kernel makes, but for its loads and stores, and how it ends.
fn run(kernel: &Kernel, commands: &[Command]) -> (Vec<Call>, Pause) {
    let (mut thread, mut commands) = (Thread::new(kernel), commands.iter());
    let (mut calls, mut l1) = (Vec::new(), BTreeMap::new());
    for _ in 0..10_000 {
        let call = match thread.resume(kernel, 100_000).0 {
            Pause::Call(call) => call,
            end => return (calls, end),
        };
        let reply = match call {
            Call::NextCommand => commands.next().map_or(Reply::Stop, |it| Reply::Command(*it)),
            Call::Load { address, bytes } => {
                let byte = |at| l1.get(&address.wrapping_add(at)).filter(|_| at < bytes.into());
                Reply::Value(u32::from_le_bytes([0, 1, 2, 3].map(|at| *byte(at).unwrap_or(&0))))
            }
            Call::Store { address, bytes, value } => {
                let addresses = (0..bytes.into()).map(|at| address.wrapping_add(at));
                l1.extend(addresses.zip(value.to_le_bytes()));
                Reply::Value(0)
            }
            Call::Move(ref streams) => Reply::Value((streams[0].tiles > 0).into()),
            Call::ReadPointer { .. } | Call::WritePointer { .. } => Reply::Value(0x1000),
            _ => Reply::Value(7),
        };
        if !matches!(call, Call::Load { .. } | Call::Store { .. }) {
            calls.push(call);
        }
        thread.deliver(kernel, reply);
    }
    (calls, Pause::OutOfFuel)
}

fn printed_on(text: &str, target: Target, commands: &[Command]) -> Vec<i64> {
    let kernel = build(text, target).unwrap_or_else(|it| panic!("{:?}", it.locate(&sources(text))));
    let (calls, end) = run(&kernel, commands);
    assert_eq!(end, Pause::Ended);
    let number = |call| match call {
        Call::PushBack { buffer, pages } => Some(i64::from(buffer) << 32 | i64::from(pages)),
        _ => None,
    };
    calls.into_iter().filter_map(number).collect()
}

fn printed(text: &str) -> Vec<i64> {
    printed_on(text, MOVER, &[])
}

/// A seeded generator of numbers below a bound.
fn random(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}

#[test]
fn programs_print_what_is_written_beside_their_lines() {
    for program in PROGRAMS {
        let beside = program.lines().filter_map(|line| line.split_once("// => "));
        let wanted: Vec<i64> =
            beside.flat_map(|it| it.1.split(' ')).map(|it| it.parse().unwrap()).collect();
        assert_eq!(printed(program), wanted);
    }
}

#[test]
fn a_thread_ends_alike_however_its_fuel_is_cut() {
    let kernel =
        build(&in_main("int sum = 0; for (int i = 0; i < 50; ++i) sum += i; print(sum);"), MOVER)
            .unwrap();
    let (mut whole, mut stepped) = (Thread::new(&kernel), Thread::new(&kernel));
    let (pause, ran) = whole.resume(&kernel, u32::MAX);
    assert_eq!(pause, Pause::Call(Call::PushBack { buffer: 0, pages: 1225 }));
    for _ in 0..ran {
        stepped = stepped.clone();
        assert_eq!(stepped.resume(&kernel, 1), (Pause::OutOfFuel, 1));
    }
    assert_eq!(stepped, whole);
    assert_eq!(stepped.resume(&kernel, 1), (pause, 0));
}
