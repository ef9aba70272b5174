//! The check of a start of the student's own, which is judged by the save that was handed in.

use std::rc::Rc;

use super::saves::{self, BadStart, NUMBERS};
use super::{Concern, Evidence, Failure, Fault, Topic};
use crate::games::draughts::rules::{Piece, Position, Rules, Side, Square};
use crate::grade::dialogue::{Doubt, File, Submission};
use crate::grade::games::dame::dialect::Dialect;
use crate::text;

/// A file that is not called `.txt` is taken for a save only if it is smaller than this.
const MAX_SAVE_BYTES: usize = 4096;
const CONCERNS: [Concern; 2] = [Concern::CustomSave, Concern::CustomLoads];

/// What is wrong with a student's own save.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StartFlaw {
    #[error("{0}")]
    Unreadable(BadStart),
    #[error("its pieces stand as in the official {0}")]
    Official(&'static str),
    #[error("a cannot move, so the game is over before it begins")]
    AIsStuck,
    #[error("b has no pieces, so it cannot move")]
    BIsAbsent,
    #[error(
        "the skeleton cannot load it: it needs {NUMBERS} lines of plain text with one number each, and line {0} is not that\n`scoresheet convert --to aqa` mends it"
    )]
    BadLine(usize),
}

/// What the best of the files that match `pattern` gets right. Unless that is everything, the program's
/// `dialect` is looked at, for a board editor.
pub fn check(
    submission: &dyn Submission,
    rules: &Rules,
    pattern: &str,
    dialect: impl FnOnce() -> Result<Rc<Dialect>, Doubt>,
) -> Evidence {
    let (mut files, mut evidence) = (submission.files(pattern), Evidence::default());
    files.retain(|file| {
        file.name.to_lowercase().ends_with(".txt")
            || (file.bytes.len() < MAX_SAVE_BYTES && is_numeric(file))
    });
    let judged = files.iter().map(|file| (file, flaws(&file.bytes, rules)));
    // The student's own file is the one to explain, not the copies of ours beside it.
    let best = judged.min_by_key(|(file, flaws)| (!is_own(file), flaws.len(), !is_numeric(file)));
    if best.as_ref().is_none_or(|(_, flaws)| !flaws.is_empty())
        && let Some(doubt) = possible_editor(dialect())
    {
        evidence.unsure(doubt);
        return evidence;
    }
    let Some((file, flaws)) = best else {
        evidence.failed(Failure::new(Fault::NoCustomStart, [Concern::CustomSave]));
        return evidence;
    };
    if is_own(file) {
        evidence.worked([Concern::Attempt]);
    }
    evidence.worked(
        CONCERNS.into_iter().filter(|concern| flaws.iter().all(|(flawed, _)| flawed != concern)),
    );
    for (concern, flaw) in flaws {
        evidence
            .failed(Failure::new(Fault::CustomStart { file: file.name.clone(), flaw }, [concern]));
    }
    evidence
}

/// Why the program may let a player set up a board, which only the teacher can judge.
fn possible_editor(dialect: Result<Rc<Dialect>, Doubt>) -> Option<Doubt> {
    let doubt = dialect.map_or_else(Some, |dialect| dialect.doubt_about(Topic::Editor).cloned())?;
    Some(doubt.after("the program may have a board editor, which needs your eye"))
}

/// Whether it has enough digits to be meant for a save.
fn is_numeric(file: &File) -> bool {
    4 * file.bytes.iter().filter(|byte| byte.is_ascii_digit()).count() > file.bytes.len().min(200)
}

fn is_own(file: &File) -> bool {
    is_numeric(file)
        && !saves::read(&file.bytes).is_ok_and(|position| official_name(&position).is_some())
}

/// The official save whose pieces stand as in `position`.
fn official_name(position: &Position) -> Option<&'static str> {
    let (name, _) =
        saves::official().iter().find(|(_, official)| pieces(official) == pieces(position))?;
    Some(name)
}

fn pieces(position: &Position) -> Vec<(Piece, Square)> {
    Side::BOTH.into_iter().flat_map(|side| position.pieces(side)).collect()
}

/// What is wrong with a save, by the concern that it is about.
fn flaws(bytes: &[u8], rules: &Rules) -> Vec<(Concern, StartFlaw)> {
    let position = match saves::read(bytes) {
        Ok(position) => position.with_next(Side::A),
        Err(why) => {
            return CONCERNS.map(|concern| (concern, StartFlaw::Unreadable(why.clone()))).into();
        }
    };
    if let Some(name) = official_name(&position) {
        return CONCERNS.map(|concern| (concern, StartFlaw::Official(name))).into();
    }
    let mut flaws = Vec::new();
    if !rules.can_move(&position) {
        flaws.push((Concern::CustomSave, StartFlaw::AIsStuck));
    } else if position.count(Side::B) == 0 {
        flaws.push((Concern::CustomSave, StartFlaw::BIsAbsent));
    }
    // We read more than the skeleton does, so the bytes are taken as it would take them.
    let raw = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = raw.split(['\n', '\r']).take(NUMBERS);
    let numbers = lines.take_while(|line| text::integer(line.trim_ascii()).is_some()).count();
    if numbers < NUMBERS {
        flaws.push((Concern::CustomLoads, StartFlaw::BadLine(numbers + 1)));
    }
    flaws
}
