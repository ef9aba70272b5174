//! What Dame's programs ask about, and what the words of a question suggest.
//!
//! Words give the first guess. It stands only once the answer has been seen to have its effect.

use crate::grade::dialogue::prompts::{self, Choice, Vocabulary, Words, key_for, position};

pub const SKIP: Vocabulary = &["skip*", "pass", "miss", "forfeit*"];
pub const SAVE: Vocabulary = &["save", "saving", "store"];
pub const LOAD: Vocabulary = &["load*", "resume", "restore"];
pub const MOVE: Vocabulary = &["move", "play", "continue"];
pub const NEW: Vocabulary = &["new"];
pub const COMPUTER: Vocabulary = &["computer", "cpu", "ai", "bot", "single*", "robot"];
pub const HUMAN: Vocabulary = &["human", "friend", "two", "multi*", "person"];
pub const EDITOR: Vocabulary = &["custom*", "create", "editor", "design", "arrange"];
const JUMP: Vocabulary = &["jump*", "hop*", "again"];
pub const DECLINE: Vocabulary =
    &["skip*", "pass", "end", "stop", "finish", "decline", "stay", "forgo"];
const QUIT: Vocabulary = &["quit", "exit", "stop", "leave", "resign", "surrender", "concede"];
const PIECE: Vocabulary = &["piece*", "counter*", "checker*", "dame*", "man", "token*", "pawn*"];
const TAKE: Vocabulary =
    &["take*", "taking", "replace*", "remove*", "capture*", "steal", "swap", "opponent*", "enemy*"];

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Load,
    Filename,
    Piece,
    Row,
    Column,
    /// The opponent's piece that a new dame replaces.
    Take,
    Skip,
    JumpAgain,
    Teleport,
    Save,
    Overwrite,
    /// Whether to go on with the game.
    Continue,
    /// Whether the computer is to play.
    Computer,
    /// Whether to set up a board of one's own.
    Editor,
    /// A player's name.
    Name,
    /// A menu of several offers, or a question whose answers change nothing.
    Aside,
    /// "Press Enter".
    Pause,
    Unknown,
}

impl Topic {
    /// The words by which a menu offers it.
    pub fn vocabulary(self) -> Vocabulary {
        match self {
            Self::Skip => SKIP,
            Self::Save => SAVE,
            Self::Load => LOAD,
            Self::Teleport => &["teleport*"],
            Self::Computer => COMPUTER,
            Self::Editor => EDITOR,
            _ => &[],
        }
    }
}

impl prompts::Topic for Topic {
    const PAUSE: Self = Self::Pause;
    const UNKNOWN: Self = Self::Unknown;
    const NAMED: &'static [(&'static str, Self)] = &[
        ("take", Topic::Take),
        ("skip", Topic::Skip),
        ("jump-again", Topic::JumpAgain),
        ("teleport", Topic::Teleport),
        ("save", Topic::Save),
        ("load", Topic::Load),
        ("filename", Topic::Filename),
        ("piece", Topic::Piece),
        ("row", Topic::Row),
        ("column", Topic::Column),
    ];

    fn of(words: &Words<'_>) -> Self {
        if asks_how_many_play(words) {
            return Topic::Computer;
        }
        if is_a_menu(words) {
            return Topic::Unknown;
        }
        if !words.is_yes_or_no()
            && let Some(topic) = open_topic(&words.core).or_else(|| open_topic(&words.all))
        {
            return topic;
        }
        if words.asks_for_a_name() {
            return Topic::Name;
        }
        if words.is_a_pause() {
            let is_offered = |topic: &Topic| words.key_besides_enter(topic.vocabulary()).is_some();
            return [Topic::Save, Topic::Skip].into_iter().find(is_offered).unwrap_or(Topic::Pause);
        }
        // Without a hint of yes or no, only a question mark makes these words a question.
        if !words.is_yes_or_no()
            && (!words.text.contains('?') || words.asks_openly())
            && !words.has(&["or"])
        {
            return Topic::Unknown;
        }
        let is_a_saved_game = words.all.windows(2).any(|pair| {
            pair[0] == "saved" && ["game", "file", "position"].contains(&pair[1].as_str())
        });
        if is_a_saved_game || (words.has(SAVE) && words.has(&["from"])) {
            return Topic::Load;
        }
        const CHOICES: [(Vocabulary, Topic); 10] = [
            (&["overwrite*", "exists"], Topic::Overwrite),
            (&["teleport*"], Topic::Teleport),
            (&["jump*", "hop*"], Topic::JumpAgain),
            (LOAD, Topic::Load),
            (SAVE, Topic::Save),
            (SKIP, Topic::Skip),
            (COMPUTER, Topic::Computer),
            (QUIT, Topic::Continue),
            (&["continue", "keep", "carry", "sure", "confirm", "ready"], Topic::Continue),
            (&["move", "turn", "go"], Topic::Skip),
        ];
        let find = |words: &[String]| {
            CHOICES.iter().find(|(vocabulary, _)| position(words, vocabulary).is_some())
        };
        find(&words.core).or_else(|| find(&words.all)).map_or(Topic::Unknown, |(_, topic)| *topic)
    }

    fn is_a_choice(self) -> bool {
        use Topic::*;
        matches!(self, Load | Skip | JumpAgain | Teleport | Save | Overwrite | Continue | Computer)
    }

    fn choice(self, words: &Words<'_>) -> Choice {
        if asks_how_many_play(words) {
            return ("1".into(), "2".into());
        }
        if let Some(key) = words.key_besides_enter(self.vocabulary()) {
            return (key, String::new());
        }
        if words.has(&["or"]) && !words.has(&["y", "yes"]) {
            let mut others = [MOVE, NEW, HUMAN].into_iter();
            let other = others.find_map(|vocabulary| words.alternative(vocabulary));
            if let Some(choice) = words.alternative(self.vocabulary()).zip(other) {
                return choice;
            }
        }
        // "Skip the jump?" is agreed to with no.
        let is_reversed = match self {
            Topic::JumpAgain | Topic::Unknown => position(&words.core, DECLINE)
                .is_some_and(|at| position(&words.core, JUMP).is_none_or(|jump| at < jump)),
            Topic::Skip => !words.has(SKIP) && !words.has(&["end", "give"]),
            Topic::Continue => words.has(QUIT) && !words.has(&["continue", "keep", "carry"]),
            _ => false,
        };
        let (yes, no) = words.yes_and_no();
        if is_reversed { (no, yes) } else { (yes, no) }
    }

    fn is_typed_at(self, words: &Words<'_>) -> bool {
        self == Topic::Skip && Self::of(words) == Topic::Piece
    }
}

