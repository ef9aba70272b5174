//! What the system can do to a run. Nothing may be lost or half-written.

use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::process::Stdio;

use super::fixture;
use crate::common::{Run, Scratch, binary, codes, run};

fn many_games() -> String {
    run(&["generate", "--games", "4000", "--seed", "1"]).ok()
}

#[test]
fn a_full_disk_leaves_existing_files_as_they_were() {
    let folder = Scratch::new();
    folder
        .write("in/a.txt", fixture("game1.txt"))
        .write("in/b.txt", many_games())
        .write("out/a.json", "old")
        .write("out/b.json", "old");
    let before = folder.files();
    for target in ["-o out/b.json", "--out-dir out"] {
        // With a limit on file size, and its signal ignored, writes fail as they do on a full disk.
        let script = format!(
            "trap '' XFSZ; ulimit -f 16; exec \"$0\" convert in --to json --force {target}"
        );
        let run = Run::of(&mut folder.program("sh", &["-c", &script, binary()]), "");
        assert!(run.code == 2 && run.stderr.contains("cannot write out/b.json"), "{run:?}");
        assert_eq!(
            (folder.read("out/a.json") + &folder.read("out/b.json"), folder.files()),
            ("oldold".to_owned(), before.clone())
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_is_a_failure() {
    let run = crate::common::pipe(&["check", "-", "-o", "/dev/full"], "a9 3 0");
    assert!(run.code == 2 && run.stderr.contains("cannot write /dev/full"), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_but_not_well() {
    let folder = Scratch::new();
    folder.write("many.txt", many_games());
    for args in [
        &["replay", "many.txt"][..],
        &["generate", "--games", "1000000000"],
        &["convert", "many.txt", "--to", "csv"],
    ] {
        let mut child =
            folder.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(2), ""),
            "{args:?}"
        );
    }
}

#[test]
fn a_kill_during_convert_leaves_existing_files_as_they_were() {
    let folder = Scratch::new();
    folder.write("a.txt", fixture("game1.txt")).write("out/a.json", "old");
    for target in [["-o", "out/a.json"], ["--out-dir", "out"]] {
        let args =
            [&["convert", "a.txt", "-", "--to", "json", "--force", "--jobs", "1"], &target[..]]
                .concat();
        let mut child = folder.command(&args).stdin(Stdio::piped()).spawn().unwrap();
        // The input is far longer than a pipe holds, so the conversion is under way when this returns.
        child.stdin.as_mut().unwrap().write_all(many_games().as_bytes()).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        let visible: Vec<String> =
            folder.files().into_iter().filter(|name| !name.contains("/.")).collect();
        assert_eq!(
            (folder.read("out/a.json").as_str(), visible),
            ("old", vec!["a.txt".to_owned(), "out/a.json".to_owned()])
        );
    }
}

#[test]
fn links_and_pipes_in_a_folder_are_passed_over() {
    let folder = Scratch::new();
    folder.write("class/a.txt", "start: pipe");
    symlink(".", folder.path("class/again")).unwrap();
    symlink("loop.txt", folder.path("class/loop.txt")).unwrap();
    assert!(folder.program("mkfifo", &["class/pipe.txt"]).status().unwrap().success());
    let run = folder.run(&["check", "class", "--format", "jsonl"]);
    assert_eq!((run.code, codes(&run.json())), (1, vec!["file-unreadable"]));
    assert_eq!(folder.run(&["check", "class/loop.txt"]).code, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_unreadable_file_does_not_stop_the_others() {
    let folder = Scratch::new();
    folder.write("a.txt", fixture("game1.txt"));
    // Reading this from its start fails even for root, whom permissions do not stop.
    let run = folder.run(&["check", "/proc/self/mem", "a.txt", "--format", "jsonl"]);
    assert_eq!(
        (run.code, run.json_lines().iter().map(codes).collect::<Vec<_>>()),
        (2, vec![vec!["file-unreadable"], vec![]])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_checked_and_converted() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Scratch::new();
    let named =
        |parent: &str, name: &[u8]| folder.path(parent).join(std::ffi::OsStr::from_bytes(name));
    folder.write("in/a.txt", fixture("game1.txt"));
    std::fs::write(named("in", b"Zo\xeb.txt"), fixture("game2.txt")).unwrap();
    assert_eq!(
        folder.run(&["check", "in", "--format", "json"]).json()["records"][0]["path"],
        "in/Zo\u{fffd}.txt"
    );
    folder.run(&["convert", "in", "--to", "json", "--out-dir", "out"]).ok();
    assert!(named("out", b"Zo\xeb.json").is_file());
}
