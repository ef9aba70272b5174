//! One run that follows what is known of a program, and keeps count of the moves that are seen to work.

use crate::games::draughts::dame::console::Snapshot;
use crate::games::draughts::rules::{PIECES, Piece, Position, Side, Square};
use crate::grade::dialogue::Conversation;
use crate::grade::games::dame::dialect::{Answer, Asked, Dialect, Form, Known, Parts};
use crate::grade::games::dame::driver::{Topic, words};
use crate::grade::games::dame::screen::Screen;
use crate::grade::games::dame::scripts::OTHER_START;

/// A question for a name may come once for each player. Any other that comes again has been refused.
const MAX_NAMES: usize = 3;

pub struct Walk<'a> {
    talk: Conversation<'a, Screen>,
    /// It asks for a saved game, and not for a new one.
    loads: bool,
    has_named_a_file: bool,
    has_unknown_start: bool,
    /// The questions since the last move.
    asked: Vec<Asked>,
    /// The last screen that had a position.
    last_shown: Option<Snapshot>,
    in_hand: Option<MoveInHand>,
    /// The side of each move that has been seen to work.
    movers: Vec<Side>,
    /// The mistake that is still to be made.
    slip: Option<Slip>,
    has_slipped: bool,
}

/// A move that is being typed, or has not been shown yet.
struct MoveInHand {
    piece: Piece,
    to: Square,
    parts: Parts,
    typed: Vec<Form>,
}

/// A mistake, after which a program may ask again in new words.
#[derive(Clone, Copy, PartialEq)]
pub enum Slip {
    Piece,
    Row(&'static str),
    Column(&'static str),
}

/// What came of trying to answer one question.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Answered,
    /// The question is new.
    Unknown,
    /// The program has ended, or goes round in a circle.
    Stuck,
}

impl Slip {
    /// No number, a number off the board, and one on it that none of the sample's moves has.
    pub const ALL: [Self; 7] = [
        Self::Piece,
        Self::Row("two"),
        Self::Row("12"),
        Self::Row("7"),
        Self::Column("two"),
        Self::Column("12"),
        Self::Column("1"),
    ];

    /// `parts` with this mistake, if `form` is where it would be typed.
    fn spoil(self, form: Form, parts: &Parts) -> Option<Parts> {
        let mut parts = Parts { place: None, ..parts.clone() };
        match self {
            Self::Piece if form.topic() == Topic::Piece => parts.piece = "z9".to_owned(),
            Self::Row(row) if form.has_row() => parts.row = row.to_owned(),
            Self::Column(column) if form.has_column() => parts.column = column.to_owned(),
            _ => return None,
        }
        Some(parts)
    }
}

impl<'a> Walk<'a> {
    pub fn new(talk: Conversation<'a, Screen>, loads: bool, slip: Option<Slip>) -> Self {
        Self {
            talk,
            loads,
            has_named_a_file: false,
            has_unknown_start: false,
            asked: Vec::new(),
            last_shown: None,
            in_hand: None,
            movers: Vec::new(),
            slip,
            has_slipped: false,
        }
    }

    pub fn talk(&self) -> &Conversation<'a, Screen> {
        &self.talk
    }

