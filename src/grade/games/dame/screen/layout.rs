//! How one program shows a position. Each part is read only in a way that got a known position right.

use super::board::{self, Board, Rows};
use super::list::{self, ListStyle};
use super::names::{Names, Token};
use crate::diagnostic::Spot;
use crate::games::draughts::dame::console::scanner::{Event, Shown};
use crate::games::draughts::dame::console::{Scanner, Snapshot};
use crate::games::draughts::rules::{Piece, Position, Side, Square};
use crate::text::pattern;

/// By default, everything is as the skeleton has it.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    ignores_piece_lists: bool,
    /// An ordinary turn does not name its player as the skeleton does, so a line that does may be stale.
    ignores_next_player: bool,
    board: BoardStyle,
    /// It reads the entries that the scanner does not.
    list: Option<ListStyle>,
    /// The list comes after the board, so a list that came before a board was an earlier turn's.
    is_list_last: bool,
}

#[derive(Clone, Debug, Default)]
enum BoardStyle {
    #[default]
    AsIssued,
    Learnt(Box<Board>),
    /// There is none that we can read.
    Ignored,
}

impl Layout {
    /// The layout by which `text` shows `position`, if there is one. Its list of moves is learnt later.
    pub fn learn(text: &str, position: &Position) -> Option<Self> {
        let alone = |board| Self { ignores_piece_lists: true, board, ..Self::default() };
        let lists_alone = Self { board: BoardStyle::Ignored, ..Self::default() };
        let has_lists = lists_alone.shows(text, position);
        let board = if alone(BoardStyle::AsIssued).shows(text, position) {
            BoardStyle::AsIssued
        } else {
            let learnt = Board::learn(&Vec::from_iter(text.lines()), position);
            learnt.map_or(BoardStyle::Ignored, |board| BoardStyle::Learnt(Box::new(board)))
        };
        // Beside right lists, a board that has all but the dames right is a fault to report.
        let can_be_read = has_lists || alone(board.clone()).shows(text, position);
        can_be_read.then_some(Self { ignores_piece_lists: !has_lists, board, ..Self::default() })
    }

    /// The same layout with a reading of the moves of `position`, if `text` lists them.
    pub fn with_list(&self, text: &str, position: &Position) -> Option<Self> {
        let mut namings = vec![Names::default()];
        if let BoardStyle::Learnt(board) = &self.board {
            namings.extend([board.names().clone(), board.names().with_capital_dames()]);
        }
        let lines = Vec::from_iter(text.lines());
        let list = ListStyle::learn(&lines, position, &namings);
        let mut plain = Self { list, ignores_next_player: false, ..self.clone() };
        plain.ignores_next_player = plain.snapshot(text).next_player().is_none();
        let readings = [true, false].map(|is_list_last| Self { is_list_last, ..plain.clone() });
        readings.into_iter().find(|layout| layout.moves_read(text, position) > 0)
    }

    /// Whether `text` shows the start of a new game, in this layout or in any other.
    pub fn may_show_a_new_game(&self, text: &str) -> bool {
        let standard = Position::standard();
        self.shows(text, &standard) || board::is_drawn(&Vec::from_iter(text.lines()), &standard)
    }

    /// Whether `text` shows `position`, from which a computer may have made a move for b.
    pub fn shows(&self, text: &str, position: &Position) -> bool {
        let snapshot = self.snapshot(text);
        let [a_astray, b_astray] = Side::BOTH.map(|side| {
            let pieces = position.pieces(side);
            pieces.filter(|&(it, at)| snapshot.placement(side, it.index) != Some((it, at))).count()
        });
        a_astray == 0 && b_astray <= 1
    }

