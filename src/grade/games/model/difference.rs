//! How a student's run can part from the model's.

use super::run::Run;
use crate::grade::dialogue::Stop;
use crate::text::phrase::{clip, key_name};

const MAX_QUOTED_CHARS: usize = 100;

/// Where two runs part, and how.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The place of the model's screen, and of the first that was compared together with it.
    pub step: usize,
    pub first_step: usize,
    /// The place of the student's.
    pub screen: usize,
    pub kind: Kind,
}

/// Each holds the model's line before the student's.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Kind {
    #[error("it shows {} where it should show {}", where_they_part(.1, .0), where_they_part(.0, .1))]
    OtherState(String, String),
    #[error("{0}")]
    Crashes(Stop),
    #[error("it ends where it should ask {}", quoted(.0))]
    Ends(String),
    #[error("it asks {} where the teacher's solution {}", quoted(.1), .0.as_deref().map_or("ends".into(), |it| format!("asks {}", quoted(it))))]
    OtherQuestion(Option<String>, String),
    #[error("it does not show {}", quoted(.0))]
    Lacks(String),
    #[error("it shows {}, which the teacher's solution does not", quoted(.0))]
    Surplus(String),
    #[error("it says nothing like {}", quoted(.0))]
    Silent(String),
    #[error("it does not give the figures of {}", quoted(.0))]
    OtherFigures(String),
}

impl Kind {
    /// Whether the runs are out of step from here on, so that nothing later can be compared.
    pub fn is_final(&self) -> bool {
        self.is_a_fault() || matches!(self, Self::OtherQuestion(..))
    }

    /// Whether it is wrong however the task was meant, once we know that our keys were understood.
    pub fn is_a_fault(&self) -> bool {
        matches!(self, Self::OtherState(..) | Self::Crashes(_) | Self::Ends(_))
    }

    /// Whether the two are of one sort, whatever their lines.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Whether it lies in words that only the model has.
    pub fn is_in_new_wording(&self) -> bool {
        matches!(self, Self::Silent(_) | Self::OtherFigures(_))
    }
}

impl Difference {
    /// What the programs that differ from the `model` in this way and place have in common.
    pub fn heading(&self, model: &Run) -> String {
        let what = match &self.kind {
            Kind::OtherState(meant, _) | Kind::Lacks(meant) => {
                format!("Does not show {}", quoted(meant))
            }
            Kind::Crashes(_) => "Crashes or hangs".to_owned(),
            Kind::Ends(_) => "Ends too soon".to_owned(),
            Kind::OtherQuestion(Some(meant), _) => format!("Does not ask {}", quoted(meant)),
            Kind::OtherQuestion(None, _) => "Does not end".to_owned(),
            Kind::Surplus(_) => "Shows a line too many".to_owned(),
            Kind::Silent(meant) => format!("Says nothing like {}", quoted(meant)),
            Kind::OtherFigures(meant) => format!("Does not give the figures of {}", quoted(meant)),
        };
        match model.keys[..self.step].last() {
            Some(key) => format!("{what} after {}", key_name(key)),
            None => format!("{what} at the start"),
        }
    }

    /// In words, given the `keys` that the student's program was sent.
    pub fn message(&self, keys: &[String]) -> String {
        match (&self.kind, keys[..self.screen].last()) {
            (Kind::Crashes(stop), _) => stop.to_string(),
            (kind, None) => format!("at the start, {kind}"),
            (kind, Some(key)) => format!("after {}, {kind}", key_name(key)),
        }
    }
}

fn quoted(line: &str) -> String {
    format!("`{}`", clip(&line.replace('`', "'"), MAX_QUOTED_CHARS))
}

/// Quotes `line`, from a little before the place where it differs from the `other` if that is far in.
fn where_they_part(line: &str, other: &str) -> String {
    let shared = line.chars().zip(other.chars()).take_while(|(own, its)| own == its).count();
    match shared.saturating_sub(MAX_QUOTED_CHARS / 2) {
        0 => quoted(line),
        skipped => quoted(&String::from_iter(['…'].into_iter().chain(line.chars().skip(skipped)))),
    }
}
