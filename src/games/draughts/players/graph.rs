//! Solves a small ending backwards from its ends, over every position that can be reached.
//! A position from which neither side can force a win is a draw: on score, or by playing for ever.

use std::collections::VecDeque;

use super::final_value;
use super::key::{Key, KeyMap};
use crate::games::draughts::rules::{Move, Position, Rules, Side};
use crate::search::{Search, Solution, Value};

/// With more pieces than this, all positions can be listed only if most of the pieces are stuck.
const FEW_PIECES: u32 = 4;
const MAX_POSITIONS: usize = 1_500_000;
const MAX_POSITIONS_OF_MANY_PIECES: usize = 100_000;
const MAX_MOVES_FOR_EACH: usize = 8;
const MAX_DRAWN_PLIES: usize = 12;
const NO_LINK: u32 = u32::MAX;

/// How far the listing of positions has got.
pub enum Growth {
    Complete,
    Unfinished,
    TooLarge,
}

#[derive(Clone, Copy)]
struct Node {
    /// A draw until it is shown to be anything else.
    value: Value,
    /// The plies to the end of a game that is won or lost.
    length: u32,
    /// The moves not yet known to lose.
    hopes: u32,
    /// The last of the moves that lead here.
    last_link: u32,
}

/// A move into a position, in a list of them.
struct Link {
    from: u32,
    previous: u32,
}

/// The positions that can be reached from one, and the moves between them.
pub struct Graph<'a> {
    rules: &'a Rules,
    root: &'a Position,
    has_few_pieces: bool,
    numbers: KeyMap<u32>,
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// The last of `nodes`, whose moves are still to be listed.
    unexplored: VecDeque<Position>,
    /// Won and lost positions, shortest first, that have not been passed on to their parents.
    decided: VecDeque<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(rules: &'a Rules, root: &'a Position) -> Self {
        let mut graph = Self {
            rules,
            root,
            has_few_pieces: root.count(Side::A) + root.count(Side::B) <= FEW_PIECES,
            numbers: KeyMap::default(),
            nodes: Vec::new(),
            links: Vec::new(),
            unexplored: VecDeque::new(),
            decided: VecDeque::new(),
        };
        graph.number(root);
        graph
    }

    fn number(&mut self, position: &Position) -> u32 {
        *self.numbers.entry(Key::of(self.rules, position)).or_insert_with(|| {
            self.unexplored.push_back(*position);
            self.nodes.push(Node { value: Value::Draw, length: 0, hopes: 0, last_link: NO_LINK });
            self.nodes.len() as u32 - 1
        })
    }

    /// Does work in proportion to the `tree_nodes` that alpha-beta has just had.
    pub fn grow(&mut self, tree_nodes: u64, search: &mut Search<'_>) -> Growth {
        let (share, max_positions) = if self.has_few_pieces {
            (tree_nodes.saturating_mul(2), MAX_POSITIONS)
        } else {
            (tree_nodes / 16, MAX_POSITIONS_OF_MANY_PIECES)
        };
        let last_node = search.nodes().saturating_add(share);
        let mut moves = Vec::new();
        while search.nodes() < last_node && !search.is_spent() {
            if self.nodes.len() > max_positions
                || self.links.len() > max_positions * MAX_MOVES_FOR_EACH
            {
                return Growth::TooLarge;
            }
            let number = (self.nodes.len() - self.unexplored.len()) as u32;
            if let Some(position) = self.unexplored.pop_front() {
                moves.clear();
                self.rules.legal_moves(&position, &mut moves);
                self.explore(number, &position, &moves);
                search.visit(1 + moves.len() as u64);
            } else if let Some(number) = self.decided.pop_front() {
                self.pass_on(number);
                search.visit(1);
            } else {
                return Growth::Complete;
            }
        }
        Growth::Unfinished
    }

    fn explore(&mut self, from: u32, position: &Position, moves: &[Move]) {
        let node = &mut self.nodes[from as usize];
        node.hopes = moves.len() as u32;
        if moves.is_empty() {
            node.value = final_value(self.rules, position);
            if node.value != Value::Draw {
                self.decided.push_back(from);
            }
        }
        for &legal in moves {
            let to = self.number(&self.rules.after(position, legal));
            let last_link = &mut self.nodes[to as usize].last_link;
            let previous = std::mem::replace(last_link, self.links.len() as u32);
            self.links.push(Link { from, previous });
        }
    }

    fn pass_on(&mut self, number: u32) {
        let child = self.nodes[number as usize];
        let mut next_link = child.last_link;
        while let Some(link) = self.links.get(next_link as usize) {
            next_link = link.previous;
            let parent = &mut self.nodes[link.from as usize];
            if parent.value != Value::Draw {
                continue;
            }
            parent.hopes -= 1;
            parent.value = match child.value {
                Value::Loss => Value::Win,
                _ if parent.hopes == 0 => Value::Loss,
                _ => continue,
            };
            parent.length = child.length + 1;
            self.decided.push_back(link.from);
        }
    }

    /// Ranks a move: the quickest win highest, then a draw, then the slowest loss.
    fn worth(&self, position: &Position, legal: Move) -> i64 {
        let key = Key::of(self.rules, &self.rules.after(position, legal));
        let reply = self.nodes[self.numbers[&key] as usize];
        match reply.value {
            Value::Loss => i64::MAX - i64::from(reply.length),
            Value::Win => i64::MIN + i64::from(reply.length),
            _ => 0,
        }
    }

    /// Perfect play in a complete graph. It begins with `preferred` if no move is better.
    pub fn solution(&self, preferred: Move) -> Solution<Move> {
        let root = self.nodes[0];
        let length = match root.value {
            Value::Draw => MAX_DRAWN_PLIES,
            _ => root.length as usize,
        };
        let mut position = *self.root;
        let line = (0..length).map_while(|ply| {
            let merit =
                |legal: &Move| (self.worth(&position, *legal), ply == 0 && *legal == preferred);
            let best = self.rules.moves(&position).into_iter().max_by_key(merit)?;
            self.rules.play(&mut position, best);
            Some(best)
        });
        Solution { value: root.value, is_proven: true, line: line.collect() }
    }
}
