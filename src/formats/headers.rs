//! The `key: value` lines that transcripts and grids begin with.

use std::fmt::Write;

use super::lookalikes;
use crate::diagnostic::{Severity, codes};
use crate::model::{
    Context, Draft, Field, GameEntry, Header, Moves, Record, RecordStart, RecordText,
};
use crate::read::aside;
use crate::read::title::{self, Title};
use crate::text::phrase::quote;
use crate::text::{self, escape};

pub const KNOWN_KEYS: [&str; 4] = ["game", "rules", "start", "result"];
const MAX_KEY_BYTES: usize = 80;
/// The most text above a later record's `game:` line.
pub const MAX_TOP_BYTES: usize = 2 << 10;

/// Whether `key` is one that the referee reads, rather than a tag's.
pub fn is_known(key: &str) -> bool {
    text::is_among(key, &KNOWN_KEYS)
}

/// Whether some game would take `line` for a move, however mistyped.
pub fn resembles_move(line: &str, games: &[&GameEntry]) -> bool {
    let written = text::strip_move_number(line);
    !title::is_title(written, |line| games.iter().any(|entry| (entry.resembles_move)(line)))
}

/// The header on `line`, if it is one. A key or a value may be a JSON string, and then holds anything.
pub fn parse<'a>(line: &'a str, games: &[&GameEntry]) -> Option<Header<'a>> {
    let line = text::trim(line);
    let (key, rest) = match quoted(line) {
        Some((key, rest)) => (key, text::trim(rest).strip_prefix(':')?),
        None => {
            let colon = line.bytes().take(MAX_KEY_BYTES).position(|byte| byte == b':')?;
            let key = text::trim(&line[..colon]);
            if !is_known(key) && !is_tag_key(key, line, games) {
                return None;
            }
            (Field::verbatim(key), &line[colon + 1..])
        }
    };
    let rest = text::trim(rest);
    let value = match quoted(rest) {
        Some((value, after)) if text::content(after).is_empty() => value,
        _ if !rest.as_bytes().contains(&b'#') => Field::verbatim(rest),
        _ if is_known(key.source) => Field::verbatim(text::content(rest)),
        _ => Field::verbatim(without_spaced_comment(rest)),
    };
    Some(Header { key, value })
}

fn is_tag_key(key: &str, line: &str, games: &[&GameEntry]) -> bool {
    // No move has a whole word before a colon, and asking every game is slow.
    let is_word = key.len() > 2 && key.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_word
        || (key.starts_with(char::is_alphabetic)
            && !key.contains('#')
            && text::strip_move_number(line).len() == line.len()
            && !resembles_move(text::content(line), games))
}

/// In a tag a comment needs a space before it, so that `language: C#` keeps its value.
fn without_spaced_comment(value: &str) -> &str {
    let is_comment = |at: &usize| *at == 0 || value[..*at].ends_with(text::is_space);
    let comment = value.match_indices('#').map(|(at, _)| at).find(is_comment);
    text::trim(&value[..comment.unwrap_or(value.len())])
}

/// The JSON string at the front of `text`, and what follows it.
fn quoted(text: &str) -> Option<(Field<'_>, &str)> {
    let (value, rest) = text::json_string(text)?;
    Some((Field::made(value, &text[..text.len() - rest.len()]), rest))
}

/// Takes known headers in their usual spelling from the front of `text`, and returns what follows.
/// Any other line is left to [`read_top`], which would read these the same way.
pub fn take_usual<'a>(mut text: &'a str, record: &mut Record<'a>) -> &'a str {
    loop {
        let (field, key_length) = match text.as_bytes() {
            [b'g', b'a', b'm', b'e', b':', b' ', ..] => (&mut record.game, 6),
            [b'r', b'u', b'l', b'e', b's', b':', b' ', ..] => (&mut record.rules, 7),
            [b'r', b'e', b's', b'u', b'l', b't', b':', b' ', ..] => (&mut record.result, 8),
            _ => return text,
        };
        let rest = &text[key_length..];
        // Spaces, quotes and `#` all come before `$` in ASCII, so any of them ends the scan.
        let length = rest.bytes().position(|byte| !(b'$'..=b'~').contains(&byte));
        let Some(length @ 1..) = length else { return text };
        if rest.as_bytes()[length] != b'\n' || field.is_some() {
            return text;
        }
        *field = Some(Field::verbatim(&rest[..length]));
        text = &rest[length + 1..];
    }
}

