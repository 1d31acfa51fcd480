//! The Paint language: from source to regions, colors and rules.
