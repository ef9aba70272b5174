//! How long a class takes to mark, beside an earlier release, and how that grows with the class.
//!
//! `cargo bench --bench class -- python java scaling` runs the parts that are named, or else all.

mod classes;
mod marking;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/grade/patches.rs"]
mod patches;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use classes::Class;
use marking::Marking;

/// The commit whose build is the peer.
const RELEASE: &str = "f522fe5";
const STUDENTS: usize = 30;
const YEAR_GROUP: usize = 300;

fn main() -> io::Result<()> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("python") {
        side_by_side("Python", &Class::python(STUDENTS)?)?;
    }
    if is_wanted("java") {
        side_by_side("Java", &Class::java(STUDENTS)?)?;
    }
    if is_wanted("scaling") {
        scaling()?;
    }
    Ok(())
}

fn side_by_side(language: &str, class: &Class) -> io::Result<()> {
    let results = tempfile::tempdir()?;
    let before = Marking::run(&build_release()?, class, &results.path().join("before"))?;
    let today = Marking::run(todays_build(), class, &results.path().join("today"))?;
    let again = Marking::run(todays_build(), class, &results.path().join("today"))?;
    assert_eq!(today.faulted(), class.faulty, "exactly the planted faults cost marks");

    let ratio = today.seconds / before.seconds;
    println!("{language}: {:.1} s, {RELEASE} {:.1} s: {ratio:.2}", today.seconds, before.seconds);
    println!("  again, with nothing changed: {:.2} s", again.seconds);
    println!("  totals that differ from {RELEASE}'s: {:?}", today.changes_from(&before));
    Ok(())
}

fn scaling() -> io::Result<()> {
    for students in [STUDENTS, YEAR_GROUP] {
        let (class, results) = (Class::python(students)?, tempfile::tempdir()?);
        let Marking { seconds, mebibytes, .. } =
            Marking::run(todays_build(), &class, results.path())?;
        // This plays nothing, so it shows the cost of comparing the students and drawing the pages.
        let again = Marking::run(todays_build(), &class, results.path())?.seconds;
        println!("{students} students: {seconds:.1} s, {mebibytes:.0} MiB; again {again:.2} s");
    }
    Ok(())
}

fn todays_build() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_scoresheet"))
}

/// Builds [`RELEASE`] from the repository's history, unless that has been done.
fn build_release() -> io::Result<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    let binary = root.join("bin/scoresheet");
    if !binary.is_file() {
        let mut install = Command::new(env!("CARGO"));
        install.args(["install", "scoresheet", "--locked", "--rev", RELEASE, "--root"]).arg(&root);
        install.args(["--git", concat!("file://", env!("CARGO_MANIFEST_DIR"))]);
        assert!(install.status()?.success(), "{RELEASE} does not build");
    }
    Ok(binary)
}
