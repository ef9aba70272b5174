//! Whatever a reader sets aside is offered to the game's move parser first.
//!
//! `a9 3 0`, `11-15` and `h8` are moves wherever they stand. A bare number is one only under a label
//! such as `Turn 2` or `Player 1`, since titles and tags are full of numbers.

use super::title::is_title;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, codes};
use crate::model::{GameEntry, Probe};
use crate::text::{self, is_among, phrase::quote};

/// How much of a text is searched, in bytes.
const LOOKED_AT: usize = 400;
/// The most words that a move is looked for in: `a9 to 3 0`, `row 1 column 2`.
const MAX_MOVE_WORDS: usize = 4;

/// Labels that always stand before a move.
const MOVE_WORDS: [&str; 9] =
    ["move", "reply", "response", "tile", "cell", "plays", "played", "moved", "slide"];
/// Labels that do so with a number or a side, and alone may stand before a count.
const TURN_WORDS: [&str; 10] =
    ["turn", "ply", "step", "go", "player", "p", "side", "moves", "computer", "human"];
/// Keys whose values are about the game, however like moves they look.
const ABOUT_THE_GAME: [&str; 34] = [
    "opening", "ballot", "score", "scores", "round", "date", "time", "class", "form", "group",
    "set", "room", "year", "age", "week", "board", "table", "size", "version", "level", "mark",
    "marks", "grade", "points", "rating", "total", "count", "number", "id", "moves", "plies",
    "turns", "taken", "winner",
];

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |c| text::is_space(c) || ",;:=\"'[]{}()|#_".contains(c);
    text[..text.floor_char_boundary(LOOKED_AT)]
        .split(is_gap)
        .map(|word| word.trim_end_matches(['.', '!', '?']))
        .filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether the spelling of a move sets it apart from a count, a date or a class such as `B12`.
fn is_distinctive(written: &str) -> bool {
    let is_one_word = words(written).nth(1).is_none();
    has_digit(written)
        && written.contains(|c: char| c.is_alphabetic() || matches!(c, '-' | '–' | '×'))
        && !(is_one_word && written.starts_with(char::is_uppercase))
}

/// Whether `label` says that a move follows: `Move`, `Turn 2`, `Player a`, `2nd go` or a side.
fn is_label(label: &str, game: &GameEntry) -> bool {
    const MAX_WORDS: usize = 4;
    if words(label).nth(MAX_WORDS).is_some() || is_about_the_game(label) {
        return false;
    }
    if has_word_among(label, &MOVE_WORDS) {
        return true;
    }
    let is_side = |word: &str| game.sides.len() > 1 && is_among(word, game.sides);
    let says_which = |word: &str| is_side(word) || is_ordinal(word);
    if has_word_among(label, &TURN_WORDS) && (has_digit(label) || words(label).any(says_which)) {
        return true;
    }
    let is_numbered_round = has_digit(label) && has_word_among(label, &["round"]);
    is_numbered_round || (words(label).any(is_side) && words(label).all(says_which))
}

/// Whether a word of `label` is one of `names`, perhaps with a number stuck to it, as in `turn-2`.
fn has_word_among(label: &str, names: &[&str]) -> bool {
    words(label)
        .map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'))
        .any(|stem| is_among(stem, names))
}

fn is_ordinal(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        || is_among(word, &["first", "second", "third", "last", "one", "two"])
}

/// Whether `key` is like `score` or `time taken`. With a number, as in `Round 2`, it may label a move.
fn is_about_the_game(key: &str) -> bool {
    let mut parts = words(key).flat_map(|word| word.split('-'));
    !has_digit(key) && parts.any(|word| is_among(word, &ABOUT_THE_GAME) || word == "no")
}

/// The move at the front of `words`, which are slices of `whole`, and how many words it takes.
fn leading_move<'a>(
    whole: &'a str,
    words: &[&'a str],
    game: &GameEntry,
) -> Option<(&'a str, usize)> {
    (1..=words.len().min(MAX_MOVE_WORDS)).rev().find_map(|count| {
        let written = text::through(whole, words[0], words[count - 1]);
        (game.is_move)(written).then_some((written, count))
    })
}

