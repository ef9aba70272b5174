//! The check of a game record that was handed in, which is the same for every game.

use crate::diagnostic::Severity;
use crate::grade::assignment::{KeyError, TomlTable};
use crate::grade::dialogue::{File, Submission};
use crate::grade::marking::{Failure, Fault, Repro};
use crate::jobs::select::Fingerprint;
use crate::model::{
    Catalog, Claim, Context, Folder, GameEntry, Match, NoFolder, Settings, StartFile,
    StartOverride, Unopened, Verdict,
};
use crate::read::check_bytes;
use crate::text::{self, phrase::quote};

/// A check that has `file`.
pub struct FileCheck {
    catalog: &'static Catalog,
    pattern: String,
    /// For each of the assignment's rule sets, how to read the record and how it must begin.
    readings: Vec<(Settings, Box<dyn Match>)>,
    result: Option<Claim>,
    /// The games in the files that every student is given.
    handed_out: Vec<Fingerprint>,
}

impl FileCheck {
    /// Takes the keys of a check that has `file`.
    pub fn read(
        keys: &mut TomlTable,
        catalog: &'static Catalog,
        game: &'static GameEntry,
        rule_sets: &[String],
        given: &[File],
        beside: &dyn Fn(&str) -> Option<Vec<u8>>,
    ) -> Result<Option<Self>, KeyError> {
        let Some(pattern) = keys.take::<String>("file")? else {
            return Ok(None);
        };
        let start = keys.take::<String>("start")?.map(|name| match beside(&name) {
            Some(bytes) => StartOverride::File(StartFile { name, bytes }),
            None => StartOverride::Text(name),
        });
        let winner = keys.take::<String>("winner")?;
        let unknown =
            || keys.error("winner", "`winner` is a side, `draw`, or for a puzzle `solved`");
        let result = winner
            .map(|winner| Claim::parse(&winner, game.sides).ok_or_else(unknown))
            .transpose()?;
        keys.finish()?;

        let (mut readings, mut handed_out) = (Vec::new(), Vec::new());
        for rules in rule_sets {
            let settings = Settings {
                game: Some(game),
                rules: rules.clone(),
                start: start.clone(),
                ..Settings::default()
            };
            let empty = format!("game: {}\n", game.name);
            let verdict =
                check_bytes(empty.as_bytes(), &mut Context::new(catalog, &settings, &NoFolder))
                    .remove(0);
            let cause = verdict.diagnostics.first_error().map(|error| error.message().to_owned());
            let opening = verdict
                .played
                .filter(|_| cause.is_none())
                .ok_or_else(|| keys.error("start", cause.unwrap_or_default()))?;
            let outcome = opening.outcome();
            if outcome.is_over() && result.is_some_and(|wanted| wanted != outcome.claim()) {
                return Err(keys.error(
                    "winner",
                    format!("the game is over at this start: {}", opening.state_text()),
                ));
            }
            for file in given {
                let verdicts =
                    check_bytes(&file.bytes, &mut Context::new(catalog, &settings, &Given(given)));
                handed_out.extend(verdicts.iter().filter_map(Fingerprint::of));
            }
            readings.push((settings, opening));
        }
        Ok(Some(Self { catalog, pattern, readings, result, handed_out }))
    }

    /// What earns its points, in a student's words.
    pub fn aim(&self) -> String {
        let (settings, opening) = &self.readings[0];
        let start = match &settings.start {
            None => String::new(),
            Some(StartOverride::Text(start)) => format!(" that starts from `{start}`"),
            Some(StartOverride::File(_)) => format!(" that starts from `{}`", opening.start_text()),
        };
        let end = self.result.map_or(String::new(), |result| {
            format!(" It must end {}.", ending(result, opening.as_ref()))
        });
        let example = opening.legal_moves().first().map_or(String::new(), |legal| {
            format!(" Write one move on each line, like `{legal}`.")
        });
        format!(
            "Hand in `{}`, with the moves of one legal game of {}{start}.{end}{example}",
            self.pattern,
            opening.entry().name
        )
    }

