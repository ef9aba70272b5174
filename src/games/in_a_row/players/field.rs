//! A board for searching: marks go on and come off, and every possible line keeps its count.

use crate::games::in_a_row::rules::{Board, Content, Point, Position, Rules, STEPS, Side};

/// As many cells in a row as make a line.
#[derive(Clone, Copy)]
struct Window {
    first: Point,
    step: isize,
    marks: [u8; 2],
}

/// A position whose moves can be taken back.
pub struct SearchBoard {
    pub rules: Rules,
    pub board: Board,
    pub next: Side,
    pub empties: usize,
    /// The same marks give the same key, in whatever order they were made.
    pub key: u64,
    windows: Vec<Window>,
    /// The windows through each point are `through[starts[point]..starts[point + 1]]`.
    through: Vec<u16>,
    starts: Vec<u32>,
    /// For each side, the windows that hold none of the other's marks, by how many of its own they hold.
    open: [[i32; 28]; 2],
    /// What such a window is worth, by the same count.
    worth: [i32; 28],
}

/// SplitMix64's finaliser.
fn scramble(point: Point, side: Side) -> u64 {
    let mut bits =
        (point.index() as u64 * 2 + side.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Window {
    fn points(self, line: usize) -> impl Iterator<Item = Point> {
        (0..line as isize).map(move |place| self.first.beside(place * self.step))
    }
}

impl SearchBoard {
    pub fn new(rules: &Rules, position: &Position) -> Self {
        let board = Board::empty(rules.width, rules.height);
        let windows: Vec<Window> = rules
            .points()
            .flat_map(|first| STEPS.map(|step| Window { first, step, marks: [0; 2] }))
            .filter(|window| window.points(rules.line).all(|point| board.is_empty(point)))
            .collect();
        let mut starts = vec![0; Point::COUNT + 1];
        for point in windows.iter().flat_map(|window| window.points(rules.line)) {
            starts[point.index()] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut through = vec![0; windows.len() * rules.line];
        for (number, window) in windows.iter().enumerate() {
            for point in window.points(rules.line) {
                starts[point.index()] -= 1;
                through[starts[point.index()] as usize] = number as u16;
            }
        }
        let mut open = [[0; 28]; 2];
        (open[0][0], open[1][0]) = (windows.len() as i32, windows.len() as i32);
        let worth = std::array::from_fn(|marks| match rules.line.saturating_sub(marks) {
            _ if marks == 0 => 0,
            0 | 1 => 400,
            2 => 60,
            3 => 10,
            _ => 1,
        });
        let mut field = Self {
            rules: *rules,
            board,
            next: position.next,
            empties: rules.cells(),
            key: 0,
            windows,
            through,
            starts,
            open,
            worth,
        };
        for point in rules.points() {
            if let Some(side) = position.board.side_at(point) {
                field.next = side;
                field.put(point);
            }
        }
        field.next = position.next;
        field
    }

    /// Marks `point` for the side to move.
    pub fn put(&mut self, point: Point) {
        let side = self.next;
        self.board[point] = Content::Mark(side);
        self.recount(point, side, 1);
        self.empties -= 1;
    }

    /// Takes back the last mark, which is at `point`.
    pub fn lift(&mut self, point: Point) {
        self.board[point] = Content::Empty;
        self.recount(point, self.next.other(), -1);
        self.empties += 1;
    }

    #[inline]
    fn recount(&mut self, point: Point, side: Side, change: i8) {
        let (own, other) = (side.index(), side.other().index());
        let range = self.starts[point.index()] as usize..self.starts[point.index() + 1] as usize;
        for &number in &self.through[range] {
            let marks = &mut self.windows[usize::from(number)].marks;
            let before = marks[own];
            marks[own] = before.wrapping_add_signed(change);
            if marks[other] == 0 {
                self.open[own][usize::from(before)] -= 1;
                self.open[own][usize::from(marks[own])] += 1;
            }
            if before == 0 || marks[own] == 0 {
                self.open[other][usize::from(marks[other])] -= i32::from(change);
            }
        }
        self.key ^= scramble(point, side);
        self.next = self.next.other();
    }

    pub fn is_foul(&mut self, point: Point) -> bool {
        self.rules.foul_at(&mut self.board, point, self.next).is_some()
    }

    /// Whether `side` has anywhere left to make a line.
    pub fn has_room(&self, side: Side) -> bool {
        self.open[side.index()].iter().any(|&windows| windows > 0)
    }

    /// The empty cells of the windows in which `side` lacks `missing` marks. A cell may come more than once.
    pub fn gaps(&self, side: Side, missing: usize) -> impl Iterator<Item = Point> {
        let line = self.rules.line;
        let mut wanted = [0; 2];
        wanted[side.index()] = (line - missing) as u8;
        self.windows
            .iter()
            .filter(move |window| window.marks == wanted)
            .take(self.open[side.index()][line - missing] as usize)
            .flat_map(move |window| window.points(line))
            .filter(|&point| self.board.is_empty(point))
    }

    /// A cell where `side` would win at once, and a second if there is one.
    pub fn winning_points(&self, side: Side) -> (Option<Point>, Option<Point>) {
        let mut points =
            self.gaps(side, 1).filter(|&point| self.rules.wins_at(&self.board, point, side));
        let first = points.next();
        (first, points.find(|&point| Some(point) != first))
    }

    /// A guess at how the side to move stands.
    pub fn estimate(&self) -> i32 {
        let total = |side: Side| -> i32 {
            let open = &self.open[side.index()][..self.rules.line];
            open.iter().zip(self.worth).map(|(windows, worth)| windows * worth).sum()
        };
        total(self.next) * 3 / 2 - total(self.next.other())
    }

    /// The empty cells, the most promising first, each with whether any line can still pass through it.
    pub fn ranked_points(&self) -> Vec<(Point, bool)> {
        let (own, other) = (self.next.index(), self.next.other().index());
        let mut heat = [0_i32; Point::COUNT];
        for window in &self.windows {
            let gain = match (window.marks[own], window.marks[other]) {
                (0, 0) => 1,
                (marks, 0) => 5 * self.worth[usize::from(marks) + 1],
                (0, marks) => 4 * self.worth[usize::from(marks) + 1],
                _ => continue,
            };
            for point in window.points(self.rules.line) {
                heat[point.index()] += gain;
            }
        }
        let centre = self.rules.centre();
        let free = self.rules.points().filter(|&point| self.board.is_empty(point));
        let mut ranked: Vec<_> = free
            .map(|point| {
                let distance =
                    point.row().abs_diff(centre.row()) + point.column().abs_diff(centre.column());
                (distance as i32 - 64 * heat[point.index()], point)
            })
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(rank, point)| (point, rank < 0)).collect()
    }
}
