//! Finds the line of the student's that a crash's last words point to.

use crate::grade::class::Source;
use crate::grade::results::report::Place;
use crate::text::pattern;

/// The innermost line that `output` names in one of the `sources`.
pub fn place_of_crash(output: Option<&str>, sources: &[Source]) -> Option<Place> {
    // Python has `"a.py", line 3`, Java and C have `a.c:3`, .NET `a.cs:line 3` and Pascal `a.pas(3,`.
    let mention = pattern!(r#"(?m)^(?<path>.*\.\w+)(?<form>", line |:line |:|\()(?<line>\d+)"#);
    let mut innermost = None;
    for found in mention.captures_iter(output?) {
        let Some(place) = place_in(sources, &found["path"], &found["line"]) else {
            continue;
        };
        innermost = Some(place);
        // Only Python lists the innermost call last.
        if !found["form"].starts_with('"') {
            break;
        }
    }
    innermost
}

/// The place in the source whose name `path` ends in.
fn place_in(sources: &[Source], path: &str, line: &str) -> Option<Place> {
    let mut named = sources.iter().filter(|source| {
        path.strip_suffix(&source.built_as)
            .is_some_and(|front| !front.ends_with(char::is_alphanumeric))
    });
    // Java is built under the name of its class, whatever its file was called.
    let only_java = match sources {
        [only] if path.ends_with(".java") && !path.contains("java.base/") => Some(only),
        _ => None,
    };
    let (source, line) = (named.next().or(only_java)?, line.parse().ok()?);
    let is_there = (1..=source.text.lines().count()).contains(&line);
    if is_there { Some(Place { file: source.name.clone(), line }) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_of(name: &str, output: &str) -> Option<usize> {
        let source =
            Source { name: format!("x/{name}"), built_as: name.into(), text: "a\n".repeat(50) };
        place_of_crash(Some(output), &[source]).map(|place| place.line)
    }

    #[test]
    fn the_students_innermost_line_is_taken() {
        let python = "File \"./my game.py\", line 40, in <module>\nFile \"./my game.py\", line 7, in f\n\
            File \"/usr/lib/random.py\", line 9, in choice";
        assert_eq!(line_of("my game.py", python), Some(7));
        let java = "at java.base/java.lang.Integer.parseInt(Integer.java:6)\nat Main.ask(Main.java:12)\n\
            at Main.main(Main.java:30)";
        assert_eq!(line_of("ada.java", java), Some(12));
        assert_eq!(line_of("Dame.cs", "at Dame.Main() in ./Dame.cs:line 21"), Some(21));
        assert_eq!(line_of("a.py", "File \"data.py\", line 3\nFile \"a.py\", line 51"), None);
    }
}
