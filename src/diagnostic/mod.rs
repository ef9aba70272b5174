//! A finding about a record: its code, its words and its place.
//!
//! A [`Code`] from `codes`, or from a game, makes a [`Diagnostic`] that points at a slice of the
//! input. A record's are kept in a `list`, and `place` later turns slices into lines and columns.

pub mod codes;
mod list;
mod place;

pub use list::Diagnostics;
pub use place::{Excerpt, Locator, Spot};

use place::Place;

/// Stands for the record's file in a command that help suggests, since a reader does not know its name.
pub const THIS_FILE: &str = "<FILE>";

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something worth knowing about a sound record.
    Note,
    /// Something suspect, which makes the record invalid only under `strict`.
    Warning,
    /// The record is invalid.
    Error,
}

impl Severity {
    /// `error`, `warning` or `note`, as the reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A kind of diagnostic, with its `explain` page.
#[derive(Debug)]
pub struct Code {
    pub name: &'static str,
    /// The usual severity; one diagnostic may override it.
    pub severity: Severity,
    /// The number that AQA's skeleton program prints for this fault.
    pub aqa_error: Option<u8>,
    /// One line for the list of codes.
    pub summary: &'static str,
    pub explanation: &'static str,
    pub example: Example,
    pub fix: &'static str,
}

/// What provokes a [`Code`].
#[derive(Debug)]
pub enum Example {
    /// A file that `check` gives the code for. `explain` runs it, and so does a test.
    File(&'static str),
    /// A description, where no short file will do. The code then needs a test of its own.
    Described(&'static str),
}

/// Declares codes and lists them, after any shared ones in brackets, so that none can be left out.
macro_rules! declare_codes {
    ($list:ident $([$($shared:ident),*])?; $($item:ident: $severity:ident $name:literal {
        $(aqa_error: $number:literal,)? summary: $summary:literal, $($field:ident: $value:expr,)*
    })*) => {
        pub static $list: &[&$crate::diagnostic::Code] = &[$($(&$shared,)*)? $(&$item),*];
        $(pub static $item: $crate::diagnostic::Code = $crate::diagnostic::Code {
            name: $name,
            severity: $crate::diagnostic::Severity::$severity,
            // The first item is the number if one was given, and otherwise `None`.
            aqa_error: [$(Some($number),)? None][0],
            summary: $summary,
            $($field: $value,)*
        };)*
    };
}
pub(crate) use declare_codes;

impl Code {
    /// A diagnostic of this kind.
    pub fn says(&'static self, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details {
            code: self,
            severity: self.severity,
            aqa_error: self.aqa_error,
            skeleton_prints_it: is_always_printed(self.aqa_error),
            leaves_moves_unread: false,
            message: message.into(),
            label: None,
            help: None,
            ply: None,
            cell: None,
            place: Place::Nowhere,
        }))
    }
}

/// Error 4 covers every fault of a save, and the skeleton loads many of those without a word.
fn is_always_printed(aqa_error: Option<u8>) -> bool {
    aqa_error != Some(4)
}

/// An error, a warning or a note about a record.
///
/// ```
/// let verdicts = scoresheet::check(b"a9 5 0\n", &scoresheet::Options::new());
/// let fault = &verdicts[0].diagnostics()[0];
/// assert_eq!(fault.code(), "illegal-destination");
/// assert_eq!(fault.severity(), scoresheet::Severity::Error);
/// assert_eq!(fault.aqa_error(), Some(2));
/// assert_eq!((fault.line(), fault.column(), fault.ply()), (Some(1), Some(4), Some(1)));
/// assert!(fault.message().starts_with("a9 cannot move to row 5, column 0"));
/// assert!(fault.help().is_some_and(|help| help.contains("3 0")));
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: &'static Code,
    severity: Severity,
    aqa_error: Option<u8>,
    skeleton_prints_it: bool,
    leaves_moves_unread: bool,
    message: String,
    label: Option<String>,
    help: Option<String>,
    ply: Option<usize>,
    /// The index of the board's cell on which the faulty move was made.
    cell: Option<usize>,
    place: Place,
}

