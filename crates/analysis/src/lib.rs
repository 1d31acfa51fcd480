//! Verdicts, windows and time travel over any machine.
