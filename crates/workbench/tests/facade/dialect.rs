//! Every form of Tungsten, run by the untimed evaluator and on the simulated core.

use std::collections::BTreeMap;

use fabricscope_source::Sources;
use fabricscope_tungsten::checked::{SocketId, Storage};
use fabricscope_tungsten::{Evaluator, check};

use crate::project::Project;

fn evaluated(project: &Project) -> Vec<f64> {
    let sources: Sources = project.files.clone().into_iter().collect();
    let checked = check(&sources, sources.find("kernel.w").unwrap(), &BTreeMap::new());
    let program = checked.program.unwrap();
    let mut evaluator = Evaluator::new(&program);
    let routed = program.sockets.iter().enumerate().filter(|(_, socket)| socket.fifo.is_none());
    routed.for_each(|(id, _)| evaluator.loop_back(SocketId(id), SocketId(id)));
    evaluator.run(1_000_000);
    let out = program.variables.iter().find(|variable| variable.name == "out").unwrap();
    let (Storage::Data(address), Some(ty)) = (out.storage, out.scalar) else { panic!() };
    let words = &evaluator.memory()[address as usize..][..out.words as usize];
    words.chunks(ty.words() as usize).map(|it| ty.format(ty.load(it)).parse().unwrap()).collect()
}

/// The kernel leaves these values in its global `out`.
#[track_caller]
fn computes(kernel: &str, wanted: &str) {
    let wanted: Vec<f64> = wanted.split(' ').map(|it| it.parse().unwrap()).collect();
    let project = Project::single(kernel);
    assert_eq!(project.run(&["pe.out"]).finishes().values("pe.out"), wanted, "on the core");
    assert_eq!(evaluated(&project), wanted, "in the evaluator");
}

#[test]
fn every_spelling_of_an_assignment_and_a_loop() {
    computes(
        "sp out[6]; /* a
        comment */ main { // and another
            out[0] <- 1; out[1] ← 2; out[2] = 3;
            i in [0, 3) out[3] <+- out[i];
            ∀i ∈ [0, 3) out[4] ←̟ out[i] * 2;
            i ∈ [0, 2) j in [0, 2) out[5] += 1;
        }",
        "1 2 3 6 12 4",
    );
}

#[test]
fn literals() {
    computes("sp out[] = {0., 1e-3 * 1000, 0x5f37, 0:sp, 2:u32, 1 / 2:sp};", "0 1 24375 0 2 0.5");
}

#[test]
fn names_with_marks_primes_and_indices() {
    computes(
        "sp r⃗₀ = 1, Δx⁻¹ = 2, ρ′ = 3, ρ = 4; typedef sp ℝ³[3]; ℝ³ out;
        main { out[0] ← r⃗₀ * Δx⁻¹; out[1] ← ρ′; out[2] ← ρ; }",
        "2 3 4",
    );
}

#[test]
fn an_accent_is_the_same_composed_or_not() {
    computes("xp caf\u{e9} = 3, out; main { out <- cafe\u{301} + 1; }", "4");
}

#[test]
fn keywords_as_names() {
    computes(
        "xp const n = 2, w = 1; xp out[n=n+w];
        function f(xp in, xp sp, xp xp) { return in + sp + xp; }
        main { xp wv = 1, control = 2, color = 3, block = 4;
            out[0] <- f(1, 2, 3); out[1] <- wv + control; out[2] <- color * block; }",
        "6 3 12",
    );
}

#[test]
fn scalar_types_and_conversions() {
    computes(
        "sp out[9]; xp x = 0xFFE0; hp h = 2049; ep e = 257; u1 t = 7; u16 u = 65535;
        u32 w = 0x3fc00000; u64 big = 1;
        main {
            big <- big << 40; xp cut = -2.75 * t;
            out[0] <- x; out[1] <- h; out[2] <- e; out[3] <- t; out[4] <- (sp) u;
            out[5] <- bitcast(sp, w); out[6] <- big >> 38; out[7] <- cut;
            out[8] <- bitcast(u32, out[5]) >> 22;
        }",
        "-32 2048 256 1 65535 1.5 4 -2 255",
    );
}

#[test]
fn structs_and_unions_nest_and_are_assigned() {
    computes(
        "struct p { sp x; struct { xp i, j; } cell; union { u32 bits; wv halves; }; } v[2];
        struct p one = {.x=1.5, .cell={2, 3}}; sp out[5];
        main {
            one.bits <- 0x00070005; v[1] <- one; v[0].cell <- v[1].cell;
            out[0] <- v[1].x; out[1] <- v[0].cell.j; out[2] <- v[0].x;
            out[3] <- v[1].halves.low; out[4] <- v[1].halves.high;
        }",
        "1.5 3 0 5 7",
    );
}

