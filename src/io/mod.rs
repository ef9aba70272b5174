//! What the jobs share of the outside world.
//!
//! `output` replaces a file only once all of it is written. `ordered` spreads work over threads and
//! delivers it in order. `progress` draws the bar, and `cache` keeps a solver's tables between runs.
//! `archive` walks through zips and the like, and `ledger` knows the files that we wrote.
//! `owned` keeps our files apart from the user's in a folder that both write to.

pub mod archive;
pub mod cache;
pub mod ledger;
mod ordered;
pub mod output;
pub mod owned;
mod progress;

pub use ordered::{map_all, ordered_map};
pub use progress::Progress;
