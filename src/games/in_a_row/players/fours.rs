//! Wins by continuous fours: every move threatens a line, so every reply is forced.

use std::collections::HashMap;

use super::field::SearchBoard;
use crate::games::in_a_row::rules::Point;
use crate::search::Search;

/// Keeps memory bounded in a long search.
const MAX_REMEMBERED: usize = 1 << 20;

/// The search for a forced win.
#[derive(Default)]
pub struct Fours {
    /// For a position, the number of fours that is known to be too few: `usize::MAX` if any is.
    failures: HashMap<u64, usize>,
}

/// Why no win was found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Miss {
    /// There is none.
    Exhausted,
    /// A longer search might find one.
    CutShort,
}

impl Fours {
    /// The shortest such win of at most `most` fours, through to the move that ends the game.
    /// The side to move must have no line to complete at once.
    pub fn find(
        &mut self,
        field: &mut SearchBoard,
        most: usize,
        search: &mut Search<'_>,
        last_node: u64,
    ) -> Option<Vec<Point>> {
        for fours in 1..=most {
            match self.attack(field, fours, search, last_node) {
                Ok(mut line) => {
                    line.reverse();
                    return Some(line);
                }
                Err(Miss::CutShort) if !search.is_spent() && search.nodes() < last_node => {}
                Err(_) => break,
            }
        }
        None
    }

    /// A winning line, last move first.
    fn attack(
        &mut self,
        field: &mut SearchBoard,
        fours: usize,
        search: &mut Search<'_>,
        last_node: u64,
    ) -> Result<Vec<Point>, Miss> {
        let mut tries: Vec<Point> = field.gaps(field.next, 2).collect();
        match field.winning_points(field.next.other()) {
            (Some(_), Some(_)) => tries.clear(),
            (Some(block), None) => tries.retain(|&point| point == block),
            _ => {}
        }
        let too_few = self.failures.get(&field.key).copied().unwrap_or(0);
        if tries.is_empty() || too_few == usize::MAX {
            return Err(Miss::Exhausted);
        }
        if fours <= too_few {
            return Err(Miss::CutShort);
        }
        tries.sort_unstable();
        tries.dedup();
        let mut miss = Miss::Exhausted;
        for point in tries {
            if !search.visit(1) || search.nodes() >= last_node {
                return Err(Miss::CutShort);
            }
            if field.is_foul(point) {
                continue;
            }
            field.put(point);
            let defended = self.defend(field, fours, search, last_node);
            field.lift(point);
            match defended {
                Ok(mut line) => {
                    line.push(point);
                    return Ok(line);
                }
                Err(Miss::CutShort) => miss = Miss::CutShort,
                Err(Miss::Exhausted) => {}
            }
        }
        if self.failures.len() < MAX_REMEMBERED {
            let too_few = if miss == Miss::Exhausted { usize::MAX } else { fours };
            self.failures.insert(field.key, too_few);
        }
        Err(miss)
    }

    fn defend(
        &mut self,
        field: &mut SearchBoard,
        fours: usize,
        search: &mut Search<'_>,
        last_node: u64,
    ) -> Result<Vec<Point>, Miss> {
        let (Some(block), second) = field.winning_points(field.next.other()) else {
            return Err(Miss::Exhausted);
        };
        if field.is_foul(block) {
            return Ok(vec![block]);
        }
        if let Some(second) = second {
            return Ok(vec![second, block]);
        }
        field.put(block);
        let attacked = self.attack(field, fours - 1, search, last_node);
        field.lift(block);
        attacked.map(|mut line| {
            line.push(block);
            line
        })
    }
}
