//! What a Dame program can do wrong, and the words for each fault.

use std::fmt;

use super::checks::BadMove;
use super::concerns::Concern;
use super::exercises::{CountFault, ErrorTextFault, SaveFault, StartFlaw};
use super::game::Ply;
use super::scripts::Script;
use super::transcript::WrongAnswer;
use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::notation::{moves, options};
use crate::games::draughts::rules::{Piece, Rules, Side, Square};
use crate::grade::assignment::Unmet;
use crate::grade::dialogue::{Doubt, Stop, Unexpected};
use crate::grade::marking::{self, CheckStatus};
use crate::text::phrase::{all_of, key_name, one_of, quote};

pub type Failure = marking::Failure<Fault>;
pub type Evidence = marking::Evidence<Fault>;

/// What we look for on a program's screen, in a message.
pub const A_POSITION: &str = "the board or the piece lists";

/// The name of a piece, such as `a9`.
type Name = &'static str;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    // Before any game.
    #[error("{0}")]
    DoesNotStart(Stop),
    #[error("not attempted: {0}")]
    NotAttempted(Lack),
    /// A teacher's moves are not legal under the rules that this program has chosen.
    #[error("{0}")]
    OtherRules(BadMove),
    #[error("the game could not be played on")]
    Unplayable,

    // At any point.
    #[error("{0}")]
    Stops(Stop),
    #[error("{0}")]
    Unexpected(Unexpected),
    #[error("{0}")]
    Unmet(Unmet),

    // The start.
    #[error("the program starts a game without asking which file to load")]
    AsksForNoFile,
    #[error("the program does not load `{0}`; we looked for {A_POSITION}")]
    DoesNotLoad(String),
    #[error("{due} should move first, but the program begins with {shown}")]
    WrongStarter { due: Side, shown: Side },

    // The position.
    #[error("the program asks for a piece before it has shown {A_POSITION}")]
    ShowsNoPosition,
    #[error("{0}, {first_two}", first_two = first_two(.1))]
    WrongPosition(Moment, Vec<Difference>),
    #[error("{0}, {all}", all = .1.join("; "))]
    WrongCounters(Moment, Vec<String>),
    #[error("{0}, {message}", message = .1.message())]
    WrongBoard(Moment, Diagnostic),

    // The list of moves and the end of the game, in the words of the audit of logs.
    #[error("{}", .0.message())]
    ListsIllegalMove(Diagnostic),
    #[error("{}", .0.message())]
    OmitsLegalMove(Diagnostic),
    #[error("{}", .0.message())]
    MiscountsMoves(Diagnostic),
    #[error("{0} can still move, but the program ends the game")]
    EndsEarly(Side),
    #[error("{0} has no legal move, so the game is over, but the program asks for one")]
    PlaysOn(Side),
    #[error("{}{}", .0.message(), .0.help().map_or(String::new(), |help| format!("\n{help}")))]
    WrongResult(Diagnostic),

    // Answers.
    #[error("{} is legal, but the program refuses it", spell(.0))]
    RefusesMove(Ply),
    #[error("{} is a legal answer here, but the program refuses it", quote(.0))]
    RefusesKey(String),
    #[error(
        "{side} may skip its turn, but the program neither offers that nor takes {} for it",
        key_name(key)
    )]
    RefusesSkip { side: Side, key: String },
    #[error("{} should be refused{}, but the program {effect}", mistake.answer, mistake.reason())]
    TakesMistake { mistake: Mistaken, effect: Effect },
    #[error("{} is error {due}{}, but the program says error {shown}", mistake.answer, mistake.reason())]
    WrongErrorNumber { mistake: Mistaken, due: i64, shown: i64 },
    #[error(
        "{piece} becomes a dame on {square}, but the program does not ask which of {opponent}'s pieces it replaces"
    )]
    AsksForNoVictim { piece: Name, square: Square, opponent: Side },
    #[error("the new dame may replace {0}, but the program refuses that")]
    RefusesVictim(Piece),

    // Further jumps.
    #[error("{piece} can jump again from {from} to {to}, but the program does not offer that")]
    OffersNoJump { piece: Name, from: Square, to: Square },
    #[error("{piece} cannot jump on from {from} to {to}, but that is listed")]
    ListsIllegalJump { piece: Piece, from: Square, to: Square },
    #[error(
        "only a jump may follow a jump, but the program lets {piece} step on from {from} to {to}"
    )]
    StepsAfterJump { piece: Name, from: Square, to: Square },
    #[error("{piece} may stop on {square}, but the program makes it jump again")]
    ForcesJump { piece: Name, square: Square },
    #[error(
        "the move is over once {piece} has landed on {square}, but the program asks for another jump"
    )]
    OffersExtraJump { piece: Name, square: Square },

    // The computer player.
    #[error("the program should move for b by itself, but it asks for a move")]
    ComputerAsks,
    #[error("b has a legal move, but the program moves no piece of b's")]
    ComputerStays,
    #[error("the program moves {}, which is no legal move", all_of(.0.iter().map(|(piece, from, to)| format!("{piece} from {from} to {to}"))))]
    ComputerCheats(Vec<(Piece, Square, Square)>),

    // The exercises that are no rule of the game.
    /// Whether the program then gives up, crashes or asks again, it is one fault.
    #[error("{0}")]
    NameNotLoaded(Box<Fault>),
    #[error("`{0}` is loaded, but the program reports an error first")]
    ErrorBeforeLoading(String),
    #[error("{0}")]
    Counts(CountFault),
    #[error("{0}")]
    ErrorText(ErrorTextFault),
    #[error("{0}")]
    Save(SaveFault),
    #[error("either side should be able to start, but {side} started all of {games} new games")]
    OneStarter { side: Side, games: usize },
    #[error("no saved game was handed in")]
    NoCustomStart,
    #[error("{file}: {flaw}")]
    CustomStart { file: String, flaw: StartFlaw },
}

