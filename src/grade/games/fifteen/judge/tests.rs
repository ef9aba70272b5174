use std::rc::Rc;

use super::super::driver::Reader;
use super::super::scripts::after_typing;
use super::Concern::{Drawing, PlayOn, Refusal, Slide, Start, Win};
use super::*;
use crate::grade::dialogue::{Entry, ProgramState, Stop};

const START: &str = "8 7 6/5 4 3/2 1 _";
/// The board after 3 has slid down.
const SLID: &str = "8 7 6/5 4 _/2 1 3";
const ONE_TO_GO: &str = "1 2 3/4 5 6/7 _ 8";
const SOLVED: &str = "1 2 3/4 5 6/7 8 _";

/// A screen with these lines, after which a move is asked for.
fn asks(lines: &str) -> Seen {
    Seen::of(&format!("{}\nTile: ", lines.replace('/', "\n")), ProgramState::Waiting)
}

fn ends(lines: &str) -> Seen {
    Seen::of(&lines.replace('/', "\n"), ProgramState::Finished)
}

fn breaks(lines: &str, breach: Breach) -> Seen {
    let text = lines.replace('/', "\n");
    Seen::of(&text, ProgramState::Stopped(Stop::broke(breach, None, &text)))
}

fn standard(size: usize) -> Setup {
    Setup { start: Position::standard(size), clock: 0, is_random: false, is_blind: false }
}

/// The setup of a run that is played from whatever its first screen shows.
fn as_drawn(first: &Seen, setup: Setup) -> Setup {
    let drawn = FirstBoard::on(first, setup.start.size()).board();
    Setup { start: drawn.unwrap_or(setup.start), ..setup }
}

/// Judges a run as it goes, and asserts that reading its whole transcript at once comes to the same.
fn judged(setup: Setup, first: Seen, turns: Vec<(i64, Seen)>, rest: &[i64]) -> Judgement {
    let mut script = Script::new(setup.start, 0);
    let mut reader = Reader::new(&first, &setup);
    let reading = reader.read(&first, &setup.start, &setup.start);
    let step = Step::Started(Box::new(FirstBoard::on(&first, script.size())), reading);
    let mut transcript = Transcript::default();
    transcript.push(Entry { step, typed: Vec::new(), seen: Rc::new(first) });
    let (mut stepwise, mut at_once) = (Judge::new(setup), Judge::new(setup));
    for (number, seen) in turns {
        stepwise.read(&transcript);
        let reading = reader.read(&seen, script.end(), &after_typing(script.end(), number));
        let typed = vec![number.to_string()];
        transcript.push(Entry { step: Step::Typed(number, reading), typed, seen: Rc::new(seen) });
        script.push(number);
    }
    rest.iter().for_each(|number| script.push(*number));
    assert_eq!(stepwise.read(&transcript), at_once.read(&transcript));
    let [stepwise, at_once] = [stepwise, at_once].map(|judge| judge.conclude(Some(&script)));
    assert_eq!((faults(&stepwise), worked(&stepwise)), (faults(&at_once), worked(&at_once)));
    stepwise
}

fn game(first: Seen, turns: Vec<(i64, Seen)>) -> Judgement {
    judged(as_drawn(&first, standard(3)), first, turns, &[])
}

fn shuffled(first: Seen, turns: Vec<(i64, Seen)>, rest: &[i64]) -> Judgement {
    judged(as_drawn(&first, Setup { is_random: true, ..standard(3) }), first, turns, rest)
}

/// Each failure's concern, symptom and message.
fn faults(judgement: &Judgement) -> Vec<String> {
    let describe = |failure: &Failure| {
        let (concern, symptom) = (failure.concern().unwrap(), failure.fault().symptom());
        format!("{concern:?} {symptom:?}: {}", failure.feedback().message)
    };
    judgement.failures.iter().map(describe).collect()
}

fn worked(judgement: &Judgement) -> Vec<Concern> {
    let all = [Start, Drawing, Slide, Refusal, Win, PlayOn].into_iter();
    all.filter(|concern| judgement.evidence.has_worked(*concern)).collect()
}

#[track_caller]
fn assert_fault(judgement: &Judgement, label: &str, words: &str) {
    let faults = faults(judgement);
    let label = format!("{label}: ");
    assert!(
        matches!(&faults[..], [only] if only.starts_with(&label) && only.contains(words)),
        "{faults:?}"
    );
}

