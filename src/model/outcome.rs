//! What a board shows, and what a record claims.

use crate::text;

/// Whether and how a game has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Play can go on.
    #[default]
    Unfinished,
    /// One side has won.
    Won,
    /// The game is over, and neither side has won.
    Drawn,
    /// The puzzle is solved.
    Solved,
}

impl Status {
    /// `unfinished`, `won`, `drawn` or `solved`, as the reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unfinished => "unfinished",
            Self::Won => "won",
            Self::Drawn => "drawn",
            Self::Solved => "solved",
        }
    }
}

/// What a position shows. The default is an unfinished game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    pub winner: Option<usize>,
    /// `no-moves`, `score`, `line`, `forbidden-move`, `board-full` or `board-empty`.
    pub reason: Option<&'static str>,
    pub scores: Option<[i64; 2]>,
    /// The winning cells, as row and column.
    pub line: Vec<[u8; 2]>,
    pub foul: Option<&'static str>,
}

impl Outcome {
    pub fn won(winner: usize, reason: &'static str) -> Self {
        Self { status: Status::Won, winner: Some(winner), reason: Some(reason), ..Self::default() }
    }

    pub fn drawn(reason: &'static str) -> Self {
        Self { status: Status::Drawn, reason: Some(reason), ..Self::default() }
    }

    pub fn is_over(&self) -> bool {
        self.status != Status::Unfinished
    }

    /// The claim that this outcome bears out.
    pub fn claim(&self) -> Claim {
        match (self.status, self.winner) {
            (Status::Unfinished, _) => Claim::Unfinished,
            (Status::Solved, _) => Claim::Solved,
            (_, Some(winner)) => Claim::Win(winner),
            (_, None) => Claim::Draw,
        }
    }

    /// The outcome in words: `b won (a cannot move)`.
    pub fn describe(&self, sides: &[&str]) -> String {
        let (result, loser) = match self.winner {
            Some(winner) => (format!("{} won", sides[winner]), sides[1 - winner]),
            None => (self.status.name().to_owned(), ""),
        };
        let reason = match (self.reason, self.scores, self.foul) {
            (_, Some([first, second]), _) => {
                format!("scores: {} {first}, {} {second}", sides[0], sides[1])
            }
            (_, _, Some(foul)) => format!("{loser} made a forbidden {foul}"),
            (Some("no-moves"), ..) => [loser, " cannot move"].concat(),
            (Some("board-empty"), ..) => "the board is empty".to_owned(),
            (Some("board-full"), ..) => "the board is full".to_owned(),
            (Some(_), ..) if !self.line.is_empty() => "with a line".to_owned(),
            _ => return result,
        };
        [&result, " (", &reason, ")"].concat()
    }
}

/// The result that a record states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Win(usize),
    Draw,
    Solved,
    Unfinished,
}

impl Claim {
    /// Reads `a`, `b wins`, `player a lost`, `draw`, `1-0`, `*` and the like.
    pub fn parse(text: &str, sides: &[&str]) -> Option<Self> {
        let side = |word: &str| sides.iter().position(|side| side.eq_ignore_ascii_case(word));
        let has_opponents = sides.len() == 2;
        // The usual spellings are tried first, since they need no allocation.
        if has_opponents && let Some(winner) = side(text) {
            return Some(Self::Win(winner));
        }
        match text {
            "draw" if has_opponents => return Some(Self::Draw),
            "unfinished" => return Some(Self::Unfinished),
            _ => {}
        }
        let lower = text.get(..64).unwrap_or(text).to_lowercase();
        let mut words: Vec<&str> = text::words(lower.trim_end_matches(['.', '!'])).collect();
        words.retain(|word| !matches!(*word, "player" | "has" | "by" | "for"));
        match words[..] {
            ["unfinished" | "*" | "ongoing"] => Some(Self::Unfinished),
            ["solved"] if !has_opponents => Some(Self::Solved),
            _ if !has_opponents => None,
            ["draw" | "drawn" | "tie" | "1/2-1/2" | "½-½"] => Some(Self::Draw),
            ["1-0"] => Some(Self::Win(0)),
            ["0-1"] => Some(Self::Win(1)),
            [name] | [name, "won" | "wins" | "win"] | ["won" | "win" | "winner", name] => {
                side(name).map(Self::Win)
            }
            [name, "lost" | "loses"] => side(name).map(|loser| Self::Win(1 - loser)),
            _ => None,
        }
    }

    pub fn name(self, sides: &[&'static str]) -> &'static str {
        match self {
            Self::Win(side) => sides[side],
            Self::Draw => "draw",
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
        }
    }
}
