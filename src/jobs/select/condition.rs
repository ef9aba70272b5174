//! One condition of `--where`: a key, an operator and a value.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::columns::{COLUMNS, Content, Key};
use super::play::PlayTest;
use crate::model::{StartOverride, Verdict};
use crate::text;
use crate::text::phrase::{nearest, one_of, quote};

const REACHED: &str = "reached";
const OPENING: &str = "opening";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
}

/// The longer spellings come first.
const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("~", Operator::Contains),
];

/// Other programs' operators. Each would otherwise be read as one of ours and an odd key or value.
const FOREIGN_OPERATORS: [&str; 6] = ["<>", "=>", "=<", "!~", "=~", "~="];
const OPERATOR_LIST: &str = "=, !=, <, <=, >, >= or ~";

/// Why a condition cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCondition {
    #[error("it needs one of {OPERATOR_LIST} and a value; put it in quotes, as in \"plies>=60\"")]
    NoOperator,
    #[error("`{0}` is no operator; use {OPERATOR_LIST}")]
    ForeignOperator(&'static str),
    #[error("there is no key called {}; {}", quote(.0), key_hint(.0))]
    UnknownKey(String),
    #[error("a value must follow the operator")]
    NoValue,
    #[error("`{key}` is a number, and {} is not", quote(value))]
    NotANumber { key: String, value: String },
    #[error("`{0}` takes `=` or `!=`, and a value")]
    NeedsEquality(String),
}

enum Test {
    /// The value is in lower case where letter case does not count.
    Compare(Key, String),
    Play(PlayTest),
}

/// Something that is true of some records.
pub struct Condition {
    operator: Operator,
    test: Test,
    /// Set once some record has the tag that the key names.
    is_tag_seen: OnceLock<()>,
}

impl Condition {
    pub(super) fn key(&self) -> Option<&Key> {
        match &self.test {
            Test::Compare(key, _) => Some(key),
            Test::Play(_) => None,
        }
    }

    /// Reads a condition. `find_start` tells a file's name from a position.
    pub fn parse<E: From<BadCondition>>(
        written: &str,
        find_start: impl Fn(&str) -> Result<StartOverride, E>,
    ) -> Result<Self, E> {
        let (name, operator, value) = split(written)?;
        let is = |key: &str| name.eq_ignore_ascii_case(key);
        let test = if !is(REACHED) && !is(OPENING) {
            comparison(name, operator, value)?
        } else if !matches!(operator, Operator::Equal | Operator::Unequal) || value.is_empty() {
            return Err(BadCondition::NeedsEquality(name.to_owned()).into());
        } else if is(REACHED) {
            Test::Play(PlayTest::reaching(find_start(value)?))
        } else {
            Test::Play(PlayTest::opening_with(value))
        };
        Ok(Self { operator, test, is_tag_seen: OnceLock::new() })
    }

    /// Notes whether the record has the tag that this is about.
    pub(super) fn look_for_tag(&self, verdict: &Verdict) {
        if let (Test::Compare(Key::Tag(name), _), None) = (&self.test, self.is_tag_seen.get())
            && verdict.tags.get_in_any_case(name).is_some()
        {
            let _ = self.is_tag_seen.set(());
        }
    }

    /// After all the records, why this is likely to be a slip.
    pub(super) fn doubt(&self) -> Option<String> {
        match (&self.test, self.operator) {
            (Test::Compare(Key::Tag(name), _), _) if self.is_tag_seen.get().is_none() => {
                Some(format!("no record has the tag {}", quote(name)))
            }
            (Test::Compare(key, wanted), Operator::Equal | Operator::Unequal) => {
                let words = key.words()?;
                (!wanted.is_empty() && !words.contains(&wanted.as_str())).then(|| {
                    format!("`{key}` is never {}; {}", quote(wanted), hint(wanted, &words))
                })
            }
            _ => None,
        }
    }

    pub(super) fn holds(&self, path: &str, verdict: &Verdict) -> bool {
        let (key, wanted) = match &self.test {
            Test::Compare(key, wanted) => (key, wanted.as_str()),
            Test::Play(test) => return test.holds(verdict) == (self.operator == Operator::Equal),
        };
        let value = key.value(path, verdict);
        let is_equal = || match (number(&value), number(wanted)) {
            (Some(value), Some(wanted)) if key.content() == Content::Number => value == wanted,
            _ => value == wanted,
        };
        let is = |test: fn(Ordering) -> bool| order(&value, wanted).is_some_and(test);
        match self.operator {
            Operator::Equal => is_equal(),
            Operator::Unequal => !is_equal(),
            Operator::Less => is(Ordering::is_lt),
            Operator::AtMost => is(Ordering::is_le),
            Operator::Greater => is(Ordering::is_gt),
            Operator::AtLeast => is(Ordering::is_ge),
            Operator::Contains => value.to_lowercase().contains(wanted),
        }
    }

