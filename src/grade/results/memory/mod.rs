//! What a folder of results remembers from run to run.
//!
//! The `store` has a `record` of each student, which is written as soon as they are marked. Every page
//! and table is drawn from all the records, so a run that is stopped half way has lost nothing.
//! `identity` says which record is whose.

mod identity;
mod record;
mod store;

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use record::{Basis, Record};

use super::SubmissionReport;
use super::corrections::Corrections;
use super::folder::CORRECTIONS;
use super::report::RosterCells;
use super::upload::Form;
use crate::grade::assignment::Assignment;
use crate::grade::class::{Class, Handin};
use crate::grade::{Digest, GradeError};
use crate::text::names::{self, Names};
use record::Origin;
use store::Store;

/// A folder of results that is open for one run. Students can be added from any thread.
pub struct Memory<'a> {
    assignment: &'a Assignment,
    store: Store,
    records: Mutex<Vec<Record>>,
    /// The records of work that now belongs to somebody else.
    outdated: Vec<Record>,
    corrections: Corrections,
}

impl<'a> Memory<'a> {
    /// Fails if the folder holds the marks for other exercises.
    pub fn open(root: &Path, assignment: &'a Assignment) -> Result<Self, GradeError> {
        let store = Store::open(root)?;
        let mut records = store.records()?;
        for record in store.published()? {
            if !records.iter().any(|it| it.name() == record.name() || it.folder == record.folder) {
                records.push(record);
            }
        }
        let wanted = BTreeSet::from_iter(assignment.exercises.iter().map(|it| it.name.as_str()));
        for Record { report, game, .. } in &mut records {
            let held = Vec::from_iter(report.exercises.iter().map(|it| it.name.as_str()));
            if BTreeSet::from_iter(held.iter().copied()) != wanted || game != assignment.game_name()
            {
                let (path, wanted) = (root.to_owned(), assignment.name.clone());
                return Err(GradeError::OtherExercises { path, held: held.join(","), wanted });
            }
            report.present_as(assignment);
        }
        let (records, corrections) = (Mutex::new(records), Corrections::default());
        Ok(Self { assignment, store, records, outdated: Vec::new(), corrections })
    }

    /// Gives the `class` the names that the folder knows it by, and reads the teacher's corrections.
    /// `works` are the digests of its hand-ins. Nothing is written yet.
    pub fn meet(
        &mut self,
        class: &mut Class,
        works: &[Option<Digest>],
        downloads: &[impl AsRef<Path>],
    ) -> Result<(), GradeError> {
        let records = self.records.get_mut().unwrap_or_else(PoisonError::into_inner);
        identity::rename(&mut class.handins, records);
        let is_outdated =
            |it: &mut Record| identity::is_outdated(it, &class.handins, works, downloads);
        self.outdated = records.extract_if(.., is_outdated).collect();
        identity::note_strays(&mut class.handins, records);

        let known = records.iter().map(Record::name);
        let students =
            BTreeSet::from_iter(known.chain(class.handins.iter().map(|it| it.name.as_str())));
        let path = self.store.root().join(CORRECTIONS);
        self.corrections = Corrections::read(&path, self.assignment, &Vec::from_iter(students))?;
        Ok(())
    }

    /// The folders of the students who are remembered.
    pub fn folders(&self) -> Vec<String> {
        self.records().iter().map(|record| record.folder.clone()).collect()
    }

    /// The folder that each of `handins` has, or will have.
    pub fn folders_for(&self, handins: &[&Handin]) -> Vec<String> {
        let (records, mut taken) = (self.records(), Names::default());
        for record in records.iter() {
            taken.take(&record.folder);
        }
        let known = |handin: &Handin| records.iter().find(|record| record.name() == handin.name);
        let new = handins.iter().filter(|handin| known(handin).is_none());
        let mut new =
            names::free_folders(&Vec::from_iter(new.map(|it| it.name.as_str())), taken).into_iter();
        let folders = handins
            .iter()
            .map(|it| known(it).map(|record| record.folder.clone()).or_else(|| new.next()));
        folders.flatten().collect()
    }

    /// Notes which work the teacher had before them when they wrote each correction. This must be
    /// on the disk before any work is replaced.
    pub fn note_corrections(&self) -> io::Result<()> {
        for record in self.records().iter_mut() {
            if record.see(self.corrections.of(record.name())) || record.keeps_its_page {
                self.store.save(record)?;
            }
        }
        Ok(())
    }

    /// The path of the remembered work that stands in place of `handin`, if any does. That is so if
    /// `handin` is empty, or if it comes again from an old download after the student has replaced it.
    pub fn standing_work(
        &self,
        handin: &Handin,
        work: Option<&Digest>,
        columns: &[String],
    ) -> io::Result<Option<String>> {
        let mut records = self.records();
        let Some(record) = records.iter_mut().find(|record| record.name() == handin.name) else {
            return Ok(None);
        };
        if !record.origin.has_work || !(handin.is_empty() || record.has_replaced(handin, work)) {
            return Ok(None);
        }
        if handin.roster_line.is_some() {
            record.report.roster = RosterCells::new(columns, &handin.cells);
            self.store.save(record)?;
        }
        Ok(Some(record.report.path.clone()))
    }

    /// Our marks for work that has this `basis`, unless `student` would then lack one that a new run might give.
    pub fn recall(&self, basis: &Basis, student: &str) -> Option<SubmissionReport> {
        let records = self.records();
        let same =
            records.iter().chain(&self.outdated).filter(|it| it.basis.as_ref() == Some(basis));
        let mut report = same.min_by_key(|record| record.name() != student)?.report.clone();
        report.correct(self.corrections.of(student));
        if report.lacks_a_mark_of_ours() { None } else { Some(report) }
    }

    /// Writes down the `report` on `handin`, in place of any earlier one of that student's.
    pub fn remember(
        &self,
        handin: &Handin,
        folder: &str,
        basis: Option<Basis>,
        report: SubmissionReport,
    ) -> io::Result<()> {
        let mut record = Record {
            folder: folder.to_owned(),
            game: self.assignment.game_name().to_owned(),
            basis,
            origin: Origin::of(handin),
            replaced: Vec::new(),
            seen: Vec::new(),
            is_from_json: false,
            keeps_its_page: false,
            report,
        };
        let mut records = self.records();
        if let Some(earlier) = records.extract_if(.., |it| it.name() == handin.name).next() {
            record.follow(earlier);
        }
        record.see(self.corrections.of(&handin.name));
        self.store.save(&record)?;
        for old in records.extract_if(.., |old| identity::was_renamed(old, &record)) {
            self.store.forget(&old)?;
        }
        records.push(record);
        Ok(())
    }

    /// Every student's record. The outdated ones are gone from the disk too.
    pub fn settle(&self) -> io::Result<Vec<Record>> {
        let records = self.records();
        for old in
            self.outdated.iter().filter(|old| records.iter().all(|it| it.folder != old.folder))
        {
            self.store.forget(old)?;
        }
        Ok(records.clone())
    }

    /// The platform's form from an earlier run.
    pub fn form(&self) -> Result<Option<Form>, GradeError> {
        self.store.form()
    }

    pub fn remember_form(&self, form: &Form) -> io::Result<()> {
        self.store.save_form(form)
    }

    fn records(&self) -> MutexGuard<'_, Vec<Record>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
