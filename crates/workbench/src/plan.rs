//! What stays the same throughout a run, as plain data.

use fabricscope_fabric::Costs;
use fabricscope_isa::{CAPACITY, Condition, Image, Kernel, MEMORY_WORDS, Op};
use fabricscope_model::{KernelInfo, Listing, MemoryRegion, Plan, SymbolInfo};
use fabricscope_source::Sources;

pub fn describe(image: &Image, costs: &Costs, sources: &Sources, is_vast: bool) -> Plan {
    let symbols = image.symbols.iter().map(|symbol| SymbolInfo {
        name: symbol.name.clone(),
        scalar: symbol.scalar,
        shape: symbol.shape.clone(),
        pes: symbol.pe_count() as u32,
        kernel: symbol.pes().next().and_then(|pe| image.tile(pe)?.kernel).unwrap_or_default(),
    });
    Plan {
        area: image.area,
        is_vast,
        tiles: image.tiles.clone(),
        tile_indices: image.tile_indices.clone(),
        kernels: image.kernels.iter().map(kernel).collect(),
        colors: image.colors.clone(),
        symbols: symbols.collect(),
        files: sources.names().map(str::to_owned).collect(),
        lane_depth: costs.lane_depth,
        startup: costs.startup,
        hop_cycles: costs.hop,
        capacity: CAPACITY,
        is_tensix: false,
    }
}

fn kernel(kernel: &Kernel) -> KernelInfo {
    let objects =
        kernel.objects.iter().filter(|it| it.words > 0 && u32::from(it.address.0) < MEMORY_WORDS);
    let memory = objects.map(|it| MemoryRegion {
        name: it.name.clone(),
        address: it.address.0,
        words: it.words,
        scalar: it.scalar,
    });
    let ends_step = |op: &Op| matches!(op, Op::Jump { when: Condition::ElementsLeft, .. });
    KernelInfo {
        name: kernel.name.clone(),
        budget: kernel.budget,
        doubles_queues: kernel.inputs.iter().any(|queue| queue.doubled),
        has_vector_steps: kernel.code.iter().any(|it| ends_step(&it.op)),
        memory: memory.collect(),
    }
}

/// Each kernel's queues have the colors of the first PE that runs it.
pub fn listings(image: &Image, sources: &Sources) -> Vec<Listing> {
    let each = (0..).zip(&image.kernels).map(|(index, kernel)| {
        let tile = image.tiles.iter().find(|tile| tile.kernel == Some(index));
        fabricscope_carbide::listing(kernel, tile, sources)
    });
    each.collect()
}

pub fn listing_text(image: &Image, sources: &Sources) -> String {
    let files: Vec<_> = sources.names().map(str::to_owned).collect();
    let texts: Vec<_> =
        listings(image, sources).iter().map(|it| it.display(&files).to_string()).collect();
    texts.join("\n")
}
