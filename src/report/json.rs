//! The JSON reports. These types are the promised fields, and are kept apart from the model's.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Report, View};
use crate::jobs::batch::Tally;
use crate::model::{BoardView, Cell, CellValue, Match, Tags, Verdict};
use crate::text::escape;

pub const REPORT: Report = Report {
    name: "json",
    top: |_, _| "{\"schema\":1,\"records\":[\n".to_owned(),
    record,
    separator: ",\n",
    bottom: |tally, _| format!("\n],\"summary\":{}}}\n", escape::to_json(&Summary::of(tally))),
    names_skipped: true,
    ..Report::BARE
};

pub const LINES: Report = Report {
    name: "jsonl",
    record: |path, verdict, view, out| {
        record(path, verdict, view, out);
        out.push('\n');
    },
    ..Report::BARE
};

/// The report of `check` and `replay` with `--format json`. With `jsonl`, each line is one of its records.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "scoresheet check report")]
pub struct CheckReport<'a> {
    /// The version of this report: 1.
    schema: u32,
    records: Vec<Record<'a>>,
    summary: Summary<'a>,
}

#[derive(Serialize, JsonSchema)]
pub struct Summary<'a> {
    records: u64,
    valid: u64,
    invalid: u64,
    /// How many of the invalid records are of a game that is not refereed, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<u64>,
    /// Files in folders that are nothing like a record.
    skipped: u64,
    /// The first 100 of those that have a record's extension, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_paths: Option<&'a [String]>,
    /// How many more have one, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_paths_omitted: Option<u64>,
    /// The records that `--where` or `--unique` left out, if any. No other count includes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<u64>,
    /// The moves replayed from all records.
    plies: u64,
}

impl<'a> Summary<'a> {
    pub fn of(tally: &'a Tally) -> Self {
        Self {
            records: tally.records(),
            valid: tally.valid,
            invalid: tally.invalid,
            unsupported: Some(tally.unsupported).filter(|records| *records > 0),
            skipped: tally.skipped,
            skipped_paths: Some(&tally.skipped_paths[..]).filter(|paths| !paths.is_empty()),
            skipped_paths_omitted: Some(tally.skipped_unnamed).filter(|files| *files > 0),
            left_out: Some(tally.unchosen + tally.repeated).filter(|records| *records > 0),
            plies: tally.plies,
        }
    }
}

/// The verdict on one record.
#[derive(Serialize, JsonSchema)]
struct Record<'a> {
    /// `-` for standard input.
    path: &'a str,
    /// The record's number in its file, from 1.
    index: u64,
    /// The line that the record begins on, from 1.
    line: u64,
    format: Option<&'a str>,
    game: Option<&'a str>,
    /// A preset, or a list of options.
    rules: Option<String>,
    valid: bool,
    /// The moves replayed from this record.
    plies: usize,
    /// Each side's moves, with those that the start had already made.
    #[schemars(with = "Option<BTreeMap<String, u64>>")]
    moves: Option<BySide<u64>>,
    /// The side to move; null once the game is over.
    next: Option<&'a str>,
    /// What the last legal position shows.
    result: Option<Shown>,
    /// What the record says: a side, `draw`, `solved` or `unfinished`.
    claimed: Option<&'a str>,
    /// The last legal position, on one line.
    position: Option<String>,
    /// The same position as rows of cells.
    #[schemars(with = "Option<Vec<Vec<Option<CellText>>>>")]
    board: Option<Rows>,
    #[schemars(with = "BTreeMap<String, String>")]
    tags: &'a Tags,
    /// At most 100.
    diagnostics: Vec<Finding<'a>>,
    /// How many more diagnostics there were, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostics_omitted: Option<u64>,
    /// With `--steps`: the start, and the position after each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
}

#[derive(Serialize, JsonSchema)]
struct Shown {
    /// `unfinished`, `won`, `drawn` or `solved`.
    status: &'static str,
    winner: Option<&'static str>,
    /// `no-moves`, `score`, `line`, `forbidden-move`, `board-full` or `board-empty`.
    reason: Option<&'static str>,
    /// Each side's score, at the end of a scored game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<BTreeMap<String, i64>>")]
    scores: Option<BySide<i64>>,
    /// The winning cells, each as row and column.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<[u8; 2]>>,
    /// `overline`, `double-four` or `double-three`.
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
struct Finding<'a> {
    /// `error`, `warning` or `note`.
    severity: &'a str,
    /// See `scoresheet explain`.
    code: &'a str,
    /// AQA's number for faults of this kind, 1 to 4. The skeleton does not notice every fault that has 4.
    aqa_error: Option<u8>,
    line: Option<u64>,
    column: Option<u64>,
    ply: Option<usize>,
    message: &'a str,
    help: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct Step {
    /// 0 for the start.
    ply: usize,
    /// The move that led here.
    r#move: Option<String>,
    position: String,
}

/// A piece, a side or a tile.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum CellText {
    Name(&'static str),
    Number(u8),
}

struct BySide<T>(&'static [&'static str], [T; 2]);

impl<T: Serialize> Serialize for BySide<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(&self.1))
    }
}

struct Rows(BoardView);
struct Row<'a>(&'a [Cell]);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows().map(Row))
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| match cell.value {
            CellValue::Empty => None,
            CellValue::Name(name) => Some(CellText::Name(name)),
            CellValue::Number(number) => Some(CellText::Number(number)),
        }))
    }
}

fn shown(played: &dyn Match) -> Shown {
    let outcome = played.outcome();
    Shown {
        status: outcome.status.name(),
        winner: outcome.winner.map(|side| played.side_name(side)),
        reason: outcome.reason,
        scores: outcome.scores.map(|scores| BySide(played.entry().sides, scores)),
        line: Some(outcome.line).filter(|line| !line.is_empty()),
        foul: outcome.foul,
    }
}

fn steps(played: &dyn Match) -> Vec<Step> {
    let mut steps = Vec::new();
    played.each_step(&mut |step| {
        steps.push(Step {
            ply: steps.len(),
            r#move: step.arrival.map(|(_, written)| written),
            position: step.position,
        });
        ControlFlow::Continue(())
    });
    steps
}

fn record(path: &str, verdict: &Verdict, view: View<'_>, out: &mut String) {
    let played = verdict.played.as_deref();
    let findings = verdict.diagnostics().iter().map(|diagnostic| Finding {
        severity: diagnostic.severity().name(),
        code: diagnostic.code(),
        aqa_error: diagnostic.aqa_error(),
        line: diagnostic.line(),
        column: diagnostic.column(),
        ply: diagnostic.ply(),
        message: diagnostic.message(),
        help: diagnostic.help(),
    });
    out.push_str(&escape::to_json(&Record {
        path,
        index: verdict.index,
        line: verdict.line,
        format: verdict.format,
        game: verdict.game(),
        rules: verdict.rules(),
        valid: verdict.is_valid(),
        plies: verdict.plies(),
        moves: played.map(|played| BySide(played.entry().sides, played.move_counts())),
        next: played.and_then(|played| played.next_name()),
        result: played.map(shown),
        claimed: verdict.claimed(),
        position: verdict.position(),
        board: played.map(|played| Rows(played.board())),
        tags: &verdict.tags,
        diagnostics: findings.collect(),
        diagnostics_omitted: Some(verdict.diagnostics.omitted()).filter(|omitted| *omitted > 0),
        steps: if view.shows_steps { played.map(steps) } else { None },
    }));
}
