//! Goes through the rows of one record, and makes its headers, tags and notes of the columns that are left.

use std::borrow::Cow;
use std::collections::HashSet;

use super::notes::{self, Filling};
use super::rows::{Row, Rows};
use super::{BAD_CSV, Columns};
use crate::diagnostic::{Diagnostic, codes};
use crate::formats::headers;
use crate::model::{Context, Field, Header, MoveNote, Record, RecordText};
use crate::read::aside;
use crate::text::{self, phrase::quote};

/// What a column is for, as far as its heading says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The table's own reader takes it.
    Own,
    Header(&'static str),
    Tag,
    Notes,
    /// How it is filled decides.
    TagOrNotes,
}

impl Role {
    fn of(name: &str, own: &[&str], has_moves: bool) -> Self {
        if name == "record" || own.contains(&name) {
            Self::Own
        } else if let Some(key) = headers::KNOWN_KEYS.into_iter().find(|key| *key == name) {
            Self::Header(key)
        } else if name.starts_with(notes::PREFIX) {
            Self::Notes
        } else if name.starts_with("tag:") || !has_moves {
            Self::Tag
        } else {
            Self::TagOrNotes
        }
    }
}

/// What has been seen of a column in one record.
struct Seen<'a> {
    role: Role,
    first: Option<Cow<'a, str>>,
    filling: Filling,
    is_questioned: bool,
}

/// Reads the rows of one record. `take` gets each, and returns the number of moves so far. The columns that
/// are not its `own` describe the record. In a table that `has_moves`, they are searched for more.
pub fn describe_record<'a>(
    layout: &Columns,
    raw: &RecordText<'a>,
    own: &[&str],
    has_moves: bool,
    context: &Context<'_>,
    mut take: impl FnMut(&Row<'a>, &mut Record<'a>) -> usize,
) -> Record<'a> {
    let mut record = Record::default();
    let (titles, body) = layout.split_top(raw.text, raw.is_first);
    // The detectors found a header row. If it is not here, they saw only the start of a very long one.
    if raw.is_first && body.is_empty() && !layout.rows(raw.text).any(|row| layout.is_header(&row)) {
        let fault = BAD_CSV.says("the header row is longer than 32 KiB");
        record.diagnostics.push(fault.at(text::trim(raw.text)));
        return record;
    }
    for title in &titles {
        let message = "a row above the header is taken for a title and ignored";
        (record.diagnostics).push(codes::TITLE_IGNORED.says(message).at(title));
    }
    let is_twice = |own: &&&str| layout.names.iter().filter(|name| name == own).count() > 1;
    if let Some(twice) = own.iter().find(is_twice) {
        let fault = BAD_CSV.says(format!("two columns are headed `{twice}`"));
        record.diagnostics.push(fault.at(text::trim(raw.text)));
    }
    let mut description = Description::new(layout, own, has_moves, context);
    let top = &raw.text[..raw.text.len() - body.len()];
    Rows::new(top, layout.delimiter).for_each(|row| description.keep_comment(&row, &mut record));
    let mut rows = Rows::new(body, layout.delimiter);
    let (mut row, mut previous) = (Row::default(), Row::default());
    while rows.read(&mut row) {
        if row.is_blank() || layout.is_header(&row) {
            description.keep_comment(&row, &mut record);
        } else if layout.is_footer(&row, &previous) {
            let game = headers::game_of(&record, context);
            aside::ignore(row.source, game, &mut record.diagnostics);
        } else if let Err(fault) = description.add(&row, &mut record) {
            record.diagnostics.push(fault);
            break;
        } else {
            description.plies = take(&row, &mut record);
            description.keep_cells(&row);
            std::mem::swap(&mut previous, &mut row);
        }
    }
    description.finish(&mut record);
    for title in titles {
        let game = headers::game_of(&record, context);
        aside::question(title, "a title", game, &mut record.diagnostics);
    }
    record
}

