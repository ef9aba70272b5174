//! The task for students: what the program must do, what earns each mark, and how to check it.

use askama::Template;

use super::report::Points;
use crate::grade::assignment::{Assignment, Exercise, Heading, in_backticks};
use crate::report::html::prose;
use crate::text::escape;
use crate::text::phrase::count;

const WIDTH: usize = 80;

/// A part of the sheet. Code stands in backticks.
enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<Item>),
    Command(String),
}

struct Item {
    text: String,
    /// May be empty.
    explanation: String,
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
        blocks.extend(how_to_check(arguments, files));
        let all = exercises.iter().flat_map(|exercise| &exercise.checks);
        Self { title: assignment.name.replace(',', ", "), summary: marks(all), blocks }
    }

    /// For a terminal, or to paste into a message.
    pub fn text(&self) -> String {
        let mut parts = vec![underlined(&format!("{} ({})", self.title, self.summary), "=")];
        parts.extend(self.blocks.iter().map(Block::text));
        escape::terminal_lines(&parts.join("\n"))
    }
}

impl Block {
    fn text(&self) -> String {
        match self {
            Self::Heading(text) => underlined(text, "-"),
            Self::Paragraph(text) => filled(text, "", ""),
            Self::List(items) => items.iter().map(Item::text).collect(),
            Self::Command(text) => format!("    {text}\n"),
        }
    }
}

impl Item {
    fn text(&self) -> String {
        let mut text = filled(&self.text, "- ", "  ");
        if !self.explanation.is_empty() {
            text += &filled(&self.explanation, "  ", "  ");
        }
        text
    }
}

/// `text` in lines of the sheet's width, with an indent for the `first` and for the `later` ones.
fn filled(text: &str, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

fn underlined(text: &str, line: &str) -> String {
    format!("{text}\n{}\n", line.repeat(text.chars().count().min(WIDTH)))
}

/// `5 marks`.
fn marks<'a>(checks: impl IntoIterator<Item = &'a Heading>) -> String {
    count(Points::of(checks).value(), "mark")
}

fn task(exercise: &Exercise) -> Vec<Block> {
    let mut blocks = Vec::new();
    let description = exercise.description.trim_end_matches('.');
    if !description.is_empty() {
        blocks.push(Block::Paragraph(format!("{description}.")));
    }
    let task = exercise.task.replace("\r\n", "\n");
    let paragraphs = task.split("\n\n").map(unwrapped).filter(|text| !text.is_empty());
    blocks.extend(paragraphs.map(Block::Paragraph));
    if !exercise.rules.is_empty() {
        let rules = exercise.rules.iter().cloned();
        blocks.push(Block::Paragraph("The rules for this task:".to_owned()));
        blocks.push(Block::List(
            rules.map(|text| Item { text, explanation: String::new() }).collect(),
        ));
    }
    blocks.push(Block::Paragraph("What earns the marks:".to_owned()));
    blocks.push(Block::List(exercise.checks.iter().map(what_earns).collect()));
    blocks
}

/// A line break in a paragraph is only the file's own, unless it begins an item of a list.
fn unwrapped(paragraph: &str) -> String {
    let items = paragraph.trim().split("\n- ").map(|item| item.replace('\n', " "));
    Vec::from_iter(items).join("\n- ")
}

fn what_earns(check: &Heading) -> Item {
    let aim = if check.is_hidden { "What this check tries is kept hidden." } else { &check.aim };
    Item { text: format!("{}: {}", marks([check]), check.name), explanation: aim.to_owned() }
}

fn how_to_check(arguments: &str, files: &[String]) -> [Block; 4] {
    let needed = match files {
        [] => String::new(),
        _ => format!(", and {} from your teacher", in_backticks(files)),
    };
    [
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
    ]
}
