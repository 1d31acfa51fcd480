//! Joins a layout and its kernels into an image.
