//! Iterative alpha-beta that knows which of its scores are certain.

use std::cmp::Reverse;

use super::evaluate::{self, evaluate};
use super::key::Key;
use super::table::{Bound, Entry, MoveName, TranspositionTable};
use super::{can_repeat, final_value, race};
use crate::games::draughts::rules::{Jump, Move, Position, Rules, Skip};
use crate::search::{Search, Solution, Value};

/// The score of a game won now. Each ply before the end takes one off.
const WIN: i32 = 30_000;
/// From here up, a score is a forced win.
const DECISIVE: i32 = evaluate::MAX_GUESS + 1;
const MAX_DEPTH: u8 = 250;

/// A value or, outside the window that was searched, a bound on it.
#[derive(Clone, Copy)]
struct Score {
    points: i32,
    /// It rests on no guess at the horizon and on no repetition, which depends on the path.
    is_certain: bool,
}

impl Score {
    fn certain(points: i32) -> Self {
        Self { points, is_certain: true }
    }

    fn guess(points: i32) -> Self {
        Self { points, is_certain: false }
    }
}

/// A search of one position, deepened a ply at a time.
pub struct AlphaBeta<'a> {
    rules: &'a Rules,
    root: &'a Position,
    /// The best so far is first.
    root_moves: Vec<Move>,
    depth: u8,
    value: Value,
    is_race: bool,
    table: TranspositionTable,
    /// The positions from the root to the node in hand.
    path: Vec<Key>,
    /// The moves of every node on the path.
    moves: Vec<Move>,
    /// How often a move has refuted a line, by side and by its two squares among the 32.
    history: Vec<u32>,
}

impl<'a> AlphaBeta<'a> {
    /// `root_moves` are all the legal moves, of which there is at least one.
    pub fn new(rules: &'a Rules, root: &'a Position, root_moves: Vec<Move>) -> Self {
        Self {
            rules,
            root,
            root_moves,
            depth: 0,
            value: Value::Unknown,
            is_race: race::applies(rules),
            table: TranspositionTable::new(),
            path: vec![Key::of(rules, root)],
            moves: Vec::new(),
            history: vec![0; 2 * 32 * 32],
        }
    }

    /// The value, once it is proven.
    pub fn value(&self) -> Value {
        self.value
    }

    pub fn best(&self) -> Move {
        self.root_moves[0]
    }

    /// Searches one ply deeper, and says whether another would be of use.
    pub fn deepen(&mut self, search: &mut Search<'_>) -> bool {
        self.depth += 1;
        // Any win will do, unless play can go in circles: then only the shortest is sure to end the game.
        let limit = if can_repeat(self.rules) { WIN } else { DECISIVE };
        let mut best = Score::certain(-WIN);
        for place in 0..self.root_moves.len() {
            let next = self.rules.after(self.root, self.root_moves[place]);
            let window = (best.points.max(-limit), limit);
            let Some(reply) = self.reply(&next, self.depth - 1, window, place == 0, search) else {
                return false;
            };
            best.is_certain &= reply.is_certain;
            if reply.points > best.points {
                best.points = reply.points;
                // A proven win gives way only to another, and of lost moves the last refuted stays first.
                let least = if self.value == Value::Win { DECISIVE } else { 1 - DECISIVE };
                if best.points >= least {
                    self.root_moves[..=place].rotate_right(1);
                }
            }
            if best.points >= DECISIVE {
                self.value = Value::Win;
            }
            if best.points >= limit {
                break;
            }
        }
        if best.points <= -DECISIVE {
            self.value = Value::Loss;
        } else if best.points == 0 && best.is_certain {
            self.value = Value::Draw;
        }
        let may_be_shorter =
            limit == WIN && self.value == Value::Win && WIN - best.points > self.depth.into();
        (self.value == Value::Unknown || may_be_shorter) && self.depth < MAX_DEPTH
    }

    /// The score of the move that led to `next`, for its maker. Any move but the first is expected to
    /// be no better than `alpha`, which a window of no width shows sooner.
    #[inline]
    fn reply(
        &mut self,
        next: &Position,
        depth: u8,
        (alpha, beta): (i32, i32),
        is_first: bool,
        search: &mut Search<'_>,
    ) -> Option<Score> {
        let narrow = if is_first || depth == 0 { beta } else { alpha + 1 };
        let mut score = self.node(next, depth, (-narrow, -alpha), search)?;
        if narrow < beta && (narrow..beta).contains(&-score.points) {
            score = self.node(next, depth, (-beta, -alpha), search)?;
        }
        score.points = -score.points;
        Some(score)
    }

