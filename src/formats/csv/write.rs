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
    let (played, all) = (draft.played, draft.notes);
    let mut kinds = BTreeMap::<&str, BTreeMap<usize, Vec<&str>>>::new();
    for note in all.iter() {
        let cells = kinds.entry(&note.kind).or_default();
        cells.entry(note.ply).or_default().push(&note.text);
    }
    let first_ply = usize::from(all.on(0).is_empty());
    let rows = played.plies() + 1 - first_ply;
    let column = |(kind, cells): (&str, BTreeMap<usize, Vec<&str>>)| {
        let mut column =
            NoteColumn { kind: String::new(), cells: BTreeMap::new(), needs_prefix: false };
        for (ply, texts) in cells {
            let cell;
            (column.kind, cell) = spell(kind, &texts.join("\n"), "column", draft);
            column.cells.insert(ply, cell);
        }
        let reads_back = column.cells.first_key_value().is_some_and(|(ply, first)| {
            let filling = Filling {
                cells: column.cells.len(),
                first_row: ply - first_ply,
                is_varied: column.cells.values().any(|cell| cell != first),
            };
            filling.is_notes(kind, first, rows) && notes::kind_under(kind) == kind
        });
        let holds_move = |cell: &String| aside::holds_move(kind, cell, false, played.entry());
        column.needs_prefix = !reads_back
            || is_reserved(kind, draft)
            || draft.tags.get(kind).is_some()
            || (!notes::may_quote_moves(kind, true) && column.cells.values().any(holds_move));
        column
    };
    kinds.into_iter().map(column).collect()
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
    let alone = alone.map(|table| {
        let extra = |column: &NoteColumn| {
            let heading = format!("{}{}", notes::PREFIX, column.kind);
            Some((heading, column.cells.get(&0)?.clone()))
        };
        let columns = tags.iter().cloned().chain(notes.iter().filter_map(extra));
        table(&Vec::from_iter(
            columns.map(|(heading, cell)| (escape::without_formulas(&heading), cell)),
        ))
    });
    escape::to_json(&Part { description, moves: played.move_texts(), tags, notes, alone })
}

pub fn has_our_header(text: &str) -> bool {
    text.starts_with(COLUMNS[0]) && text.split([',', '\n']).take(COLUMNS.len()).eq(COLUMNS)
}

fn table_writer<W: io::Write>(out: W) -> csv::Writer<W> {
    // A cell is quoted if it has the sign for comments. We write none, so that can be the semicolon.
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

fn join(parts: &mut dyn Parts, out: &mut dyn io::Write) -> io::Result<()> {
    let (mut headings, mut kinds) = (Headings::default(), Headings::default());
    let (mut prefixed, mut alone) = (HashSet::new(), None);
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
            prefixed.extend(column.needs_prefix.then_some(column.kind));
        }
        alone = part.alone;
        Ok(())
    })?;
    if let Some(table) = alone.filter(|_| parts.count() == 1) {
        return out.write_all(table.as_bytes());
    }
    let place_of_kind = |kind: &String| match prefixed.contains(kind) {
        true => headings.place(&format!("{}{kind}", notes::PREFIX)),
        false => headings.place(kind),
    };
    let note_places: Vec<usize> = kinds.all.iter().map(place_of_kind).collect();
    if headings.all.len() > COLUMNS.len() + MAX_TAG_COLUMNS {
        let reason = format!(
            "the tags and notes need more than {MAX_TAG_COLUMNS} columns; convert to `json` or `transcript`"
        );
        return Err(io::Error::other(reason));
    }
    let mut table = table_writer(out);
    let mut write = |row: &[&str]| {
        // The plain cause is how a closed pipe is known.
        table.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    };
    let top = Vec::from_iter(headings.all.iter().map(|heading| escape::without_formulas(heading)));
    write(&Vec::from_iter(top.iter().map(String::as_str)))?;
    let mut records = 0_u64;
    parts.each(&mut |part| {
        let part: Part = serde_json::from_str(part)?;
        records += 1;
        let number = records.to_string();
        let mut shared = vec![number.as_str()];
        shared.extend(part.description.iter().map(String::as_str));
        shared.resize(headings.all.len(), "");
        for (heading, cell) in &part.tags {
            shared[headings.places[heading]] = cell;
        }
        let has_opening_notes = (part.notes.iter()).any(|column| column.cells.contains_key(&0));
        let first_ply = usize::from(!has_opening_notes && !part.moves.is_empty());
        (first_ply..=part.moves.len()).try_for_each(|ply| {
            let (number, mut row) = (ply.to_string(), shared.clone());
            if !part.moves.is_empty() {
                row[5] = &number;
                row[6] = ply.checked_sub(1).map_or("", |at| &part.moves[at]);
            }
            for column in &part.notes {
                if let Some(cell) = column.cells.get(&ply) {
                    row[note_places[kinds.places[&column.kind]]] = cell;
                }
            }
            write(&row)
        })
    })?;
    table.flush()
}
