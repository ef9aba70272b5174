//! Follows what a program showed, and finds the first disagreement with the rules.
//!
//! Events gather in a `frame` until the next question. `infer_move` then finds the move that led
//! there, and `answers`, `listing` and `ending` each check their part. `snapshot` makes the same
//! checks against a position that is known.

/// The error for output at `spot` that disagrees with the rules, with its message as in `format!`.
macro_rules! mismatch {
    ($spot:expr, $($message:tt)*) => {
        crate::diagnostic::codes::LOG_MISMATCH.says(format!($($message)*)).at_spot($spot)
    };
}

mod answers;
mod ending;
mod frame;
mod infer_move;
mod listing;
mod snapshot;

pub use snapshot::Snapshot;

use super::Question;
use super::scanner::{Capture, Event, Shown};
use crate::diagnostic::codes::{FILE_UNREADABLE, LOG_MISMATCH};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Spot};
use crate::games::draughts::dame::{Dame, codes};
use crate::games::draughts::rules::{Move, Piece, Position, Rules};
use crate::model::{Claim, Match, Start};
use crate::referee::Played;
use answers::Answers;
use ending::Ending;
use frame::Frame;

type Audited = Result<(), Diagnostic>;

/// What an audit has established.
#[derive(Default)]
pub struct Findings {
    /// The game as far as it was shown to be legal.
    pub played: Option<Played<Dame>>,
    pub claim: Option<Claim>,
    /// The `Error n` lines as notes, and any faults of the first position.
    pub diagnostics: Diagnostics,
}

/// What is known of the turn in progress.
#[derive(Default)]
struct TurnSoFar {
    answers: Answers,
    /// The hops of a multi-jump that the program has already drawn.
    midway: Option<Move>,
    jumped: Vec<Piece>,
    is_listed: bool,
    is_taken_back: bool,
}

/// One run of a program, held against the rules as it is shown.
#[derive(Default)]
pub struct Audit {
    rules: Rules,
    capture: Capture,
    expected_start: Option<Position>,
    findings: Findings,
    /// What has been printed since the last question, in whatever order.
    frame: Frame,
    turn: TurnSoFar,
    /// How far each side's move counter is ahead, in a program that counts every hop as a move.
    extra_moves: [u32; 2],
    /// The first position had no counters, so those of later ones cannot be checked.
    lacks_counters: bool,
    ending: Ending,
    failed_load: Option<Spot>,
}

impl Audit {
    pub fn new(rules: Rules, capture: Capture) -> Self {
        Self { rules, capture, ..Self::default() }
    }

    /// Holds the first position shown to `start`, instead of believing it.
    pub fn expect_start(&mut self, start: Position) {
        self.expected_start = Some(start);
    }

    pub fn played(&self) -> Option<&Played<Dame>> {
        self.findings.played.as_ref()
    }

    pub fn into_findings(self) -> Findings {
        self.findings
    }

    fn position(&self) -> Option<Position> {
        self.played().map(|played| *played.position())
    }

    /// Takes the next thing shown. After an error the audit is over.
    pub fn observe(&mut self, shown: Shown) -> Audited {
        let outcome = self.take(shown);
        self.numbered(outcome)
    }

    fn take(&mut self, Shown { event, spot }: Shown) -> Audited {
        if let Event::JumpedOver(piece) = event {
            self.turn.jumped.push(piece);
            return Ok(());
        }
        if !self.frame.has_room_for(&event) {
            self.close_frame(true)?;
        }
        match (self.frame.take(event, spot), self.position()) {
            (None, _) => Ok(()),
            (Some(Event::Error(number)), position) => self.error_shown(number, spot, position),
            (Some(_), None) => Ok(()),
            (Some(Event::Asked(question)), Some(position)) => self.asked(question, spot, &position),
            (Some(Event::Answered(text)), Some(position)) => {
                self.turn.answers.typed(&self.rules, &position, text, spot);
                Ok(())
            }
            (Some(Event::TakenBack), _) => {
                self.turn = TurnSoFar { is_taken_back: true, ..TurnSoFar::default() };
                Ok(())
            }
            (Some(event), _) => self.result_shown(&event, spot),
        }
    }

    /// Audits what is left when the output stops. `whole` is where to point if it held no game.
    pub fn finish(&mut self, whole: &str) -> Audited {
        let outcome = self.close_frame(false).and_then(|()| self.check_scores_were_shown());
        self.settle_midway();
        self.numbered(outcome)?;
        if self.played().is_some() {
            return Ok(());
        }
        Err(match self.failed_load {
            Some(spot) => FILE_UNREADABLE
                .says("the program could not load its game file, so the log holds no game")
                .printed_by_skeleton(true)
                .at_spot(spot)
                .with_help("the skeleton needs the file's whole name, with `.txt`, and the file must be in its folder"),
            None => LOG_MISMATCH
                .says("the log shows no whole position")
                .at(whole)
                .with_help("a log needs the lists after `Player A:` and `Player B:`, or the drawn board"),
        })
    }

