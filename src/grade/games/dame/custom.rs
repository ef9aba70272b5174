//! The check of a start of the student's own: a save that was handed in, or a board editor.

use super::concerns::Concern;
use super::editor;
use super::run::{Checked, Setting, fault, symptom};
use super::saves::{self, NUMBERS};
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::games::unported::File;
use crate::grade::games::unported::{Failure, Fault};
use crate::text;

/// What is wrong with a save, by the concern that it is about.
type Faults = Vec<(Concern, String)>;

/// Notes what the best of the files that match `pattern` gets right, or else the program's editor.
pub fn check(setting: Setting<'_>, pattern: &str) -> Checked {
    let mut files = setting.submission.files(pattern);
    let is_numeric = |file: &File| {
        4 * file.bytes.iter().filter(|byte| byte.is_ascii_digit()).count()
            > file.bytes.len().min(200)
    };
    files.retain(|file| {
        file.name.to_lowercase().ends_with(".txt") || (file.bytes.len() < 4096 && is_numeric(file))
    });
    let is_own = |file: &File| {
        is_numeric(file)
            && !saves::read(&file.bytes).is_ok_and(|position| official_name(&position).is_some())
    };
    // The student's own file is the one to explain, not the copies of ours beside it.
    let judged = files.iter().map(|file| (file, is_own(file), faults(&file.bytes, &setting.rules)));
    let best =
        judged.min_by_key(|(file, is_own, faults)| (!is_own, faults.len(), !is_numeric(file)));
    let concerns = [Concern::CustomSave, Concern::CustomLoads];
    if best.as_ref().is_none_or(|(.., faults)| !faults.is_empty()) && editor::works(setting)? {
        setting.pass(concerns.into_iter().chain([Concern::Attempt]));
        return Ok(());
    }
    let Some((file, is_own, faults)) = best else {
        let failure = Failure::new(
            Fault::Missing,
            "no saved game was handed in, and no program that offers to set up a board",
        );
        return Err(fault(symptom::MISSING, &concerns[..1], failure));
    };
    setting.pass(is_own.then_some(Concern::Attempt));
    setting.pass(
        concerns.into_iter().filter(|concern| faults.iter().all(|(faulty, _)| faulty != concern)),
    );
    for (concern, reason) in faults {
        setting.note(fault(
            symptom::POSITION,
            &[concern],
            Failure::failed(format!("{}: {reason}", file.name)),
        ));
    }
    Ok(())
}

/// The official save whose pieces stand as in `position`.
pub fn official_name(position: &Position) -> Option<&'static str> {
    let pieces =
        |position: &Position| Side::BOTH.map(|side| position.pieces(side).collect::<Vec<_>>());
    let mut official = saves::official().iter();
    official.find_map(|(name, official)| {
        (pieces(official) == pieces(position)).then_some(name.as_str())
    })
}

pub fn faults(bytes: &[u8], rules: &Rules) -> Faults {
    let both = |reason: String| {
        vec![(Concern::CustomSave, reason.clone()), (Concern::CustomLoads, reason)]
    };
    let position = match saves::read(bytes) {
        Ok(position) => position.with_next(Side::A),
        Err(reason) => return both(reason),
    };
    if let Some(name) = official_name(&position) {
        return both(format!("its pieces stand as in the official {name}"));
    }
    let mut faults = Vec::new();
    if !rules.can_move(&position) {
        faults.push((
            Concern::CustomSave,
            "a cannot move, so the game is over before it begins".to_owned(),
        ));
    } else if position.count(Side::B) == 0 {
        faults.push((Concern::CustomSave, "b has no pieces, so it cannot move".to_owned()));
    }
    let raw = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = raw.split(['\n', '\r']).take(NUMBERS);
    let numbers = lines.take_while(|line| text::integer(line.trim_ascii()).is_some()).count();
    if numbers < NUMBERS {
        let reason = format!(
            "the skeleton cannot load it: it needs {NUMBERS} lines of plain text with one number each, and line {} is not that\n`scoresheet convert --to aqa` mends it",
            numbers + 1
        );
        faults.push((Concern::CustomLoads, reason));
    }
    faults
}
