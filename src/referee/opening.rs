//! Sets a match up from a record's rules and start.

use crate::diagnostic::{Diagnostic, Diagnostics, codes};
use crate::model::{
    Context, Field, GameEntry, Match, Opened, RecordStart, RuleLists, RulesError, Settings, Setup,
    StartOverride, Unopened, Verdict,
};
use crate::read::{Origin, Source, too_large};
use crate::search::Limit;
use crate::text::phrase::{one_of, quote};
use crate::text::{self, without_txt};

const MAX_REMEMBERED: usize = 16;
/// How many files may name one another as their start.
const MAX_TRAIL: usize = 8;

/// The match at the record's start. Without one, `verdict` has the error.
pub fn begin(
    entry: &'static GameEntry,
    rules: Option<&Field<'_>>,
    start: &RecordStart<'_>,
    context: &mut Context<'_>,
    verdict: &mut Verdict,
) -> Option<Box<dyn Match>> {
    let played = open(entry, rules, start, context, verdict)?;
    if let Some((origin, limit)) = &context.settings.origin {
        match trace(played.as_ref(), origin, *limit, context) {
            Some((finding, way_there)) => {
                verdict.diagnostics.push(finding);
                verdict.way_there = way_there;
            }
            None => {
                let message = format!("`--origin` does not apply to {}", entry.name);
                verdict.diagnostics.push(codes::REACH_UNKNOWN.says(message));
            }
        }
    }
    Some(played)
}

/// Whether the start of `played` can arise from `origin`, and by what game. `None` if the game cannot tell.
fn trace(
    played: &dyn Match,
    origin: &StartOverride,
    limit: Limit,
    context: &Context<'_>,
) -> Option<(Diagnostic, Option<Box<dyn Match>>)> {
    let settings = Settings { start: Some(origin.clone()), ..context.settings.clone() };
    let context = context.with_settings(&settings);
    let mut from = played.duplicate();
    if !set_up(from.as_mut(), &RecordStart::Standard, &context, &mut Diagnostics::default()) {
        return None;
    }
    played.trace(from.as_ref(), limit)
}

fn open(
    entry: &'static GameEntry,
    rules: Option<&Field<'_>>,
    start: &RecordStart<'_>,
    context: &mut Context<'_>,
    verdict: &mut Verdict,
) -> Option<Box<dyn Match>> {
    let own = rules.map_or("", |rules| &rules.text);
    // Only the standard start and named ones are remembered, so any other has no name here at all.
    let name = match start {
        RecordStart::Standard => Some(None),
        RecordStart::Named(name) => Some(Some(name.text.as_ref())),
        _ => None,
    };
    let is_same = |opened: &&Opened| {
        text::is_same(&opened.rules, own)
            && Some(opened.start.as_deref()) == name
            && opened.played.entry().is(entry)
    };
    if let Some(opened) = context.opened.iter().find(is_same) {
        return Some(opened.played.duplicate());
    }

    let lists = RuleLists { own, overrides: &context.settings.rules };
    let mut played = match (entry.new_match)(lists) {
        Ok(played) => played,
        Err(error) => {
            verdict.is_job_failure = error.is_in_overrides;
            verdict.diagnostics.push(bad_rules(error, rules));
            return None;
        }
    };
    let mut found = Diagnostics::default();
    let is_set_up = set_up(played.as_mut(), start, context, &mut found);
    if let Some(name) = name
        && found.worst().is_none()
        && context.opened.len() < MAX_REMEMBERED
    {
        let start = name.map(str::to_owned);
        context.opened.push(Opened { rules: own.to_owned(), start, played: played.duplicate() });
    }
    verdict.diagnostics.absorb(found, |diagnostic| match start {
        RecordStart::Named(field) | RecordStart::Position(field) | RecordStart::Board(field) => {
            diagnostic.within(field.source)
        }
        RecordStart::Standard | RecordStart::Grid { .. } | RecordStart::Built(_) => diagnostic,
    });
    if !is_set_up {
        verdict.rules_without_position = Some(played.rules_text());
    }
    is_set_up.then_some(played)
}

fn bad_rules(error: RulesError, rules: Option<&Field<'_>>) -> Diagnostic {
    let mut fault = codes::BAD_RULES.says(error.reason);
    if let Some(help) = error.help {
        fault = fault.with_help(help);
    }
    if error.is_in_overrides {
        return fault.with_help("this comes from `--rules`");
    }
    match rules {
        Some(rules) => fault.at(rules.source),
        None => fault,
    }
}

fn set_up(
    played: &mut dyn Match,
    start: &RecordStart<'_>,
    context: &Context<'_>,
    found: &mut Diagnostics,
) -> bool {
    let (name, looks_beside) = match (start, &context.settings.start) {
        (RecordStart::Grid { headers, rows }, _) => {
            return played.set_up(Setup::Grid { headers, rows }, found);
        }
        (RecordStart::Board(field), _) | (RecordStart::Position(field), None) => {
            return played.set_up(Setup::OneLine(&field.text), found);
        }
        (RecordStart::Built(build), _) => return build(played, found),
        (RecordStart::Standard, None) => return true,
        (_, Some(StartOverride::File(file))) => {
            return set_up_from_file(played, &file.name, &file.bytes, context)
                .map_err(|fault| found.push(fault))
                .is_ok();
        }
        (_, Some(StartOverride::Text(text))) => (text.as_str(), false),
        (RecordStart::Named(field), None) => (field.text.as_ref(), true),
    };
    if (played.entry().resembles_position)(name) {
        return played.set_up(Setup::OneLine(name), found);
    }
    set_up_from_name(played, name, looks_beside, context).map_err(|fault| found.push(fault)).is_ok()
}

