//! The page of `check` and `replay`, and the parts that all pages share.
//!
//! Every page is one file, with its style and its script inside. A `stepper` is a game that the
//! script draws as a board with buttons; the script also sorts tables.

mod stepper;

use askama::Template;

pub use stepper::{Stepper, Trouble};

use super::{Report, View, diagnostic, numbered, summary};
use crate::diagnostic::Severity;
use crate::model::Verdict;
use crate::text::{escape, pattern};

pub const REPORT: Report = Report {
    name: "html",
    top: |tally, _| {
        Top {
            title: "scoresheet check",
            summary: summary(tally),
            invalid: tally.invalid,
            skipped: tally.skipped_paths.iter().cloned().chain(tally.unnamed_text()).collect(),
        }
        .to_string()
    },
    record,
    bottom: |_, _| Bottom.to_string(),
    totals_come_first: true,
    names_skipped: true,
    ..Report::BARE
};

/// No template, since its type annotations look like a template's braces.
pub const SCRIPT: &str = concat!(include_str!("stepper.js"), include_str!("sort.js"));

#[derive(Template)]
#[template(path = "check.html", block = "top")]
struct Top {
    title: &'static str,
    summary: String,
    invalid: u64,
    /// The skipped files that may be hand-ins.
    skipped: Vec<String>,
}

#[derive(Template)]
#[template(path = "check.html", block = "record")]
struct Row<'a> {
    name: String,
    verdict: &'a Verdict,
    facts: [String; 5],
    stepper: Option<Stepper>,
    notes: String,
    /// Its details are opened for printing, though it is valid.
    is_printed: bool,
}

#[derive(Template)]
#[template(path = "check.html", block = "bottom")]
struct Bottom;

/// `text` as HTML, in which what stands in backticks is code.
pub fn prose(text: impl AsRef<str>) -> String {
    let escaped = escape::markup(text.as_ref());
    let code = pattern!(r"`([^`\n]+)`");
    code.replace_all(&escaped, "<code>$1</code>").into_owned()
}

/// What makes a record invalid, and how many of its `plies` were played before that.
fn fault(verdict: &Verdict, plies: usize) -> Option<Trouble<'_>> {
    let worst = verdict.fault()?;
    let before = worst.ply().map_or(plies, |ply| ply.saturating_sub(1).min(plies));
    let written = worst.ply().and(worst.excerpt());
    let written = written.map_or("", |excerpt| &excerpt.marked);
    Some(Trouble { ply: before, message: worst.message(), written, cell: worst.cell() })
}

fn record(path: &str, verdict: &Verdict, view: View<'_>, out: &mut String) {
    let played = verdict.played.as_deref();
    let facts = [
        verdict.game().map(str::to_owned),
        verdict.format.map(str::to_owned),
        verdict.rules(),
        Some(verdict.plies().to_string()),
        played.map(|played| played.state_text()),
    ];
    let mut notes = diagnostic::render_all(path, verdict, Severity::Note, false);
    for (key, value) in verdict.tags() {
        notes += &format!("{}\n", escape::terminal(&format!("{key}: {value}")));
    }
    let row = Row {
        name: numbered(path, verdict.index),
        verdict,
        facts: facts.map(Option::unwrap_or_default),
        stepper: played.map(|played| Stepper::new(played, fault(verdict, played.plies()))),
        notes,
        is_printed: view.shows_board,
    };
    *out += &row.to_string();
}
