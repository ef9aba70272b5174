//! Plays each kind of game that a program offers.
//!
//! The `player` takes one game from the driver to the judge. A `session` holds all the games of one
//! dialogue, which come in a `series` for each purpose. What they show is added up as `findings`.

mod findings;
mod player;
mod series;
mod session;

use std::collections::BTreeSet;

pub use findings::{Findings, NO_FULL_BOARD};
pub use player::Player;

use session::Session;

use super::concern::Concern;
use super::driver::{Dialogue, Opponent, Terminal};
use super::fault::Failure;
use super::script::{BAD_INPUTS, TAKEN_CELLS};
use super::suite::Suite;

const NO_LINE_WON: &str = "no line won, which may be due to a number that we gave before the game \
    (an assignment can give the answers under [[dialogue]])";

/// Plays all that the checks of `suite` need.
pub fn all_games(suite: &Suite, terminal: &Terminal<'_>, dialogues: &[Dialogue]) -> Findings {
    let mut findings = Findings::default();
    if needs_ordinary_games(suite) {
        for opponent in [Opponent::Person, Opponent::Computer, Opponent::ComputerThatBegins] {
            if let Some(dialogue) = dialogues.iter().find(|it| it.opponent == opponent) {
                let is_further = !findings.learnt.is_empty();
                let player = Player::new(suite, terminal, dialogue);
                findings.absorb(ordinary_games(suite, player, is_further));
            }
        }
    }
    if suite.covers(Concern::Unbeaten) {
        try_to_beat_each_level(suite, terminal, dialogues, &mut findings);
    }
    if may_have_set_the_line(dialogues, &findings) {
        findings.evidence.doubt_failures(NO_LINE_WON, |failure| !comes_of_a_mistake(failure));
    }
    findings
}

fn comes_of_a_mistake(failure: &Failure) -> bool {
    matches!(failure.concern(), Some(Concern::Taken | Concern::BadInput))
}

/// Whether the checks cover anything that is not seen in trying to beat the computer.
fn needs_ordinary_games(suite: &Suite) -> bool {
    let seen_anyway = [Concern::Move, Concern::Computer, Concern::Unbeaten];
    !suite.covers(Concern::Unbeaten) || suite.covered().any(|it| !seen_anyway.contains(&it))
}

/// `is_further` says that another kind of game has been played.
fn ordinary_games(suite: &Suite, player: Player<'_>, is_further: bool) -> Findings {
    let mut session = Session::new(suite, player);
    series::try_the_rules(&mut session, is_further);
    // Who begins has no bearing on how a move is read.
    if !is_further || player.dialogue().opponent != Opponent::ComputerThatBegins {
        for (concern, mistakes) in [(Concern::Taken, TAKEN_CELLS), (Concern::BadInput, BAD_INPUTS)]
        {
            if suite.covers(concern) {
                series::try_mistakes(&mut session, concern, mistakes);
            }
        }
        if suite.covers(Concern::BadInput) {
            series::try_half_bad_moves(&mut session);
        }
    }
    session.conclude()
}

/// For each side that can begin, one of the `levels` must hold. The hardest is usually the last.
fn try_to_beat_each_level(
    suite: &Suite,
    terminal: &Terminal<'_>,
    levels: &[Dialogue],
    findings: &mut Findings,
) {
    let (mut settled, mut beaten) = (BTreeSet::new(), Vec::new());
    for dialogue in levels.iter().rev().filter(|level| level.has_computer()) {
        if settled.contains(&dialogue.opponent) {
            continue;
        }
        let mut level = Level::play(suite, Player::new(suite, terminal, dialogue));
        if !level.has_held() {
            beaten.push(level);
            continue;
        }
        // A game that we could not follow to its end may have been one that we would have won.
        let doubt = level.findings.evidence.doubts().next().map(|(_, doubt)| doubt.clone());
        match doubt {
            Some(doubt) => level.findings.evidence.unsure_of(Concern::Unbeaten, doubt),
            None => level.findings.evidence.worked([Concern::Unbeaten]),
        }
        settled.extend(level.opponents);
        findings.absorb(level.findings);
    }
    for level in beaten {
        if !level.opponents.is_subset(&settled) {
            settled.extend(level.opponents);
            findings.absorb(level.findings);
        }
    }
}

/// What came of trying to beat one of a program's computers.
struct Level {
    findings: Findings,
    /// Whether it began, or we did, or both.
    opponents: BTreeSet<Opponent>,
}

impl Level {
    fn play(suite: &Suite, player: Player<'_>) -> Self {
        let mut session = Session::new(suite, player.trying_to_win());
        let extent = series::try_to_win(&mut session);
        let mut opponents = session.opponents().clone();
        opponents.insert(player.dialogue().opponent);
        let mut findings = session.conclude();
        for learnt in &mut findings.learnt {
            *learnt += &format!("# {extent}\n");
        }
        Self { findings, opponents }
    }

    fn has_held(&self) -> bool {
        let failures = self.findings.evidence.failures().iter();
        let mut faulty = failures.filter_map(|failure| failure.concern());
        !faulty.any(|concern| concern.is_basic() || concern == Concern::Unbeaten)
    }
}

/// A number that we gave may have set the length of a line, and then no line of ours would win.
fn may_have_set_the_line(dialogues: &[Dialogue], findings: &Findings) -> bool {
    let mut answers = dialogues.iter().flat_map(|dialogue| &dialogue.opening);
    answers.any(|answer| answer.parse::<u8>().is_ok_and(|number| number > 2))
        && [Concern::Line, Concern::NoLine].iter().any(|it| findings.in_failures.contains(it))
        && !findings.evidence.has_worked(Concern::Line)
}
