//! The loop that plays a record's moves.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Played;
use super::ambiguity::Lookahead;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, codes};
use crate::model::{Field, Game, MAX_MOVES, Match, Moves, Settings, TurnCertainty};
use crate::text;

/// The moves that are still to be played.
#[derive(Clone)]
pub(super) enum Cursor<'a> {
    Lines(&'a str),
    List(std::slice::Iter<'a, Field<'a>>),
}

impl<'a> Iterator for Cursor<'a> {
    /// A move's text, and the slice of the input that it came from.
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::List(fields) => fields
                .next()
                .map(|field| (text::strip_move_number(text::trim(&field.text)), field.source)),
            Self::Lines(rest) => {
                while !rest.is_empty() {
                    let line;
                    (line, *rest) = text::split_line(rest);
                    let written = text::strip_move_number(text::content(line));
                    if !written.is_empty() {
                        return Some((written, written));
                    }
                }
                None
            }
        }
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn new(moves: &'a Moves<'a>) -> Self {
        match moves {
            Moves::Lines(lines) => Self::Lines(lines),
            Moves::List(fields) => Self::List(fields.iter()),
        }
    }

    /// A bound on the moves left, which costs nothing to work out.
    fn max_left(&self) -> usize {
        match self {
            Self::Lines(rest) => rest.len().div_ceil(2),
            Self::List(fields) => fields.len(),
        }
    }
}

/// Copies 3 to 9 bytes as three pieces that overlap. That is quicker than a call of `memmove`,
/// whose branches the processor cannot predict.
#[inline(always)]
fn copy_short(from: &[u8], to: &mut [u8]) {
    let Some(last @ 0..=6) = from.len().checked_sub(3) else {
        return to.copy_from_slice(from);
    };
    for at in [0, last / 2, last] {
        to[at..at + 3].copy_from_slice(&from[at..at + 3]);
    }
}

/// The parts of a run as moves. Each points at itself if it is a slice of `source`, and else at all of that.
fn run_as_moves<'a>(run: Vec<&'a str>, source: &'a str) -> Moves<'a> {
    let place_of = |part| if text::offset_in(source, part).is_some() { part } else { source };
    Moves::List(run.into_iter().map(|part| Field::made(part, place_of(part))).collect())
}

/// A hash of the words of the moves after the first `plies`, if there are any.
pub(super) fn hash_after(moves: &Moves<'_>, plies: usize) -> Option<u64> {
    let mut hasher = None;
    // A line may hold many moves, so the last is never left out.
    let skipped = plies.min(Cursor::new(moves).count().saturating_sub(1));
    for (written, _) in Cursor::new(moves).skip(skipped) {
        text::words(written)
            .for_each(|word| word.hash(hasher.get_or_insert_with(DefaultHasher::new)));
    }
    hasher.map(|hasher| hasher.finish())
}

impl<G: Game> Played<G> {
    pub(super) fn replay_moves(
        &mut self,
        moves: &Moves<'_>,
        settings: &Settings,
        found: &mut Diagnostics,
    ) -> bool {
        let mut cursor = Cursor::new(moves);
        if cursor.max_left() > MAX_MOVES
            && let Some((_, source)) = cursor.clone().nth(MAX_MOVES)
        {
            found.push(super::too_many_moves(source));
            return false;
        }
        if self.moves.capacity() == 0 {
            self.moves = Vec::with_capacity(cursor.max_left().min(128));
        }
        let last_ply = settings.at.unwrap_or(usize::MAX);
        if matches!(self.turn(), TurnCertainty::Open | TurnCertainty::Lost) {
            self.let_first_move_decide(cursor.clone());
        }
        let mut lookahead = Lookahead::default();
        loop {
            match &mut cursor {
                Cursor::Lines(rest) => *rest = self.play_usual_lines(rest, last_ply),
                Cursor::List(fields) => self.play_usual_fields(fields, last_ply),
            }
            let Some((text, source)) = cursor.next() else {
                return true;
            };
            if self.moves.len() >= last_ply {
                return false;
            }
            if let Some(run) = self.game.split_run(text) {
                if !self.replay_moves(&run_as_moves(run, source), settings, found) {
                    return false;
                }
                continue;
            }
            let is_played = self.play_any_spelling((text, source), &cursor, &mut lookahead, found);
            if !is_played && !settings.keeps_going {
                return false;
            }
        }
    }

    fn let_first_move_decide(&mut self, mut cursor: Cursor<'_>) {
        let written = cursor.next().and_then(|(text, _)| self.game.parse_move(text).ok());
        if let Some(side) = written.and_then(|written| self.game.side_of(&self.position, &written))
        {
            self.give_turn(side);
        }
    }

