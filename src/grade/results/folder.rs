//! The files of `--out-dir`, each under its path within that folder.

use std::io::{self, Cursor, Write};

use super::memory::Record;
use super::upload::Form;
use super::{GradeReport, feedback, gradebook, html, json};
use crate::grade::dialogue::File;
use crate::grade::spreadsheet::BYTE_ORDER_MARK;
use crate::io::owned::OwnedFolder;
use crate::text::names;

pub const GRADEBOOK: &str = "marks.csv";
pub const JSON: &str = "marks.json";
pub const CLASS_PAGE: &str = "class.html";
pub const STUDENTS: &str = "students";
pub const CORRECTIONS: &str = "teacher.csv";
pub const UPLOAD: &str = "upload.csv";
pub const BUNDLE: &str = "feedback.zip";
pub const MEMORY: &str = ".scoresheet-results";

/// The path of the file `name` in a student's `folder`.
pub fn student_file(folder: &str, name: &str) -> String {
    format!("{STUDENTS}/{folder}/{name}")
}

/// The paths that are known before the students who have these `folders` are graded: all but the saves.
pub fn fixed_paths(folders: &[String], has_a_form: bool) -> Vec<String> {
    let mut paths = Vec::from([GRADEBOOK, JSON, CLASS_PAGE, BUNDLE].map(str::to_owned));
    if has_a_form {
        paths.push(UPLOAD.to_owned());
    }
    paths.extend(folders.iter().map(|folder| student_file(folder, feedback::PAGE)));
    paths
}

/// Every file but the teacher's own. There is one of the `records` for each submission of the `report`.
pub fn files(
    report: &GradeReport,
    records: &[Record],
    form: Option<&Form>,
    existing: &OwnedFolder,
) -> io::Result<Vec<File>> {
    let (mut files, mut bundled) = (Vec::new(), Vec::new());
    for (submission, record) in report.submissions.iter().zip(records) {
        let is_reserved = |name: &str| existing.is_users(&student_file(&record.folder, name));
        let mut own = feedback::files(report, submission, &is_reserved);
        // A record that was made from `marks.json` cannot make the saves again.
        if record.is_from_json {
            let earlier = existing.read_all_in(&student_file(&record.folder, ""));
            let earlier = earlier.into_iter().map(|(name, bytes)| File { name, bytes });
            own = with_earlier(own, earlier.collect(), record.keeps_its_page);
        }
        let prefix = bundle_prefix(record, records, form);
        for File { name, bytes } in own {
            bundled.push(File { name: format!("{prefix}{name}"), bytes: bytes.clone() });
            files.push(File { name: student_file(&record.folder, &name), bytes });
        }
    }
    let pages = Vec::from_iter(records.iter().map(|it| student_file(&it.folder, feedback::PAGE)));
    let mut top = vec![
        (CLASS_PAGE, html::render(report, Some(&pages))),
        (JSON, json::render(report)),
        (GRADEBOOK, BYTE_ORDER_MARK.to_owned() + &gradebook::render(report)),
    ];
    top.extend(form.map(|form| (UPLOAD, form.filled_in(&report.submissions))));
    files.extend(
        top.into_iter().map(|(name, text)| File { name: name.to_owned(), bytes: text.into() }),
    );
    files.push(File { name: BUNDLE.to_owned(), bytes: zipped(&bundled)? });
    Ok(files)
}

/// The `new` files and the `earlier` ones together. Of two that share a name, one is dropped.
fn with_earlier(new: Vec<File>, earlier: Vec<File>, prefers_earlier: bool) -> Vec<File> {
    let (mut all, others) = if prefers_earlier { (earlier, new) } else { (new, earlier) };
    for file in others {
        if all.iter().all(|known| known.name != file.name) {
            all.push(file);
        }
    }
    all
}

/// What stands before the names of a student's files in the zip. Moodle reads their number from it.
fn bundle_prefix(record: &Record, all: &[Record], form: Option<&Form>) -> String {
    let prefix = &record.origin.moodle_prefix;
    // A group's hand-in does not say which member a page is for.
    let sharing = all.iter().filter(|other| other.origin.moodle_prefix == *prefix).count();
    let own = if sharing == 1 { prefix.as_ref() } else { None };
    match (own, form.and_then(|form| form.participant(record.name()))) {
        (Some(prefix), None) => prefix.clone(),
        (Some(prefix), Some(number)) if prefix.split('_').nth(1) == Some(number) => prefix.clone(),
        (_, Some(number)) => {
            let name = names::portable(record.name()).replace('_', " ");
            format!("{name}_{number}_assignsubmission_file_/")
        }
        (None, None) => format!("{}/", record.folder),
    }
}

fn zipped(files: &[File]) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.name.as_str(), zip::write::SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
