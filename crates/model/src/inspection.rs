//! What memory holds as a cycle begins.

use serde::{Deserialize, Serialize};

use crate::{Area, Cycle, Pe, Scalar, SourceLine};

/// The inside of one core.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub pe: Pe,
    pub cycle: Cycle,
    /// The variables in main memory, in the order declared.
    pub variables: Vec<Values>,
    /// Present while the core is in a vector-step loop that the hardware runs.
    pub step: Option<StepView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Values {
    pub name: String,
    /// A struct or union is a row of `u16` words.
    pub scalar: Scalar,
    /// Slowest first.
    pub shape: Vec<(String, u32)>,
    /// For [`Scalar::format`] and [`Scalar::float`].
    pub bits: Vec<u64>,
}

/// One step of a vector-step loop. Arrays are indices into [`Inspection::variables`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepView {
    pub line: SourceLine,
    /// The length of each of the loop's steps.
    pub lengths: Vec<u16>,
    /// An index into `lengths`.
    pub present: usize,
    /// The line of the instruction in hand, and the lanes that it has done.
    pub statement: SourceLine,
    pub lanes_done: u16,
    /// The vector flags that this step has set so far, from lane 0.
    pub flags: Vec<bool>,
    /// The arrays that the loop's index walks, each with its element for each lane of this step.
    pub arrays: Vec<(usize, Vec<i32>)>,
    /// The same for the scratch arrays, which start afresh in every step.
    pub scratch: Vec<(usize, Vec<i32>)>,
    pub cursors: Vec<CursorView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CursorView {
    pub array: usize,
    /// The element that it comes to next, which may lie outside the array.
    pub element: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldRequest {
    pub symbol: String,
    pub cycle: Cycle,
    /// The elements to leave out at each end of each PE's rows and columns, such as ghost cells.
    pub margin: u32,
    /// Leaves out the PEs beyond, so that those within get more of the picture.
    pub area: Option<Area>,
}

/// A symbol as one picture: each PE's array lies where the PE does, with its last dimension
/// across and the others upwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub request: FieldRequest,
    /// That of the values. It is before the request's where a vast fabric's were not kept.
    pub cycle: Cycle,
    /// The smallest rectangle around the symbol's PEs, within the request's.
    pub area: Area,
    /// The columns and rows that each PE has.
    pub block: (u32, u32),
    /// Those that are left out before them.
    pub margin: (u32, u32),
    /// A large field gives only one in so many of its columns and rows.
    pub sampling: u32,
    pub width: u32,
    /// Row by row from the bottom. A PE without the symbol has none.
    pub values: Vec<Option<f32>>,
}

/// With its `=`. A dimension without one is called `n0`, `n1` and so on, which its writer never saw.
pub fn written_label(label: &str, axis: usize) -> String {
    if label == format!("n{axis}") { String::new() } else { format!("{label}=") }
}

/// An element as a kernel would write it, such as `u[n=1][m=2]`, from its place in memory.
pub fn element_name(variable: &str, shape: &[(String, u32)], mut element: usize) -> String {
    let mut indices = String::new();
    for (axis, (label, extent)) in shape.iter().enumerate().rev() {
        let label = written_label(label, axis);
        indices.insert_str(0, &format!("[{label}{}]", element % *extent as usize));
        element /= *extent as usize;
    }
    format!("{variable}{indices}")
}
