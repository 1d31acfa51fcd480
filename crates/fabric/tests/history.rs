//! Checkpoints are small, stay within their budget, and lead back to the right states.

use std::collections::BTreeMap;
use std::sync::Arc;

use fabricscope_analysis::History;
use fabricscope_fabric::{Costs, Fabric};
use fabricscope_model::{Cycle, Machine};
use fabricscope_source::Sources;

/// Far enough for fifteen checkpoints.
const END: Cycle = Cycle(4_000_000);

/// One PE that keeps changing a twentieth of its memory.
fn counter() -> Fabric {
    let kernel = "
        sp counts[500], untouched[9500];
        u32 turns[1];
        main {
            ∀round in [0, 1000) {
                ∀i in [0, 500) counts[i] <+- 1.0;
                ∀j in [0, 1000) if (turns[0] < 5) turns[0] <+- 2; else turns[0] <- 0;
            }
        }";
    let sources =
        Sources::from_iter([("bench.paint", "code(tile() 'kernel [])"), ("kernel.w", kernel)]);
    let image = fabricscope_link::build(&sources, &BTreeMap::new(), &mut Vec::new()).unwrap();
    Fabric::new(Arc::new(image), Costs::default())
}

#[test]
fn memory_that_is_as_it_began_takes_no_room() {
    let (start, mut fabric) = (counter(), counter());
    fabric.run(Cycle(10_000), u64::MAX);
    assert!(start.footprint() > 40_000);
    assert!((2_000..6_000).contains(&fabric.pack(&start).1));
}

#[test]
fn any_cycle_can_be_had_under_any_budget() {
    let mut fabric = counter();
    let cycles = [7, END.0 / 3, END.0 / 2, END.0 - 1].map(Cycle);
    let wanted = cycles.map(|cycle| {
        fabric.run(cycle, u64::MAX);
        fabric.state_hash()
    });
    for room in [0, 15_000, 1_000_000] {
        let mut history = History::new(counter());
        history.keep_from_here(counter().footprint() + room);
        history.advance(END, u64::MAX);
        let bytes = history.checkpoint_bytes();
        assert!((room.min(1)..=room).contains(&bytes), "{bytes} of {room} bytes");
        for (&cycle, hash) in cycles.iter().zip(wanted).rev() {
            assert_eq!(history.at(cycle).unwrap().state_hash(), hash, "{cycle} in {room} bytes");
        }
    }
}
