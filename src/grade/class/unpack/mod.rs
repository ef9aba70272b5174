//! Copies or unpacks work into a folder of ours, within limits, and leaves out what no program needs.
//!
//! `download` unpacks a class's archive, and `student` copies one hand-in. Both write to a
//! `destination`, which keeps the count. `tidy` then finds the work in a student's copy.

mod destination;
mod download;
mod student;
mod tidy;

pub use download::unpack_class;
pub use student::{Copied, copy_handin};

use super::is_clutter;
use crate::text::pattern;

/// What one student's files may come to.
const MAX_STUDENT_BYTES: u64 = 64 << 20;
/// An archive inside another has to be written out, with any video in it.
const MAX_ARCHIVE_BYTES: u64 = 2 << 30;
/// A file up to this size is never left out for its size.
const SMALL_BYTES: u64 = 1 << 20;
/// Folders that tools fill and that no program of a student's reads.
const GENERATED: &[&str] = &["node_modules", "venv", "site-packages", "obj", "target"];

fn is_passed_over(name: &str) -> bool {
    is_clutter(name) || GENERATED.contains(&name)
}

/// Whether it is a video, a sound, a picture or a document of which we need only the name.
fn is_large_media(name: &str, size: u64) -> bool {
    let media = pattern!(
        r"(?i)\.(mp4|m4[av]|mov|mkv|avi|webm|wmv|mp3|wav|gif|png|jpe?g|heic|bmp|pdf|docx|pptx)$"
    );
    size > SMALL_BYTES && media.is_match(name)
}
