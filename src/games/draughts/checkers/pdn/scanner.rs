//! Cuts PDN into the tokens of its main line and, if they are wanted, its comments, marks and variations.

use super::tag::{self, Extent};
use crate::games::draughts::checkers::letters;
use crate::games::draughts::checkers::notation::{self, LAST_SQUARE};
use crate::read::title;
use crate::text;

/// Draws that would otherwise be read as several tokens.
const LONG_DRAWS: [&str; 8] =
    ["1/2 - 1/2", "1/2 – 1/2", "0.5-0.5", "0.5 - 0.5", "0.5–0.5", "0,5-0,5", "0,5 - 0,5", "½ - ½"];
const MAX_NESTING: usize = 10_000;
/// A comment may quote a tag. If it does not end this soon after, the tag begins the next game.
const MAX_BYTES_AFTER_QUOTED_TAG: usize = 16 << 10;

/// What a piece of PDN is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Tag,
    BrokenTag,
    /// `12.`, `12)`, `12…`, `12 .`, or a bare `12` before a move.
    Number,
    Move,
    /// A move with a square above 32.
    LargeMove,
    /// A move such as `c3-d4`.
    LetteredMove,
    /// With its braces, or the sign that begins it.
    Comment,
    Mark,
    /// With its brackets. Under [`Detail::Inside`], only the opening one.
    Variation,
    Result,
    /// Anything else among the moves.
    Word,
    /// The rest of a line of words before a game or after its result.
    Prose,
    UnclosedComment,
    UnclosedVariation,
    /// The bracket of a variation that is nested beyond the limit.
    TooDeep,
    /// `}`, `)` or `]`.
    Unopened,
}

/// A piece of PDN.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

/// Which tokens are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    MainLine,
    Notes,
    /// Those inside variations too.
    Inside,
}

/// The tokens of PDN text.
pub struct PdnScanner<'a> {
    text: &'a str,
    at: usize,
    detail: Detail,
    /// Where the last move ended.
    move_end: usize,
    is_between_games: bool,
    /// A decision was made at the end of the text, and more text could change it.
    is_starved: bool,
    /// A comment or a variation has been passed over.
    pub has_annotations: bool,
}

/// Whether only space stands before `at` on its line.
pub fn begins_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(|c| c != '\n' && text::is_space(c));
    before.is_empty() || before.ends_with('\n')
}

fn begins_with_word(text: &str) -> bool {
    text.trim_start_matches(|c| c != '\n' && text::is_space(c)).starts_with(char::is_alphabetic)
}

/// Whether the second of `four` bytes is no part of a move or its number, or may begin a result.
#[inline(always)]
fn ends_plain_moves(four: &[u8]) -> bool {
    let [before, byte, after, later] = [four[0], four[1], four[2], four[3]];
    let is_digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
    let is_gap = |byte: u8| (byte == b' ') | (byte == b'\n') | (byte == b'.');
    let is_part = is_digit(byte) | is_gap(byte) | (byte == b'-') | (byte == b'x');
    let is_score = is_gap(before) & (byte.wrapping_sub(b'0') < 3) & !is_digit(after);
    let is_step = (after == b'-') & (later.wrapping_sub(b'5') < 5);
    let goes_on = (byte != b'0') & ((after == b'.') | (after == b'x') | is_step);
    !is_part | (is_score & !goes_on)
}

/// A result as [`Claim::parse`](crate::model::Claim::parse) reads it. Some files give two points for a win.
pub fn result(written: &str) -> Option<&'static str> {
    match written {
        "1-0" | "2-0" | "1 - 0" | "1–0" => Some("1-0"),
        "0-1" | "0-2" | "0 - 1" | "0–1" => Some("0-1"),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "1-1" | "1 - 1" | "1/2" => Some("draw"),
        "*" | "0-0" => Some("*"),
        _ => LONG_DRAWS.contains(&written).then_some("draw"),
    }
}

