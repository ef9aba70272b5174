//! Gives each exercise the best mark of a student's programs.

use super::{Advice, ExerciseMarks, NoMark};
use crate::grade::assignment::Exercise;
use crate::grade::marking::Outcome;
use crate::grade::run::Trouble;
use crate::text::phrase::quote;

/// The results of one of a student's programs.
pub struct Candidate {
    /// Its path within the hand-in.
    pub name: Option<String>,
    /// Whether any check has asked for a program.
    pub was_sought: bool,
    /// Of its sources, in bytes.
    pub length: usize,
    pub exercises: Result<Vec<ExerciseMarks>, Trouble>,
    pub advice: Vec<String>,
}

/// How good a program is for one exercise. The first field in which two differ decides.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    /// With those that are unsure, if the program may be the student's real work.
    possible_points: f64,
    points: f64,
    points_in_all: f64,
    is_serious: bool,
    is_attempted: bool,
}

impl Candidate {
    /// Empty if it could not be played.
    pub fn results(&self) -> &[ExerciseMarks] {
        self.exercises.as_deref().unwrap_or_default()
    }

    fn passes(&self, place: usize) -> bool {
        let result = self.results().get(place);
        result.is_some_and(|result| {
            result.marked.outcomes.iter().all(|it| it.is_passed() || it.is_by_hand())
        })
    }

    /// What it has won in each exercise.
    fn points(&self, exercises: &[Exercise]) -> Vec<f64> {
        let results = exercises.iter().zip(self.results());
        results.map(|(exercise, result)| points_of(exercise, result, Outcome::is_passed)).collect()
    }

    /// A program that is much shorter than the `longest` is some other piece of work.
    fn is_serious(&self, longest: usize) -> bool {
        2 * self.length >= longest
    }

    /// `None`, which is below any merit, if it could not be played.
    fn merit(&self, place: usize, exercises: &[Exercise], field: Field) -> Option<Merit> {
        let (points, result) = (self.points(exercises), self.results().get(place)?);
        let unsure = points_of(&exercises[place], result, Outcome::is_unsure);
        Some(Merit {
            possible_points: points[place] + if field.may_be_the_work(self) { unsure } else { 0.0 },
            points: points[place],
            points_in_all: points.iter().sum(),
            is_serious: self.is_serious(field.longest),
            is_attempted: result.marked.is_attempted,
        })
    }

    /// Gives up its results in one exercise, which now name it.
    fn take(&mut self, place: usize) -> ExerciseMarks {
        let results = self.exercises.as_mut().expect("only a program that was played is chosen");
        let program = if self.was_sought { self.name.clone() } else { None };
        ExerciseMarks { program, ..std::mem::take(&mut results[place]) }
    }
}

/// What all of a student's programs come to, against which each is weighed.
#[derive(Clone, Copy)]
struct Field {
    /// The length of the longest that was played.
    longest: usize,
    has_marks: bool,
}

impl Field {
    fn of(candidates: &[Candidate], exercises: &[Exercise]) -> Self {
        let played = candidates.iter().filter(|candidate| candidate.exercises.is_ok());
        let mut points = candidates.iter().flat_map(|candidate| candidate.points(exercises));
        Self {
            longest: played.map(|candidate| candidate.length).max().unwrap_or(0),
            has_marks: points.any(|points| points > 0.0),
        }
    }

    /// Whether it matters that we cannot tell how good `candidate` is.
    fn may_be_the_work(self, candidate: &Candidate) -> bool {
        candidate.is_serious(self.longest) || !self.has_marks
    }
}

/// The points of the checks whose outcome `is_counted`.
fn points_of(exercise: &Exercise, result: &ExerciseMarks, is_counted: fn(&Outcome) -> bool) -> f64 {
    let checks = exercise.checks.iter().zip(&result.marked.outcomes);
    checks.filter(|(_, outcome)| is_counted(outcome)).map(|(check, _)| check.points).sum()
}

/// Whether no other program could add to the marks of these.
pub fn have_full_marks(candidates: &[Candidate], exercises: &[Exercise]) -> bool {
    (0..exercises.len()).all(|place| candidates.iter().any(|candidate| candidate.passes(place)))
}

/// The best results in each exercise, unless a program that could not be played may have been the
/// best. `advice` gains that of the programs that are chosen.
pub fn choose(
    mut candidates: Vec<Candidate>,
    exercises: &[Exercise],
    advice: &mut Vec<Advice>,
) -> Result<Vec<ExerciseMarks>, NoMark> {
    excuse_the_unplayed(&candidates, exercises, advice)?;
    let winners: Vec<usize> =
        (0..exercises.len()).map(|place| best_for(place, &candidates, exercises)).collect();
    let mut chosen = Vec::new();
    for (place, winner) in winners.into_iter().enumerate() {
        chosen.push(candidates[winner].take(place));
        for remark in &candidates[winner].advice {
            if advice.iter().all(|given| given.text != *remark) {
                advice.push(remark.clone().into());
            }
        }
    }
    Ok(chosen)
}

