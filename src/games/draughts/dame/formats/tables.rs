//! Dame's own two tables: moves as `piece,row,column`, and a position with a row for each piece.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::csv::{self, BAD_CSV, Columns, MoveTable, Row};
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::dame::{Dame, codes};
use crate::games::draughts::rules::{Piece, Position, Rules, Side};
use crate::model::{
    Confidence, Context, Detection, Draft, Field, Format, Match, Probe, Reader, Record,
    RecordStart, RecordText, Unwritable, Verdict, Writer,
};
use crate::referee::{self, Played};
use crate::text::{self, phrase::quote};

const MOVE_COLUMNS: [&str; 3] = ["piece", "row", "column"];
pub const POSITION_COLUMNS: [&str; 8] =
    ["player", "piece", "row", "column", "dame", "moves_made", "dames_made", "next"];

pub const FORMAT: Format =
    Format { detect, open, writer: Some(Writer { write, ..csv::WRITER }), ..csv::FORMAT };

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let layout = Columns::find(probe.text, &MOVE_COLUMNS)?;
    // A table that also has its moves under `move` is the shared one.
    if layout.column("move").is_some() && !is_numbering(&layout, probe) {
        return None;
    }
    Confidence::Exact.clear()
}

/// Whether the `move` column only numbers the rows.
fn is_numbering(layout: &Columns, probe: &Probe<'_>) -> bool {
    let first = layout.rows(layout.split_top(probe.text, true).1).next();
    first.is_some_and(|row| row.text(layout.column("move")).and_then(text::integer).is_some())
}

fn open(probe: &Probe<'_>) -> Box<dyn Reader> {
    match Columns::find(probe.text, &MOVE_COLUMNS) {
        Some(layout) if layout.column("dame").is_some() => Box::new(PositionTable(layout)),
        Some(layout) if layout.column("move").is_some() => {
            Box::new(MoveTable::new(probe, &MOVE_COLUMNS).numbered_by("move"))
        }
        _ => Box::new(MoveTable::new(probe, &MOVE_COLUMNS)),
    }
}

struct PositionTable(Columns);

impl Reader for PositionTable {
    fn cut(&self, rest: &str, is_first: bool, at_end: bool) -> Option<usize> {
        self.0.cut(rest, is_first, at_end, |_, _| false)
    }

    fn is_filler(&self, rest: &str) -> bool {
        self.0.rows(rest).all(|row| self.0.is_header(&row))
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        self.0.beginning(raw)
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let mut pieces = PieceRows::default();
        let described =
            csv::describe_record(&self.0, raw, &POSITION_COLUMNS, false, context, |row, record| {
                if let Err(fault) = pieces.add(&PieceRow { layout: &self.0, row }) {
                    record.diagnostics.push(fault);
                }
                0
            });
        let is_sound = !described.diagnostics.has_error();
        let build = |played: &mut dyn Match, found: &mut Diagnostics| {
            let Some(played) = Played::<Dame>::of_mut(played) else {
                let fault = BAD_CSV.says("a table of pieces can only be a position of Dame");
                found.push(fault.at(text::trim(raw.text)));
                return false;
            };
            is_sound && pieces.set_up(played, found)
        };
        referee::judge(Record { start: RecordStart::Built(&build), ..described }, context)
    }
}

/// One row of a table of pieces, with its cells by their headings.
struct PieceRow<'a, 'b> {
    layout: &'b Columns,
    row: &'b Row<'a>,
}

impl<'a> PieceRow<'a, '_> {
    fn cell(&self, name: &str) -> Option<&Field<'a>> {
        self.row.get(self.layout.column(name))
    }

    fn fault(&self, message: impl Into<String>) -> Diagnostic {
        BAD_CSV.says(message).at(self.row.source)
    }

    fn side(&self, name: &str) -> Result<Option<Side>, Diagnostic> {
        let Some(cell) = self.cell(name) else { return Ok(None) };
        let side = Side::parse(text::words(&cell.text).last().unwrap_or_default());
        side.map(Some).ok_or_else(|| bad_cell(cell, "is not `a` or `b`"))
    }

    fn number(&self, name: &str) -> Result<Option<Number<'a>>, Diagnostic> {
        let Some(cell) = self.cell(name) else { return Ok(None) };
        let Some(value) = text::integer(text::without_zero_fraction(&cell.text)) else {
            let message = format!("the {name} {} is not a whole number", quote(&cell.text));
            return Err(codes::SAVE_NOT_A_NUMBER.says(message).at(cell.source));
        };
        Ok(Some(Number { value, source: cell.source }))
    }

    fn piece(&self, player: Option<Side>) -> Result<Option<Piece>, Diagnostic> {
        let Some(cell) = self.cell("piece") else { return Ok(None) };
        let piece = piece_named(&cell.text, player);
        piece.map(Some).ok_or_else(|| bad_cell(cell, "is not a piece of this row's player"))
    }

    /// What the dame flag says or, without one, the letter case of the name.
    fn is_dame(&self, named: Piece) -> Result<bool, Diagnostic> {
        let Some(cell) = self.cell("dame") else { return Ok(named.is_dame) };
        match text::without_zero_fraction(&cell.text).to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" | "y" => Ok(true),
            "0" | "false" | "no" | "n" => Ok(false),
            flag => {
                let message = format!("the dame flag of {named} is {}, not 0 or 1", quote(flag));
                Err(codes::BAD_DAME_FLAG.says(message).at(cell.source))
            }
        }
    }
}

