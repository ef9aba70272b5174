//! What a hand-in holds, and whether the work may be in a part of it that we cannot read.

use std::collections::BTreeSet;
use std::path::Path;

use super::staged::Staged;
use super::{Handin, NoMark, file_name, layout};
use crate::grade::Grader;
use crate::grade::run::language::{FoundProgram, NoProgram};
use crate::grade::run::submission::stage;
use crate::text::{self, pattern};

/// One for each exercise of `all`, and some to spare.
const MAX_PROGRAMS: usize = 24;
/// Programs under more different names than this, numbers aside, are a class's.
const MAX_NAMES: usize = 8;
/// How many of the files that were left out are named.
const MAX_LEFT_OUT: usize = 3;

/// What was found in our copy of a hand-in, before any build changed it.
pub struct Contents {
    files: Vec<String>,
    /// A remark on each of the first files that are not in the copy.
    left_out: Vec<String>,
    /// Each different program once, the likeliest first.
    programs: Result<Vec<FoundProgram>, NoProgram>,
    /// There is no program, some check asks for a record, and it could read every file.
    is_only_text: bool,
}

/// What the checks made of all the programs and files of a hand-in.
#[derive(Clone, Copy, Default)]
pub struct Showing {
    /// Some check asked for a program.
    pub needs_a_program: bool,
    /// Some check did not find the program or file that it asked for.
    pub lacks_something: bool,
    /// There are results, and none shows an attempt.
    pub shows_nothing: bool,
}

impl Contents {
    /// Fails if the copy holds more than one student's work.
    pub fn of(staged: &Staged, handin: &Handin, grader: &Grader<'_>) -> Result<Self, NoMark> {
        let (copy, assignment) = (staged.copy(), grader.assignment);
        let files = stage::list(&copy.root);
        if layout::is_a_download(&copy.root, &files) {
            return Err(NoMark::IsADownload);
        }
        let mut programs = staged.programs(grader);
        if let Ok(all) = &mut programs {
            if assignment.has_own_commands() {
                all.truncate(1);
            } else {
                *all = each_once(std::mem::take(all), handin)?;
            }
        }

        let is_only_text = programs.is_err()
            && assignment.wants_records()
            && files.iter().all(|name| is_text(&copy.root.join(name)));
        let left_out = copy.left_out.iter().take(MAX_LEFT_OUT).map(ToString::to_string).collect();
        Ok(Self { files, left_out, programs, is_only_text })
    }

    /// What to mark. Without a program there is still one item, since checks may ask for files.
    pub fn programs(&self) -> Vec<Result<&FoundProgram, &NoProgram>> {
        match &self.programs {
            Ok(programs) => programs.iter().map(Ok).collect(),
            Err(reason) => vec![Err(reason)],
        }
    }

    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// Fails if a poor `showing` may be due to work that we could not read.
    pub fn ensure_all_was_seen(&self, showing: Showing, handin: &Handin) -> Result<(), NoMark> {
        let Showing { needs_a_program, lacks_something, shows_nothing } = showing;
        if !self.left_out.is_empty() && (lacks_something || shows_nothing) {
            let reason = NoMark::LeftOut(self.left_out.clone());
            return Err(if self.files.is_empty() { reason.with_hint_for(handin) } else { reason });
        }
        // A record may be in a document as well as a program may.
        if let Some(document) = self.document()
            && !needs_a_program
            && shows_nothing
        {
            return Err(NoMark::OnlyADocument(document.clone()));
        }
        // A student who has handed in nothing at all gets a zero.
        if !needs_a_program || self.files.is_empty() {
            return Ok(());
        }
        // So does the program of one who has handed in just the records that other checks ask for.
        let is_only_records = self.is_only_text && !shows_nothing;
        match (&self.programs, self.document()) {
            (Err(reason), _) if lacks_something && !is_only_records => {
                Err(NoMark::NoProgram(reason.clone()))
            }
            (Ok(_), Some(document)) if shows_nothing => {
                Err(NoMark::MayBeInDocument(document.clone()))
            }
            _ => Ok(()),
        }
    }

    fn document(&self) -> Option<&String> {
        self.files.iter().find(|name| is_a_document(name))
    }
}

/// `all` without its exact copies, unless there are too many programs for one student.
fn each_once(all: Vec<FoundProgram>, handin: &Handin) -> Result<Vec<FoundProgram>, NoMark> {
    let count = all.len();
    let (mut programs, mut names) = (Vec::<FoundProgram>::new(), BTreeSet::new());
    for found in all {
        let top = found.entry.origin.split(['/', '.']).next().unwrap_or_default();
        names.insert(top.replace(|c: char| !c.is_alphabetic(), ""));
        if !programs.iter().any(|known| known.is_same(&found)) {
            programs.push(found);
        }
        if programs.len() > MAX_PROGRAMS || (handin.is_named_alone && names.len() > MAX_NAMES) {
            return Err(NoMark::TooManyPrograms(count).with_hint_for(handin));
        }
    }
    Ok(programs)
}

/// Whether it is a document, a link, or a text that was typed into the platform.
pub fn is_a_document(name: &str) -> bool {
    let endings = pattern!(r"(?i)\.(docx?|odt|rtf|pages|pdf|html?|url|webloc|gdoc)$");
    endings.is_match(name) || name == layout::RECEIPT
}

/// Whether a check could have made anything of the file. What was too large to copy is empty.
fn is_text(path: &Path) -> bool {
    let Ok(bytes) = stage::read(path) else {
        return false;
    };
    let (text, _) = text::decode(&bytes, None);
    let is_a_link = pattern!(r"https?://").is_match(&text);
    !is_a_link
        && !is_a_document(&file_name(path))
        && !text.is_empty()
        && !text.contains('\0')
        && !text.starts_with("%PDF")
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_PROGRAM: Showing =
        Showing { needs_a_program: true, lacks_something: true, shows_nothing: true };

    fn without_a_program(files: &[&str], is_only_text: bool) -> Contents {
        let files = files.iter().map(ToString::to_string).collect();
        Contents { files, left_out: Vec::new(), programs: Err(NoProgram::Nothing), is_only_text }
    }

    fn no_mark(contents: &Contents, showing: Showing) -> Option<NoMark> {
        contents.ensure_all_was_seen(showing, &Handin::default()).err()
    }

    #[test]
    fn a_missing_program_is_a_zero_only_if_every_file_is_accounted_for() {
        let has_a_record = Showing { shows_nothing: false, ..NO_PROGRAM };
        assert!(no_mark(&without_a_program(&[], true), NO_PROGRAM).is_none());
        assert!(no_mark(&without_a_program(&["game.txt"], true), has_a_record).is_none());
        assert!(no_mark(&without_a_program(&["notes.txt"], true), NO_PROGRAM).is_some());
        assert!(no_mark(&without_a_program(&["game.txt", "a.png"], false), has_a_record).is_some());
    }

    #[test]
    fn a_file_that_was_left_out_matters_only_if_something_is_lacking() {
        let left_out = vec!["`work.rar` was left out".to_owned()];
        let contents = Contents { left_out, ..without_a_program(&["game.txt"], true) };
        assert!(no_mark(&contents, Showing::default()).is_none());
        assert!(matches!(no_mark(&contents, NO_PROGRAM), Some(NoMark::LeftOut(_))));
    }
}
