//! Waits for a turn, and holds its list of moves, or its ending, to the rules.

use super::concerns::{self, Concern};
use super::run::{Checked, RuleFailure, Run, leave, symptom};
use super::topics::Topic;
use crate::games::draughts::rules::{MoveKind, Piece, Rules};

const A_POSITION: &str =
    "a position: the lists after `Player A:` and `Player B:`, or the board drawn with `|`";

impl Run<'_> {
    /// Goes on to the next turn's first question, or to where `wish` is offered, and audits the turn.
    /// Returns whether the game goes on.
    pub fn await_turn(&mut self, wish: Option<Topic>) -> Checked<bool> {
        let rules = self.game.rules;
        let is_first = self.game.history.is_empty() && !self.screen.is_shown;
        // Until the screen is read, who starts and what the computer replies are not known.
        let may_teleport =
            self.must_teleport() || (rules.teleport && (is_first || self.is_computers_turn()));
        let wish = wish.filter(|_| rules.can_move(&self.game.position));
        let wishes: Vec<Topic> =
            wish.into_iter().chain(may_teleport.then_some(Topic::Teleport)).collect();
        self.decline_all_but(&wishes)?;
        let mut is_offered = wishes.iter().any(|wish| self.acceptance(*wish).is_some());
        if is_first {
            self.follow_starter()?;
        }
        if self.screen.shows_position() {
            // A screen that was left half way is no evidence against the move.
            self.check_position(is_offered).or_else(|found| self.check_alive().and(Err(found)))?;
            self.at_work = concerns::of_position(&rules, &self.game.position);
        } else if !self.screen.is_shown && !is_offered && self.talk.stop().is_none() {
            return Err(self.no_position());
        }
        if is_offered && !self.must_teleport() {
            self.decline_offers(wish)?;
            is_offered = wish.is_some_and(|wish| self.acceptance(wish).is_some());
        }
        let goes_on = rules.can_move(&self.game.position);
        if self.is_computers_turn() {
            self.check_computer_is_alive(goes_on)?;
        }
        self.check_alive()?;
        let is_asking = self.topic() == Topic::Piece
            || (self.must_teleport() && self.topic() == Topic::Column)
            || is_offered;
        let is_settled =
            is_asking || !goes_on || !self.talk.is_waiting() || self.screen.has_ended();
        let is_listed_rightly =
            self.screen.is_shown || !is_settled || self.check_listing(!is_offered, is_asking);
        self.screen.is_shown |= self.screen.shows_position();
        self.guessed = None;
        if goes_on && is_asking {
            return Ok(true);
        }
        self.check_ending(is_asking, is_listed_rightly).map(|()| false)
    }

    /// A program that has stopped may have done so in our move, or in any that the computer could choose.
    fn check_computer_is_alive(&mut self, goes_on: bool) -> Checked {
        let may_be_crowning = self.at_work.contains(&Concern::Crowning);
        let moves = self.game.legal_moves().into_iter();
        let choices = moves.filter(|play| play.kind != MoveKind::Skip);
        let choices: Vec<Concern> = choices.flat_map(|play| self.concerns_of(play)).collect();
        self.at_work.extend(choices);
        self.at_work.extend(match goes_on {
            true => (!may_be_crowning).then_some(Concern::Computer),
            false => Some(Concern::ComputerEnding),
        });
        // Only the likeliest is named, since the rest would keep it from explaining other crashes.
        let is_likely = |concern: &Concern| goes_on || *concern != Concern::Teleport;
        let likeliest = self.at_work.iter().copied().filter(is_likely).max();
        let named: Vec<Concern> = likeliest.into_iter().chain([Concern::Moves]).collect();
        self.check_alive().map_err(|found| {
            found.about(&named).or_due_to(symptom::STOPPED, [self.at_work.clone()])
        })
    }

    pub fn must_teleport(&self) -> bool {
        self.game.rules.teleport
            && self.game.legal_moves().iter().any(|legal| legal.kind == MoveKind::Teleport)
    }

    /// Notes each entry that is wrong or lacking, and returns whether there is none.
    fn check_listing(&mut self, is_whole: bool, is_asking: bool) -> bool {
        let position = self.game.position;
        self.screen.offered = self.screen.entries().cloned().collect();
        // Teleports may be offered without being listed.
        let teleport = self.game.rules.teleport && !(is_asking && self.screen.offered.is_empty());
        let rules = Rules { teleport, ..self.game.rules };
        let listable = concerns::listable(&rules, &position)
            .filter(|(play, is_legal)| self.screen.offers(*play) == *is_legal);
        let mut right: Vec<Concern> = listable
            .flat_map(|(play, is_legal)| concerns::of_landing(&rules, &position, play, is_legal))
            .collect();
        right.retain(|concern| *concern != Concern::Moves);
        self.setting.pass(concerns::with_limits(right));
        let Err(first) = self.screen.check_listing(&rules, &position, is_whole) else {
            return true;
        };
        let mut faults = Vec::new();
        for (entry, fault) in self.screen.wrongly_listed(&rules, &position) {
            let piece = Piece::parse(&entry.name).filter(|piece| piece.side == position.next);
            let of_entry = |piece: Piece| {
                concerns::of_entry(&rules, &position, piece.index, (entry.row, entry.column), None)
            };
            faults.push((symptom::EXTRA, piece.map_or(vec![Concern::Moves], of_entry), fault));
        }
        let mut lacking = self.screen.not_listed(&rules, &position);
        // A move that two exercises both allow may be listed, and counted, twice.
        let counts_its_lines = self.setting.is_lenient
            && self.screen.count() == i64::try_from(self.screen.offered.len()).ok();
        if faults.is_empty() && lacking.is_empty() && !counts_its_lines {
            faults.push((symptom::WORDS, vec![Concern::Moves], first));
        }
        if self.setting.habits.forces_jumps && rules.can_jump(&position) {
            // Only a capture may be compulsory, so a jump over an own piece may be left out too.
            let is_a_capture =
                |play| concerns::of_move(&rules, &position, play).contains(&Concern::Capture);
            let lists_a_jump = self
                .game
                .legal_moves()
                .iter()
                .any(|play| play.kind == MoveKind::Jump && self.screen.offers(*play));
            lacking.retain(|(play, _)| is_a_capture(*play) || !lists_a_jump);
        }
        faults.extend(lacking.into_iter().map(|(play, fault)| {
            (symptom::MISSING, concerns::of_landing(&rules, &position, play, true), fault)
        }));
        // Whether a side may teleport depends on the rest of its list.
        if faults.iter().any(|(_, concerns, _)| !concerns.contains(&Concern::Teleport)) {
            faults.retain(|(_, concerns, _)| !concerns.contains(&Concern::Teleport));
        }
        let mut far_moves = rules.moves(&position);
        far_moves.retain(|play| play.to.row() == position.next.far_row());
        for (symptom, concerns, fault) in &faults {
            // The teleports may hide that a move to the same row is lacking.
            let hidden = (far_moves.iter())
                .filter(|_| concerns.contains(&Concern::TeleportLimit))
                .map(|play| concerns::of_landing(&rules, &position, *play, true));
            let found = self.fail(symptom, fault.message()).about(concerns);
            self.setting.note(found.or_due_to(symptom::MISSING, hidden));
        }
        faults.iter().all(|(symptom, ..)| *symptom == symptom::WORDS)
    }

    /// The game is over, by the rules or for the program.
    fn check_ending(&mut self, is_asking: bool, is_listed_rightly: bool) -> Checked {
        let (rules, position) = (self.game.rules, self.game.position);
        let (side, goes_on) = (position.next, rules.can_move(&position));
        let has_ended = self.screen.has_ended();
        if goes_on && !has_ended {
            return Err(self.unexpected("the question `Which piece do you want to move?`"));
        }
        if !is_listed_rightly && (goes_on || !has_ended) {
            return leave(symptom::OFF_SCRIPT);
        }
        self.at_work = vec![Concern::Ending];
        self.at_work.extend(self.is_computers_turn().then_some(Concern::ComputerEnding));
        if goes_on {
            self.at_work.extend(self.must_teleport().then_some(Concern::Teleport));
            return Err(self.fail_showing(
                symptom::MISSING,
                format!("{side} can still move, but the program ends the game"),
            ));
        }
        if is_asking && !has_ended {
            let is_a_teleport =
                rules.teleport && self.talk.heard().to_lowercase().contains("teleport");
            self.at_work.extend(is_a_teleport.then_some(Concern::TeleportLimit));
            return Err(self.fail(
                symptom::EXTRA,
                format!(
                    "{side} has no legal move, so the game is over, but the program asks for one"
                ),
            ));
        }
        // The computer has done its part, whatever is said of the result.
        self.setting.pass(self.at_work.split_off(1));
        self.at_work.extend(rules.score.map(|_| Concern::Score));
        self.screen.check_ending(&rules, &position).map_err(|fault| {
            let help = fault.help().map_or(String::new(), |help| format!("\n{help}"));
            self.fail(symptom::WORDS, format!("{}{help}", fault.message()))
                .showing(self.ending_text())
        })?;
        self.setting.pass(self.at_work.clone());
        Ok(())
    }

    /// What was printed from the end of the board to the last piece lists.
    fn ending_text(&self) -> &str {
        let after_board = self
            .talk
            .heard()
            .rfind("--\n")
            .map_or(self.talk.heard(), |end| &self.talk.heard()[end + 3..]);
        after_board.rfind("Player A:\n").map_or(after_board, |lists| &after_board[..lists])
    }

    fn no_position(&self) -> Box<RuleFailure> {
        let has_given_up = matches!(self.topic(), Topic::Load | Topic::Filename)
            || !self.talk.is_waiting()
            || self.talk.heard().to_lowercase().contains("error");
        let message = match (self.game.history.is_empty(), self.topic()) {
            (true, _) if has_given_up => {
                let name = self.game.script.filename.as_deref().unwrap_or("game1.txt");
                format!("the program does not load `{name}`; we looked for {A_POSITION}")
            }
            (_, Topic::Piece) => {
                format!("the program asks for a piece before it has shown {A_POSITION}")
            }
            _ => return self.unexpected(A_POSITION),
        };
        self.fail_showing(symptom::MISSING, message)
    }
}
