//! What programs print besides their boards, and their words for a win and a draw.

use crate::text::pattern;

/// A line without what changes from turn to turn: numbers, marks and the names that the grader gives.
pub fn shape(line: &str) -> String {
    let line = line.trim().to_lowercase();
    let changing = pattern!(r"\d+(?:[\s,]+\d+)*|\b(?:[a-z]|sam|kim|lee|pat)\b|[^\w\x00-\x7f]");
    changing.replace_all(&line, "#").into_owned()
}

/// Whether a line has letters that are no marks or labels.
pub fn has_words(line: &str) -> bool {
    pattern!(r"\p{L}{2}").is_match(line) && pattern!(r"[\p{L}--[xXoO]]").is_match(line)
}

pub fn speaks_of_a_win(line: &str) -> bool {
    pattern!(
        r"(?i)\b(wins?|won|winn\w+|victor\w+|gan(a|ó|o|ado|ador|hou|hador)|venc\w+|gewinn\w*|gewonnen|gagn\w+|vin[ct]\w+|wint|wygra\w+|menang|kazan\w+|thắng)\b|побед|выигр|[胜赢勝승]"
    )
    .is_match(line)
}

pub fn speaks_of_a_draw(line: &str) -> bool {
    pattern!(r"(?i)\b(drawn?|tied?|stalemate|cat'?s?|empat\w+|unentschieden|nul|pareggio|remis|gelijk\w*|ничья)\b|平局|和棋|引き分け|무승부")
        .is_match(line)
}

/// Whether a line says in so many words that the person has won, or that the computer has.
pub fn human_wins(line: &str) -> Option<bool> {
    let ours = pattern!(
        r"(?i)^\W*(\w+\W+){0,2}(you('ve| have)? (win|won)|(computer|cpu|ai|bot) (loses|lost))\W*$"
    );
    let theirs = pattern!(
        r"(?i)\b(you('ve| have)? (lose|lost)|(computer|cpu|ai|bot)( has)? (wins?|won))\W*$"
    );
    let is_plain = !pattern!(r"(?i)\b(if|can|let|will|unless|nor|neither)\b|\?").is_match(line);
    (is_plain && ours.is_match(line) != theirs.is_match(line)).then(|| ours.is_match(line))
}