/// The broad ways in which a fault shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    NoGame,
    /// Something legal is not listed, offered or accepted.
    Missing,
    /// Something illegal is.
    Extra,
    Position,
    Counter,
    Board,
    /// A number or a sentence is wrong.
    Words,
    Question,
    Stopped,
}

impl marking::Fault for Fault {
    type Concern = Concern;
    type Symptom = Symptom;
    type Script = Script;

    fn symptom(&self) -> Symptom {
        use Fault::*;
        match self {
            DoesNotStart(_) | NotAttempted(_) | OtherRules(_) | Unplayable => Symptom::NoGame,
            Stops(_) => Symptom::Stopped,
            Unexpected(_) | AsksForNoFile | ComputerAsks => Symptom::Question,
            WrongPosition(..) | ComputerStays | CustomStart { .. } => Symptom::Position,
            WrongCounters(..) => Symptom::Counter,
            WrongBoard(..) => Symptom::Board,
            DoesNotLoad(_)
            | ShowsNoPosition
            | OmitsLegalMove(_)
            | EndsEarly(_)
            | RefusesMove(_)
            | RefusesKey(_)
            | RefusesSkip { .. }
            | AsksForNoVictim { .. }
            | RefusesVictim(_)
            | OffersNoJump { .. }
            | ForcesJump { .. }
            | NameNotLoaded(_)
            | OneStarter { .. }
            | NoCustomStart => Symptom::Missing,
            ListsIllegalMove(_)
            | PlaysOn(_)
            | TakesMistake { .. }
            | ListsIllegalJump { .. }
            | StepsAfterJump { .. }
            | OffersExtraJump { .. }
            | ComputerCheats(_) => Symptom::Extra,
            Unmet(_)
            | WrongStarter { .. }
            | MiscountsMoves(_)
            | WrongResult(_)
            | WrongErrorNumber { .. }
            | ErrorBeforeLoading(_)
            | Counts(_)
            | ErrorText(_)
            | Save(_) => Symptom::Words,
        }
    }

    fn heading(&self, concern: Option<Concern>) -> String {
        super::heading::of(self.symptom(), concern)
    }

    fn stop(&self) -> Option<&Stop> {
        match self {
            Self::DoesNotStart(stop)
            | Self::Stops(stop)
            | Self::Save(SaveFault::Stops(stop))
            | Self::ErrorText(ErrorTextFault::Stops(stop)) => Some(stop),
            Self::NameNotLoaded(fault) => fault.stop(),
            _ => None,
        }
    }

    fn status(&self) -> CheckStatus {
        match self {
            Self::NoCustomStart => CheckStatus::Missing,
            _ => self.stop().map_or(CheckStatus::Failed, CheckStatus::of),
        }
    }
}

