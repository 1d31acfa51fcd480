//! Each case marks the place of its error with `«` and `»`.

use fabricscope_cpp::{Pause, Target};
use fabricscope_model::tensix::Cpu;
use fabricscope_source::Diagnostic;

use crate::{MOVER, build, in_main, run};

/// Compiles a text, and runs it if that finds no error.
fn check(marked: &str, target: Target, code: &str, words: &str) {
    let text = marked.replace(['«', '»'], "");
    let error: Diagnostic = match build(&text, target).map(|kernel| run(&kernel, &[]).1) {
        Err(error) | Ok(Pause::Fault(error)) => error,
        Ok(end) => panic!("{marked}: {end:?}"),
    };
    let said = format!("{}; {}", error.message, error.hint.clone().unwrap_or_default());
    let span = error.span.unwrap().range();
    let found = format!("{}«{}»{}", &text[..span.start], &text[span.clone()], &text[span.end..]);
    assert_eq!((found.as_str(), error.code), (marked, code), "{said}");
    assert!(said.contains(words), "{marked}: {said}");
}

#[test]
fn what_is_outside_the_subset_is_said_to_be() {
    let statements = [
        "«float» x = 1;",
        "int x = «1.5f»;",
        "int x = static_cast<«double»>(1);",
        "auto x = «new» int;",
        "«goto» end;",
        "«end»: ;",
        "if («int» x = 1) {}",
        "while («int» x = 0) {}",
        "enum { kOne } «x»;",
        "int x = «::»y;",
        "int x[2][2] = {«1», 2, 3, 4};",
        "int x, y; «(x ? x : y)» = 1;",
        "std::min(«{1, 2, 3}»);",
        "constexpr auto x = «get_tile_size(0)»;",
        "«struct» Point { int x; };",
        "auto f = [«=»] {};",
        "int x; auto f = [&«x»] {};",
        "«std::array»<int, 3> x;",
        "«std::vector»<int> x;",
        "int x = «std::abs»(1);",
        "«matmul_tiles»(0, 1, 0, 0, 0);",
        "«tile_regs_acquire»();",
        "«copy_tile»(0, 0, 0);",
        "«noc_async_read»(0, 0, 4);",
        "auto x = «get_arg_val»<uint32_t>(0);",
        "«DPRINT» << 1;",
        "print(«\"text\"»);",
        "int x; int* p = «&x»;",
        "int x[2]; int* p = «x»;",
        "«uint64_t»* p;",
        "static int «calls» = 0;",
        "«using» namespace km;",
        "«try» {} catch (...) {}",
        "km::BufferPair pair = {«.»a = 1};",
        "auto «[»a, b] = km::BufferPair{1, 2};",
        "int «inner»(int x) { return x; }",
    ];
    let files = [
        "«template» <typename T> void f(T) {}",
        "«class» Tile {};",
        "namespace NAMESPACE { void «MAIN» {} }",
        "void f(«float» x) {}",
        "#define «MAX»(a, b) a",
        "#include «<vector>»",
        "#include «\"api/compute/matmul.h\"»",
        "void f(int x «=» 1) {}",
        "void f(int) {} void «f»(int, int) {}",
        "int f(int n) { return n ? «f(n - 1)» : 0; } void kernel_main() {}",
    ];
    for text in statements.map(in_main).into_iter().chain(files.map(String::from)) {
        check(&text, MOVER, "outside-subset", "outside the subset");
    }
}