#[test]
fn declarations() {
    computes(
        "xp param A = 2, B = 8; sp param C = 0.5; sp const D = 3;
        sp zeros[2] = {0.}, m[2][2] bank(1) = {{1, 2}, {3}};
        u16 low[2] address(&m); u16 spare address(0x7f00); sp out[6];
        main {
            sp local[2] = {4, 5}; spare <- 9;
            out[0] <- A * B * C + D; out[1] <- zeros[1] + m[1][0] + m[1][1]; out[2] <- local[1];
            out[3] <- low[1]; out[4] <- spare; out[5] <- m[0][1];
        }",
        "11 3 5 16256 9 2",
    );
}

#[test]
fn the_built_in_module_has_the_clock_s_addresses() {
    computes("import arch_hdr; u16 out[] = {CE_TSC_ADDR, CE_PERF_CNTR_CTRL_ADDR};", "31536 31540");
}

#[test]
fn an_array_s_base_is_a_pointer() {
    computes(
        "sp even[3] = {1, 2, 3}, odd[3], old[3], new[3], out[7];
        main {
            old.base <- even.base; new.base <- odd.base;
            ∀t in [0, 3) {
                ∀i in [0, 3) new[i] <- old[i] * 2;
                xp kept = old.base; old.base <- new.base; new.base <- kept;
            }
            ∀i in [0, 3) { out[i] <- even[i]; out[3 + i] <- odd[i]; }
            old.base <- &even[2]; out[6] <- old[0];
        }",
        "4 8 12 8 16 24 12",
    );
}

#[test]
fn a_moved_array_is_passed_where_it_points() {
    computes(
        "xp pool[8] = {1, 2, 3, 4, 5, 6, 7, 8}, window[2], out[4];
        function sum(xp v[]) { return v[0] + v[1]; }
        main { window.base <- pool.base; ∀i in [0, 4) { out[i] <- sum(window); window.base += 2; } }",
        "3 7 11 15",
    );
}

#[test]
fn entries() {
    computes("xp out; { out <- 1; }", "1");
    computes("xp n; n <- 2; xp out; out <- n * 3;", "6");
    computes("sp socket a, b; sp out; forever b[] <- a[] + 1; main { a[] <- 4; out <- b[]; }", "5");
}

#[test]
fn control() {
    computes(
        "xp out[6], n = 2; let i in [0, n);
        function first_over(xp v[], xp limit) { ∀k in [0, 6) if (v[k] > limit) return k; return -1; }
        main {
            ∀i out[0] += 1; n <- 3; ∀i out[0] += 10; ∀i in [5, 7) out[1] += i;
            while (n < 20) n <- n * 2;
            if (n == 24 && !(n & 1)) out[2] <- n % 5 ? min(n, 7) : max(n, 7); else out[2] <- -1;
            parallel { out[3] <- n >> 2 | 1; out[4] <- ~n ^ 3; }
            out[5] <- first_over(out, 40);
        }",
        "32 11 7 7 -28 -1",
    );
}

#[test]
fn functions_take_aggregates_by_reference() {
    computes(
        "xp const N = 2; struct p { sp x; } lone = {1}; union u { sp f; u32 bits; } either;
        sp m[N][N] = {1, 2, 3, 4}, out[4];
        inline function low(u32 h) -> u32 { return h & 0xff; }
        function trace(sp d[][]) { return d[0][0] + d[1][1]; }
        function turn(sp e[N][N]) { sp kept = e[0][1]; e[0][1] <- e[1][0]; e[1][0] <- kept; }
        function grow(struct p all[], union u one) { all[0].x += 1; one.bits <- 0x40400000; }
        main {
            turn(m); grow(lone, either);
            out[0] <- low(0x1234); out[1] <- trace(m) + m[0][1]; out[2] <- lone.x; out[3] <- either.f;
        }",
        "52 8 2 3",
    );
}

#[test]
fn functions_use_sockets_and_parallel() {
    computes(
        "sp socket a, b; sp v[40], got[40], out;
        function copy(sp to[], sp from[], xp n) {
            parallel { i in [0, n) a[] <- from[i]; i in [0, n) to[i] <- a[]; }
        }
        main { ∀i in [0, 40) v[i] <- i; copy(got, v, 40); ∀i in [0, 40) out += got[i]; }",
        "780",
    );
}

