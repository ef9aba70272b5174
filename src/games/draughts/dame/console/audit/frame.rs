//! What a program prints for one turn, and how that differs from a position.

use std::ops::ControlFlow;

use super::Audited;
use crate::diagnostic::{Diagnostic, Diagnostics, Spot};
use crate::games::draughts::dame::console::scanner::{Event, Listed};
use crate::games::draughts::dame::formats::save;
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::rules::{Piece, Position, Rules, Side, Square, Squares};
use crate::text;
use crate::text::phrase::{count, quote};

/// Far more lines than a turn can have, so that a flood of them is not kept.
const MAX_LISTED: usize = 1000;

/// A disagreement in words, and where it is shown.
pub type Difference = (String, Spot);

/// What a program printed between two questions.
#[derive(Clone, Default)]
pub struct Frame {
    numbers: [Option<Vec<(i64, Spot)>>; 2],
    rows: [Option<Vec<(String, Spot)>>; 8],
    pub next: Option<(Side, Spot)>,
    pub listed: Vec<(Listed, Spot)>,
    pub count: Option<(i64, Spot)>,
}

impl Frame {
    /// Whether `event` is part of this frame, rather than of the next or of none.
    pub fn has_room_for(&self, event: &Event) -> bool {
        match event {
            Event::Numbers(side, _) => self.numbers[side.index()].is_none() && !self.is_complete(),
            Event::BoardRow(row, _) => self.rows[*row].is_none() && !self.is_complete(),
            Event::Next(_) => self.next.is_none(),
            Event::Count(_) => self.count.is_none(),
            Event::Listed(_) => self.listed.len() < MAX_LISTED,
            _ => false,
        }
    }

    fn is_complete(&self) -> bool {
        self.has_board() && self.next.is_some() && self.count.is_some() && self.has_lists()
    }

    /// Keeps `event` if it is part of a frame, and otherwise hands it back.
    pub fn take(&mut self, event: Event, spot: Spot) -> Option<Event> {
        match event {
            Event::Numbers(side, numbers) => self.numbers[side.index()] = Some(numbers),
            Event::BoardRow(row, cells) => self.rows[row] = Some(cells),
            Event::Next(side) => self.next = Some((side, spot)),
            Event::Count(count) => self.count = Some((count, spot)),
            Event::Listed(listed) => self.listed.push((listed, spot)),
            other => return Some(other),
        }
        None
    }

    pub fn has_lists(&self) -> bool {
        self.numbers.iter().all(Option::is_some)
    }

    /// The numbers of `side`. They count only if both sides' are shown.
    fn list_of(&self, side: Side) -> Option<&[(i64, Spot)]> {
        if self.has_lists() { self.numbers[side.index()].as_deref() } else { None }
    }

    fn has_board(&self) -> bool {
        self.rows.iter().all(Option::is_some)
    }

    pub fn shows_position(&self) -> bool {
        self.has_lists() || self.has_board()
    }

    /// Whether a position was begun and not finished.
    pub fn is_half_drawn(&self) -> bool {
        !self.shows_position()
            && (self.numbers.iter().any(Option::is_some) || self.rows.iter().any(Option::is_some))
    }

    pub fn is_empty(&self) -> bool {
        !self.shows_position()
            && !self.is_half_drawn()
            && self.next.is_none()
            && self.count.is_none()
            && self.listed.is_empty()
    }

    /// The side named as next, or else the one whose moves are listed.
    pub fn side_to_move(&self) -> Option<Side> {
        let listed = || Some(Piece::parse(&self.listed.first()?.0.name)?.side);
        self.next.map(|(side, _)| side).or_else(listed)
    }

    /// Where `side`'s piece number `index` is shown, if it is on the board.
    pub fn shown_square(&self, side: Side, index: u8) -> Option<(Square, Spot)> {
        if let Some(numbers) = self.list_of(side) {
            let [(row, spot), (column, _), _] = numbers.as_chunks().0[usize::from(index) + 1];
            return Some((Square::new(row, column)?, spot));
        }
        let is_it = |name: &str| {
            Piece::parse(name).is_some_and(|piece| (piece.side, piece.index) == (side, index))
        };
        self.cells().find(|(_, name, _)| is_it(name)).map(|(square, _, spot)| (square, spot))
    }

    /// Whether that piece, which is shown on `square`, is shown as a dame.
    pub fn shows_a_dame(&self, side: Side, index: u8, square: Square) -> bool {
        match self.list_of(side) {
            Some(numbers) => numbers[3 * usize::from(index) + 5].0 == 1,
            None => self
                .cells()
                .any(|(at, name, _)| at == square && name.starts_with(char::is_uppercase)),
        }
    }

    /// How many moves and dames `side` is shown to have made.
    pub fn counters(&self, side: Side) -> Option<[i64; 2]> {
        let numbers = self.list_of(side)?;
        Some([numbers[0].0, numbers[1].0])
    }

    pub fn cells(&self) -> impl Iterator<Item = (Square, &str, Spot)> {
        Squares(u64::MAX).filter_map(|square| {
            let (name, spot) =
                &self.rows[usize::from(square.row())].as_ref()?[usize::from(square.column())];
            Some((square, name.as_str(), *spot))
        })
    }

    /// The position in the lists or, without them, on the board, and where it is shown.
    fn read_position(&self, faults: &mut Diagnostics) -> (Unchecked<'static>, Spot) {
        let number = |value| Number { value, source: "" };
        let mut unchecked = Unchecked::default();
        unchecked.next = self.side_to_move();
        if let [Some(first), Some(second)] = &self.numbers {
            for (side, list) in Side::BOTH.into_iter().zip([first, second]) {
                let numbers: Vec<Number<'_>> =
                    list.iter().map(|&(value, _)| number(value)).collect();
                save::unchecked_side(side, &numbers, &mut unchecked, faults);
            }
            return (unchecked, first[0].1);
        }
        for (square, name, _) in self.cells() {
            if let Some(piece) = Piece::parse(name) {
                unchecked.add(
                    piece,
                    [number(square.row().into()), number(square.column().into())],
                    "",
                );
            }
        }
        let first_spot = self.cells().next().map(|(_, _, spot)| spot);
        (unchecked, first_spot.unwrap_or_default())
    }

