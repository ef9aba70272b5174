//! Reads JSON records, keeping the place of every value.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{BAD_JSON, SCHEMA, scan};
use crate::diagnostic::{Diagnostic, codes};
use crate::formats::headers;
use crate::formats::lookalikes::{self, Standing};
use crate::model::{
    Context, Field, GameEntry, Header, MAX_MOVES, MoveNote, Moves, Reader, Record, RecordText,
    Verdict,
};
use crate::read::{aside, title};
use crate::referee;
use crate::text::{self, phrase::quote};

const MAX_DEPTH: usize = 128;

/// The reader of records in an array or one after another.
pub struct Objects {
    pub is_array: bool,
}

impl Objects {
    /// The title, and the text from the record's first character.
    fn open<'a>(&self, text: &'a str, is_first: bool) -> (Option<&'a str>, &'a str) {
        if !is_first {
            return (None, text);
        }
        let (title, json) = scan::split_title(text);
        (title, json.strip_prefix('[').unwrap_or(json).trim_start_matches(text::is_space))
    }

    /// Checks what stands between this record and the next, or the end.
    fn check_tail(&self, tail: &str, is_last: bool) -> Result<(), Diagnostic> {
        let (wanted, problem) = match (self.is_array, is_last) {
            (true, true) => ("]", "the list of records should end here, with `]`"),
            (true, false) => (",", "a comma should stand between two records"),
            (false, _) => ("", "there is more text after the record"),
        };
        let found = text::trim(tail);
        if found == wanted {
            Ok(())
        } else {
            Err(BAD_JSON.says(problem).at(if found.is_empty() { &tail[..0] } else { found }))
        }
    }
}

impl Reader for Objects {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        let (_, json) = self.open(rest, is_first);
        Some(rest.len() - json.len() + scan::next_value(json)?)
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        raw.text.len() - self.open(raw.text, raw.is_first).1.len()
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let (title, json) = self.open(raw.text, raw.is_first);
        let mut record = Record::default();
        match read_record(json, &mut record, context) {
            Ok(tail) => {
                title::note(title, headers::game_of(&record, context), &mut record.diagnostics);
                if let Err(fault) = self.check_tail(tail, raw.is_last) {
                    record.diagnostics.push(fault);
                }
                referee::judge(record, context)
            }
            Err(fault) => Verdict::refused(Some(context.game), fault),
        }
    }
}

/// Reads a file that is one list of moves.
pub fn list_of_moves(raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
    let (title, json) = scan::split_title(raw.text);
    let mut record = Record::default();
    let read = first_value(json).and_then(|list| {
        record.moves = moves(list)?;
        Objects { is_array: false }.check_tail(text::after(json, list.get()), true)
    });
    if let Err(fault) = read {
        return Verdict::refused(Some(context.game), fault);
    }
    headers::infer_game(&mut record, context);
    title::note(title, headers::game_of(&record, context), &mut record.diagnostics);
    referee::judge(record, context)
}

fn moves(list: &RawValue) -> Result<Moves<'_>, Diagnostic> {
    let items = members(list, '[', "`moves`")?;
    let mut moves = Vec::with_capacity(items.len());
    for (_, item) in items {
        moves.push(scalar(item, "a move")?);
    }
    Ok(Moves::List(moves))
}

fn first_value(json: &str) -> Result<&RawValue, Diagnostic> {
    if let Some(at) = scan::too_deep(json, MAX_DEPTH) {
        return Err(codes::LIMIT_EXCEEDED
            .says("the JSON is nested more than 128 deep")
            .at(&json[at..=at]));
    }
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    match values.next() {
        Some(value) => value.map_err(|error| syntax_error(json, &error)),
        None => Err(BAD_JSON.says("there is no record here").at(json)),
    }
}

