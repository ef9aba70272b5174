//! Reads the sign of each rule option from what a program does in that option's position.

use super::square;
use crate::games::draughts::dame::console::Snapshot;
use crate::games::draughts::rules::{
    Crown, DameMoves, HomeFull, Move, MultiJump, Piece, Rules, Side, Skip, Square,
};

use crate::grade::games::dame::dialect::Asked;
use crate::grade::games::dame::driver::{Driver, Topic, words};

/// The worths of a dame that are tried, once a program is seen to score.
const DAME_WORTHS: std::ops::RangeInclusive<i32> = 0..=20;
/// The worth that the exam gives a dame.
const USUAL_WORTH: i32 = 10;

/// A run that has come to `side`'s turn. Rows and columns are given as that side sees them, and the
/// piece that moves is always its first.
pub struct Probe<'d, 'a> {
    pub driver: &'d mut Driver<'a>,
    pub side: Side,
}

/// A sign of an option that the program asks about.
pub struct Sign<T> {
    pub option: T,
    /// It did as it was answered.
    pub works: bool,
}

impl Probe<'_, '_> {
    pub fn lists(&self, row: u8, column: u8) -> bool {
        self.driver.game().lists(0, square(self.side, row, column))
    }

    /// The legal move to this square, if the program lists it.
    pub fn listed_move_to(&self, row: u8, column: u8) -> Option<Move> {
        let (game, to) = (self.driver.game(), square(self.side, row, column));
        let mut moves = game.legal_moves().into_iter();
        moves.find(|play| (play.piece, play.to) == (0, to) && game.lists_move(*play))
    }

    /// Types a move, and says whether it is taken. What is offered next is declined.
    pub fn goes_to(&mut self, row: u8, column: u8) -> bool {
        let is_typed = self.type_move(row, column);
        if let Some((_, no)) = self.driver.view().jump_choice() {
            self.driver.say(&no);
        }
        is_typed && !self.driver.view().is_still_asking() && self.driver.decline_offers().is_ok()
    }

    /// The question that follows a move, if it has been learnt and asks for no part of a move.
    pub fn aside_after(&mut self, row: u8, column: u8) -> Option<Asked> {
        self.type_move(row, column);
        let known = self.driver.seen().screen().known()?;
        known.form().is_none().then(|| known.asked().clone())
    }

    fn type_move(&mut self, row: u8, column: u8) -> bool {
        let name = self.driver.game().position().piece(self.side, 0).map_or("", Piece::name);
        self.driver.type_move(name, &words(square(self.side, row, column)))
    }

    fn screen(&self) -> &Snapshot {
        self.driver.seen().screen()
    }

    fn has_stopped(&self) -> bool {
        self.driver.seen().stop().is_some()
    }

    /// How many rows from home the piece is shown, and whether as a dame.
    fn whereabouts(&self) -> Option<(u8, bool)> {
        let (piece, square) = self.screen().placement(self.side, 0)?;
        Some((square.row().abs_diff(self.side.home_row()), piece.is_dame))
    }

    /// If the jump over a piece of `owner`'s is listed, whether the program tries to take that piece.
    pub fn captures(&mut self, owner: Side) -> Option<bool> {
        if !self.lists(4, 5) {
            return None;
        }
        let hurdle = square(self.side, 3, 4);
        let piece = self.driver.game().position().piece_at(hurdle)?;
        let is_made = self.goes_to(4, 5);
        let is_gone = self.screen().shows_position()
            && (self.screen().placement(owner, piece.index).is_none()
                || self.screen().is_drawn_empty(hurdle));
        // A crash in a jump over an own piece may be a fault of the game as issued.
        Some(is_made && (is_gone || (self.has_stopped() && owner != self.side)))
    }

    /// The way of moving that comes nearest to the list, if that goes beyond a plain piece's.
    pub fn dame_moves(&self) -> Option<DameMoves> {
        let listed = self.near_squares(self.screen().listed().map(|(_, to)| to));
        if listed & !self.reach(DameMoves::Forward) == 0 {
            return None;
        }
        [DameMoves::Both, DameMoves::Leap, DameMoves::Queen]
            .into_iter()
            .min_by_key(|dame| (self.reach(*dame) ^ listed).count_ones())
    }

    fn reach(&self, dame: DameMoves) -> u64 {
        let moves = Rules { dame, ..Rules::default() }.moves(self.driver.game().position());
        self.near_squares(moves.iter().map(|play| play.to))
    }

    /// The bits of `squares`, but for those of the far row, since a move there may be a teleport.
    fn near_squares(&self, squares: impl Iterator<Item = Square>) -> u64 {
        squares
            .filter(|square| square.row() != self.side.far_row())
            .fold(0, |bits, square| bits | square.bit())
    }