/// The first move of `game` among the words of a title or a remark.
pub fn find_move<'a>(remark: &'a str, game: &GameEntry) -> Option<&'a str> {
    let all: Vec<&str> = words(remark).collect();
    (0..all.len()).find_map(|first| {
        let (written, count) = leading_move(remark, &all[first..], game)?;
        let label = &remark[..remark.len() - text::from(remark, written).len()];
        // A labelled move ends the remark, since in `Player 1 won` the number belongs to the label.
        let is_last = first + count == all.len();
        (is_distinctive(written) || (is_last && is_label(label, game))).then_some(written)
    })
}

/// Whether `text` has a move of any game that the probed file may be of.
pub fn mentions_move(text: &str, probe: &Probe<'_>) -> bool {
    probe.likely_games().iter().any(|game| find_move(text, game).is_some())
}

/// The number of moves in `value`, if it has nothing else but their numbers.
fn count_moves(value: &str, game: &GameEntry) -> usize {
    if (game.is_move)(value) {
        return 1;
    }
    let all: Vec<&str> = words(value).collect();
    let (mut rest, mut moves) = (&all[..], 0);
    while let [first, others @ ..] = rest {
        rest = match leading_move(value, rest, game) {
            Some((_, count)) => {
                moves += 1;
                &rest[count..]
            }
            None if text::integer(first).is_some() => others,
            // The last move may be where the search was cut off.
            None if value.len() > LOOKED_AT && others.len() < MAX_MOVE_WORDS => break,
            None => return 0,
        };
    }
    moves
}

/// The cheap half of [`holds_move`], which most tags fail.
pub fn may_hold_move(value: &str, game: &GameEntry) -> bool {
    // The length is that of `pass` and `skip`, which have no digit.
    has_digit(value) || (value.len() == 4 && (game.is_move)(value))
}

/// Whether the `value` of a tag, a field or a column looks like a move of `game`.
/// One that `stands_among_moves` needs no label to make a bare number a move.
pub fn holds_move(key: &str, value: &str, stands_among_moves: bool, game: &GameEntry) -> bool {
    if !may_hold_move(value, game) {
        return false;
    }
    let is_number = text::integer(value).is_some();
    let is_list = is_among(key, &["moves"]) && !is_number;
    if !is_list && is_about_the_game(key) {
        return false;
    }
    let moves = count_moves(value, game);
    if is_list || is_label(key, game) {
        return moves > 0 || is_mistyped_move(value, game) || find_move(value, game).is_some();
    }
    if stands_among_moves {
        return moves > 0 || (is_distinctive(value) && !is_title(value, game.resembles_move));
    }
    let is_several_numbers = !is_number && has_digit(value) && words(value).nth(1).is_some();
    moves > 0 && (is_distinctive(value) || is_several_numbers)
}

/// Whether `value`, whose label promises a move, has the shape of one.
fn is_mistyped_move(value: &str, game: &GameEntry) -> bool {
    // A number can be a move only if it is short, and the game's moves are numbers. A larger one
    // is a rating or a count.
    let may_be_numbered_move = value.len() <= 2 && (game.is_move)("1");
    if text::integer(value).is_some() && !may_be_numbered_move {
        return false;
    }
    !is_title(value.trim_start_matches(['[', '"', '\'', ' ']), game.resembles_move)
}

/// The error for the move `written`, which stands in `what`.
pub fn unread(written: &str, what: &str) -> Diagnostic {
    let message = format!(
        "{} looks like a move, but it stands in {what}, so it is not played",
        quote(written)
    );
    codes::UNREAD_MOVE.says(message).at(written)
}

/// The fault of a move in `remark`, which is set aside as `what`. It is an error if the remark is
/// only moves, or a move under a label. Words that mention a move, as titles do, get a warning.
pub fn move_in_remark(remark: &str, what: &str, game: &GameEntry) -> Option<Diagnostic> {
    let written = find_move(remark, game)?;
    let onward = text::from(remark, written);
    let label = &remark[..remark.len() - onward.len()];
    let has_other_words = label.contains(char::is_alphabetic) && !is_label(label, game);
    let fault = unread(written, what);
    if has_other_words || count_moves(onward, game) == 0 {
        return Some(fault.leaving_moves_unread());
    }
    Some(fault)
}

/// Reports a move in `remark`, which is set aside as `what`. Returns whether there is one.
pub fn question(remark: &str, what: &str, game: &GameEntry, found: &mut Diagnostics) -> bool {
    let Some(fault) = move_in_remark(remark, what, game) else {
        return false;
    };
    found.push(fault.with_help("write each move by itself, with no label"));
    true
}

