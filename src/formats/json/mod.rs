//! `json`: a record as an object; many as an array or as JSON Lines.
//!
//! `scan` finds the outline, to detect a file and cut it; `read` then parses one record.

mod read;
mod scan;

use std::io;

use serde::Serialize;
use serde::de::IgnoredAny;

use crate::diagnostic::{Code, Example, Severity};
use crate::model::{
    Confidence, Detection, Draft, Format, Holds, MoveNote, Parts, Probe, Tags, Unwritable,
    WholeFile, Writer,
};
use crate::read::{aside, title};
use crate::text::{self, escape};

pub const FORMAT: Format = Format {
    name: "json",
    detect,
    open: |probe| {
        let (_, json) = scan::split_title(probe.text);
        match scan::first_scalar(json) {
            Some(_) => Box::new(WholeFile(read::list_of_moves)),
            None => Box::new(read::Objects { is_array: json.starts_with('[') }),
        }
    },
    declared_encoding: None,
    writer: Some(Writer { extension: "json", holds: Holds::ALL, write, join }),
};

/// The version of the record format that this release writes, and the newest that it reads.
const SCHEMA: u32 = 1;

pub static BAD_JSON: Code = Code {
    name: "bad-json",
    severity: Severity::Error,
    aqa_error: None,
    summary: "A JSON record is malformed or has a field of the wrong type",
    explanation: "A JSON record is an object with `moves` (a list of strings) or `start` (a string), and \
        perhaps `schema`, `game`, `rules`, `result`, `tags` and `notes`. A list of moves alone is a record too.",
    example: Example::File("{\"moves\": [\"a9 3 0\",]}\n"),
    fix: "Use double quotes, leave out a comma after the last item, and close every bracket. A JSON \
        library does all of this for you.",
};

/// A game record, as `convert --to json` writes it. A file of many holds an array or JSON Lines.
#[derive(Serialize, schemars::JsonSchema)]
#[schemars(title = "scoresheet record", extend("anyOf" = [{"required": ["moves"]}, {"required": ["start"]}]))]
pub struct StoredRecord<'a> {
    /// The version of this format.
    schema: Option<u32>,
    /// The game's name; `dame` if absent.
    game: Option<&'a str>,
    /// Presets and options, with commas between them.
    rules: Option<String>,
    /// A one-line position or a name; the standard start if absent.
    start: Option<String>,
    /// The moves, spelled as in a transcript.
    moves: Option<Vec<String>>,
    /// A side, `draw`, `solved` or `unfinished`.
    result: Option<&'a str>,
    /// Anything else about the game.
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    tags: Option<&'a Tags>,
    /// Comments, marks and variations, in the order of their moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a [MoveNote]>,
}

/// Whether an unknown field's `key` is another word for `moves`, or a slip for it.
fn names_moves(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key.contains("move")
        || text::is_among(&key, &["turns", "plies", "plays", "steps", "history"])
        || text::phrase::nearest(&key, ["moves"]).is_some()
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    memchr::memchr3(b'{', b'[', b'}', probe.text.as_bytes())?;
    let (_, json) = scan::split_title(probe.text);
    let object = json.strip_prefix('[').map_or(json, text::trim);
    let mentions_move = |text: &str| {
        let mut games = probe.likely_games().iter();
        games.any(|game| aside::find_move(text, game).is_some())
    };
    if let Some(first) = scan::first_scalar(json) {
        // Numbers are moves only if the user says of what, and a list of tiles may be a board.
        let is_named = probe.game.is_some_and(|game| (game.is_move)(first));
        return match (mentions_move(first), is_named) {
            (true, _) => Confidence::Signature.clear_if(false),
            (false, true) => Confidence::PositiveNumbers.clear_if(false),
            (false, false) => None,
        };
    }
    // Lists that are nested or wrongly quoted. No other data has a piece, a row and a column.
    let has_spelled_out_move = || {
        let unquoted = json[..json.floor_char_boundary(200)].replace(['"', '\''], "");
        let mut moves =
            probe.likely_games().iter().filter_map(|game| aside::find_move(&unquoted, game));
        moves.any(|written| written.contains([' ', ',']))
    };
    let has_record = || ["\"moves\"", "\"start\""].iter().any(|key| json.contains(key));
    if json.starts_with('[') && probe.extension == "json" && !has_record() && has_spelled_out_move()
    {
        return Confidence::Headers.clear_if(false);
    }
    if !object.starts_with('{') {
        let mut top = object.lines().take(title::MAX_LINES);
        let has_lost_its_brace = object.trim_end_matches(text::is_space).ends_with('}')
            && top.any(|line| {
                ["\"moves\":", "\"schema\":", "\"game\":"]
                    .iter()
                    .any(|key| text::trim(line).starts_with(key))
            });
        return has_lost_its_brace.then(|| Confidence::Headers.clear_if(false))?;
    }
    let keys = scan::top_level_keys(object);
    let has = |wanted: &str| keys.iter().any(|key| key.eq_ignore_ascii_case(wanted));
    // A line of our own JSON Lines report has `moves` too.
    let is_report = has("diagnostics") || (has("valid") && has("plies"));
    if (has("moves") || has("start") || (has("game") && (has("schema") || has("rules"))))
        && !is_report
    {
        return Confidence::Signature.clear_if(has("moves"));
    }
    let is_misquoted =
        keys.is_empty() && ["'moves'", "moves:"].iter().any(|key| object.contains(key));
    let broke_off_early =
        probe.is_whole && !object.contains('}') && keys.iter().all(|key| *key == "schema");
    // A lost quote or brace hides the keys, but not the words.
    let is_garbled = || {
        let mut values = serde_json::Deserializer::from_str(object).into_iter::<IgnoredAny>();
        let is_sound = |error: serde_json::Error| error.is_eof() && !probe.is_whole;
        ["\"moves", "moves\"", "\"schema\""].iter().any(|key| object.contains(key))
            && values.next().is_some_and(|value| value.is_err_and(|error| !is_sound(error)))
    };
    let has_misnamed_moves = || keys.iter().any(|key| names_moves(key)) && mentions_move(object);
    if !is_report && !has("records") && !has("best") && (is_garbled() || has_misnamed_moves()) {
        return Confidence::Headers.clear_if(false);
    }
    let is_damaged = is_misquoted
        || (has("game") && !is_report)
        || (broke_off_early && probe.extension.starts_with("json"));
    is_damaged.then(|| Confidence::Hint.clear_if(false))?
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = draft.played;
    Ok(escape::to_json(&StoredRecord {
        schema: Some(SCHEMA),
        game: Some(played.entry().name),
        rules: Some(played.rules_text()),
        start: Some(played.start_text()),
        moves: Some(played.move_texts()),
        result: draft.claim.map(|claim| claim.name(played.entry().sides)),
        tags: Some(draft.tags),
        notes: Some(&draft.notes[..]).filter(|notes| !notes.is_empty()),
    }))
}

fn join(parts: &mut dyn Parts, out: &mut dyn io::Write) -> io::Result<()> {
    let (open, close) = if parts.count() == 1 { ("", "\n") } else { ("[\n", "\n]\n") };
    out.write_all(open.as_bytes())?;
    Writer::join_with(",\n", parts, out)?;
    out.write_all(close.as_bytes())
}
