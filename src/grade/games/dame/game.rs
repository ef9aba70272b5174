//! The game as the rules have it, as far as it has been typed.

use super::concerns::{self, Concern};
use super::scripts::{self, Script, Turn, saves};
use super::terms::{Naming, Quirks, Terms};
use crate::games::draughts::dame::console::scanner::Listed;
use crate::games::draughts::dame::notation::{grid, moves, options, position};
use crate::games::draughts::rules::{
    DameMoves, Move, MoveKind, Piece, Position, Rules, Side, Square,
};
use crate::grade::dialogue::File;
use crate::grade::marking::{Repro, Save};

/// A move, with the position before it.
pub type Ply = (Position, Move);

/// The judge keeps it up to date, and the driver looks at it to choose what to type next.
pub struct TrueGame {
    terms: Terms,
    position: Position,
    /// The game so far, with the turn that is being typed.
    script: Script,
    history: Vec<Ply>,
    /// How many plies of the history the screen has been compared with.
    compared: usize,
    /// Whether the program has shown the turn in hand yet.
    is_turn_shown: bool,
    /// The program's list of moves for the latest turn that it has shown.
    listed: Vec<Listed>,
    /// The file that the start is loaded from, which may be in a layout of the program's own.
    given: Option<File>,
}

impl TrueGame {
    /// The game at the start of `script`, for a program that is given `files`.
    pub fn new(terms: Terms, script: &Script, files: &[File]) -> Self {
        let loaded =
            script.filename.as_deref().map(|typed| saves::name_on_disk(typed, terms.quirks.naming));
        Self {
            terms,
            position: script.start,
            script: Script {
                start: script.start,
                filename: script.filename.clone(),
                turns: Vec::new(),
            },
            history: Vec::new(),
            compared: 0,
            is_turn_shown: false,
            listed: Vec::new(),
            given: files.iter().find(|file| Some(&file.name) == loaded.as_ref()).cloned(),
        }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn rules(&self) -> Rules {
        self.terms.rules
    }

    pub fn quirks(&self) -> Quirks {
        self.terms.quirks
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn history(&self) -> &[Ply] {
        &self.history
    }

    /// The moves that have been made since the screen was last compared with the game.
    pub fn uncompared(&self) -> &[Ply] {
        &self.history[self.compared..]
    }

    /// The turn that has been begun, but whose move is not yet made.
    pub fn turn_in_hand(&self) -> Option<&Turn> {
        self.script.turns.get(self.history.len())
    }

    pub fn is_turn_shown(&self) -> bool {
        self.is_turn_shown
    }

    /// Whether the first screen is still to be read. Until then, nobody knows who has begun.
    pub fn is_unseen(&self) -> bool {
        self.history.is_empty() && !self.is_turn_shown
    }

    pub fn goes_on(&self) -> bool {
        self.terms.rules.can_move(&self.position)
    }

    /// Whether the game is over, or will be after the turn in hand.
    pub fn may_end(&self) -> bool {
        !self.terms.rules.can_move(&self.after_turn_in_hand())
    }

    pub fn after_turn_in_hand(&self) -> Position {
        self.turn_in_hand().map_or(self.position, |turn| self.after(turn.play))
    }

    pub fn after(&self, play: Move) -> Position {
        self.terms.rules.after(&self.position, play)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.terms.rules.moves(&self.position)
    }

    pub fn must_teleport(&self) -> bool {
        self.terms.rules.teleport
            && self.legal_moves().iter().any(|legal| legal.kind == MoveKind::Teleport)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.terms.quirks.computer_moves_in(&self.position)
    }

    pub fn may_be_computers_turn(&self) -> bool {
        self.is_computers_turn() || (self.terms.quirks.has_computer && self.is_unseen())
    }

    /// How many moves will have been made when it is next our turn to type.
    pub fn plies_at_our_turn(&self) -> usize {
        self.history.len() + usize::from(self.is_computers_turn())
    }

    /// The name of the piece that makes `play`.
    pub fn mover(&self, play: Move) -> &'static str {
        self.position.piece_at(play.from).map_or("", Piece::name)
    }

    /// What a program must get right to make `play` now.
    pub fn concerns_of(&self, play: Move) -> Vec<Concern> {
        concerns::of_move(&self.terms.rules, &self.position, play)
    }

    pub fn listed(&self) -> &[Listed] {
        &self.listed
    }

    /// Whether the program's list takes the piece with this number to `square`.
    pub fn lists(&self, piece: u8, square: Square) -> bool {
        let mut there =
            self.listed.iter().filter(|entry| Square::new(entry.row, entry.column) == Some(square));
        there.any(|entry| Piece::parse(&entry.name).is_some_and(|named| named.index == piece))
    }

    /// Whether the list has `play`, by its first landing or by its last.
    pub fn lists_move(&self, play: Move) -> bool {
        self.lists(play.piece, play.shortened(1).to) || self.lists(play.piece, play.to)
    }

    /// Whether the list names `play` by its last landing, which no other move of the piece begins with.
    pub fn lists_whole(&self, play: Move) -> bool {
        self.lists(play.piece, play.to)
            && !self
                .legal_moves()
                .iter()
                .any(|legal| legal.piece == play.piece && legal.shortened(1).to == play.to)
    }

    /// Where a dame could jump to over the same piece again, which the rules forbid and no exercise does.
    pub fn ways_back(&self, play: Move) -> Vec<Square> {
        if !self.terms.allowances.jumping_back || !self.can_go_backwards(&self.position, play) {
            return Vec::new();
        }
        let after = self.after(play);
        let hops = play.hops().flat_map(|(from, to)| [(from, to), (to, from)]);
        hops.filter(|(from, to)| *from == play.to && after.piece_at(from.halfway_to(*to)).is_some())
            .map(|(_, to)| to)
            .collect()
    }

    /// Whether the piece that makes `play` in `position` may also move towards its home.
    pub fn can_go_backwards(&self, position: &Position, play: Move) -> bool {
        self.terms.rules.dame != DameMoves::Forward && position.has_dame_on(play.from)
    }

    /// Whether the piece may jump again after `jump`, under `rules`.
    pub fn can_jump_on(&self, rules: &Rules, jump: Move) -> bool {
        !scripts::onward(rules, &self.position, jump).is_empty()
    }

    /// Whether a program may fairly offer another jump after `jump`.
    pub fn may_jump_on(&self, jump: Move) -> bool {
        self.can_jump_on(&self.terms.rules, jump) || !self.ways_back(jump).is_empty()
    }

    pub fn set_starter(&mut self, side: Side) {
        (self.position.next, self.script.start.next) = (side, side);
    }

    pub fn begin(&mut self, turn: Turn) {
        self.script.turns.push(turn);
    }

    pub fn advance(&mut self, play: Move) {
        if self.turn_in_hand().is_none() {
            self.script.turns.push(Turn::from(play));
        }
        self.history.push((self.position, play));
        self.terms.rules.play(&mut self.position, play);
        self.is_turn_shown = false;
    }

    /// Notes that the screen agrees with the game, and goes on with the counters of `shown`.
    pub fn agree_with(&mut self, shown: Position) {
        (self.compared, self.position) = (self.history.len(), shown);
    }

    pub fn note_list(&mut self, listed: Vec<Listed>) {
        self.listed = listed;
    }

    pub fn note_turn_shown(&mut self) {
        self.is_turn_shown = true;
    }

    /// The game in a student's terms, given the `keys` typed since its start.
    pub fn repro(&self, keys: Vec<String>) -> Repro {
        let save = self.script.filename.as_deref().map(|typed| self.save(typed));
        Repro {
            rules: options::spell(&self.terms.rules),
            start: position::spell(&self.script.start),
            setup: self.setup(save.as_ref()),
            save,
            keys,
            moves: self.history.iter().map(|(before, play)| moves::spell(before, *play)).collect(),
            board: grid::view(&self.position, Piece::name, 3).draw("", false),
        }
    }

    fn save(&self, filename: &str) -> Save {
        let (start, naming) = (&self.script.start, self.terms.quirks.naming);
        Save {
            file: self
                .given
                .clone()
                .unwrap_or_else(|| saves::file_of(start, saves::name_on_disk(filename, naming))),
            typed: naming.typed_for(filename).map(str::to_owned),
            takes_any_name: filename == scripts::OTHER_START && naming != Naming::AsNewGame,
            starter: (start.next == Side::B).then(|| "b".to_owned()),
        }
    }

    /// How to bring the program to the start, in words.
    fn setup(&self, save: Option<&Save>) -> String {
        let start = self.script.start;
        let typed = save.and_then(|save| save.typed.as_ref());
        let mut setup = typed.map_or("start a new game".to_owned(), |name| format!("load {name}"));
        if let Some(Save { file: File { name, .. }, .. }) = save
            && saves::official_position(name) != Some(start.with_next(Side::A))
        {
            let start = position::spell(&start);
            setup += &format!(
                ", once `scoresheet new --start \"{start}\" --to aqa` has written it as {name}"
            );
        }
        if start.next == Side::B {
            setup += ", with b to move first";
        }
        setup
    }
}
