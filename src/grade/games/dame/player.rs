//! Runs one student's program on a script, under one set of terms.

use std::rc::Rc;

use super::concerns::Concern;
use super::dialect::Dialect;
use super::driver::Driver;
use super::fault::{Evidence, Fault, Halt};
use super::game::TrueGame;
use super::screen::Screen;
use super::scripts::{Script, saves};
use super::terms::Terms;
use crate::grade::assignment::Expectation;
use crate::grade::dialogue::{File, Launcher, Submission};

/// A fair coin fails to give the side that is wanted once in a million times so many runs.
const MAX_RESTARTS: usize = 20;
/// A computer that always begins has to choose one move of about six.
const MAX_RESTARTS_FOR_A_MOVE: usize = 80;

/// A program, and the terms of its runs.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub launcher: &'a Launcher<'a, Screen>,
    pub dialect: &'a Rc<Dialect>,
    pub terms: Terms,
}

impl<'a> Player<'a> {
    pub fn submission(&self) -> &'a dyn Submission {
        self.launcher.submission()
    }

    /// The same player, which talks to the program in another `dialect`.
    pub fn speaking<'d>(self, dialect: &'d Rc<Dialect>) -> Player<'d>
    where
        'a: 'd,
    {
        Player { launcher: self.launcher, dialect, terms: self.terms }
    }

    /// Gives `work` a run at the start of `script`, and adds what the judge notes to `evidence`.
    pub fn run<T>(
        self,
        script: &Script,
        evidence: &mut Evidence,
        work: impl FnMut(&mut Driver<'a>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.run_with(script, &saves::files_for(script, self.terms.quirks.naming), evidence, work)
    }

    /// [`run`](Self::run) for a check that is not about the rules, and leaves their faults to the games.
    pub fn explore<T>(
        self,
        script: &Script,
        work: impl FnMut(&mut Driver<'a>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.run(script, &mut Evidence::default(), work)
    }

    /// [`run`](Self::run) with these `files`. There is another run for as long as the wrong side begins.
    pub fn run_with<T>(
        self,
        script: &Script,
        files: &[File],
        evidence: &mut Evidence,
        mut work: impl FnMut(&mut Driver<'a>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let quirks = self.terms.quirks;
        let mut runs_left = if quirks.b_always_starts && quirks.has_computer {
            MAX_RESTARTS_FOR_A_MOVE
        } else {
            MAX_RESTARTS
        };
        loop {
            runs_left -= 1;
            let mut driver = self.launch(script, files, runs_left > 0)?;
            let result = driver
                .load()
                .and_then(|()| work(&mut driver))
                .map_err(|halt| driver.doubt_our_guess(halt));
            evidence.absorb(driver.finish());
            match result {
                Err(Halt::Restart) => self.submission().renew_chance(),
                result => return result,
            }
        }
    }

    /// Starts the program, and types nothing yet.
    fn launch(
        self,
        script: &Script,
        files: &[File],
        has_runs_left: bool,
    ) -> Result<Driver<'a>, Halt> {
        let may_restart = has_runs_left && !self.terms.takes_any_starter;
        let game = TrueGame::new(self.terms, script, files);
        Driver::launch(self.launcher, self.dialect, files, game, may_restart)
    }
}

/// Holds all that the run has printed to a check's `expect`.
pub fn check_expectation(driver: &Driver<'_>, expect: &Expectation) -> Result<(), Halt> {
    let met = expect.check(driver.printed());
    met.map_err(|unmet| {
        driver.failure(Fault::Unmet(unmet), &[Concern::Expected]).showing(driver.printed()).into()
    })
}
