//! What a single line of a program's output says, however it is spaced or punctuated.

use super::Question;
use super::scanner::{Event, Listed};
use crate::diagnostic::Spot;
use crate::games::draughts::dame::notation::resembles_piece;
use crate::games::draughts::rules::{Piece, Side};
use crate::model::TAKEN_BACK;
use crate::text;

/// The words of a line, without punctuation. A minus sign stays with its number.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    let words = std::iter::from_fn(move || {
        let start = length_while(rest, false);
        let word;
        (word, rest) = rest[start..].split_at(length_while(&rest[start..], true));
        (!word.is_empty()).then_some(word)
    });
    words.filter(|word| *word != "-")
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '-'
}

/// The length of the front of `text` that is all `in_word`, or all not.
#[inline]
fn length_while(text: &str, in_word: bool) -> usize {
    let ends =
        |byte: u8| !byte.is_ascii() || (byte.is_ascii_alphanumeric() || byte == b'-') != in_word;
    match text.bytes().position(ends) {
        Some(at) if text.as_bytes()[at].is_ascii() => at,
        Some(at) => text.len() - text[at..].trim_start_matches(|c| is_in_word(c) == in_word).len(),
        None => text.len(),
    }
}

/// The `phrase`, which is in lower case, and what follows it, wherever it stands among the words of `text`.
fn after_phrase<'a>(text: &'a str, phrase: &[&str]) -> Option<(&'a str, &'a str)> {
    let initial = phrase[0].as_bytes()[0];
    memchr::memchr2_iter(initial, initial.to_ascii_uppercase(), text.as_bytes()).find_map(|at| {
        text::strip_prefix_ignoring_case(&text[at..], phrase[0])?;
        if text[..at].ends_with(is_in_word) {
            return None;
        }
        let (mut words, mut last) = (tokens(&text[at..]), "");
        for wanted in phrase {
            last = words.next().filter(|word| word.eq_ignore_ascii_case(wanted))?;
        }
        Some((text::through(text, &text[at..], last), text::after(text, last)))
    })
}

/// The words by which each of the skeleton's questions is known.
const QUESTIONS: [(&[&str], Question); 6] = [
    (&["which", "piece", "do", "you", "want", "to", "move"], Question::Piece),
    (&["which", "row", "do", "you", "want", "to", "move"], Question::Row),
    (&["which", "column", "do", "you", "want", "to", "move"], Question::Column),
    (&["piece", "you", "want", "to", "take"], Question::Take),
    (&["which", "piece", "do", "you", "want", "to", "take"], Question::Take),
    (&["do", "you", "want", "to", "jump", "again"], Question::JumpAgain),
];

/// The first question of a move in `line`: its text, which it is, and what follows it.
pub fn find_prompt(line: &str) -> Option<(&str, Question, &str)> {
    const MAX_PROMPT_BYTES: usize = 300;
    let mut start = 0;
    for mark in memchr::memchr2_iter(b'?', b':', line.as_bytes()) {
        let from = line.ceil_char_boundary(mark.saturating_sub(MAX_PROMPT_BYTES).max(start));
        if let Some((found, question)) = question_in(&line[from..mark]) {
            return Some((text::from(&line[..=mark], found), question, &line[mark + 1..]));
        }
        start = mark + 1;
    }
    None
}

/// The words of `sentence` that ask one of the [`QUESTIONS`], and which it is.
fn question_in(sentence: &str) -> Option<(&str, Question)> {
    // Every question has this word, and looking for it first is quicker.
    if !sentence.contains("want") && !sentence.contains("WANT") {
        return None;
    }
    QUESTIONS.iter().find_map(|(phrase, question)| {
        let (found, _) = after_phrase(sentence, phrase)?;
        Some((found, *question))
    })
}

/// The word that follows `phrase` in `line`.
fn word_after<'a>(line: &'a str, phrase: &[&str]) -> Option<&'a str> {
    let (_, rest) = after_phrase(line, phrase)?;
    tokens(rest).next()
}

/// The word that `phrase` follows in `line`.
fn word_before<'a>(line: &'a str, phrase: &[&str]) -> Option<&'a str> {
    let (found, _) = after_phrase(line, phrase)?;
    tokens(&line[..line.len() - text::from(line, found).len()]).last()
}

/// The answer in what follows a prompt, past any hint that a student has added to it.
pub fn echo(after_prompt: &str) -> &str {
    let hint_end = [": ", ") ", "? ", "> "].iter().filter_map(|end| after_prompt.rfind(end)).max();
    let answer = hint_end.map_or(after_prompt, |end| &after_prompt[end + 1..]);
    answer.strip_prefix(' ').unwrap_or(answer)
}

pub fn board_row(line: &str, spot: &dyn Fn(&str) -> Spot) -> Option<Event> {
    let mut parts = line.split(['|']);
    let row = text::integer(text::trim(parts.next()?)).filter(|row| (0..8).contains(row))?;
    let cell = |cell: &str| {
        let name = tokens(cell).find(|word| resembles_piece(word));
        (name.unwrap_or_default().to_owned(), spot(name.unwrap_or(cell)))
    };
    let cells: Vec<_> = parts.by_ref().take(8).map(cell).collect();
    (cells.len() == 8 && parts.next().is_some()).then_some(Event::BoardRow(row as usize, cells))
}

/// The side in a line such as `Player A:`.
pub fn label(line: &str) -> Option<Side> {
    let side = Side::parse(word_after(line, &["player"])?)?;
    after_phrase(line, &["next", "player"]).is_none().then_some(side)
}

