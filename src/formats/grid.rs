//! `grid`: headers, then a position as rows of cells.

use super::lookalikes::{self, Standing};
use super::{comments, headers};
use crate::diagnostic::codes;
use crate::model::{
    Confidence, Context, Detection, Draft, Format, GameEntry, Holds, Probe, Reader, Record,
    RecordStart, RecordText, Unwritable, Verdict, Writer,
};
use crate::read::title;
use crate::referee;
use crate::text;

/// A game can register `Format { detect, ..FORMAT }` to recognise its boards without headers.
pub const FORMAT: Format = Format {
    name: "grid",
    detect,
    open: |probe| Box::new(Grids(probe.usual_game())),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds { moves: false, ..Holds::ALL },
        write,
        join: |parts, out| Writer::join_with("\n", parts, out),
    }),
};

/// Headers over rows that have an empty cell, which no move has.
fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let mut is_known = false;
    let first_record =
        &probe.text[..headers::cut(probe.text, true, probe.games).unwrap_or(probe.text.len())];
    let top = headers::read_top(
        first_record,
        probe.games,
        |line| is_row(line, probe.games),
        |header| {
            is_known |= headers::is_known(header.key.source) || header.is("next");
        },
    );
    let has_empty_cell =
        |row: &str| text::words(row).any(|cell| cell == ".") && text::words(row).count() >= 3;
    let mut rows = text::content_lines(top.body).take(26);
    if is_known && rows.clone().count() >= 3 && rows.any(has_empty_cell) {
        return Confidence::Signature.clear();
    }
    None
}

/// Whether a line on top may be a row of cells, for having no letters but those of some game's board.
pub fn is_row(line: &str, games: &[&GameEntry]) -> bool {
    let is_piece = |c: char| games.iter().any(|entry| entry.piece_letters.contains(c));
    let is_prose = |c: char| c.is_alphabetic() && !is_piece(c.to_ascii_lowercase());
    let has_cells = || text::words(line).filter(|word| *word == ".").count() >= 2;
    (!line.contains(is_prose) && !is_name(line, games)) || has_cells()
}

/// Whether `line` is one capitalised word that no single game's pieces spell. `Bob` mixes those of two.
fn is_name(line: &str, games: &[&GameEntry]) -> bool {
    let is_capitalised_word = line.chars().all(char::is_alphabetic)
        && line.starts_with(char::is_uppercase)
        && line.chars().skip(1).all(char::is_lowercase);
    let spells = |entry: &&GameEntry| {
        line.chars().all(|c| entry.piece_letters.contains(c.to_ascii_lowercase()))
    };
    is_capitalised_word && !games.iter().any(spells)
}

/// The game decides whether a first line is a title or a move.
struct Grids(&'static GameEntry);

impl Reader for Grids {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        headers::cut(rest, is_first, &[self.0])
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        headers::beginning(raw)
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let mut record = Record::default();
        let mut own = Vec::new();
        let games = context.catalog.games;
        let standing = Standing::OnTopOf(raw.text);
        let top = headers::read_top(
            raw.text,
            games,
            |line| is_row(line, games),
            |header| {
                let key = header.key.source;
                if key.eq_ignore_ascii_case("start") {
                    let fault = codes::BAD_HEADER
                        .says("a grid is a position, so it cannot have a `start` too");
                    record
                        .diagnostics
                        .push(fault.at(key).with_help("remove the header or the rows"));
                } else if games.iter().any(|entry| entry.has_grid_header(key)) {
                    own.push(header);
                } else {
                    lookalikes::question(&mut record, &header, standing, context);
                    headers::apply(&mut record, header);
                }
            },
        );
        title::note(top.title, headers::game_of(&record, context), &mut record.diagnostics);
        // Blank lines and `#` may be cells, so the game gets everything under the last header.
        let rows = top.below(raw.text);
        record.start = RecordStart::Grid { headers: own, rows };
        record.comments = comments::gather(raw.text, context);
        (record.comments).retain(|comment| comment.text.contains(char::is_alphanumeric));
        referee::judge(record, context)
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let mut out = String::new();
    // Below the headers, a `#` could be a cell.
    comments::write(draft.notes.on(0), draft.played.entry(), &mut out);
    if out.len() >= headers::MAX_TOP_BYTES / 2 {
        draft.lose("comments of this length");
        out.clear();
    }
    headers::write_game(draft, &mut out);
    headers::write_result_and_tags(draft, &mut out);
    Ok(out + &draft.played.grid_text())
}
