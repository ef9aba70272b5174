//! The files of `--out-dir`, each under its path within that folder.

use super::{GradeReport, feedback, gradebook, html, json};
use crate::grade::dialogue::File;
use crate::text::names::{self, Names};

pub const GRADEBOOK: &str = "marks.csv";
pub const JSON: &str = "marks.json";
pub const CLASS_PAGE: &str = "class.html";
pub const STUDENTS: &str = "students";

/// Without it, Excel reads a CSV file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The folder of each student, as `students/NAME`.
pub fn student_folders(students: &[&str]) -> Vec<String> {
    let mut taken = Names::default();
    // A name that needs no change must not lose its folder to one that does.
    let kept: Vec<bool> =
        students.iter().map(|name| names::portable(name) == *name && taken.take(name)).collect();
    let mut folders = Vec::new();
    for (&name, is_kept) in students.iter().zip(kept) {
        let name = if is_kept { name.to_owned() } else { taken.unique(&names::portable(name)) };
        folders.push(within(STUDENTS, &name));
    }
    folders
}

fn within(folder: &str, name: &str) -> String {
    format!("{folder}/{name}")
}

fn pages(folders: &[String]) -> Vec<String> {
    folders.iter().map(|folder| within(folder, feedback::PAGE)).collect()
}

/// The paths that are known before anything is graded, which is all but the saves.
pub fn fixed_paths(folders: &[String]) -> Vec<String> {
    let top = [GRADEBOOK, JSON, CLASS_PAGE].map(str::to_owned);
    top.into_iter().chain(pages(folders)).collect()
}

/// Every file, given each submission's folder. No save gets a path that `is_reserved`.
pub fn files(
    report: &GradeReport,
    folders: &[String],
    is_reserved: &dyn Fn(&str) -> bool,
) -> Vec<File> {
    let mut files = Vec::new();
    for (submission, folder) in report.submissions.iter().zip(folders) {
        let own = feedback::files(report, submission, &|name| is_reserved(&within(folder, name)));
        files.extend(own.into_iter().map(|file| File { name: within(folder, &file.name), ..file }));
    }
    let top = [
        (CLASS_PAGE, html::render(report, &pages(folders))),
        (JSON, json::render(report)),
        (GRADEBOOK, BYTE_ORDER_MARK.to_owned() + &gradebook::render(report)),
    ];
    files.extend(top.map(|(name, text)| File { name: name.to_owned(), bytes: text.into() }));
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_student_has_a_folder_of_their_own() {
        let folders = super::student_folders(&["a/b", "a_b", "Ada", "ada", "ada (2)", "..", "."]);
        let names = ["a_b (2)", "a_b", "Ada", "ada (3)", "ada (2)", "_", "_ (2)"];
        assert_eq!(folders, names.map(|name| format!("students/{name}")));
    }
}
