//! Finds out how to talk to a program and how it starts a game, before any of its rules are probed.

use super::driver::{Driver, Topic};
use super::fault::{Failure, Fault, Halt, Symptom};
use super::player::{Player, Trial};
use super::probes;
use super::scripts::{Script, saves};
use super::terms::{Allowances, Naming, Quirks, Terms};
use super::transcript::{Screen, Step};
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::dialogue::{Doubt, Instead, Launcher, prompts};
use crate::grade::marking::{CheckStatus, Fault as _};
use crate::text::phrase::quote;

/// Two pieces with room to move, far apart.
const QUIET: &str = "a1 1 6, a2 0 1, b1 6 1, b2 7 6";

/// What a program does, whether or not it does that rightly.
#[derive(Clone)]
pub struct Profile {
    pub rules: Rules,
    pub quirks: Quirks,
    /// It moves for `b`, or offers to.
    pub tries_computer: bool,
    /// Why it has to be given each start as a new game, if it has.
    pub load_failure: Option<Failure>,
}

/// The program's profile, or why it cannot be played at all.
pub fn of<'a>(launcher: &'a Launcher<'a, Screen>) -> Result<Profile, Halt> {
    let mut player =
        Player { launcher, terms: Terms { allowances: Allowances::ALL, ..Terms::default() } };
    let start = saves::read_one_line(QUIET).expect("the position is sound");
    let load_failure = find_naming(&mut player, start)?;
    let tries_computer = find_computer(&mut player, start)?;
    let rules = probes::rules(&mut player);
    Ok(Profile { rules, quirks: player.terms.quirks, tries_computer, load_failure })
}

/// Finds how the program is brought to load `start`. If that is only as a new game, returns why.
fn find_naming(player: &mut Player<'_>, start: Position) -> Result<Option<Failure>, Halt> {
    let script = Script::new(start, Vec::new());
    let mut loading = Loading { starter: Side::A, is_list_unreadable: false, first_halt: None };
    let is_loaded = [Naming::Whole, Naming::Bare, Naming::AsNewGame].into_iter().any(|naming| {
        player.terms.quirks.naming = naming;
        player.find_spelling(Topic::Load, |player| loading.try_out(player, &script))
    });
    player.terms.quirks.b_always_starts = loading.starter == Side::B;
    if loading.is_list_unreadable {
        return Err(Halt::Unsure(Doubt::new(
            "we cannot read the program's list of moves; we looked for lines like `a9 can move to 3 , 0`",
        )));
    }
    match loading.first_halt {
        Some(halt) if !is_loaded => Err(unplayable(halt)),
        Some(halt) if player.terms.quirks.naming == Naming::AsNewGame => {
            Ok(Some(halt.into_failure()))
        }
        _ => Ok(None),
    }
}

/// What the tries at loading [`QUIET`] have shown.
struct Loading {
    starter: Side,
    is_list_unreadable: bool,
    first_halt: Option<Halt>,
}

impl Loading {
    fn try_out(&mut self, player: Player<'_>, script: &Script) -> Trial {
        let mut has_taken_our_yes = false;
        let loaded = player.explore(script, |driver| {
            let halt = driver.glance(None)?;
            let screen = driver.seen().screen();
            // A new game has a third piece.
            let is_loaded =
                screen.placement(Side::A, 0).is_some() && screen.placement(Side::A, 2).is_none();
            has_taken_our_yes = is_loaded || !screen.shows_position();
            self.starter = driver.game().script().start.next;
            self.is_list_unreadable = driver.topic() == Topic::Piece
                && screen.entries().next().is_none()
                && screen.count() > Some(0);
            match halt {
                Some(halt) if !is_loaded || driver.seen().stop().is_some() => Err(halt),
                _ => Ok(()),
            }
        });
        let Err(halt) = loaded else {
            return Trial::Works;
        };
        let may_be_unheard = !has_taken_our_yes
            && halt.concern().is_some()
            && halt.symptom() != Some(Symptom::Stopped);
        self.first_halt.get_or_insert(halt);
        if may_be_unheard { Trial::Unheard } else { Trial::Hopeless }
    }
}

/// That a program cannot be played is its own fault only if it has stopped by itself.
fn unplayable(halt: Halt) -> Halt {
    let Some(failure) = halt.failure() else {
        return halt;
    };
    let (fault, output) = (failure.fault(), failure.output());
    if matches!(fault, Fault::DoesNotLoad(_))
        || prompts::mentions(output, &["filenotfound*", "directorynotfound*", "nosuchfile*"])
    {
        let said = quote(output.lines().last().unwrap_or_default());
        return Halt::Unsure(Doubt::new(format!(
            "the program loads no game, so it may be looking for its saves in another folder; it says {said}"
        )));
    }
    let has_stopped = match fault {
        Fault::Stops(_) => true,
        Fault::Unexpected(unexpected) => {
            matches!(unexpected.instead(), Instead::Ends | Instead::EndsInSilence)
        }
        _ => fault.status() != CheckStatus::Failed,
    };
    if has_stopped || output.is_empty() {
        return halt;
    }
    Halt::Unsure(Doubt::new(format!("we cannot play the program: {fault}")))
}

/// Makes one move for `a`, and sees whether `b` replies: unasked, or else when it is asked for.
fn find_computer(player: &mut Player<'_>, start: Position) -> Result<bool, Halt> {
    let script = Script::new(start.with_next(player.terms.quirks.starter()), Vec::new());
    let mut is_offered = false;
    let replies = player.explore(&script, |driver| {
        let replies = replies_to_a_step(driver);
        is_offered |= offers_a_computer(driver);
        replies
    });
    let replies = replies.map_err(|halt| unplayable(halt))?;
    if !replies && is_offered {
        let mut asking = *player;
        asking.terms.quirks.has_computer = true;
        asking.find_spelling(Topic::Computer, |player| {
            match player.explore(&script, replies_to_a_step) {
                Ok(true) => Trial::Works,
                Ok(false) => Trial::Unheard,
                Err(_) => Trial::Hopeless,
            }
        });
        player.terms.quirks.spellings = asking.terms.quirks.spellings;
    }
    player.terms.quirks.has_computer = replies;
    Ok(replies || is_offered)
}

fn offers_a_computer(driver: &Driver<'_>) -> bool {
    driver.has_asked(Topic::Computer)
        || driver
            .printed()
            .lines()
            .any(|line| prompts::key_for(line, Topic::Computer.vocabulary()).is_some())
}

fn replies_to_a_step(driver: &mut Driver<'_>) -> Result<bool, Halt> {
    // Where b begins, it takes two turns to come to a move of a's.
    for _ in Side::BOTH {
        let halt = driver.glance(None)?;
        if driver.game().position().next == Side::B && driver.view().has_moved(Side::B) {
            return Ok(true);
        }
        if let Some(halt) = halt
            && driver.topic() != Topic::Piece
        {
            return Err(halt);
        }
        let mut moves = driver.game().legal_moves();
        // The step that is least likely to meet a fault is one that the program lists.
        moves.sort_by_key(|play| !driver.game().lists_move(*play));
        driver.take_turn(&moves[0].into())?;
        if driver.game().position().next == Side::B {
            break;
        }
    }
    driver.decline_offers()?;
    // A program that lists b's moves and then crashes, with nothing typed, was choosing one.
    let (seen, screen) = (driver.seen(), driver.seen().screen());
    if seen.stop().is_some() && screen.side_to_move() == Some(Side::B) && screen.count() > Some(0) {
        return Ok(true);
    }
    driver.record(Step::AwaitedReply)?;
    Ok(driver.view().has_moved(Side::B))
}