/// The top of a record: perhaps a title, then headers among comments and blank lines.
pub struct Top<'a> {
    pub title: Option<&'a str>,
    pub body: &'a str,
    /// The last line of the title and the headers.
    last: Option<&'a str>,
}

impl<'a> Top<'a> {
    /// What stands under the top in `whole`, with any blank lines and comments above the body.
    pub fn below(&self, whole: &'a str) -> &'a str {
        let below = |last| text::split_line(text::after(whole, last)).1;
        self.last.map_or(whole, below)
    }
}

/// Hands each leading header to `take`. Other lines above the known headers are a title, unless `is_data`.
pub fn read_top<'a>(
    text: &'a str,
    games: &[&GameEntry],
    is_data: impl Fn(&str) -> bool,
    mut take: impl FnMut(Header<'a>),
) -> Top<'a> {
    let (mut title, mut may_have_title) = (Title::default(), true);
    let (mut body, mut last) = (text, None);
    while !body.is_empty() {
        let (line, rest) = text::split_line(body);
        if let Some(header) = parse(line, games) {
            may_have_title &= !is_known(header.key.source);
            take(header);
            last = Some(line);
        } else {
            let content = text::content(line);
            if !content.is_empty() {
                // A title needs something under it.
                let is_title = may_have_title
                    && text::content_lines(rest)
                        .next()
                        .is_some_and(|next| title.take(text, content, Some(next), &is_data));
                if !is_title {
                    break;
                }
                last = Some(line);
            }
        }
        body = rest;
    }
    Top { title: title.text, body, last }
}

/// The game that `record` names so far, or else that of the file.
pub fn game_of(record: &Record<'_>, context: &Context<'_>) -> &'static GameEntry {
    let named = (record.game.as_ref()).and_then(|name| context.catalog.game(&name.text));
    named.unwrap_or(context.game)
}

/// Gives a record that names no game the one whose moves it begins with, if they are not the usual game's.
pub fn infer_game<'a>(record: &mut Record<'a>, context: &Context<'_>) {
    let (None, None, Moves::List(moves)) = (&record.game, context.settings.game, &record.moves)
    else {
        return;
    };
    let is_usual = |first: &Field<'_>| resembles_move(text::trim(&first.text), &[context.game]);
    if moves.first().is_none_or(is_usual) {
        return;
    }
    let sample = &moves[..moves.len().min(8)];
    let counted = context.catalog.games.iter().map(|game| (game, count_moves_of(game, sample)));
    // `max_by_key` takes the last of equals, and the earlier game should win.
    if let Some((game, count)) = counted.rev().max_by_key(|(_, count)| *count)
        && count * 2 >= sample.len()
    {
        record.game = Some(Field::made(game.name, moves[0].source));
    }
}

/// How many of `moves` are unmistakably moves of `game`.
fn count_moves_of(game: &GameEntry, moves: &[Field<'_>]) -> usize {
    let unmarked = moves.iter().map(|written| written.text.trim_end_matches(['!', '?']));
    unmarked.filter(|&written| aside::find_move(written, game) == Some(written)).count()
}

/// Puts a header into `record`. A quoted key is always a tag's.
pub fn apply<'a>(record: &mut Record<'a>, Header { key, value }: Header<'a>) {
    if !is_known(key.source) {
        return add_tag(record, &key, &value);
    }
    if value.text.is_empty() {
        return;
    }
    let is = |known: &str| key.source.eq_ignore_ascii_case(known);
    let earlier = if is("game") {
        record.game.replace(value.clone())
    } else if is("rules") {
        record.rules.replace(value.clone())
    } else if is("result") {
        record.result.replace(value.clone())
    } else {
        match std::mem::replace(&mut record.start, RecordStart::Named(value.clone())) {
            RecordStart::Named(earlier) => Some(earlier),
            _ => None,
        }
    };
    if let Some(earlier) = earlier.filter(|earlier| !earlier.text.eq_ignore_ascii_case(&value.text))
    {
        let message =
            format!("{} is given twice, first as {}", quote(&key.text), quote(&earlier.text));
        let help = "keep one; if a new game begins here, put a `game:` line before it";
        record.diagnostics.push(codes::BAD_HEADER.says(message).at(value.source).with_help(help));
    }
}

