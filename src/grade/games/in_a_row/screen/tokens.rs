//! Cuts a line of output into the tokens that may be cells.

use super::MAX_LINE_BYTES;

const TAB_WIDTH: usize = 8;
const SEPARATORS: [char; 5] = ['|', '│', '║', '┃', ','];

/// How a line is cut into tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// For cells that keep their width.
    Characters,
    /// For lists, and cells that hold words, long numbers or nothing.
    Fields,
}

/// A character or a field, of which the first bytes are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token([u8; 8]);

pub const BLANK: Token = Token([0; 8]);

impl Token {
    fn of(text: &str) -> Self {
        let (text, mut token) = (text.trim(), BLANK);
        let length = text.floor_char_boundary(token.0.len());
        token.0[..length].copy_from_slice(&text.as_bytes()[..length]);
        token
    }

    fn of_field(field: &str) -> Self {
        Self::of(field.trim().trim_matches(['\'', '"']))
    }

    pub fn is_a_number(&self) -> bool {
        self.text().parse::<u8>().is_ok()
    }

    pub fn is_a_word(&self) -> bool {
        self.text().starts_with(char::is_alphabetic)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.0).map_or("", |text| text.trim_end_matches('\0'))
    }
}

/// A line of output as tokens. Beyond its end it is [`BLANK`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tokens(Vec<Token>);

impl Tokens {
    pub fn of(line: &str, cut: Cut) -> Self {
        let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        // These only select a symbol's style, or frame the last move.
        let line = line.replace(['\u{fe0f}', '\u{20e3}'], "");
        let line = expand_tabs(&line.replace(['(', ')', '[', ']', '\0'], " "));
        let mut tokens: Vec<Token> = match cut {
            Cut::Characters => line.split_inclusive(|_| true).map(Token::of).collect(),
            Cut::Fields if line.contains(SEPARATORS) => {
                line.split(SEPARATORS).map(Token::of_field).collect()
            }
            Cut::Fields => line.split_whitespace().map(Token::of_field).collect(),
        };
        while tokens.pop_if(|last| *last == BLANK).is_some() {}
        Self(tokens)
    }

    pub fn at(&self, place: usize) -> Token {
        self.0.get(place).copied().unwrap_or(BLANK)
    }

    pub fn set(&mut self, place: usize, token: Token) {
        if self.0.len() <= place {
            self.0.resize(place + 1, BLANK);
        }
        self.0[place] = token;
    }

    pub fn iter(&self) -> impl Iterator<Item = Token> {
        self.0.iter().copied()
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    pub fn is_blank(&self) -> bool {
        self.iter().all(|token| token == BLANK)
    }

    /// The places at which the two differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        (0..self.0.len().max(other.0.len())).filter(|&place| self.at(place) != other.at(place))
    }
}

fn expand_tabs(line: &str) -> String {
    let expanded = line.split('\t').map(String::from).reduce(|left, part| {
        let stop = (left.chars().count() / TAB_WIDTH + 1) * TAB_WIDTH;
        format!("{left:stop$}{part}")
    });
    expanded.unwrap_or_default()
}
