//! The cycle-level simulator of routers and cores.
