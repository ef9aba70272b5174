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
    let fits_game = |owner: Option<&GameEntry>| match (owner, settings.game) {
        (Some(owner), Some(game)) => owner.is(game),
        _ => true,
    };
    let fitting = named.clone().filter(|(owner, _)| fits_game(*owner));
    let mut best = strongest(fitting.clone(), probe);
    let is_exact = best.is_some_and(|(detection, ..)| detection.confidence == Confidence::Exact);
    if settings.game.is_some() && !is_exact {
        // `--game` is for input that does not say, so a record that says otherwise is still read.
        let ours = best.map_or(Confidence::Hint, |(detection, ..)| detection.confidence);
        let outranks = |other: Detection| match ours {
            Confidence::Mentions | Confidence::Hint => other.is_clear,
            ours => other.confidence >= Confidence::Signature && other.confidence > ours,
        };
        let others = named.clone().filter(|(owner, _)| !fits_game(*owner));
        let others = match ours > Confidence::Hint {
            true => strongest_at(others, probe),
            false => strongest(others, probe),
        };
        best = others.filter(|(detection, ..)| outranks(*detection)).or(best);
    }
    let (owner, format, is_clear) = match best {
        Some((detection, owner, format)) => (owner, format, detection.is_clear),
        None => {
            settings.format?;
            let shared = named.clone().find(|(owner, _)| owner.is_none());
            let (owner, format) = shared.or_else(|| fitting.chain(named).next())?;
            (owner, format, false)
        }
    };
    Some(ChosenFormat {
        format,
        game: owner.or(settings.game).unwrap_or(catalog.games[0]),
        is_clear,
    })
}

type Claimed = (Detection, Option<&'static GameEntry>, &'static Format);

/// The best claim. Sound files do not pay for the second look that damaged ones get.
fn strongest(
    candidates: impl Iterator<Item = FormatRow> + Clone,
    probe: &Probe<'_>,
) -> Option<Claimed> {
    let second_look = Probe { is_second_look: true, ..*probe };
    strongest_at(candidates.clone(), probe)
        .filter(|(best, ..)| best.is_clear || best.confidence >= Confidence::MoveLines)
        .or_else(|| strongest_at(candidates, &second_look))
}

/// Of equal detections the first wins, so the order of the table settles ties.
fn strongest_at(candidates: impl Iterator<Item = FormatRow>, probe: &Probe<'_>) -> Option<Claimed> {
    let mut best = None;
    for (owner, format) in candidates {
        let Some(detection) = (format.detect)(probe) else {
            continue;
        };
        if best.is_none_or(|(strongest, _, _)| detection > strongest) {
            best = Some((detection, owner, format));
        }
        if detection.confidence == Confidence::Exact {
            break;
        }
    }
    best
}
