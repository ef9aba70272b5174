//! Iterative alpha-beta.
//!
//! A node looks only at its most promising moves, unless they all lose: then it tries every other.
//! So a won or lost score is always a proof. A draw is one only if nothing was guessed on the way.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::field::SearchBoard;
use super::fours::Fours;
use crate::games::in_a_row::rules::{Ending, Point, Position, Rules, Side, Style};
use crate::search::{Search, Solution, Value};

/// A win scores this and the cells left empty, so that a quicker one is better wherever it is met.
const WON: i32 = 100_000_000;
const UNBOUNDED: i32 = 2 * WON;
/// With so few empty cells the search runs to the end, whatever its budget.
const ALWAYS_SOLVED: usize = 9;
/// With so few, it looks at every move.
const FULL_WIDTH: usize = 25;
const BEAM: usize = 12;
/// The nodes that the first look for continuous fours may take.
const NODES_FOR_FOURS: u64 = 200_000;
const MAX_REMEMBERED: usize = 1 << 21;

#[derive(Clone, Copy)]
struct Score {
    value: i32,
    /// No estimate and no unsearched move bears on it.
    is_sure: bool,
}

impl Score {
    fn sure(value: i32) -> Self {
        Self { value, is_sure: true }
    }

    fn is_decisive(self) -> bool {
        self.value.abs() >= WON
    }
}

#[derive(Clone, Copy)]
struct Entry {
    score: Score,
    /// How the true score compares with `score`.
    bound: Ordering,
    depth: usize,
    best: Point,
}

impl Entry {
    /// Whether this makes a search to `depth` between `alpha` and `beta` needless.
    fn settles(&self, depth: usize, alpha: i32, beta: i32) -> bool {
        if !self.score.is_sure && self.depth < depth {
            return false;
        }
        match self.bound {
            Ordering::Equal => true,
            Ordering::Greater => self.score.value >= beta,
            Ordering::Less => self.score.value <= alpha,
        }
    }
}

/// A search of one position.
pub struct Solver<'a, 'b> {
    field: SearchBoard,
    ending: Option<Ending>,
    search: &'a mut Search<'b>,
    table: HashMap<u64, Entry>,
    fours: Fours,
    is_unlimited: bool,
    /// The depth of the current iteration.
    horizon: usize,
}

/// A score and the moves that are known to lead to it.
type Found = (Score, Vec<Point>);

impl<'a, 'b> Solver<'a, 'b> {
    pub fn new(rules: &Rules, position: &Position, search: &'a mut Search<'b>) -> Self {
        Self {
            field: SearchBoard::new(rules, position),
            ending: position.ending,
            search,
            table: HashMap::new(),
            fours: Fours::default(),
            is_unlimited: false,
            horizon: 0,
        }
    }

    pub fn best_move(mut self) -> Option<Point> {
        if self.ending.is_some() {
            return None;
        }
        let (_, line) = self.deepen();
        line.first().copied()
    }

    pub fn solve(mut self) -> Solution<Point> {
        let worth = |winner| if winner == self.field.next { WON } else { -WON };
        let (score, line) = match self.ending {
            Some(Ending::Line(side, _)) => (Score::sure(worth(side)), Vec::new()),
            Some(Ending::Foul(..)) => (Score::sure(worth(Side::Second)), Vec::new()),
            Some(Ending::Full) => (Score::sure(0), Vec::new()),
            None => {
                let (score, line) = self.deepen();
                (score, if score.is_sure { self.play_out(line) } else { line })
            }
        };
        let value = match score.value {
            _ if !score.is_sure => Value::Unknown,
            0 => Value::Draw,
            1.. => Value::Win,
            _ => Value::Loss,
        };
        Solution { value, is_proven: score.is_sure, line }
    }

    /// Lengthens a proven line to the end of the game, or as far as the budget proves it.
    fn play_out(&mut self, mut more: Vec<Point>) -> Vec<Point> {
        let mut line = Vec::new();
        loop {
            for point in more {
                let field = &mut self.field;
                let ends =
                    field.rules.wins_at(&field.board, point, field.next) || field.is_foul(point);
                field.put(point);
                line.push(point);
                if ends || field.empties == 0 {
                    return line;
                }
            }
            match self.deepen() {
                (score, next) if score.is_sure => more = next,
                _ => return line,
            }
        }
    }

