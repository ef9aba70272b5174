//! The diagnostics of one record.

use super::{Diagnostic, Locator, Severity, THIS_FILE};

/// The most diagnostics that one record lists.
const MAX_LISTED: usize = 100;

/// A capped list that still knows the worst thing it was told.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    listed: Vec<Diagnostic>,
    omitted: u64,
    worst: Option<Severity>,
    /// The first warning that moves were not read, if there was no room to list it.
    unlisted_unread: Option<Diagnostic>,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.listed.len() == MAX_LISTED && diagnostic.0.leaves_moves_unread {
            self.unlisted_unread.get_or_insert_with(|| diagnostic.clone());
        }
        self.push_with(diagnostic.severity(), || diagnostic);
    }

    /// Like [`push`](Self::push), but words the diagnostic only if it will be listed.
    pub fn push_with(&mut self, severity: Severity, make: impl FnOnce() -> Diagnostic) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(make());
        } else {
            self.omitted += 1;
            // The reason for a verdict is always listed.
            if Some(severity) > self.worst {
                self.listed[MAX_LISTED - 1] = make();
            }
        }
        self.worst = self.worst.max(Some(severity));
    }

    /// Takes over `other`'s diagnostics, each changed by `adapt`.
    pub fn absorb(&mut self, other: Diagnostics, adapt: impl Fn(Diagnostic) -> Diagnostic) {
        self.omitted += other.omitted;
        for diagnostic in other.listed {
            self.push(adapt(diagnostic));
        }
    }

    pub fn listed(&self) -> &[Diagnostic] {
        &self.listed
    }

    /// How many more there were than are listed.
    pub fn omitted(&self) -> u64 {
        self.omitted
    }

    pub fn worst(&self) -> Option<Severity> {
        self.worst
    }

    pub fn has_error(&self) -> bool {
        self.worst == Some(Severity::Error)
    }

    /// The first of those that are as bad as any.
    pub fn first_worst(&self) -> Option<&Diagnostic> {
        let is_worst = |listed: &&Diagnostic| Some(listed.severity()) == self.worst;
        self.listed.iter().find(is_worst)
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        if self.has_error() { self.first_worst() } else { None }
    }

    /// The first warning that the replay may not be the whole game.
    pub fn first_unread(&self) -> Option<&Diagnostic> {
        let mut all = self.listed.iter().chain(&self.unlisted_unread);
        all.find(|diagnostic| diagnostic.0.leaves_moves_unread)
    }

    /// Puts the file's name into help that quotes a command with [`THIS_FILE`] in it.
    pub fn name_file(&mut self, name: impl Fn() -> String) {
        for help in self.listed.iter_mut().filter_map(|diagnostic| diagnostic.0.help.as_mut()) {
            if help.contains(THIS_FILE) {
                *help = help.replace(THIS_FILE, &name());
            }
        }
    }

    /// Keeps AQA out of the words about another game. The numbers stay if the game `shares_codes`.
    pub fn leave_out_aqa(&mut self, shares_codes: bool) {
        for Diagnostic(details) in &mut self.listed {
            details.skeleton_prints_it = false;
            if !shares_codes {
                details.aqa_error = None;
            }
        }
    }

    /// Works out every line and column.
    pub fn locate(&mut self, locator: &mut Locator<'_>) {
        for diagnostic in &mut self.listed {
            locator.locate(diagnostic);
        }
    }
}