fn set_up_from_name(
    played: &mut dyn Match,
    name: &str,
    looks_beside: bool,
    context: &Context<'_>,
) -> Result<(), Diagnostic> {
    let path =
        path_in_folder(name, context.start_trail.last().copied()).ok_or_else(|| outside(name))?;
    // A file that names itself, as `game3.txt` with `start: game3` does, means the built-in start.
    let is_on_trail = context
        .start_trail
        .iter()
        .any(|earlier| without_txt(earlier).eq_ignore_ascii_case(without_txt(&path)));
    let file = if looks_beside && !is_on_trail {
        context.folder.read(&path)
    } else {
        Err(Unopened::Missing)
    };
    let built_in = played.entry().built_in_starts;
    match file {
        Ok(bytes) => set_up_from_file(played, &path, &bytes, context),
        Err(Unopened::Outside) => Err(outside(name)),
        Err(Unopened::TooLarge) => Err(too_large(&format!("the start {}", quote(name)))),
        Err(Unopened::Unreadable(cause)) => Err(codes::FILE_UNREADABLE
            .says(format!("the start {} cannot be read: {cause}", quote(name)))),
        Err(Unopened::Missing) => {
            let wanted = without_txt(name);
            if let Some((name, bytes)) =
                built_in.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            {
                return set_up_from_file(played, name, bytes, context);
            }
            let mut choices = vec![
                if looks_beside { "a file beside the record" } else { "a file" },
                "a one-line position",
            ];
            choices.extend(built_in.iter().map(|(name, _)| *name));
            let problem = if is_on_trail { "leads back to itself" } else { "cannot be found" };
            Err(codes::FILE_UNREADABLE
                .says(format!("the start {} {problem}", quote(name)))
                .printed_by_skeleton(!is_on_trail)
                .with_help(format!("a start can be {}", one_of(choices))))
        }
    }
}

fn outside(name: &str) -> Diagnostic {
    codes::START_OUTSIDE
        .says(format!("the start {} leads out of the record's folder", quote(name)))
        .with_help("put the file beside the record and give only its name")
}

/// `name` from the record's folder, given the start file that it stands in. `None` if it leads outside.
fn path_in_folder(name: &str, named_in: Option<&str>) -> Option<String> {
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with(['/', '\\']) || has_drive {
        return None;
    }
    let mut parts: Vec<&str> = named_in.map_or_else(Vec::new, |file| file.split('/').collect());
    parts.pop();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Starts `played` where the first record in `bytes` ends.
fn set_up_from_file(
    played: &mut dyn Match,
    name: &str,
    bytes: &[u8],
    context: &Context<'_>,
) -> Result<(), Diagnostic> {
    let unusable =
        |reason: &str| codes::FILE_UNREADABLE.says(format!("the start {} {reason}", quote(name)));
    if context.start_trail.len() >= MAX_TRAIL {
        return Err(unusable("is at the end of too long a chain of starts"));
    }
    let settings = Settings {
        game: Some(played.entry()),
        rules: context.settings.rules.clone(),
        encoding: context.settings.encoding,
        ..Settings::default()
    };
    let trail = [context.start_trail, &[name]].concat();
    let mut inner = Context { start_trail: &trail, ..context.with_settings(&settings) };
    let mut source = Source::open(bytes, Origin::default(), context.catalog, &settings);
    let first = source.next_chunk(1).and_then(|chunk| chunk.verdicts(&mut inner).next());
    let verdict = first.ok_or_else(|| unusable("holds no record"))?;
    if let Some(error) = verdict.diagnostics.first_error() {
        return Err(invalid_start(name, error));
    }
    let loaded = verdict.played.ok_or_else(|| unusable("holds no position"))?;
    let turn = loaded.turn();
    let loaded = if loaded.entry().is(played.entry()) {
        loaded
    } else {
        let other_game = || unusable(&format!("is a record of {}", loaded.entry().name));
        loaded.translate(played.entry()).ok_or_else(other_game)?
    };
    // The file's own warnings are reported when the file itself is checked.
    let mut found = Diagnostics::default();
    played.set_up(Setup::OneLine(&loaded.position_text()), &mut found);
    if let Some(error) = found.first_error() {
        return Err(error.clone().without_place());
    }
    played.set_turn(turn);
    Ok(())
}

/// The first `error` of the start file `name`, as an error of the record that names it.
fn invalid_start(name: &str, error: &Diagnostic) -> Diagnostic {
    let line = error.line().map(|line| format!(" at its line {line}")).unwrap_or_default();
    let message = format!("the start {} is invalid{line}: {}", quote(name), error.message());
    let is_unloadable = error.printed_aqa_error() == Some(4) || error.is(&codes::EMPTY_FILE);
    error
        .clone()
        .with_message(message)
        .without_place()
        .with_aqa_error(Some(4))
        .printed_by_skeleton(is_unloadable)
}
