//! Tells a JSON record, even a damaged one, from other JSON and from other text with brackets.

use serde::de::IgnoredAny;

use super::{names_moves, scan};
use crate::model::{Confidence, Detection, Probe};
use crate::read::{aside, title};
use crate::text;

pub fn detect(probe: &Probe<'_>) -> Option<Detection> {
    memchr::memchr3(b'{', b'[', b'}', probe.text.as_bytes())?;
    let (_, json) = scan::split_title(probe.text);
    if let Some(first) = scan::first_scalar(json) {
        return detect_list(first, probe);
    }
    if is_malformed_list_of_moves(json, probe) {
        return Confidence::Headers.clear_if(false);
    }
    let object = json.strip_prefix('[').map_or(json, text::trim);
    if object.starts_with('{') {
        return detect_object(object, probe);
    }
    if has_lost_its_brace(object) { Confidence::Headers.clear_if(false) } else { None }
}

/// The claim on a list of strings or numbers, by its `first` item.
fn detect_list(first: &str, probe: &Probe<'_>) -> Option<Detection> {
    if aside::mentions_move(first, probe) {
        return Confidence::Signature.clear_if(false);
    }
    // Numbers are moves only if the user names the game. Even then the claim is weak, since a list
    // of tiles may be a board.
    if probe.game.is_some_and(|game| (game.is_move)(first)) {
        return Confidence::PositiveNumbers.clear_if(false);
    }
    None
}

/// Whether `json` is a list of moves that are nested or wrongly quoted.
fn is_malformed_list_of_moves(json: &str, probe: &Probe<'_>) -> bool {
    if !json.starts_with('[')
        || probe.extension != "json"
        || contains_any(json, &["\"moves\"", "\"start\""])
    {
        return false;
    }
    let unquoted = json[..json.floor_char_boundary(200)].replace(['"', '\''], "");
    let mut moves =
        probe.likely_games().iter().filter_map(|game| aside::find_move(&unquoted, game));
    // Only a move of several words counts, since no other data has a piece, a row and a column.
    moves.any(|written| written.contains([' ', ',']))
}

/// Whether `text` is a record without its opening brace.
fn has_lost_its_brace(text: &str) -> bool {
    const KEYS: [&str; 3] = ["\"moves\":", "\"schema\":", "\"game\":"];
    let mut top = text.lines().take(title::MAX_LINES).map(text::trim);
    text.trim_end_matches(text::is_space).ends_with('}')
        && top.any(|line| KEYS.iter().any(|key| line.starts_with(key)))
}

fn detect_object(object: &str, probe: &Probe<'_>) -> Option<Detection> {
    let keys = scan::top_level_keys(object);
    let has = |key: &str| text::is_among(key, &keys);
    // A line of our own JSON Lines report has `moves` too.
    if has("diagnostics") || (has("valid") && has("plies")) {
        return None;
    }
    if has("moves") || has("start") || (has("game") && (has("schema") || has("rules"))) {
        return Confidence::Signature.clear_if(has("moves"));
    }
    let is_other_report = has("records") || has("best");
    if !is_other_report && (is_garbled(object, probe) || has_misnamed_moves(object, &keys, probe)) {
        return Confidence::Headers.clear_if(false);
    }
    let is_misquoted = keys.is_empty() && contains_any(object, &["'moves'", "moves:"]);
    let broke_off_early =
        probe.is_whole && !object.contains('}') && keys.iter().all(|key| *key == "schema");
    if is_misquoted || has("game") || (broke_off_early && probe.extension.starts_with("json")) {
        return Confidence::Hint.clear_if(false);
    }
    None
}

/// Whether `object` has a record's words but does not parse. A lost quote or brace hides the keys.
fn is_garbled(object: &str, probe: &Probe<'_>) -> bool {
    if !contains_any(object, &["\"moves", "moves\"", "\"schema\""]) {
        return false;
    }
    match serde_json::Deserializer::from_str(object).into_iter::<IgnoredAny>().next() {
        // The top of a long file breaks off even if the file is sound.
        Some(Err(error)) => probe.is_whole || !error.is_eof(),
        _ => false,
    }
}

fn has_misnamed_moves(object: &str, keys: &[&str], probe: &Probe<'_>) -> bool {
    keys.iter().any(|key| names_moves(key)) && aside::mentions_move(object, probe)
}

fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
