//! Dame's rules and checks in a student's words, for the task sheet and the feedback.

use super::DameSuite;
use super::checks::{Check, Input, Scripted, Task};
use super::concerns::Concern;
use super::scripts::{Script, filename_for, saves};
use crate::games::draughts::dame::notation::{moves, position};
use crate::games::draughts::rules::{
    Crown, DameMoves, First, HomeFull, Jump, MultiJump, Rules, Skip,
};
use crate::grade::assignment::{Brief, in_backticks};
use crate::text::phrase::{all_of, capitalised, count};

const BASICS: &[&str] = &[
    "Dame is played on an 8 by 8 board, whose rows and columns are numbered from 0. Player a starts \
    at the top and goes first. In the game as issued, a piece steps one square diagonally forward, \
    or jumps diagonally forward over a piece of its own side, and nothing is captured. A piece that \
    reaches the far row becomes a dame, and goes to the leftmost empty square of its home row; if \
    there is none, it stays. A player who cannot move loses.",
    "Start from the skeleton program. The marker plays your program as a person would, and reads \
    what it prints. So keep the piece lists or the board, the list of possible moves, and the \
    questions for the saved game, the piece, the row and the column. If you add a question, make it \
    say what to type, as in `Skip your turn? (Y/N)`.",
];

pub fn of(suite: &DameSuite) -> Brief {
    let versions: Vec<Vec<String>> = suite.rule_sets.iter().map(changes).collect();
    let shared = Vec::from_iter(
        versions[0].iter().filter(|clause| versions.iter().all(|version| version.contains(clause))),
    );
    let mut rules: Vec<String> = shared.iter().map(|clause| capitalised(clause) + ".").collect();
    if versions.len() > 1 {
        let choices: Vec<String> =
            versions.iter().map(|version| beyond(version, &shared)).collect();
        rules.push(format!("Either {}. You may choose.", choices.join("; or ")));
    }
    Brief {
        basics: if suite.checks.is_empty() { &BASICS[..1] } else { BASICS },
        rules,
        aims: suite.checks.iter().map(|check| aim(check, suite)).collect(),
    }
}

/// What one `version` of the game changes besides the clauses that are `shared` by all.
fn beyond(version: &[String], shared: &[&String]) -> String {
    let own = Vec::from_iter(version.iter().filter(|clause| !shared.contains(clause)));
    if own.is_empty() { "nothing else changes".to_owned() } else { all_of(own) }
}

/// How the rules that a program has `followed` differ from those that are `wanted`.
pub fn contrast(followed: &Rules, wanted: &Rules) -> String {
    let pairs = clauses(followed).into_iter().zip(clauses(wanted));
    let (theirs, ours): (Vec<_>, Vec<_>) = pairs.filter(|(theirs, ours)| theirs != ours).unzip();
    format!(
        "your program plays by other rules all the way through. In it, {}. In this task, {}",
        theirs.join("; "),
        ours.join("; ")
    )
}

/// Which of several rule sets a program was held to.
pub fn nearest(rules: &Rules) -> String {
    let changed = changes(rules);
    let version = if changed.is_empty() {
        "the game as issued".to_owned()
    } else {
        format!("the one in which {}", changed.join("; "))
    };
    format!("of the versions of the game that the task allows, yours is nearest to {version}")
}

/// A clause for each option in which `rules` differ from the game as issued.
fn changes(rules: &Rules) -> Vec<String> {
    let pairs = clauses(rules).into_iter().zip(clauses(&Rules::default()));
    pairs.filter_map(|(own, usual)| (own != usual).then_some(own)).collect()
}

