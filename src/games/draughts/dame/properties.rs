//! Seeded property tests of Dame, under random sets of options.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Dame;
use super::notation::{moves, options};
use crate::games::draughts::rules::{
    Attempt, Landings, MoveKind, PIECES, Piece, Rules, Side, Square, Squares,
};
use crate::jobs::convert::Target;
use crate::model::{Game, Match, MoveNotes, Start, Tags};
use crate::referee::Played;
use crate::search::any_of;
use crate::search::random_stream;
use crate::{Options, Verdict, check};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2019), failure_persistence: None, ..Config::default() }
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let change = |rules: Rules, pick: &prop::sample::Index| {
        pick.get(&options::neighbours(rules).collect::<Vec<_>>()).1
    };
    prop::collection::vec(any::<prop::sample::Index>(), 0..12)
        .prop_map(move |picks| picks.iter().fold(Rules::default(), change))
        .prop_filter("capture needs opponents to jump", Rules::make_sense)
}

/// A random game from the standard start or a made-up one.
pub fn any_game() -> impl Strategy<Value = Played<Dame>> {
    (any_rules(), any::<u64>(), 0..50_usize).prop_map(|(rules, seed, plies)| {
        let mut random = random_stream(seed, 0);
        let mut played = match seed % 4 {
            0 => Played::new(Dame { rules }),
            _ => {
                Played::from_start(Dame { rules }, Start::known(rules.random_position(&mut random)))
            }
        };
        while played.plies() < plies
            && let Some(legal) = any_of(&rules.moves(played.position()), &mut random)
        {
            played.push(legal);
        }
        played
    })
}

impl std::fmt::Debug for Played<Dame> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} from {}: {:?}", self.rules_text(), self.start_text(), self.move_texts())
    }
}

fn written_and_read(played: &dyn Match, format: &'static str, holds_rules: bool) -> Verdict {
    let file = Target { format, game: None }
        .write(played, None, &Tags::default(), &MoveNotes::default())
        .unwrap()
        .into_file()
        .unwrap();
    let options = Options::new()
        .rules(&if holds_rules { String::new() } else { played.rules_text() })
        .unwrap();
    let mut verdicts = check(&file, &options);
    assert!(
        verdicts.len() == 1 && verdicts[0].is_valid() && verdicts[0].format() == Some(format),
        "{verdicts:?}"
    );
    verdicts.remove(0)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_move_is_accepted_exactly_when_it_is_listed(played in any_game()) {
        let (rules, position) = (played.game().rules, played.position());
        let listed = rules.moves(position);
        prop_assert_eq!(rules.can_move(position), !listed.is_empty());
        let mut accepted = Vec::new();
        // Every first landing, and every further one after any part of a listed move.
        let mut routes: Vec<(u8, Vec<Square>)> = (0..PIECES).map(|piece| (piece, Vec::new())).collect();
        for legal in listed.iter().filter(|legal| legal.kind != MoveKind::Skip) {
            routes.extend((1..=legal.hop_count()).map(|hops| (legal.piece, legal.landings().take(hops).collect())));
        }
        routes.sort();
        routes.dedup();
        for ((piece, so_far), last) in routes.iter().flat_map(|route| Squares(u64::MAX).map(move |last| (route, last))) {
            let landings: Landings = so_far.iter().copied().chain([last]).collect();
            let victims = if last.row() % 7 == 0 { 0..PIECES } else { 0..0 }.map(Some);
            accepted.extend(victims.chain([None]).filter_map(|takes| rules.resolve(position, &Attempt { piece: *piece, landings, takes }).ok()));
        }
        accepted.extend(super::game::resolve(&rules, position, &moves::Written::Skip));
        prop_assert_eq!(accepted.len(), listed.len());
        prop_assert!(listed.iter().all(|legal| accepted.contains(legal)));
    }

    #[test]
    fn the_shortcut_plays_only_what_the_rules_allow(played in any_game()) {
        let (game, position) = (played.game(), played.position());
        let pieces = Side::BOTH.into_iter().flat_map(|side| position.pieces(side));
        let names = pieces.flat_map(|(piece, _)| [false, true].map(|is_dame| Piece { is_dame, ..piece }));
        for (piece, to) in names.flat_map(|piece| Squares(u64::MAX).map(move |to| (piece, to))) {
            let (mut quick, mut slow) = (*position, *position);
            let written = moves::Written::Move { piece, landings: Landings::one(to), takes: None };
            let line = format!("{piece} {to}\n");
            let played_quickly = (game.play_ordinary(&mut quick, line.as_bytes()).map(|(legal, _)| legal))
                .or_else(|| game.play_faultless(&mut quick, &game.parse_usual(line.as_bytes())?.0));
            prop_assert_eq!((played_quickly, quick), (game.play_faultless(&mut slow, &written), slow));
        }
    }

    #[test]
    fn reading_what_we_wrote_gives_the_same_record(played in any_game()) {
        for (format, holds_rules) in [("transcript", true), ("json", true), ("csv", true), ("keys", false), ("log", false)] {
            let read = written_and_read(&played, format, holds_rules).played.unwrap();
            prop_assert_eq!((read.rules_text(), read.start_text()), (played.rules_text(), played.start_text()), "{}", format);
            prop_assert_eq!((read.plies(), read.position_text()), (played.plies(), played.position_text()), "{}", format);
            // A log shows only positions, and two promotions can lead to one. That loss must be named.
            let loss = Target { format, game: None }.write(&played, None, &Tags::default(), &MoveNotes::default()).unwrap().loss;
            let is_lossy = loss.is_some_and(|loss| loss.message().contains("promoted"));
            prop_assert_eq!(read.move_texts() != played.move_texts(), is_lossy, "{}", format);
        }
    }

    #[test]
    fn a_game_saved_at_any_ply_resumes_as_it_was(played in any_game()) {
        for (format, holds_rules) in [("aqa", false), ("grid", true)] {
            let read = written_and_read(&played, format, holds_rules).played.unwrap();
            prop_assert_eq!((read.position_text(), read.outcome()), (played.position_text(), played.outcome()), "{}", format);
        }
    }

    #[test]
    fn any_refused_move_is_explained(played in any_game(), text in "[abAc][0-9]{1,2}( (-1|[0-8]|x)){2,6}( takes [ab][1-9])?") {
        let mut after = played.clone();
        match after.play_text(&text) {
            Ok(()) => prop_assert!(played.legal_moves().iter().any(|legal| legal.eq_ignore_ascii_case(&text))),
            Err(fault) => prop_assert!(fault.help().is_some() && after.plies() == played.plies(), "{}", fault),
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_fast_parser_agrees_with_the_tolerant_one(line in "[abABc@][0-9:/]{1,2} [0-9/] [0-9/][\n 0]?[a\n]?") {
        let (first, _) = crate::text::split_line(&line);
        let tolerant = moves::parse(first).ok().filter(|written| *written != moves::Written::Faulty);
        match moves::parse_usual(line.as_bytes()) {
            Some((piece, to, length)) => {
                let written = moves::Written::Move { piece, landings: Landings::one(to), takes: None };
                prop_assert_eq!((Some(written), length), (tolerant, first.len() + 1));
            }
            None => {
                let is_usual = line.contains('\n') && !first.contains(':') && first.split(' ').skip(1).map(str::len).eq([1, 1]);
                prop_assert!(tolerant.is_none() || !is_usual);
            }
        }
    }
}
