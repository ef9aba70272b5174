//! From one SGF game to a record.

use super::setup::Stones;
use super::tokens::{self, Token, Tokens};
use super::{MARKUP, TAG_PROPERTY, notes};
use crate::diagnostic::{Diagnostic, Severity, codes};
use crate::games::in_a_row::codes::{BAD_SGF, GAME_ASSUMED};
use crate::games::in_a_row::notation::options;
use crate::games::in_a_row::rules::{Side, Style};
use crate::games::in_a_row::{GOMOKU, Kind};
use crate::model::{
    Claim, Context, Field, MAX_MOVES, MoveNote, Moves, Record, RecordStart, Verdict,
};
use crate::read::{aside, title};
use crate::referee;
use crate::text::{self, phrase::quote};

const MAX_DEPTH: usize = 10_000;
/// Renju's opening rules, by which its records often name their rules.
const RENJU_OPENINGS: [&str; 7] =
    ["rif", "yamaguchi", "soosorv", "soosõrv", "taraguchi", "tarannikov", "sakata"];

/// What the main line says.
#[derive(Default)]
struct MainLine<'a> {
    record: Record<'a>,
    moves: Vec<Field<'a>>,
    stones: Stones<'a>,
    /// The side that `PL` names, or else that makes the first move.
    next: Option<Side>,
    turn_source: Option<&'a str>,
    game: Option<&'a str>,
    size: Option<&'a str>,
    style: Option<Style>,
}

pub fn read(text: &str, context: &mut Context<'_>) -> Verdict {
    let Some(start) = tokens::first_game(text) else {
        let fault = BAD_SGF.says("no game begins here").at(text::trim(text));
        return Verdict::refused(Some(&GOMOKU), fault.with_help("an SGF game begins with `(;`"));
    };
    let mut line =
        MainLine { moves: Vec::with_capacity((text.len() / 6).min(256)), ..MainLine::default() };
    let (above, game) = text.split_at(start);
    if above.contains('[') && above.contains(';') {
        let fault = BAD_SGF.says("this has nodes, but no `(;` before them");
        line.record.diagnostics.push(fault.at(text::trim(above)));
    } else {
        let title = title::split(above, |_| false).0;
        title::note(title, &GOMOKU, &mut line.record.diagnostics);
    }
    let damage = line.walk(game).err();
    if let Some(limit) = damage.as_ref().filter(|fault| fault.is(&codes::LIMIT_EXCEEDED)) {
        return Verdict::refused(Some(&GOMOKU), limit.clone());
    }
    if context.settings.keeps_notes {
        line.record.notes = notes::read(game);
        let is_closing_words = |found: &&Diagnostic| found.severity() < Severity::Error;
        if let Some(words) =
            damage.as_ref().filter(is_closing_words).and_then(|found| found.slice_of(game))
        {
            (line.record.notes).add(usize::MAX, MoveNote::COMMENT, text::from(game, words));
        }
    }
    let tags = std::mem::take(&mut line.record.tags);
    let is_gomoku_asked = context.settings.game.is_some_and(|game| game.is(&GOMOKU));
    let mut verdict = match line.into_record(is_gomoku_asked, &game[..1]) {
        Ok(record) => referee::judge(record, context),
        Err(fault) => {
            let entry = (!fault.is(&codes::UNSUPPORTED_GAME)).then_some(&GOMOKU);
            Verdict::refused(entry, fault)
        }
    };
    verdict.tags = tags;
    if let Some(damage) = damage {
        verdict.diagnostics.push(damage);
    }
    verdict
}

/// The claim in a value of `RE`.
pub fn claim_of(result: &str) -> Option<Claim> {
    let result = text::trim(result).to_ascii_lowercase();
    let (winner, margin) = result.split_once('+').unwrap_or((&result, ""));
    match (winner.trim(), margin.trim()) {
        // Some servers write a drawn game as `W+Draw`.
        ("0" | "draw" | "jigo", _) | (_, "draw" | "jigo") => Some(Claim::Draw),
        ("b" | "black", _) => Some(Claim::Win(0)),
        ("w" | "white", _) => Some(Claim::Win(1)),
        _ => None,
    }
}

/// The value of `RE` that says `claim` and no more.
pub fn plain_result(claim: Claim) -> Option<&'static str> {
    match claim {
        Claim::Win(side) => Some(["B+", "W+"][side]),
        Claim::Draw => Some("0"),
        Claim::Solved | Claim::Unfinished => None,
    }
}

