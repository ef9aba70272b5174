//! The choices that the library and the command line share, checked as they are made.

use super::Error;
use crate::model::{
    Context, GameEntry, Match, NoFolder, RecordStart, RuleLists, RulesError, Settings,
    StartOverride, Verdict,
};
use crate::referee::{self, rule_items};
use crate::registry::CATALOG;
use crate::text::phrase::{nearest, one_of, quote};

/// How records are read and judged. Each method does what the flag of its name does.
///
/// ```
/// use scoresheet::{Options, check};
///
/// let options = Options::new().game("dame")?.rules("exam")?.start("game3").strict(true);
/// assert!(check(b"a2 7 0 takes b1\n", &options)[0].is_valid());
///
/// let lenient = Options::new().format("transcript")?.keep_going(true).at(1);
/// assert_eq!(check(b"a9 5 0\na9 3 0\nb9 4 1\n", &lenient)[0].plies(), 1);
///
/// assert!(Options::new().rules("jump=sideways").is_err());
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) settings: Settings,
}

impl Options {
    /// Detects the format and the game, and takes each record's own rules and start.
    pub fn new() -> Self {
        Self::default()
    }

    /// The game of input that does not say.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn game(mut self, name: &str) -> Result<Self, Error> {
        let names: Vec<_> = CATALOG.games.iter().map(|entry| entry.name).collect();
        self.settings.game = Some(CATALOG.game(name).ok_or_else(|| no_such("game", name, &names))?);
        Ok(self)
    }

    /// The input's format, in place of detection: the command line's `--from`.
    ///
    /// # Errors
    ///
    /// If there is no such format.
    pub fn format(mut self, name: &str) -> Result<Self, Error> {
        self.settings.format = Some(choose("format", name, &CATALOG.format_names(|_| true))?);
        Ok(self)
    }

    /// The encoding of input that has no byte-order mark, by its WHATWG label.
    ///
    /// ```
    /// let options = scoresheet::Options::new().encoding("windows-1251")?;
    /// let verdicts = scoresheet::check(b"student: \xc0\xed\xff\na9 3 0\n", &options);
    /// assert_eq!(verdicts[0].tags().next(), Some(("student", "Аня")));
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such encoding.
    pub fn encoding(mut self, label: &str) -> Result<Self, Error> {
        let Some(encoding) = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        else {
            let hint = "it can be a label such as windows-1252, koi8-r, gbk or shift_jis";
            return Err(Error::bad_option(format!(
                "there is no encoding called {}; {hint}",
                quote(label)
            )));
        };
        self.settings.encoding = Some(encoding);
        Ok(self)
    }

    /// Presets and options with commas between them, applied on top of each record's own; or `detect`.
    ///
    /// # Errors
    ///
    /// If no game has one of them, or they make no sense together whatever a record says.
    pub fn rules(mut self, list: &str) -> Result<Self, Error> {
        let (detects, items): (Vec<&str>, Vec<&str>) =
            rule_items(list).partition(|item| item.eq_ignore_ascii_case("detect"));
        items.iter().try_for_each(|item| check_rule(item))?;
        self.settings.rules = items.join(",");
        self.settings.detects_rules = !detects.is_empty();
        for entry in CATALOG.games {
            check_combination(entry, &self.settings.rules)?;
        }
        Ok(self)
    }

    /// A one-line position or a built-in name such as `game3`, in place of each record's own start.
    /// If it is neither, the records are invalid.
    #[must_use]
    pub fn start(mut self, position: &str) -> Self {
        self.settings.start = Some(StartOverride::Text(crate::text::trim(position).to_owned()));
        self
    }

    /// Uses only the first `plies` moves of each record.
    #[must_use]
    pub fn at(mut self, plies: usize) -> Self {
        self.settings.at = Some(plies);
        self
    }

    /// Whether a warning makes a record invalid.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.settings.is_strict = is_strict;
        self
    }

    /// Whether the line after an illegal move is taken as the same side's next try.
    #[must_use]
    pub fn keep_going(mut self, keeps_going: bool) -> Self {
        self.settings.keeps_going = keeps_going;
        self
    }

    /// A match at the start, with no record. Unless the game is named, it is the first that has the rules and the start.
    pub(crate) fn opening(&self) -> Result<Box<dyn Match>, Box<Verdict>> {
        let settings = &self.settings;
        let has_rules = |entry: &&&GameEntry| {
            rule_items(&settings.rules).all(|item| try_rule(entry, item).is_ok())
        };
        let mut games: Vec<&GameEntry> = CATALOG.games.iter().filter(has_rules).copied().collect();
        if settings.game.is_some() || games.is_empty() {
            games = vec![settings.game.unwrap_or(CATALOG.games[0])];
        }
        if let Some(StartOverride::Text(text)) = &settings.start {
            games.sort_by_key(|entry| !(entry.resembles_position)(text));
        }
        let mut first_failure = None;
        for entry in games {
            let mut verdict = Verdict::new(Some(entry));
            let mut context = Context::new(&CATALOG, settings, &NoFolder);
            match referee::begin(entry, None, &RecordStart::Standard, &mut context, &mut verdict) {
                Some(played) => return Ok(played),
                None => first_failure = first_failure.or(Some(verdict)),
            }
        }
        Err(Box::new(first_failure.unwrap_or_else(|| Verdict::new(None))))
    }
}

