//! Rule options by name: reading them, writing them, and the rule sets worth trying.

use std::sync::LazyLock;

use crate::games::draughts::rules::{
    Crown, DameMoves, First, HomeFull, Jump, MultiJump, Rules, Skip,
};
use crate::model::{Named, OptionError};
use crate::text::{self, phrase::one_of};

pub const HELP: &[Named] = &[
    ("aqa", "The game as issued: every option at its first value, or off. The default."),
    (
        "exam",
        "`jump=opponent,crown=replace,score`: the 2019 paper's changes, as students' solutions show them.",
    ),
    (
        "english",
        "`jump=opponent,capture,must-jump,multi-jump=chain,dame=both,crown=stay`: English draughts.",
    ),
    ("jump=own|opponent|any", "Whose pieces can be jumped over."),
    (
        "capture",
        "Opponents that a move jumps over are removed at its end. Needs `jump=opponent` or `jump=any`.",
    ),
    ("must-jump", "A side that can jump has to, and has to keep jumping while it can."),
    (
        "multi-jump=off|double|chain",
        "One move can be two jumps, or any number. Promotion ends it, and no piece is jumped twice.",
    ),
    (
        "dame=forward|both|leap|queen",
        "`both`: dames also go backwards. `leap`: and slide two squares diagonally, straight up or straight down. `queen`: and slide any distance in a straight line.",
    ),
    (
        "crown=home|stay|replace",
        "A new dame goes to its home row, stays put, or replaces the opponent's piece named after `takes`.",
    ),
    (
        "home-full=stay|forbid|next-row",
        "When the home row is full, a new dame stays put, cannot be made, or goes to the nearest row with room.",
    ),
    (
        "teleport",
        "A side that is otherwise stuck can move a dame to any empty square of its far row.",
    ),
    (
        "skip=off|counted|uncounted",
        "A side that could move can `skip`, which does or does not count as a move. `skip` alone is `counted`.",
    ),
    (
        "first=a|b|any",
        "Who begins when the start does not say. With `any`, the record's first move decides.",
    ),
    (
        "score=K",
        "At the end each side scores its moves, less its pieces, less K for each dame made; the lower score wins. `score` alone is 10.",
    ),
];

type Values<T> = &'static [(&'static str, T)];

const JUMP: Values<Jump> = &[("own", Jump::Own), ("opponent", Jump::Opponent), ("any", Jump::Any)];
const MULTI_JUMP: Values<MultiJump> =
    &[("off", MultiJump::Off), ("double", MultiJump::Double), ("chain", MultiJump::Chain)];
const DAME: Values<DameMoves> = &[
    ("forward", DameMoves::Forward),
    ("both", DameMoves::Both),
    ("leap", DameMoves::Leap),
    ("queen", DameMoves::Queen),
];
const CROWN: Values<Crown> =
    &[("home", Crown::Home), ("stay", Crown::Stay), ("replace", Crown::Replace)];
const HOME_FULL: Values<HomeFull> =
    &[("stay", HomeFull::Stay), ("forbid", HomeFull::Forbid), ("next-row", HomeFull::NextRow)];
const SKIP: Values<Skip> =
    &[("off", Skip::Off), ("counted", Skip::Counted), ("uncounted", Skip::Uncounted)];
const FIRST: Values<First> = &[("a", First::A), ("b", First::B), ("any", First::Any)];
const SWITCH: Values<bool> = &[("off", false), ("on", true)];

