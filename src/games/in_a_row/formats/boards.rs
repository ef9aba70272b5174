//! `boards`: a board a line, each a record.

use super::{Sighting, claim, kind_for_width, lose_options, named_kind, played};
use crate::formats::{comments, headers};
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::notation::{options, position, sketch};
use crate::games::in_a_row::rules::{MAX_SIZE, Style};
use crate::model::{
    Confidence, Context, Draft, Field, Format, Holds, Probe, Reader, Record, RecordStart,
    RecordText, Unwritable, Verdict, Writer,
};
use crate::read::title;
use crate::referee;
use crate::text::{self, escape};

pub const FORMAT: Format = Format {
    name: "boards",
    detect: |probe| claim(Kind::Gomoku, probe, sight),
    open: |_| Box::new(Boards),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds { moves: false, result: false, notes: false, ..Holds::ALL },
        write,
        join: |parts, out| Writer::join_with("", parts, out),
    }),
};

const LABEL: &str = "label";

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

fn unquote(field: &str) -> &str {
    field.trim_matches(|c| matches!(c, '"' | '\'') || is_separator(c) || text::is_space(c))
}

/// The lines with something on them. A spreadsheet's empty row has only separators.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text::content_lines(text).filter(|line| !unquote(line).is_empty())
}

fn is_end(line: &str) -> bool {
    unquote(line).eq_ignore_ascii_case("end")
}

fn is_square(count: usize) -> bool {
    count >= 9 && count.isqrt().pow(2) == count
}

/// A line of numbers, as sets for machine learning have them: 1 for x, -1 or 2 for o, 0 for an empty
/// cell, and then perhaps a label.
fn split_numbers(line: &str) -> Option<(Field<'_>, Option<&str>)> {
    let fields = line.split(|c| is_separator(c) || text::is_space(c));
    let fields = fields.map(unquote).filter(|field| !field.is_empty());
    let mut board = String::new();
    for field in fields.clone().take(MAX_SIZE * MAX_SIZE + 1) {
        board.push(match text::integer(text::without_zero_fraction(field)) {
            Some(1) => 'X',
            Some(-1 | 2) => 'O',
            Some(0) => '.',
            _ => break,
        });
    }
    // One number more than a square is the label.
    if board.len() > 1 && is_square(board.len() - 1) {
        board.pop();
    }
    // A cell too few or too many is reported as damage.
    if board.len() < 8 {
        return None;
    }
    let label = fields.clone().nth(board.len()).map(|first| text::from(line, first));
    let source = unquote(&line[..line.len() - label.map_or(0, str::len)]);
    Some((Field::made(board, source), label))
}

/// A line as a one-line position and a label.
fn split(line: &str) -> (Field<'_>, Option<&str>) {
    let line = unquote(line);
    if let Some(numbers) = split_numbers(line) {
        return numbers;
    }
    let mut fields = line.split(is_separator).map(unquote).filter(|field| !field.is_empty());
    let is_cell = |field: &&str| field.chars().nth(1).is_none();
    let cells = fields.clone().take_while(is_cell).count();
    let label = match cells {
        0 => fields.skip(1).find(|field| !sketch::is_clause(field)),
        // A label may be one letter, like a cell.
        _ if is_square(cells - 1) => fields.nth(cells - 1),
        _ if is_square(cells) => fields.nth(cells),
        _ => fields.next_back().filter(|last| !is_cell(last)),
    };
    let label = label.map(|first| text::from(line, first));
    let source = unquote(&line[..line.len() - label.map_or(0, str::len)]);
    if cells == 0 {
        return (Field::verbatim(source), label);
    }
    let board = source.replace(|c| is_separator(c) || matches!(c, '"' | '\''), "");
    (Field::made(board, source), label)
}

/// The title, if there is one, and the rest.
fn split_title(text: &str) -> (Option<&str>, &str) {
    title::split(text, is_data)
}

