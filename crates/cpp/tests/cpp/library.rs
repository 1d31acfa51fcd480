//! What the built-in calls ask of the chip.

use fabricscope_cpp::{Accessor, Call, Command, Pause, Stream, Target, Thread, compile, constants};
use fabricscope_model::tensix::Cpu;
use fabricscope_source::Sources;

use crate::{MOVER, build, in_main, printed, printed_on, run, sources};

fn command(handler: u32, first_argument: u32) -> Command {
    let arguments = std::array::from_fn(|index| first_argument + index as u32);
    Command { handler, first: 4, count: 6, arguments }
}

#[test]
fn run_gives_each_command_to_the_handler_until_the_host_stops() {
    let text = in_main(
        "km::Movement mover;
        constexpr auto first = TensorAccessorArgs<0>();
        constexpr auto second = TensorAccessorArgs<first.next_compile_time_args_offset()>();
        mover.run([&](const km_command_t& command) {
            if (km::handler(command) != 3) return true;
            const km::Stream out(km::kMoveWrite, TensorAccessor(second, command.a9), 1, command.a0,
                                 8, 2, {4, 5}, km::Pattern::of(0x202));
            return mover.move(out);
        });
        noc_async_write_barrier();",
    );
    let stream = |tiles| Stream {
        is_write: true,
        tensor: Accessor { address: tiles + 9, page_bytes: 64 },
        first_tile: 1,
        tiles,
        block_tiles: 8,
        repetitions: 2,
        halves: [4, 5],
        pattern: 0x202,
    };
    let (next, end) = (|| Call::NextCommand, |gave_up| Call::EndCommand { gave_up });
    let wanted = [
        vec![next(), Call::Move(vec![stream(20)]), end(false)],
        vec![next(), end(false)],
        vec![next(), Call::Move(vec![stream(0)]), end(true)],
        vec![next(), Call::WriteBarrier],
    ];
    let commands = [command(3, 20), command(1, 0), command(3, 0)];
    assert_eq!(run(&build(&text, MOVER).unwrap(), &commands), (wanted.concat(), Pause::Ended));
}

#[test]
fn the_calls_of_tt_metal_carry_their_arguments() {
    let text = in_main(
        "const TensorAccessor tensor(TensorAccessorArgs<0>(), 512, get_tile_size(1));
        cb_reserve_back(tt::CBIndex::c_16, 2);
        noc_async_read_tile(3, tensor, get_write_ptr(1));
        noc_async_read_barrier();
        cb_wait_front(1, get_compile_time_arg_val(2));
        noc_async_write_page(4, tensor, get_read_ptr(1) + 8);
        noc_async_writes_flushed();
        cb_pop_front(1, 5);",
    );
    let tensor = Accessor { address: 512, page_bytes: 7 };
    let wanted = vec![
        Call::TileSize { buffer: 1 },
        Call::ReserveBack { buffer: 16, pages: 2 },
        Call::WritePointer { buffer: 1 },
        Call::ReadTile { tensor, page: 3, l1: 0x1000 },
        Call::ReadBarrier,
        Call::WaitFront { buffer: 1, pages: 2 },
        Call::ReadPointer { buffer: 1 },
        Call::WriteTile { tensor, page: 4, l1: 0x1008 },
        Call::WritesFlushed,
        Call::PopFront { buffer: 1, pages: 5 },
    ];
    assert_eq!(run(&build(&text, MOVER).unwrap(), &[]), (wanted, Pause::Ended));
}

#[test]
fn a_handler_knows_its_group_and_each_blocks_half() {
    let text = in_main(
        "km::Compute compute;
        constexpr km::BufferPair pair{9, 2};
        static_assert(km::block_half(pair, km::Pattern::of(0x804), 7) == 2);
        compute.run([&](auto& command) {
            print(km::first(command)); print(km::count(command)); print(km::rank(command));
            for (uint32_t k = 2; k < 5; ++k) print(km::block_half(pair, km::Pattern::of(command.a0), k));
        });",
    );
    let compute = Target { cpu: Cpu::Compute, ..MOVER };
    assert_eq!(printed_on(&text, compute, &[command(1, 0x804)]), [4, 6, 3, 9, 2, 9]);
}

#[test]
fn one_text_can_tell_the_movers_apart() {
    let text = in_main(
        "if constexpr (km::mover() == 0) { km::Reader own; print(1); } else { km::Writer own; print(2); }",
    );
    let on = |cpu| printed_on(&text, Target { cpu, ..MOVER }, &[]);
    assert_eq!([on(Cpu::MoverA), on(Cpu::MoverB)], [[1], [2]]);
}