    /// The score of `position` for the side to move. `None` once the budget is spent.
    fn node(
        &mut self,
        position: &Position,
        depth: u8,
        window: (i32, i32),
        search: &mut Search<'_>,
    ) -> Option<Score> {
        if !search.visit(1) {
            return None;
        }
        if let Some(points) = self.decided(position) {
            return Some(Score::certain(points));
        }
        if depth == 0 && !self.is_mid_exchange(position) {
            return Some(Score::guess(evaluate(self.rules, position)));
        }
        let key = Key::of(self.rules, position);
        if can_repeat(self.rules) && self.path.contains(&key) {
            return Some(Score::guess(0));
        }
        let ply = self.path.len() as i32;
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| reuse(entry, depth, ply, window)) {
            return Some(score);
        }
        let first = self.moves.len();
        self.path.push(key);
        let searched =
            self.best_move(position, depth, window, known.map(|entry| entry.best), search);
        self.path.pop();
        self.moves.truncate(first);
        let (score, best) = searched?;
        self.table.put(Entry {
            key,
            best: MoveName::of(best, position),
            score: lengthened(score.points, -ply) as i16,
            depth: if score.is_certain { Entry::CERTAIN } else { depth },
            bound: match score.points {
                points if points >= window.1 => Bound::AtLeast,
                points if points <= window.0 => Bound::AtMost,
                _ => Bound::Equal,
            },
        });
        Some(score)
    }

    /// The score of a game that is over, or as good as.
    #[inline]
    fn decided(&self, position: &Position) -> Option<i32> {
        let win = WIN - self.path.len() as i32;
        if !self.rules.can_move(position) {
            return Some(match final_value(self.rules, position) {
                Value::Win => win,
                Value::Loss => -win,
                _ => 0,
            });
        }
        if !self.is_race {
            return None;
        }
        let (winner, plies) = race::winner(self.rules, position)?;
        Some((win - plies as i32) * if winner == position.next { 1 } else { -1 })
    }

    /// Whether a capture is forced, so that counting the pieces now would mislead.
    #[inline]
    fn is_mid_exchange(&self, position: &Position) -> bool {
        let rules = self.rules;
        rules.must_jump
            && rules.capture
            && rules.jump == Jump::Opponent
            && rules.skip == Skip::Off
            && rules.can_jump(position)
    }

    fn best_move(
        &mut self,
        position: &Position,
        depth: u8,
        (alpha, beta): (i32, i32),
        favourite: Option<MoveName>,
        search: &mut Search<'_>,
    ) -> Option<(Score, Move)> {
        let first = self.moves.len();
        self.rules.legal_moves(position, &mut self.moves);
        let end = self.moves.len();
        let (mut best, mut best_move) = (Score::certain(-WIN), self.moves[first]);
        for place in first..end {
            self.bring_forward(position, place, if place == first { favourite } else { None });
            let legal = self.moves[place];
            let next = self.rules.after(position, legal);
            let window = (alpha.max(best.points), beta);
            let reply =
                self.reply(&next, depth.saturating_sub(1), window, place == first, search)?;
            if reply.points >= beta {
                let count = &mut self.history[history_slot(position, legal)];
                *count = count.saturating_add(u32::from(depth).pow(2));
                return Some((reply, legal));
            }
            best.is_certain &= reply.is_certain;
            if reply.points > best.points {
                (best.points, best_move) = (reply.points, legal);
            }
        }
        Some((best, best_move))
    }

    /// Puts the most promising of the moves from `place` on at `place`. Most nodes need only one.
    #[inline]
    fn bring_forward(&mut self, position: &Position, place: usize, favourite: Option<MoveName>) {
        let untried = &mut self.moves[place..];
        let named = favourite.and_then(|name| {
            untried.iter().position(|legal| MoveName::of(*legal, position) == name)
        });
        let by_history = || {
            (0..untried.len())
                .min_by_key(|at| Reverse(self.history[history_slot(position, untried[*at])]))
        };
        let chosen = named.or_else(by_history).unwrap_or(0);
        untried.swap(0, chosen);
    }

    /// The best move, and after it the replies that the table still holds.
    pub fn solution(&self) -> Solution<Move> {
        let mut line = vec![self.best()];
        let mut position = self.rules.after(self.root, self.best());
        let mut seen = vec![Key::of(self.rules, self.root)];
        while line.len() < MAX_DEPTH.into() {
            let key = Key::of(self.rules, &position);
            if seen.contains(&key) {
                break;
            }
            let Some(entry) = self.table.get(key) else { break };
            let is_best = |legal: &Move| entry.best == MoveName::of(*legal, &position);
            let Some(legal) = self.rules.moves(&position).into_iter().find(is_best) else {
                break;
            };
            seen.push(key);
            line.push(legal);
            self.rules.play(&mut position, legal);
        }
        Solution { value: self.value, is_proven: self.value != Value::Unknown, line }
    }
}

#[inline]
fn history_slot(position: &Position, legal: Move) -> usize {
    (position.next.index() * 32 + legal.from.index() / 2) * 32 + legal.to.index() / 2
}

/// `points` with the end of a decided game `plies` further off.
fn lengthened(points: i32, plies: i32) -> i32 {
    if points.abs() >= DECISIVE { points - plies * points.signum() } else { points }
}

/// The score that `entry` gives a node at `ply`, if that spares searching it.
#[inline]
fn reuse(entry: Entry, depth: u8, ply: i32, (alpha, beta): (i32, i32)) -> Option<Score> {
    let points = lengthened(entry.score.into(), ply);
    let fails_high = entry.bound != Bound::AtMost && points >= beta;
    let fails_low = entry.bound != Bound::AtLeast && points <= alpha;
    // No guess ever makes a forced win, so one holds at any depth and by any path.
    let is_certain = entry.depth == Entry::CERTAIN
        || (fails_high && points >= DECISIVE)
        || (fails_low && points <= -DECISIVE);
    let is_enough = fails_high || fails_low || entry.bound == Bound::Equal;
    (is_enough && (is_certain || entry.depth >= depth)).then_some(Score { points, is_certain })
}