    /// Searches ever deeper, in a game that is not over. The line has at least one move.
    fn deepen(&mut self) -> Found {
        let empties = self.field.empties;
        self.is_unlimited = empties <= ALWAYS_SOLVED;
        if let (Some(point), _) = self.field.winning_points(self.field.next) {
            return (Score::sure(WON), vec![point]);
        }
        let last_node = self.search.nodes() + NODES_FOR_FOURS;
        if !self.is_unlimited
            && let Some(line) = self.fours.find(&mut self.field, empties, self.search, last_node)
        {
            return (Score::sure(WON), line);
        }
        let guess = Score { value: 0, is_sure: false };
        let candidates = self.candidates(None);
        let safe = candidates.iter().find(|&&point| !self.field.is_foul(point));
        let mut found = (guess, vec![*safe.unwrap_or(&candidates[0])]);
        let mut depth = if self.is_unlimited { empties } else { 1 };
        loop {
            self.horizon = depth;
            let Some((score, best)) = self.expand(depth, -UNBOUNDED, UNBOUNDED) else {
                return found;
            };
            found = (score, vec![best]);
            if score.is_sure || depth >= empties {
                return found;
            }
            // Near the end, one search to the last cell is cheaper than many with estimates.
            depth = if empties <= 16 && depth >= 4 { empties } else { depth + 1 };
        }
    }

    /// The moves to try, the likeliest first.
    fn candidates(&self, likeliest: Option<Point>) -> Vec<Point> {
        if let (Some(block), _) = self.field.winning_points(self.field.next.other()) {
            return vec![block];
        }
        let ranked = self.field.ranked_points();
        // Where more marks never hurt, a cell that no line can pass through is no better than any other.
        let skips_dead_cells = self.field.rules.style == Style::Freestyle && ranked[0].1;
        let points = ranked.into_iter().filter(|&(point, is_alive)| {
            (is_alive || !skips_dead_cells) && Some(point) != likeliest
        });
        likeliest.into_iter().chain(points.map(|(point, _)| point)).collect()
    }

    /// The score of the side to move, or `None` once the budget is spent.
    fn score(&mut self, depth: usize, alpha: i32, beta: i32) -> Option<Score> {
        if !self.search.visit(1) && !self.is_unlimited {
            return None;
        }
        let (side, empties) = (self.field.next, self.field.empties as i32);
        if empties == 0 {
            return Some(Score::sure(0));
        }
        if self.field.winning_points(side).0.is_some() {
            return Some(Score::sure(WON + empties - 1));
        }
        if self.field.rules.style != Style::Renju {
            let (can_win, can_lose) =
                (self.field.has_room(side), self.field.has_room(side.other()));
            // A side that cannot win scores at most 0, and one that cannot lose at least 0.
            let is_dead_draw = !can_win && !can_lose;
            let is_outside_window = (!can_win && alpha >= 0) || (!can_lose && beta <= 0);
            if is_dead_draw || is_outside_window {
                return Some(Score::sure(0));
            }
        }
        if let Some(entry) = self.table.get(&self.field.key)
            && entry.settles(depth, alpha, beta)
        {
            return Some(entry.score);
        }
        if depth > 0 || self.field.winning_points(side.other()).0.is_some() {
            return self.expand(depth, alpha, beta).map(|(score, _)| score);
        }
        Some(match self.fours.find(&mut self.field, self.horizon + 2, self.search, u64::MAX) {
            Some(line) => Score::sure(WON + empties - line.len() as i32),
            None => Score { value: self.field.estimate(), is_sure: false },
        })
    }

    /// Tries the moves of a side that cannot win at once, and returns the best.
    fn expand(&mut self, depth: usize, alpha: i32, beta: i32) -> Option<(Score, Point)> {
        let candidates = self.candidates(self.table.get(&self.field.key).map(|entry| entry.best));
        let empties = self.field.empties;
        // A forced move costs no depth.
        let deeper = if candidates.len() == 1 { depth } else { depth.saturating_sub(1) };
        let (mut best, mut best_point) = (Score::sure(-UNBOUNDED), candidates[0]);
        let may_skip_moves = empties > FULL_WIDTH && depth < empties;
        for (tried, &point) in candidates.iter().enumerate() {
            if may_skip_moves && tried >= BEAM && !best.is_decisive() {
                best.is_sure = false;
                break;
            }
            let reply = if self.field.is_foul(point) {
                Score::sure(WON + empties as i32 - 1)
            } else {
                self.field.put(point);
                let reply = self.score(deeper, -beta, -alpha.max(best.value));
                self.field.lift(point);
                reply?
            };
            best.is_sure &= reply.is_sure;
            if -reply.value > best.value {
                (best.value, best_point) = (-reply.value, point);
            }
            if best.value >= beta || (best.value >= WON && !self.is_unlimited) {
                best.is_sure = reply.is_sure;
                break;
            }
        }
        let bound = match best.value {
            value if value >= beta => Ordering::Greater,
            value if value <= alpha => Ordering::Less,
            _ => Ordering::Equal,
        };
        if self.table.len() < MAX_REMEMBERED {
            let entry = Entry { score: best, bound, depth, best: best_point };
            self.table.insert(self.field.key, entry);
        }
        Some((best, best_point))
    }
}
