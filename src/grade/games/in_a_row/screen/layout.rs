//! A program's board as a template with holes, and finding that board in its output.

use super::tokens::{BLANK, Cut, Token, Tokens};
use super::{Board, MAX_LINES};

/// One line of the empty board.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub tokens: Tokens,
    /// Where its cells are. A line between two rows has none.
    pub holes: Vec<usize>,
}

impl Line {
    /// Whether its pattern is repeated beyond its last cell, as in a part of a larger board.
    pub fn goes_on(&self) -> bool {
        let [.., before, last] = self.holes[..] else {
            return false;
        };
        let (stride, tokens) = (last - before, &self.tokens);
        let mut beyond = last + 1..last + 2 * stride;
        beyond.clone().any(|place| tokens.at(place) != BLANK)
            && beyond.all(|place| tokens.at(place) == tokens.at(place - stride))
    }

    /// Whether `shown` is this line, whatever is in its cells.
    fn fits(&self, shown: &Tokens) -> bool {
        // The blank line above a board without a frame is not its first row.
        let is_missing = shown.is_blank() && !self.tokens.is_blank();
        !is_missing && self.tokens.differences(shown).all(|place| self.holes.contains(&place))
    }

    /// The symbol in each of its cells, in a line that it fits.
    fn symbols(&self, shown: &Tokens) -> impl Iterator<Item = Option<String>> {
        self.holes.iter().map(|&hole| {
            let token = shown.at(hole);
            (token != self.tokens.at(hole) && token != BLANK).then(|| token.text().to_owned())
        })
    }
}

/// The empty board, from its first row to its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    cut: Cut,
    size: usize,
    lines: Vec<Line>,
}

/// Some output, sorted into boards and the rest.
#[derive(Default)]
pub struct Page<'a> {
    pub boards: Vec<Board>,
    /// The other lines that are not blank, trimmed.
    pub text: Vec<&'a str>,
}

impl Page<'_> {
    /// The newest state of the game. A legend, an old board or the next game's has fewer marks.
    pub fn fullest(&self) -> Option<&Board> {
        self.boards.iter().max_by_key(|board| board.marks())
    }
}

impl Layout {
    /// `size` of the `lines` are rows, at equal distances, and each of those has `size` holes.
    pub(super) fn new(cut: Cut, size: usize, lines: Vec<Line>) -> Self {
        Self { cut, size, lines }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn read<'a>(&self, output: &'a str) -> Page<'a> {
        let lines: Vec<&str> = output.lines().take(MAX_LINES).collect();
        let tokens = Vec::from_iter(lines.iter().map(|line| Tokens::of(line, self.cut)));
        let (mut page, mut at) = (Page::default(), 0);
        while at < lines.len() {
            if let Some((top, board)) = self.board_near(&tokens, at) {
                page.boards.push(board);
                at = top + self.lines.len();
                continue;
            }
            let line = lines[at].trim();
            if !line.is_empty() {
                page.text.push(line);
            }
            at += 1;
        }
        page
    }

    /// Whether an empty cell shows `text`.
    pub fn has_empty_cell(&self, text: &str) -> bool {
        self.empty_cells().any(|cell| cell.text() == text)
    }

    /// The board that begins at line `at`, and its top. That is a little lower if more marks are seen
    /// from there, since the padding above a row may look like an empty row.
    fn board_near(&self, lines: &[Tokens], at: usize) -> Option<(usize, Board)> {
        let mut best = (at, self.board_at(lines, at)?);
        let step = (self.lines.len() - 1) / (self.size - 1);
        for top in at + 1..at + step {
            if let Some(board) = self.board_at(lines, top)
                && board.marks() > best.1.marks()
            {
                best = (top, board);
            }
        }
        Some(best)
    }

    fn board_at(&self, lines: &[Tokens], top: usize) -> Option<Board> {
        let window = lines.get(top..top + self.lines.len())?;
        let pairs = self.lines.iter().zip(window);
        // Blank lines are no board, though they fit one that has no frame.
        if !pairs.clone().all(|(line, shown)| line.fits(shown))
            || window.iter().all(Tokens::is_blank)
        {
            return None;
        }
        let board: Board = pairs.flat_map(|(line, shown)| line.symbols(shown)).collect();
        (board.symbols().len() <= self.max_symbols()).then_some(board)
    }

    /// A large board may mark each side's last stone in another way.
    fn max_symbols(&self) -> usize {
        if self.size > 4 { 4 } else { 2 }
    }

    fn empty_cells(&self) -> impl Iterator<Item = Token> {
        self.lines.iter().flat_map(|line| line.holes.iter().map(|&hole| line.tokens.at(hole)))
    }
}
