//! What programs ask before a game, and the answers that are worth a try.

use crate::games::in_a_row::notation::wording::has_words;
use crate::games::in_a_row::rules::Rules;
use crate::grade::dialogue::PLAYER_NAMES;
use crate::grade::dialogue::prompts::{Menu, Vocabulary, Words, question};
use crate::grade::games::in_a_row::screen::MAX_LINE_BYTES;
use crate::grade::games::in_a_row::screen::questions::{OF_A_MOVE, OF_A_NAME};
use crate::text::pattern;

const MAX_OPTIONS: usize = 4;
/// A menu is looked for in this many lines.
const MAX_MENU_LINES: usize = 12;
/// So many lines in a row without words are a board.
const MIN_BOARD_LINES: usize = 3;

const OF_A_MARK: Vocabulary = &["symbol*", "marker", "letter", "character", "sign", "símbolo"];
const OF_A_SIZE: Vocabulary = &["size", "big", "dimension*", "width", "height"];
const OF_A_SETTING: Vocabulary = &[
    "mode",
    "level",
    "difficulty",
    "menu",
    "option*",
    "first",
    "start",
    "ready",
    "computer",
    "rounds",
    "games",
];
/// What a menu offers besides a game. Those items are tried only when nothing else leads to one.
const ELSEWHERE: Vocabulary = &[
    "quit",
    "exit",
    "help",
    "rules",
    "instruction*",
    "tutorial",
    "load",
    "score*",
    "about",
    "credits",
    "salir",
    "sair",
];

/// What a question seems to be about. It only orders what is tried.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Name,
    Size,
    Mark,
    YesOrNo,
    Other,
}

impl Subject {
    /// The subject of the question in `words`, with which `reply` ends, and which has `listed` these keys.
    fn of(reply: &str, words: &Words<'_>, listed: &[String]) -> Self {
        let is_a_menu = listed.len() > 1 && listed.iter().any(|key| key.parse::<u8>().is_ok());
        if words.has(OF_A_NAME) || words.text.contains('名') {
            Self::Name
        } else if words.has(OF_A_SIZE) && !pattern!(r"\d[).]").is_match(reply) {
            Self::Size
        } else if is_a_menu {
            Self::Other
        } else if asks_for_a_mark(words) {
            Self::Mark
        } else if words.is_yes_or_no() {
            Self::YesOrNo
        } else {
            Self::Other
        }
    }
}

fn asks_for_a_mark(words: &Words<'_>) -> bool {
    let both_marks = pattern!(r"(?i)\bx\b.{1,12}\b[o0]\b|\b[o0]\b.{1,12}\bx\b");
    let yes_or_no = pattern!(r"(?i)\b(y|yes)\W+(or )?(n|no)\b");
    (both_marks.is_match(words.text) || words.has(OF_A_MARK)) && !yes_or_no.is_match(words.text)
}

/// The answers to a question that may come before a game.
pub struct Answers {
    /// Whether its wording says that it asks for no move.
    pub is_a_setting: bool,
    /// Those that it lists, each of which may lead to another kind of game.
    pub options: Vec<String>,
    /// For when those fail.
    pub guesses: Vec<String>,
}

impl Answers {
    /// `typed` are the earlier answers, and `rules` give a board's size and a line's length.
    pub fn to(reply: &str, typed: &[String], rules: &Rules) -> Self {
        let (words, listed) = (Words::of(question(reply)), listed(reply));
        let subject = Subject::of(reply, &words, &listed);
        let is_a_setting = match subject {
            Subject::YesOrNo => true,
            _ if words.has(OF_A_MOVE) => false,
            Subject::Other => listed.len() > 1 || words.has(OF_A_SETTING),
            Subject::Name | Subject::Size | Subject::Mark => true,
        };
        let options = match subject {
            Subject::Name => untyped(&PLAYER_NAMES, typed).take(1).collect(),
            Subject::Size => vec![rules.width.to_string()],
            Subject::Mark if pattern!(r"\bx\b").is_match(words.text) => {
                untyped(&["x", "o"], typed).collect()
            }
            Subject::Mark => untyped(&["X", "O"], typed).collect(),
            Subject::YesOrNo => <[String; 2]>::from(words.yes_and_no()).into(),
            Subject::Other => listed,
        };
        let mut guesses = guesses(typed, rules);
        guesses.retain(|guess| !options.contains(guess));
        Self { is_a_setting, options, guesses }
    }

    /// For a question that has taken a name, and is asked again.
    pub fn another_name(typed: &[String]) -> Self {
        let options = untyped(&PLAYER_NAMES, typed).take(1).collect();
        Self { is_a_setting: true, options, guesses: Vec::new() }
    }
}

/// Whether `answer` is one that we give as a name, so that its question may well be asked twice.
pub fn is_a_name(answer: &str) -> bool {
    PLAYER_NAMES.contains(&answer)
}

fn untyped(answers: &[&str], typed: &[String]) -> impl Iterator<Item = String> {
    answers.iter().copied().map(String::from).filter(|answer| !typed.contains(answer))
}

/// The few answers that most questions take one of.
fn guesses(typed: &[String], rules: &Rules) -> Vec<String> {
    let (line, size) = (rules.line, rules.width);
    // A menu refuses a large board's size at once, but a board of one cell is a long dead end.
    let numbers = if size > 4 { [line, size, 1, 2] } else { [1, 2, line, size] };
    let mut guesses = Vec::from(numbers.map(|number| number.to_string()));
    // Two players must not get one name, so what has been typed comes last.
    guesses.sort_by_key(|guess| typed.contains(guess));
    guesses.extend(untyped(&["X", "O", "x", "o"], typed));
    guesses.extend(["y", "n", "", "0"].map(String::from));
    guesses.extend(untyped(&PLAYER_NAMES, typed).take(1));
    guesses
}

/// The keys of a menu, or the alternatives that a question lists.
fn listed(reply: &str) -> Vec<String> {
    let mut keys = Menu::of_choices(&menu_lines(reply), question(reply)).keys_except(ELSEWHERE);
    keys.truncate(MAX_OPTIONS);
    keys
}

/// The last lines of `reply` that may be a menu. A numbered list above a board is more likely the instructions.
fn menu_lines(reply: &str) -> Vec<&str> {
    let (mut lines, mut wordless) = (Vec::new(), 0);
    for line in reply.lines().rev().filter(|line| !line.trim().is_empty()) {
        wordless = if has_words(line) { 0 } else { wordless + 1 };
        if wordless == MIN_BOARD_LINES || lines.len() == MAX_MENU_LINES {
            break;
        }
        if line.len() <= MAX_LINE_BYTES && (wordless == 0 || line.contains('/')) {
            lines.push(line);
        }
    }
    lines.reverse();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::in_a_row::{InARow, Kind};

    fn answers(reply: &str) -> Answers {
        Answers::to(reply, &["Sam".into(), "X".into()], &InARow::new(Kind::TicTacToe).rules)
    }

    #[test]
    fn a_question_gets_the_answers_that_suit_it_and_have_not_been_given() {
        assert_eq!(answers("Your name?").options, ["Kim"]);
        assert_eq!(answers("X or O?").options, ["O"]);
        assert_eq!(answers("1. Alone\n2. Together\n3. Quit\nWell?").options, ["1", "2"]);
    }

    #[test]
    fn a_list_above_a_board_is_no_menu() {
        let answers = answers("1. Take turns\n2. Make lines\n. . .\n. . .\n. . .\nYour move:");
        assert!(answers.options.is_empty() && !answers.is_a_setting);
    }
}