#[test]
fn hundreds_of_scalars_live_through_deep_calls() {
    let each = |text: &dyn Fn(usize) -> String| (0..300).map(text).collect::<String>();
    let (declared, summed) =
        (each(&|i| format!("sp v{i} = seed + {i};")), each(&|i| format!("out += v{i};")));
    let calls: String = (1..=20)
        .map(|i| format!("function f{i}(sp x) {{ sp y = x + 1; return f{}(y) + y; }}", i - 1))
        .collect();
    computes(
        &format!(
            "sp seed = 1, out; function f0(sp x) {{ return x; }} {calls}
            main {{ {declared} out <- f20(seed); {summed} }}"
        ),
        "45401",
    );
}

#[test]
fn a_receive_is_an_expression() {
    computes(
        "socket a, b; sp x[3] = {10, 20, 30}, out[4];
        main {
            ∀i in [0, 3) a[] <- (sp) i;
            ∀i in [0, 3) b[] <- a[] + x[i];
            ∀i in [0, 3) out[i] <- b[];
            a[] <- 0x40000000:u32; out[3] <- (sp) (a[]);
        }",
        "10 21 32 2",
    );
}

#[test]
fn a_whole_wavelet() {
    computes(
        "socket a, b; u16 out[2]; wv w = {3, 4}, got;
        main { wv:a[] <- w; got <- a[]; out[0] <- got.low; out[1] <- got.high; }",
        "3 4",
    );
}

#[test]
fn handlers() {
    computes(
        "socket a, b; xp out[3];
        main {
            a[] <- 0x00050002:u32; a[] <- 0x00070003:u32;
            dispatch(a) { wavelet() { out[0] += 1; } }
            dispatch(a) { wavelet(xp low, xp high) { out[1] <- low; out[2] <- high; } }
        }",
        "1 3 7",
    );
}

#[test]
fn named_messages_go_between_the_data() {
    computes(
        "sp socket a, b; message flush(), scale(sp by); sp sum, out[2]; xp done;
        forever dispatch(a) {
            wavelet(sp x) { sum += x; }
            scale(sp by) { sum <- sum * by; }
            flush() { out[done] <- sum; done++; sum <- 0; }
        }
        main { a[] <- 1; a[] <- 2; a[] <- scale(10); a[] <- flush(); a[] <- 4; a[] <- flush(); }",
        "30 4",
    );
}

#[test]
fn a_fifo_keeps_its_order_round_its_memory() {
    computes(
        "sp ring[3], out[7]; sp fifo f = {.mem=ring};
        main { f[] <- 1; f[] <- 2; ∀i in [0, 7) { f[] <- 10 * i; out[i] <- f[]; } }",
        "1 2 0 10 20 30 40",
    );
}

#[test]
fn a_fifo_holds_up_one_arm_until_the_other_has_moved() {
    computes(
        "xp ring[4], v[50], got[50], out; xp fifo f = {.mem=ring};
        main {
            ∀i in [0, 50) v[i] <- i;
            parallel { ∀i in [0, 50) got[i] <- f[]; ∀i in [0, 50) f[] <- v[i]; }
            ∀i in [0, 50) out += got[i] * (i % 2);
        }",
        "625",
    );
}

#[test]
fn a_fifo_drains_a_socket_beside_main() {
    computes(
        "sp socket a, b; sp ring[100], out; sp fifo f = {.mem=ring};
        ∀i in [0, ∞) f[] <- a[];
        main { [[uthread.enable(on)]] { ∀i in [0, 100) a[] <- 2; ∀i in [0, 100) out += f[]; } }",
        "200",
    );
}

#[test]
fn a_filter_passes_a_window_of_each_round() {
    let passed = |state: &str, wanted| {
        let kernel = format!(
            "sp socket a, b; sp out[4];
            filter f[counter] = {{.limit=3, .maxpass=1, {state} .tick=wavelet, .socket=a}};
            main {{ ∀i in [0, 8) a[] <- (sp) i; ∀i in [0, 4) out[i] <- a[]; }}"
        );
        computes(&kernel, wanted);
    };
    passed("", "0 1 4 5");
    passed(".state=1,", "0 3 4 7");
    passed(".state=64,", "2 3 6 7");
}

#[test]
fn a_filter_that_starts_past_its_limit_is_noted() {
    let is_noted = |state: u32| {
        let filter =
            format!("filter f[counter] = {{.limit=3, .maxpass=1, .state={state}, .socket=a}};");
        let run = Project::single(&format!("sp socket a, b; {filter} main {{}}")).run(&[]);
        run.diagnostics.iter().any(|it| it.code == "past-the-limit")
    };
    assert_eq!([3, 4, 64].map(is_noted), [false, true, false]);
}

