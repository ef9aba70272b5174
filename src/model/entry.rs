//! What a game registers.

use super::{Format, Match};
use crate::diagnostic::Code;
use crate::text::is_among;

/// A name and a line about it, for help and docs.
pub type Named = (&'static str, &'static str);

/// The two lists of rules that a match is played under.
#[derive(Clone, Copy, Debug, Default)]
pub struct RuleLists<'a> {
    /// The record's own, in which an unknown option is an error.
    pub own: &'a str,
    /// The user's, applied on top. Options of other games are passed over.
    pub overrides: &'a str,
}

/// Why a list of rules was refused.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub struct RulesError {
    pub reason: String,
    pub help: Option<String>,
    /// Each option is sound, but they make no sense together.
    pub is_combination: bool,
    /// The record's own rules were sound until the overrides were applied.
    pub is_in_overrides: bool,
}

impl RulesError {
    /// The error for options that make no sense together.
    pub fn combination(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), help: None, is_combination: true, is_in_overrides: false }
    }
}

/// All that the rest of the program knows of a game before a match begins.
pub struct GameEntry {
    pub name: &'static str,
    /// Other spellings of the name, in lower case.
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    /// The sides, the first to move first. A puzzle has one.
    pub sides: &'static [&'static str],
    /// Each preset and option as it is typed (`jump=own|opponent|any`), with its effect.
    pub options: &'static [Named],
    /// The computer players besides `random`, which every game has.
    pub players: &'static [Named],
    /// What a second of search stands for under `--seed`. Changing it changes seeded output.
    pub nodes_per_second: u64,
    pub codes: &'static [&'static Code],
    /// The format that `new` writes unless it is told another.
    pub position_format: &'static str,
    /// The keys of the game's own `grid` headers.
    pub grid_headers: &'static [&'static str],
    /// The letters that stand for pieces in a grid, in lower case.
    pub piece_letters: &'static str,
    /// Moves that are one word, and so no plain key for a tag.
    pub move_words: &'static [&'static str],
    /// The headings of the game's own tables, which a tag's column must not be mistaken for.
    pub table_columns: &'static [&'static str],
    /// Starts that can be named, each with the bytes of its file.
    pub built_in_starts: &'static [(&'static str, &'static [u8])],
    /// A match at the standard start.
    pub new_match: fn(RuleLists<'_>) -> Result<Box<dyn Match>, RulesError>,
    /// Whether a `start` value is meant as a position, however mistyped, and not as a name.
    pub resembles_position: fn(&str) -> bool,
    /// Whether a line has the shape of a move, however mistyped. The title rule asks it.
    pub resembles_move: fn(&str) -> bool,
    /// Whether text is spelled as a move that the usual board could have. What is set aside is offered to it.
    pub is_move: fn(&str) -> bool,
    /// The game is AQA's, so reports speak of the skeleton's error numbers.
    pub is_aqa: bool,
    /// The rule lists that `--rules detect` tries, in order; the first is the fallback.
    pub detectable_rules: Option<fn() -> &'static [String]>,
}

impl GameEntry {
    pub fn is(&self, other: &GameEntry) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || is_among(name, self.aliases)
    }

    pub fn has_grid_header(&self, key: &str) -> bool {
        is_among(key, self.grid_headers)
    }

    /// A match at the standard start, under one list of rules.
    pub fn under(&self, own: &str) -> Result<Box<dyn Match>, RulesError> {
        (self.new_match)(RuleLists { own, overrides: "" })
    }

    /// Whether `rules` spells the rules of a record that gives none.
    pub fn is_usual(&self, rules: &str) -> bool {
        self.under("").is_ok_and(|usual| usual.rules_text() == rules)
    }

    /// Whether the game has codes with AQA's error numbers.
    pub fn has_aqa_errors(&self) -> bool {
        self.codes.iter().any(|code| code.aqa_error.is_some())
    }

    /// The names of the presets and options, without their values.
    pub fn option_names(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().map(|(usage, _)| usage.split_once('=').map_or(*usage, |(name, _)| name))
    }
}

impl std::fmt::Debug for GameEntry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// A format, and the game that it belongs to unless it is shared.
pub type FormatRow = (Option<&'static GameEntry>, &'static Format);

/// Every game and format, as the lower layers are told of them.
pub struct Catalog {
    /// The first is the default.
    pub games: &'static [&'static GameEntry],
    /// In the order of detection.
    pub formats: &'static [FormatRow],
}

impl Catalog {
    pub fn game(&self, name: &str) -> Option<&'static GameEntry> {
        let games = || self.games.iter().copied();
        // The usual spelling is quicker to compare.
        (games().find(|entry| entry.name == name))
            .or_else(|| games().find(|entry| entry.is_called(name)))
    }

    /// The game's own formats, and then the shared ones.
    pub fn formats_of(&self, game: &GameEntry) -> impl Iterator<Item = &'static Format> {
        let own = self.formats.iter().filter(|row| row.0.is_some_and(|owner| owner.is(game)));
        let shared = self.formats.iter().filter(|row| row.0.is_none());
        own.chain(shared).map(|row| row.1)
    }

    /// The names of the formats that `keep` accepts, each once.
    pub fn format_names(&self, keep: impl Fn(&Format) -> bool) -> Vec<&'static str> {
        let kept = self.formats.iter().filter(|row| keep(row.1));
        let mut names: Vec<_> = kept.map(|row| row.1.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
