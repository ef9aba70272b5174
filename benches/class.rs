//! How long `grade all` takes on a class of 30 Python programs with six exercises each: against
//! `grade aqa` on 30 programs without any, and against a second run when nothing has changed. Last,
//! how long 300 such programs take to be compared and reported, under an assignment that runs none.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/grade/patches.rs"]
mod patches;

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use patches::{Patches, fill, solutions};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use tempfile::TempDir;

const STUDENTS: usize = 30;
const YEAR_GROUP: usize = 300;
const EXERCISES: usize = 6;

/// The seconds that grading takes on two threads, in the sandbox.
fn seconds(assignment: impl AsRef<OsStr>, class: &Path) -> f64 {
    let mut grader = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    grader.arg("grade").arg(assignment).args(["--jobs", "2", "--sandbox", "require"]);
    grader.arg("--class").arg(class).arg("--out-dir").arg(class.join("marked"));
    let started = Instant::now();
    let graded = grader.output().expect("the binary runs");
    let seconds = started.elapsed().as_secs_f64();
    let has_failed = String::from_utf8_lossy(&graded.stderr).contains("error:");
    assert!(!has_failed && class.join("marked/marks.csv").is_file(), "{graded:?}");
    seconds
}

/// A folder of so many `students`, each with so many `exercises` chosen at random.
fn class(students: usize, exercises: usize) -> io::Result<TempDir> {
    let (folder, patches) = (tempfile::tempdir()?, Patches::read("solutions"));
    let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for student in 0..students {
        let mut candidates = solutions(&patches);
        candidates.shuffle(&mut random);
        let names = fill(&patches, Vec::new(), &candidates, exercises);
        assert_eq!(names.len(), exercises);
        let program = patches.combine(&names).expect("they go together");
        std::fs::write(folder.path().join(format!("{student}.py")), program)?;
    }
    Ok(folder)
}

fn main() -> io::Result<()> {
    let (busy, plain) = (class(STUDENTS, EXERCISES)?, class(STUDENTS, 0)?);
    let (all, aqa) = (seconds("all", busy.path()), seconds("aqa", plain.path()));
    println!("all {all:.0} s, aqa {aqa:.0} s: {:.2}x", all / aqa);
    let again = seconds("all", busy.path());
    println!("all again, with nothing changed {again:.2} s: 1/{:.0} of the first run", all / again);

    let (year_group, elsewhere) = (class(YEAR_GROUP, EXERCISES)?, tempfile::tempdir()?);
    let by_hand = elsewhere.path().join("by-hand.toml");
    std::fs::write(&by_hand, "[[check]]\nby-hand = true")?;
    let compared = seconds(&by_hand, year_group.path());
    println!(
        "{YEAR_GROUP} students compared and reported {compared:.1} s: {:.3}x all",
        compared / all
    );
    Ok(())
}
