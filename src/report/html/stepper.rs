//! A game as a board with buttons. Without scripts it is one position, as text.

use std::ops::ControlFlow;

use askama::Template;
use serde::Serialize;

use crate::model::{Cell, CellValue, Match};
use crate::text::escape;

/// The most moves of one game that can be stepped through: the last ones.
const MAX_STEPS: usize = 2000;

#[derive(Template)]
#[template(path = "stepper.html")]
pub struct Stepper {
    /// JSON, escaped for an attribute between single quotes.
    film: String,
    board: String,
}

/// What went wrong in a game.
#[derive(Clone, Copy, Default)]
pub struct Trouble<'a> {
    /// How many moves were played before it.
    pub ply: usize,
    /// The squares that it names are marked.
    pub message: &'a str,
    /// The faulty move as it was written, and its cell where the message may not name that.
    pub written: &'a str,
    pub cell: Option<usize>,
}

/// A cell's place, its glyph and its classes.
type Drawn = (usize, String, String);

#[derive(Serialize)]
struct Film {
    width: usize,
    /// The number of the first row and column, unless the cells have numbers of their own.
    origin: Option<usize>,
    /// Those numbers, by place.
    numbers: Vec<Option<usize>>,
    /// The ply of the first frame.
    first: usize,
    /// The frame to open at, and the places that are in question there.
    opening: usize,
    questioned: Vec<usize>,
    /// The faulty move as it was written, or nothing.
    written: String,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    caption: String,
    /// The cells that differ from the frame before.
    cells: Vec<Drawn>,
}

fn drawn((place, cell): (usize, &Cell)) -> Drawn {
    let classes = [
        cell.side.map(|side| ["first", "second"][side]),
        cell.is_shaded.then_some("shaded"),
        cell.is_marked.then_some("marked"),
        cell.is_crowned.then_some("crowned"),
    ];
    let classes: Vec<_> = classes.into_iter().flatten().collect();
    let is_bare = cell.value == CellValue::Empty;
    let glyph = if is_bare { "" } else { &cell.glyph };
    (place, glyph.to_owned(), classes.join(" "))
}

impl Stepper {
    /// It opens at the `trouble`, or else at the end.
    pub fn new(played: &dyn Match, trouble: Option<Trouble<'_>>) -> Self {
        let first = played.plies().saturating_sub(MAX_STEPS);
        let at_the_end = Trouble { ply: played.plies(), ..Trouble::default() };
        let Trouble { ply: opening, message, written, cell } =
            trouble.filter(|it| it.ply >= first).unwrap_or(at_the_end);
        let mut shown = played.board();
        let (mut ply, mut before, mut frames) = (0, Vec::new(), Vec::new());
        played.each_step(&mut |step| {
            if ply >= first {
                let now: Vec<_> = step.board.cells.iter().enumerate().map(drawn).collect();
                let changed = now.iter().filter(|cell| before.get(cell.0) != Some(*cell));
                let cells = changed.cloned().collect();
                let caption = step.arrival.map_or("start".to_owned(), |(side, written)| {
                    format!("{}: {written}", played.side_name(side))
                });
                frames.push(Frame { caption, cells });
                before = now;
            }
            if ply == opening {
                shown = step.board;
            }
            ply += 1;
            ControlFlow::Continue(())
        });
        let mut numbers: Vec<_> = shown.cells.iter().map(|cell| cell.number).collect();
        if numbers.iter().all(Option::is_none) {
            numbers.clear();
        }
        let film = Film {
            width: shown.width,
            origin: numbers.is_empty().then_some(shown.origin),
            numbers,
            first,
            opening: opening - first,
            questioned: cell.map_or_else(|| shown.named_in(message), |cell| vec![cell]),
            written: written.to_owned(),
            frames,
        };
        shown.has_axes = film.origin.is_some();
        for place in &film.questioned {
            shown.cells[*place].is_marked = true;
        }
        Self {
            film: escape::markup(&escape::to_json(&film)).replace("&quot;", "\""),
            board: shown.draw("", false),
        }
    }
}