impl Diagnostic {
    /// The stable code, such as `illegal-destination`.
    pub fn code(&self) -> &'static str {
        self.0.code.name
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The error number, 1 to 4, under which AQA's skeleton program has faults of this kind.
    /// Every fault of a Dame position is 4, even one that the skeleton does not notice.
    pub fn aqa_error(&self) -> Option<u8> {
        self.0.aqa_error
    }

    /// What is wrong and why. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do instead.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> Option<u64> {
        self.excerpt().map(|excerpt| excerpt.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.excerpt().map(|excerpt| excerpt.column)
    }

    /// The move that this is about, from 1.
    pub fn ply(&self) -> Option<usize> {
        self.0.ply
    }

    /// The number that the skeleton would really print for this input.
    pub(crate) fn printed_aqa_error(&self) -> Option<u8> {
        if self.0.skeleton_prints_it { self.0.aqa_error } else { None }
    }

    pub(crate) fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        match &self.0.place {
            Place::Found(excerpt) => Some(excerpt),
            Place::Nowhere | Place::Slice(_) => None,
        }
    }

    /// The part of `whole` that this points at, until its line is worked out.
    pub(crate) fn slice_of<'a>(&self, whole: &'a str) -> Option<&'a str> {
        Some(&whole[self.0.place.range_in(whole)?])
    }

    /// Points at `slice`, a part of the text being read. Its line and column are worked out later.
    pub(crate) fn at(self, slice: &str) -> Self {
        self.at_spot(Spot::of(slice))
    }

    pub(crate) fn at_spot(mut self, spot: Spot) -> Self {
        self.0.place = Place::Slice(spot);
        self
    }

    /// Points at `slice`, unless this already points inside it.
    pub(crate) fn within(self, slice: &str) -> Self {
        if self.0.place.is_within(slice) { self } else { self.at(slice) }
    }

    /// Forgets the place, the label and the move, which belong to another text.
    pub(crate) fn without_place(mut self) -> Self {
        self.0.place = Place::Nowhere;
        self.0.label = None;
        self.0.ply = None;
        self
    }

    /// A few words to stand under the marked text.
    pub(crate) fn with_label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Adds a line of help.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        let help = help.into();
        self.0.help = Some(match self.0.help.take() {
            Some(earlier) => format!("{earlier}\n{help}"),
            None => help,
        });
        self
    }

    pub(crate) fn with_message(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn with_aqa_error(mut self, number: Option<u8>) -> Self {
        self.0.aqa_error = number;
        self.0.skeleton_prints_it = is_always_printed(number);
        self
    }

    /// Says whether the skeleton would print the AQA number for this very input.
    pub(crate) fn printed_by_skeleton(mut self, is_printed: bool) -> Self {
        self.0.skeleton_prints_it = is_printed;
        self
    }

    /// Makes this a warning that the replay may not be the whole of the game that was written.
    pub(crate) fn leaving_moves_unread(mut self) -> Self {
        self.0.leaves_moves_unread = true;
        self.with_severity(Severity::Warning)
    }

    pub(crate) fn cell(&self) -> Option<usize> {
        self.0.cell
    }

    pub(crate) fn on_cell(mut self, cell: Option<usize>) -> Self {
        self.0.cell = cell;
        self
    }

    pub(crate) fn with_ply(mut self, ply: usize) -> Self {
        self.0.ply = Some(ply);
        self
    }

    /// The lines that a player is shown for a refused answer, led by the skeleton's number if there is one.
    pub(crate) fn at_a_prompt(&self) -> String {
        let number = self.aqa_error().map(|number| format!("  {number}")).unwrap_or_default();
        let help =
            self.help().into_iter().flat_map(str::lines).map(|line| format!("  help: {line}\n"));
        let lines = format!("Error{number}: {}\n{}", self.message(), help.collect::<String>());
        crate::text::escape::terminal_lines(&lines)
    }

    pub(crate) fn is(&self, code: &Code) -> bool {
        self.code() == code.name
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}[{}]: {}", self.severity().name(), self.code(), self.message())
    }
}

impl std::error::Error for Diagnostic {}
