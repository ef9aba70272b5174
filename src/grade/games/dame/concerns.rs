//! The parts of the game and of each exercise, and which of them a move or a list entry rests on.

use super::scripts::onward;
use crate::games::draughts::rules::{
    Crown, DameMoves, HomeFull, Jump, Move, MoveKind, MultiJump, Position, Rules, Skip, Square,
    Squares,
};
use Concern::*;

/// What a check can cover. A fault is charged to the last of those that were at work in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    NewGame,
    Loading,
    Moves,
    Crowning,
    Ending,
    Mistakes,
    Computer,
    ComputerEnding,
    JumpOpponent,
    Capture,
    CaptureDame,
    Replace,
    Score,
    Forbid,
    ForbidJump,
    ForbidLimit,
    NextRow,
    NextRowFurther,
    NextRowCrown,
    DameMove,
    DameJump,
    DameLimit,
    JumpAgain,
    JumpAgainStop,
    JumpAgainLimit,
    Teleport,
    TeleportLimit,
    SkipOffer,
    SkipResult,
    Suffix,
    SuffixOtherName,
    Counts,
    CountsRight,
    ErrorText,
    ErrorWords,
    First,
    FirstPlay,
    Save,
    SaveAgain,
    SaveTurn,
    CustomSave,
    CustomLoads,
    /// A check's own `expect`.
    #[serde(skip)]
    Expected,
    /// Never at fault: it is passed by any sign of an exercise that is not a rule.
    #[serde(skip)]
    Attempt,
}

impl Concern {
    /// Whether it is part of the game as issued.
    pub fn is_basic(self) -> bool {
        self <= Mistakes
    }

    /// Whether it is part of how the game is played, and not of an exercise such as saving.
    pub fn is_a_rule(self) -> bool {
        self < Suffix
    }

    /// Whether a fault in it shows while we talk to the program.
    pub fn is_seen_in_play(self) -> bool {
        self < CustomSave
    }

    pub fn is_about_taking(self) -> bool {
        matches!(self, Capture | CaptureDame)
    }
}

/// The concerns that the options of `rules` add.
pub fn of_rules(rules: &Rules) -> Vec<Concern> {
    let options: [(bool, &[Concern]); 10] = [
        (rules.jump != Jump::Own, &[JumpOpponent]),
        (rules.capture, &[Capture, CaptureDame]),
        (rules.crown == Crown::Replace, &[Replace]),
        (rules.score.is_some(), &[Score]),
        (rules.home_full == HomeFull::Forbid, &[Forbid, ForbidJump, ForbidLimit]),
        (rules.home_full == HomeFull::NextRow, &[NextRow, NextRowFurther, NextRowCrown]),
        (rules.dame != DameMoves::Forward, &[DameMove, DameJump, DameLimit]),
        (rules.multi_jump != MultiJump::Off, &[JumpAgain, JumpAgainStop, JumpAgainLimit]),
        (rules.teleport, &[Teleport, TeleportLimit]),
        (rules.skip != Skip::Off, &[SkipOffer, SkipResult]),
    ];
    let chosen = options.into_iter().filter(|(is_on, _)| *is_on);
    chosen.flat_map(|(_, concerns)| concerns).copied().collect()
}

/// Those of `candidates` that hold, and that `rules` have.
fn those(rules: &Rules, candidates: &[(bool, Concern)]) -> Vec<Concern> {
    let mut concerns: Vec<Concern> =
        candidates.iter().filter(|(holds, _)| *holds).map(|(_, concern)| *concern).collect();
    if concerns.iter().any(|concern| !concern.is_basic()) {
        let options = of_rules(rules);
        concerns.retain(|concern| concern.is_basic() || options.contains(concern));
    }
    concerns
}

/// What decides whether a piece may go to `to`, which need not be on the board. `kind` is that of
/// the legal move there, if there is one.
pub fn of_entry(
    rules: &Rules,
    position: &Position,
    piece: u8,
    (row, column): (i64, i64),
    kind: Option<MoveKind>,
) -> Vec<Concern> {
    let side = position.next;
    let Some(from) = position.square_of(side, piece) else {
        return those(rules, &[(true, Moves), (true, Capture)]);
    };
    let (is_legal, is_dame) = (kind.is_some(), position.has_dame_on(from));
    let [down, right] = [(row, from.row()), (column, from.column())]
        .map(|(to, from)| to.saturating_sub(from.into()).clamp(-9, 9));
    let ahead = if side.home_row() == 0 { down } else { -down };
    let is_usual = matches!((ahead, right.abs()), (1, 1) | (2, 2));
    let is_a_jump = (down.abs(), right.abs()) == (2, 2);
    let hurdle = from.shifted(down / 2, right / 2).and_then(|middle| position.piece_at(middle));
    let is_over_opponent = is_a_jump && hurdle.is_some_and(|hurdle| hurdle.side != side);
    let is_far = row == i64::from(side.far_row());
    let is_barred = is_usual && is_far && !is_legal && !is_dame && position.is_home_full(side);
    let is_stuck = || !Rules { teleport: false, ..*rules }.can_move(position);
    let is_teleport = rules.teleport
        && kind.map_or_else(
            || (is_far && (is_dame || !is_usual)) || (is_dame && is_stuck()),
            |kind| kind == MoveKind::Teleport,
        );
    // A dame that slides may go as far as a jump does, and over a piece that it should stop at.
    let may_slide = is_dame
        && is_a_jump
        && !is_legal
        && !is_barred
        && matches!(rules.dame, DameMoves::Leap | DameMoves::Queen);
    let is_new = (!is_usual || may_slide) && !is_teleport && (is_dame || ahead < 0);
    those(
        rules,
        &[
            (true, Moves),
            (is_over_opponent || (is_a_jump && !is_legal), JumpOpponent),
            (is_barred, Forbid),
            (is_barred && is_a_jump, ForbidJump),
            (is_far && is_legal, ForbidLimit),
            (is_new, DameMove),
            (is_new && kind == Some(MoveKind::Jump), DameJump),
            (is_new && !is_legal, DameLimit),
            (is_teleport, Teleport),
            (is_teleport && !is_legal, TeleportLimit),
        ],
    )
}

