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
        (!text[..at].ends_with(is_in_word)).then_some(())?;
        let (mut words, mut last) = (tokens(&text[at..]), "");
        for wanted in phrase {
            last = words.next().filter(|word| word.eq_ignore_ascii_case(wanted))?;
        }
        Some((text::through(text, &text[at..], last), text::after(text, last)))
    })
}

/// The first question of a move in `line`: its text, which it is, and what follows it.
pub fn find_prompt(line: &str) -> Option<(&str, Question, &str)> {
    const LONGEST: usize = 300;
    let mut start = 0;
    for mark in memchr::memchr2_iter(b'?', b':', line.as_bytes()) {
        let from = line.ceil_char_boundary(mark.saturating_sub(LONGEST).max(start));
        let sentence = &line[from..mark];
        let find = |phrase: &[&str]| after_phrase(sentence, phrase).map(|(found, _)| found);
        let questions: [(&[&str], Question); 6] = [
            (&["which", "piece", "do", "you", "want", "to", "move"], Question::Piece),
            (&["which", "row", "do", "you", "want", "to", "move"], Question::Row),
            (&["which", "column", "do", "you", "want", "to", "move"], Question::Column),
            (&["piece", "you", "want", "to", "take"], Question::Take),
            (&["which", "piece", "do", "you", "want", "to", "take"], Question::Take),
            (&["do", "you", "want", "to", "jump", "again"], Question::JumpAgain),
        ];
        let asks = sentence.contains("want") || sentence.contains("WANT");
        if let Some((found, question)) = questions
            .iter()
            .filter(|_| asks)
            .find_map(|(phrase, question)| Some((find(phrase)?, *question)))
        {
            return Some((text::from(&line[..=mark], found), question, &line[mark + 1..]));
        }
        start = mark + 1;
    }
    None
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

pub fn label(line: &str) -> Option<Side> {
    let (_, rest) = after_phrase(line, &["player"])
        .filter(|_| after_phrase(line, &["next", "player"]).is_none())?;
    Side::parse(tokens(rest).next()?)
}

pub fn error_number(text: &str) -> Option<i64> {
    let (word, rest) = after_phrase(text, &["error"])?;
    let before = text::trim(&text[..text.len() - text::from(text, word).len()]);
    let number = tokens(rest).find(|word| !text::is_among(word, &["code", "number"]))?;
    text::integer(number).filter(|_| !before.ends_with(char::is_alphanumeric))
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
    let word_after =
        |phrase: &[&str]| after_phrase(line, phrase).and_then(|(_, rest)| tokens(rest).next());
    let word_before = |phrase: &[&str]| {
        let (found, _) = after_phrase(line, phrase)?;
        tokens(&line[..line.len() - text::from(line, found).len()]).last()
    };
    if let Some(number) = error_number(line) {
        Some(Event::Error(number))
    } else if let Some(listed) = listed(line) {
        Some(Event::Listed(listed))
    } else if let Some(side) = word_after(&["next", "player", "is"])
        .or_else(|| word_after(&["next", "player"]))
        .and_then(Side::parse)
    {
        Some(Event::Next(side))
    } else if let Some(count) = word_before(&["possible", "moves"])
        .or_else(|| word_before(&["possible", "move"]))
        .and_then(text::integer)
    {
        word_after(&["there"]).map(|_| Event::Count(count))
    } else if let Some(piece) = word_after(&["jumped", "over"]).and_then(Piece::parse) {
        Some(Event::JumpedOver(piece))
    } else if let Some(side) = word_before(&["lost", "this", "game"]).and_then(Side::parse) {
        Some(Event::Lost(side))
    } else if line.ends_with(TAKEN_BACK) {
        Some(Event::TakenBack)
    } else {
        after_phrase(line, &["game", "ended"]).map(|_| Event::Ended)
    }
}

/// The score and the winner in one clause of a student's own ending.
pub fn result_clause(clause: &str) -> Vec<Event> {
    let words: Vec<String> = tokens(clause).take(40).map(str::to_ascii_lowercase).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_article = |at: usize| {
        let is_noun_next = words.get(at + 1).is_some_and(|next| {
            ["score", "draw", "tie", "total", "lower", "final", "winner"].contains(&next.as_str())
        });
        words[at] == "a" && is_noun_next && at > 0 && words[at - 1] != "player"
    };
    let mentions: Vec<(usize, Side)> = (0..words.len())
        .filter(|at| !is_article(*at))
        .filter_map(|at| Some((at, Side::parse(&words[at])?)))
        .collect();
    let mut events = Vec::new();
    let only_number = |part: &[String]| {
        let mut numbers = part.iter().filter_map(|word| text::integer(word));
        numbers.next().filter(|_| numbers.next().is_none())
    };
    let is_about_scores = has(&["score", "scored", "scores", "points"]);
    let is_shared =
        has(&["both", "each"]) || (mentions.is_empty() && has(&["draw", "drawn", "tie"]));
    if let Some(score) = only_number(&words).filter(|_| is_about_scores && is_shared) {
        events.extend(Side::BOTH.map(|side| Event::Score(side, score)));
    }
    // Each side's part of the clause runs up to the next side's.
    for (number, &(at, side)) in mentions.iter().enumerate().filter(|_| is_about_scores) {
        let part = &words[if number == 0 { 0 } else { at }
            ..mentions.get(number + 1).map_or(words.len(), |(next, _)| *next)];
        events.extend(only_number(part).map(|score| Event::Score(side, score)));
    }
    let verb = words.iter().position(|word| ["won", "wins", "winner"].contains(&word.as_str()));
    let winner =
        verb.and_then(|verb| mentions.iter().rfind(|(at, _)| *at < verb).or(mentions.first()));
    if let Some(&(_, side)) = winner {
        events.push(Event::Winner(Some(side)));
    } else if has(&["draw", "drawn", "tie"]) {
        events.push(Event::Winner(None));
    }
    events
}
