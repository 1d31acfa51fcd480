#![allow(dead_code)]
use crate::checked::{FunctionId, Program, VariableId};
use crate::checker::Builtin;
use fabricscope_number::Scalar;
use std::collections::BTreeMap;

/// A symbol of the layout, as the map lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostSymbol {
    pub name: String,
    pub scalar: Scalar,
    pub dims: Vec<u64>,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Fill,
    Check,
}
impl Part {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Check => "check",
        }
    }
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    pub symbol: usize,
    pub is_initial: bool,
}
pub(crate) struct Code {
    pub program: Program,
    pub builtins: BTreeMap<FunctionId, Builtin>,
    pub uses: Vec<(SymbolUse, VariableId)>,
}