#[test]
fn a_right_game_shows_every_concern_to_work() {
    let near = "1 2 3/4 5 6/_ 7 8";
    let turns = vec![(7, asks(ONE_TO_GO)), (1, asks("Nein")), (8, ends("Gewonnen"))];
    let judgement = shuffled(asks(near), turns, &[]);
    assert_eq!(faults(&judgement), [""; 0]);
    assert_eq!(worked(&judgement), [Start, Drawing, Slide, Refusal, Win, PlayOn]);
}

#[test]
fn a_wrong_standard_start_is_named() {
    for (first, words) in [
        ("8 7 6/5 4 3/1 2 _", "1 and 2 are swapped"),
        ("0 0 0/0 0 0/0 0 0", "never filled in"),
        ("Hello", "the first being `8 7 6`"),
    ] {
        assert_fault(&game(asks(first), vec![]), "Start Start", words);
    }
    assert_fault(&game(breaks("", Breach::ExitStatus(1)), vec![]), "Start Stop", "status 1");
    assert_fault(&game(ends(START), vec![]), "PlayOn End", "read before it is set");
}

#[test]
fn a_wrong_shuffle_is_named() {
    for (first, label, words) in [
        (START, "Start Start", "not shuffled"),
        (SOLVED, "Start Start", "already solved"),
        ("2 1 3/4 5 6/7 8 _", "Start Start", "cannot be solved"),
        ("2 2 3/4 5 6/7 8 _", "Start Start", "tile 2 is there twice"),
        ("Hello", "Start Start", "not drawn"),
        ("223/456/78", "Drawing Start", "run together"),
    ] {
        assert_fault(&shuffled(asks(first), vec![], &[]), label, words);
    }
}

#[test]
fn a_start_that_we_cannot_read_is_a_doubt_and_no_fault() {
    let labelled = "1 8 7 6 1/2 5 4 3 2/3 2 1 _ 3";
    for judgement in
        [shuffled(asks("3 1 2 4 5 6 7 8 _"), vec![], &[]), game(asks(labelled), vec![])]
    {
        let doubts = Vec::from_iter(judgement.evidence.doubts().map(|(concern, _)| concern));
        assert!(doubts == [Start] && judgement.failures.is_empty());
    }
    assert_fault(&game(asks("8 7 6 5 4 3 2 1 _"), vec![]), "Start Start", "is not drawn");
}

#[test]
fn asking_again_without_a_board_is_a_refusal() {
    let judgement = game(asks(START), vec![(3, asks(SLID)), (99, asks(""))]);
    assert!(judgement.failures.is_empty() && judgement.evidence.has_worked(Refusal));

    let never_again = game(asks(START), vec![(8, asks("")), (3, asks("Illegal move."))]);
    assert_fault(&never_again, "Refusal Damage", "after 8 is typed, which is no legal move");
}

#[test]
fn a_wrong_answer_to_a_legal_move_is_named() {
    for (answer, label, words) in [
        (asks(START), "Slide Board", "the move was refused"),
        (asks("Illegal move."), "Slide Board", "the move was refused"),
        (asks(&format!("Illegal move./{SLID}")), "Slide Words", "says `Illegal move`"),
        (asks("8 7 6/5 4 3/2 1 3"), "Slide Damage", "outside the array"),
        (asks("Done"), "Slide Damage", "not drawn as it should be"),
        (breaks("", Breach::Crash(Crash::BadAccess)), "Slide Damage", "outside the array"),
        (breaks("", Breach::Crash(Crash::Arithmetic)), "Slide Stop", "division by zero"),
        (ends(SLID), "PlayOn End", "the program ends"),
        (ends("ftw!"), "PlayOn Damage", "a win is announced"),
    ] {
        assert_fault(&game(asks(START), vec![(3, answer)]), label, words);
    }
}

#[test]
fn a_wrong_answer_to_a_mistake_is_named() {
    for (number, answer, label, words) in [
        (4, asks("8 7 6/5 _ 3/2 1 4"), "Refusal Board", "tile 4 was moved"),
        (99, asks("8 7 6/5 4 3/2 _ 1"), "Refusal Board", "no search finds that number"),
        (4, asks(START), "Refusal Words", "does not say `Illegal move.`"),
        (99, asks(START), "Refusal Words", "does not say `Illegal move.`"),
        (4, ends(START), "Refusal End", "the program ends"),
    ] {
        assert_fault(&game(asks(START), vec![(number, answer)]), label, words);
    }
}

