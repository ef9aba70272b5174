//! What every fuzz target does with its input.

use std::sync::OnceLock;

use scoresheet::{Options, Verdict, check, convert};

/// The game and the rules that an input's length picks, so that any record can be a seed as it stands.
const SETTINGS: [(Option<&str>, &str); 8] = [
    (None, ""),
    (None, "exam,skip=uncounted,first=any"),
    (None, "jump=any,capture,multi-jump=chain,dame=queen,teleport,home-full=forbid"),
    (Some("dame"), ""),
    (Some("checkers"), ""),
    (Some("fifteen"), ""),
    (Some("tictactoe"), ""),
    (Some("gomoku"), "renju"),
];

fn options(format: Option<&str>) -> Result<Vec<Options>, scoresheet::Error> {
    let mut all = Vec::new();
    for (game, rules) in SETTINGS {
        let mut options = Options::new().rules(rules)?.keep_going(!rules.is_empty());
        if let Some(game) = game {
            options = options.game(game)?;
        }
        all.push(match format {
            Some(format) => options.format(format)?,
            None => options,
        });
    }
    Ok(all)
}

/// Checks `data` as `format`. Nothing may panic, and valid records must survive being written and read.
pub fn exercise(format: Option<&str>, data: &[u8]) {
    static OPTIONS: OnceLock<Vec<Options>> = OnceLock::new();
    let all = OPTIONS.get_or_init(|| options(format).expect("the settings are sound"));
    let options = &all[data.len() % all.len()];
    let verdicts = check(data, options);
    assert!(!verdicts.is_empty(), "there is no verdict");
    // Text that could not be decoded is rightly refused by `convert`.
    let mut diagnostics = verdicts.iter().flat_map(Verdict::diagnostics);
    let is_garbled = diagnostics.any(|found| found.code() == "encoding-assumed");
    if !is_garbled && verdicts.iter().all(Verdict::is_valid) {
        for target in ["transcript", "json", "csv"] {
            let written =
                convert(data, target, options).expect("these formats take any valid record");
            let read = check(written.bytes(), &Options::new());
            assert!(read.iter().all(Verdict::is_valid), "through {target}: {read:?}");
            assert_eq!(read.len(), verdicts.len(), "through {target}");
            for (before, after) in
                verdicts.iter().zip(&read).filter(|(before, after)| before.game() == after.game())
            {
                assert_eq!(
                    (before.position(), before.plies()),
                    (after.position(), after.plies()),
                    "through {target}"
                );
                let keeps_tags = target == "csv" || before.tags().eq(after.tags());
                assert!(keeps_tags, "tags through {target}");
            }
        }
    }
}