/// A clause for each option.
fn clauses(rules: &Rules) -> Vec<String> {
    let fixed = [
        match rules.jump {
            Jump::Own => "a piece jumps only over its own side's pieces",
            Jump::Opponent => "a piece jumps only over the opponent's pieces",
            Jump::Any => "a piece jumps over either side's pieces",
        },
        if rules.capture {
            "an opponent's piece that is jumped is taken off the board"
        } else {
            "a piece that is jumped stays on the board"
        },
        if rules.must_jump { "a player who can jump has to" } else { "a player never has to jump" },
        match rules.multi_jump {
            MultiJump::Off => "a move has one jump at most",
            MultiJump::Double => "a piece that has jumped may jump once more in the same turn",
            MultiJump::Chain => "a piece that has jumped may go on jumping in the same turn",
        },
        match rules.dame {
            DameMoves::Forward => "dames move like other pieces",
            DameMoves::Both => "dames also step and jump backwards",
            DameMoves::Leap => {
                "dames also go backwards, and slide two squares diagonally, straight up or straight down"
            }
            DameMoves::Queen => {
                "dames also go backwards, and slide any distance in a straight line"
            }
        },
        match rules.crown {
            Crown::Home => "a new dame goes to its home row",
            Crown::Stay => "a new dame stays where it is",
            Crown::Replace => {
                "a new dame takes the place of an opponent's piece that the player chooses"
            }
        },
        match rules.home_full {
            HomeFull::Stay => "a new dame whose home row is full stays on the far row",
            HomeFull::Forbid => "no piece may become a dame while its home row is full",
            HomeFull::NextRow => {
                "a new dame whose home row is full goes to the nearest row with room"
            }
        },
        if rules.teleport {
            "a player with no other move may put a dame on any empty dark square of its far row"
        } else {
            "no piece teleports"
        },
        match rules.skip {
            Skip::Off => "nobody may skip a turn",
            Skip::Counted => "a player may skip a turn, and that counts as a move",
            Skip::Uncounted => "a player may skip a turn without it counting as a move",
        },
        match rules.first {
            First::A => "player a moves first",
            First::B => "player b moves first",
            First::Any => "either player may move first",
        },
    ];
    let score = rules.score.map_or("the game has no score".to_owned(), |worth| {
        format!(
            "at the end each player scores their moves, minus their pieces on the board, minus {worth} for each dame that they made, and the lower score wins"
        )
    });
    fixed.into_iter().map(str::to_owned).chain([score]).collect()
}

fn aim(check: &Check, suite: &DameSuite) -> String {
    let covered = check.covered();
    let mut sentences: Vec<String> =
        covered.iter().map(|concern| demand(*concern).to_owned()).collect();
    match &check.task {
        Task::Games(_) if covered.is_empty() && suite.is_lenient => {
            sentences.push("Everything else works as it did, over many games.".to_owned());
        }
        Task::Games(order) if covered.is_empty() => {
            let mistakes = if order.has_mistakes { ", and mistakes are refused" } else { "" };
            sentences.push(format!(
                "The pieces and the list of possible moves are right at every turn of {}{mistakes}.",
                count(order.games, "game")
            ));
            if check.has_computer {
                sentences.push(demand(Concern::Computer).to_owned());
            }
        }
        Task::Scripted(scripted) => {
            if covered.is_empty() {
                sentences.push("The program shows what the rules give at every turn.".to_owned());
            }
            sentences.push(format!("The marker {}{}.", opening(scripted), typing(scripted, suite)));
        }
        Task::EitherFirst(games) => {
            sentences.push(format!("The marker starts up to {games} games."))
        }
        Task::CustomSave(name) if name != "*" => sentences.push(format!("Call the file `{name}`.")),
        _ => {}
    }
    sentences.extend(check.expect.aim());
    sentences.join(" ")
}

/// How a scripted check comes to its start, as the middle of a sentence.
fn opening(Scripted { start, is_new, filenames, .. }: &Scripted) -> String {
    if *is_new {
        "starts a new game".to_owned()
    } else if !filenames.is_empty() {
        format!("loads a save as {}", all_of(filenames.iter().map(|name| format!("`{name}`"))))
    } else if saves::is_official(filename_for(start)) {
        format!("loads `{}`", filename_for(start))
    } else {
        format!("loads the position `{}`", position::spell(start))
    }
}

