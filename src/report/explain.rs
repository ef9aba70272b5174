//! The long form of each diagnostic code, AQA error number and game.

use std::fmt::Write;

use super::diagnostic;
use crate::diagnostic::{Code, Example};
use crate::model::{Context, GameEntry, Named, NoFolder, Settings};
use crate::read::check_bytes;
use crate::registry::{self, CATALOG};

const WIDTH: usize = 88;

const AQA_ERRORS: [&str; 4] = [
    "The piece is unknown, is not the mover's, or has no move",
    "The piece can move, but not to that square",
    "The row or the column is not a whole number",
    "The game file cannot be loaded",
];

fn wrapped(text: &str, first_indent: &str, indent: &str) -> String {
    let options =
        textwrap::Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(indent);
    textwrap::fill(
        text,
        options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    ) + "\n"
}

fn indented(text: &str) -> String {
    textwrap::indent(text, "    ")
}

/// Every code, a line each.
pub fn list() -> String {
    let mut out = String::from("AQA's error numbers\n");
    for (number, meaning) in (1..).zip(AQA_ERRORS) {
        let _ = writeln!(out, "  {number}  {meaning}");
    }
    for (heading, codes) in registry::code_groups() {
        let _ = writeln!(out, "\nCodes of {heading}");
        for code in codes {
            let _ = writeln!(out, "  {:<22}{:<9}{}", code.name, code.severity.name(), code.summary);
        }
    }
    let games: Vec<_> = CATALOG.games.iter().map(|entry| entry.name).collect();
    out + &format!(
        "\n`scoresheet explain CODE` has an example and its fix.\n`scoresheet explain GAME` lists the rule options of {}.\n",
        crate::text::phrase::one_of(games)
    )
}

/// The page for a code, an AQA error number or a game.
pub fn page(topic: &str, is_coloured: bool) -> Option<String> {
    let topic = topic.trim().to_ascii_lowercase().replace('_', "-");
    if let Ok(number @ 1..=4) = topic.trim_start_matches("error").trim().parse::<u8>() {
        return Some(aqa_page(number, is_coloured));
    }
    let code = registry::codes().find(|code| code.name == topic);
    code.map(|code| code_page(code, is_coloured)).or_else(|| CATALOG.game(&topic).map(game_page))
}

/// The codes that are filed under error 4, for which the skeleton prints nothing.
const UNNOTICED: [&str; 6] = [
    "start-outside",
    "save-trailing",
    "unplayable-square",
    "square-shared",
    "bad-dame-flag",
    "negative-counter",
];

fn aqa_number(code: &Code) -> Option<u8> {
    // Off the board is error 4 in a save, and has no number in other games.
    code.aqa_error.or((code.name == crate::diagnostic::codes::OFF_BOARD.name).then_some(4))
}

fn aqa_page(number: u8, is_coloured: bool) -> String {
    let (unnoticed, codes): (Vec<&Code>, Vec<&Code>) = registry::codes()
        .filter(|code| aqa_number(code) == Some(number))
        .partition(|code| UNNOTICED.contains(&code.name));
    let mut out = format!("AQA error {number}: {}.\n\n", AQA_ERRORS[usize::from(number) - 1]);
    out.push_str("The skeleton program prints only the number. scoresheet names the cause:\n\n");
    for code in &codes {
        let _ = writeln!(out, "  {:<22}{}", code.name, code.summary);
    }
    if !unnoticed.is_empty() {
        out.push_str(
            "\nIt does not notice these, though reports give them the same `aqa_error`:\n\n",
        );
    }
    for code in &unnoticed {
        let _ = writeln!(out, "  {:<22}{}", code.name, code.summary);
    }
    out + "\n" + &codes.first().map(|code| code_page(code, is_coloured)).unwrap_or_default()
}

fn code_page(code: &Code, is_coloured: bool) -> String {
    let number = match aqa_number(code) {
        Some(number) if !UNNOTICED.contains(&code.name) => format!(", AQA error {number}"),
        _ => String::new(),
    };
    let mut out =
        format!("{} ({}{number}): {}.\n\n", code.name, code.severity.name(), code.summary);
    out.push_str(&wrapped(code.explanation, "", ""));
    match code.example {
        Example::Described(description) => {
            out.push_str(&format!("\n{}", wrapped(description, "Example: ", "")))
        }
        Example::File(text) => {
            let file = if text.is_empty() { "(nothing)\n" } else { text };
            let _ = write!(
                out,
                "\nFor example, this file:\n\n{}\ngets:\n\n{}",
                indented(file),
                indented(&provoked(code, text, is_coloured))
            );
        }
    }
    out + "\n" + &wrapped(code.fix, "Fix: ", "")
}

/// What `check` really says of a code's example.
fn provoked(code: &Code, text: &str, is_coloured: bool) -> String {
    let verdicts =
        check_bytes(text.as_bytes(), &mut Context::new(&CATALOG, &Settings::default(), &NoFolder));
    let found = verdicts
        .iter()
        .flat_map(|verdict| verdict.diagnostics())
        .find(|diagnostic| diagnostic.is(code));
    found.map(|found| diagnostic::render("example.txt", found, is_coloured)).unwrap_or_default()
}

fn section(heading: &str, items: &[Named]) -> String {
    let mut out = format!("\n{heading}\n");
    for (name, effect) in items {
        let _ = write!(out, "  {name}\n{}", wrapped(effect, "      ", "      "));
    }
    out
}

fn game_page(entry: &GameEntry) -> String {
    let mut formats: Vec<_> = CATALOG.formats_of(entry).map(|format| format.name).collect();
    formats.sort_unstable();
    formats.dedup();
    let mut out = format!(
        "{}: {}.\n\nSides: {}\nFormats: {}\n",
        entry.name,
        entry.summary,
        entry.sides.join(", "),
        formats.join(", ")
    );
    if !entry.options.is_empty() {
        out.push_str(&section("Presets and options, for --rules", entry.options));
    }
    out + &section(
        "Computer players, for --players",
        &[&[("random", "Any legal move.")], entry.players].concat(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_a_page_with_an_example_and_a_fix() {
        for code in registry::codes() {
            let page = page(code.name, false).unwrap();
            assert!(page.contains("xample") && page.contains("Fix: "), "{page}");
            assert!(list().contains(code.summary));
        }
    }
}