    pub(super) fn misfit(&self) -> Option<String> {
        match &self.test {
            Test::Compare(..) => None,
            Test::Play(test) => test.misfit(),
        }
    }
}

/// The key, the first operator and the value.
fn split(written: &str) -> Result<(&str, Operator, &str), BadCondition> {
    for (at, _) in written.char_indices() {
        let (key, rest) = written.split_at(at);
        if let Some(foreign) = FOREIGN_OPERATORS.iter().find(|one| rest.starts_with(**one)) {
            return Err(BadCondition::ForeignOperator(foreign));
        }
        if let Some((spelling, operator)) = OPERATORS.iter().find(|one| rest.starts_with(one.0)) {
            let value = text::trim(&rest[spelling.len()..]);
            let unquoted = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
            let value = unquoted('"').or(unquoted('\'')).unwrap_or(value);
            return Ok((text::trim(key), *operator, value));
        }
    }
    Err(BadCondition::NoOperator)
}

fn comparison(name: &str, operator: Operator, value: &str) -> Result<Test, BadCondition> {
    let key = Key::parse(name).ok_or_else(|| BadCondition::UnknownKey(name.to_owned()))?;
    if value.is_empty() {
        // `key=` asks for the records that have no value there.
        if !matches!(operator, Operator::Equal | Operator::Unequal) {
            return Err(BadCondition::NoValue);
        }
    } else if key.content() == Content::Number && number(value).is_none() {
        return Err(BadCondition::NotANumber { key: key.to_string(), value: value.to_owned() });
    }
    let ignores_case = operator == Operator::Contains || key.content() == Content::Word;
    Ok(Test::Compare(key, if ignores_case { value.to_lowercase() } else { value.to_owned() }))
}

fn key_hint(name: &str) -> String {
    let columns = COLUMNS.iter().map(|column| column.name);
    let keys: Vec<&str> = columns.chain([REACHED, OPENING, "tag:NAME"]).collect();
    hint(name, &keys)
}

fn hint(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it can be {}", one_of(choices)),
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Numbers by size, and other text in any letter case with its runs of digits by size, which suits
/// dates. What is missing or unknown, such as `?` beside `1950`, is neither less nor greater.
fn order(value: &str, wanted: &str) -> Option<Ordering> {
    if let (Some(value), Some(wanted)) = (number(value), number(wanted)) {
        return value.partial_cmp(&wanted);
    }
    let is_numeric = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if value.is_empty() || is_numeric(value) != is_numeric(wanted) {
        return None;
    }
    Some(runs(value).cmp(&runs(wanted)))
}

/// A stretch of text. Words sort before numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run {
    Word(String),
    Number(i64),
}

/// `text` in lower case, cut wherever digits begin or end.
fn runs(text: &str) -> Vec<Run> {
    let lower: Vec<char> = text.to_lowercase().chars().collect();
    lower
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_iter)
        .map(|run| text::integer(&run).map_or(Run::Word(run), Run::Number))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(written: &str) -> Option<BadCondition> {
        Condition::parse(written, |start| Ok(StartOverride::Text(start.to_owned()))).err()
    }

    #[test]
    fn each_mistake_in_a_condition_has_its_own_error() {
        assert_eq!(refusal("plies"), Some(BadCondition::NoOperator));
        assert_eq!(refusal("plies=>3"), Some(BadCondition::ForeignOperator("=>")));
        assert_eq!(refusal("plys=3"), Some(BadCondition::UnknownKey("plys".to_owned())));
        assert_eq!(refusal("plies>"), Some(BadCondition::NoValue));
        assert!(matches!(refusal("plies>many"), Some(BadCondition::NotANumber { .. })));
        assert_eq!(refusal("opening~5"), Some(BadCondition::NeedsEquality("opening".to_owned())));
        assert_eq!(refusal("plies="), None);
    }

    #[test]
    fn text_is_ordered_by_the_size_of_its_numbers() {
        assert_eq!(order("Round 9", "round 10"), Some(Ordering::Less));
        assert_eq!(order("1950.10.02", "1950.9.30"), Some(Ordering::Greater));
        assert_eq!(order("?", "1950"), None);
        assert_eq!(order("", "a"), None);
    }
}
