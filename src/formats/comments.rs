//! Notes as `#` comments. One that ends in ` \` goes on in the next line.

use super::headers;
use crate::diagnostic::Diagnostics;
use crate::model::{Context, Field, GameEntry, MoveNote};
use crate::read::aside;
use crate::text;

const GOES_ON: &str = " \\";

/// The comments in `lines`, if the settings ask for notes.
pub fn gather<'a>(lines: &'a str, context: &Context<'_>) -> Vec<Field<'a>> {
    let mut comments: Vec<Field<'a>> = Vec::new();
    if !context.settings.keeps_notes {
        return comments;
    }
    let mut goes_on = false;
    for line in lines.lines() {
        // A header's key or value may have a `#` of its own.
        let header = headers::parse(line, context.catalog.games);
        let free = header.map_or(line, |header| text::after(line, header.value.source));
        let Some((_, source)) = free.split_once('#') else {
            goes_on = false;
            continue;
        };
        let comment = source.strip_prefix(' ').unwrap_or(source);
        match comments.last_mut() {
            Some(last) if goes_on && text::content(line).is_empty() => {
                let so_far = last.text.to_mut();
                so_far.truncate(so_far.len() - 1);
                so_far.extend(["\n", comment]);
            }
            _ => comments.push(Field::made(comment, source)),
        }
        goes_on = source.ends_with(GOES_ON);
    }
    comments
}

/// Ends the last line of `out`, with the first of `notes` on it, and gives each of the others a line.
pub fn write(notes: &[MoveNote], game: &GameEntry, out: &mut String) {
    for note in notes {
        if !out.is_empty() && !out.ends_with('\n') {
            out.push(' ');
        }
        out.push_str(&comment_lines(&note.as_comment(|comment| reads_back(comment, game))));
    }
    if !out.is_empty() && !out.ends_with('\n') {
        out.push('\n');
    }
}

fn comment_lines(comment: &str) -> String {
    format!("# {}\n", comment.replace('\n', " \\\n# "))
}

/// Whether `comment` would be read again as it is, and without a warning that it holds a move.
fn reads_back(comment: &str, game: &GameEntry) -> bool {
    let mut doubts = Diagnostics::default();
    aside::question_comments(&comment_lines(comment), true, game, &mut doubts);
    doubts.worst().is_none() && !comment.ends_with('\\')
}
