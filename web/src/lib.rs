//! The page and its demos. They know nothing of how a run is computed: a worker tells them.
//!
//! `state` holds what is shown and is changed only by a `Command`, and `views` draws it. The scripts
//! in `web/glue` drive both through a `Scope`, and do for them as a `Host` what only a browser can.

mod command;
mod host;
mod keys;
mod on_demand;
mod painter;
mod panes;
mod scope;
mod state;
mod views;
