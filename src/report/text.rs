//! The report for people.

use std::fmt::Write;
use std::ops::ControlFlow;

use anstyle::{AnsiColor, Style};

use super::{Report, View, diagnostic, numbered, outline, summary};
use crate::diagnostic::Severity;
use crate::jobs::batch::Tally;
use crate::model::{Match, Verdict};
use crate::text::escape;

pub const REPORT: Report =
    Report { name: "text", record, bottom, names_skipped: true, ..Report::BARE };

/// Bold `colour`, if colour is wanted.
pub fn emphasis(colour: AnsiColor, is_coloured: bool) -> Style {
    if is_coloured { colour.on_default().bold() } else { Style::new() }
}

fn record(path: &str, verdict: &Verdict, view: View<'_>, out: &mut String) {
    let (word, colour) = match (verdict.is_valid(), verdict.needs_attention()) {
        (true, false) => ("valid", AnsiColor::Green),
        (true, true) => ("valid", AnsiColor::Yellow),
        (false, _) => ("INVALID", AnsiColor::Red),
    };
    let style = emphasis(colour, view.is_coloured);
    let _ = write!(
        out,
        "{style}{word:<7}{style:#}  {}",
        escape::terminal(&numbered(path, verdict.index))
    );
    let outline = outline(verdict);
    let _ = if outline.is_empty() {
        writeln!(out)
    } else {
        writeln!(out, ": {outline}{}", unusual_rules(verdict))
    };
    out.push_str(&diagnostic::render_all(path, verdict, Severity::Note, view.is_coloured));
    let Some(played) = verdict.played.as_deref() else {
        return;
    };
    if view.shows_steps {
        write_steps(played, view, out);
    } else if view.shows_board {
        out.push_str(&played.board().draw("  ", view.is_coloured));
    } else {
        return;
    }
    write_facts(verdict, played, out);
}

/// ` [exam]`, unless the rules are the game's usual ones.
fn unusual_rules(verdict: &Verdict) -> String {
    match (verdict.entry, verdict.rules()) {
        (Some(entry), Some(rules)) if !entry.is_usual(&rules) => format!(" [{rules}]"),
        _ => String::new(),
    }
}

fn write_steps(played: &dyn Match, view: View<'_>, out: &mut String) {
    let mut ply = 0;
    played.each_step(&mut |step| {
        let _ = match step.arrival {
            None => writeln!(out, "  Start"),
            Some((side, written)) => {
                writeln!(out, "  Move {ply}, {}: {written}", played.side_name(side))
            }
        };
        out.push_str(&step.board.draw("  ", view.is_coloured));
        ply += 1;
        ControlFlow::Continue(())
    });
}

fn write_facts(verdict: &Verdict, played: &dyn Match, out: &mut String) {
    let counts = played
        .entry()
        .sides
        .iter()
        .zip(played.move_counts())
        .map(|(side, moves)| format!("{side} {moves}"));
    let _ = writeln!(out, "  Moves made: {}", counts.collect::<Vec<_>>().join(", "));
    let outcome = played.outcome();
    let _ = write!(out, "  Result:     {}", outcome.describe(played.entry().sides));
    if !outcome.is_over() && played.entry().sides.len() > 1 {
        let _ = write!(out, ", {}", played.state_text());
    }
    if verdict.claim.is_some_and(|claim| claim != outcome.claim()) {
        let _ = write!(out, "; the record says: {}", verdict.claimed().unwrap_or_default());
    }
    out.push('\n');
    for (key, value) in verdict.tags() {
        let _ =
            writeln!(out, "  {}", escape::terminal(&format!("{:<11} {value}", format!("{key}:"))));
    }
    out.push('\n');
}

fn bottom(tally: &Tally, view: View<'_>) -> String {
    let style = emphasis(
        if tally.invalid == 0 { AnsiColor::Green } else { AnsiColor::Red },
        view.is_coloured,
    );
    let skipped = tally.skipped_lines().map(|line| format!("{}\n", escape::terminal(&line)));
    format!("{}{style}{}{style:#}\n", skipped.collect::<String>(), summary(tally))
}
