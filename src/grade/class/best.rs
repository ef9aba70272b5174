//! Gives each exercise the best mark of a student's programs.

use crate::grade::Marks;
use crate::grade::assignment::Exercise;
use crate::grade::games::Marked;
use crate::grade::marking::Outcome;
use crate::text::phrase::quote;

/// The results of one of a student's programs.
pub struct Candidate {
    /// Its path within the hand-in.
    pub name: Option<String>,
    /// Whether any check has asked for a program.
    pub was_sought: bool,
    /// Of its sources, in bytes.
    pub length: usize,
    pub exercises: Result<Vec<Marked>, String>,
    /// For each exercise in which the program shows work of the student's.
    pub fingerprints: Vec<Option<u64>>,
    pub advice: Vec<String>,
}

impl Candidate {
    pub fn marked(&self) -> &[Marked] {
        self.exercises.as_deref().unwrap_or_default()
    }

    fn points(&self, exercises: &[Exercise]) -> Vec<f64> {
        let points = |(exercise, marked): (&Exercise, &Marked)| {
            let checks = exercise.checks.iter().zip(&marked.outcomes);
            checks.filter(|(_, outcome)| outcome.is_passed()).map(|(check, _)| check.points).sum()
        };
        exercises.iter().zip(self.marked()).map(points).collect()
    }
}

/// Whether no other program could add to the marks of these.
pub fn have_full_marks(candidates: &[Candidate], exercises: &[Exercise]) -> bool {
    let passes = |marked: &Marked| marked.outcomes.iter().all(Outcome::is_passed);
    let is_won = |place| {
        candidates.iter().any(|candidate| candidate.marked().get(place).is_some_and(passes))
    };
    (0..exercises.len()).all(is_won)
}

/// Fills in `marks`, unless a program that could not be played may have been the best.
pub fn choose(
    candidates: Vec<Candidate>,
    exercises: &[Exercise],
    marks: &mut Marks,
) -> Result<(), String> {
    let are_several = candidates.len() > 1;
    let (mut played, unplayed): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|candidate| candidate.exercises.is_ok());
    let points: Vec<Vec<f64>> =
        played.iter().map(|candidate| candidate.points(exercises)).collect();
    let has_marks = points.iter().flatten().any(|points| *points > 0.0);
    let longest = played.iter().map(|candidate| candidate.length).max().unwrap_or(0);
    // A much shorter program is some other piece of work.
    let is_serious = |candidate: &Candidate| 2 * candidate.length >= longest;
    for candidate in &unplayed {
        let reason = candidate.exercises.as_ref().err().cloned().unwrap_or_default();
        let name = candidate.name.as_deref().map(quote).unwrap_or_default();
        if (is_serious(candidate) || !has_marks) && !have_full_marks(&played, exercises) {
            return Err(if are_several { format!("{name}: {reason}") } else { reason });
        }
        marks.advice.push(format!("{name} could not be played"));
    }

    let mut chosen = Vec::new();
    for place in 0..exercises.len() {
        let merit = |at: &usize| {
            let (candidate, total) = (&played[*at], points[*at].iter().sum::<f64>());
            (
                points[*at][place],
                total,
                is_serious(candidate),
                candidate.marked()[place].is_attempted,
            )
        };
        let order = |one: &usize, other: &usize| {
            merit(one).partial_cmp(&merit(other)).expect("points are numbers")
        };
        let best = (0..played.len()).rev().max_by(order);
        let best = &mut played[best.expect("a program was played")];
        marks.programs[place] = best.name.clone().filter(|_| best.was_sought);
        marks.fingerprints.extend(best.fingerprints[place]);
        for advice in best.advice.drain(..) {
            marks.advice.extend((!marks.advice.contains(&advice)).then_some(advice));
        }
        chosen.extend(best.exercises.iter_mut().map(|all| std::mem::take(&mut all[place])));
    }
    marks.exercises = Ok(chosen);
    Ok(())
}
