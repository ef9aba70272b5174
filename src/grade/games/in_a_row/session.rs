//! All the games that are played by one dialogue, and what they show.

use std::collections::BTreeSet;
use std::time::Duration;

use super::concern::{Concern, Findings, RuleFailure};
use super::endings::{CALLED_A_WIN, Ending, Endings};
use super::games::{self, is_classic};
use super::planner::Planner;
use super::player::Player;
use super::run::Game;
use super::script::{BadInput, Plan, Step, TrueGame};
use crate::games::in_a_row::players;
use crate::games::in_a_row::rules::{Point, Side};
use crate::grade::games::unported::{Failure, Kind};
use crate::search::{Limit, Search, any_of, random_stream};
use crate::text::phrase;

/// The games against a computer: at least, at most, and at most if we never win.
const FEWEST_GAMES: usize = 20;
const MOST_GAMES: usize = 60;
const MOST_HOPELESS_GAMES: usize = 24;
/// The games in which we try to beat a computer that does not repeat itself, and one that does.
const SAMPLED_GAMES: usize = 200;
const MOST_LINES_OF_PLAY: usize = 1000;
/// On a large board: the games against a computer, those if others came before, and our moves in each.
const LARGE_GAMES: usize = 8;
const FURTHER_LARGE_GAMES: usize = 2;
const MOST_LARGE_MOVES: usize = 30;
const THINKING: Duration = Duration::from_millis(20);

pub struct Session<'a> {
    player: &'a Player<'a>,
    pub findings: Findings,
    /// The concerns that were at work in any failure.
    pub touched: BTreeSet<Concern>,
    endings: Vec<Ending>,
    /// The lines that did not win.
    missed: Vec<Vec<Point>>,
    /// Failures that stand only if their question is one that follows a game.
    doubts: Vec<(String, RuleFailure)>,
    /// Each run that hangs costs the whole time limit, so it ends the games of its kind.
    has_hung: bool,
    /// Whether the computer began, in the games so far.
    pub starts: BTreeSet<bool>,
    /// The output of the first game that came to its end.
    pub transcript: String,
}

impl<'a> Session<'a> {
    pub fn new(player: &'a Player<'a>) -> Self {
        let (findings, touched, endings, missed, doubts, has_hung, transcript) = Default::default();
        Self {
            player,
            findings,
            touched,
            endings,
            missed,
            doubts,
            has_hung,
            starts: BTreeSet::new(),
            transcript,
        }
    }

    fn play(&mut self, plan: Plan<'_>) -> Game {
        let hangs = self.player.launcher.hangs.get();
        let mut game = self.player.play(plan);
        self.has_hung |= self.player.launcher.hangs.get() > hangs;
        self.starts.extend(game.human.map(|side| side == Side::Second));
        self.findings.pass(game.passes.iter().copied());
        if self.transcript.is_empty() && game.ending.is_some() {
            self.transcript.clone_from(&game.transcript);
        }
        self.endings.extend(game.ending.take());
        let concern = game.failure.as_ref().and_then(|found| found.kind.concern());
        self.missed.extend((concern == Some(Concern::Line)).then(|| game.played.line()));
        match (game.failure.clone(), game.doubt.take()) {
            (Some(found), Some(question)) => self.doubts.push((question, found)),
            (Some(found), None) => self.fail(found),
            (None, _) => {}
        }
        game
    }

    fn fail(&mut self, found: RuleFailure) {
        self.touched.extend(&found.kind.concerns);
        self.findings.fail(found);
    }

    /// Plays legal games to their ends. `is_further` says that another kind of game has been played.
    pub fn try_the_rules(&mut self, is_further: bool) {
        let (player, rules) = (self.player, self.player.rules);
        let number = player.suite.games;
        if !player.dialogue.has_computer {
            self.play_both_sides();
        } else if is_classic(&rules) {
            self.steer(number);
        } else {
            self.findings.pass([Concern::FullBoard]);
            let usual = if is_further { FURTHER_LARGE_GAMES } else { LARGE_GAMES };
            self.aim_at_lines(number.unwrap_or(usual));
        }
        // Only a program that never set its cells shows bytes that are no text, or the filler that our compilers put there.
        let is_unset = is_classic(&rules)
            && player.dialogue.layout.empty_cells().any(|cell| cell.text() == "\u{fffd}");
        if let Some(ending) = self.endings.first().filter(|_| is_unset) {
            let mut found = ending.evidence.clone();
            (found.kind, found.script) = (Kind::new("unset", [Concern::Move]), None);
            found.failure = Failure::failed(
                "the empty cells show whatever was in memory; give each a value before the game begins",
            );
            self.fail(found);
        }
    }

