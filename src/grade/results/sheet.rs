//! The task for students: what the program must do, what earns each mark, and how to check it.

use askama::Template;

use super::json::Points;
use crate::grade::assignment::{Assignment, Exercise, Heading};
use crate::report::html::prose;
use crate::text::escape;
use crate::text::phrase::count;

const WIDTH: usize = 80;

/// A part of the sheet. Code stands in backticks.
enum Block {
    Heading(String),
    Paragraph(String),
    /// Each item may have a second part, which explains it.
    List(Vec<(String, String)>),
    Command(String),
}

#[derive(Template)]
#[template(path = "sheet.html")]
pub struct Sheet {
    title: String,
    summary: String,
    blocks: Vec<Block>,
}

impl Sheet {
    /// `arguments` name the assignment to `grade` on a student's computer, and `files` are those
    /// among them that the student has to be given.
    pub fn new(assignment: &Assignment, arguments: &str, files: &[String]) -> Self {
        let exercises = &assignment.exercises;
        let basics =
            exercises.iter().map(|exercise| exercise.basics).max_by_key(|basics| basics.len());
        let mut blocks = Vec::new();
        if let Some(basics) = basics.filter(|basics| !basics.is_empty()) {
            blocks.push(Block::Heading("The game".to_owned()));
            blocks.extend(basics.iter().map(|text| Block::Paragraph((*text).to_owned())));
        }
        for exercise in exercises {
            let name = if exercises.len() > 1 { &exercise.name } else { "Your task" };
            blocks.push(Block::Heading(format!("{name} ({})", marks(&exercise.checks))));
            blocks.extend(task(exercise));
        }
        let needed = match files {
            [] => String::new(),
            _ => {
                format!(", and {} from your teacher", crate::grade::assignment::in_backticks(files))
            }
        };
        blocks.extend([
            Block::Heading("Check it yourself".to_owned()),
            Block::Paragraph(format!(
                "Run your work by hand first. Then, if you have `scoresheet`{needed}, open a terminal in the folder that holds your work, and type:"
            )),
            // Students run their own program, mostly on systems that have no sandbox.
            Block::Command(format!("scoresheet grade {arguments} . --sandbox off")),
            Block::Paragraph(
                "It prints your mark. For each fault it says what to load, what to type and what went wrong. Your teacher may mark with other games than these, so mend the fault and not only the example."
                    .to_owned(),
            ),
        ]);
        let all = exercises.iter().flat_map(|exercise| &exercise.checks);
        Self { title: assignment.name.replace(',', ", "), summary: marks(all), blocks }
    }

    /// For a terminal, or to paste into a message.
    pub fn text(&self) -> String {
        let fill = |text: &str, first: &str, later: &str| {
            let options =
                textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later);
            let options =
                options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
            textwrap::fill(text, options) + "\n"
        };
        let underlined = |text: &str, line: &str| {
            format!("{text}\n{}\n", line.repeat(text.chars().count().min(WIDTH)))
        };
        let mut out = underlined(&format!("{} ({})", self.title, self.summary), "=");
        for block in &self.blocks {
            out.push('\n');
            match block {
                Block::Heading(text) => out += &underlined(text, "-"),
                Block::Paragraph(text) => out += &fill(text, "", ""),
                Block::Command(text) => out += &format!("    {text}\n"),
                Block::List(items) => {
                    for (item, explanation) in items {
                        out += &fill(item, "- ", "  ");
                        out.extend(
                            (!explanation.is_empty()).then(|| fill(explanation, "  ", "  ")),
                        );
                    }
                }
            }
        }
        escape::terminal_lines(&out)
    }
}

/// `5 marks`.
fn marks<'a>(checks: impl IntoIterator<Item = &'a Heading>) -> String {
    count(Points::sum(checks.into_iter().map(|check| check.points)).value(), "mark")
}

fn task(exercise: &Exercise) -> Vec<Block> {
    let description = exercise.description.trim_end_matches('.');
    let description = (!description.is_empty()).then(|| format!("{description}."));
    let task = exercise.task.replace("\r\n", "\n");
    // A line break is the file's own, unless it begins an item of a list.
    let unwrapped = |text: &str| {
        text.trim()
            .split("\n- ")
            .map(|item| item.replace('\n', " "))
            .collect::<Vec<_>>()
            .join("\n- ")
    };
    let paragraphs = description.into_iter().chain(task.split("\n\n").map(unwrapped));
    let mut blocks: Vec<Block> =
        paragraphs.filter(|text| !text.is_empty()).map(Block::Paragraph).collect();
    if !exercise.rules.is_empty() {
        let rules = exercise.rules.iter().map(|rule| (rule.clone(), String::new()));
        blocks.extend([
            Block::Paragraph("The rules for this task:".to_owned()),
            Block::List(rules.collect()),
        ]);
    }
    let earned = exercise.checks.iter().map(|check| {
        let aim = match check.is_hidden {
            true => "What this check tries is kept hidden.",
            false => &check.aim,
        };
        (format!("{}: {}", marks([check]), check.name), aim.to_owned())
    });
    blocks.extend([
        Block::Paragraph("What earns the marks:".to_owned()),
        Block::List(earned.collect()),
    ]);
    blocks
}