#[test]
fn an_iterator_wraps_and_rewinds() {
    computes(
        "xp v[3] = {1, 2, 3}, out[7]; iterator z = i in [0,∞) j in [0,2) v[2 - j];
        main { ∀k in [0, 5) out[k] <- z[]; reset z; out[5] <- z[]; z.base <- &v[1]; out[6] <- z[]; }",
        "3 2 3 2 3 3 2",
    );
}

#[test]
fn an_iterator_s_length_is_that_of_each_use() {
    computes(
        "sp socket a, b; sp v[6] = {1, 2, 3, 4, 5, 6}, out[5]; iterator z = i in [0, 6) v[i];
        main { z.len = 3; a[] <- z[]; z.len = 2; a[] <- z[]; ∀i in [0, 5) out[i] <- a[]; }",
        "1 2 3 4 5",
    );
}

#[test]
fn a_stream_is_bound_at_run_time() {
    computes(
        "sp socket a, b; sp v[4] = {1, 2, 3, 4}, out[6]; u64 sources[2]; stream from, to;
        iterator back = i in [0, 4) v[3 - i]; iterator into = i in [0, 6) out[i];
        main {
            sources[0] <- back; sources[1] <- a; u64 sink = a; to <- sink;
            ∀i in [0, 3) to[] <- v[i] * 10;
            sink <- into; to <- sink;
            ∀k in [0, 2) { from <- sources[k]; ∀i in [0, 3) to[] <- (sp) from[]; }
        }",
        "4 3 2 10 20 30",
    );
}

#[test]
fn an_untyped_stream_takes_the_type_of_what_is_stored_for_it() {
    computes(
        "sp v[2] = {1, 2}, out[3]; stream from, to;
        iterator source = i in [0, 2) v[i]; iterator into = i in [0, 3) out[i];
        main {
            from <- source; to <- into;
            to[] <- 7; ∀i in [0, 2) to[] <- from[];
            to <- into; ∀i in [0, 3) to[] <+- 10;
        }",
        "17 11 12",
    );
}

#[test]
fn a_sum_covers_the_loops_that_give_it_terms() {
    computes(
        "sp a[4] = {1, 2, 3, 4}, m[2][2] = {1, 2, 3, 4}, out[6]; let i in [0, 4);
        main {
            ∀i [[dot.load(off)]] out[0] = ∑ a[i] * a[i];
            ∀i [[dot.state(on)]] out[1] = ∑ a[i];
            ∀i if (a[i] > 1) out[2] = ∑ a[i];
            ∀lap in [0, 3) { ∀i out[3] = ∑ a[i]; }
            ∀r in [0, 2) { ∀c in [0, 2) { out[4] = ∑ m[r][c]; } }
            ∀lap in [0, 3) ∀i out[5] = ∑ a[i];
        }",
        "0 40 9 10 10 30",
    );
}

#[test]
fn dot_products() {
    computes(
        "sp u[3] = {1, 2, 3}, v[3] = {4, 5, 6}, m[2][3] = {1, 0, 1, 0, 2, 0}, out[6];
        let i in [0, 3);
        iterator p = k in [0, ∞) j in [0, 3) u[j]; iterator q = k in [0, ∞) j in [0, 3) v[j];
        function more() { [[dot.state(on)]] ∀i out[3] = ∑ u[i] * u[i]; }
        main {
            ∀i out[0] = ∑ p[] * q[];
            [[dot.state(on)]] ∀i out[1] = ∑ p[] * q[];
            [[dot.load(off)]] ∀i out[2] = ∑ v[i] * v[i];
            more();
            ∀r in [0, 2) ∀i out[4 + r] = ∑ m[r][i] * v[i];
        }",
        "32 64 0 91 10 10",
    );
}

#[test]
fn tasks_run_while_a_microthread_waits() {
    for form in ["[[uthread.enable(on)]]", "\n#pragma uthread enable on\n"] {
        let kernel = format!(
            "sp socket a, b; sp out; forever dispatch(a) {{ wavelet(sp x) {{ b[] <- x * 2; }} }}
            main {{ {form} if (out == 0) {{ a[] <- 4; out <- b[]; }} }}"
        );
        computes(&kernel, "8");
    }
}

#[test]
fn arithmetic_rounds_to_even_and_keeps_subnormals() {
    computes(
        "sp big = 16777216, tiny = 1e-38, three = 3; u32 out[4];
        main {
            out[0] <- big + 1; out[1] <- big + 3;
            out[2] <- bitcast(u32, tiny / 1024); out[3] <- bitcast(u32, 1 / three);
        }",
        "16777216 16777220 6969 1051372203",
    );
}
