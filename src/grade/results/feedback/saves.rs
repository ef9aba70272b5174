//! The saves that go beside a student's page.

use super::PAGE;
use crate::grade::dialogue::File;
use crate::grade::marking::Save;
use crate::text::names::{self, Names};
use crate::text::without_txt;

/// A save as the page offers it.
pub struct Download<'a> {
    pub save: &'a Save,
    pub name: String,
    /// What to type in order to load it.
    pub typed: Option<String>,
    /// It shows the failure only under the name that the program was given, which was not free.
    pub needs_renaming: bool,
}

/// The saves of one page, each under a name of its own.
pub struct Saves<'a> {
    is_reserved: &'a dyn Fn(&str) -> bool,
    names: Names,
    files: Vec<File>,
}

impl<'a> Saves<'a> {
    /// No save gets a name that `is_reserved`.
    pub fn new(is_reserved: &'a dyn Fn(&str) -> bool) -> Self {
        let mut names = Names::default();
        names.take(PAGE);
        Self { is_reserved, names, files: Vec::new() }
    }

    pub fn add<'s>(&mut self, save: &'s Save) -> Download<'s> {
        let (given, name) = (&save.file.name, self.store(&save.file));
        let typed = match &save.typed {
            Some(typed) if save.takes_any_name => {
                Some(typed.replacen(without_txt(given), without_txt(&name), 1))
            }
            typed => typed.clone(),
        };
        Download { save, typed, needs_renaming: name != *given && !save.takes_any_name, name }
    }

    pub fn into_files(self) -> Vec<File> {
        self.files
    }

    /// Keeps `file` unless it is there already, and returns the name that it has.
    fn store(&mut self, file: &File) -> String {
        let mut name = names::portable(&file.name);
        if self.files.contains(file) {
            return name;
        }
        let (stem, mut number) = (without_txt(&name).to_owned(), 1);
        while (self.is_reserved)(&name) || !self.names.take(&name) {
            number += 1;
            name = format!("{stem}{number}.txt");
        }
        self.files.push(File { name: name.clone(), bytes: file.bytes.clone() });
        name
    }
}