    /// Passes if one of the matching files does, under one of the rule sets.
    pub fn mark(&self, submission: &dyn Submission) -> Result<(), Failure> {
        let mut first_failure = None;
        for file in submission.files(&self.pattern) {
            for (settings, opening) in &self.readings {
                match self.judge(&file, settings, opening.as_ref(), &HandedIn(submission)) {
                    Ok(()) => return Ok(()),
                    Err(failure) => first_failure = first_failure.or(Some(failure)),
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| {
            Failure::new(Fault::Missing, format!("no file {} was handed in", quote(&self.pattern)))
        }))
    }

    fn judge(
        &self,
        file: &File,
        settings: &Settings,
        opening: &dyn Match,
        folder: &dyn Folder,
    ) -> Result<(), Failure> {
        let verdicts = check_bytes(&file.bytes, &mut Context::new(self.catalog, settings, folder));
        let shown = verdicts.iter().find(|verdict| !verdict.is_valid());
        let played = shown.or(verdicts.first()).and_then(|verdict| verdict.played.as_deref());
        let record = played.filter(|played| played.entry().is(opening.entry())).map(|played| {
            Box::new(Repro {
                rules: played.rules_text(),
                start: played.start_text(),
                moves: played.move_texts(),
                ..Repro::default()
            })
        });
        self.judge_verdicts(&file.name, &verdicts, settings, opening)
            .map_err(|failure| Failure { record, ..failure })
    }

    fn judge_verdicts(
        &self,
        name: &str,
        verdicts: &[Verdict],
        settings: &Settings,
        opening: &dyn Match,
    ) -> Result<(), Failure> {
        let fail = |message: String| Err(Failure::failed(message));
        let mut errors = verdicts
            .iter()
            .flat_map(|verdict| verdict.diagnostics())
            .filter(|found| found.severity() == Severity::Error);
        // A record with moves that were never played proves nothing, however legal the rest is.
        let unread = || verdicts.iter().find_map(|verdict| verdict.diagnostics.first_unread());
        if let Some(error) = errors.next().or_else(unread) {
            let line = error.line().map_or(String::new(), |line| format!(", line {line}"));
            let help = error.help().map_or(String::new(), |help| format!("\n{help}"));
            return fail(format!("{name}{line}: {}{help}", error.message()));
        }
        let [verdict] = verdicts else {
            return fail(format!("{name} holds {} games, not one", verdicts.len()));
        };
        let Some(played) =
            verdict.played.as_deref().filter(|played| played.entry().is(opening.entry()))
        else {
            return fail(format!("{name} is not a game of {}", opening.entry().name));
        };
        // A record's own headers must not choose easier rules or an easier start.
        if played.rules_text() != opening.rules_text() {
            let (theirs, ours) = (played.rules_text(), opening.rules_text());
            return Err(Failure {
                plain: Some(format!("{name} is played under other rules than the task's").into()),
                ..Failure::failed(format!("{name} is played under `{theirs}`, not `{ours}`"))
            });
        }
        if settings.start.is_some() && played.start_text() != opening.start_text() {
            return fail(format!("{name} does not start from {}", opening.start_text()));
        }
        if played.plies() == 0 {
            return fail(format!("{name} has no moves"));
        }
        if Fingerprint::of(verdict).is_some_and(|game| self.handed_out.contains(&game)) {
            return fail(format!("{name} is a game that was handed out"));
        }
        match self.result {
            Some(wanted) if wanted != played.outcome().claim() => {
                let wanted = ending(wanted, played);
                fail(format!(
                    "{name} is legal, but should end {wanted}; it ends: {}",
                    played.state_text()
                ))
            }
            _ => Ok(()),
        }
    }
}

/// `won by a`, `drawn` or `solved`.
fn ending(result: Claim, played: &dyn Match) -> String {
    match result {
        Claim::Win(side) => format!("won by {}", played.side_name(side)),
        Claim::Draw => "drawn".to_owned(),
        other => other.name(played.entry().sides).to_owned(),
    }
}

/// The student's other files, for a record that names its start.
struct HandedIn<'a>(&'a dyn Submission);

impl Folder for HandedIn<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>, Unopened> {
        let names = text::with_and_without_txt(name);
        let mut files = names.iter().flat_map(|name| {
            self.0.files(name).into_iter().filter(|file| file.name.eq_ignore_ascii_case(name))
        });
        files.next().map(|file| file.bytes).ok_or(Unopened::Missing)
    }
}

/// The teacher's files, for one of them that names its start.
struct Given<'a>(&'a [File]);

impl Folder for Given<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>, Unopened> {
        let names = text::with_and_without_txt(name);
        let file = self
            .0
            .iter()
            .find(|file| names.iter().any(|name| file.name.eq_ignore_ascii_case(name)));
        file.map(|file| file.bytes.clone()).ok_or(Unopened::Missing)
    }
}