    fn play_both_sides(&mut self) {
        let mut games = self.player.suite.games_for_two(self.player.rules).to_vec();
        // A long game first, in which to hear what the program says at every stage.
        let longest = games.last().map(|game| game[..game.len().min(9) - 1].to_vec());
        games.splice(..0, longest);
        let play = |session: &mut Self, moves: &[usize]| {
            if !session.has_hung {
                session.play(&mut |_, turn| moves.get(turn).copied().map(Step::Cell));
            }
        };
        games.iter().for_each(|moves| play(self, moves));
        // Where chance chooses who begins, a line has been tried for only one of the marks.
        if self.endings.iter().any(|ending| ending.symbols[0] != self.endings[0].symbols[0]) {
            games.retain(|moves| moves.len() <= 2 * self.player.rules.line);
            games.iter().cycle().take(2 * games.len()).for_each(|moves| play(self, moves));
        }
    }

    fn steer(&mut self, number: Option<usize>) {
        let (mut planner, mut has_won) = (Planner::to_see_all(), false);
        for count in 0..number.unwrap_or(MOST_GAMES) {
            let is_enough = (count >= FEWEST_GAMES && !planner.has_more())
                || (count >= MOST_HOPELESS_GAMES && !has_won);
            if self.has_hung || (number.is_none() && is_enough) {
                break;
            }
            let mut random = random_stream(self.player.suite.seed, count as u64);
            let game = self.play(&mut |game, _| {
                let planned = planner.choose(game, &mut random);
                planned.or_else(|| any_of(&game.free_cells(), &mut random)).map(Step::Cell)
            });
            has_won |= game.played.winner().is_some() && game.played.winner() == game.human;
            planner.learn(&game.played, game.human == Some(Side::First), game.failure.is_some());
        }
    }

    /// Tries to beat the computer, and says in words how far that went.
    pub fn try_to_win(&mut self) -> String {
        let (mut planner, mut count) = (Planner::to_win(), 0);
        let sampled = self.player.suite.games.unwrap_or(SAMPLED_GAMES);
        let is_settled = |found: &RuleFailure| {
            matches!(
                found.kind.concern(),
                Some(Concern::Unbeaten | Concern::Move | Concern::Computer)
            )
        };
        while planner.has_more() && !self.has_hung && !self.findings.faults().iter().any(is_settled)
        {
            if count >= if planner.varies { sampled } else { MOST_LINES_OF_PLAY } {
                return format!("its moves vary, so {count} games were played as a sample");
            }
            let mut random = random_stream(self.player.suite.seed, count as u64);
            let game = self.play(&mut |game, _| planner.choose(game, &mut random).map(Step::Cell));
            planner.learn(
                &game.played,
                game.human == Some(Side::First),
                game.failure.is_some() || game.ending.is_some(),
            );
            count += 1;
        }
        let games = phrase::count(count, "game");
        match planner.has_more() {
            true => format!("we stopped after {games}"),
            false => format!("every line of play was tried, in {games}"),
        }
    }

    /// On a large board, goes for one line after another, and now and then plays as well as it can.
    fn aim_at_lines(&mut self, number: usize) {
        let targets = games::targets(&self.player.rules);
        for count in 0..number {
            let mut random = random_stream(self.player.suite.seed, count as u64);
            let first = count * 5;
            let mut choose = |game: &TrueGame| {
                if count % 4 == 3 {
                    let mut search =
                        Search::new(Limit::Counted(THINKING), players::NODES_PER_SECOND, &());
                    let best = players::choose(
                        &game.rules,
                        &game.position,
                        "best",
                        &mut search,
                        &mut random,
                    );
                    return best.map(|point| game.cell(point));
                }
                let is_open = |line: &&Vec<usize>| {
                    line.iter().all(|&cell| game.side_at(cell) != Some(game.position.next.other()))
                };
                let line = targets.iter().cycle().skip(first).take(targets.len()).find(is_open)?;
                line.iter().copied().find(|&cell| game.side_at(cell).is_none())
            };
            if !self.has_hung {
                self.play(&mut |game, turn| {
                    choose(game).filter(|_| turn < MOST_LARGE_MOVES).map(Step::Cell)
                });
            }
        }
    }

