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
    pub fn parse(
        written: &str,
        find_start: impl Fn(&str) -> Result<StartOverride, String>,
    ) -> Result<Self, String> {
        let (name, operator, value) = split(written)?;
        let is = |key: &str| name.eq_ignore_ascii_case(key);
        let test = if !is(REACHED) && !is(OPENING) {
            comparison(name, operator, value)?
        } else if !matches!(operator, Operator::Equal | Operator::Unequal) || value.is_empty() {
            return Err(format!("`{name}` takes `=` or `!=`, and a value"));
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
fn split(written: &str) -> Result<(&str, Operator, &str), String> {
    for (at, _) in written.char_indices() {
        let (key, rest) = written.split_at(at);
        if let Some(foreign) = FOREIGN_OPERATORS.iter().find(|one| rest.starts_with(**one)) {
            return Err(format!("`{foreign}` is no operator; use {OPERATOR_LIST}"));
        }
        if let Some((spelling, operator)) = OPERATORS.iter().find(|one| rest.starts_with(one.0)) {
            let value = text::trim(&rest[spelling.len()..]);
            let unquoted = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
            let value = unquoted('"').or(unquoted('\'')).unwrap_or(value);
            return Ok((text::trim(key), *operator, value));
        }
    }
    Err(format!(
        "it needs one of {OPERATOR_LIST} and a value; put it in quotes, as in \"plies>=60\""
    ))
}

fn comparison(name: &str, operator: Operator, value: &str) -> Result<Test, String> {
    let key = Key::parse(name).ok_or_else(|| unknown_key(name))?;
    let asks_for_none = value.is_empty() && matches!(operator, Operator::Equal | Operator::Unequal);
    let is_sound = match key.content() {
        _ if asks_for_none => true,
        Content::Number => number(value).is_some(),
        Content::Word | Content::Text => !value.is_empty(),
    };
    match (is_sound, value) {
        (false, "") => Err("a value must follow the operator".to_owned()),
        (false, _) => Err(format!("`{key}` is a number, and {} is not", quote(value))),
        _ if operator == Operator::Contains || key.content() == Content::Word => {
            Ok(Test::Compare(key, value.to_lowercase()))
        }
        _ => Ok(Test::Compare(key, value.to_owned())),
    }
}

fn unknown_key(name: &str) -> String {
    let columns = COLUMNS.iter().map(|column| column.name);
    let keys: Vec<&str> = columns.chain([REACHED, OPENING, "tag:NAME"]).collect();
    format!("there is no key called {}; {}", quote(name), hint(name, &keys))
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
    let runs = |text: &str| -> Vec<(Option<i64>, String)> {
        let lower: Vec<char> = text.to_lowercase().chars().collect();
        let runs = lower.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let keyed = |run: String| match text::integer(&run) {
            None => (None, run),
            size => (size, String::new()),
        };
        runs.map(String::from_iter).map(keyed).collect()
    };
    (!value.is_empty() && is_numeric(value) == is_numeric(wanted))
        .then(|| runs(value).cmp(&runs(wanted)))
}
