//! What an assignment asks for, in a student's words.

/// A game's description of one assignment. Code stands in backticks.
#[derive(Default)]
pub struct Brief {
    /// Paragraphs on the game, and on what any program must do to be marked.
    pub basics: &'static [&'static str],
    /// A sentence for each rule that the assignment changes.
    pub rules: Vec<String>,
    /// For each of the game's own checks, what earns its marks.
    pub aims: Vec<String>,
}

/// `` `a9`, `3`, `0` ``.
pub fn in_backticks(keys: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let keys: Vec<String> = keys.into_iter().map(|key| format!("`{key}`")).collect();
    keys.join(", ")
}