struct Description<'a, 'b> {
    layout: &'b Columns,
    context: &'b Context<'b>,
    has_moves: bool,
    columns: Vec<Seen<'a>>,
    rows: usize,
    plies: usize,
    /// The values of headers and tags that are not their column's first.
    later_values: HashSet<(usize, Cow<'a, str>)>,
    /// The columns and values that may be tags, in the order written.
    tags: Vec<(usize, Cow<'a, str>)>,
    /// The plies, columns and values that may be notes.
    notes: Vec<(usize, usize, Cow<'a, str>)>,
}

impl<'a, 'b> Description<'a, 'b> {
    fn new(layout: &'b Columns, own: &[&str], has_moves: bool, context: &'b Context<'b>) -> Self {
        let columns = layout.names.iter().map(|name| Seen {
            role: Role::of(name, own, has_moves),
            first: None,
            filling: Filling::default(),
            is_questioned: false,
        });
        Self {
            layout,
            context,
            has_moves,
            columns: columns.collect(),
            rows: 0,
            plies: 0,
            later_values: HashSet::new(),
            tags: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// An error ends the record.
    fn add(&mut self, row: &Row<'a>, record: &mut Record<'a>) -> Result<(), Diagnostic> {
        let has_several_lines = row.has_quoted_cell && row.source.contains('\n');
        if has_several_lines && row.source.matches('"').count() % 2 == 1 {
            return Err(BAD_CSV.says("a double quote in this row is never closed").at(row.source));
        }
        for (column, cell) in row.cells.iter().enumerate() {
            match self.columns.get_mut(column) {
                _ if cell.text.is_empty() => {}
                Some(seen) if seen.role == Role::Own => {}
                Some(seen) if seen.first.as_ref() == Some(&cell.text) => seen.filling.cells += 1,
                Some(_) => self.add_new_value(column, cell, record),
                None => {
                    let stray = BAD_CSV.says(format!("{} is under no heading", quote(&cell.text)));
                    let help = "put double quotes around a value that has a comma in it";
                    return Err(stray.at(cell.source).with_help(help));
                }
            }
        }
        if row.has_quoted_cell
            && let Some(lost) = self.layout.swallowed_row(row)
        {
            let doubt = BAD_CSV
                .says("a double quote makes this row part of the cell above, so its move is not played")
                .with_help("remove the quote, or write it twice inside a quoted cell: `\"5\"\" long\"`");
            (record.diagnostics).push(doubt.at(lost));
        }
        self.rows += 1;
        Ok(())
    }

    fn add_new_value(&mut self, column: usize, cell: &Field<'a>, record: &mut Record<'a>) {
        let seen = &mut self.columns[column];
        let is_first = seen.first.is_none();
        if is_first {
            (seen.first, seen.filling.first_row) = (Some(cell.text.clone()), self.rows);
        }
        seen.filling.cells += 1;
        seen.filling.is_varied |= !is_first;
        match seen.role {
            Role::Own | Role::Notes => {}
            Role::TagOrNotes => {
                if is_first {
                    self.tags.push((column, cell.text.clone()));
                }
                // In a table that we wrote, a tag may hold anything.
                if !(is_first && self.layout.is_ours) {
                    self.question(column, cell, record);
                }
            }
            // A value that the column has had before says nothing new.
            _ if !is_first && !self.later_values.insert((column, cell.text.clone())) => {}
            Role::Tag => self.tags.push((column, cell.text.clone())),
            Role::Header(key) => {
                let (key, value) = (Field::verbatim(key), cell.clone());
                headers::apply(record, Header { key, value });
            }
        }
    }

    /// Reports once that the column holds moves.
    fn question(&mut self, column: usize, cell: &Field<'a>, record: &mut Record<'a>) {
        let (heading, seen) = (&self.layout.headings[column], &mut self.columns[column]);
        let game = headers::game_of(record, self.context);
        if seen.is_questioned || !aside::holds_move(heading, &cell.text, false, game) {
            return;
        }
        seen.is_questioned = true;
        if notes::may_quote_moves(heading, self.layout.is_ours) {
            return;
        }
        let place = match heading.as_str() {
            "" => format!("column {}", column + 1),
            heading => format!("the column {}", quote(heading)),
        };
        let help = "give each move a row of its own; if the column is a tag, head it `tag:NAME`, and if it is notes on the moves, `note:NAME`";
        let doubt = aside::unread(&cell.text, &place).at(cell.source);
        record.diagnostics.push(doubt.with_help(help));
    }

    fn keep_comment(&self, row: &Row<'a>, record: &mut Record<'a>) {
        if self.context.settings.keeps_notes
            && row.is_blank()
            && let Some(comment) = row.cells.first().and_then(|cell| cell.text.strip_prefix('#'))
        {
            record.notes.add(self.plies, MoveNote::COMMENT, comment);
        }
    }

    fn keep_cells(&mut self, row: &Row<'a>) {
        if !self.context.settings.keeps_notes {
            return;
        }
        for (column, (cell, seen)) in row.cells.iter().zip(&self.columns).enumerate() {
            // A position's notes stand on each of its rows.
            let is_repeat = !self.has_moves && seen.filling.cells > 1 && !seen.filling.is_varied;
            if matches!(seen.role, Role::Notes | Role::TagOrNotes)
                && !cell.text.is_empty()
                && !is_repeat
            {
                self.notes.push((self.plies, column, cell.text.clone()));
            }
        }
    }

    fn finish(mut self, record: &mut Record<'a>) {
        self.add_tags(record);
        if !self.notes.is_empty() {
            self.add_notes(record);
        }
    }

    /// Settles which of the undecided columns are tags, and adds the tags to `record`.
    fn add_tags(&mut self, record: &mut Record<'a>) {
        for (column, value) in &self.tags {
            let heading = &self.layout.headings[*column];
            let seen = &mut self.columns[*column];
            if seen.role == Role::Tag || !seen.filling.is_notes(heading, value, self.rows) {
                seen.role = Role::Tag;
                record.tags.insert(&key_of(heading, *column), value);
            }
        }
    }

    fn add_notes(&self, record: &mut Record<'a>) {
        let headings = &self.layout.headings;
        let comment_column =
            headings.iter().position(|heading| notes::kind_under(heading) == MoveNote::COMMENT);
        for (ply, column, value) in &self.notes {
            let key = key_of(&headings[*column], *column);
            let kind = match self.columns[*column].role {
                Role::Tag => continue,
                Role::Notes => {
                    text::strip_prefix_ignoring_case(&key, notes::PREFIX).unwrap_or(&key)
                }
                _ => match notes::kind_under(&key) {
                    // Of two columns such as `comment` and `remarks`, the second keeps its name.
                    MoveNote::COMMENT if comment_column != Some(*column) => &key,
                    kind => kind,
                },
            };
            // A move's marks share a cell, and so do its variations.
            if matches!(kind, MoveNote::MARK | MoveNote::VARIATION)
                && value.lines().all(is_whole_note)
            {
                value.lines().for_each(|line| record.notes.add(*ply, kind, line));
            } else {
                record.notes.add(*ply, kind, value);
            }
        }
    }
}

fn is_whole_note(line: &str) -> bool {
    MoveNote::is_mark(line)
        || (line.starts_with('(') && line.ends_with(')') && !line.starts_with("(;"))
}

/// The name of the tag or the notes in `column`.
fn key_of(heading: &str, column: usize) -> Cow<'_, str> {
    match heading {
        "" => Cow::Owned(format!("column {}", column + 1)),
        _ => Cow::Borrowed(heading.strip_prefix("tag:").unwrap_or(heading)),
    }
}