#[test]
fn arrays_are_hinted_at_only_for_a_tile_that_follows_the_blank_in_memory() {
    let wrapped = game(asks(START), vec![(3, asks(SLID)), (2, asks("8 7 6/5 4 2/_ 1 3"))]);
    assert_fault(&wrapped, "Refusal Board", "outside the array");
    for (number, answer) in [(2, "8 7 6/5 4 3/_ 1 2"), (99, START)] {
        let faults = faults(&game(asks(START), vec![(number, asks(answer))]));
        assert!(!faults[0].contains("array"), "{faults:?}");
    }
}

#[test]
fn a_wrong_answer_to_the_solved_board_is_named() {
    for (answer, label, words) in [
        (ends(SOLVED), "Win Words", "does not say so"),
        (asks(&format!("{SOLVED}/ftw!")), "Win NoEnd", "after announcing the win"),
        (asks(SOLVED), "Win MissedWin", "no win is announced"),
        (breaks(SOLVED, Breach::ExitStatus(1)), "Win Stop", "status 1"),
    ] {
        assert_fault(&shuffled(asks(ONE_TO_GO), vec![(8, answer)], &[]), label, words);
    }
}

#[test]
fn the_exit_status_after_a_win_is_no_fault() {
    for words in ["ftw!", "Hienoa"] {
        for breach in [Breach::ExitStatus(1), Breach::Crash(Crash::BadAccess)] {
            let judgement = shuffled(asks(ONE_TO_GO), vec![(8, breaks(words, breach))], &[]);
            assert!(judgement.failures.is_empty() && judgement.evidence.has_worked(Win));
        }
    }
    let unannounced =
        breaks("Traceback (most recent call last):/IndexError", Breach::ExitStatus(1));
    assert_fault(&shuffled(asks(ONE_TO_GO), vec![(8, unannounced)], &[]), "Win Stop", "status 1");
}

#[test]
fn a_win_that_comes_too_soon_shows_the_announcement_only_on_the_way_to_the_solved_board() {
    for (rest, has_won) in [(&[8][..], true), (&[], false)] {
        let turns = vec![(7, ends(&format!("{ONE_TO_GO}/ftw!")))];
        let judgement = shuffled(asks("1 2 3/4 5 6/_ 7 8"), turns, rest);
        assert_fault(&judgement, "PlayOn End", "a win is announced");
        assert_eq!(judgement.evidence.has_worked(Win), has_won);
    }
}

#[test]
fn a_refusal_counts_only_after_a_slide() {
    assert_eq!(worked(&game(asks(START), vec![(4, asks("Illegal move."))])), [Start, Drawing]);
}

#[test]
fn a_slide_that_goes_wrong_after_a_mistake_is_charged_to_the_refusal() {
    let turns = vec![(4, asks("Illegal move.")), (3, asks(START))];
    assert_fault(&game(asks(START), turns), "Refusal Board", "the move was refused");
}

#[test]
fn a_fault_is_noted_once_and_nothing_is_judged_after_the_game_has_gone_wrong() {
    let turns = vec![(4, asks(START)), (5, asks(START))];
    assert_fault(&game(asks(START), turns), "Refusal Words", "tile 4");
    let turns = vec![(3, asks(START)), (6, ends(""))];
    assert_fault(&game(asks(START), turns), "Slide Board", "tile 3");
}

#[test]
fn tiles_that_run_together_are_a_fault_of_the_drawing() {
    let judgement = judged(standard(4), asks("15141312/111098/7654/312_"), vec![], &[]);
    assert_fault(&judgement, "Drawing RunTogether", "run together");
}

#[test]
fn a_blank_that_takes_up_no_room_is_a_fault_of_the_drawing() {
    let narrow = "8 7 6/5 4 3/2 1";
    let turns = vec![(1, asks(narrow)), (4, asks("8 7 6/5 3/2 4 1"))];
    assert_fault(&game(asks(narrow), turns), "Drawing NoRoom", "after tile 1 slides");

    // The blank is guessed to be below 6, and is not.
    let judgement = shuffled(asks("2 3 1/4 5 6/7 8"), vec![(6, asks("Illegal move."))], &[]);
    assert_fault(&judgement, "Drawing NoRoom", "cannot see where it starts");
}

#[test]
fn a_blind_run_goes_by_words_alone() {
    let turned = "8 5 2/7 4 1/6 3 _";
    let turns = vec![(3, asks(turned)), (8, asks("Illegal move."))];
    let judgement = judged(Setup { is_blind: true, ..standard(3) }, asks(turned), turns, &[]);
    assert_fault(&judgement, "Start Start", "drawn wrongly");
    assert_eq!(worked(&judgement), [Drawing, Slide, Refusal]);
}
