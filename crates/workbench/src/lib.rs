//! The facade: build, run, seek and ask.