/// Whether a line on top is a board, however damaged, and so no title.
fn is_data(line: &str) -> bool {
    let is_board = |text: &str| position::resembles(&split(text).0.text);
    let labelled = line.rsplit_once(':').map(|(_, labelled)| labelled);
    if is_end(line) || is_board(line) || labelled.is_some_and(is_board) {
        return true;
    }
    // `b` is a blank cell, but in a short line it is more likely part of a name such as `Bob`.
    let is_name =
        line.len() < 7 && line.contains(|c: char| c.is_alphabetic() && !"XxOo".contains(c));
    let stray_letters = line.matches(|c: char| c.is_alphabetic() && !"XxOoBb".contains(c)).count();
    stray_letters <= 1 && !is_name && !unquote(line).is_empty()
}

/// Lines of numbers are boards unless they are the rows of one. They outrank a Dame save in rows.
fn sight_numbers(probe: &Probe<'_>) -> Sighting {
    let is_numeric = |line: &str| line.len() >= 17 && split_numbers(unquote(line)).is_some();
    let mut top = filled_lines(probe.text).take(title::MAX_LINES + 1);
    if !top.any(is_numeric) {
        return None;
    }
    let (title, body) = split_title(probe.text);
    if title.is_some_and(names_a_setting) {
        return None;
    }
    let lines: Vec<&str> = filled_lines(body).take(MAX_SIZE + 1).collect();
    let boards: Vec<_> = lines.iter().filter_map(|line| split_numbers(unquote(line))).collect();
    let (first, label) = boards.first()?;
    let (cells, width) = (first.text.len(), first.text.len().isqrt());
    let even = boards.iter().filter(|(board, _)| is_even(&board.text)).count();
    let may_be_one_grid = lines.len() == cells + usize::from(label.is_some());
    let is_likely = match (may_be_one_grid, named_kind(probe)) {
        (true, Some(Kind::Gomoku)) => false,
        (true, _) => even == lines.len(),
        (false, Some(kind)) if kind == kind_for_width(width) => boards.len() * 2 > lines.len(),
        (false, _) => even * 5 >= lines.len() * 4,
    };
    let detection = Confidence::NumberBoards.clear_if(even == lines.len() && even > 2)?;
    (is_likely && lines.len() > 1).then_some((detection, kind_for_width(width)))
}

/// Whether the sides have about as many marks on a square `board`, as they do in a game. The rows of
/// one large board have that only by chance.
fn is_even(board: &str) -> bool {
    let [x, o] = ['X', 'O'].map(|mark| board.matches(mark).count());
    is_square(board.len()) && x > 0 && x.abs_diff(o) <= 1
}

fn names_a_setting(lines: &str) -> bool {
    let mut headers = lines.lines().filter_map(|line| headers::parse(line, &[]));
    headers.any(|header| headers::is_known(header.key.source))
}

pub fn sight(probe: &Probe<'_>) -> Sighting {
    sight_numbers(probe).or_else(|| sight_marks(probe))
}

