//! What goes wrong, as a teacher would head a list of the students who have one fault.

use super::concerns::Concern;
use super::fault::Symptom;

pub fn of(symptom: Symptom, concern: Option<Concern>) -> String {
    match concern {
        Some(concern) => format!("{}: {}", subject(concern), what_goes_wrong(symptom, concern)),
        None if symptom == Symptom::Stopped => "The program crashes or hangs".to_owned(),
        None => "The program does not get as far as a game".to_owned(),
    }
}

fn what_goes_wrong(symptom: Symptom, concern: Concern) -> &'static str {
    use Concern::*;
    match (symptom, concern) {
        (Symptom::Stopped, _) => "the program crashes or hangs",
        (Symptom::Missing, Ending | ComputerEnding) => "the game ends too soon",
        (Symptom::Extra, Ending | ComputerEnding) => "the game goes on when it is over",
        (Symptom::Extra, Mistakes) => "a wrong answer is accepted",
        (Symptom::Missing, Loading | Suffix | SuffixOtherName | CustomLoads) => {
            "the save does not load"
        }
        (Symptom::Missing, First) => "the same side always starts",
        (Symptom::Words, Save | SaveAgain | SaveTurn) => {
            "the game does not come back as it was saved"
        }
        (Symptom::Words, Counts | CountsRight) => "the count is missing or wrong",
        (Symptom::Words, ErrorText | ErrorWords) => "an error has no words of its own",
        (Symptom::NoGame, _) => "it cannot be played as the task has it",
        (Symptom::Missing, _) => "a legal move is left out or refused",
        (Symptom::Extra, _) => "an illegal move is offered or accepted",
        (Symptom::Position, _) => "a piece ends up in the wrong place",
        (Symptom::Counter, _) => "the count of moves or of dames is wrong",
        (Symptom::Board, _) => "the board is drawn wrongly",
        (Symptom::Words, _) => "a message or a number is wrong",
        (Symptom::Question, _) => "the wrong question is asked",
    }
}

fn subject(concern: Concern) -> &'static str {
    use Concern::*;
    match concern {
        NewGame => "Starting a new game",
        Loading => "Loading a saved game",
        Moves => "Ordinary moves",
        Crowning => "Making a dame",
        Ending => "The end of the game",
        Mistakes => "After a player's mistake",
        Computer => "The computer's move",
        ComputerEnding => "The end of a game against the computer",
        JumpOpponent => "Jumping an opponent",
        Capture => "Capturing a piece",
        CaptureDame => "Capturing a dame",
        Replace => "A new dame that replaces an opponent",
        Score => "The score",
        Forbid => "A step to the far row while the home row is full",
        ForbidJump => "A jump to the far row while the home row is full",
        ForbidLimit => "Other moves to the far row",
        NextRow => "A new dame whose home row is full",
        NextRowFurther => "A new dame whose first two rows are full",
        NextRowCrown => "Crowning a dame on a later row",
        DameMove => "A dame's new moves",
        DameJump => "A dame's new jumps",
        DameLimit => "The limits of a dame's moves",
        JumpAgain => "A second jump",
        JumpAgainStop => "Stopping after a jump",
        JumpAgainLimit => "The limits of a second jump",
        Teleport => "Teleporting",
        TeleportLimit => "The limits of teleporting",
        SkipOffer => "Asking to skip a turn",
        SkipResult => "After a skip",
        Suffix | SuffixOtherName => "A file's name with or without .txt",
        Counts | CountsRight => "Showing the number of moves",
        ErrorText | ErrorWords => "Explaining errors",
        First => "Choosing who starts",
        FirstPlay => "A game that b starts",
        Save => "Saving",
        SaveAgain => "Saving again under one name",
        SaveTurn => "Saving whose turn it is",
        CustomSave | CustomLoads => "The student's own starting position",
        Expected => "The output that the check expects",
        Attempt => "The exercise",
    }
}
