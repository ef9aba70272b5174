//! A module of `src` imports only from the rows above its own, as docs/architecture.md lists them.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

const LAYERS: [&str; 16] = [
    "text",
    "diagnostic",
    "search",
    "model",
    "read",
    "referee",
    "formats",
    "games",
    "registry",
    "io",
    "jobs",
    "report",
    "api",
    "grade",
    "cli",
    "lib",
];

/// The row of a top-level name. What `lib.rs` exports is the API.
fn row(name: &str) -> usize {
    let position = |name| LAYERS.iter().position(|layer| *layer == name);
    position(name).or(position("api")).unwrap()
}

/// The top-level names that `source` uses outside its tests. It is `depth` modules below the root.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = Regex::new("//.*").unwrap().replace_all(code, "");
    let root = format!(r"\b(?:crate::|(?:super::){{{depth}}})(\{{[^;]*|\w+)");
    let first_of_path = Regex::new(r"(?:^|,)\s*(\w+)").unwrap();
    let inner = Regex::new(r"\{[^{}]*\}").unwrap();
    let mut names = Vec::new();
    for path in Regex::new(&root).unwrap().captures_iter(&code) {
        let list = inner.replace_all(path[1].trim_start_matches('{'), "");
        names.extend(first_of_path.captures_iter(&list).map(|name| name[1].to_owned()));
    }
    names
}

#[test]
fn imports_are_found_in_every_spelling() {
    let source = "use crate::{io::{a, b}, text};\nuse super::super::cli;\nuse super::own;\n// crate::api\nfn f() { crate::jobs::g() }";
    assert_eq!(imports(source, 2), ["io", "text", "cli", "jobs"]);
}

#[test]
fn no_module_imports_from_below() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut wrong = Vec::new();
    for file in WalkDir::new(&src).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&src).unwrap();
        let is_exempt = ["main.rs", "tests.rs", "properties.rs"].map(|name| path.ends_with(name));
        if path.extension().is_none_or(|extension| extension != "rs") || is_exempt.contains(&true) {
            continue;
        }
        let module = path.with_extension("");
        let layer = module.iter().next().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&layer), "{layer} has no row");
        let depth = module.iter().filter(|part| *part != "mod").count();
        for name in imports(&std::fs::read_to_string(file.path()).unwrap(), depth) {
            if row(&name) > row(layer) {
                wrong.push(format!("{} uses {name}", path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn only_the_command_line_knows_of_grading() {
    assert_eq!(LAYERS[row("grade") + 1..], ["cli", "lib"]);
}