fn asks_how_many_play(words: &Words<'_>) -> bool {
    let offers_both = words.text.contains("1 or 2") || words.text.contains("1/2");
    words.has(&["players"]) && (words.has(&["many", "number"]) || offers_both)
}

/// Whether it gives a key for moving beside one for something else. The caller then picks.
fn is_a_menu(words: &Words<'_>) -> bool {
    let is_no_side = |key: String| !["a", "b"].contains(&key.to_lowercase().as_str());
    (words.has(SKIP) || words.has(SAVE) || words.has(QUIT))
        && key_for(words.text, MOVE).is_some_and(is_no_side)
}

/// The topic of a question that asks for a name or a number.
fn open_topic(words: &[String]) -> Option<Topic> {
    let has = |vocabulary| position(words, vocabulary).is_some();
    let named: [(Vocabulary, Topic); 4] = [
        (&["row*"], Topic::Row),
        (&["col", "colum*"], Topic::Column),
        (PIECE, Topic::Piece),
        (&["file*", "path"], Topic::Filename),
    ];
    let mentioned =
        named.iter().filter_map(|(vocabulary, topic)| Some((position(words, vocabulary)?, *topic)));
    let first = mentioned.clone().min_by_key(|(at, _)| *at).map(|(_, topic)| topic);
    let coordinate = mentioned
        .filter(|(_, topic)| matches!(topic, Topic::Row | Topic::Column))
        .min_by_key(|(at, _)| *at);
    match (coordinate, first) {
        // "Move the piece to which row?" asks for a row.
        (Some((_, topic)), _) => Some(topic),
        (None, Some(Topic::Piece)) if has(TAKE) && !has(&["move", "jump"]) => Some(Topic::Take),
        (None, None) if has(&["name", "call*"]) && has(&["save*", "game"]) => Some(Topic::Filename),
        (None, first) => first,
    }
}

#[cfg(test)]
mod tests {
    use super::Topic::*;
    use super::*;

    #[test]
    fn questions_are_understood_in_many_wordings() {
        let cases = [
            ("Do you want to load a saved game? (Y/N):", Load, "Y"),
            ("Continue from a save [y/n]?", Load, "y"),
            ("Enter the filename:", Filename, ""),
            ("What do you want to call the save?", Filename, ""),
            ("Which piece do you want to move?", Piece, ""),
            ("Which piece do you want to move? (type 'skip' to skip your turn)", Piece, ""),
            ("Which piece do you want to move? Or enter SAVE to save to a file:", Piece, ""),
            ("Invalid piece. Which row do you want to move to?", Row, ""),
            ("Invalid row! Piece:", Piece, ""),
            ("Move the piece to which column (row 3)?", Column, ""),
            ("Enter the piece you want to take:", Take, ""),
            ("choose which of your opponent's pieces you want to take", Take, ""),
            ("Do you want to skip your turn?", Skip, "Y"),
            ("Would you like to move a piece? (yes/no)", Skip, "no"),
            ("Do you want to move or skip? (M/S)", Skip, "S"),
            ("Where do you want to move?", Unknown, ""),
            ("Jump again with this piece? (Y/N)", JumpAgain, "Y"),
            ("Do you want to skip your double jump?", JumpAgain, "N"),
            ("Save the game to a file? y/n", Save, "y"),
            ("Do you want to save and quit? (Y/N)", Save, "Y"),
            ("Game saved. Do you want to quit? (Y/N)", Continue, "N"),
            ("Play against the computer?", Computer, "Y"),
            ("How many players?", Computer, "1"),
            ("Press Enter to continue...", Pause, ""),
            ("Type it and press Enter.", Unknown, ""),
            ("Press S to save or Enter to continue:", Save, "S"),
            ("Type 'pass' to skip, or press Enter:", Skip, "pass"),
            ("What is your name?", Name, ""),
            ("Player B, enter your name:", Name, ""),
            ("Create a custom game? (y/n)", Unknown, "y"),
            ("Are you sure? (Y/N)", Continue, "Y"),
            ("Where are you from?", Unknown, ""),
            ("Enter 1 to move a piece, 2 to skip:", Unknown, ""),
            ("Player a: move which piece? (S to skip)", Piece, ""),
            ("Which piece?\n[debug] waiting\n", Piece, ""),
            ("Save the game?\n1) Yes\n2) No\nChoice:", Save, "1"),
            ("Save the game? Enter 1 for yes, 0 for no:", Save, "1"),
            ("Game saved, continue? (y/n)", Continue, "y"),
        ];
        for (text, topic, agreement) in cases {
            let question = prompts::Prompts::<Topic>::NONE.understand_last(text);
            assert_eq!(
                (question.topic, &*question.choice.unwrap_or_default().0),
                (topic, agreement),
                "{text}"
            );
        }
    }
}
