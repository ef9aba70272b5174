//! A run of whole records from one file, which any thread can judge.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Locator, Severity, codes};
use crate::model::{
    Context, GameEntry, MoveNote, MoveNotes, Reader, RecordText, Settings, Verdict,
};

use crate::text::{LOST, Undecodable};

/// What the chunks of a recognised file share.
pub(super) struct Recognised {
    pub(super) format: &'static str,
    pub(super) game: &'static GameEntry,
    pub(super) reader: Box<dyn Reader>,
    pub(super) has_mark: bool,
}

/// Where a chunk begins in its file, all from 1.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    pub(super) index: u64,
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { index: 1, line: 1, column: 1 }
    }
}

/// Whole records of one file, or the reason why the next one cannot be read.
#[derive(Default)]
pub struct Chunk {
    pub(super) file: Option<Arc<Recognised>>,
    pub(super) first: Bookmark,
    pub(super) text: String,
    /// Where each record ends in `text`.
    pub(super) ends: Vec<usize>,
    pub(super) is_last: bool,
    /// Set if the file has lost a character in this chunk or before it.
    pub(super) undecodable: Option<Undecodable>,
    /// Where in `text` the first such character stands, if it is in this chunk.
    pub(super) first_loss: Option<usize>,
    pub(super) refusal: Option<Diagnostic>,
}

impl Chunk {
    /// Stands for a path that could not be opened.
    pub fn unreadable(cause: &std::io::Error) -> Self {
        Self { refusal: Some(cannot_read(cause)), ..Self::default() }
    }

    /// The bytes of text that the chunk holds.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn verdicts(&self, context: &mut Context<'_>) -> impl Iterator<Item = Verdict> {
        self.verdicts_where(context, |_| true)
    }

    /// The verdicts of the records whose index `is_wanted` accepts.
    pub fn verdicts_where(
        &self,
        context: &mut Context<'_>,
        is_wanted: impl Fn(u64) -> bool,
    ) -> impl Iterator<Item = Verdict> {
        let count = self.ends.len() + usize::from(self.refusal.is_some());
        let mut locator = Locator::new(&self.text, self.first.line, self.first.column);
        let wanted = (0..count).filter(move |number| is_wanted(self.first.index + *number as u64));
        wanted.map(move |number| {
            let mut verdict = self.judge(number, &mut locator, context);
            verdict.index = self.first.index + number as u64;
            verdict.format = self.file.as_ref().map(|file| file.format);
            verdict.is_strict = context.settings.is_strict;
            verdict
        })
    }

    fn judge(
        &self,
        number: usize,
        locator: &mut Locator<'_>,
        context: &mut Context<'_>,
    ) -> Verdict {
        if let Some(error) = &self.refusal {
            return Verdict {
                line: self.first.line,
                is_job_failure: error.is(&codes::FILE_UNREADABLE),
                ..Verdict::refused(self.file.as_ref().map(|file| file.game), error.clone())
            };
        }
        let (text, ends) = (&self.text, &self.ends);
        let file = self.file.as_ref().expect("only a recognised file is cut");
        let start = number.checked_sub(1).map_or(0, |before| ends[before]);
        let raw = RecordText {
            text: &text[start..ends[number]],
            is_first: self.first.index == 1 && number == 0,
            is_last: self.is_last && number + 1 == ends.len(),
            has_mark: file.has_mark,
        };
        context.game = file.game;
        let mut verdict = if context.settings.detects_rules {
            read_under_best_rules(file.reader.as_ref(), &raw, context)
        } else {
            file.reader.read(&raw, context)
        };
        if let Some(undecodable) = self.undecodable {
            let has_first_loss =
                self.first_loss.is_some_and(|at| (start..ends[number]).contains(&at));
            report_lost_text(
                undecodable,
                has_first_loss,
                file.reader.as_ref(),
                &raw,
                &mut verdict,
                context,
            );
        }
        if !verdict.diagnostics.listed().is_empty() {
            if context.settings.keeps_notes {
                keep_remarks(raw.text, &mut verdict);
            }
            hash_if_damaged(raw.text, &mut verdict);
            if let Some(entry) = verdict.entry.filter(|entry| !entry.is_aqa) {
                verdict.diagnostics.leave_out_aqa(entry.has_aqa_errors());
            }
            let (line, column) = locator.advance_to(start);
            verdict.diagnostics.locate(&mut Locator::new(raw.text, line, column));
        }
        verdict.line = locator.advance_to(start + file.reader.beginning(&raw)).0;
        verdict
    }
}

/// Reports the first character of `raw` that was not in the file's encoding, if it has one.
fn report_lost_text(
    undecodable: Undecodable,
    has_first_loss: bool,
    reader: &dyn Reader,
    raw: &RecordText<'_>,
    verdict: &mut Verdict,
    context: &mut Context<'_>,
) {
    let Some(lost) = raw.text.matches(LOST).next() else { return };
    verdict.undecodable = Some(undecodable);
    let note = encoding_assumed(undecodable).at(lost);
    let is_invalid = verdict.diagnostics.has_error();
    if !is_invalid && hides_part_of_the_game(reader, raw, verdict, context) {
        verdict.diagnostics.push(note.with_severity(Severity::Error));
    } else if has_first_loss || is_invalid {
        // A sound file gets the note once. An invalid record always does, since this may be the cause.
        verdict.diagnostics.push(note);
    }
}

