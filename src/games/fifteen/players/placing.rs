//! Solves a board of any size as a person would: a row and a column at a time, down to the last 3x3.
//!
//! Each stage takes a shortest way and disturbs no earlier one, so the first move of a fresh solution
//! always makes progress.

use std::collections::VecDeque;

use super::solve_smallest;
use crate::games::fifteen::rules::{self, BLANK, MAX_CELLS, Position, Tile};

const CORNER: usize = 3;

/// The cells of the blank and of two tiles, which are the same tile in a stage that places one.
type State = [u8; 3];

/// A solution of a solvable board, and the nodes that it took.
pub fn solve(position: &Position) -> (Vec<Tile>, u64) {
    let size = position.size();
    let mut work =
        Work { position: *position, is_settled: [false; MAX_CELLS], line: Vec::new(), nodes: 0 };
    for ring in 0..size - CORNER {
        let row: Vec<usize> = (ring..size).map(|column| ring * size + column).collect();
        let column: Vec<usize> = (ring + 1..size).map(|row| row * size + ring).collect();
        for cells in [row, column] {
            // The last cell of a line cannot be filled without moving the one before it.
            let (singles, pair) = cells.split_at(cells.len() - 2);
            singles.iter().for_each(|&cell| work.settle([cell, cell]));
            work.settle([pair[0], pair[1]]);
        }
    }
    work.finish_corner();
    (work.line, work.nodes)
}

struct Work {
    position: Position,
    is_settled: [bool; MAX_CELLS],
    line: Vec<Tile>,
    nodes: u64,
}

impl Work {
    fn slide(&mut self, tile: Tile) {
        self.position.slide(tile);
        self.line.push(tile);
    }

    /// Brings home the tiles that belong on `homes`.
    fn settle(&mut self, homes: [usize; 2]) {
        for cell in self.path_of_blank(homes.map(|cell| cell as u8)) {
            self.slide(self.position.tiles()[usize::from(cell)]);
        }
        homes.into_iter().for_each(|cell| self.is_settled[cell] = true);
    }

    /// The cells that the blank goes through, by breadth-first search.
    fn path_of_blank(&mut self, homes: [u8; 2]) -> Vec<u8> {
        let size = self.position.size();
        let cells = size * size;
        let index = |[blank, first, second]: State| {
            (usize::from(second) * cells + usize::from(first)) * cells + usize::from(blank)
        };
        let start =
            [BLANK, homes[0] + 1, homes[1] + 1].map(|tile| self.position.cell_of(tile) as u8);
        if start[1..] == homes {
            return Vec::new();
        }
        let open: Vec<Vec<u8>> = (0..cells)
            .map(|cell| rules::neighbours(size, cell).filter(|next| !self.is_settled[*next]))
            .map(|next| next.map(|cell| cell as u8).collect())
            .collect();
        let mut came_from = vec![None; cells.pow(3)];
        came_from[index(start)] = Some(start[0]);
        let mut queue = VecDeque::from([start]);
        let mut state = start;
        while let Some(reached) = queue.pop_front() {
            state = reached;
            self.nodes += 1;
            if state[1..] == homes {
                break;
            }
            for &cell in &open[usize::from(state[0])] {
                let next = with_blank_at(state, cell);
                if let unseen @ None = &mut came_from[index(next)] {
                    *unseen = Some(state[0]);
                    queue.push_back(next);
                }
            }
        }
        let mut path = Vec::new();
        while state != start
            && let Some(earlier) = came_from[index(state)]
        {
            path.push(state[0]);
            state = with_blank_at(state, earlier);
        }
        path.reverse();
        path
    }

    /// Solves the bottom right corner as a 3x3 board of its own.
    fn finish_corner(&mut self) {
        let cells: Vec<usize> =
            (0..self.position.tiles().len()).filter(|cell| !self.is_settled[*cell]).collect();
        let renumbered = |cell: &usize| {
            let tile = usize::from(self.position.tiles()[*cell]);
            let home = cells.iter().position(|home| home + 1 == tile);
            home.map_or(BLANK, |home| home as Tile + 1)
        };
        let corner = Position::of(&cells.iter().map(renumbered).collect::<Vec<_>>());
        if !corner.is_solved() {
            let (line, nodes) = solve_smallest(&corner);
            self.nodes += nodes;
            for tile in line {
                self.slide(cells[usize::from(tile) - 1] as Tile + 1);
            }
        }
    }
}

fn with_blank_at([blank, first, second]: State, cell: u8) -> State {
    let moved = |tile: u8| if tile == cell { blank } else { tile };
    [cell, moved(first), moved(second)]
}
