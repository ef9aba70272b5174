use serde_json::json;

use crate::common::{Scratch, codes, pipe, run, verdict};

#[test]
fn what_play_prints_passes_check() {
    let typed = "y\nnowhere\ny\ngame3\na9\na2\nhint\n7\nx\n7\n0\nundo\nsave\na2\n7\n0\n";
    let printed =
        pipe(&["play", "--players", "human,random", "--seed", "1", "--time", "0.001"], typed).ok();
    assert!(printed.contains("Error  1: a9 is not on the board") && printed.contains("Hint: a"));
    let verdict = verdict(&[], printed);
    assert_eq!(
        (codes(&verdict), &verdict["plies"]),
        (vec!["file-unreadable", "answer-refused", "not-a-number"], &json!(2))
    );
}

#[test]
fn computers_play_a_sound_log_under_every_kind_of_rule() {
    for rules in [
        "aqa",
        "exam",
        "english",
        "skip=uncounted,teleport,first=any",
        "jump=any,multi-jump=chain,dame=queen",
    ] {
        let folder = Scratch::new();
        let flags = [
            "play",
            "--players",
            "random",
            "--seed",
            "3",
            "--rules",
            rules,
            "--max-plies",
            "120",
            "--record",
            "game.txt",
        ];
        let logged = verdict(&["--rules", rules], folder.run(&flags).ok());
        let recorded = verdict(&[], folder.read("game.txt"));
        assert_eq!(
            (codes(&logged), &logged["position"]),
            (vec![], &recorded["position"]),
            "{rules}"
        );
    }
}

#[test]
fn a_save_resumes_with_the_right_side_and_replaces_nothing() {
    let folder = Scratch::new();
    folder.write("taken.txt", "mine");
    let printed =
        folder.pipe(&["play"], "a9\n3\n0\nsave taken.txt\nsave half.txt\nquit\nb9\n").ok();
    assert!(
        printed.contains("Not saved: taken.txt already exists")
            && folder.read("taken.txt") == "mine"
    );
    folder.pipe(&["play", "half.txt", "--record", "rest.json"], "b9\n4\n1\na10\n").ok();
    assert_eq!(verdict(&[], folder.read("rest.json"))["moves"], json!({"a": 1, "b": 1}));
    assert_eq!(folder.run(&["play", "--record", "rest.json"]).code, 2);
    assert_eq!(run(&["play", "--players", "human,wizard"]).code, 2);
}

#[cfg(unix)]
mod at_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    use super::*;

    struct Terminal {
        line: File,
        child: Child,
        shown: String,
    }

    impl Terminal {
        fn start(mut command: Command) -> Self {
            let line = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
            grantpt(&line).and_then(|()| unlockpt(&line)).unwrap();
            let device = File::options()
                .read(true)
                .write(true)
                .open(ptsname(&line, Vec::new()).unwrap().to_str().unwrap())
                .unwrap();
            command
                .stdin(device.try_clone().unwrap())
                .stdout(device.try_clone().unwrap())
                .stderr(device);
            Self { line: line.into(), child: command.spawn().unwrap(), shown: String::new() }
        }

        fn read_until(&mut self, ending: &str) {
            let before = self.shown.len();
            while !self.shown[before..].ends_with(ending) {
                let mut block = [0; 4096];
                let length = self.line.read(&mut block).unwrap_or(0);
                assert!(length > 0, "no {ending:?} after {}", self.shown);
                self.shown += &String::from_utf8_lossy(&block[..length]);
            }
        }
    }

    #[test]
    fn the_session_passes_check_and_the_record_survives_ctrl_c() {
        let folder = Scratch::new();
        let mut terminal = Terminal::start(folder.command(&[
            "play",
            "--players",
            "human,random",
            "--record",
            "game.txt",
            "--time",
            "0.001",
        ]));
        let answers = [
            ("(Y/N): ", "N"),
            ("move? ", "a1"),
            ("move? ", "a9"),
            ("to? ", "hint"),
            ("to? ", "3"),
            ("to? ", "0"),
        ];
        for (prompt, answer) in answers {
            terminal.read_until(prompt);
            writeln!(terminal.line, "{answer}").unwrap();
        }
        terminal.read_until("move? ");
        kill_process(Pid::from_child(&terminal.child), Signal::INT).unwrap();
        assert_eq!(terminal.child.wait().unwrap().code(), Some(130));
        let (logged, recorded) =
            (verdict(&[], &terminal.shown), verdict(&[], folder.read("game.txt")));
        assert_eq!((codes(&logged), &logged["plies"]), (vec!["piece-cannot-move"], &json!(2)));
        assert_eq!(
            (&logged["position"], folder.files()),
            (&recorded["position"], vec!["game.txt".to_owned()])
        );
    }

    #[test]
    fn reports_are_coloured_unless_no_color_is_set() {
        let folder = Scratch::new();
        folder.write("game.txt", "a9 3 0");
        for (no_color, is_coloured) in [("", true), ("1", false)] {
            let mut command = folder.command(&["replay", "game.txt"]);
            command.env("NO_COLOR", no_color).env("TERM", "xterm").env_remove("CLICOLOR");
            let mut terminal = Terminal::start(command);
            terminal.read_until(if is_coloured { "replayed\x1b[0m\r\n" } else { "replayed\r\n" });
            assert!(terminal.child.wait().unwrap().success());
            assert_eq!(terminal.shown.contains('\x1b'), is_coloured);
        }
    }
}