fn add_tag(record: &mut Record<'_>, key: &Field<'_>, value: &Field<'_>) {
    if let Some(renamed) = record.tags.insert(&key.text, &value.text) {
        let message = format!(
            "{} is given twice; this value is kept as {}",
            quote(&key.text),
            quote(renamed)
        );
        let fault = codes::BAD_HEADER.says(message).at(key.source);
        record.diagnostics.push(fault.with_severity(Severity::Warning));
    }
}

/// Where the next record begins: at a `game:` line, or at what was written above it.
pub fn cut(rest: &str, is_first: bool, games: &[&GameEntry]) -> Option<usize> {
    // How many lines this record has above its own `game:` line.
    let mut own_top = 0;
    let bytes = rest.as_bytes();
    // The record's own `game:` line is usually its first.
    let own = if bytes.starts_with(b"game:") { 5 } else { 0 };
    for colon in memchr::memchr_iter(b':', &bytes[own..]).map(|at| own + at) {
        // Most colons are ruled out at once: `game` ends in `e`, and only a space may come between.
        if !matches!(bytes[..colon].last(), Some(b'e' | b'E' | b' ' | b'\t' | 0xa0)) {
            continue;
        }
        let Some(earlier) = above_game_key(&rest[..colon]) else {
            continue;
        };
        // Below the first record, a long run of lines is the middle of one that was too large.
        let may_be_own =
            is_first || (!bytes.starts_with(b"game:") && earlier.len() < MAX_TOP_BYTES);
        if may_be_own && !holds_a_record(earlier, games) {
            own_top = text::content_lines(earlier).count();
            continue;
        }
        if own_top == 0 {
            if let Some(comments) = comments_on_top(earlier) {
                return Some(comments);
            }
            if !last_line_has_colon(earlier) {
                return Some(earlier.len());
            }
        }
        return Some(next_top(earlier, own_top, games));
    }
    None
}

fn last_line_has_colon(text: &str) -> bool {
    let mut backwards = text.as_bytes().trim_ascii_end().iter().rev();
    backwards.find(|byte| matches!(byte, b':' | b'\n')) == Some(&b':')
}

/// The lines above the last of `text`, if that is the key `game`.
fn above_game_key(text: &str) -> Option<&str> {
    if text.as_bytes().ends_with(b"\ngame") {
        return Some(&text[..text.len() - 4]);
    }
    let before = text.trim_end_matches(|c| c != '\n' && text::is_space(c));
    let (indent, key) = before.split_at_checked(before.len().wrapping_sub(4))?;
    let earlier = indent.trim_end_matches(|c| c != '\n' && text::is_space(c));
    (key.eq_ignore_ascii_case("game") && earlier.ends_with('\n')).then_some(earlier)
}

/// Where the comments begin that end `earlier` and belong to the `game:` line below it: they follow a
/// blank line, or the record before has comments on top too.
fn comments_on_top(earlier: &str) -> Option<usize> {
    let bytes = earlier.as_bytes();
    let mut start = bytes.len();
    loop {
        let line = bytes[..start - 1].iter().rposition(|byte| *byte == b'\n')? + 1;
        if bytes[line] != b'#' {
            let is_set_off = bytes[line] == b'\n' || bytes[0] == b'#';
            let is_short = (1..MAX_TOP_BYTES).contains(&(bytes.len() - start));
            return (is_set_off && is_short).then_some(start);
        }
        start = line;
    }
}

/// Where a record begins. Only the first does so at a comment.
pub fn beginning(raw: &RecordText<'_>) -> usize {
    let mut rest = raw.text.trim_start_matches(text::is_space);
    while !raw.is_first && rest.starts_with('#') {
        rest = text::split_line(rest).1;
    }
    raw.text.len() - rest.len()
}

