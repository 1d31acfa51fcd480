//! Random kernels leave the same memory in the untimed evaluator and on the simulated core.

mod generator;
mod walks;

use std::collections::BTreeMap;
use std::sync::Arc;

use fabricscope_fabric::{Costs, Fabric};
use fabricscope_isa::{Image, Length, Op};
use fabricscope_model::{Cycle, Machine};
use fabricscope_source::Sources;
use fabricscope_tungsten::checked::SocketId;
use fabricscope_tungsten::{Evaluator, Status};

use crate::generator::{SOCKETS, kernel};

const KERNELS: u64 = 400;

/// Each socket leads back to itself.
const LAYOUT: &str = "
    let c0 = color()  let c1 = color()  let c2 = color()
    let pe = paint(paint(paint(tile() c0 [C>C]) c1 [C>C]) c2 [C>C])
    code(pe 'kernel [s0:c0 s1:c1 s2:c2])";

fn evaluated(sources: &Sources) -> Vec<u16> {
    let checked =
        fabricscope_tungsten::check(sources, sources.find("kernel.w").unwrap(), &BTreeMap::new());
    let mut evaluator = Evaluator::new(&checked.program.unwrap());
    (0..SOCKETS).map(SocketId).for_each(|socket| evaluator.loop_back(socket, socket));
    assert_eq!(evaluator.run(u64::MAX), Status::Finished);
    evaluator.memory().to_vec()
}

/// Returns the image, so that the caller can see what was covered.
fn compare(seed: u64) -> Arc<Image> {
    let text = kernel(seed);
    let sources = Sources::from_iter([("bench.paint", LAYOUT), ("kernel.w", &text)]);
    let mut diagnostics = Vec::new();
    let image = fabricscope_link::build(&sources, &BTreeMap::new(), &mut diagnostics);
    let located: Vec<_> = diagnostics.iter().map(|it| it.locate(&sources)).collect();
    let image = Arc::new(image.unwrap_or_else(|| panic!("seed {seed}: {located:#?}\n{text}")));

    let mut fabric = Fabric::new(image.clone(), Costs::default());
    fabric.run(Cycle::LIMIT, u64::MAX);
    assert_eq!(fabric.waiters(), [], "seed {seed} is stuck:\n{text}");
    assert_eq!(fabric.warnings().next(), None, "seed {seed}:\n{text}");
    let mut plain = Fabric::plain(image.clone(), Costs::default());
    while plain.cycle() < fabric.cycle() {
        plain.wake_all();
        plain.run(plain.cycle() + 1, u64::MAX);
    }
    assert_eq!(fabric.state_hash(), plain.state_hash(), "seed {seed}:\n{text}");
    let wanted = evaluated(&sources);
    for symbol in &image.symbols {
        let wanted = &wanted[usize::from(symbol.address.0)..][..symbol.words_per_pe()];
        assert_eq!(fabric.read(symbol), wanted, "`{}` for seed {seed}:\n{text}", symbol.name);
    }
    image
}

#[test]
fn the_core_agrees_with_the_evaluator() {
    let [mut vectors, mut counted, mut launches, mut jumps, mut spills] = [0; 5];
    let [mut predicated, mut cursors] = [0; 2];
    for image in (0..KERNELS).map(compare) {
        let kernel = &image.kernels[0];
        spills +=
            u64::from(kernel.objects.iter().any(|it| it.name == "__frame_slots" && it.words > 0));
        for instruction in &kernel.code {
            match &instruction.op {
                Op::Compute(compute) => {
                    vectors += u64::from(matches!(compute.length, Length::Fixed(_)));
                    counted += u64::from(matches!(compute.length, Length::Counted { .. }));
                    predicated += u64::from(compute.only_where.is_some());
                    cursors += u64::from(compute.destination.cursor().is_some());
                    launches += u64::from(compute.launch.is_some());
                }
                Op::Jump { .. } => jumps += 1,
                _ => {}
            }
        }
    }
    let covered = [vectors, counted, launches, jumps, spills, predicated, cursors];
    assert!(covered.iter().all(|&count| count > KERNELS / 4), "too tame: {covered:?}");
}
