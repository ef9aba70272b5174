//! The answers of `solve`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::search::Solution;
use crate::text::escape;

/// The report of `solve --format json`. With `jsonl`, each line is one of its records.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "scoresheet solve report")]
pub struct SolveReport<'a> {
    /// The version of this report: 1.
    schema: u32,
    records: Vec<Answer<'a>>,
}

/// What the search made of the position where one record ends.
#[derive(Serialize, JsonSchema)]
pub struct Answer<'a> {
    /// Null for the start position.
    path: Option<&'a str>,
    /// The record's number in its file, from 1.
    index: u64,
    /// An invalid record is not searched.
    valid: bool,
    /// Null if the game is over.
    best: Option<&'a str>,
    /// `win`, `loss` or `draw` for the side to move; `solvable`, `unsolvable`; or `unknown`.
    value: &'static str,
    /// The value is exact; for Fifteen, the line is shortest.
    proven: bool,
    /// The best move and the expected play after it.
    line: &'a [String],
    /// The positions searched.
    nodes: u64,
}

impl<'a> Answer<'a> {
    pub fn new(
        path: Option<&'a str>,
        index: u64,
        valid: bool,
        solution: &'a Solution<String>,
        nodes: u64,
    ) -> Self {
        Self {
            path,
            index,
            valid,
            best: solution.line.first().map(String::as_str),
            value: solution.value.name(),
            proven: solution.is_proven,
            line: &solution.line,
            nodes,
        }
    }

    pub fn json(&self) -> String {
        escape::to_json(self)
    }

    /// `state` is whose turn it is, or how the game ended.
    pub fn text(&self, state: &str, description: &str) -> String {
        let name = super::numbered(self.path.unwrap_or("the start"), self.index);
        let mut out =
            format!("{}\n  Value: {description}\n", escape::terminal(&format!("{name}: {state}")));
        if let Some(best) = self.best {
            let options = textwrap::Options::new(100)
                .initial_indent("  Line:  ")
                .subsequent_indent("         ");
            // A move is not broken at its own spaces.
            let moves: Vec<String> =
                self.line.iter().map(|written| written.replace(' ', "\u{a0}")).collect();
            let line = textwrap::fill(
                &moves.join(", "),
                options.word_splitter(textwrap::WordSplitter::NoHyphenation),
            );
            out += &format!(
                "  Best:  {best}\n{}\n  Nodes: {}\n",
                line.replace('\u{a0}', " "),
                self.nodes
            );
        }
        out
    }
}
