//! Makes sure that a program which shows no sign of an option does as the skeleton does in its place.
//!
//! Each place has a control: a position much like it, in which the option would change nothing. What
//! goes wrong in the place alone is the option's doing, so the exercise has been attempted.

use std::collections::BTreeSet;

use super::signs::Probe;
use super::{ARRIVAL, FULL_HOME, LONE_DAME, OPPONENT_JUMP, OWN_JUMP, STUCK, STUCK_DAME};
use super::{chain_for, sides_to_try, try_look};
use crate::games::draughts::rules::{Crown, DameMoves, HomeFull, Jump, MultiJump, Rules, Side};
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::concerns::Concern;
use crate::grade::games::dame::dialect::words_of;
use crate::grade::games::dame::fault::{Halt, Symptom};
use crate::grade::games::dame::player::Player;
use crate::text::phrase::quote;

const LONE_PIECE: &str = "a1 3 4, b9 5 0";
/// One new word may be no more than a plural.
const MIN_NEW_WORDS: usize = 2;

/// A position, and the square that its first piece is then sent to, if any.
type Place = (&'static str, Option<(u8, u8)>);

/// Where an option would show.
struct Site {
    concern: Concern,
    place: Place,
    control: Place,
    /// The program's rules with the option, in its commonest form.
    with_option: Rules,
}

/// What a program did in a place.
#[derive(Default)]
struct Visit {
    /// Why the game could not go on as the rules say.
    halt: Option<Halt>,
    remarks: Vec<String>,
}

/// Adds to `rules` the options in whose place the program breaks down. Returns the doubts about others.
pub fn check(mut player: Player<'_>, rules: &mut Rules) -> Vec<(Concern, Doubt)> {
    let mut doubts = Vec::new();
    for concern in [
        Concern::Capture,
        Concern::DameMove,
        Concern::Forbid,
        Concern::NextRow,
        Concern::JumpAgain,
        Concern::Teleport,
    ] {
        let Some(site) = site_of(concern, *rules) else { continue };
        player.terms.rules = Rules { skip: player.terms.rules.skip, ..*rules };
        match is_attempted(player, &site) {
            Ok(true) => *rules = site.with_option,
            Ok(false) => {}
            Err(doubt) => doubts.push((site.concern, doubt)),
        }
    }
    doubts
}

/// `None` if `rules` have the option already, or one that leaves it no place.
fn site_of(concern: Concern, rules: Rules) -> Option<Site> {
    let stays_when_full = rules.home_full == HomeFull::Stay && rules.crown == Crown::Home;
    let single_jump = if rules.jump == Jump::Own { OWN_JUMP } else { OPPONENT_JUMP };
    let (place, control, with_option) = match concern {
        Concern::Capture if rules.jump == Jump::Own => (
            (OPPONENT_JUMP, None),
            (OWN_JUMP, None),
            Rules { jump: Jump::Opponent, capture: true, ..rules },
        ),
        Concern::DameMove if rules.dame == DameMoves::Forward => {
            ((LONE_DAME, None), (LONE_PIECE, None), Rules { dame: DameMoves::Both, ..rules })
        }
        Concern::Forbid if stays_when_full => {
            ((FULL_HOME, None), (ARRIVAL, None), Rules { home_full: HomeFull::Forbid, ..rules })
        }
        Concern::NextRow if stays_when_full => {
            let with_option = Rules { home_full: HomeFull::NextRow, ..rules };
            ((FULL_HOME, Some((7, 6))), (ARRIVAL, Some((7, 6))), with_option)
        }
        Concern::JumpAgain if rules.multi_jump == MultiJump::Off => {
            let with_option = Rules { multi_jump: MultiJump::Double, ..rules };
            ((chain_for(&rules), Some((2, 3))), (single_jump, Some((4, 5))), with_option)
        }
        Concern::Teleport if !rules.teleport => {
            ((STUCK_DAME, None), (STUCK, None), Rules { teleport: true, ..rules })
        }
        _ => return None,
    };
    Some(Site { concern, place, control, with_option })
}

fn is_attempted(player: Player<'_>, site: &Site) -> Result<bool, Doubt> {
    for side in sides_to_try(player) {
        let visit = visit(player, side, site.place);
        let mut usual = player.dialect.usual_words().clone();
        if visit.halt.is_none() && new_line(&visit, &usual).is_none() {
            continue;
        }
        let control = self::visit(player, side, site.control);
        match (visit.halt.clone(), &control.halt) {
            (Some(Halt::Unsure(_, doubt)), _) => return Err(doubt),
            (Some(Halt::Failed(_)), None) => return Ok(true),
            (Some(Halt::Failed(failure)), Some(_)) => {
                return Err(failure.as_doubt("another fault hides whether this was attempted"));
            }
            _ => {}
        }
        usual.extend(control.remarks.iter().flat_map(|line| words_of(line)));
        if let Some(line) = new_line(&visit, &usual) {
            let reason =
                format!("the program plays as the skeleton does here, but says {}", quote(line));
            return Err(Doubt::new(reason));
        }
    }
    Ok(false)
}

fn visit(player: Player<'_>, side: Side, (position, landing): Place) -> Visit {
    let visit = try_look(player, side, position, |probe| {
        let halt = play(probe, landing).err().filter(stands_in_the_way);
        let layout = probe.driver.seen().screen().dialect().layout();
        let remarks = layout.read(probe.driver.printed(), &mut Default::default());
        // What is said of the result differs from one ending to the next.
        let in_play = remarks.into_iter().take_while(|line| !layout.snapshot(line).has_ended());
        Visit { halt, remarks: in_play.map(String::from).collect() }
    });

    visit.unwrap_or_else(|halt| Visit {
        halt: Some(halt).filter(stands_in_the_way),
        ..Visit::default()
    })
}

fn play(probe: &mut Probe<'_, '_>, landing: Option<(u8, u8)>) -> Result<(), Halt> {
    probe.driver.await_turn(None)?;
    // A move that is not listed is a fault of the game as issued, which the games will find.
    if let Some(play) = landing.and_then(|(row, column)| probe.listed_move_to(row, column)) {
        probe.driver.take_turn(&play.into())?;
        probe.driver.await_turn(None)?;
    }
    Ok(())
}

/// Whether a halt hides what the option would change. A wrong word or a wrong list does not.
fn stands_in_the_way(halt: &Halt) -> bool {
    matches!(halt, Halt::Unsure(..))
        || matches!(halt.symptom(), Some(Symptom::Stopped | Symptom::Position | Symptom::Question))
}

fn new_line<'a>(visit: &'a Visit, usual: &BTreeSet<String>) -> Option<&'a str> {
    let is_new =
        |line: &&String| words_of(line).filter(|it| !usual.contains(it)).count() >= MIN_NEW_WORDS;
    visit.remarks.iter().find(is_new).map(|line| line.trim())
}
