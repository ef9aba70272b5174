//! The list of games and the order of detection, which feed reading and `explain`.

use crate::diagnostic::Code;
use crate::formats;
use crate::games::draughts::{checkers, dame};
use crate::games::fifteen;
use crate::games::in_a_row::{GOMOKU, TICTACTOE, formats as in_a_row};
use crate::model::{Catalog, Format, FormatRow};

pub static CATALOG: Catalog = Catalog {
    games: &[&dame::ENTRY, &checkers::ENTRY, &fifteen::ENTRY, &TICTACTOE, &GOMOKU],
    formats: FORMATS,
};

/// Every format, in the order of detection. The strongest [`Detection`](crate::model::Detection)
/// wins, and of equal ones the higher row. A game's rows stand above the shared ones, which read
/// any game and so know least.
static FORMATS: &[FormatRow] = &[
    // First, since these two are known at once and a class hands in thousands.
    (Some(&dame::ENTRY), &dame::formats::save::FORMAT),
    (None, &formats::transcript::PLAIN),
    (Some(&dame::ENTRY), &dame::formats::keys::FORMAT),
    (Some(&dame::ENTRY), &dame::formats::log::FORMAT),
    (Some(&dame::ENTRY), &dame::formats::tables::FORMAT),
    (Some(&dame::ENTRY), &dame::formats::BARE_MOVES),
    (Some(&dame::ENTRY), &dame::formats::BARE_GRID),
    (Some(&checkers::ENTRY), &checkers::pdn::FORMAT),
    (Some(&checkers::ENTRY), &CHECKERS_MOVES_UNLESS_PDN),
    (Some(&checkers::ENTRY), &checkers::grid::BARE),
    (Some(&fifteen::ENTRY), &fifteen::formats::keys::FORMAT),
    (Some(&fifteen::ENTRY), &fifteen::formats::log::FORMAT),
    (Some(&fifteen::ENTRY), &fifteen::formats::log::WITH_BRACES),
    (Some(&fifteen::ENTRY), &fifteen::formats::grid::FORMAT),
    (Some(&TICTACTOE), &in_a_row::log::OF_TICTACTOE),
    (Some(&GOMOKU), &in_a_row::log::OF_GOMOKU),
    (Some(&TICTACTOE), &in_a_row::TICTACTOE_BOARDS),
    (Some(&TICTACTOE), &in_a_row::TICTACTOE_GRID),
    (Some(&TICTACTOE), &in_a_row::TICTACTOE_MOVES),
    (Some(&GOMOKU), &in_a_row::psq::FORMAT),
    (Some(&GOMOKU), &in_a_row::sgf::FORMAT),
    (Some(&GOMOKU), &in_a_row::boards::FORMAT),
    (Some(&GOMOKU), &in_a_row::GOMOKU_GRID),
    (Some(&GOMOKU), &in_a_row::GOMOKU_MOVES),
    (Some(&GOMOKU), &in_a_row::bare_moves::OF_NO_GAME),
    // Below the others of its name, which `--from boards` means if nothing shows otherwise.
    (Some(&fifteen::ENTRY), &fifteen::formats::boards::FORMAT),
    (None, &formats::transcript::FORMAT),
    (None, &formats::json::FORMAT),
    (None, &formats::csv::FORMAT),
    (None, &formats::grid::FORMAT),
];

/// PDN without tags is also lines of moves, and may be the less clear reading of the two.
const CHECKERS_MOVES_UNLESS_PDN: Format = Format {
    detect: |probe| {
        let as_moves = (checkers::BARE_MOVES.detect)(probe)?;
        if checkers::pdn::detect_movetext(probe).is_some() { None } else { Some(as_moves) }
    },
    ..checkers::BARE_MOVES
};

/// Every diagnostic code, under the heading of what raises it.
pub fn code_groups() -> Vec<(&'static str, Vec<&'static Code>)> {
    let mut groups = vec![("any game", [crate::diagnostic::codes::ALL, formats::CODES].concat())];
    for entry in CATALOG.games {
        // Games of one family share codes, which are listed under the first.
        let is_new = |code: &&Code| {
            groups.iter().flat_map(|(_, codes)| codes).all(|known| known.name != code.name)
        };
        let codes: Vec<_> = entry.codes.iter().copied().filter(is_new).collect();
        if !codes.is_empty() {
            groups.push((entry.name, codes));
        }
    }
    groups
}

pub fn codes() -> impl Iterator<Item = &'static Code> {
    code_groups().into_iter().flat_map(|(_, codes)| codes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Example;

    #[test]
    fn every_example_provokes_its_code() {
        for code in codes() {
            let Example::File(text) = code.example else {
                continue;
            };
            let verdicts = crate::check(text.as_bytes(), &crate::Options::new());
            let mut found = verdicts.iter().flat_map(|verdict| verdict.diagnostics());
            assert!(
                found.any(|diagnostic| diagnostic.code() == code.name),
                "{}: {verdicts:?}",
                code.name
            );
        }
    }

    #[test]
    fn a_name_stands_for_one_code() {
        for code in CATALOG.games.iter().flat_map(|entry| entry.codes) {
            assert!(
                codes().any(|known| std::ptr::eq(known, *code)),
                "{} is defined twice",
                code.name
            );
        }
    }
}
