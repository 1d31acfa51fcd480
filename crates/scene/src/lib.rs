//! Frames as lists of shapes.