/// Why a run cannot go on.
#[derive(Clone)]
pub enum Halt {
    Failed(Box<Failure>),
    /// With the concern that was at work, if a game had begun.
    Unsure(Option<Concern>, Doubt),
    /// There is no fault, or one that is already noted, but the script cannot be followed.
    OffScript,
    /// Chance has given the first move to the other side, so the script needs another run.
    Restart,
}

impl Halt {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// The concern to which its failure is charged, if it has one.
    pub fn concern(&self) -> Option<Concern> {
        self.failure()?.concern()
    }

    pub fn symptom(&self) -> Option<Symptom> {
        Some(marking::Fault::symptom(self.failure()?.fault()))
    }

    pub fn is_a_hang(&self) -> bool {
        self.failure().is_some_and(Failure::is_a_hang)
    }

    pub fn map_failure(self, change: impl FnOnce(Failure) -> Failure) -> Self {
        match self {
            Self::Failed(failure) => change(*failure).into(),
            other => other,
        }
    }

    /// The failure of a program that cannot be played at all for this reason.
    pub fn into_failure(self) -> Failure {
        match self {
            Self::Failed(failure) => *failure,
            _ => Failure::new(Fault::Unplayable, []),
        }
    }

    /// Adds whatever it says of the program to `evidence`.
    pub fn add_to(self, evidence: &mut Evidence) {
        match self {
            Self::Failed(failure) => evidence.failed_afresh(*failure),
            Self::Unsure(Some(concern), doubt) => evidence.unsure_of(concern, doubt),
            Self::Unsure(None, doubt) => evidence.unsure(doubt),
            Self::OffScript | Self::Restart => {}
        }
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

/// What a program lacks that shows no sign of an exercise.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Lack {
    #[error("the program shows no sign of the rules {}", spell_sets(.0))]
    Rules(Vec<Rules>),
    #[error("the program neither moves for b nor offers to")]
    Computer,
    /// What went wrong when the exercise was looked for.
    #[error("{0}")]
    Sought(Box<Fault>),
    #[error("the program shows no sign of it")]
    Anything,
}

/// The point of a game at which a position was shown.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Moment {
    #[error("at the start")]
    Start,
    #[error("after {}", spell(.0))]
    After(Ply),
    #[error("after {} and the reply {}", spell(.0), spell(.1))]
    AfterReply(Ply, Ply),
}

/// One way in which a screen departs from the true position.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Difference {
    #[error("it is {due}'s turn, but the next player is shown as {shown}")]
    Turn { due: Side, shown: Side },
    /// In the words of the audit of logs.
    #[error("{0}")]
    Piece(String),
}

/// A wrong answer, with what the rules say to it.
#[derive(Clone, Debug)]
pub struct Mistaken {
    pub answer: WrongAnswer,
    pub why: Option<Diagnostic>,
}

impl Mistaken {
    fn reason(&self) -> String {
        match (&self.answer, &self.why) {
            (WrongAnswer::Victim { piece, is_own: true }, _) => {
                format!(" (it is {}'s own)", piece.side)
            }
            (WrongAnswer::Victim { .. }, _) => " (it is not on the board)".to_owned(),
            (_, Some(why)) => format!(" ({})", why.message()),
            (_, None) => String::new(),
        }
    }
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piece(word) if word.is_empty() => write!(f, "an empty answer for the piece"),
            Self::Piece(word) => write!(f, "{} for the piece", quote(word)),
            Self::Square { name, square: [row, column], .. } => {
                f.write_str(&quote(&format!("{name} {row} {column}")))
            }
            Self::Victim { piece, .. } => write!(f, "`{piece}` for the piece to take"),
            Self::Key { key, .. } => f.write_str(&quote(key)),
        }
    }
}

/// What a program does with a mistake, in place of refusing it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Effect {
    #[error("accepts it")]
    Accepted,
    #[error("takes the turn away")]
    TurnLost,
    #[error("changes the position: {0}")]
    Changed(String),
}

/// Sets of rules as an assignment spells them.
pub fn spell_sets(sets: &[Rules]) -> String {
    one_of(sets.iter().map(|rules| format!("`{}`", options::spell(rules))))
}

fn spell((before, play): &Ply) -> String {
    moves::spell(before, *play)
}

fn first_two(differences: &[Difference]) -> String {
    Vec::from_iter(differences.iter().take(2).map(Difference::to_string)).join("; ")
}
