//! Writes records as one table, whose columns of tags and notes are known only when all have been seen.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::notes::{self, Filling};
use super::table::column_name;
use crate::model::{Draft, Holds, Parts, Writer};
use crate::read::aside;
use crate::text::{self, escape, phrase::quote};

pub const WRITER: Writer =
    Writer { extension: "csv", holds: Holds::ALL, write: |draft| Ok(part(draft, None)), join };

const COLUMNS: [&str; 7] = ["record", "game", "rules", "start", "result", "ply", "move"];
const PLY_COLUMN: usize = 5;
const MOVE_COLUMN: usize = 6;

/// Every row has every column, so the table's size grows with their number times that of the moves.
const MAX_TAG_COLUMNS: usize = 256;

#[derive(Serialize, Deserialize)]
struct Part {
    /// The game, rules, start and result.
    description: [String; 4],
    moves: Vec<String>,
    /// Each tag's heading and cell.
    tags: Vec<(String, String)>,
    notes: Vec<NoteColumn>,
    alone: Option<String>,
}

/// One record's notes of one kind.
#[derive(Serialize, Deserialize)]
struct NoteColumn {
    kind: String,
    /// By ply.
    cells: BTreeMap<usize, String>,
    /// Under its bare name, the column would read back as something else.
    needs_prefix: bool,
}

/// A table of the game's own, given the tags' headings and cells.
type OwnTable<'a> = &'a dyn Fn(&[(String, String)]) -> String;

/// Whether a column headed `key` would be taken for something else than a tag or notes of that name.
fn is_reserved(key: &str, draft: &Draft<'_>) -> bool {
    let name = column_name(key);
    let is_a_games = (draft.games.iter()).any(|game| game.table_columns.contains(&name.as_str()));
    COLUMNS.contains(&name.as_str())
        || is_a_games
        || key.starts_with("tag:")
        || name.starts_with(notes::PREFIX)
        || !key.starts_with(char::is_alphanumeric)
}

/// The heading and the cell for `value`, which is `what`.
fn spell(key: &str, value: &str, what: &str, draft: &mut Draft<'_>) -> (String, String) {
    let heading = escape::terminal(text::trim(key)).into_owned();
    let shown = escape::terminal_lines(text::trim(value));
    if shown != value || heading != key {
        let loss = format!("the outer spaces or control characters of the {what} {}", quote(key));
        if draft.losses.last() != Some(&loss) {
            draft.lose(loss);
        }
    }
    (heading, escape::without_formulas(&shown))
}

fn note_columns(draft: &mut Draft<'_>) -> Vec<NoteColumn> {
    let all = draft.notes;
    let mut kinds = BTreeMap::<&str, BTreeMap<usize, Vec<&str>>>::new();
    for note in all.iter() {
        let cells = kinds.entry(&note.kind).or_default();
        cells.entry(note.ply).or_default().push(&note.text);
    }
    kinds.into_iter().map(|(kind, texts)| note_column(kind, texts, draft)).collect()
}

fn note_column(
    kind: &str,
    texts_by_ply: BTreeMap<usize, Vec<&str>>,
    draft: &mut Draft<'_>,
) -> NoteColumn {
    let mut heading = String::new();
    let mut cells = BTreeMap::new();
    for (ply, texts) in texts_by_ply {
        let cell;
        (heading, cell) = spell(kind, &texts.join("\n"), "column", draft);
        cells.insert(ply, cell);
    }
    let holds_move = |cell: &String| aside::holds_move(kind, cell, false, draft.played.entry());
    let needs_prefix = !reads_back_as_notes(kind, &cells, draft)
        || is_reserved(kind, draft)
        || draft.tags.get(kind).is_some()
        || (!notes::may_quote_moves(kind, true) && cells.values().any(holds_move));
    NoteColumn { kind: heading, cells, needs_prefix }
}

/// Whether the reader would take a column that is headed `kind` and has `cells` for notes of that kind.
fn reads_back_as_notes(kind: &str, cells: &BTreeMap<usize, String>, draft: &Draft<'_>) -> bool {
    let Some((ply, first)) = cells.first_key_value() else { return false };
    let first_ply = usize::from(draft.notes.on(0).is_empty());
    let rows = draft.played.plies() + 1 - first_ply;
    let filling = Filling {
        cells: cells.len(),
        first_row: ply - first_ply,
        is_varied: cells.values().any(|cell| cell != first),
    };
    filling.is_notes(kind, first, rows) && notes::kind_under(kind) == kind
}

/// One record as a part. `alone` makes the whole file instead, if this record is the only one.
pub fn part(draft: &mut Draft<'_>, alone: Option<OwnTable<'_>>) -> String {
    let played = draft.played;
    let mut tags = Vec::new();
    for (key, value) in draft.tags.iter() {
        if text::trim(value).is_empty() {
            draft.lose(format!("the empty tag {}", quote(key)));
            continue;
        }
        let (heading, cell) = spell(key, value, "tag", draft);
        let prefix = if is_reserved(key, draft) { "tag:" } else { "" };
        tags.push((format!("{prefix}{heading}"), cell));
    }
    let notes = note_columns(draft);
    let description = [
        played.entry().name.to_owned(),
        played.rules_text(),
        played.custom_start().unwrap_or_default(),
        draft.claim.map_or("", |claim| claim.name(played.entry().sides)).to_owned(),
    ];
    let alone = alone.map(|table| table(&columns_of_position(&tags, &notes)));
    escape::to_json(&Part { description, moves: played.move_texts(), tags, notes, alone })
}

