//! What the teacher is told at the terminal about the folder of results.

use std::path::Path;

use crate::grade::Digest;
use crate::grade::results::GradeReport;
use crate::grade::results::folder::{
    BUNDLE, CLASS_PAGE, CORRECTIONS, GRADEBOOK, JSON, STUDENTS, UPLOAD,
};
use crate::grade::results::memory::Record;
use crate::grade::results::upload::Form;
use crate::io::output;
use crate::text::escape;
use crate::text::phrase::{all_of, count};

pub fn warn(warning: &str) {
    output::tell(&format!("warning: {}", escape::terminal(warning)));
}

pub fn warn_of_outrun_corrections(report: &GradeReport) {
    for student in report.submissions.iter().filter(|it| it.has_outrun_a_correction()) {
        warn(&format!(
            "the work of {} has changed since you corrected it, and your correction stands; edit its row in {CORRECTIONS} once you have looked",
            student.name
        ));
    }
}

/// Names the students whose work was marked against something other than the `assignment` of this run.
pub fn warn_of_old_marks(records: &[Record], assignment: &Digest) {
    let with_work = records.iter().filter(|record| record.origin.has_work);
    let old =
        with_work.filter(|it| it.basis.as_ref().is_some_and(|it| it.assignment != *assignment));
    let names = Vec::from_iter(old.map(Record::name));
    if !names.is_empty() {
        warn(&format!(
            "the assignment or its flags have changed since we marked {}; give that work again to bring it up to date",
            all_of(names)
        ));
    }
}

/// Where everything is in `folder`, and what to do next. So many of its students are from `earlier` runs.
pub fn directions(
    folder: &Path,
    report: &GradeReport,
    earlier: usize,
    form: Option<&Form>,
) -> String {
    let [page, gradebook, json, students, corrections, upload, bundle] =
        [CLASS_PAGE, GRADEBOOK, JSON, STUDENTS, CORRECTIONS, UPLOAD, BUNDLE]
            .map(|name| folder.join(name).display().to_string());
    let mut lines =
        vec![format!("Open {page} first."), format!("The marks are in {gradebook} and {json}.")];
    if earlier > 0 {
        lines.push(format!("They also cover {} from before.", count(earlier, "student")));
    }
    let open: usize = report.submissions.iter().map(|it| it.parts_to_mark().len()).sum();
    lines.push(match open {
        0 => format!(
            "To change a mark or add a comment, write it in {corrections} and run this again."
        ),
        _ => format!(
            "You have {} to give. Write in {corrections}, and run this again.",
            count(open, "mark")
        ),
    });
    lines.push(format!(
        "Each student's feedback is in a folder of their own under {students}, and in {bundle}."
    ));
    if let Some(form) = form {
        lines.push(format!(
            "{upload} is ready to import, with the marks under `{}`.",
            form.heading()
        ));
    }
    escape::terminal_lines(&lines.join("\n"))
}