fn sight_marks(probe: &Probe<'_>) -> Sighting {
    if !filled_lines(probe.text).take(title::MAX_LINES + 2).any(begins_like_a_board) {
        return None;
    }
    let (title, body) = split_title(probe.text);
    let lines = filled_lines(body).take_while(|line| !is_end(line));
    let mut top = title.into_iter().chain(lines.clone().take(1));
    if top.any(names_a_setting) {
        return None;
    }

    let (mut count, mut sound, mut typos, mut empty, mut width) = (0, 0, 0, 0, 0);
    let mut could_be_rows = true;
    for line in lines.take(MAX_SIZE + 1) {
        let (board, label) = split(line);
        let has_cells =
            board.text.contains(['X', 'x', 'O', 'o', '.', 'b']) && !board.text.contains(['@', '*']);
        count += 1;
        could_be_rows &= label.is_none() && !board.text.contains(['/', 'b']);
        match position::parse(&board.text) {
            Ok(sketch) if has_cells && sketch.width >= 3 && sketch.height() >= 3 => {
                sound += 1;
                width = sketch.width;
                empty += usize::from(sketch.cells.iter().all(Option::is_none));
            }
            _ => typos += usize::from(has_cells && is_mistyped_board(&board.text)),
        }
    }
    // Nine lines of nine cells are nine boards, unless they look more like one.
    let is_spaced = || probe.lines().last().is_some_and(|line| text::words(line).count() >= count);
    let is_one_grid = could_be_rows
        && count == width * width
        && (empty >= 2 || is_spaced() || named_kind(probe) == Some(Kind::Gomoku));
    let is_likely = if sound > 0 { (sound + typos) * 2 > count } else { typos == 1 && count == 1 };
    if !is_likely || is_one_grid {
        return None;
    }
    Some((Confidence::Marks.clear_if(sound == count && sound > empty)?, kind_for_width(width)))
}

fn begins_like_a_board(line: &str) -> bool {
    let is_drawn = |c| "XxOoBb._-/\"' ".contains(c) || is_separator(c);
    line.len() >= 7 && unquote(line).chars().take(3).all(is_drawn)
}

fn is_mistyped_board(text: &str) -> bool {
    text.len() >= 7 && !text.contains(' ') && position::resembles(text)
}

struct Boards;

/// The title, if there may be one, and the line of the first board.
fn first_board(text: &str, is_first: bool) -> (Option<&str>, Option<&str>) {
    let (title, body) = if is_first { split_title(text) } else { (None, text) };
    (title, filled_lines(body).next().filter(|line| !is_end(line)))
}

impl Reader for Boards {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        let board = first_board(rest, is_first).1?;
        let after = text::split_line(text::after(rest, board)).1;
        (!after.is_empty()).then(|| rest.len() - after.len())
    }

    fn is_filler(&self, rest: &str) -> bool {
        first_board(rest, false).1.is_none()
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        let board = first_board(raw.text, raw.is_first).1;
        board.and_then(|board| text::offset_in(raw.text, board)).unwrap_or(0)
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let mut record = Record::default();
        let (title, line) = match first_board(raw.text, raw.is_first) {
            (only, None) => (None, only),
            both => both,
        };
        title::note(title, context.game, &mut record.diagnostics);
        let (board, label) = split(line.unwrap_or(raw.text));
        if let Some(label) = label {
            record.tags.insert(LABEL, label);
        }
        record.start = RecordStart::Board(board);
        record.comments = comments::gather(raw.text, context);
        referee::judge(record, context)
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let game = *played(draft)?.game();
    let rules = game.rules;
    if kind_for_width(rules.width) != game.kind {
        let name = game.kind.entry().name;
        draft.lose(format!("the game (read it with `--game {name}`)"));
    }
    let mut lost_rules = options::rare_options(&game);
    if rules.style != Style::Freestyle {
        lost_rules.insert(0, options::style_name(rules.style).to_owned());
    }
    lose_options(draft, &lost_rules);

    let label = draft.tags.get(LABEL).filter(|label| reads_back_as_label(label));
    draft.lose_tags(|key| key == LABEL && label.is_some());

    let mut line = draft.played.position_text();
    // Empty boards keep their slashes, or nine lines could be taken for one board of 9x9.
    let is_empty = played(draft)?.position().mark_count() == 0;
    if rules.width == rules.height && !is_empty {
        line.retain(|c| c != '/');
    }
    line.extend(label.map(|label| format!(",{label}")));
    Ok(line + "\n")
}

fn reads_back_as_label(label: &str) -> bool {
    let is_safe = escape::terminal(label) == label && escape::without_formulas(label) == label;
    let is_clause = label.split(is_separator).next().is_some_and(sketch::is_clause);
    !label.is_empty() && unquote(label) == label && !label.contains('#') && is_safe && !is_clause
}