    fn numbered(&self, outcome: Audited) -> Audited {
        outcome.map_err(|fault| match (fault.ply(), self.played()) {
            (None, Some(played)) => fault.with_ply(played.plies() + 1),
            _ => fault,
        })
    }

    /// Audits the frame. Unless it `is_whole`, the output broke off in it, and nothing is missed.
    fn close_frame(&mut self, is_whole: bool) -> Audited {
        let frame = std::mem::take(&mut self.frame);
        if frame.is_empty() || (!is_whole && frame.is_half_drawn()) {
            return Ok(());
        }
        self.ending.note_position(&frame);
        match self.position() {
            Some(position) => self.arrive(&frame, &position)?,
            None if frame.shows_position() => self.begin(&frame)?,
            None => {}
        }
        let Some(position) = self.position() else {
            return Ok(());
        };
        if self.turn.midway.is_none() {
            frame.check_against(&position)?;
        }
        self.check_listing(&frame, &position, is_whole)
    }

    fn begin(&mut self, frame: &Frame) -> Audited {
        let position = match self.expected_start {
            Some(start) => match frame.differences(&start, Some([0; 2])).into_iter().next() {
                Some((difference, spot)) => {
                    return Err(mismatch!(spot, "this is not the expected start: {difference}"));
                }
                None => start.with_next(frame.side_to_move().unwrap_or(start.next)),
            },
            None => frame.believe(&self.rules, &mut self.findings.diagnostics)?,
        };
        self.lacks_counters = self.expected_start.is_none() && !frame.has_lists();
        self.start_at(position);
        if let Some(spot) = self.failed_load.take() {
            let note = FILE_UNREADABLE
                .says("the program could not load a game file")
                .printed_by_skeleton(true)
                .at_spot(spot);
            self.findings.diagnostics.push(note.with_severity(Severity::Note));
        }
        Ok(())
    }

    fn start_at(&mut self, position: Position) {
        let game = Dame { rules: self.rules };
        self.findings.played = Some(Played::from_start(game, Start::known(position)));
    }

    fn asked(&mut self, question: Question, spot: Spot, position: &Position) -> Audited {
        if question == Question::Piece && self.turn.midway.is_none() {
            if !self.rules.can_move(position) {
                return Err(mismatch!(
                    spot,
                    "{} has no legal move, so the game is over, but the program asks for one",
                    position.next
                ));
            }
            if self.capture.lists_moves && !self.turn.is_listed {
                self.check_nothing_is_missing(&[], position, spot)?;
            }
        }
        self.turn.answers.asked(question, spot)
    }

    fn error_shown(&mut self, number: i64, spot: Spot, position: Option<Position>) -> Audited {
        let Some(position) = position else {
            // Before the game, any other number is part of a list that explains them.
            if number == 4 {
                self.failed_load.get_or_insert(spot);
            }
            return Ok(());
        };
        let refused = self.turn.answers.error_shown(number, spot)?;
        let ply = self.played().map_or(0, Match::plies) + 1;
        let aqa_error = u8::try_from(number).ok().filter(|number| (1..=4).contains(number));
        self.findings.diagnostics.push_with(Severity::Note, || {
            let explained = refused.map(|refused| refused.explain(&self.rules, &position));
            let note = explained.filter(|fault| fault.aqa_error() == aqa_error);
            note.unwrap_or_else(|| unexplained_refusal(number))
                .without_place()
                .at_spot(spot)
                .with_severity(Severity::Note)
                .with_aqa_error(aqa_error)
                .printed_by_skeleton(true)
                .with_ply(ply)
        });
        Ok(())
    }

    fn play(&mut self, legal: Move) {
        if let Some(played) = &mut self.findings.played {
            played.push(legal);
        }
        self.turn = TurnSoFar::default();
    }

    /// Ends a half-drawn multi-jump where it stands, if it may end there.
    fn settle_midway(&mut self) {
        if let (Some(so_far), Some(position)) = (self.turn.midway, self.position())
            && self.rules.moves(&position).contains(&so_far)
        {
            self.play(so_far);
        }
    }
}

/// What the skeleton's error `number` means, for a log that does not show the answer that caused it.
fn unexplained_refusal(number: i64) -> Diagnostic {
    match number {
        1 => codes::ANSWER_REFUSED
            .says("the program refused a piece that is unknown, not the mover's or stuck"),
        2 => codes::ILLEGAL_DESTINATION
            .says("the program refused a square that the piece cannot move to"),
        3 => codes::NOT_A_NUMBER
            .says("the program refused a row or a column that is not a whole number"),
        _ => codes::ANSWER_REFUSED.says(format!("the program printed error {number}")),
    }
}
