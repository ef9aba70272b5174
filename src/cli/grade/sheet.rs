//! `grade --sheet`.

use std::path::Path;

use anyhow::{Result, bail};

use crate::grade::assignment::{Assignment, Document};
use crate::grade::results::sheet::Sheet;
use crate::text::escape::shell_word;

/// The sheet for an `assignment` that the teacher has called `name`, with these `--rules`.
pub fn of(assignment: &Assignment, name: &Path, documents: &[Document], rules: &[String]) -> Sheet {
    let mut arguments = if name.as_os_str() == "all" {
        "all".to_owned()
    } else {
        let names = documents.iter().map(|it| file_name(it).unwrap_or(it.label.clone()));
        shell_word(&Vec::from_iter(names).join(","))
    };
    for rules in rules {
        arguments += &format!(" --rules {}", shell_word(rules));
    }
    let files: Vec<String> = documents.iter().filter_map(file_name).collect();
    Sheet::new(assignment, &arguments, &files)
}

pub fn render(sheet: &Sheet, format: &str) -> Result<String> {
    match format {
        "text" => Ok(sheet.text()),
        "html" => Ok(sheet.to_string()),
        _ => bail!("`--sheet` is written as `text` or `html`, and not as `{format}`"),
    }
}

/// A student has the assignment's file, if at all, under its bare name.
fn file_name(document: &Document) -> Option<String> {
    Some(document.path.as_ref()?.file_name()?.to_string_lossy().into_owned())
}