fn style_of(rules: &str) -> Option<Style> {
    match rules {
        "0" => Some(Style::Freestyle),
        "1" => Some(Style::Standard),
        "4" => Some(Style::Renju),
        name => {
            let mut words = name.split(|c: char| !c.is_alphabetic());
            words.find_map(|word| {
                options::style_called(word)
                    .or(text::is_among(word, &RENJU_OPENINGS).then_some(Style::Renju))
            })
        }
    }
}

impl<'a> MainLine<'a> {
    /// Goes through the game's tree. The main line takes the first branch each time, so it ends at the first `)`.
    fn walk(&mut self, game: &'a str) -> Result<(), Diagnostic> {
        let (mut depth, mut nodes, mut is_main) = (0, 0, true);
        let mut name = None;
        let mut tokens = Tokens::new(game);
        loop {
            while is_main
                && self.next.is_some()
                && self.moves.len() < MAX_MOVES
                && let Some(written) = tokens.plain_move()
            {
                self.moves.push(Field::verbatim(written));
                (nodes, name) = (nodes + 1, Some(&written[..1]));
            }
            let Some((token, source)) = tokens.next() else {
                break;
            };
            match (token, name) {
                (Token::Open, _) if depth == MAX_DEPTH => {
                    let message = "the game's variations are nested more than 10,000 deep";
                    return Err(codes::LIMIT_EXCEEDED.says(message).at(source));
                }
                (Token::Open, _) => (depth, name) = (depth + 1, None),
                (Token::Close, _) if depth == 1 => {
                    return after_the_game(text::after(game, source));
                }
                (Token::Close, _) => (depth, name, is_main) = (depth - 1, None, false),
                (Token::Node, _) => (nodes, name) = (nodes + 1, None),
                (Token::Name, _) => name = Some(source),
                (Token::Value, Some(name)) if is_main => {
                    self.take(name, source, text::from(game, name), nodes == 1)?;
                }
                (Token::Value, Some(_)) => {}
                (Token::Unclosed, _) => {
                    let fault = BAD_SGF.says("this `[` is never closed").at(&source[..1]);
                    return Err(
                        fault.with_help("add the `]`; if the file stops here, it was cut short")
                    );
                }
                (Token::Value, None) | (Token::Stray, _) => {
                    let fault = BAD_SGF.says(format!("{} is no part of a property", quote(source)));
                    let help = "a move is written `;B[hh]`, and a `]` inside a comment `\\]`";
                    return Err(fault.at(source).with_help(help));
                }
            }
        }
        let fault = BAD_SGF.says("the game's `(` is never closed").at(&game[..1]);
        Err(fault
            .with_help("add `)` after the last move; if the file stops here, it was cut short"))
    }

    /// Takes one value of a property, which stands at the front of `onward`.
    fn take(
        &mut self,
        name: &'a str,
        value: &'a str,
        onward: &'a str,
        is_root: bool,
    ) -> Result<(), Diagnostic> {
        let property = tokens::property(name);
        let trimmed = text::trim(value);
        match &*property {
            "B" | "W" if self.moves.len() > MAX_MOVES => {}
            side @ ("B" | "W") => {
                self.next.get_or_insert(Side::BOTH[usize::from(side == "W")]);
                // A move that stands in the text as `B[hh]` needs no string of its own.
                let is_adjacent = name == side && text::offset_in(onward, value) == Some(2);
                self.moves.push(match onward.get(..value.len() + 3) {
                    Some(plain) if is_adjacent && plain.ends_with(']') => Field::verbatim(plain),
                    _ => Field::made(format!("{side}[{trimmed}]"), value),
                });
            }
            "AB" | "AW" | "AE" if !self.moves.is_empty() => {
                let fault = BAD_SGF.says("stones are set up after the first move, so the game cannot be followed from here");
                return Err(fault.at(name).with_help("make the later position a game of its own"));
            }
            "AB" => self.stones.set(value, Some(Side::First))?,
            "AW" => self.stones.set(value, Some(Side::Second))?,
            "AE" => self.stones.set(value, None)?,
            "PL" if self.moves.is_empty() => {
                let is_white = trimmed.starts_with(['W', 'w', '2']);
                (self.next, self.turn_source) =
                    (Some(Side::BOTH[usize::from(is_white)]), Some(value));
            }
            "GM" => self.game = Some(trimmed),
            "SZ" => self.size = Some(trimmed),
            "RU" => self.take_rules(trimmed),
            "RE" => self.take_result(trimmed),
            "FF" | "CA" => {}
            // Editors write a blank for each field that was not filled in.
            _ if trimmed.is_empty() => {}
            _ if !is_root => {
                if tokens::is_point(trimmed) && !MARKUP.contains(&name) {
                    let doubt = aside::unread(trimmed, &format!("the property {}", quote(name)));
                    self.record.diagnostics.push(doubt.with_help("a move is `B[hh]` or `W[hh]`"));
                }
            }
            other => {
                let pair = if other == TAG_PROPERTY { tokens::split_pair(value) } else { None };
                let (key, value) = pair.unwrap_or((other, trimmed));
                self.record.tags.insert(&tokens::unescape(key), &tokens::unescape(value));
            }
        }
        Ok(())
    }