/// Whether the text above a `game:` line is a record of its own, not that record's title and tags.
fn holds_a_record(earlier: &str, games: &[&GameEntry]) -> bool {
    let mut has_game = false;
    let is_move = |line: &str| resembles_move(line, games);
    let is_data = |line: &str| is_move(line) || super::grid::is_row(line, games);
    let top = read_top(earlier, games, is_data, |header| has_game |= header.is("game"));
    // The last line of a title has the `game:` line under it, which is not in `earlier`.
    let mut body = text::content_lines(top.body);
    has_game || body.next().is_some_and(is_move) || body.next().is_some()
}

/// Where the lines begin that end `earlier` and belong to the `game:` line below it: a `start` or `rules`
/// after the moves, or as many lines as the record before has above its own `game:` line.
fn next_top(earlier: &str, own_top: usize, games: &[&GameEntry]) -> usize {
    let (mut start, mut setting) = (earlier.len(), None);
    let lines = earlier.rsplit('\n').filter(|line| !line.is_empty());
    let filled = lines.filter(|line| own_top == 0 || !text::content(line).is_empty());
    for (number, line) in filled.take(2 * title::MAX_LINES).enumerate() {
        if own_top == 0 && !line.as_bytes().contains(&b':') && setting.is_none() {
            break;
        }
        let at = text::offset_in(earlier, line).unwrap_or(start);
        let is_part_of_top = match parse(line, games) {
            Some(header) if header.is("game") => break,
            Some(header) if header.is("start") || header.is("rules") => {
                setting = Some(at);
                // Without moves above it, it may be the last header of the record before.
                let key = header.key.source;
                text::content_lines(earlier)
                    .take(own_top)
                    .any(|own| text::strip_prefix_ignoring_case(own, key).is_some())
            }
            Some(header) => !header.is("result"),
            None if number >= own_top || resembles_move(text::content(line), games) => {
                return setting.unwrap_or(start).min(start);
            }
            None => true,
        };
        if is_part_of_top && number < own_top {
            start = at;
        }
    }
    start
}

/// The `game` and `rules` lines of a record being written.
pub fn write_game(draft: &Draft<'_>, out: &mut String) {
    let _ = writeln!(out, "game: {}", draft.played.entry().name);
    let rules = draft.played.rules_text();
    if !rules.is_empty() {
        let _ = writeln!(out, "rules: {rules}");
    }
}

/// Whether `key` has the shape of one that is written without quotes.
pub fn is_plain(key: &str) -> bool {
    key.len() < MAX_KEY_BYTES / 2
        && key.chars().count() > 2
        && key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphabetic() || "_-".contains(c))
}

/// The `result` line and the tags, quoted wherever they would not read back as they are.
pub fn write_result_and_tags(draft: &Draft<'_>, out: &mut String) {
    let entry = draft.played.entry();
    if let Some(claim) = draft.claim {
        let _ = writeln!(out, "result: {}", claim.name(entry.sides));
    }
    for (key, value) in draft.tags.iter() {
        let key =
            if is_plain_key(key, value, draft) { key.to_owned() } else { escape::to_json(&key) };
        let value = if is_plain_value(value) { value.to_owned() } else { escape::to_json(&value) };
        let _ = writeln!(out, "{}", format!("{key}: {value}").trim_end());
    }
}

/// Whether `key` without quotes would read back as the key of a tag, and draw no diagnostic.
fn is_plain_key(key: &str, value: &str, draft: &Draft<'_>) -> bool {
    let entry = draft.played.entry();
    let is_reserved =
        |game: &&GameEntry| game.has_grid_header(key) || text::is_among(key, game.move_words);
    is_plain(key)
        && !is_known(key)
        && lookalikes::doubt(key, value, entry).is_none()
        && !draft.games.iter().any(is_reserved)
        && !aside::holds_move(key, value, false, entry)
}

fn is_plain_value(value: &str) -> bool {
    text::trim(value) == value
        && !value.starts_with('"')
        && !value.contains('#')
        && escape::terminal(value) == value
}
