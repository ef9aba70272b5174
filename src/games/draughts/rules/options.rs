//! The rule changes that classes make. The default of each is the game as issued.

/// Whose pieces may be jumped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jump {
    #[default]
    Own,
    Opponent,
    Any,
}

/// How many jumps one move may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MultiJump {
    #[default]
    Off,
    Double,
    Chain,
}

/// How a dame may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DameMoves {
    #[default]
    Forward,
    Both,
    Leap,
    Queen,
}

/// Where a new dame goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crown {
    #[default]
    Home,
    Stay,
    Replace,
}

/// What becomes of a promotion when the home row is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HomeFull {
    #[default]
    Stay,
    Forbid,
    NextRow,
}

/// Whether a side may pass, and whether that counts as a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skip {
    #[default]
    Off,
    Counted,
    Uncounted,
}

/// Who moves when the start does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum First {
    #[default]
    A,
    B,
    Any,
}

/// A value for every option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub jump: Jump,
    pub capture: bool,
    pub must_jump: bool,
    pub multi_jump: MultiJump,
    pub dame: DameMoves,
    pub crown: Crown,
    pub home_full: HomeFull,
    pub teleport: bool,
    pub skip: Skip,
    pub first: First,
    /// What a dame takes off a side's score, if the game is scored.
    pub score: Option<i32>,
}

impl Rules {
    /// The changes that the 2019 paper asked for.
    pub fn exam() -> Self {
        Self { jump: Jump::Opponent, crown: Crown::Replace, score: Some(10), ..Self::default() }
    }

    /// English draughts.
    #[inline(always)]
    pub fn english() -> Self {
        Self {
            jump: Jump::Opponent,
            capture: true,
            must_jump: true,
            multi_jump: MultiJump::Chain,
            dame: DameMoves::Both,
            crown: Crown::Stay,
            ..Self::default()
        }
    }

    /// Own pieces are never captured, so `capture` needs opponents to jump.
    pub fn make_sense(&self) -> bool {
        !(self.capture && self.jump == Jump::Own)
    }

    pub fn max_hops(&self) -> usize {
        match self.multi_jump {
            MultiJump::Off => 1,
            MultiJump::Double => 2,
            MultiJump::Chain => usize::MAX,
        }
    }
}