fn presets() -> [(&'static str, Rules); 3] {
    [("aqa", Rules::default()), ("exam", Rules::exam()), ("english", Rules::english())]
}

fn choose<T: Copy>(values: Values<T>, value: Option<&str>) -> Result<T, OptionError> {
    match values.iter().find(|(name, _)| Some(*name) == value) {
        Some((_, chosen)) => Ok(*chosen),
        None => Err(OptionError::BadValue(must_be_one_of(values))),
    }
}

fn must_be_one_of<T>(values: Values<T>) -> String {
    format!("the value must be {}", one_of(values.iter().map(|(name, _)| name)))
}

fn dame_worth(value: Option<&str>) -> Result<Option<i32>, OptionError> {
    let Some(value) = value else { return Ok(Some(10)) };
    match text::integer(value) {
        Some(worth @ -1_000_000..=1_000_000) => Ok(Some(worth as i32)),
        None if value == "off" => Ok(None),
        _ => {
            let reason = "the value must be a whole number up to a million, the worth of a dame";
            Err(OptionError::BadValue(reason.to_owned()))
        }
    }
}

fn preset(name: &str, value: Option<&str>) -> Result<Rules, OptionError> {
    let found = presets().into_iter().find(|(preset, _)| *preset == name);
    match (found, value) {
        (Some((_, rules)), None) => Ok(rules),
        (Some(_), Some(_)) => Err(OptionError::BadValue("a preset takes no value".to_owned())),
        (None, _) => Err(OptionError::Unknown),
    }
}

/// Applies one preset or option to `rules`.
pub fn set(rules: &mut Rules, name: &str, value: Option<&str>) -> Result<(), OptionError> {
    let switch = || choose(SWITCH, value.or(Some("on")));
    match name {
        "jump" => rules.jump = choose(JUMP, value)?,
        "capture" => rules.capture = switch()?,
        "must-jump" => rules.must_jump = switch()?,
        "multi-jump" => rules.multi_jump = choose(MULTI_JUMP, value)?,
        "dame" => rules.dame = choose(DAME, value)?,
        "crown" => rules.crown = choose(CROWN, value)?,
        "home-full" => rules.home_full = choose(HOME_FULL, value)?,
        "teleport" => rules.teleport = switch()?,
        "skip" => rules.skip = choose(SKIP, value.or(Some("counted")))?,
        "score" => rules.score = dame_worth(value)?,
        "first" => {
            rules.first =
                choose(FIRST, value).map_err(|_| OptionError::NoSuchSide(must_be_one_of(FIRST)))?;
        }
        _ => *rules = preset(name, value)?,
    }
    Ok(())
}

/// The options in which `rules` differ from `aqa`.
pub fn changes(rules: &Rules) -> Vec<String> {
    fn changed<T: PartialEq>(option: &str, values: Values<T>, value: T) -> Option<String> {
        values[1..]
            .iter()
            .find(|(_, known)| *known == value)
            .map(|(name, _)| format!("{option}={name}"))
    }
    let switched = |option: &str, is_on: bool| is_on.then(|| option.to_owned());
    let changes = [
        changed("jump", JUMP, rules.jump),
        switched("capture", rules.capture),
        switched("must-jump", rules.must_jump),
        changed("multi-jump", MULTI_JUMP, rules.multi_jump),
        changed("dame", DAME, rules.dame),
        changed("crown", CROWN, rules.crown),
        changed("home-full", HOME_FULL, rules.home_full),
        switched("teleport", rules.teleport),
        changed("skip", SKIP, rules.skip),
        changed("first", FIRST, rules.first),
        rules.score.map(|worth| format!("score={worth}")),
    ];
    changes.into_iter().flatten().collect()
}

/// The preset's name, or else the options that differ from `aqa`.
pub fn spell(rules: &Rules) -> String {
    match presets().into_iter().find(|(_, preset)| preset == rules) {
        Some((name, _)) => name.to_owned(),
        None => changes(rules).join(","),
    }
}

/// Every value of every option, in the order of [`HELP`]; `score` only at its usual worth.
static SETTINGS: LazyLock<Vec<(&str, Option<&str>)>> = LazyLock::new(|| {
    let options = HELP[presets().len()..]
        .iter()
        .map(|(usage, _)| usage.split_once('=').unwrap_or((usage, "")));
    let settings = options.flat_map(|(name, values)| match values {
        "" | "K" => vec![(name, None), (name, Some("off"))],
        values => values.split('|').map(|value| (name, Some(value))).collect(),
    });
    settings.collect()
});

/// The rules that differ from `rules` in one option, each with that option as it is typed.
/// Some may not [make sense](Rules::make_sense).
pub fn neighbours(rules: Rules) -> impl Iterator<Item = (String, Rules)> {
    SETTINGS.iter().filter_map(move |&(name, value)| {
        let mut changed = rules;
        if set(&mut changed, name, value).is_err() || changed == rules {
            return None;
        }
        Some((value.map_or_else(|| name.to_owned(), |value| format!("{name}={value}")), changed))
    })
}

/// `aqa`, the rule sets with one, two and three options changed from it, and the presets, in that order.
pub fn detectable() -> &'static [Rules] {
    static DETECTABLE: LazyLock<Vec<Rules>> = LazyLock::new(|| {
        let mut all = vec![Rules::default()];
        let mut level = 0..1;
        for distance in 1..=3 {
            let further: Vec<Rules> = all[level.clone()]
                .iter()
                .flat_map(|rules| neighbours(*rules))
                .map(|(_, rules)| rules)
                .collect();
            // Among equals, a preset is the likeliest.
            for rules in presets().map(|(_, preset)| preset).into_iter().chain(further) {
                if changes(&rules).len() == distance && !all[level.end..].contains(&rules) {
                    all.push(rules);
                }
            }
            level = level.end..all.len();
        }
        all.push(Rules::english());
        all.retain(Rules::make_sense);
        all
    });
    &DETECTABLE
}

/// [`detectable`] as lists that replace whatever rules a record has.
pub fn detectable_lists() -> &'static [String] {
    static LISTS: LazyLock<Vec<String>> = LazyLock::new(|| {
        detectable().iter().map(|rules| format!("aqa,{}", spell(rules))).collect()
    });
    &LISTS
}
