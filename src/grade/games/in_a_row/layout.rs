//! A program's board as a template with holes, and finding that board in its output.

/// The most symbols on a board. A large one may mark each side's last stone in another way.
fn most_symbols(size: usize) -> usize {
    if size > 4 { 4 } else { 2 }
}

const TAB_WIDTH: usize = 8;

/// How a line is cut into tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// For cells that keep their width.
    Characters,
    /// For lists, and cells that hold words, long numbers or nothing.
    Fields,
}

/// A character or a field, of which the first bytes are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token([u8; 8]);

pub const BLANK: Token = Token([0; 8]);

impl Token {
    pub fn of(text: &str) -> Self {
        let (text, mut token) = (text.trim(), BLANK);
        let length = text.floor_char_boundary(token.0.len());
        token.0[..length].copy_from_slice(&text.as_bytes()[..length]);
        token
    }

    pub fn is_a_word(&self) -> bool {
        self.text().starts_with(char::is_alphabetic)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.0).map_or("", |text| text.trim_end_matches('\0'))
    }
}

/// A line of output as tokens. Beyond its end it is [`BLANK`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tokens(pub Vec<Token>);

impl Tokens {
    pub fn of(line: &str, cut: Cut) -> Self {
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        // These only select a symbol's style, or frame the last move.
        let line = line.replace(['\u{fe0f}', '\u{20e3}'], "");
        let line = line.replace(['(', ')', '[', ']', '\0'], " ");
        let line = line.split('\t').map(String::from).reduce(|left, part| {
            let stop = (left.chars().count() / TAB_WIDTH + 1) * TAB_WIDTH;
            format!("{left:stop$}{part}")
        });
        let line = line.unwrap_or_default();
        let separators = ['|', '│', '║', '┃', ','];
        let bare = |field: &str| Token::of(field.trim().trim_matches(['\'', '"']));
        let mut tokens: Vec<Token> = match cut {
            Cut::Characters => line.split_inclusive(|_| true).map(Token::of).collect(),
            Cut::Fields if line.contains(separators) => line.split(separators).map(bare).collect(),
            Cut::Fields => line.split_whitespace().map(bare).collect(),
        };
        while tokens.pop_if(|last| *last == BLANK).is_some() {}
        Self(tokens)
    }

    pub fn at(&self, place: usize) -> Token {
        self.0.get(place).copied().unwrap_or(BLANK)
    }

    /// The places at which the two differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        (0..self.0.len().max(other.0.len())).filter(|&place| self.at(place) != other.at(place))
    }
}

/// The cells of a board that was shown, row by row: `None` where it is empty.
pub type Shown = Vec<Option<String>>;

pub fn marks_on(shown: &Shown) -> usize {
    shown.iter().flatten().count()
}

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
        let (stride, at) = (last - before, |place| self.tokens.at(place));
        let mut beyond = last + 1..last + 2 * stride;
        beyond.clone().any(|place| at(place) != BLANK)
            && beyond.all(|place| at(place) == at(place - stride))
    }
}

/// The empty board, from its first row to its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub cut: Cut,
    pub size: usize,
    pub lines: Vec<Line>,
}

/// Some output, sorted into boards and the rest.
pub struct Screen<'a> {
    pub boards: Vec<Shown>,
    /// The other lines that are not blank, trimmed.
    pub text: Vec<&'a str>,
}

impl Screen<'_> {
    /// The newest state of the game. A legend, an old board or the next game's has fewer marks.
    pub fn fullest(&self) -> Option<&Shown> {
        self.boards.iter().max_by_key(|shown| marks_on(shown))
    }
}

/// Output beyond this many lines, or this many bytes of one, is a flood.
pub const MOST_LINES: usize = 400;
pub const LONGEST_LINE: usize = 1000;

impl Layout {
    pub fn read<'a>(&self, output: &'a str) -> Screen<'a> {
        let lines: Vec<&str> = output.lines().take(MOST_LINES).collect();
        let tokens = Vec::from_iter(lines.iter().map(|line| Tokens::of(line, self.cut)));
        let step = (self.lines.len() - 1) / (self.size - 1);
        let board_at = |at: usize| Some((at, self.board(tokens.get(at..at + self.lines.len())?)?));
        let (mut boards, mut text, mut at) = (Vec::new(), Vec::new(), 0);
        while at < lines.len() {
            // The padding above a row may look like an empty row.
            let nearby = board_at(at).map(|first| {
                let others = (at + 1..at + step).filter_map(board_at);
                others.fold(first, |best, other| match marks_on(&other.1) > marks_on(&best.1) {
                    true => other,
                    false => best,
                })
            });
            if let Some((top, board)) = nearby {
                boards.push(board);
                at = top + self.lines.len();
            } else {
                text.extend(Some(lines[at].trim()).filter(|line| !line.is_empty()));
                at += 1;
            }
        }
        Screen { boards, text }
    }

    fn board(&self, window: &[Tokens]) -> Option<Shown> {
        let mut cells = Vec::new();
        for (line, tokens) in self.lines.iter().zip(window) {
            let is_a_hole = |place| line.holes.contains(&place);
            // The blank line above a board without a frame is not its first row.
            let is_missing = tokens.0.is_empty() && line.tokens.0.iter().any(|it| *it != BLANK);
            (!is_missing && line.tokens.differences(tokens).all(is_a_hole)).then_some(())?;
            let mark = |&hole: &usize| {
                let token = tokens.at(hole);
                (token != line.tokens.at(hole) && token != BLANK).then(|| token.text().to_owned())
            };
            cells.extend(line.holes.iter().map(mark));
        }
        let mut symbols: Vec<&String> = cells.iter().flatten().collect();
        symbols.sort();
        symbols.dedup();
        // Blank lines are no board, though they fit one that has no frame.
        let is_drawn = window.iter().any(|tokens| !tokens.0.is_empty());
        (symbols.len() <= most_symbols(self.size) && is_drawn).then_some(cells)
    }

    /// What the empty cells show.
    pub fn empty_cells(&self) -> impl Iterator<Item = Token> {
        let lines = self.lines.iter();
        lines.flat_map(|line| line.holes.iter().map(|&hole| line.tokens.at(hole)))
    }
}