/// Remarks on each program that could not be played, and fails at the first that may matter.
fn excuse_the_unplayed(
    candidates: &[Candidate],
    exercises: &[Exercise],
    advice: &mut Vec<Advice>,
) -> Result<(), NoMark> {
    let could_gain = !have_full_marks(candidates, exercises);
    let field = Field::of(candidates, exercises);
    for candidate in candidates {
        let Err(trouble) = &candidate.exercises else {
            continue;
        };
        if could_gain && field.may_be_the_work(candidate) {
            let trouble = trouble.clone();
            return Err(match candidate.name.clone() {
                Some(program) if candidates.len() > 1 => NoMark::OneUnplayed { program, trouble },
                _ => NoMark::Unplayed(trouble),
            });
        }
        let name = candidate.name.as_deref().map(quote).unwrap_or_default();
        advice.push(format!("{name} could not be played").into());
    }
    Ok(())
}

/// Which candidate has the most merit in the exercise at `place`. Of equal ones it is the first.
fn best_for(place: usize, candidates: &[Candidate], exercises: &[Exercise]) -> usize {
    let field = Field::of(candidates, exercises);
    let (mut best, mut best_merit) = (0, None);
    for (at, candidate) in candidates.iter().enumerate() {
        let merit = candidate.merit(place, exercises, field);
        if merit > best_merit {
            (best, best_merit) = (at, merit);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::assignment::{Document, Overrides};
    use crate::grade::dialogue::Doubt;
    use crate::grade::games::Marked;
    use crate::grade::marking::{CheckStatus, Feedback};
    use crate::registry::CATALOG;

    fn exercises() -> Vec<Exercise> {
        let documents =
            ["skip", "capture"].map(|name| Document::find(name.as_ref(), None).unwrap());
        let assignments = documents.iter().map(|it| it.read(&CATALOG, Overrides::default()));
        assignments.flat_map(|assignment| assignment.unwrap().exercises).collect()
    }

    /// A program that passes or fails all of each exercise.
    fn played(name: &str, passes: [bool; 2]) -> Candidate {
        let mut results = Vec::new();
        for (exercise, passes) in exercises().iter().zip(passes) {
            let failure = Feedback::new(CheckStatus::Failed, "wrong");
            let mut marked = Marked::all_failed(exercise.checks.len(), true, failure);
            if passes {
                marked.outcomes.fill(Outcome::Passed);
            }
            results.push(ExerciseMarks { marked, ..ExerciseMarks::default() });
        }
        Candidate { exercises: Ok(results), ..unplayed(name, 100) }
    }

    fn unplayed(name: &str, length: usize) -> Candidate {
        let (name, exercises) = (Some(name.to_owned()), Err(Trouble::Interrupted));
        Candidate { name, was_sought: true, length, exercises, advice: Vec::new() }
    }

    /// The program that is chosen for each exercise, unless there is no mark.
    fn chosen<const N: usize>(candidates: [Candidate; N]) -> Option<String> {
        let results = choose(candidates.into(), &exercises(), &mut Vec::new()).ok()?;
        results.into_iter().map(|result| result.program).collect()
    }

    #[test]
    fn an_exercise_goes_by_its_points_then_by_all_points_then_by_order() {
        let (neither, first, second) = ([false, false], [true, false], [false, true]);
        assert_eq!(chosen([played("a", second), played("b", first)]).unwrap(), "ba");
        assert_eq!(chosen([played("a", neither), played("b", first)]).unwrap(), "bb");
        assert_eq!(chosen([played("a", first), played("b", first)]).unwrap(), "aa");
    }

    #[test]
    fn an_unsure_program_is_chosen_where_it_may_be_the_best() {
        let unsure = |length| {
            let mut candidate = Candidate { length, ..played("a", [false; 2]) };
            for result in candidate.exercises.iter_mut().flatten() {
                result.marked.outcomes.fill(Outcome::Unsure(Doubt::new("it asks for a colour")));
            }
            candidate
        };
        assert_eq!(chosen([unsure(50), played("b", [true, false])]).unwrap(), "ba");
        assert_eq!(chosen([unsure(49), played("b", [true, false])]).unwrap(), "bb");
    }

    #[test]
    fn an_unplayed_program_costs_the_mark_only_if_it_may_be_the_best() {
        assert_eq!(chosen([unplayed("a", 50), played("b", [true, false])]), None);
        assert_eq!(chosen([unplayed("a", 49), played("b", [false, false])]), None);
        assert_eq!(chosen([unplayed("a", 49), played("b", [true, false])]).unwrap(), "bb");
        assert_eq!(chosen([unplayed("a", 50), played("b", [true, true])]).unwrap(), "bb");
    }
}