fn bad_cell(cell: &Field<'_>, problem: &str) -> Diagnostic {
    BAD_CSV.says(format!("{} {problem}", quote(&cell.text))).at(cell.source)
}

#[derive(Default)]
struct PieceRows<'a> {
    placed: Unchecked<'a>,
    /// Moves made and dames made, by side.
    counters: [[Option<Number<'a>>; 2]; 2],
    dames_placed: [i64; 2],
}

impl<'a> PieceRows<'a> {
    fn add(&mut self, row: &PieceRow<'a, '_>) -> Result<(), Diagnostic> {
        if let Some(next) = row.side("next")?
            && self.placed.next.replace(next).is_some_and(|earlier| earlier != next)
        {
            return Err(row.fault("the rows disagree about who is next"));
        }
        let player = row.side("player")?;
        let named = row.piece(player)?;
        let Some(side) = named.map(|piece| piece.side).or(player) else {
            return Err(row.fault("this row has no player and no piece"));
        };
        self.add_counters(side, row)?;
        match (named, row.number("row")?, row.number("column")?) {
            // A row may hold only counters, or a piece that has left the game.
            (_, None, None)
            | (Some(_), Some(Number { value: -1, .. }), Some(Number { value: -1, .. })) => Ok(()),
            (Some(named), Some(at_row), Some(column)) => self.place(named, [at_row, column], row),
            _ => Err(row.fault("a row needs its piece, its row and its column")),
        }
    }

    fn add_counters(&mut self, side: Side, row: &PieceRow<'a, '_>) -> Result<(), Diagnostic> {
        for (counters, name) in self.counters.iter_mut().zip(["moves_made", "dames_made"]) {
            let Some(number) = row.number(name)? else { continue };
            let earlier = counters[side.index()].replace(number);
            if earlier.is_some_and(|earlier| earlier.value != number.value) {
                let message = format!("{side}'s rows disagree about {name}");
                return Err(BAD_CSV.says(message).at(number.source));
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        named: Piece,
        square: [Number<'a>; 2],
        row: &PieceRow<'a, '_>,
    ) -> Result<(), Diagnostic> {
        let piece = Piece { is_dame: row.is_dame(named)?, ..named };
        self.dames_placed[piece.side.index()] += i64::from(piece.is_dame);
        if !self.placed.add(piece, square, row.row.source) {
            return Err(row.fault(format!("{piece} has two rows")));
        }
        Ok(())
    }

    /// Starts `played` from the position, if it is legal.
    fn set_up(&self, played: &mut Played<Dame>, found: &mut Diagnostics) -> bool {
        let Some(start) = self.unchecked().check(&played.game().rules, found) else { return false };
        played.restart(start);
        true
    }

    /// The position, with the default for a counter that only one side gave.
    fn unchecked(&self) -> Unchecked<'a> {
        let completed = |given: [Option<Number<'a>>; 2], defaults: [i64; 2]| {
            let source = given.into_iter().flatten().next()?.source;
            Some([0, 1].map(|side| given[side].unwrap_or(Number { value: defaults[side], source })))
        };
        let mut unchecked = self.placed.clone();
        unchecked.moves_made = completed(self.counters[0], [0; 2]);
        unchecked.dames_made = completed(self.counters[1], self.dames_placed);
        unchecked
    }
}

/// `a3`, or `3` in a row of `player`'s.
fn piece_named(name: &str, player: Option<Side>) -> Option<Piece> {
    let numbered = || Piece::parse(&format!("{}{}", player?, text::without_zero_fraction(name)));
    Piece::parse(name)
        .or_else(numbered)
        .filter(|piece| player.is_none_or(|player| player == piece.side))
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let Some(played) = Played::<Dame>::of(draft.played).filter(|played| played.moves().is_empty())
    else {
        return Ok(csv::part(draft, None));
    };
    let rules = (played.game().rules != Rules::default())
        .then(|| ("rules".to_owned(), played.rules_text()));
    let result =
        draft.claim.map(|claim| ("result".to_owned(), claim.name(played.entry().sides).to_owned()));
    let table = |tags: &[(String, String)]| {
        let extras: Vec<_> = rules.iter().chain(&result).chain(tags).collect();
        position_table(played.position(), &extras)
    };
    Ok(csv::part(draft, Some(&table)))
}

fn position_table(position: &Position, extras: &[&(String, String)]) -> String {
    let headings = POSITION_COLUMNS
        .map(str::to_owned)
        .into_iter()
        .chain(extras.iter().map(|(heading, _)| heading.clone()));
    let mut rows = vec![headings.collect()];
    for side in Side::BOTH {
        let mut pieces: Vec<[String; 4]> = position
            .pieces(side)
            .map(|(piece, square)| {
                [
                    piece.to_string(),
                    square.row().to_string(),
                    square.column().to_string(),
                    u8::from(piece.is_dame).to_string(),
                ]
            })
            .collect();
        // A side without pieces still needs a row for its counters.
        pieces.resize(pieces.len().max(1), Default::default());
        for cells in pieces {
            let mut row = vec![side.to_string()];
            row.extend(cells);
            row.extend(
                [position.moves_made, position.dames_made]
                    .map(|counters| counters[side.index()].to_string()),
            );
            row.push(position.next.to_string());
            row.extend(extras.iter().map(|(_, cell)| cell.clone()));
            rows.push(row);
        }
    }
    csv::table_text(rows)
}
