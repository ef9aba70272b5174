//! From a record to its verdict.
//!
//! [`judge`] has `opening` set a match up under its `rules`, `replay` play the moves and `notes` place their notes;
//! `ambiguity` looks ahead where one could be several. [`Played`] is that match for any game,
//! and `course` searches one for an opening or a position.

mod ambiguity;
mod course;
mod notes;
mod opening;
mod perft;
mod played;
mod replay;
mod rules;

pub use opening::begin;
pub use played::Played;
pub use rules::{new_match, rule_items};

use crate::diagnostic::{Diagnostic, codes};
use crate::model::{Claim, Context, Field, GameEntry, Match, Record, RecordStart, Verdict};
use crate::text::phrase::{nearest, one_of, quote};

/// Replays a record that a format has read.
pub fn judge(record: Record<'_>, context: &mut Context<'_>) -> Verdict {
    let mut verdict = Verdict::new(None);
    verdict.diagnostics = record.diagnostics;
    verdict.tags = record.tags;
    let entry = match &record.game {
        None => context.game,
        Some(name) => match context.catalog.game(&name.text) {
            Some(entry) => entry,
            None => {
                verdict.diagnostics.push(unknown_game(name, context));
                return verdict;
            }
        },
    };
    verdict.entry = Some(entry);
    if let RecordStart::Grid { headers, .. } = &record.start {
        for header in headers.iter().filter(|header| !entry.has_grid_header(&header.key.text)) {
            verdict.tags.insert(&header.key.text, &header.value.text);
        }
    }
    if let Some(result) = &record.result {
        verdict.claim = Claim::parse(&result.text, entry.sides);
        if verdict.claim.is_none() {
            verdict.diagnostics.push(unknown_result(result, entry));
        }
    }
    let Some(mut played) =
        begin(entry, record.rules.as_ref(), &record.start, context, &mut verdict)
    else {
        return verdict;
    };
    let is_whole = played.replay(&record.moves, context.settings, &mut verdict.diagnostics);
    if is_whole && let (Some(claim), Some(result)) = (verdict.claim, &record.result) {
        if let Some(doubt) = doubt_claim(claim, played.as_ref(), record.allows_resigning) {
            verdict.diagnostics.push(doubt.at(result.source));
        }
    } else if !verdict.diagnostics.has_error() {
        // `--at` cut the game short, so its result is not about this position.
        verdict.claim = None;
    }
    if verdict.diagnostics.first_error().is_some_and(|error| error.ply().is_some()) {
        verdict.unplayed = replay::hash_after(&record.moves, played.plies());
    }
    if context.settings.keeps_notes && !verdict.diagnostics.has_error() {
        verdict.notes =
            notes::place(record.notes, &record.comments, &record.moves, played.as_ref());
    }
    verdict.played = Some(played);
    verdict
}

/// The error for the first move beyond [`MAX_MOVES`](crate::model::MAX_MOVES).
pub fn too_many_moves(source: &str) -> Diagnostic {
    let message = "the record has more than 1,000,000 moves";
    codes::LIMIT_EXCEEDED.says(message).at(source)
}

fn unknown_game(name: &Field<'_>, context: &Context<'_>) -> Diagnostic {
    let names = || context.catalog.games.iter().map(|entry| entry.name);
    let help = match nearest(&name.text, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the game can be {}", one_of(names())),
    };
    codes::UNSUPPORTED_GAME
        .says(format!("there is no game called {}", quote(&name.text)))
        .at(name.source)
        .with_help(help)
}

fn unknown_result(result: &Field<'_>, entry: &GameEntry) -> Diagnostic {
    let results = match entry.sides {
        [first, second] => one_of([first, second, "draw", "unfinished"]),
        _ => one_of(["solved", "unfinished"]),
    };
    codes::BAD_HEADER
        .says(format!("{} is not a result of {}", quote(&result.text), entry.name))
        .at(result.source)
        .with_help(format!("the result can be {results}"))
}

fn doubt_claim(claim: Claim, played: &dyn Match, allows_resigning: bool) -> Option<Diagnostic> {
    if claim == Claim::Unfinished || claim == played.proven_claim() {
        return None;
    }
    let outcome = played.outcome();
    let sides = played.entry().sides;
    let said = match claim {
        Claim::Win(side) => format!("the record says that {} won", sides[side]),
        Claim::Solved => "the record says that the puzzle is solved".to_owned(),
        Claim::Draw | Claim::Unfinished => "the record says that the game was drawn".to_owned(),
    };
    if outcome.is_over() {
        let shown = outcome.describe(sides);
        let mismatch =
            codes::RESULT_MISMATCH.says(format!("{said}, but on the board it is: {shown}"));
        return Some(
            mismatch.with_help(format!("the result should be `{}`", outcome.claim().name(sides))),
        );
    }
    if allows_resigning {
        return None;
    }
    let next = sides[played.side_to_move()];
    let help =
        format!("add the missing moves ({next} is to move), or make the result `unfinished`");
    Some(codes::RESULT_UNPROVEN.says(format!("{said}, but the game is not over")).with_help(help))
}
