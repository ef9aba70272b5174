//! The check of a game record that was handed in, which is the same for every game.

use crate::diagnostic::Diagnostic;
use crate::grade::assignment::{KeyError, TomlTable};
use crate::grade::dialogue::{File, Submission};
use crate::grade::marking::{CheckStatus, Feedback, Outcome, Repro};
use crate::jobs::select::Fingerprint;
use crate::model::{
    Catalog, Claim, Context, Folder, GameEntry, Match, NoFolder, Settings, StartFile,
    StartOverride, Unopened, Verdict,
};
use crate::read::check_bytes;
use crate::text::{self, phrase::quote};

#[derive(serde::Deserialize)]
struct FileKeys {
    file: String,
    start: Option<String>,
    winner: Option<String>,
}

/// What is wrong with a record. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
enum RecordFault {
    #[error("{}: {}{}",
        .0.line().map_or(String::new(), |line| format!(", line {line}")),
        .0.message(),
        .0.help().map_or(String::new(), |help| format!("\n{help}")))]
    Invalid(Diagnostic),
    #[error(" holds {0} games, not one")]
    SeveralGames(usize),
    #[error(" is not a game of {0}")]
    OtherGame(&'static str),
    #[error(" is played under `{theirs}`, not `{ours}`")]
    OtherRules { theirs: String, ours: String },
    #[error(" does not start from {0}")]
    OtherStart(String),
    #[error(" has no moves")]
    NoMoves,
    #[error(" is a game that was handed out")]
    HandedOut,
    #[error(" is legal, but should end {wanted}; it ends: {state}")]
    OtherEnd { wanted: String, state: String },
}

impl RecordFault {
    /// What the records that have this fault have in common.
    fn heading(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "The record has an illegal move, or cannot be read",
            Self::SeveralGames(_) | Self::OtherGame(_) | Self::NoMoves => {
                "The file does not hold one game with moves"
            }
            Self::OtherRules { .. } | Self::OtherStart(_) => {
                "The game has other rules or another start than the task's"
            }
            Self::HandedOut => "The game is one that was handed out",
            Self::OtherEnd { .. } => "The game does not end as it should",
        }
    }
}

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
        if !keys.has("file") {
            return Ok(None);
        }
        let FileKeys { file: pattern, start, winner } = keys.read()?;
        let start = start.map(|name| match beside(&name) {
            Some(bytes) => StartOverride::File(StartFile { name, bytes }),
            None => StartOverride::Text(name),
        });
        let result = winner.as_deref().and_then(|winner| Claim::parse(winner, game.sides));
        if winner.is_some() && result.is_none() {
            return Err(
                keys.error("winner", "`winner` is a side, `draw`, or for a puzzle `solved`")
            );
        }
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
    pub fn mark(&self, submission: &dyn Submission) -> Outcome {
        let (mut first_feedback, folder) = (None, HandedIn(submission));
        for file in submission.files(&self.pattern) {
            for (settings, opening) in &self.readings {
                let verdicts =
                    check_bytes(&file.bytes, &mut Context::new(self.catalog, settings, &folder));
                let Err(fault) = self.judge(&verdicts, settings, opening.as_ref()) else {
                    return Outcome::Passed;
                };
                first_feedback.get_or_insert_with(|| {
                    feedback(&file.name, &fault, &verdicts, opening.as_ref())
                });
            }
        }
        let missing = || {
            Feedback::new(
                CheckStatus::Missing,
                format!("no file {} was handed in", quote(&self.pattern)),
            )
        };
        first_feedback.unwrap_or_else(missing).into()
    }

    fn judge(
        &self,
        verdicts: &[Verdict],
        settings: &Settings,
        opening: &dyn Match,
    ) -> Result<(), RecordFault> {
        let error = verdicts.iter().find_map(|verdict| verdict.diagnostics.first_error());
        // A record with moves that may not have been played proves nothing, however legal the rest is.
        if let Some(error) =
            error.or_else(|| verdicts.iter().find_map(|verdict| verdict.diagnostics.first_unread()))
        {
            return Err(RecordFault::Invalid(error.clone()));
        }
        let [verdict] = verdicts else {
            return Err(RecordFault::SeveralGames(verdicts.len()));
        };
        let played =
            game_like(verdict, opening).ok_or(RecordFault::OtherGame(opening.entry().name))?;
        // A record's own headers must not choose easier rules or an easier start.
        if played.rules_text() != opening.rules_text() {
            return Err(RecordFault::OtherRules {
                theirs: played.rules_text(),
                ours: opening.rules_text(),
            });
        }
        if settings.start.is_some() && played.start_text() != opening.start_text() {
            return Err(RecordFault::OtherStart(opening.start_text()));
        }
        if played.plies() == 0 {
            return Err(RecordFault::NoMoves);
        }
        if Fingerprint::of(verdict).is_some_and(|game| self.handed_out.contains(&game)) {
            return Err(RecordFault::HandedOut);
        }
        match self.result {
            Some(wanted) if wanted != played.outcome().claim() => Err(RecordFault::OtherEnd {
                wanted: ending(wanted, played),
                state: played.state_text(),
            }),
            _ => Ok(()),
        }
    }
}

/// The game that a record holds, if it is of the same kind as `opening`.
fn game_like<'a>(verdict: &'a Verdict, opening: &dyn Match) -> Option<&'a dyn Match> {
    verdict.played.as_deref().filter(|played| played.entry().is(opening.entry()))
}

fn feedback(
    name: &str,
    fault: &RecordFault,
    verdicts: &[Verdict],
    opening: &dyn Match,
) -> Feedback {
    let mut feedback = Feedback::new(CheckStatus::Failed, format!("{name}{fault}"));
    feedback.label = Some(fault.heading().to_owned());
    if let RecordFault::OtherRules { .. } = fault {
        feedback.plain_message =
            Some(format!("{name} is played under other rules than the task's"));
    }
    let shown = verdicts.iter().find(|verdict| !verdict.is_valid()).or(verdicts.first());
    if let Some(played) = shown.and_then(|verdict| game_like(verdict, opening)) {
        let (rules, start, moves) = (played.rules_text(), played.start_text(), played.move_texts());
        feedback.record = Some(Box::new(Repro { rules, start, moves, ..Repro::default() }));
    }
    feedback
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
