//! How long `grade all` takes on a class of 30 Python programs with six exercises each, against
//! `grade aqa` on 30 programs without any.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/grade/patches.rs"]
mod patches;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use patches::{Patches, RIGHT_PROGRAM, fill, solutions};
use rand::SeedableRng;
use rand::seq::SliceRandom;

const STUDENTS: usize = 30;
const EXERCISES: usize = 6;

/// The seconds that grading takes on two threads, in the sandbox.
fn seconds(assignment: &str, class: &Path) -> f64 {
    let mut grader = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    grader.args(["grade", assignment, "--jobs", "2", "--sandbox", "require", "--class"]);
    let started = Instant::now();
    let graded = grader.arg(class).output().expect("the binary runs");
    assert!(matches!(graded.status.code(), Some(0 | 1)), "{graded:?}");
    started.elapsed().as_secs_f64()
}

fn main() -> std::io::Result<()> {
    let (busy, plain) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (patches, mut random) =
        (Patches::read("solutions"), rand::rngs::ChaCha8Rng::seed_from_u64(1));
    for student in 0..STUDENTS {
        let mut candidates = solutions(&patches);
        candidates.shuffle(&mut random);
        let names = fill(&patches, Vec::new(), &candidates, EXERCISES);
        assert_eq!(names.len(), EXERCISES);
        let name = format!("{student}.py");
        std::fs::write(
            busy.path().join(&name),
            patches.combine(&names).expect("they go together"),
        )?;
        std::fs::write(plain.path().join(&name), RIGHT_PROGRAM)?;
    }
    let (all, aqa) = (seconds("all", busy.path()), seconds("aqa", plain.path()));
    println!("all {all:.0} s, aqa {aqa:.0} s: {:.2}x", all / aqa);
    Ok(())
}
