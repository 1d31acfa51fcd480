//! The page. It knows nothing of how a run is computed: a worker tells it.
//!
//! `state` holds what is shown and is changed only by a `Command`; `views` draws it; `page` ties
//! both to the browser's tab. Only `page` assumes that it has the document to itself.

mod address;
mod command;
mod on_demand;
mod page;
mod painter;
mod state;
mod views;
