//! The one implementation of [`Match`], for any [`Game`].

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{
    BoardView, Claim, Console, Game, GameEntry, Match, Moves, Outcome, Settings, Setup, Start,
    Step, TurnCertainty,
};
use crate::search::{Limit, Random, Search, Solution};
use crate::{search, text};

/// A start and the legal moves played from it, in the game's own types.
#[derive(Clone)]
pub struct Played<G: Game> {
    pub(super) game: G,
    /// Shared, since a batch copies one match for each of its records.
    pub(super) start: Arc<G::Position>,
    pub(super) turn: TurnCertainty,
    pub(super) position: G::Position,
    pub(super) moves: Vec<G::Move>,
}

impl<G: Game> Played<G> {
    /// A match at the standard start.
    pub fn new(game: G) -> Self {
        let start = game.standard_start();
        Self::from_start(game, start)
    }

    pub fn from_start(game: G, Start { position, turn }: Start<G::Position>) -> Self {
        Self { game, start: Arc::new(position.clone()), turn, position, moves: Vec::new() }
    }

    /// `played` in the game's own types, if it is a match of `G`.
    pub fn of(played: &dyn Match) -> Option<&Self> {
        (played as &dyn Any).downcast_ref()
    }

    pub fn of_mut(played: &mut dyn Match) -> Option<&mut Self> {
        (played as &mut dyn Any).downcast_mut()
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn start(&self) -> &G::Position {
        &self.start
    }

    pub fn position(&self) -> &G::Position {
        &self.position
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub fn push(&mut self, legal: G::Move) {
        self.game.play(&mut self.position, legal);
        self.moves.push(legal);
    }

    /// Each move with the position before it.
    pub fn history(&self) -> impl Iterator<Item = (G::Position, G::Move)> {
        self.moves.iter().scan(self.start().clone(), |position, &legal| {
            let before = position.clone();
            self.game.play(position, legal);
            Some((before, legal))
        })
    }

    /// Begins again from `start`, under the same rules.
    pub fn restart(&mut self, start: Start<G::Position>) {
        *self = Self::from_start(self.game.clone(), start);
    }

    fn legal(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.game.legal_moves(&self.position, &mut moves);
        moves
    }

    fn step(&self, arrival: Option<(usize, String)>, position: &G::Position) -> Step {
        Step {
            arrival,
            board: self.game.board(position),
            position: self.game.position_text(position),
        }
    }

    fn line_texts(&self, from: &G::Position, line: &[G::Move]) -> Vec<String> {
        let mut position = from.clone();
        let mut texts = Vec::with_capacity(line.len());
        for &legal in line {
            texts.push(self.game.move_text(&position, legal));
            self.game.play(&mut position, legal);
        }
        texts
    }
}

impl<G: Game> Match for Played<G> {
    fn entry(&self) -> &'static GameEntry {
        self.game.entry()
    }

    fn duplicate(&self) -> Box<dyn Match> {
        // With the room made first, a large board is copied once and not twice.
        let copy: Box<Self> = Box::write(Box::new_uninit(), self.clone());
        copy
    }

    fn rules_text(&self) -> String {
        self.game.rules_text()
    }

    fn set_up(&mut self, setup: Setup<'_>, found: &mut Diagnostics) -> bool {
        let Some(start) = self.game.parse_start(setup, found) else { return false };
        self.restart(start);
        true
    }

    fn set_up_at_random(&mut self, random: &mut Random) {
        self.restart(Start::known(self.game.random_position(random)));
    }

    fn turn(&self) -> TurnCertainty {
        if self.moves.is_empty() { self.turn } else { TurnCertainty::Known }
    }

    fn set_turn(&mut self, turn: TurnCertainty) {
        self.turn = if turn == TurnCertainty::Unsaid {
            let standard = self.game.standard_start();
            self.give_turn(self.game.side_to_move(&standard.position));
            standard.turn
        } else {
            turn
        };
    }

    fn give_turn(&mut self, side: usize) {
        self.game.give_turn(Arc::make_mut(&mut self.start), side);
        self.turn = TurnCertainty::Known;
        self.truncate(0);
    }

    fn replay(&mut self, moves: &Moves<'_>, settings: &Settings, found: &mut Diagnostics) -> bool {
        self.replay_moves(moves, settings, found)
    }

    fn play_text(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.try_move(text::trim(text))
    }

    fn play_computer(
        &mut self,
        player: &str,
        search: &mut Search<'_>,
        random: &mut Random,
    ) -> bool {
        let legal = self.legal();
        if legal.is_empty() {
            return false;
        }
        let chosen = match player {
            "random" => search::any_of(&legal, random),
            _ => self.game.choose(&self.position, player, search, random),
        };
        let Some(chosen) = chosen else { return false };
        self.push(chosen);
        true
    }

    fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.position = self.start().clone();
        for &legal in &self.moves {
            self.game.play(&mut self.position, legal);
        }
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn side_to_move(&self) -> usize {
        self.game.side_to_move(&self.position)
    }

    fn move_counts(&self) -> [u64; 2] {
        self.game.move_counts(&self.position)
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome(&self.position)
    }

    fn proven_claim(&self) -> Claim {
        self.game.proven_claim(&self.position)
    }

    fn legal_moves(&self) -> Vec<String> {
        self.legal().into_iter().map(|legal| self.game.move_text(&self.position, legal)).collect()
    }

    fn position_text(&self) -> String {
        self.game.position_text(&self.position)
    }

    fn grid_text(&self) -> String {
        self.game.grid_text(&self.position)
    }

    fn board(&self) -> BoardView {
        self.game.board(&self.position)
    }

    fn start_text(&self) -> String {
        self.game.position_text(&self.start)
    }

    fn custom_start(&self) -> Option<String> {
        (*self.start != self.game.standard_start().position).then(|| self.start_text())
    }

    fn move_texts(&self) -> Vec<String> {
        self.line_texts(&self.start, &self.moves)
    }

    fn last_move(&self) -> Option<String> {
        self.history().last().map(|(position, legal)| self.game.move_text(&position, legal))
    }

    fn each_step(&self, visit: &mut dyn FnMut(Step) -> ControlFlow<()>) {
        let start = self.step(None, &self.start);
        let later = self.history().map(|(mut position, legal)| {
            let arrival =
                (self.game.side_to_move(&position), self.game.move_text(&position, legal));
            self.game.play(&mut position, legal);
            self.step(Some(arrival), &position)
        });
        let _ = std::iter::once(start).chain(later).try_for_each(visit);
    }

    fn reaches(&self, sought: &dyn Match) -> bool {
        Self::of(sought).is_some_and(|sought| self.reaches_start_of(sought))
    }

    fn split_moves(&self, list: &str) -> Option<Vec<String>> {
        super::course::split_moves(&self.game, list)
    }

    fn count_moves(&self, written: &str) -> usize {
        self.game.split_run(written).map_or(1, |run| run.len())
    }

    fn begins_with(&self, moves: &[String]) -> bool {
        self.has_opening(moves)
    }

    fn perft(&self, depth: usize) -> Vec<u64> {
        super::perft::perft(&self.game, &self.position, depth)
    }

    fn solve(&self, search: &mut Search<'_>) -> Solution<String> {
        let solution = self.game.solve(&self.position, search);
        solution.map(|line| self.line_texts(&self.position, &line))
    }

    fn trace(
        &self,
        origin: &dyn Match,
        limit: Limit,
    ) -> Option<(Diagnostic, Option<Box<dyn Match>>)> {
        let start = |played: &Self| Start { position: played.start().clone(), turn: played.turn };
        let (verdict, way) = self.game.trace(&start(Self::of(origin)?), &start(self), limit)?;
        let played = way.map(|(start, moves)| {
            let mut played = Self::from_start(self.game.clone(), Start::known(start));
            moves.into_iter().for_each(|legal| played.push(legal));
            Box::new(played) as Box<dyn Match>
        });
        Some((verdict, played))
    }

    fn console(&self) -> Option<Box<dyn Console>> {
        self.game.console()
    }

    fn translate(&self, target: &GameEntry) -> Option<Box<dyn Match>> {
        self.game.translate(&self.start, &self.moves, target)
    }
}