    /// Types taken cells: the other side's and one's own, twice running, and at every turn.
    pub fn try_taken_cells(&mut self) {
        let taken = |back: usize| {
            move |game: &TrueGame| Some(Step::Cell(*game.moves.iter().rev().nth(back)?))
        };
        let plans: [(&[usize], usize); 5] =
            [(&[1], 0), (&[2], 1), (&[1, 2], 0), (&[2, 3], 0), (&[1, 3, 5, 7, 9, 11, 13], 0)];
        let mut plans = plans.into_iter();
        plans.any(|(turns, back)| self.fails_after_mistakes(Concern::Taken, turns, taken(back)));
    }

    /// Letters come last, since they are the likeliest to end in a hang.
    pub fn try_bad_input(&mut self) {
        let mut kinds =
            [BadInput::TooHigh, BadInput::TooLow, BadInput::Empty, BadInput::Letters].into_iter();
        kinds.any(|kind| {
            self.fails_after_mistakes(Concern::BadInput, &[1, 3], |_| Some(Step::Bad(kind)))
        });
    }

    /// Plays a long game, with a `mistake` as each of the steps numbered `turns`.
    fn fails_after_mistakes(
        &mut self,
        concern: Concern,
        turns: &[usize],
        mistake: impl Fn(&TrueGame) -> Option<Step>,
    ) -> bool {
        // A win on the last cell shows up a program that counts refused turns.
        const WON_LATE: [usize; 9] = [0, 1, 2, 3, 5, 4, 7, 6, 8];
        let is_small = is_classic(&self.player.rules);
        // A game that hangs on a full board is not taken that far again.
        let most = if is_small && !self.has_hung { 9 } else { 5 };
        let mut random = random_stream(self.player.suite.seed, 0);
        self.play(&mut |game, turn| {
            let (side, free) = (game.position.next, game.free_cells());
            let block = free.iter().find(|&&cell| game.wins_at(cell, side.other()));
            let mut planned = WON_LATE.iter().filter(|cell| is_small && free.contains(cell));
            let legal = block
                .filter(|_| game.moves != WON_LATE[..game.moves.len().min(9)])
                .or(planned.next());
            let legal = legal
                .copied()
                .or_else(|| any_of(&free, &mut random))
                .filter(|_| game.moves.len() < most);
            mistake(game).filter(|_| turns.contains(&turn)).or(legal.map(Step::Cell))
        });
        self.findings.charged_to(|other| other == concern).is_some()
    }

    /// Judges what had to wait for the other games, and returns the dialogue as an assignment would give it.
    pub fn conclude(&mut self) -> String {
        let (player, suite) = (self.player, self.player.suite);
        for (question, found) in std::mem::take(&mut self.doubts) {
            let is_an_end = player.dialogue.heard.borrow().afterwards.contains(&question);
            if is_an_end {
                self.fail(found);
            } else {
                let (message, output) =
                    (&found.failure.message, found.failure.output.replace('\n', "\n  | "));
                player.launcher.submission.give_up(format!(
                    "the program asks something in mid-game that we cannot answer\nit may be that {message}:\n  | {output}"
                ));
            }
        }
        self.findings.shrink(player);
        let mut endings = std::mem::take(&mut self.endings);
        // A line that is missed is called a draw on the last cell, which is no second fault.
        endings.retain(|ending| !(ending.is_on_last_cell && self.missed.contains(&ending.line)));
        // And a false line may be made on the last cell of a draw.
        let has_a_false_line = self.findings.charged_to(|it| it == Concern::NoLine).is_some();
        let endings = Endings::new(&endings, player.dialogue, &suite.hints);
        for (concern, failure) in endings.judged() {
            match failure {
                Some(found) if has_a_false_line && found.kind.symptom == CALLED_A_WIN => {}
                Some(found) => self.fail(found),
                None => self.findings.pass([concern]),
            }
        }
        player.dialogue.to_toml(suite.game.kind, &endings.examples())
    }
}
