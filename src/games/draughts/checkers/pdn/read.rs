//! Reads one PDN game into a record, and has it judged.

use super::scanner::{self, Detail, PdnScanner, Token, TokenKind};
use super::{movetext, tag, variant};
use crate::diagnostic::codes::{
    BAD_HEADER, BAD_POSITION, EMPTY_FILE, LIMIT_EXCEEDED, UNSUPPORTED_GAME,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::games::draughts::checkers::game::Checkers;
use crate::games::draughts::checkers::{ENTRY, codes, fen, notation};
use crate::model::{
    Claim, Context, Field, Game, MAX_MOVES, MoveNote, Moves, Record, RecordStart, Verdict,
};
use crate::read::{aside, title};
use crate::referee::{self, Played};
use crate::text::{self, phrase::quote};

/// Words that can stand alone after the last move. Any other lone word is more likely a mistyped move.
const CLOSING_WORDS: [&str; 9] =
    ["draw", "drawn", "resigns", "resigned", "wins", "etc", "bw", "rw", "ww"];

pub fn game(text: &str, context: &mut Context<'_>) -> Verdict {
    let mut reading = Reading {
        text,
        keeps_notes: context.settings.keeps_notes,
        moves: Vec::with_capacity((text.len() / 6).min(256)),
        ..Reading::default()
    };
    let detail = if reading.keeps_notes { Detail::Notes } else { Detail::MainLine };
    let mut scanner = PdnScanner::with_detail(text, detail);
    while reading.fault.is_none()
        && let Some(token) = scanner.next()
    {
        reading.take(token);
        while token.kind == TokenKind::Move
            && let Some((number, written)) = scanner.plain_move()
        {
            if let Some(number) = number {
                reading.add_number(number);
            }
            reading.add_move_or_part(written);
        }
    }
    reading.has_annotations = scanner.has_annotations;
    reading.judge(context)
}

#[derive(Default)]
struct Reading<'a> {
    text: &'a str,
    record: Record<'a>,
    keeps_notes: bool,
    has_annotations: bool,
    moves: Vec<Field<'a>>,
    /// The parts of jumps that were written as moves of their own.
    later_parts: usize,
    /// The words since the last move: a remark if the game ends here, and otherwise an error.
    words: Option<&'a str>,
    has_game: bool,
    /// The lines of words above the game.
    title: Option<&'a str>,
    /// The last move number, and how many moves came before it.
    numbered: Option<(i64, usize)>,
    /// The first move number that leaves moves out, and the one that was due.
    gap: Option<(&'a str, i64)>,
    ply_count: Option<&'a str>,
    variant: Option<&'a str>,
    has_game_type: bool,
    names_english: bool,
    /// The first move or position with squares in letters.
    lettered: Option<&'a str>,
    /// Why the game cannot be replayed at all.
    refusal: Option<Diagnostic>,
    /// Damage that ends the moves early.
    fault: Option<Diagnostic>,
}

impl<'a> Reading<'a> {
    fn take(&mut self, token @ Token { kind, text }: Token<'a>) {
        if self.keeps_notes
            && let Some((kind, text)) = movetext::note_in(token)
        {
            return self.record.notes.add(self.moves.len(), kind, text);
        }
        self.has_game |= kind != TokenKind::Prose;
        match kind {
            TokenKind::Comment | TokenKind::Mark | TokenKind::Variation => {}
            TokenKind::Number => self.add_number(text),
            TokenKind::Move | TokenKind::LetteredMove => {
                if kind == TokenKind::LetteredMove && self.moves.is_empty() {
                    self.lettered = Some(text);
                }
                if let Some(words) = self.words.take() {
                    self.add_stray(words);
                }
                self.add_move_or_part(text);
            }
            TokenKind::Tag => self.add_tag(text),
            TokenKind::Result => self.add_result(Field::verbatim(text)),
            TokenKind::Word => self.add_word(text),
            TokenKind::Prose => self.add_prose(text),
            TokenKind::LargeMove => self.refuse(|| fen::larger_board(text)),
            TokenKind::TooDeep => self.refuse(|| {
                let message = "variations are nested more than 10,000 deep";
                LIMIT_EXCEEDED.says(message).at(text)
            }),
            TokenKind::BrokenTag => self.add_broken_tag(text),
            TokenKind::UnclosedComment | TokenKind::UnclosedVariation | TokenKind::Unopened => {
                self.fault.get_or_insert_with(|| unbalanced(text));
            }
        }
    }

    fn refuse(&mut self, why: impl FnOnce() -> Diagnostic) {
        self.refusal.get_or_insert_with(why);
    }

    #[inline(always)]
    fn add_move_or_part(&mut self, text: &'a str) {
        if !self.ends_where_it_begins(text) || !self.extend_jump(text) {
            self.add_move(text);
        }
    }

    #[inline(always)]
    fn add_move(&mut self, text: &'a str) {
        // One move too many is enough for the referee to refuse the record.
        if self.moves.len() <= MAX_MOVES {
            self.moves.push(Field::verbatim(text));
        }
    }

    /// A quick look at whether the last move may end on the first square of `written`.
    #[inline]
    fn ends_where_it_begins(&self, written: &str) -> bool {
        let last = self.moves.last().map(|last| last.source.as_bytes());
        match (last, written.as_bytes()) {
            // No branch on the number's length, which cannot be foreseen.
            (Some([.., a, b]), [c, d, ..]) => {
                ((a == c) & (b == d)) | ((b == c) & !d.is_ascii_digit())
            }
            _ => false,
        }
    }

    /// Joins a jump to the last one, if it goes on from there, which no move of the other side can.
    fn extend_jump(&mut self, written: &'a str) -> bool {
        /// Longer than any jump, so that a flood of parts is not parsed over and over.
        const MAX_JUMP_BYTES: usize = 60;
        let Some(last) = self.moves.last_mut().filter(|last| last.text.len() < MAX_JUMP_BYTES)
        else {
            return false;
        };
        let jump = |text: &str| {
            Checkers::default().parse_move(text).ok().filter(|parsed| parsed.is_jump())
        };
        let goes_on = (jump(&last.text).zip(jump(written)))
            .is_some_and(|(first, next)| first.landings.last() == Some(&next.from));
        if goes_on {
            let onward = written[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let source = text::through(self.text, last.source, written);
            *last = Field::made(format!("{}{onward}", last.text), source);
            self.later_parts += 1;
        }
        goes_on
    }

    /// The moves so far, with each part of a jump as one.
    fn parts(&self) -> usize {
        self.moves.len() + self.later_parts
    }

    #[inline(always)]
    fn add_number(&mut self, text: &'a str) {
        let has_mark = matches!(text.as_bytes(), [.., b'.' | b')']);
        let Some(number) = text::integer(&text[..text.len() - usize::from(has_mark)]) else {
            return;
        };
        // From a position, the numbers may begin anywhere.
        let from_the_top = || matches!(self.record.start, RecordStart::Standard).then_some((1, 0));
        if let Some((last, moves_before)) = self.numbered.or_else(from_the_top) {
            let moves_since = (self.parts() - moves_before) as i64;
            let due = last.saturating_add((moves_since + 1) / 2);
            if number > due && self.words.is_none() {
                self.gap.get_or_insert((text, due));
            }
        }
        self.numbered = Some((number, self.parts()));
    }

    fn says_it_is_checkers(&self) -> bool {
        self.has_game_type || self.names_english
    }

    fn add_word(&mut self, word: &'a str) {
        if self.moves.is_empty() && !self.says_it_is_checkers() && variant::is_algebraic(word) {
            self.refuse(|| {
                let message =
                    format!("{} is a move of chess or of another kind of draughts", quote(word));
                let help = "checkers moves are square numbers, such as `11-15`";
                UNSUPPORTED_GAME.says(message).at(word).with_help(help)
            });
        }
        let first = self.words.unwrap_or(word);
        self.words = Some(text::through(self.text, first, word));
    }

    /// The last move, if `words` follow it without a space.
    fn move_stuck_to(&self, words: &str) -> Option<&'a str> {
        let last = self.moves.last()?.source;
        (text::offset_in(text::after(self.text, last), words) == Some(0)).then_some(last)
    }

    /// Puts the first of `words` among the moves, where the referee will report it in its turn.
    fn add_stray(&mut self, words: &'a str) {
        let word = text::words(words).next().unwrap_or(words);
        match self.move_stuck_to(words) {
            Some(last) => {
                self.moves.pop();
                self.add_move(text::through(self.text, last, word));
            }
            None => self.add_move(word),
        }
    }

    fn add_closing_words(&mut self, words: &'a str) {
        let first = text::words(words).next().unwrap_or(words);
        let is_alone = first == words;
        let leading_letters = first.chars().take_while(|c| c.is_alphabetic()).count();
        // A single letter, as in `a draw`, is a word only if others follow it.
        let is_word = leading_letters >= 2 || (!is_alone && first.chars().all(char::is_alphabetic));
        let is_remark = !is_alone
            || self.move_stuck_to(words).is_some()
            || text::is_among(first.trim_end_matches('.'), &CLOSING_WORDS);
        if let Some(misspelt) = text::words(words).find(|word| notation::is_misspelt(word)) {
            self.add_stray(text::from(words, misspelt));
        } else if is_word && is_remark {
            self.keep_remark(words);
            self.note_ignored(words);
        } else {
            self.add_stray(words);
        }
    }

    fn add_prose(&mut self, line: &'a str) {
        if self.has_game {
            self.keep_remark(line);
            // After the result, a sentence about a move is analysis. A label before one is not.
            let last_word = text::words(line).last().unwrap_or(line);
            if notation::is_move(last_word) {
                self.note_ignored(line);
            } else {
                self.record.diagnostics.push_with(Severity::Note, || aside::ignored(line));
            }
        } else {
            self.title = Some(text::through(self.text, self.title.unwrap_or(line), line));
        }
    }

    fn keep_remark(&mut self, words: &str) {
        if self.keeps_notes {
            (self.record.notes).add(self.moves.len(), MoveNote::COMMENT, words);
        }
    }

    fn note_ignored(&mut self, words: &str) {
        aside::ignore(words, &ENTRY, &mut self.record.diagnostics);
    }

    fn add_tag(&mut self, tag: &'a str) {
        let (name, escaped) = tag::parts(tag);
        let source = text::trim(escaped);
        if !text::is_among(name, &["Result", "FEN", "GameType"]) {
            return self.add_plain_tag(name, &tag::unescape(escaped), source);
        }
        if matches!(source, "" | "?") {
            return;
        }
        if name.eq_ignore_ascii_case("FEN") {
            self.lettered = fen::has_letters(source).then_some(source);
            self.record.start = RecordStart::Position(Field::verbatim(source));
        } else if name.eq_ignore_ascii_case("Result") {
            self.add_result_tag(name, source);
        } else {
            self.add_game_type(source);
        }
    }

    fn add_plain_tag(&mut self, name: &str, value: &str, source: &'a str) {
        self.record.tags.insert(name, value);
        if name.eq_ignore_ascii_case("PlyCount") {
            self.ply_count = Some(source);
        } else if text::is_among(name, &["Variant", "Rules"]) {
            if variant::is_other(value) {
                self.variant.get_or_insert(source);
            }
            self.names_english |= variant::is_english(value);
        }
    }

    fn add_game_type(&mut self, source: &'a str) {
        if source.split(',').next().map(text::trim) == Some("21") {
            self.has_game_type = true;
            return;
        }
        self.refuse(|| {
            let message = format!("game type {} is not checkers", quote(source));
            let help = "only game type 21, English draughts, is refereed";
            UNSUPPORTED_GAME.says(message).at(source).with_help(help)
        });
    }

    fn add_result_tag(&mut self, name: &str, value: &'a str) {
        if scanner::result(value).is_some() || Claim::parse(value, &notation::SIDES).is_some() {
            return self.add_result(Field::verbatim(value));
        }
        self.record.tags.insert(name, &tag::unescape(value));
        self.record.diagnostics.push(
            BAD_HEADER
                .says(format!("{} is not a result, and is kept as a plain tag", quote(value)))
                .at(value)
                .with_severity(Severity::Warning)
                .with_help("a result is `1-0` (black won), `0-1`, `1/2-1/2` or `*`"),
        );
    }

    /// The first result that is not `*` stands.
    fn add_result(&mut self, mut result: Field<'a>) {
        if let Some(usual) = scanner::result(result.source) {
            result.text = usual.into();
        }
        let claim = |field: &Field<'_>| Claim::parse(&field.text, &notation::SIDES);
        match &self.record.result {
            Some(earlier) if result.text == "*" || earlier.text == result.text => {}
            Some(earlier) if earlier.text != "*" => {
                if claim(earlier) != claim(&result) {
                    let (first, second) = (quote(earlier.source), quote(result.source));
                    self.record.diagnostics.push(
                        BAD_HEADER
                            .says(format!("the result is given as {first} and then as {second}"))
                            .at(result.source)
                            .with_severity(Severity::Warning)
                            .with_help(format!("{first} is used; `1-0` means that black won")),
                    );
                }
            }
            _ => self.record.result = Some(result),
        }
    }

    /// The tag may have been the FEN or the game type, so no move can be judged.
    fn add_broken_tag(&mut self, tag: &str) {
        self.refuse(|| {
            codes::BAD_PDN
                .says("this tag lacks a quote or its closing bracket")
                .at(tag)
                .with_help("a tag is `[Name \"value\"]`, all on one line")
        });
    }

    /// Warns if the game's own numbers say that it has other moves than were read.
    fn check_counts(&mut self, has_other_start: bool) {
        // From the user's start, the first number may be any.
        if let Some((number, due)) = self.gap
            && (due > 1 || !has_other_start)
        {
            let message = format!("move {due} is missing: the next number is {}", quote(number));
            self.record.diagnostics.push(miscounted(message, number));
        }
        let counts = [self.moves.len(), self.parts()].map(|count| count as i64);
        if let Some(count) = self.ply_count
            && !self.is_cut_short_by_us(count)
            && text::integer(count).is_some_and(|plies| !counts.contains(&plies))
        {
            let has = text::phrase::count(self.moves.len(), "move");
            let message = format!("`PlyCount` is {count}, but the game has {has}");
            self.record.diagnostics.push(miscounted(message, count));
        }
    }

    /// Whether we may have written this game under `--at`, which leaves `PlyCount` as it was. Our games
    /// have the game type after the other tags, and end in `*`.
    fn is_cut_short_by_us(&self, ply_count: &str) -> bool {
        text::after(self.text, ply_count).contains("\"]\n[GameType \"21\"]\n")
            && self.text.trim_end().ends_with('*')
    }

    fn refuse_other_game(&mut self, is_asked_for: bool) {
        if !self.says_it_is_checkers()
            && !is_asked_for
            && let Some(lettered) = self.lettered
        {
            self.refuse(|| variant::lettered(lettered));
        }
        if !self.has_game_type
            && let Some(variant) = self.variant
        {
            let message = format!("the variant {} is not checkers", quote(variant));
            let other = UNSUPPORTED_GAME.says(message).at(variant);
            self.refusal = Some(other.with_help("only English draughts is refereed"));
        }
    }

    /// Reports moves in `#` comments, and in the last comment in braces if the game has no others.
    fn question_comments(&mut self) {
        let is_empty = self.moves.is_empty() && matches!(self.record.start, RecordStart::Standard);
        if memchr::memchr(b'#', self.text.as_bytes()).is_some() {
            for comment in self.text.lines().filter(|line| line.starts_with('#')) {
                aside::question_comments(comment, is_empty, &ENTRY, &mut self.record.diagnostics);
            }
        }
        if is_empty
            && self.has_annotations
            && let Some((_, comment)) = self.text.rsplit_once('{')
        {
            aside::question(comment, "a comment", &ENTRY, &mut self.record.diagnostics);
        }
    }

    fn question_result_on_empty_board(&mut self) {
        if let (RecordStart::Position(fen), Some(result)) =
            (&self.record.start, &self.record.result)
            && result.text != "*"
            && !fen.text.contains(|c: char| c.is_ascii_digit())
        {
            let doubt = BAD_POSITION.says("the board is empty, so the result is of no game");
            self.record.diagnostics.push(doubt.at(fen.source).with_severity(Severity::Warning));
        }
    }

    fn judge(mut self, context: &mut Context<'_>) -> Verdict {
        if let Some(words) = self.words.take() {
            self.add_closing_words(words);
        }
        if !self.has_game {
            self.refuse(|| EMPTY_FILE.says("there is no game in the file: no tag, move or result"));
        }
        self.refuse_other_game(context.settings.game.is_some_and(|game| game.is(&ENTRY)));
        if let Some(refusal) = self.refusal {
            let mut verdict = Verdict::refused(Some(&ENTRY), refusal);
            verdict.tags = self.record.tags;
            return verdict;
        }

        title::note(self.title, &ENTRY, &mut self.record.diagnostics);
        self.question_comments();
        if self.fault.is_none() {
            self.check_counts(context.settings.start.is_some());
        }
        self.question_result_on_empty_board();

        let record =
            Record { moves: Moves::List(self.moves), allows_resigning: true, ..self.record };
        let mut verdict = referee::judge(record, context);
        respell_variations(&mut verdict);
        if let Some(fault) = self.fault {
            verdict.diagnostics.push(fault);
        }
        verdict
    }
}

/// Makes the variations strict. That waits for the replay, which shows which way up their letters are.
fn respell_variations(verdict: &mut Verdict) {
    let Some(played) = verdict.played.as_deref().and_then(Played::<Checkers>::of) else { return };
    verdict.notes.revise(|note| {
        if note.kind == MoveNote::VARIATION
            && let Some(strict) = movetext::strict_variation(&note.text, *played.game())
        {
            note.text = strict;
        }
        true
    });
}

fn miscounted(message: String, number: &str) -> Diagnostic {
    let help = "add the moves that are missing, or correct the number";
    codes::BAD_PDN.says(message).at(number).with_help(help).leaving_moves_unread()
}

fn unbalanced(bracket: &str) -> Diagnostic {
    let (message, help) = match bracket {
        "{" => ("this comment is never closed", "end it with `}`"),
        "(" => ("this variation is never closed", "end it with `)`"),
        "}" => ("this closes no comment", "comments do not nest: the first `}` ends one"),
        ")" => ("this closes no variation", "remove it, or add the missing `(`"),
        _ => ("this closes no tag", "remove it, or add the missing `[`"),
    };
    codes::BAD_PDN.says(message).at(bracket).with_help(help)
}
