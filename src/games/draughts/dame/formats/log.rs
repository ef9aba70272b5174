//! `log`: what the skeleton printed, audited turn by turn.

use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::console::{
    Audit, Capture, Question, Scanner, answers, scanner, screen,
};
use crate::games::draughts::dame::{Dame, ENTRY, codes};
use crate::games::draughts::rules::{Move, Position, Rules};
use crate::model::{
    Confidence, Context, Detection, Draft, Format, Holds, Match, Probe, Reader, RecordStart,
    RecordText, Unwritable, Verdict, Writer,
};
use crate::referee::{self, Played};
use crate::text::{self, pattern, phrase::quote};

pub const FORMAT: Format = Format {
    name: "log",
    detect,
    open: |_| Box::new(Logs),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "log",
        holds: Holds { moves: true, result: true, many_records: true, ..Holds::NOTHING },
        write,
        join: |parts, out| Writer::join_with("\n", parts, out),
    }),
};

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let lines = || probe.text.lines().take(400);
    if lines().any(scanner::is_skeleton_output) {
        // A program's source, or a page about it, quotes the prompts but has no board.
        let has_position = lines().any(|line| line.contains("|XXXXX|") || line.contains("]]"));
        return Confidence::Signature.clear_if(has_position && !probe.text.contains("```"));
    }
    let mut shown = probe.lines();
    let only_fails = text::words(shown.next()?).eq(["Error", "4"]) && shown.next().is_none();
    if only_fails { Confidence::Signature.clear() } else { None }
}

struct Logs;

impl Reader for Logs {
    /// Each run of the program that showed a game is a record.
    fn cut(&self, rest: &str, _is_first: bool, _at_end: bool) -> Option<usize> {
        let first_turn = pattern!(r"\|XXXXX\||\]\]").find(rest)?.start();
        let asked = screen::LOAD_QUESTION.trim_end().as_bytes();
        let question = first_turn + memchr::memmem::find(&rest.as_bytes()[first_turn..], asked)?;
        Some(rest[first_turn..question].rfind('\n').map_or(question, |end| first_turn + end + 1))
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let mut verdict = Verdict::new(Some(&ENTRY));
        let begun = referee::begin(&ENTRY, None, &RecordStart::Standard, context, &mut verdict);
        let Some(begun) = begun.as_deref().and_then(Played::<Dame>::of) else {
            return verdict;
        };
        let capture = Capture::of(raw.text);
        let mut audit = Audit::new(begun.game().rules, capture);
        if context.settings.start.is_some() {
            audit.expect_start(*begun.start());
        }
        let last_ply = context.settings.at.unwrap_or(usize::MAX);
        let mut scanner = Scanner::new(capture.is_echoed);
        let mut outcome = Ok(());
        let mut is_cut_short = false;
        for line in text::lines(raw.text) {
            outcome = scanner.line(line).into_iter().try_for_each(|shown| audit.observe(shown));
            is_cut_short = audit.played().is_some_and(|played| played.plies() >= last_ply);
            if outcome.is_err() || is_cut_short {
                break;
            }
        }
        if !is_cut_short {
            outcome = outcome.and_then(|()| audit.finish(text::trim(raw.text)));
        }
        let findings = audit.into_findings();
        verdict.diagnostics.absorb(findings.diagnostics, |diagnostic| diagnostic);
        if let Err(mismatch) = outcome {
            verdict.diagnostics.push(mismatch);
        }
        if !is_cut_short && let Some(crash) = crash(raw.text) {
            verdict.diagnostics.push(crash);
        }
        verdict.claim = findings.claim;
        verdict.rules_without_position = Some(begun.rules_text());
        verdict.played = findings.played.map(|played| Box::new(played) as Box<dyn Match>);
        verdict
    }
}

/// The warning for a log that ends in a traceback of Python, Java, .NET or Pascal, or a fatal signal.
fn crash(log: &str) -> Option<Diagnostic> {
    // A traceback has no board in it, and most logs end soon after their last.
    let ending = &log[log.rfind("|XXXXX|").unwrap_or(0)..];
    // Most logs have none of these, which is quicker to see than to compile the patterns.
    let signs = ["Traceback", "xception", "Runtime error", "Segmentation", "core dumped"];
    if !signs.iter().any(|word| ending.contains(word)) {
        return None;
    }
    let opening = pattern!(
        r"Traceback \(most recent call last\)|Exception in thread|(?i:unhandled exception)|Runtime error \d+|Segmentation fault|\(core dumped\)"
    );
    let report = &ending[opening.find(ending)?.start()..];
    // The unchanged skeleton ends like this too when its input does.
    let is_stopped = pattern!(r"EOFError|KeyboardInterrupt|NoSuchElementException: No line found");
    let cause = pattern!(r"[\w.]*(Error|Exception)\b(:.*)?|\bE[A-Z]\w+: .*")
        .find_iter(report)
        .filter(|cause| cause.as_str() != "Exception")
        .last();
    let message = match cause {
        Some(cause) if is_stopped.is_match(cause.as_str()) => return None,
        None if is_stopped.is_match(report) => return None,
        Some(cause) => format!("the program crashed with {}", quote(cause.as_str())),
        None => "the program crashed".to_owned(),
    };
    Some(codes::PROGRAM_CRASHED.says(message).at(text::split_line(report).0))
}

/// Whether a log without answers would be read as another move than `legal`.
fn has_earlier_twin(rules: &Rules, position: &Position, legal: Move) -> bool {
    let shown = |legal| (rules.after(position, legal), screen::jumps(position, legal));
    position.promotes(legal.from, legal.to)
        && rules.moves(position).into_iter().find(|other| shown(*other) == shown(legal))
            != Some(legal)
}

/// The Python edition's output, as if its answers came through a pipe.
fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = Played::<Dame>::of(draft.played).ok_or(Unwritable::OtherGame)?;
    draft.lose_unproven_result();
    let rules = &played.game().rules;
    let mut out = screen::LOAD_QUESTION.to_owned();
    if draft.played.custom_start().is_some() {
        out.push_str(screen::FILE_QUESTION);
    }
    if played.history().any(|(position, legal)| has_earlier_twin(rules, &position, legal)) {
        draft.lose(
            "which of two squares a piece was promoted on, where both give the same position",
        );
    }
    for (position, legal) in played.history() {
        out.push_str(&screen::turn(rules, &position));
        for (question, _) in answers(rules, &position, legal) {
            out.push_str(question.prompt());
        }
        out.push_str(&screen::jumps(&position, legal));
    }
    out.push_str(&screen::turn(rules, played.position()));
    if rules.can_move(played.position()) {
        out.push_str(Question::Piece.prompt());
    }
    Ok(out)
}
