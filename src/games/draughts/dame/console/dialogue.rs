//! The questions that make up a move: from an answer to the next question, a refusal or the move.

use crate::diagnostic::{Diagnostic, Spot};
use crate::games::draughts::dame::codes;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves::{self, Written};
use crate::games::draughts::rules::{
    Attempt, Landings, Move, MoveKind, Obstacle, Piece, Position, Rules, Square,
};
use crate::text::{self, phrase::quote};

/// What the skeleton asks for during a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Question {
    #[default]
    Piece,
    Row,
    Column,
    /// Under `crown=replace`, after a promotion.
    Take,
    /// Under `multi-jump`, after a jump that may stop or go on.
    JumpAgain,
}

impl Question {
    pub fn prompt(self) -> &'static str {
        match self {
            Self::Piece => "Which piece do you want to move? ",
            Self::Row => "Which row do you want to move to? ",
            Self::Column => "Which column do you want to move to? ",
            Self::Take => "Which piece do you want to take? ",
            Self::JumpAgain => "Do you want to jump again? (Y/N): ",
        }
    }
}

/// What an answer leads to.
pub enum Response {
    /// The answer is taken, or blank, and another question follows.
    Asks,
    Refused(Refused),
    Moved(Move),
    /// The answer shows that the move ended before it, and belongs to the next turn.
    MovedBefore(Move),
}

/// An answer as typed, and where.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    pub text: String,
    pub spot: Spot,
}

impl Typed {
    fn of(line: &str) -> Self {
        Self { text: line.to_owned(), spot: Spot::of(line) }
    }

    fn number(&self) -> Option<i64> {
        text::integer(text::trim(&self.text))
    }
}

fn square_at(row: &Typed, column: &Typed) -> Option<Square> {
    Square::new(row.number()?, column.number()?)
}

/// A refused answer, before it is put into words.
#[derive(Clone, Debug)]
pub enum Refused {
    Piece(Typed),
    Destination { piece: Piece, so_far: Landings, row: Typed, column: Typed },
    Take { piece: Piece, landings: Landings, victim: Typed },
}

impl Refused {
    pub fn explain(&self, rules: &Rules, position: &Position) -> Diagnostic {
        let scene = Scene { rules, position };
        match self {
            Self::Piece(typed) => refused_piece(scene, &typed.text).at_spot(typed.spot),
            Self::Destination { piece, so_far, row, column } => {
                if let Some(fault) = scene.not_a_number(*piece, &row.text, &column.text) {
                    return fault.at_spot(if row.number().is_none() {
                        row.spot
                    } else {
                        column.spot
                    });
                }
                let square = square_at(row, column);
                let landings: Landings = so_far.iter().copied().chain(square).collect();
                let attempt = Attempt { piece: piece.index, landings, takes: None };
                let refusal = square.and_then(|_| rules.resolve(position, &attempt).err());
                let fault = scene
                    .bad_destination(*piece, (&row.text, &column.text), refusal)
                    .at_spot(row.spot);
                match square {
                    Some(_) => scene.with_allowing_option(fault, &Written::plain(*piece, landings)),
                    None => fault,
                }
            }
            Self::Take { piece, landings, victim } => {
                let refusal = Obstacle::TakeAbsent.at(0, Square::default(), Square::default());
                scene.bad_take(*piece, landings, Some(&victim.text), refusal).at_spot(victim.spot)
            }
        }
    }
}

fn refused_piece(scene: Scene<'_>, typed: &str) -> Diagnostic {
    if typed.eq_ignore_ascii_case("skip") {
        return scene.with_allowing_option(scene.no_skipping(), &Written::Skip);
    }
    let unknown = |reason: String| {
        codes::UNKNOWN_PIECE.says(format!("there is no piece called {}{reason}", quote(typed)))
    };
    let named = Piece::parse(text::trim(typed));
    match named.and_then(|named| scene.position.piece(named.side, named.index)) {
        Some(piece) if piece.name() != typed && piece.side == scene.position.next => {
            let rule = if text::trim(typed) == typed {
                "only a dame has a capital letter"
            } else {
                "spaces count"
            };
            unknown(format!(": {rule}")).with_help(format!("type exactly `{piece}`"))
        }
        None if moves::parse(typed).is_ok() => unknown(String::new())
            .with_help("type the piece alone; its row and its column are asked for next"),
        _ => scene.movable_piece(typed).err().unwrap_or_else(|| unknown(String::new())),
    }
}

/// The state of one move being typed.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    question: Question,
    piece: Option<Piece>,
    /// The legal moves that fit the answers so far.
    fitting: Vec<Move>,
    landings: Landings,
    row: Typed,
}

impl Dialogue {
    pub fn question(&self) -> Question {
        self.question
    }

    /// The legal moves that fit the answers so far; none before a piece is chosen.
    pub fn fitting(&self) -> &[Move] {
        &self.fitting
    }

    /// Whether a landing has been accepted, and the move still needs more.
    pub fn has_landed(&self) -> bool {
        !self.landings.is_empty()
    }

