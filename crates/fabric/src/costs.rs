use fabricscope_isa::{Compute, Operand, Operation};
use fabricscope_number::{BinaryOp, Scalar};

/// Every latency, depth and instruction cost, in cycles unless named otherwise.
///
/// Each is either *published* by the hardware's makers, *inferred* from what they publish, or
/// *fitted* so that published cycle counts of whole programs come out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    /// From entering one router to leaving it, at most 16. Published.
    pub hop: u8,
    /// The wavelets that a router holds for each color. Fitted.
    pub lane_depth: u8,
    /// From leaving the router to being readable in the core, at most 16. Fitted.
    pub router_to_core: u8,
    /// Before the first instruction. Fitted.
    pub startup: u32,

    /// A scalar instruction on registers. Inferred.
    pub scalar: u32,
    /// Added for each operand of a scalar instruction that is in memory. Fitted.
    pub memory_operand: u32,
    /// Added for a division or a remainder. A guess: no published figure has one.
    pub divide: u32,
    /// The pipeline's refill after a jump is taken, which microthreads can use. Fitted.
    pub jump_bubble: u32,

    /// Starting a vector instruction: the pipeline's depth. Published.
    pub vector_start: u32,
    /// The same straight after another vector instruction, whose end it overlaps. Fitted.
    pub vector_restart: u32,
    /// The same in a vector-step loop, whose descriptors stay loaded. Fitted.
    pub step_start: u32,
    /// The 16-bit words that a vector instruction handles a cycle. Two sources in memory halve it.
    /// Published.
    pub datapath_words: u32,
    /// The `sp` products a cycle. Inferred.
    pub sp_products: u32,
    /// The wavelets that one turn in the pipeline moves to or from a queue. Fitted.
    pub wavelets_per_turn: u32,

    /// Starting a microthread. Fitted.
    pub launch: u32,
    /// From a microthread's last element to its signal. Fitted.
    pub microthread_end: u32,
    /// Starting a task that is not a handler. Fitted.
    pub task_start: u32,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            hop: 2,
            lane_depth: 4,
            router_to_core: 2,
            startup: 40,
            scalar: 1,
            memory_operand: 1,
            divide: 11,
            jump_bubble: 2,
            vector_start: 3,
            vector_restart: 2,
            step_start: 1,
            datapath_words: 8,
            sp_products: 1,
            wavelets_per_turn: 3,
            launch: 4,
            microthread_end: 3,
            task_start: 4,
        }
    }
}

impl Costs {
    pub(crate) fn scalar_cycles(&self, compute: &Compute) -> u32 {
        let in_memory = compute.operands().filter(|(operand, _)| operand.is_memory()).count();
        let divides =
            matches!(compute.operation, Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder));
        self.scalar + self.memory_operand * in_memory as u32 + if divides { self.divide } else { 0 }
    }

    /// The elements that a vector instruction handles in one turn in the pipeline.
    pub(crate) fn elements_per_turn(&self, compute: &Compute) -> u32 {
        // Inferred: a sum into one place needs each result for the next.
        if let Operand::Memory(target) = &compute.destination
            && target.dims.last().is_some_and(|dim| dim.stride == 0 && dim.count > 1)
            && compute.sources.contains(&compute.destination)
        {
            return 1;
        }
        let words = compute.ty.words().max(compute.result().words());
        let memory_sources = compute.sources.iter().filter(|source| source.is_memory()).count();
        let mut elements = self.datapath_words / words / if memory_sources > 1 { 2 } else { 1 };
        let multiplies = matches!(
            compute.operation,
            Operation::MultiplyAdd | Operation::Binary(BinaryOp::Multiply)
        );
        if multiplies && compute.ty == Scalar::Sp {
            elements = elements.min(self.sp_products);
        }
        if compute.is_transfer() {
            elements = elements.min(self.wavelets_per_turn * 2 / words);
        }
        elements.max(1)
    }
}
