//! Programs that misbehave.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::harness::{Desk, Patches, RIGHT_PROGRAM, assert_fails, assert_full_marks};

/// The processes that have `marker` among their arguments.
fn survivors(marker: &str) -> usize {
    let commands = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    commands.filter(|command| String::from_utf8_lossy(command).contains(marker)).count()
}

/// The processes that work somewhere in `folder`.
fn working_in(folder: &Path) -> usize {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let folders = processes.filter_map(|entry| fs::read_link(entry.path().join("cwd")).ok());
    folders.filter(|own| own.starts_with(folder)).count()
}

/// An assignment whose programs carry an argument by which to find them, and that argument.
fn marked_assignment(desk: &Desk, seconds: u32) -> String {
    let marker = desk.path("marker").display().to_string();
    desk.write("a.toml", format!("build-failure = 'zero'\nrun = ['python3', 'main.py', '{marker}']\n[limits]\nseconds = {seconds}\n[[check]]\ngames = 2"));
    marker
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn misbehaviour_gets_its_status_and_leaves_nothing_behind() {
    let (desk, patches) = (Desk::new(), Patches::read("misbehaviour"));
    let marker = marked_assignment(&desk, 2);
    for name in patches.0.keys() {
        desk.write(&format!("class/{name}/main.py"), patches.program(name));
    }
    desk.write("class/right/main.py", RIGHT_PROGRAM);
    // Without a command of its own, an assignment has its programs forked by a host.
    desk.write(
        "hosted.toml",
        "build-failure = 'zero'\n[limits]\nseconds = 2\n[[check]]\ngames = 2",
    );
    for (assignment, sandbox) in [("a", "require"), ("a", "off"), ("hosted", "require")] {
        let graded = desk.grade(&format!("{assignment}.toml --class class --sandbox {sandbox}"));
        assert_full_marks(&graded["right"]);
        for (name, patch) in &patches.0 {
            match patch.status.as_deref().unwrap() {
                "passed" => assert_full_marks(&graded[name]),
                status => assert_fails(&graded[name], status, &patch.says),
            }
            assert_eq!(desk.path("class").join(name).read_dir().unwrap().count(), 1);
        }
        assert_eq!(
            (
                survivors(&marker) + working_in(&desk.path("tmp")),
                desk.path("tmp").read_dir().unwrap().count()
            ),
            (0, 0),
            "{assignment}.toml, sandbox {sandbox}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn an_interrupted_run_cleans_up() {
    let desk = Desk::new();
    let marker = marked_assignment(&desk, 100);
    desk.write(
        "ada/main.py",
        "import os, time\nif os.fork() == 0:\n    os.setsid()\ntime.sleep(100)",
    );
    let mut grader = desk
        .command("grade a.toml ada --sandbox off")
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while survivors(&marker) < 2 && started.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(survivors(&marker), 2);
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&grader),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert_eq!((survivors(&marker), desk.path("tmp").read_dir().unwrap().count()), (0, 0));
}
