//! The reports of `grade`, and the folder of results.
//!
//! Ada's marks come here, and go through these steps.
//!
//! 1. `report` makes a [`SubmissionReport`] of them, and leaves out what hidden checks found. All
//!    else is drawn from such reports alone, so no format can give more away.
//! 2. With `--out-dir`, the folder's `memory` keeps that report for later runs, and the teacher's
//!    `corrections` are laid over it.
//! 3. It joins her classmates' in the [`GradeReport`], where `code` finds her own lines and any copies.
//! 4. One of the [`FORMATS`] writes that for the teacher. In `text` and `html`, her faults are set
//!    beside her classmates' by `overview`.
//! 5. `folder` lays out the class's files, the `upload` for the platform, and a folder of her own.
//!    That holds her `feedback`: a page in a student's words, and the saves that show her faults.
//!
//! The `sheet` comes before any marks, and is drawn from the assignment.

mod code;
pub mod corrections;
mod feedback;
pub mod folder;
pub mod github;
mod gradebook;
mod gradescope;
mod html;
mod json;
mod junit;
pub mod memory;
mod overview;
mod report;
pub mod sheet;
pub mod text;
pub mod upload;

pub use report::{GradeReport, SubmissionReport};

/// A value of `grade --format`, and what writes that report.
pub struct GradeFormat {
    pub name: &'static str,
    pub render: fn(&GradeReport) -> String,
}

pub const FORMATS: &[GradeFormat] = &[
    GradeFormat { name: "text", render: text::render },
    GradeFormat { name: "json", render: json::render },
    GradeFormat { name: "csv", render: gradebook::render },
    GradeFormat { name: "junit", render: junit::render },
    GradeFormat { name: "github", render: github::render },
    GradeFormat { name: "gradescope", render: gradescope::render },
    GradeFormat { name: "html", render: |report| html::render(report, None) },
];