fn no_such(kind: &str, name: &str, names: &[&str]) -> Error {
    let hint = match nearest(name, names.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it can be {}", one_of(names)),
    };
    Error::bad_option(format!("there is no {kind} called {}; {hint}", quote(name)))
}

/// The one of `names` that `name` is, in any letter case.
pub(super) fn choose(
    kind: &str,
    name: &str,
    names: &[&'static str],
) -> Result<&'static str, Error> {
    names
        .iter()
        .copied()
        .find(|known| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| no_such(kind, name, names))
}

/// Whether `entry` has the preset or option `item`, with that value.
fn try_rule(entry: &GameEntry, item: &str) -> Result<(), RulesError> {
    match entry.under(item) {
        Err(error) if !error.is_combination => Err(error),
        _ => Ok(()),
    }
}

fn check_rule(item: &str) -> Result<(), Error> {
    if CATALOG.games.iter().any(|entry| try_rule(entry, item).is_ok()) {
        return Ok(());
    }
    let name = item.split('=').next().unwrap_or(item).trim();
    let owners = CATALOG
        .games
        .iter()
        .filter(|entry| entry.option_names().any(|known| known.eq_ignore_ascii_case(name)));
    let reasons: Vec<String> = owners
        .filter_map(|entry| Some(format!("in {}, {}", entry.name, try_rule(entry, item).err()?)))
        .collect();
    if reasons.is_empty() {
        let mut names: Vec<&str> =
            CATALOG.games.iter().flat_map(|entry| entry.option_names()).chain(["detect"]).collect();
        names.sort_unstable();
        names.dedup();
        return Err(no_such("rule", name, &names));
    }
    Err(Error::bad_option(reasons.join("; ")))
}

/// Refuses `overrides` if they are senseless on top of each of the game's presets.
/// A game without presets leaves that to each record, whose own options may mend them.
fn check_combination(entry: &GameEntry, overrides: &str) -> Result<(), Error> {
    let presets =
        entry.options.iter().map(|(usage, _)| *usage).filter(|usage| !usage.contains('='));
    let errors: Option<Vec<RulesError>> =
        presets.map(|own| (entry.new_match)(RuleLists { own, overrides }).err()).collect();
    let is_own_list = rule_items(overrides).all(|item| try_rule(entry, item).is_ok());
    let is_sound_elsewhere =
        || CATALOG.games.iter().any(|other| !other.is(entry) && other.under(overrides).is_ok());
    match errors.and_then(|errors| errors.into_iter().find(|error| error.is_combination)) {
        Some(error) if is_own_list && !is_sound_elsewhere() => Err(Error::bad_option(error)),
        _ => Ok(()),
    }
}