    pub fn snapshot(&self, text: &str) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.read(text, &mut snapshot);
        snapshot
    }

    fn moves_read(&self, text: &str, position: &Position) -> usize {
        list::moves_read(&Vec::from_iter(self.snapshot(text).entries().cloned()), position)
    }

    /// Adds what `text` shows to `snapshot`, and returns the lines that are no piece list, board or
    /// possible move.
    pub fn read<'t>(&self, text: &'t str, snapshot: &mut Snapshot) -> Vec<&'t str> {
        let (lines, mut scanner) = (Vec::from_iter(text.lines()), Scanner::for_turn());
        let (mut rest, mut remarks) = (&lines[..], Vec::new());
        while let Some(line) = rest.first() {
            let (mut events, length) = self.board_events(rest).unwrap_or((Vec::new(), 1));
            if events.is_empty() {
                events.extend(scanner.line(line).into_iter().map(|shown| shown.event));
                events.retain(|event| self.believes(event));
                // The line at which a program waits may name a piece and a range, but is no entry.
                let may_ask = line.contains('?') || (rest.len() == 1 && !text.ends_with('\n'));
                if events.is_empty() && !may_ask {
                    events.extend(
                        self.list.iter().flat_map(|list| list.read(line)).map(Event::Listed),
                    );
                }
                let is_listed = matches!(events.first(), Some(Event::Listed(_)));
                remarks.extend((!is_listed && is_a_remark(line)).then_some(*line));
            }
            for event in events {
                if self.is_list_last && matches!(event, Event::BoardRow(0, _)) {
                    snapshot.forget_list();
                }
                snapshot.see(Shown { event, spot: Spot::default() });
            }
            rest = &rest[length..];
        }
        remarks
    }

    /// The board that `lines` begin with in a learnt style, and how many lines it takes.
    fn board_events(&self, lines: &[&str]) -> Option<(Vec<Event>, usize)> {
        let BoardStyle::Learnt(board) = &self.board else {
            return None;
        };
        let (rows, length) = board.read(lines)?;
        Some((row_events(&rows), length))
    }

    /// Whether the scanner is to be trusted on `event` in this program.
    fn believes(&self, event: &Event) -> bool {
        match event {
            Event::Numbers(..) => !self.ignores_piece_lists,
            Event::BoardRow(..) => matches!(self.board, BoardStyle::AsIssued),
            Event::Listed(_) => self.list.as_ref().is_none_or(ListStyle::is_as_issued),
            Event::Next(_) if self.ignores_next_player => false,
            // Among renamed pieces, `b` may as well stand for blue.
            Event::Next(_) | Event::Lost(_) | Event::Score(..) | Event::Winner(Some(_)) => {
                !self.renames_pieces()
            }
            _ => true,
        }
    }

    /// Whether its pieces have other names than the skeleton's, or its rows other numbers.
    pub fn spells_moves_anew(&self) -> bool {
        self.renames_pieces() || self.spell_line("0") != "0"
    }

    fn renames_pieces(&self) -> bool {
        self.names() != Names::default()
    }

    /// What is typed for a piece that the skeleton calls `name`. Any other word stays as it is.
    pub fn spell_piece(&self, name: &str) -> String {
        let piece = Piece::parse(name).filter(|piece| piece.name() == name);
        piece.map_or(name.to_owned(), |piece| self.names().spell(piece))
    }

    /// What is typed for a row or column that the skeleton calls `number`. Any other word stays.
    pub fn spell_line(&self, number: &str) -> String {
        let first = self.list.as_ref().map_or(0, ListStyle::first);
        number.parse::<i32>().map_or(number.to_owned(), |it| (i64::from(it) + first).to_string())
    }

    /// Whether `line` names `piece` and, somewhere after it, the row and the column of `square`.
    pub fn may_list(&self, line: &str, piece: Piece, square: Square) -> bool {
        let tokens = self.names().tokens(line);
        let is_it = |token: &Token| matches!(token, Token::Name(it, _) if (it.side, it.index) == (piece.side, piece.index));
        let later = Vec::from_iter(tokens.iter().skip_while(|token| !is_it(token)));
        [square.row(), square.column()].iter().all(|number| {
            let spelled = self.spell_line(&number.to_string());
            later
                .iter()
                .any(|token| matches!(token, Token::Number(it) if it.to_string() == spelled))
        })
    }

    /// The names that are typed, which are those of the list of moves.
    fn names(&self) -> Names {
        self.list.as_ref().map_or_else(Names::default, |list| list.names().clone())
    }
}

fn row_events(rows: &Rows) -> Vec<Event> {
    let cell = |piece: &Option<Piece>| (piece.map_or("", Piece::name).to_owned(), Spot::default());
    let rows = rows.iter().enumerate();
    rows.map(|(row, cells)| Event::BoardRow(row, cells.iter().map(cell).collect())).collect()
}

