//! Knows our own reports, which are no student's work and may be replaced.

use std::io::Read;
use std::path::Path;

use crate::text::{self, pattern};

/// Every report says what it is within so many bytes of its start.
const HEAD_BYTES: u64 = 4096;

/// Whether the file at `path` is a report that `scoresheet` has written.
pub fn is_report(path: &Path) -> bool {
    head(path).is_some_and(|head| starts_a_report(&head))
}

/// Like [`is_report`], or a list as `moves` writes it. That looks like a record, so nothing else replaces it.
pub fn is_report_or_legal_moves(path: &Path) -> bool {
    head(path).is_some_and(|head| starts_a_report(&head) || lists_legal_moves(&head))
}

fn head(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    let file = std::fs::File::open(path.is_file().then_some(path)?).ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    Some(text::decode(&head))
}

/// Legal moves are all one side's and in the order of the board, as the moves of a game are not.
fn lists_legal_moves(head: &str) -> bool {
    let list = head.strip_prefix("{\"moves\":[").unwrap_or(head);
    let first_list = list.trim_start().split("\n\n").next().unwrap_or(list);
    let moves: Vec<&str> = (first_list
        .split(']')
        .next()
        .unwrap_or(list)
        .split(['\n', ',']))
    .map(|written| written.trim_matches('"'))
    .filter(|written| {
        !written.is_empty() && !written.starts_with("# ") && !["skip", "pass"].contains(written)
    })
    .collect();
    // The head may stop in the middle of a move.
    let whole = &moves[..moves.len().min(256)];
    let shape = pattern!(r"^([abAB]?)(\d+)([-x ]\d+)*( takes [abAB]\d+)?$");
    let key = |written: &&str| {
        let parts = shape.captures(written)?;
        Some((parts[1].to_ascii_lowercase(), text::integer(&parts[2])))
    };
    let Some(keys) = whole.iter().map(key).collect::<Option<Vec<_>>>() else {
        return false;
    };
    // Fifteen's are in the order of the blank's neighbours.
    let are_tiles =
        whole.len() <= 4 && whole.iter().all(|written| text::integer(written).is_some());
    let is_in_order = keys
        .windows(2)
        .all(|pair| pair[0].0 == pair[1].0 && pair[0].1 <= pair[1].1);
    let has_repeat = (1..whole.len()).any(|at| whole[..at].contains(&whole[at]));
    // One move alone could be either.
    whole.len() > 1 && !has_repeat && (are_tiles || is_in_order)
}

fn starts_a_report(head: &str) -> bool {
    pattern!(
        r#"(?x)^(
            name,score,max_score,
          | section,game,name,detail,count\r?\n
          | path,index,line,format,
          | \{\s*"schema":\s*\d+,\s*"(assignment|records)":
          | \{"path":.*,"index":\d+,
          | \{"perft":\[
          | (\n\#\ .*\n)?(perft\ 1:\ \d+\n|\#\ no\ legal\ moves:)
          | (valid\ \ |INVALID|skipped)\ \ \S
          | \d+\ records?:\ \d+\ valid,
          | .+\n\ \ Value:\ 
          | \{\s*"score":[^,]*,\s*"output":
          | <!DOCTYPE\ html>\s.*\s.*default-src\ 'none';\ style-src\ 'unsafe-inline'
          | <\?xml.*\s<testsuites\ name=
          | ::(error|warning|notice)\ file=
          | .+\ \(.+\):\ ([\d.]+/[\d.]+|not\ graded)\r?\n
          | (.+\ \ [\d.]+/[\d.]+(\ \ .+)?\r?\n){2}
        )"#
    )
    .is_match(head)
}