pub fn error_number(text: &str) -> Option<i64> {
    let (word, rest) = after_phrase(text, &["error"])?;
    let before = text::trim(&text[..text.len() - text::from(text, word).len()]);
    // After another word, as in `syntax error 2`, it is no message of the skeleton's.
    if before.ends_with(char::is_alphanumeric) {
        return None;
    }
    text::integer(tokens(rest).find(|word| !text::is_among(word, &["code", "number"]))?)
}

pub fn listed(line: &str) -> Option<Listed> {
    let (can, rest) = after_phrase(line, &["can"])?;
    let describes = |word: &str| {
        text::integer(word).is_some()
            || text::is_among(word, &["dame", "king", "queen", "at", "on"])
    };
    let name = tokens(&line[..line.len() - text::from(line, can).len()])
        .filter(|word| !describes(word))
        .last()
        .filter(|name| resembles_piece(name))?;
    let mut rest = rest;
    loop {
        rest = after_phrase(rest, &["to"])?.1;
        let is_a_label = |word: &&str| text::is_among(word, &["row", "column", "col"]);
        let mut words = tokens(rest).filter(|word| !is_a_label(word));
        let (row, column) = (words.next()?, words.next()?);
        if let (Some(row_number), Some(column_number)) = (text::integer(row), text::integer(column))
        {
            let is_pair = text::through(rest, row, column).contains(',');
            return is_pair.then(|| Listed {
                name: name.to_owned(),
                row: row_number,
                column: column_number,
            });
        }
    }
}

/// What one of the skeleton's own sentences says.
pub fn statement(line: &str) -> Option<Event> {
    if let Some(number) = error_number(line) {
        Some(Event::Error(number))
    } else if let Some(listed) = listed(line) {
        Some(Event::Listed(listed))
    } else if let Some(side) = next_player(line) {
        Some(Event::Next(side))
    } else if let Some(count) = possible_moves(line) {
        word_after(line, &["there"]).map(|_| Event::Count(count))
    } else if let Some(piece) = word_after(line, &["jumped", "over"]).and_then(Piece::parse) {
        Some(Event::JumpedOver(piece))
    } else if let Some(side) = word_before(line, &["lost", "this", "game"]).and_then(Side::parse) {
        Some(Event::Lost(side))
    } else if line.ends_with(TAKEN_BACK) {
        Some(Event::TakenBack)
    } else {
        after_phrase(line, &["game", "ended"]).map(|_| Event::Ended)
    }
}

fn next_player(line: &str) -> Option<Side> {
    let name = word_after(line, &["next", "player", "is"])
        .or_else(|| word_after(line, &["next", "player"]))?;
    Side::parse(name)
}

fn possible_moves(line: &str) -> Option<i64> {
    let number = word_before(line, &["possible", "moves"])
        .or_else(|| word_before(line, &["possible", "move"]))?;
    text::integer(number)
}

/// The score and the winner in one clause of a student's own ending.
pub fn result_clause(clause: &str) -> Vec<Event> {
    let clause = Clause::of(clause);
    let mut events = clause.scores();
    if let Some(side) = clause.winner() {
        events.push(Event::Winner(Some(side)));
    } else if clause.speaks_of_a_draw() {
        events.push(Event::Winner(None));
    }
    events
}

/// A part of a sentence about the result.
struct Clause {
    /// In lower case.
    words: Vec<String>,
    /// The words that name a side, by their places.
    mentions: Vec<(usize, Side)>,
}

impl Clause {
    fn of(text: &str) -> Self {
        let words: Vec<String> = tokens(text).take(40).map(str::to_ascii_lowercase).collect();
        let mentions = (0..words.len())
            .filter(|at| !is_article(&words, *at))
            .filter_map(|at| Some((at, Side::parse(&words[at])?)))
            .collect();
        Self { words, mentions }
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.contains(&word.as_str()))
    }

    fn speaks_of_a_draw(&self) -> bool {
        self.has(&["draw", "drawn", "tie"])
    }

    fn scores(&self) -> Vec<Event> {
        let mut events = Vec::new();
        if !self.has(&["score", "scored", "scores", "points"]) {
            return events;
        }
        let is_shared =
            self.has(&["both", "each"]) || (self.mentions.is_empty() && self.speaks_of_a_draw());
        if is_shared && let Some(score) = only_number(&self.words) {
            events.extend(Side::BOTH.map(|side| Event::Score(side, score)));
        }
        // Each side's part of the clause runs up to the next side's.
        for (number, &(at, side)) in self.mentions.iter().enumerate() {
            let start = if number == 0 { 0 } else { at };
            let end = self.mentions.get(number + 1).map_or(self.words.len(), |(next, _)| *next);
            if let Some(score) = only_number(&self.words[start..end]) {
                events.push(Event::Score(side, score));
            }
        }
        events
    }

    /// The side that is named last before the word for winning, or else first after it.
    fn winner(&self) -> Option<Side> {
        let verb = self
            .words
            .iter()
            .position(|word| ["won", "wins", "winner"].contains(&word.as_str()))?;
        let before = self.mentions.iter().rfind(|(at, _)| *at < verb);
        before.or(self.mentions.first()).map(|(_, side)| *side)
    }
}

/// Whether the word at `at` is the `a` of `with a score of`, and so not the side.
fn is_article(words: &[String], at: usize) -> bool {
    const FOLLOWERS: [&str; 7] = ["score", "draw", "tie", "total", "lower", "final", "winner"];
    let is_noun_next = words.get(at + 1).is_some_and(|next| FOLLOWERS.contains(&next.as_str()));
    words[at] == "a" && is_noun_next && at > 0 && words[at - 1] != "player"
}

fn only_number(words: &[String]) -> Option<i64> {
    let mut numbers = words.iter().filter_map(|word| text::integer(word));
    let first = numbers.next()?;
    numbers.next().is_none().then_some(first)
}