#[test]
fn records_are_copied_whole_even_onto_themselves() {
    let text = in_main(
        "km::BufferPair pair = {1, 2}, pairs[2] = {{3, 4}, {5, 6}};
        pair = {pair.b, pair.a};
        int i = 0;
        pairs[i] = km::BufferPair(pairs[0].b, pairs[0].a);
        auto turned = [](km::BufferPair it) -> km::BufferPair { return {it.b, it.a}; };
        const auto chosen = i ? pair : turned(pairs[1]);
        for (auto it : {pair, pairs[0], chosen}) print(10 * it.a + it.b);",
    );
    assert_eq!(printed(&text), [21, 43, 65]);
}

#[test]
fn pointers_read_and_write_l1_at_their_width() {
    let text = in_main(
        "auto* words = reinterpret_cast<volatile tt_l1_ptr uint32_t*>(get_write_ptr(0));
        volatile tt_l1_ptr int8_t* bytes = (volatile tt_l1_ptr int8_t*)words;
        words[1] = 0x1234fe01;
        print(bytes[5]);
        uint16_t* halves = (uint16_t*)&words[1];
        *halves++ += 0x200;
        print(*halves); print(words[1]); print(words[1]++); print(*(1 + words));
        print((uint32_t)(words + 3)); print(halves - (uint16_t*)words);
        print(words < words + 1); print(!words); print(words != nullptr);",
    );
    assert_eq!(
        printed(&text),
        [-2, 0x1234, 0x12340001, 0x12340001, 0x12340002, 0x100c, 3, 1, 0, 1]
    );
}

#[test]
fn the_host_may_set_a_constant() {
    let text =
        in_main("constexpr uint8_t kBlock = 8, kPages = 2 * kBlock, kSame = 1; print(kPages);");
    let constants = [("kBlock".to_owned(), 3), ("kSame".to_owned(), 1), ("kAbsent".to_owned(), 1)];
    let target = Target { constants: &constants, ..MOVER };
    assert_eq!(printed_on(&text, target, &[]), [6]);
    let kernel = build(&text, target).unwrap();
    assert_eq!(kernel.overridden, ["kBlock", "kSame"]);
    let notes: Vec<_> = kernel.remarks.iter().map(|it| it.message.as_str()).collect();
    assert_eq!(notes, ["`kBlock` is 3 in this run, not 8"]);
    let too_large = Target { constants: &[("kBlock".to_owned(), 256)], ..MOVER };
    assert_eq!(build(&text, too_large).unwrap_err().code, "bad-constant");
}

#[test]
fn an_include_is_found_beside_its_includer() {
    let sources = Sources::from_iter([
        (
            "a/main.cpp",
            "#include \"../b/one.h\"\n#include \"../b/two.h\"\nvoid kernel_main() { cb_pop_front(kTwo, 1); }",
        ),
        ("a/two.h", "#error the wrong one"),
        ("b/one.h", "#include \"two.h\""),
        ("b/two.h", "#ifndef TWO_H\n#define TWO_H\nconstexpr int kTwo = 2;\n#endif"),
    ]);
    let kernel = compile(&sources, "a/main.cpp", MOVER).unwrap();
    assert_eq!(run(&kernel, &[]).0, [Call::PopFront { buffer: 2, pages: 1 }]);
}

#[test]
fn a_waiting_thread_stands_at_its_line() {
    let text = "void wait(uint32_t pages) {\n  cb_wait_front(0,\n pages);\n}\nvoid kernel_main() {\n  wait(2);\n}";
    let kernel = build(text, MOVER).unwrap();
    let mut thread = Thread::new(&kernel);
    thread.resume(&kernel, 100);
    assert_eq!(sources(text).line(thread.span(&kernel)), 2);
    let listing: Vec<_> = kernel.listing().map(|it| (it.0, sources(text).line(it.1))).collect();
    let wanted = [("0    r0 = 2", 6), ("1    cb_wait_front(0, r0)", 2), ("2    end", 7)];
    assert_eq!(listing, wanted.map(|(text, line)| (text.to_owned(), line)));
}

#[test]
fn a_header_gives_its_integer_constants() {
    let text =
        "constexpr int kA = -1, kB[] = {1}; enum { kC = kA + 3 }; const uint8_t kD = 4; int e;";
    let found = constants(&sources(text), "kernels/main.cpp", MOVER).unwrap();
    assert_eq!(found, [("kA", -1), ("kC", 2), ("kD", 4)].map(|it| (it.0.to_owned(), it.1)).into());
}
