//! `--sheet`.

use super::harness::Desk;

/// The sheet on one line.
fn sheet(desk: &Desk, arguments: &str) -> String {
    let text = desk.run(&format!("grade {arguments} --sheet")).ok();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn every_built_in_assignment_has_a_task_in_plain_words() {
    let desk = Desk::new();
    let options = regex::Regex::new(r"\w=\w").unwrap();
    for line in desk.run("grade --list").ok().lines() {
        let (name, _) = line.split_once(' ').unwrap();
        let text = sheet(&desk, name);
        assert!(text.contains("Try it:") && !options.is_match(&text), "{text}");
        assert!(text.contains(&format!("scoresheet grade {name} . --sandbox off")), "{text}");
    }
    let both = sheet(&desk, "capture,skip");
    for part in [
        "(10 marks)",
        "capture (5 marks)",
        "skip (5 marks)",
        "2 marks: captures An opponent's piece",
    ] {
        assert!(both.contains(part), "{part}: {both}");
    }
}

#[test]
fn a_teachers_own_sheet_follows_the_file_and_hides_what_is_hidden() {
    let desk = Desk::new();
    desk.write(
        "private/week 1.toml",
        "task = 'Use a <loop>.'\nrules = 'jump=opponent'
        [[check]]\nname = 'record'\nfile = 'win.txt'\nwinner = 'b'\npoints = 0.5
        [[check]]\nname = 'secret'\nhidden = true\nstart = 'a11 6 5, b7 3 4'\nmoves = ['a11 7 6']
        [[check]]\nname = 'jumps'\nstart = 'game3'\nmoves = ['a5 5 0']",
    );
    let arguments = "'private/week 1.toml' --rules dame=both --seed 4711 --show-hidden";
    let text = sheet(&desk, arguments);
    for part in [
        "Use a <loop>.",
        "- A piece jumps only over the opponent's pieces. - Dames also step and jump backwards.",
        "0.5 marks: record Hand in `win.txt`",
        "won by b",
        "1 mark: secret",
        "loads `game3.txt` and plays `a5 5 0`",
        "scoresheet grade 'week 1.toml' --rules dame=both .",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    let page = sheet(&desk, &format!("{arguments} --format html"));
    assert!(page.contains("&lt;loop&gt;") && page.contains("<code>win.txt</code>"));
    for private in ["a11", "4711", "private"] {
        assert!(!text.contains(private) && !page.contains(private), "{private}");
    }
    assert_eq!(desk.run("grade aqa --sheet --format csv").code, 2);
}
