//! The engine against a naive model of the rules.

use std::collections::{BTreeSet, HashMap};

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::common::{run, verdicts};

pub type Cell = (i32, i32);
const DIRECTIONS: [Cell; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Model {
    pub width: i32,
    pub height: i32,
    pub line: i32,
    pub is_exact: bool,
    pub stones: HashMap<Cell, usize>,
}

impl Model {
    pub fn new(width: i32, height: i32, line: i32, is_exact: bool) -> Self {
        let stones = HashMap::new();
        Self { width, height, line, is_exact, stones }
    }

    pub fn free(&self) -> Vec<Cell> {
        let cells =
            (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column)));
        cells.filter(|cell| !self.stones.contains_key(cell)).collect()
    }

    pub fn play(&mut self, cell: Cell) {
        assert_eq!(self.stones.insert(cell, self.stones.len() % 2), None);
    }

    /// The cells of every winning line of the side that moved last, found by looking everywhere.
    pub fn winning_cells(&self) -> BTreeSet<Cell> {
        let side = (self.stones.len() + 1) % 2;
        let mut cells = BTreeSet::new();
        for &(row, column) in self.stones.keys() {
            for (down, right) in DIRECTIONS {
                let cell = |place: i32| (row + down * place, column + right * place);
                let is_own = |place| self.stones.get(&cell(place)) == Some(&side);
                if (0..self.line).all(is_own)
                    && !(self.is_exact && (is_own(-1) || is_own(self.line)))
                {
                    cells.extend((0..self.line).map(cell));
                }
            }
        }
        cells
    }
}

/// A game in which one side fills `wanted` in a random order, while the other plays elsewhere.
fn game_along(mut model: Model, wanted: &[Cell], random: &mut ChaCha8Rng) -> (Model, String) {
    let mut others = model.free();
    others.retain(|cell| !wanted.contains(cell));
    others.shuffle(random);
    let mut wanted = wanted.to_vec();
    wanted.shuffle(random);
    let builder = random.random_range(0..2_u32) as usize;
    let rules = if model.is_exact { "standard" } else { "freestyle" };
    let mut text = format!("game: gomoku\nrules: {rules},size={}\n", model.width);
    while !wanted.is_empty() && model.winning_cells().is_empty() {
        let source = if model.stones.len() % 2 == builder { &mut wanted } else { &mut others };
        let (row, column) = source.pop().unwrap();
        model.play((row, column));
        text += &format!("{row} {column}\n");
    }
    (model, text)
}

#[test]
fn gomoku_agrees_with_the_model_at_every_edge_and_corner() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let (mut models, mut text) = (Vec::new(), String::new());
    for size in 5..=26 {
        let inner = random.random_range(1..size - 1);
        let ends = [0, inner, size - 1];
        for (row, column) in ends.into_iter().flat_map(|row| ends.map(|column| (row, column))) {
            for (down, right) in DIRECTIONS.into_iter().flat_map(|(a, b)| [(a, b), (-a, -b)]) {
                let length = random.random_range(4..=7);
                // A line that leaves the board goes on at the other edge, where it must not count.
                let wrapped = |place: i32| {
                    ((row + down * place) * size + column + right * place).rem_euclid(size * size)
                };
                let cells: BTreeSet<Cell> =
                    (0..length).map(wrapped).map(|at| (at / size, at % size)).collect();
                let empty = Model::new(size, size, 5, random.random());
                let (model, game) = game_along(empty, &Vec::from_iter(cells), &mut random);
                models.push(model);
                text += &game;
            }
        }
    }
    let verdicts = verdicts(&[], text);
    assert_eq!(verdicts.len(), models.len());
    let (mut fives, mut overlines, mut idle_overlines) = (0, 0, 0);
    for (model, verdict) in models.iter().zip(&verdicts) {
        let line = model.winning_cells();
        let winner = (!line.is_empty()).then(|| ["white", "black"][model.stones.len() % 2]);
        assert_eq!(verdict["valid"], true, "{verdict}");
        assert_eq!(verdict["result"]["winner"], json!(winner), "{verdict}");
        if winner.is_some() {
            assert_eq!(verdict["result"]["line"], json!(line), "{verdict}");
        }
        let lenient = Model { is_exact: false, ..model.clone() };
        fives += usize::from(line.len() == 5);
        overlines += usize::from(line.len() > 5);
        idle_overlines += usize::from(line.is_empty() && !lenient.winning_cells().is_empty());
    }
    assert!(
        fives > 100 && overlines > 50 && idle_overlines > 50,
        "{fives} {overlines} {idle_overlines}"
    );
}

#[test]
fn tic_tac_toe_has_the_known_perft() {
    let counts = run(&["moves", "--game", "tictactoe", "--perft", "9", "--format", "json"]).json();
    assert_eq!(counts["perft"], json!([9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]));
}