    pub fn crown(&mut self) -> Option<Crown> {
        self.type_move(7, 6);
        let view = self.driver.view();
        let asks_openly = matches!(view.topic(), Topic::Take | Topic::Piece | Topic::Unknown)
            && view.seen.is_waiting()
            && view.choice().is_none();
        if asks_openly
            && !view.has_turn_passed()
            && view.screen().error.is_none()
            && view.known().is_none()
        {
            return Some(Crown::Replace);
        }
        self.driver.decline_offers().ok()?;
        (self.whereabouts() == Some((7, true))).then_some(Crown::Stay)
    }

    /// Unless a piece `arrives` where there is room for it, only the list of moves can tell.
    pub fn home_full(&mut self, arrives: bool) -> Option<HomeFull> {
        if self.driver.game().listed().is_empty() {
            return None;
        }
        if !self.lists(7, 6) {
            return Some(HomeFull::Forbid);
        }
        if !arrives {
            return None;
        }
        if !self.goes_to(7, 6) {
            return Some(HomeFull::Forbid);
        }
        match self.whereabouts() {
            Some((6, false)) => Some(HomeFull::Forbid),
            Some((..7, _)) => Some(HomeFull::NextRow),
            _ => self.has_stopped().then_some(HomeFull::NextRow),
        }
    }

    pub fn multi_jump(&mut self) -> Option<Sign<MultiJump>> {
        let landings = [(2, 3), (4, 5), (6, 7)];
        let hops_listed = landings.iter().rposition(|(row, column)| self.lists(*row, *column))? + 1;
        let (hops, is_asked) =
            if hops_listed == 1 { self.hop_along(&landings) } else { (hops_listed, false) };
        // It may have jumped on by itself.
        let hops_shown = self.whereabouts().map_or(0, |(row, _)| usize::from(row) / 2);
        match hops.max(hops_shown) {
            3 => Some(Sign { option: MultiJump::Chain, works: true }),
            2 => Some(Sign { option: MultiJump::Double, works: true }),
            _ => is_asked.then_some(Sign { option: MultiJump::Double, works: false }),
        }
    }

    /// Types `landings` for as long as the program wants more. Returns how many it has taken, and
    /// whether it has asked about jumping again.
    fn hop_along(&mut self, landings: &[(u8, u8)]) -> (usize, bool) {
        let (mut hops, mut is_asked) = (0, false);
        for &(row, column) in landings {
            self.type_move(row, column);
            if self.screen().error.is_some() {
                break;
            }
            hops += 1;
            let topic = self.driver.topic();
            is_asked |= self.driver.agree_to_jump() && topic == Topic::JumpAgain;
            if !self.driver.view().wants_a_hop() {
                // It may make each jump by itself, and ask only whether to go on.
                self.driver.agree_to_jump();
                break;
            }
        }
        (hops, is_asked)
    }

    /// The worth of a dame, if the program shows scores.
    pub fn score(&self) -> Option<i32> {
        if self.screen().scores_shown() == 0 {
            return None;
        }
        let fitting = DAME_WORTHS.clone().find(|worth| {
            let rules = Rules { score: Some(*worth), ..Rules::default() };
            self.screen().check_ending(&rules, self.driver.game().position()).is_ok()
        });
        Some(fitting.unwrap_or(USUAL_WORTH))
    }

    /// That the program asks for a move is a sign only if it `ends_when_stuck` without a dame.
    pub fn teleport(&mut self, ends_when_stuck: bool) -> Option<Sign<()>> {
        let offer = self.driver.view().acceptance(Topic::Teleport);
        if let Some(yes) = &offer {
            self.driver.say_aside(yes).ok()?;
        }
        let is_asking = matches!(self.driver.topic(), Topic::Piece | Topic::Row | Topic::Column);
        let is_meant = ends_when_stuck
            && is_asking
            && self.screen().listed().all(|(_, to)| to.row() == self.side.far_row());
        (offer.is_some() || is_meant).then_some(Sign { option: (), works: is_asking })
    }

    /// Whether a skip counts as a move, if the turn passes.
    pub fn skip(&mut self) -> Option<Skip> {
        let position = *self.driver.game().position();
        self.driver.ask_to_skip();
        self.driver.decline_offers().ok()?;
        let (view, mover) = (self.driver.view(), position.next.index());
        let is_counted =
            view.screen().with_counters(&position).moves_made[mover] > position.moves_made[mover];
        (is_counted || view.has_turn_passed()).then_some(if is_counted {
            Skip::Counted
        } else {
            Skip::Uncounted
        })
    }
}
