//! Dame's own two tables: moves as `piece,row,column`, and a position with a row for each piece.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::csv::{self, BAD_CSV, Columns, MoveTable, Row};
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::dame::{Dame, codes};
use crate::games::draughts::rules::{Piece, Position, Rules, Side};
use crate::model::{
    Confidence, Context, Draft, Field, Format, Match, Probe, Reader, Record, RecordStart,
    RecordText, Unwritable, Verdict, Writer,
};
use crate::referee::{self, Played};
use crate::text::{self, phrase::quote};

const MOVE_COLUMNS: [&str; 3] = ["piece", "row", "column"];
pub const POSITION_COLUMNS: [&str; 8] =
    ["player", "piece", "row", "column", "dame", "moves_made", "dames_made", "next"];

pub const FORMAT: Format = Format {
    // A table that also has `move` is the shared one.
    detect: |probe| {
        let layout = Columns::find(probe.text, &MOVE_COLUMNS)?;
        (layout.column("move").is_none() || is_numbering(&layout, probe))
            .then(|| Confidence::Exact.clear())?
    },
    open,
    writer: Some(Writer { write, ..csv::WRITER }),
    ..csv::FORMAT
};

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
                if let Err(fault) = pieces.add(&self.0, row) {
                    record.diagnostics.push(fault);
                }
                0
            });
        let is_sound = !described.diagnostics.has_error();
        let build = |played: &mut dyn Match, found: &mut Diagnostics| {
            let Some(played) = Played::<Dame>::of_mut(played) else {
                found.push(
                    BAD_CSV
                        .says("a table of pieces can only be a position of Dame")
                        .at(text::trim(raw.text)),
                );
                return false;
            };
            let start =
                is_sound.then(|| pieces.unchecked().check(&played.game().rules, found)).flatten();
            start.map(|start| played.restart(start)).is_some()
        };
        referee::judge(Record { start: RecordStart::Built(&build), ..described }, context)
    }
}

#[derive(Default)]
struct PieceRows<'a> {
    placed: Unchecked<'a>,
    /// Moves made and dames made, by side.
    counters: [[Option<Number<'a>>; 2]; 2],
    dames_placed: [i64; 2],
}

impl<'a> PieceRows<'a> {
    fn add(&mut self, layout: &Columns, row: &Row<'a>) -> Result<(), Diagnostic> {
        let cell = |name: &str| row.get(layout.column(name));
        let bad = |cell: &Field<'_>, problem: &str| {
            BAD_CSV.says(format!("{} {problem}", quote(&cell.text))).at(cell.source)
        };
        let side_in = |name: &str| {
            let side = |cell: &Field<'_>| {
                Side::parse(text::words(&cell.text).last().unwrap_or_default())
                    .ok_or_else(|| bad(cell, "is not `a` or `b`"))
            };
            cell(name).map(side).transpose()
        };
        let number_in = |name: &str| {
            let number =
                |cell: &Field<'a>| match text::integer(text::without_zero_fraction(&cell.text)) {
                    Some(value) => Ok(Number { value, source: cell.source }),
                    None => Err(codes::SAVE_NOT_A_NUMBER
                        .says(format!("the {name} {} is not a whole number", quote(&cell.text)))
                        .at(cell.source)),
                };
            cell(name).map(number).transpose()
        };

        if let Some(next) = side_in("next")?
            && self.placed.next.replace(next).is_some_and(|earlier| earlier != next)
        {
            return Err(BAD_CSV.says("the rows disagree about who is next").at(row.source));
        }
        let player = side_in("player")?;
        let named = cell("piece")
            .map(|cell| {
                piece_named(&cell.text, player)
                    .ok_or_else(|| bad(cell, "is not a piece of this row's player"))
            })
            .transpose()?;
        let side = named
            .map(|piece| piece.side)
            .or(player)
            .ok_or_else(|| BAD_CSV.says("this row has no player and no piece").at(row.source))?;
        for (counters, name) in self.counters.iter_mut().zip(["moves_made", "dames_made"]) {
            if let Some(number) = number_in(name)?
                && counters[side.index()]
                    .replace(number)
                    .is_some_and(|earlier| earlier.value != number.value)
            {
                return Err(BAD_CSV
                    .says(format!("{side}'s rows disagree about {name}"))
                    .at(number.source));
            }
        }
        let (named, at_row, column) = match (named, number_in("row")?, number_in("column")?) {
            (_, None, None)
            | (Some(_), Some(Number { value: -1, .. }), Some(Number { value: -1, .. })) => {
                return Ok(());
            }
            (Some(named), Some(at_row), Some(column)) => (named, at_row, column),
            _ => {
                return Err(BAD_CSV
                    .says("a row needs its piece, its row and its column")
                    .at(row.source));
            }
        };
        let is_dame = match row.text(layout.column("dame")).map(str::to_ascii_lowercase).as_deref()
        {
            None => named.is_dame,
            Some("1" | "true" | "yes" | "y") => true,
            Some("0" | "false" | "no" | "n") => false,
            Some(flag) => {
                let fault = codes::BAD_DAME_FLAG
                    .says(format!("the dame flag of {named} is {}, not 0 or 1", quote(flag)));
                return Err(fault.at(cell("dame").map_or(row.source, |cell| cell.source)));
            }
        };
        self.dames_placed[side.index()] += i64::from(is_dame);
        let piece = Piece { is_dame, ..named };
        match self.placed.add(piece, [at_row, column], row.source) {
            true => Ok(()),
            false => Err(BAD_CSV.says(format!("{piece} has two rows")).at(row.source)),
        }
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
