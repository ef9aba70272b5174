//! Tags that were probably meant as moves or settings, and would otherwise do nothing in silence.

use super::headers;
use crate::diagnostic::codes::BAD_HEADER;
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::{Context, GameEntry, Header, Record};
use crate::read::aside;
use crate::text::{self, is_among, phrase::quote};

const NO_LABEL: &str = "write each move by itself, with no label; if this is no move of the game, put the key in quotes";

/// Where a tag stands, which decides how readily it is taken for a move.
#[derive(Clone, Copy)]
pub enum Standing<'a> {
    /// Among the headers that begin this record.
    OnTopOf(&'a str),
    Field,
    AmongMoves,
}

/// Whether the record `text` begins as those that we write do. Release 0.1.0 left tags such as
/// `reply: b9 4 1` unquoted there.
fn is_as_written(text: &str, context: &Context<'_>) -> bool {
    let (first, rest) = text::split_line(text);
    let game = (first.strip_prefix("game: ")).and_then(|name| context.catalog.game(name));
    game.is_some_and(|game| rest.starts_with("rules: ") || game.is_usual(""))
}

/// Reports the tags in `text` that must be its moves, since it has neither a start nor other moves.
pub fn question_empty_game(record: &mut Record<'_>, text: &str, context: &Context<'_>) {
    let (game, mut keys) = (headers::game_of(record, context), Vec::new());
    headers::read_top(
        text,
        context.catalog.games,
        |_| false,
        |Header { key, value }| {
            let is_tag = !headers::is_known(key.source)
                && key.source == key.text
                && value.source == value.text;
            if keys.len() < 2 && is_tag && aside::holds_move(key.source, &value.text, true, game) {
                keys.push(key.source);
            }
        },
    );
    // A record that we wrote may have one such tag by chance.
    let max_innocent = if is_as_written(text, context) { 1 } else { 0 };
    if keys.len() > max_innocent {
        record.diagnostics.push(unplayed(keys[0]).at(keys[0]).with_help(NO_LABEL));
    }
}

/// Adds the doubt, if there is one, about a header that `record` keeps as a tag.
pub fn question(
    record: &mut Record<'_>,
    Header { key, value }: &Header<'_>,
    standing: Standing<'_>,
    context: &Context<'_>,
) {
    // A quoted key says that it is a tag.
    if headers::is_known(key.source) || key.source != key.text {
        return;
    }
    let (key, value, entry) = (key.source, &*value.text, headers::game_of(record, context));
    let is_among_moves = matches!(standing, Standing::AmongMoves);
    let doubt = if aside::may_hold_move(value, entry)
        && !may_be_our_tag(key, value, standing, entry, context)
        && aside::holds_move(key, value, is_among_moves, entry)
    {
        let help = match standing {
            Standing::Field => {
                "put the moves in `moves`; if these are no moves of the game, put the field in `tags`"
            }
            Standing::OnTopOf(_) | Standing::AmongMoves => NO_LABEL,
        };
        Some(unplayed(key).with_help(help))
    } else {
        doubt(key, value, entry)
    };
    if let Some(doubt) = doubt {
        record.diagnostics.push(doubt.at(key));
    }
}

/// Whether release 0.1.0 could have written this tag as it stands, in which case it must stay a tag.
fn may_be_our_tag(
    key: &str,
    value: &str,
    standing: Standing<'_>,
    entry: &GameEntry,
    context: &Context<'_>,
) -> bool {
    let Standing::OnTopOf(text) = standing else { return false };
    let labels_a_move = is_among(key, entry.sides) || is_among(key, &["player", "move", "moves"]);
    let was_always_quoted = labels_a_move
        && text::integer(value).is_none()
        && headers::resembles_move(value.trim_start_matches(['[', '"']), &[entry]);
    headers::is_plain(key) && !was_always_quoted && is_as_written(text, context)
}

/// The error for a tag that holds a move.
pub fn unplayed(key: &str) -> Diagnostic {
    let message =
        format!("this looks like a move, but {} makes it a tag, so it is not played", quote(key));
    BAD_HEADER.says(message)
}

/// The note for a tag that looks like a setting, in a record of `entry`'s.
pub fn doubt(key: &str, value: &str, entry: &GameEntry) -> Option<Diagnostic> {
    let is_one_of = |names: &[&str]| is_among(key, names);
    let meant = if let Some(known) = typo_for_known_key(key) {
        known.to_owned()
    } else if is_one_of(&["position", "board", "fen", "setup"]) {
        if !(entry.resembles_position)(value) {
            return None;
        }
        "start".to_owned()
    } else if is_one_of(&["next", "turn"]) {
        rules_header("first", value, entry)?
    } else {
        let option = entry.option_names().find(|name| is_one_of(&[name]))?;
        rules_header(option, value, entry)?
    };
    let message =
        format!("{} is kept as a tag and has no effect; did you mean `{meant}`?", quote(key));
    Some(BAD_HEADER.says(message).with_severity(Severity::Note))
}

/// The header that gives `option` this value. Options that can stand alone, like `score`, are everyday words.
fn rules_header(option: &str, value: &str, entry: &GameEntry) -> Option<String> {
    let is_rule = |own: &str| entry.under(own).is_ok();
    let rule = format!("{option}={value}");
    (is_rule(&rule) && !is_rule(option)).then(|| format!("rules: {rule}"))
}

/// `rule` or `strat`, which as tags would leave the record judged by other rules.
fn typo_for_known_key(key: &str) -> Option<&'static str> {
    ["rules", "start", "result"].into_iter().find(|known| {
        key.len().abs_diff(known.len()) <= 1
            && key.as_bytes()[0].eq_ignore_ascii_case(&known.as_bytes()[0])
            && strsim::osa_distance(&key.to_lowercase(), known) == 1
    })
}
