//! What one program is held to, and how it has to be played.

use crate::games::draughts::rules::{Position, Rules, Side};

/// The terms of a run.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub rules: Rules,
    pub quirks: Quirks,
    pub allowances: Allowances,
    /// Whichever side begins is played on from, with no new run.
    pub takes_any_starter: bool,
}

/// How a program has to be played, apart from its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    pub naming: Naming,
    pub b_always_starts: bool,
    /// It moves for `b`, or is asked to.
    pub has_computer: bool,
    /// It may refuse other moves where there is a jump.
    pub forces_jumps: bool,
}

/// How a program is brought to load a start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    Whole,
    /// It adds `.txt` to every name.
    Bare,
    /// It cannot load a save, so the start stands in for game1.txt.
    AsNewGame,
}

/// Fair readings of the exercises that our rules do not give. None is allowed by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowances {
    /// Either side may begin, and a computer may have moved before the first board is shown.
    pub either_side_starts: bool,
    /// A teleport need not count as a move, and a dame that is taken may be taken off the count.
    pub loose_counters: bool,
    /// A move that two exercises both allow may be listed, and counted, twice.
    pub repeated_entries: bool,
    /// A second skip in one game may be refused.
    pub one_skip: bool,
    /// A dame may jump back over the piece that it has just jumped.
    pub jumping_back: bool,
    /// The computer need not teleport, since no exercise asks it to.
    pub computer_without_teleport: bool,
}

impl Allowances {
    /// For a program that may hold any of the exercises.
    pub const ALL: Self = Self {
        either_side_starts: true,
        loose_counters: true,
        repeated_entries: true,
        one_skip: true,
        jumping_back: true,
        computer_without_teleport: true,
    };
}

impl Quirks {
    pub fn starter(self) -> Side {
        if self.b_always_starts { Side::B } else { Side::A }
    }

    /// Only the way to talk to the program, for an assignment that says itself how the game is played.
    pub fn without_rules(self) -> Self {
        Self { has_computer: false, forces_jumps: false, ..self }
    }

    pub fn computer_moves_in(self, position: &Position) -> bool {
        self.has_computer && position.next == Side::B
    }
}

impl Naming {
    /// What to type in order to load `filename`, if anything is typed.
    pub fn typed_for(self, filename: &str) -> Option<&str> {
        match self {
            Self::Whole => Some(filename),
            Self::Bare => Some(crate::text::without_txt(filename)),
            Self::AsNewGame => None,
        }
    }
}