/// The headings and cells that a table without moves can hold: the tags, and the notes before any move.
fn columns_of_position(tags: &[(String, String)], notes: &[NoteColumn]) -> Vec<(String, String)> {
    let mut columns = tags.to_vec();
    for column in notes {
        if let Some(cell) = column.cells.get(&0) {
            columns.push((format!("{}{}", notes::PREFIX, column.kind), cell.clone()));
        }
    }
    columns.into_iter().map(|(heading, cell)| (escape::without_formulas(&heading), cell)).collect()
}

pub fn has_our_header(text: &str) -> bool {
    text.starts_with(COLUMNS[0]) && text.split([',', '\n']).take(COLUMNS.len()).eq(COLUMNS)
}

fn table_writer<W: io::Write>(out: W) -> csv::Writer<W> {
    // Some spreadsheets split at semicolons, so a cell with one must be quoted. The writer quotes any
    // cell that has its sign for comments, and we write no comments.
    csv::WriterBuilder::new().comment(Some(b';')).from_writer(out)
}

/// Rows as CSV text.
pub fn table_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = table_writer(Vec::new());
    for row in rows {
        table.write_record(row).expect("rows have one length, and memory takes every write");
    }
    String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
}

/// The columns of a table, in the order in which they were first needed.
#[derive(Default)]
struct Headings {
    all: Vec<String>,
    places: HashMap<String, usize>,
}

impl Headings {
    fn place(&mut self, heading: &str) -> usize {
        if let Some(place) = self.places.get(heading) {
            return *place;
        }
        self.places.insert(heading.to_owned(), self.all.len());
        self.all.push(heading.to_owned());
        self.all.len() - 1
    }
}

/// What a first pass over all the parts finds out.
struct Layout {
    headings: Headings,
    /// The column of each kind of note.
    note_places: HashMap<String, usize>,
    /// The game's own table for the last record, if it has one.
    alone: Option<String>,
}

impl Layout {
    fn of(parts: &mut dyn Parts) -> io::Result<Self> {
        let mut headings = Headings::default();
        let mut kinds = Headings::default();
        let mut prefixed = HashSet::new();
        let mut alone = None;
        for heading in COLUMNS {
            headings.place(heading);
        }
        parts.each(&mut |part| {
            let part: Part = serde_json::from_str(part)?;
            for (heading, _) in &part.tags {
                headings.place(heading);
            }
            for column in part.notes {
                kinds.place(&column.kind);
                if column.needs_prefix {
                    prefixed.insert(column.kind);
                }
            }
            alone = part.alone;
            Ok(())
        })?;
        let mut note_places = HashMap::new();
        for kind in kinds.all {
            let prefix = if prefixed.contains(&kind) { notes::PREFIX } else { "" };
            let place = headings.place(&format!("{prefix}{kind}"));
            note_places.insert(kind, place);
        }
        Ok(Self { headings, note_places, alone })
    }

    /// Writes the rows of record `number`.
    fn write_record(
        &self,
        number: u64,
        part: &Part,
        table: &mut csv::Writer<impl io::Write>,
    ) -> io::Result<()> {
        let number = number.to_string();
        let mut shared = vec![number.as_str()];
        shared.extend(part.description.iter().map(String::as_str));
        shared.resize(self.headings.all.len(), "");
        for (heading, cell) in &part.tags {
            shared[self.headings.places[heading]] = cell;
        }
        // There is a row for ply 0 only if it has notes, or if the record would have no row otherwise.
        let has_opening_notes = part.notes.iter().any(|column| column.cells.contains_key(&0));
        let first_ply = usize::from(!has_opening_notes && !part.moves.is_empty());
        for ply in first_ply..=part.moves.len() {
            let ply_text = ply.to_string();
            let mut row = shared.clone();
            if !part.moves.is_empty() {
                row[PLY_COLUMN] = &ply_text;
                row[MOVE_COLUMN] = ply.checked_sub(1).map_or("", |at| &part.moves[at]);
            }
            for column in &part.notes {
                if let Some(cell) = column.cells.get(&ply) {
                    row[self.note_places[&column.kind]] = cell;
                }
            }
            write_row(table, row)?;
        }
        Ok(())
    }
}

fn write_row(
    table: &mut csv::Writer<impl io::Write>,
    row: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<()> {
    // The cause is passed on unwrapped, so that the caller can recognise a closed pipe.
    table.write_record(row).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    })
}

fn join(parts: &mut dyn Parts, out: &mut dyn io::Write) -> io::Result<()> {
    let layout = Layout::of(parts)?;
    if parts.count() == 1
        && let Some(table) = &layout.alone
    {
        return out.write_all(table.as_bytes());
    }
    let headings = &layout.headings.all;
    if headings.len() > COLUMNS.len() + MAX_TAG_COLUMNS {
        let reason = format!(
            "the tags and notes need more than {MAX_TAG_COLUMNS} columns; convert to `json` or `transcript`"
        );
        return Err(io::Error::other(reason));
    }
    let mut table = table_writer(out);
    write_row(&mut table, headings.iter().map(|heading| escape::without_formulas(heading)))?;
    let mut records = 0;
    parts.each(&mut |part| {
        records += 1;
        layout.write_record(records, &serde_json::from_str(part)?, &mut table)
    })?;
    table.flush()
}
