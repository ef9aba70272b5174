//! `grade --record`, `--adopt` and `--print`, which run the teacher's own programs.

use std::io;

use anyhow::{Result, bail};

use super::{Grade, SandboxChoice};
use crate::cli::{Exit, print};
use crate::grade::Grader;
use crate::grade::assignment::{Assignment, Document, Overrides};
use crate::io::output;
use crate::registry::CATALOG;
use crate::text::escape;
use crate::text::phrase::count;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

impl Grade {
    /// Prints `document` as it is, or else with a recording in place of its model.
    pub(super) fn print_assignment(&self, document: &Document) -> Result<Exit> {
        let output = self.output.open_for_records(document.path.as_slice())?;
        if !document.names_a_model() {
            return print(output, &document.text);
        }
        // Any mistake is to be shown on its own line, in the text that the teacher wrote.
        let whole = document.read(&CATALOG, Overrides::default())?;
        self.grader_for(&whole)?.rehearse(&whole.exercises[0], document)?;

        let open = document.without_hidden_checks()?;
        let Ok(assignment) = open.read(&CATALOG, Overrides::default()) else {
            bail!("every check of {} is hidden, so there is nothing to print", document.label);
        };
        let grader = self.grader_for(&assignment)?;
        match grader.rehearse(&assignment.exercises[0], &open)? {
            Some(recording) => print(output, open.text_with(recording)?),
            None => print(output, &open.text),
        }
    }

    /// Adds a check to the file of `document`, from the terminal or from a report's further keys.
    pub(super) fn add_a_check(&self, document: &Document) -> Result<Exit> {
        let overrides = Overrides { shows_hidden: true, ..self.overrides("") };
        let assignment = document.read(&CATALOG, overrides)?;
        let exercise = &assignment.exercises[0];
        let (Some(path), Some(_)) = (&document.path, &exercise.programs) else {
            bail!(
                "{} has no `model`; add `starter` and `model` to it, with the names of your two programs",
                document.label
            );
        };
        let grader = self.grader_for(&assignment)?;
        let check = match (&self.record, &self.adopt) {
            (Some(name), _) if exercise.checks.iter().any(|check| check.name == *name) => {
                bail!(
                    "{} already has a check called `{name}`; choose another name, or delete that one",
                    document.label
                )
            }
            (Some(name), _) => {
                output::tell(&format!(
                    "This is your model. Play it to its end, or stop with {END_OF_INPUT}.\n"
                ));
                grader.record(exercise, name, &mut io::stdin().lock(), &mut io::stdout())?
            }
            (None, code) => {
                grader.adopt(exercise, document, code.as_deref().unwrap_or_default())?
            }
        };
        // The teacher may have edited the file while the model was running.
        let longer = Document::find(path, overrides.encoding)?.with_check(&check)?;
        longer.read(&CATALOG, overrides)?;
        output::write_file(path, longer.text.as_bytes())?;

        let mut news = format!(
            "\nAdded the check `{}`, with {}, to {}.",
            check.name,
            count(check.keys.len(), "key"),
            document.label
        );
        if check.unchanged {
            news += " The starter does the same on these keys, so it has `unchanged = true`.";
        }
        output::tell(&escape::terminal_lines(&news));
        Ok(Exit::after(false, true))
    }

    fn grader_for<'a>(&self, assignment: &'a Assignment) -> Result<Grader<'a>> {
        // The programs are the teacher's own, so by default they may run where there is no sandbox.
        let mut grader = Grader::new(assignment, Vec::new())?;
        match self.sandbox {
            SandboxChoice::Auto => _ = grader.enter_sandbox([]),
            choice => choice.apply(&mut grader, [])?,
        }
        Ok(grader)
    }
}