impl<'a> PdnScanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::with_detail(text, Detail::MainLine)
    }

    pub fn with_detail(text: &'a str, detail: Detail) -> Self {
        Self {
            text,
            at: 0,
            detail,
            move_end: usize::MAX,
            is_between_games: detail != Detail::Inside,
            is_starved: false,
            has_annotations: false,
        }
    }

    /// Whether the tokens so far would be the same if the text went on.
    pub fn is_certain(&self) -> bool {
        !self.is_starved && self.at + tag::MAX_OPENER_BYTES < self.text.len()
    }

    /// After a move, passes over more moves and their numbers, up to any that could be a result.
    /// It is for cutting, which needs no moves.
    pub fn skip_plain_moves(&mut self) {
        const BLOCK: usize = 32;
        let bytes = &self.text.as_bytes()[self.at..];
        let mut plain = 0;
        while plain + 3 < bytes.len() {
            // Without a branch, the bytes of a block are tested side by side.
            let block = &bytes[plain..bytes.len().min(plain + BLOCK + 3)];
            if (block.windows(4)).fold(false, |found, four| found | ends_plain_moves(four)) {
                break;
            }
            plain += block.len() - 3;
        }
        let last_space = bytes[..plain].iter().rposition(u8::is_ascii_whitespace);
        // The first byte is the only one that was not tested.
        if let Some(last_space) = last_space
            && bytes[0].is_ascii_whitespace()
        {
            self.at += last_space;
        }
    }

    /// After a move, takes the next if it is a plain hop, as most are, with its number if it has one.
    #[inline(always)]
    pub fn plain_move(&mut self) -> Option<(Option<&'a str>, &'a str)> {
        let bytes = &self.text.as_bytes()[self.at..];
        let (number_end, start) = match bytes.first_chunk()? {
            [b' ' | b'\n', b'1'..=b'9', b'0'..=b'9', b'.', next] => {
                (4, 4 + usize::from(*next == b' '))
            }
            [b' ' | b'\n', b'1'..=b'9', b'.', next, _] => (3, 3 + usize::from(*next == b' ')),
            [b' ' | b'\n', ..] => (1, 1),
            _ => return None,
        };
        let ([from, to], length, [b'\n', _] | [b' ', b'0'..=b'9']) =
            notation::scan_hop(&bytes[start..])?
        else {
            return None;
        };
        // Smaller numbers may be a result, such as `2-0`, and larger ones are no squares.
        if !(3..=LAST_SQUARE).contains(&from.max(to)) {
            return None;
        }
        let at = self.at;
        self.at += start + length;
        let number = (number_end > 1).then(|| &self.text[at + 1..at + number_end]);
        Some((number, &self.text[at + start..self.at]))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline(always)]
    fn take(&mut self, kind: TokenKind, length: usize) -> Token<'a> {
        let text = &self.text[self.at..self.at + length];
        self.at += length;
        match kind {
            TokenKind::Result => self.is_between_games = self.detail != Detail::Inside,
            TokenKind::Tag
            | TokenKind::BrokenTag
            | TokenKind::Number
            | TokenKind::Move
            | TokenKind::LargeMove => {
                self.is_between_games = false;
            }
            _ => {}
        }
        Token { kind, text }
    }

    /// Moves past one byte, and those after it that are `is_part`.
    fn skip_mark(&mut self, is_part: impl Fn(u8) -> bool) -> TokenKind {
        self.at += 1 + self.rest()[1..].bytes().take_while(|b| is_part(*b)).count();
        TokenKind::Mark
    }

    fn skip_line(&mut self) -> TokenKind {
        self.at += text::split_line(self.rest()).0.len();
        TokenKind::Comment
    }

    fn is_at_a_date(&self) -> bool {
        let rest = self.rest();
        title::is_date(&rest[..rest.floor_char_boundary("05.03.2024 ".len())])
    }

    /// A move, its number or a result.
    fn numeric(&mut self) -> Token<'a> {
        let bytes = &self.text.as_bytes()[self.at..];
        let mut highest = 0;
        if let Some(length) = notation::scan(bytes, |number| highest = highest.max(number)) {
            let kind = match highest {
                0..=2 if result(&self.rest()[..length]).is_some() => TokenKind::Result,
                0..=LAST_SQUARE => TokenKind::Move,
                _ => TokenKind::LargeMove,
            };
            if kind != TokenKind::Result {
                self.move_end = self.at + length;
            }
            return self.take(kind, length);
        }
        let digits = bytes.iter().take_while(|b| b.is_ascii_digit()).count();
        match bytes.get(digits) {
            Some(b'.' | b')') if !bytes.starts_with(b"0.5") => {
                self.take(TokenKind::Number, digits + 1)
            }
            Some(b' ') if digits <= 3 && notation::scan(&bytes[digits + 1..], drop).is_some() => {
                self.take(TokenKind::Number, digits)
            }
            _ if self.rest()[digits..].trim_start_matches(' ').starts_with(['.', '…'])
                && !bytes.starts_with(b"0.5") =>
            {
                self.take(TokenKind::Number, digits)
            }
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Token<'a> {
        let rest = self.rest();
        if let Some(draw) = LONG_DRAWS.iter().find(|draw| rest.starts_with(**draw)) {
            return self.take(TokenKind::Result, draw.len());
        }
        if !self.is_between_games
            && let Some(length) = letters::scan(rest.as_bytes(), letters::USUAL_BOTTOM, drop)
        {
            self.move_end = self.at + length;
            return self.take(TokenKind::LetteredMove, length);
        }
        let is_delimiter = |c| text::is_space(c) || matches!(c, '{' | '}' | '(' | ')' | '[');
        let mut ends = rest.char_indices().skip(1).filter(|(_, c)| is_delimiter(*c));
        let word = &rest[..ends.next().map_or(rest.len(), |(end, _)| end)];
        if result(word).is_some() {
            return self.take(TokenKind::Result, word.len());
        }
        let is_mistyped_move =
            word.contains(['-', 'x']) && !title::is_title(word, notation::resembles);
        if !self.is_between_games || is_mistyped_move {
            return self.take(TokenKind::Word, word.len());
        }
        let mut stops = memchr::memchr3_iter(b'\n', b'[', b'{', rest.as_bytes());
        let end = stops.find(|&at| {
            at > 0 && (rest.as_bytes()[at] != b'[' || tag::opener(&rest[at..]).is_some())
        });
        self.take(TokenKind::Prose, end.unwrap_or(rest.len()))
    }

    fn tag(&mut self) -> Token<'a> {
        let rest = self.rest();
        let Some((_, value)) = tag::opener(rest) else {
            if !begins_line(self.text, self.at) || !rest[1..].starts_with(char::is_alphabetic) {
                return self.word();
            }
            let line = text::split_line(rest).0;
            return self.take(TokenKind::BrokenTag, line.find(']').map_or(line.len(), |at| at + 1));
        };
        match tag::extent(rest, value) {
            Extent::Closed(length) => self.take(TokenKind::Tag, length),
            Extent::Open(reach) => {
                self.is_starved |= reach == rest.len();
                // Whatever half of the closing is there ends it, so that moves on its line are seen.
                let closer = rest[value..reach].find([']', '"']);
                self.take(TokenKind::BrokenTag, closer.map_or(reach, |at| value + at + 1))
            }
        }
    }

    /// Moves past a comment and returns `true`, or else stops where the next game begins.
    fn skip_comment(&mut self) -> bool {
        let rest = self.rest();
        let bytes = rest.as_bytes();
        let stop = memchr::memchr2_iter(b'}', b'[', bytes)
            .find(|&at| bytes[at] == b'}' || tag::opener(&rest[at..]).is_some())
            .unwrap_or(rest.len());
        let window = &bytes[stop..bytes.len().min(stop + MAX_BYTES_AFTER_QUOTED_TAG)];
        let brace = memchr::memchr2(b'}', b'{', window);
        self.is_starved |= brace.is_none() && window.len() < MAX_BYTES_AFTER_QUOTED_TAG;
        let close = brace.filter(|at| window[*at] == b'}');
        self.at += stop + close.map_or(0, |at| at + 1);
        close.is_some()
    }

    /// Moves past a variation and all that it holds, and returns its fault, if any.
    fn skip_variation(&mut self) -> Option<Token<'a>> {
        let (text, start) = (self.text, self.at);
        let bracket = |kind, at: usize| Token { kind, text: &text[at..=at] };
        let (mut depth, mut too_deep) = (0_usize, None);
        while let Some(&byte) = text.as_bytes().get(self.at) {
            let at = self.at;
            match byte {
                b'{' if self.skip_comment() => continue,
                b'{' => return too_deep.or(Some(bracket(TokenKind::UnclosedComment, at))),
                b'[' if tag::opener(self.rest()).is_some() => break,
                b'%' if text.as_bytes()[at - 1].is_ascii_whitespace() => {
                    self.skip_line();
                    continue;
                }
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if depth == 0 {
                return too_deep;
            }
            if depth > MAX_NESTING && too_deep.is_none() {
                too_deep = Some(bracket(TokenKind::TooDeep, at));
            }
        }
        too_deep.or(Some(bracket(TokenKind::UnclosedVariation, start)))
    }

    /// Takes one step over anything but a number or plain space.
    #[inline(never)]
    fn other(&mut self, byte: u8) -> Option<Token<'a>> {
        let rest = self.rest();
        let start = self.at;
        let kind = match byte {
            b'[' => return Some(self.tag()),
            b'(' if self.detail == Detail::Inside => {
                return Some(self.take(TokenKind::Variation, 1));
            }
            b'(' => {
                self.has_annotations = true;
                if let Some(fault) = self.skip_variation() {
                    return Some(fault);
                }
                TokenKind::Variation
            }
            b'{' => {
                self.has_annotations = true;
                if !self.skip_comment() {
                    let (kind, text) = (TokenKind::UnclosedComment, &rest[..1]);
                    return Some(Token { kind, text });
                }
                TokenKind::Comment
            }
            b'}' | b')' | b']' => return Some(self.take(TokenKind::Unopened, 1)),
            // A star on a move marks it as the only good one, and does not end the game.
            b'*' if self.at == self.move_end => self.take(TokenKind::Mark, 1).kind,
            b'*' if !rest.starts_with("**") => return Some(self.take(TokenKind::Result, 1)),
            b'%' | b'#' => self.skip_line(),
            // A semicolon begins a comment, as in chess, unless it only stands between two moves.
            b';' if begins_line(self.text, self.at) || begins_with_word(&rest[1..]) => {
                self.skip_line()
            }
            // In `1. - 22-18` the dash holds the place of black's move.
            b'-' if rest[1..].starts_with(' ') => {
                self.at += 1;
                return None;
            }
            b'!' | b'?' | b'+' | b'=' => self.skip_mark(|byte| b"!?+=-/".contains(&byte)),
            b'$' => self.skip_mark(|byte| byte.is_ascii_digit()),
            _ => {
                let is_gap = |c| text::is_space(c) || matches!(c, ',' | ';' | '…');
                let Some(after) = rest.strip_prefix(is_gap) else {
                    return Some(self.word());
                };
                self.at += rest.len() - after.len();
                return None;
            }
        };
        let text = &self.text[start..self.at];
        (self.detail != Detail::MainLine).then_some(Token { kind, text })
    }
}

