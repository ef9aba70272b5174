//! The reports of `grade`.
//!
//! Ada's marks come here with the rest of the class's, and go three ways.
//!
//! 1. `report` makes her part of the [`GradeReport`], and leaves out what hidden checks found. All
//!    else is drawn from that report alone, so no format can give more away.
//! 2. One of the [`FORMATS`] writes the report for the teacher. In `text` and `html`, her faults are
//!    set beside her classmates' by `overview`.
//! 3. With `--out-dir`, `folder` lays out the class's files and a folder of her own. That holds her
//!    `feedback`: a page in a student's words, and the saves that show her faults.
//!
//! The `sheet` comes before any marks, and is drawn from the assignment. Nothing here writes a file.

mod feedback;
pub mod folder;
pub mod github;
mod gradebook;
mod gradescope;
mod html;
mod json;
mod junit;
mod overview;
mod report;
pub mod sheet;
pub mod text;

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
    GradeFormat { name: "html", render: |report| html::render(report, &[]) },
];
