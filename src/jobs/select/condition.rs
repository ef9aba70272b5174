//! One condition of `--where`: a key, an operator and a value.

use std::cmp::Ordering;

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

enum Test {
    /// The value is in lower case where letter case does not count.
    Compare(Key, String),
    Play(PlayTest),
}

/// Something that is true of some records.
pub struct Condition {
    operator: Operator,
    test: Test,
}

impl Condition {
    /// Reads a condition. `find_start` tells a file's name from a position.
    pub fn parse(
        written: &str,
        find_start: impl Fn(&str) -> Result<StartOverride, String>,
    ) -> Result<Self, String> {
        let (name, operator, value) = split(written).ok_or(
            "it needs one of =, !=, <, <=, >, >= or ~ and a value; put it in quotes, as in \"plies>=60\"",
        )?;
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
        Ok(Self { operator, test })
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
fn split(written: &str) -> Option<(&str, Operator, &str)> {
    written.char_indices().find_map(|(at, _)| {
        OPERATORS.iter().find_map(|(spelling, operator)| {
            let value = written[at..].strip_prefix(spelling)?;
            Some((text::trim(&written[..at]), *operator, text::trim(value)))
        })
    })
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
    let keys = || (COLUMNS.iter().map(|column| column.name)).chain([REACHED, OPENING]);
    let hint = match nearest(name, keys()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it can be {}", one_of(keys().chain(["tag:NAME"]))),
    };
    format!("there is no key called {}; {hint}", quote(name))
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