    /// Plays straight from the bytes while the lines are faultless. Returns the lines left.
    fn play_usual_lines<'a>(&mut self, lines: &'a str, last_ply: usize) -> &'a str {
        let left = self.play_usual_bytes(lines.as_bytes(), last_ply);
        lines[lines.len() - left..].trim_ascii_start()
    }

    /// Returns the number of bytes left.
    // Compiled apart from its caller, the loop keeps its values in registers.
    #[inline(never)]
    fn play_usual_bytes(&mut self, mut rest: &[u8], last_ply: usize) -> usize {
        while self.moves.len() < last_ply {
            // Each way pushes its own move: joining them first would pass it through memory.
            if let Some((legal, length)) = self.game.play_ordinary(&mut self.position, rest) {
                self.moves.push(legal);
                rest = &rest[length..];
            } else if let Some(length) = self.play_usual_line(rest) {
                rest = &rest[length..];
            } else {
                break;
            }
        }
        rest.len()
    }

    /// The same for moves that are already cut apart, which are put on lines a few at a time.
    fn play_usual_fields(&mut self, fields: &mut std::slice::Iter<'_, Field<'_>>, last_ply: usize) {
        const MAX_LINE_BYTES: usize = 24;
        const MAX_BATCH: usize = 64;
        /// Games read a word at a time, so zeros follow the last move.
        const PADDING: usize = 8;
        let mut buffer = [0; MAX_BATCH * MAX_LINE_BYTES + PADDING];
        // Few at first, since in some files no move is usual.
        let mut batch = 4;
        loop {
            let (mut length, mut count) = (0, 0);
            for field in
                fields.clone().take(batch).take_while(|field| field.text.len() < MAX_LINE_BYTES)
            {
                let end = length + field.text.len();
                copy_short(field.text.as_bytes(), &mut buffer[length..end]);
                buffer[end] = b'\n';
                (length, count) = (end + 1, count + 1);
            }
            // A line end inside a field must not pass for the end of a move.
            if bytecount::count(&buffer[..length], b'\n') > count {
                return;
            }
            let before = self.moves.len();
            buffer[length..length + PADDING].fill(0);
            self.play_usual_bytes(&buffer[..length + PADDING], last_ply);
            let played = self.moves.len() - before;
            *fields = fields.as_slice()[played..].iter();
            if played < count.max(1) {
                return;
            }
            batch = MAX_BATCH;
        }
    }

    #[inline(never)]
    fn play_usual_line(&mut self, bytes: &[u8]) -> Option<usize> {
        let (written, length) = self.game.parse_usual(bytes)?;
        let legal = self.game.play_faultless(&mut self.position, &written)?;
        self.moves.push(legal);
        Some(length)
    }

    fn play_any_spelling(
        &mut self,
        (text, source): (&str, &str),
        later: &Cursor<'_>,
        lookahead: &mut Lookahead,
        found: &mut Diagnostics,
    ) -> bool {
        let ply = self.moves.len() + 1;
        let placed = |diagnostic: Diagnostic| diagnostic.within(source).with_ply(ply);
        self.game.learn_spelling(&self.position, text);
        let written = match self.game.parse_move(text) {
            Ok(written) => written,
            Err(bad_syntax) => {
                found.push(placed(bad_syntax));
                return false;
            }
        };
        let legal = match self.game.resolve(&self.position, &written) {
            Ok(legal) => legal,
            Err(refusal) => {
                let routes = self.game.routes(&self.position, &written, &refusal);
                let explain = || placed(self.explain(&written, &refusal, text));
                let Some(route) = lookahead.settle(&self.game, &self.position, &routes, later)
                else {
                    found.push_with(Severity::Error, explain);
                    return false;
                };
                let taken = self.game.move_text(&self.position, route);
                let help =
                    format!("it is read as {taken}, the only route that lets the game go on");
                found.push(explain().with_severity(Severity::Warning).with_help(help));
                route
            }
        };
        if let Some(remark) = self.game.remark(&self.position, &written, text) {
            found.push(placed(remark));
        }
        self.push(legal);
        true
    }

    /// Plays one move with no record around it.
    pub(super) fn try_move(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.game.learn_spelling(&self.position, text);
        let written = self.game.parse_move(text)?;
        if matches!(self.turn(), TurnCertainty::Open | TurnCertainty::Lost) {
            self.let_first_move_decide(Cursor::Lines(text));
        }
        match self.game.resolve(&self.position, &written) {
            Ok(legal) => {
                self.push(legal);
                Ok(())
            }
            Err(refusal) => {
                Err(self.explain(&written, &refusal, text).with_ply(self.moves.len() + 1))
            }
        }
    }

    fn explain(&self, written: &G::Written, refusal: &G::Refusal, text: &str) -> Diagnostic {
        let (outcome, cell) = (self.game.outcome(&self.position), self.game.cell_of(written));
        if !outcome.is_over() {
            return self.game.explain(&self.position, written, refusal, text).on_cell(cell);
        }
        let when = match self.moves.len() {
            0 => "before its first move".to_owned(),
            plies => format!("after move {plies}"),
        };
        codes::MOVE_AFTER_END
            .says(format!(
                "the game was over {when}: {}",
                outcome.describe(self.game.entry().sides)
            ))
            .at(text)
            .on_cell(cell)
            .with_label("no move can be made here")
            .with_help(
                "remove the moves after the end; if they are a new game, begin it as a new record",
            )
    }
}