/// Whether a line says something, and is none of the skeleton's lists, board or possible moves.
fn is_a_remark(line: &str) -> bool {
    let usual = pattern!(r"(?i)\[\[|\|.*\|.*\|.*\||\bcan\b.*\bto\b.*\d.*,.*\d|^(\W*\d\b){8}\W*$");
    line.contains(char::is_alphanumeric) && !usual.is_match(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::draughts::rules::Rules;
    use crate::grade::games::dame::learn::sample_position;
    use crate::grade::games::dame::scripts::saves;

    /// A way to draw: each cell from its piece's name, what joins them, and each entry of the list.
    struct Style {
        name: fn(Piece) -> String,
        cell: fn(&str) -> String,
        row: fn(i64, &[String]) -> String,
        entry: fn(&str, Square, Square) -> String,
    }

    impl Style {
        fn draw(&self, position: &Position) -> String {
            let mut text = String::from("Welcome, player 1\n");
            for row in 0..8 {
                let squares = (0..8).filter_map(|column| Square::new(row, column));
                let names =
                    squares.map(|at| position.piece_at(at).map_or(String::new(), self.name));
                text += &(self.row)(row, &Vec::from_iter(names.map(|name| (self.cell)(&name))));
            }
            for play in Rules::default().moves(position) {
                let name = (self.name)(position.piece_at(play.from).unwrap());
                text += &(self.entry)(&name, play.from, play.to);
            }
            text + "\nLast time a2 went to 1 0\nYour move:"
        }
    }

    const BOXED: Style = Style {
        name: |piece| piece.name().to_owned(),
        cell: |name| format!("{name:^5}"),
        row: |row, cells| format!("├─────┼─────┤\n{row} │{}│ {row}\n", cells.join("│")),
        entry: |name, _, to| format!("{name} --> ({},{})\n", to.row(), to.column()),
    };
    const DOTTED: Style = Style {
        name: |it| {
            format!(
                "{}{}{}",
                ["b", "w"][it.side.index()],
                it.index + 1,
                if it.is_dame { "*" } else { "" }
            )
        },
        cell: |name| if name.is_empty() { ".".to_owned() } else { name.to_owned() },
        row: |_, cells| cells.join(" ") + "\n",
        entry: |name, from, to| format!("{name} ({from}) to ({to});  "),
    };
    const BORDERLESS: Style = Style {
        name: |it| {
            format!(
                "{}{:02}",
                [["○", "♔"], ["●", "♚"]][it.side.index()][usize::from(it.is_dame)],
                it.index + 1
            )
        },
        cell: |name| format!("{name:4}"),
        row: |row, cells| format!("{}  {}\n", row + 1, cells.concat()),
        entry: |name, _, to| {
            format!("  7) {name}: column {}, row {}\n", to.column() + 1, to.row() + 1)
        },
    };

    const COMPACT: Style = Style {
        entry: |name, from, to| {
            let verb = if from.row().abs_diff(to.row()) == 2 { "Hop" } else { "Step" };
            format!("* {verb} {name} -> {}{}\n", to.row(), to.column())
        },
        ..BOXED
    };

    #[test]
    fn one_known_position_teaches_how_to_read_any_other() {
        let other = saves::read_one_line("A12 7 0, a1 3 4, a10 4 5, b1 0 7, B10 6 7").unwrap();
        for style in [BOXED, DOTTED, BORDERLESS, COMPACT] {
            let (known, text) = (*sample_position(), style.draw(sample_position()));
            let layout = Layout::learn(&text, &known).unwrap().with_list(&text, &known).unwrap();
            for position in [other, other.with_next(Side::B), Position::standard()] {
                let (text, rules) = (style.draw(&position), Rules::default());
                let snapshot = layout.snapshot(&text);
                assert!(snapshot.shows_position(), "{text}");
                assert_eq!(snapshot.differences(&position), [""; 0], "{text}");
                assert!(snapshot.check_listing(&rules, &position, true).is_ok(), "{text}");
            }
        }
    }

    #[test]
    fn nothing_is_learnt_from_a_screen_that_shows_another_position() {
        assert!(Layout::learn(&BOXED.draw(&Position::standard()), sample_position()).is_none());
    }
}
