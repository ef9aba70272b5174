//! Carries out what a check asks for, and gathers what that shows.

use super::checks::{Check, Input, Scripted, Task, start_under};
use super::concerns::Concern;
use super::driver::{Driver, Topic, keys};
use super::exercises::saving::{self, Kept};
use super::exercises::{counts, error_text, filenames, first};
use super::fault::{Evidence, Failure, Fault, Halt};
use super::player::{Player, check_expectation};
use super::scripts::Script;
use super::scripts::generate::{self, Order};
use super::terms::Naming;
use super::{blame, series};
use crate::games::draughts::rules::{MultiJump, Rules, Skip};

/// How many new games show that a program which draws random numbers always begins with one side.
const NEW_GAMES_AGAINST_CHANCE: usize = 20;
/// How often such a program is given the same check again, for a fault to come back.
const REPEATS_AGAINST_CHANCE: usize = 3;

/// One check, as it is put to one program.
pub struct Job<'a> {
    pub check: &'a Check,
    pub player: Player<'a>,
    /// Which of the assignment's rule sets the program is held to.
    pub set: usize,
    /// Games are added until they have shown every part of the rules.
    pub is_thorough: bool,
    /// Another exercise has given the marks for saving a position.
    pub has_marked_saving: bool,
    /// Where earlier games have hung, which is not waited for again.
    pub hangs: &'a [Failure],
}

impl Job<'_> {
    /// The evidence of the check's own runs, with each example made small.
    pub fn perform(&self) -> Evidence {
        let mut evidence = self.perform_once();
        let repeats =
            if self.player.submission().uses_chance() { REPEATS_AGAINST_CHANCE } else { 1 };
        evidence.confirm_by_repeating(repeats, || self.perform_once());
        evidence.shrink(&self.player);
        blame::find_features(self.player, &mut evidence);
        evidence
    }

    fn perform_once(&self) -> Evidence {
        let mut evidence = Evidence::default();
        if let Err(halt) = self.gather(&mut evidence) {
            halt.add_to(&mut evidence);
        }
        evidence
    }

    /// The games of `order`, as this program is to play them.
    pub fn fill_in(&self, order: &Order) -> Order {
        let (rules, quirks) = (self.player.terms.rules, self.player.terms.quirks);
        Order {
            rules,
            first: quirks.starter(),
            always_jumps: quirks.forces_jumps,
            is_thorough: self.is_thorough,
            ..*order
        }
    }

    fn gather(&self, evidence: &mut Evidence) -> Result<(), Halt> {
        let player = self.player;
        match &self.check.task {
            // The marker judges a save by itself, since that takes no program.
            Task::Share | Task::CustomSave(_) => Ok(()),
            Task::Scripted(scripted) => self.play_script(scripted, evidence),
            Task::Games(order) => {
                self.hangs.iter().for_each(|hang| evidence.failed(hang.clone()));
                series::play_all(
                    player,
                    &generate::games(self.fill_in(order)),
                    &self.check.expect,
                    evidence,
                );
                Ok(())
            }
            Task::MoveCounts(order) => counts::check(player, &self.plain_games(order), evidence),
            Task::Save(order, kept) => {
                let is_credited = *kept == Kept::Turn && self.has_marked_saving;
                saving::check(player, &self.plain_games(order), *kept, is_credited, evidence)
            }
            Task::ErrorText => error_text::check(player, evidence),
            Task::EitherFirst(games) => first::check(player, *games, evidence),
        }
    }

    fn play_script(&self, scripted: &Scripted, evidence: &mut Evidence) -> Result<(), Halt> {
        let (mut player, script) = (self.player, self.script(scripted)?);
        if !scripted.filenames.is_empty() {
            filenames::check(player, &script, &scripted.filenames, evidence, |driver| {
                self.type_input(driver, scripted, &script)
            });
            return Ok(());
        }
        if let Some(doubt) = player.dialect.doubt_about(Topic::Load)
            && self.covers(Concern::NewGame)
        {
            return Err(Halt::Unsure(Some(Concern::NewGame), doubt.clone()));
        }
        if self.covers(Concern::Loading) {
            player.terms.quirks.naming = Naming::Whole;
        }
        for run in 0..NEW_GAMES_AGAINST_CHANCE {
            if run > 0 {
                player.submission().renew_chance();
            }
            player.run(&script, evidence, |driver| self.type_input(driver, scripted, &script))?;
            let may_differ = self.covers(Concern::NewGame) && player.submission().uses_chance();
            if !may_differ || !evidence.failures().is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn covers(&self, concern: Concern) -> bool {
        self.check.covers.as_ref().is_some_and(|covers| covers.contains(&concern))
    }

    fn script(&self, scripted: &Scripted) -> Result<Script, Halt> {
        let turns = match &scripted.input {
            Input::Moves(by_set) => {
                by_set[self.set].clone().map_err(|why| Failure::new(Fault::OtherRules(why), []))?
            }
            Input::Keys(_) => Vec::new(),
        };
        let mut script = Script::new(
            start_under(&self.player.terms.rules, scripted.start, scripted.is_new),
            turns,
        );
        if scripted.is_new {
            script.filename = None;
        }
        Ok(script)
    }

    fn type_input(
        &self,
        driver: &mut Driver<'_>,
        scripted: &Scripted,
        script: &Script,
    ) -> Result<(), Halt> {
        match &scripted.input {
            Input::Moves(_) => driver.follow_to_the_end(script)?,
            Input::Keys(typed) => keys::type_all(driver, typed)?,
        }
        check_expectation(driver, &self.check.expect)
    }

    /// Games without skips and second jumps, which programs are free to count in several ways. Their
    /// failures are not shrunk, so the saves that everyone has come first.
    fn plain_games(&self, order: &Order) -> Vec<Script> {
        let terms = self.player.terms;
        let multi_jump =
            if terms.quirks.forces_jumps { terms.rules.multi_jump } else { MultiJump::Off };
        let rules = Rules { skip: Skip::Off, multi_jump, ..terms.rules };
        let mut scripts =
            generate::games(Order { rules, is_thorough: false, ..self.fill_in(order) }).to_vec();
        scripts.sort_by_key(|script| !script.has_official_start());
        scripts
    }
}