/// [`of_entry`] for the first landing of `play`, which `is_legal` or else is barred by an option.
pub fn of_landing(rules: &Rules, position: &Position, play: Move, is_legal: bool) -> Vec<Concern> {
    let kind = is_legal.then_some(play.kind);
    of_square(rules, position, play.piece, play.shortened(1).to, kind)
}

/// [`of_entry`] for a square of the board.
pub fn of_square(
    rules: &Rules,
    position: &Position,
    piece: u8,
    to: Square,
    kind: Option<MoveKind>,
) -> Vec<Concern> {
    let to = (to.row().into(), to.column().into());
    of_entry(rules, position, piece, to, kind)
}

/// The moves that a full home row forbids.
fn barred(rules: &Rules, position: &Position) -> Vec<Move> {
    if rules.home_full != HomeFull::Forbid || !position.is_home_full(position.next) {
        return Vec::new();
    }
    let mut moves = Rules { home_full: HomeFull::Stay, ..*rules }.moves(position);
    moves.retain(|play| play.hop_count() == 1 && position.promotes(play.from, play.to));
    moves
}

/// What a program must get right for `play` to lead to the right position.
pub fn of_move(rules: &Rules, before: &Position, play: Move) -> Vec<Concern> {
    if play.kind == MoveKind::Skip {
        return vec![SkipResult];
    }
    let side = before.next;
    let mut victims = play.jumped().filter_map(|square| before.piece_at(square));
    let promotes = before.promotes(play.from, play.to);
    let is_displaced = promotes && rules.crown == Crown::Home && before.is_home_full(side);
    let is_further = || {
        let rests = rules.after(before, play).square_of(side, play.piece);
        rests.is_some_and(|square| square.row().abs_diff(side.home_row()) > 1)
    };
    let may_go_on = play.kind == MoveKind::Jump
        && rules.max_hops() > 1
        && !onward(rules, before, play).is_empty();
    let mut concerns = of_landing(rules, before, play, true);
    // These only decide whether a move is allowed, which the list of moves has shown.
    concerns.retain(|concern| !matches!(concern, JumpOpponent | ForbidLimit));
    concerns.extend(those(
        rules,
        &[
            (promotes, Crowning),
            (victims.clone().any(|victim| victim.side != side), Capture),
            (victims.any(|victim| victim.side != side && victim.is_dame), CaptureDame),
            (play.takes.is_some(), Replace),
            (is_displaced, NextRow),
            (is_displaced && is_further(), NextRowFurther),
            (play.hop_count() > 1, JumpAgain),
            (play.hop_count() == 1 && may_go_on, JumpAgainStop),
        ],
    ));
    concerns
}

/// What is at work while a program finds the moves of `position`, for a crash that names no move.
pub fn of_position(rules: &Rules, position: &Position) -> Vec<Concern> {
    let side = position.next;
    let opponents = position.occupied_by(side.other());
    let touches = |from: Square| (from.steps(side) | from.steps(side.other())) & opponents != 0;
    let is_stuck = !Rules { teleport: false, ..*rules }.can_move(position);
    those(
        rules,
        &[
            (true, Moves),
            (is_stuck, Ending),
            (Squares(position.occupied_by(side)).any(touches) && !is_stuck, JumpOpponent),
            (!barred(rules, position).is_empty(), Forbid),
            (position.dame_count(side) > 0 && !is_stuck, DameMove),
            (is_stuck, Teleport),
            (!rules.can_move(position), Score),
        ],
    )
}

/// What is shown to work by a right list of moves, and by the right result of `play`, if that is made.
pub fn shown_by(rules: &Rules, position: &Position, play: Option<Move>) -> Vec<Concern> {
    let mut concerns: Vec<Concern> = listable(rules, position)
        .flat_map(|(play, is_legal)| of_landing(rules, position, play, is_legal))
        .collect();
    concerns.extend(play.into_iter().flat_map(|play| of_move(rules, position, play)));
    concerns.extend(those(rules, &[Ending, Score].map(|end| (!rules.can_move(position), end))));
    with_limits(concerns)
}

/// The moves that belong in a list of moves, and those that an option keeps out of it.
pub fn listable(rules: &Rules, position: &Position) -> impl Iterator<Item = (Move, bool)> + use<> {
    let legal = rules.moves(position).into_iter().filter(|play| play.kind != MoveKind::Skip);
    let barred = barred(rules, position).into_iter().map(|play| (play, false));
    legal.map(|play| (play, true)).chain(barred)
}

/// Adds the parts of a rule that only a fault can name. They are kept wherever the rule works.
pub fn with_limits(mut concerns: Vec<Concern>) -> Vec<Concern> {
    for (rule, limit) in [
        (NextRow, NextRowCrown),
        (DameMove, DameLimit),
        (JumpAgain, JumpAgainLimit),
        (Teleport, TeleportLimit),
        (SkipResult, SkipOffer),
    ] {
        if concerns.contains(&rule) {
            concerns.push(limit);
        }
    }
    concerns.sort();
    concerns.dedup();
    concerns
}
