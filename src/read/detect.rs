//! Chooses the format of a file from what the detectors say.

use crate::model::{Catalog, Confidence, Detection, Format, FormatRow, GameEntry, Probe, Settings};

/// The outcome of detection.
#[derive(Clone, Copy)]
pub(super) struct ChosenFormat {
    pub(super) format: &'static Format,
    /// The game of a record that does not say.
    pub(super) game: &'static GameEntry,
    pub(super) is_clear: bool,
}

pub(super) fn detect(
    probe: &Probe<'_>,
    catalog: &Catalog,
    settings: &Settings,
) -> Option<ChosenFormat> {
    let named = catalog
        .formats
        .iter()
        .copied()
        .filter(|(_, format)| settings.format.is_none_or(|name| name == format.name));
    let fitting = named.clone().filter(|(owner, _)| fits_game(*owner, settings));
    let mut best = strongest(fitting.clone(), probe);
    if settings.game.is_some() {
        // `--game` is for input that does not say, so a record that says otherwise is still read.
        let others = named.clone().filter(|(owner, _)| !fits_game(*owner, settings));
        let ours = best.map_or(Confidence::Hint, |claim| claim.detection.confidence);
        best = outranking(ours, others, probe).or(best);
    }
    let ((owner, format), is_clear) = match best {
        Some(claim) => (claim.row, claim.detection.is_clear),
        None if settings.format.is_none() => return None,
        // The user named the format, so its reader gets the file and says what is wrong with it.
        None => {
            let shared = named.clone().find(|(owner, _)| owner.is_none());
            (shared.or_else(|| fitting.chain(named).next())?, false)
        }
    };
    Some(ChosenFormat {
        format,
        game: owner.or(settings.game).unwrap_or(catalog.games[0]),
        is_clear,
    })
}

/// Whether a format of `owner` can hold the game that the user named.
fn fits_game(owner: Option<&GameEntry>, settings: &Settings) -> bool {
    match (owner, settings.game) {
        (Some(owner), Some(game)) => owner.is(game),
        _ => true,
    }
}

/// The claim of another game's format that overrules `ours`, the best for the game that the user named.
fn outranking(
    ours: Confidence,
    others: impl Iterator<Item = FormatRow> + Clone,
    probe: &Probe<'_>,
) -> Option<FormatClaim> {
    match ours {
        Confidence::Exact => None,
        Confidence::Mentions | Confidence::Hint => {
            strongest(others, probe).filter(|other| other.detection.is_clear)
        }
        _ => strongest_at(others, probe).filter(|other| {
            other.detection.confidence >= Confidence::Signature && other.detection.confidence > ours
        }),
    }
}

/// A format that has recognised the file.
#[derive(Clone, Copy)]
struct FormatClaim {
    detection: Detection,
    row: FormatRow,
}

/// The best claim. Sound files do not pay for the second look that damaged ones get.
fn strongest(
    candidates: impl Iterator<Item = FormatRow> + Clone,
    probe: &Probe<'_>,
) -> Option<FormatClaim> {
    let second_look = Probe { is_second_look: true, ..*probe };
    strongest_at(candidates.clone(), probe)
        .filter(|best| {
            best.detection.is_clear || best.detection.confidence >= Confidence::MoveLines
        })
        .or_else(|| strongest_at(candidates, &second_look))
}

/// Of equal detections the first wins, so the order of the table settles ties.
fn strongest_at(
    candidates: impl Iterator<Item = FormatRow>,
    probe: &Probe<'_>,
) -> Option<FormatClaim> {
    let mut best: Option<FormatClaim> = None;
    for (owner, format) in candidates {
        let Some(detection) = (format.detect)(probe) else {
            continue;
        };
        if best.is_none_or(|best| detection > best.detection) {
            best = Some(FormatClaim { detection, row: (owner, format) });
        }
        if detection.confidence == Confidence::Exact {
            break;
        }
    }
    best
}