/// What a scripted check types, as the end of a sentence.
fn typing(Scripted { start, input, .. }: &Scripted, suite: &DameSuite) -> String {
    let (verb, typed) = match input {
        Input::Keys(keys) => ("types", keys.clone()),
        Input::Moves(by_set) => {
            let mut legal = by_set.iter().zip(&suite.rule_sets);
            let spelled = legal.find_map(|(turns, rules)| {
                let script = Script::new(*start, turns.clone().ok()?);
                let played = script.positions(rules).into_iter().zip(&script.turns);
                Some(played.map(|(before, turn)| moves::spell(&before, turn.play)).collect())
            });
            ("plays", spelled.unwrap_or_default())
        }
    };
    if typed.is_empty() { String::new() } else { format!(" and {verb} {}", in_backticks(typed)) }
}

/// What a program must do to get a concern right.
fn demand(concern: Concern) -> &'static str {
    use Concern::*;
    match concern {
        NewGame => "A new game shows the usual start, with the right player to move.",
        Loading => "A saved game loads with every piece in its place.",
        Moves => "Exactly the legal moves are listed, and each leads to the right position.",
        Crowning => {
            "A piece that reaches the far row becomes a dame, and ends up on the right square."
        }
        Ending => "When a player cannot move, the game ends and the program says how.",
        Mistakes => {
            "A wrong piece, a wrong square or a word for a number is refused, and changes nothing."
        }
        Computer => "The program makes one legal move for b at each of b's turns.",
        ComputerEnding => "When the computer has no move, the game ends properly.",
        JumpOpponent => "Every legal jump over an opponent is listed, and no illegal jump is.",
        Capture => {
            "An opponent's piece that is jumped leaves the board and the piece list, and no other piece does."
        }
        CaptureDame => "A dame that is jumped is taken like any other piece.",
        Replace => {
            "The program asks which of the opponent's pieces a new dame replaces, and puts the dame in its place."
        }
        Score => {
            "After `Game ended`, the program prints both scores and the winner, as in `Player A's score is -17` and `Player A won`."
        }
        Forbid => "A step that would make a dame is not allowed while the home row is full.",
        ForbidJump => "A jump that would make a dame is not allowed while the home row is full.",
        ForbidLimit => {
            "A move to the far row is still allowed when the home row has room, or the piece is a dame already."
        }
        NextRow => {
            "With the home row full, a new dame goes to the leftmost empty dark square of the next row."
        }
        NextRowFurther => {
            "If the next row is full too, a new dame goes to the first row that has room."
        }
        NextRowCrown => "The piece becomes a dame, whichever row it is sent to.",
        DameMove => "A dame's new moves are listed, and can be played.",
        DameJump => "A dame can jump backwards.",
        DameLimit => "Other pieces get no new moves, and dames get only those of the rule.",
        JumpAgain => "After a jump, the program offers the same piece's next jump, and plays it.",
        JumpAgainStop => "The player may say no to the next jump, which ends the turn.",
        JumpAgainLimit => "Only a legal jump by the same piece may follow a jump.",
        Teleport => {
            "A player who has a dame and no ordinary move is offered a teleport, and it is played."
        }
        TeleportLimit => {
            "Only a dame teleports, only to an empty dark square of its far row, and only when there is no other move."
        }
        SkipOffer => "Both players are offered a way to skip, and it is accepted.",
        SkipResult => "After a skip it is the other player's turn, and no piece has moved.",
        Suffix => "A save loads whether or not `.txt` is typed, with no error message.",
        SuffixOtherName => {
            "Any other save loads with or without `.txt` too, however short its name."
        }
        Counts => "Every turn shows how many moves have been made.",
        CountsRight => "The number of moves goes up by one for each move, and not for a mistake.",
        ErrorText => "Errors 1 to 4 each come with words that say what went wrong.",
        ErrorWords => "No two errors have the same explanation.",
        First => "Some new games begin with a, and some with b.",
        FirstPlay => "A game that b begins goes on properly, with the players taking turns.",
        Save => "The program saves to a file, and loading that file puts every piece back.",
        SaveAgain => "Saving under the same name again replaces the earlier save.",
        SaveTurn => "A game that is loaded goes on with the player whose turn it was.",
        CustomSave => "Your position is legal and new, a can move in it, and b has a piece.",
        CustomLoads => {
            "The file has 78 lines with one whole number on each, as the skeleton needs."
        }
        // No check can cover these.
        Expected | Attempt => "",
    }
}