/// The moves of a damaged record are not known, so only a record with the same text is its duplicate.
fn hash_if_damaged(text: &str, verdict: &mut Verdict) {
    let error = verdict.diagnostics.first_error();
    let is_damaged = error.is_some_and(|error| !error.is(&codes::RESULT_MISMATCH));
    if is_damaged && verdict.unplayed.is_none() {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        verdict.unplayed = Some(hasher.hash_one(crate::text::trim(text)));
    }
}

/// Makes comments of the title and the remarks that the reader set aside and did not keep itself.
fn keep_remarks(text: &str, verdict: &mut Verdict) {
    let (mut titles, plies) = (MoveNotes::default(), verdict.plies());
    for found in verdict.diagnostics.listed() {
        let Some(remark) = found.slice_of(text) else {
            continue;
        };
        let is_kept = |note: &MoveNote| note.text == crate::text::trim(remark);
        if found.is(&codes::TITLE_IGNORED) {
            // A spreadsheet pads a title to the width of its table.
            let lines =
                crate::text::content_lines(remark).map(|line| line.trim_end_matches([',', ';']));
            titles.add(0, MoveNote::COMMENT, &lines.collect::<Vec<_>>().join("\n"));
        } else if found.is(&codes::TEXT_IGNORED) && !verdict.notes.iter().any(is_kept) {
            verdict.notes.add(plies, MoveNote::COMMENT, remark);
        }
    }
    verdict.notes.prepend(titles);
}

/// Reads the record under each of its game's candidate rules, until one makes it valid.
fn read_under_best_rules(
    reader: &dyn Reader,
    raw: &RecordText<'_>,
    context: &mut Context<'_>,
) -> Verdict {
    let as_written = reader.read(raw, context);
    let Some(candidates) = as_written.entry.and_then(|entry| entry.detectable_rules) else {
        return as_written;
    };
    let mut settings = Settings { detects_rules: false, ..context.settings.clone() };
    let mut fallback = None;
    for candidate in candidates() {
        settings.rules = format!("{candidate},{}", context.settings.rules);
        let verdict = reader.read(raw, &mut context.with_settings(&settings));
        if !verdict.diagnostics.has_error() {
            return verdict;
        }
        // No rules mend a record that has no start or is too large to replay.
        let has_no_start = verdict.played.is_none() && !verdict.is_job_failure;
        let error = verdict.diagnostics.first_error();
        let is_too_large = error.is_some_and(|error| error.is(&codes::LIMIT_EXCEEDED));
        if fallback.as_ref().is_none_or(|earlier: &Verdict| earlier.is_job_failure) {
            fallback = Some(verdict);
        }
        if has_no_start || is_too_large {
            break;
        }
    }
    fallback.unwrap_or(as_written)
}

/// Whether a lost character has made a tag or a title of what bears on the game. An old encoding's
/// no-break space does that, so the record is read again with spaces for what was lost.
fn hides_part_of_the_game(
    reader: &dyn Reader,
    raw: &RecordText<'_>,
    verdict: &Verdict,
    context: &mut Context<'_>,
) -> bool {
    let spaced = raw.text.replace(LOST, " ");
    let other = reader.read(&RecordText { text: &spaced, ..*raw }, context);
    let (Some(played), Some(other_played)) = (&verdict.played, &other.played) else {
        return false;
    };
    let other_rules = other_played.rules_text();
    let has_own_rules =
        !other_played.entry().is_usual(&other_rules) && !context.settings.detects_rules;
    let hides_moves = other_played.plies() > played.plies();
    let hides_start =
        other_played.custom_start().is_some_and(|start| played.custom_start() != Some(start));
    let hides_rules = has_own_rules && other_rules != played.rules_text();
    let hides_result = other.claim.is_some_and(|claim| verdict.claim != Some(claim));
    hides_moves || hides_start || hides_rules || hides_result
}

fn encoding_assumed(undecodable: Undecodable) -> Diagnostic {
    codes::ENCODING_ASSUMED
        .says(format!(
            "the file was read as {}, which this character is not",
            undecodable.encoding.name()
        ))
        .with_help("name the file's encoding, as in `--encoding windows-1252`")
}

pub(super) fn cannot_read(cause: &std::io::Error) -> Diagnostic {
    match cause.kind() {
        std::io::ErrorKind::FileTooLarge => codes::LIMIT_EXCEEDED
            .says(format!("{cause}, so it is read no further"))
            .with_help("if you trust it, unpack it and check the folder"),
        _ => codes::FILE_UNREADABLE.says(format!("cannot read this path: {cause}")),
    }
}
