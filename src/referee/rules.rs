//! Turns lists of presets and options into a game under checked rules.

use super::Played;
use crate::model::{Game, GameEntry, Match, OptionError, RuleLists, RulesError};
use crate::text;
use crate::text::phrase::{nearest, one_of, quote};

/// The presets and options of a list, as written.
pub fn rule_items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ';']).map(text::trim).filter(|item| !item.is_empty())
}

/// A match of `game` at its standard start, under `lists`.
pub fn new_match<G: Game>(mut game: G, lists: RuleLists<'_>) -> Result<Box<dyn Match>, RulesError> {
    for item in rule_items(lists.own) {
        apply(&mut game, item).map_err(|error| refusal(game.entry(), item, error))?;
    }
    let were_sound = game.check_options().is_ok();
    for item in rule_items(lists.overrides) {
        if let Err(error @ OptionError::BadValue(_)) = apply(&mut game, item) {
            return Err(RulesError { is_in_overrides: true, ..refusal(game.entry(), item, error) });
        }
    }
    game.check_options().map_err(|error| RulesError { is_in_overrides: were_sound, ..error })?;
    Ok(Box::new(Played::new(game)))
}

fn apply<G: Game>(game: &mut G, item: &str) -> Result<(), OptionError> {
    let item = item.to_ascii_lowercase().replace('_', "-");
    match item.split_once('=') {
        Some((name, value)) => game.set_option(text::trim(name), Some(text::trim(value))),
        None => game.set_option(&item, None),
    }
}

fn refusal(entry: &GameEntry, item: &str, error: OptionError) -> RulesError {
    let (reason, help) = match error {
        OptionError::BadValue(reason) | OptionError::NoSuchSide(reason) => {
            (format!("{}: {reason}", quote(item)), None)
        }
        OptionError::Unknown => {
            let name = item.split('=').next().unwrap_or(item);
            let help = match nearest(name, entry.option_names()) {
                Some(meant) => Some(format!("did you mean `{meant}`?")),
                None if entry.options.is_empty() => None,
                None => Some(format!("it can be {}", one_of(entry.option_names()))),
            };
            (format!("{} is not a rule of {}", quote(item), entry.name), help)
        }
    };
    RulesError { reason, help, is_combination: false, is_in_overrides: false }
}
