//! Reads what a program prints, without saying whether it is right.
//!
//! From the `tokens` of several outputs, `lattice` learns a [`Layout`], which then finds each
//! [`Board`]. Of the `questions`, only a pause is known by its words. [`Names`] tells which side a
//! line speaks of.

mod board;
pub mod lattice;
mod layout;
mod names;
pub mod questions;
mod tokens;

use std::collections::BTreeMap;

pub use board::Board;
pub use layout::{Layout, Page};
pub use names::{Names, has_the_word_o};

/// Output beyond this many lines, or this many bytes of one, is a flood.
pub const MAX_LINES: usize = 400;
pub const MAX_LINE_BYTES: usize = 1000;

/// The item that comes most often.
pub fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}
