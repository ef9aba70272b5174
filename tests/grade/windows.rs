//! What only Windows has. `.ci/windows` runs these under Wine.

use std::time::Duration;

use super::harness::{Desk, RIGHT_PROGRAM, Run, assert_fails, assert_full_marks, edited};

fn doing(code: &str) -> String {
    let code = format!("    import subprocess, sys, time\n    {code}\n    side = load()");
    edited("python/dame.py", &[("    side = load()", &code)])
}

#[test]
#[ignore = "needs Python"]
fn memory_processes_and_time_are_limited() {
    let desk = Desk::new();
    let sleeper = "subprocess.Popen([sys.executable, '-I', '-c', 'import time; time.sleep(60)'])";
    desk.write(
        "a.toml",
        "[limits]\nprocesses = 4\nmemory-mib = 200\nseconds = 10\n[[check]]\nmoves = []",
    )
    .write(
        "class/hoards.py",
        doing("hoard = [b'x' * 2**20 + bytes([n % 256]) for n in range(400)]; time.sleep(60)"),
    )
    .write("class/breeds.py", doing(&format!("[{sleeper} for _ in range(6)]; time.sleep(60)")))
    .write("class/sleeps.py", doing("time.sleep(60)"));
    let graded = desk.grade("a.toml --class class");
    assert_fails(&graded["hoards"], "crashed", "200 MiB of memory");
    assert_fails(&graded["breeds"], "crashed", "more than 4 processes");
    assert_fails(&graded["sleeps"], "timeout", "");
}

#[test]
#[ignore = "needs Python"]
fn an_orphan_ends_with_the_run() {
    let desk = Desk::new();
    let script = "import subprocess, sys, time
if len(sys.argv) == 1:
    subprocess.Popen([sys.executable, '-I', __file__, 'again'], creationflags=subprocess.DETACHED_PROCESS)
    sys.exit()
for _ in range(600):
    with open(__file__ + '.pulse', 'a') as pulse: pulse.write('.')
    time.sleep(0.1)";
    // A path that is spelt out in a program would be pointed into the run's folder.
    let orphan = desk.path("orphan").into_os_string().into_encoded_bytes();
    let starts = format!(
        "import os; orphan = bytes({orphan:?}).decode()
    subprocess.call([sys.executable, '-I', orphan])
    while not os.path.exists(orphan + '.pulse'): pass"
    );
    desk.write("orphan", script)
        .write("ada.py", doing(&starts))
        .write("a.toml", "[limits]\nseconds = 30\n[[check]]\nmoves = []");
    assert_full_marks(&desk.grade("a.toml ada.py")["ada"]);
    let at_the_end = desk.read("orphan.pulse");
    std::thread::sleep(Duration::from_secs(1));
    assert_eq!(desk.read("orphan.pulse"), at_the_end);
}

#[test]
#[ignore = "needs Python"]
fn the_stores_offer_of_python_and_an_accented_user_do_no_harm() {
    let desk = Desk::new();
    desk.write("bin/python3.bat", "@echo Python was not found\r\n@exit /b 9009\r\n")
        .write("Zoë/ada.py", RIGHT_PROGRAM)
        .write("a.toml", "[[check]]\ngames = 1");
    let path = format!("{};{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = desk.command("grade a.toml Zoë/ada.py --format json");
    let run = Run::of(command.env("PATH", path).env("TMP", desk.path("Zoë")), "");
    assert_full_marks(&run.json()["submissions"][0]);
}

/// A game of Fifteen draws thousands of boards, which takes too long a byte at a time.
#[test]
#[ignore = "needs a C compiler"]
fn a_program_that_prints_much_gets_full_marks() {
    let desk = Desk::new();
    desk.write("ada.c", include_str!("../submissions/fifteen/fifteen.c"));
    assert_full_marks(&desk.grade("fifteen ada.c")["ada"]);
}

#[test]
fn monos_batch_file_is_found() {
    let desk = Desk::new();
    desk.write("bin/mcs", "#!/bin/sh\n")
        .write("bin/mcs.bat", "@echo the batch file ran\r\n@exit /b 1\r\n")
        .write("bin/mono.bat", "");
    let report = Run::of(desk.command("doctor").env("PATH", desk.path("bin")), "").ok();
    assert!(report.contains("mcs.bat fails on a one-line program: the batch file ran"), "{report}");
}

#[test]
fn output_can_be_thrown_away() {
    let desk = Desk::new();
    desk.write("game.txt", "a9 3 0\n");
    for command in ["check game.txt -o NUL", "convert game.txt --to json -o nul"] {
        assert_eq!(desk.run(command).ok(), "");
    }
    assert_eq!(desk.files(), ["game.txt"]);
}