    /// Takes the position shown as the start, if it is a legal one.
    pub fn believe(&self, rules: &Rules, found: &mut Diagnostics) -> Result<Position, Diagnostic> {
        let mut faults = Diagnostics::default();
        let (unchecked, spot) = self.read_position(&mut faults);
        let start = unchecked.check(rules, &mut faults);

        match (start, faults.first_error()) {
            (Some(start), None) => {
                found.absorb(faults, |fault| fault.at_spot(spot));
                Ok(start.position)
            }
            (_, error) => {
                let cause = error.map_or("", Diagnostic::message);
                Err(mismatch!(spot, "the first position is impossible: {cause}"))
            }
        }
    }

    /// How the lists, or without them the board, differ from `position`. The counters are compared
    /// only with `extra_moves`, which is added to the move counts.
    pub fn differences(
        &self,
        position: &Position,
        extra_moves: Option<[u32; 2]>,
    ) -> Vec<Difference> {
        let mut differences = Vec::new();
        let _ = self.compare(position, extra_moves, |words, spot| {
            differences.push((words(), spot));
            ControlFlow::Continue(())
        });
        differences
    }

    /// Whether there are no [`differences`](Self::differences).
    pub fn shows(&self, position: &Position, extra_moves: Option<[u32; 2]>) -> bool {
        (self.compare(position, extra_moves, |_, _| ControlFlow::Break(()))).is_continue()
    }

    /// Hands each difference to `report`, which can have it put into words.
    fn compare(
        &self,
        position: &Position,
        extra_moves: Option<[u32; 2]>,
        mut report: impl FnMut(&dyn Fn() -> String, Spot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.has_lists() {
            let mut differences = self.board_differences(position).into_iter();
            return differences.try_for_each(|(words, spot)| report(&|| words.clone(), spot));
        }
        for (side, numbers) in Side::BOTH.into_iter().zip(self.numbers.iter().flatten()) {
            let mut triples = save::triples(position, side).zip(numbers.as_chunks::<3>().0);
            let counters = triples.next();
            for (index, (due, shown)) in (0..).zip(triples) {
                compare_piece(position, side, index, due, shown, &mut report)?;
            }
            if let (Some(([moves, dames, _], shown)), Some(extra)) = (counters, extra_moves) {
                let moves = moves + i64::from(extra[side.index()]);
                compare_counter(side, "move", moves, shown[0], &mut report)?;
                compare_counter(side, "dame", dames, shown[1], &mut report)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn board_differences(&self, position: &Position) -> Vec<Difference> {
        let what = |name: &str| if name.is_empty() { "nothing".to_owned() } else { quote(name) };
        let mut differences = Vec::new();
        for (square, name, spot) in self.cells() {
            let due = position.piece_at(square).map_or("", Piece::name);
            if !text::is_same(due, name) {
                let words = format!(
                    "the board should show {} on {square}, but shows {}",
                    what(due),
                    what(name)
                );
                differences.push((words, spot));
            }
        }
        differences
    }

    /// Checks the drawn board and the side named as next.
    pub fn check_against(&self, position: &Position) -> Audited {
        if let Some((difference, spot)) = self.board_differences(position).into_iter().next() {
            return Err(mismatch!(spot, "{difference}"));
        }
        match self.next {
            Some((side, spot)) if side != position.next => Err(mismatch!(
                spot,
                "the next player should be {}, but is shown as {side}",
                position.next
            )),
            _ => Ok(()),
        }
    }
}

/// Reports how the row, the column and the dame flag of a piece differ from those that are due.
fn compare_piece(
    position: &Position,
    side: Side,
    index: u8,
    [due_row, due_column, due_flag]: [i64; 3],
    &[(row, row_spot), (column, column_spot), (flag, flag_spot)]: &[(i64, Spot); 3],
    report: &mut impl FnMut(&dyn Fn() -> String, Spot) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // The skeleton goes by the row alone to tell whether a piece is on the board.
    if row < 0 && due_row < 0 {
        return ControlFlow::Continue(());
    }
    let number = index + 1;
    if (row, column) != (due_row, due_column) {
        let words = || {
            let name = position
                .piece(side, index)
                .map_or_else(|| format!("{side}{number}"), |piece| piece.to_string());
            let (due, listed) = (whereabouts(due_row, due_column), whereabouts(row, column));
            format!("{name} should be {due}, but is listed {listed}")
        };
        return report(&words, if row == due_row { column_spot } else { row_spot });
    }
    if flag != due_flag {
        let rank = if due_flag == 1 { "a dame" } else { "a plain piece" };
        let words = || format!("{side}{number} should be {rank}, but its dame flag is {flag}");
        return report(&words, flag_spot);
    }
    ControlFlow::Continue(())
}

fn whereabouts(row: i64, column: i64) -> String {
    if (row, column) == (-1, -1) {
        "off the board".to_owned()
    } else {
        format!("on {row} {column}")
    }
}

fn compare_counter(
    side: Side,
    noun: &str,
    due: i64,
    (shown, spot): (i64, Spot),
    report: &mut impl FnMut(&dyn Fn() -> String, Spot) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if due == shown {
        return ControlFlow::Continue(());
    }
    let words = || format!("{side} has made {}, but its counter shows {shown}", count(due, noun));
    report(&words, spot)
}
