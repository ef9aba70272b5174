//! What a C source defines, told without compiling it.

use std::borrow::Cow;

use crate::text::pattern;

/// The source without its comments, literals and preprocessor lines.
pub fn code(source: &str) -> Cow<'_, str> {
    pattern!(r#"(?ms)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|^[ \t]*#[^\n/]*"#)
        .replace_all(source, " ")
}

/// Whether `source` defines a function or a variable called `name` for other files to use.
pub fn defines(source: &str, name: &str) -> bool {
    let outline = outside_braces(source);
    outline.split_inclusive([';', '}']).any(|item| is_a_definition(item, name))
}

/// The code of `source`, with nothing left of each outermost block but its `}`.
fn outside_braces(source: &str) -> String {
    let mut depth = 0usize;
    let mut outline = code(source).into_owned();
    outline.retain(|c| {
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        depth == 0
    });
    outline
}

fn is_a_definition(item: &str, name: &str) -> bool {
    let is_a_prototype = pattern!(r"^[^=]*\w\s*\([^*][^=]*\)\s*;$|\(\)\s*;$").is_match(item);
    let declared = pattern!(r"\(\s*[^*\s].*|=[^,]*").replace_all(item, "");
    let words: Vec<&str> = declared.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_exported = !words.contains(&"static") && !words.contains(&"extern");
    words.contains(&name) && is_exported && !is_a_prototype
}

#[cfg(test)]
mod tests {
    use super::defines;

    #[test]
    fn only_a_definition_that_others_can_use_counts() {
        for source in [
            "#include <x.h>\nvoid swap(int *a, int *b) { if (a) { f('}'); } }",
            "void f(void) { puts(\"{\"); }\nint\nswap (a) int a; { }",
            "int f(void);\nint other = 1, swap[2] = {1, 2};",
        ] {
            assert!(defines(source, "swap"), "{source}");
        }
        for source in [
            "void swap(int *a, int *b);\nvoid sort(void) { swap(0, 0); }",
            "static void swap(void) { }",
            "extern int swap;",
            "/* void swap(void) { } */ void f(int swap) { }",
        ] {
            assert!(!defines(source, "swap"), "{source}");
        }
    }
}
