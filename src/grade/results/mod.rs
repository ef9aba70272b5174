//! The reports of `grade`.
//!
//! `json` makes a [`GradeReport`] of the marks, leaving out what is hidden. Every other format is
//! drawn from that report alone. `overview` finds what the class has in common, for the teacher's
//! `text` and `html`. `folder` lays out `--out-dir`, with each student's `feedback`. The `sheet`
//! comes before any marks, and is drawn from the assignment.

mod feedback;
pub mod folder;
pub mod github;
mod gradebook;
mod gradescope;
mod html;
pub mod json;
mod junit;
mod overview;
pub mod sheet;
pub mod text;

pub use json::GradeReport;

use crate::text::escape;

/// A value of `grade --format`, and what writes that report.
pub type GradeFormat = (&'static str, fn(&GradeReport) -> String);

pub const FORMATS: &[GradeFormat] = &[
    ("text", text::render),
    ("json", |report| escape::to_json(report) + "\n"),
    ("csv", gradebook::render),
    ("junit", junit::render),
    ("github", github::render),
    ("gradescope", gradescope::render),
    ("html", |report| html::render(report, &[])),
];
