//! What programs ask before a game, and the answers that are worth a try.

use super::layout::LONGEST_LINE;
use crate::games::in_a_row::notation::wording::{has_words, shape};
use crate::games::in_a_row::rules::Rules;
use crate::grade::dialogue::prompts::{self, Menu, Vocabulary, Words};
use crate::grade::games::unported::question;
use crate::text::pattern;

const NAMES: [&str; 4] = ["Sam", "Kim", "Lee", "Pat"];
const MOST_OPTIONS: usize = 4;
/// A menu is looked for in this many lines.
const MENU_LINES: usize = 12;

const OF_A_MOVE: Vocabulary = &[
    "position*",
    "row",
    "col",
    "column",
    "cell",
    "move",
    "spot",
    "square",
    "coord*",
    "slot",
    "box",
    "place",
];
const OF_A_NAME: Vocabulary = &[
    "name*", "nickname", "nom", "nome", "nombre", "naam", "namn", "navn", "nama", "imi*", "isim",
    "имя", "이름*",
];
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
/// What a menu offers besides a game.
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

/// Only pauses are known by their words. The rest is learnt by trying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Pause,
    Other,
}

impl prompts::Topic for Topic {
    const PAUSE: Self = Self::Pause;
    const UNKNOWN: Self = Self::Other;
    const NAMED: &'static [(&'static str, Self)] = &[];

    fn of(words: &Words<'_>) -> Self {
        if words.is_surely_a_pause(&[OF_A_MOVE, OF_A_NAME]) { Self::Pause } else { Self::Other }
    }
}

/// The shape of the last line that has words, apart from boards.
pub fn prompt_among(text: &[&str]) -> String {
    let last = text.iter().rfind(|line| has_words(line));
    last.map_or(String::new(), |line| shape(line))
}

/// The answers to a question that may come before a game.
pub struct Answers {
    /// Whether its wording says that it asks for no move.
    pub is_a_setting: bool,
    /// Whether it may well be asked twice, as for a name.
    pub is_for_each_player: bool,
    /// Those that it lists, each of which may lead to another kind of game.
    pub options: Vec<String>,
    /// For when those fail.
    pub guesses: Vec<String>,
}

impl Answers {
    /// `typed` are the earlier answers, and `rules` give a board's size and a line's length.
    pub fn to(reply: &str, typed: &[String], rules: &Rules) -> Self {
        let asked = question(reply);
        let words = Words::of(asked);
        let is_fresh = |answer: &String| !typed.contains(answer);
        let fresh =
            |all: &[&str]| Vec::from_iter(all.iter().map(|&it| it.to_owned()).filter(is_fresh));
        let size = rules.width;
        let numbers = [rules.line, size].map(|number| number.to_string());
        let names_both = pattern!(r"(?i)\bx\b.{1,12}\b[o0]\b|\b[o0]\b.{1,12}\bx\b").is_match(asked);
        let mut options = listed(reply);
        let is_a_menu = options.len() > 1 && options.iter().any(|key| key.parse::<u8>().is_ok());
        let mut is_a_setting = !words.has(OF_A_MOVE);
        let is_for_each_player = words.has(OF_A_NAME) || asked.contains('名');
        if is_for_each_player {
            options = Vec::from_iter(fresh(&NAMES).into_iter().take(1));
        } else if words.has(OF_A_SIZE) && !pattern!(r"\d[).]").is_match(reply) {
            options = vec![size.to_string()];
        } else if (names_both || words.has(OF_A_MARK))
            && !is_a_menu
            && !pattern!(r"(?i)\b(y|yes)\W+(or )?(n|no)\b").is_match(asked)
        {
            let is_lower_case = pattern!(r"\bx\b").is_match(asked);
            options = fresh(if is_lower_case { &["x", "o"] } else { &["X", "O"] });
        } else if words.is_yes_or_no() && !is_a_menu {
            (options, is_a_setting) = (<[String; 2]>::from(words.yes_and_no()).into(), true);
        } else {
            is_a_setting &= options.len() > 1 || words.has(OF_A_SETTING);
        }
        // Two players must not get one name, so what has been typed comes last.
        let mut guesses = Vec::from_iter(["1", "2"].map(String::from).into_iter().chain(numbers));
        // A menu refuses a large board's size at once, but a board of one cell is a long dead end.
        guesses.rotate_left(if size > 4 { 2 } else { 0 });
        guesses.sort_by_key(|guess| !is_fresh(guess));
        guesses.extend(fresh(&["X", "O", "x", "o"]));
        guesses
            .extend(["y", "yes", "Y", "Yes", "s", "n", "no", "", "start", "0"].map(String::from));
        guesses.retain(|guess| !options.contains(guess));
        Self { is_a_setting, is_for_each_player, options, guesses }
    }
}

/// The keys of a menu, or the alternatives that a question lists.
fn listed(reply: &str) -> Vec<String> {
    // A numbered list above a board is more likely the instructions.
    let mut drawn = 0;
    let is_below_any_board = |line: &&str| {
        drawn = if has_words(line) { 0 } else { drawn + 1 };
        drawn < 3
    };
    let lines = reply.lines().rev().filter(|line| !line.trim().is_empty());
    let lines = lines
        .take_while(is_below_any_board)
        .filter(|line| line.len() <= LONGEST_LINE && (has_words(line) || line.contains('/')));
    let mut lines: Vec<&str> = lines.take(MENU_LINES).collect();
    lines.reverse();
    let mut options = Menu::of_choices(&lines, question(reply)).keys_except(ELSEWHERE);
    options.truncate(MOST_OPTIONS);
    options
}