#[test]
fn a_mistake_in_a_function_has_its_place() {
    let cases = [
        ("int tiles = 1; print(«tile»);", "unknown-name", "did you mean `tiles`?"),
        ("«noc_async_read_barier»();", "unknown-name", "`noc_async_read_barrier`?"),
        ("«cb_push_bak»(0, 1);", "unknown-name", "`cb_push_back`?"),
        ("«uint32» x = 1;", "unknown-name", "`uint32_t`?"),
        ("«km::Movment» mover;", "unknown-name", "`km::Movement`?"),
        ("print(«kMoveRead»);", "unknown-name", "`km::kMoveRead`?"),
        ("km::Reader it; it.«mvoe»();", "unknown-name", "`move`?"),
        ("km_command_t it; print(it.«a10»);", "unknown-name", "`a0` to `a9`"),
        ("{ int x; } print(«x»);", "unknown-name", "not declared"),
        ("auto f = [&] { return «late»; }; int late; f();", "unknown-name", "not declared"),
        ("auto unused = [&](int x) { print(«why»); };", "unknown-name", "not declared"),
        ("int x; auto f = [] { return «x»; };", "not-captured", "`[&]`"),
        ("int x = «1»\n print(x);", "syntax", "expected `;`"),
        ("«retrun» 1;", "syntax", "`return`?"),
        ("int x = (uint32«)» 1;", "syntax", "`uint32_t`?"),
        ("print(1 «;»", "syntax", "expected `,` or `)`"),
        ("int x = «09»;", "syntax", "not a number"),
        ("int x = «“»;", "syntax", "no meaning"),
        ("«break;»", "syntax", "not inside a loop"),
        ("for (;;) [&] { «continue;» }();", "syntax", "not inside a loop"),
        ("int x; int «x»;", "redefined", "twice"),
        ("switch (1) { case 1: case «2 - 1»: ; }", "redefined", "already"),
        ("const int x = 1; «x» = 2;", "not-assignable", "`const`"),
        ("const uint32_t* p = nullptr; «p[0]» = 2;", "not-assignable", "`const`"),
        ("int x = 1; constexpr int y = «x + 1»;", "not-constant", "when the kernel runs"),
        ("int x = 1; int y[«x»];", "not-constant", "when the kernel runs"),
        ("constexpr int x = «[] { for (;;) {} return 1; }()»;", "not-constant", "not ended"),
        ("static_assert(«1 > 2», \"too few\");", "static-assert", "too few"),
        ("uint32_t* p = «get_read_ptr(0)»;", "type-mismatch", "reinterpret_cast"),
        ("uint8_t x{«300»};", "type-mismatch", "cannot hold 300"),
        ("int x[2] = {1, 2, «3»};", "type-mismatch", "too many"),
        ("int& x = «1»;", "type-mismatch", "reference"),
        ("print(«std::min(1, 2u)»);", "type-mismatch", "one type"),
        ("[&] { if (1) return true; «return 1;» }();", "type-mismatch", "one type"),
        ("km::block_half({0, 1}, «2», 0);", "type-mismatch", "km::Pattern::of"),
        ("km::Stream it«(km::kMoveRead, 1)»;", "wrong-arguments", "repetitions"),
        ("«cb_pop_front(0)»;", "wrong-arguments", "takes 2 arguments"),
        ("«TensorAccessorArgs»<4>();", "missing-compile-arg", "is given 4"),
        ("«km::Writer» it;", "wrong-cpu", "for mover B"),
        ("«km::Compute» it;", "wrong-cpu", "for the compute CPU"),
        ("km::Reader it; it.run([&](auto) { it.«run»([](auto) {}); });", "nested-run", "handler"),
        ("int zero = 0; print(«1 / zero»);", "division-by-zero", "zero"),
        ("constexpr int x = «1 % 0»;", "division-by-zero", "zero"),
        ("int x[2], i = -1; «x[i]» = 0;", "index-out-of-range", "index -1"),
        ("int x[2]; print(«x[2]»);", "index-out-of-range", "array of 2"),
        ("[&]() -> int { if (false) return 1; «}»();", "missing-return", "without"),
    ];
    for (body, code, words) in cases {
        check(&in_main(body), MOVER, code, words);
    }
}

#[test]
fn a_mistake_in_a_file_has_its_place() {
    let cases = [
        ("«»void main() {}", "no-main", "kernel_main"),
        ("void kernel_main() «{»", "syntax", "never closed"),
        ("«/* open»", "syntax", "never closed"),
        ("#include «\"prnt.h\"»", "missing-file", "did you mean `print.h`?"),
        ("#include «\"main.cpp\"»", "too-deep", "#pragma once"),
        ("void f(«km::Strem»& it) {} void kernel_main() {}", "unknown-name", "`km::Stream`?"),
        ("#«ifdef» X", "syntax", "no `#endif`"),
        ("#«inclde» <stdint.h>", "syntax", "`include`?"),
        ("int f() { return 1; } constexpr int x = «f()»;", "not-constant", "not `constexpr`"),
        ("void f(); void kernel_main() { «f()»; }", "unknown-name", "no body"),
    ];
    for (text, code, words) in cases {
        check(text, MOVER, code, words);
    }
}

#[test]
fn the_compute_cpu_has_no_noc() {
    let compute = Target { cpu: Cpu::Compute, ..MOVER };
    for body in
        ["«noc_async_read_barrier»();", "«km::Movement» it;", "km::Compute it; it.«move»();"]
    {
        check(&in_main(body), compute, "wrong-cpu", "for the movers");
    }
    let shared = "void flush() { noc_async_writes_flushed(); } void kernel_main() {}";
    assert!(build(shared, compute).is_ok());
}
