//! Lesson folders: rows, prose, steps and variants.
