//! `json`: a record as an object; many as an array or as JSON Lines.
//!
//! `scan` finds the outline, by which `detect` knows a file and the reader cuts it; `read` then parses one record.

mod detect;
mod read;
mod scan;

use std::io;

use serde::Serialize;

use crate::diagnostic::{Code, Example, Severity};
use crate::model::{Draft, Format, Holds, MoveNote, Parts, Tags, Unwritable, WholeFile, Writer};
use crate::text::{self, escape};

pub const FORMAT: Format = Format {
    name: "json",
    detect: detect::detect,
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
