//! Grades hand-ins on several threads, with a progress bar, until Ctrl-C.

use std::convert::Infallible;

use anyhow::{Result, ensure};

use crate::grade::class::Handin;
use crate::grade::{self, Grader, Marks};
use crate::io::{Progress, ordered_map};
use crate::text::escape;

/// The marks of `handins`, in their order.
pub fn mark_all(grader: Grader<'_>, handins: &[&Handin], threads: usize) -> Result<Vec<Marks>> {
    // Without the handler we would die at once, and leave programs and their folders behind.
    let _ = ctrlc::set_handler(grade::interrupt);
    let total = handins.len() as u64;
    let progress = Progress::start("Grading", move || Some(total));
    let mut all = Vec::new();
    let Ok(()) = ordered_map(
        handins.iter().take_while(|_| !grade::is_interrupted()),
        threads,
        |_| 0,
        |handin| mark(&grader, handin, &progress),
        |marks| {
            all.push(marks);
            Ok::<(), Infallible>(())
        },
    );
    ensure!(!grade::is_interrupted(), "interrupted");
    grade::note_copies(&mut all);
    Ok(all)
}

fn mark(grader: &Grader<'_>, handin: &Handin, progress: &Progress) -> Marks {
    let marks = grader.grade(handin);
    progress.advance(1, || escape::terminal(&handin.name).into_owned());
    marks
}
