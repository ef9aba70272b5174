//! `play` for Dame: the skeleton's prompts and screens, with its errors explained.

use super::{Dialogue, Response, screen};
use crate::games::draughts::dame::Dame;
use crate::games::draughts::rules::Piece;
use crate::model::{Console, Match, Reaction};
use crate::referee::Played;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    AskingToLoad,
    AskingForFile,
    #[default]
    Playing,
}

/// The skeleton's side of a game at the terminal.
#[derive(Default)]
pub struct DameConsole {
    stage: Stage,
    dialogue: Dialogue,
}

impl Console for DameConsole {
    fn greeting(&mut self, _game: &dyn Match, may_load: bool) -> String {
        self.stage = if may_load { Stage::AskingToLoad } else { Stage::Playing };
        String::new()
    }

    fn is_opening(&self) -> bool {
        self.stage != Stage::Playing
    }

    fn screen(&mut self, game: &dyn Match, _is_terminal: bool) -> String {
        self.dialogue = Dialogue::default();
        Played::<Dame>::of(game)
            .map(|played| screen::turn(&played.game().rules, played.position()))
            .unwrap_or_default()
    }

    fn prompt(&self, _game: &dyn Match) -> String {
        let prompt = match self.stage {
            Stage::AskingToLoad => screen::LOAD_QUESTION,
            Stage::AskingForFile => screen::FILE_QUESTION,
            Stage::Playing => self.dialogue.question().prompt(),
        };
        prompt.to_owned()
    }

    fn answer(&mut self, game: &mut dyn Match, line: &str) -> Reaction {
        let mut reply = Reaction::default();
        match (std::mem::take(&mut self.stage), Played::<Dame>::of_mut(game)) {
            (Stage::AskingToLoad, _) if matches!(line, "Y" | "y") => {
                self.stage = Stage::AskingForFile
            }
            // A script may begin straight with a piece.
            (Stage::AskingToLoad, _) => {
                reply.passes_on = Piece::parse(line).is_some() || line == "skip"
            }
            (Stage::AskingForFile, _) => reply.loads = Some(line.to_owned()),
            (Stage::Playing, None) => {}
            (Stage::Playing, Some(played)) => {
                let rules = played.game().rules;
                let response = self.dialogue.answer(&rules, played.position(), line);
                reply.passes_on = matches!(response, Response::MovedBefore(_));
                match response {
                    Response::Asks => {}
                    Response::Refused(refused) => {
                        reply.text = refused.explain(&rules, played.position()).at_a_prompt()
                    }
                    Response::Moved(legal) | Response::MovedBefore(legal) => {
                        reply.text = screen::jumps(played.position(), legal);
                        played.push(legal);
                    }
                }
            }
        }
        reply
    }

    fn save_format(&self) -> &'static str {
        "aqa"
    }
}
