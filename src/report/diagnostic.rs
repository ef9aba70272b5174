//! A diagnostic in rustc's manner: the source line, the span, the reason and what to do.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Severity, codes};
use crate::model::Verdict;
use crate::text::escape;
use crate::text::phrase::count;

/// The diagnostic as lines of text, with their ends. Nothing in it is obeyed by a terminal or a CI log.
pub fn render(path: &str, diagnostic: &Diagnostic, is_coloured: bool) -> String {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(escape::terminal(diagnostic.message())).id(diagnostic.code());
    let mut group = Group::with_title(title);
    let path = escape::terminal(path);
    group = match diagnostic.excerpt() {
        None => group.element(Origin::path(path)),
        Some(excerpt) => {
            let through_mark = format!("{}{}", excerpt.before, excerpt.marked);
            let line = escape::terminal(&format!("{through_mark}{}", excerpt.after)).into_owned();
            let [start, end] = [&excerpt.before, &through_mark]
                .map(|part| line.floor_char_boundary(escape::terminal(part).len()));
            let mark = AnnotationKind::Primary
                .span(start..end)
                .label(diagnostic.label().map(escape::terminal));
            group.element(
                Snippet::source(line).path(path).line_start(excerpt.line as usize).annotation(mark),
            )
        }
    };
    for help in diagnostic.help().into_iter().flat_map(str::lines) {
        group = group.element(Level::HELP.message(escape::terminal(help)));
    }
    if let Some(number) = diagnostic.printed_aqa_error() {
        group = group.element(Level::NOTE.message(format!("this is AQA error {number}")));
    }
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(400).render(&[group]) + "\n";
    diagnostic.column().and_then(|column| with_column(&rendered, column)).unwrap_or(rendered)
}

/// The renderer counts the column in the excerpt, which may be shortened or escaped. This puts the real one in.
fn with_column(rendered: &str, column: u64) -> Option<String> {
    let (title, rest) = rendered.split_once('\n')?;
    let (location, rest) = rest.split_once('\n')?;
    let (path_and_line, _) = location.rsplit_once(':')?;
    Some(format!("{title}\n{path_and_line}:{column}\n{rest}"))
}

/// The diagnostics of `verdict` from `least` severity up, each followed by a blank line.
/// If there is an error, the note on the encoding is among them, since it may name the cause.
pub fn render_all(path: &str, verdict: &Verdict, least: Severity, is_coloured: bool) -> String {
    let shown = verdict.diagnostics().iter().filter(|diagnostic| {
        diagnostic.severity() >= least
            || (diagnostic.is(&codes::ENCODING_ASSUMED) && verdict.diagnostics.has_error())
    });
    let mut out: String =
        shown.map(|diagnostic| render(path, diagnostic, is_coloured) + "\n").collect();
    if verdict.diagnostics.omitted() > 0 && !out.is_empty() {
        out.push_str(&format!(
            "... and {} not listed\n\n",
            count(verdict.diagnostics.omitted(), "more diagnostic")
        ));
    }
    out
}