    pub fn talk_mut(&mut self) -> &mut Conversation<'a, Screen> {
        &mut self.talk
    }

    /// All that has been printed since the last part of a move, or since the file's name.
    pub fn text(&self) -> &str {
        self.talk.seen().text()
    }

    pub fn question(&self, dialect: &Dialect) -> Asked {
        Asked::in_lines(&dialect.layout().read(self.talk.seen().reply(), &mut Snapshot::default()))
    }

    pub fn moves(&self) -> usize {
        self.movers.len()
    }

    pub fn has_named_a_file(&self) -> bool {
        self.has_named_a_file
    }

    /// Whether the first position was neither our sample nor a new game's.
    pub fn has_unknown_start(&self) -> bool {
        self.has_unknown_start
    }

    pub fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    pub fn has_met_a_computer(&self) -> bool {
        self.movers.starts_with(&[Side::A, Side::A])
    }

    /// Whether a's first move has been seen to work, and no other has been begun.
    pub fn awaits_the_first_reply(&self) -> bool {
        self.movers == [Side::A] && self.in_hand.is_none()
    }

    /// Whether it is b's turn, and no move has been typed.
    pub fn begins_with_b(&self) -> bool {
        let side = self.last_shown.as_ref().and_then(Snapshot::side_to_move);
        side == Some(Side::B) && self.movers.is_empty() && self.in_hand.is_none()
    }

    pub fn last_shown(&self) -> Option<&Snapshot> {
        self.last_shown.as_ref()
    }

    /// The forms that have been typed of a move that has not been seen to work yet.
    pub fn forms_typed(&self) -> &[Form] {
        self.in_hand.as_ref().map_or(&[], |play| &play.typed)
    }

    /// The side whose move comes next between two people, as far as that can be told.
    pub fn next_mover(&self) -> Option<Side> {
        let last =
            self.in_hand.as_ref().map(|play| play.piece.side).or(self.movers.last().copied());
        last.map(Side::other).or_else(|| self.last_shown.as_ref()?.side_to_move())
    }

    /// Reads the screen, and counts the move in hand if its piece has arrived.
    pub fn look(&mut self, dialect: &Dialect) {
        let snapshot = dialect.layout().snapshot(self.text());
        if !snapshot.shows_position() {
            return;
        }
        if self.last_shown.is_none() {
            let starts = [*super::sample_position(), Position::standard()];
            self.has_unknown_start =
                !starts.iter().any(|it| dialect.layout().shows(self.text(), it));
        }
        if let Some(MoveInHand { piece, to, .. }) = self.in_hand
            && snapshot.placement(piece.side, piece.index) == Some((piece, to))
        {
            self.movers.push(piece.side);
            self.in_hand = None;
            self.asked.clear();
        }
        // A question that was put to the computer has not been refused if it is put to us next.
        if self.last_shown.as_ref().is_some_and(|before| has_moved(Side::B, before, &snapshot)) {
            self.asked.clear();
        }
        self.last_shown = Some(snapshot);
    }

    /// Answers the question that the program is at, if `dialect` knows it.
    pub fn step(&mut self, dialect: &Dialect) -> Progress {
        if !self.talk.seen().is_waiting() {
            return Progress::Stuck;
        }
        let asked = self.question(dialect);
        let Some(known) = dialect.known(&asked) else {
            let is_a_pause = self.talk.seen().topic() == Topic::Pause;
            return if is_a_pause { self.say_aside("") } else { Progress::Unknown };
        };
        let times = self.asked.iter().filter(|earlier| earlier.may_be(&asked)).count();
        let allowed = if *known.answer() == Answer::Name { MAX_NAMES } else { 1 };
        if times >= allowed + usize::from(self.has_slipped) {
            return Progress::Stuck;
        }
        self.asked.push(asked);
        self.answer(known, dialect)
    }

    fn answer(&mut self, known: &Known, dialect: &Dialect) -> Progress {
        if let Some(key) = known.key_for(Topic::Load)
            && self.loads
        {
            return self.say_aside(key);
        }
        match known.answer() {
            Answer::Key(key) => self.say_aside(key),
            Answer::Name => self.say_aside(&self.talk.fresh_name()),
            Answer::Filename(_) if !self.loads => Progress::Stuck,
            Answer::Filename(naming) => {
                self.has_named_a_file = true;
                self.talk.say(naming.typed_for(OTHER_START).unwrap_or_default());
                Progress::Answered
            }
            Answer::Part(form) => self.type_part(*form, dialect),
        }
    }

    fn say_aside(&mut self, key: &str) -> Progress {
        if self.talk.say_aside(key).is_ok() { Progress::Answered } else { Progress::Stuck }
    }

    fn type_part(&mut self, form: Form, dialect: &Dialect) -> Progress {
        if self.in_hand.is_none() {
            self.in_hand = self.choose_move(dialect);
        }
        let Some(play) = &mut self.in_hand else {
            return Progress::Stuck;
        };
        let spoilt = self.slip.and_then(|slip| slip.spoil(form, &play.parts));
        if spoilt.is_some() {
            (self.slip, self.has_slipped) = (None, true);
        }
        play.typed.push(form);
        self.talk.say(&form.fill(spoilt.as_ref().unwrap_or(&play.parts)));
        Progress::Answered
    }

    /// The last step in the list. Its number is then too high to be the key of a menu as well.
    fn choose_move(&self, dialect: &Dialect) -> Option<MoveInHand> {
        let (listing, shown) = (dialect.layout().snapshot(self.text()), self.last_shown.as_ref()?);
        let steps = listing.listed().enumerate().filter(|(_, (piece, to))| {
            let from = shown.placement(piece.side, piece.index);
            from.is_some_and(|(_, from)| from.row().abs_diff(to.row()) == 1)
        });
        let (place, (piece, to)) = steps.last()?;
        let parts = Parts::spelled(dialect.layout(), piece.name(), &words(to), Some(place));
        Some(MoveInHand { piece, to, parts, typed: Vec::new() })
    }
}

pub fn has_moved(side: Side, before: &Snapshot, after: &Snapshot) -> bool {
    (0..PIECES).any(|index| {
        // A piece that has gone may have been taken by the computer.
        after.placement(side, index).is_some_and(|now| before.placement(side, index) != Some(now))
    })
}