    fn take_rules(&mut self, rules: &'a str) {
        self.style = style_of(rules);
        let is_unknown = self.style.is_none() && !rules.is_empty();
        // `Yamaguchi` says more than `renju` does.
        let says_more = rules.len() > 1 && options::style_called(rules).is_none();
        if says_more || is_unknown {
            self.record.tags.insert("RU", &tokens::unescape(rules));
        }
        if is_unknown {
            let doubt = codes::BAD_RULES
                .says(format!("{} names no known rules, so `freestyle` is assumed", quote(rules)))
                .with_help(
                    "`RU` can be freestyle, standard or renju (0, 1 or 4); `--rules` overrides it",
                );
            self.record.diagnostics.push(doubt.at(rules).with_severity(Severity::Warning));
        }
    }

    fn take_result(&mut self, result: &'a str) {
        let claim = claim_of(result);
        self.record.result = claim.map(|claim| Field::made(claim.name(GOMOKU.sides), result));
        // `B+Resign` says more than the claim does.
        if claim.and_then(plain_result) != Some(result) && !result.is_empty() {
            self.record.tags.insert("RE", &tokens::unescape(result));
        }
    }

    fn into_record(
        mut self,
        is_gomoku_asked: bool,
        opening: &'a str,
    ) -> Result<Record<'a>, Diagnostic> {
        let usual = Kind::Gomoku.usual_rules();
        let usual_size = Some((usual.width, usual.height));
        let size = self.size.map_or(usual_size, options::parse_size);
        let may_be_gomoku = is_gomoku_asked || size == usual_size;
        match self.game {
            Some("4") => {}
            None if may_be_gomoku => {}
            Some(number @ ("1" | "5")) if may_be_gomoku => {
                let message = format!(
                    "`GM[{number}]` is another game's number; the record is read as gomoku"
                );
                self.record.diagnostics.push(GAME_ASSUMED.says(message).at(number));
            }
            _ => return Err(other_game(self.game, opening)),
        }
        let size_source = self.size.unwrap_or(opening);
        let (width, height) = size.ok_or_else(|| {
            let message = format!("{} is not a board size from 3 to 26", quote(size_source));
            BAD_SGF.says(message).at(size_source)
        })?;
        let style = options::style_name(self.style.unwrap_or(usual.style));
        let rules = format!("{style},{}", options::spell_size(width, height));
        let white_begins = if self.next == Some(Side::Second) { self.turn_source } else { None };
        if let Some(source) = self.stones.source().or(white_begins) {
            let position = self.stones.position(width, height, self.next)?;
            self.record.start = RecordStart::Position(Field::made(position, source));
        }
        Ok(Record {
            rules: Some(Field::made(rules, size_source)),
            moves: Moves::List(self.moves),
            allows_resigning: true,
            ..self.record
        })
    }
}

fn other_game(number: Option<&str>, opening: &str) -> Diagnostic {
    let message = match number {
        Some(number) => format!("this is game {} of SGF, and gomoku is `GM[4]`", quote(number)),
        None => "without `GM[4]` or a board of 15 by 15, this is a game of Go".to_owned(),
    };
    let fault = codes::UNSUPPORTED_GAME.says(message).at(number.unwrap_or(opening));
    match number {
        None | Some("1" | "5") => {
            fault.with_help("if it is gomoku all the same, give `--game gomoku`")
        }
        Some(_) => fault,
    }
}

/// Words after a game are harmless, but properties there have lost their game.
fn after_the_game(rest: &str) -> Result<(), Diagnostic> {
    let Some(first) = text::content_lines(rest).next() else {
        return Ok(());
    };
    Err(if rest.contains('[') {
        BAD_SGF
            .says("this stands outside any game")
            .at(first)
            .with_help("look for a `)` too many before it, or a missing `(;`")
    } else if let Some(fault) = aside::move_in_remark(rest, "the text after the game", &GOMOKU) {
        fault
    } else {
        BAD_SGF.says("the text after the game is ignored").at(first).with_severity(Severity::Note)
    })
}
