//! Reads a Jupyter notebook as the program that "Run all" would run.

use std::collections::BTreeMap;

use regex::Captures;
use serde::Deserialize;

use crate::text::pattern;

/// The cell magics that run the rest of their cell as Python.
const RUN_THEIR_CELL: &[&str] = &["time", "timeit", "capture", "prun", "python", "python3"];

/// What the cells of a notebook come to.
#[derive(Default)]
pub struct Notebook {
    /// Its Python, without the lines that are for Jupyter itself.
    pub code: String,
    /// The text of each file that a cell writes, by its name without any folder.
    pub files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Json {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

impl Notebook {
    pub fn read(json: &str) -> Option<Self> {
        let mut notebook = Self::default();
        for cell in serde_json::from_str::<Json>(json).ok()?.cells {
            if cell.cell_type != "code" {
                continue;
            }
            match cell.source {
                Lines::Joined(text) => notebook.add_cell(&text),
                Lines::Apart(lines) => notebook.add_cell(&lines.concat()),
            }
        }
        Some(notebook)
    }

    fn add_cell(&mut self, cell: &str) {
        let Some(magic) = cell.trim_start().strip_prefix("%%") else {
            return self.add_code(cell);
        };
        let (line, body) = magic.split_once('\n').unwrap_or((magic, ""));
        match Vec::from_iter(line.split_whitespace())[..] {
            ["writefile" | "file", "-a" | "--append", path] => *self.file(path) += body,
            ["writefile" | "file", path] => *self.file(path) = format!("{body}\n"),
            [name, ..] if RUN_THEIR_CELL.contains(&name) => self.add_code(body),
            // The cell is in another language, such as HTML or the shell's.
            _ => {}
        }
    }

    fn add_code(&mut self, cell: &str) {
        // Long strings are matched too, since a line of a drawing may look like a command.
        let commands = pattern!(
            r#"(?m)"""(?s:.*?)"""|'''(?s:.*?)'''|^([ \t]*)(?:[[:word:]]+ *= *)?(?:%[[:alpha:]]{2}|! *[[:alpha:]./]).*"#
        );
        self.code += &commands.replace_all(cell, without_command);
        self.code.push('\n');
    }

    fn file(&mut self, path: &str) -> &mut String {
        let name = path.rsplit(['/', '\\', ':']).next().unwrap_or(path);
        self.files.entry(name.trim_matches(['"', '\'']).to_owned()).or_default()
    }
}

/// A command leaves an empty line, or `pass` where it may have been all of a block.
fn without_command(found: &Captures<'_>) -> String {
    match found.get(1).map(|indent| indent.as_str()) {
        None => found[0].to_owned(),
        Some("") => String::new(),
        Some(indent) => format!("{indent}pass"),
    }
}

#[cfg(test)]
mod tests {
    use super::Notebook;

    fn notebook(cells: &[&str]) -> Notebook {
        let mut notebook = Notebook::default();
        cells.iter().for_each(|cell| notebook.add_cell(cell));
        notebook
    }

    #[test]
    fn only_python_is_left_of_the_cells() {
        let cells = ["%%html\n<b>", "%%time\n!ls\nif a:\n  !clear", "%load_ext x\nb = !pwd"];
        assert_eq!(notebook(&cells).code, "\nif a:\n  pass\n\n\n");
    }

    #[test]
    fn operators_and_drawings_are_not_commands() {
        let cell = "a = ('%d'\n  % b\n  != c)\nd = '''\n!x!o!\n'''";
        assert_eq!(notebook(&[cell]).code.trim_end(), cell);
    }

    #[test]
    fn a_written_file_stays_beside_the_notebook() {
        let cells = ["%%writefile ../a.py\nold", "%%writefile a.py\n1", "%%writefile -a a.py\n2"];
        assert_eq!(Vec::from_iter(notebook(&cells).files), [("a.py".into(), "1\n2".into())]);
    }
}
