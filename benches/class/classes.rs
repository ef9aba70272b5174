//! The classes that are marked. Every student's program is different, and some have a planted fault.

use std::fs;
use std::io;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use tempfile::TempDir;

use crate::patches::{Patches, fill, patched, solutions};

const SEED: u64 = 1;
const EXERCISES_EACH: usize = 6;
/// One student in so many has a planted fault.
const FAULTY_ONE_IN: usize = 5;

type Edit = (&'static str, &'static str);

const TIC_TAC_TOE: &str = include_str!("TicTacToe.java");
const WITH_A_COMPUTER: Edit = ("HAS_COMPUTER = false", "HAS_COMPUTER = true");
const TIC_TAC_TOE_FAULTS: [Edit; 3] =
    [(", {2, 4, 6}", ""), (" && board[cell] == ' ') {", ") {"), ("turn < 9", "turn < 8")];

/// A folder of programs, and the assignment that they answer.
pub struct Class {
    pub assignment: &'static str,
    folder: TempDir,
    /// The students whose programs have a planted fault.
    pub faulty: Vec<String>,
}

impl Class {
    /// Python programs with six of Dame's exercises each. A turn prints as much as one of AQA's
    /// skeleton does, and takes as long.
    pub fn python(students: usize) -> io::Result<Self> {
        let patches = Patches::read("solutions");
        let mut random = ChaCha8Rng::seed_from_u64(SEED);
        let faults = patches.0.iter().filter(|(_, patch)| {
            patch.fails.as_deref().is_some_and(|exercise| exercise != "exam") && !patch.alone
        });
        let faults = Vec::from_iter(faults.map(|(name, _)| name.as_str()));
        Self::of("all", "py", students, |student, is_faulty| {
            // Exercises differ in cost, so a year group repeats one class's mix of them.
            if student % crate::STUDENTS == 0 {
                random = ChaCha8Rng::seed_from_u64(SEED);
            }
            let fault = Vec::from_iter(faults.sample(&mut random, is_faulty.into()).copied());
            let mut candidates = solutions(&patches);
            candidates.shuffle(&mut random);
            let names = fill(&patches, fault, &candidates, EXERCISES_EACH);
            patches.combine(&names).expect("they go together")
        })
    }

    /// Java programs for tic-tac-toe, of which a third have a computer player.
    pub fn java(students: usize) -> io::Result<Self> {
        Self::of("tictactoe", "java", students, |student, is_faulty| {
            let mut edits = Vec::new();
            if student % 3 == 0 {
                edits.push(WITH_A_COMPUTER);
            }
            if is_faulty {
                edits.push(TIC_TAC_TOE_FAULTS[student / 10 % TIC_TAC_TOE_FAULTS.len()]);
            }
            patched(TIC_TAC_TOE, &edits)
        })
    }

    /// `program` is given a student's number, and whether to plant a fault.
    fn of(
        assignment: &'static str,
        extension: &str,
        students: usize,
        mut program: impl FnMut(usize, bool) -> String,
    ) -> io::Result<Self> {
        let mut class = Self { assignment, folder: tempfile::tempdir()?, faulty: Vec::new() };
        for student in 0..students {
            let (name, is_faulty) = (format!("s{student:03}"), student % FAULTY_ONE_IN == 0);
            // Blank lines tell the files apart, since equal ones would be marked only once.
            let source = program(student, is_faulty) + &"\n".repeat(student);
            fs::write(class.path().join(&name).with_extension(extension), source)?;
            if is_faulty {
                class.faulty.push(name);
            }
        }
        Ok(class)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
