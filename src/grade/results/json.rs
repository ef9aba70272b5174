//! The JSON report, which is the [`GradeReport`] as it stands.

use super::GradeReport;
use crate::text::escape;

pub fn render(report: &GradeReport) -> String {
    escape::to_json(report) + "\n"
}