/// Notes that `remark` was passed over, or reports the move in it.
pub fn ignore(remark: &str, game: &GameEntry, found: &mut Diagnostics) {
    if !question(remark, "a remark", game, found) {
        found.push_with(Severity::Note, || ignored(remark));
    }
}

/// The note for a `remark` that was passed over.
pub fn ignored(remark: &str) -> Diagnostic {
    let words = quote(text::trim(remark));
    let message = format!("{words} is no part of the game, and is ignored");
    codes::TEXT_IGNORED.says(message).at(remark)
}

/// Reports the first `#` comment in `lines` that is a move. It may have been commented out on purpose,
/// so it is an error only where moves are numbered `#1`, `#2`, or if the record `is_otherwise_empty`.
pub fn question_comments(
    lines: &str,
    is_otherwise_empty: bool,
    game: &GameEntry,
    found: &mut Diagnostics,
) {
    let mut rest = lines;
    while let Some(hash) = memchr::memchr(b'#', rest.as_bytes()) {
        let before = text::trim(rest[..hash].rsplit('\n').next().unwrap_or(""));
        let has_own_line = before.is_empty();
        let comment;
        (comment, rest) = text::split_line(&rest[hash + 1..]);
        // Inside a quoted tag it is no comment.
        if before.contains('"') {
            continue;
        }
        let is_numbering = has_own_line && comment.starts_with(|c: char| c.is_ascii_digit());
        let comment = text::trim(comment);
        if let Some(written) = move_in_comment(comment, has_own_line, game) {
            let help = "`#` begins a comment; number moves as `1.`, `2.` and so on";
            let fault = unread(written, "a comment").with_help(help);
            let has_number = written.len() < comment.len();
            let is_lost = is_otherwise_empty || (is_numbering && has_number);
            return found.push(if is_lost { fault } else { fault.leaving_moves_unread() });
        }
    }
}

/// The move that `comment` is, without any number before it.
fn move_in_comment<'a>(comment: &'a str, has_own_line: bool, game: &GameEntry) -> Option<&'a str> {
    let after_number = comment.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = text::trim(after_number.trim_start_matches(['.', ')', ':']));
    if after_number.len() < comment.len() && count_moves(numbered, game) > 0 {
        // Beside a move, `# 1 1` may be the same move in other words.
        return (has_own_line || is_distinctive(numbered)).then_some(numbered);
    }
    (has_own_line && holds_move("", comment, false, game)).then_some(comment)
}

/// The answers of a record of keystrokes that made no move.
#[derive(Default)]
pub struct Refusals<'a> {
    count: usize,
    first: Option<&'a str>,
    /// The first of those since the last move, and how many they are.
    last_run: Option<(&'a str, usize)>,
}

impl<'a> Refusals<'a> {
    pub fn refused(&mut self, answer: &'a str) {
        self.count += 1;
        self.first.get_or_insert(answer);
        self.last_run.get_or_insert((answer, 0)).1 += 1;
    }

    pub fn moved(&mut self) {
        self.last_run = None;
    }

    /// The fault, if the keystrokes are more likely something else, or out of step, than a game with slips.
    pub fn doubt(&self, plies: usize, game: &GameEntry) -> Option<Diagnostic> {
        let max_slips = if self.last_run.is_some() { plies } else { 2 * plies + 3 };

        match self.last_run {
            Some((first, _)) if plies == 0 => Some(few_moves(first, "no answer made a move")),
            Some((first, _)) if find_move(first, game).is_some() => {
                Some(few_moves(first, "this looks like a move, but it made none"))
            }
            Some((first, run)) if run >= 3 => Some(
                few_moves(first, &format!("the last {run} answers made no move"))
                    .leaving_moves_unread(),
            ),
            _ if self.count > max_slips => {
                let moves = text::phrase::count(plies, "move");
                let message = format!("{} answers were refused, and only {moves} made", self.count);
                Some(few_moves(self.first?, &message).leaving_moves_unread())
            }
            _ => None,
        }
    }
}

fn few_moves(answer: &str, message: &str) -> Diagnostic {
    let help = "if a line is missing, it is above this one; if this is another game, give `--game`";
    codes::FEW_MOVES.says(message).at(answer).with_help(help)
}
