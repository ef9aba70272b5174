//! Points, which are written without a fraction where they have none.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::grade::assignment::Heading;

/// A number of points.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Points(f64);

impl Points {
    pub fn new(value: f64) -> Self {
        Self(value)
    }

    /// What these `checks` are worth together.
    pub fn of<'a>(checks: impl IntoIterator<Item = &'a Heading>) -> Self {
        checks.into_iter().map(|check| Self(check.points)).sum()
    }

    pub fn value(self) -> f64 {
        self.0
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let sum = all.fold(0.0, |sum, points| sum + points.0);
        // Rounded, so that tenths add up to what a teacher expects.
        Self((sum * 1e6).round() / 1e6)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Points;

    #[test]
    fn sums_are_written_as_a_teacher_would() {
        for (values, written) in [(&[0.1, 0.2][..], "0.3"), (&[0.5, 1.5], "2"), (&[], "0")] {
            let sum: Points = values.iter().copied().map(Points::new).sum();
            assert_eq!(sum.to_string(), written);
            assert_eq!(serde_json::to_string(&sum).unwrap(), written);
        }
    }
}