/// The members of the object at the front of `json`, and the text after it.
fn object_at(json: &str) -> Result<(Vec<Member<'_>>, &str), Diagnostic> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Members<'_>>();
    if json.starts_with('{')
        && scan::too_deep(json, MAX_DEPTH).is_none()
        && let Some(Ok(Members(members))) = values.next()
    {
        return Ok((members, &json[values.byte_offset()..]));
    }
    // Reading it twice tells which kind of fault it has.
    let object = first_value(json)?;
    Ok((members(object, '{', "a record")?, text::after(json, object.get())))
}

/// Fills `record` from the object at the front of `json`, and returns the text after it.
fn read_record<'a>(
    json: &'a str,
    record: &mut Record<'a>,
    context: &Context<'_>,
) -> Result<&'a str, Diagnostic> {
    let (fields, tail) = object_at(json)?;
    let (mut has_game_data, mut unknown) = (false, Vec::new());
    for (key, value) in fields {
        let Some(key) = key.map(field).transpose()? else {
            continue;
        };
        let names = ["schema", "moves", "tags", "notes"].iter().chain(&headers::KNOWN_KEYS);
        let name =
            (names.copied().find(|name| name.eq_ignore_ascii_case(&key.text))).unwrap_or_default();
        has_game_data |= matches!(name, "moves" | "start");
        match name {
            _ if value.get() == "null" => {}
            "schema" => check_schema(value)?,
            "moves" if !matches!(&record.moves, Moves::List(moves) if moves.is_empty()) => {
                return Err(BAD_JSON.says("`moves` is given twice").at(key.source));
            }
            "moves" => record.moves = moves(value)?,
            // In any other shape it is someone's own field, and so a tag.
            "notes"
                if let Ok(notes @ [_, ..]) =
                    serde_json::from_str::<Vec<MoveNote>>(value.get()).as_deref() =>
            {
                if context.settings.keeps_notes {
                    for note in notes {
                        record.notes.add(note.ply, &note.kind, &note.text);
                    }
                }
            }
            "tags" => read_tags(value, record)?,
            known if headers::is_known(known) => {
                headers::apply(record, Header { key, value: header_value(known, value)? });
            }
            _ => {
                let value = field(value)?;
                record.tags.insert(&key.text, &value.text);
                unknown.push(Header { key, value });
            }
        }
    }
    if !has_game_data {
        return Err(BAD_JSON
            .says("the record has neither `moves` nor `start`")
            .at(&json[..json.len() - tail.len()]));
    }
    headers::infer_game(record, context);
    for field in &unknown {
        question_field(record, field, context);
    }
    Ok(tail)
}

fn read_tags(object: &RawValue, record: &mut Record<'_>) -> Result<(), Diagnostic> {
    for (key, value) in members(object, '{', "`tags`")? {
        let key = key.map(field).transpose()?.map(|key| key.text).unwrap_or_default();
        record.tags.insert(&key, &field(value)?.text);
    }
    Ok(())
}

/// The trimmed value of the known header `name`. A `start` may also be a list, such as one of tiles.
fn header_value<'a>(name: &str, value: &'a RawValue) -> Result<Field<'a>, Diagnostic> {
    let value =
        if name == "start" { field(value)? } else { scalar(value, format_args!("`{name}`"))? };
    let trimmed = text::trim(&value.text);
    if trimmed.len() == value.text.len() {
        return Ok(value);
    }
    Ok(Field::made(trimmed.to_owned(), value.source))
}

/// Questions a field that is kept as a tag. Moves may lie anywhere in a list or an object.
fn question_field(record: &mut Record<'_>, field: &Header<'_>, context: &Context<'_>) {
    let Header { key, value } = field;
    if holds_nested_moves(&key.text, &value.text, headers::game_of(record, context)) {
        let doubt = lookalikes::unplayed(&key.text).at(key.source);
        record.diagnostics.push(doubt.with_help("the moves belong in `moves`"));
    } else {
        lookalikes::question(record, field, Standing::Field, context);
    }
}