    /// Takes a row and a column for the chosen piece, whatever the question was.
    pub fn answer_destination(&mut self, row: &str, column: &str) -> Response {
        self.choose_row(row);
        self.piece.map_or(Response::Asks, |piece| self.choose_column(piece, column))
    }

    /// The jump typed so far, if it may stop where it is.
    pub fn move_so_far(&self) -> Option<Move> {
        if self.question != Question::JumpAgain {
            return None;
        }
        self.fitting.iter().copied().find(|legal| legal.hop_count() == self.landings.len())
    }

    /// What a half-typed move still lacks.
    pub fn awaited(&self) -> Option<String> {
        let piece = self.piece?;
        Some(match self.question {
            Question::Column => format!("the column that {piece} moves to"),
            Question::Take => format!("the piece that {piece} takes"),
            _ => format!("the row that {piece} moves to"),
        })
    }

    pub fn answer(&mut self, rules: &Rules, position: &Position, line: &str) -> Response {
        let response = match (self.question, self.piece) {
            (Question::Piece, _) | (_, None) => self.choose_piece(rules, position, line),
            (Question::Row, _) => self.choose_row(line),
            (Question::Column, Some(piece)) => self.choose_column(piece, line),
            (Question::Take, Some(piece)) => self.choose_victim(piece, position, line),
            (Question::JumpAgain, _) => self.choose_to_go_on(line),
        };
        if matches!(response, Response::Moved(_) | Response::MovedBefore(_)) {
            *self = Self::default();
        }
        response
    }

    fn choose_piece(&mut self, rules: &Rules, position: &Position, line: &str) -> Response {
        if line.is_empty() {
            return Response::Asks;
        }
        let mut fitting = rules.moves(position);
        if line.eq_ignore_ascii_case("skip") && fitting.contains(&Move::skip()) {
            return Response::Moved(Move::skip());
        }
        let piece = Piece::parse(line);
        fitting.retain(|legal| {
            legal.kind != MoveKind::Skip && position.piece(position.next, legal.piece) == piece
        });
        if fitting.is_empty() {
            return Response::Refused(Refused::Piece(Typed::of(line)));
        }
        *self = Self { question: Question::Row, piece, fitting, ..Self::default() };
        Response::Asks
    }

    fn choose_row(&mut self, line: &str) -> Response {
        (self.row, self.question) = (Typed::of(line), Question::Column);
        Response::Asks
    }

    fn choose_column(&mut self, piece: Piece, line: &str) -> Response {
        let (row, column) = (std::mem::take(&mut self.row), Typed::of(line));
        self.question = Question::Row;
        let square = square_at(&row, &column);
        let landings: Landings = self.landings.iter().copied().chain(square).collect();
        if square.is_none() || !self.fitting.iter().any(|legal| legal.begins_with(&landings)) {
            return Response::Refused(Refused::Destination {
                piece,
                so_far: self.landings,
                row,
                column,
            });
        }
        self.landings = landings;
        self.fitting.retain(|legal| legal.begins_with(&landings));
        self.question = match self.fitting[..] {
            [legal, ..] if legal.hop_count() > landings.len() => Question::Row,
            [legal, ..] if legal.takes.is_some() => Question::Take,
            [legal] => return Response::Moved(legal),
            _ => Question::JumpAgain,
        };
        Response::Asks
    }

    fn choose_victim(&mut self, piece: Piece, position: &Position, line: &str) -> Response {
        let victim = |legal: &Move| position.piece(piece.side.other(), legal.takes?);
        match self
            .fitting
            .iter()
            .find(|legal| victim(legal).is_some_and(|victim| victim.name() == line))
        {
            Some(legal) => Response::Moved(*legal),
            None if line.is_empty() => Response::Asks,
            None => Response::Refused(Refused::Take {
                piece,
                landings: self.landings,
                victim: Typed::of(line),
            }),
        }
    }

    /// A script may leave this question out: a number is the next hop's row, and a piece is the next turn's.
    fn choose_to_go_on(&mut self, line: &str) -> Response {
        let word = text::trim(line);
        match self.move_so_far() {
            _ if text::integer(word).is_some() => self.choose_row(line),
            Some(legal) if Piece::parse(word).is_some() || word.eq_ignore_ascii_case("skip") => {
                Response::MovedBefore(legal)
            }
            Some(legal) if !word.starts_with(['Y', 'y']) => Response::Moved(legal),
            _ => {
                self.question = Question::Row;
                Response::Asks
            }
        }
    }
}

/// The questions that are asked for `legal`, each with its answer.
pub fn answers(rules: &Rules, position: &Position, legal: Move) -> Vec<(Question, String)> {
    let spelled = moves::spell(position, legal);
    let mut words = spelled.split(' ').filter(|word| *word != "takes").peekable();
    let mut dialogue = Dialogue::default();
    let mut answers = Vec::new();
    loop {
        let answer = match (dialogue.question(), words.peek()) {
            (Question::JumpAgain, Some(_)) => "Y",
            (Question::JumpAgain, None) => "N",
            _ => words.next().unwrap_or_default(),
        };
        answers.push((dialogue.question(), answer.to_owned()));
        if answer.is_empty() || !matches!(dialogue.answer(rules, position, answer), Response::Asks)
        {
            return answers;
        }
    }
}