impl<'a> Iterator for PdnScanner<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'.' => self.at += 1,
                b'0'..=b'9' if self.is_between_games && self.is_at_a_date() => {
                    return Some(self.word());
                }
                b'0'..=b'9' => return Some(self.numeric()),
                byte => {
                    if let Some(token) = self.other(byte) {
                        return Some(token);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Runs of usual moves, with all else that may stand among them.
    fn movetext() -> impl Strategy<Value = String> {
        let others = [
            "1-0", "0-1", "1-1", "2-0", "1 - 0", "0.5-0.5", "1/2", "*", "1-5", "2x11", "3.",
            "12. ", "123.", "33-28", "9x18x25", "{a}", "!", "-", "x", ".", " ", "\n", "é",
        ];
        let run = (0..8_usize, prop::sample::select(others.to_vec()));
        let spell = |(pairs, other): (usize, &str)| " 7. 9-14 22x15".repeat(pairs) + " " + other;
        prop::collection::vec(run.prop_map(spell), 1..6).prop_map(|runs| runs.concat())
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_shortcuts_agree_with_the_tokens(text in movetext()) {
            let placed = |kind, token| (kind, text::offset_in(&text, token), token);
            let all: Vec<_> = PdnScanner::new(&text).map(|token| placed(token.kind, token.text)).collect();

            let (mut scanner, mut taken) = (PdnScanner::new(&text), Vec::new());
            while let Some(token) = scanner.next() {
                taken.push(placed(token.kind, token.text));
                while token.kind == TokenKind::Move && let Some((number, written)) = scanner.plain_move() {
                    taken.extend(number.map(|number| placed(TokenKind::Number, number)));
                    taken.push(placed(TokenKind::Move, written));
                }
            }
            prop_assert_eq!(&taken, &all);

            let (mut scanner, mut results) = (PdnScanner::new(&text), Vec::new());
            while let Some(token) = scanner.next() {
                match token.kind {
                    TokenKind::Move => scanner.skip_plain_moves(),
                    TokenKind::Result => results.push(placed(token.kind, token.text)),
                    _ => {}
                }
            }
            taken.retain(|token| token.0 == TokenKind::Result);
            prop_assert_eq!(results, taken);
        }
    }
}