/// Whether `value` is a list or an object that seems to hold moves of `game`.
fn holds_nested_moves(key: &str, value: &str, game: &GameEntry) -> bool {
    if !value.starts_with(['[', '{']) || !value.contains(char::is_alphanumeric) {
        return false;
    }
    let is_move = |first| (game.is_move)(first) && aside::holds_move(key, first, true, game);
    super::names_moves(key)
        || scan::first_scalar(value).is_some_and(is_move)
        || aside::find_move(value, game).is_some()
}

fn check_schema(value: &RawValue) -> Result<(), Diagnostic> {
    let written = field(value)?;
    match text::integer(text::without_zero_fraction(&written.text)) {
        Some(version) if (1..=i64::from(SCHEMA)).contains(&version) => Ok(()),
        _ => Err(BAD_JSON
            .says(format!(
                "the record's schema is {}, and this release reads schema {SCHEMA}",
                quote(&written.text)
            ))
            .at(value.get())
            .with_help("if a newer scoresheet wrote the file, upgrade")),
    }
}

fn syntax_error(json: &str, error: &serde_json::Error) -> Diagnostic {
    let written = json.trim_end_matches(text::is_space);
    let line = written
        .split('\n')
        .nth(error.line().saturating_sub(1))
        .unwrap_or(&written[written.len()..]);
    let at = line.floor_char_boundary(error.column().saturating_sub(1));
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    let message = if error.is_eof() {
        "the JSON breaks off here".to_owned()
    } else {
        format!("this is not valid JSON: {cause}")
    };
    BAD_JSON.says(message).at(&line[at..line.ceil_char_boundary(at + 1)])
}

/// A string's value, or any other value as it is written.
fn field(value: &RawValue) -> Result<Field<'_>, Diagnostic> {
    let raw = value.get();
    match raw.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        Some(inner) if inner.as_bytes().contains(&b'\\') => {
            match serde_json::from_str::<String>(raw) {
                Ok(unescaped) => Ok(Field::made(unescaped, inner)),
                Err(error) => Err(syntax_error(raw, &error)),
            }
        }
        inner => Ok(Field::verbatim(inner.unwrap_or(raw))),
    }
}

fn scalar<'a>(value: &'a RawValue, what: impl fmt::Display) -> Result<Field<'a>, Diagnostic> {
    // The letters begin `null`, `true` and `false`.
    if value.get().starts_with(['{', '[', 'n', 't', 'f']) {
        let fault = BAD_JSON.says(format!("{what} must be a string")).at(value.get());
        return Err(fault.with_help("spell it as in a transcript, between double quotes"));
    }
    field(value)
}

/// A value, with its key if it is in an object.
type Member<'a> = (Option<&'a RawValue>, &'a RawValue);

/// The members of an object or the items of a list, whichever `bracket` opens.
fn members<'a>(
    value: &'a RawValue,
    bracket: char,
    what: &str,
) -> Result<Vec<Member<'a>>, Diagnostic> {
    if !value.get().starts_with(bracket) {
        let kind = if bracket == '[' { "a list, in `[ ]`" } else { "an object, in `{ }`" };
        return Err(BAD_JSON.says(format!("{what} must be {kind}")).at(value.get()));
    }
    (value.deserialize_any(RawMembers)).map_err(|error| syntax_error(value.get(), &error))
}

struct Members<'a>(Vec<Member<'a>>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawMembers).map(Self)
    }
}

struct RawMembers;

impl<'de> Visitor<'de> for RawMembers {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(32);
        // One more than the limit is enough for the referee to refuse the record.
        while members.len() <= MAX_MOVES
            && let Some(item) = items.next_element()?
        {
            members.push((None, item));
        }
        while members.len() > MAX_MOVES && items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(members)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = entries.next_entry()? {
            if members.len() == MAX_MOVES {
                return Err(A::Error::custom("an object has more than 1,000,000 fields"));
            }
            members.push((Some(key), value));
        }
        Ok(members)
    }
}
