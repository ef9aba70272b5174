//! The presets and options.

use crate::games::in_a_row::rules::{MAX_SIZE, MIN_SIZE, Rules, Style};
use crate::games::in_a_row::{InARow, Kind};
use crate::model::{Named, OptionError, RulesError};
use crate::text;

pub const TICTACTOE_HELP: &[Named] = &[
    ("size=N|WxH", "The board, from 3 to 26 cells each way (3 by default)."),
    ("line=K", "The marks in a row that win (3 by default)."),
    ("first=x|o|any", "Who starts (x by default)."),
];

pub const GOMOKU_HELP: &[Named] = &[
    ("freestyle", "Five or more in a row win (the default)."),
    ("standard", "Exactly five win; a longer line does not."),
    (
        "renju",
        "Black needs exactly five, and loses by an overline, a double four or a double three.",
    ),
    ("size=N|WxH", "The board, from 3 to 26 cells each way (15 by default)."),
    ("line=K", "The stones in a row that win (5 by default)."),
    ("first=black|white|any", "Who starts (black by default)."),
];

const STYLES: [Style; 3] = [Style::Freestyle, Style::Standard, Style::Renju];

pub fn style_name(style: Style) -> &'static str {
    match style {
        Style::Freestyle => "freestyle",
        Style::Standard => "standard",
        Style::Renju => "renju",
    }
}

pub fn style_called(name: &str) -> Option<Style> {
    STYLES.into_iter().find(|&style| style_name(style).eq_ignore_ascii_case(name))
}

fn number_from(least: usize, text: &str) -> Option<usize> {
    let number = usize::try_from(text::integer(text::trim(text))?).ok()?;
    (least..=MAX_SIZE).contains(&number).then_some(number)
}

/// The width and height in `15`, `7x6` or SGF's `7:6`.
pub fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
    Some((number_from(MIN_SIZE, width)?, number_from(MIN_SIZE, height)?))
}

pub fn spell_size(width: usize, height: usize) -> String {
    if width == height { format!("size={width}") } else { format!("size={width}x{height}") }
}

pub fn set(game: &mut InARow, name: &str, value: Option<&str>) -> Result<(), OptionError> {
    let bad = |reason: &str| OptionError::BadValue(reason.to_owned());
    let (kind, rules) = (game.kind, &mut game.rules);
    match (name, value.unwrap_or_default()) {
        ("size", size) => {
            (rules.width, rules.height) = parse_size(size).ok_or_else(|| {
                bad("the size is a number from 3 to 26, or a width and a height such as 7x6")
            })?;
            game.is_size_given = true;
        }
        ("line", line) => {
            rules.line = number_from(2, line)
                .ok_or_else(|| bad("the length of a line is a number from 2 to 26"))?;
        }
        ("first", "any") => rules.first = None,
        ("first", side) => {
            let sides = kind.entry().sides;
            let reason = || format!("the first side is {}, {} or any", sides[0], sides[1]);
            let side = kind.side_called(side);
            rules.first = Some(side.ok_or_else(|| OptionError::NoSuchSide(reason()))?);
        }
        _ => {
            let (Kind::Gomoku, Some(style)) = (kind, style_called(name)) else {
                return Err(OptionError::Unknown);
            };
            if value.is_some() {
                return Err(bad("a preset takes no value"));
            }
            let usual = kind.usual_rules();
            (rules.style, rules.line, rules.first) = (style, usual.line, usual.first);
        }
    }
    Ok(())
}

pub fn check(game: &InARow) -> Result<(), RulesError> {
    let Rules { width, height, line, style, .. } = game.rules;
    if line == game.kind.usual_rules().line {
        return Ok(());
    }
    if style == Style::Renju {
        return Err(RulesError::combination("`renju` is defined only for `line=5`"));
    }
    if game.is_size_given && line > width.max(height) {
        let reason = format!("a line of {line} does not fit on a board of {width}x{height}");
        return Err(RulesError::combination(reason));
    }
    Ok(())
}

/// `line` and `first`, where they are not the usual ones. Other people's formats have no room for them.
pub fn rare_options(game: &InARow) -> Vec<String> {
    let (rules, usual) = (&game.rules, game.kind.usual_rules());
    let mut options = Vec::new();
    if rules.line != usual.line {
        options.push(format!("line={}", rules.line));
    }
    if rules.first != usual.first {
        let first = rules.first.map_or("any", |side| game.kind.side_name(side));
        options.push(format!("first={first}"));
    }
    options
}

pub fn spell(game: &InARow) -> String {
    let (rules, usual) = (&game.rules, game.kind.usual_rules());
    let mut items = Vec::new();
    if game.kind == Kind::Gomoku {
        items.push(style_name(rules.style).to_owned());
    }
    if (rules.width, rules.height) != (usual.width, usual.height) {
        items.push(spell_size(rules.width, rules.height));
    }
    items.extend(rare_options(game));
    items.join(",")
}
