//! Cuts a save into values, whatever stands between them.

use crate::games::draughts::dame::setup::Number;
use crate::games::draughts::rules::Side;
use crate::text::{self, pattern};

/// A word of a save.
#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    /// What should be a number.
    Value(&'a str),
    /// A side's letter with the words around it: the turn, or the label of that side's numbers.
    Side(Side, &'a str),
}

impl<'a> Token<'a> {
    #[inline]
    pub fn source(self) -> &'a str {
        match self {
            Self::Value(source) | Self::Side(_, source) => source,
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::Side(side, _) => Some(side),
            Self::Value(_) => None,
        }
    }

    #[inline]
    pub fn number(self) -> Option<Number<'a>> {
        Number::parse(self.source())
    }

    /// Its number, with `True` and `False` as 1 and 0.
    pub fn flag(self) -> Option<Number<'a>> {
        let source = self.source();
        let truth = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(source));
        self.number().or(truth.map(|value| Number { value: value as i64, source }))
    }

    /// Whether it is `Player A` or the like, which says nothing of the turn when it stands on top.
    pub fn is_a_label(self) -> bool {
        pattern!(r"(?i-u)^(player|side)\s*[ab]$|piece").is_match(self.source())
    }
}

fn is_separator(c: char) -> bool {
    text::is_space(c)
        || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | ':' | '=' | '#')
}

/// The words of a save that are still to be read.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// What stands between the numbers, if it is none of the usual separators. Otherwise empty.
    separator: &'a str,
}

/// The values and sides of `text`, without comments.
#[inline]
pub fn of(text: &str) -> Tokens<'_> {
    let separator = match text.as_bytes() {
        [b'0'..=b'9', b'\n', ..] | [b'0'..=b'9', b'0'..=b'9', b'\n', ..] => None,
        _ => own_separator(text),
    };
    Tokens { rest: text, separator: separator.unwrap_or_default() }
}

/// What parts a's three counters, such as `|` or a literal `\n`, if it parts the next numbers too.
fn own_separator(text: &str) -> Option<&str> {
    let top = &text[..text.floor_char_boundary(100)];
    let counters = pattern!(r"[0-9]+([^0-9]{1,8})[0-9]+([^0-9]{1,8})[0-9]").captures(top)?;
    if counters[1] != counters[2] {
        return None;
    }
    let separator = counters.get(1)?.as_str().trim_matches(is_separator);
    let tokens = Tokens { rest: text, separator };
    let values = tokens.filter(|token| token.side().is_none()).take(12);
    let numbers: Vec<Number<'_>> = values.map(Token::flag).collect::<Option<_>>()?;
    // Numbers that are run together have only the signs of `-1` between them, and no spare 0 comes third.
    let has_its_spare = numbers.get(2).is_some_and(|spare| spare.value == 0 || separator != "-");
    // With a point it may be `8.0`, a number a line.
    let is_a_fraction = separator == "."
        && text.lines().all(|line| line.matches('.').count() < 2 || line.contains([',', ' ']));
    (!separator.is_empty() && !is_a_fraction && has_its_spare).then_some(separator)
}

impl<'a> Tokens<'a> {
    /// The shortcut for a line that is one or two digits, or -1, as nearly every line is.
    #[inline(always)]
    pub fn plain_line(&mut self) -> Option<Number<'a>> {
        let digit = |byte: u8| i64::from(byte - b'0');
        let (value, length) = match *self.rest.as_bytes() {
            [units @ b'0'..=b'9', b'\n', ..] => (digit(units), 1),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9', b'\n', ..] => {
                (10 * digit(tens) + digit(units), 2)
            }
            [b'-', b'1', b'\n', ..] => (-1, 2),
            _ => return None,
        };
        let source = &self.rest[..length];
        self.rest = &self.rest[length + 1..];
        Some(Number { value, source })
    }

    /// The shortcut for a last line that is only a side's letter.
    #[inline]
    pub fn plain_side(&self) -> Option<Side> {
        Side::parse(self.rest.strip_suffix('\n')?)
    }

    fn word(&mut self) -> Option<&'a str> {
        let own = Some(self.separator).filter(|separator| !separator.is_empty());
        loop {
            self.rest = self.rest.trim_start_matches(|c| c != '#' && is_separator(c));
            // With `-` between the numbers, a second one is a sign.
            match own.filter(|own| *own != "-").and_then(|own| self.rest.strip_prefix(own)) {
                Some(rest) => self.rest = rest,
                None if self.rest.starts_with('#') => self.rest = text::split_line(self.rest).1,
                None => break,
            }
        }
        let ends_it = |&(at, c): &(usize, char)| {
            is_separator(c) || own.is_some_and(|own| at > 0 && self.rest[at..].starts_with(own))
        };
        let length = self.rest.char_indices().find(ends_it).map_or(self.rest.len(), |(at, _)| at);
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest.strip_prefix(own.unwrap_or("\n")).unwrap_or(rest);
        (!word.is_empty()).then_some(word)
    }

    /// A side in words, such as `b`, `Next player: b`, `"player_a"` or `It is b's turn`.
    fn side(&self, whole: &'a str, first: &'a str) -> Option<(Token<'a>, Self)> {
        const MAX_WORDS: usize = 5;
        let filler = pattern!(
            r"(?i-u)^(next|current|active|player|side|pieces?|turn|to|move|play|go|whose|it|is|s|of|_)+$"
        );
        let letter = pattern!(
            r"(?i-u)^(?:next|player|side|pieces?|turn|_)*([ab])(?:player|side|pieces?|_)*$"
        );
        let (mut ahead, mut word) = (self.clone(), first);
        for _ in 0..MAX_WORDS {
            if filler.is_match(word) {
                word = ahead.word()?;
            }
        }
        let side = Side::parse(letter.captures(word)?.get(1)?.as_str())?;
        for _ in 0..MAX_WORDS {
            let mut further = ahead.clone();
            let is_on_its_line = |next: &&str| !text::through(whole, word, next).contains('\n');
            match further.word().filter(is_on_its_line).filter(|next| filler.is_match(next)) {
                Some(next) => (ahead, word) = (further, next),
                None => break,
            }
        }
        Some((Token::Side(side, text::through(whole, first, word)), ahead))
    }

    fn any_token(&mut self) -> Option<Token<'a>> {
        let whole = self.rest;
        let word = self.word()?;
        if word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
            && let Some((side, rest)) = self.side(whole, word)
        {
            *self = rest;
            return Some(side);
        }
        Some(Token::Value(word))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        match self.plain_line() {
            Some(number) => Some(Token::Value(number.source)),
            None => self.any_token(),
        }
    }
}
